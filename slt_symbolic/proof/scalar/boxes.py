"""Interval arithmetic: a gap with room to spare on a bounded region."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from typing import TypeAlias

from ...kernel import Refused, enclose
from ...terms import Number, Term, Variable
from ...terms.build import Implies
from .context import Context, Move
from .inference import A, B, P, Proof, Stuck, deduce, lemma, suppose
from .instances import precision
from .reduction import from_factors
from .shapes import comparison, is_algebraic, variables
from .signs import ends, off_zero

Box: TypeAlias = dict[Variable, tuple[Fraction, Fraction]]

_MOST_BOXES = 150
_EITHER_HALF = Implies(Implies(A <= B, P) & Implies(B <= A, P), P)


def bisection(context: Context, goal: Term) -> Iterator[Move]:
    found = comparison(goal)
    assert found
    box = {x: extent(context, x) for x in variables(goal)}
    if not 0 < len(box) <= 3 or is_algebraic(goal) or not context.samples.count:
        return
    bounded = {x: (a, b) for x, (a, b) in box.items() if a is not None and b is not None}
    values = context.samples.values(found.gap)
    if len(bounded) == len(box) and values.min() > 1e-3 * values.max():
        proofs: list[Proof | None] = []

        def run(_depth: int) -> Proof:
            if not proofs:  # depth would not help, so once is enough
                proofs.append(None)
                proofs[0] = on_box(context, found.gap, bounded)
            if proofs[0] is None:
                raise Stuck
            return from_factors(context, goal, found.gap, [proofs[0]])

        yield Move(2, "interval arithmetic", run)


def extent(context: Context, x: Variable) -> tuple[Fraction | None, Fraction | None]:
    """Fractions that seem to bound x from below and above."""
    lows, highs = [], []
    for edge in context.within(x).boundary(x):
        with suppress(Refused):
            if isinstance(edge, Number):
                low = high = edge.value
            else:
                low, high = ends(Proof(enclose(edge, {}, 16)))
            side = context.samples.sign(x - edge)
            lows += [low] * (side > 0)
            highs += [high] * (side < 0)
    return max(lows, default=None), min(highs, default=None)


def enclosure(term: Term, box: Box) -> Proof | None:
    """Arb's bounds, if it has any."""
    corners = (Number(end) for pair in box.values() for end in pair)
    try:
        return Proof(enclose(term, dict(box.items()), 32 + precision(term, *corners)))
    except Refused:
        return None


def on_box(context: Context, term: Term, box: Box) -> Proof:
    """``0 < term``, where the context keeps each variable in the box."""
    count = 0

    def positive(part: Box) -> Proof:
        nonlocal count
        context.search.meter.seconds_left()
        if (bounds := enclosure(term, part)) and ends(bounds)[0] > 0:
            return off_zero(bounds)
        if (count := count + 1) >= _MOST_BOXES:
            raise Stuck
        x = max(part, key=lambda x: (part[x][1] - part[x][0]) / (box[x][1] - box[x][0] or 1))
        low, high = part[x]
        middle = Number((low + high) / 2)
        left = suppose(x <= middle, positive(part | {x: (low, middle.value)}))
        right = suppose(middle <= x, positive(part | {x: (middle.value, high)}))
        claim = left.claim.children[1]
        return deduce(claim, left, right, lemma(_EITHER_HALF, {A: x, B: middle, P: claim}))

    proof = context.settle(positive(box))
    pieces = f" on {count + 1} pieces" if count else ""
    return proof.after(f"{{}} by interval arithmetic{pieces}", proof.claim)
