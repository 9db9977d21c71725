"""A slip in a shipped derivation fails at the step that it breaks, with a counterexample."""

from importlib.resources import files

import pytest

from tests.cli.conftest import project  # noqa: F401
from tests.cli.running import slt

#: The module, the entry, the edits, and a piece of the line of the one step that must be refuted.
SLIPS = {
    "Hoeffding with 2.1 for 2": (
        "concentration",
        "hoeffding",
        {"exp(-2 * t**2 / V)": 'exp(-Rational("2.1") * t**2 / V)'},
        "Our λ minimizes the exponent",
    ),
    "Hoeffding with 2.1 in the claim alone": (
        "concentration",
        "hoeffding",
        {"<= exp(-2 * t**2 / V)": '<= exp(-Rational("2.1") * t**2 / V)'},
        "reaches the claim",
    ),
    "Hoeffding without independence": (
        "concentration",
        "hoeffding",
        {'"independent"': '"joint"'},
        "The factors are independent",
    ),
    "symmetrization with 1 for 2": (
        "rademacher",
        "symmetrization",
        {"2 * Rad": "1 * Rad"},
        "Both samples have the same law",
    ),
    "Le Cam with 1/15 for 1/16": (
        "le_cam",
        "le-cam-gaussian",
        {"16 * n": "15 * n"},
        "Put in the value of s",
    ),
    "the Lasso with 2.24 for 9/4": (
        "soft_thresholding",
        "lasso-soft-threshold-error",
        {"Rational(9, 4)": 'Rational("2.24")'},
        "Off the support the error is 0",
    ),
}


@pytest.mark.parametrize("slip", SLIPS)
def test_the_slip_is_caught_at_its_step(slip, project):  # noqa: F811
    module, id, edits, why = SLIPS[slip]
    text = files("slt_symbolic.derivations").joinpath(f"{module}.py").read_text("utf-8")
    for old, new in {"from .": "from slt_symbolic.derivations.", **edits}.items():
        assert old in text or old == "from ."
        text = text.replace(old, new)
    (project / "slip.py").write_text(text, "utf-8")

    run = slt("check", f"slip.py::{id}", "--json", "--samples", 60, "--jobs", 1)

    assert run.code == 1
    (broken,) = (step for step in run.results[id]["steps"] if step["verdict"] != "proved")
    assert why in broken["why"]
    assert broken["verdict"] == "refuted"
    assert broken["counterexample"]
