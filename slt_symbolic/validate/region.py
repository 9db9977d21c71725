"""The points that satisfy scalar hypotheses, and ways onto the boundaries among them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from random import Random
from typing import TypeAlias

from flint import fmpq

from ..terms import REAL, Operation, Term, Variable
from ..terms.build import Eq
from .arithmetic import TRUE, Imprecise, NoValue, Num
from .clauses import Clause, clauses_of, low_and_high, relation_of, sides_of
from .compiler import Compiled, Compiler
from .points import truth_at
from .roots import crossing, tidy

Coordinates: TypeAlias = tuple[Num, ...]


class Constraint:
    """A clause over the variables of a search."""

    def __init__(self, clause: Clause, variables: Sequence[Variable]) -> None:
        self.clause, self.variables = clause, variables
        self.relation = relation_of(clause.atom)
        self.sides = low_and_high(clause.atom)
        free = clause.proposition.free
        self.axes = [axis for axis, variable in enumerate(variables) if variable in free]

    @cached_property
    def truth(self) -> Compiled:
        return Compiler().function(self.clause.proposition, self.variables)

    @cached_property
    def _gap(self) -> Compiled:
        assert self.sides is not None
        low, high = self.sides
        return Compiler().function(high - low, self.variables)

    def holds(self, point: Coordinates) -> bool:
        return truth_at(self.truth, point) == TRUE

    def gap(self, point: Coordinates) -> Num | None:
        try:
            return self._gap(None, *point)
        except (NoValue, Imprecise):
            return None

    def onto(self, point: Coordinates, axis: int, bits: int) -> Coordinates | None:
        """The point, moved along one axis to where the constraint only just holds."""
        if not self.sides:
            return None
        whole = self.variables[axis].sort != REAL
        ends = crossing(lambda x: self.gap(moved(point, axis, x)), point[axis], whole, bits)
        if ends is None:
            return None
        inside = ends[0]
        nudge = 1 if whole else (abs(inside) or 1) * fmpq(1, 2**bits)
        options = (moved(point, axis, tidy(inside + k * nudge)) for k in (0, 1, -1))
        return next(filter(self.holds, options), None)


#: A constraint that is kept tight, and the axis that gives way for it.
Pin: TypeAlias = tuple[Constraint, int]


def moved(point: Coordinates, axis: int, x: Num) -> Coordinates:
    return (*point[:axis], x, *point[axis + 1 :])


def constraints_of(propositions: Iterable[Term], variables: Sequence[Variable]) -> list[Constraint]:
    return [Constraint(clause, variables) for p in propositions for clause in clauses_of(p)]


def seams(term: Term) -> Iterator[Term]:
    """Equations for the places where the term has a kink, a jump or a pole."""
    for part in term.walk():
        match part:
            case Operation("abs" | "sign" | "log" | "sqrt" | "xlogx", (x,)):
                yield Eq(x, 0)
            case Operation("div", (_, x)) | Operation("pow", (x, _)):
                yield Eq(x, 0)
            case Operation("min" | "max", (a, b, *_)):
                yield Eq(a, b)
            case Operation() if sides := sides_of(part):
                yield Eq(*sides)


def pinned(point: Coordinates, pins: Sequence[Pin], bits: int) -> Coordinates | None:
    """The point with each pin made tight in turn."""
    for constraint, axis in pins:
        if (next_point := constraint.onto(point, axis, bits)) is None:
            return None
        point = next_point
    return point


def project(
    point: Coordinates,
    wanted: Sequence[Constraint],
    required: Sequence[Constraint],
    random: Random,
    bits: int,
) -> tuple[Coordinates, list[Pin]] | None:
    """Move onto the wanted boundaries, then onto those of the constraints that still fail."""
    pins: list[Pin] = []
    pending = list(wanted)
    for _ in range(len(point) + 3):
        constraint = pending.pop() if pending else first_failing(required, point)
        if constraint is None:
            return point, pins
        # An axis that an earlier pin reads would loosen that pin.
        read = {axis for earlier, _ in pins for axis in earlier.axes}
        given_way = {axis for _, axis in pins}
        axes = [axis for axis in constraint.axes if axis not in given_way]
        random.shuffle(axes)
        axes.sort(
            key=lambda a: (a in read) + (constraint.variables[a].sort != REAL) * random.random()
        )
        for axis in axes[:2]:
            if (next_point := constraint.onto(point, axis, bits)) is not None:
                point = next_point
                pins.append((constraint, axis))
                break
        else:
            return None
    return None


def first_failing(constraints: Sequence[Constraint], point: Coordinates) -> Constraint | None:
    return next((constraint for constraint in constraints if not constraint.holds(point)), None)
