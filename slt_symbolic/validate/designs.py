"""A finite condition on a design matrix that implies a restricted eigenvalue."""

from __future__ import annotations

from ..terms import Map, Range, Term
from ..terms.build import Element, Eq, Sum, ite


def dominant_diagonal(X: Term, S: Term, kappa: Term) -> Term:
    """XᵀX/n, less κ on the diagonal of S, is diagonally dominant.

    By Gershgorin's theorem it is then positive semidefinite. So ‖Xv‖²/n >= κ‖v_S‖₂² for every v,
    in the cone or not.
    """
    assert isinstance(X.sort, Map)
    rows, columns = X.sort.domain
    assert isinstance(rows, Range)
    i, j, k = Element("#i", rows), Element("#j", columns), Element("#k", columns)
    gram = Sum(i, X[i, j] * X[i, k]) / rows.size
    return ite(S[j], kappa, 0) <= Sum(k, ite(Eq(j, k), gram, -abs(gram)))
