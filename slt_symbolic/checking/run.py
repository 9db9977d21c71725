"""Checking many entries: through the cache, in parallel, each safe from the others."""

from __future__ import annotations

from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

from .cache import Cache
from .catalogue import shipped
from .entries import Entry, build
from .errors import InputError, internal_fault
from .outline import outline_of
from .records import Fault, Outline, Result
from .settings import Settings
from .user_files import load_path
from .workers import Lost, cores, run_tasks


@dataclass(frozen=True)
class Address:
    """How another process finds an entry."""

    file: Path | None
    id: str
    module: str

    @classmethod
    def of(cls, entry: Entry) -> Address:
        return cls(entry.file, entry.id, entry.theorem.source.file)

    @property
    def entry(self) -> Entry:
        return _entries_of(self.file)[self.id]


@cache
def _entries_of(file: Path | None) -> dict[str, Entry]:
    return {entry.id: entry for entry in (load_path(file) if file else shipped()).entries}


def check_entries(
    entries: Sequence[Entry], settings: Settings, tick: Callable[[int], object] = lambda _: None
) -> Generator[Result]:
    """Yield the results in the entries' order. ``tick`` is often told how many are finished."""
    store = Cache.under(settings) if settings.cache else None
    finished: dict[int, Result] = {}
    answers = run_tasks(
        partial(_check_at, settings, store),
        [Address.of(entry) for entry in entries],
        jobs=settings.jobs or cores(),
        timeout=settings.timeout,
        group=lambda address: address.module,
        tick=lambda: tick(len(finished)),
    )
    shown = 0
    with closing(answers):
        for place, answer in answers:
            if isinstance(answer, Lost):
                heading = entries[place].heading
                fault = Fault("worker", f"the process checking it {answer.reason}", heading.source)
                answer = Result(heading, fault=fault)
            finished[place] = answer
            while shown in finished:
                yield finished[shown]
                shown += 1
    if store and not all(result.cached for result in finished.values()):
        store.prune()


def _check_at(settings: Settings, store: Cache | None, address: Address) -> Result:
    return check_entry(address.entry, settings, store)


def check_entry(entry: Entry, settings: Settings, store: Cache | None = None) -> Result:
    """Check one entry in this process. What goes wrong is a fault in the result."""
    heading = entry.heading
    try:
        outline = outline_of(build(entry.theorem))
        if store and (ruling := store.get(entry.theorem)):
            return Result(heading, outline, ruling, cached=True)
        return _judged(entry, outline, settings, store)
    except InputError as error:
        return Result(heading, fault=error.fault)
    except Exception as error:
        return Result(heading, fault=internal_fault(error, heading.source))


def _judged(entry: Entry, outline: Outline, settings: Settings, store: Cache | None) -> Result:
    # Imported late, since a ruling from the cache needs neither judge.
    from .judging import check_theorem
    from .verdicts import Disagreement

    try:
        ruling = check_theorem(entry.theorem, settings.options)
    except Disagreement as error:
        source = outline.claim_source if error.step is None else outline.steps[error.step].source
        return Result(entry.heading, outline, fault=Fault("disagreement", str(error), source))
    if store:
        store.put(entry.theorem, ruling)
    return Result(entry.heading, outline, ruling)
