"""The notes of a proof, and their wording for a reader."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

import sympy

from ...kernel import Refused
from ...terms import BOOL, Number, Operation, Term, TermError, Variable, as_term
from ...terms.build import ZERO, log
from .algebra import power, product, ratio
from .inference import Note
from .instances import Tier
from .shapes import functions, head, replace, size

_MOST_LINES = 14
_LONGEST_TERM = 110
_LARGEST_TIDIED = 250

_ROUTINE = "{} by arithmetic"
_KNOWN = {
    Tier.ORDER: {"exp": "exp is positive and increasing", "log": "log is increasing"},
    Tier.TANGENTS: {"exp": "exp(u) >= 1 + u", "log": "log(u) <= u - 1"},
    Tier.PAIRS: {"exp": "exp lies above its tangents", "log": "log lies below its tangents"},
}


def by_arithmetic(goal: Term, whole: Term, tier: Tier) -> Note:
    """Z3 has proved the goal, knowing so much of the functions in the whole problem."""
    names = {function.name for function in functions(whole) if function.free}
    known = [fact for name, fact in _KNOWN[tier].items() if {name, "pow"} & names]
    if len(known) == 2:
        known.append("each undoes the other")
    if any(not function.free and function.name != "sqrt" for function in functions(whole)):
        known.append("the constants' values are known closely enough")
    reason = f", given that {'; '.join(known)}" if known else ""
    return Note(_ROUTINE + reason, (goal,), subject=None if tier > Tier.ORDER else "routine")


def is_routine(notes: Iterable[Note]) -> bool:
    """Whether a reader would not ask for these lines."""
    return all(note.subject == "routine" or note.text == _ROUTINE for note in notes)


def by_derivative(
    f: Term,
    slope: Term,
    x: Term,
    anchor: Term,
    start: tuple[Note, ...] | None,
    sides: dict[int, tuple[Note, ...]],
) -> tuple[Note, ...]:
    """``start`` is None if f is 0 at the anchor. ``sides`` explain the slope above and below."""
    value = "0" if start is None else "not negative"
    text = f"{{it}} has the sign of {{}}, which is {value} at {{}} = {{}}"
    first = Note(text, (f, x, anchor), start or (), "its value there")
    if len(sides) == 2:
        verdict, terms = "has the sign of {}", [x if anchor == ZERO else x - anchor]
    else:
        verdict = "is not negative from there on" if 1 in sides else "is not positive up to there"
        terms = []
    if all(is_routine(notes) or _is_formula(notes) for notes in sides.values()):
        constant, factors = ratio(slope).factored
        slope = product([Number(constant), *(power(factor, k) for factor, k in factors)])
        return first, Note(f"its derivative in {{}} is {{}}, which {verdict}", (x, slope, *terms))
    subjects = {1: "the derivative", -1: "minus the derivative"}
    details = tuple(
        Note(f"for {{}} {'>' if side > 0 else '<'} {{}}:", (x, anchor), notes, subjects[side])
        for side, notes in sides.items()
    )
    text = f"its derivative in {{}} {verdict}"
    if len(details) == 1:
        return first, Note(text, (x, *terms), details[0].details, details[0].subject)
    if _outline(details[0].details) == _outline(details[1].details):
        details = details[0], Note("likewise for {} < {}", (x, anchor))
    return first, Note(text, (x, *terms), details)


def _is_formula(notes: Sequence[Note]) -> bool:
    return len(notes) == 1 and notes[0].text.startswith("{it} is {}") and not notes[0].details


def _outline(notes: Sequence[Note]) -> list[object]:
    return [(note.text[:12], _outline(note.details)) for note in notes]


def lines(notes: Sequence[Note], meanings: dict[Variable, Term], written: list[Term]) -> list[str]:
    """As many levels of the notes as fit. What the user has written is shown as written."""
    untouched = {part for term in written for part in term.walk()}

    def text(term: Term) -> str:
        full = str(_tidied(term, meanings, untouched))
        return full if len(full) <= _LONGEST_TERM else f"{full[: _LONGEST_TERM - 4]} ..."

    notes = notes or [Note("the signs of its parts make it evident")]
    everything = list(_flattened(notes, 0, "the gap"))
    levels = sorted(level for level, _, _ in everything)
    deepest = levels[_MOST_LINES] - 1 if len(levels) > _MOST_LINES else levels[-1]
    return [
        "  " * level + note.text.format(*map(text, note.terms), it=subject)
        for level, note, subject in everything
        if level <= max(deepest, 1)
    ]


def _flattened(notes: Iterable[Note], level: int, subject: str) -> Iterator[tuple[int, Note, str]]:
    for note in notes:
        yield level, note, subject
        yield from _flattened(note.details, level + 1, note.subject or subject)


def _tidied(term: Term, meanings: dict[Variable, Term], untouched: set[Term]) -> Term:
    """The term as SymPy would write it. That is only for display."""
    as_it_is = replace(term, meanings)
    if as_it_is in untouched or not isinstance(term, Operation):
        return as_it_is
    if term.sort == BOOL:
        return term.with_children(*(_tidied(arg, meanings, untouched) for arg in term.args))
    # SymPy would work out a constant such as 9**9**9, however long that takes.
    vast = any(f.name in ("pow", "factorial", "binomial") and not f.free for f in functions(term))
    if not vast and size(term) <= _LARGEST_TIDIED:
        with suppress(TermError, Refused):
            folded = [part for part in term.walk() if head(part) == "xlogx"]
            plain = replace(
                term, {part: part.children[0] * log(part.children[0]) for part in folded}
            )
            return replace(as_term(sympy.powsimp(plain._sympy_(), combine="exp")), meanings)
    return as_it_is
