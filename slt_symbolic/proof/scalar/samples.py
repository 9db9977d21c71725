"""Points that satisfy some hypotheses, in floats with error bounds.

They steer the search and never decide: a subgoal that fails at one is not worth trying.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache, reduce
from typing import NamedTuple

import numpy as np

from ...kernel.abbreviations import spelled_out
from ...terms import BOOL, INTEGER, Number, Operation, Term, Variable, fits
from .balls import OPERATIONS, ROUNDING, UNDERFLOW, Array, Ball, constant
from .shapes import NULL, comparison, linear_in, variables

_DRAWN, _KEPT, _FEW = (768, 12_288), 256, 40


class Samples:
    def __init__(self, count: int, known: dict[Term, Ball] | None = None) -> None:
        self.count = count
        self._known = known or {}
        self._moved: dict[tuple[Variable, Term, float], Samples] = {}

    def values(self, term: Term) -> Array:
        return self.ball(term).value

    def ball(self, term: Term) -> Ball:
        if term not in self._known:
            self._known[term] = self._evaluate(term)
        return self._known[term]

    def signs(self, term: Term) -> Array:
        """1 or -1 at each point, or 0 where the error could hide the sign."""
        value, error = self.ball(term)
        return (value > 2 * error).astype(int) - (value < -2 * error)

    def sign(self, term: Term) -> int:
        """1 or -1 if the term has that sign somewhere and never the other, else 0."""
        signs = self.signs(term)
        return int((signs > 0).any()) - int((signs < 0).any())

    def changes_sign(self, term: Term) -> bool:
        signs = self.signs(term)
        return bool((signs > 0).any() and (signs < 0).any())

    def has_value(self, term: Term) -> bool:
        """Whether the term is finite at most points. Overflow accounts for the rest."""
        return bool(np.isfinite(self.ball(term).error).sum() > 0.4 * self.count)

    def vanishes(self, term: Term) -> bool:
        return self.has_value(term) and not self.signs(term).any()

    def refute(self, proposition: Term) -> bool:
        return bool((self.truth(proposition) < 0).any())

    def truth(self, proposition: Term) -> Array:
        """1 where the proposition holds, -1 where it fails, and 0 where that is unclear."""
        if found := comparison(proposition):
            signs = self.signs(found.gap)
            truth = signs if found.is_inequality else abs(signs) * (-1 if 0 in found.signs else 1)
            if not fits(found.gap, INTEGER):
                return truth
            value, error = self.ball(found.gap)
            return np.where((value == 0) & (error < 1e-3), 1 if 0 in found.signs else -1, truth)
        if not isinstance(proposition, Operation):
            return np.sign(self.values(proposition)).astype(int)
        if any(arg.sort != BOOL for arg in proposition.args):
            return np.zeros(self.count, int)
        return np.zeros(self.count, int) + _LOGIC[proposition.name](
            *map(self.truth, proposition.args)
        )

    def moved(self, x: Variable, target: Term, share: float = 1) -> Samples:
        """The same points, with x moved that share of the way to the target."""
        if (x, target, share) not in self._moved:
            self._moved[x, target, share] = self._move(x, target, share)
        return self._moved[x, target, share]

    def _move(self, x: Variable, target: Term, share: float) -> Samples:
        here, there = self.ball(x), self.ball(target)
        value = there.value if share == 1 else here.value + share * (there.value - here.value)
        leaves = {term: ball for term, ball in self._known.items() if x not in term.free}
        return Samples(self.count, leaves | {x: Ball(value, there.error)})

    def where(self, chosen: Array, leaves: Iterable[Term]) -> Samples:
        places = np.flatnonzero(chosen)[:_KEPT]
        balls = {leaf: self.ball(leaf) for leaf in leaves}
        return Samples(len(places), {k: Ball(v[places], e[places]) for k, (v, e) in balls.items()})

    def _evaluate(self, term: Term) -> Ball:
        if isinstance(term, Number):
            return constant(term, self.count)
        if not isinstance(term, Operation):
            return Ball(_draw(term, self.count).free, np.zeros(self.count))
        if term.name == "pi":
            return Ball(np.full(self.count, math.pi), np.full(self.count, ROUNDING))
        if term.name == "ite":
            truth, (a, da), (b, db) = self.truth(term.args[0]), *map(self.ball, term.args[1:])
            unclear = np.where(truth == 0, abs(a - b) + da, 0)
            return Ball(np.where(truth > 0, a, b), np.where(truth > 0, da, db) + unclear)
        if term.name not in OPERATIONS:
            spelled = spelled_out(term)
            assert spelled is not None
            return self.ball(spelled)
        value, error = OPERATIONS[term.name](*map(self.ball, term.args))
        return Ball(value, error + ROUNDING * abs(value) + UNDERFLOW)


_LOGIC: dict[str, Callable[..., Array]] = {
    "true": lambda: 1,
    "false": lambda: -1,
    "not": np.negative,
    "and": lambda *parts: reduce(np.minimum, parts),
    "or": lambda *parts: reduce(np.maximum, parts),
    "implies": lambda p, q: np.maximum(-p, q),
    "eq": np.multiply,
    "ne": lambda p, q: -p * q,
    "ite": lambda c, p, q: np.where(c > 0, p, q) * abs(c),
}


class _Draw(NamedTuple):
    free: Array  # anywhere
    distance: Array  # from a single bound
    fraction: Array  # of the way between two bounds


@lru_cache(maxsize=1 << 7)
def _draw(leaf: Term, count: int) -> _Draw:
    random = np.random.default_rng(int.from_bytes(leaf.digest[:8]))
    spread = random.choice([0.3, 0.6, 1.2, 3.0], count)
    distance = 10 ** np.clip(spread * random.standard_normal(count), -7, 7)
    free = distance * random.choice([-1, 1], count)
    odds = distance**1.5
    return _Draw(np.round(free) if leaf.sort == INTEGER else free, distance, odds / (1 + odds))


def sample(hypotheses: tuple[Term, ...]) -> Samples:
    points = _sample(hypotheses)
    return Samples(points.count, dict(points._known))  # a copy, so that the cache stays small


@lru_cache(maxsize=1 << 9)
def _sample(hypotheses: tuple[Term, ...]) -> Samples:
    """Draw each variable between the bounds that earlier ones give it, then reject."""
    plan = _plan(hypotheses)
    leaves = [*variables(*hypotheses), *(p for h in hypotheses for p in _opaque(h))]
    for count in _DRAWN:
        drawn = Samples(count)
        for x, bounds in plan:
            drawn._known[x] = _between(drawn, x, bounds)
        admitted = [_admits(drawn, hypothesis) for hypothesis in hypotheses]
        samples = drawn.where(reduce(np.logical_and, admitted, np.ones(count, bool)), leaves)
        if samples.count >= _FEW:
            break
    return samples


def _opaque(proposition: Term) -> list[Term]:
    if isinstance(proposition, Operation):
        return [p for arg in proposition.args if arg.sort == BOOL for p in _opaque(arg)]
    return [proposition]


def _plan(hypotheses: Sequence[Term]) -> list[tuple[Variable, list[Term]]]:
    """The variables in the order of drawing, each with the hypotheses that bound it."""
    left, pending, plan = list(hypotheses), list(variables(*hypotheses)), []

    def awkwardness(x: Variable) -> tuple[bool, int, bool, int]:
        own = [h for h in left if x in h.free]
        solved = [comparison(h) for h in own if linear_in(h, x)]
        fixed = any(found and found.signs == NULL for found in solved)
        return not fixed, len(own) - len(solved), x.sort == INTEGER, len(own)

    while pending:
        last = min(pending, key=awkwardness)
        plan.append((last, [h for h in left if last in h.free and linear_in(h, last)]))
        pending.remove(last)
        left = [h for h in left if last not in h.free]
    return plan[::-1]


def _between(drawn: Samples, x: Variable, bounds: list[Term]) -> Ball:
    low, high = np.full(drawn.count, -np.inf), np.full(drawn.count, np.inf)
    for hypothesis in bounds:
        line, found = linear_in(hypothesis, x), comparison(hypothesis)
        assert line and found
        slope = drawn.values(line[0])
        root = drawn.ball(-line[1] / line[0])
        if found.signs == NULL:
            return Ball(np.round(root.value), 0 * root.error) if x.sort == INTEGER else root
        low = np.where(slope > 0, np.maximum(low, root.value), low)
        high = np.where(slope < 0, np.minimum(high, root.value), high)
    free, distance, fraction = _draw(x, drawn.count)
    if x.sort == INTEGER:
        low, high = np.ceil(low), np.floor(high)
    value = np.where(
        np.isfinite(low),
        np.where(np.isfinite(high), low + fraction * (high - low), low + distance * _scale(low)),
        np.where(np.isfinite(high), high - distance * _scale(high), free),
    )
    return Ball(np.round(value) if x.sort == INTEGER else value, np.zeros(drawn.count))


def _scale(bound: Array) -> Array:
    """Half of the steps away from a bound are in proportion to it."""
    return np.where((np.arange(len(bound)) % 2 == 0) & (bound != 0), abs(bound), 1)


def _admits(drawn: Samples, hypothesis: Term) -> Array:
    found = comparison(hypothesis)
    if found is None:
        unknowable = isinstance(hypothesis, Operation) and hypothesis.name in ("eq", "ne")
        return drawn.truth(hypothesis) >= (0 if unknowable else 1)
    if found.signs == NULL:
        value, error = drawn.ball(found.gap)
        return (abs(value) <= 2 * error) & (error < 1e-6)
    return drawn.truth(hypothesis) > 0
