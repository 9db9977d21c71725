"""The search: depth first, to a depth that the caller raises step by step."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial

from ...kernel import GaveUp, Refused, arithmetic, normalise
from ...terms import Term, TermError
from ...terms.build import FALSE, Implies, conjunction
from . import (
    boxes,
    breakpoints,
    concavity,
    estimates,
    induction,
    logic,
    monotone,
    multipliers,
    reduction,
    sides,
    substitution,
)
from .budget import Meter
from .context import Context, Method, Move, distinct
from .explanation import by_arithmetic
from .inference import Proof, Stuck, absurd, given
from .instances import Tier, instances
from .shapes import comparison, is_algebraic

#: The methods for an inequality that is already reduced, each with the least cost of its moves.
_METHODS: tuple[tuple[int, Method], ...] = (
    (0, sides.transformations),
    (1, logic.unblocking),
    (1, logic.alternatives),
    (1, induction.from_anchors),
    (1, monotone.from_anchors),
    (1, substitution.whole_parts),
    (2, concavity.between_ends),
    (2, boxes.bisection),
    (2, substitution.changes_of_variable),
    (2, breakpoints.pieces),
    (2, multipliers.subtractions),
    (2, logic.contrapositions),
    (3, monotone.between_anchors),
    (3, estimates.tangent_bounds),
    (3, logic.first_values),
)

#: What it costs to give Z3 each effort, if it knows all about the goal's functions and if not.
_EFFORTS = {80_000: (0, 0), 400_000: (2, 5), 2_000_000: (5, 12)}
#: Z3 does not count all of its work. A call that is this slow has run into such work.
_SLOWEST_EFFORT_PER_SECOND = 100_000
#: The depth to which a goal is tried again with the hypotheses that seemed irrelevant.
_SECOND_CHANCE = 4
#: What every other method costs extra where logs or a case split are the natural step.
_DETOUR = 3
_ARITHMETIC = "arithmetic, with the order and the tangents of exp and log"


class Search:
    def __init__(self, meter: Meter) -> None:
        self.meter = meter
        self.tried: dict[str, None] = {}
        self.cut_short = False  # whether more depth could have made a difference
        self._contexts: dict[frozenset[Term], Context] = {}
        self._proved: dict[Term, list[Proof]] = {}
        self._failed: dict[tuple[Context, Term], float] = {}
        self._z3_failed: dict[tuple[Term, int], float] = {}  # at what effort; infinite if refuted

    def context(self, hypotheses: Iterable[Term]) -> Context:
        kept = distinct(hypotheses)
        if frozenset(kept) not in self._contexts:
            self._contexts[frozenset(kept)] = Context(self, kept)
        return self._contexts[frozenset(kept)]

    def remember(self, proof: Proof) -> Proof:
        self._proved.setdefault(proof.claim, []).append(proof)
        return proof

    def prove(self, context: Context, goal: Term, depth: int) -> Proof:
        if goal in context.held:
            return given(goal)
        for proof in self._proved.get(goal, ()):
            if context.held.issuperset(proof.needs):
                return proof
        if (failed := self._failed.get((context, goal), -1)) >= depth:
            self.cut_short |= failed < math.inf
            raise Stuck
        self._failed[context, goal] = depth  # until it is proved, which also stops circles
        self.meter.seconds_left()
        try:
            return self.remember(context.evident.proof(goal) or self._search(context, goal, depth))
        except (Refused, TermError) as error:
            raise Stuck from error

    def _search(self, context: Context, goal: Term, depth: int) -> Proof:
        if goal != FALSE and (linked := context.around(goal)) is not context:
            return linked.prove(goal, depth)
        if context.samples.refute(goal):
            self._failed[context, goal] = math.inf
            raise Stuck
        narrow = context.within(goal) if goal != FALSE else context
        if narrow is not context and goal not in narrow.held and not narrow.samples.refute(goal):
            with suppress(Stuck):
                return context.settle(narrow.prove(goal, depth))
            depth = max(0, depth - _SECOND_CHANCE)
        self.meter.count_goal()
        for move in self._candidates(context, goal, depth):
            if move.cost > depth:
                self.cut_short = True
                continue
            self.tried[move.name] = None
            try:
                return move.run(depth - move.cost)
            except (Stuck, Refused, TermError):
                if self._failed[context, goal] == math.inf:
                    break
        raise Stuck

    def _candidates(self, context: Context, goal: Term, depth: int) -> Iterator[Move]:
        """A goal that has a simpler form goes there, and only then to the methods."""
        found = comparison(goal)
        direct = list(self._direct_moves(context, goal))
        z3_first = not found or is_algebraic(goal) or not context.samples.count
        if z3_first:
            yield direct[0]
        unsampled = not context.samples.count and not context.once(substitution.equations, goal)
        if unsampled and goal != FALSE:
            yield Move(0, "contradiction", lambda d: absurd(goal, context.prove(FALSE, d)))
        for simpler in (substitution.equations, logic.connectives, reduction.factors):
            if moves := context.once(simpler, goal):
                yield from moves
                if found and found.is_inequality and not z3_first:
                    direct = [direct[0]._replace(cost=2)]
                yield from direct
                return
        if found and found.is_inequality:
            yield from self._by_cost(context, goal, found.gap, depth, direct)
        else:
            yield from direct

    def _by_cost(
        self, context: Context, goal: Term, gap: Term, depth: int, waiting: list[Move]
    ) -> Iterator[Move]:
        """The moves for a reduced inequality. Dear methods are consulted only if need be."""
        natural = depth and (sides.calls_for_logs(gap) or context.once(logic.unblocking, goal))
        detour = _DETOUR if natural else 0
        for cost in range(depth + 1):
            yield from (move for move in waiting if move.cost == cost)
            for least, method in _METHODS:
                extra = 0 if method in (sides.transformations, logic.unblocking) else detour
                if least + extra == cost:
                    moves = [m._replace(cost=m.cost + extra) for m in context.once(method, goal)]
                    yield from (move for move in moves if move.cost <= cost)
                    waiting = [*waiting, *(move for move in moves if move.cost > cost)]
        self.cut_short |= depth < _METHODS[-1][0] + detour
        yield from (move for move in waiting if move.cost > depth)

    def _direct_moves(self, context: Context, goal: Term) -> Iterator[Move]:
        def run(effort: int, tiers: tuple[Tier, ...], _depth: int) -> Proof:
            return self.directly(context, goal, tiers, effort)

        for effort, costs in _EFFORTS.items():
            cost = costs[not is_algebraic(goal)]
            yield Move(cost, _ARITHMETIC, partial(run, effort, (Tier.ORDER, Tier.TANGENTS)))
            yield Move(cost + 2, _ARITHMETIC, partial(run, effort, (Tier.PAIRS,)))

    def plainly(self, context: Context, goal: Term) -> Proof:
        """A goal that holds by its normal form, or by arithmetic alone."""
        with suppress(Refused):
            return Proof(normalise(goal))
        return self.directly(context.around(goal), goal, (Tier.ORDER,)).silent()

    def directly(
        self, context: Context, goal: Term, tiers: Iterable[Tier], effort: int = min(_EFFORTS)
    ) -> Proof:
        """Ask Z3, with more instances of the axioms for as long as it finds a model."""
        claim = Implies(conjunction(context.hypotheses), goal)
        effort = min(effort, self.meter.budget.effort)
        self.tried[_ARITHMETIC] = None
        for tier in tiers:
            facts = instances((*context.hypotheses, goal), tier)
            if self._z3_failed.get((claim, len(facts)), 0) < effort:
                self.meter.count_call()
                seconds = min(self.meter.seconds_left(), effort / _SLOWEST_EFFORT_PER_SECOND)
                try:
                    fact = arithmetic(claim, facts, effort, seconds)
                except Refused as error:
                    gave_up = isinstance(error, GaveUp)
                    self._z3_failed[claim, len(facts)] = effort if gave_up else math.inf
                else:
                    return Proof(fact, (by_arithmetic(goal, claim, tier),))
            if self._z3_failed[claim, len(facts)] < math.inf:
                break
            if is_algebraic(claim) and not logic.has_integers(claim):
                self._failed[context, goal] = math.inf  # Z3's model is a true counterexample
        raise Stuck
