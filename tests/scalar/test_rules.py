"""The kernel's rules that the scalar prover leans on most, and their side conditions."""

from fractions import Fraction

import pytest
import sympy

from slt_symbolic.kernel import (
    Refused,
    arithmetic,
    assume,
    axiom,
    cancel,
    derivative,
    modus_ponens,
)
from slt_symbolic.terms import REAL, op
from slt_symbolic.terms.build import ONE, Element, Eq, Implies, Integer, Real, exp, sqrt

x, y, n = Element("x", REAL), Real("y"), Integer("n")


@pytest.mark.parametrize(
    ("left", "right", "condition"),
    [
        ((x**2 - 1) / (x - 1), x + 1, x > 1),
        (x**-1 * x, ONE, x > 0),
        (sqrt(x) ** 2, x, x >= 0),
        (sqrt(1 / y) ** 2 * y, ONE, y > 0),
        (exp(x / x), exp(x / x) * y / y, y > 0),
    ],
    ids=str,
)
def test_cancelling_holds_only_under_its_conditions(left, right, condition):
    rule = cancel(left, right)
    assert arithmetic(Eq(left, right), [rule, assume(condition)])
    with pytest.raises(Refused):
        arithmetic(Eq(left, right), [rule])


@pytest.mark.parametrize(
    ("left", "right"),
    [(sqrt(x**2), x), (exp(x / 2), exp(x)), (1 / (x - x), 1 / (y - y) + 1), (exp(x * y), exp(x))],
    ids=str,
)
def test_different_functions_do_not_cancel(left, right):
    with pytest.raises(Refused):
        cancel(left, right)


def test_modus_ponens_does_not_run_backwards_or_choose_a_case():
    rule = assume(Implies(x > 1, y > 0))
    assert modus_ponens(Implies(x > 1, y > 0), [rule])
    for goal in (Implies(y > 0, x > 1), Implies((x > 1) | (x < 0), y > 0)):
        with pytest.raises(Refused):
            modus_ponens(goal, [rule])


def test_only_an_even_integer_power_of_minus_one_is_one():
    assert arithmetic(Eq((-1) ** (2 * n), 1), [axiom("pow_even", n)])
    with pytest.raises(Refused):
        arithmetic(y > 0, [axiom("pow_even", Fraction(1, 2))])


INNER = x**2 / 3 + y * x
NAMES = ["neg", "abs", "sqrt", "exp", "log", "xlogx", "cosh", "sinh", "tanh", "artanh"]


@pytest.mark.parametrize(
    "f", [*(op(name, INNER) for name in NAMES), INNER**x, x / INNER - x, INNER**-2], ids=str
)
def test_the_table_of_derivatives_agrees_with_sympy(f):
    point = {sympy.sympify(x): sympy.Rational(1, 2), sympy.sympify(y): sympy.Rational(2, 7)}
    error = sympy.sympify(derivative(f, x)) - sympy.diff(sympy.sympify(f), sympy.sympify(x))
    assert abs(error.subs(point).evalf(30)) < 1e-25
