"""``slt mutate`` for a person: each formula, with a pointer to each thing that was changed."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import groupby

from rich.cells import cell_len
from rich.text import Text

from ..checking.mutation.records import STATEMENT, Mutant, Probe, Reaction, Survey, counts
from ..checking.records import Result
from ..checking.settings import Settings
from . import check_text
from .failures import reproduction
from .terminal import console, counted, fault_lines, line, where

_STYLES = {"sharp": "bold green", "tight": "green", "needed": "", "unsound": "bold red"}
#: Characters of a formula on each side of what changed in it.
_CONTEXT = 18
_BUG = "The kernel proved a false mutant. This is a bug in slt-symbolic; please report it."


class Progress(check_text.Progress):
    def show_survey(self, survey: Survey, show_all: bool) -> None:
        self._console.print(*_survey_lines(survey, show_all), sep="\n")


def _survey_lines(survey: Survey, show_all: bool) -> Iterator[Text]:
    heading = survey.heading
    title = f"  {heading.title}" if heading.title != heading.id else ""
    yield line((heading.id, "bold"), title, (f"  {where(heading.source)}", "dim"))
    shown = [probe for probe in survey.probes if show_all or _is_news(probe)]
    for place, group in groupby(shown, lambda probe: probe.mention.place):
        probes = sorted(group, key=lambda p: (p.mention.kind == "reason", p.mention.start))
        mention = probes[0].mention
        at = f", line {mention.source.line}" if mention.source != heading.source else ""
        formula = "" if mention.kind == "reason" else f" {mention.text}"
        yield line((f"{place}{at}:", "cyan"), formula, indent=2)
        width = max(cell_len(_subject(probe)) for probe in probes)
        for probe in probes:
            yield from _probe_lines(probe, width)
    if quiet := Counter(p.mention.kind for p in survey.probes if p not in shown):
        listed = ", ".join(_kinds(kind, number) for kind, number in quiet.items())
        yield line((f"Also needed: {listed}. --all lists them.", "dim"), indent=2)
    for mention, fault in survey.unfinished:
        yield line((f"No answer for {mention.written} in {mention.place}:", "yellow"), indent=2)
        yield from fault_lines(fault, indent=4)
    yield Text()


def _is_news(probe: Probe) -> bool:
    """That a step needs its constants, or a relation its direction, surprises nobody."""
    mention = probe.mention
    return probe.standing != "needed" or (mention.in_statement and mention.kind != "relation")


def _kinds(kind: str, number: int) -> str:
    return counted(number, kind) + (" in the proof" if kind == "constant" else "")


def _subject(probe: Probe) -> str:
    mention = probe.mention
    if mention.kind == "hypothesis":
        return "(all of it)"
    if mention.kind == "reason":
        return f"by {mention.text.partition(' with ')[0].partition(' at ')[0].partition('(')[0]}"
    before, after = mention.text[: mention.start], mention.text[mention.end :]
    # Cut between words, so that no part of a name or number is taken for the whole.
    if len(before) > _CONTEXT:
        before = "…" + re.sub(r"^[\w/*]*\s*", "", before[-_CONTEXT:])
    if len(after) > _CONTEXT:
        after = re.sub(r"\s*[\w/*]*$", "", after[:_CONTEXT]) + "…"
    return f"{before}«{mention.written}»{after}"


def _probe_lines(probe: Probe, width: int) -> Iterator[Text]:
    subject, style = _subject(probe), _STYLES.get(probe.standing, "yellow")
    padding = " " * (width - cell_len(subject) + 2)
    detail = "; ".join(_details(probe))
    text = line(subject, padding, (_standing(probe), style), detail and f": {detail}", indent=4)
    text.highlight_regex("«.*»", "bold")
    yield text
    for mutant in probe.mutants:
        if mutant.reaction.fate == "unsound":
            model = ", ".join(
                f"{k} = {v}" for k, v in (mutant.reaction.counterexample or {}).items()
            )
            yield line((_BUG, "bold red"), indent=6)
            yield line(f"Counterexample: {model or 'it has no variable'}", indent=6)


def _standing(probe: Probe) -> str:
    if probe.standing == "tight" and probe.limit:
        return f"tight within a factor {probe.limit.factor}" if probe.limit.factor else "tight"
    if probe.standing == "needed":
        failures = (m.reaction for m in probe.mutants if not m.reaction.survives)
        by_statement = any(r.at == STATEMENT and r.fate != "unproved" for r in failures)
        return "needed" if by_statement else "needed by this proof"
    return {"open": "not refuted", "unsound": "UNSOUND"}.get(probe.standing, probe.standing)


def _details(probe: Probe) -> Iterator[str]:
    failures = [mutant for mutant in probe.mutants if not mutant.reaction.survives]
    if probe.standing == "sharp":
        yield "it is the best constant"
        return
    if probe.standing == "open":
        yield "the entry is declared to have no proof"
    elif probe.standing == "slack":
        yield f"the proof goes through {_moved(probe.mutants)}"
    elif probe.standing == "unused":
        yield "the proof goes through without it"
    if probe.limit and all(mutant.value != probe.limit.value for mutant in probe.mutants):
        yield f"the statement is false at {_number(probe.limit.value)}"
    for effect, alike in groupby(failures, lambda mutant: _effect(mutant.reaction)):
        yield f"{effect} {_moved(list(alike))}"
    if probe.best:
        yield f"the best is {probe.best}"


def _effect(reaction: Reaction) -> str:
    if reaction.fate == "unproved" and reaction.at == STATEMENT:
        return "the claim is not reached"
    return {
        "refuted": f"{reaction.at} is false",
        "undefined": f"{reaction.at} is undefined",
        "unproved": f"{reaction.at} is not proved",
        "inconsistent": "the hypotheses contradict each other",
        "untested": "no model meets the hypotheses",
        "unsound": f"{reaction.at} is both proved and refuted",
    }[reaction.fate]


def _moved(mutants: Sequence[Mutant]) -> str:
    if mutants[0].move in ("drop", "flip"):
        return f"with {mutants[0].value}" if mutants[0].value else "without it"
    return "at " + " and ".join(_number(mutant.value) for mutant in mutants)


def _number(text: str) -> str:
    """In decimals, which compare at a glance. The JSON has the exact value."""
    value = Fraction(text)
    if value.denominator == 1 or not 1e-300 < abs(value) < 1e300:
        return text
    short = f"{float(value):.5g}"
    return short if Fraction(short) == value else f"≈{short}"


def print_ending(
    surveys: Sequence[Survey],
    failed: Sequence[Result],
    pitfalls: Sequence[str],
    settings: Settings,
    seconds: float,
) -> None:
    out, total = console(), counts(surveys)
    if pitfalls:
        out.print(line((f"Not mutated, being false already: {', '.join(pitfalls)}.", "dim")))
    for result in failed:
        reason = f" fails its check, so it was not mutated. See: {reproduction(result, settings)}"
        out.print(line(("FAIL  ", "bold red"), (result.heading.id, "bold"), reason))
    unfinished = sum(len(survey.unfinished) for survey in surveys)
    out.print(
        line(
            f"{counted(total['mutants'], 'mutant')} of ",
            f"{counted(len(surveys), 'entry', 'entries')}: ",
            f"{total['caught']} caught, {total['slack']} slack, ",
            (f"{total['unsound']} unsound.", "bold red" if total["unsound"] else "bold green"),
            (f" No answer at {counted(unfinished, 'place')}." if unfinished else "", "yellow"),
            (f" {seconds:.1f} s", "dim"),
        )
    )
