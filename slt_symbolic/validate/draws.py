"""First guesses at the laws, numbers and tables of a finite model.

Bounds are tight at two-point laws and at tables of extreme values, so those are drawn about as
often as generic ones.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from random import Random

from flint import fmpq

from ..terms import INTEGER, REAL, SIZE, Application, Class, Range, Term, Variable
from ..terms.build import Element, conjunction
from ..terms.sorts import is_numeric
from ..terms.substitution import replace_free
from .arithmetic import TRUE, Num
from .clauses import Clause
from .compiler import Compiler
from .points import is_scalar, truth_at
from .roots import tidy
from .shapes import Shape, Val, is_number_of
from .sweep import constants_in
from .world import axes_of, entry_sort


def _numbers(text: str) -> list[Num]:
    return [tidy(fmpq(number)) for number in text.split()]


_GENERIC = _numbers("0 1 1 -1 2 -2 3 -3 1/2 1/2 -1/2 1/3 2/3 1/4 3/4 -1/4 3/2 -3/2 5/2 4 1/5 4/5")
_WIDE = _numbers("1/10 -1/10 9/10 1/20 1/100 -1/100 99/100 1/1000 5 -5 7 10 -10 30 100")
_PALETTES: dict[object, list[list[Num]]] = {
    REAL: [
        *(_numbers(text) for text in ("0 1", "-1 1", "-2 -1 0 0 1 2 3", "0 1 1/2 1/3 2/3 1/4 3/4")),
        *[_GENERIC] * 2,
        _GENERIC + _WIDE,
    ],
    INTEGER: [[0, 1], [-2, -1, 0, 1, 2, 3], [0, 1, 2, 3, 4, 5, 10, 100, -7]],
    SIZE: [[1, 2, 3], [1, 2, 3, 4, 5, 8, 10, 100]],
}
_HADAMARD = {1: [[1]], 2: [[1, 1], [1, -1]], 3: [[1], [1], [1]]} | {
    n: [[(-1) ** (i & j).bit_count() for j in range(n)] for i in range(n)] for n in (4, 8)
}


def draw_weights(count: int, random: Random) -> tuple[Num, ...]:
    choices = random.choice(((1,), (1,), (1, 2, 3), (1, 2, 3), (1, 2, 3, 4, 5, 7), (1, 1, 9, 19)))
    parts = random.choices(choices, k=count)
    return tuple(fmpq(part, sum(parts)) for part in parts)


class Drawer:
    """Draws the values of one parameter."""

    def __init__(self, variable: Variable, hypotheses: Sequence[Clause], random: Random) -> None:
        self.random, self.axes, self.sort = (
            random,
            axes_of(variable.sort),
            entry_sort(variable.sort),
        )
        self.palettes: list[list[Num]] = []
        if self.sort in _PALETTES:
            palettes = _PALETTES[self.sort] if self.axes else _PALETTES[self.sort][-3:]
            self.palettes = _allowed(palettes, variable, hypotheses)
        #: Ways to draw the tables that chance would never give.
        self.special: list[Callable[[Shape], Val]] = []
        if self.sort == REAL and len(self.axes) == 2:
            if self.axes[0] == self.axes[1]:
                self.special.append(self._metric)
            if all(isinstance(axis, Range) for axis in self.axes):
                self.special.append(self._orthogonal)

    def entry(self, shape: Shape) -> Val:
        return self.random.choice(self._palette(shape))

    def value(self, shape: Shape) -> Val:
        palette, lengths = self._palette(shape), [int(shape.count(axis)) for axis in self.axes]
        return self._table(palette, lengths) if lengths else self.random.choice(palette)

    def _palette(self, shape: Shape) -> Sequence[Val]:
        return self.random.choice(self.palettes) if self.palettes else shape.values(self.sort)

    def _table(self, palette: Sequence[Val], lengths: Sequence[int]) -> Val:
        length, *rest = lengths
        if rest:
            first = self._table(palette, rest)
            if self.random.random() < 0.1:
                return (first,) * length
            return (first, *(self._table(palette, rest) for _ in range(length - 1)))
        # Coinciding atoms would make a law smaller than its shape says.
        distinct = 0.95 if isinstance(self.axes[-1], Class) and "#" in self.axes[-1].name else 0.3
        if length <= len(palette) and self.random.random() < distinct:
            return tuple(self.random.sample(palette, length))
        if self.random.random() < 0.2:
            return (self.random.choice(palette),) * length
        return tuple(self.random.choices(palette, k=length))

    def _metric(self, shape: Shape) -> Val:
        """The taxicab distances between points of a line or a plane."""
        count, plane = int(shape.count(self.axes[0])), self.random.random() < 0.4
        xs = self.random.sample(range(count + 2), count)
        points = [(x, self.random.randrange(3) * plane) for x in xs]
        return tuple(tuple(abs(x - u) + abs(y - v) for u, v in points) for x, y in points)

    def _orthogonal(self, shape: Shape) -> Val:
        """Columns of a Hadamard matrix, sometimes reflected in a rational hyperplane."""
        n, p = (int(shape.count(axis)) for axis in self.axes)
        rows = _HADAMARD.get(n, [[1]] * n)
        if p > len(rows[0]):
            return self.value(shape)
        mirror = self.random.choices((0, 0, 0, 1, 1, 2), k=n)
        columns = []
        for j in self.random.sample(range(len(rows[0])), p):
            along = sum(m * row[j] for m, row in zip(mirror, rows, strict=True))
            shift = fmpq(2 * along, sum(m * m for m in mirror) or 1)
            columns.append([tidy(row[j] - m * shift) for m, row in zip(mirror, rows, strict=True)])
        return tuple(zip(*columns, strict=True))


def _allowed(
    palettes: list[list[Num]], variable: Variable, hypotheses: Sequence[Clause]
) -> list[list[Num]]:
    """The palettes, cut down to the numbers that hypotheses on single entries allow."""
    x = Element("#entry", entry_sort(variable.sort))
    conditions = [c for clause in hypotheses for c in _on_one_entry(clause, variable, x)]
    if not conditions:
        return palettes
    truth = Compiler().function(conjunction(conditions), [x])
    ends = [end + k for end in islice(constants_in(conditions), 4) for k in (0, 1, -1)]
    extended = [*palettes, [end for end in ends if is_number_of(end, x.sort)]]
    kept = [[v for v in palette if truth_at(truth, [v]) == TRUE] for palette in extended]
    varied = [palette for palette in kept if len(set(map(str, palette))) > 1]
    return varied or [palette for palette in kept if palette] or palettes


def _on_one_entry(clause: Clause, variable: Variable, x: Variable) -> Iterator[Term]:
    """The clause as a condition on x, if it says the same of every entry that it reads."""
    proposition = clause.proposition
    for part in proposition.walk() if variable in proposition.free else ():
        head, args = part, list[Term]()
        while isinstance(head, Application):
            args += head.args
            head = head.function
        if head == variable and is_numeric(part.sort):
            general = len(set(args)) == len(args) and all(
                any(v.universal for v in arg.free) for arg in args
            )
            condition = replace_free(proposition, part, x)
            if general and condition.free == {x} and is_scalar(condition):
                yield condition
            return
