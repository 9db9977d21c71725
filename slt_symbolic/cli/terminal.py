"""Writing for a person. Text goes out as ``rich.text.Text``, so none of it is read as markup."""

from __future__ import annotations

import json
import re
import sys
import textwrap
from typing import NoReturn

from rich.console import Console
from rich.text import Text

from ..checking.paths import short_path
from ..checking.records import Fault, Place

_PREFIXES = {"input": "error", "worker": "error"}
_BUG = "This is a bug in slt-symbolic, not in your mathematics. Please report it."
#: Control characters would let a user's text move the cursor.
_CONTROLS = dict.fromkeys((*range(32), *range(127, 160)), " ")
#: What the log of GitHub Actions would take for a command.
_COMMAND = re.compile(r"(?m)^\s*:(?=:)|##(?=\[)")


class _Console(Console):
    def on_broken_pipe(self) -> NoReturn:
        self.quiet = True
        _leave_closed_pipe()


def _leave_closed_pipe() -> NoReturn:
    """As if by SIGPIPE. The usual 1 would say that the mathematics is wrong."""
    sys.exit(141)


def console(*, stderr: bool = False) -> Console:
    """Long lines are left for the terminal to fold, so that a formula can be copied whole."""
    return _Console(stderr=stderr, markup=False, emoji=False, highlight=False, soft_wrap=True)


def plain(words: str) -> str:
    return words.translate(_CONTROLS)


def _inert(text: str) -> str:
    return _COMMAND.sub(r"\g<0> ", text)


def line(*pieces: str | tuple[str, str], indent: int = 0) -> Text:
    """One line, from strings and pairs of a string and its style."""
    styled = ((piece, "") if isinstance(piece, str) else piece for piece in pieces)
    return Text.assemble(" " * indent, *((_inert(plain(words)), style) for words, style in styled))


def paragraph(words: str, width: int, *, indent: int = 0, lead: str = "", style: str = "") -> Text:
    """Prose folded to the width, hanging after its lead."""
    lines = textwrap.wrap(
        plain(" ".join(words.split())),
        max(min(width, 100), indent + len(lead) + 20),
        initial_indent=" " * indent + lead,
        subsequent_indent=" " * (indent + len(lead)),
        break_long_words=False,
        break_on_hyphens=False,
    )
    return Text(_inert("\n".join(lines)), style)


def where(place: Place) -> str:
    return short_path(place.file) + (f":{place.line}" if place.line else "")


def counted(number: int, singular: str, plural: str = "") -> str:
    return f"{number} {singular if number == 1 else plural or singular + 's'}"


def fault_lines(fault: Fault, indent: int = 0) -> list[Text]:
    is_bug = fault.kind not in _PREFIXES
    first, *rest = fault.message.splitlines() or [""]
    heading = line(
        (f"{where(fault.source)}: " if fault.source else "", "bold"),
        (_PREFIXES.get(fault.kind, "INTERNAL ERROR") + ": ", "bold red"),
        first,
        indent=indent,
    )
    rest += [*fault.detail.splitlines(), *[_BUG] * is_bug]
    return [heading, *(line(words, indent=indent + 2) for words in rest)]


def print_fault(fault: Fault) -> None:
    console(stderr=True).print(*fault_lines(fault), sep="\n")


def print_json(data: object) -> None:
    """In ASCII, which reads the same in every encoding."""
    print_text(json.dumps(data, indent=2))


def print_text(text: str) -> None:
    try:
        print(text, flush=True)
    except BrokenPipeError:
        _leave_closed_pipe()
