"""Put hypotheses in the form that the methods can use."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress

from ...kernel import Refused, expand, normal
from ...terms import Operation, Term, op
from ...terms.build import conjuncts
from .context import Context
from .inference import Proof, Stuck, deduce, given, restate, same_signs
from .shapes import atoms, comparison, has_signs, head, negation, replace
from .simplify import simplify


def prepared(context: Context) -> Context:
    """Equivalent hypotheses, simplified as goals are. ``context.settle`` leads back."""
    pending, kept = list(context.hypotheses), []
    derived: dict[Term, Proof] = {}
    while pending:
        hypothesis = pending.pop(0)
        steps: list[Proof] = []
        with suppress(Stuck, Refused):
            steps = list(_consequences(context, hypothesis))
        parts = [(part, step) for step in steps for part in conjuncts(step.claim)]
        if not parts or any(part in derived for part, _ in parts):
            kept.append(hypothesis)
            continue
        for part, step in parts:
            earlier = [derived[hypothesis]] if hypothesis in derived else []
            derived[part] = context.search.remember(deduce(part, *earlier, step).silent())
            pending.append(part)
    return context.search.context(kept)


def _consequences(context: Context, hypothesis: Term) -> Iterator[Proof]:
    """Proofs of what replaces the hypothesis. They need it, and the context."""
    match hypothesis:
        case Operation("implies", (condition, conclusion)):
            others = context.search.context(h for h in context.hypotheses if h != hypothesis)
            proof = others.side(condition)
            yield deduce(conclusion, proof, given(hypothesis))
            return
        case Operation("not", (opposite,)) if negation(opposite) != hypothesis:
            yield restate(given(hypothesis), negation(opposite))
            return
    if (found := comparison(hypothesis)) is None:
        return
    if found.is_inequality and (pieces := _pieces(found.gap)):
        alone = context.search.context([hypothesis])
        yield from (context.search.plainly(alone, has_signs(gap, found.signs)) for gap in pieces)
        return
    others = context.search.context(h for h in context.hypotheses if h != hypothesis)
    simple = simplify(others, found.gap)
    if normal(simple.term) != normal(found.gap):
        stated = restate(given(hypothesis), has_signs(*found))
        yield same_signs(stated, others.settle(simple.proof), found.signs)


def _pieces(gap: Term) -> list[Term]:
    """Gaps whose least is this one, as in ``t - Max(a, b)`` or ``t - Abs(a)``."""
    for atom in atoms(gap):
        if head(atom) in ("abs", "max", "min"):
            u = atom.children[0]
            values = (u, op("neg", u)) if head(atom) == "abs" else atom.children
            slope = expand(replace(gap, {atom: atom + 1}) - gap).value
            if slope and (slope > 0) == (head(atom) == "min"):
                return [replace(gap, {atom: value}) for value in values]
    return []
