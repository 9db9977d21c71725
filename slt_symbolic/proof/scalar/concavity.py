"""A concave gap is least at an end of its interval."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from ...kernel import Refused, derivative
from ...terms import Term, Variable
from ...terms.build import ZERO, Implies
from .anchors import from_anchor, is_promising
from .context import Context, Move
from .growth import rise
from .inference import A, B, Note, Proof, deduce, lemma
from .scaling import Scaled, scalings, unscaled
from .shapes import (
    comparison,
    has_signs,
    replace,
    universal,
)
from .simplify import simplified


def between_ends(context: Context, goal: Term) -> Iterator[Move]:
    found = comparison(goal)
    assert found
    samples = context.samples
    for scaled in scalings(context, found.gap):
        x = scaled.x
        ends = {
            samples.sign(x - end): end
            for end in context.boundary(x)
            if is_promising(context, scaled.f, x, end)
        }
        if {1, -1} <= set(ends) and samples.changes_sign(scaled.slope):
            with suppress(Refused):
                if not samples.refute(derivative(scaled.slope, x) <= 0):
                    run = partial(_concave, context, goal, scaled, ends[1], ends[-1])
                    yield Move(2, "concavity", run)


def _concave(
    context: Context, goal: Term, scaled: Scaled, low: Term, high: Term, depth: int
) -> Proof:
    found = comparison(goal)
    assert found
    x, slope = scaled.x, scaled.slope
    anchors = {1: simplified(context, low), -1: simplified(context, high)}
    starts = {
        side: context.prove(has_signs(scaled.at(anchor), found.signs), depth)
        for side, anchor in anchors.items()
    }
    y = universal(x.name)
    fixed = [h for h in context.hypotheses if x not in h.free]
    inside = context.search.context([*fixed, anchors[1] < y, y < anchors[-1]])
    bends = inside.prove(ZERO <= derivative(-replace(slope, {x: y}), y), depth)

    def growth(case: Context, _: Context, side: int) -> Proof:
        """The slope is steeper at any t on the way from the end than it is at x."""

        def steeper(between: Context, t: Variable) -> Proof:
            ends = (t, x) if side > 0 else (x, t)
            falls = rise(between, -slope, x, ends, False, lambda _, s: bends.at(y, s))
            if side > 0:
                template = Implies((-A <= -B) & (B >= 0), ZERO <= A)
            else:
                template = Implies((-B <= -A) & (B <= 0), ZERO <= -A)
            rule = lemma(template, {A: replace(slope, {x: t}), B: slope})
            return deduce(rule.claim, falls, rule)

        f, ends = (scaled.f, (anchors[1], x)) if side > 0 else (-scaled.f, (x, anchors[-1]))
        return rise(case, f, x, ends, False, steeper)

    sides = iter((1, -1))

    def branch(case: Context) -> Proof:
        side = next(sides)
        return from_anchor(context, starts[side], x, anchors[side], partial(growth, case), False, 0)

    proof = unscaled(context, goal, scaled, context.cases([slope >= 0, slope <= 0], branch))
    ends = (*starts[1].notes, *starts[-1].notes)
    notes = (
        Note(
            "{it} has the sign of {}, which is concave in {}",
            (scaled.f, x),
            bends.notes,
            "minus the second derivative",
        ),
        Note(
            "that is not negative at the ends, {} = {} and {}",
            (x, *anchors.values()),
            ends,
            "the value at an end",
        ),
    )
    return Proof(proof.fact, notes)
