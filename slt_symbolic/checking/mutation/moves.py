"""What each site is changed to."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from ...proof.derivation import Derivation
from ...syntax.notation import is_array
from ...terms import Application, Number, Operation, Term, TermError, op
from .sites import Original, Site, is_exponent

#: The first makes the mutants. The others look for the nearest value that refutes a statement.
_FACTORS = Fraction(101, 100), Fraction(11, 10), Fraction(3, 2), Fraction(2)
_FLIPPED = {"le": "ge", "ge": "le", "lt": "gt", "gt": "lt", "eq": "ne", "ne": "eq"}
_COUNTING = ("binomial", "factorial")


@dataclass(frozen=True)
class Value:
    """A subterm to put at a site, and its ratio to the constant there if it is a multiple."""

    term: Term
    factor: Fraction | None = None


@dataclass(frozen=True)
class Move:
    name: Literal["up", "down", "flip", "drop"]
    #: Nearest first. A drop has none.
    values: tuple[Value, ...] = ()

    def proofs(self, original: Original, site: Site) -> list[Derivation]:
        if not self.values:
            return [original.without(site)]
        return original.carried(site, self.values[0].term)


def moves_at(original: Original, site: Site) -> list[Move]:
    """One for each mutant. The 1 of a[1] is part of a name, and has none."""
    if site.kind in ("hypothesis", "reason"):
        return [Move("drop")]
    term = original.subterm(site)
    if isinstance(term, Operation):
        return [Move("flip", (Value(op(_FLIPPED[term.name], *term.args)),))]
    assert isinstance(term, Number)
    parent = original.editor.at(original.formula(site), site.path[:-1])
    if isinstance(parent, Application) and is_array(parent.function.sort):
        return []
    whole = is_whole(original, site)

    def values(sign: int) -> tuple[Value, ...]:
        return tuple(v for v in _values(term.value, sign, whole) if _fits(original, site, v))

    moves = Move("down", values(-1)), Move("up", values(1))
    return [move for move in moves if move.values]


def is_whole(original: Original, site: Site) -> bool:
    """Whether the constant is an exponent or a count, or stands where only an integer can."""
    term = original.subterm(site)
    if not isinstance(term, Number) or term.value.denominator != 1:
        return False
    if site.path:
        parent = original.editor.at(original.formula(site), site.path[:-1])
        counts = isinstance(parent, Operation) and parent.name in _COUNTING
        if counts or is_exponent(parent, site.path[-1]):
            return True
    return not _fits(original, site, Value(Number(term.value + Fraction(1, 2))))


def _values(constant: Fraction, sign: int, whole: bool) -> list[Value]:
    by_one = [Value(Number(constant + sign))]
    if whole:
        return by_one
    if constant == 0:
        return [Value(Number(sign * (factor - 1))) for factor in _FACTORS]
    outwards = (constant > 0) == (sign > 0)
    scaled = [Value(Number(constant * f if outwards else constant / f), f) for f in _FACTORS]
    # A sample size that is out by one is out by less than the least factor.
    is_large = constant.denominator == 1 and abs(constant) * (_FACTORS[0] - 1) > 1
    return by_one + scaled if is_large else scaled


def _fits(original: Original, site: Site, value: Value) -> bool:
    try:
        original.edited(site, value.term)
    except TermError:
        return False
    return True
