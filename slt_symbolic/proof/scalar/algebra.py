"""Terms as rational functions of their atoms: factoring, collecting and solving. Nothing here
proves anything; the kernel's ``cancel`` confirms the results that a proof uses."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import Any

from ...kernel.rational import Field
from ...terms import Number, Term, Variable, op
from ...terms.build import ONE, ZERO, exp, log, sqrt
from .shapes import functions, head, minus

_MOST_TERMS_FACTORED = 400


_op = lru_cache(maxsize=1 << 12)(op)  # the same monomials are written over and over
_number = lru_cache(maxsize=1 << 10)(Number)


def total(terms: Iterable[Term]) -> Term:
    return _joined("add", [term for term in terms if term != ZERO], ZERO)


def product(terms: Iterable[Term]) -> Term:
    return _joined("mul", [term for term in terms if term != ONE], ONE)


def power(base: Term, exponent: Fraction | int) -> Term:
    return base if exponent == 1 else _op("pow", base, exponent) if exponent else ONE


def _joined(name: str, terms: list[Term], empty: Term) -> Term:
    """A shallow tree, so that recursion on it is safe."""
    if len(terms) < 2:
        return terms[0] if terms else empty
    half = (len(terms) + 1) // 2
    return _op(name, _joined(name, terms[:half], empty), _joined(name, terms[half:], empty))


def _fraction(value: Any) -> Fraction:
    return Fraction(int(value.p), int(value.q))


class Ratio:
    """A term as a quotient of polynomials in lowest terms. Get one from ``ratio``."""

    def __init__(self, term: Term) -> None:
        self._field = Field(term)
        (a, b), (c, d) = map(self._field.reduced, self._field.of(term))
        common = (a * d).gcd(b * c)
        self._top, self._bottom = a * d / common, b * c / common

    @property
    def is_zero(self) -> bool:
        return bool(self._top == 0)

    @property
    def length(self) -> int:
        return len(self._top)

    @cached_property
    def generators(self) -> list[Term]:
        """The atoms that the numerator has."""
        degrees = zip(self._field.generators, self._top.degrees(), strict=True)
        return [generator for generator, degree in degrees if degree > 0]

    @cached_property
    def factored(self) -> tuple[Fraction, list[tuple[Term, int]]]:
        """A constant, and irreducible polynomials with their exponents."""
        constant, factors = Fraction(1), []
        for polynomial, side in ((self._top, 1), (self._bottom, -1)):
            small = len(polynomial) <= _MOST_TERMS_FACTORED
            scale, found = polynomial.factor() if small else polynomial.factor_squarefree()
            constant *= _fraction(scale) ** side
            factors += [(self._written(factor), side * int(k)) for factor, k in found]
        return constant, factors

    @cached_property
    def tidy(self) -> Term:
        """A sum of distinct products of functions, each with a rational coefficient."""
        return total(product([weight, monomial]) for monomial, weight in self.by_functions)

    @cached_property
    def by_functions(self) -> list[tuple[Term, Term]]:
        degrees = zip(self._field.generators, self._bottom.degrees(), strict=True)
        dividing = [generator for generator, degree in degrees if degree > 0]
        return self.collected(lambda g: bool(functions(g)) and g not in dividing)

    def collected(self, chosen: Callable[[Term], bool]) -> list[tuple[Term, Term]]:
        """Each monomial in the chosen generators with its coefficient, the highest first."""
        return [(self._monomial(key), self._quotient(top)) for key, top in self._groups(chosen)]

    def pair(self, chosen: Callable[[Term], bool]) -> list[tuple[Term, Term]] | None:
        """The same, if there are just two."""
        return self.collected(chosen) if len(self._groups(chosen)) == 2 else None

    def leading(self, generator: Term) -> Term:
        """The coefficient of the generator's highest power."""
        return self._quotient(self._groups(generator.__eq__)[0][1])

    def _groups(self, chosen: Callable[[Term], bool]) -> list[tuple[tuple[int, ...], Any]]:
        mask = [chosen(generator) for generator in self._field.generators]
        groups: dict[tuple[int, ...], dict[tuple[int, ...], Any]] = {}
        for exponents, scale in self._top.terms():
            inside = tuple(int(k) * taken for k, taken in zip(exponents, mask, strict=True))
            outside = tuple(int(k) - j for k, j in zip(exponents, inside, strict=True))
            groups.setdefault(inside, {})[outside] = scale
        return [
            (key, self._field.ring.from_dict(groups[key])) for key in sorted(groups, reverse=True)
        ]

    @cached_property
    def negated(self) -> Term:
        return self._quotient(-self._top)

    def coefficients(self, generator: Term) -> dict[int, Term]:
        """The coefficient of each power of one generator."""
        return {
            _degree(monomial, generator): coefficient
            for monomial, coefficient in self.collected(lambda other: other == generator)
        }

    def _quotient(self, top: Any) -> Term:
        common = top.gcd(self._bottom) * self._bottom.leading_coefficient()
        top, bottom = top / common, self._bottom / common
        if bottom == 1:
            return self._written(top)
        scale, factors = bottom.factor()
        denominator = product(power(self._written(factor), int(k)) for factor, k in factors)
        return self._written(top / scale) / denominator

    def _written(self, polynomial: Any) -> Term:
        sides: tuple[list[Term], list[Term]] = [], []
        for exponents, scale in polynomial.terms():
            monomial = product([_number(abs(_fraction(scale))), self._monomial(exponents)])
            sides[scale < 0].append(monomial)
        written = total(sides[0])
        if len(sides[1]) > 8:
            return minus(written, total(sides[1]))
        for subtracted in sides[1]:
            written = minus(written, subtracted)
        return written

    def _monomial(self, exponents: Iterable[int]) -> Term:
        pairs = zip(self._field.generators, exponents, strict=True)
        return product(reversed([power(generator, int(k)) for generator, k in pairs if k]))


def _degree(monomial: Term, generator: Term) -> int:
    if monomial in (ONE, generator):
        return int(monomial == generator)
    exponent = monomial.children[1]
    assert isinstance(exponent, Number)
    return int(exponent.value)


@lru_cache(maxsize=1 << 9)
def ratio(term: Term) -> Ratio:
    return Ratio(term)


def tidy(term: Term) -> Term:
    return ratio(term).tidy


def numerator_factors(term: Term) -> list[Term]:
    """The irreducible factors that can make the term 0."""
    parts = [] if ratio(term).is_zero else ratio(term).factored[1]
    return [part for part, k in parts if k > 0 and part.free]


def opposite(polynomial: Term) -> Term:
    """Minus the polynomial, written as ``Ratio.factored`` would write it."""
    return ratio(polynomial).negated


@lru_cache(maxsize=1 << 12)
def roots(term: Term, x: Variable) -> tuple[Term, ...]:
    """Closed forms for values of x at which the term may vanish. Some may have no value."""
    factors = [part for part in numerator_factors(term) if x in part.free] if x in term.free else []
    return tuple(dict.fromkeys(root for factor in factors for root in _roots(ratio(factor), x)))


def _roots(polynomial: Ratio, x: Variable) -> Iterator[Term]:
    moving = [generator for generator in polynomial.generators if x in generator.free]
    only_exp = all(head(generator) == "exp" for generator in moving)
    if only_exp and (groups := polynomial.pair(lambda generator: x in generator.free)):
        (first, a), (second, b) = groups
        yield from roots(log(first / second) - log(tidy(-b / a)), x)
    elif len(moving) == 1:
        for value in _solutions(polynomial.coefficients(moving[0])):
            yield from _preimages(moving[0], value, x)
    elif head(moving[0]) == "sqrt":
        parts = polynomial.coefficients(moving[0])
        yield from roots(parts.get(0, ZERO) ** 2 - parts[1] ** 2 * moving[0].children[0], x)


def _solutions(coefficients: dict[int, Term]) -> list[Term]:
    degree = max(coefficients)
    a, b, c = (coefficients.get(k, ZERO) for k in (degree, 1, 0))
    if set(coefficients) <= {0, degree}:
        value = tidy(-c / a)
        if degree == 1:
            return [value]
        root = sqrt(value) if degree == 2 else value ** Fraction(1, degree)
        return [root] if degree % 2 else [root, -root]
    if degree == 2:
        root = sqrt(tidy(b**2 - 4 * a * c))
        return [(root - b) / (2 * a), (-root - b) / (2 * a)]
    return []


def _preimages(generator: Term, value: Term, x: Variable) -> tuple[Term, ...]:
    if generator == x:
        return (value,)
    inverse = {"exp": log(value), "log": exp(value), "sqrt": value**2}.get(head(generator))
    return () if inverse is None else roots(generator.children[0] - inverse, x)
