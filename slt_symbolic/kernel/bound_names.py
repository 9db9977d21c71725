"""Names for bound variables that do not depend on what the author called them."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache

from ..terms import Binder, Term, Variable, fresh


def canonical_names(variables: Sequence[Variable], body: Term) -> tuple[Variable, ...]:
    """Variables to bind in the body instead, named for how deeply binders nest inside it."""
    outside = body.free.difference(variables)
    top = _height(body) + len(variables)
    return tuple(
        fresh(Variable(f"_{top - place}", variable.sort, True, variable.law), outside)
        for place, variable in enumerate(variables)
    )


@lru_cache(maxsize=1 << 13)
def _height(term: Term) -> int:
    own = len(term.variables) if isinstance(term, Binder) else 0
    return own + max(map(_height, term.children), default=0)
