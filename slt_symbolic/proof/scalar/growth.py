"""The derivative rule: a gap that is not negative at an anchor, and grows away from it."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from ...kernel import derivative, generalise, mean_value
from ...terms import Binder, Term, Variable
from ...terms.build import ZERO, conjuncts
from .anchors import from_anchor, holding
from .context import Context
from .explanation import by_derivative
from .inference import Note, Proof, Stuck, deduce, restate, suppose
from .scaling import Scaled, unscaled
from .shapes import (
    NONNEGATIVE,
    POSITIVE,
    comparison,
    has_signs,
    replace,
    universal,
    unused,
)
from .simplify import simplified

ON_THE_WAY = (0.99, 0.5)  # how far towards an anchor to look


def grow_from(context: Context, goal: Term, scaled: Scaled, anchor: Term, depth: int) -> Proof:
    found = comparison(goal)
    assert found
    context.side(ZERO < scaled.scale)  # before any work is spent on the plan
    x, anchor = scaled.x, simplified(context, anchor)
    value = scaled.at(anchor)
    vanishes = context.samples.vanishes(value) and simplified(context, value) == ZERO
    strict = found.strict and vanishes
    try:
        start = context.prove(has_signs(value, NONNEGATIVE if strict else found.signs), depth)
    except Stuck:
        if strict or not found.strict:
            raise
        start, strict = context.prove(ZERO <= value, depth), True
    details: dict[int, tuple[Note, ...]] = {}

    def growth(case: Context, side: int) -> Proof:
        f, ends = (scaled.f, (anchor, x)) if side > 0 else (-scaled.f, (x, anchor))
        inside, y = _on_the_way(case, x, anchor, side)
        wanted = has_signs(derivative(replace(f, {x: y}), y), POSITIVE if strict else NONNEGATIVE)
        slope = inside.prove(wanted, depth)
        details[side] = slope.notes
        return rise(case, f, x, ends, strict, lambda _, t: slope.at(y, t), max(depth, 1)).silent()

    proof = from_anchor(context, start, x, anchor, growth, strict, depth)
    proof = unscaled(context, goal, scaled, proof)
    at_anchor = None if vanishes else start.notes
    return Proof(proof.fact, by_derivative(scaled.f, scaled.slope, x, anchor, at_anchor, details))


def _on_the_way(context: Context, x: Variable, anchor: Term, side: int) -> tuple[Context, Variable]:
    """What holds strictly between the anchor and x, said of a real variable of x's name."""
    y = universal(x.name)
    points = [context.samples.moved(x, anchor, share) for share in ON_THE_WAY]
    beyond = anchor < x if side > 0 else x < anchor
    kept = holding(points, [*map(partial(_opened, x), context.hypotheses), beyond])
    return context.search.context(replace(h, {x: y}) for h in kept), y


def _opened(x: Variable, hypothesis: Term) -> Term:
    found = comparison(hypothesis)
    if x in hypothesis.free and found and found.signs == NONNEGATIVE:
        return has_signs(found.gap, POSITIVE)
    return hypothesis


def rise(
    context: Context,
    f: Term,
    x: Variable,
    ends: tuple[Term, Term],
    strict: bool,
    slope: Callable[[Context, Variable], Proof],
    depth: int = 1,
) -> Proof:
    """f at the first end is below f at the second, given the slope's sign at a point between."""
    t = unused("τ", [f, *ends, *context.hypotheses])
    rule = Proof(mean_value(replace(f, {x: t}), t, *ends, strict=strict))
    order, *everywhere = rule.fact.parts[0].children
    steps = [context.side(order)]
    for statement in everywhere:
        assert isinstance(statement, Binder)
        interval, conditions = statement.body.children
        inside = context.plus(interval)
        parts = conjuncts(conditions)
        if statement is everywhere[-1]:
            proofs = [inside.settle(restate(slope(inside, t), parts[-1]), depth)]
            proofs += map(inside.side, parts[:-1])
        else:
            proofs = list(map(inside.side, parts))
        proof = suppose(interval, deduce(conditions, *proofs))
        steps.append(Proof(generalise(proof.fact, t), proof.notes))
    return deduce(rule.claim, *steps, rule)
