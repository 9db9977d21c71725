"""The entry point: each claim goes to the search that suits it."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from ..terms import TermLike, as_proposition
from .finite import search_models
from .points import Point, is_scalar
from .records import Evidence, Options
from .scalars import search_scalars
from .tally import Tally


def validate(
    hypotheses: Sequence[TermLike],
    claims: Sequence[TermLike],
    options: Options | None = None,
    starts: Iterable[Point] = (),
) -> tuple[Evidence, ...]:
    """Try to break each claim in models of the hypotheses, and say what was found.

    ``starts`` are points worth trying for scalar claims. They may leave variables out.
    """
    options = options or Options()
    assumed = [as_proposition(hypothesis) for hypothesis in hypotheses]
    propositions = [as_proposition(claim) for claim in claims]
    by_claim = {claim: Tally(claim) for claim in propositions}
    tallies = list(by_claim.values())
    plain = all(is_scalar(h) and not any(v.universal for v in h.free) for h in assumed)
    scalar = [tally for tally in tallies if plain and is_scalar(tally.claim)]
    if scalar:
        search_scalars(assumed, scalar, options, starts)
    if others := [tally for tally in tallies if not (plain and is_scalar(tally.claim))]:
        search_models(assumed, others, options)
    for tally in tallies:
        if not tally.samples and not tally.note:
            late = options.out_of_time()
            tally.note = "time ran out" if late else "no point was found that meets the hypotheses"
    return tuple(by_claim[claim].evidence() for claim in propositions)
