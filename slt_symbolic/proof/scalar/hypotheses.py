"""Put hypotheses in the form that the methods can use."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice

from ...kernel import Refused, cancel, expand, normal
from ...terms import Operation, Term, op
from ...terms.build import TRUE, ZERO, Implies, conjuncts
from .algebra import numerator_factors, opposite, tidy
from .context import Context
from .inference import A, B, Proof, Stuck, deduce, given, lemma, restate, same_signs
from .shapes import (
    NEGATIVE,
    POSITIVE,
    atoms,
    comparison,
    has_signs,
    head,
    negation,
    replace,
    variables,
)
from .simplify import simplify


def prepared(context: Context) -> Context:
    """Equivalent hypotheses, simplified as goals are. ``context.settle`` leads back."""
    return context.search.context(context.once(_prepared, TRUE))


def prove_prepared(context: Context, goal: Term, depth: int) -> Proof:
    """For a context that has just gained or changed a hypothesis."""
    return context.settle(prepared(context).prove(goal, depth))


def with_signs(context: Context) -> Context:
    """The context, and each sign of a variable that follows from it without being evident."""
    signs: list[Term] = []
    for x in variables(*context.hypotheses):
        if len(context.evident.signs(x)) > 1 and (sign := context.samples.sign(x)):
            tries = (has_signs(x, frozenset(allowed)) for allowed in ({sign}, {sign, 0}))
            signs += islice(filter(context.holds, tries), 1)
    return context.plus(*(sign for sign in signs if not context.evident.proof(sign)))


def split(context: Context, cases: Sequence[Term], goal: Term, depth: int) -> Proof:
    return context.cases(cases, lambda case: prove_prepared(case, goal, depth))


def _prepared(context: Context, _: Term) -> list[Term]:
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
    return kept


def _consequences(context: Context, hypothesis: Term) -> Iterator[Proof]:
    """Proofs of what replaces the hypothesis. They need it, and the context."""
    match hypothesis:
        case Operation("implies", (condition, conclusion)):
            others = context.search.context(h for h in context.hypotheses if h != hypothesis)
            proof = others.side(condition)
            yield deduce(conclusion, proof, given(hypothesis))
            return
        case Operation("not", (denied,)) if negation(denied) != hypothesis:
            yield restate(given(hypothesis), negation(denied))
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
    elif found.is_inequality and (divisor := _positive_factor(others, found.gap)) is not None:
        rest = tidy(found.gap / divisor)
        stated = restate(given(hypothesis), has_signs(*found))
        factored = same_signs(stated, Proof(cancel(found.gap, rest * divisor)), found.signs)
        template = Implies(has_signs(A * B, found.signs) & (ZERO < B), has_signs(A, found.signs))
        rule = lemma(template, {A: rest, B: divisor})
        yield context.settle(deduce(rule.claim, factored, rule))


def _positive_factor(context: Context, gap: Term) -> Term | None:
    """A factor that can be divided out, and leave another."""
    parts = numerator_factors(gap)
    for part in parts if len(parts) > 1 else ():
        if (signs := context.evident.signs(part)) in (POSITIVE, NEGATIVE):
            return part if signs == POSITIVE else opposite(part)
    return None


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
