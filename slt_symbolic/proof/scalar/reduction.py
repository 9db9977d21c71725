"""Bring an inequality down to the signs of irreducible polynomials in simplified atoms."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial

from ...terms import Number, Term
from ...terms.build import ZERO, Eq
from .algebra import opposite, power, product, ratio
from .context import Context, Move
from .explanation import is_routine
from .hypotheses import split
from .inference import Note, Proof, Stuck, deduce, restate, same_signs
from .shapes import (
    ANY,
    NONNEGATIVE,
    NONPOSITIVE,
    NONZERO,
    POSITIVE,
    comparison,
    functions,
    has_signs,
    size,
    variables,
)
from .signs import Evident
from .simplify import equate, simplify

_NAME = "simplifying and factoring"


def factors(context: Context, goal: Term) -> Iterator[Move]:
    """Nothing if the goal is reduced already."""
    found = comparison(goal)
    if not found or not (found.is_inequality or found.signs == NONZERO):
        return
    simple = ratio(simplify(context, found.gap).term)
    if simple.is_zero:
        yield Move(0, _NAME, lambda _: _cancelled(context, goal))
        return
    constant, parts = simple.factored
    signs = {part: _likely_sign(context, part) for part, k in parts if k % 2}
    unsettled = sorted((part for part, sign in signs.items() if not sign), key=size)
    if found.is_inequality and len(unsettled) > 1:
        part = unsettled[0]
        cases = [part > 0, part < 0, Eq(part, 0)] if found.strict else [part >= 0, part <= 0]
        yield Move(0, _NAME, partial(split, context, cases, goal))
        return
    constant *= (-1) ** sum(sign < 0 for sign in signs.values())
    if constant < 0 and found.is_inequality and signs:
        last = unsettled[0] if unsettled else max(signs, key=size)
        signs[last], constant = -signs[last] or -1, -constant
    oriented = [(opposite(part) if signs.get(part, 1) < 0 else part, k) for part, k in parts]
    if found.signs == NONZERO:
        if len(parts) == 1 and parts[0][1] == 1:
            return
    elif oriented == [(found.gap, 1)]:
        return
    wanted = []
    for part, k in oriented:
        nonzero = k < 0 or 0 not in found.signs
        if k % 2 and found.is_inequality:
            wanted.append(has_signs(part, POSITIVE if nonzero else NONNEGATIVE))
        else:
            wanted.append(has_signs(part, NONZERO if nonzero else ANY))
    whole = product([Number(constant), *(power(part, k) for part, k in oriented)])

    def run(depth: int) -> Proof:
        proofs = [context.prove(part, depth) for part in sorted(wanted, key=size) if part.children]
        hard = [proof for proof in proofs if not is_routine(proof.notes)]
        proof = from_factors(context, goal, whole, proofs)
        notes = tuple(note for part in hard for note in part.notes)
        if len(hard) == 1:
            return Proof(proof.fact, notes)
        last = ", whose sign follows from the hypotheses" if whole.free else ", which is positive"
        return Proof(proof.fact, (Note("{it} is {}" + ("" if hard else last), (whole,), notes),))

    yield Move(0, _NAME, run)


def _cancelled(context: Context, goal: Term) -> Proof:
    return from_factors(context, goal, ZERO, []).after("the two sides are equal by algebra")


def _likely_sign(context: Context, term: Term) -> int:
    evident = context.evident.signs(term)
    if evident <= NONNEGATIVE or evident <= NONPOSITIVE:
        return 1 if evident <= NONNEGATIVE else -1
    return context.samples.sign(term)


def from_factors(context: Context, goal: Term, whole: Term, proofs: Sequence[Proof]) -> Proof:
    """The goal, if its gap equals ``whole``, whose sign is evident from the proofs' claims."""
    found = comparison(goal)
    assert found
    sign = Evident(proof.claim for proof in proofs).proof(has_signs(whole, found.signs))
    if sign is None:
        raise Stuck
    sign = deduce(sign.claim, *proofs, sign)
    if whole != found.gap:
        sign = same_signs(sign, equate(context, found.gap, whole), found.signs)
    return restate(sign, goal)


def difficulty(context: Context, term: Term) -> float:
    """A guess at how hard it is to show the sign of a term whose atoms are simplified."""
    if ratio(term).is_zero or not term.free:
        return 0
    parts = [part for part, k in ratio(term).factored[1] if k % 2]
    return sum(_difficulty(part) for part in parts if context.evident.signs(part) == ANY)


def _difficulty(polynomial: Term) -> float:
    hard = [f for f in functions(polynomial) if f.free]
    nested = sum(bool(functions(arg)) for f in hard for arg in f.args)
    weight = sum(1 if f.name == "sqrt" else 3 for f in hard) + 2 * nested
    weight += 3 * len({f.name for f in hard} - {"sqrt"})
    return float(weight + len(variables(polynomial)) + ratio(polynomial).length ** 0.7 / 2)
