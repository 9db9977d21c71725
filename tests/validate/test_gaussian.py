"""Gaussian expectations: the closed forms against quadrature, and quadrature kept from refuting."""

import mpmath
import pytest
from flint import fmpq

from slt_symbolic.terms.build import E, Eq, Gaussian, Index, P, Real, Sum, exp, tanh
from slt_symbolic.terms.notions import SubGaussian
from slt_symbolic.validate import Options, validate
from slt_symbolic.validate import arithmetic as certified
from slt_symbolic.validate.gaussian import BALLS, Integral

G, t = Gaussian("G"), Real("t")
FEW = Options(samples=20, effort=0)


@pytest.mark.parametrize(
    ("symbolic", "numeric", "kinks"),
    [
        (lambda g: g * g * g * certified.exp(g / 2), lambda x: x**3 * mpmath.exp(x / 2), []),
        (lambda g: certified.absolute(2 * g - 1) * g, lambda x: abs(2 * x - 1) * x, [0.5]),
        (
            lambda g: certified.absolute(certified.exp(g - fmpq(1, 2)) - 1),
            lambda x: abs(mpmath.exp(x - 0.5) - 1),
            [0.5],
        ),
        (
            lambda g: certified.maximum(certified.minimum(g, 1), -2) * certified.cosh(g),
            lambda x: max(min(x, 1), -2) * mpmath.cosh(x),
            [-2, 1],
        ),
    ],
)
def test_closed_forms_on_the_line(symbolic, numeric, kinks):
    closed = Integral(1, BALLS).of(lambda g: symbolic(g[0]))
    expected = mpmath.quad(lambda x: numeric(x) * mpmath.npdf(x), [-15, *kinks, 15])
    assert float(closed) == pytest.approx(float(expected), rel=1e-9)


def test_a_closed_form_on_a_half_plane():
    def symbolic(g):
        inside = certified.sign(g[0] + 2 * g[1] - 1) > 0
        return g[0] * g[0] * g[1] * certified.exp(g[1] / 2) if inside else 0

    def across(x):
        inner = mpmath.fp.quad(lambda y: y * mpmath.fp.exp(y / 2 - y * y / 2), [(1 - x) / 2, 6, 15])
        return x * x * mpmath.fp.exp(-x * x / 2) * inner / (2 * mpmath.fp.pi)

    expected = mpmath.fp.quad(across, [-10, 0, 10])
    assert float(Integral(2, BALLS).of(symbolic)) == pytest.approx(expected, rel=1e-8)


def test_quadratic_exponents_may_cancel():
    ratio = exp(-((G - t) ** 2) / 2) / exp(-(G**2) / 2)
    true, false = validate([], [Eq(E(ratio), 1), Eq(E(G * ratio), -t)], FEW)
    assert (true.samples, true.uncertified, true.counterexample) == (20, 0, None)
    assert false.counterexample is not None


def test_a_tail_of_a_sum_refutes():
    vector = Gaussian("G", 2)
    total = Sum(Index("i", 2), vector[Index("i", 2)])
    (evidence,) = validate([t > 0], [P(total >= t) <= exp(-(t**2) / 2) / 2], FEW)
    assert evidence.counterexample is not None


def test_a_normal_variable_is_sub_gaussian_with_its_own_deviation():
    (evidence,) = validate([SubGaussian(2 * G, t)], [abs(t) > 2], FEW)
    assert evidence.counterexample.left == "2"


def test_quadrature_never_refutes_and_is_never_certified():
    true, false = validate([], [E(tanh(G + t)) <= 1, E(tanh(G + t)) >= 2], FEW)
    assert true.uncertified == true.samples == 20
    assert false.counterexample is None
    assert "seemed to fail" in false.note
