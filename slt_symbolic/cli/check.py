"""``slt check``."""

from __future__ import annotations

import time
from collections.abc import Sequence
from contextlib import closing
from enum import StrEnum
from typing import Annotated

import typer

from ..checking.errors import InputError
from ..checking.records import Fault, Result
from ..checking.settings import load_settings
from .options import Digits, Jobs, Json, NoCache, Samples, Seed, Targets, Timeout


class Format(StrEnum):
    text = "text"
    json = "json"
    github = "github"


def command(
    targets: Targets = None,
    as_json: Json = False,
    format: Annotated[
        Format, typer.Option(help="github adds an annotation on each failing line.")
    ] = Format.text,
    seed: Seed = None,
    samples: Samples = None,
    digits: Digits = None,
    jobs: Jobs = None,
    timeout: Timeout = None,
    no_cache: NoCache = False,
) -> None:
    """Prove each step, and try to break it.

    The exit code is 0 if every entry gets its expected verdict, 1 if one does not, and 2 if the
    call or a file is wrong.
    """
    started = time.monotonic()
    if as_json and format is Format.github:
        raise InputError("--json and --format github exclude each other")
    as_json = as_json or format is Format.json
    settings = load_settings().overridden(
        seed=seed,
        samples=samples,
        digits=digits,
        jobs=jobs,
        timeout=timeout,
        cache=False if no_cache else None,
    )

    from ..checking.run import check_entries
    from ..checking.targets import select
    from . import check_json, check_text, github, terminal

    selection = select(targets or [], settings)
    for fault in selection.faults:
        terminal.print_fault(fault)
    results: list[Result] = []
    ids = [entry.id for entry in selection.entries]
    with (
        check_text.Progress(ids, quiet=as_json) as progress,
        closing(check_entries(selection.entries, settings, progress.update)) as checked,
    ):
        for result in checked:
            results.append(result)
            progress.show(result)

    if as_json:
        terminal.print_json(check_json.report(results, selection.faults, settings))
    elif results:
        seconds = time.monotonic() - started
        check_text.print_ending(results, selection.faults, settings, seconds)
    if format is Format.github:
        for annotation in github.annotations_of(results, selection.faults, settings):
            terminal.print_text(annotation)
    raise typer.Exit(exit_code(results, selection.faults))


def exit_code(results: Sequence[Result], faults: Sequence[Fault]) -> int:
    if faults or any(result.fault and result.fault.kind == "input" for result in results):
        return 2
    return 0 if all(result.ok for result in results) else 1
