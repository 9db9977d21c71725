"""Bracketing a threshold with the validator. Failures are certain; the rest is only evidence."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import pairwise
from typing import Literal

from ...terms import REAL, SIZE, Number, Term, TermError, Variable, fits, substitute
from ...terms.operators import RELATIONS
from ...validate import Counterexample, Evidence, Options, Undefined, check_point, is_scalar
from ...validate import validate as validate_claims
from ...validate.arithmetic import fraction, rational
from ...validate.roots import simplest_between
from ..workers import Lost
from .approach import Point, sharpened
from .clock import Clock
from .numbers import fraction_of, magnitude
from .reading import Question
from .threshold import Direction

LIGHT = Options(samples=60, effort=0.15)
FIRM = Options(seed=1, samples=200, effort=1)

_SCALES = [Fraction(x) for x in (10**6, 1000, 30, 4, 2, 1, "1/2", "1/8", "1/1000", "1/1000000")]
_EXTREMES = [Fraction(10) ** power for power in (96, 48, 24, 12, -12, -24)]
_MOST_STEPS = 400


@dataclass(frozen=True)
class Trial:
    """The validator's opinion of one value. It is ``empty`` if no point met the hypotheses."""

    value: Term
    outcome: Literal["holds", "fails", "empty"]
    witness: Counterexample | Undefined | None = None

    @property
    def x(self) -> Fraction:
        return fraction_of(self.value)

    @property
    def fails(self) -> bool:
        return self.outcome == "fails"


class Family:
    """A claim for each value of one variable, and what is known of them so far."""

    def __init__(self, name: Variable, claim: Term, hypotheses: Sequence[Term]) -> None:
        self.name, self.claim, self.hypotheses = name, claim, tuple(hypotheses)
        self.is_whole = name.sort != REAL
        self.trials: dict[Term, Trial] = {}

    def at(self, value: Term) -> Question:
        claim, *hypotheses = (
            substitute(term, {self.name: value}) for term in (self.claim, *self.hypotheses)
        )
        return Question(claim, tuple(hypotheses))

    def test(
        self, value: Term, clock: Clock, options: Options = LIGHT, near: Sequence[Point] = ()
    ) -> Trial:
        """Try to break the claim at a value, first at the points ``near`` and beyond them."""
        known = self.trials.get(value)
        if known and (known.fails or (options is LIGHT and not near)):
            return known
        options = replace(options, deadline=clock.deadline)
        found = clock.run(_probe, self.at(value), options, near)
        if isinstance(found, Lost):
            return Trial(value, "empty")
        witness = found.counterexample or found.undefined
        outcome: Literal["holds", "empty"] = "holds" if found.samples else "empty"
        self.trials[value] = Trial(value, "fails" if witness else outcome, witness)
        return self.trials[value]

    def direction(self, clock: Clock) -> Direction | None:
        """What the highest change between holding and failing makes of the threshold."""
        for scales in _SCALES, _SCALES + _EXTREMES:
            above = None
            for x in self._probes(scales):
                trial = self.test(Number(x), clock)
                if trial.outcome != "empty":
                    if above and above.fails != trial.fails:
                        return "least" if trial.fails else "greatest"
                    above = trial
            if scales is _SCALES and self._find_island(clock):
                return "greatest"
        return None

    def _probes(self, scales: list[Fraction]) -> list[Fraction]:
        """Values at every scale, and around the ends of the variable's own range."""
        own = [h for h in self.hypotheses if h.free == {self.name} and is_scalar(h)]
        relations = (p for h in own for p in h.walk() if getattr(p, "name", "") in RELATIONS)
        sides = {side for relation in relations for side in relation.children if not side.free}
        ends = set()
        for side in sides:
            with suppress(TermError):
                ends.add(fraction_of(side).limit_denominator(10**12))
        step = 1 if self.is_whole else Fraction(1, 10**9)
        found = {Fraction(0), *scales, *(-x for x in scales)}
        found |= {end + k * step for end in ends for k in (-1, 0, 1)}
        found |= {(a + b) / 2 for a, b in pairwise(sorted(ends))}
        if self.is_whole:
            found = {Fraction(round(x)) for x in found if self.name.sort != SIZE or x >= 1}
        values = (Number(x) for x in sorted(found, reverse=True))
        return [
            value.value
            for value in values
            if fits(value, self.name.sort)
            and all(check_point([], h, {self.name: value}).claim == "true" for h in own)
        ]

    def _find_island(self, clock: Clock) -> bool:
        """Where all values so far fail, look between two whose counterexamples pull together."""
        failures = sorted(self.trials.values(), key=lambda trial: trial.x)
        if not all(trial.fails for trial in failures):
            return False
        for low, high in pairwise(failures):
            for _ in range(40):
                apart = self._mends(high.value, low, clock) and self._mends(low.value, high, clock)
                if not apart or (x := self._between(low.x, high.x)) is None:
                    break
                if not (middle := self.test(Number(x), clock)).fails:
                    return middle.outcome == "holds"
                low, high = (
                    (middle, high) if self._mends(high.value, middle, clock) else (low, middle)
                )
        return False

    def _mends(self, value: Term, trial: Trial, clock: Clock) -> bool:
        if not trial.witness or trial.witness.point is None:
            return False
        found = clock.run(_check, self.at(value), trial.witness.point)
        return found is None

    def bracket(self, direction: Direction) -> tuple[Trial, Trial] | None:
        """The failing and the other side of the highest change in that direction."""
        trials = sorted(self.trials.values(), key=lambda trial: -trial.x)
        for upper, lower in pairwise(trial for trial in trials if trial.outcome != "empty"):
            failing, other = (lower, upper) if direction == "least" else (upper, lower)
            if failing.fails and not other.fails:
                return failing, other
        return None

    def narrow(self, direction: Direction, digits: int, clock: Clock) -> tuple[Trial, Trial] | None:
        """Bisect until the ends agree to so many digits, or are neighbouring integers."""
        for _ in range(_MOST_STEPS):
            if not (ends := self.bracket(direction)) or clock.is_up:
                break
            failing, other = ends
            near = points_of(failing)
            low, high = sorted((failing.x, other.x))
            scale = max(abs(low), abs(high), Fraction(1, 10 ** (2 * digits)))
            close = not self.is_whole and (high - low) * 10**digits <= scale
            if close or (x := self._between(low, high)) is None:
                if not self.test(other.value, clock, FIRM, near).fails:
                    break
            elif self.test(Number(x), clock, near=near).outcome == "empty":
                break
        return self.bracket(direction)

    def _between(self, low: Fraction, high: Fraction) -> Fraction | None:
        """A simple number near the middle: of the exponents, if the ends differ in scale."""
        if self.is_whole and high - low < 2:
            return None
        if low * high > 0 and abs(magnitude(high) - magnitude(low)) > 2:
            return Fraction(10) ** ((magnitude(low) + magnitude(high)) // 2) * (
                1 if low > 0 else -1
            )
        if self.is_whole:
            return Fraction((low + high) // 2)
        if low * high == 0:
            return (low + high) / 100
        return simplest_in((2 * low + high) / 3, (low + 2 * high) / 3)


def simplest_in(low: Fraction, high: Fraction) -> Fraction:
    return fraction(simplest_between(rational(low), rational(high)))


def points_of(trial: Trial) -> list[Point]:
    return [trial.witness.point] if trial.witness and trial.witness.point else []


def _check(question: Question, point: Point) -> Evidence | None:
    """What breaks the claim at this very point, if anything does."""
    with suppress(TermError):
        found = check_point(question.hypotheses, question.claim, point)
        if found.counterexample:
            return Evidence(1, counterexample=found.counterexample)
        if found.admissible and found.undefined:
            return Evidence(1, undefined=found.undefined)
    return None


def _probe(question: Question, options: Options, near: Sequence[Point]) -> Evidence:
    """A search that ends at the limit, if the counterexamples to nearby values point to one."""
    for point in _candidates(near):
        if (found := _check(question, point)) and found.counterexample:
            return found
    return validate_claims(question.hypotheses, [question.claim], options, _writable(near))[0]


def _candidates(near: Sequence[Point]) -> Iterator[Point]:
    for point in near:
        yield point
        with suppress(TermError):  # a coordinate that is too large to write out
            yield from sharpened(point)


def _writable(points: Sequence[Point]) -> list[Point]:
    return [point for point in points if all(isinstance(x, Number) for x in point.values())]
