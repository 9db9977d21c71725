"""A derivation as plain data: what its author wrote, with nothing checked yet."""

from __future__ import annotations

import sys
from dataclasses import dataclass

from ..terms import Definition, Operation, Statement, Term
from ..terms.build import TRUE, Implies
from .reasons import Reason


@dataclass(frozen=True)
class Source:
    file: str
    line: int

    @staticmethod
    def of_caller() -> Source:
        """The place that called the function that asks."""
        frame = sys._getframe(2)
        return Source(frame.f_code.co_filename, frame.f_lineno)


@dataclass(frozen=True)
class Step:
    """One line of a proof: an assertion that holds wherever its condition does."""

    assertion: Term
    condition: Term
    reasons: tuple[Reason, ...]
    why: str
    source: Source
    #: In a chain, how many links come before this one. None for a step that stands alone.
    link: int | None = None

    @property
    def proposition(self) -> Term:
        return self.assertion if self.condition == TRUE else Implies(self.condition, self.assertion)


@dataclass(frozen=True)
class Derivation:
    statement: Statement
    steps: tuple[Step, ...]
    definitions: tuple[Definition, ...]
    claim_source: Source

    @property
    def bound(self) -> Term:
        """The right side of the claim."""
        match self.statement.claim:
            case Operation("le" | "lt" | "ge" | "gt" | "eq", (_, right)):
                return right
        raise AttributeError(f"the claim {self.statement.claim} is not a comparison")


def combined_relation(names: list[str]) -> str | None:
    """What a chain of these relations says of its ends, or None if it turns round."""
    for strict, weak in ("lt", "le"), ("gt", "ge"):
        if set(names) <= {"eq", weak, strict}:
            return strict if strict in names else weak if weak in names else "eq"
    return None
