"""Changes of variable, and the substitutions that equations and floors allow."""

from __future__ import annotations

import math
from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from ...kernel import Refused, normal
from ...terms import INTEGER, Term, Variable
from ...terms.build import FALSE, ONE, ZERO, Eq, log
from .algebra import ratio, roots
from .context import Context, Move, across
from .hypotheses import prove_prepared
from .inference import Proof, Stuck, absurd, congruent, given, restate, symmetric, transport
from .instances import Tier
from .reduction import difficulty
from .shapes import (
    NULL,
    beyond,
    comparison,
    functions,
    head,
    linear_in,
    replace,
    size,
    unused,
    variables,
)
from .simplify import equate, simplified

_MOST_CHANGES = 12
_MOST_UNKNOWNS = 3


def equations(context: Context, goal: Term) -> Iterator[Move]:
    """Eliminate a variable that a hypothesis determines."""
    unknowns = [
        (hypothesis, x, found.gap)
        for hypothesis in context.hypotheses
        if (found := comparison(hypothesis)) and found.signs == NULL
        for x in variables(hypothesis)
    ]

    def awkwardness(unknown: tuple[Term, Variable, Term]) -> tuple[float, bool]:
        line = linear_in(*unknown[:2])
        return size(line[0]) if line else math.inf, unknown[1].sort == INTEGER

    for hypothesis, x, gap in sorted(unknowns, key=awkwardness)[:_MOST_UNKNOWNS]:
        if len(roots(gap, x)) == 1:
            with suppress(Stuck):
                equation = Eq(x, simplified(context, roots(gap, x)[0]))
                holds = _solved(context, hypothesis, equation)
                yield Move(0, "substitution", partial(_eliminate, context, goal, hypothesis, holds))
                return


def _solved(context: Context, hypothesis: Term, equation: Term) -> Proof:
    if normal(hypothesis) == normal(equation):
        return restate(given(hypothesis), equation)
    return context.search.directly(context.around(hypothesis), equation, (Tier.TANGENTS,)).silent()


def _eliminate(context: Context, goal: Term, used: Term, holds: Proof, depth: int) -> Proof:
    search, (x, value) = context.search, holds.claim.children
    others = [h for h in context.hypotheses if h != used]
    for hypothesis in others:
        if x in hypothesis.free:
            search.remember(transport(given(hypothesis), congruent(hypothesis, holds)))
    inner, instance = (
        search.context(replace(h, {x: value}) for h in others),
        replace(goal, {x: value}),
    )
    if not inner.samples.count:
        with suppress(Stuck):
            return absurd(goal, context.settle(inner.prove(FALSE, depth)))
    proof = context.settle(prove_prepared(inner, instance, depth))
    if instance == goal:
        return proof
    return transport(proof, congruent(goal, holds)).after("put {} = {}", x, value)


def whole_parts(context: Context, goal: Term) -> Iterator[Move]:
    """Know nothing of a floor but that it is an integer within 1 of its argument."""
    floors = [f for f in functions(goal) if f.name == "floor" and f.free]
    present = [part for part in goal.walk() if part in floors]
    if present:
        atom, m = present[0], unused("mjk", [goal, *context.hypotheses], INTEGER)
        (u,) = atom.children
        kept = [replace(h, {atom: m}) for h in context.hypotheses]
        inner = context.search.context([*kept, m <= u, u < m + 1])

        def run(depth: int) -> Proof:
            proof = inner.prove(replace(goal, {atom: m}), depth).at(m, atom)
            return context.settle(proof).after("write {} for {}", m, atom)

        yield Move(1, "bounding floors", run)


def changes_of_variable(context: Context, goal: Term) -> Iterator[Move]:
    found = comparison(goal)
    assert found
    y = unused("yzuwvs", [goal, *context.hypotheses])
    before, plans = difficulty(context, found.gap), []
    for x, u in list(dict.fromkeys(_candidates(context, found.gap)))[:_MOST_CHANGES]:
        with suppress(Stuck, Refused):
            inverses = [
                r for r in roots(u - y, x) if context.samples.vanishes(replace(r, {y: u}) - x)
            ]
            if not inverses:
                continue
            inner = _changed(context, x, y, u, inverses[0])
            gap = simplified(inner, replace(found.gap, {x: inverses[0]}))
            after = difficulty(inner, gap)
            run = partial(_change, context, inner, goal, (x, inverses[0]), (y, u))
            if after < before - 0.5 or u == 1 / x:
                plans.append((after, run))
    plans.sort(key=lambda plan: plan[0])
    for cost, (after, run) in zip((2, 3, 4), plans, strict=False):
        yield Move(cost + (after >= before and len(goal.free) > 1), "a change of variable", run)


def _candidates(context: Context, gap: Term) -> Iterator[tuple[Variable, Term]]:
    """A variable, and a function of it that may be the better variable."""
    free, samples = variables(gap), context.samples
    found = [f for f in functions(gap) if f.free]
    signed = [x for x in free if samples.sign(x)]
    for x in signed:
        if not any(samples.sign(end - x) == samples.sign(x) for end in context.boundary(x)):
            yield x, 1 / x
    for x in free:
        yield from (
            (x, g) for g in ratio(gap).generators if head(g) in ("exp", "sqrt") and x in g.free
        )
    for function in found:
        if function.args and len((u := function.args[0]).free) > 1:
            yield from ((x, u) for x in variables(u)[:2])
    for place, z in enumerate(signed):
        yield from ((x, x / z) for x in free if x not in signed[: place + 1])
    for x in signed:
        if any(f.name == "exp" and log(x) in functions(f) for f in found):
            yield x, log(x)


def _changed(context: Context, x: Variable, y: Variable, u: Term, inverse: Term) -> Context:
    """The hypotheses, said of y = u in place of x."""
    samples, hypotheses = context.samples, list(context.hypotheses)
    kept = [*(h for h in hypotheses if x not in h.free), *across(hypotheses, x)]
    for hypothesis in (h for h in hypotheses if x in h.free):
        found = comparison(hypothesis)
        edges = roots(found.gap, x) if found and found.is_inequality else ()
        if not found or not edges:
            kept.append(replace(hypothesis, {x: inverse}))
            continue
        for edge in (replace(u, {x: edge}) for edge in edges):
            if samples.has_value(edge) and (side := samples.sign(u - edge)):
                edge = simplified(context, edge)
                kept.append(beyond(y, edge, side, found.strict))
    for limit in (ZERO, ONE):
        if side := samples.sign(u - limit):
            bounds = (beyond(y, limit, side, strict) for strict in (True, False))
            kept += [b for b in bounds if context.holds(replace(b, {y: u}))][:1]
    return context.search.context(kept)


def _change(
    context: Context,
    inner: Context,
    goal: Term,
    old: tuple[Variable, Term],
    new: tuple[Variable, Term],
    depth: int,
) -> Proof:
    (x, inverse), (y, u) = old, new
    proof = context.settle(inner.prove(replace(goal, {x: inverse}), depth).at(y, u), depth)
    round_trip = symmetric(equate(context, replace(inverse, {y: u}), x))
    return transport(proof, congruent(goal, round_trip)).after("let {} = {}", y, u)
