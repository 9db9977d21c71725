"""Rewriting that needs the hypotheses: logs of products, powers as exponentials, settled cases.

Afterwards, equal atoms mostly look alike, so that algebra can cancel them.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from fractions import Fraction

from flint import fmpz

from ...kernel import Refused, axiom, cancel, enclose, expand, normal
from ...kernel.abbreviations import spelled_out
from ...kernel.polynomial import Polynomial
from ...terms import INTEGER, Number, Operation, Term, fits, op
from ...terms.build import ONE, ZERO, Eq, Implies, exp, factorial, log, sqrt
from .algebra import opposite, power, product, ratio, tidy, total
from .context import Context
from .inference import A, B, P, Proof, Rewriting, Stuck, deduce, lemma, symmetric
from .shapes import PIECEWISE, atoms, head, negation, universal
from .signs import ends

_LARGEST_SHIFT = 6


def simplify(context: Context, term: Term) -> Rewriting:
    """The term with each atom simplified. Settle the proof in the context before using it."""
    if term not in context.simplified:
        context.simplified[term] = Rewriting(term)  # in case a side condition leads back here
        rewriting = Rewriting(term)
        if isinstance(term, Operation) and atoms(term) == (term,):
            try:
                _simplify_atom(context.around(term), rewriting)
            except (Refused, Stuck):
                rewriting = Rewriting(term)
        else:
            _simplify_atoms(context, rewriting)
        context.simplified[term] = rewriting
    return context.simplified[term]


def simplified(context: Context, term: Term) -> Term:
    return tidy(simplify(context, term).term)


def equate(context: Context, left: Term, right: Term) -> Proof:
    """``left == right``, if simplifying and cancelling show it."""
    first, second = Rewriting(left), simplify(context, right)
    first.follow(simplify(context, left))
    first.become(second.term, cancel)
    if second.term != right:
        first.follow_back(second)
    return context.settle(first.proof)


def _simplify_atoms(context: Context, rewriting: Rewriting) -> None:
    # An atom may also lie inside a larger one, which has to be replaced first.
    for atom in sorted(atoms(rewriting.term), key=lambda atom: -len(list(atom.walk()))):
        if isinstance(atom, Operation):
            rewriting.follow(simplify(context, atom))


def _simplify_atom(context: Context, rewriting: Rewriting) -> None:
    atom = rewriting.term
    if (spelled := spelled_out(atom)) is not None:
        rewriting.become(spelled)
    elif not (head(atom) in PIECEWISE and _choose_branch(context, rewriting)):
        for place in range(head(atom) == "ite", len(atom.children)):
            old = rewriting.term.children[place]
            argument = Rewriting(old)
            argument.follow(simplify(context, old))
            if normal(new := tidy(argument.term)) != normal(argument.term):
                argument.become(new, cancel)
            rewriting.follow(argument)
        if expand(rewriting.term).value is not None:
            rewriting.become(normal(rewriting.term))
        elif not (head(atom) in _RULES and _RULES[head(atom)](context, rewriting)):
            return
    _simplify_atoms(context, rewriting)


def _use(context: Context, rewriting: Rewriting, rule: Proof) -> bool:
    """Apply a conditional equation, if its conditions hold."""
    if not all(map(context.holds, rule.needs)):
        return False
    rewriting.use(rule)
    return True


def _choose_branch(context: Context, rewriting: Rewriting) -> bool:
    atom = rewriting.term
    if head(atom) != "ite" and len(atom.children) > 2:
        return _nest(rewriting)
    return any(_use(context, rewriting, rule) for rule in branch_rules(atom))


def branch_rules(atom: Term) -> list[Proof]:
    """For each of ``branches``, the atom's value, which needs the case."""
    names = (P, A, B) if head(atom) == "ite" else (A, B)
    values = dict(zip(names, atom.children, strict=False))
    shape = op(head(atom), *values)
    return [lemma(Implies(case, Eq(shape, value)), values) for case, value in branches(shape)]


def _nest(rewriting: Rewriting) -> bool:
    atom = rewriting.term
    nested = op(head(atom), atom.children[0], op(head(atom), *atom.children[1:]))
    names = [universal(f"#x{place}") for place in range(len(atom.children))]
    shapes = op(head(atom), *names), op(head(atom), names[0], op(head(atom), *names[1:]))
    rewriting.use(lemma(Eq(*shapes), dict(zip(names, atom.children, strict=True))))
    return rewriting.term == nested


def branches(atom: Term) -> list[tuple[Term, Term]]:
    """The cases of a piecewise atom, each with the atom's value there."""
    match atom:
        case Operation("abs", (u,)):
            return [(u >= 0, u), (u <= 0, -u)]
        case Operation("sign", (u,)):
            return [(u > 0, ONE), (u < 0, -ONE), (Eq(u, 0), ZERO)]
        case Operation("min", (u, v)):
            return [(u <= v, u), (v <= u, v)]
        case Operation("max", (u, v)):
            return [(u >= v, u), (v >= u, v)]
        case Operation("ite", (condition, u, v)):
            return [(condition, u), (negation(condition), v)]
    return []


def _positive_factors(context: Context, term: Term) -> list[tuple[Term, Fraction]] | None:
    """The term as a product of powers of positive terms."""
    constant, factors = ratio(term).factored
    found = []
    for factor, k in factors:
        sign = context.sign(factor)
        if not sign:
            return None
        constant *= sign ** abs(k)
        found.append((factor if sign > 0 else opposite(factor), Fraction(k)))
    if constant <= 0:
        return None
    return [*((Number(Fraction(p)), Fraction(k)) for p, k in _primes(constant)), *found]


def _primes(value: Fraction) -> list[tuple[int, int]]:
    """The small prime factors, and what is left."""
    return [
        (int(p), side * int(k))
        for part, side in ((value.numerator, 1), (value.denominator, -1))
        for p, k in fmpz(part).factor_smooth(10)
    ]


def _log(context: Context, rewriting: Rewriting) -> bool:
    (u,) = rewriting.term.children
    factors = _positive_factors(context, u)
    if factors is None:
        return False
    if [(normal(factor), k) for factor, k in factors] == [(normal(u), Fraction(1))] and (
        head(factors[0][0]) not in ("exp", "sqrt")
    ):
        return False
    argument = Rewriting(u)
    argument.become(product(power(factor, k) for factor, k in factors), cancel)
    parts, logs = [], []
    for factor, k in factors:
        if head(factor) == "exp":
            logs.append(Number(k) * factor.children[0])
            parts.append(Rewriting(power(factor, k)))
        else:
            base, exponent = (factor.children[0], k / 2) if head(factor) == "sqrt" else (factor, k)
            logs.append(product([Number(exponent), log(base)]))
            parts.append(Rewriting(power(factor, k)))
            parts[-1].become(base**exponent)
            parts[-1].use(Proof(axiom("pow_positive_base", base, exponent)))
    argument.follow_each(parts, product)
    rewriting.follow(argument)
    rewriting.become(total(logs))
    return True


def _exp(context: Context, rewriting: Rewriting) -> bool:
    """exp(k log u + v) is u**k exp(v), for whole and half k."""
    parts, rest = [], []
    for monomial, k in expand(rewriting.term.children[0]):
        is_log = len(monomial) == 1 and monomial[0][1] == 1 and head(monomial[0][0]) == "log"
        if is_log and k.denominator <= 2 and abs(k) <= 24:
            (base,) = monomial[0][0].children
            if context.holds(base > 0):
                rule = symmetric(Proof(axiom("pow_positive_base", base, k)))
                parts.append(Rewriting(rule.claim.children[0]))
                parts[-1].use(rule)
                continue
        rest.append((monomial, k))
    if not parts:
        return False
    if rest:
        parts.append(Rewriting(exp(Polynomial(rest).term)))
    rewriting.become(product(part.start for part in parts))
    rewriting.follow_each(parts, product)
    return True


def _power(context: Context, rewriting: Rewriting) -> bool:
    base, exponent = rewriting.term.children
    if atoms(rewriting.term) != (rewriting.term,) or spelled_out(rewriting.term) is not None:
        return True  # the exponent has turned out to be a whole or a half
    if normal(base) == -ONE:
        return _parity(context, rewriting)
    for name in ("pow_positive_base", "pow_zero", "pow_zero_base"):
        if _use(context, rewriting, Proof(axiom(name, base, exponent))):
            return True
    negated = Proof(axiom("pow_negated_base", base, exponent))
    equation = deduce(negated.claim.children[0], negated)
    return context.holds(base < 0) and _use(context, rewriting, equation)


def _parity(context: Context, rewriting: Rewriting) -> bool:
    """A power of -1 whose exponent is plainly even or odd."""
    exponent = rewriting.term.children[1]
    if fits(half := normal(exponent / 2), INTEGER):
        rewriting.become((-ONE) ** (2 * half))
        return _use(context, rewriting, Proof(axiom("pow_even", half)))
    if fits(normal((exponent - 1) / 2), INTEGER):
        rewriting.become((-ONE) ** (normal(exponent - 1) + 1))
        return _use(context, rewriting, Proof(axiom("pow_step", -1, normal(exponent - 1))))
    return False


def _root(context: Context, rewriting: Rewriting) -> bool:
    """Take squares out of a root, and leave a polynomial inside."""
    (u,) = rewriting.term.children
    constant, factors = ratio(u).factored
    outside, inside = [], []
    for factor, k in [*((Number(Fraction(p)), k) for p, k in _primes(abs(constant))), *factors]:
        if head(factor) == "exp":
            outside.append(exp(Number(Fraction(k, 2)) * factor.children[0]))
        elif k < 0 and not context.holds(op("ne", factor, 0)):
            return False
        else:
            outside.append(power(factor, k // 2))
            inside.append(power(factor, k % 2))
    square, radicand = product(outside), tidy(product([*inside, ONE if constant > 0 else -ONE]))
    if square == ONE or not context.holds(radicand >= 0):
        return False
    argument = Rewriting(u)
    argument.become(square**2 * radicand, cancel)
    rewriting.follow(argument)
    rule = Implies(B >= 0, Eq(sqrt(A**2 * B), abs(A) * sqrt(B)))
    rewriting.use(lemma(rule, {A: square, B: radicand}))
    return True


def _floor(context: Context, rewriting: Rewriting) -> bool:
    atom = rewriting.term
    (u,) = atom.children
    if fits(u, INTEGER):
        rewriting.use(context.search.plainly(context.search.context([]), Eq(atom, u)))
        return True
    for bits in () if atom.free else (64, 512, 4096):
        bounds = Proof(enclose(atom, {}, bits))
        low, high = ends(bounds)
        if low == high:
            rule = lemma(Implies((B <= A) & (A <= B), Eq(A, B)), {A: atom, B: Number(low)})
            rewriting.use(deduce(rule.claim, bounds, rule))
            return True
    return False


def _factorial(context: Context, rewriting: Rewriting) -> bool:
    """Move towards an argument with no constant term, so that neighbours cancel."""
    (n,) = rewriting.term.children
    shift = dict(expand(n)).get((), Fraction(0))
    if not n.free or not 0 < abs(shift) <= _LARGEST_SHIFT or shift != math.floor(shift):
        return False
    lower = normal(n - 1 if shift > 0 else n)
    step = Proof(axiom("factorial_step", lower))
    if not all(map(context.holds, step.needs)):
        return False
    equation = deduce(step.claim.children[1], step)
    if shift > 0:
        rewriting.become(factorial(lower + 1))
        rewriting.use(equation)
    else:
        rewriting.become((lower + 1) * factorial(lower) / (lower + 1), cancel)
        rewriting.use(symmetric(equation))
    return True


def _binomial(context: Context, rewriting: Rewriting) -> bool:
    atom = rewriting.term
    n, k = atom.children
    rule = Proof(axiom("binomial_factorials", n, k))
    if not all(map(context.holds, rule.needs)):
        return _use(context, rewriting, Proof(axiom("binomial_outside", n, k)))
    rewriting.become(rule.claim.children[0] / (factorial(k) * factorial(n - k)), cancel)
    rewriting.use(rule)
    return True


#: Each rewrites an atom whose arguments are simplified, and says whether it did.
_RULES: dict[str, Callable[[Context, Rewriting], bool]] = {
    "log": _log,
    "exp": _exp,
    "pow": _power,
    "sqrt": _root,
    "floor": _floor,
    "factorial": _factorial,
    "binomial": _binomial,
}
