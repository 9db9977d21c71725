"""``slt lock`` and ``slt check --locked``."""

import os
import shutil
from pathlib import Path

import pytest

from slt_symbolic.checking.errors import InputError
from slt_symbolic.checking.lock_file import Pin, read_lock, write_lock
from tests.ci.support import SETTINGS, edit
from tests.cli.running import entry, slt, start, write

LOCK, VERSION_1 = Path("slt.lock"), Path(__file__).with_name("lock_v1")
PIN = Pin(verdict="proved", variables=("x: fixed real",), statement="x <= x + 1")


@pytest.fixture
def course():
    Path("pyproject.toml").write_text(SETTINGS)
    write("derivations/a.py", entry("first"))
    write("derivations/b.py", entry("second", "x <= x + 2"))
    second = Pin(verdict="proved", variables=PIN.variables, statement="x <= x + 2")
    write_lock(LOCK, {"first": PIN, "second": second})


def test_version_1_opens_and_matches_under_any_hash_seed():
    shutil.copytree(VERSION_1, ".", dirs_exist_ok=True)
    assert len(read_lock(LOCK)) == 6
    process = start("check", "--locked", environment={"PYTHONHASHSEED": "4321"})
    out, err = process.communicate(timeout=200)
    assert process.returncode == 0, out + err
    assert "No entry differs from slt.lock." in out


def test_moving_and_rewording_leave_the_lock_as_it_is(course):
    before = LOCK.read_bytes()
    Path("derivations/a.py").unlink()
    write("derivations/z/new.py", "# A remark\n", entry("first", declared="title='Another title'"))
    LOCK.unlink()
    assert slt("lock").code == 0
    assert LOCK.read_bytes() == before


def test_a_difference_shows_old_against_new_at_the_claim(course):
    line = edit("derivations/a.py", "x + 1", "x + 5")
    run = slt("check", "--locked", "--format", "github")
    assert run.code == 1
    assert f"derivations/a.py:{line}: first differs from the lock" in run.out
    assert "    - statement: x <= x + 1\n    + statement: x <= x + 5\n" in run.out
    assert f"::error file=derivations/a.py,line={line},title=first differs" in run.out
    assert "+ statement: x <= x + 5" in slt("lock").out
    assert slt("check", "--locked").code == 0


def test_added_and_removed_entries_fail(course):
    write("derivations/b.py", entry("third"))
    run = slt("check", "derivations", "--locked", "--json")
    assert (run.code, run.json["ok"], run.json["lock"]["ok"]) == (1, False, False)
    changes = [(change["id"], change["kind"]) for change in run.json["lock"]["changes"]]
    assert changes == [("third", "added"), ("second", "removed")]
    assert slt("lock", "derivations").code == 0
    assert set(read_lock(LOCK)) == {"first", "third"}


def test_a_subset_neither_checks_nor_loses_the_others(course):
    edit("derivations/b.py", "x + 2", "x + 3")
    assert slt("check", "first", "--locked").code == 0
    write("derivations/b.py", entry("third"))
    edit("derivations/a.py", "x + 1", "x + 5")
    assert slt("lock", "first").code == 0
    statements = {id: pin.statement for id, pin in read_lock(LOCK).items()}
    assert statements == {"first": "x <= x + 5", "second": "x <= x + 2"}


def test_files_outside_the_settings_are_found_again():
    Path("pyproject.toml").write_text("[tool.slt]\nsamples = 5\n")
    for name in "ab":
        assert slt("lock", write(f"loose/{name}.py", entry(name))).code == 0
    assert [pin.origin for pin in read_lock(LOCK).values()] == ["loose/a.py", "loose/b.py"]
    Path("loose/b.py").unlink()
    run = slt("check", "--locked", "--json")
    assert list(run.results) == ["a"]
    assert [(c["id"], c["kind"]) for c in run.json["lock"]["changes"]] == [("b", "removed")]


def test_a_failing_entry_or_a_broken_file_is_never_locked(course):
    before = LOCK.read_bytes()
    edit("derivations/b.py", "x + 2", "x - 2")
    run = slt("lock")
    assert run.code == 1 and "the statement is false" in run.out
    write("derivations/b.py", "def (")
    assert slt("lock").code == 2
    assert LOCK.read_bytes() == before
    run = slt("check", "--locked")
    assert run.code == 2 and "exists no more" not in run.out


def test_a_missing_lock_is_an_error_before_any_check(course):
    LOCK.unlink()
    run = slt("check", "--locked")
    assert (run.code, run.out) == (2, "")
    assert "slt.lock: error: there is no lock file. `slt lock` writes it." in run.err


def test_crlf_and_a_byte_order_mark_change_nothing(course):
    saved = b"\xef\xbb\xbf" + LOCK.read_bytes().replace(b"\n", b"\r\n")
    LOCK.write_bytes(saved)
    assert "is up to date" in slt("lock").out
    assert LOCK.read_bytes() == saved


def test_a_merge_conflict_is_named_and_slt_lock_resolves_it(course):
    write("loose.py", entry("loose"))
    theirs = '[entry.loose]\norigin = "loose.py"\nverdict = "proved"\nstatement = "?"\n'
    text = LOCK.read_text()
    LOCK.write_text(f"{text}<<<<<<< HEAD\n||||||| base\n=======\n{theirs}>>>>>>> other\n")
    for call in ["check", "--locked"], ["lock", "first"]:
        run = slt(*call)
        assert run.code == 2 and "merge conflict" in run.err
        assert f"slt.lock:{len(text.splitlines()) + 1}:" in run.err
    assert "Written afresh" in slt("lock").out
    assert set(read_lock(LOCK)) == {"first", "second", "loose"}


def test_a_newer_lock_is_left_alone(course):
    LOCK.write_text("version = 2\nno longer { TOML\n")
    run = slt("lock")
    assert run.code == 2 and "has version 2" in run.err and "Upgrade" in run.err
    assert LOCK.read_text() == "version = 2\nno longer { TOML\n"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "lacks the line version = 1"),
        (b'version = 1\n[entry.a]\nverdict = "pro', "damaged"),
        (b"version = 1\nentry = 3\n", "entry is not an"),
        (b'version = 1\n[entry.a]\nverdict = "proved"\n', "a has no statement"),
        (b'version = 1\n[entry.a]\nverdict = ""\nstatement = ""\nhyps = []\n', "unknown key hyps"),
        (b'version = 1\n[entry.a]\nverdict = ""\nstatement = ""\nhypotheses = "x"\n', "a list"),
        ("version = 1\n".encode("utf-16"), "not UTF-8"),
    ],
)
def test_damage_is_named(content, cause):
    LOCK.write_bytes(content)
    with pytest.raises(InputError, match=cause):
        read_lock(LOCK)


def test_any_text_is_read_back():
    odd = 'a "b" \\ λ\n<<<<<<< \nversion = 9'
    pins = {'é."[x]': Pin(verdict="proved", hypotheses=(odd,), statement=odd)}
    write_lock(LOCK, pins)
    assert read_lock(LOCK) == pins


def test_a_failed_write_leaves_the_old_lock_and_no_litter(monkeypatch):
    write_lock(LOCK, {"first": PIN})

    def full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(InputError, match="No space left"):
        write_lock(LOCK, {})
    assert read_lock(LOCK) == {"first": PIN}
    assert sorted(os.listdir()) == ["pyproject.toml", "slt.lock"]
