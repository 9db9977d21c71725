"""``slt show``."""

from __future__ import annotations

from typing import Annotated

import typer

from ..checking.errors import InputError
from ..checking.settings import load_settings


def command(
    targets: Annotated[
        list[str],
        typer.Argument(
            metavar="TARGET",
            help="An id, a course label, a chapter, a .py file, a folder or file.py::id.",
        ),
    ],
    latex: Annotated[bool, typer.Option("--latex", help="Print a LaTeX document.")] = False,
    brief: Annotated[
        bool, typer.Option("--brief", help="A revision sheet: each statement and its one idea.")
    ] = False,
) -> None:
    """Print statements with their proofs. Nothing is checked."""
    from ..checking.entries import build
    from ..checking.outline import outline_of
    from ..checking.targets import select
    from . import show_latex, show_text, terminal

    selection = select(targets, load_settings())
    shown, faults = [], list(selection.faults)
    for entry in selection.entries:
        try:
            outline = outline_of(build(entry.theorem), latex=latex, brief=brief)
            shown.append((entry.heading, outline))
        except InputError as error:
            faults.append(error.fault)
    if shown and latex:
        terminal.print_text(show_latex.document(shown, brief=brief))
    elif shown:
        show_text.print_entries(shown, brief=brief)
    for fault in dict.fromkeys(faults):
        terminal.print_fault(fault)
    raise typer.Exit(2 if faults else 0)
