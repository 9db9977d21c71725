"""``slt eval``."""

from __future__ import annotations

from typing import Annotated

import typer

from ..checking.errors import InputError
from ..checking.settings import load_settings
from .options import Json
from .prove_common import reporting_faults

_SECONDS = 60


def command(
    target: Annotated[
        str, typer.Argument(metavar="ID", help="An id, a course label or file.py::id.")
    ],
    values: Annotated[
        list[str] | None,
        typer.Option(
            "--set",
            metavar="NAME=VALUE",
            help="A number; a list such as [1, 2, 5]; or a range such as 10..1000, 0..1:0.25 or "
            "1..1024:*2. Repeat it for each name.",
        ),
    ] = None,
    part: Annotated[
        int | None, typer.Option(metavar="N", help="Which part of a claim that has several.")
    ] = None,
    digits: Annotated[
        int, typer.Option(metavar="N", min=1, max=1000, help="Significant digits.")
    ] = 10,
    as_csv: Annotated[bool, typer.Option("--csv", help="Print CSV and nothing else.")] = False,
    as_json: Json = False,
) -> None:
    """Compute a bound, or a table of it, and check its hypotheses.

    The exit code is 1 if a hypothesis is violated or the bound has no value.
    """
    if as_csv and as_json:
        raise InputError("--csv and --json exclude each other")

    from ..checking.claims.assignments import read_assignments
    from ..checking.claims.clock import Clock
    from ..checking.claims.evaluation import bound_of, evaluate, part_of
    from ..checking.entries import build
    from ..checking.targets import find
    from ..checking.workers import Lost
    from . import evaluate_views as views

    with reporting_faults():
        assignments = read_assignments(values or [])
        entry = find(target, load_settings())
        statement = part_of(build(entry.theorem).statement, part)
        bound = bound_of(statement)
        rows = Clock.start(_SECONDS).run(evaluate, statement, assignments, digits)
        if isinstance(rows, Lost):
            raise InputError(f"time limit: the values were not computed within {_SECONDS} s")
    view = views.print_json if as_json else views.print_csv if as_csv else views.print_text
    view(entry.heading, bound, rows)
    raise typer.Exit(1 if any(row.violated or row.problem for row in rows) else 0)
