"""Signs that a term's form and the hypotheses make evident. Most side conditions end here."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from functools import cache, lru_cache, partial
from itertools import chain, product
from typing import Any, NamedTuple

from ...kernel import Refused, axiom, enclose, expand, normal, normalise
from ...kernel.polynomial import Polynomial
from ...terms import Number, Operation, Term, Variable, op
from ...terms.build import ZERO, Implies, conjunction, log
from .inference import A, B, Proof, deduce, given, lemma, restate
from .shapes import (
    ANY,
    NONNEGATIVE,
    NONZERO,
    POSITIVE,
    Signs,
    comparison,
    has_signs,
    linear_in,
    size,
    variables,
)

_LARGEST_LOOKED_UP = 60
_LARGEST_BOUNDED = 24
_MOST_BOUNDS = 3
_PRECISIONS = (64, 256, 2048)
_LOG_AT_ONE = axiom("log_increasing", A, 1)

#: Each operator on numbers, or something with the same signs.
_OPERATORS: dict[str, Callable[..., Any]] = {
    "add": operator.add,
    "sub": operator.sub,
    "mul": operator.mul,
    "div": operator.mul,
    "neg": operator.neg,
    "abs": abs,
    "min": min,
    "max": max,
    "sign": operator.pos,
}


class Known(NamedTuple):
    signs: Signs
    prove: Callable[[], Proof]  # of ``has_signs(term, signs)``


class Evident:
    def __init__(self, hypotheses: Iterable[Term]) -> None:
        self._known: dict[Term, Known | None] = {}
        self._stated: dict[Term, list[Term]] = {}
        self._parallel: dict[object, list[Term]] = {}
        self._mentioning: dict[Variable, list[Term]] = {}
        self._supports: set[frozenset[Variable]] = set()
        self._open: set[Variable] = set()  # the variables whose bounds are being followed
        for hypothesis in hypotheses:
            if found := comparison(hypothesis):
                self._stated.setdefault(found.gap, []).append(hypothesis)
            if found and size(found.gap) <= _LARGEST_LOOKED_UP:
                for x in variables(hypothesis) if found.signs != NONZERO else ():
                    self._mentioning.setdefault(x, []).append(hypothesis)
                self._supports.add(hypothesis.free)
                self._parallel.setdefault(_direction(found.gap), []).append(hypothesis)

    def signs(self, term: Term) -> Signs:
        known = self._find(term)
        return known.signs if known else ANY

    def proof(self, goal: Term) -> Proof | None:
        found = comparison(goal)
        if found is None:
            return None
        for known in chain([self._find(found.gap)], self._by_bounds(found.gap)):
            if known and known.signs <= found.signs:
                return restate(_weakened(found.gap, [known], found.signs).prove(), goal)
        return None

    def _find(self, term: Term) -> Known | None:
        if term not in self._known:
            best = _best(term, self._ways(term))
            if not self._open.isdisjoint(term.free) and not (best and len(best.signs) == 1):
                return best  # more may be found once those bounds are free to use
            self._known[term] = best
        return self._known[term]

    def _ways(self, term: Term) -> Iterable[Known | None]:
        if not term.free:
            return [_closed(term)]
        ways = [_as_stated(hypothesis) for hypothesis in self._stated.get(term, ())]
        if size(term) <= _LARGEST_LOOKED_UP and term.free in self._supports:
            ways += [_shifted(term, h) for h in self._parallel.get(_direction(term), ())]
        if isinstance(term, Variable) and not any(way and len(way.signs) == 1 for way in ways):
            ways += self._by_bounds(term)
        return [self._by_form(term), *ways]

    def _by_bounds(self, term: Term) -> Iterator[Known]:
        """A term that is linear in x is its value at a bound of x, plus a multiple of a gap."""
        if size(term) > _LARGEST_BOUNDED or len(self._open) >= _MOST_BOUNDS:
            return
        for x in variables(term):
            for hypothesis in () if x in self._open else self._mentioning.get(x, ()):
                if parts := _from_bound(term, x, hypothesis):
                    slope, gap, rest = parts
                    self._open.add(x)
                    step = _combined(
                        "mul", (slope, gap), [self._find(slope), _as_stated(hypothesis)]
                    )
                    at_bound = None
                    if step.signs != ANY:
                        at_bound = self._find(rest) or _best(rest, self._by_bounds(rest))
                    self._open.remove(x)
                    yield _restated(term, _combined("add", (slope * gap, rest), [step, at_bound]))

    def _by_form(self, term: Term) -> Known | None:
        match term:
            case Operation("exp" | "cosh" as name, (u,)):
                return _by_lemma(_template(name, 1), [u], [None], POSITIVE)
            case Operation("log", (u,)) if self.signs(u) == POSITIVE:
                excess = self._find(u - 1) or _best(u - 1, self._by_bounds(u - 1))
                return excess and _of_log(u, self._find(u), excess)
            case Operation("sqrt", (u,)):
                positive = self.signs(u) == POSITIVE
                known = self._find(u) if positive else None
                return _by_lemma(
                    _template("sqrt", 1), [u], [known], POSITIVE if positive else NONNEGATIVE
                )
            case Operation("pow", (u, Number(k))) if k.denominator == 1 and 0 < abs(k) <= 40:
                signs = frozenset(sign ** abs(int(k)) for sign in self.signs(u))
                return _by_lemma(A**k, [u], [self._find(u)], signs)
            case Operation(name, args) if name in _OPERATORS and len(args) <= 2:
                return _combined(name, args, [self._find(arg) for arg in args])
        return None


def _best(term: Term, candidates: Iterable[Known | None]) -> Known | None:
    ways = [way for way in candidates if way and way.signs != ANY]
    common = ANY.intersection(*(way.signs for way in ways))
    best = min(ways, key=lambda way: len(way.signs), default=None)
    return _weakened(term, ways, common) if best and common and common != best.signs else best


@lru_cache(maxsize=1 << 12)
def _from_bound(term: Term, x: Variable, hypothesis: Term) -> tuple[Term, Term, Term] | None:
    """The term as ``slope * gap + rest``, for the hypothesis's gap and with x in neither other."""
    line, bound, found = (
        linear_in(ZERO <= term, x),
        linear_in(hypothesis, x),
        comparison(hypothesis),
    )
    if not (line and bound and found and isinstance(bound[0], Number) and bound[0].value):
        return None
    slope = normal(line[0] / bound[0])
    return slope, found.gap, normal(line[1] - slope * bound[1])


def _restated(term: Term, known: Known) -> Known:
    return Known(known.signs, lambda: restate(known.prove(), has_signs(term, known.signs)))


def _of_log(u: Term, positive: Known | None, excess: Known) -> Known:
    def prove() -> Proof:
        assert positive
        premises = (ZERO < A) & has_signs(A - 1, excess.signs)
        rule = lemma(Implies(premises, has_signs(log(A), excess.signs)), {A: u}, _LOG_AT_ONE)
        return deduce(rule.claim, positive.prove(), excess.prove(), rule)

    return Known(excess.signs, cache(prove))


def _combined(name: str, args: tuple[Term, ...], known: list[Known | None]) -> Known:
    signs = _image(name, tuple(part.signs if part else ANY for part in known))
    return _by_lemma(_template(name, len(args)), list(args), known, signs)


@cache
def _template(name: str, arity: int) -> Term:
    return op(name, *(A, B)[:arity])


@cache
def _image(name: str, signs: tuple[Signs, ...]) -> Signs:
    choices = ([sign * magnitude for sign in part for magnitude in (1, 2)] for part in signs)
    return frozenset(_sign(_OPERATORS[name](*values)) for values in product(*choices))


def _by_lemma(shape: Term, args: list[Term], known: list[Known | None], signs: Signs) -> Known:
    def prove() -> Proof:
        pairs = [(name, part) for name, part in zip((A, B), known, strict=False) if part]
        premises = conjunction(has_signs(name, part.signs) for name, part in pairs)
        values = dict(zip((A, B), args, strict=False))
        rule = lemma(Implies(premises, has_signs(shape, signs)), values)
        return deduce(rule.claim, *(part.prove() for _, part in pairs), rule)

    return Known(signs, _once(prove))


def _once(prove: Callable[[], Proof]) -> Callable[[], Proof]:
    """Like ``cache``, but cheap to set up: most signs are looked at and never proved."""
    proofs: list[Proof] = []

    def remembered() -> Proof:
        if not proofs:
            proofs.append(prove())
        return proofs[0]

    return remembered


def _weakened(term: Term, ways: list[Known], signs: Signs) -> Known:
    def prove() -> Proof:
        premises = conjunction(has_signs(A, way.signs) for way in ways)
        rule = lemma(Implies(premises, has_signs(A, signs)), {A: term})
        return deduce(rule.claim, *(way.prove() for way in ways), rule)

    return ways[0] if ways[0].signs == signs else Known(signs, cache(prove))


def _as_stated(hypothesis: Term) -> Known | None:
    found = comparison(hypothesis)
    assert found
    return Known(found.signs, lambda: restate(given(hypothesis), has_signs(*found)))


@lru_cache(maxsize=1 << 12)
def _direction(term: Term) -> object:
    """What the term has in common with each a*term + b."""
    try:
        polynomial = expand(term)
    except Refused:
        return term
    return tuple(
        (monomial, scale / polynomial.leading) for monomial, scale in polynomial if monomial
    )


def _shifted(term: Term, hypothesis: Term) -> Known | None:
    """The signs of a term that is a*gap + b, for the gap of the hypothesis."""
    found = comparison(hypothesis)
    if not found or found.gap == term or not _direction(term) or _direction(term) is term:
        return None
    scale = Number(expand(term).leading / expand(found.gap).leading)
    scaled = scale * found.gap
    shift = Polynomial.total([expand(term), expand(found.gap).scaled(-scale.value)]).term
    known = _combined("mul", (scale, found.gap), [_closed(scale), _as_stated(hypothesis)])
    if shift != ZERO:
        known = _combined("add", (scaled, shift), [known, _closed(shift)])
    return _restated(term, known)


@lru_cache(maxsize=1 << 12)
def _closed(term: Term) -> Known | None:
    try:
        if (value := expand(term).value) is not None:
            signs = frozenset({_sign(value)})
            return Known(signs, cache(lambda: Proof(normalise(has_signs(term, signs)))))
        for bits in _PRECISIONS:
            bounds = Proof(enclose(term, {}, bits))
            low, high = ends(bounds)
            if low > 0 or high < 0:
                return Known(frozenset({_sign(low)}), cache(partial(off_zero, bounds)))
    except Refused:
        pass
    return None


def ends(bounds: Proof) -> tuple[Fraction, Fraction]:
    """The two numbers in a result of ``enclose``."""
    lower, upper = bounds.claim.children
    low, high = lower.children[0], upper.children[1]
    assert isinstance(low, Number) and isinstance(high, Number)
    return low.value, high.value


def off_zero(bounds: Proof) -> Proof:
    """The sign of a term whose enclosure does not hold 0."""
    (low, term), (_, high) = (bound.children for bound in bounds.claim.children)
    if ends(bounds)[0] > 0:
        rule = lemma(Implies((ZERO < B) & (B <= A), ZERO < A), {A: term, B: low})
    else:
        rule = lemma(Implies((B < ZERO) & (A <= B), A < ZERO), {A: term, B: high})
    return deduce(rule.claim, bounds, Proof(normalise(rule.needs[0])), rule)


def _sign(value: Fraction | int) -> int:
    return (value > 0) - (value < 0)
