"""Labelings, growth functions and VC dimensions of finite classes, by exhaustive enumeration.

The module is private; the package exports its functions.
"""

from __future__ import annotations

import math
import operator
import reprlib
from collections.abc import Callable, Iterable, Iterator
from itertools import combinations, islice
from typing import Generic, TypeVar

import sympy

Point = TypeVar("Point")

#: The most calls of classifiers, and the most restrictions of a labeling to a set of points.
MOST_CALLS, MOST_RESTRICTIONS = 2_000_000, 50_000_000
MOST_POINTS = 1000
#: What looking at one set of points costs by itself, in restrictions.
_COST_OF_A_SET = 20
_LABELS: dict[object, int] = {1: 1, 0: 0, -1: -1, sympy.true: 1, sympy.false: 0}


def labelings(
    classifiers: Iterable[Callable[[Point], object]], points: Iterable[Point]
) -> set[tuple[int, ...]]:
    """The distinct tuples of labels, each 0 or 1, that the classifiers give to the points.

    A classifier is a function of one point. It returns True or 1 for the label 1, and False, 0 or
    -1 for the label 0.
    """
    listed = _listed(points)
    most = MOST_CALLS // max(len(listed), 1)
    functions = list(islice(classifiers, most + 1))
    if not functions:
        raise ValueError("there is no classifier; if they came from a generator, it may be used up")
    if len(functions) > most:
        raise ValueError(f"the limit on {len(listed)} points is {most:,} classifiers")
    found: set[tuple[int, ...]] = set()
    negatives: set[int] = set()
    for place, function in enumerate(functions):
        if not callable(function):
            raise TypeError(f"classifiers[{place}] is {reprlib.repr(function)}, not a function")
        found.add(tuple(_label(function, place, point, negatives) for point in listed))
    return found


def growth_function(
    classifiers: Iterable[Callable[[Point], object]], points: Iterable[Point], n: int
) -> int:
    """The most labelings that the classifiers give to any n of the points."""
    table, n = _Table(classifiers, points), operator.index(n)
    if not 0 <= n <= len(table.points):
        raise ValueError(f"n is {n}, but must be from 0 to the {len(table.points)} points given")
    table.spend(math.comb(len(table.points), n))
    # The complement of a large set is quicker to list than the set.
    bits = [1 << place for place in range(len(table.points))]
    listed, base = (n, 0) if 2 * n <= len(bits) else (len(bits) - n, sum(bits))
    return max(table.count(base ^ sum(chosen)) for chosen in combinations(bits, listed))


def shattered_sets(
    classifiers: Iterable[Callable[[Point], object]], points: Iterable[Point]
) -> list[tuple[Point, ...]]:
    """Every set of the points that gets all its labelings, from the empty set to the largest."""
    table = _Table(classifiers, points)
    return [table.members(subset) for level in table.shattered() for subset in level]


def vc_dimension(classifiers: Iterable[Callable[[Point], object]], points: Iterable[Point]) -> int:
    """The size of the largest shattered set among the points."""
    return len(list(_Table(classifiers, points).shattered())) - 1


def _listed(points: Iterable[Point]) -> list[Point]:
    listed = list(islice(points, MOST_POINTS + 1))
    if len(listed) > MOST_POINTS:
        raise ValueError(f"the limit is {MOST_POINTS:,} points")
    return listed


def _label(
    classifier: Callable[[Point], object], place: int, point: Point, negatives: set[int]
) -> int:
    """One label. ``negatives`` collects the ways in which the label 0 has been written."""
    try:
        value = classifier(point)
    except Exception as error:
        error.add_note(f"in classifiers[{place}], at the point {reprlib.repr(point)}")
        raise
    try:
        label = _LABELS[value]
    except (KeyError, TypeError):
        raise ValueError(
            f"classifiers[{place}] gives {reprlib.repr(value)} at the point {reprlib.repr(point)}; "
            "a label is True or False, 1 or 0, or 1 or -1"
        ) from None
    if label != 1:
        negatives.add(label)
        if len(negatives) > 1:
            raise ValueError(
                f"both 0 and -1 are used as labels, last by classifiers[{place}] at the point "
                f"{reprlib.repr(point)}; for sign(u), which is 0 at 0, write u >= 0"
            )
    return int(label == 1)


class _Table(Generic[Point]):
    """The labelings of all the points. A labeling and a set of points are both bit masks."""

    def __init__(
        self, classifiers: Iterable[Callable[[Point], object]], points: Iterable[Point]
    ) -> None:
        self.points = _listed(points)
        rows = labelings(classifiers, self.points)
        self._rows = [sum(label << place for place, label in enumerate(row)) for row in rows]
        self._spent = 0

    def count(self, subset: int) -> int:
        return len({row & subset for row in self._rows})

    def members(self, subset: int) -> tuple[Point, ...]:
        return tuple(point for place, point in enumerate(self.points) if subset >> place & 1)

    def spend(self, subsets: int) -> None:
        """Refuse, before looking at this many more sets, if that would pass the limit."""
        self._spent += subsets * (len(self._rows) + _COST_OF_A_SET)
        if self._spent > MOST_RESTRICTIONS:
            raise ValueError(
                f"{len(self._rows):,} labelings of {len(self.points):,} points need more than the "
                f"limit of {MOST_RESTRICTIONS:,} steps; use fewer points"
            )

    def shattered(self) -> Iterator[list[int]]:
        """The shattered sets of each size. Each extends a smaller one by a later point."""
        level, size, end = [0], 0, len(self.points)
        while level:
            yield level
            size += 1
            if 2**size > len(self._rows):
                return
            self.spend(sum(end - subset.bit_length() for subset in level))
            larger = (s | 1 << place for s in level for place in range(s.bit_length(), end))
            level = [subset for subset in larger if self.count(subset) == 2**size]
