"""Closed terms, handled exactly: tidied for the reader, and recognised as 0."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import sympy

from ..terms import Number, Operation, Term, unfold
from ..terms.build import ONE, ZERO
from ..terms.sorts import is_numeric
from .arithmetic import Imprecise, NoValue, Num, fraction, height, is_exact
from .compiler import Compiler

#: Limits under which SymPy's expansion stays quick.
_PARTS, _NUMBER_BITS, _POWER, _ARGUMENT = 80, 70, 12, 200


def _evaluated(term: Term) -> Num | None:
    try:
        return Compiler().function(term)(None)
    except (NoValue, Imprecise):
        return None


def tidied(term: Term) -> Term:
    """The term with its rational parts computed, and without factors 1 and summands 0."""
    term = term.with_children(*map(tidied, term.children))
    if not isinstance(term, Operation) or not is_numeric(term.sort):
        return term
    if all(isinstance(arg, Number) for arg in term.args) and is_exact(value := _evaluated(term)):
        return Number(fraction(value))
    match term.name, term.args:
        case "mul", (a, b) if ZERO in (a, b):
            return ZERO
        case "mul" | "add" as name, (a, b) if a == (ONE if name == "mul" else ZERO):
            return b
        case "mul" | "div" | "pow", (a, b) if b == ONE:
            return a
        case "add" | "sub", (a, b) if b == ZERO:
            return a
    return term


def is_identically_zero(term: Term) -> bool:
    """Whether algebra shows a closed term, known to have a value, to be exactly 0.

    Balls cannot show that log(4) - 2*log(2) is 0, though they can show that it is not far off.
    """
    term = tidied(unfold(term))
    parts = list(term.walk())
    if len(parts) > _PARTS or not all(map(_is_modest, parts)):
        return False
    steps: tuple[Callable[[Any], Any], ...] = (
        lambda x: x.rewrite(sympy.cosh, sympy.sinh, sympy.tanh, sympy.exp),
        lambda x: sympy.expand_log(x, factor=True),
        lambda x: sympy.numer(sympy.together(x)),
    )
    expression = sympy.sympify(term)
    for step in steps:
        expression = sympy.expand(step(expression))
        if expression == 0:
            return True
    return False


def _is_modest(part: Term) -> bool:
    match part:
        case Number(value):
            return max(height(value.numerator), height(value.denominator)) <= _NUMBER_BITS
        case Operation("pow", (_, x)):
            limit = _POWER
        case Operation("exp" | "cosh" | "sinh" | "tanh" | "factorial" | "binomial", (x, *_)):
            limit = _ARGUMENT
        case _:
            return True
    size = _evaluated(x)
    return size is not None and bool(abs(size) <= limit)
