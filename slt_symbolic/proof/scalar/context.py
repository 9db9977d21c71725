"""What is assumed at a point of the search, and what has been learned there."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import product
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias, TypeVar

from ...kernel import Refused, normal
from ...terms import Number, Term, TermError, Variable, op
from ...terms.build import FALSE, TRUE, conjuncts
from .algebra import roots
from .inference import Proof, Rewriting, Stuck, by_cases, discharge
from .samples import Samples, sample
from .shapes import NEGATIVE, POSITIVE, below, comparison, has_signs, linear_in, variables
from .signs import Evident

if TYPE_CHECKING:
    from .search import Search


T = TypeVar("T")


class Move(NamedTuple):
    """One way to continue. It is run with the depth that is left after its cost."""

    cost: int
    name: str  # for the list of what was tried
    run: Callable[[int], Proof]


class Context:
    """Hypotheses. ``Search.context`` makes one for each set, so that its caches are shared."""

    def __init__(self, search: Search, hypotheses: tuple[Term, ...]) -> None:
        self.search, self.hypotheses = search, hypotheses
        self.held = frozenset(hypotheses)
        self._produced: dict[tuple[object, Term], list[Any]] = {}
        self.simplified: dict[Term, Rewriting] = {}

    @cached_property
    def samples(self) -> Samples:
        return sample(self.hypotheses)

    @cached_property
    def evident(self) -> Evident:
        return Evident(self.hypotheses)

    def once(self, produce: Callable[[Context, Term], Iterable[T]], term: Term) -> list[T]:
        """What a generator yields here, up to the point where it gets stuck."""
        if (produce, term) not in self._produced:
            produced = self._produced[produce, term] = []
            with suppress(Stuck, Refused, TermError):
                produced.extend(produce(self, term))
        return self._produced[produce, term]

    def plus(self, *hypotheses: Term) -> Context:
        return self.search.context([*self.hypotheses, *hypotheses])

    def without(self, hypothesis: Term) -> Context:
        """The other hypotheses, and the signs of variables that this one has made evident."""
        others = [h for h in self.hypotheses if h != hypothesis]
        signs = [(x, self.evident.signs(x)) for x in variables(hypothesis)]
        rest = self.search.context(others)
        return rest.plus(*(has_signs(x, s) for x, s in signs if s != rest.evident.signs(x)))

    def prove(self, goal: Term, depth: int) -> Proof:
        """A proof that needs only the hypotheses. Raises ``Stuck`` if none is found."""
        return self.search.prove(self, goal, depth)

    def side(self, goal: Term) -> Proof:
        """The proof of a side condition, which should be easy and is not explained."""
        return self.prove(goal, 0).silent()

    def holds(self, goal: Term, depth: int = 0) -> bool:
        try:
            self.prove(goal, depth)
        except Stuck:
            return False
        return True

    def settle(self, proof: Proof, depth: int = 0) -> Proof:
        """The proof, with whatever else it needs derived from the hypotheses."""
        return discharge(proof, self.held, lambda need: self.prove(need, min(depth, 2)))

    def sign(self, term: Term) -> int:
        """1 or -1 if the term provably has that sign throughout, else 0."""
        if (signs := self.evident.signs(term)) in (POSITIVE, NEGATIVE):
            return min(signs)
        for sign in (1, -1):
            if self.holds(has_signs(term, frozenset({sign}))):
                return sign
        return 0

    def cases(self, cases: Sequence[Term], prove: Callable[[Context], Proof]) -> Proof:
        """One claim, proved in each of some cases that cover the context."""
        branches = [prove(self.plus(case)).under("if {}:", case) for case in cases]
        return by_cases(self.search.plainly(self, op("or", *cases)), branches)

    def boundary(self, x: Variable) -> list[Term]:
        """The values of x at which a hypothesis becomes an equation."""
        gaps = [found.gap for found in map(comparison, self.hypotheses) if found]
        return list(dict.fromkeys(root for gap in gaps for root in roots(gap, x)))

    def around(self, goal: Term) -> Context:
        """The hypotheses that are linked to the goal by their variables."""
        linked, size = set(goal.free), -1
        while size != len(linked):
            size = len(linked)
            for hypothesis in self.hypotheses:
                if not linked.isdisjoint(hypothesis.free):
                    linked |= hypothesis.free
        kept = [h for h in self.hypotheses if h.free <= linked]
        return self if len(kept) == len(self.hypotheses) else self.search.context(kept)

    def within(self, goal: Term) -> Context:
        """What the hypotheses plainly say of the goal's variables alone."""
        hypotheses = list(self.hypotheses)
        for x in variables(*hypotheses):
            if x not in goal.free:
                hypotheses = [*(h for h in hypotheses if x not in h.free), *across(hypotheses, x)]
        return self.search.context(h for h in hypotheses if h.free <= goal.free)


#: What a method is given: the context and the goal.
Method: TypeAlias = Callable[[Context, Term], Iterable[Move]]


def across(hypotheses: list[Term], x: Variable) -> Iterator[Term]:
    """Each lower bound of x is below each upper bound."""
    bounds: tuple[list[tuple[Term, bool]], list[tuple[Term, bool]]] = [], []
    for hypothesis in hypotheses:
        line = linear_in(hypothesis, x) if x in hypothesis.free else None
        found = comparison(hypothesis)
        if found and line and isinstance(line[0], Number) and line[0].value:
            upper = line[0].value < 0
            for side in [upper] if found.is_inequality else [False, True]:
                bounds[side].append((normal(-line[1] / line[0]), found.strict))
    if len(bounds[0]) * len(bounds[1]) <= 6:
        for (low, first), (high, second) in product(*bounds):
            yield below(low, high, first or second)


def distinct(hypotheses: Iterable[Term]) -> tuple[Term, ...]:
    """The conjuncts, without those that are trivial or that repeat another."""
    kept: dict[Term, Term] = {}
    for hypothesis in (part for whole in hypotheses for part in conjuncts(whole)):
        try:
            kept.setdefault(normal(hypothesis), hypothesis)
        except Refused:
            kept.setdefault(hypothesis, hypothesis)
    kept.pop(TRUE, None)
    return (kept[FALSE],) if FALSE in kept else tuple(kept.values())
