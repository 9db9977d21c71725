"""Facts, opaque atoms, hints and budgets."""

import time
from dataclasses import replace

import pytest

from slt_symbolic.kernel import admit, assume
from slt_symbolic.proof.scalar import QUICK, THOROUGH, Budget, prove_scalar
from slt_symbolic.terms import unfold
from slt_symbolic.terms.build import (
    FALSE,
    TRUE,
    E,
    Eq,
    Implies,
    Index,
    Rademacher,
    Random,
    Real,
    Seq,
    Size,
    cosh,
    exp,
    log,
    sinh,
)
from slt_symbolic.terms.notions import Var, norm1
from tests.scalar.support import attempt

n, t, x = Size("n"), Real("t"), Real("x")
i, j, a, U, sigma = Index("i", n), Index("j", n), Seq("a", n), Random("U"), Rademacher("s", n)
BENNETT = "(1 + x)*log(1 + x) - x >= x**2/(2 + 2*x/3)", ["x >= 0"]


@pytest.mark.parametrize(
    "goal",
    [
        TRUE,
        exp(Var(U)) >= 1 + Var(U),
        Eq(exp(E(U - 1)) * exp(1), exp(E(U))),
        log(i) <= log(n),
        Eq(exp(sigma[i] * x), cosh(x) + sigma[i] * sinh(x)),
        cosh(norm1(a)) <= exp(norm1(a) ** 2 / 2),
    ],
    ids=str,
)
def test_what_is_not_scalar_is_a_variable_of_its_sort(goal):
    assert prove_scalar(goal).fact.proposition == Implies(TRUE, unfold(goal))


def test_the_explanation_names_the_atoms_as_they_were_written():
    explanation = prove_scalar(cosh(E(U)) <= exp(E(U) ** 2 / 2)).explanation
    assert explanation[0].endswith("which is 0 at E(U) = 0")


def test_a_condition_on_one_index_says_nothing_of_another():
    assert prove_scalar(exp(a[i]) > 1, (), a[i] > 0).fact
    assert not prove_scalar(exp(a[j]) > 1, (), a[i] > 0).fact


def test_a_fact_passes_on_what_it_rests_on_only_if_it_bears_on_the_goal():
    mgf = E(exp(t * U))
    cited = admit(Implies(t > 0, (0 < mgf) & (mgf <= exp(t**2))), [], "a book")
    unrelated = [admit(Real(f"z{k}") > log(k + 2), [], "another") for k in range(20)]
    fact = prove_scalar(log(mgf) <= t**2, [*unrelated, cited, assume(t > 0)], budget=QUICK).fact
    assert (fact.rests_on, fact.hypotheses) == ({"a book"}, {t > 0})


def test_an_implication_is_not_used_without_its_condition():
    assert not prove_scalar(log(x) > 0, [assume(Implies(t > 0, x > 1))]).fact


@pytest.mark.parametrize("goal", [FALSE, x > 0])
def test_a_contradiction_proves_anything(goal):
    assert prove_scalar(goal, [assume(exp(t) < 1)], t > 0, budget=QUICK).fact
    assert not prove_scalar(goal, [assume(exp(t) > 1)], t > 0, budget=QUICK).fact


def test_a_hint_is_proved_and_then_used():
    claim, assume = "x <= 2*a*log(2*a)", ["a > 0", "x > 0", "x <= a*log(x)"]
    assert not attempt(claim, assume, budget=QUICK).fact
    hints = ["log(x/(2*a)) <= x/(2*a) - 1"]
    result = attempt(claim, assume, budget=replace(QUICK, calls=30), hints=hints)
    assert result.fact and result.explanation[0].startswith("first the hint")


def test_a_false_hint_is_reported_and_never_assumed():
    result = attempt("x > 0", hints=["x > 1"])
    assert result.fact is None
    assert "the hint x > 1 was not proved, so it was not used" in result.tried


def test_the_quick_budget_does_no_calculus():
    result = attempt(*BENNETT, budget=QUICK)
    assert result.fact is None and not any("derivative" in method for method in result.tried)


@pytest.mark.parametrize(
    ("budget", "limit"),
    [
        (Budget(calls=1), "the limit of 1 calls to Z3"),
        (Budget(goals=1), "the limit of 1 subgoals"),
        (replace(THOROUGH, deadline=time.monotonic() - 1), "the time limit"),
    ],
)
def test_a_spent_budget_is_named(budget, limit):
    result = attempt(*BENNETT, budget=budget)
    assert result.fact is None and result.tried[-1] == f"stopped at {limit}"


def test_a_second_search_finds_the_same_proof():
    first = attempt(*BENNETT).explanation
    assert first and attempt(*BENNETT).explanation == first


@pytest.mark.parametrize("claim", ["log(0) <= 1", "sqrt(-1) <= 1", "x/x == 1", "0**(-x) >= 0"])
def test_nothing_is_assumed_of_a_term_without_a_value(claim):
    assert attempt(claim, budget=Budget(calls=20, goals=30)).fact is None
