"""Theorems: named derivations that are built on first use."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, TypeAlias, get_args

from ..terms import Statement, Term, TermError, TermLike, Variable
from .blackboard import Blackboard
from .derivation import Derivation, Source
from .reasons import Lemma, named_terms

Provenance: TypeAlias = Literal["printed", "corrected", "reconstructed", "support"]
Expectation: TypeAlias = Literal["proved", "cited", "tested", "refuted"]


@dataclass(frozen=True, eq=False, repr=False)
class Theorem:
    """A statement with its proof. Make one with ``@theorem``, and call it to use it as a reason."""

    id: str
    title: str
    write: Callable[[Blackboard], object]
    source: Source
    labels: tuple[str, ...] = ()
    provenance: Provenance | None = None
    expect: Expectation = "proved"
    reference: str = ""
    note: str = ""
    no_finite_model: str = ""

    @property
    def idea(self) -> str:
        """The docstring: the proof in a sentence."""
        return " ".join((inspect.getdoc(self.write) or "").split())

    @cached_property
    def derivation(self) -> Derivation:
        board = Blackboard()
        self.write(board)
        return board._finish(self.id)

    @property
    def statement(self) -> Statement:
        return self.derivation.statement

    @property
    def bound(self) -> Term:
        """The right side of the claim."""
        return self.derivation.bound

    def __call__(self, /, given: TermLike = (), **arguments: TermLike) -> Lemma:
        """This theorem with terms for its variables; the others keep their names."""
        frozen = tuple(given) if isinstance(given, list | tuple) else (given,)
        if not all(isinstance(block, Variable) and block.law for block in frozen):
            raise TermError(f"given= takes the random variables to hold fixed, not {given}")
        return Lemma(self, named_terms(arguments), frozen)

    def __repr__(self) -> str:
        return f"<theorem {self.id}>"


def theorem(
    id: str,
    title: str = "",
    *,
    labels: Sequence[str] = (),
    provenance: Provenance | None = None,
    expect: Expectation = "proved",
    reference: str = "",
    note: str = "",
    no_finite_model: str = "",
) -> Callable[[Callable[[Blackboard], object]], Theorem]:
    """Turn a function that writes on a ``Blackboard`` into a theorem.

    ``expect`` declares an entry that has no proof: one ``cited`` from a ``reference``, one that is
    only ``tested``, or a pitfall that must be ``refuted``. The ``note`` is shown with every result.
    ``no_finite_model`` says why the validator can find no admissible sample.
    """
    if not isinstance(id, str) or not id or any(character.isspace() for character in id):
        raise TermError('a theorem needs an id without spaces, as in @theorem("my-bound")')
    if expect not in get_args(Expectation):
        raise TermError(f"expect is one of {', '.join(get_args(Expectation))}, not {expect!r}")
    if provenance not in (None, *get_args(Provenance)):
        raise TermError(f"provenance is one of {', '.join(get_args(Provenance))}")
    if expect == "cited" and not reference:
        raise TermError(f"{id} is cited, so it needs a reference")
    source, aliases = Source.of_caller(), (labels,) if isinstance(labels, str) else tuple(labels)
    return lambda write: Theorem(
        id,
        title or id,
        write,
        source,
        aliases,
        provenance,
        expect,
        reference,
        note,
        no_finite_model,
    )
