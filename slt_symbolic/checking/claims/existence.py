"""That hypotheses can be met, although no point that meets them can be written down."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction

from ... import kernel
from ...proof.scalar import Budget
from ...terms import BOOL, REAL, Number, Operation, Term, Variable, ordered, substitute, unfold
from ...terms.build import FALSE, conjunction, conjuncts
from ...validate import Options, check_point, is_scalar, validate
from .certificate import attempt_proof
from .numbers import fraction_of

_JUMPS = ("floor", "ceiling", "sign", "ite", "factorial", "binomial")
_SLACK = Fraction(1, 10**9)
_RADII = (Fraction(1, 10**6), Fraction(1, 10**3))


def crosses_a_solution(hypotheses: Sequence[Term], options: Options, budget: Budget) -> bool:
    """Whether the intermediate value theorem solves the one equation among the hypotheses.

    Its sides must change order along a segment on which they are continuous, and on which the
    kernel proves the other hypotheses.
    """
    parts = [part for hypothesis in hypotheses for part in conjuncts(unfold(hypothesis))]
    equations = [part for part in parts if isinstance(part, Operation) and part.name == "eq"]
    if len(equations) != 1 or not all(map(is_scalar, parts)):
        return False
    if any(v.universal for part in parts for v in part.free):
        return False
    left, right = equations[0].args
    if left.sort == BOOL:
        return False
    gap, others = left - right, [part for part in parts if part != equations[0]]
    near = validate([*others, -_SLACK <= gap, gap <= _SLACK], [FALSE], options)[0].counterexample
    if not near or not near.point:
        return False
    for x in ordered(v for v in gap.free if v.sort == REAL):
        rest = {v: value for v, value in near.point.items() if v != x}
        section, conditions = substitute(gap, rest), [substitute(h, rest) for h in others]
        centre = fraction_of(near.point[x])
        for radius in _RADII:
            low, high = (Number(centre + way * radius * (1 + abs(centre))) for way in (-1, 1))
            at_ends = substitute(section, {x: low}) * substitute(section, {x: high})
            if check_point([], at_ends < 0, {}).claim == "true":
                needed = conjunction([*_continuity(section, x), *conditions])
                if attempt_proof(needed, [low <= x, x <= high], (), budget).certified:
                    return True
    return False


def _continuity(term: Term, x: Variable) -> list[Term]:
    """Conditions under which the term is continuous in x."""
    needed = [kernel.definedness(term)]
    for part in term.walk():
        if isinstance(part, Operation) and x in part.free:
            if part.name in _JUMPS:
                return [FALSE]
            if part.name == "pow" and x in part.args[1].free:
                needed.append(part.args[0] > 0)
    return needed
