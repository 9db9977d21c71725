"""What the derivative rule and induction share: a gap is compared with its value at an anchor."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence

from ...terms import Term, Variable
from ...terms.build import FALSE, ZERO, Eq, Implies
from .context import Context
from .inference import A, B, Proof, absurd, deduce, lemma
from .samples import Samples
from .shapes import NONNEGATIVE, POSITIVE, Signs, below, has_signs

#: In a context that orders x and the anchor, with 1 if x is above: a proof that f grows towards x.
#: Its claim is f(anchor) <= f(x) if x is above, and -f(x) <= -f(anchor) if x is below.
Growth = Callable[[Context, int], Proof]


def is_promising(context: Context, f: Term, x: Variable, anchor: Term) -> bool:
    """Whether f seems to have a value at the anchor that is not negative."""
    there = context.samples.moved(x, anchor)
    return there.has_value(f) and not (there.signs(f) < 0).any()


def from_anchor(
    context: Context,
    start: Proof,
    x: Variable,
    anchor: Term,
    growth: Growth,
    strict: bool,
    depth: int,
) -> Proof:
    """The sign of f(x), from its sign at the anchor and its growth, which may be strict."""
    at_anchor: Signs = NONNEGATIVE if start.claim == (ZERO <= start.claim.children[1]) else POSITIVE
    signs = POSITIVE if strict else at_anchor
    orders = {1: below(anchor, x, strict), -1: below(x, anchor, strict)}

    def on_side(case: Context, side: int) -> Proof:
        grows = growth(case, side)
        shape = below(A, B, strict) if side > 0 else below(-B, -A, strict)
        end = grows.claim.children[1] if side > 0 else grows.claim.children[0].children[0]
        template = Implies(has_signs(A, at_anchor) & shape, has_signs(B, signs))
        rule = lemma(template, {A: start.claim.children[1], B: end})
        return deduce(rule.claim, start.silent(), grows, rule)

    seen = context.samples.sign(x - anchor)
    if seen and context.holds(orders[seen], min(depth, 2)):
        return on_side(context, seen)
    proofs = {side: on_side(context.plus(order), side) for side, order in orders.items()}
    cases = [*orders.values(), *([Eq(x, anchor)] if strict else [])]
    branches = iter(proofs.values())
    return context.cases(
        cases, lambda case: next(branches, None) or absurd(proofs[1].claim, case.side(FALSE))
    )


def holding(points: Sequence[Samples], propositions: Iterable[Term]) -> list[Term]:
    """The propositions that no point refutes."""
    return [p for p in propositions if not any(samples.refute(p) for samples in points)]
