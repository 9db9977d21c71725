"""The cache and the workers, which change how long a check takes and nothing else."""

import os
import re
from pathlib import Path

import pytest

from tests.cli.running import entry, slt, start, write

BASE = entry("base")
REST = (
    entry("above", "x <= x + 9", "th.calc(x).le(x + 1, by=base)"),
    entry("apart", "x - 1 <= x"),
    entry("false", "x * y <= x**2", "th.calc(x * y).le(x**2)"),
)


@pytest.fixture
def cache():
    write("a.py", BASE, *REST)
    return Path(os.environ["SLT_CACHE_DIR"])


def from_cache(*flags):
    found = re.search(r"(\d+) from the cache", slt("check", "a.py", "--samples", 9, *flags).out)
    return int(found[1]) if found else 0


def report(*flags):
    return slt("check", "a.py", "--samples", 9, "--json", *flags).out


def test_an_edit_rechecks_that_entry_and_what_rests_on_it(cache):
    assert (from_cache(), from_cache()) == (0, 4)
    write("a.py", entry("base", "x < x + 1"), *REST)
    assert from_cache() == 2


@pytest.mark.parametrize("flags", [["--seed", 1], ["--digits", 30], ["--no-cache"]])
def test_other_options_do_not_share_rulings(cache, flags):
    from_cache()
    assert from_cache(*flags) == 0


def test_no_cache_writes_nothing(cache):
    report("--no-cache")
    assert not cache.exists()


def test_positions_and_prose_are_never_stale(cache):
    report()
    write("a.py", "# moved\n", entry("base", declared='"Retitled", note="New."'), *REST)
    assert from_cache() == 4
    assert report() == report("--no-cache")


def test_a_damaged_or_unwritable_cache_changes_nothing(cache, monkeypatch):
    truth = report()
    files = sorted(cache.iterdir(), key=lambda file: "refuted" not in file.read_text())
    files[0].write_text(files[0].read_text().replace("refuted", "proved"))
    files[1].write_bytes(files[2].read_bytes())
    files[2].write_bytes(b"\xff[")
    files[3].write_text("[]")
    assert from_cache() == 0
    assert report() == truth
    monkeypatch.setenv("SLT_CACHE_DIR", str(files[0] / "below-a-file"))
    assert report() == truth


def test_old_rulings_are_pruned_and_other_files_are_left(cache):
    cache.mkdir()
    old, other = cache / f"{'0' * 64}.ruling", cache / "notes.ruling"
    for file in old, other:
        file.touch()
        os.utime(file, (0, 0))
    report()
    assert (old.exists(), other.exists()) == (False, True)


def test_results_depend_on_neither_jobs_nor_the_hash_seed(cache):
    arguments = "check", "a.py", "markov", "--samples", "9", "--json", "--no-cache", "--jobs"
    runs = [start(*arguments, n, environment={"PYTHONHASHSEED": n}) for n in "13"]
    first, second = (run.communicate(timeout=120)[0] for run in runs)
    assert first == second and '"refuted"' in first


def test_workers_that_start_afresh_find_the_same(cache):
    truth = report("--no-cache")
    with Path("a.py").open("a") as file:
        file.write('from slt_symbolic.checking import workers\nworkers.START_METHOD = "spawn"\n')
    assert report("--no-cache", "--jobs", 1) == truth


def test_a_worker_that_dies_costs_one_entry():
    write(
        "a.py",
        "import os\n",
        entry("exits", "x <= x", "os._exit(7)"),
        entry("killed", "x <= x", "os.kill(os.getpid(), 9)"),
        entry("after"),
    )
    run = slt("check", "a.py", "--json", "--jobs", 1)
    assert run.code == 1
    assert [result["verdict"] for result in run.results.values()] == [None, None, "proved"]
    assert run.results["exits"]["error"]["message"] == "the process checking it died (exit code 7)"
    assert "Killed" in run.results["killed"]["error"]["message"]


def test_a_worker_that_hangs_is_reported():
    write("a.py", entry("hangs", "x <= x", "while True: pass"))
    run = slt("check", "a.py", "--timeout", 0.2)
    assert run.code == 1
    assert "a.py:3: error: the process checking it was stopped after 0.2 s" in run.out
