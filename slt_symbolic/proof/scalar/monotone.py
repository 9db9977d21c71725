"""The derivative rule: a gap that is not negative at an anchor, and grows away from it."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from fractions import Fraction
from functools import partial
from itertools import permutations
from typing import NamedTuple

import numpy as np

from ...kernel import Refused, derivative, generalise, mean_value
from ...terms import INTEGER, Binder, Number, Term, Variable
from ...terms.build import ONE, ZERO, Implies, conjuncts, xlogx
from .algebra import opposite, power, product, ratio, roots, tidy, total
from .anchors import from_anchor, holding_at, is_promising
from .context import Context, Move
from .explanation import by_derivative
from .hypotheses import split
from .induction import integer_bounds
from .inference import A, B, Note, Proof, Stuck, deduce, lemma, restate, suppose
from .reduction import difficulty, from_factors
from .shapes import (
    DISCRETE,
    NONNEGATIVE,
    PIECEWISE,
    POSITIVE,
    comparison,
    functions,
    has_signs,
    head,
    replace,
    size,
    universal,
    unused,
    variables,
)
from .sides import calls_for_logs
from .simplify import simplified

_NAME = "the sign of a derivative"
_GUESSES = tuple(Number(Fraction(value)) for value in ("0", "1", "1/2", "-1"))
_COSTS = (1, 2, 3, 3, 4, 4, 5, 5)  # of the plans, from the most promising on
_SETBACKS = (1.05, 1.25, 1.5, 2)  # a plan costs more for each such growth in difficulty


class Scaled(NamedTuple):
    """A gap as ``f * scale`` with a positive scale, and f as a function of x."""

    f: Term
    scale: Term
    x: Variable

    @property
    def slope(self) -> Term:
        return derivative(self.f, self.x)

    def at(self, value: Term) -> Term:
        return replace(self.f, {self.x: value})


def scalings(context: Context, gap: Term) -> list[Scaled]:
    """Dividing by a coefficient leaves its atom alone, so that differentiating removes it."""
    return context.once(_scalings, gap)


def _scalings(context: Context, gap: Term) -> Iterator[Scaled]:
    polynomial = ratio(gap)
    leading = [polynomial.leading(g) for g in polynomial.generators]
    for x in variables(gap):
        if any(f.name in PIECEWISE | DISCRETE and x in f.free for f in functions(gap)):
            continue
        growing = polynomial.collected(lambda g: head(g) == "exp" and x in g.free)  # noqa: B023
        divisors = [ONE, *leading, *(monomial for monomial, _ in growing[:3])]
        for scale in dict.fromkeys(_positive_part(context, divisor, x) for divisor in divisors):
            with suppress(Refused):
                yield Scaled(_continuous(gap / scale), scale, x)


def _positive_part(context: Context, divisor: Term, x: Variable) -> Term:
    parts = [(part, k) for part, k in ratio(divisor).factored[1] if x in part.free]
    parts = [(part, k) for part, k in parts if head(part) == "log" or not _has_log(part)]
    signed = [(part, k, context.samples.sign(part)) for part, k in parts]
    return product(power(p if sign > 0 else opposite(p), k) for p, k, sign in signed if sign)


def _has_log(polynomial: Term) -> bool:
    return any(head(g) == "log" and g.free for g in ratio(polynomial).generators)


def _continuous(term: Term) -> Term:
    """The term, tidy, with u log u written so that it has a value where u is 0."""
    summands = []
    for monomial, weight in ratio(term).by_functions:
        if head(monomial) == "log" and monomial.free:
            (u,) = monomial.children
            if any(k > 0 and not tidy(part / u).free for part, k in ratio(weight).factored[1]):
                monomial, weight = xlogx(u), tidy(weight / u)
        summands.append(product([weight, monomial]))
    return total(summands)


def from_anchors(context: Context, goal: Term) -> Iterator[Move]:
    found = comparison(goal)
    assert found
    plans = []
    for scaled in scalings(context, found.gap) if context.samples.count else ():
        with suppress(Refused):
            for place, anchor in enumerate(_anchors(context, scaled)):
                plans.append((_score(context, found.gap, scaled, anchor) + place, scaled, anchor))
    plans.sort(key=lambda plan: plan[0])
    before, detour = difficulty(context, found.gap), 2 * calls_for_logs(found.gap)
    for cost, (score, scaled, anchor) in zip(_COSTS, plans, strict=False):
        cost += detour + sum(score > before * setback + 1 for setback in _SETBACKS)
        yield Move(cost, _NAME, partial(grow_from, context, goal, scaled, anchor))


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
        if is_promising(context, scaled.f, x, anchor):
            taken.append(anchor)
            yield anchor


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
    value = scaled.at(anchor)
    score = difficulty(context, scaled.slope)
    score += 2 * len({f for f in functions(anchor) if f.name != "sqrt"} - set(functions(gap)))
    if value.free and not context.samples.vanishes(value):
        share = len(value.free) / len(gap.free)
        score += share * difficulty(context, gap) * (0.7 if functions(anchor) else 0.5)
    return score


def grow_from(context: Context, goal: Term, scaled: Scaled, anchor: Term, depth: int) -> Proof:
    found = comparison(goal)
    assert found
    x, anchor = scaled.x, simplified(context, anchor)
    value = scaled.at(anchor)
    vanishes = context.samples.vanishes(value)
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
        return _rise(case, f, x, ends, strict, lambda _, t: slope.at(y, t)).silent()

    proof = from_anchor(context, start, x, anchor, growth, strict)
    proof = unscaled(context, goal, scaled, proof)
    at_anchor = None if vanishes else start.notes
    return Proof(proof.fact, by_derivative(scaled.f, scaled.slope, x, anchor, at_anchor, details))


def unscaled(context: Context, goal: Term, scaled: Scaled, proof: Proof) -> Proof:
    if scaled.scale == ONE:
        return from_factors(context, goal, scaled.f, [proof])
    positive = context.side(ZERO < scaled.scale)
    return from_factors(context, goal, scaled.f * scaled.scale, [proof, positive])


def _on_the_way(context: Context, x: Variable, anchor: Term, side: int) -> tuple[Context, Variable]:
    """What holds strictly between the anchor and x, said of a real variable of x's name."""
    y = universal(x.name)
    points = [anchor + (x - anchor) / 64, (anchor + x) / 2]
    beyond = anchor < x if side > 0 else x < anchor
    kept = holding_at(context, x, points, [*map(partial(_opened, x), context.hypotheses), beyond])
    return context.search.context(replace(h, {x: y}) for h in kept), y


def _opened(x: Variable, hypothesis: Term) -> Term:
    found = comparison(hypothesis)
    if x in hypothesis.free and found and found.signs == NONNEGATIVE:
        return has_signs(found.gap, POSITIVE)
    return hypothesis


def _rise(
    context: Context,
    f: Term,
    x: Variable,
    ends: tuple[Term, Term],
    strict: bool,
    slope: Callable[[Context, Variable], Proof],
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
            proofs = [inside.settle(restate(slope(inside, t), parts[-1]), 1)]
            proofs += map(inside.side, parts[:-1])
        else:
            proofs = list(map(inside.side, parts))
        proof = suppose(interval, deduce(conditions, *proofs))
        steps.append(Proof(generalise(proof.fact, t), proof.notes))
    return deduce(rule.claim, *steps, rule)


def between_ends(context: Context, goal: Term) -> Iterator[Move]:
    """A concave gap is least at an end."""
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

    def growth(case: Context, side: int) -> Proof:
        """The slope is steeper at any t on the way from the end than it is at x."""

        def steeper(between: Context, t: Variable) -> Proof:
            ends = (t, x) if side > 0 else (x, t)
            falls = _rise(between, -slope, x, ends, False, lambda _, s: bends.at(y, s))
            if side > 0:
                template = Implies((-A <= -B) & (B >= 0), ZERO <= A)
            else:
                template = Implies((-B <= -A) & (B <= 0), ZERO <= -A)
            rule = lemma(template, {A: replace(slope, {x: t}), B: slope})
            return deduce(rule.claim, falls, rule)

        f, ends = (scaled.f, (anchors[1], x)) if side > 0 else (-scaled.f, (x, anchors[-1]))
        return _rise(context, f, x, ends, False, steeper)

    sides = iter((1, -1))

    def branch(case: Context) -> Proof:
        side = next(sides)
        return from_anchor(context, starts[side], x, anchors[side], growth, False)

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
