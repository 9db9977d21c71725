"""The search works on plain universals, which stand for parameters and for what is not scalar."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache

from ...kernel import arithmetic, instantiate, normal
from ...terms import (
    BOOL,
    INTEGER,
    REAL,
    SIGN,
    SIZE,
    Binder,
    Named,
    Number,
    Operation,
    Range,
    Term,
    Variable,
    fits,
    unfold,
)
from ...terms.build import Eq
from ...terms.sorts import is_numeric
from .inference import Proof
from .shapes import replace, universal


class Abstraction:
    def __init__(self) -> None:
        self.meanings: dict[Variable, Term] = {}
        self.ranges: list[Term] = []  # what the sorts of the meanings say

    def of(self, term: Term) -> Term:
        abstract, meanings = _abstract(term)
        for variable, meaning in meanings:
            if variable not in self.meanings:
                self.meanings[variable] = meaning
                self._add_range(variable, meaning)
        return abstract

    def _add_range(self, variable: Variable, meaning: Term) -> None:
        if meaning.sort == SIZE or isinstance(meaning.sort, Range):
            self.ranges.append(variable >= 1)
        if isinstance(meaning.sort, Range):
            self.ranges.append(variable <= self.of(meaning.sort.size))
        if meaning.sort == SIGN:
            self.ranges += [variable >= -1, variable <= 1, Eq(variable, 1) | Eq(variable, -1)]

    def concrete(self, term: Term) -> Term:
        return replace(term, self.meanings)

    def restore(self, proof: Proof) -> Proof:
        return Proof(instantiate(proof.fact, self.meanings))

    def range_proof(self, need: Term) -> Proof:
        return Proof(arithmetic(self.concrete(need)))

    def display(self, written: Iterable[Term]) -> dict[Variable, Term]:
        """The meanings as they were written, also for an integer that has varied as a real."""
        parts = [p for term in written for p in term.walk() if isinstance(p, Binder | Named)]
        spelling = {normal(unfold(part)): part for part in reversed(parts) if is_numeric(part.sort)}
        return {
            name: spelling.get(meaning, meaning)
            for variable, meaning in self.meanings.items()
            for name in (variable, universal(variable.name))
        }


@lru_cache(maxsize=1 << 12)
def _abstract(term: Term) -> tuple[Term, tuple[tuple[Variable, Term], ...]]:
    if isinstance(term, Number):
        return term, ()
    if isinstance(term, Operation) and all(_is_scalar(arg) for arg in term.args):
        parts = [_abstract(arg) for arg in term.args]
        meanings = dict.fromkeys(pair for _, pairs in parts for pair in pairs)
        return term.with_children(*(part for part, _ in parts)), tuple(meanings)
    if (form := normal(term)) != term and isinstance(form, Operation | Number):
        return _abstract(form)
    sort = BOOL if form.sort == BOOL else INTEGER if fits(form, INTEGER) else REAL
    if sort == BOOL and isinstance(form, Operation):
        return form, ()  # Z3 knows that equality between elements is transitive
    name = form.name if isinstance(form, Variable) else ""
    variable = universal(f"{name}#{form.digest.hex()}", sort)
    return variable, ((variable, form),)


def _is_scalar(term: Term) -> bool:
    return term.sort == BOOL or is_numeric(term.sort)
