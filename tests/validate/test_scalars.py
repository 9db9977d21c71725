"""The scalar search. claims.jsonl, like the files in tests/data, is model-written and -labelled."""

import json
import pickle
import time
from fractions import Fraction
from pathlib import Path

import pytest
import sympy

from slt_symbolic.syntax import Scope, read
from slt_symbolic.terms import as_term
from slt_symbolic.terms.build import Real, Size, factorial, ite
from slt_symbolic.validate import Options, check_point, validate

HERE = Path(__file__).parent


def lines(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


CASES = [
    *lines(HERE.parent / "data" / "inequalities.jsonl"),
    *lines(HERE / "claims.jsonl"),
    *(
        pair[side] | {"id": f"{pair['id']}-{side}", "truth": side == "right"}
        for pair in lines(HERE.parent / "data" / "mistakes.jsonl")
        for side in ("wrong", "right")
    ),
]


def cases(truth):
    chosen = [case for case in CASES if case["truth"] == truth]
    return pytest.mark.parametrize("case", chosen, ids=[case["id"] for case in chosen])


def problem(claim, assume=(), integers=(), **_):
    scope = Scope(integers=list(integers))
    return [read(text, scope) for text in assume], read(claim, scope)


def judge(claim, *assume, integers=(), options=None, starts=()):
    hypotheses, proposition = problem(claim, assume, integers)
    return validate(hypotheses, [proposition], options, starts)[0]


@cases(truth=False)
def test_a_false_claim_is_refuted_at_a_point_that_reads_back(case):
    hypotheses, claim = problem(**case)
    (evidence,) = validate(hypotheses, [claim])
    point = {name: read(text) for name, text in evidence.counterexample.values.items()}
    checked = check_point(hypotheses, claim, point)
    assert checked.admissible
    assert checked.claim == "false"


@cases(truth=True)
def test_a_true_claim_is_not_refuted(case):
    hypotheses, claim = problem(**case)
    (evidence,) = validate(hypotheses, [claim], Options(samples=60, effort=0.1))
    assert evidence.counterexample is None
    assert evidence.undefined is None
    assert evidence.samples > 0


def test_a_witness_is_simple_and_shows_both_sides():
    found = judge("log(1 + x) >= x - x**2/2", "x > -1").counterexample
    assert (found.values, found.left, found.right) == ({"x": "-1/2"}, "-0.6931471806", "-5/8")
    assert found.point == {Real("x"): as_term(Fraction(-1, 2))}


def test_close_sides_are_shown_with_enough_digits_to_differ():
    found = judge("exp(x) <= 1 + x + 718281828459045235/10**18*x**2", "x <= 1").counterexample
    assert sympy.Rational(found.left) > sympy.Rational(found.right)


def test_an_equality_hypothesis_may_give_an_irrational_witness():
    found = judge("lam <= 1/2", "lam == sqrt(log(n))", "n >= 2", integers="n").counterexample
    assert found.values == {"lam": "sqrt(log(2))", "n": "2"}


@pytest.mark.parametrize(
    ("claim", "values", "subterm", "condition"),
    [
        ("x/x == 1", {"x": "0"}, "x/x", "x != 0"),
        ("log(x) <= x", {"x": "0"}, "log(x)", "x > 0"),
        ("abs(1/(13*x - 7)) >= 0", {"x": "7/13"}, "1/(13*x - 7)", "13*x - 7 != 0"),
    ],
)
def test_a_term_without_a_value_is_reported_with_what_it_needs(claim, values, subterm, condition):
    evidence = judge(claim, options=Options(effort=0.2))
    found = evidence.undefined
    assert (found.values, found.subterm, found.condition) == (
        values,
        read(subterm),
        read(condition),
    )
    assert evidence.counterexample is None


@pytest.mark.parametrize(
    "claim", ["ite(x > 0, log(x), -1) < x + 2 or x < -2", "x <= 0 or log(x) < x"]
)
def test_a_branch_that_is_not_taken_needs_no_value(claim):
    assert judge(claim, options=Options().quick()).undefined is None


def test_contradictory_hypotheses_give_no_sample():
    evidence = judge("x <= 0", "x > 2", "x < 1")
    assert (evidence.samples, evidence.counterexample) == (0, None)
    assert "no point" in evidence.note


def test_a_size_is_at_least_one():
    (evidence,) = validate([], [Size("n") >= 1], Options(samples=50, effort=0))
    assert (evidence.samples, evidence.counterexample) == (50, None)


def test_a_start_is_tried():
    needle = "floor(1000*x) != 1234567"
    quick = Options().quick()
    found = judge(needle, "sign(x) > 0", options=quick, starts=[{"x": Fraction(1234567, 1000)}])
    assert found.counterexample.values == {"x": "1234567/1000"}


def test_huge_numbers_are_judged_or_left_uncertified():
    nine = as_term(9)
    tower, large = validate([], [nine**nine**nine**9 <= 5, factorial(10**9) <= 5])
    assert (tower.uncertified, tower.counterexample) == (1, None)
    assert large.counterexample.left == "9.904626579e8565705522"


def test_deeply_nested_branches_compile():
    x = term = Real("x")
    for level in range(120):
        term = ite(x > level, term + 1, x)
    found = validate([], [term <= x + 50])[0].counterexample
    assert Fraction(found.left) - Fraction(found.values["x"]) == 120


def test_a_passed_deadline_stops_the_search():
    evidence = judge("x <= 0", options=Options(deadline=time.monotonic() - 1))
    assert (evidence.samples, evidence.note) == (0, "time ran out")


def test_evidence_can_be_pickled():
    evidence = judge("log(x) <= 0")
    assert pickle.loads(pickle.dumps(evidence)) == evidence


def test_options_refuse_what_makes_no_sense():
    with pytest.raises(ValueError, match="samples must be at least 1, not 0"):
        Options(samples=0)
