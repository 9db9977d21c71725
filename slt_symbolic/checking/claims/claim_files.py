"""Files with one claim on each line, as JSON."""

from __future__ import annotations

import io
import json
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any

_LISTS = ("assume", "integers", "hints")
#: A misnamed list would be ignored, and the claim judged without its hypotheses.
_MISNOMERS = {"assumptions": "assume", "hypotheses": "assume", "given": "assume"}


@dataclass(frozen=True)
class Line:
    number: int
    id: str | int | None = None
    claim: str = ""
    assume: tuple[str, ...] = ()
    integers: tuple[str, ...] = ()
    hints: tuple[str, ...] = ()
    #: Why the line cannot be read, if it cannot.
    error: str = ""


def lines_of(content: bytes) -> Iterator[Line]:
    """Each line that is not blank."""
    text = content.decode(json.detect_encoding(content), errors="replace")
    for number, line in enumerate(io.StringIO(text, newline=None), 1):
        # A byte order mark also begins each file that was joined on.
        if line := line.lstrip("\ufeff").strip():
            yield _line(number, line)


def _line(number: int, text: str) -> Line:
    try:
        fields = json.loads(text)
    except json.JSONDecodeError as error:
        return Line(number, error=f"it is not JSON: {error.msg} at column {error.colno}")
    except (RecursionError, ValueError):
        return Line(number, error="its JSON is nested too deeply, or has too long a number")
    if not isinstance(fields, dict):
        return Line(number, error='each line must be one object, such as {"claim": "x**2 >= 0"}')
    id = fields.get("id")
    id = id if id is None or isinstance(id, str | int) else json.dumps(id)
    if objection := _objection(fields):
        return Line(number, id, error=objection)
    assume, integers, hints = (tuple(_as_list(fields.get(key))) for key in _LISTS)
    return Line(number, id, fields["claim"], assume, integers, hints)


def _as_list(value: Any) -> list[Any]:
    return [] if value is None else value if isinstance(value, list) else [value]


def _objection(fields: dict[str, Any]) -> str:
    if not isinstance(fields.get("claim"), str):
        return 'it needs a "claim", as a string'
    for key in _LISTS:
        if not all(isinstance(item, str) for item in _as_list(fields.get(key))):
            return f'"{key}" must be a list of strings'
    for key in sorted(fields.keys() - {*_LISTS}):
        close = get_close_matches(key.lower(), _LISTS, 1, 0.8)
        if (meant := close[0] if close else _MISNOMERS.get(key.lower())) and meant not in fields:
            return f'"{key}" is not read; write "{meant}"'
    return ""
