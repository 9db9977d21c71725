"""Induction, as the derivative rule for integers: differences stand for the derivative."""

from __future__ import annotations

import math
from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from functools import partial

from ...kernel import Refused, enclose, generalise, induction, normalise
from ...terms import INTEGER, Binder, Number, Term, Variable, fits
from ...terms.build import ZERO, Implies, exp
from .algebra import ratio, roots, tidy
from .anchors import from_anchor, holding, is_promising
from .context import Context, Move
from .inference import A, B, C, Note, Proof, deduce, lemma, restate, suppose
from .instances import precision
from .shapes import comparison, functions, has_signs, head, replace, unused, variables
from .signs import ends
from .simplify import simplified


def integer_bounds(context: Context, n: Variable) -> list[tuple[Term, int]]:
    """Integer terms at the edge of n's range, the nearest first, with 1 if n lies above."""
    found: dict[Term, int] = {}
    for edge in context.boundary(n):
        side = context.samples.sign(n - edge)
        with suppress(Refused):
            if side and not edge.free:
                low, high = ends(Proof(enclose(edge, {}, 64 + precision(edge))))
                edge = Number(Fraction(math.ceil(low) if side > 0 else math.floor(high)))
        if side and fits(edge, INTEGER):
            if context.evident.signs(n - edge) == {side}:
                edge = tidy(edge + side)
            found[edge] = side
    return sorted(found.items(), key=lambda pair: abs(context.samples.values(n - pair[0])).sum())


def from_anchors(context: Context, goal: Term) -> Iterator[Move]:
    found = comparison(goal)
    assert found
    f, samples = found.gap, context.samples
    factorials = [atom for atom in functions(f) if atom.name == "factorial"]
    # The difference of a log of a factorial has no factorial.
    logs_taken = not any(head(g) == "factorial" for g in ratio(f).generators)
    for n in variables(f) if samples.count else ():
        counted = any(n in atom.free for atom in factorials)
        powered = any(atom.name in ("exp", "pow") and n in atom.free for atom in functions(f))
        if n.sort != INTEGER or not (counted or powered):
            continue
        ahead, behind = (samples.signs(replace(f, {n: n + step}) - f) for step in (1, -1))
        candidates = [bound for bound, _ in integer_bounds(context, n)]
        if counted and logs_taken and samples.changes_sign(replace(f, {n: n + 1}) - f):
            turns = roots(simplified(context, exp(replace(f, {n: n + 1}) - f) - 1), n)
            candidates += (tidy(turn + shift) for turn in turns for shift in (0, 1))
        cost = (1 if logs_taken else 3) if counted else 5
        for anchor in dict.fromkeys(c for c in candidates if fits(c, INTEGER)):
            side = samples.signs(n - anchor)
            falls = ((side > 0) & (behind > 0)) | ((side < 0) & (ahead > 0))
            if not falls.any() and is_promising(context, f, n, anchor):
                yield Move(cost, "induction", partial(_induct, context, goal, n, anchor))
                cost += 1


def _induct(context: Context, goal: Term, n: Variable, anchor: Term, depth: int) -> Proof:
    found = comparison(goal)
    assert found
    start = context.prove(has_signs(replace(found.gap, {n: anchor}), found.signs), depth)
    notes = [
        Note(
            "{it} has the sign of {}, which is not negative at {} = {}",
            (found.gap, n, anchor),
            start.notes,
            "its value there",
        )
    ]

    def growth(case: Context, side: int) -> Proof:
        f, (first, last) = (found.gap, (anchor, n)) if side > 0 else (-found.gap, (n, anchor))
        shifted = [replace(h, {n: n + 1}) for h in case.hypotheses]
        beyond = anchor <= n if side > 0 else n + 1 <= anchor
        points = [case.plus(first < last).samples.moved(n, end) for end in (first, last - 1)]
        kept = holding(points, [*shifted, *case.hypotheses])
        step = context.search.context([*kept, beyond]).prove(
            ZERO <= replace(f, {n: n + 1}) - f, depth
        )
        way = "up" if side > 0 else "down"
        notes.append(
            Note(f"no step of {{}} {way} from there lowers it", (n,), step.notes, "the change")
        )
        return _climb(case, f, n, first, last, step)

    proof = restate(from_anchor(context, start, n, anchor, growth, False, depth), goal)
    return Proof(proof.fact, tuple(notes))


def _climb(context: Context, f: Term, n: Variable, first: Term, last: Term, step: Proof) -> Proof:
    """f(first) <= f(last), from a proof that a step from n does not lower f."""
    k = unused("κ", [f, *context.hypotheses], INTEGER)
    origin, here, there = (replace(f, {n: value}) for value in (first, k, k + 1))
    rule = Proof(induction(origin <= here, k, first, last))
    (statement,) = (need for need in rule.needs if isinstance(need, Binder))
    inside = context.plus(first <= k, k < last, k + 1 <= last)
    between = context.plus(first <= k, k < last)
    rises = between.settle(inside.settle(step.at(n, k)))
    carry = lemma(Implies((A <= B) & (ZERO <= C - B), A <= C), {A: origin, B: here, C: there})
    carried = suppose(statement.body.children[0], deduce(carry.claim, rises, carry))
    base = Proof(normalise(origin <= origin))
    steps = base, Proof(generalise(carried.fact, k)), context.side(first <= last), rule
    return deduce(rule.claim, *steps)
