"""Scalar claims decided by slt-symbolic, beside Z3, cvc5, SymPy and a float64 sweep.

    python benchmarks/scalar.py [CLAIMS.jsonl] [--seconds 5] [--only slt-symbolic Z3]

Each baseline gets the claim as directly as its language allows, in a process of its own that is
killed at the time limit. It needs the ``bench`` extra, and a system that can fork.
"""

from __future__ import annotations

import argparse
import json
import multiprocessing
import statistics
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import cvc5
import numpy as np
import sympy
import z3

import slt_symbolic
from slt_symbolic.kernel.abbreviations import spelled_out
from slt_symbolic.syntax import Scope, read
from slt_symbolic.terms import INTEGER, Number, Operation, Term, Variable, ordered
from slt_symbolic.terms.build import conjunction, exp, ite, log

CLAIMS = Path(__file__).parent.parent / "tests" / "data" / "inequalities.jsonl"
SWEPT_POINTS = 200_000

#: From the hypotheses and the claim to "proved", "refuted" or "undecided".
Baseline = Callable[[Term, Term], str]


class Unsupported(Exception):
    """The solver has no such function."""


class SmtLib:
    """The hypotheses and the negated claim. Roots and logs become variables with equations."""

    NATIVE = (
        ("add", "+"), ("sub", "-"), ("neg", "-"), ("mul", "*"), ("div", "/"), ("le", "<="),
        ("lt", "<"), ("ge", ">="), ("gt", ">"), ("eq", "="), ("ne", "distinct"), ("and", "and"),
        ("or", "or"), ("not", "not"), ("implies", "=>"), ("ite", "ite"),
    )  # fmt: skip

    def __init__(self, hypotheses: Term, claim: Term, *, has_exp: bool) -> None:
        self.has_exp, self.lines, self.names = has_exp, [], {}
        assertion = self.write(hypotheses & ~claim)
        self.text = "\n".join([*self.lines, f"(assert {assertion})"])

    def write(self, term: Term) -> str:
        if (spelled := spelled_out(term)) is not None:
            return self.write(spelled)
        match term:
            case Number(value):
                size = f"(/ {abs(value.numerator)}.0 {value.denominator}.0)"
                return size if value >= 0 else f"(- {size})"
            case Variable() if term.sort == INTEGER:
                return f"(to_real {self.declare(term, 'Int')})"
            case Variable():
                return self.declare(term, "Real")
            case Operation("true"):
                return "true"
            case Operation(name, args) if name in dict(self.NATIVE):
                return f"({dict(self.NATIVE)[name]} {' '.join(map(self.write, args))})"
            case Operation("abs", (u,)):
                return self.write(ite(u < 0, -u, u))
            case Operation("sign", (u,)):
                return self.write(ite(u < 0, -1, ite(u > 0, 1, 0)))
            case Operation("min" | "max" as name, (u, *rest)):
                v = term.with_children(*rest) if len(rest) > 1 else rest[0]
                return self.write(ite(u <= v if name == "min" else u >= v, u, v))
            case Operation("floor", (u,)):
                return f"(to_real (to_int {self.write(u)}))"
            case Operation("sqrt", (u,)):
                return self.declare(term, "Real", "(and (>= {0} 0.0) (= (* {0} {0}) {1}))", u)
            case Operation("pow", (u, Number(k))) if k.denominator == 1:
                return f"(* 1.0 1.0{f' {self.write(u if k > 0 else 1 / u)}' * abs(int(k))})"
            case Operation("pow", (u, v)):
                return self.write(exp(v * log(u)))
            case Operation("exp", (u,)) if self.has_exp:
                return f"(exp {self.write(u)})"
            case Operation("log", (u,)) if self.has_exp:
                return self.declare(term, "Real", "(= (exp {0}) {1})", u)
        raise Unsupported(term)

    def declare(self, term: Term, sort: str, equation: str = "", *args: Term) -> str:
        if term not in self.names:
            written = [self.write(arg) for arg in args]
            name = self.names[term] = f"v{len(self.names)}"
            self.lines.append(f"(declare-const {name} {sort})")
            if equation:
                self.lines.append(f"(assert {equation.format(name, *written)})")
        return self.names[term]


def _verdict(answer: object) -> str:
    return {"unsat": "proved", "sat": "refuted"}.get(str(answer).strip(), "undecided")


def with_z3(hypotheses: Term, claim: Term) -> str:
    solver = z3.Solver()
    solver.from_string(SmtLib(hypotheses, claim, has_exp=False).text)
    return _verdict(solver.check())


def with_cvc5(hypotheses: Term, claim: Term) -> str:
    solver = cvc5.Solver(cvc5.TermManager())
    parser = cvc5.InputParser(solver)
    text = f"(set-logic ALL)\n{SmtLib(hypotheses, claim, has_exp=True).text}"
    parser.setStringInput(cvc5.InputLanguage.SMT_LIB_2_6, text, "claim")
    while not (command := parser.nextCommand()).isNull():
        command.invoke(solver, parser.getSymbolManager())
    return _verdict(solver.checkSat())


def with_sympy(hypotheses: Term, claim: Term) -> str:
    """The first answer of ``simplify`` with the variables' signs, ``solveset`` and ``ask``."""
    given, wanted = sympy.sympify(hypotheses), sympy.sympify(claim)
    stated = sympy.And.make_args(given)
    signed = {
        x: sympy.Symbol(x.name, **x.assumptions0, **{kind: True})
        for x in wanted.free_symbols
        for kind, bounds in (("nonnegative", [x >= 0]), ("positive", [x > 0, x >= 1, x >= 2]))
        if any(bound in stated for bound in bounds) and kind not in x.assumptions0
    }

    def solved() -> bool | None:
        (x,) = given.free_symbols | wanted.free_symbols
        failing = sympy.solveset(~wanted, x, given.as_set() & sympy.Reals)
        return None if failing.has(sympy.ConditionSet) else failing.is_empty

    methods = (
        lambda: sympy.simplify(wanted.func(wanted.lhs - wanted.rhs, 0).subs(signed)),
        solved,
        lambda: sympy.ask(wanted, given),  # last, since it often uses up the time
    )
    for method in methods:
        with suppress(Exception):  # SymPy has no one error for "I cannot"
            if (answer := method()) in (True, False):
                return "proved" if answer else "refuted"
    return "undecided"


def with_floats(hypotheses: Term, claim: Term) -> str:
    """Random points of both signs and of sizes from 1e-8 to 1e8. It can only refute."""
    random, variables = np.random.default_rng(0), ordered((hypotheses & claim).free)
    values = []
    for x in variables:
        size = 10 ** (random.uniform(-8, 8, SWEPT_POINTS) * random.choice([0.1, 1], SWEPT_POINTS))
        value = size * random.choice([1, 1, 1, -1], SWEPT_POINTS)
        values.append(np.round(value) if x.sort == INTEGER else value)

    def evaluate(term: Term) -> Any:
        return sympy.lambdify([sympy.sympify(x) for x in variables], sympy.sympify(term))(*values)

    with np.errstate(all="ignore"):
        finite = np.isfinite(evaluate(claim.children[0] - claim.children[1]))
        failing = np.logical_and(evaluate(hypotheses) & finite, np.logical_not(evaluate(claim)))
    return "refuted" if failing.any() else "undecided"


BASELINES: dict[str, Baseline] = {
    "Z3": with_z3,
    "cvc5": with_cvc5,
    "SymPy": with_sympy,
    "float64 sweep": with_floats,
}


def run_baseline(baseline: Baseline, case: dict[str, Any], seconds: float) -> str:
    scope = Scope(integers=case["integers"])
    hypotheses = conjunction(read(text, scope) for text in case["assume"])
    claim = read(case["claim"], scope)
    receiver, sender = multiprocessing.Pipe(duplex=False)

    def work() -> None:
        verdict = "undecided"
        try:
            with suppress(Unsupported):
                verdict = baseline(hypotheses, claim)
        finally:
            sender.send(verdict)

    process = multiprocessing.get_context("fork").Process(target=work)
    process.start()
    verdict = receiver.recv() if receiver.poll(seconds) else "undecided"
    process.kill()
    process.join()
    return verdict


def run(tool: str, case: dict[str, Any], seconds: float) -> str:
    if tool in BASELINES:
        return run_baseline(BASELINES[tool], case, seconds)
    result = slt_symbolic.prove(
        case["claim"], assume=case["assume"], integers=case["integers"], timeout=seconds
    )
    return result.verdict


def row(tool: str, cases: list[dict[str, Any]], seconds: float) -> tuple[str, list[str]]:
    """The tool's line of the table, and the claims that it left undecided."""
    outcomes, times = [], []
    if tool in ("SymPy", "float64 sweep"):  # so that no forked process pays for the imports
        BASELINES[tool](read("x > 0"), read("exp(x) > 1"))
    for case in cases:
        start = time.perf_counter()
        outcomes.append((run(tool, case, seconds), case["truth"]))
        times.append(time.perf_counter() - start)
    kinds = [("proved", True), ("refuted", False), ("refuted", True), ("proved", False)]
    counts = " | ".join(str(outcomes.count(kind)) for kind in kinds)
    left = [c["id"] for c, outcome in zip(cases, outcomes, strict=True) if outcome not in kinds]
    return f"| {tool} | {counts} | {1000 * statistics.median(times):.0f} ms |", left


def main() -> None:
    tools = ["slt-symbolic", *BASELINES]
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("claims", nargs="?", type=Path, default=CLAIMS)
    parser.add_argument("--seconds", type=float, default=5, help="for each claim and tool")
    parser.add_argument("--only", nargs="+", choices=tools, default=tools, metavar="TOOL")
    options = parser.parse_args()
    cases = [json.loads(line) for line in options.claims.read_text("utf-8").splitlines()]
    true = sum(case["truth"] for case in cases)
    print(
        f"| | Proved, of {true} | Refuted, of {len(cases) - true} | True, called false "
        "| False, called true | Median time |\n|---|---|---|---|---|---|"
    )
    undecided: list[str] = []
    for tool in options.only:
        line, left = row(tool, cases, options.seconds)
        print(line, flush=True)
        undecided += left if tool not in BASELINES else []
    if undecided:
        print(f"\nslt-symbolic left undecided: {', '.join(undecided)}")


if __name__ == "__main__":
    main()
