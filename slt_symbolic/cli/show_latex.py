"""Statements and proofs as a LaTeX document, in ASCII, so that any engine compiles it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from ..checking.records import Heading, Line, Outline
from .latex_words import escape, in_ascii
from .remarks import remarks

_PREAMBLE = r"""\documentclass{article}
\usepackage[T1]{fontenc}
\IfFileExists{lmodern.sty}{\usepackage{lmodern}}{}
\usepackage[margin=2.5cm]{geometry}
\usepackage{amsmath,amssymb,graphicx}
\setlength{\parindent}{0pt}
\setlength{\parskip}{0.5em}
\sloppy
% A displayed formula, made smaller if it is wider than the line.
\newcommand{\formula}[2][]{\par\sbox0{$\displaystyle #2$}%
  \makebox[4em][l]{#1}\ifdim\wd0>\dimexpr\linewidth-4em\relax
  \resizebox{\dimexpr\linewidth-4em\relax}{!}{\usebox0}\else\usebox0\fi\par}
\newcommand{\reason}[1]{{\nopagebreak\leftskip=7em\small #1\par}}
\begin{document}"""


def document(entries: Sequence[tuple[Heading, Outline]], *, brief: bool) -> str:
    lines = [_PREAMBLE]
    for chapter, members in groupby(entries, lambda entry: entry[0].chapter):
        if chapter and len(entries) > 1:
            lines += ["", rf"\section*{{{escape(chapter)}}}"]
        for heading, outline in members:
            lines += ["", *_entry(heading, outline, brief=brief)]
    # A name inside a formula may still hold other letters.
    return in_ascii("\n".join([*lines, "", r"\end{document}"]))


def _entry(heading: Heading, outline: Outline, *, brief: bool) -> Iterator[str]:
    names = ", ".join([heading.id] * (heading.id != heading.title) + list(heading.labels))
    aside = rf" \textnormal{{\small ({escape(names)})}}" if names else ""
    yield rf"\subsection*{{{escape(heading.title)}{aside}}}"
    yield from _block("Let", outline.declarations)
    yield from _block("Define", (f"{name} := {value}" for name, value in outline.definitions))
    yield from _block("Assume", outline.hypotheses, numbered=not brief)
    yield from _block("Then", [outline.claim])
    for name, words in remarks(heading, brief=brief):
        yield rf"\textit{{{name}.}} {escape(words)}\par"
    if outline.steps and not brief:
        yield r"\textbf{Proof.}\par\nopagebreak"
        yield from _block("Let", outline.proof_declarations)
        yield from _block("Define", (f"{n} := {value}" for n, value in outline.proof_definitions))
        for number, step in enumerate(outline.steps, 1):
            yield from _step(number, step)


def _block(name: str, rows: Iterable[str], *, numbered: bool = False) -> Iterator[str]:
    for number, row in enumerate(rows, 1):
        label, count = name * (number == 1), rf"\text{{{number}.}}\quad " * numbered
        yield rf"\formula[{label}]{{{count}{row}}}"


def _step(number: int, step: Line) -> Iterator[str]:
    if not step.continues:
        yield r"\smallskip"
        if step.condition:
            yield rf"When ${step.condition}$:"
        if step.sides:
            yield rf"\formula{{{step.sides[0]}}}"
    formula = rf"\quad {step.sides[1]} {step.sides[2]}" if step.sides else step.text
    yield rf"\formula[({number})]{{{formula}}}"
    reasons = "; ".join(
        f"{escape(reason.words)} {', '.join(f'${value}$' for value in reason.values)}".strip()
        for reason in step.reasons
    )
    if words := f"{escape(step.why)} {f'(By {reasons}.)' * bool(reasons)}".strip():
        yield rf"\reason{{{words}}}"
