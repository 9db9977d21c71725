"""The validator's speed per certified point, beside SymPy's lambdify to mpmath at 50 digits.

Both get the same claims at the same rational points, already compiled and converted. The validator
returns a certified truth value and raises its precision on a tie; lambdify returns an uncertified
one. Times are processor times, the best of several interleaved rounds.

Run from the checkout: python benchmarks/validator.py
"""

import json
import random
import statistics
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import partial
from pathlib import Path
from typing import Any

import mpmath
import sympy

from slt_symbolic.syntax import Scope, read
from slt_symbolic.terms import REAL, Term, ordered
from slt_symbolic.terms.build import conjunction
from slt_symbolic.validate import Options, validate
from slt_symbolic.validate.arithmetic import TRUE, bits_for, precision, rational
from slt_symbolic.validate.compiler import Compiler
from slt_symbolic.validate.points import certified, ladder, truth_at

DIGITS, POINTS, ROUNDS, TARGET = 50, 200, 5, 4
CLAIMS = Path(__file__).parents[1] / "tests" / "data" / "inequalities.jsonl"


def cases() -> Iterator[tuple[list[Term], Term, bool]]:
    for case in map(json.loads, CLAIMS.read_text().splitlines()):
        scope = Scope(integers=case["integers"])
        yield [read(h, scope) for h in case["assume"]], read(case["claim"], scope), case["truth"]


def admissible_points(hypotheses: Sequence[Term], claim: Term) -> list[list[Fraction]]:
    """Values of the claim's variables, at random points where the hypotheses hold."""
    generator = random.Random(0)
    variables = ordered({v for term in (*hypotheses, claim) for v in term.free})
    admissible = Compiler().function(conjunction(hypotheses), variables)
    points = []
    for _ in range(200 * POINTS):
        point = {
            v: Fraction(generator.randint(-300, 999), generator.choice((97, 1009)))
            if v.sort == REAL
            else Fraction(generator.randint(1, generator.choice((20, 10_000))))
            for v in variables
        }
        if truth_at(admissible, [rational(x) for x in point.values()]) == TRUE:
            points.append([point[v] for v in ordered(claim.free)])
            if len(points) == POINTS:
                break
    return points


def seconds_per_point(function: Callable[[Any], object], points: Sequence[Any]) -> float:
    start = time.process_time()
    for point in points:
        function(point)
    return (time.process_time() - start) / len(points)


def compare(claim: Term, points: Sequence[Sequence[Fraction]]) -> tuple[float, float]:
    variables = ordered(claim.free)
    ours = partial(certified, Compiler().function(claim, variables), ladder(DIGITS)[1:])
    left, right = claim.children
    gap = sympy.lambdify(list(map(sympy.sympify, variables)), sympy.sympify(left - right), "mpmath")
    exact = [[rational(x) for x in point] for point in points]
    rounded = [[mpmath.mpf(x.numerator) / x.denominator for x in point] for point in points]
    rounds = [
        (seconds_per_point(ours, exact), seconds_per_point(lambda p: gap(*p) <= 0, rounded))
        for _ in range(ROUNDS)
    ]
    return min(mine for mine, _ in rounds), min(theirs for _, theirs in rounds)


def main() -> int:
    with precision(bits_for(DIGITS)), mpmath.workdps(DIGITS):
        sampled = ((claim, admissible_points(given, claim)) for given, claim, _ in cases())
        timings = [compare(claim, points) for claim, points in sampled if points]
    ours, theirs = (statistics.mean(column) * 1e6 for column in zip(*timings, strict=True))
    ratios = sorted(slow / fast for fast, slow in timings)
    print(f"{len(timings)} claims, {DIGITS} digits, mpmath on {mpmath.libmp.BACKEND} integers")
    print(f"per point: validator {ours:.1f} µs, lambdify to mpmath {theirs:.1f} µs")
    print(f"ratio: {theirs / ours:.1f} (target {TARGET})")
    print(f"by claim: median {statistics.median(ratios):.1f}, {ratios[0]:.1f} to {ratios[-1]:.1f}")

    outcomes: dict[bool, list[tuple[float, bool]]] = {True: [], False: []}
    for hypotheses, claim, truth in cases():
        start = time.process_time()
        (evidence,) = validate(hypotheses, [claim], Options(digits=DIGITS))
        outcomes[truth].append((time.process_time() - start, evidence.counterexample is not None))
    for truth, results in outcomes.items():
        times, refuted = zip(*results, strict=True)
        print(
            f"{str(truth).lower()} claims: {sum(refuted)} of {len(results)} refuted, "
            f"median {statistics.median(times) * 1e3:.0f} ms, longest {max(times) * 1e3:.0f} ms"
        )
    return 0 if theirs / ours >= TARGET else 1


if __name__ == "__main__":
    sys.exit(main())
