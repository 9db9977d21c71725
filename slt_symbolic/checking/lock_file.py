"""The text of slt.lock. docs/ci.md describes it, and every version must stay readable."""

from __future__ import annotations

import contextlib
import os
import re
import shutil
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import tomli_w

from .errors import InputError
from .records import Place

VERSION = 1
#: The ``origin`` of an entry that ships with slt-symbolic.
CATALOGUE = "catalogue"

_HEADER = "# Written by `slt lock`, and compared by `slt check --locked`. Review every change.\n"
_VERSION = re.compile(r"^version *= *(\d{1,9})\b", re.MULTILINE)
_MARKER = re.compile(r"^(<{7}|={7}|>{7})(?: |$)", re.MULTILINE)
_CONFLICT = re.compile(
    r"^<{7}[^\n]*\n(?P<ours>.*?)(?:^\|{7}.*?)?^={7}\n(?P<theirs>.*?)^>{7}[^\n]*\n?",
    re.MULTILINE | re.DOTALL,
)


@dataclass(frozen=True, kw_only=True)
class Pin:
    """All that an entry asserts, and how far it is established."""

    #: ``CATALOGUE``, or a file's path from the lock. Empty for the entries that [tool.slt] names.
    origin: str = field(default="", compare=False)
    verdict: str
    variables: tuple[str, ...] = ()
    definitions: tuple[str, ...] = ()
    hypotheses: tuple[str, ...] = ()
    statement: str
    #: The steps of its own, and the other entries, that a conditional verdict takes on trust.
    unproved: tuple[str, ...] = ()
    rests_on: tuple[str, ...] = ()
    #: Only where one name stands for two things, so that the lines above are ambiguous.
    digest: str = ""


_LISTS = ("variables", "definitions", "hypotheses", "unproved", "rests_on")


class DamagedLock(InputError):
    """The file is no lock of any version. ``salvaged`` is what the sides of a conflict held."""

    def __init__(self, cause: str, place: Place, salvaged: dict[str, Pin] | None = None) -> None:
        super().__init__(f"{cause}. Restore it, or run `slt lock` without a target.", place)
        self.cause, self.salvaged = cause, salvaged or {}


def read_lock(file: Path) -> dict[str, Pin]:
    try:
        text = file.read_text(encoding="utf-8-sig")
    except FileNotFoundError:
        raise InputError("there is no lock file. `slt lock` writes it.", Place(str(file))) from None
    except OSError as error:
        raise InputError(f"cannot read it: {error.strerror}", Place(str(file))) from None
    except UnicodeError:
        raise DamagedLock("the lock is not UTF-8 text", Place(str(file))) from None
    # Before parsing, since a later version need not be TOML.
    if (version := max(map(int, _VERSION.findall(text)), default=0)) > VERSION:
        raise InputError(
            f"the lock has version {version}, and this release reads up to {VERSION}. "
            "Upgrade slt-symbolic.",
            Place(str(file)),
        )
    if marker := _MARKER.search(text):
        place = Place(str(file), text.count("\n", 0, marker.start()) + 1)
        raise DamagedLock("the lock has an unresolved merge conflict", place, _both_sides(text))
    try:
        return _parsed(text)
    except ValueError as error:
        raise DamagedLock(f"the lock is damaged: {error}", Place(str(file))) from None


def _both_sides(text: str) -> dict[str, Pin]:
    pins: dict[str, Pin] = {}
    for side in "ours", "theirs":
        with contextlib.suppress(ValueError):
            pins |= _parsed(_CONFLICT.sub(rf"\g<{side}>", text))
    return pins


def _parsed(text: str) -> dict[str, Pin]:
    data = tomllib.loads(text)
    version, entries = data.pop("version", None), data.pop("entry", {})
    if type(version) is not int or version != VERSION:
        raise ValueError(f"it lacks the line version = {VERSION}")
    if data or not isinstance(entries, dict):
        raise ValueError(f"{next(iter(data), 'entry')} is not an [entry.ID] table")
    return {id: _pin(id, table) for id, table in entries.items()}


def _pin(id: str, table: Any) -> Pin:
    for name in "verdict", "statement":
        if not isinstance(table, dict) or name not in table:
            raise ValueError(f"{id} has no {name}")
    for name, value in table.items():
        if name not in Pin.__annotations__:
            raise ValueError(f"{id} has an unknown key {name}")
        is_list = name in _LISTS
        lines = value if is_list else [value]
        if not isinstance(lines, list) or not all(isinstance(line, str) for line in lines):
            raise ValueError(f"{name} of {id} must be {'a list of strings' if is_list else 'text'}")
    values: dict[str, Any] = {k: tuple(v) if k in _LISTS else v for k, v in table.items()}
    return Pin(**values)


def lock_text(pins: Mapping[str, Pin]) -> str:
    """Entries are sorted by id, so that moving a theorem changes nothing."""
    entries = {id: {k: v for k, v in vars(pins[id]).items() if v} for id in sorted(pins)}
    return _HEADER + tomli_w.dumps({"version": VERSION, "entry": entries})


def write_lock(file: Path, pins: Mapping[str, Pin]) -> None:
    """A reader sees the old file or the new one, whatever happens meanwhile."""
    target = file.resolve()
    draft = target.with_name(f".{target.name}.{os.getpid()}.tmp")
    try:
        with draft.open("wb") as stream:
            stream.write(lock_text(pins).encode())
            stream.flush()
            os.fsync(stream.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        raise InputError(f"cannot write it: {error.strerror}", Place(str(file))) from None
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()
