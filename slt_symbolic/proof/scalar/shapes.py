"""Looking at terms, and rebuilding them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import count
from typing import NamedTuple, TypeAlias, TypeVar

from ...kernel import expand
from ...kernel.abbreviations import spelled_out
from ...kernel.polynomial import Polynomial
from ...kernel.rational import is_field_operation
from ...terms import INTEGER, REAL, Number, Operation, Sort, Term, Variable, op, ordered
from ...terms.build import TRUE, ZERO, Eq, Ne
from ...terms.sorts import is_numeric

Subterm = TypeVar("Subterm", bound=Term)

#: The signs that a number may have.
Signs: TypeAlias = frozenset[int]
POSITIVE, NEGATIVE, NULL = frozenset({1}), frozenset({-1}), frozenset({0})
NONNEGATIVE, NONPOSITIVE, NONZERO = POSITIVE | NULL, NEGATIVE | NULL, POSITIVE | NEGATIVE
ANY = NONZERO | NULL

PIECEWISE = frozenset({"abs", "sign", "min", "max", "ite"})
DISCRETE = frozenset({"floor", "factorial", "binomial"})
_OPPOSITE = {"le": "gt", "lt": "ge", "ge": "lt", "gt": "le", "eq": "ne", "ne": "eq"}
_SIGNS = {"le": NONNEGATIVE, "lt": POSITIVE, "eq": NULL, "ne": NONZERO}


class Comparison(NamedTuple):
    """The proposition that the gap has one of the signs. An inequality's gap is not negative."""

    gap: Term
    signs: Signs

    @property
    def strict(self) -> bool:
        return self.signs == POSITIVE

    @property
    def is_inequality(self) -> bool:
        return self.signs in (POSITIVE, NONNEGATIVE)


@lru_cache(maxsize=1 << 12)
def comparison(proposition: Term) -> Comparison | None:
    match proposition:
        case Operation("not", (Operation(name, args),)) if name in _OPPOSITE:
            return comparison(op(_OPPOSITE[name], *args))
        case Operation("ge" | "gt" as name, (a, b)):
            return comparison(b <= a if name == "ge" else b < a)
        case Operation("eq" | "ne" as name, (a, b)) if is_numeric(a.sort):
            return Comparison(minus(a, b), _SIGNS[name])
        case Operation("le" | "lt" as name, (a, b)):
            return Comparison(minus(b, a), _SIGNS[name])
    return None


def has_signs(term: Term, signs: Signs) -> Term:
    """The proposition that the term has one of the signs."""
    if signs in (POSITIVE, NONNEGATIVE):
        return op("le" if 0 in signs else "lt", ZERO, term)
    if signs in (NEGATIVE, NONPOSITIVE):
        return op("le" if 0 in signs else "lt", term, ZERO)
    return TRUE if signs == ANY else Eq(term, 0) if signs == NULL else Ne(term, 0)


def below(small: Term, large: Term, strict: bool) -> Term:
    return small < large if strict else small <= large


def beyond(x: Term, edge: Term, side: int, strict: bool) -> Term:
    """That x is above the edge if the side is 1, and below it if the side is -1."""
    return below(edge, x, strict) if side > 0 else below(x, edge, strict)


def negation(proposition: Term) -> Term:
    match proposition:
        case Operation("not", (opposite,)):
            return opposite
        case Operation(name, args) if name in _OPPOSITE:
            return op(_OPPOSITE[name], *args)
        case Operation("and" | "or" as name, args):
            return op("or" if name == "and" else "and", *map(negation, args))
        case Operation("implies", (condition, conclusion)):
            return condition & negation(conclusion)
    return ~proposition


def minus(a: Term, b: Term) -> Term:
    return a if b == ZERO else negative(b) if a == ZERO else a - b


def negative(term: Term) -> Term:
    match term:
        case Operation("neg", (opposite,)):
            return opposite
        case Number(value):
            return Number(-value)
    return -term


def head(term: Term) -> str:
    return term.name if isinstance(term, Operation) else ""


def replace(term: Term, values: Mapping[Subterm, Term]) -> Term:
    """Replace subterms, whatever their sorts. Binders and applications stay as they are."""
    done: dict[Term, Term] = dict(values.items())

    def visit(part: Term) -> Term:
        if part not in done:
            args = tuple(map(visit, part.args)) if isinstance(part, Operation) else part.children
            done[part] = part if args == part.children else part.with_children(*args)
        return done[part]

    return visit(term)


@lru_cache(maxsize=1 << 12)
def atoms(term: Term) -> tuple[Term, ...]:
    """The outermost subterms that are neither numbers nor built by +, -, *, / and whole powers."""
    if is_field_operation(term):
        return tuple(dict.fromkeys(atom for child in term.children for atom in atoms(child)))
    return () if isinstance(term, Number) else (term,)


@lru_cache(maxsize=1 << 12)
def functions(term: Term) -> tuple[Operation, ...]:
    """The numeric atoms at any depth that are not variables, innermost first and spelled out."""
    if not isinstance(term, Operation):
        return ()
    if (spelled := spelled_out(term)) is not None:
        return functions(spelled)
    inner = [function for child in term.args for function in functions(child)]
    own = [term] if is_numeric(term.sort) and not is_field_operation(term) else []
    return tuple(dict.fromkeys([*inner, *own]))


def is_algebraic(term: Term) -> bool:
    """Whether Z3 knows all there is to know of the term's functions."""
    return all(f.name == "sqrt" or f.name in PIECEWISE for f in functions(term))


@lru_cache(maxsize=1 << 14)
def size(term: Term) -> int:
    return 1 + sum(map(size, term.children))


def variables(*terms: Term) -> tuple[Variable, ...]:
    free = frozenset().union(*(term.free for term in terms))
    return ordered(v for v in free if v.universal and not v.law and v.sort in (REAL, INTEGER))


@lru_cache(maxsize=1 << 10)
def universal(name: str, sort: Sort = REAL) -> Variable:
    return Variable(name, sort, universal=True)


def unused(stems: str, terms: Iterable[Term], sort: Sort = REAL) -> Variable:
    """A universal, named by one of some letters, that would display like nothing in the terms."""
    taken = {variable.name.partition("#")[0] for term in terms for variable in term.free}
    names: Iterator[str] = (f"{stem}{number or ''}" for number in count() for stem in stems)
    return universal(next(name for name in names if name not in taken), sort)


@lru_cache(maxsize=1 << 12)
def linear_in(hypothesis: Term, x: Variable) -> tuple[Term, Term] | None:
    """The a and b for which a comparison's gap is a*x + b."""
    if (found := comparison(hypothesis)) is None or not (found.is_inequality or 0 in found.signs):
        return None
    slope, rest = [], []
    for monomial, scale in expand(found.gap):
        others = tuple(factor for factor in monomial if x not in factor[0].free)
        if len(others) == len(monomial):
            rest.append((monomial, scale))
        elif len(others) + 1 == len(monomial) and dict(monomial).get(x) == 1:
            slope.append((others, scale))
        else:
            return None
    return Polynomial(slope).term, Polynomial(rest).term
