"""The entry point."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cached_property

from ...kernel import Fact, Refused, modus_ponens
from ...terms import Term, as_proposition, unfold
from ...terms.build import FALSE, TRUE, Implies, conjuncts
from .abstraction import Abstraction
from .budget import THOROUGH, Budget, Exhausted, Meter
from .context import Context
from .explanation import lines
from .hypotheses import prepared
from .inference import Proof, Stuck, absurd, deduce, given, restate
from .instances import Tier
from .search import Search

_DEPTHS = (0, 1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 15, 19, 24)


class ScalarProof:
    """The result of a search. Without a fact, the claim may still be true."""

    def __init__(
        self,
        fact: Fact | None,
        explanation: Sequence[str] | Callable[[], Sequence[str]] = (),
        tried: Sequence[str] = (),
    ) -> None:
        self.fact, self._explanation, self.tried = fact, explanation, tuple(tried)

    @cached_property
    def explanation(self) -> tuple[str, ...]:
        """The lines of the argument, worded on demand. Indented ones justify the line above."""
        return tuple(self._explanation() if callable(self._explanation) else self._explanation)


def prove_scalar(
    goal: Term,
    facts: Sequence[Fact] = (),
    condition: Term = TRUE,
    *,
    budget: Budget = THOROUGH,
    hints: Sequence[Term] = (),
) -> ScalarProof:
    """Search for the fact ``Implies(condition, unfold(goal))``.

    Each hint is proved in turn, and is then a hypothesis. One that is not proved is left out.
    """
    goal, condition = unfold(as_proposition(goal)), unfold(as_proposition(condition))
    search, abstraction = Search(Meter(budget)), Abstraction()
    sources: dict[Term, tuple[Term, Fact | None]] = {}
    remarks: list[str] = []
    try:
        for whole, fact in [(condition, None), *((fact.proposition, fact) for fact in facts)]:
            for part in conjuncts(whole):
                for hypothesis in conjuncts(abstraction.of(part)):
                    sources.setdefault(hypothesis, (part, fact))
        target = abstraction.of(goal)
        wishes = {abstraction.of(unfold(as_proposition(hint))): hint for hint in hints}
        context = search.context([*sources, *abstraction.ranges])
        lemmas: list[Proof] = []
        for wish, hint in wishes.items():
            try:
                lemmas.append(_deepen(context, wish, 8).under("first the hint {}:", wish))
                context = context.plus(wish)
            except Stuck:
                remarks.append(f"the hint {hint} was not proved, so it was not used")
        proof = deduce(target, *lemmas, _deepen(context, target, budget.depth))
        fact = _in_original_terms(proof, abstraction, sources, condition, goal)
    except Exhausted as limit:
        remarks.append(f"stopped at {limit}")
    except Refused as error:
        remarks.append(f"stopped because {error}")
    except Stuck:
        pass
    else:
        written = [goal, condition, *map(unfold, hints)]
        return ScalarProof(
            fact, lambda: [*lines(proof.notes, abstraction.shown, written), *remarks]
        )
    return ScalarProof(None, tried=(*search.tried, *remarks))


def _deepen(context: Context, goal: Term, deepest: int) -> Proof:
    search = context.search
    linked = context if goal == FALSE else context.around(goal)
    with suppress(Stuck):
        return linked.evident.proof(goal) or _directly(linked, goal)
    if not linked.samples.refute(goal):
        ready = prepared(linked)
        for depth in (
            depth for depth in _DEPTHS if depth <= min(deepest, search.meter.budget.depth)
        ):
            search.cut_short = False
            with suppress(Stuck):
                return linked.settle(ready.prove(goal, depth))
            if not search.cut_short:
                break
    else:
        search.tried["floating-point samples, at one of which it seems to fail"] = None
    if linked is not context and not context.samples.count:
        return absurd(goal, _deepen(context, FALSE, min(deepest, 3)))
    raise Stuck


def _directly(context: Context, goal: Term) -> Proof:
    """Before any rewriting, which could hide what the author's form shows."""
    if goal in context.held:
        return given(goal).after("it is one of the hypotheses")
    if context.samples.refute(goal):
        raise Stuck
    return context.search.directly(context, goal, (Tier.ORDER, Tier.TANGENTS), 0)


def _in_original_terms(
    proof: Proof,
    abstraction: Abstraction,
    sources: dict[Term, tuple[Term, Fact | None]],
    condition: Term,
    goal: Term,
) -> Fact:
    premises: list[Fact] = []
    for need in proof.needs:
        if need in sources:
            part, fact = sources[need]
            premises += [fact] if fact else []
            if (stated := abstraction.concrete(abstraction.of(part))) != part:
                premises.append(restate(given(part), stated).fact)
        else:
            premises.append(abstraction.range_proof(need).fact)
    premises.append(restate(abstraction.restore(proof), goal).fact)
    return modus_ponens(Implies(condition, goal), premises)
