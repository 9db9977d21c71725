"""What mutation found, as plain data."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, TypeAlias

from ..records import Fault, Heading, Place

Kind: TypeAlias = Literal["constant", "relation", "hypothesis", "reason"]
#: ``untested`` hypotheses have no model, and an ``unrefuted`` statement has no proof to break.
Fate: TypeAlias = Literal[
    "refuted", "undefined", "unproved", "inconsistent", "untested", "passes", "unrefuted", "unsound"
]
Standing: TypeAlias = Literal["sharp", "tight", "needed", "slack", "unused", "open", "unsound"]

STATEMENT = "the statement"


@dataclass(frozen=True)
class Reaction:
    """What the judges made of one mutant."""

    fate: Fate
    #: The statement, or the step that failed.
    at: str = STATEMENT
    counterexample: dict[str, str] | None = None

    @property
    def survives(self) -> bool:
        return self.fate in ("passes", "unrefuted")

    @property
    def refutes_statement(self) -> bool:
        return self.fate == "refuted" and self.at == STATEMENT

    @property
    def counts_as(self) -> Literal["caught", "slack", "unsound"]:
        return "slack" if self.survives else "unsound" if self.fate == "unsound" else "caught"


@dataclass(frozen=True)
class Mutant:
    move: Literal["up", "down", "flip", "drop"]
    #: What is written instead. Empty for a drop.
    value: str
    reaction: Reaction


@dataclass(frozen=True)
class Mention:
    """Where something is written."""

    kind: Kind
    #: "claim", "hypothesis 2", "definition of s", "step 3" or "condition of step 3".
    place: str
    source: Place
    in_statement: bool
    #: The formula or reason, and the characters in it that change.
    text: str
    start: int
    end: int

    @property
    def written(self) -> str:
        return self.text[self.start : self.end]


@dataclass(frozen=True)
class Limit:
    """The nearest value of a constant at which the statement was refuted."""

    value: str
    #: Its ratio to the constant, at least 1. None if either is 0 or it moves in whole steps.
    factor: str | None
    counterexample: dict[str, str] | None


@dataclass(frozen=True)
class Probe:
    """The mutants of one constant, relation, hypothesis or reason, and what they show."""

    mention: Mention
    standing: Standing
    mutants: tuple[Mutant, ...]
    limit: Limit | None = None
    #: The best value of the constant, where that is known exactly.
    best: str | None = None


@dataclass(frozen=True)
class Survey:
    """One entry's probes, in reading order."""

    heading: Heading
    probes: tuple[Probe, ...]
    #: The places whose mutants got no answer.
    unfinished: tuple[tuple[Mention, Fault], ...]


def counts(surveys: Iterable[Survey]) -> dict[str, int]:
    """Each mutant is counted once as caught, slack or unsound."""
    probes = (probe for survey in surveys for probe in survey.probes)
    found = [mutant.reaction.counts_as for probe in probes for mutant in probe.mutants]
    return {"mutants": len(found)} | {k: found.count(k) for k in ("caught", "slack", "unsound")}
