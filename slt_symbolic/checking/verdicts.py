"""From what the two judges said to verdicts. Nothing here runs a judge."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence

from ..proof.derivation import Derivation, Step
from ..proof.outcome import Judgement, Outcome, step_label
from ..proof.reasons import Parked
from ..proof.theorem import Expectation
from ..syntax import Scope, to_text
from ..terms import Term
from ..validate import Evidence
from .records import Counterexample, Finding, Ruling, Undefined, Verdict

_NO_SAMPLE = (
    "No admissible sample was found{}, so the hypotheses may contradict each other. If they have "
    "no finite model, say why in no_finite_model=."
)


class Disagreement(Exception):
    """The kernel proved, from nothing unproved, what the validator broke. One of them has a bug."""

    def __init__(self, message: str, step: int | None = None) -> None:
        super().__init__(message, step)
        self.message, self.step = message, step

    def __str__(self) -> str:
        return self.message


def rule(
    derivation: Derivation,
    name: str,
    outcome: Outcome,
    evidence: Sequence[Evidence],
    *,
    expect: Expectation,
    needs_samples: bool,
    objections: Mapping[str, str],
) -> Ruling:
    """Combine the judges. ``evidence`` is for the statement and then each step.

    ``objections`` has a key for each label of another entry that this one rests on: why that is
    not acceptable, or nothing if it is.
    """
    of_statement, *of_steps = evidence
    _require_agreement(outcome, of_statement, of_steps)
    stated = [*derivation.statement.hypotheses, derivation.statement.claim]
    scope = Scope.of([*stated, *(step.proposition for step in derivation.steps)])

    def finding(verdict: Verdict, problem: str, said: Judgement, found: Evidence) -> Finding:
        return _finding(verdict, problem, said, found, lambda term: to_text(term, scope))

    # A pitfall's steps may be as false as it is, and a contradiction explains all the rest.
    excused = expect == "refuted" or outcome.inconsistent
    steps = []
    for step, said, found in zip(derivation.steps, outcome.steps, of_steps, strict=True):
        verdict = _step_verdict(step, said, found)
        problem = _problem(said, found, expect, needs_samples and of_statement.samples > 0)
        if said.status == "parked" and verdict == "unknown":
            problem = "The step is left to the validator, which found no admissible sample."
        steps.append(finding(verdict, "" if excused else problem, said, found))

    unproved = {
        step_label(name, place): said.status
        for place, said in enumerate(outcome.steps)
        if said.status != "proved"
    }
    inherited = (label for said in (*outcome.steps, outcome.conclusion) for label in said.rests_on)
    rests_on = sorted({*unproved, *inherited} - ({name} - objections.keys()), key=_in_order)
    verdict = _entry_verdict(name, outcome, of_statement, steps, expect, rests_on, objections)

    expected: Verdict = expect
    intended = "parked" in unproved.values() or not all(objections.values())
    if expect == "proved" and intended:
        expected = "conditional"

    problem = "" if excused else _problem(outcome.conclusion, of_statement, expect, needs_samples)
    problems = [] if excused else list(dict.fromkeys(filter(None, objections.values())))
    if verdict == "inconsistent":
        problems.append("The hypotheses contradict each other, so they would prove anything.")
    elif expect == "refuted" and verdict != "refuted":
        problems.append("It is declared a pitfall, but no counterexample to it was found.")
    elif verdict == "unknown" and expect == "tested" and not problem:
        problems.append("It is declared tested, but no admissible sample was found.")
    statement = finding(
        _broken(of_statement)
        or ("cited" if verdict == "cited" else None)
        or (
            verdict
            if verdict in ("proved", "conditional", "inconsistent")
            else _tested(of_statement)
        ),
        problem,
        outcome.conclusion,
        of_statement,
    )
    return Ruling(
        verdict,
        expected,
        tuple(rests_on),
        tuple(problems),
        statement,
        tuple(steps),
        tuple(sorted(outcome.used_hypotheses)),
    )


def _in_order(label: str) -> tuple[str, int]:
    id, _, number = label.partition(", step ")
    return id, int(number) if number.isdigit() else 0


def _broken(found: Evidence) -> Verdict | None:
    return "refuted" if found.counterexample else "undefined" if found.undefined else None


def _tested(found: Evidence) -> Verdict:
    return "tested" if found.samples else "unknown"


def _step_verdict(step: Step, said: Judgement, found: Evidence) -> Verdict:
    if broken := _broken(found):
        return broken
    if said.status == "proved":
        return "proved"
    cites = any(isinstance(r, Parked) and r.verdict == "cited" for r in step.reasons)
    return "cited" if cites and said.status == "parked" else _tested(found)


def _entry_verdict(
    name: str,
    outcome: Outcome,
    found: Evidence,
    steps: Sequence[Finding],
    expect: Expectation,
    rests_on: Sequence[str],
    objections: Mapping[str, str],
) -> Verdict:
    if outcome.inconsistent:
        return "inconsistent"
    if broken := _broken(found):
        return broken
    if any(step.verdict == "undefined" for step in steps):
        return "undefined"
    conclusion = outcome.conclusion
    admitted = name in conclusion.rests_on and name not in objections
    follows = conclusion.status == "proved" and not admitted
    if follows and not any(s.kernel == "stuck" or s.verdict == "refuted" for s in steps):
        if not rests_on:
            return "proved"
        if expect not in ("cited", "tested"):
            return "conditional"
    return "cited" if expect == "cited" else _tested(found)


def _problem(said: Judgement, found: Evidence, expect: Expectation, needs_samples: bool) -> str:
    if found.counterexample:
        return "This is false."
    if found.undefined:
        return "This is not defined wherever the hypotheses hold."
    if said.status == "stuck" and expect == "proved":
        return said.problem or "The kernel found no proof."
    if needs_samples and not found.samples:
        return _NO_SAMPLE.format(f" ({found.note})" if found.note else "")
    return ""


def _finding(
    verdict: Verdict, problem: str, said: Judgement, found: Evidence, text: Callable[[Term], str]
) -> Finding:
    counterexample = undefined = None
    if false := found.counterexample:
        relation = text(false.relation)
        counterexample = Counterexample(dict(false.values), relation, false.left, false.right)
    if gap := found.undefined:
        undefined = Undefined(dict(gap.values), text(gap.subterm), text(gap.condition))
    return Finding(
        verdict=verdict,
        kernel=said.status,
        problem=problem,
        obligation=None if said.obligation is None else text(said.obligation),
        rests_on=tuple(sorted(said.rests_on, key=_in_order)),
        explanation=said.explanation,
        samples=found.samples,
        uncertified=found.uncertified,
        counterexample=counterexample,
        undefined=undefined,
    )


def _require_agreement(outcome: Outcome, statement: Evidence, steps: Sequence[Evidence]) -> None:
    parts = [*enumerate(zip(outcome.steps, steps, strict=True))]
    for place, (said, found) in [*parts, (None, (outcome.conclusion, statement))]:
        witness = found.counterexample or found.undefined
        if witness and said.status == "proved" and not said.rests_on:
            part = "the statement" if place is None else f"step {place + 1}"
            model = ", ".join(f"{name} = {value}" for name, value in witness.values.items())
            raise Disagreement(
                f"the kernel proved {part}, but the validator found it {_broken(found)}"
                + (f" at {model}" if model else ""),
                place,
            )
    if outcome.inconsistent and statement.samples > statement.uncertified:
        raise Disagreement(
            "the kernel proved the hypotheses contradictory, but the validator met them"
        )
