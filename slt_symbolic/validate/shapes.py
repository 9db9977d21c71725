"""The sorts of one finite model, and the values in them.

Indices and the elements of a class are 1, 2, ... A function on a finite domain is a tuple with an
entry for each value of its first argument, so a matrix is a tuple of rows.
"""

from __future__ import annotations

import math
from collections.abc import Mapping
from itertools import product
from typing import Any, TypeAlias

from flint import fmpq

from ..terms import BOOL, INTEGER, REAL, SIGN, SIZE, Class, Map, Range, Sort
from ..terms.sorts import leaves
from .arithmetic import FALSE, TRUE, is_exact

Val: TypeAlias = Any

#: Where a "for all" over numbers is spot-checked. A probe can falsify it, and never certifies it.
PROBES: dict[Sort, tuple[Val, ...]] = {
    REAL: (0, 1, -1, fmpq(1, 4), fmpq(-2, 3), 3, -5),
    INTEGER: (0, 1, -1, 2, -3),
    SIZE: (1, 2, 3, 7),
}
_PROBE_TABLES = 12


class Unsupported(Exception):
    """The validator has no finite models for this. The message says why."""


def is_enumerable(sort: Sort) -> bool:
    """Whether the sort has finitely many values in a finite model."""
    return not any(leaf in PROBES for leaf in leaves(sort))


def is_number_of(x: Val, sort: Sort) -> bool:
    """Whether x is an exact number of the sort REAL, INTEGER or SIZE."""
    return is_exact(x) if sort == REAL else type(x) is int and (sort == INTEGER or x >= 1)


def curried(sort: Map) -> tuple[Sort, Sort]:
    """The sort of the first argument, and the sort of each entry."""
    first, *rest = sort.domain
    return first, Map(tuple(rest), sort.codomain) if rest else sort.codomain


class Shape:
    """The number of elements of each range and class."""

    def __init__(self, sizes: Mapping[Range | Class, int]) -> None:
        self.sizes = sizes
        self._values: dict[Sort, tuple[Val, ...]] = {
            **PROBES,
            SIGN: (1, -1),
            BOOL: (FALSE, TRUE),
        }

    def count(self, sort: Sort) -> float:
        """The length of ``values(sort)``, without listing them."""
        if isinstance(sort, Range | Class):
            return self.sizes[sort]
        if not isinstance(sort, Map):
            return len(self._values[sort])
        if not is_enumerable(sort):
            return _PROBE_TABLES
        return math.pow(self.count(sort.codomain), min(self.entries(sort), 100))

    def entries(self, sort: Sort) -> float:
        """How many numbers or elements one value of the sort holds."""
        if not isinstance(sort, Map):
            return 1
        return math.prod(map(self.count, sort.domain)) * self.entries(sort.codomain)

    def contains(self, sort: Sort, value: Val) -> bool:
        if isinstance(sort, Map):
            first, entry = curried(sort)
            return len(value) == self.count(first) and all(self.contains(entry, v) for v in value)
        return is_number_of(value, sort) if sort in PROBES else value in self.values(sort)

    def values(self, sort: Sort) -> tuple[Val, ...]:
        """Every value of an enumerable sort, or else the probes."""
        if sort not in self._values:
            self._values[sort] = self._list(sort)
        return self._values[sort]

    def _list(self, sort: Sort) -> tuple[Val, ...]:
        if isinstance(sort, Range | Class):
            return tuple(range(1, self.sizes[sort] + 1))
        assert isinstance(sort, Map)
        first, entry = curried(sort)
        if not is_enumerable(first):
            raise Unsupported(f"there is no finite table for a function on {first}")
        entries, length = self.values(entry), len(self.values(first))
        if is_enumerable(entry):
            return tuple(product(entries, repeat=length))
        return tuple(
            tuple(entries[(probe + place * (probe // 2)) % len(entries)] for place in range(length))
            for probe in range(_PROBE_TABLES)
        )
