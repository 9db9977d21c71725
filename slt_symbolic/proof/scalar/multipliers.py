"""Use a hypothesis as Lagrange would: subtract a multiple of its gap, and then forget it."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from functools import partial

from ...terms import Number, Term
from ...terms.build import ONE, ZERO
from .algebra import product, ratio, tidy
from .context import Context, Move
from .inference import Proof, given, restate
from .reduction import from_factors
from .shapes import NONNEGATIVE, Comparison, comparison, functions, has_signs

_NAME = "subtracting a multiple of a hypothesis"
_PLAIN = tuple(Number(Fraction(value)) for value in ("1", "1/2", "2"))


def subtractions(context: Context, goal: Term) -> Iterator[Move]:
    found = comparison(goal)
    assert found
    for hypothesis in context.hypotheses:
        known = comparison(hypothesis)
        if not known or not known.is_inequality or len(hypothesis.free) < 2:
            continue
        if not any(function.free for function in functions(hypothesis)):
            continue
        others = context.without(hypothesis)
        units = [*_cancelling(found.gap, known.gap), ONE]
        for multiplier in dict.fromkeys(tidy(k * unit) for k in _PLAIN for unit in units):
            rest = found.gap - product([multiplier, known.gap])
            if others.samples.sign(multiplier) > 0 and not others.samples.refute(ZERO <= rest):
                weak = NONNEGATIVE if known.strict else found.signs
                run = partial(_subtract, context, others, goal, hypothesis, multiplier)
                yield Move(2, _NAME, partial(run, Comparison(rest, weak)))
                break


def _cancelling(gap: Term, other: Term) -> Iterator[Term]:
    """The multipliers that remove an atom."""
    for generator in ratio(gap).generators:
        if generator.free and generator in ratio(other).generators:
            ours, theirs = (ratio(term).coefficients(generator) for term in (gap, other))
            if max(ours) == max(theirs):
                yield tidy(ours[max(ours)] / theirs[max(theirs)])


def _subtract(
    context: Context,
    others: Context,
    goal: Term,
    hypothesis: Term,
    multiplier: Term,
    rest: Comparison,
    depth: int,
) -> Proof:
    known = comparison(hypothesis)
    assert known
    remainder = context.settle(others.prove(has_signs(*rest), depth))
    proofs = [remainder, restate(given(hypothesis), has_signs(*known))]
    proofs += [context.side(ZERO < multiplier)] * (multiplier != ONE)
    proof = from_factors(context, goal, rest.gap + product([multiplier, known.gap]), proofs)
    return proof.after("subtract {} times the gap of {}", multiplier, hypothesis)
