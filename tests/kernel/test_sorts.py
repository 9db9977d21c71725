"""What the rules take for granted because no term that breaks it can be built."""

from fractions import Fraction

import pytest

from slt_symbolic.kernel import normalise
from slt_symbolic.terms import (
    INTEGER,
    REAL,
    SIGN,
    SIZE,
    Application,
    Binder,
    Definition,
    Law,
    Number,
    Operation,
    Variable,
    as_term,
    fits,
    rename_bound,
    substitute,
)
from slt_symbolic.terms.build import (
    E,
    Eq,
    Function,
    Index,
    Indices,
    Lam,
    Max,
    Parameter,
    Prod,
    Sum,
    Sup,
    Vectors,
    floor,
    ite,
    sign,
)

from .support import F, N, U, a, f, g, i, ill_formed, j, m, n, risk, sigma, t, x

# Each entry is a sort, a term in it, and a term that may lie outside.
MEMBERS = [
    (INTEGER, m * n - 3, m / 2),
    (INTEGER, floor(t), abs(t)),
    (INTEGER, m**2, m**-1),
    (INTEGER, n**2, n ** Fraction(1, 2)),
    (INTEGER, m**3, t**3),
    (INTEGER, as_term(-2), as_term(Fraction(1, 2))),
    (INTEGER, Sum(i, sigma[i]), Sum(i, a[i])),
    (INTEGER, Prod(i, i), E(sigma[1])),
    (INTEGER, ite(t > 0, m, 1), ite(t > 0, m, t)),
    (INTEGER, ite(t > 0, 1, m), ite(t > 0, t, m)),
    (SIZE, n * N + 1, n - 1),
    (SIZE, as_term(1), as_term(0)),
    (SIZE, Max(n, i), abs(m)),
    (SIZE, i, m),
    (SIZE, n**2, sigma[i] ** 3),
    (SIZE, 2 * n, floor(t)),
    (SIZE, n + n, Sum(i, m)),
    (SIGN, -sigma[i] * sigma[j], sigma[i] + sigma[j]),
    (SIGN, as_term(-1), sign(t)),
    (SIGN, as_term(1), as_term(0)),
    (Indices(n), n, N),
    (Indices(n), as_term(1), as_term(2)),
    (Indices(3), as_term(3), as_term(4)),
    (Indices(3), as_term(1), as_term(0)),
    (Indices(n), ite(t > 0, i, n), i + 1),
    (Indices(n), i, Index("i", N)),
    (REAL, i, f),
    (Vectors(n), sigma, Parameter("c", Vectors(N))),
    (Vectors(n), Lam(i, 1), Lam(Index("i", N), 1)),
    (Vectors(n, SIGN), Lam(i, -sigma[i]), Lam(i, a[i])),
    (Vectors(n, INTEGER), sigma, a),
]


@pytest.mark.parametrize(("sort", "inside", "outside"), MEMBERS, ids=str)
def test_a_term_fits_a_sort_only_if_every_value_does(sort, inside, outside):
    assert fits(inside, sort)
    assert not fits(outside, sort)


@pytest.mark.parametrize(
    "size",
    [
        as_term(0),
        n - 1,
        i,
        Function("count", F, values=SIZE)(Parameter("best", F)),
        ite(E(U) > 0, 1, 2),
        ite(Sup(f, risk(f)) > 0, 1, 2),
    ],
    ids=str,
)
def test_a_range_is_never_empty_and_hides_nothing(size):
    # Using a theorem would replace the law in Sum(i, 1) = ite(E U > 0, 1, 2) on the right only.
    with ill_formed("cannot end a range"):
        Index("r", size)


def test_a_range_may_end_at_a_definition():
    twice = Definition("twice", (), 2 * n)()
    assert normalise(Eq(Sum(Index("r", twice), 1), twice)).hypotheses == set()


ILL_FORMED = {
    "exact fraction": lambda: Number(0.5),
    "Python value": lambda: as_term(t == 1),
    "cannot be a parameter": lambda: Variable("U", REAL, False, U.law),
    "neither one draw": lambda: Variable("U", INTEGER, True, U.law),
    "needs a size": lambda: Variable("U", REAL, True, Law("L", "independent", REAL)),
    "one rademacher law": lambda: Variable("s", REAL, True, Law("Rademacher", "rademacher", REAL)),
    "not a random variable": lambda: t.copy(),
    "cannot take 1": lambda: Operation("add", (t,)),
    "condition of ite": lambda: ite(t, 1, 0),
    "chooses between values": lambda: ite(t > 0, a, a),
    "but f is of sort": lambda: Eq(t, f),
    "argument of add": lambda: t + f,
    "neither a function": lambda: t(1),
    "takes 1 argument": lambda: g(t, t),
    "argument of a ": lambda: a[n + 1],
    "argument of Lam": lambda: Lam(i, 1)[n + 1],
    "by substitution": lambda: Application(Lam(x, ite(x > 0, 2, 0)), (t,)),
    "twice": lambda: Binder("E", (U, U), U),
    "binds one variable": lambda: Binder("sum", (i, j), a[i]),
    "bind the parameter": lambda: Binder("all", (t,), t > 0),
    "x is not one": lambda: Binder("E", (x,), x),
    "bind the random variable": lambda: Lam(U, U),
    "runs over an index": lambda: Sum(m, 1),
    "no binder": lambda: Binder("integral", (i,), a[i]),
    "body of sum": lambda: Sum(i, a[i] > 0),
    "m is of sort integer": lambda: substitute(m + 1, {m: t}),
    "j cannot stand for": lambda: rename_bound(Sum(i, a[i] * a[j]), (j,)),
    "r cannot stand for": lambda: rename_bound(Sum(i, 1), (Index("r", N),)),
}


@pytest.mark.parametrize(("reason", "build"), ILL_FORMED.items(), ids=ILL_FORMED)
def test_an_ill_formed_term_does_not_exist(reason, build):
    with ill_formed(reason):
        build()
