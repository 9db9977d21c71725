"""What slt.lock, beside this file, was written from. Neither file may ever change.

Steps are parked so that no verdict depends on how strong the prover is.
"""

from slt_symbolic import (
    Class,
    E,
    Element,
    Eq,
    Function,
    Gaussian,
    Index,
    P,
    Rademacher,
    Random,
    Rational,
    Real,
    Seq,
    Size,
    SubGaussian,
    Sum,
    Sup,
    cite,
    exp,
    log,
    norm1,
    numerically,
    theorem,
)

n, x, t = Size("n"), Real("x"), Real("τ")
i, a = Index("i", n), Seq("a", n)


@theorem("square")
def square(th):
    th.assume(0 <= x, x <= 1)
    th.claim(th.let("v", x * (1 - x)) <= Rational(1, 4))


@theorem("square.pitfall", expect="refuted")
def pitfall(th):
    th.claim(x**2 >= x)


@theorem("logarithm", expect="cited", reference="any calculus book")
def logarithm(th):
    th.assume(x > 0)
    th.claim(log(x) <= x - 1)
    th.have(log(x) <= x - 1, by=cite("any calculus book"))


@theorem("parked")
def parked(th):
    th.assume(x > 0)
    th.claim(log(x) <= exp(x))
    th.calc(log(x)).le(x - 1, by=logarithm).le(exp(x), by=numerically)


@theorem("laws", expect="tested")
def laws(th):
    points, signs = Class("points"), Rademacher("sigma", n)
    X, Y, Z = Random("X", n, "independent"), Random("Y", n), Random("Z", n, "iid", values=points)
    g, z = Function("g", points), Element("z", points)
    mean = th.define("mean", i, E(X[i] + Y[i] + X.copy()[i] + g(Z[i]) + signs[i]))
    claim = Sum(i, mean(i) ** 2) + Sup(z, abs(g(z))) + norm1(a) >= 0
    th.claim(claim)
    th.have(claim, by=numerically)


@theorem("tail", expect="tested")
def tail(th):
    W = Random("W")
    th.assume(SubGaussian(W, 1), t >= 0)
    claim = (P(W >= t) <= exp(-(t**2) / 2)) & Eq(E(Gaussian("G")), 0)
    th.claim(claim)
    th.have(claim, by=numerically)
