"""Asking ``slt best`` about a written constant."""

from __future__ import annotations

from ...terms import REAL, Term, Variable, fresh
from ...terms.build import ZERO
from ...validate import is_scalar
from ..claims import best_constant
from .sites import Original, Site

_SECONDS = 10


def exact_best(original: Original, site: Site) -> Term | None:
    """The value at which the statement is proved, and just past which it is refuted."""
    statement = original.derivation.statement
    stated = (*statement.hypotheses, statement.claim)
    # The search does not follow the derivation, so it can prove scalar statements only.
    if not all(map(is_scalar, stated)) or any(v.universal for term in stated for v in term.free):
        return None
    if site.part == "hypothesis" and original.subterm(site) == ZERO:
        return None  # a sign condition
    unknown = fresh(Variable("C", REAL), stated)
    general = original.edited(site, unknown).statement
    if not any(unknown in term.free for term in (*general.hypotheses, general.claim)):
        return None
    found = best_constant(unknown, general.claim, general.hypotheses, timeout=_SECONDS)
    return found.value if found.exact else None
