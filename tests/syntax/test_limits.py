import pytest
import sympy

from slt_symbolic.syntax import ReadError, Scope, check_limits, read, to_latex
from slt_symbolic.terms import as_term
from tests.strategies import U, x

REFUSED = {
    "length": ["(" * 10_000 + "x" + ")" * 10_000, "+".join("x" * 10_000)],
    "depth": [
        "(" * 4000 + "x" + ")" * 4000,
        "|" * 4000 + "x" + "|" * 4000,
        "+".join("x" * 4000),
        "^".join("x" * 4000),
        "-" * 4000 + "x",
        "not " * 2000 + "x > 0",
        "exp(" * 101 + "x" + ")" * 101,
        "All(" + "x, " * 2000 + "x > 0)",
    ],
    "size": ["Lam(u, u*u)(" * 40 + "x" + ")" * 40, "ite(0 < " * 24 + "x" + " < 1, x, 2)" * 24],
    "digit": ["9" * 4001, "1e4000", "1e-" + "9" * 5000, "x" + "⁹" * 4001],
    "magnitude": [
        "9**9**9**9",
        "(10**9)!",
        "((9!)!)!",
        "10**-10**9",
        "(1 + 1/10**9)**(10**9)",
        "(2*x)**(10**9)",
        "2**((10**60 + 10**20) - 10**60)",
        "exp(exp(exp(10)))",
        "e**e**e**e**e",
        "pi**10**9",
        "cosh(10**9)",
        "1/exp(-10**9)",
        "exp(-10**9*log(2))",
        "binomial(10**9, 5*10**8)",
        "2**floor(1/log(1 + 10**-50))",
        "2**(1/tanh(10**-50))",
    ],
}


@pytest.mark.parametrize(
    ("limit", "text"),
    [(limit, text) for limit, texts in REFUSED.items() for text in texts],
    ids=lambda text: text[:30],
)
def test_a_refusal_names_the_limit(limit, text):
    with pytest.raises(ReadError, match=f"^{limit} limit"):
        read(text)


@pytest.mark.parametrize(
    "text",
    [
        "exp(" * 100 + "x" + ")" * 100,
        "-(" * 99 + "-x" + ")" * 99,
        "Sum(i in 1..n, " * 99 + "i" + ")" * 99,
        "+".join("x" * 100),
        "9" * 4000,
        "10000!",
        "0.99**12380",
        "2*exp(-2*10**9) <= 10**-30",
        "(1 - p)**(10**6)",
        "binomial(10**9, 3)",
        "2**(1/0) + 0**-1 + exp(log(0)) + log(-1)! + (-8)**(1/3) + sqrt(-1)**2",
        "2**0.123456789 + exp(log(10**100)) + 2**tanh(10**9) + 2**sign(10**9) + 2**(3!)",
    ],
    ids=lambda text: text[:30],
)
def test_what_is_within_the_limits_is_read_and_printed(text):
    term = read(text)
    assert read(str(term), Scope.of([term])) == term
    assert to_latex(term)


def test_definitions_count_at_their_full_size():
    with pytest.raises(ReadError, match="size limit"):
        read("Var(" * 20 + "U" + ")" * 20, Scope.of([U]))


def test_terms_from_sympy_meet_the_same_limits():
    check_limits(as_term(sympy.exp(-(10**6)) + x))
    with pytest.raises(ReadError, match="magnitude limit"):
        check_limits(as_term(sympy.factorial(10**9, evaluate=False)))
    with pytest.raises(ReadError, match="depth limit"):
        check_limits(sum([x] * 5000))
