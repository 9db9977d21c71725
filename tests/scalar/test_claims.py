"""True claims are proved, and false ones are not."""

import numpy as np
import pytest

from slt_symbolic.proof.scalar import Budget
from slt_symbolic.proof.scalar.samples import Samples
from tests.scalar.support import attempt, attempt_case, load

CLAIMS, MISTAKES = load("inequalities.jsonl"), load("mistakes.jsonl")
TRUE = {case["id"]: case for case in CLAIMS if case["truth"]}
TRUE |= {mistake["id"]: mistake["right"] for mistake in MISTAKES}
FALSE = {case["id"]: case for case in CLAIMS if not case["truth"]}
FALSE |= {mistake["id"]: mistake["wrong"] for mistake in MISTAKES}


@pytest.mark.parametrize("name", TRUE)
def test_a_true_claim_is_proved(name):
    assert attempt_case(TRUE[name]).fact


@pytest.mark.parametrize("name", FALSE)
def test_a_false_claim_is_not_proved(name):
    result = attempt_case(FALSE[name], Budget(calls=15, goals=20))
    assert result.fact is None
    assert result.tried


@pytest.mark.parametrize("name", FALSE)
def test_the_kernel_stops_a_false_claim_when_the_samples_do_not(name, monkeypatch):
    monkeypatch.setattr(Samples, "refute", lambda self, proposition: False)
    assert attempt_case(FALSE[name], Budget(calls=6, goals=10)).fact is None


@pytest.mark.parametrize(
    ("claim", "assume"),
    [
        ("x - x**2/2 <= log(1 + x)", ["x > -1"]),
        ("log(x) > 0", ["x >= 1"]),
        ("2**x >= x + 1", ["x >= 0"]),
        ("factorial(n) >= 2**n", ["n >= 3"]),
    ],
)
def test_samples_that_flatter_every_step_prove_nothing_false(claim, assume, monkeypatch):
    signs = Samples.signs
    monkeypatch.setattr(Samples, "signs", lambda self, term: np.abs(signs(self, term)))
    assert attempt(claim, assume, budget=Budget(calls=25, goals=30)).fact is None


@pytest.mark.parametrize(
    ("holds", "fails", "template", "assume"),
    [
        ("E - 2", "E - 2 - 1/10**20", "exp(x) <= 1 + x + ({})*x**2", ["x <= 1"]),
        ("1/2 + 1/10**20", "1/2 - 1/10**20", "cosh(x) <= exp(({})*x**2)", []),
        ("0.367879441171443", "0.367879441171442", "log(x) <= {}*x", ["x > 0"]),
        ("0.80474234255", "0.80474234254", "log(1 + x) <= {}*sqrt(x)", ["x >= 0"]),
        ("6623", "6622", "(n >= log(200)/(2*(1/50)**2)) == (n >= {})", []),
        ("12380", "12379", "ceiling(log(20000)/(2/2500)) == {}", []),
    ],
)
def test_the_two_sides_of_a_threshold_are_told_apart(holds, fails, template, assume):
    assert attempt(template.format(holds), assume).fact
    assert attempt(template.format(fails), assume, budget=Budget(calls=15, goals=25)).fact is None
