"""``slt mutate --json``."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import asdict

from ..checking.mutation.records import Mention, Mutant, Probe, Survey, counts
from ..checking.records import Fault, Result
from ..checking.settings import Settings
from .check_json import SCHEMA, fault_json


def report(
    surveys: Sequence[Survey],
    failed: Sequence[Result],
    pitfalls: Sequence[str],
    faults: Sequence[Fault],
    settings: Settings,
) -> object:
    return {
        "schema": SCHEMA,
        "seed": settings.seed,
        **counts(surveys),
        "unfinished": sum(len(survey.unfinished) for survey in surveys),
        "failed": [result.heading.id for result in failed],
        "pitfalls": pitfalls,
        "errors": [fault_json(fault) for fault in (*faults, *(r.fault for r in failed)) if fault],
        "results": [_survey(survey) for survey in surveys],
    }


def _survey(survey: Survey) -> dict[str, object]:
    def of_kind(kind: str) -> list[Probe]:
        return [probe for probe in survey.probes if probe.mention.kind == kind]

    hypotheses, reasons = of_kind("hypothesis"), of_kind("reason")
    return {
        "id": survey.heading.id,
        **counts([survey]),
        "unused_hypotheses": [p.mention.text for p in hypotheses if p.standing == "unused"],
        "unused_reasons": [
            f"{p.mention.place}: {p.mention.text}" for p in reasons if p.standing == "unused"
        ],
        "constants": [
            _probe(p) | {"best": p.best, "refuted_at": p.limit and asdict(p.limit)}
            for p in of_kind("constant")
        ],
        "relations": [*map(_probe, of_kind("relation"))],
        "hypotheses": [*map(_probe, hypotheses)],
        "reasons": [*map(_probe, reasons)],
        "unfinished": [_mention(at) | {"error": fault_json(why)} for at, why in survey.unfinished],
    }


def _mention(mention: Mention) -> dict[str, object]:
    return {
        "written": mention.written,
        "place": mention.place,
        "text": mention.text,
        "offset": mention.start,
        "source": asdict(mention.source),
    }


def _probe(probe: Probe) -> dict[str, object]:
    mutants = [*map(_mutant, probe.mutants)]
    return _mention(probe.mention) | {"standing": probe.standing, "mutants": mutants}


def _mutant(mutant: Mutant) -> dict[str, object]:
    move = {"move": mutant.move, "value": mutant.value or None}
    return move | {"counts_as": mutant.reaction.counts_as} | asdict(mutant.reaction)
