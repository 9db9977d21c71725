"""Measures ``slt check`` from outside, in one run: python benchmarks/check.py [TARGET...].

The targets stand in for the whole catalogue, for a shorter run. Use a quiet Linux machine.
"""

from __future__ import annotations

import contextlib
import os
import platform
import re
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

HEADER = 'from slt_symbolic import *\nX, t = Random("X"), Real("t")\n'


@dataclass(frozen=True)
class Run:
    seconds: float
    megabytes: float
    out: str

    def count(self, pattern: str) -> int:
        found = re.search(rf"(\d+) {pattern}", self.out)
        return int(found[1]) if found else 0


def slt(*arguments: str, watch_memory: bool = False) -> Run:
    """One run, which must succeed: a quick failure would flatter every figure."""
    with tempfile.TemporaryFile("w+") as out:
        started, peak = time.perf_counter(), 0.0
        process = subprocess.Popen([sys.executable, "-m", "slt_symbolic", *arguments], stdout=out)
        while watch_memory and process.poll() is None:
            peak = max(peak, megabytes(process.pid))
            time.sleep(0.25)
        code, seconds = process.wait(), time.perf_counter() - started
        out.seek(0)
        run = Run(seconds, peak, out.read())
    if code:
        sys.exit(f"{run.out}\nslt {' '.join(arguments)} ended with {code}")
    return run


def megabytes(pid: int) -> float:
    """Of a process and its children together, with each shared page counted once."""
    with contextlib.suppress(OSError, IndexError):
        own = int(re.findall(r"Pss: +(\d+)", Path(f"/proc/{pid}/smaps_rollup").read_text())[0])
        children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
        return own / 1024 + sum(megabytes(int(child)) for child in children)
    return 0


def best(*arguments: str, of: int = 3) -> float:
    return min(slt(*arguments).seconds for _ in range(of))


def tail_bound(number: int, *, steps: int = 2, slack: int = 1, lemma: int | None = None) -> str:
    """A weakening of Markov's inequality, or of an earlier entry, by a chain of that many steps."""
    start, by = (1, 'catalogue["markov"]') if lemma is None else (lemma + 10, f"bound_{lemma}")
    links = [f"{start} + Rational({k}, {steps})" for k in range(1, steps - 1)]
    lines = [
        f'@theorem("bound-{number}")',
        f"def bound_{number}(th):",
        "    th.assume(X >= 0, t > 0)",
        f"    th.claim(P(X >= t) <= {number + 10 - slack} * E(X) / t)",
        f"    chain = th.calc(P(X >= t)).le({start} * E(X) / t, by={by})",
        *(f"    chain.le(({factor}) * E(X) / t)" for factor in links),
    ]
    return "\n".join(lines) + "\n"


def course(*entries: str) -> str:
    Path("course.py").write_text(HEADER + "".join(entries))
    return "course.py"


def report(what: str, figure: str, aim: str) -> None:
    print(f"{what:<38}{figure:<50}{aim}", flush=True)


def start_up() -> None:
    report("slt --help", f"{best('--help', of=7):.2f} s", "under 0.3 s")
    report(
        "slt check hoeffding, cold",
        f"{best('check', 'hoeffding', '--no-cache'):.2f} s",
        "under 3 s",
    )


def cores_and_cache(targets: list[str]) -> None:
    one = slt("check", *targets, "--jobs", "1", "--no-cache")
    two = slt("check", *targets, "--jobs", "2", watch_memory=True)
    cached = slt("check", *targets, "--jobs", "2")
    report(
        f"{one.count('entr')} entries, one core against two",
        f"{one.seconds:.1f} s / {two.seconds:.1f} s = {one.seconds / two.seconds:.2f}",
        "at least 1.6",
    )
    report(
        "cached against cold",
        f"{cached.seconds:.2f} s / {two.seconds:.1f} s = {cached.seconds / two.seconds:.3f}",
        "under 0.1, or under 2 s",
    )
    report("peak memory, with two workers", f"{two.megabytes:.0f} MB", "under 500 MB")


def one_edit() -> None:
    rest = [tail_bound(1, lemma=0), tail_bound(2, lemma=1), *map(tail_bound, range(3, 20))]
    slt("check", course(tail_bound(0), *rest))
    run = slt("check", course(tail_bound(0, slack=2), *rest))
    rechecked = run.count("entries") - run.count("from the cache")
    report("an edit to a lemma of 2 of 20 entries", f"{rechecked} rechecked", "3")


def scaling(what: str, size: int, entries_of: dict[int, list[str]]) -> None:
    """The second ratio leaves out start-up, which is the time at the least size."""
    least, small, large = (
        best("check", course(*entries), "--no-cache", "--jobs", "1", of=2)
        for entries in entries_of.values()
    )
    first = next(iter(entries_of))
    each = (large - least) / (10 * size - first) / ((small - least) / (size - first))
    figure = (
        f"{large:.1f} s / {small:.1f} s = {large / small:.1f}; {10 * each:.1f} without start-up"
    )
    report(f"{10 * size} {what} against {size}", figure, "at most 12")


def main() -> None:
    targets = [os.path.abspath(t) if os.path.exists(t) else t for t in sys.argv[1:]]
    print(
        f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores, "
        f"load {os.getloadavg()[0]:.1f}\n"
    )
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        os.environ["SLT_CACHE_DIR"] = str(Path(folder, "cache"))
        start_up()
        cores_and_cache(targets)
        one_edit()
        scaling("entries", 20, {n: [*map(tail_bound, range(n))] for n in (1, 20, 200)})
        scaling("steps", 30, {n: [tail_bound(0, steps=n)] for n in (2, 30, 300)})


if __name__ == "__main__":
    main()
