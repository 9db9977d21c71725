"""The kernel's own semantics, on small exact models: x/0 is 0, so every term has a value.

The validator stops at 1/0, and so cannot tell whether a rule is right there.
"""

import itertools
import math
import operator
import random
from fractions import Fraction

from slt_symbolic.terms import (
    BOOL,
    INTEGER,
    REAL,
    SIGN,
    SIZE,
    Application,
    Binder,
    Class,
    Map,
    Named,
    Number,
    Operation,
    Range,
    Variable,
    ordered,
)

_OPERATORS = {
    **{name: getattr(operator, name) for name in ("add", "sub", "mul", "neg", "abs")},
    **{name: getattr(operator, name) for name in ("le", "lt", "ge", "gt", "eq", "ne")},
    "div": lambda a, b: Fraction(a) / b if b else 0,
    "pow": lambda a, b: Fraction(a) ** b if a or b >= 0 else 0,
    "min": min,
    "max": max,
    "floor": math.floor,
    "ceiling": math.ceil,
    "sign": lambda a: (a > 0) - (a < 0),
    "ite": lambda condition, then, otherwise: then if condition else otherwise,
    "true": lambda: True,
    "false": lambda: False,
    "not": operator.not_,
    "implies": lambda a, b: not a or b,
    "and": lambda *parts: all(parts),
    "or": lambda *parts: any(parts),
}
_FOLDS = {"sum": sum, "prod": math.prod, "sup": max, "inf": min, "all": all, "exists": any}
_MEMBERS = {
    REAL: (0, 1, -1, 2, -3, Fraction(1, 2), Fraction(-3, 2)),
    INTEGER: tuple(range(-2, 4)),
    SIZE: (1, 2, 2),
    SIGN: (-1, 1),
    BOOL: (False, True),
}
_COIN = (Fraction(1, 3), Fraction(2, 3))


class Model:
    """Values for all parameters and laws, as a function of a seed.

    ``All`` over numbers looks at a few only, so give it no proposition that depends on that.
    """

    def __init__(self, seed):
        self.seed = seed
        self._known, self._laws = {}, {}

    def holds(self, proposition):
        """Whether it is true at every value of its universals and blocks."""
        universals = ordered(v for v in proposition.free if v.universal)
        points = itertools.product(*map(self._range, universals))
        return all(self.value(proposition, dict(zip(universals, p, strict=True))) for p in points)

    def value(self, term, at):
        key = term.digest, *(at[v] for v in term.free if v.universal), term.free
        if key not in self._known:
            self._known[key] = self._evaluate(term, at)
        return self._known[key]

    def _evaluate(self, term, at):
        match term:
            case Number(value):
                return value
            case Variable():
                return at[term] if term.universal else self._arbitrary(term.sort, term.digest)
            case Named(body=body):
                return self.value(body, at)
            case Operation(name, args):
                return _OPERATORS[name](*(self.value(arg, at) for arg in args))
            case Application(function, args):
                table, values = self.value(function, at), [self.value(arg, at) for arg in args]
                return table[int(values[0]) - 1] if isinstance(table, tuple) else table(*values)
            case Binder("E", blocks, body):
                return sum(
                    math.prod(weight for _, weight in outcome)
                    * self.value(
                        body, at | {b: v for b, (v, _) in zip(blocks, outcome, strict=True)}
                    )
                    for outcome in itertools.product(*map(self._outcomes, blocks))
                )
            case Binder("lam", (variable,), body) if not isinstance(variable.sort, Range):
                return lambda value: self.value(body, at | {variable: value})
            case Binder(kind, (variable,), body):
                values = [self.value(body, at | {variable: v}) for v in self._range(variable)]
                return tuple(values) if kind == "lam" else _FOLDS[kind](values)

    def _range(self, variable):
        if variable.law:
            return [value for value, _ in self._outcomes(variable)]
        return self._members(variable.sort)

    def _members(self, sort):
        if isinstance(sort, Range):
            return range(1, int(self.value(sort.size, {})) + 1)
        return (1, 2) if isinstance(sort, Class) else _MEMBERS[sort]

    def _arbitrary(self, sort, *key):
        """A vector is a tuple, and any other function a Python function."""
        match sort:
            case Map((Range() as indices,), values):
                return tuple(self._arbitrary(values, *key, i) for i in self._members(indices))
            case Map(_, values):
                return lambda *args: self._arbitrary(values, *key, _text(args))
        return random.Random(repr((self.seed, key))).choice(self._members(sort))

    def _outcomes(self, block):
        """Each value of the block, with its probability."""
        if block not in self._laws:
            self._laws[block] = self._law(block)
        return self._laws[block]

    def _law(self, block):
        law = block.law
        if block.is_sample:
            return _product(
                [self._outcomes(block.draw("draw")) for _ in self._members(block.sort.domain[0])]
            )
        if law.kind == "rademacher":
            return [(-1, Fraction(1, 2)), (1, Fraction(1, 2))]
        atoms = [(self._arbitrary(law.sort, law.name, weight), weight) for weight in _COIN]
        if law.kind == "independent":
            coordinates = zip(*(vector for vector, _ in atoms), strict=True)
            return _product([list(zip(values, _COIN, strict=True)) for values in coordinates])
        return atoms


def _product(laws):
    return [
        (tuple(value for value, _ in outcome), math.prod(weight for _, weight in outcome))
        for outcome in itertools.product(*laws)
    ]


def _text(value):
    return tuple(map(_text, value)) if isinstance(value, tuple) else str(Fraction(value))
