"""What both forms of ``slt show`` say about an entry's standing."""

from __future__ import annotations

from collections.abc import Iterator

from ..checking.records import Heading

_PROVENANCE = {
    "corrected": "corrected: the printed version fails, and this is its repair.",
    "reconstructed": "reconstructed: the printed statement is missing or damaged.",
}


def remarks(heading: Heading, *, brief: bool) -> Iterator[tuple[str, str]]:
    """Each remark's name and its words."""
    if heading.expect == "refuted":
        yield "Pitfall", "This claim is false."
    if heading.expect == "tested":
        yield "Status", "Tested numerically, and not proved."
    if heading.reference:
        yield "Cited" if heading.expect == "cited" else "See", heading.reference
    if heading.idea:
        yield "Idea", heading.idea
    if heading.provenance in _PROVENANCE:
        yield "Source", heading.provenance if brief else _PROVENANCE[heading.provenance]
    if heading.note:
        yield "Note", heading.note
