"""Statements and proofs for the terminal."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from rich.text import Text

from ..checking.records import Heading, Line, Outline
from .failures import reasons_text
from .remarks import remarks
from .terminal import console, line, paragraph, where

_MARGIN = 10


def print_entries(entries: Sequence[tuple[Heading, Outline]], *, brief: bool) -> None:
    out = console()
    for place, (heading, outline) in enumerate(entries):
        lines = _entry(heading, outline, out.width, brief=brief)
        out.print(*[""] * (place > 0) * (1 if brief else 2), *lines, sep="\n")


def _entry(heading: Heading, outline: Outline, width: int, *, brief: bool) -> Iterator[Text]:
    names = ", ".join([heading.id] * (heading.id != heading.title) + list(heading.labels))
    yield line((heading.title, "bold"), (f"  [{names}]" if names else "", "cyan"))
    if not brief:
        yield from (line((where(heading.source), "dim")), line())
    yield from _block("Let", outline.declarations)
    yield from _block("Define", (f"{name} = {value}" for name, value in outline.definitions))
    numbered = (f"{n}. {hypothesis}" for n, hypothesis in enumerate(outline.hypotheses, 1))
    yield from _block("Assume", outline.hypotheses if brief else numbered)
    yield from _block("Then", [outline.claim], "bold")
    for name, words in remarks(heading, brief=brief):
        remark = paragraph(words, width, lead=f"  {name}".ljust(_MARGIN + 1))
        remark.stylize("dim", 0, _MARGIN)
        yield remark
    if outline.steps and not brief:
        yield from (line(), line(("Proof", "bold")))
        yield from _block("Let", outline.proof_declarations)
        yield from _block("Define", (f"{n} = {value}" for n, value in outline.proof_definitions))
        for number, step in enumerate(outline.steps, 1):
            yield from _step(number, step, width)


def _block(name: str, rows: Iterable[str], style: str = "") -> Iterator[Text]:
    for place, row in enumerate(rows):
        yield line((f"  {name * (place == 0)}".ljust(_MARGIN + 1), "dim"), (row, style))


def _step(number: int, step: Line, width: int) -> Iterator[Text]:
    margin = _MARGIN + 1
    if not step.continues:
        yield line()
        yield from _block("When", [step.condition] if step.condition else [])
        if step.sides:
            yield line(step.sides[0], indent=margin)
    sign, formula = step.sides[1:] if step.sides else ("", step.text)
    yield line((f"{number:>4}.", "dim"), (f"{sign} ".rjust(margin - 5), "bold"), formula)
    yield from (
        line((row, "cyan"), indent=margin + 4) for row in _reasons(step, width - margin - 4)
    )
    if step.why:
        yield paragraph(step.why, width, indent=margin + 4, style="dim")


def _reasons(step: Line, room: int) -> Iterator[str]:
    """On one line if they fit. Otherwise a line each, and then a line for each value."""
    if len(together := f"by {reasons_text(step)}") <= room:
        yield from [together] * bool(step.reasons)
        return
    for place, reason in enumerate(step.reasons):
        lead = f"{'and' if place else 'by'} {reason.words}"
        if len(whole := f"{lead} {', '.join(reason.values)}".strip()) <= room:
            yield whole
        else:
            yield from (lead, *(f"  {value}" for value in reason.values))
