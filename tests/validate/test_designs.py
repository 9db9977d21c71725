"""A model meets the restricted eigenvalue condition only if it does so for every vector."""

from slt_symbolic import (
    Booleans,
    Eq,
    Index,
    Matrix,
    Rational,
    Real,
    RestrictedEigenvalue,
    Seq,
    Size,
    Sum,
    ite,
)
from slt_symbolic.validate import Options, validate

n, p, kappa = Size("n"), Size("p"), Real("kappa")
i, j = Index("i", n), Index("j", p)
X, S, v = Matrix("X", n, p), Seq("S", p, Booleans), Seq("v", p)
fit = Sum(i, Sum(j, X[i, j] * v[j]) ** 2) / n
on_support = Sum(j, ite(S[j], v[j] ** 2, 0))
RESTRICTED = [kappa > 0, RestrictedEigenvalue(X, S, kappa)]
OPTIONS = Options(samples=60, effort=0.3)


def judged(claim, hypotheses=RESTRICTED):
    (evidence,) = validate(hypotheses, [claim], OPTIONS)
    return evidence


def test_the_models_are_certified_and_keep_the_bound_at_any_vector():
    evidence = judged(fit >= kappa * on_support)
    assert (evidence.samples, evidence.uncertified) == (60, 0)
    assert not evidence.counterexample and not evidence.note


def test_the_models_are_tight_enough_to_refute_a_larger_eigenvalue():
    assert judged(fit >= Rational(11, 10) * kappa * on_support).counterexample


def test_the_models_include_correlated_columns():
    k = Index("k", p)
    assert judged(Eq(j, k) | Eq(Sum(i, X[i, j] * X[i, k]), 0)).counterexample


def test_a_repeated_column_has_no_model():
    k = Index("k", p)
    evidence = judged(kappa < 0, [*RESTRICTED, p >= 2, S[j], Eq(X[i, j], X[i, k])])
    assert evidence.samples == 0 and not evidence.counterexample
