"""Rules 2 and 6: whatever follows by the arithmetic of the reals, case splits included."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache

import z3

from ..terms import Term, unfold
from ..terms.build import conjuncts
from .errors import GaveUp, require, rule
from .fact import Fact, _derive
from .polynomial import is_operation
from .smt import script

#: Z3's resource limit. Unlike a clock, it gives the same result on every machine.
DEFAULT_EFFORT = 500_000
#: Some of Z3's work is not counted as effort, so a generous clock stands behind it.
DEFAULT_SECONDS = 10.0

# Each Z3 context takes some 20 MB, and paging that in anew costs more than most queries do.
# Once glibc has freed a larger block, it keeps so much at hand.
bytes(30 << 20)


@rule
def arithmetic(
    goal: Term,
    premises: Sequence[Fact] = (),
    effort: int = DEFAULT_EFFORT,
    seconds: float = DEFAULT_SECONDS,
) -> Fact:
    """The goal, if Z3 finds the premises and its negation unsatisfiable."""
    premises = tuple(premises)  # read twice below
    assertions = [*(premise.proposition for premise in premises), ~unfold(goal)]
    follows = _unsatisfiable(script(assertions), effort, seconds)
    require(follows, "{} does not follow by arithmetic", goal)
    return _derive(goal, *premises)


@rule
def modus_ponens(goal: Term, premises: Sequence[Fact] = ()) -> Fact:
    """The goal, if its conditions and then the premises, in order, yield it as written.

    ``arithmetic`` could do the same, but would look inside every comparison first.
    """
    premises = tuple(premises)  # read twice below
    conditions: list[Term] = []
    conclusion = unfold(goal)
    while is_operation(conclusion, "implies"):
        condition, conclusion = conclusion.children
        conditions += conjuncts(condition)
    known = set(conditions)

    def learn(proposition: Term) -> None:
        for part in conjuncts(proposition):
            known.add(part)
            if is_operation(part, "implies") and known.issuperset(conjuncts(part.children[0])):
                learn(part.children[1])

    for proposition in (*conditions, *(premise.proposition for premise in premises)):
        learn(proposition)
    require(known.issuperset(conjuncts(conclusion)), "the goal does not follow by modus ponens")
    return _derive(goal, *premises)


@lru_cache(maxsize=1 << 12)
def _unsatisfiable(text: str, effort: int, seconds: float) -> bool:
    # In a shared context, what one query can decide depends on the queries before it.
    solver = z3.Tactic("qfnra-nlsat", z3.Context()).solver()
    solver.set(rlimit=effort, timeout=max(1, round(1000 * seconds)), ctrl_c=False)
    solver.from_string(text)
    answer = solver.check()
    if answer == z3.unknown:
        raise GaveUp(f"Z3 gave up: {solver.reason_unknown()}")
    return bool(answer == z3.unsat)
