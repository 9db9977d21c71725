"""Tactics that replace a supremum or an infimum by one of its values."""

from __future__ import annotations

from .. import kernel
from ..kernel import Fact
from ..terms import REAL, Binder, Term, Variable, fits, replace_free, substitute
from ..terms.build import ONE, ZERO, Eq
from ..terms.sorts import is_finite
from .connectives import eliminate, is_compound
from .goal import Goal
from .leaves import arithmetic, generic
from .search import Search
from .subterms import key, parts, sides


def bound_each_value(search: Search, goal: Goal) -> Fact | None:
    """Prove the goal with any one value in place of the extremum."""
    if is_compound(goal.claim):
        return None
    for part, polarity in dict.fromkeys(parts(goal.claim, deep=True)):
        if isinstance(part, Binder) and polarity * {"sup": -1, "inf": 1}.get(part.kind, 0) > 0:
            hole = goal.fresh(Variable("hole", REAL, universal=True))
            frame, extremum = replace_free(goal.claim, part, hole), generic(goal, part)
            method = _attained if is_finite(part.variable.sort) else _least_bound
            if fact := method(search, goal, frame, hole, extremum):
                return fact
    return None


def bound_each_value_at_once(search: Search, goal: Goal) -> Fact | None:
    """The same, where the cited facts settle it without a look inside any binder."""
    if not goal.cited or search.in_aside:
        return None
    with search.aside((arithmetic, bound_each_value)):
        return bound_each_value(search, goal)


def pick_a_value(search: Search, goal: Goal) -> Fact | None:
    """A supremum is at least the value at any element in sight; likewise an infimum at most."""
    if is_compound(goal.claim):
        return None
    for part, polarity in dict.fromkeys(parts(goal.claim)):
        if not isinstance(part, Binder) or polarity * {"sup": 1, "inf": -1}.get(part.kind, 0) <= 0:
            continue
        if not any(isinstance(inner, Binder) for inner, _ in parts(part.body, deep=True)):
            continue  # arithmetic has tried these already
        in_sight = (*goal.witnesses, *(v for v in [part.variable] if v in goal.claim.free))
        for element in (term for term in in_sight if fits(term, part.variable.sort)):
            value = substitute(part.body, {part.variable: element})
            fact = search.prove(goal.to_show(replace_free(goal.claim, part, value)))
            if fact and (
                proof := arithmetic(search, goal, [fact, kernel.extremum_bounds(part, element)])
            ):
                return proof
    return None


def _attained(
    search: Search, goal: Goal, frame: Term, hole: Variable, extremum: Binder
) -> Fact | None:
    fact = search.prove(goal.to_show(substitute(frame, {hole: extremum.body})))
    if not fact:
        return None
    suffices = [fact, kernel.leibniz(frame, hole, extremum, extremum.body)]
    example, exists = Eq(extremum, extremum.body), kernel.extremum_attained(extremum)
    return eliminate(search, goal, extremum.variable, example, suffices, [exists])


def _least_bound(
    search: Search, goal: Goal, frame: Term, hole: Variable, extremum: Binder
) -> Fact | None:
    """Where the goal is linear in the extremum, solve for it."""
    comparison = sides(frame)
    if not comparison or comparison[0] != "le":
        return None
    gap = comparison[2] - comparison[1]
    at_zero, at_one = (substitute(gap, {hole: value}) for value in (ZERO, ONE))
    slope = key(at_one - at_zero)
    if key(gap) != key(at_zero + slope * hole):
        return None
    fact = search.prove(goal.to_show(substitute(frame, {hole: extremum.body})))
    bound = -at_zero / slope
    claim = extremum.body <= bound if extremum.kind == "sup" else bound <= extremum.body
    each = fact and arithmetic(search, goal.to_show(claim), [fact])
    if not each:
        return None
    return arithmetic(search, goal, [kernel.congruence(extremum.kind, extremum.variables, each)])
