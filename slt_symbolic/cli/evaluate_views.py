"""A bound's values as text, as CSV and as JSON."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterator, Sequence
from dataclasses import asdict

from rich.cells import cell_len
from rich.text import Text

from ..checking.claims.evaluation import Bound, Row
from ..checking.records import Heading
from . import terminal
from .terminal import line

_NUMBER = re.compile(r"-?\d+(\.\d+)?(e-?\d+)?")
_STANDING = {
    "refuted": "This entry is a pitfall: its statement is false.",
    "cited": "This bound is cited, not proved.",
    "tested": "This bound is only tested, not proved.",
}


def print_text(heading: Heading, bound: Bound, rows: Sequence[Row]) -> None:
    lines = [line((heading.id, "bold"), f": {bound.claim}")]
    lines += _table(bound, rows) if rows[0].inputs else _one_value(bound, rows[0])
    lines += (line(words, indent=2) for words in _caveats(heading, rows))
    terminal.console().print(*lines, sep="\n")


def _one_value(bound: Bound, row: Row) -> Iterator[Text]:
    if row.problem:
        yield line(("No value: ", "bold red"), f"{row.problem}.", indent=2)
    else:
        yield line((bound.reads(row.decimal, row.level), "" if row.violated else "bold"), indent=2)
    for check in row.violated:
        reason = f" ({check.reason})" if check.reason else ""
        words = f"{check.hypothesis}{reason}, so the theorem does not apply."
        yield line(("Violated: ", "bold red"), words, indent=2)
    if row.vacuous:
        yield line(("Vacuous: ", "bold yellow"), f"{row.vacuous}.", indent=2)


def _table(bound: Bound, rows: Sequence[Row]) -> Iterator[Text]:
    cells = [_header(bound, rows), *(_numbers(bound, row) for row in rows)]
    widths = [max(map(cell_len, column)) for column in zip(*cells, strict=True)]
    header, *body = (
        "  ".join(
            cell + " " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=True)
        )
        for row in cells
    )
    if bound.level:
        yield line(f"The bound is {bound.value}.", indent=2)
    yield line((header.rstrip(), "bold"), indent=2)
    for text, row in zip(body, rows, strict=True):
        if remark := _remark(row):
            colour = "red" if row.violated or row.problem else "yellow"
            yield line(f"{text}  ", (remark, colour), indent=2)
        else:
            yield line(text.rstrip(), indent=2)
    for reason in dict.fromkeys(row.vacuous for row in rows if row.vacuous):
        yield line(f"Vacuous: {reason}.", indent=2)


def _header(bound: Bound, rows: Sequence[Row]) -> list[str]:
    return [*rows[0].inputs, "bound", *["probability"] * bool(bound.level)]


def _numbers(bound: Bound, row: Row) -> list[str]:
    return [*row.inputs.values(), row.decimal or "", *[row.level or ""] * bool(bound.level)]


def _remark(row: Row) -> str:
    violations = (f"violates {check.hypothesis}" for check in row.violated)
    return "; ".join(filter(None, [*violations, row.problem, "vacuous" * bool(row.vacuous)]))


def _caveats(heading: Heading, rows: Sequence[Row]) -> Iterator[str]:
    common = (check for check in rows[0].checks if all(check in row.checks for row in rows))
    if held := [check.hypothesis for check in common if check.status == "holds"]:
        yield f"Checked: {', '.join(held)}."
    unchecked: dict[str, dict[str, None]] = {}
    for check in (check for row in rows for check in row.checks if check.status == "unchecked"):
        unchecked.setdefault(check.reason, {})[check.hypothesis] = None
    for reason, hypotheses in unchecked.items():
        yield f"Not checked ({reason}): {', '.join(hypotheses)}."
    if heading.expect in _STANDING:
        yield _STANDING[heading.expect]


def print_csv(heading: Heading, bound: Bound, rows: Sequence[Row]) -> None:
    """What holds for the whole table goes to the standard error."""
    table = [[*_header(bound, rows), "vacuous", "violated"]]
    for row in rows:
        violated = "; ".join(check.hypothesis for check in row.violated)
        table.append([*_numbers(bound, row), "yes" if row.vacuous else "no", violated])
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows([map(_as_data, row) for row in table])
    terminal.print_text(text.getvalue().removesuffix("\n"))
    for words in _caveats(heading, rows):
        terminal.console(stderr=True).print(line(words))


def _as_data(cell: str) -> str:
    """A spreadsheet would run a cell that begins like a formula."""
    cell = terminal.plain(cell)
    is_formula = cell.lstrip().startswith(("=", "+", "-", "@")) and not _NUMBER.fullmatch(cell)
    return f"'{cell}" if is_formula else cell


def print_json(heading: Heading, bound: Bound, rows: Sequence[Row]) -> None:
    terminal.print_json(
        {
            "schema": 1,
            "id": heading.id,
            "expect": heading.expect,
            "bound": str(bound.value),
            "rows": [
                {
                    "set": row.inputs,
                    "value": row.exact,
                    "decimal": row.decimal,
                    "probability": row.level,
                    "vacuous": bool(row.vacuous),
                    "problem": row.problem or None,
                    "hypotheses": [asdict(check) for check in row.checks],
                }
                for row in rows
            ],
        }
    )
