"""The work here would take hours, so these tests end only if the limit holds."""

import multiprocessing
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
import sympy
import z3

from slt_symbolic import prove
from slt_symbolic.checking.claims import clock, deciding
from slt_symbolic.checking.claims.clock import Clock
from slt_symbolic.checking.workers import Lost, run_tasks

forks = pytest.mark.skipif(sys.platform != "linux", reason="a spawned worker cannot import tests")


def stuck_in_z3(*_):
    pigeons = [[z3.Bool(f"p{i}_{j}") for j in range(30)] for i in range(31)]
    solver = z3.SimpleSolver()
    solver.add(*map(z3.Or, pigeons))
    for hole in zip(*pigeons, strict=True):
        solver.add(*(z3.Not(z3.And(a, b)) for i, a in enumerate(hole[:-1]) for b in hole[i + 1 :]))
    return solver.check()


def stuck_in_sympy(*_):
    return sympy.factorint(sympy.nextprime(10**80) * sympy.nextprime(10**90))


@pytest.fixture
def new_workers():
    """Workers that are forked after this module was imported."""
    for worker in clock._idle.pop(os.getpid(), []):
        worker.end()


@forks
@pytest.mark.parametrize("work", [stuck_in_z3, stuck_in_sympy])
def test_a_search_that_ignores_its_deadline_is_ended(work, monkeypatch, new_workers):
    monkeypatch.setattr(deciding, "attempt_proof", work)
    result = prove("exp(x) >= 1 + x", timeout=1)
    assert result.verdict in ("tested", "unknown")
    assert result.tried == ("the prover, which ran out of time",)
    monkeypatch.undo()
    assert prove("x**2 >= 0", timeout=600).verdict == "proved"


def test_a_worker_that_dies_costs_one_call():
    assert isinstance(Clock.start(600).run(os._exit, 3), Lost)
    assert Clock.start(600).run(abs, -2) == 2


def test_an_error_in_the_worker_is_raised_here():
    with pytest.raises(ZeroDivisionError):
        Clock.start(600).run(divmod, 1, 0)


def test_one_worker_serves_many_calls():
    first, second = (Clock.start(600).run(os.getpid) for _ in range(2))
    assert first == second != os.getpid()


def verdict(claim):
    return prove(claim, timeout=600).verdict


def test_threads_get_their_own_answers():
    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(verdict, ["x**2 >= 0", "x > 0"] * 3)) == ["proved", "refuted"] * 3


@forks
def test_it_works_inside_a_worker_of_a_pool():
    verdict("x > 0")
    assert list(run_tasks(verdict, ["x > 0"], jobs=1, timeout=600)) == [(0, "refuted")]
    assert not multiprocessing.current_process().daemon


def test_a_script_without_a_main_guard_runs_once_where_workers_are_spawned(tmp_path):
    script = tmp_path / "script.py"
    script.write_text(
        "from slt_symbolic import prove\n"
        "from slt_symbolic.checking import workers\n"
        "workers.START_METHOD = 'spawn'\n"
        "print(prove('x**2 >= 0', timeout=600).verdict)\n"
    )
    run = subprocess.run([sys.executable, script], capture_output=True, text=True, timeout=600)
    assert (run.stdout, run.stderr) == ("proved\n", "")
