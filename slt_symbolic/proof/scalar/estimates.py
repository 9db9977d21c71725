"""Replace exp or log by a tangent bound, where the claim has room for that."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from ...terms import Operation, Term
from ...terms.build import ZERO
from .context import Context, Move
from .inference import Proof
from .reduction import from_factors
from .shapes import comparison, functions, has_signs, replace

_COSTS = (3, 4, 5)


def tangent_bounds(context: Context, goal: Term) -> Iterator[Move]:
    found = comparison(goal)
    assert found
    samples, plans = context.samples, []
    written = set(found.gap.walk())
    for atom in (f for f in functions(found.gap) if f.free and f in written):
        for bound in _bounds(context, atom):
            lower = replace(found.gap, {atom: bound})
            if samples.sign(lower) > 0 and not samples.refute(lower <= found.gap):
                plans.append(partial(_estimate, context, goal, atom, bound))
    for cost, plan in zip(_COSTS, plans, strict=False):
        yield Move(cost, "tangent bounds on exp and log", plan)


def _bounds(context: Context, atom: Operation) -> list[Term]:
    if atom.name not in ("exp", "log"):
        return []
    (u,) = atom.args
    if atom.name == "log":
        return [u - 1, 1 - 1 / u]
    return [1 + u, 1 / (1 - u)] if context.samples.sign(1 - u) > 0 else [1 + u]


def _estimate(context: Context, goal: Term, atom: Term, bound: Term, depth: int) -> Proof:
    found = comparison(goal)
    assert found
    lower = replace(found.gap, {atom: bound})
    rest = context.prove(has_signs(lower, found.signs), depth)
    loss = context.prove(ZERO <= found.gap - lower, depth).silent()
    proof = from_factors(context, goal, lower + (found.gap - lower), [rest, loss])
    return proof.after("replacing {} by its bound {} can only lower {it}", atom, bound)
