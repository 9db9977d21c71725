"""Connectives, equations, case splits and contraposition."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from ...kernel import Refused
from ...terms import BOOL, INTEGER, Operation, Term, Variable, op
from ...terms.build import FALSE, ZERO, Eq, Implies, Ne, conjunction, conjuncts
from .algebra import numerator_factors, ratio
from .context import Context, Move
from .hypotheses import prove_prepared, split
from .induction import integer_bounds
from .inference import (
    A,
    P,
    Proof,
    Q,
    R,
    Stuck,
    absurd,
    congruent,
    deduce,
    given,
    lemma,
    restate,
    suppose,
    transport,
)
from .shapes import (
    NONZERO,
    NULL,
    PIECEWISE,
    comparison,
    functions,
    head,
    is_algebraic,
    negation,
    replace,
    size,
    variables,
)
from .simplify import branch_rules, branches, equate, simplify

_NAME = "splitting into cases"


def has_integers(term: Term) -> bool:
    return any(x.sort == INTEGER for x in variables(term))


def connectives(context: Context, goal: Term) -> Iterator[Move]:
    """Moves for any goal that is not an inequality."""
    found = comparison(goal)
    if found and found.signs == NULL:
        yield Move(0, "algebra", lambda _: _identity(context, goal, found.gap))
        both = Implies((ZERO <= A) & (A <= ZERO), Eq(A, 0))
        yield Move(0, "both inequalities", partial(_by, context, goal, both, {A: found.gap}))
    elif found and found.signs == NONZERO and (sign := context.samples.sign(found.gap)):
        one = Implies(ZERO < A if sign > 0 else A < ZERO, Ne(A, 0))
        yield Move(0, "one inequality", partial(_by, context, goal, one, {A: found.gap}))
    elif found and found.signs == NONZERO and len(ratio(found.gap).factored[1]) == 1:
        either = Implies((ZERO < A) | (A < ZERO), Ne(A, 0))
        yield Move(0, _NAME, partial(_by, context, goal, either, {A: found.gap}))
    elif goal == FALSE:
        for hypothesis in context.hypotheses:
            yield Move(0, "contradiction", partial(_contradict, context, hypothesis))
    elif not found:
        yield from _compound(context, goal)


def _compound(context: Context, goal: Term) -> Iterator[Move]:
    def run_all(depth: int) -> Proof:
        return deduce(goal, *(context.prove(part, depth) for part in conjuncts(goal)))

    match goal:
        case Operation("and"):
            yield Move(0, _NAME, run_all)
        case Operation("implies", (condition, conclusion)):
            yield Move(0, _NAME, partial(_conditional, context, condition, conclusion))
        case Operation("or", parts):
            for part in sorted(parts, key=lambda part: -context.samples.truth(part).sum()):
                others = conjunction(negation(other) for other in parts if other != part)
                yield Move(0, _NAME, partial(_restated, context, goal, Implies(others, part)))
        case Operation("eq", (p, q)) if p.sort == BOOL:
            both = Implies(Implies(P, Q) & Implies(Q, P), Eq(P, Q))
            yield Move(0, _NAME, partial(_by, context, goal, both, {P: p, Q: q}))
        case Operation("ite", (c, p, q)):
            both = Implies(Implies(R, P) & Implies(~R, Q), op("ite", R, P, Q))
            yield Move(0, _NAME, partial(_by, context, goal, both, {R: c, P: p, Q: q}))
        case Operation("not", (opposite,)) if (pushed := negation(opposite)) != goal:
            yield Move(0, _NAME, partial(_restated, context, goal, pushed))


def _identity(context: Context, goal: Term, gap: Term) -> Proof:
    if not ratio(simplify(context, gap).term).is_zero:
        raise Stuck
    return restate(equate(context, gap, ZERO), goal).after("the two sides are equal by algebra")


def _by(
    context: Context, goal: Term, template: Term, values: dict[Variable, Term], depth: int
) -> Proof:
    rule = lemma(template, values)
    premises = [context.prove(need, depth) for need in rule.needs]
    return restate(deduce(rule.claim, *premises, rule), goal)


def _restated(context: Context, goal: Term, other: Term, depth: int) -> Proof:
    return restate(context.prove(other, depth), goal)


def _conditional(context: Context, condition: Term, conclusion: Term, depth: int) -> Proof:
    inner = context.plus(condition)
    if not inner.samples.count:
        with suppress(Stuck):
            return suppose(condition, absurd(conclusion, inner.prove(FALSE, depth)))
    proof = prove_prepared(inner.around(conclusion), conclusion, depth)
    return suppose(condition, proof).under("if {}:", condition)


def _contradict(context: Context, hypothesis: Term, depth: int) -> Proof:
    opposite = context.settle(
        prove_prepared(context.without(hypothesis), negation(hypothesis), depth)
    )
    rule = lemma(Implies(P & ~P, FALSE), {P: hypothesis})
    proof = deduce(FALSE, restate(opposite, ~hypothesis), rule)
    return proof.under("{} is impossible:", hypothesis)


def contrapositions(context: Context, goal: Term) -> Iterator[Move]:
    """Exchange the goal for a hypothesis that cannot be solved for its variables."""

    def run(hypothesis: Term, depth: int) -> Proof:
        def branch(case: Context) -> Proof:
            if goal in case.held:
                return given(goal)
            return absurd(goal, _contradict(case, hypothesis, depth))

        proof = context.cases([goal, negation(goal)], branch)
        return Proof(proof.fact, proof.notes[1].details).after("suppose that {}", negation(goal))

    for hypothesis in context.hypotheses:
        if comparison(hypothesis) and any(f.free for f in functions(hypothesis)):
            cost = 2 if is_algebraic(goal) or size(goal) < size(hypothesis) else 4
            if not is_algebraic(hypothesis):
                yield Move(cost, "contraposition", partial(run, hypothesis))


def unblocking(context: Context, goal: Term) -> Iterator[Move]:
    """A split that lets an atom be simplified. It has to come, so it uses up no depth."""
    if cases := next(filter(partial(_are_new, context), _for_atoms(context, goal)), None):
        yield Move(
            1,
            _NAME,
            lambda depth: context.cases(cases, partial(_in_case, context, goal, depth + 1)),
        )


def _in_case(context: Context, goal: Term, depth: int, case: Context) -> Proof:
    """A case may be too thin to sample and yet not empty. Its branch often holds without it."""
    for atom in () if case.samples.count else functions(goal):
        for rule in branch_rules(atom) if branches(atom) else ():
            instance = replace(goal, {atom: rule.claim.children[1]})
            if instance != goal and case.held.issuperset(rule.needs):
                with suppress(Stuck):
                    return transport(context.prove(instance, depth), congruent(goal, rule))
    return prove_prepared(case, goal, depth)


def alternatives(context: Context, goal: Term) -> Iterator[Move]:
    """A split on the ways in which a hypothesis can hold."""
    if cases := next(filter(partial(_are_new, context), _for_hypotheses(context)), None):
        yield Move(1, _NAME, partial(split, context, cases, goal))


def _are_new(context: Context, cases: list[Term]) -> bool:
    return bool(cases) and all(context.plus(case) is not context for case in cases)


def _for_atoms(context: Context, goal: Term) -> Iterator[list[Term]]:
    for atom in functions(goal):
        u = atom.args[0] if atom.args else ZERO
        if atom.name in PIECEWISE:
            yield [case for case, _ in branches(atom)]
        elif atom.name == "pow" and context.holds(Eq(u, 0)):
            yield [atom.args[1] > 0, Eq(atom.args[1], 0), atom.args[1] < 0]
        elif atom.name == "binomial":
            n, k = atom.args
            yield [(k >= 0) & (k <= n), k < 0, k > n]
        elif atom.name in ("pow", "log") and not context.holds(u > 0):
            if context.holds(u >= 0):
                yield [u > 0, Eq(u, 0)]
            elif context.samples.changes_sign(u):
                yield [u > 0, Eq(u, 0), u < 0]


def _for_hypotheses(context: Context) -> Iterator[list[Term]]:
    for hypothesis in context.hypotheses:
        cases: list[Term] = []
        if head(hypothesis) == "or":
            cases = list(hypothesis.children)
        elif head(hypothesis) == "implies":
            cases = [negation(hypothesis.children[0]), conjunction(hypothesis.children)]
        elif pieces := [f for f in functions(hypothesis) if f.name in PIECEWISE]:
            cases = [case for case, _ in branches(pieces[0])]
        elif (found := comparison(hypothesis)) and len(parts := numerator_factors(found.gap)) > 1:
            part = min(parts, key=size)
            cases = [part > 0, Eq(part, 0), part < 0]
        yield cases


def first_values(context: Context, goal: Term) -> Iterator[Move]:
    """A claim about integers may fail between the first few of them."""
    for n in variables(goal):
        if n.sort == INTEGER:
            with suppress(Refused):
                lows = [bound for bound, side in integer_bounds(context, n) if side > 0]
                for low in lows[:1]:
                    cases = [Eq(n, low), n >= ratio(low + 1).tidy]
                    yield Move(
                        3, "checking the first integers", partial(split, context, cases, goal)
                    )
