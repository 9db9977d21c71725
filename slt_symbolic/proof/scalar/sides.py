"""Apply an increasing function to both sides: log, exp, or the square."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from ...kernel import Fact, axiom
from ...terms import Number, Term
from ...terms.build import ONE, ZERO, Implies, conjunction, exp, log
from .algebra import product, ratio, tidy, total
from .context import Context, Move
from .hypotheses import split
from .inference import A, B, Proof, deduce, lemma
from .reduction import from_factors
from .shapes import below, comparison, functions, has_signs, head, is_algebraic, negative, size


class _Function(NamedTuple):
    name: str
    apply: Callable[[Term], Term]
    conditions: tuple[Term, ...]  # on the smaller side A and the larger side B
    axiom: Fact | None


_LOG = _Function("take logs of both sides", log, (A > 0, B > 0), axiom("log_increasing", A, B))
_EXP = _Function("exponentiate both sides", exp, (), axiom("exp_increasing", A, B))
_SQUARE = _Function("square both sides", lambda side: side**2, (B >= 0,), None)

_HIGHEST_POWER = 12


def transformations(context: Context, goal: Term) -> Iterator[Move]:
    found = comparison(goal)
    assert found
    polynomial = ratio(found.gap)
    moving = [generator for generator in polynomial.generators if generator.free]
    products = [generator for generator in moving if head(generator) in ("exp", "factorial")]
    if groups := polynomial.pair(products.__contains__):
        nested = any(f.name == "log" and f.free for _, c in groups for f in functions(c))
        yield from _moves(
            context, goal, _LOG, groups, 0 if calls_for_logs(found.gap) else 3 if nested else 1
        )
    for generator in moving:
        if generator in products and len(products) > 1:
            if groups := polynomial.pair(generator.__eq__):
                yield from _moves(context, goal, _LOG, groups, 3)
        elif head(generator) == "sqrt" and (groups := polynomial.pair(generator.__eq__)):
            alone = all(f.name == "sqrt" or not f.free for f in functions(found.gap))
            yield from _moves(context, goal, _SQUARE, groups, 1 if alone else 3)
    yield from _exponentiations(context, goal, found.gap)


def calls_for_logs(gap: Term) -> bool:
    """Whether the gap compares two products, which logs can only make simpler."""
    products = [g for g in ratio(gap).generators if head(g) in ("exp", "factorial") and g.free]
    if not (groups := ratio(gap).pair(products.__contains__)):
        return False
    if all(ratio(weight).length == 1 for _, weight in groups):
        return True
    powers = any(f.name in ("log", "factorial") for g in products for f in functions(g))
    return powers and all(is_algebraic(weight) or not weight.free for _, weight in groups)


def _moves(
    context: Context, goal: Term, function: _Function, groups: list[tuple[Term, Term]], cost: int
) -> Iterator[Move]:
    """The gap is the sum of two groups, each a positive monomial with a weight."""
    signs = [context.samples.sign(weight) for _, weight in groups]
    if max(signs) < 1:
        weight = min((w for (_, w), sign in zip(groups, signs, strict=True) if not sign), key=size)
        if signs == [0, 0]:
            cases = [weight >= 0, weight < 0]
            yield Move(cost + 1, function.name, partial(split, context, cases, goal))
        return
    (high, gain), (low, loss) = groups if signs[0] > 0 else groups[::-1]
    loss = tidy(negative(loss))
    large, small = product([gain, high]), product([loss, low])

    def run(depth: int) -> Proof:
        def branch(case: Context) -> Proof:
            if case.samples.sign(loss) < 0 or (loss <= 0) in case.held:
                return _across_zero(case, goal, small, large, depth)
            return _compare(case, goal, function, small, large, ONE, depth)

        if function is _SQUARE and min(signs) < 0:
            return branch(context)
        if context.holds(loss > 0):
            return branch(context)
        return context.cases([loss > 0, loss <= 0], branch)

    yield Move(cost + (cost and min(signs) == 0), function.name, run)


def _exponentiations(context: Context, goal: Term, gap: Term) -> Iterator[Move]:
    """Where the logs have proportional coefficients, they combine into one."""
    if not any(head(generator) == "log" for generator in ratio(gap).generators):
        return
    groups = ratio(gap).collected(lambda generator: head(generator) == "log")
    logs = [(atom, weight) for atom, weight in groups if atom != ONE]
    leading = next((weight for atom, weight in logs if atom.free), None)
    if leading is None or any(head(atom) != "log" for atom, _ in logs):
        return
    shares = [tidy(weight / leading) for atom, weight in logs if atom.free]
    values = [share.value for share in map(_as_number, shares) if share is not None]
    if len(values) < len(shares) or not (sign := context.samples.sign(leading)):
        return
    multiple = math.lcm(*(value.denominator for value in values))
    if max(map(abs, values)) * multiple > _HIGHEST_POWER:
        return
    scale = tidy(sign * leading / multiple)
    parts = [(atom, tidy(weight / scale)) for atom, weight in groups]
    large = total(product([k, atom]) for atom, k in parts if context.samples.sign(k) > 0)
    small = tidy(large - gap / scale)
    algebraic = all(not k.free and all(map(is_algebraic, atom.children)) for atom, k in parts)
    run = partial(_compare, context, goal, _EXP, small, large, scale)
    yield Move(0 if algebraic else 4, _EXP.name, run)


def _as_number(term: Term) -> Number | None:
    return term if isinstance(term, Number) else None


def _compare(
    context: Context,
    goal: Term,
    function: _Function,
    small: Term,
    large: Term,
    scale: Term,
    depth: int,
) -> Proof:
    """The goal, whose gap is (large - small) * scale."""
    found = comparison(goal)
    assert found
    image = below(function.apply(A), function.apply(B), found.strict)
    template = Implies(conjunction([image, *function.conditions]), has_signs(B - A, found.signs))
    rule = lemma(template, {A: small, B: large}, function.axiom)
    main = context.prove(rule.needs[0], depth)
    if not main.notes:
        main = main.after("what is left follows from the hypotheses")
    main = main.after(f"{function.name} of {{}}", below(small, large, found.strict))
    difference = context.settle(deduce(rule.claim, main, rule), depth)
    if scale == ONE:
        return from_factors(context, goal, large - small, [difference])
    return from_factors(
        context, goal, (large - small) * scale, [difference, context.side(ZERO < scale)]
    )


def _across_zero(context: Context, goal: Term, small: Term, large: Term, depth: int) -> Proof:
    found = comparison(goal)
    assert found
    proofs = [context.prove(has_signs(large, found.signs), depth), context.side(small <= 0)]
    proof = from_factors(context, goal, large - small, proofs)
    return proof.after("the two sides lie on either side of 0")
