"""Terms as SymPy expressions.

SymPy simplifies as it builds, so the result has the term's value only where the term is defined.
"""

from __future__ import annotations

import operator
from collections.abc import Callable
from typing import Any

import sympy
from sympy.core.symbol import Str

from .errors import TermError
from .nodes import Application, Binder, Named, Number, Operation, Term, Variable
from .sorts import BOOL, INTEGER, REAL, SIGN, SIZE, Map, Range, Sort

#: In ``Variable.assumptions``: the symbol did not say that it is real.
UNDECLARED = "undeclared"


class Carrier(sympy.Symbol):  # type: ignore[misc]
    """A symbol for a variable that SymPy's assumptions cannot describe: an index, a block."""

    __slots__ = ("variable",)
    variable: Variable

    def __new__(cls, variable: Variable) -> Any:
        self = sympy.Symbol.__xnew__(cls, variable.name, **_assumptions(variable.sort))
        self.variable = variable
        return self

    def __getnewargs_ex__(self) -> tuple[tuple[Variable], dict[str, bool]]:
        return (self.variable,), {}

    def _hashable_content(self) -> tuple[Any, ...]:
        return (*super()._hashable_content(), self.variable.digest)


class Applied(sympy.Function):  # type: ignore[misc]
    """An unknown function, the first argument, at the other arguments."""

    def _sympystr(self, printer: Any) -> str:
        function, *args = map(printer.doprint, self.args)
        return f"{function}({', '.join(args)})"


class Bound(sympy.Expr):  # type: ignore[misc]
    """A binder that SymPy lacks, with the arguments (kind, variables, body)."""

    is_commutative = True

    @property
    def free_symbols(self) -> Any:
        _, variables, body = self.args
        return {
            symbol
            for symbol in body.free_symbols
            if not any(getattr(symbol, "base", symbol).has(bound) for bound in variables)
        }

    def _eval_derivative(self, symbol: Any) -> Any:
        kind, variables, body = self.args
        return Bound(kind, variables, body.diff(symbol)) if kind.name == "E" else None

    def _sympystr(self, printer: Any) -> str:
        kind, variables, body = self.args
        bound = ", ".join(map(printer.doprint, variables))
        return f"{kind.name.capitalize()}[{bound}]({printer.doprint(body)})"


def _assumptions(sort: Sort) -> dict[str, bool]:
    if sort == SIZE or isinstance(sort, Range):
        return {"integer": True, "positive": True}
    if sort in (INTEGER, SIGN):
        return {"integer": True}
    return {"real": True} if sort == REAL else {}


def _shape(sort: Sort) -> list[Term] | None:
    """The sizes of a vector's or a matrix's axes."""
    if not isinstance(sort, Map) or sort.codomain not in (REAL, INTEGER, SIZE, SIGN):
        return None
    sizes = [axis.size for axis in sort.domain if isinstance(axis, Range)]
    return sizes if len(sizes) == len(sort.domain) else None


def symbol_of(variable: Variable) -> Any:
    """The Symbol or IndexedBase of a variable. A parameter gets the one its user would write."""
    sort, shape = variable.sort, _shape(variable.sort)
    values = sort.codomain if shape and isinstance(sort, Map) else sort
    if variable.universal or values not in (REAL, INTEGER, SIZE):
        label = Carrier(variable)
    else:
        declared = dict.fromkeys(variable.assumptions, True)
        assumptions = {} if declared.pop(UNDECLARED, False) else _assumptions(values) | declared
        label = sympy.Symbol(variable.name, **assumptions)
    return sympy.IndexedBase(label, shape=tuple(map(to_sympy, shape))) if shape else label


#: The operators that SymPy has a class for, and that therefore translate both ways.
SHARED: dict[str, Any] = {
    "exp": sympy.exp,
    "log": sympy.log,
    "abs": sympy.Abs,
    "sign": sympy.sign,
    "floor": sympy.floor,
    "ceiling": sympy.ceiling,
    "factorial": sympy.factorial,
    "binomial": sympy.binomial,
    "cosh": sympy.cosh,
    "sinh": sympy.sinh,
    "tanh": sympy.tanh,
    "artanh": sympy.atanh,
    "min": sympy.Min,
    "max": sympy.Max,
    "le": sympy.Le,
    "lt": sympy.Lt,
    "ge": sympy.Ge,
    "gt": sympy.Gt,
    "eq": sympy.Eq,
    "ne": sympy.Ne,
    "and": sympy.And,
    "or": sympy.Or,
    "not": sympy.Not,
    "implies": sympy.Implies,
}

_OPERATORS: dict[str, Callable[..., Any]] = SHARED | {
    "add": operator.add,
    "sub": operator.sub,
    "mul": operator.mul,
    "div": operator.truediv,
    "pow": operator.pow,
    "neg": operator.neg,
    "sqrt": sympy.sqrt,
    "xlogx": lambda x: sympy.Piecewise((0, sympy.Eq(x, 0)), (x * sympy.log(x), True)),
    "ite": lambda test, then, otherwise: sympy.Piecewise((then, test), (otherwise, True)),
    "e": lambda: sympy.E,
    "pi": lambda: sympy.pi,
    "true": lambda: sympy.true,
    "false": lambda: sympy.false,
}


def to_sympy(term: Term) -> Any:
    """The term as a SymPy expression, with its definitions unfolded."""
    match term:
        case Number(value):
            return sympy.Rational(value.numerator, value.denominator)
        case Variable():
            return symbol_of(term)
        case Named(body=body):
            return to_sympy(body)
        case Operation(name, args):
            try:
                return _OPERATORS[name](*map(to_sympy, args))
            except (TypeError, ValueError) as error:  # such as a comparison with 1/0
                raise TermError(f"SymPy cannot represent {term}: {error}") from error
        case Application(function, args):
            head, lowered = to_sympy(function), tuple(map(to_sympy, args))
            value = (
                head[lowered] if isinstance(head, sympy.IndexedBase) else Applied(head, *lowered)
            )
            return _truth(value) if term.sort == BOOL else value
        case Binder("sum" | "prod" as kind, (Variable(sort=Range(size)) as index,), body):
            limits = (symbol_of(index), 1, to_sympy(size))
            return (sympy.Sum if kind == "sum" else sympy.Product)(to_sympy(body), limits)
    assert isinstance(term, Binder)
    variables = sympy.Tuple(*(Carrier(variable) for variable in term.variables))
    value = Bound(Str(term.kind), variables, to_sympy(term.body))
    return _truth(value) if term.sort == BOOL else value


def _truth(value: Any) -> Any:
    # SymPy's conditions must be relations, so an opaque proposition is written as "it is 1".
    return sympy.Eq(value, 1, evaluate=False)
