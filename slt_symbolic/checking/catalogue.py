"""The theorems that ship with slt-symbolic."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import cache
from importlib import import_module

from ..proof.theorem import Theorem
from .entries import Chapter, Entry, Selection, theorems_in
from .errors import InputError, raised_by_user
from .records import Place
from .suggestions import did_you_mean

_PACKAGE = "slt_symbolic.derivations"


@cache
def shipped() -> Selection:
    """Every entry, in reading order. No derivation is built."""
    return Selection.joined(
        _load(module, Chapter(number, title))
        for number, title, modules in import_module(_PACKAGE).CHAPTERS
        for module in modules
    )


def _load(name: str, chapter: Chapter) -> Selection:
    try:
        module = import_module(f"{_PACKAGE}.{name}")
    except Exception as error:
        file = import_module(_PACKAGE).__file__
        return Selection([], [raised_by_user(error, Place(str(file))).fault])
    return Selection([Entry(theorem, chapter) for theorem in theorems_in(module)])


class Catalogue(Mapping[str, Theorem]):
    """The shipped theorems by id. Each one's derivation is built when it is first used."""

    def __getitem__(self, id: str) -> Theorem:
        if id in self._theorems():
            return self._theorems()[id]
        for fault in shipped().faults:
            raise InputError(fault.message, fault.source)
        raise KeyError(f"The catalogue has no {id}.{did_you_mean(str(id), self)}")

    def __contains__(self, id: object) -> bool:
        return id in self._theorems()

    def __iter__(self) -> Iterator[str]:
        return iter(self._theorems())

    def __len__(self) -> int:
        return len(self._theorems())

    def __repr__(self) -> str:
        return f"<catalogue of {len(self)} theorems>"

    def _ipython_key_completions_(self) -> list[str]:
        return list(self)

    @staticmethod
    @cache
    def _theorems() -> dict[str, Theorem]:
        return {entry.id: entry.theorem for entry in shipped().entries}


catalogue = Catalogue()
