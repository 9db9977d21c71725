"""The entry point."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cached_property

import numpy as np

from ...kernel import Fact, Refused, modus_ponens
from ...terms import Term, as_proposition, unfold
from ...terms.build import FALSE, TRUE, Implies, conjuncts
from .abstraction import Abstraction
from .budget import THOROUGH, Budget, Exhausted, Meter
from .context import Context
from .explanation import lines
from .hypotheses import prepared, with_signs
from .inference import Proof, Stuck, absurd, deduce, given, restate
from .instances import Tier
from .search import Search

_DEPTHS = (0, 1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 15, 19, 24)
_HINT_DEPTH = 8  # a hint should be easier than the goal, and shares its budget
_SEEMS_FALSE = "floating-point samples, which suggest that it is false"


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


@np.errstate(all="ignore")  # samples overflow, and leave the domains of functions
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
    written = [goal, condition, *hints, *(fact.proposition for fact in facts)]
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
                lemmas.append(_prove(context, wish, _HINT_DEPTH).under("first the hint {}:", wish))
                context = context.plus(wish)
            except Stuck:
                remarks.append(f"the hint {hint} was not proved, so it was not used")
        proof = deduce(target, *lemmas, _prove(context, target, budget.depth))
        fact = _in_original_terms(proof, abstraction, sources, condition, goal)
    except Exhausted as limit:
        remarks.append(f"stopped at {limit}")
    except Refused as error:
        remarks.append(f"stopped because {error}")
    except RecursionError:
        remarks.append("stopped because the terms grew too deep")
    except Stuck:
        pass
    else:
        return ScalarProof(
            fact, lambda: [*lines(proof.notes, abstraction.display(written), written), *remarks]
        )
    return ScalarProof(None, tried=(*search.tried, *remarks))


def _prove(context: Context, goal: Term, deepest: int) -> Proof:
    """From the hypotheses that bear on the goal, or from others that contradict each other."""
    linked = context.around(goal)
    if goal != FALSE:
        with suppress(Stuck):
            return _deepen(linked, goal, deepest)
    done = set() if goal == FALSE else set(linked.hypotheses)
    for hypothesis in context.hypotheses:
        if hypothesis not in done:
            group = context.around(hypothesis)
            done.update(group.hypotheses)
            with suppress(Stuck):
                if not group.samples.count:
                    return absurd(goal, _deepen(group, FALSE, deepest if goal == FALSE else 3))
    if goal == FALSE:
        context.search.tried[_SEEMS_FALSE] = None
    raise Stuck


def _deepen(context: Context, goal: Term, deepest: int) -> Proof:
    search = context.search
    with suppress(Stuck):
        return context.evident.proof(goal) or _directly(context, goal)
    if context.samples.refute(goal):
        search.tried[_SEEMS_FALSE] = None
        raise Stuck
    ready = prepared(context)
    for depth in (depth for depth in _DEPTHS if depth <= min(deepest, search.meter.budget.depth)):
        search.cut_short = False
        known = with_signs(ready) if depth > 1 else ready
        with suppress(Stuck):
            return context.settle(ready.settle(known.prove(goal, depth)))
        if not search.cut_short:
            break
    raise Stuck


def _directly(context: Context, goal: Term) -> Proof:
    """Before any rewriting, which could hide what the author's form shows."""
    if goal in context.held:
        return given(goal).after("it is one of the hypotheses")
    if context.samples.refute(goal):
        raise Stuck
    return context.search.directly(context, goal, (Tier.ORDER, Tier.TANGENTS))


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
