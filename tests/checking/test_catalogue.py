"""The catalogue, and the targets that select from it."""

from pathlib import Path

import pytest
import sympy

from slt_symbolic import catalogue, derivations
from slt_symbolic.checking.catalogue import shipped
from slt_symbolic.checking.errors import InputError
from slt_symbolic.checking.settings import Settings
from slt_symbolic.checking.targets import find, select
from slt_symbolic.checking.user_files import load_path


def ids(*targets):
    return [entry.id for entry in select(targets, Settings()).entries]


def test_it_maps_ids_to_theorems():
    assert sympy.sympify(catalogue["hoeffding"].bound).func == sympy.exp
    assert "markov" in catalogue and catalogue.get("nothing") is None
    with pytest.raises(KeyError, match="Did you mean hoeffding"):
        catalogue["hoefding"]


def test_every_shipped_theorem_is_in_a_chapter_and_none_is_built_by_loading():
    copies = load_path(Path(derivations.__file__).parent)
    assert shipped().faults == copies.faults == []
    assert sorted(entry.id for entry in copies.entries) == sorted(catalogue)
    assert not any("derivation" in vars(entry.theorem) for entry in copies.entries)


def test_an_id_selects_its_parts_and_nothing_that_merely_begins_alike():
    found = ids("hoeffding", "hoeffding.two-sided")
    assert found[:2] == ["hoeffding", "hoeffding.two-sided"] and len(set(found)) == len(found)
    assert all(id.partition(".")[0] == "hoeffding" for id in found)
    assert find("hoeffding", Settings()).theorem is catalogue["hoeffding"]


@pytest.mark.parametrize("typed", ["Thm 2.3", "thm2.3", " THM. 2 3", "Theorem 2.3", "thm23"])
def test_a_label_may_be_typed_loosely(typed):
    assert ids(typed) == ids("hoeffding")


def test_a_label_selects_its_lettered_parts_but_no_longer_number(tmp_path):
    assert {"soft-threshold", "lasso-soft-threshold-error"} < set(ids("Ex. 7"))
    assert "lasso-soft-threshold-error" not in ids("exercise 7(b)")
    file = tmp_path / "a.py"
    file.write_text(
        "from slt_symbolic import theorem\n"
        'all = [theorem(n, labels=f"Ex. {n}")(lambda th: None) for n in ("1a", "1b", "10")]'
    )
    assert ids(f"{file}::Ex 1") == ["1a", "1b"]
    with pytest.raises(InputError, match="names 2 entries; choose one of 1a, 1b"):
        find(f"{file}::Ex 1", Settings())
    with pytest.raises(InputError, match="It holds 1a, 1b, 10"):
        ids(f"{file}::other")


@pytest.mark.parametrize("typed", ["ch. 2", "Chapter 2", "concentration", "2. Concentration"])
def test_a_chapter_goes_by_number_or_title(typed):
    assert ids(typed) == ids("2")
    assert "mcdiarmid" in ids(typed) and "markov" not in ids(typed)


@pytest.mark.parametrize("typed", ["", " ", "Thm", "99", "a\0b", "x" * 5000, "::", "no/such/"])
def test_a_target_that_names_nothing_is_an_error(typed):
    with pytest.raises(InputError):
        ids(typed)
