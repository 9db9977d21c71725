"""Finite models: every shape of theorem has them, and only false claims fail in them."""

import os
import pickle
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import given, settings

from slt_symbolic.terms import SIZE
from slt_symbolic.terms.build import (
    E,
    Element,
    Eq,
    Function,
    Gaussian,
    Implies,
    Lam,
    P,
    Random,
    Real,
    Reals,
    Seq,
    Sum,
    Vectors,
    exp,
    ite,
    log,
    sqrt,
)
from slt_symbolic.terms.nodes import Named
from slt_symbolic.terms.notions import SubGaussian
from slt_symbolic.validate import Options, arithmetic, draws, validate

from .. import strategies
from .theorems import MISTAKES, TRUE_THEOREMS, hoeffding_lemma, i, k, n, pinsker, sigma, t

FEW = Options(samples=40, effort=0.1)
X, u = Random("X"), Element("u", Reals)


@pytest.mark.parametrize("name", TRUE_THEOREMS)
def test_a_true_theorem_has_certified_models_and_survives_them(name):
    for evidence in validate(*TRUE_THEOREMS[name](), FEW):
        assert (evidence.counterexample, evidence.undefined) == (None, None)
        assert (evidence.samples, evidence.uncertified, evidence.note) == (40, 0, "")


@pytest.mark.parametrize("name", MISTAKES)
def test_a_planted_mistake_is_refuted(name):
    theorem, places = MISTAKES[name]
    hypotheses, claims = theorem()
    for evidence in validate(hypotheses, [claims[place] for place in sorted(places)]):
        assert evidence.counterexample is not None


def test_only_the_faulty_step_is_refuted():
    theorem, places = MISTAKES["hoeffding with 2.1"]
    evidence = validate(*theorem(), FEW)
    assert {place for place, found in enumerate(evidence) if found.counterexample} == places


def test_climbing_finds_what_sampling_misses():
    hypotheses, claims = pinsker(Fraction(20001, 10000))
    assert validate(hypotheses, claims[:1], Options(effort=0))[0].counterexample is None
    assert validate(hypotheses, claims[:1])[0].counterexample is not None


def test_a_counterexample_is_shrunk_and_readable():
    (evidence,) = validate([X >= 0, t > 0], [P(X >= t) <= E(X) / (2 * t)])
    found = evidence.counterexample
    assert found.values == {"X": "1 with probability 1", "t": "1"}
    assert (found.left, found.right) == ("1", "1/2")
    assert pickle.loads(pickle.dumps(evidence)) == evidence


def test_a_counterexample_says_where_a_universal_claim_fails():
    a = Seq("a", n)
    found = validate([a[i] >= 0], [Implies(u > 0, u * a[i] <= a[k])])[0].counterexample
    assert {"at i", "at k", "at u"} <= found.values.keys()


def test_an_index_that_a_definition_makes_irrelevant_still_gets_a_value():
    a = Seq("a", n)
    assert validate([Eq(a[i], E(X))], [a[i] <= 0])[0].counterexample.values["at i"] == "1"


def test_a_term_without_a_value_on_the_support_is_reported():
    found = validate([X >= 0], [E(log(X)) <= E(X)], FEW)[0].undefined
    assert (found.subterm, found.condition) == (log(X), X > 0)
    assert found.values == {"X": "0 with probability 1", "at X": "0"}


def test_an_irrational_equation_defines_its_parameter():
    (evidence,) = validate([Eq(t, sqrt(log(1 + n))), 0 <= X, X <= 1], [E(X) <= t])
    assert evidence.counterexample.values["t"] == "sqrt(log(1 + n))"
    assert (evidence.counterexample.left, evidence.counterexample.right) == ("1", "0.8325546112")


@pytest.mark.parametrize(
    ("hypothesis", "consequence"),
    [
        (u * t <= 1 + u**2 / 1000, abs(t) <= Fraction(1, 15)),
        (E(exp(u * X)) <= exp(u**2 * sigma**2 / 2), Eq(E(X), 0)),
        (Function("f")(u) <= Function("f")(u + 100), Function("f")(t) <= Function("f")(t + 200)),
    ],
)
def test_a_hypothesis_for_all_reals_is_never_established_by_probes(hypothesis, consequence):
    true, false = validate([hypothesis], [consequence, t < t], FEW)
    assert true.counterexample is None
    assert true.uncertified == true.samples > 0
    assert (false.counterexample, false.samples) == (None, 0)
    assert "could not be certified" in false.note


def test_a_step_function_of_a_sum_is_not_enumerated_by_the_cells_of_one_coordinate():
    T, G = Function("T", Vectors(n)), Gaussian("G", n)
    bounded = T(Lam(i, ite(Eq(i, 1), u, 5))) <= 1
    assert validate([bounded], [E(T(G)) < E(T(G))], FEW)[0].counterexample is None


def test_a_name_alone_does_not_make_a_notion():
    impostor = Named("SubGaussian", (X, sigma), Eq(E(X), 1))
    assert validate([impostor], [Eq(E(X), 0)], FEW)[0].counterexample is not None
    assert validate([SubGaussian(X, sigma)], [Eq(E(X), 0)], FEW)[0].counterexample is None


def test_a_fault_in_the_certified_arithmetic_cannot_refute_alone(monkeypatch):
    monkeypatch.setitem(arithmetic.OPERATORS, "exp", lambda x: 2 - arithmetic.exp(x))
    (evidence,) = validate(*hoeffding_lemma(), FEW)
    assert evidence.counterexample is None
    assert "seemed to fail" in evidence.note


def test_a_size_is_never_drawn_below_one():
    (evidence,) = validate([log(1 + n) <= 2, X <= 1], [E(X) <= n], FEW)
    assert (evidence.counterexample, evidence.note) == (None, "")


def test_a_value_outside_its_sort_cannot_refute(monkeypatch):
    monkeypatch.setitem(draws._PALETTES, SIZE, [[0]])
    (evidence,) = validate([X <= 1], [E(X) <= n], FEW)
    assert evidence.counterexample is None
    assert "seemed to fail" in evidence.note


def test_contradictory_hypotheses_give_no_model_and_name_the_obstacle():
    (evidence,) = validate([X >= 1, E(X) <= 0], [X <= 0], FEW)
    assert (evidence.samples, evidence.counterexample) == (0, None)
    assert "no finite model was found" in evidence.note


def test_a_large_size_gets_degenerate_models_or_a_note():
    Z = Random("Z", n, "iid")
    claim = Eq(E(Sum(i, Z[i])), n * E(Z[1]))
    assert validate([n >= 500], [claim], Options(samples=3))[0].samples == 3
    assert "small enough" in validate([n >= 10**9], [claim], FEW)[0].note


def test_an_unsupported_claim_does_not_cost_the_others_their_models():
    f, g = Function("f"), Function("g")
    functions, plain = validate([], [Eq(f, g), E(X) <= E(X) + Real("c") ** 2], FEW)
    assert (functions.samples, plain.samples) == (0, 40)
    assert "no finite table" in functions.note


@settings(strategies.QUICK, max_examples=40)
@given(strategies.numbers(), strategies.propositions(depth=2))
def test_what_follows_from_the_hypotheses_is_never_refuted(term, hypothesis):
    claims = [hypothesis, Eq(term + 1, 1 + term)]
    for evidence in validate([hypothesis], claims, Options(samples=4, effort=0)):
        assert evidence.counterexample is None


def test_the_hash_seed_changes_nothing():
    script = (
        "import slt_symbolic.syntax\n"
        "from slt_symbolic.validate import Options, validate\n"
        "from tests.validate.theorems import MISTAKES\n"
        "for name in ('le cam with 2.1', 'lasso with 2.24'):\n"
        "    print(validate(*MISTAKES[name][0](), Options(samples=60, effort=0.1)))"
    )
    outputs = {
        subprocess.check_output(
            [sys.executable, "-c", script],
            cwd=Path(__file__).parents[2],
            env=os.environ | {"PYTHONHASHSEED": seed},
        )
        for seed in ("1", "2")
    }
    assert len(outputs) == 1
    assert b"Counterexample" in outputs.pop()
