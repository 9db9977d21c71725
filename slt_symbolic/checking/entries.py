"""Entries: theorems together with where they were found."""

from __future__ import annotations

import inspect
from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from types import ModuleType

from ..proof.derivation import Derivation
from ..proof.reasons import Lemma
from ..proof.theorem import Theorem
from .errors import InputError
from .paths import short_path
from .records import Fault, Heading, Place
from .user_code import loaded_before, running


@dataclass(frozen=True)
class Chapter:
    number: str
    title: str

    def __str__(self) -> str:
        return f"{self.number}. {self.title}"


@dataclass(frozen=True)
class Entry:
    theorem: Theorem
    chapter: Chapter | None = None
    #: The user's file that holds it. None for an entry of the catalogue.
    file: Path | None = None

    @property
    def id(self) -> str:
        return self.theorem.id

    @property
    def heading(self) -> Heading:
        theorem = self.theorem
        return Heading(
            id=theorem.id,
            title=str(theorem.title),
            labels=tuple(map(str, theorem.labels)),
            chapter=str(self.chapter) if self.chapter else None,
            provenance=theorem.provenance,
            expect=theorem.expect,
            reference=str(theorem.reference),
            note=str(theorem.note),
            no_finite_model=str(theorem.no_finite_model),
            idea=theorem.idea,
            source=place_of(theorem),
            target=f"{short_path(self.file)}::{self.id}" if self.file else self.id,
        )


@dataclass
class Selection:
    """Entries in reading order, and what kept any others from being loaded."""

    entries: list[Entry] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list)

    @classmethod
    def joined(cls, parts: Iterable[Selection]) -> Selection:
        """Each theorem and each fault once. A second theorem with the same id is a fault."""
        by_id: dict[tuple[bool, str], Entry] = {}
        faults: list[Fault] = []
        for part in parts:
            faults += part.faults
            for entry in part.entries:
                kept = by_id.setdefault((not entry.file, entry.id), entry)
                if kept.theorem is not entry.theorem:
                    first = kept.theorem.source
                    message = f"the id {entry.id} is taken by {short_path(first.file)}:{first.line}"
                    faults.append(Fault("input", message, place_of(entry.theorem)))
        return cls(list(by_id.values()), list(dict.fromkeys(faults)))


def place_of(theorem: Theorem) -> Place:
    return Place(theorem.source.file, theorem.source.line)


def theorems_in(module: ModuleType) -> list[Theorem]:
    """The theorems that a module made, by itself or through a helper, in the order of its lines."""
    held = dict.fromkeys(_held(vars(module)))
    made = [theorem for theorem in held if not _is_imported(theorem, module)]
    if all(theorem.source.file == module.__file__ for theorem in made):
        made.sort(key=lambda theorem: theorem.source.line)
    return made


def _held(namespace: dict[str, object]) -> Iterator[Theorem]:
    for name, value in namespace.items():
        if isinstance(value, dict) and not name.startswith("__"):
            value = list(value.values())
        elif isinstance(value, type) and value.__module__ == namespace.get("__name__"):
            value = list(vars(value).values())
        for item in value if isinstance(value, list | tuple) else [value]:
            if isinstance(item, Theorem):
                yield item


def _is_imported(theorem: Theorem, module: ModuleType) -> bool:
    """A theorem that a helper in another file made belongs to the first module that held it."""
    if theorem.source.file == module.__file__:
        return False
    home = getattr(inspect.unwrap(theorem.write), "__globals__", {})
    if home is not vars(module) and theorem in _held(home):
        return True
    return any(theorem in _held(vars(other)) for other in loaded_before(module))


def build(theorem: Theorem) -> Derivation:
    """The theorem's derivation. If its code raises, an ``InputError`` that gives the line."""
    if "derivation" in vars(theorem):
        return theorem.derivation
    with running(place_of(theorem)):
        return theorem.derivation


def lemmas_of(derivation: Derivation) -> list[Theorem]:
    """The theorems that its steps name."""
    reasons = (reason for step in derivation.steps for reason in step.reasons)
    return list(dict.fromkeys(reason.theorem for reason in reasons if isinstance(reason, Lemma)))


def all_lemmas(derivation: Derivation, done: Container[Theorem] = ()) -> list[Theorem]:
    """Every theorem below a derivation, built, each after its own lemmas. A circle is an error.

    The search does not enter those that are ``done``.
    """
    found: dict[Theorem, None] = {}
    path: dict[Theorem | None, Iterator[Theorem]] = {None: iter(lemmas_of(derivation))}
    while path:
        lemma = next(next(reversed(path.values())), None)
        if lemma is None:
            if (finished := path.popitem()[0]) is not None:
                found[finished] = None
        elif lemma in path:
            circle = [theorem.id for theorem in list(path)[list(path).index(lemma) :] if theorem]
            message = f"the proof is circular: {' uses '.join([*circle, lemma.id])}"
            raise InputError(message, place_of(lemma))
        elif lemma not in found and lemma not in done:
            path[lemma] = iter(lemmas_of(build(lemma)))
    return list(found)
