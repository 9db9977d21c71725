"""Exact numbers, as terms and as people read them."""

from __future__ import annotations

import math
from fractions import Fraction

from ...terms import Number, Term, TermError
from ...validate import value_of

_DIGITS = 70
_MOST_EXPONENT = 10_000


def fraction_of(value: Term) -> Fraction:
    """A closed term's value: exactly if it is rational, and otherwise to 70 digits."""
    if isinstance(value, Number):
        return value.value
    found = value_of(value, {}, _DIGITS)
    if isinstance(found.exact, Number):
        return found.exact.value
    if found.status != "defined":
        raise TermError(f"{value} is not a real number")
    if abs(int(found.decimal.partition("e")[2] or 0)) > _MOST_EXPONENT:
        raise TermError(f"{value} has more than {_MOST_EXPONENT:,} digits")
    return Fraction(found.decimal)


def magnitude(x: Fraction) -> int:
    """The place of the leading digit, counted from the units. It is 0 for 0."""
    return math.floor(math.log10(abs(x.numerator)) - math.log10(x.denominator)) if x else 0


def approximately(value: Term, digits: int = 10) -> str:
    """A value with its decimal expansion, unless it is a simple fraction."""
    decimal = value_of(value, {}, digits).decimal
    is_simple = isinstance(value, Number) and value.value.denominator < 20
    return str(value) if is_simple or not decimal else f"{value} (about {decimal})"
