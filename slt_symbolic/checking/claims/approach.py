"""Where a near-extremal counterexample is heading.

Many best constants are attained only in a limit, such as x → 0 or n → ∞. A counterexample to a
slightly better constant then lies close to that limit, and following it there gives both the
constant and counterexamples to constants that are closer still.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import TypeAlias

from ...terms import REAL, Number, Term, Variable
from ...terms.build import ZERO, exp
from .numbers import fraction_of

Point: TypeAlias = dict[Variable, Term]

_LARGE = 30
_NEAR = Fraction(1, 30)
_SIMPLE = 12  # the greatest denominator of a likely limit


def limits_of(point: Mapping[Variable, Term]) -> dict[Variable, Term | None]:
    """The likely limit of each coordinate. None stands for infinity."""
    limits: dict[Variable, Term | None] = {}
    for variable, value in point.items():
        x = fraction_of(value)
        simple = (x.limit_denominator(most) for most in (1, 2, 4, _SIMPLE))
        near = next((y for y in simple if abs(x - y) * y.denominator**2 < _NEAR), None)
        limits[variable] = None if abs(x) > _LARGE else value if near is None else Number(near)
    return limits


def along(point: Mapping[Variable, Term], t: Term) -> Point:
    """A path that is at the point for t = 1, and tends to its limits as t falls to 0."""
    return {
        v: point[v] / t if end is None else end if end == point[v] else end + (point[v] - end) * t
        for v, end in limits_of(point).items()
    }


def sharpened(point: Mapping[Variable, Term]) -> Iterator[Point]:
    """Points further along, the simplest first."""
    limits = limits_of(point)
    yield {v: point[v] if end is None else end for v, end in limits.items()}
    moving = [v for v, end in limits.items() if end != point[v]]
    for digits in (3, 7, 14, 25, 50) if moving else ():
        ahead = along(point, Number(Fraction(1, 10**digits)))
        ahead = {v: Number(fraction_of(x)) if v in moving else x for v, x in ahead.items()}
        yield ahead
        if len(moving) > 1:
            yield from ({**point, v: ahead[v]} for v in moving)
    if moving and all(v.sort == REAL and limits[v] in (None, ZERO) for v in moving):
        # A gap that closes like 1/log(x) is still open at any x that can be written in digits.
        exponent = Number(Fraction(10)) ** 15
        far = {v: exp(exponent if limits[v] is None else -exponent) for v in moving}
        yield {**point, **{v: x if fraction_of(point[v]) > 0 else -x for v, x in far.items()}}
