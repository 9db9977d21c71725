"""Reading ``--set NAME=VALUE``: a number, a list, or a range."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import count, islice, takewhile

from ...syntax import ReadError, Scope, read, read_list
from ...syntax.names import spelling
from ...terms import REAL, Number, Term, TermError, fits
from ...validate import is_scalar, value_of
from ..errors import InputError
from .numbers import fraction_of, magnitude

MOST_VALUES = 2000


@dataclass(frozen=True)
class Assignment:
    name: str
    values: tuple[Term, ...]
    #: A ``list`` is a vector's coordinates, or a number's rows. ``commas`` is one with no brackets.
    form: str
    text: str

    def refusal(self, cause: str) -> InputError:
        return _refusal(self.text, cause)


def key_of(name: str) -> str:
    """What all the ways of typing a name, or a quantity such as E(X), have in common."""
    return spelling("".join(name.split()))


def read_assignments(texts: Sequence[str]) -> list[Assignment]:
    assignments = []
    for text in texts:
        name, _, value = (part.strip() for part in text.rpartition("="))
        if not name or not value:
            raise _refusal(text, "write NAME=VALUE, as in n=100")
        try:
            assignments.append(Assignment(name, *_values(value), text))
        except (ReadError, TermError) as error:
            raise _refusal(text, str(error)) from None
    return assignments


def read_number(text: str, flag: str) -> Term:
    try:
        return _closed(read(text))
    except ReadError as error:
        raise InputError(f"{flag}: {error}") from None


def _refusal(text: str, cause: str) -> InputError:
    return InputError(f"--set {text if len(text) < 60 else text[:56] + ' ...'}: {cause}")


def _values(text: str) -> tuple[tuple[Term, ...], str]:
    if len(parts := re.split(r"\.\.|:", text)) > 1:
        if len(parts) > 3:
            raise ReadError("a range is FIRST..LAST, FIRST..LAST:STEP or FIRST..LAST:*FACTOR")
        found: list[Term] = [Number(x) for x in islice(_range(*parts), MOST_VALUES + 1)]
        form = "range"
    else:
        bracketed = text[0] == "[" and text[-1] == "]"
        found = [*map(_closed, read_list(text[1:-1] if bracketed else text, Scope()))]
        form = "list" if bracketed else "commas" if len(found) > 1 else "number"
    if not 0 < len(found) <= MOST_VALUES:
        raise ReadError(f"a list or a range must have from 1 to {MOST_VALUES:,} values")
    return tuple(found), form


def _closed(term: Term) -> Term:
    if term.free or not is_scalar(term) or not fits(term, REAL):
        raise ReadError(f"{term} is not a number")
    value = value_of(term, {})
    if value.status == "undefined":
        raise ReadError(f"{term} is not a real number")
    return term if value.exact is None else value.exact


def _range(first: str, last: str, step: str = "") -> Iterator[Fraction]:
    is_factor = step.strip().startswith("*")
    start, stop = (fraction_of(_closed(read(end))) for end in (first, last))
    if start == stop:
        return iter([start])
    if not step:
        return _round_values(start, stop)
    size = fraction_of(_closed(read(step.strip().removeprefix("*"))))
    following = start * size if is_factor else start + size
    reaches = not is_factor or (size > 0 and start * stop > 0)
    if not reaches or (following - start) * (stop - start) <= 0:
        raise ReadError(f"steps of {step} do not lead from {first} to {last}")
    values = (start * size**k if is_factor else start + k * size for k in count())
    return takewhile(lambda x: min(start, stop) <= x <= max(start, stop), values)


def _round_values(start: Fraction, stop: Fraction) -> Iterator[Fraction]:
    """Both ends, and about ten round numbers between them: 1, 2, 5, 10, ... over several scales."""
    low, high = sorted((start, stop))
    if low > 0 and high >= 100 * low:
        powers = range(magnitude(low), magnitude(high) + 1)[:MOST_VALUES]
        leads = (1, 2, 5) if len(powers) <= 5 else (1,)
        marks = [lead * Fraction(10) ** power for power in powers for lead in leads]
    else:
        unit = Fraction(10) ** (magnitude(high - low) - 1)
        step = next(k * unit for k in (1, 2, 5, 10) if high - low <= 12 * k * unit)
        if low.denominator == high.denominator == 1 and high - low > 1:
            step = max(step, Fraction(1))
        marks = [(low // step + k) * step for k in range(14)]
    return iter(sorted({low, high, *(x for x in marks if low < x < high)}, reverse=start > stop))
