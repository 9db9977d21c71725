"""Theorems in the shapes that derivations use, each as hypotheses and a list of claims.

The first claim is the statement and the rest are steps. Keyword arguments plant a mistake.
"""

from fractions import Fraction
from itertools import pairwise

from slt_symbolic.terms import Class, Map
from slt_symbolic.terms.build import (
    Booleans,
    E,
    Element,
    Eq,
    Exists,
    Function,
    Gaussian,
    Implies,
    Index,
    Indices,
    Lam,
    Matrix,
    Max,
    Min,
    Ne,
    P,
    Parameter,
    Prod,
    Rademacher,
    Random,
    Real,
    Reals,
    Seq,
    Size,
    Sum,
    Sup,
    Vectors,
    exp,
    indicator,
    ite,
    log,
    sqrt,
    xlogx,
)
from slt_symbolic.terms.notions import Convex, LassoSolution, Orthogonal, SubGaussian, norm1, update

n, M, p = Size("n"), Size("M"), Size("p")
i, k, j, h = Index("i", n), Index("k", n), Index("j", p), Index("h", M)
t, s, sigma, lam, eps, delta, theta = map(Real, ["t", "s", "sigma", "lam", "eps", "delta", "theta"])
Data, Theta = Class("Data"), Class("Theta")
W = Random("W", values=Data)
half = Fraction(1, 2)


def chain(*links):
    """The steps of a chain of upper bounds."""
    return [low <= high for low, high in pairwise(links)]


def union_bound():
    A = Random("A", M, values=Booleans)
    return [], [
        P(Exists(h, A[h])) <= Sum(h, P(A[h])),
        indicator(Exists(h, A[h])) <= Sum(h, indicator(A[h])),
    ]


def markov(factor=1):
    X = Random("X")
    return [X >= 0, t > 0], [P(X >= t) <= factor * E(X) / t, t * indicator(X >= t) <= X]


def jensen(flipped=False):
    X, phi, slope = Random("X"), Function("phi"), Function("slope")
    low, high = phi(E(X)), E(phi(X))
    tangent = phi(E(X)) + slope(E(X)) * (X - E(X)) <= phi(X)
    return [Convex(phi, slope)], [high <= low if flipped else low <= high, tangent]


def masked_norm(factor=1):
    v, S = Seq("v", p), Seq("S", p)
    bound = factor * sqrt(s) * sqrt(Sum(j, S[j] * v[j] ** 2))
    return [Eq(S[j], 0) | Eq(S[j], 1), Eq(Sum(j, S[j]), s)], [Sum(j, S[j] * abs(v[j])) <= bound]


def chernoff(constant=2):
    X = Random("X")
    claim = P(X >= t) <= exp(-(t**2) / (constant * sigma**2))
    return [SubGaussian(X, sigma), sigma > 0, t >= 0], [claim, SubGaussian(-X, sigma)]


def maximal(constant=2):
    X = Random("X", M)
    step = Implies(lam > 0, exp(lam * E(Sup(h, X[h]))) <= Sum(h, E(exp(lam * X[h]))))
    claim = E(Sup(h, X[h])) <= sigma * sqrt(constant * log(M))
    return [SubGaussian(X[h], sigma), sigma > 0], [claim, step]


def hoeffding_lemma(constant=8):
    X, a, b = Random("X"), Real("a"), Real("b")
    claim = E(exp(lam * (X - E(X)))) <= exp(lam**2 * (b - a) ** 2 / constant)
    return [a <= X, X <= b], [claim]


def hoeffding(constant=2, coordinates="independent"):
    a, b, X = Seq("a", n), Seq("b", n), Random("X", n, coordinates)
    D = X[i] - E(X[i])
    S, V = Sum(i, D), Sum(i, (b[i] - a[i]) ** 2)
    rate = 4 * t / V
    bound = exp(-constant * t**2 / V)
    return [a[i] <= X[i], X[i] <= b[i], a[i] < b[i], t > 0], [
        P(S >= t) <= bound,
        Eq(P(S >= t), P(rate * S >= rate * t)),
        P(S >= t) <= exp(-rate * t) * E(exp(rate * S)),
        Eq(exp(rate * S), Prod(i, exp(rate * D))),
        Eq(exp(-rate * t) * E(exp(rate * S)), exp(-rate * t) * E(Prod(i, exp(rate * D)))),
        Eq(E(Prod(i, exp(rate * D))), Prod(i, E(exp(rate * D)))),
        E(exp(rate * D)) <= exp(rate**2 * (b[i] - a[i]) ** 2 / 8),
        Prod(i, E(exp(rate * D))) <= Prod(i, exp(rate**2 * (b[i] - a[i]) ** 2 / 8)),
        Eq(Prod(i, exp(rate**2 * (b[i] - a[i]) ** 2 / 8)), exp(rate**2 * V / 8)),
        Eq(exp(-rate * t) * exp(rate**2 * V / 8), exp(-rate * t + rate**2 * V / 8)),
        Eq(exp(-rate * t + rate**2 * V / 8), bound),
    ]


def sample_size(values=Data):
    Z, loss = Random("Z", n, "iid", values=values), Function("loss", Indices(M), values)
    gap = abs(Sum(i, loss(h, Z[i])) / n - E(loss(h, Z.draw("Z0"))))
    hypotheses = [0 <= loss(h, Z[i]), loss(h, Z[i]) <= 1, eps > 0, 0 < delta, delta < 1]
    links = P(Sup(h, gap) >= eps), Sum(h, P(gap >= eps)), 2 * M * exp(-2 * n * eps**2), delta
    enough = n >= log(2 * M / delta) / (2 * eps**2)
    return [*hypotheses, enough], [links[0] <= delta, *chain(*links)]


def mcdiarmid(constant=2, values=Data):
    X, f = Random("X", n, "independent", values=values), Function("f", Vectors(n, values))
    x, y, c, ghost = Element("x", Vectors(n, values)), Element("y", values), Seq("c", n), X.copy()

    def hybrid(m):
        return E(f(Lam(i, ite(i <= m, X[i], ghost[i]))), over=ghost)

    V, rate = Sum(k, c[k] ** 2), Element("rate", Reals)
    increment = hybrid(k) - hybrid(k - 1)
    mgf = [E(exp(rate * hybrid(m))) for m in (k, k - 1)]
    return [abs(f(x) - f(update(x, k, y))) <= c[k], c[k] > 0, t > 0], [
        P(f(X) - E(f(X)) >= t) <= exp(-constant * t**2 / V),
        Eq(f(X) - E(f(X)), Sum(k, increment)),
        abs(increment) <= c[k],
        mgf[0] <= mgf[1] * exp(rate**2 * c[k] ** 2 / 8),
        Eq(log(E(exp(rate * (f(X) - E(f(X)))))), Sum(k, log(mgf[0]) - log(mgf[1]))),
        E(exp(rate * (f(X) - E(f(X))))) <= exp(rate**2 * V / 8),
    ]


def oscillation(constant=8):
    g, c = Function("g", Data), Real("c")
    return [g(W) - g(W.copy()) <= c], [
        E(exp(lam * (g(W) - E(g(W))))) <= exp(lam**2 * c**2 / constant)
    ]


def symmetrization(constant=2):
    F = Class("F")
    f, value = Element("f", F), Function("value", F, Data)
    Z, signs = Random("Z", n, "iid", values=Data), Rademacher("sigma", n)
    ghost = Z.copy()

    def largest(summand):
        return E(Sup(f, abs(Sum(i, summand) / n)))

    difference = value(f, Z[i]) - value(f, ghost[i])
    links = (
        largest(value(f, Z[i]) - E(value(f, Z[i]))),
        largest(difference),
        largest(signs[i] * difference),
        largest(signs[i] * value(f, Z[i])) + largest(signs[i] * value(f, ghost[i])),
        constant * largest(signs[i] * value(f, Z[i])),
    )
    return [], [links[0] <= links[-1], *chain(*links)]


def _densities(strict):
    u, v = Function("p", Data), Function("q", Data)
    positive = v(W) > 0 if strict else v(W) >= 0
    return u, v, [u(W) >= 0, positive, Eq(E(u(W)), 1), Eq(E(v(W)), 1)]


def _total_variation(u, v):
    A = Element("A", Map((Data,), Booleans))
    return Sup(A, abs(E(ite(A(W), u(W) - v(W), 0))))


def pinsker(constant=2):
    u, v, hypotheses = _densities(strict=True)
    distance, divergence = _total_variation(u, v), E(v(W) * xlogx(u(W) / v(W)))
    half_l1 = Eq(distance, E(abs(u(W) - v(W))) / 2)
    return hypotheses, [distance <= sqrt(divergence / constant), half_l1]


def kl_product():
    L, Z = Function("L", Data), W.sample("Z", n)
    return [L(W) >= 0, Eq(E(L(W)), 1)], [Eq(E(xlogx(Prod(i, L(Z[i])))), n * E(xlogx(L(W))))]


def le_cam(constant=half):
    u, v, hypotheses = _densities(strict=False)
    d, T = Function("d", Theta, Theta), Function("T", Data, values=Theta)
    x, y, z = (Element(name, Theta) for name in "xyz")
    t0, t1 = Parameter("t0", Theta), Parameter("t1", Theta)
    metric = [d(x, y) >= 0, Eq(d(x, y), d(y, x)), d(x, z) <= d(x, y) + d(y, z)]
    risk = Max(E(u(W) * d(T(W), t0) ** 2), E(v(W) * d(T(W), t1) ** 2))
    claim = risk >= constant * s**2 * (1 - _total_variation(u, v))
    return [*hypotheses, *metric, s > 0, 2 * s <= d(t0, t1)], [claim]


def kl_gaussian(constant=2):
    G = Gaussian("G")
    ratio = exp((theta / sigma) * G - theta**2 / (2 * sigma**2))
    claims = [Eq(E(xlogx(ratio)), theta**2 / (constant * sigma**2)), Eq(E(ratio), 1)]
    return [sigma > 0], [*claims, Implies(t > 0, P(abs(G) >= t) <= exp(-(t**2) / 2))]


def le_cam_gaussian(constant=16):
    G, T = Gaussian("G", n), Function("T", Vectors(n))
    gap = sigma / sqrt(n)
    ratio = exp(Sum(i, gap / sigma * G[i] - (gap / sigma) ** 2 / 2))

    def error(mean, target):
        return (T(Lam(i, mean + sigma * G[i])) - target) ** 2

    risk = Max(E(error(0, 0)), E(error(gap, gap)))
    distance, divergence = E(abs(ratio - 1)) / 2, E(xlogx(ratio))
    links = (
        sigma**2 / (constant * n),
        (gap / 2) ** 2 / 2 * (1 - sqrt(half / 2)),
        (gap / 2) ** 2 / 2 * (1 - sqrt(divergence / 2)),
        (gap / 2) ** 2 / 2 * (1 - distance),
        risk,
    )
    shift = Eq(E(error(gap, gap)), E(ratio * error(0, gap)))
    return [sigma > 0], [links[0] <= risk, *chain(*links), shift]


def _lasso():
    X, Y, noise = Matrix("X", n, p), Seq("Y", n), Seq("eps", n)
    b, beta = Seq("b", p), Seq("beta", p)
    model = Eq(Y[i], Sum(j, X[i, j] * beta[j]) + noise[i])
    return X, b, beta, Sum(i, X[i, j] * noise[i]) / n, [lam > 0, model, LassoSolution(b, X, Y, lam)]


def lasso_error(constant=Fraction(9, 4)):
    X, b, beta, noise, hypotheses = _lasso()
    support = Sum(j, indicator(Ne(beta[j], 0)))
    hypotheses += [Orthogonal(X), abs(noise) <= lam / 2, support <= Size("s")]
    claim = Sum(j, (b[j] - beta[j]) ** 2) <= constant * Size("s") * lam**2
    return hypotheses, [claim, abs(b[j] - beta[j]) <= Min(abs(beta[j]), 3 * lam / 2)]


def lasso_tight(least=Fraction(3, 2)):
    X, b, beta, noise, hypotheses = _lasso()
    hypotheses += [Orthogonal(X), beta[j] >= least * lam, Eq(noise, -lam / 2)]
    return hypotheses, [Eq(abs(b[j] - beta[j]), 3 * lam / 2)]


def lasso_slow_rate(constant=3):
    X, b, beta, noise, hypotheses = _lasso()
    error = Sum(i, Sum(j, X[i, j] * (b[j] - beta[j])) ** 2) / n
    return [*hypotheses, abs(noise) <= lam / 2], [error <= constant * lam * norm1(beta)]


def contraction(factor=1):
    F, L = Class("F"), Real("L")
    f, a, signs = Element("f", F), Function("a", F, Indices(n)), Rademacher("sigma", n)
    phi, x, y = Function("phi", Indices(n), Reals), Element("x", Reals), Element("y", Reals)
    contracted = E(Sup(f, Sum(i, signs[i] * phi(i, a(f, i)))))
    claim = contracted <= factor * L * E(Sup(f, Sum(i, signs[i] * a(f, i))))
    return [abs(phi(i, x) - phi(i, y)) <= L * abs(x - y)], [claim]


TRUE_THEOREMS = {
    **{
        theorem.__name__: theorem
        for theorem in (
            *(union_bound, markov, jensen, masked_norm, chernoff, maximal, hoeffding_lemma),
            *(hoeffding, sample_size, mcdiarmid, oscillation, symmetrization, pinsker, kl_product),
            *(le_cam, kl_gaussian, le_cam_gaussian, lasso_error, lasso_tight, lasso_slow_rate),
            contraction,
        )
    },
    "sample_size on the reals": lambda: sample_size(Reals),
    "mcdiarmid on the reals": lambda: mcdiarmid(values=Reals),
}

#: A planted mistake, and the places of the claims that must be refuted.
MISTAKES = {
    "hoeffding with 2.1": (lambda: hoeffding(Fraction(21, 10)), {10}),
    "hoeffding without independence": (lambda: hoeffding(coordinates="joint"), {0, 5}),
    "symmetrization with 1": (lambda: symmetrization(1), {0, 4}),
    "le cam with 1/15": (lambda: le_cam_gaussian(15), {1}),
    "lasso with 2.24": (lambda: lasso_error(Fraction(224, 100)), {0}),
    "lasso tight from 1.4": (lambda: lasso_tight(Fraction(7, 5)), {0}),
    "markov with 0.99": (lambda: markov(Fraction(99, 100)), {0}),
    "jensen reversed": (lambda: jensen(flipped=True), {0}),
    "masked norm with 0.99": (lambda: masked_norm(Fraction(99, 100)), {0}),
    "chernoff with 0.7": (lambda: chernoff(Fraction(7, 10)), {0}),
    "maximal with 1": (lambda: maximal(1), {0}),
    "hoeffding's lemma with 8.1": (lambda: hoeffding_lemma(Fraction(81, 10)), {0}),
    "oscillation with 8.1": (lambda: oscillation(Fraction(81, 10)), {0}),
    "mcdiarmid with 3": (lambda: mcdiarmid(3), {0}),
    "pinsker with 2.1": (lambda: pinsker(Fraction(21, 10)), {0}),
    "le cam with 2.1": (lambda: le_cam(Fraction(21, 10)), {0}),
    "gaussian KL with 2.01": (lambda: kl_gaussian(Fraction(201, 100)), {0}),
    "contraction with 0.99": (lambda: contraction(Fraction(99, 100)), {0}),
}
