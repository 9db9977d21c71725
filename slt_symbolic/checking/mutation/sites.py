"""The places in a derivation that can be changed, and the derivations that result."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Literal, TypeAlias

from ...proof.derivation import Derivation, Step
from ...proof.reasons import Earlier
from ...terms import Named, Number, Operation, Statement, Term, TermError
from ...terms.build import TRUE
from ...terms.operators import RELATIONS
from .editor import Editor, Path, redefined
from .records import Kind

Part: TypeAlias = Literal["claim", "hypothesis", "definition", "condition", "step"]


@dataclass(frozen=True)
class Site:
    kind: Kind
    part: Part
    #: Which hypothesis, definition or step, from 0.
    place: int = 0
    #: The way down to the subterm; for a reason, its place among the step's.
    path: Path = ()


def is_comparison(term: Term) -> bool:
    return isinstance(term, Operation) and term.name in RELATIONS


class Original:
    """A derivation as it was written."""

    def __init__(self, derivation: Derivation) -> None:
        self.derivation, self.editor = derivation, Editor(derivation.definitions)
        stated = (*derivation.statement.hypotheses, derivation.statement.claim)
        self._stated = {p.name for term in stated for p in term.walk() if isinstance(p, Named)}

    def sites(self) -> Iterator[Site]:
        """The statement's first, then the proof's, each in reading order."""
        derivation = self.derivation
        defined = [
            site
            for place in range(len(derivation.definitions))
            for site in self._within("definition", place)
        ]
        yield from self._within("claim", 0)
        yield from filter(self.in_statement, defined)
        for place in range(len(derivation.statement.hypotheses)):
            yield Site("hypothesis", "hypothesis", place)
            yield from self._within("hypothesis", place)
        yield from (site for site in defined if not self.in_statement(site))
        for place, step in enumerate(derivation.steps):
            if step.link and step.source == derivation.claim_source:
                continue  # nobody wrote the link that reaches the claim
            if not step.link:
                yield from self._within("condition", place)
            # A link's left side is written as the right side of the link before.
            yield from (
                s for s in self._within("step", place) if not step.link or s.path[:1] != (0,)
            )
            yield from (Site("reason", "step", place, (k,)) for k in range(len(step.reasons)))

    def _within(self, part: Part, place: int) -> Iterator[Site]:
        for path, term in self.editor.subterms(self.formula(Site("constant", part, place))):
            if isinstance(term, Number) or is_comparison(term):
                yield Site(
                    "constant" if isinstance(term, Number) else "relation", part, place, path
                )

    def in_statement(self, site: Site) -> bool:
        if site.part == "definition":
            return self.derivation.definitions[site.place].name in self._stated
        return site.part in ("claim", "hypothesis")

    def formula(self, site: Site) -> Term:
        derivation = self.derivation
        match site.part:
            case "claim":
                return derivation.statement.claim
            case "hypothesis":
                return derivation.statement.hypotheses[site.place]
            case "definition":
                return derivation.definitions[site.place].body
        step = derivation.steps[site.place]
        return step.condition if site.part == "condition" else step.assertion

    def subterm(self, site: Site) -> Term:
        return self.editor.at(self.formula(site), site.path)

    def edited(self, site: Site, new: Term) -> Derivation:
        """With another subterm at one site. Raises ``TermError`` if that is ill-sorted."""
        derivation, place = self.derivation, site.place
        formula = self.editor.put(self.formula(site), site.path, new)
        hypotheses, claim = list(derivation.statement.hypotheses), derivation.statement.claim
        steps = list(derivation.steps)
        later = _rest_of_chain(steps, place)
        match site.part:
            case "definition":
                return redefined(derivation, place, formula)
            case "claim":
                claim = formula
            case "hypothesis":
                hypotheses[place] = formula
            case "condition":
                for k in place, *later:
                    steps[k] = replace(steps[k], condition=formula)
            case "step":
                steps[place] = replace(steps[place], assertion=formula)
                for k in later[:1]:
                    following = self.editor.put(steps[k].assertion, (0,), formula.children[1])
                    steps[k] = replace(steps[k], assertion=following)
        return replace(
            derivation, statement=Statement(tuple(hypotheses), claim), steps=tuple(steps)
        )

    def without(self, site: Site) -> Derivation:
        """Without a hypothesis or a reason. TRUE keeps the other hypotheses in their places."""
        if site.kind == "reason":
            steps = list(self.derivation.steps)
            kept = (r for k, r in enumerate(steps[site.place].reasons) if (k,) != site.path)
            steps[site.place] = replace(steps[site.place], reasons=tuple(kept))
            return replace(self.derivation, steps=tuple(steps))

        def uncited(step: Step) -> Step:
            dropped = Earlier("hypothesis", site.place, site.place)
            kept = (
                reason
                for reason in step.reasons
                if not (isinstance(reason, Earlier) and replace(reason, values=()) == dropped)
            )
            return replace(step, reasons=tuple(kept))

        return replace(self.edited(site, TRUE), steps=tuple(map(uncited, self.derivation.steps)))

    def carried(self, site: Site, new: Term) -> list[Derivation]:
        """The edit, with each proof that its author might then write.

        A constant in a statement is usually repeated in the proof. So the change is made in every
        step that repeats its side of the comparison, then in none, then at every equal number.
        """
        alone = self.edited(site, new)
        if site.kind != "constant" or site.part not in ("claim", "hypothesis"):
            return [alone]
        editor, formula, old = self.editor, self.formula(site), self.subterm(site)
        prefixes = (site.path[:depth] for depth in range(len(site.path), 0, -1))
        path = next((p for p in prefixes if is_comparison(editor.at(formula, p[:-1]))), site.path)
        side = editor.at(formula, path)
        new_side = editor.put(side, site.path[len(path) :], new)
        exponent = is_exponent(editor.at(formula, site.path[:-1]), site.path[-1])

        def at_sides(parent: Term, place: int) -> Term | None:
            return new_side if is_comparison(parent) and parent.children[place] == side else None

        def at_numbers(parent: Term, place: int) -> Term | None:
            alike = editor.parts(parent)[place] == old and is_exponent(parent, place) == exponent
            return new if alike else None

        proofs = [alone]
        for position, replacer in (0, at_sides), (2, at_numbers):
            with suppress(TermError):
                proofs.insert(position, editor.in_steps(alone, replacer))
        return list(dict.fromkeys(proofs))


def is_exponent(parent: Term, place: int) -> bool:
    return isinstance(parent, Operation) and (parent.name, place) == ("pow", 1)


def _rest_of_chain(steps: list[Step], place: int) -> range:
    end = place + 1
    while end < len(steps) and steps[end].link:
        end += 1
    return range(place + 1, end)
