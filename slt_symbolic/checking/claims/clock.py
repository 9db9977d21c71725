"""Time limits that hold even inside Z3, Arb or SymPy.

Searches are asked to stop at a deadline, and usually do. They run in a second process, which is
ended if they do not. It serves call after call, so that its caches stay warm.
"""

from __future__ import annotations

import contextlib
import math
import multiprocessing
import os
import sys
import threading
import time
import traceback
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from types import ModuleType
from typing import Any, ParamSpec, TypeAlias, TypeVar

from .. import workers
from ..workers import Lost

Arguments = ParamSpec("Arguments")
Answer = TypeVar("Answer")

#: How long after its deadline a search may take to return what it has.
_GRACE = 0.15
_LONGEST_WAIT = 1e6  # the system's clocks overflow not far beyond


@dataclass(frozen=True)
class Clock:
    """A reading of ``time.monotonic()``. Without one, only budgets of work limit a search."""

    deadline: float | None = None

    @classmethod
    def start(cls, seconds: float | None) -> Clock:
        if seconds is not None and not seconds > 0:
            raise ValueError(f"the timeout must be a positive number of seconds, not {seconds}")
        if seconds is None or seconds > _LONGEST_WAIT:
            return cls()
        _idle[os.getpid()].append(_take_worker())
        return cls(time.monotonic() + seconds)

    @property
    def left(self) -> float:
        return math.inf if self.deadline is None else self.deadline - time.monotonic()

    @property
    def is_up(self) -> bool:
        return self.left <= 0

    def share(self, fraction: float) -> Clock:
        """A clock for one stage, which leaves the rest of the time to those that follow."""
        if self.deadline is None:
            return self
        return Clock(self.deadline - (1 - fraction) * max(self.left, 0))

    def at_most(self, seconds: float) -> Clock:
        """A clock for work that no budget limits."""
        return Clock(time.monotonic() + min(seconds, self.left))

    def run(
        self, work: Callable[Arguments, Answer], *args: Arguments.args, **named: Arguments.kwargs
    ) -> Answer | Lost:
        """What a function returns, unless it overruns. It and its arguments must pickle."""
        if self.deadline is None:
            return work(*args, **named)
        if self.is_up:
            return Lost("ran out of time")
        answer: Answer | Lost = _call(partial(work, *args, **named), self.left + _GRACE)
        return answer


@dataclass(frozen=True)
class _Raised:
    error: Exception


def _perform(call: Callable[[], object]) -> object:
    try:
        return call()
    except Exception as error:
        error.add_note("".join(traceback.format_tb(error.__traceback__, limit=-6)))
        return _Raised(error)


_Worker: TypeAlias = workers.Worker[Callable[[], object]]

#: By the process that started them, since a forked child must not talk to its parent's workers.
_idle: defaultdict[int, list[_Worker]] = defaultdict(list)
_locks: defaultdict[int, threading.Lock] = defaultdict(threading.Lock)


def _take_worker() -> _Worker:
    with _locks[os.getpid()]:
        while idle := _idle[os.getpid()]:
            if (worker := idle.pop()).process.is_alive():
                return worker
        with workers.interrupts_held(), _free_to_start():
            worker = workers.Worker(_perform)
    worker.begin(0, int, _LONGEST_WAIT)  # wait for its imports, which are charged to no claim
    worker.connection.recv()
    return worker


@contextlib.contextmanager
def _free_to_start() -> Iterator[None]:
    """Let a pool's worker have a child, and keep a spawned child from running the user's script."""
    process, main = multiprocessing.current_process(), sys.modules["__main__"]
    daemon, process.daemon = process.daemon, False
    sys.modules["__main__"] = ModuleType("__main__")
    try:
        yield
    finally:
        process.daemon, sys.modules["__main__"] = daemon, main


def _call(call: Callable[[], object], seconds: float) -> Any:
    worker, answer = _take_worker(), Lost("ran out of time")
    try:
        worker.begin(0, call, seconds)
        if worker.connection.poll(seconds):
            answer = worker.answer(seconds)
    finally:
        if isinstance(answer, Lost):
            worker.end()
        else:
            _idle[os.getpid()].append(worker)
    if isinstance(answer, _Raised):
        raise answer.error
    return answer
