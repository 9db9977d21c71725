"""The functions with a gap's sign that are worth differentiating."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from ...kernel import Refused, derivative
from ...terms import Term, Variable
from ...terms.build import ONE, ZERO, xlogx
from .algebra import opposite, power, product, ratio, tidy, total
from .context import Context
from .inference import Proof
from .reduction import from_factors
from .shapes import (
    DISCRETE,
    PIECEWISE,
    functions,
    head,
    replace,
    variables,
)


class Scaled(NamedTuple):
    """A gap as ``f * scale`` with a positive scale, and f as a function of x."""

    f: Term
    scale: Term
    x: Variable

    @property
    def slope(self) -> Term:
        return derivative(self.f, self.x)

    def at(self, value: Term) -> Term:
        return replace(self.f, {self.x: value})


def scalings(context: Context, gap: Term) -> list[Scaled]:
    """Dividing by a coefficient leaves its atom alone, so that differentiating removes it."""
    return context.once(_scalings, gap)


def _scalings(context: Context, gap: Term) -> Iterator[Scaled]:
    polynomial = ratio(gap)
    leading = [polynomial.leading(g) for g in polynomial.generators]
    for x in variables(gap):
        if any(f.name in PIECEWISE | DISCRETE and x in f.free for f in functions(gap)):
            continue
        exponentials = [g for g in polynomial.generators if head(g) == "exp" and x in g.free]
        growing = polynomial.collected(exponentials.__contains__) if exponentials else []
        divisors = [ONE, *leading, *(monomial for monomial, _ in growing[:3])]
        for scale in dict.fromkeys(_positive_part(context, divisor, x) for divisor in divisors):
            with suppress(Refused):
                yield Scaled(_continuous(gap / scale), scale, x)


def _positive_part(context: Context, divisor: Term, x: Variable) -> Term:
    parts = [(part, k) for part, k in ratio(divisor).factored[1] if x in part.free]
    parts = [(part, k) for part, k in parts if head(part) == "log" or not _has_log(part)]
    signed = [(part, k, context.samples.sign(part)) for part, k in parts]
    return product(power(p if sign > 0 else opposite(p), k) for p, k, sign in signed if sign)


def _has_log(polynomial: Term) -> bool:
    return any(head(g) == "log" and g.free for g in ratio(polynomial).generators)


def _continuous(term: Term) -> Term:
    """The term, tidy, with u log u written so that it has a value where u is 0."""
    summands = []
    for monomial, weight in ratio(term).by_functions:
        if head(monomial) == "log" and monomial.free:
            (u,) = monomial.children
            if any(k > 0 and not tidy(part / u).free for part, k in ratio(weight).factored[1]):
                monomial, weight = xlogx(u), tidy(weight / u)
        summands.append(product([weight, monomial]))
    return total(summands)


def unscaled(context: Context, goal: Term, scaled: Scaled, proof: Proof) -> Proof:
    if scaled.scale == ONE:
        return from_factors(context, goal, scaled.f, [proof])
    positive = context.side(ZERO < scaled.scale)
    return from_factors(context, goal, scaled.f * scaled.scale, [proof, positive])
