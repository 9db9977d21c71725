"""The sets that terms take their values in, and the laws of random variables.

No sort is empty. The kernel relies on that whenever it drops a variable.
"""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum
from typing import TYPE_CHECKING, Literal, TypeAlias

if TYPE_CHECKING:
    from .nodes import Term


class Basic(Enum):
    REAL = "real"
    INTEGER = "integer"
    SIZE = "size"  # an integer that is at least 1
    SIGN = "sign"  # -1 or 1
    BOOL = "proposition"

    def __str__(self) -> str:
        return self.value


REAL, INTEGER, SIZE, SIGN, BOOL = Basic.REAL, Basic.INTEGER, Basic.SIZE, Basic.SIGN, Basic.BOOL


@dataclass(frozen=True)
class Range:
    """The indices 1, ..., size. The size is arithmetic on size parameters, with no definition."""

    size: Term

    def __post_init__(self) -> None:
        from .substitution import unfold

        object.__setattr__(self, "size", unfold(self.size))

    def __str__(self) -> str:
        return f"1..{self.size}"


@dataclass(frozen=True)
class Class:
    """A non-empty abstract set: of predictors, of data points, of parameters."""

    name: str

    def __str__(self) -> str:
        return self.name


@dataclass(frozen=True)
class Map:
    """Functions. A vector is a function on one range, and a matrix on two."""

    domain: tuple[Sort, ...]
    codomain: Sort

    def __str__(self) -> str:
        return f"({', '.join(map(str, self.domain))} -> {self.codomain})"


Sort: TypeAlias = Basic | Range | Class | Map


@dataclass(frozen=True)
class Law:
    """A probability distribution on a sort. It is a parameter of the theorem that mentions it.

    A law comes with a support, a set of full measure on which the hypotheses hold. An
    ``independent`` law is a product measure on vectors, and its support is a product set.
    """

    name: str
    kind: Literal["any", "independent", "rademacher", "gaussian"]
    sort: Sort

    @property
    def is_standard(self) -> bool:
        """Whether the law is fully known. Its support is then the whole sort."""
        return self.kind in ("rademacher", "gaussian")


RADEMACHER = Law("Rademacher", "rademacher", SIGN)
GAUSSIAN = Law("Gaussian", "gaussian", REAL)


def is_numeric(sort: Sort) -> bool:
    return isinstance(sort, Range) or sort in (REAL, INTEGER, SIZE, SIGN)


def is_finite(sort: Sort) -> bool:
    if isinstance(sort, Map):
        return all(map(is_finite, (*sort.domain, sort.codomain)))
    return isinstance(sort, Range) or sort in (SIGN, BOOL)


def admits_supremum(sort: Sort) -> bool:
    """Whether ``Sup`` may range over the sort. Over numbers, sup x would be a largest real."""
    if isinstance(sort, Map):
        return all(map(admits_supremum, (*sort.domain, sort.codomain)))
    return is_finite(sort) or isinstance(sort, Class)


def index_range(sort: Sort) -> Range | None:
    """The range of a vector sort, or None for any other sort."""
    match sort:
        case Map(domain=(Range() as indices,)):
            return indices
    return None


def leaves(sort: Sort) -> tuple[Basic | Range | Class, ...]:
    """The sorts that this one is built from."""
    if isinstance(sort, Map):
        return tuple(leaf for part in (*sort.domain, sort.codomain) for leaf in leaves(part))
    return (sort,)


def is_subsort(small: Sort, large: Sort) -> bool:
    if isinstance(small, Map) and isinstance(large, Map):
        return small.domain == large.domain and is_subsort(small.codomain, large.codomain)
    return (
        small == large
        or (large == REAL and is_numeric(small))
        or (large == INTEGER and is_numeric(small) and small != REAL)
        or (large == SIZE and isinstance(small, Range))
    )


def widened(sort: Sort) -> Sort:
    """The sort with its numeric values taken as real."""
    if isinstance(sort, Map):
        return Map(sort.domain, widened(sort.codomain))
    return REAL if is_numeric(sort) else sort


def sort_key(sort: Sort) -> object:
    """Plain data that identifies the sort, the same in every process."""
    match sort:
        case Range(size):
            return ("range", size.digest)
        case Class(name):
            return ("class", name)
        case Map(domain, codomain):
            return ("map", *map(sort_key, domain), sort_key(codomain))
    return sort.value
