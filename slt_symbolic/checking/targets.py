"""From what is typed on the command line to entries."""

from __future__ import annotations

import os
import re
from collections.abc import Sequence
from functools import cached_property
from os.path import exists
from pathlib import Path

from .catalogue import shipped
from .entries import Entry, Selection
from .errors import InputError
from .paths import short_path
from .records import Place
from .settings import Settings
from .suggestions import did_you_mean
from .user_files import load_path

_SHORT = {"theorem": "thm", "proposition": "prop", "corollary": "cor", "definition": "def"}
_SHORT |= {"lemma": "lem", "exercise": "ex", "chapter": "ch", "chap": "ch"}


def select(targets: Sequence[str], settings: Settings) -> Selection:
    """The entries that the targets name; without targets, the user's own and the catalogue.

    A target that names nothing raises ``InputError``. A file that cannot be loaded is a fault in
    the selection, so that the others can still be used.
    """
    library = _Library(settings)
    return Selection.joined(map(library.resolve, targets)) if targets else library.everything


def find(target: str, settings: Settings) -> Entry:
    """The one entry that a target names, for commands that take one. An id omits its parts."""
    found = select([target], settings)
    named = [entry for entry in found.entries if entry.id == target.rpartition("::")[2].strip()]
    for fault in found.faults:
        raise InputError(fault.message, fault.source)
    if len(entries := named or found.entries) > 1:
        ids = ", ".join(entry.id for entry in entries)
        raise InputError(f"{target!r} names {len(entries)} entries; choose one of {ids}")
    return entries[0]


class _Library:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings

    @cached_property
    def own(self) -> Selection:
        return Selection.joined(map(load_path, self._settings.derivations))

    @cached_property
    def everything(self) -> Selection:
        taken = {entry.id for entry in self.own.entries}
        visible = [entry for entry in shipped().entries if entry.id not in taken]
        return Selection([*visible, *self.own.entries], [*shipped().faults, *self.own.faults])

    def resolve(self, target: str) -> Selection:
        path, mark, id = target.rpartition("::")
        if mark and exists(path):
            return _within(Path(path), id.strip())
        is_path = bool(mark) or target.endswith(".py") or "/" in target or os.sep in target
        if is_path and exists(target):
            return load_path(Path(target))
        # A broken file of the user's may be the one that holds the id, so it is never passed over.
        found = _with_id(self.own, target.strip()) or _with_id(shipped(), target.strip())
        if not found and exists(target) and _holds_python(Path(target)):
            return load_path(Path(target))
        found = found or _with_label(self.own, target) or _with_label(shipped(), target)
        if found:
            return Selection(found, self.own.faults)
        if chapter := _in_chapter(shipped(), target):
            return Selection(chapter, shipped().faults)
        if exists(target):
            return load_path(Path(target))
        if is_path:
            raise _missing_file(Path(path if mark else target))
        if self.everything.faults:
            return Selection([], self.everything.faults)
        entries = self.everything.entries
        names = [name for entry in entries for name in (entry.id, *entry.heading.labels)]
        names += [entry.chapter.title for entry in entries if entry.chapter]
        hint = did_you_mean(target, names) or " `slt list` shows what there is."
        raise InputError(f"no entry, label, chapter or file is called {target!r}.{hint}")


def _holds_python(folder: Path) -> bool:
    return folder.is_dir() and any(folder.rglob("*.py"))


def _missing_file(path: Path) -> InputError:
    beside = [short_path(file) for file in sorted(path.parent.glob("*.py"))]
    return InputError(f"there is no file or folder {path}.{did_you_mean(str(path), beside)}")


def _within(path: Path, id: str) -> Selection:
    held = load_path(path)
    found = _with_id(held, id) or _with_label(held, id)
    if not found and not held.faults:
        ids = [entry.id for entry in held.entries]
        hint = did_you_mean(id, ids) or f" It holds {', '.join(ids)}."
        raise InputError(f"there is no entry {id!r} here.{hint}", Place(str(path.resolve())))
    return Selection(found, held.faults)


def _with_id(among: Selection, id: str) -> list[Entry]:
    return [entry for entry in among.entries if entry.id == id or entry.id.startswith(id + ".")]


def _words(label: str) -> tuple[str, ...]:
    """The runs of letters and of digits, so that "Ex. 7b" and "exercise 7(b)" read alike."""
    return tuple(_SHORT.get(word, word) for word in re.findall(r"\d+|[^\W\d_]+", label.casefold()))


def _with_label(among: Selection, target: str) -> list[Entry]:
    """Those whose label is or begins with the target, and their parts that have no label."""
    if not (wanted := _words(target)):
        return []
    # A bare "Thm" or "2" is no label's beginning.
    length = len(wanted) if len(wanted) > 1 and any(map(str.isdigit, wanted)) else None
    labels = [(e.id, _words(label)) for e in among.entries for label in e.heading.labels]
    ids = {id for id, words in labels if words[:length] == wanted}
    ids = ids or {id for id, words in labels if "".join(words) == "".join(wanted)}
    return [
        entry
        for entry in among.entries
        if entry.id in ids or (not entry.theorem.labels and entry.id.partition(".")[0] in ids)
    ]


def _in_chapter(among: Selection, target: str) -> list[Entry]:
    wanted = _words(target)
    wanted = wanted[1:] if wanted[:1] == ("ch",) else wanted
    return [
        entry
        for entry in among.entries
        if (chapter := entry.chapter)
        and wanted in map(_words, (chapter.number, chapter.title, str(chapter)))
    ]
