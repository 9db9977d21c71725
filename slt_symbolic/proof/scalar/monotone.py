"""Choosing the variable, the scale and the anchor for the derivative rule."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from functools import partial
from itertools import permutations

import numpy as np

from ...kernel import Refused
from ...terms import INTEGER, Number, Term
from ...terms.build import ONE, ZERO, Eq
from .algebra import ratio, roots
from .anchors import is_promising
from .context import Context, Move
from .growth import ON_THE_WAY, grow_from
from .hypotheses import split
from .induction import integer_bounds
from .inference import Proof
from .reduction import difficulty
from .samples import Samples
from .scaling import Scaled, scalings
from .shapes import (
    NONNEGATIVE,
    POSITIVE,
    comparison,
    functions,
    linear_in,
    size,
    variables,
)
from .simplify import simplified

_NAME = "the sign of a derivative"
_GUESSES = tuple(Number(Fraction(value)) for value in ("0", "1", "1/2", "-1"))
_COSTS = (1, 2, 3, 3, 4, 4, 5, 5)  # of the plans, from the most promising on
_SETBACKS = (1.05, 1.25, 1.5, 2)  # a plan costs more for each such growth in difficulty


def from_anchors(context: Context, goal: Term) -> Iterator[Move]:
    found = comparison(goal)
    assert found
    plans = []
    for scaled in scalings(context, found.gap) if context.samples.count else ():
        with suppress(Refused):
            for place, anchor in enumerate(_anchors(context, scaled)):
                plans.append((_score(context, found.gap, scaled, anchor) + place, scaled, anchor))
    plans.sort(key=lambda plan: plan[0])
    before = difficulty(context, found.gap)
    for cost, (score, scaled, anchor) in zip(_COSTS, plans, strict=False):
        cost += sum(score > before * setback + 1 for setback in _SETBACKS)
        if cases := _singular_edge(context, scaled, anchor):
            yield Move(cost + 1, _NAME, partial(_after_split, context, cases, goal, cost))
        else:
            yield Move(cost, _NAME, partial(grow_from, context, goal, scaled, anchor))


def _singular_edge(context: Context, scaled: Scaled, anchor: Term) -> list[Term]:
    """Cases that set aside an edge of the region, where the scale or the anchor is of no use."""
    for hypothesis in context.hypotheses:
        if not (found := comparison(hypothesis)) or found.signs != NONNEGATIVE:
            continue
        for z in variables(scaled.scale, anchor):
            if z in hypothesis.free and (line := linear_in(hypothesis, z)):
                edge = context.samples.moved(z, -line[1] / line[0])
                singular = edge.vanishes(scaled.scale) or not edge.has_value(anchor)
                if singular and context.evident.signs(found.gap) != POSITIVE:
                    return [ZERO < found.gap, Eq(found.gap, 0)]
    return []


def _after_split(context: Context, cases: list[Term], goal: Term, refund: int, depth: int) -> Proof:
    return split(context, cases, goal, depth + refund)


def _anchors(context: Context, scaled: Scaled) -> Iterator[Term]:
    """Values of x from which f seems to grow towards every admissible point."""
    samples, x = context.samples, scaled.x
    slopes = samples.signs(scaled.slope)
    candidates = [*context.boundary(x)]
    if x.sort == INTEGER:
        candidates[:0] = (bound for bound, _ in integer_bounds(context, x))
    if samples.changes_sign(scaled.slope):
        candidates += roots(scaled.slope, x)
    candidates += (*_GUESSES, *(y for y in variables(scaled.f) if y != x))
    taken: list[Term] = []
    for anchor in candidates:
        if (slopes * samples.signs(x - anchor) < 0).any() or not samples.has_value(anchor):
            continue
        if any(samples.vanishes(anchor - other) for other in taken) or len(taken) == 2:
            continue
        if is_promising(context, scaled.f, x, anchor) and _grows(samples, scaled, anchor):
            taken.append(anchor)
            yield anchor


def _grows(samples: Samples, scaled: Scaled, anchor: Term) -> bool:
    """The way from the anchor may leave the admissible points, and even cross a pole."""
    f, _, x = scaled
    side = samples.signs(x - anchor)
    (here, error), (there, other) = samples.ball(f), samples.moved(x, anchor).ball(f)
    if (there - here > 2 * (error + other)).any():
        return False
    between = (samples.moved(x, anchor, share) for share in ON_THE_WAY)
    return not any((points.signs(scaled.slope) * side < 0).any() for points in between)


def between_anchors(context: Context, goal: Term) -> Iterator[Move]:
    """Where no anchor serves throughout, two may: split on a sign that tells which."""
    found = comparison(goal)
    assert found
    samples = context.samples
    for scaled in (scaled for scaled in scalings(context, found.gap) if scaled.scale == ONE):
        x, slopes = scaled.x, samples.signs(scaled.slope)
        candidates = [*context.boundary(x), *roots(scaled.slope, x)]
        serves = {
            anchor: (slopes * samples.signs(x - anchor) >= 0)
            & (samples.signs(scaled.at(anchor)) >= 0)
            & ~np.isnan(samples.values(scaled.at(anchor)))
            for anchor in candidates
            if samples.has_value(scaled.at(anchor))
        }
        if any(served.all() for served in serves.values()):
            continue
        for a, b in permutations(serves, 2):
            for test in (a - b, b - a, scaled.at(a)):
                signs = samples.signs(test)
                if serves[a][signs > 0].all() and serves[b][signs < 0].all():
                    parts = ratio(simplified(context, test)).factored[1]
                    changing = [part for part, k in parts if k % 2 and samples.changes_sign(part)]
                    if len(changing) == 1 and size(changing[0]) <= size(found.gap) + 8:
                        cases = [changing[0] >= 0, changing[0] <= 0]
                        yield Move(3, _NAME, partial(split, context, cases, goal))
                        return


def _score(context: Context, gap: Term, scaled: Scaled, anchor: Term) -> float:
    x = scaled.x
    score = difficulty(context, scaled.slope)
    score += 2 * len({f for f in functions(anchor) if f.name != "sqrt"} - set(functions(gap)))
    sources = [h for h in context.hypotheses if (c := comparison(h)) and anchor in roots(c.gap, x)]
    if sources and not any(linear_in(hypothesis, x) for hypothesis in sources):
        score += 3  # it will take work to show on which side of the anchor x lies
    left = gap.free - {x} | anchor.free
    if left and not context.samples.moved(x, anchor).vanishes(scaled.f):
        share = len(left) / len(gap.free)
        score += share * difficulty(context, gap) * (0.7 if functions(anchor) else 0.5)
    return score
