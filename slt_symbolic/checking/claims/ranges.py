"""What a quantity is known to lie between before any theorem: a bound outside that is vacuous."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from math import inf
from typing import TypeAlias

from ...terms import Application, Binder, Named, Number, Operation, Range, Term, Variable
from ...terms.build import conjuncts

Interval: TypeAlias = tuple[float, float]
_ANY: Interval = (-inf, inf)


def trivial_range(term: Term, hypotheses: Sequence[Term]) -> Interval:
    """By interval arithmetic, from hypotheses such as 0 <= loss(h, Z[i]) <= 1."""
    limits: dict[Term, Interval] = {}
    for part in (part for hypothesis in hypotheses for part in conjuncts(hypothesis)):
        match ordered_sides(part):
            case Number(low), large:
                limits[_head(large)] = _float(low), limits.get(_head(large), _ANY)[1]
            case small, Number(high):
                limits[_head(small)] = limits.get(_head(small), _ANY)[0], _float(high)
    return _range(term, limits)


def ordered_sides(relation: Term) -> tuple[Term, Term] | None:
    """The smaller and the larger side of an inequality."""
    match relation:
        case Operation("le" | "lt", (small, large)) | Operation("ge" | "gt", (large, small)):
            return small, large
    return None


def _float(number: Fraction) -> float:
    return float(number) if abs(number) < 1e300 else inf if number > 0 else -inf


def _head(term: Term) -> Term:
    """The function, if a hypothesis on this term is one on all the values that it takes."""

    def is_any(argument: Term) -> bool:
        return isinstance(head := _head(argument), Variable) and head.universal

    return term.function if isinstance(term, Application) and all(map(is_any, term.args)) else term


def _range(term: Term, limits: dict[Term, Interval]) -> Interval:
    match term:
        case Number(value):
            return _float(value), _float(value)
        case Named("TV"):  # a difference of probabilities, which its formula does not show
            return 0, 1
        case Named(body=body) | Binder("E" | "sup" | "inf", _, body):
            return _range(body, limits)
        case Operation("div", (Binder("sum", (Variable(sort=Range(size)),), body), count)) | (
            Operation(
                "mul",
                (
                    Operation("div", (Number(1), count)),
                    Binder("sum", (Variable(sort=Range(size)),), body),
                ),
            )
        ) if size == count:
            return _range(body, limits)
        case Operation("ite", (_, *branches)) | Operation("max" | "min", [*branches]):
            lows, highs = zip(*(_range(branch, limits) for branch in branches), strict=True)
            return min(lows), max(highs)
        case Operation("add" | "sub" as name, (first, second)):
            (a, b), (c, d) = _range(first, limits), _range(second, limits)
            return (a + c, b + d) if name == "add" else (a - d, b - c)
        case Operation("abs", (inner,)):
            return 0, max(map(abs, _range(inner, limits)))
        case Operation("pow", (inner, Number(2))):
            largest = max(map(abs, _range(inner, limits)))
            return 0, largest * largest
        case Application(function) if function in limits:
            return limits[function]
    return limits.get(term, _ANY)
