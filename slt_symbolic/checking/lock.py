"""A project's lock against its derivations: which entries it is about, and what differs."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from .catalogue import shipped
from .entries import Entry, Selection, build
from .errors import InputError
from .lock_file import CATALOGUE, Pin, read_lock
from .lock_pin import pin_of
from .records import Place, Result
from .settings import Settings
from .targets import select
from .user_files import load_path


@dataclass(frozen=True)
class Change:
    """An entry that was added (no ``old``), removed (no ``new``) or changed."""

    id: str
    old: Pin | None
    new: Pin | None
    source: Place

    @property
    def kind(self) -> str:
        return "added" if not self.old else "removed" if not self.new else "changed"


def lock_path(settings: Settings) -> Path:
    return (settings.file.parent if settings.file else Path.cwd()) / "slt.lock"


@dataclass
class Lock:
    settings: Settings
    pins: Mapping[str, Pin]
    _loaded: dict[str, Selection] = field(default_factory=dict)

    @classmethod
    def read(cls, settings: Settings) -> Lock:
        return cls(settings, read_lock(lock_path(settings)))

    @property
    def file(self) -> Path:
        return lock_path(self.settings)

    def select(self, targets: Sequence[str]) -> Selection:
        """The entries that the targets name; without targets, all that the lock is about."""
        selection = select(targets, self.settings) if targets else self._project
        ids = [entry.id for entry in selection.entries]
        if len(set(ids)) < len(ids):
            twice = next(id for id in ids if ids.count(id) > 1)
            raise InputError(f"{twice} is both your entry and the catalogue's; a lock holds one")
        return selection

    def is_whole(self, selection: Selection) -> bool:
        """Whether the selection leaves out nothing that the lock is about."""
        ids = {entry.id for entry in selection.entries}
        return all(entry.id in ids for entry in self._project.entries)

    def pinned(self, selection: Selection, results: Sequence[Result]) -> dict[str, Pin]:
        """What the lock should say of each entry that got a verdict."""
        return {
            entry.id: pin_of(entry.id, build(entry.theorem), result.ruling, self._origin(entry))
            for entry, result in zip(selection.entries, results, strict=True)
            if result.ruling
        }

    def changes(self, selection: Selection, results: Sequence[Result]) -> list[Change]:
        """How the selected entries differ from the lock, then the entries that exist no more."""
        now = self.pinned(selection, results)
        places = {r.heading.id: r.outline.claim_source for r in results if r.outline}
        different = [id for id, pin in now.items() if pin != self.pins.get(id)]
        return [
            *(Change(id, self.pins.get(id), now[id], places[id]) for id in different),
            *(
                Change(id, self.pins[id], None, Place(str(self.file)))
                for id in self._gone(selection)
            ),
        ]

    def _gone(self, selection: Selection) -> list[str]:
        """A file that fails to load may still hold an entry, so it is given the doubt."""
        if selection.faults:
            return []
        present = {entry.id for entry in (*selection.entries, *self._held("").entries)}
        return [
            id
            for id, pin in self.pins.items()
            if id not in present
            and not (held := self._held(pin.origin)).faults
            and all(entry.id != id for entry in held.entries)
        ]

    @cached_property
    def _project(self) -> Selection:
        """The user's own entries and whatever else is locked. Without any own, the catalogue."""
        origins = dict.fromkeys(pin.origin for pin in self.pins.values())
        files = [origin for origin in origins if origin not in ("", CATALOGUE)]
        if not self.settings.derivations and not files:
            return shipped()
        own = {entry.id for entry in self._held("").entries}
        wanted = {(pin.origin, id) for id, pin in self.pins.items() if id not in own}
        others = [
            Selection([e for e in held.entries if (origin, e.id) in wanted], held.faults)
            for origin in origins
            if origin and (held := self._held(origin))
        ]
        return Selection.joined([self._held(""), *others])

    def _held(self, origin: str) -> Selection:
        if origin == CATALOGUE:
            return shipped()
        if origin not in self._loaded:
            paths = [self.file.parent / origin] if origin else self.settings.derivations
            self._loaded[origin] = Selection.joined(load_path(p) for p in paths if p.exists())
        return self._loaded[origin]

    def _origin(self, entry: Entry) -> str:
        if not entry.file:
            return CATALOGUE
        if any(map(entry.file.is_relative_to, self.settings.derivations)):
            return ""
        return Path(os.path.relpath(entry.file, self.file.parent.resolve())).as_posix()
