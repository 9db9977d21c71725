"""Points worth trying, from Z3. It takes exp and log for unknowns, so they decide nothing."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction

import z3

from ...kernel import Refused
from ...kernel.smt import script, translate
from ...terms import REAL, Term, Variable, ordered, unfold
from ...validate import is_scalar

_EFFORT = 300_000
_MILLISECONDS = 2000
_DIGITS = 40


def suggested_points(propositions: Sequence[Term]) -> list[dict[Variable, Fraction]]:
    """A point at which all the propositions may hold, if Z3 sees one."""
    if not all(map(is_scalar, propositions)):
        return []
    solver = z3.Tactic("qfnra-nlsat", z3.Context()).solver()
    solver.set(rlimit=_EFFORT, timeout=_MILLISECONDS, ctrl_c=False)
    try:
        solver.from_string(script([unfold(proposition) for proposition in propositions]))
    except Refused:
        return []
    if solver.check() != z3.sat:
        return []
    model = solver.model()
    values = {declared.name(): model[declared] for declared in model.decls()}
    point = {}
    for variable in ordered({v for proposition in propositions for v in proposition.free}):
        if (value := values.get(translate(variable).text)) is not None:
            rational = value.approx(_DIGITS) if z3.is_algebraic_value(value) else value
            number = rational.as_fraction()
            point[variable] = number if variable.sort == REAL else Fraction(round(number))
    return [point]
