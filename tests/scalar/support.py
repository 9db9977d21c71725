"""Claims as text, for the scalar prover's tests."""

import json
from pathlib import Path

from slt_symbolic.proof.scalar import THOROUGH, prove_scalar
from slt_symbolic.syntax import Scope, read
from slt_symbolic.terms.build import Implies, conjunction

DATA = Path(__file__).parent.parent / "data"


def load(name):
    return [json.loads(line) for line in (DATA / name).read_text("utf-8").splitlines()]


def attempt(claim, assume=(), integers="nkm", budget=THOROUGH, hints=()):
    """The prover's result. A fact must state exactly the claim, and rest on nothing."""
    scope = Scope(integers=list(integers))
    goal, condition = read(claim, scope), conjunction(read(text, scope) for text in assume)
    hints = [read(hint, scope) for hint in hints]
    result = prove_scalar(goal, (), condition, budget=budget, hints=hints)
    if result.fact:
        assert result.fact.proposition == Implies(condition, goal)
        assert not result.fact.hypotheses and not result.fact.rests_on
    return result


def attempt_case(case, budget=THOROUGH):
    return attempt(case["claim"], case["assume"], case["integers"], budget)
