"""Descent on a scalar claim's margin, by Powell's method in logarithmic coordinates.

Margins come from Arb, so rounding error cannot attract the search, and it can follow a valley to
within 1e-30 of a point of equality.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce

from flint import arb, ctx

from ..terms import REAL, Number, Operation, Term, Variable
from ..terms.build import ZERO, conjunction
from .arithmetic import TRUE, Imprecise, NoValue, Num, precision, rational, to_float
from .compiler import Compiler
from .points import truth_at
from .region import Constraint, Coordinates, Pin, first_failing, moved, pinned
from .roots import simpler_than

_PIN_BITS = 90
_LARGEST = 1e120
_SIMPLIFYING_WORK = 120
#: Below this margin the sides are as good as equal, and descending further shows nothing.
TIGHT = 1e-26


class Goal:
    """The wish that ``low`` exceed ``high`` where the constraints hold."""

    def __init__(
        self,
        low: Term,
        high: Term,
        constraints: Sequence[Constraint],
        variables: Sequence[Variable],
    ) -> None:
        self.constraints, self.variables = constraints, variables
        self.work = 0
        required = conjunction(constraint.clause.proposition for constraint in constraints)
        self._admissible = Compiler().function(required, variables)
        self._sides = Compiler().function(_balanced(low, high), variables)

    def margin(self, point: Coordinates | None) -> float:
        """Like log(high/low): negative at a violation, and infinite off the region."""
        self.work += 1
        if point is None or truth_at(self._admissible, point) != TRUE:
            return math.inf
        try:
            margin = margin_between(*self._sides(None, *point))
            if margin is None:
                with precision(3 * ctx.prec):
                    margin = margin_between(*self._sides(None, *point))
        except (NoValue, Imprecise):
            return math.inf
        return margin or 0.0


def _balanced(low: Term, high: Term) -> tuple[Term, Term]:
    """Sides whose ratio means something: against 0, a sum is split by the signs of its terms."""
    if ZERO not in (low, high):
        return low, high
    parts: tuple[list[Term], list[Term]] = [ZERO], [ZERO]
    pending = [(low, 0), (high, 1)]
    while pending:
        match pending.pop():
            case Operation("add" | "sub" as name, (a, b)), side:
                pending += [(a, side), (b, side if name == "add" else 1 - side)]
            case Operation("neg", (a,)), side:
                pending.append((a, 1 - side))
            case Number(value), side if value < 0:
                parts[1 - side].append(Number(-value))
            case term, side:
                parts[side].append(term)
    return reduce(Term.__add__, parts[0]), reduce(Term.__add__, parts[1])


def margin_between(low: Num, high: Num) -> float | None:
    """Grows with high/low, and is negative if low is larger. None if the balls cannot tell."""
    gap = arb(high - low)
    if gap.rel_accuracy_bits() < 30:
        return None if gap.is_finite() else math.inf
    if gap < 0:
        return -1.0
    if not gap > 0:
        return 0.0
    low, high = arb(low), arb(high)
    smaller = low if low > 0 else -high
    if smaller > 0:
        ratio = gap / smaller
        margin = math.log1p(float(ratio)) if ratio < _LARGEST else float(ratio.log())
        return margin if margin < 1 else 1 + math.log(min(margin, 1e300))
    return 1000 + math.asinh(float(gap.log()))


@dataclass
class Descent:
    """One local search. It ends at a violation, at a local minimum, or when its work is done."""

    goal: Goal
    point: Coordinates
    pins: list[Pin]
    #: Axes that keep their values.
    frozen: frozenset[int] = frozenset()
    margin: float = math.inf

    def run(self, work: int) -> None:
        self.margin = self.goal.margin(self.point)
        stop = self.goal.work + work
        directions: list[list[float]] = []
        while TIGHT < self.margin < math.inf and self.goal.work < stop:
            held = {*self.frozen, *(axis for _, axis in self.pins)}
            free = [axis for axis in range(len(self.point)) if axis not in held]
            if not directions:
                directions = [[0.4 * (k == a) for k in range(len(self.point))] for a in free]
            origin, before, pins = self.point, self.margin, len(self.pins)
            for direction in directions:
                self._search(direction)
            if len(self.pins) > pins:
                directions = []
            elif before - self.margin < 0.005 * min(before, 1):
                return
            elif len(free) > 1:
                pattern = [_log_ratio(a, b) for a, b in zip(self.point, origin, strict=True)]
                self._search(pattern)
                directions = [*directions[: len(free)], *directions[len(free) :][-1:], pattern]

    def _search(self, direction: list[float]) -> None:
        """Minimize along a line, and rescale the direction to the step that it took."""
        if self.margin <= TIGHT:
            return
        tried = {0.0: (self.margin, self.point)}
        blocked: list[Coordinates] = []

        def probe(t: float) -> float:
            if t not in tried:
                point = self._step(direction, t)
                self.goal.work += 8 * len(self.pins)
                tried[t] = self.goal.margin(point), point or self.point
                if point and tried[t][0] == math.inf:
                    blocked.append(point)
            return tried[t][0]

        t = 1.0 if probe(1.0) < self.margin or probe(-1.0) >= self.margin else -1.0
        last = self.margin
        while TIGHT < probe(t) < last * (1 - 1e-6) and abs(t) < 1e9:
            last, t = probe(t), t * 3
        for _ in range(4):
            steps = sorted(tried)
            place = min(range(len(steps)), key=lambda k: (tried[steps[k]][0], abs(steps[k])))
            if not 0 < place < len(steps) - 1 or tried[steps[place]][0] <= TIGHT:
                break
            probe(_vertex([(step, tried[step][0]) for step in steps[place - 1 : place + 2]]))
        best = min(tried, key=lambda step: (tried[step][0], abs(step)))
        self.margin, self.point = tried[best]
        scale = min(max(abs(best), 0.03), 1 / max(1e-300, *map(abs, direction)))
        direction[:] = [component * scale for component in direction]
        if blocked and self.margin > TIGHT:
            self._land(blocked[0], direction)

    def _land(self, outside: Coordinates, direction: list[float]) -> None:
        """Try the boundary that stopped the search, and stay on it if that is better."""
        constraint = first_failing(self.goal.constraints, outside)
        if constraint is None:
            return
        held = {*self.frozen, *(axis for _, axis in self.pins)}
        axes = [axis for axis in constraint.axes if axis not in held]
        axes.sort(key=lambda axis: (self.goal.variables[axis].sort != REAL, not direction[axis]))
        if axes:
            pins = [(constraint, axes[0]), *self.pins]
            point = pinned(self.point, pins, _PIN_BITS)
            self.goal.work += 8 * len(pins)
            if (margin := self.goal.margin(point)) <= self.margin and point is not None:
                self.margin, self.point = margin, point
                self.pins = pins if len(constraint.axes) > 1 else self.pins

    def _step(self, direction: list[float], t: float) -> Coordinates | None:
        point = list(self.point)
        for axis, component in enumerate(direction):
            if not (change := component * t):
                continue
            x = to_float(point[axis])
            if abs(change) > 200 or not abs(x) < _LARGEST:
                return None
            delta = x * math.expm1(change) if x else change
            if self.goal.variables[axis].sort != REAL:
                point[axis] += round(delta) or int(math.copysign(1, delta))
            elif x and abs(change) > 0.3:
                point[axis] = rational(x * math.exp(change))
            else:
                point[axis] += rational(delta)
        return pinned(tuple(point), self.pins, _PIN_BITS)


def simplified(descent: Descent) -> Descent:
    """A violation in which as many coordinates are simple as the others can make up for."""
    goal, held = descent.goal, {axis for _, axis in descent.pins}
    axes = [axis for axis in range(len(descent.point)) if axis not in held]
    for axis in sorted(axes, key=lambda axis: goal.variables[axis].sort == REAL):
        frozen = descent.frozen | {axis}
        for x in simpler_than(descent.point[axis], goal.variables[axis].sort != REAL)[:7]:
            if point := pinned(moved(descent.point, axis, x), descent.pins, _PIN_BITS):
                trial = Descent(goal, point, list(descent.pins), frozen)
                trial.run(_SIMPLIFYING_WORK)
                if trial.margin < 0:
                    descent = trial
                    break
    return descent


def _log_ratio(new: Num, old: Num) -> float:
    if not old or new * old <= 0:
        return 0.0
    change = to_float(arb(new - old) / old)
    return math.log1p(min(max(change, -1 + 1e-15), 1e15))


def _vertex(bracket: list[tuple[float, float]]) -> float:
    """The lowest point of the parabola through three points, or else a golden section."""
    (a, at_a), (b, at_b), (c, at_c) = bracket
    left, right = (b - a) * (at_c - at_b), (c - b) * (at_a - at_b)
    if 0 < left + right < math.inf:
        vertex = b + ((c - b) * right - (b - a) * left) / (2 * (left + right))
        if vertex != b:
            return vertex
    return b + 0.38 * (a - b if b - a > c - b else c - b)
