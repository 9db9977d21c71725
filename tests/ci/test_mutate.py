"""``slt mutate``."""

from pathlib import Path

import pytest

from tests.cli.running import entry, slt, write

CHAIN = """
@theorem("chain")
def chain(th):
    th.assume(x >= 1, y >= 0)
    big = th.assume(x <= 1000 * x)
    th.claim(x + 1 <= 3 * x)
    th.calc(x + 1).le(2 * x, by=big).le(3 * x)
"""
#: The rule for arithmetic accepts anything, in this run's processes only.
BROKEN_RULE = """
import sys
sys.modules["slt_symbolic.kernel.arithmetic"]._unsatisfiable = lambda *_: True
"""


@pytest.fixture(autouse=True)
def few_samples(project):
    Path("pyproject.toml").write_text("[tool.slt]\nsamples = 40\njobs = 1\n")


def constants(result):
    return {(c["place"], c["written"]): c for c in result["constants"]}


def test_each_part_of_a_chain_gets_its_standing():
    run = slt("mutate", write("a.py", CHAIN), "--json", "--samples", 10)
    assert run.code == 0
    counts = [run.json[name] for name in ("mutants", "caught", "slack", "unsound")]
    assert counts[0] == sum(counts[1:]) and min(counts[:3]) > 0 == counts[3]
    result = run.results["chain"]
    assert result["unused_hypotheses"] == ["y >= 0", "x <= 1000*x"]
    assert result["unused_reasons"] == ["step 1: hypothesis 3"]
    found = constants(result)
    # The proof repeats the claim's 3, and goes through when both change.
    assert (found["claim", "3"]["standing"], found["claim", "3"]["best"]) == ("slack", "2")
    middle = found["step 1", "2"]
    assert (middle["standing"], middle["source"]["line"]) == ("needed", 8)
    assert [(m["value"], m["fate"], m["at"]) for m in middle["mutants"]] == [
        ("200/101", "refuted", "step 1"),
        ("101/50", "passes", "the statement"),
    ]
    assert {(r["place"], r["standing"]) for r in result["relations"]} >= {
        ("claim", "needed"),
        ("hypothesis 2", "slack"),
    }


def test_is_my_constant_the_best():
    sharp = entry("sharp", "x * y <= (x**2 + y**2) / 2")
    detour = entry("detour", "x <= 2 * y", "th.assume(0 <= x, x <= y)", "th.have(x <= y)")
    run = slt("mutate", write("a.py", sharp, detour), "--constant", "2.0")
    assert run.code == 0
    assert "y**2)/«2» sharp: it is the best constant" in " ".join(run.out.split())
    assert "x <= «2»*y  slack: the proof goes through at ≈1.9802 and 2.02; the best is 1" in run.out


def test_without_an_exact_best_a_constant_is_tight_within_a_stated_factor():
    run = slt("mutate", "lasso-soft-threshold-error", "--constant", "9/4", "--samples", 300)
    assert run.code == 0 and "sharp" not in run.out
    assert "<= «9/4»*s*lambda**2  tight within a factor 1.01: the statement is false at" in run.out


def test_a_definition_changes_wherever_it_is_used():
    body = "g = th.define('g', y, th.let('c', 3) * y)", "th.assume(x >= 0)", "th.claim(g(x) >= 3*x)"
    text = "@theorem('named')\ndef named(th):\n" + "".join(f"    {line}\n" for line in body)
    run = slt("mutate", write("a.py", text), "--constant", "3", "--json")
    found = constants(run.results["named"])["definition of c", "3"]
    assert [mutant["fate"] for mutant in found["mutants"]] == ["refuted", "passes"]


def test_exponents_move_by_one_and_indices_stay():
    run = slt("mutate", write("a.py", entry("a", "Seq('a', 3)[1] ** 2 >= 0")), "--json")
    found = constants(run.results["a"])
    assert {written: [m["value"] for m in c["mutants"]] for (_, written), c in found.items()} == {
        "2": ["1", "3"],
        "0": ["-1/100", "1/100"],
    }


def test_the_shared_middle_of_a_double_inequality_is_shown_twice():
    file = write("a.py", entry("a", "(x < x + 2) & (x + 2 < x + 3)"))
    found = slt("mutate", file, "--constant", 2, "--json").results["a"]["constants"]
    text = "x < x + 2 and x + 2 < x + 3"
    assert [(c["text"], c["offset"]) for c in found] == [(text, 8), (text, 18)]


def test_what_has_no_proof_is_never_called_slack_or_unused():
    cited = entry("cited", "x <= x + 5", "th.assume(y > x)", declared="expect='tested'")
    pitfall = entry("pitfall", "x < x", declared="expect='refuted'")
    run = slt("mutate", write("a.py", cited, pitfall), "--json")
    assert (run.code, run.json["pitfalls"], list(run.results)) == (0, ["pitfall"], ["cited"])
    assert constants(run.results["cited"])["claim", "5"]["standing"] == "open"
    assert run.results["cited"]["unused_hypotheses"] == []


@pytest.mark.parametrize(
    ("text", "at"),
    [
        (entry("square", "x * (1 - x) <= Rational(1, 4)"), "the statement"),
        (entry("square", "x <= x", "th.have(x * (1 - x) <= Rational(1, 4))"), "step 1"),
    ],
    ids=["statement", "step"],
)
def test_a_broken_rule_makes_unsound_mutants(text, at):
    run = slt("mutate", write("a.py", BROKEN_RULE, text), "--json")
    assert run.code == 1 and run.json["unsound"] > 0 and not run.json["failed"]
    (quarter,) = (c for c in run.results["square"]["constants"] if c["written"] == "1/4")
    down, up = quarter["mutants"]
    assert (quarter["standing"], down["fate"], down["at"]) == ("unsound", "unsound", at)
    assert down["counterexample"] and up["fate"] == "passes"


def test_a_false_parked_step_is_caught_and_is_no_fault_of_the_kernel():
    claim = "x * (1 - x) <= Rational(1, 4)"
    run = slt("mutate", write("a.py", entry("a", claim, f"th.have({claim}, by=numerically)")))
    assert run.code == 0 and "0 unsound" in run.out
    assert "by numerically unused" in " ".join(run.out.split())


def test_a_process_that_dies_costs_one_place_and_is_no_pass():
    dies = """
    import os
    from slt_symbolic.checking.mutation.trial import Trial
    Trial.judge_step = lambda *_: os._exit(9)
    """
    cites = entry("a", "x < y", "th.have(x < y, by=th.assume(x < y))")
    run = slt("mutate", write("a.py", dies, cites))
    assert run.code == 3
    assert "No answer for hypothesis 1 in step 1" in run.out and "4 mutants" in run.out


def test_without_a_target_a_course_mutates_its_own_entries():
    Path("pyproject.toml").write_text('[tool.slt]\nderivations = ["a.py"]\nsamples = 5\n')
    write("a.py", entry("own", "x <= x"))
    assert list(slt("mutate", "--json").results) == ["own"]


def test_an_entry_that_fails_its_check_is_not_mutated():
    run = slt("mutate", write("a.py", entry("wrong", "x + 1 <= x")))
    assert run.code == 1
    assert "wrong fails its check" in run.out and "0 mutants" in run.out


@pytest.mark.parametrize("constant", ["7", "x", "9/", "1/0"])
def test_a_constant_that_is_not_there_is_an_error(constant):
    run = slt("mutate", write("a.py", entry("a")), "--constant", constant)
    assert (run.code, run.out) == (2, "") and "Traceback" not in run.err


def test_a_sample_depends_on_its_seed_and_not_on_the_jobs():
    file = write("a.py", *(entry(id, "x < y", "th.assume(x < y)", "th.have(y > x)") for id in "ab"))
    one, two, other = (
        slt("mutate", file, "--json", "--sample", 3, "--seed", seed, "--jobs", jobs).json
        for seed, jobs in [(1, 1), (1, 2), (2, 1)]
    )
    assert one == two and one["mutants"] == other["mutants"] == 3
    assert one["results"] != other["results"]


def test_a_seeded_sample_of_the_catalogue_has_no_unsound_mutant():
    run = slt("mutate", "toolbox", "cosh-bound", "--sample", 8, "--seed", 1, "--json")
    assert (run.code, run.json["mutants"], run.json["unsound"]) == (0, 8, 0)
    assert run.json["caught"] > 0
