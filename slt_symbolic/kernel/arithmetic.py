"""Rules 2 and 6: whatever follows by the arithmetic of the reals, case splits included."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache

import z3

from ..terms import Term, unfold
from .errors import GaveUp, Refused
from .fact import Fact, _derive
from .smt import script

#: Z3's resource limit. Unlike a clock, it gives the same result on every machine.
DEFAULT_EFFORT = 500_000
#: Some of Z3's work is not counted as effort, so a generous clock stands behind it.
DEFAULT_SECONDS = 10.0


def arithmetic(
    goal: Term,
    premises: Sequence[Fact] = (),
    effort: int = DEFAULT_EFFORT,
    seconds: float = DEFAULT_SECONDS,
) -> Fact:
    """The goal, if Z3 finds the premises and its negation unsatisfiable."""
    assertions = [*(premise.proposition for premise in premises), ~unfold(goal)]
    if not _unsatisfiable(script(assertions), effort, seconds):
        raise Refused(f"{goal} does not follow by arithmetic")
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
