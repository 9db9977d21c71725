"""Digests of everything that a ruling depends on."""

from __future__ import annotations

import sys
from functools import cache
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path

from ..proof.reasons import Earlier, Lemma, Parked, Reason, Rule
from ..proof.theorem import Theorem
from .entries import all_lemmas, build

_CHECKER = ("terms", "syntax", "kernel", "validate", "proof", "checking")
_SOLVERS = ("mpmath", "numpy", "python-flint", "sympy", "z3-solver")

_known: dict[Theorem, str] = {}


def digest(*parts: object) -> str:
    return sha256(ascii(parts).encode()).hexdigest()


@cache
def checker_fingerprint() -> str:
    """Of the code that judges, and of the versions of Python and of the solvers."""
    root = Path(__file__).parents[1]
    files = sorted(file for package in _CHECKER for file in (root / package).rglob("*"))
    code = [
        (file.relative_to(root).as_posix(), sha256(file.read_bytes()).digest())
        for file in files
        if file.suffix in (".py", ".lark") and file.is_file()
    ]
    return digest(code, sys.version, [version(name) for name in _SOLVERS])


def fingerprint(theorem: Theorem) -> str:
    """Of a theorem's mathematics and its lemmas'. Positions and prose do not enter."""
    if theorem not in _known:
        for each in (*all_lemmas(build(theorem), _known), theorem):
            _known[each] = digest(*_content(each))
    return _known[theorem]


def _content(theorem: Theorem) -> tuple[object, ...]:
    derivation = theorem.derivation
    return (
        theorem.id,
        theorem.expect,
        bool(theorem.no_finite_model),
        [hypothesis.digest for hypothesis in derivation.statement.hypotheses],
        derivation.statement.claim.digest,
        [(d.name, [p.digest for p in d.parameters], d.body.digest) for d in derivation.definitions],
        [
            (step.assertion.digest, step.condition.digest, step.link, *map(_reason, step.reasons))
            for step in derivation.steps
        ],
    )


def _reason(reason: Reason) -> object:
    match reason:
        case Earlier(kind, first, last, values):
            return kind, first, last, [(name, value.digest) for name, value in values]
        case Lemma(lemma, values, given):
            arguments = [(name, value.digest) for name, value in values]
            return "lemma", _known[lemma], arguments, [variable.digest for variable in given]
        case Rule(name, terms):
            return "rule", name, [term.digest for term in terms]
        case Parked(verdict):
            return "parked", verdict
