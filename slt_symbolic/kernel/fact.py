"""Facts, and the one function that makes them."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NoReturn

from ..terms import Operation, Term, as_proposition, unfold
from ..terms.build import TRUE
from .finiteness import Finiteness, finiteness


@dataclass(frozen=True, init=False, eq=False)
class Fact:
    """Wherever the hypotheses hold, so does the proposition, if all it rests on is true.

    The proposition, and each hypothesis, is read for all values of its own free universals and
    blocks. An assumption about particular values is therefore a condition, as in ``A -> p``.
    """

    hypotheses: frozenset[Term]
    proposition: Term
    rests_on: frozenset[str]  # the labels of what was admitted without proof
    finite: Finiteness

    def __init__(self, *_: object, **__: object) -> None:
        raise TypeError("only the kernel's rules make facts")

    def __reduce__(self) -> NoReturn:
        raise TypeError("a fact cannot be stored, since reading it back would bypass the rules")

    @property
    def parts(self) -> tuple[Term, Term]:
        """The condition A and the conclusion p of ``A -> p``. Any other fact has no condition."""
        match self.proposition:
            case Operation("implies", (condition, conclusion)):
                return condition, conclusion
        return TRUE, self.proposition


def _genuine(fact: Fact) -> Fact:
    if type(fact) is not Fact:
        raise TypeError(f"{fact!r} is not a fact")
    return fact


def _derive(
    proposition: Term,
    *premises: Fact,
    hypotheses: Iterable[Term] = (),
    rests_on: Iterable[str] = (),
    finite: Finiteness = Finiteness(),  # noqa: B008, RUF100
) -> Fact:
    """The conclusion of a rule. It inherits everything that its premises depend on."""
    proposition = unfold(as_proposition(proposition))
    finite |= finiteness(proposition)
    for premise in premises:
        finite |= _genuine(premise).finite
    fact = object.__new__(Fact)
    fact.__dict__.update(
        hypotheses=frozenset(hypotheses).union(*(premise.hypotheses for premise in premises)),
        proposition=proposition,
        rests_on=frozenset(rests_on).union(*(premise.rests_on for premise in premises)),
        finite=finite,
    )
    return fact
