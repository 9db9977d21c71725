"""Gaussian growth. Every rule treats an expectation as a number, so none may be infinite."""

from fractions import Fraction

import pytest

from slt_symbolic.kernel import (
    Image,
    Interpretation,
    arithmetic,
    assume,
    axiom,
    congruence,
    instantiate,
    normalise,
    shift,
    use,
)
from slt_symbolic.terms import REAL, SIZE, Law, Variable
from slt_symbolic.terms.build import (
    ONE,
    ZERO,
    E,
    Element,
    Eq,
    Function,
    Gaussian,
    Lam,
    Max,
    P,
    Prod,
    Rademacher,
    Random,
    Sum,
    Sup,
    cosh,
    exp,
    factorial,
    indicator,
    sign,
    sqrt,
)

from .support import ABSURD, G, U, V, a, g, h, i, ill_formed, m, n, refused, t, x

H, W, coin = G.copy(), Gaussian("W", n), Rademacher("coin")


@pytest.mark.parametrize(
    "mean",
    [
        E(exp(t * G)),
        E(G**4 * cosh(G + H)),
        E(G**n),
        E(exp(U * abs(G))),
        E(exp(Sup(i, a[i] * W[i]))),
        E(Prod(i, W[i] * exp(W[i]))),
        E(sqrt(Sum(i, W[i] ** 2)) + Max(G, 0)),
        E(exp(sign(G**3) * G)),
        P(exp(G**2) > t),
        E(g(G)),
    ],
    ids=str,
)
def test_growth_up_to_exp_of_a_multiple_is_accepted(mean):
    assert assume(mean > 0).proposition == (mean > 0)


@pytest.mark.parametrize(
    "mean",
    [
        E(exp(G**2 / 2)),
        E(exp(G * H)),
        E(exp(exp(G))),
        E(exp(G * abs(G))),
        E(exp(Prod(i, W[i]))),
        E(exp(W[1] ** 2)),
        E(E(exp(G * H), H)),
        E(1 / G**2),
        E(G ** Function("count", values=SIZE)(G)),
        E(G**m),
        E(abs(G) ** (G**2)),
        E(abs(G) ** Fraction(-4, 3)),
        E(factorial(G**2)),
        E(coin * exp(G**2)),
        E(Element("psi", g.sort)(G)),
        E(Random("noise", values=g.sort)(G)),
        E(E(exp(G**2), G) * U),
    ],
    ids=str,
)
def test_an_integral_that_may_be_infinite_is_refused(mean):
    with refused("may be infinite"):
        assume(mean > 0)


def test_lebesgue_measure_is_not_a_probability():
    # Against exp(G²/2) the shift is a translation, and two half-lines would differ by 0.
    with refused("may be infinite"):
        shift(E(exp(G**2 / 2) * indicator(G > 0)), G, ONE)


def test_a_finite_integral_cannot_be_averaged_into_an_infinite_one():
    inner = instantiate(assume(ZERO <= E(exp(x * G))), {x: H})
    with refused("may be infinite"):
        congruence("E", (H,), inner)


def test_a_gaussian_under_another_name_does_not_exist():
    with ill_formed("one gaussian law"):
        Variable("G", REAL, True, Law("Normal", "gaussian", REAL))


def mentioning(mean):
    """A fact whose proof, and not its statement, takes the mean to be finite."""
    return arithmetic(t <= t, [arithmetic(mean <= mean)])


def test_an_unknown_function_is_checked_when_it_is_replaced():
    theorem = mentioning(E(g(G)))
    use(theorem, Interpretation(parameters={g: Lam(x, exp(x))}))
    with refused("may be infinite"):
        use(theorem, Interpretation(parameters={g: Lam(x, exp(x**2))}))


def test_an_unknown_function_is_checked_through_a_chain_of_theorems():
    theorem = use(mentioning(E(g(G))), Interpretation(parameters={g: Lam(x, exp(h(x)))}))
    use(theorem, Interpretation(parameters={h: Lam(x, x)}))
    with refused("may be infinite"):
        use(theorem, Interpretation(parameters={h: Lam(x, x**2)}))


def gaussian(block):
    return Interpretation(laws={block.law: Image(G, (G,))})


def test_an_unknown_law_is_checked_when_it_becomes_gaussian():
    use(mentioning(E(exp(t * U))), gaussian(U))
    with refused("may be infinite"):
        use(mentioning(E(exp(U**2))), gaussian(U))


def test_an_unknown_law_is_checked_through_a_chain_of_theorems():
    laws = {U.law: Image(V**2, (V,))}
    theorem = use(mentioning(E(exp(U))), Interpretation(laws=laws))
    laws.clear()  # what was used stays as it was
    theorem = use(theorem, Interpretation())
    use(theorem, Interpretation(laws={V.law: Image(sign(G), (G,))}))
    with refused("may be infinite"):
        use(theorem, gaussian(V))


def test_no_finite_law_is_gaussian_and_yet_a_gaussian_exists():
    """The theorem below is true of every finite law. Used for G, it would give 1 <= 0."""
    mgf = assume(Eq(E(exp(x * U)), exp(x**2 / 2)))
    moment, bound = E(exp(U**2)), U**2 + x**2 / 4
    pointwise = arithmetic(exp(x * U) <= exp(bound), [axiom("exp_increasing", x * U, bound)])
    averaged = congruence("E", (U,), pointwise)
    square = normalise(Eq(exp(x**2 / 2), exp(x**2 / 4) ** 2))
    facts = [mgf, averaged, square, axiom("exp_tangent", x**2 / 4, 0)]
    below = arithmetic(1 + x**2 / 4 <= moment, facts)
    theorem = arithmetic(ABSURD, [instantiate(below, {x: 2 * moment})])
    with refused("may be infinite"):
        use(theorem, gaussian(U))


def test_a_gaussian_mean_is_checked_when_a_law_inside_it_becomes_gaussian():
    # For each H the inner mean is finite; it is exp(H²/2), so the outer one is not.
    use(mentioning(E(E(exp(U + H), U))), gaussian(U))
    with refused("may be infinite"):
        use(mentioning(E(E(exp(U * H), U))), gaussian(U))
