"""The entry point."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

from ...kernel import Fact, Refused, arithmetic, axiom, enclose
from ...terms import Operation, Term, unfold
from ...terms.build import ONE, TRUE, ZERO, Implies
from .budget import THOROUGH, Budget, Exhausted, Meter


@dataclass(frozen=True)
class ScalarProof:
    """The result of a search. Without a fact, the claim may still be true."""

    fact: Fact | None
    explanation: tuple[str, ...] = ()  # the lines of the argument
    tried: tuple[str, ...] = ()  # when there is no fact


def prove_scalar(
    goal: Term,
    facts: Sequence[Fact] = (),
    condition: Term = TRUE,
    *,
    budget: Budget = THOROUGH,
    hints: Sequence[Term] = (),
) -> ScalarProof:
    """Search for the fact ``Implies(condition, unfold(goal))``."""
    proved = [prove_scalar(hint, facts, condition, budget=budget).fact for hint in hints]
    premises = [*facts, *filter(None, proved)]
    claim, meter = unfold(Implies(condition, goal)), Meter(budget)
    for tier in _tiers([claim, *(premise.proposition for premise in premises)]):
        try:
            premises += tier
            fact = arithmetic(claim, premises, budget.effort, min(10, meter.seconds_left()))
        except (Refused, Exhausted):
            continue
        return ScalarProof(fact, ("by arithmetic, with the axioms of exp and log",))
    return ScalarProof(None, tried=("arithmetic, with the axioms of exp and log",))


def _tiers(terms: list[Term]) -> Iterator[Iterator[Fact]]:
    parts = list(dict.fromkeys(p for t in terms for p in t.walk() if isinstance(p, Operation)))
    logs = [ONE, *(p.args[0] for p in parts if p.name == "log")][:6]
    exps = [ZERO, *(p.args[0] for p in parts if p.name == "exp")][:6]
    points = [("log", logs), ("exp", exps)]
    yield iter(())
    yield (axiom(f"{f}_increasing", u, v) for f, us in points for u, v in combinations(us, 2))
    yield (enclose(p, {}) for p in parts if not p.free and p.name in ("log", "exp", "e", "pi"))
    yield (axiom(f"{f}_tangent", u, us[0]) for f, us in points for u in us[1:])
