"""Truth and values at one point, and the agreement of the two evaluators."""

from fractions import Fraction

import mpmath
import pytest
from hypothesis import given
from hypothesis import strategies as st

from slt_symbolic.syntax import Scope, read
from slt_symbolic.terms import REAL, TermError, as_term
from slt_symbolic.terms.build import Element, Real
from slt_symbolic.validate import check_point, confirm, value_of

from .. import strategies


@pytest.mark.parametrize(
    ("claim", "truth"),
    [
        ("1/3 + 1/3 + 1/3 == 1", "true"),
        ("0**0 == 1 and (-2)**3 == -8 and 8**(2/3) == 4 and xlogx(0) == 0", "true"),
        ("binomial(3, 5) == 0 and binomial(3, -1) == 0 and binomial(5, 2) == 10", "true"),
        ("exp(1/10**80) > 1 + 1/10**80", "true"),
        ("log(4) <= 2*log(2)", "true"),
        ("log(4) < 2*log(2)", "false"),
        ("sqrt(2) <= 1.41421356237309504880168872420969807856967187537694807317667973799", "false"),
        ("floor(sqrt(2)**2) == 2", "undecided"),
        ("exp(1/10**1000) > 1", "undecided"),
        *((f"{term} > 0", "undefined") for term in ("1/0", "log(0)", "sqrt(-1)", "artanh(1)")),
        *((f"{term} > 0", "undefined") for term in ("0**-1", "(-8)**(1/3)", "factorial(1/2)")),
        ("binomial(-1, 0) > 0", "undefined"),
    ],
)
def test_closed_claims(claim, truth):
    assert check_point([], read(claim), {}).claim == truth


def test_a_point_may_hold_closed_terms():
    claim, point = read("exp(x) <= 1 + x + C*x**2"), {"x": 1, "C": read("E - 2")}
    assert check_point([], claim, point).claim == "true"
    assert check_point([], claim, point | {"C": read("E - 2 - 1/10**40")}).claim == "false"


def test_a_violated_hypothesis_is_named_and_gives_no_counterexample():
    checked = check_point([read("x > 0"), read("x < 1")], read("x**2 <= x"), {"x": 2})
    assert (checked.hypotheses, checked.claim) == (("true", "false"), "false")
    assert checked.counterexample is None


def test_one_point_does_not_establish_a_hypothesis_for_all_reals():
    u, x = Element("u", REAL), Real("x")
    checked = check_point([u <= x], x < 0, {u: 0, x: 1})
    assert (checked.hypotheses, checked.counterexample) == (("undecided",), None)


def test_values():
    assert value_of(read("E - 2"), {}, 20).decimal == "0.71828182845904523536"
    assert value_of(read("x/3"), {"x": 1}).exact == as_term(Fraction(1, 3))
    assert value_of(read("exp(x) - 1"), {"x": Fraction(1, 10**70)}, 5).decimal == "1e-70"
    assert value_of(read("log(x)"), {"x": 0}).undefined.condition == read("x > 0")


@pytest.mark.parametrize(
    ("point", "message"),
    [
        ({}, "no value to n"),
        ({"n": Fraction(1, 2)}, "n is of sort integer"),
        ({"n": Real("y")}, "must be a closed term"),
        ({"n": read("log(0)")}, "not a real number"),
    ],
)
def test_a_bad_point_is_refused(point, message):
    with pytest.raises(TermError, match=message):
        value_of(read("n + 1", Scope(integers=["n"])), point)


@strategies.QUICK
@given(strategies.numbers(binders=False), st.randoms(use_true_random=False))
def test_arb_and_mpmath_agree(term, generator):
    point = {
        v: as_term(Fraction(generator.randint(-6, 6), 4) if v.sort == REAL else 2)
        for v in term.free
    }
    value = value_of(term, point, 30)
    with mpmath.workdps(100):
        if value.status == "undefined":
            with pytest.raises(confirm.Gap):
                confirm.Interpreter(point).value(term)
        elif value.status == "defined":
            other = confirm.Interpreter(point).value(term)
            assert mpmath.almosteq(mpmath.mpf(value.decimal), other, 1e-25, 1e-80)
