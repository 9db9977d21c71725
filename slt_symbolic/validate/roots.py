"""Searches along one coordinate, in exact rationals: for a boundary, and for simpler numbers."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from typing import TypeAlias

from flint import arb, fmpq

from .arithmetic import Num, floor, height, is_exact

#: A signed distance from a boundary, or None where it has no value.
Distance: TypeAlias = Callable[[Num], Num | None]

_SHORT_BITS = 200


def tidy(x: Num) -> Num:
    """An exact number, as an int if it is whole."""
    return int(x.p) if type(x) is fmpq and x.q == 1 else x


def rounded(x: Num, bits: int) -> Num:
    """A rational with a short binary expansion near a rational or a ball."""
    mantissa, exponent = map(int, arb(x).mid().man_exp())
    if abs(exponent) > 20_000:
        return 0 if exponent < 0 else (1 if mantissa > 0 else -1) << 20_000
    excess = max(0, mantissa.bit_length() - bits)
    mantissa, exponent = mantissa >> excess, exponent + excess
    return mantissa << exponent if exponent >= 0 else tidy(fmpq(mantissa, 1 << -exponent))


def simplest_between(low: Num, high: Num) -> Num:
    """The rational of least denominator in a closed interval."""
    if low > high:
        low, high = high, low
    if low <= 0 <= high:
        return 0
    if high < 0:
        return -simplest_between(-high, -low)
    top, bottom, last_top, last_bottom = 1, 0, 0, 1
    while True:
        whole = floor(low)
        done = whole == low or whole + 1 <= high
        digit = whole + 1 if done and whole != low else whole
        top, last_top = digit * top + last_top, top
        bottom, last_bottom = digit * bottom + last_bottom, bottom
        if done:
            return tidy(fmpq(top, bottom))
        low, high = 1 / fmpq(high - whole), 1 / fmpq(low - whole)


def complexity(x: Num) -> float:
    """How hard a number is to read: about its digits, with round numbers counted short."""
    top, bottom = (x, 1) if type(x) is int else (int(x.p), int(x.q))
    return _length(abs(top)) + 1.1 * _length(bottom) + 0.05 * (top < 0)


def _length(n: int) -> float:
    zeros = 0
    while n and n % 10 == 0:
        n, zeros = n // 10, zeros + 1
    return math.log10(n + 1) + 0.45 * math.sqrt(zeros) + zeros / 20


def simpler_than(x: Num, whole: bool) -> list[Num]:
    """Numbers to try in the place of x, simplest first: small ones, and its roundings."""
    found = [0, 1, -1, 2, -2, 3, 4, 5, 10, fmpq(1, 2), fmpq(-1, 2), fmpq(1, 4), fmpq(1, 10)]
    if x:
        leading = math.floor(float(abs(arb(x)).log()) / math.log(10))
        for eighths in range(1, 9) if abs(leading) > 2 else ():
            found.append(fmpq(10) ** (leading * eighths // 8) * (1 if x > 0 else -1))
        found += [x * 10, x / fmpq(10)] if abs(leading) > 2 else []
        for places in (-1, 0, 1, 2, 3, 4, 6, 8, 10, 13, 16, 19, 22, 26, 32, 40, 60):
            unit = fmpq(10) ** (leading - places)
            below = floor(x / unit)
            found += [below * unit, (below + 1) * unit]
            if 0 < places < 12:
                found.append(simplest_between(x - unit, x + unit))
    limit = complexity(x)
    kept = {str(y): y for y in map(tidy, found) if not whole or type(y) is int}
    ranked = sorted((complexity(y), text) for text, y in kept.items())
    return [kept[text] for cost, text in ranked if cost < limit]


def crossing(distance: Distance, start: Num, whole: bool, bits: int) -> tuple[Num, Num] | None:
    """Close points where the distance is at least 0 and at most 0: equal ones at an exact root.

    The distance need not be monotone. Where it is piecewise linear, the root is found exactly.
    """
    at_start = distance(start)
    if at_start is None:
        return None
    if at_start == 0:
        return start, start
    near, at_near, positive = start, at_start, at_start > 0
    for far in _scouts(distance, start, at_start, whole):
        at_far = distance(far)
        if at_far is None:
            continue
        if at_far == 0:
            return far, far
        if (at_far > 0) != positive:
            ends = [(near, at_near), (far, at_far)]
            return _narrow(distance, ends[not positive], ends[positive], whole, bits)
        if abs(at_far) < abs(at_near):
            near, at_near = far, at_far
    return None


def _scouts(distance: Distance, start: Num, at_start: Num, whole: bool) -> Iterator[Num]:
    """Points that may lie across the boundary: the secant's guess, then ever more distant ones."""
    step = 1 if whole or not start else start * fmpq(1, 4)
    beside = distance(start - step)
    growing = True
    if beside is not None and beside != at_start:
        growing = (abs(beside) > abs(at_start)) == (step * (start or 1) > 0)
        guess = _secant(start, at_start, start - step, beside, 60)
        if guess is not None:
            yield floor(guess) if whole else guess
            yield floor(guess) + 1 if whole else tidy(2 * guess - start)
    for grow in (growing, not growing):
        for doublings in (1, 2, 4, 8, 16, 40, 120):
            if grow:
                yield (start or 1) * 2**doublings
            else:
                yield floor(start) >> doublings if whole else start * fmpq(1, 2**doublings)
    yield from (0, 1, -1, -start, -16 * (start or 1))


def _secant(a: Num, at_a: Num, b: Num, at_b: Num, bits: int) -> Num | None:
    slope = at_b - at_a
    if not slope != 0:  # noqa: SIM202 (a ball that contains 0 is not unequal to it)
        return None
    root = a - fmpq(b - a) * at_a / slope
    if is_exact(root) and height(root) <= _SHORT_BITS:
        return tidy(root)
    return rounded(root, bits) if arb(root).is_finite() else None


def _narrow(
    distance: Distance, inside: tuple[Num, Num], outside: tuple[Num, Num], whole: bool, bits: int
) -> tuple[Num, Num]:
    """The Illinois method, with a bisection whenever it stalls."""
    (a, at_a), (b, at_b) = inside, outside
    tolerance, streak = fmpq(1, 2**bits), 0
    for _ in range(bits + 30):
        width, size = abs(a - b), max(abs(a), abs(b))
        if width <= (1 if whole else size * tolerance):
            break
        low, high = (a, b) if a < b else (b, a)
        x = _secant(a, at_a, b, at_b, bits + 12) if abs(streak) < 3 else None
        if x is None:
            x, streak = _middle(low, high, bits + 12), 0
        least = 1 if whole else abs(x) * tolerance / 2
        x = tidy(min(max(floor(x) if whole else x, low + least), high - least))
        at_x = distance(x)
        if at_x is None:
            break
        if at_x == 0:
            return x, x
        if at_x > 0:
            a, at_a, streak = x, at_x, max(streak, 0) + 1
            at_b = at_b / fmpq(2) if streak > 1 else at_b
        else:
            b, at_b, streak = x, at_x, min(streak, 0) - 1
            at_a = at_a / fmpq(2) if streak < -1 else at_a
    if not whole and is_exact(at_a):
        simple = simplest_between(a, b)
        if distance(simple) == 0:
            return simple, simple
    return a, b


def _middle(low: Num, high: Num, bits: int) -> Num:
    """The midpoint, taken between the exponents while the ends are far apart."""
    if low < 0 < high:
        return 0
    if high <= 0:
        return -_middle(-high, -low, bits)
    if low > 0 and high > 8 * low:
        return rounded(arb(low * high).sqrt(), 8)
    return rounded((low + high) / fmpq(2), bits)
