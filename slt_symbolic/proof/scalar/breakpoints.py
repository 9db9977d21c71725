"""A gap in one variable: cut its range where the derivative changes sign.

A turning point with a closed form is an anchor. Any other is caught in an interval so short that
interval arithmetic shows the gap positive there. Between them the gap is monotone.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from contextlib import suppress
from fractions import Fraction
from functools import cache, partial
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ...kernel import Refused
from ...terms import Number, Term
from ...terms.build import conjunction
from .algebra import roots
from .anchors import is_promising
from .boxes import enclosure, on_box
from .context import Context, Move
from .growth import grow_from
from .inference import Proof, Stuck
from .reduction import difficulty
from .scaling import Scaled, scalings, unscaled
from .shapes import comparison, is_algebraic, variables
from .signs import ends
from .simplify import simplified

_MOST_TURNS = 5
_MOST_HALVINGS = 160


class _Turn(NamedTuple):
    """Where the slope changes sign: a point, or an interval on which f is positive."""

    low: Term
    high: Term


def pieces(context: Context, goal: Term) -> Iterator[Move]:
    found = comparison(goal)
    assert found
    if len(variables(goal)) != 1 or is_algebraic(goal):
        return
    turning = [s for s in scalings(context, found.gap) if context.samples.changes_sign(s.slope)]
    turning.sort(key=lambda scaled: difficulty(context, scaled.slope))
    for cost, scaled in zip((1, 3, 4), turning, strict=False):
        turns = cache(partial(_turns, context, scaled))
        yield Move(
            cost, "cutting at turning points", partial(_by_pieces, context, goal, scaled, turns)
        )


def _turns(context: Context, scaled: Scaled) -> tuple[int, list[_Turn]] | None:
    """The slope's first sign, and the places where it changes."""
    points, signs = context.samples.values(scaled.x), context.samples.signs(scaled.slope)
    order = [place for place in np.argsort(points) if signs[place]]
    changes = [(a, b) for a, b in pairwise(order) if signs[a] != signs[b]]
    if len(changes) > _MOST_TURNS:
        return None
    exact = [r for r in roots(scaled.slope, scaled.x) if context.samples.has_value(r)]
    turns = []
    for a, b in changes:
        inside = [r for r in exact if points[a] < context.samples.values(r)[0] < points[b]]
        if inside and not context.samples.signs(scaled.at(inside[0])).any():
            turn: _Turn | None = _Turn(*[simplified(context, inside[0])] * 2)
        else:
            turn = _isolate(context, scaled, Fraction(points[a]), Fraction(points[b]), signs[a])
        if turn is None:
            return None
        turns.append(turn)
    return int(signs[order[0]]), turns


def _isolate(
    context: Context, scaled: Scaled, low: Fraction, high: Fraction, first: int
) -> _Turn | None:
    x, moved = scaled.x, set[bool]()
    for _ in range(_MOST_HALVINGS):
        context.search.meter.seconds_left()
        bounds = enclosure(scaled.f, {x: (low, high)})
        if len(moved) == 2 and bounds and ends(bounds)[0] > 0:
            return _Turn(Number(low), Number(high))
        if bounds and ends(bounds)[1] < 0:
            break
        middle = _simplest(low + (high - low) / 8, high - (high - low) / 8)
        if (slope := enclosure(scaled.slope, {x: (middle, middle)})) is None:
            break
        least, most = ends(slope)
        if least <= 0 <= most:
            return _Turn(Number(middle), Number(middle))
        if (least > 0) == (first > 0):
            low = middle
        else:
            high = middle
        moved.add((least > 0) == (first > 0))
    return None


def _simplest(low: Fraction, high: Fraction) -> Fraction:
    """The fraction in an interval that has the least denominator."""
    if low <= 0 <= high:
        return Fraction(0)
    if math.ceil(low) <= high:
        return Fraction(math.ceil(low))
    whole = math.floor(low)
    return whole + 1 / _simplest(1 / (high - whole), 1 / (low - whole))


def _by_pieces(
    context: Context,
    goal: Term,
    scaled: Scaled,
    find: Callable[[], tuple[int, list[_Turn]] | None],
    depth: int,
) -> Proof:
    if (found := find()) is None:
        raise Stuck
    sign, turns = found
    x = scaled.x
    starts, stops = [None, *(turn.high for turn in turns)], [*(turn.low for turn in turns), None]
    cases, plans = [], []
    for start, stop, turn in zip(starts, stops, [*turns, None], strict=True):
        bounds = [*([] if start is None else [start <= x]), *([] if stop is None else [x <= stop])]
        cases.append(conjunction(bounds))
        plans.append(partial(_monotone, goal, scaled, start if sign > 0 else stop, sign, depth))
        if turn is not None and turn.low != turn.high:
            cases.append((turn.low <= x) & (x <= turn.high))
            plans.append(partial(_short, goal, scaled, turn))
        sign = -sign
    remaining = iter(plans)
    return context.cases(cases, lambda case: next(remaining)(case))


def _monotone(
    goal: Term, scaled: Scaled, anchor: Term | None, sign: int, depth: int, case: Context
) -> Proof:
    if anchor is not None:
        return grow_from(case, goal, scaled, anchor, depth)
    for edge in case.boundary(scaled.x):
        if case.samples.sign(scaled.x - edge) == sign and is_promising(
            case, scaled.f, scaled.x, edge
        ):
            with suppress(Stuck, Refused):
                return grow_from(case, goal, scaled, edge, depth)
    return case.prove(goal, depth)


def _short(goal: Term, scaled: Scaled, turn: _Turn, case: Context) -> Proof:
    assert isinstance(turn.low, Number) and isinstance(turn.high, Number)
    box = {scaled.x: (turn.low.value, turn.high.value)}
    return unscaled(case, goal, scaled, on_box(case, scaled.f, box))
