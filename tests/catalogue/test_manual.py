"""The derivations in the manual are real."""

import re
from pathlib import Path

from tests.cli.conftest import project  # noqa: F401
from tests.cli.running import slt

ROOT = Path(__file__).parents[2]


def examples(page):
    return re.findall(r"```python\n(.*?)```", (ROOT / page).read_text("utf-8"), flags=re.S)


def test_the_first_example_is_the_shipped_sympy_derivation():
    shipped = (ROOT / "derivations/chernoff_exponent.py").read_text("utf-8")
    assert shipped.endswith(examples("docs/derivations.md")[0])


def test_the_other_examples_are_proved(project):  # noqa: F811
    texts = [*examples("docs/derivations.md")[1:], *examples("README.md")]
    for place, text in enumerate(texts):
        (project / f"example_{place}.py").write_text(text, "utf-8")
    run = slt("check", project, "--json", "--samples", 30, "--jobs", 1)
    assert [result["verdict"] for result in run.json["results"]] == ["proved"] * len(texts)
