"""Rule 13: the mean value theorem. SymPy differentiates."""

from __future__ import annotations

from functools import lru_cache

import sympy

from ..terms import (
    REAL,
    Number,
    Operation,
    Term,
    TermError,
    Variable,
    as_term,
    op,
    substitute,
    unfold,
)
from ..terms.build import TRUE, ZERO, All, Implies, Ne, conjunction, log
from .definedness import definedness, domain
from .errors import Refused, require
from .fact import Fact, _derive

_SMOOTH_WHERE_DEFINED = frozenset(
    {"add", "sub", "neg", "mul", "div", "exp", "log", "cosh", "sinh", "tanh", "artanh"}
)


def mean_value(f: Term, x: Variable, start: Term, end: Term, *, strict: bool = False) -> Fact:
    """f(start) <= f(end), if start <= end, f is continuous there, and f' >= 0 in between.

    The fact is ``start <= end and All(x, closed -> ...) and All(x, open -> ...) -> conclusion``.
    With ``strict``, each of those three inequalities is strict.
    """
    require(x.sort == REAL and x.universal and not x.law, f"{x} is not a real universal")
    require(x not in start.free | end.free, f"the ends of the interval mention {x}")
    f, order = unfold(f), "lt" if strict else "le"
    slope = derivative(f, x)
    inside = conjunction([_regular(f, x, smooth=True), definedness(slope), op(order, 0, slope)])
    premises = op(
        "and",
        op(order, start, end),
        All(x, Implies((start <= x) & (x <= end), _regular(f, x, smooth=False))),
        All(x, Implies((start < x) & (x < end), inside)),
    )
    return _derive(Implies(premises, op(order, substitute(f, {x: start}), substitute(f, {x: end}))))


@lru_cache(maxsize=1 << 12)
def derivative(f: Term, x: Variable) -> Term:
    """The derivative of f, wherever f is smooth and the result is defined."""
    _regular(f, x, smooth=True)
    symbols: dict[Term, Variable] = {x: Variable("x", REAL)}

    def scalar(term: Term) -> Term:
        if isinstance(term, Number):
            return term
        if term == x or x not in term.free:  # SymPy sees a constant, so cannot simplify it wrongly
            return symbols.setdefault(term, Variable(f"c{len(symbols)}", REAL))
        args = [scalar(child) for child in term.children]
        assert isinstance(term, Operation)
        return args[0] * log(args[0]) if term.name == "xlogx" else term.with_children(*args)

    try:
        slope = as_term(sympy.diff(scalar(f)._sympy_(), symbols[x]._sympy_()))
    except TermError as error:
        raise Refused(f"the derivative of {f} is not a term: {error}") from error
    return substitute(slope, {symbol: term for term, symbol in symbols.items()})


def _regular(f: Term, x: Variable, *, smooth: bool) -> Term:
    """A condition under which f is continuous, or smooth, as a function of x."""
    conditions = []
    pending = [f]
    while pending:
        term = pending.pop()
        if x in term.free and term != x:
            conditions.append(_regular_head(term, smooth=smooth))
            pending += term.children
    return conjunction(reversed(conditions))


def _regular_head(term: Term, *, smooth: bool) -> Term:
    match term:
        case Operation(name) if name in _SMOOTH_WHERE_DEFINED:
            return domain(term)
        case Operation("pow", (_, Number(power))) if power.denominator == 1:
            return domain(term)
        case Operation("pow", (base, power)):
            return base > 0 if smooth else (base > 0) | ((base >= 0) & (power > ZERO))
        case Operation("sqrt" | "xlogx", (u,)):
            return u > 0 if smooth else u >= 0
        case Operation("abs", (u,)):
            return Ne(u, 0) if smooth else TRUE
    raise Refused(f"{term} is not known to be differentiable")
