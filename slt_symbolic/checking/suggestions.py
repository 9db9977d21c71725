"""What someone may have meant to type."""

from __future__ import annotations

from collections.abc import Iterable
from difflib import get_close_matches


def did_you_mean(typed: str, names: Iterable[str]) -> str:
    """A sentence that offers the nearest names, after a space. Empty if none is near."""
    spellings = {name.casefold(): name for name in names}
    wanted = typed.casefold()
    containing = [name for name in spellings if len(wanted) > 2 and wanted in name]
    near = dict.fromkeys([*get_close_matches(wanted, spellings, cutoff=0.7), *containing])
    if not (offers := [spellings[name] for name in near][:4]):
        return ""
    *others, last = offers
    return f" Did you mean {', '.join(others)}{' or ' if others else ''}{last}?"
