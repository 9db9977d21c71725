"""Points that satisfy some hypotheses, in floats with error bounds.

They steer the search and never decide: a subgoal that fails at one is not worth trying.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache, reduce
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from ...kernel import expand
from ...kernel.abbreviations import spelled_out
from ...kernel.polynomial import Polynomial
from ...terms import BOOL, INTEGER, Number, Operation, Term, Variable
from .shapes import NONNEGATIVE, NULL, comparison, variables

Array: TypeAlias = Any

_DRAWN, _KEPT, _FEW = (768, 12_288), 256, 40
_ROUNDING, _UNDERFLOW = 4e-16, 1e-300


class Ball(NamedTuple):
    value: Array
    error: Array


class Samples:
    def __init__(self, count: int, known: dict[Term, Ball] | None = None) -> None:
        self.count = count
        self._known = known or {}

    def values(self, term: Term) -> Array:
        return self.ball(term).value

    def ball(self, term: Term) -> Ball:
        if term not in self._known:
            with np.errstate(all="ignore"):
                self._evaluate(term)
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
            return signs if found.is_inequality else abs(signs) * (-1 if 0 in found.signs else 1)
        if not isinstance(proposition, Operation):
            return np.sign(self.values(proposition)).astype(int)
        if any(arg.sort != BOOL for arg in proposition.args):
            return np.zeros(self.count, int)
        return np.zeros(self.count, int) + _LOGIC[proposition.name](
            *map(self.truth, proposition.args)
        )

    def where(self, chosen: Array, leaves: Iterable[Term]) -> Samples:
        places = np.flatnonzero(chosen)[:_KEPT]
        balls = {leaf: self.ball(leaf) for leaf in leaves}
        return Samples(len(places), {k: Ball(v[places], e[places]) for k, (v, e) in balls.items()})

    def _evaluate(self, term: Term) -> Ball:
        if term not in self._known:
            self._known[term] = self._evaluate_head(term)
        return self._known[term]

    def _evaluate_head(self, term: Term) -> Ball:
        if isinstance(term, Number):
            return _constant(term, self.count)
        if not isinstance(term, Operation):
            return Ball(_draw(term, self.count).free, np.zeros(self.count))
        if term.name == "pi":
            return Ball(np.full(self.count, math.pi), np.full(self.count, _ROUNDING))
        if term.name == "ite":
            truth, (a, da), (b, db) = self.truth(term.args[0]), *map(self._evaluate, term.args[1:])
            unclear = np.where(truth == 0, abs(a - b) + da, 0)
            return Ball(np.where(truth > 0, a, b), np.where(truth > 0, da, db) + unclear)
        if term.name not in _BALLS:
            spelled = spelled_out(term)
            assert spelled is not None
            return self._evaluate(spelled)
        value, error = _BALLS[term.name](*map(self._evaluate, term.args))
        return Ball(value, error + _ROUNDING * abs(value) + _UNDERFLOW)


def _constant(number: Number, count: int) -> Ball:
    if abs(number.value) > 1e300:
        return Ball(np.full(count, np.nan), np.full(count, np.nan))
    value = float(number.value)
    error = 0.0 if value == number.value else _ROUNDING * abs(value) + _UNDERFLOW
    return Ball(np.full(count, value), np.full(count, error))


def _monotone(function: Callable[[Array], Array]) -> Callable[[Ball], Ball]:
    """Also right for a function with one minimum, as long as errors are small."""

    def on_balls(a: Ball) -> Ball:
        value = function(a.value)
        low, high = function(a.value - a.error), function(a.value + a.error)
        return Ball(value, np.maximum(abs(high - value), abs(low - value)) + _ROUNDING * abs(value))

    return on_balls


def _multiply(a: Ball, b: Ball) -> Ball:
    return Ball(a.value * b.value, (abs(a.value) + a.error) * b.error + abs(b.value) * a.error)


def _divide(a: Ball, b: Ball) -> Ball:
    value = a.value / b.value
    return Ball(value, (a.error + abs(value) * b.error) / np.maximum(abs(b.value) - b.error, 0))


def _power(a: Ball, b: Ball) -> Ball:
    value, magnitude = a.value**b.value, abs(a.value)
    low, high = np.maximum(magnitude - a.error, 0) ** b.value, (magnitude + a.error) ** b.value
    from_exponent = abs(value) * np.expm1(b.error * abs(np.log(magnitude + _UNDERFLOW)))
    return Ball(value, abs(high - low) + from_exponent + _ROUNDING * abs(value * b.value))


def _clipped(function: Callable[[Array], Array]) -> Callable[[Ball], Ball]:
    """For a function that is continuous from 0 on, where rounding may land just below 0."""

    def on_balls(a: Ball) -> Ball:
        value, error = _monotone(lambda x: function(np.maximum(x, _UNDERFLOW)))(a)
        return Ball(np.where(a.value < -a.error, np.nan, value), error + function(_UNDERFLOW) ** 2)

    return on_balls


def _extremum(choose: Callable[[Array, Array], Array]) -> Callable[..., Ball]:
    return lambda *balls: Ball(
        reduce(choose, (b.value for b in balls)), sum(b.error for b in balls)
    )


def _log_factorial(n: Array) -> Array:
    return np.array([math.lgamma(k + 1) if -0.5 < k < 1e15 else np.nan for k in n.tolist()])


def _factorial(n: Ball) -> Ball:
    value = np.exp(_log_factorial(n.value))
    return Ball(value, 1e-11 * value)


def _binomial(n: Ball, k: Ball) -> Ball:
    whole, part, rest = map(_log_factorial, (n.value, k.value, n.value - k.value))
    value = np.where((k.value < 0) | (k.value > n.value), 0, np.exp(whole - part - rest))
    return Ball(value, 1e-14 * (1 + whole) * value)


_BALLS: dict[str, Callable[..., Ball]] = {
    "add": lambda a, b: Ball(a.value + b.value, a.error + b.error),
    "sub": lambda a, b: Ball(a.value - b.value, a.error + b.error),
    "neg": lambda a: Ball(-a.value, a.error),
    "abs": lambda a: Ball(abs(a.value), a.error),
    "mul": _multiply,
    "div": _divide,
    "pow": _power,
    "min": _extremum(np.minimum),
    "max": _extremum(np.maximum),
    "sqrt": _clipped(np.sqrt),
    "xlogx": _clipped(lambda x: x * np.log(x)),
    "factorial": _factorial,
    "binomial": _binomial,
    **{name: _monotone(getattr(np, name)) for name in ("exp", "log", "sign", "floor", "tanh")},
}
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


@lru_cache(maxsize=1 << 9)
def _draw(leaf: Term, count: int) -> _Draw:
    random = np.random.default_rng(int.from_bytes(leaf.digest[:8]))
    spread = random.choice([0.3, 0.6, 1.2, 3.0], count)
    distance = 10 ** np.clip(spread * random.standard_normal(count), -7, 7)
    free = distance * random.choice([-1, 1], count)
    odds = distance**1.5
    return _Draw(np.round(free) if leaf.sort == INTEGER else free, distance, odds / (1 + odds))


@lru_cache(maxsize=1 << 12)
def linear_in(hypothesis: Term, x: Variable) -> tuple[Term, Term] | None:
    """The a and b for which a comparison's gap is a*x + b."""
    if (found := comparison(hypothesis)) is None or not (found.is_inequality or 0 in found.signs):
        return None
    slope, rest = [], []
    for monomial, scale in expand(found.gap):
        others = tuple(factor for factor in monomial if x not in factor[0].free)
        if len(others) == len(monomial):
            rest.append((monomial, scale))
        elif len(others) + 1 == len(monomial) and dict(monomial).get(x) == 1:
            slope.append((others, scale))
        else:
            return None
    return Polynomial(slope).term, Polynomial(rest).term


def sample(hypotheses: Sequence[Term]) -> Samples:
    """Draw each variable between the bounds that earlier ones give it, then reject."""
    plan = _plan(hypotheses)
    leaves = [*variables(*hypotheses), *(p for h in hypotheses for p in _opaque(h))]
    for count in _DRAWN:
        drawn = Samples(count)
        with np.errstate(all="ignore"):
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
    value, error = drawn.ball(found.gap)
    if found.signs == NULL:
        return (abs(value) <= 2 * error) & (error < 1e-6)
    exactly_zero = (value == 0) & (error < 1e-290) & (found.signs == NONNEGATIVE)
    return (drawn.truth(hypothesis) > 0) | (exactly_zero & all_integers(hypothesis))


def all_integers(term: Term) -> bool:
    return all(variable.sort == INTEGER for variable in term.free)
