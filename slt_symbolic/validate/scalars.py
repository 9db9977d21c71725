"""The search for counterexamples to scalar claims under scalar hypotheses."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import islice, zip_longest
from random import Random

import mpmath
import numpy as np
from flint import fmpq

from ..terms import REAL, SIGN, SIZE, Number, Term, Variable, as_term, ordered, substitute, unfold
from ..terms.build import Eq, conjunction, conjuncts, e
from . import confirm
from .arithmetic import FALSE, LIKELY, TRUE, UNLIKELY, Num, bits_for, fraction, precision, rational
from .clauses import clauses_of, low_and_high, relation_of, sides_of
from .closed import tidied
from .compiler import Compiler
from .descent import TIGHT, Descent, Goal, simplified
from .equations import is_rational, solutions
from .points import (
    UNDEFINED,
    Point,
    certified,
    check_point,
    exact_text,
    ladder,
    value_of,
)
from .records import Options
from .region import Coordinates, Pin, constraints_of, moved, pinned, project, seams
from .roots import complexity, simpler_than, simplest_between, tidy
from .sweep import Sweep
from .tally import Tally

#: How many ways of solving the equality hypotheses are searched.
_CHARTS = 4
#: The work of each stage at effort 1.
_ROWS, _PROJECTIONS, _EVALUATIONS = 4000, 70, 4000
_BOUNDARY_BITS = 110
#: How many points are tried for an exact equality.
_TIES = 4


def search_scalars(
    hypotheses: Sequence[Term], tallies: Sequence[Tally], options: Options, starts: Iterable[Point]
) -> None:
    """Record in each tally what random points and a directed search find."""
    starts = tuple(starts)
    parts = [part for hypothesis in hypotheses for part in conjuncts(unfold(hypothesis))]
    charts = list(islice(_charts(parts, 0, {}), _CHARTS))
    if not charts or charts[-1][1]:
        charts.append((parts, {}))
    shared = replace(options, effort=options.effort / math.sqrt(len(charts)))
    with precision(bits_for(options.digits)):
        for reduced, definitions in charts:
            if not all(tally.counterexample for tally in tallies):
                _Search(hypotheses, reduced, definitions, tallies, shared).run(starts)


def _charts(
    hypotheses: list[Term], done: int, definitions: dict[Variable, Term]
) -> Iterator[tuple[list[Term], dict[Variable, Term]]]:
    """The hypotheses with each equation used to define one of its real variables."""
    for place, equation in enumerate(hypotheses[done:], done):
        if relation_of(equation) != "eq" or not sides_of(equation):
            continue
        left, right = equation.children
        unknowns = ordered(v for v in equation.free if v.sort == REAL)
        unknowns = tuple(sorted(unknowns, key=lambda v: v not in (left, right)))
        found = [(v, *solution) for v in unknowns for solution in solutions(equation, v)]
        found.sort(key=lambda solution: not is_rational(solution[1]))
        for unknown, value, conditions in found:
            # All that is left of the equation is that its sides have a value.
            rest = conjunction([*conditions, abs(left - right) <= 1 + abs(left)])
            changed = [*hypotheses[:place], rest, *hypotheses[place + 1 :]]
            defined = {v: substitute(t, {unknown: value}) for v, t in definitions.items()}
            changed = [substitute(h, {unknown: value}) for h in changed]
            yield from _charts(changed, place + 1, defined | {unknown: value})
        if found:
            return
    yield hypotheses, definitions


class _Search:
    def __init__(
        self,
        stated: Sequence[Term],
        hypotheses: Sequence[Term],
        definitions: Mapping[Variable, Term],
        tallies: Sequence[Tally],
        options: Options,
    ) -> None:
        self.stated, self.hypotheses, self.definitions = stated, hypotheses, definitions
        self.tallies, self.options = tallies, options
        self.random = Random(options.seed)
        self.claims = [substitute(tally.claim, definitions) for tally in tallies]
        terms = (*hypotheses, *self.claims, *definitions.values())
        self.variables = ordered({v for term in terms for v in term.free})
        implied = [v >= 1 for v in self.variables if v.sort == SIZE]
        implied += [Eq(abs(v), 1) for v in self.variables if v.sort == SIGN]
        self.constraints = constraints_of([*implied, *hypotheses], self.variables)
        compiler = Compiler()
        self.admissible = compiler.function(conjunction([*implied, *hypotheses]), self.variables)
        self.truths = [compiler.function(claim, self.variables) for claim in self.claims]
        self.higher = ladder(options.digits)[1:]
        self.seen: set[str] = set()
        self.points: list[tuple[Coordinates, list[Pin]]] = []

    def run(self, starts: Iterable[Point]) -> None:
        if not self.variables:
            self.visit(())
            for place in range(len(self.claims)) if self.points else ():
                self._try_equality(place)
            return
        effort = self.options.effort
        rows = max(2 * self.options.samples, 400, int(_ROWS * min(effort, 10)))
        sweep = Sweep(self.variables, self.constraints, self.claims, self.random, rows, effort > 0)
        stages = (self._screened(sweep), self._given(starts), self._projected(sweep))
        for point, pins in (found for stage in (*stages, self._more()) for found in stage):
            if self.finished():
                return
            self.visit(point, pins)
        for place, tally in enumerate(self.tallies):
            if effort and self.points and not tally.counterexample:
                self._descend(place)
            if effort and not tally.counterexample:
                self._try_equality(place)

    def finished(self) -> bool:
        return all(tally.counterexample for tally in self.tallies) or self.options.out_of_time()

    def _degree(self, function: Callable[..., int], point: Coordinates) -> int:
        return certified(function, self.higher, point)

    def visit(self, point: Coordinates, pins: Sequence[Pin] = ()) -> None:
        """Judge every open claim at a point, if it is new and admissible."""
        if (key := str(point)) in self.seen:
            return
        self.seen.add(key)
        if self._degree(self.admissible, point) != TRUE:
            return
        self.points.append((point, list(pins)))
        for place, tally in enumerate(self.tallies):
            if tally.counterexample:
                continue
            degree = self._degree(self.truths[place], point)
            if degree == FALSE or (degree == UNDEFINED and not tally.undefined):
                self._report(place, self._terms(self._shrunk(place, point, pins, degree)))
            if tally.samples < self.options.samples:
                tally.count(certified=degree >= LIKELY or degree <= FALSE)

    # Where the points come from.

    def _screened(self, sweep: Sweep) -> Iterator[tuple[Coordinates, list[Pin]]]:
        """The simplest points, and those that floats find false, undefined or nearly so."""
        plausible = sweep.plausible(self.constraints)
        few = 1 + self.options.samples // 15
        points = sweep.best(plausible, sweep.cost, few // 2 + 1)
        for claim in self.claims:
            for clause in clauses_of(claim):
                rows = plausible & (sweep.screen.margin(conjunction(clause.guards)) >= 0)
                margin = sweep.screen.margin(clause.atom)
                points += sweep.best(rows & ~(margin > 0), sweep.cost, few)
                points += sweep.best(rows & (margin < 0), margin, few // 2)
                points += sweep.best(rows & (margin > 1e-13), margin, few // 2)
        points += sweep.best(plausible, np.arange(len(plausible)), self.options.samples // 2)
        return ((point, []) for point in points)

    def _given(self, starts: Iterable[Point]) -> Iterator[tuple[Coordinates, list[Pin]]]:
        for start in starts:
            named = {key if isinstance(key, str) else key.name: x for key, x in start.items()}
            point = [_coordinate(named.get(v.name, 1), v) for v in self.variables]
            yield tuple(point), []

    def _projected(self, sweep: Sweep) -> Iterator[tuple[Coordinates, list[Pin]]]:
        """Points on the boundaries of the hypotheses, and on the claims' kinks and poles."""
        edges = [c for c in self.constraints if len(c.axes) > 1 and c.sides]
        creases = dict.fromkeys(seam for claim in self.claims for seam in seams(claim) if seam.free)
        folds = constraints_of(creases, self.variables)
        count = int(6 + _PROJECTIONS * self.options.effort)
        rows = np.argsort(sweep.cost[: 3 * count], kind="stable").tolist()
        for attempt, row in enumerate(rows):
            if len(self.points) >= self.options.samples // 4 and attempt % 3:
                continue
            wanted = self.random.sample(edges, min(len(edges), 1 + (self.random.random() < 0.3)))
            if folds and self.random.random() < (0.3 if edges else 0.6):
                several = self.random.sample(folds, min(len(folds), self.random.choice((1, 1, 2))))
                wanted = [*several, *wanted[: self.random.randrange(2)]]
            found = project(sweep.point(row), wanted, self.constraints, self.random, _BOUNDARY_BITS)
            if found:
                yield found

    def _more(self) -> Iterator[tuple[Coordinates, list[Pin]]]:
        """Neighbours of admissible points, until there are as many samples as were asked for."""
        for _ in range(3 * self.options.samples):
            if not self.points or all(t.samples >= self.options.samples for t in self.tallies):
                return
            point, pins = self.random.choice(self.points)
            neighbour = pinned(self._near(point, self.random.choice((0, 1, 2))), pins, 60)
            if neighbour is not None:
                yield neighbour, pins

    def _near(self, point: Coordinates, digits: int) -> Coordinates:
        axis = self.random.randrange(len(point))
        x, step = point[axis], self.random.randrange(1, 100) * self.random.choice((1, -1))
        if self.variables[axis].sort != REAL:
            return moved(point, axis, x + step * (1 + abs(x)) // 10 ** (digits + 1))
        return moved(point, axis, tidy(x + (abs(x) or 1) * fmpq(step, 10 ** (digits + 2))))

    # The directed search.

    def _descend(self, place: int) -> None:
        goals = list(self._goals(self.claims[place]))
        for goal in goals:
            share = self.options.effort / len(goals) / math.sqrt(len(self.claims))
            budget = int(_EVALUATIONS * share)
            for point, pins in self._origins(goal):
                descent = Descent(goal, point, list(pins))
                descent.run(budget // 8)
                if descent.margin < 0:
                    descent = simplified(descent)
                self.visit(descent.point, descent.pins)
                for digits in (3, 6):  # a strict inequality may fail at one simple point
                    self.visit(tuple(_snapped(x, digits) for x in descent.point))
                if self.tallies[place].counterexample or self.options.out_of_time():
                    return
                if goal.work > budget:
                    break

    def _try_equality(self, place: int) -> None:
        """A strict claim may fail only where its sides are equal, and irrational."""
        claim = self.claims[place]
        atoms = [c.atom for c in clauses_of(claim) if relation_of(c.atom) in ("lt", "gt", "ne")]
        equations = [Eq(*sides) for sides in map(sides_of, atoms) if sides]
        if not equations:
            return
        reals = [v for v in self.variables if v.sort == REAL]
        guesses = [(v, x) for v in reals for eq in equations for x, _ in solutions(eq, v)]
        guesses += [(v, x) for v in reals for x in (e, 1 / e)]
        simplest = sorted((p for p, _ in self.points), key=lambda p: sum(map(complexity, p)))
        tied = [p for p in simplest[:200] if self._degree(self.truths[place], p) == UNLIKELY]
        candidates = [self._terms(point) for point in tied[:_TIES]]
        for point in map(self._terms, simplest[:_TIES]):
            solved = ((v, tidied(substitute(x, point))) for v, x in guesses)
            candidates += [point | {v: x} for v, x in solved if value_of(x, {}).status == "defined"]
        for candidate in candidates:
            if not self.tallies[place].counterexample and not self.options.out_of_time():
                self._report(place, candidate)

    def _goals(self, claim: Term) -> Iterator[Goal]:
        for clause in clauses_of(claim):
            if sides := low_and_high(clause.atom):
                constraints = self.constraints + constraints_of(clause.guards, self.variables)
                yield Goal(*sides, constraints, self.variables)
                if relation_of(clause.atom) == "ne":
                    yield Goal(*sides[::-1], constraints, self.variables)

    def _origins(self, goal: Goal) -> Iterator[tuple[Coordinates, list[Pin]]]:
        """Starts of four kinds in turn: near ties, tightest, on a boundary, and any."""
        points = self.points[:]
        self.random.shuffle(points)
        scored = [(goal.margin(point), point, pins) for point, pins in points[:400]]
        loose = [entry for entry in scored if TIGHT < entry[0] < math.inf]
        ties = [entry for entry in scored if entry[0] <= TIGHT]
        ties.sort(key=lambda entry: sum(map(complexity, entry[1])))
        beside = []
        for _, point, pins in ties[:12] if loose else ():
            for digits in (1, 4, 9, 16):
                neighbour = pinned(self._near(point, digits), pins, _BOUNDARY_BITS)
                if neighbour is not None and (margin := goal.margin(neighbour)) < math.inf:
                    beside.append((margin, neighbour, pins))
        yield from ((point, pins) for margin, point, pins in beside if margin < 0)
        self.random.shuffle(beside)
        kinds = (
            sorted(loose, key=lambda entry: entry[0] + 1e-7 / entry[0]),
            [entry for entry in loose if entry[2]],
            sorted(loose, key=lambda entry: sum(map(complexity, entry[1]))),
            loose,
            beside[:4],
        )
        for entries in zip_longest(*kinds):
            yield from ((entry[1], entry[2]) for entry in entries if entry)

    # What is reported.

    def _shrunk(
        self, place: int, point: Coordinates, pins: Sequence[Pin], degree: int
    ) -> Coordinates:
        """A point with the same outcome at which no one coordinate can be simplified."""

        def same(other: Coordinates | None) -> bool:
            return (
                other is not None
                and self._degree(self.admissible, other) == TRUE
                and self._degree(self.truths[place], other) == degree
            )

        held = {axis for _, axis in pins}
        for digits in (1, 2, 3, 5, 8):
            if same(snapped := tuple(_snapped(x, digits) for x in point)):
                point = snapped
                break
        for _ in range(4):
            before = point
            # Pinned coordinates come last, since simplifying the others moves them.
            for axis in sorted(range(len(point)), key=lambda axis: axis in held):
                for x in simpler_than(point[axis], self.variables[axis].sort != REAL):
                    other: Coordinates | None = moved(point, axis, x)
                    if other and not same(other):
                        repin = held and axis not in held and complexity(point[axis]) > 2
                        other = pinned(other, pins, _BOUNDARY_BITS) if repin else None
                    if other and same(other):
                        point = other
                        break
            if point == before:
                break
        return point

    def _terms(self, point: Coordinates) -> dict[Variable, Term]:
        return {v: Number(fraction(x)) for v, x in zip(self.variables, point, strict=True)}

    def _report(self, place: int, point: dict[Variable, Term]) -> None:
        """Record the outcome at a point, if mpmath agrees on the terms as they were stated."""
        tally, digits = self.tallies[place], self.options.digits
        if not check_point(self.hypotheses, conjunction(()), point, digits).admissible:
            return
        for variable, definition in self.definitions.items():
            point[variable] = tidied(substitute(definition, point))
        if self.definitions and not _plausibly_hold(self.stated, point, digits):
            return
        checked = check_point((), tally.claim, point, digits)
        mentioned = {v for term in (*self.stated, tally.claim) for v in term.free}
        point = {v: point[v] for v in ordered(mentioned)}
        values = {v.name: exact_text(x) for v, x in point.items()}
        if checked.counterexample:
            tally.counterexample = replace(checked.counterexample, values=values, point=point)
        elif checked.undefined and not tally.undefined:
            tally.undefined = replace(checked.undefined, values=values, point=point)


def _plausibly_hold(
    hypotheses: Sequence[Term], point: Mapping[Variable, Term], digits: int
) -> bool:
    with mpmath.workprec(confirm.precisions(bits_for(digits))[1]):
        try:
            return all(map(confirm.Interpreter(point).value, hypotheses))
        except (confirm.Gap, OverflowError):
            return False


def _snapped(x: Num, digits: int) -> Num:
    """The simplest number that agrees with x to about so many digits."""
    slack = abs(x) * fmpq(1, 3 * 10**digits)
    return x if type(x) is int else simplest_between(x - slack, x + slack)


def _coordinate(value: object, variable: Variable) -> Num:
    """A hint as an exact coordinate. It is only a place to look, so it may be rounded."""
    if not isinstance(value, float | Fraction | int):
        computed = value_of(as_term(value), {})
        exact = computed.exact
        value = exact.value if isinstance(exact, Number) else computed.approximation
    assert isinstance(value, float | Fraction | int)
    number = (
        Fraction(value) if not isinstance(value, float) or math.isfinite(value) else Fraction(1)
    )
    return rational(number) if variable.sort == REAL else round(number)
