"""Each method proves what it is there for, and says so."""

import pytest

from tests.scalar.support import attempt

OPEN_UNIT = ["0 < p", "p < 1"]


@pytest.mark.parametrize(
    ("claim", "assume", "wording"),
    [
        ("log(1 + x) <= x", ["x > -1"], "log(u) <= u - 1"),
        ("exp(-n*t**2/(2*v + t)) <= 1", ["n >= 1", "v > 0", "t > 0"], "by arithmetic"),
        ("2*exp(-2*n*t**2) <= p", [*OPEN_UNIT, "t > 0", "n >= log(2/p)/(2*t**2)"], "take logs"),
        ("exp(x) > 1 + x + x**2/2", ["x > 0"], "is 0 at x = 0"),
        ("x*y <= xlogx(x) - x + exp(y)", ["x >= 0"], "if x == 0:"),
        ("Abs(x)**p <= 1 + x**2", ["0 <= p", "p <= 2"], "concave in p"),
        ("log(1 + 1/x) >= 2/(2*x + 1)", ["x > 0"], "let y = 1/x"),
        ("x**2 + exp(x) > 4/5", [], "interval arithmetic"),
        ("x >= a*log(x)", ["a > 0", "x > 0", "x >= 2*a*log(a)"], "subtract 1/2 times"),
        ("factorial(n) >= 2**(n - 1)", ["n >= 1"], "no step of n up"),
        ("3**floor(x) <= 3**x", [], "exp is positive and increasing"),
        ("exp(-2*n*t**2) == p", [*OPEN_UNIT, "n >= 1", "t == sqrt(-log(p)/(2*n))"], "undoes"),
        ("cosh(y) <= exp(x**2/2)", ["y == -x"], "put "),
    ],
)
def test_a_method_and_its_explanation(claim, assume, wording):
    result = attempt(claim, assume)
    assert result.fact
    assert wording in "\n".join(result.explanation)
    assert 0 < len(result.explanation) <= 14


@pytest.mark.parametrize(
    ("claim", "assume"),
    [
        ("1 - p + p*exp(x) > 0", ["0 <= p", "p <= 1"]),
        ("exp(q*u) <= 1 - q + q*exp(u)", ["0 <= q", "q <= 1"]),
        ("floor(n) == n", []),
        ("n*(n - 1) >= 0", []),
        ("floor(x) + floor(y) <= floor(x + y)", []),
        ("x**(2*n) >= 0", ["n >= 0"]),
        ("x**(1/3) <= (x + 2)/3", ["x >= 0"]),
        ("(a*b)**r == a**r*b**r", ["a >= 0", "b >= 0", "r > 0"]),
        ("sqrt(2*log(m)/n) == sqrt(2)*sqrt(log(m))/sqrt(n)", ["m >= 1", "n >= 1"]),
        ("tanh(artanh(x)) == x", ["-1 < x", "x < 1"]),
        ("log(8)/log(2) == 3", []),
        ("E**pi > pi**E", []),
        ("exp(x) != x", []),
        ("ite(x >= t, 1, 0) <= exp(s*(x - t))", ["s >= 0"]),
        ("log(exp(a) + exp(b) + exp(c)) <= Max(a, b, c) + log(3)", []),
        ("Abs(log(1 + exp(-x)) - log(1 + exp(-y))) <= Abs(x - y)", []),
        ("k*binomial(n, k) == n*binomial(n - 1, k - 1)", ["k >= 1", "n >= k"]),
        ("binomial(2*n, n) >= 4**n/(2*n + 1)", ["n >= 0"]),
        ("(2*exp(-2*n/2500) <= 1/100) == (n >= 6623)", []),
        ("x < 0 or exp(x) >= 1 + x + x**2/2", []),
        ("1 < 0", ["x > 0", "exp(x) < 1 + x + x**2/2"]),
    ],
)
def test_the_whole_language_is_covered(claim, assume):
    assert attempt(claim, assume).fact


def test_pinsker_is_explained_as_on_a_blackboard():
    claim = "p*log(p/q) + (1-p)*log((1-p)/(1-q)) >= 2*(p-q)**2"
    first, second = attempt(claim, [*OPEN_UNIT, "0 < q", "q < 1"]).explanation
    assert first.endswith("which is 0 at q = p")
    assert second.startswith("its derivative in q is") and second.endswith("sign of q - p")


def test_a_gap_that_is_only_nearly_zero_is_not_called_zero():
    result = attempt("exp(x) + 1/10**30 >= 1 + x + x**2/2", ["x >= 0"])
    assert "not negative at x = 0" in result.explanation[0]
