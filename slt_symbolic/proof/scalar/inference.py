"""Proofs as the search passes them around, and the small steps that join them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial

from ...kernel import Fact, arithmetic, instantiate, leibniz, modus_ponens, normalise
from ...terms import BOOL, Term, Variable, op
from ...terms.build import FALSE, Eq, Implies, conjunction, conjuncts
from .shapes import Signs, has_signs, replace, universal

# The variables of the lemmas that are proved once and then instantiated.
A, B, C = universal("#a"), universal("#b"), universal("#c")
P, Q, R = universal("#p", BOOL), universal("#q", BOOL), universal("#r", BOOL)


class Stuck(Exception):
    """A method did not reach its goal."""


@dataclass(frozen=True)
class Note:
    """A line of the explanation, and the lines that justify it.

    Terms fill its ``{}``, and ``{it}`` is whatever the line above has named as the subject.
    """

    text: str
    terms: tuple[Term, ...] = ()
    details: tuple[Note, ...] = ()
    subject: str | None = None  # of the details


@dataclass(frozen=True)
class Proof:
    """A fact, read as: the claim holds wherever all that it needs holds."""

    fact: Fact
    notes: tuple[Note, ...] = ()

    @cached_property
    def needs(self) -> tuple[Term, ...]:
        return conjuncts(self.fact.parts[0])

    @property
    def claim(self) -> Term:
        return self.fact.parts[1]

    def after(self, text: str, *terms: Term) -> Proof:
        """The same proof, explained as a step that is followed by the present explanation."""
        return Proof(self.fact, (Note(text, terms), *self.notes))

    def under(self, text: str, *terms: Term) -> Proof:
        """The same proof, explained as a line that the present explanation justifies."""
        return Proof(self.fact, (Note(text, terms, self.notes),))

    def silent(self) -> Proof:
        return Proof(self.fact) if self.notes else self

    def at(self, variable: Variable, value: Term) -> Proof:
        return Proof(instantiate(self.fact, {variable: value}), self.notes)


def deduce(claim: Term, *steps: Proof) -> Proof:
    """The claim, by modus ponens. It needs what a step needs and no earlier step has shown."""
    needs: list[Term] = []
    shown: set[Term] = set()
    for step in steps:
        needs += (need for need in step.needs if need not in shown)
        shown.update(conjuncts(step.claim))
    fact = modus_ponens(Implies(conjunction(needs), claim), [step.fact for step in steps])
    return Proof(fact, tuple(note for step in steps for note in step.notes))


def given(proposition: Term) -> Proof:
    """The proof that needs just what it claims."""
    return Proof(modus_ponens(Implies(proposition, proposition)))


def suppose(condition: Term, proof: Proof) -> Proof:
    """``condition -> claim``, which no longer needs the condition."""
    needs = conjunction(need for need in proof.needs if need not in conjuncts(condition))
    fact = modus_ponens(Implies(needs, Implies(condition, proof.claim)), [proof.fact])
    return Proof(fact, proof.notes)


def lemma(template: Term, values: dict[Variable, Term], by: Fact | None = None) -> Proof:
    """An instance of a small implication, which may follow from an axiom.

    Z3 proves the template once, and never sees the values.
    """
    return Proof(instantiate(_proved(template, by), values))


@lru_cache(maxsize=1 << 10)
def _proved(template: Term, by: Fact | None) -> Fact:
    return arithmetic(template, [by] if by else [])


def absurd(goal: Term, contradiction: Proof) -> Proof:
    return deduce(goal, contradiction, lemma(Implies(FALSE, P), {P: goal}))


def restate(proof: Proof, claim: Term) -> Proof:
    """A proof of another claim with the same normal form."""
    if proof.claim == claim:
        return proof
    return transport(proof, Proof(normalise(Eq(proof.claim, claim))))


def transport(proof: Proof, equivalence: Proof) -> Proof:
    """From p and ``p == q``, or ``q == p``, conclude q."""
    left, right = equivalence.claim.children
    forward = left == proof.claim
    template = _FORWARD if forward else _BACKWARD
    rule = lemma(template, {P: left, Q: right})
    return deduce(right if forward else left, equivalence, proof, rule)


_FORWARD, _BACKWARD = Implies(Eq(P, Q) & P, Q), Implies(Eq(P, Q) & Q, P)
_SYMMETRY, _TRANSITIVITY = Implies(Eq(A, B), Eq(B, A)), Implies(Eq(A, B) & Eq(B, C), Eq(A, C))
_HOLE = universal("#hole")


def symmetric(equation: Proof) -> Proof:
    left, right = equation.claim.children
    return deduce(Eq(right, left), equation, lemma(_SYMMETRY, {A: left, B: right}))


def transitive(first: Proof, second: Proof) -> Proof:
    (a, b), (_, c) = first.claim.children, second.claim.children
    return deduce(Eq(a, c), first, second, lemma(_TRANSITIVITY, {A: a, B: b, C: c}))


def congruent(term: Term, equation: Proof) -> Proof:
    """From ``old == new``, conclude that the term equals itself with new for old."""
    return _both_sides(replace(term, {equation.claim.children[0]: _HOLE}), equation)


def _both_sides(template: Term, equation: Proof) -> Proof:
    rule = Proof(leibniz(template, _HOLE, *equation.claim.children))
    return deduce(rule.claim, equation, rule)


def _fill(template: Term, part: Rewriting) -> Proof:
    return _both_sides(template, part.proof)


def same_signs(proof: Proof, equation: Proof, signs: Signs) -> Proof:
    """One side of an equation has the signs, so the other has."""
    return transport(proof, _both_sides(has_signs(_HOLE, signs), equation))


def by_cases(cover: Proof, branches: Sequence[Proof]) -> Proof:
    """From ``p or q or ...`` and a proof of one claim in each case, conclude the claim."""
    cases, claim = cover.claim.children, branches[0].claim
    names = [universal(f"#case{place}", BOOL) for place in range(len(cases))]
    template = Implies(op("and", op("or", *names), *(Implies(name, P) for name in names)), P)
    rule = lemma(template, {P: claim, **dict(zip(names, cases, strict=True))})
    return deduce(claim, cover, *map(suppose, cases, branches), rule)


def discharge(proof: Proof, held: Iterable[Term], prove: Callable[[Term], Proof]) -> Proof:
    """The proof, with each need that is not held proved first."""
    held = frozenset(held)
    lemmas = [prove(need).silent() for need in proof.needs if need not in held]
    return deduce(proof.claim, *lemmas, proof) if lemmas else proof


class Rewriting:
    """A term that changes by equations. Most are never used, so their proofs are put off."""

    def __init__(self, term: Term) -> None:
        self.start = self.term = term
        self._steps: list[Callable[[], Proof]] = []

    def become(self, new: Term, rule: Callable[[Term, Term], Fact] | None = None) -> None:
        """Take the value that a kernel rule, by default the normal form, shows to be equal."""
        old, self.term = self.term, new
        if new != old:
            self._steps.append(lambda: Proof(rule(old, new) if rule else normalise(Eq(old, new))))

    def use(self, equation: Proof) -> None:
        """Replace the left side of an equation by its right side."""
        old, new = equation.claim.children
        self._replace(old, new, lambda: equation)

    def follow(self, part: Rewriting) -> None:
        """Make the same change to a subterm."""
        self._replace(part.start, part.term, lambda: part.proof)

    def follow_back(self, other: Rewriting) -> None:
        """Undo a rewriting that has led to this same term."""
        self._replace(other.term, other.start, lambda: symmetric(other.proof))

    def follow_each(self, parts: list[Rewriting], join: Callable[[list[Term]], Term]) -> None:
        """Change each part of a term that is ``join`` of their starts, and nothing inside them."""
        for place, part in enumerate(parts):
            done, waiting = [p.term for p in parts[:place]], [p.start for p in parts[place + 1 :]]
            if part.term != part.start:
                self._steps.append(partial(_fill, join([*done, _HOLE, *waiting]), part))
        self.term = join([part.term for part in parts])

    def _replace(self, old: Term, new: Term, equation: Callable[[], Proof]) -> None:
        before, self.term = self.term, replace(self.term, {old: new})
        if before != self.term:
            self._steps.append(equation if before == old else lambda: congruent(before, equation()))

    @cached_property
    def proof(self) -> Proof:
        """``start == term``. It needs the side conditions of the rules."""
        proof = self._steps[0]() if self._steps else Proof(normalise(Eq(self.term, self.term)))
        for step in self._steps[1:]:
            proof = transitive(proof, step())
        return proof
