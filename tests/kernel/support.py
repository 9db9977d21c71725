"""The variables and the checks that the kernel's tests share.

Each file is the specification of a group of rules. A test named for a false claim shows the side
condition that keeps it out, and the test beside it shows the use that must go through.
"""

import pytest

import slt_symbolic.syntax  # noqa: F401  (it prints the terms in a refusal)
from slt_symbolic.kernel import Refused, arithmetic, normal
from slt_symbolic.terms import INTEGER, REAL, Class, TermError, as_term
from slt_symbolic.terms.build import (
    ZERO,
    Element,
    Function,
    Gaussian,
    Index,
    Rademacher,
    Random,
    Real,
    Seq,
    Size,
)

# Parameters
n, N = Size("n"), Size("N")
s, t = Real("s"), Real("t")
a, b = Seq("a", n), Seq("b", n)
F = Class("F")
g, h, risk = Function("g"), Function("h"), Function("risk", F)

# Universals
i, j, k = Index("i", n), Index("j", n), Index("k", n)
x, y, m = Element("x", REAL), Element("y", REAL), Element("m", INTEGER)
f = Element("f", F)

# Blocks
U, V = Random("U"), Random("V")
X, Z, J = Random("X", n, "independent"), Random("Z", n, "iid"), Random("J", n, "joint")
sigma, G = Rademacher("sigma", n), Gaussian("G")

ABSURD = as_term(1) <= ZERO


def refused(reason):
    """The rule must say no, and for this reason."""
    return pytest.raises(Refused, match=reason)


def ill_formed(reason):
    """The term must not exist, and for this reason."""
    return pytest.raises(TermError, match=reason)


def gives(fact, proposition):
    """Whether the fact is the proposition, up to its normal form."""
    return normal(fact.proposition) == normal(proposition)


def conclusion(fact, *premises):
    """From A -> p, the fact p, once arithmetic gets A from the premises."""
    return arithmetic(fact.parts[1], [fact, *premises])
