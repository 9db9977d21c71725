"""What a cached ruling is keyed by, and which rulings are kept."""

import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from slt_symbolic import Real, cite, numerically, theorem
from slt_symbolic.checking import fingerprint as keys
from slt_symbolic.checking.cache import Cache
from slt_symbolic.checking.judging import check_theorem
from slt_symbolic.validate import Options

x = Real("x")


def made(id="it", assume=x > 0, claim=x > -1, step=x > -2, when=x < 5, by=(), why="", **declared):
    def write(th):
        th.assume(assume)
        th.claim(claim)
        th.have(step, when=when, by=by, why=why)

    return theorem(id, **declared)(write)


def test_all_that_can_change_a_ruling_changes_the_key():
    variants = [
        made(),
        made(id="other"),
        made(assume=x >= 0),
        made(claim=x >= -1),
        made(step=x > -3),
        made(when=x < 6),
        made(expect="tested"),
        made(no_finite_model="None."),
        made(by=numerically),
        made(by=cite("Book")),
        made(by=made()),
        made(by=made()(x=x + 1)),
        made(by=made(by=made())),
        made(by=made(by=made(by=numerically))),
    ]
    assert len(set(map(keys.fingerprint, variants))) == len(variants)
    assert keys.fingerprint(made(why="Prose.", note="Too.")) == keys.fingerprint(made())


def test_the_key_follows_the_checkers_code_and_the_solvers(tmp_path, monkeypatch):
    afresh = keys.checker_fingerprint.__wrapped__
    original = afresh()
    root = Path(keys.__file__).parents[1]
    shutil.copytree(root, tmp_path / "copy", ignore=shutil.ignore_patterns("__pycache__"))
    monkeypatch.setattr(keys, "__file__", str(tmp_path / "copy/checking/fingerprint.py"))
    assert afresh() == original
    (tmp_path / "copy/proof/scalar/__init__.py").write_text("changed = True")
    edited = afresh()
    monkeypatch.setattr(keys, "version", lambda _: "0")
    assert len({original, edited, afresh()}) == 3


@pytest.mark.parametrize("claim", [x > -1, x > 1, 1 / (x - 1) ** 2 > 0])
def test_a_ruling_comes_back_as_it_was_stored(tmp_path, claim):
    it, store = made(claim=claim), Cache(tmp_path, "context")
    ruling = check_theorem(it, Options(samples=20))
    store.put(it, ruling)
    assert store.get(it) == ruling
    assert Cache(tmp_path, "another").get(it) is None


def test_a_mere_failure_to_find_a_proof_is_not_kept(tmp_path):
    it, store = made(), Cache(tmp_path, "context")
    ruling = check_theorem(it, Options(samples=5))
    stuck = replace(ruling.statement, kernel="stuck", problem="Z3 ran out of time")
    store.put(it, replace(ruling, statement=stuck))
    assert store.get(it) is None
