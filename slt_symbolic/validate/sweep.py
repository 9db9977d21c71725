"""Many exact points for the screen: special values, values near boundaries, and wide scales."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import islice
from random import Random

import numpy as np
from flint import fmpq

from ..terms import REAL, Term, Variable
from ..terms.sorts import is_numeric
from .arithmetic import Imprecise, NoValue, Num, floor, height, is_exact, to_float
from .compiler import Compiler
from .points import is_scalar
from .region import Constraint, Coordinates
from .roots import complexity, rounded, tidy
from .screen import Array, Screen

SIMPLE, MODERATE, EXTREME = range(3)
_ANCHORS = 10


@cache
def _standard_values(thorough: bool) -> list[tuple[Num, int]]:
    simple = [1, 2, 3, 4, 10, *(fmpq(*q) for q in ((1, 2), (1, 4), (3, 4), (1, 10), (3, 2)))]
    moderate = [5, 7, 20, 100, 1000, *(fmpq(*q) for q in ((1, 3), (9, 10), (1, 100), (99, 100)))]
    powers = [4, 10, 30]
    if thorough:
        moderate += [6, 8, 9, 12, 15, 30, 50, 200, fmpq(2, 3), fmpq(1, 20), fmpq(1, 1000)]
        moderate += [fmpq(k, 5) for k in (1, 2, 3, 4, 6, 7, 9, 12, 14)]
        powers += [5, 6, 7, 8, 9, 12, 14, 16, 18, 21, 25, 40, 60, 100]
    extreme = [x for power in powers for x in (10**power, fmpq(1, 10**power))]
    tiers = enumerate((simple, moderate, extreme))
    return [(0, SIMPLE), *((s * x, tier) for tier, xs in tiers for x in xs for s in (1, -1))]


def constants_in(terms: Iterable[Term]) -> Iterator[Num]:
    """The values of the largest closed subterms, as rationals."""
    for term in terms:
        if term.free or not is_numeric(term.sort) or not is_scalar(term):
            yield from constants_in(term.children)
            continue
        try:
            value = Compiler().function(term)(None)
        except (NoValue, Imprecise):
            continue
        if is_exact(value) and height(value) < 4000:
            yield tidy(value)
        elif 1e-100 < abs(to_float(value)) < 1e100:
            yield rounded(value, 100)


class Sweep:
    """Random rows of values from one pool, each allowed by its variable's own constraints."""

    def __init__(
        self,
        variables: Sequence[Variable],
        constraints: Sequence[Constraint],
        claims: Sequence[Term],
        random: Random,
        rows: int,
        thorough: bool,
    ) -> None:
        own = [[c for c in constraints if c.axes == [axis]] for axis in range(len(variables))]
        pool = {str(x): (x, tier) for x, tier in _standard_values(thorough)}
        for x, tier in _particular_values(own, claims, random, thorough):
            pool.setdefault(str(x), (tidy(x), tier))
        self.values = [x for x, _ in pool.values()]
        tiers = np.array([tier for _, tier in pool.values()])
        generator = np.random.default_rng(random.getrandbits(64))
        ceilings = generator.integers(3, size=rows)
        self.table = np.zeros((len(variables), rows), dtype=int)
        for axis, variable in enumerate(variables):
            allowed = np.array([_allows(own[axis], variable, x) for x in self.values])
            self.table[axis] = _column(allowed, tiers, ceilings, generator)
            if axis:  # equal variables are where most inequalities are tight
                other = self.table[generator.integers(axis, size=rows), np.arange(rows)]
                copied = (generator.random(rows) < 0.12) & allowed[other]
                self.table[axis, copied] = other[copied]
        floats = np.array([to_float(x) for x in self.values])
        self.cost: Array = np.array([complexity(x) for x in self.values])[self.table].sum(axis=0)
        self.screen = Screen(dict(zip(variables, floats[self.table], strict=True)), rows)

    def point(self, row: int) -> Coordinates:
        return tuple(self.values[place] for place in self.table[:, row].tolist())

    def plausible(self, constraints: Iterable[Constraint]) -> Array:
        """The rows in which no constraint on several variables is clearly false."""
        kept = np.ones(self.table.shape[1], dtype=bool)
        for constraint in constraints:
            if len(constraint.axes) > 1:
                kept &= self.screen.margin(constraint.clause.proposition) >= -1e-12
        return kept

    def best(self, rows: Array, score: Array, count: int) -> list[Coordinates]:
        """The distinct points with the least scores among the chosen rows."""
        chosen = np.flatnonzero(rows)
        ranked = chosen[np.argsort(score[chosen], kind="stable")]
        distinct: dict[bytes, int] = {}
        for row in ranked[: 30 * count].tolist():
            if len(distinct) == count:
                break
            distinct.setdefault(self.table[:, row].tobytes(), row)
        return [self.point(row) for row in distinct.values()]


def _allows(own: Sequence[Constraint], variable: Variable, x: Num) -> bool:
    if variable.sort != REAL and type(x) is not int:
        return False
    return all(constraint.holds((x,) * len(constraint.variables)) for constraint in own)


def _column(allowed: Array, tiers: Array, ceilings: Array, generator: Array) -> Array:
    """Places in the pool. Each tier up to a row's ceiling is about equally likely."""
    column = np.zeros(len(ceilings), dtype=int)
    counts = np.bincount(tiers[allowed], minlength=3)
    for ceiling in (SIMPLE, MODERATE, EXTREME) if allowed.any() else ():
        weights = allowed * np.where(tiers <= ceiling, 1, 1e-9) / np.maximum(counts, 1)[tiers]
        rows = ceilings == ceiling
        column[rows] = generator.choice(len(tiers), rows.sum(), p=weights / weights.sum())
    return column


def _particular_values(
    own: Sequence[Sequence[Constraint]], claims: Sequence[Term], random: Random, thorough: bool
) -> Iterator[tuple[Num, int]]:
    """The ends of each variable's range, the claims' constants, and values near and between."""
    ends: list[Num] = []
    for axis, constraints in enumerate(own):
        for constraint in constraints:
            for start in (1, fmpq(-1, 2)) if constraint.variables[axis].sort == REAL else (2,):
                point = constraint.onto((start,) * len(own), axis, 120)
                if point is not None and point[axis] not in ends:
                    ends.append(point[axis])
    closed = [side for constraints in own for c in constraints for side in c.sides or ()]
    ends = [*{str(x): x for x in (*ends, *constants_in(closed))}.values()]
    anchors = [x for x in ends if height(x) < 110] or ends
    yield from ((x, SIMPLE if height(x) < 110 else EXTREME) for x in ends)
    yield from ((s * x, MODERATE) for x in islice(constants_in(claims), _ANCHORS) for s in (1, -1))
    for constant in islice(constants_in(claims), _ANCHORS):
        yield from ((constant * k, EXTREME) for k in (2, fmpq(1, 2)))
    for anchor in anchors[:_ANCHORS]:
        yield from ((floor(anchor) + k, MODERATE) for k in (-1, 0, 1, 2))
        yield 2 * anchor, MODERATE
        for power in (1, 2, 3, 5, 8, 12, 16, 22, 30) if thorough else (2, 12):
            tier = MODERATE if power < 3 else EXTREME
            yield from ((anchor + fmpq(s, 10**power), tier) for s in (1, -1))
    for _ in range(60 if thorough else 10):
        low, high = random.choice([0, *anchors]), random.choice([-4, 4, 40, *anchors, *anchors])
        if height(low) + height(high) < 100:
            yield low + (high - low) * fmpq(random.randrange(1, 40), 40), MODERATE
