"""The answer to "what is the best constant?", and how it reads."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal, TypeAlias

from ...terms import Term, Variable

Direction: TypeAlias = Literal["least", "greatest"]


@dataclass(frozen=True, repr=False)
class Threshold:
    """Where a claim begins or ceases to hold, as one variable grows."""

    variable: Variable
    #: None if the claim held for every value that was tried, or for none.
    direction: Direction | None = None
    #: The best value at which the kernel proved the claim.
    value: Term | None = None
    #: Whether values just past ``value`` are refuted.
    exact: bool = False
    #: The nearest value at which the claim is certain to fail, and the other variables there.
    fails_at: Term | None = None
    counterexample: dict[str, str] | None = None
    #: Unless exact: where the validator puts the threshold. Nothing is proved of it.
    estimate: Term | None = None
    explanation: tuple[str, ...] = ()
    seconds: float = 0.0

    @property
    def headline(self) -> str:
        if self.direction is None or self.value is None:
            return f"no threshold for {self.variable} was established"
        best = self.direction if self.exact else f"{self.direction} proved"
        return f"the {best} {self.variable} is {self.value}"

    def __repr__(self) -> str:
        return "\n  ".join([self.headline, *self.explanation])
