"""The conventions of notation that text and LaTeX share."""

from __future__ import annotations

from decimal import Decimal
from enum import IntEnum
from itertools import pairwise

from ..terms import Binder, Map, Operation, Range, Sort, Term
from ..terms.build import ONE, ZERO
from ..terms.operators import ORDERINGS


class Level(IntEnum):
    """How tightly a form holds together, loosest first."""

    ANY = 0
    OR = 1
    AND = 2
    NOT = 3
    RELATION = 4
    SUM = 5
    PRODUCT = 6
    SIGNED = 7
    POWER = 8
    ATOM = 9


def digits_of(integer: int) -> str:
    """An integer in base ten. ``str`` refuses those of more than 4300 digits."""
    return f"{Decimal(integer):f}"


def event_of(term: Term) -> Term | None:
    """The event that the term is the indicator of, or None."""
    if isinstance(term, Operation) and term.name == "ite" and term.args[1:] == (ONE, ZERO):
        return term.args[0]
    return None


def averages_everything(expectation: Binder) -> bool:
    return set(expectation.variables) == set(expectation.body.blocks)


def is_array(sort: Sort) -> bool:
    """Whether the sort's members are read at indices, and not called."""
    return isinstance(sort, Map) and all(isinstance(axis, Range) for axis in sort.domain)


def links_of(term: Operation) -> list[Operation]:
    """The comparisons of a conjunction that can be written as a chain, a < b <= c."""
    links = [arg for arg in term.args if isinstance(arg, Operation) and arg.name in ORDERINGS]
    rising = {link.name in ("le", "lt") for link in links}
    if term.name != "and" or len(links) != len(term.args) or len(rising) != 1:
        return []
    return links if all(a.args[1] == b.args[0] for a, b in pairwise(links)) else []
