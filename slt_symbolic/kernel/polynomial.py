"""Polynomials with rational coefficients over opaque atoms.

Division is total, with x/0 = 0. Powers of an atom therefore add as usual, except that the
exponent 0 stands for x/x, which is 1 only if x cannot vanish.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import cached_property, reduce
from typing import TypeAlias

from ..terms import SIGN, SIZE, Number, Operation, Range, Term, op
from ..terms.build import ONE, ZERO
from .errors import require

#: An atom and its exponent, which is an integer unless the atom is an exponential.
Factor: TypeAlias = tuple[Term, Fraction]
Monomial: TypeAlias = tuple[Factor, ...]

MOST_PRODUCTS = 20_000


def is_operation(term: Term, name: str) -> bool:
    return isinstance(term, Operation) and term.name == name


def _reduced(atom: Term, exponent: Fraction) -> Fraction | None:
    """The simplest exponent that gives the same factor, or None if the factor is 1."""
    if is_operation(atom, "ite"):  # an indicator
        return Fraction(1)
    if atom.sort == SIGN:
        return exponent % 2 or None
    if exponent:
        return exponent
    positive = atom.sort == SIZE or isinstance(atom.sort, Range)
    return None if positive or is_operation(atom, "exp") or is_operation(atom, "pi") else exponent


def _monomial(factors: Iterable[Factor]) -> Monomial:
    merged: dict[bytes, Factor] = {}
    for atom, exponent in factors:
        earlier = merged.get(atom.digest)
        merged[atom.digest] = (atom, earlier[1] + exponent if earlier else exponent)
    reduced = ((merged[key][0], _reduced(*merged[key])) for key in sorted(merged))
    return tuple((atom, exponent) for atom, exponent in reduced if exponent is not None)


class Polynomial:
    """An immutable sum of monomials, in an order that is the same in every process."""

    def __init__(self, terms: Iterable[tuple[Monomial, Fraction]] = ()) -> None:
        collected: dict[Monomial, Fraction] = {}
        for monomial, coefficient in terms:
            collected[monomial] = collected.get(monomial, 0) + coefficient
        self._terms = [pair for pair in collected.items() if pair[1]]
        self._terms.sort(key=lambda pair: [(atom.digest, power) for atom, power in pair[0]])

    @staticmethod
    def constant(value: Fraction | int) -> Polynomial:
        return Polynomial([((), Fraction(value))])

    @staticmethod
    def of(*factors: Factor) -> Polynomial:
        return Polynomial([(_monomial(factors), Fraction(1))])

    @staticmethod
    def atom(term: Term) -> Polynomial:
        return Polynomial.of((term, Fraction(1)))

    @staticmethod
    def total(parts: Iterable[Polynomial]) -> Polynomial:
        return Polynomial(pair for part in parts for pair in part)

    @staticmethod
    def product(parts: Iterable[Polynomial]) -> Polynomial:
        return reduce(Polynomial.__mul__, parts, Polynomial.constant(1))

    def __iter__(self) -> Iterator[tuple[Monomial, Fraction]]:
        return iter(self._terms)

    def __len__(self) -> int:
        return len(self._terms)

    def __add__(self, other: Polynomial) -> Polynomial:
        return Polynomial([*self, *other])

    def __sub__(self, other: Polynomial) -> Polynomial:
        return self + other.scaled(-1)

    def __mul__(self, other: Polynomial) -> Polynomial:
        require(len(self) * len(other) <= MOST_PRODUCTS, "the term is too large to expand")
        return Polynomial((_monomial(m + n), c * d) for m, c in self for n, d in other)

    def scaled(self, factor: Fraction | int) -> Polynomial:
        return Polynomial((monomial, coefficient * factor) for monomial, coefficient in self)

    @property
    def value(self) -> Fraction | None:
        """The number that this is, if it is one."""
        if not self._terms:
            return Fraction(0)
        return None if self._terms[-1][0] else self._terms[-1][1]

    @property
    def leading(self) -> Fraction:
        """The coefficient that is divided out to compare polynomials up to a constant factor."""
        return self._terms[-1][1]

    @cached_property
    def term(self) -> Term:
        return _balanced("add", [_written(*pair) for pair in self], ZERO)


def _written(monomial: Monomial, coefficient: Fraction) -> Term:
    factors: list[Term] = [] if coefficient == 1 else [Number(coefficient)]
    exponents = []
    for atom, power in monomial:
        if is_operation(atom, "exp"):
            (argument,) = atom.children
            exponents.append(argument if power == 1 else Number(power) * argument)
        else:
            factors.append(atom if power == 1 else atom / atom if power == 0 else atom**power)
    if exponents:
        factors.append(op("exp", _balanced("add", exponents, ZERO)))
    return _balanced("mul", factors, ONE)


def _balanced(name: str, terms: list[Term], empty: Term) -> Term:
    """The terms joined by an operator, as a shallow tree, so that recursion on it is safe."""
    if len(terms) < 2:
        return terms[0] if terms else empty
    half = (len(terms) + 1) // 2
    return op(name, _balanced(name, terms[:half], empty), _balanced(name, terms[half:], empty))
