"""Expectations over standard normal vectors G.

The integrand is run on a symbolic G. That works for sums of polynomials times exp(linear), which
may branch on half-spaces with one common normal. Each branch is run separately and integrated over
its slab in closed form. Anything else is left to quadrature, which certifies nothing.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations_with_replacement, product, zip_longest
from typing import TypeAlias

import mpmath
import numpy as np
from flint import arb

from . import arithmetic
from .arithmetic import Imprecise, Num, Symbolic, rational

Integrand: TypeAlias = Callable[[Sequence[Num]], Num]
Powers: TypeAlias = tuple[int, ...]
#: The powers of a monomial, and the place of its exponent's coefficients among the rates.
Monomial: TypeAlias = tuple[Powers, int]

_BRANCHES, _MONOMIALS = 60, 400
#: Gauss-Hermite nodes on each axis, by dimension.
_NODES = {1: 24, 2: 10, 3: 6, 4: 4}


class NoClosedForm(Exception):
    """The integrand is outside the family that is integrated exactly."""


@dataclass(frozen=True)
class Field:
    """The functions that the closed forms need, on one kind of number."""

    div: Callable[[Num, Num], Num]
    exp: Callable[[Num], Num]
    log: Callable[[Num], Num]
    sqrt: Callable[[Num], Num]
    maximum: Callable[[Num, Num], Num]
    erfc: Callable[[Num], Num]
    pi: Callable[[], Num]
    #: Whether two numbers cannot be told apart.
    alike: Callable[[Num, Num], bool]


BALLS = Field(
    *(arithmetic.div, arithmetic.exp, arithmetic.log, arithmetic.sqrt, arithmetic.maximum),
    erfc=lambda x: arb(x).erfc(),
    pi=lambda: arb.pi(),
    alike=lambda a, b: arithmetic.eq(a, b) >= arithmetic.LIKELY,
)
FLOATS = Field(
    *(mpmath.fdiv, mpmath.exp, mpmath.log, mpmath.sqrt, max, mpmath.erfc),
    pi=lambda: +mpmath.pi,
    alike=lambda a, b: bool(mpmath.almosteq(a, b, mpmath.ldexp(1, 32 - mpmath.mp.prec))),
)


class Integral:
    """One expectation in closed form."""

    def __init__(self, dimension: int, field: Field) -> None:
        self.field, self.origin = field, (0,) * dimension
        units = [self.unit(axis) for axis in range(dimension)]
        #: The monomials of an exponent. Its quadratic part must cancel before it is integrated.
        self.basis = [*units, *(_added(*pair) for pair in combinations_with_replacement(units, 2))]
        self.rates: list[tuple[Num, ...]] = [self.origin]
        #: False once two normals were taken for parallel that balls cannot show to be so.
        self.certain = True
        self._pending: list[list[bool]] = [[]]

    def of(self, integrand: Integrand) -> Num:
        total = 0
        for _ in range(_BRANCHES):
            self._path, self._taken = self._pending.pop(), 0
            self._normal: Sequence[Num] = ()
            self._low = self._high = None
            axes = range(len(self.origin))
            value = integrand([Wave(self, {(self.unit(axis), 0): 1}) for axis in axes])
            for (powers, rate), coefficient in self.terms_of(value).items():
                total += coefficient * self._moment(powers, self.rates[rate])
            if not self._pending:
                return total
        raise NoClosedForm

    def unit(self, axis: int) -> Powers:
        return _raised(self.origin, axis, 1)

    def terms_of(self, value: Num) -> dict[Monomial, Num]:
        if not isinstance(value, Wave):
            return {(self.origin, 0): value}
        if value.integral is not self:
            raise NoClosedForm
        return value.terms

    def rate(self, form: tuple[Num, ...]) -> int:
        if all(c == 0 for c in form[len(self.origin) :]):
            form = form[: len(self.origin)]
        if form not in self.rates:
            self.rates.append(form)
        return self.rates.index(form)

    def is_positive(self, slopes: Sequence[Num], constant: Num) -> bool:
        """Whether slopes·G + constant > 0 on this branch, which splits if both can be."""
        self._require_linear(slopes)
        self._normal = self._normal or slopes
        axis = max(range(len(slopes)), key=lambda k: abs(float(self._normal[k])))
        scale = self.field.div(slopes[axis], self._normal[axis])
        for k, (slope, component) in enumerate(zip(slopes, self._normal, strict=True)):
            if slopes is not self._normal and k != axis and not slope == scale * component:  # noqa: SIM201
                if not self.field.alike(slope, scale * component):
                    raise NoClosedForm
                self.certain = False
        return self._is_above(self.field.div(-constant, scale)) == (_sign(scale) > 0)

    def _require_linear(self, form: Sequence[Num]) -> None:
        if len(form) > len(self.origin):
            raise NoClosedForm

    def _is_above(self, level: Num) -> bool:
        if self._low is not None and level <= self._low:
            return True
        if self._high is not None and level >= self._high:
            return False
        if self._taken == len(self._path):
            self._pending.append([*self._path, False])
            self._path.append(True)
        above, self._taken = self._path[self._taken], self._taken + 1
        if above:
            self._low = level if self._low is None else self.field.maximum(level, self._low)
        else:
            self._high = level if self._high is None else -self.field.maximum(-level, -self._high)
        return above

    def _moment(self, powers: Powers, rate: Sequence[Num]) -> Num:
        """E[G^powers exp(rate·G)] on the slab. Tilting moves the mean of G to the rate."""
        self._require_linear(rate)
        field, normal = self.field, self._normal
        mass: Num = 1
        faces: list[tuple[Num, Callable[[Powers], Num]]] = []
        if self._low is not None or self._high is not None:
            variance, centre = _dot(normal, normal), _dot(normal, rate)
            width = field.sqrt(2 * variance)
            high = self._high
            if self._low is not None and high is not None:
                high = field.maximum(self._low, high)
            mass = 1 if self._low is None else 0
            for side, level in ((1, self._low), (-1, high)):
                if level is not None:
                    z = field.div(level - centre, width)
                    mass += side * field.div(field.erfc(z), 2)
                    if any(powers):
                        density = field.div(field.exp(-z * z), width * field.sqrt(field.pi()))
                        shift = field.div(level - centre, variance)
                        mean = [r + u * shift for r, u in zip(rate, normal, strict=True)]
                        faces.append((side * density, self._on_face(mean, variance)))

        @cache
        def moment(p: Powers) -> Num:
            """Stein's identity, with a term for each face of the slab."""
            axis = next((k for k, power in enumerate(p) if power), None)
            if axis is None:
                return mass
            q = _raised(p, axis, -1)
            total = rate[axis] * moment(q) + (q[axis] and q[axis] * moment(_raised(q, axis, -1)))
            return total + sum(normal[axis] * density * face(q) for density, face in faces)

        return field.exp(field.div(_dot(rate, rate), 2)) * moment(powers)

    def _on_face(self, mean: Sequence[Num], variance: Num) -> Callable[[Powers], Num]:
        """The moments of G given its component along the normal."""
        normal = self._normal

        @cache
        def moment(p: Powers) -> Num:
            axis = next((k for k, power in enumerate(p) if power), None)
            if axis is None:
                return 1
            q = _raised(p, axis, -1)
            return mean[axis] * moment(q) + sum(
                ((k == axis) - self.field.div(normal[axis] * normal[k], variance))
                * (power * moment(_raised(q, k, -1)))
                for k, power in enumerate(q)
                if power
            )

        return moment


def _raised(powers: Powers, axis: int, by: int) -> Powers:
    return (*powers[:axis], powers[axis] + by, *powers[axis + 1 :])


def _dot(u: Sequence[Num], v: Sequence[Num]) -> Num:
    return sum(a * b for a, b in zip(u, v, strict=True))


def _added(u: Sequence[Num], v: Sequence[Num]) -> tuple[Num, ...]:
    return tuple(a + b for a, b in zip_longest(u, v, fillvalue=0))


def _sign(x: Num) -> int:
    if not (x > 0 or x < 0):
        raise NoClosedForm
    return 1 if x > 0 else -1


class Wave(Symbolic):
    """A sum of terms c·G^powers·exp(rate·G) that is not constant."""

    def __init__(self, integral: Integral, terms: dict[Monomial, Num]) -> None:
        self.integral, self.terms = integral, terms

    def _made(self, terms: dict[Monomial, Num]) -> Num:
        terms = {monomial: c for monomial, c in terms.items() if not c == 0}  # noqa: SIM201
        if len(terms) > _MONOMIALS:
            raise NoClosedForm
        constant = (self.integral.origin, 0)
        return terms.get(constant, 0) if terms.keys() <= {constant} else Wave(self.integral, terms)

    def __add__(self, other: Num) -> Num:
        terms = dict(self.terms)
        for monomial, c in self.integral.terms_of(other).items():
            terms[monomial] = terms[monomial] + c if monomial in terms else c
        return self._made(terms)

    def __mul__(self, other: Num) -> Num:
        if not isinstance(other, Wave):
            return self._made({monomial: c * other for monomial, c in self.terms.items()})
        rates, terms = self.integral.rates, dict[Monomial, Num]()
        for (p, r), a in self.terms.items():
            for (q, s), b in self.integral.terms_of(other).items():
                rate = self.integral.rate(_added(rates[r], rates[s])) if r and s else r + s
                monomial = _added(p, q), rate
                terms[monomial] = terms.get(monomial, 0) + a * b
        return self._made(terms)

    __radd__, __rmul__ = __add__, __mul__

    def __sub__(self, other: Num) -> Num:
        return self + -other

    def __rsub__(self, other: Num) -> Num:
        return -self + other

    def __truediv__(self, other: Num) -> Num:
        return self * (1 / other if isinstance(other, Wave) else self.integral.field.div(1, other))

    def __rtruediv__(self, other: Num) -> Num:
        c, rate = self._exponential()
        return self._wave(self.integral.field.div(1, c), [-r for r in rate]) * other

    def apply(self, name: str) -> Num:
        field = self.integral.field
        if name == "sign":
            return self._sign()
        if name == "exp" and not any(rate for _, rate in self.terms):
            if any(sum(powers) > 2 for powers, _ in self.terms):
                raise NoClosedForm
            constant = self.terms.get((self.integral.origin, 0), 0)
            form = [self.terms.get((powers, 0), 0) for powers in self.integral.basis]
            return self._wave(field.exp(constant), form)
        c, rate = self._exponential()
        if name == "sqrt" and c > 0:
            return self._wave(field.sqrt(c), [field.div(r, 2) for r in rate])
        if name == "log" and c > 0:
            terms = {(powers, 0): r for powers, r in zip(self.integral.basis, rate, strict=False)}
            return self._made(terms) + field.log(c)
        raise NoClosedForm

    def _wave(self, c: Num, rate: Sequence[Num]) -> Num:
        return self._made({(self.integral.origin, self.integral.rate(tuple(rate))): c})

    def _exponential(self) -> tuple[Num, Sequence[Num]]:
        ((powers, rate), c), *others = self.terms.items()
        if others or any(powers):
            raise NoClosedForm
        return c, self.integral.rates[rate]

    def _linear(self) -> tuple[list[Num], Num]:
        """The slopes and the constant of the polynomial that multiplies a common exponential."""
        slopes: list[Num] = list(self.integral.origin)
        constant = 0
        for (powers, _), c in self.terms.items():
            if sum(powers) > 1:
                raise NoClosedForm
            if any(powers):
                slopes[powers.index(1)] = c
            else:
                constant = c
        return slopes, constant

    def _sign(self) -> int:
        integral, monomials = self.integral, list(self.terms)
        if not any(any(powers) for powers, _ in monomials):
            signs = [_sign(c) for c in self.terms.values()]
            if len(set(signs)) == 1:
                return signs[0]
            if len(signs) == 2:
                (a, b), (r, s) = self.terms.values(), (integral.rates[m[1]] for m in monomials)
                slopes = integral.rates[integral.rate(_added(r, [-component for component in s]))]
                ahead = integral.is_positive(slopes, integral.field.log(integral.field.div(-a, b)))
                return signs[0] if ahead else signs[1]
        if len({rate for _, rate in monomials}) > 1:
            raise NoClosedForm
        return 1 if integral.is_positive(*self._linear()) else -1


def quadrature(integrand: Integrand, dimension: int) -> Num:
    """A ball around the Gauss-Hermite estimate. Its radius is a guess, from a coarser rule."""
    if dimension not in _NODES:
        raise Imprecise
    fine, coarse = (
        sum(weight * integrand(node) for node, weight in _rule(count, dimension))
        for count in (_NODES[dimension], _NODES[dimension] // 2 + 1)
    )
    return fine + arb(0, arb(4 * abs(fine - coarse) + (1 + abs(fine)) / 1000).upper())


def quadrature_nodes(dimension: int) -> int:
    return int(_NODES.get(dimension, 0) ** dimension)


@cache
def _rule(count: int, dimension: int) -> list[tuple[list[Num], Num]]:
    nodes, weights = np.polynomial.hermite_e.hermegauss(count)
    axis = list(zip(nodes.round(12).tolist(), (weights / weights.sum()).tolist(), strict=True))
    return [
        ([rational(x) for x, _ in entries], arb(math.prod(weight for _, weight in entries)))
        for entries in product(axis, repeat=dimension)
    ]
