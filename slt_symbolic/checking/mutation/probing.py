"""From the mutants of one site to its standing."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction

from ...proof.theorem import Theorem
from ...syntax import to_text
from ...validate import Options
from .mentions import mention_of, word_of
from .moves import Move, Value, is_whole, moves_at
from .records import Limit, Mention, Mutant, Probe, Reaction, Standing
from .sharpness import exact_best
from .sites import Original, Site
from .trial import Trial


def mention_at(theorem: Theorem, original: Original, site: Site) -> Mention:
    values = moves_at(original, site)[-1].values
    return mention_of(theorem, original, site, values[0].term if values else None)


class Prober:
    def __init__(self, theorem: Theorem, options: Options) -> None:
        self._theorem = theorem
        self._original, self._trial = Original(theorem.derivation), Trial(theorem, options)

    def probe(self, site: Site) -> Probe:
        original = self._original
        moves = moves_at(original, site)
        mutants = tuple(Mutant(m.name, _written(m), self._reaction(site, m)) for m in moves)
        probe = Probe(mention_at(self._theorem, original, site), _standing(site, mutants), mutants)
        if site.kind != "constant" or not probe.mention.in_statement or probe.standing == "unsound":
            return probe
        limits = self._limits(site, moves, mutants) if probe.standing != "slack" else ()
        if nearest := min(limits, key=lambda pair: pair[0], default=None):
            probe = replace(probe, standing="tight", limit=nearest[1])
        # A constant that can move neither way has no best value to look for.
        if all(m.reaction.refutes_statement for m in mutants) or is_whole(original, site):
            return probe
        if (best := exact_best(original, site)) is None:
            return probe
        is_sharp = best == original.subterm(site)
        return replace(probe, best=to_text(best), standing="sharp" if is_sharp else probe.standing)

    def _reaction(self, site: Site, move: Move) -> Reaction:
        proofs = move.proofs(self._original, site)
        if site.kind == "reason":
            return self._trial.judge_step(proofs[0], site.place)
        return self._trial.judge(proofs, is_near=move.name != "flip")

    def _limits(
        self, site: Site, moves: Sequence[Move], mutants: Sequence[Mutant]
    ) -> Iterator[tuple[int, Limit]]:
        """In each direction, the nearest value that refutes the statement, with its rank."""
        pairs = list(zip(moves, (mutant.reaction for mutant in mutants), strict=True))
        if at_once := [(move, reaction) for move, reaction in pairs if reaction.refutes_statement]:
            yield from ((0, _limit(move.values[0], reaction)) for move, reaction in at_once)
            return
        for move, reaction in pairs:
            further = [self._original.edited(site, value.term) for value in move.values[1:]]
            if reaction.fate != "passes" and (found := self._trial.first_refuted(further)):
                yield found[0] + 1, _limit(move.values[found[0] + 1], found[1])


def _standing(site: Site, mutants: Sequence[Mutant]) -> Standing:
    fates = {mutant.reaction.fate for mutant in mutants}
    if "unsound" in fates:
        return "unsound"
    if fates == {"passes"}:
        return "unused" if site.kind in ("hypothesis", "reason") else "slack"
    return "open" if fates == {"unrefuted"} else "needed"


def _written(move: Move) -> str:
    return word_of(move.values[0].term) if move.values else ""


def _limit(value: Value, reaction: Reaction) -> Limit:
    return Limit(to_text(value.term), _decimal(value.factor), reaction.counterexample)


def _decimal(factor: Fraction | None) -> str | None:
    return None if factor is None else str(Decimal(factor.numerator) / factor.denominator)
