"""The search for counterexamples among finite models."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random

from ..terms import Term, Variable, variables_in
from .arithmetic import FALSE, LIKELY, TRUE, UNKNOWN, bits_for, precision
from .concrete import Concrete
from .fault import Fault
from .points import UNDEFINED, ladder
from .records import Options
from .reduction import Part, Reduction, is_gaussian
from .repair import Condition
from .sampler import Sampler
from .shapes import Unsupported, Val
from .shrink import shrunk
from .tally import Tally
from .world import World

#: In operations: the least and the most that a model may cost on average, and the most for one.
_LEAN, _RICH, _LARGEST = 2500, 12_000, 400_000
#: What drawing a model and evaluating one quadrature node cost, in the same unit.
_DRAW_COST, _NODE_COST = 300, 40
#: Draws in a row that may give nothing new before the search gives up.
_PATIENCE = 150


def search_models(hypotheses: Sequence[Term], tallies: Sequence[Tally], options: Options) -> None:
    """Record in each tally what random finite models show."""
    with precision(bits_for(options.digits)):
        try:
            search = _Search(hypotheses, tallies, options)
            search.run()
        except Unsupported as reason:
            for tally in tallies:
                if len(tallies) > 1:  # the fault may lie with one claim alone
                    search_models(hypotheses, [tally], options)
                else:
                    tally.note = str(reason)


class _Claim:
    def __init__(self, tally: Tally, parts: Sequence[Part], sampler: Sampler) -> None:
        self.tally = tally
        self.parts = [(part, Condition(part.reduced, sampler.compiler)) for part in parts]
        self.has_gaussians = any(
            map(is_gaussian, variables_in(c.clause.proposition for _, c in self.parts))
        )
        #: Failures that could not be certified or confirmed.
        self.suspicions = 0

    def degree(self, world: World) -> int:
        least = TRUE
        for _, condition in self.parts:
            least = min(least, condition.degree(world))
            if least < LIKELY:
                break
        return least

    def fault(self, world: World, degree: int) -> tuple[Part, dict[Variable, Val]]:
        return next(
            (part, dict(zip(condition.universals, instance, strict=True)))
            for part, condition in self.parts
            for instance in condition.instances(world)
            if condition.truth(world, instance) == degree
        )


class _Search:
    def __init__(
        self, hypotheses: Sequence[Term], tallies: Sequence[Tally], options: Options
    ) -> None:
        self.options = options
        self.reduction = Reduction(hypotheses, [tally.claim for tally in tallies])
        reduced = [part.reduced for parts in self.reduction.claims for part in parts]
        self.sampler = Sampler(self.reduction, reduced, Random(options.seed))
        pairs = zip(tallies, self.reduction.claims, strict=True)
        self.claims = [_Claim(tally, parts, self.sampler) for tally, parts in pairs]

    def run(self) -> None:
        sampler, wanted = self.sampler, self.options.samples
        plain = sampler.frame((2,) * (len(sampler.sizes) + len(sampler.classes)))
        average = min(max(plain.cost if plain else 0, _LEAN), _RICH) * max(1, self.options.effort)
        seen: set[str] = set()
        spent, barren = 0.0, 0
        while len(seen) < wanted and barren < _PATIENCE and spent < 3 * average * (wanted + 20):
            if self.options.out_of_time() or all(c.tally.counterexample for c in self.claims):
                break
            # Unspent work accumulates, and now and then pays for a large model.
            saved = average * (len(seen) + 4) - spent
            frame = sampler.draw_frame(min(max(saved, average), _LARGEST))
            frame = frame or sampler.draw_frame(_LARGEST)
            if frame is None:
                break
            world = sampler.draw(frame)
            barren += 1
            if (
                world is None
                or (key := str((frame.counts, world.weights, world.values.values()))) in seen
            ):
                spent += _DRAW_COST + frame.cost / 4 if world is None else 0
                continue
            if self._judge(world):
                seen.add(key)
                barren = 0
            spent += frame.cost + _NODE_COST * world.nodes
        self._annotate(bool(seen))

    def _admissibility(self, world: World) -> int:
        degree = min((c.degree(world) for c in self.sampler.hypotheses), default=TRUE)
        return min(degree, LIKELY) if world.approximate else degree

    def _judge(self, world: World) -> bool:
        """Evaluate every open claim, if the model is admissible."""
        world.approximate = False
        world.memo.clear()
        admissibility = self._admissibility(world)
        if admissibility < LIKELY:
            return False
        for claim in self.claims:
            tally = claim.tally
            if tally.counterexample:
                continue
            degree = claim.degree(world)
            certain = admissibility == TRUE and not (claim.has_gaussians and world.approximate)
            if certain and FALSE < degree < LIKELY:
                with precision(ladder(self.options.digits)[1]):
                    degree = claim.degree(world.copy())
            if degree == FALSE or (degree == UNDEFINED and not tally.undefined):
                certain = claim.suspicions < 20 + 200 * (not certain) and self._report(
                    claim, world, degree
                )
                claim.suspicions += not certain
            tally.count(certified=certain and not FALSE < degree <= UNKNOWN)
        return True

    def _report(self, claim: _Claim, world: World, degree: int) -> bool:
        """Record a fault, if it is certain and mpmath sees it in the terms as they were stated."""

        def fails(model: World) -> bool:
            model = model.copy()
            found = claim.degree(model) == degree and not model.approximate
            return found and self._admissibility(model) == TRUE

        if not fails(world):
            return False
        model = world if claim.suspicions else shrunk(self.sampler, world, fails)
        part, given = claim.fault(model, degree)
        fault = Fault(Concrete(self.sampler, model), claim.tally.claim, part, given)
        if degree == FALSE:
            claim.tally.counterexample = fault.counterexample(self.options.digits)
            return claim.tally.counterexample is not None
        claim.tally.undefined = fault.undefined(self.options.digits)
        return claim.tally.undefined is not None

    def _annotate(self, found: bool) -> None:
        place = self.sampler.commonest_obstacle()
        for claim in self.claims:
            if claim.suspicions and not claim.tally.counterexample:
                claim.tally.note = (
                    f"it seemed to fail in {claim.suspicions} of the uncertified models"
                )
            elif found or self.options.out_of_time():
                continue
            elif place is None:
                claim.tally.note = "no model that the hypotheses allow is small enough to enumerate"
            else:
                hypothesis = self.reduction.origins[place]
                claim.tally.note = f"no finite model was found; the usual obstacle was {hypothesis}"
