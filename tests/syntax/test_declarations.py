import pytest

from slt_symbolic.syntax import declarations
from slt_symbolic.terms import BOOL, SIGN, Class, Definition
from slt_symbolic.terms.build import E, Function, Gaussian, Random, Seq, Sum, Sup, Vectors
from slt_symbolic.terms.notions import norm1
from tests.strategies import F, M, U, X, a, f, ghost, i, k, loss, n, sigma, u, x


def lines(*terms):
    return [line.text for line in declarations(terms)]


def test_a_statement():
    assert lines(E(Sup(f, Sum(i, sigma[i] * loss(f, X[i] - ghost[i])))) <= x) == [
        "F: a non-empty set",
        "n: an integer ≥ 1",
        "loss: a function from an element of F and a real number to a real number",
        "x: a real number",
        "X[1..n]: independent real random variables",
        "σ[1..n]: independent Rademacher signs, independent of X",
        "X'[1..n]: an independent copy of X, also independent of σ",
        "f: ranges over F",
        "i: ranges over 1..n",
    ]


@pytest.mark.parametrize(
    ("variable", "text"),
    [
        (k, "k: an integer"),
        (u, "u: any real number"),
        (f, "f: any element of F"),
        (i, "i: any index in 1..n"),
        (M, "M[1..n, 1..m]: a matrix of real numbers"),
        (Seq("s", n, SIGN), "s[1..n]: a vector of signs ±1"),
        (
            Function("h", Vectors(n, F), values=BOOL),
            "h: a function from a vector of elements of F (indexed by 1..n) to a truth value",
        ),
        (U, "U: a real random variable"),
        (Random("A", values=BOOL), "A: a random event"),
        (Random("Y", n), "Y[1..n]: real random variables, with any joint law"),
        (Random("S", n, "iid", values=Class("Z")), "S[1..n]: i.i.d. random elements of Z"),
        (Gaussian("G", n), "G[1..n]: independent standard Gaussian variables"),
    ],
)
def test_each_kind_of_variable(variable, text):
    assert lines(variable)[-1] == text


def test_shared_laws_are_told():
    S = Random("S", n, "iid")
    assert lines(S, S.draw("A"))[-1] == (
        "A: one draw from the law of each coordinate of S, independent of S"
    )
    assert lines(U, U.sample("A", n))[-1] == (
        "A[1..n]: i.i.d. draws from the law of U, independent of U"
    )


def test_a_definitions_variables_are_declared_and_a_notions_are_not():
    assert "U: a real random variable" in lines(Definition("mu", (), E(U))())
    assert [line.name for line in declarations([norm1(a)])] == ["n", "a"]


def test_latex():
    assert [line.latex for line in declarations([a, Random("50%")])] == [
        r"n \text{: an integer } \ge 1",
        r"a_{1}, \dots, a_{n} \text{: a vector of real numbers}",
        r"{\text{50\%}} \text{: a real random variable}",
    ]
