"""The pytest plugin."""

from pathlib import Path
from xml.etree import ElementTree

from tests.ci.support import SETTINGS, run_pytest
from tests.cli.running import entry, write

LIGHT = """
import sys

def test_light():
    assert "_slt_pytest_plugin" in sys.modules
    assert not {"slt_symbolic", "sympy", "z3", "numpy", "rich"} & set(sys.modules)
"""


def outcomes(report):
    """Each test's failure, or None, from a JUnit file."""
    cases = ElementTree.parse(report).iter("testcase")
    return {case.get("name"): next((f.text for f in case.iter("failure")), None) for case in cases}


def test_an_unrelated_project_is_left_alone():
    Path("pyproject.toml").write_text('[project]\ndependencies = ["slt-symbolic"]\n')
    write("derivations/a.py", entry("wrong", "x < x"))
    Path("test_light.py").write_text(LIGHT)
    run = run_pytest("-q")
    assert run.returncode == 0 and "1 passed" in run.stdout, run.stdout


def test_each_entry_is_one_test_under_xdist_whatever_testpaths_says():
    Path("pyproject.toml").write_text(f'{SETTINGS}[tool.pytest.ini_options]\ntestpaths = ["tests"]')
    write("tests/test_own.py", "def test_own(): pass")
    write("elsewhere/a.py", entry("unnamed"))
    write("derivations/helper.py", "two = 2")
    write("derivations/broken.py", "1 / 0")
    write("derivations/test_plain.py", "def test_plain(): pass")
    step = "th.have(x + two <= x)"
    wrong = entry("wrong", "x <= x", step)
    write("derivations/test_error.py", "from .helper import two\n", entry("right"), wrong)
    run = run_pytest("-p", "xdist", "-n", "2", "--junitxml=report.xml")
    assert run.returncode == 1 and "2 failed, 3 passed in" in run.stdout, run.stdout
    found = outcomes("report.xml")
    assert found.pop("wrong").startswith("derivations/test_error.py:10: step 1 is false\n")
    assert found.pop("load-error-1").startswith("derivations/broken.py:3: error: ZeroDivisionError")
    assert found == {"right": None, "test_own": None, "test_plain": None}


def test_an_option_names_a_file_and_k_selects_by_id_or_label():
    write("proofs/helper.py")
    labelled = entry("labelled", declared='labels=["Thm 2.3"]')
    write("proofs/a.py", "from . import helper\n", entry("a-b.c"), labelled, entry("bad", "x < x"))
    run = run_pytest("--slt=proofs/a.py", "proofs/a.py", "-k", "a-b.c or Thm2.3", "-q")
    assert run.returncode == 0 and "2 passed, 1 deselected" in run.stdout, run.stdout


def test_a_fault_outside_the_folder_is_not_passed_over():
    Path("pyproject.toml").write_text(SETTINGS)
    write("common.py", "1 / 0")
    write("derivations/a.py", "import common\n", entry("right"))
    run = run_pytest()
    assert run.returncode == 2 and "common.py:3: error: ZeroDivisionError" in run.stdout


def test_a_wrong_setting_is_a_usage_error():
    Path("pyproject.toml").write_text('[tool.slt]\nderivations = ["gone"]\n')
    run = run_pytest()
    assert run.returncode == 4 and "which does not exist" in run.stderr
    assert "Traceback" not in run.stderr
