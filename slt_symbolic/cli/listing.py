"""``slt list``."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import groupby

import typer

from ..checking.paths import short_path
from ..checking.records import Heading
from ..checking.settings import load_settings
from .options import Json, Targets

_KINDS = {"cited": " (cited)", "tested": " (tested only)", "refuted": " (pitfall)"}


def command(targets: Targets = None, as_json: Json = False) -> None:
    """List entries with their course labels."""
    from ..checking.targets import select
    from .check_json import SCHEMA, fault_json, heading_json
    from .terminal import print_fault, print_json

    selection = select(targets or [], load_settings())
    headings = [entry.heading for entry in selection.entries]
    if as_json:
        entries = [heading_json(h) | {"declared": h.expect, "idea": h.idea} for h in headings]
        errors = [fault_json(fault) for fault in selection.faults]
        print_json({"schema": SCHEMA, "errors": errors, "entries": entries})
    else:
        _print_table(headings)
    for fault in selection.faults:
        print_fault(fault)
    raise typer.Exit(2 if selection.faults else 0)


def _print_table(headings: Sequence[Heading]) -> None:
    from .terminal import console, line

    out = console()
    width = max((len(heading.id) for heading in headings), default=0)
    sections = groupby(headings, lambda h: h.chapter or short_path(h.source.file))
    for place, (title, members) in enumerate(sections):
        out.print(*[""] * (place > 0), line((title, "bold")), sep="\n")
        for heading in members:
            out.print(
                line(
                    (heading.id.ljust(width), "cyan"),
                    f"  {heading.title}" if heading.title != heading.id else "",
                    (_KINDS.get(heading.expect, ""), "yellow"),
                    (f"  [{', '.join(heading.labels)}]" if heading.labels else "", "dim"),
                    indent=2,
                )
            )
