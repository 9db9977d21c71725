"""The pinned verdicts. No clock runs here: budgets of work decide, alike on every machine."""

import json
from pathlib import Path

import pytest

from slt_symbolic import prove
from slt_symbolic.checking.claims.reading import read_question
from slt_symbolic.syntax import read
from slt_symbolic.validate import check_point


def cases(name):
    lines = (Path(__file__).parents[1] / "data" / name).read_text(encoding="utf-8").splitlines()
    return [pytest.param(case, id=case["id"]) for case in map(json.loads, lines)]


def verdict_of(case):
    stated = case["claim"], case["assume"], case["integers"]
    result = prove(*stated, timeout=None)
    if result.verdict == "refuted":
        question = read_question(*stated)
        point = {name: read(value) for name, value in result.counterexample.items()}
        assert check_point(question.hypotheses, question.claim, point).counterexample
    return result.verdict


@pytest.mark.parametrize("case", cases("inequalities.jsonl"))
def test_inequality(case):
    assert verdict_of(case) == ("proved" if case["truth"] else "refuted")


@pytest.mark.parametrize("case", cases("mistakes.jsonl"))
def test_a_mistake_is_refuted_and_its_repair_is_proved(case):
    assert verdict_of(case["wrong"]) == "refuted"
    assert verdict_of(case["right"]) == "proved"
