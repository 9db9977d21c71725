import csv
import json
from pathlib import Path

import pytest
from typer.testing import CliRunner

from slt_symbolic.checking.claims.claim_files import lines_of
from slt_symbolic.cli.app import app
from slt_symbolic.cli.evaluate_views import _as_data
from tests.cli.running import entry, slt, write

PATIENT = ("--timeout", "600")


@pytest.mark.parametrize(
    ("arguments", "verdict", "code"),
    [
        (["log(1 + x) <= x", "-a", "x > -1"], "proved", 0),
        (["n^2 >= n", "--integer", "n", "--hint", "n^2 >= 0"], "proved", 0),
        (["-a*h <= 0", "--assume", "-1 < -h < 0", "--assume=a>0"], "proved", 0),
        (["x^2 <= x"], "refuted", 1),
        (["x/x == 1"], "undefined", 1),
        (["x > 0", "-a", "x > 1", "-a", "x < 0"], "inconsistent", 1),
        (["x^2 >= 0", "--timeout", "1e-9"], "unknown", 3),
    ],
    ids=str,
)
def test_verdicts_and_exit_codes(arguments, verdict, code):
    run = slt("prove", *PATIENT, *arguments, "--json")
    assert (run.json["verdict"], run.code, run.err) == (verdict, code, "")
    assert run.json["schema"] == 1 and "id" not in run.json and run.json["seconds"] >= 0
    assert (run.json["counterexample"] is not None) == (verdict == "refuted")


def test_what_an_instructor_reads():
    assert slt("prove", "log(x) <= x", *PATIENT).out.splitlines() == [
        "undefined: log(x) <= x",
        "  log(x) has no real value at x = 0.",
        "  Assume x > 0, and it is proved.",
    ]


def test_text_is_never_executed():
    run = slt("prove", '__import__("os").mkdir("made") == 0')
    assert (run.code, run.out) == (2, "")
    assert "syntax error" in run.err and run.err.rstrip().endswith("^")
    assert not Path("made").exists()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["prove", "9**9**9**9 > 0"], "magnitude limit"),
        (["prove", "(10**9)! > 0"], "magnitude limit"),
        (["prove", "(" * 10_000 + "x" + ")" * 10_000 + " > 0"], "length limit"),
        (["prove", "(" * 4_000 + "x" + ")" * 4_000 + " > 0"], "depth limit"),
        (["best", "K", "x <= C"], "no variable called K"),
        (["best", "C", "x <= C", "-a", "x > 0", "--set", "x=-1"], "violate the hypothesis x > 0"),
        (["best", "n", "hoeffding-sample-size", "--set", "M=1"], "add --set delta=..."),
        (["best", "n", "hoeffding.two-sided"], "--target"),
        (["eval", "hoefding"], "Did you mean hoeffding"),
    ],
    ids=lambda value: str(value)[:40],
)
def test_a_wrong_call_gets_one_message(arguments, message):
    run = CliRunner().invoke(app, arguments)
    assert (run.exit_code, run.stdout) == (2, "")
    assert message in run.stderr and "Traceback" not in run.stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "give a claim"),
        (["x > 0", "--timeout", "0"], "--timeout must be a positive"),
        (["--file", "missing.jsonl"], "cannot read missing.jsonl"),
    ],
    ids=str,
)
def test_wrong_flags(arguments, message):
    run = slt("prove", *arguments)
    assert (run.code, run.out) == (2, "")
    assert message in run.err


def test_a_file_goes_on_after_a_bad_line():
    Path("claims.jsonl").write_text(
        '{"id": "a", "claim": "n^2 >= n", "assume": [], "integers": ["n"], "note": "kept"}\n'
        "{oops\n"
        '{"id": "c", "claim": "x <"}\n'
        '{"id": 4, "claim": "x > 0", "assume": ["x == -1/2"]}\n'
    )
    run = slt("prove", "--file", "claims.jsonl", *PATIENT)
    lines = [json.loads(line) for line in run.out.splitlines()]
    verdicts = [(line["id"], line["verdict"]) for line in lines]
    assert verdicts == [("a", "proved"), (None, "error"), ("c", "error"), (4, "refuted")]
    assert "not JSON" in lines[1]["error"] and "claims.jsonl:2" in run.err
    assert lines[3]["counterexample"] == {"x": "-1/2"}
    assert run.code == 2


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_files_as_people_save_them(encoding, newline):
    text = newline.join(['{"claim": "λ ≥ 0", "assume": "λ > 1"}', " ", '{"claim": "1 < 2"}', ""])
    lines = [(x.number, x.claim, x.assume, x.error) for x in lines_of(text.encode(encoding))]
    assert lines == [(1, "λ ≥ 0", ("λ > 1",), ""), (3, "1 < 2", (), "")]


@pytest.mark.parametrize(
    ("line", "error"),
    [
        ("[1]", "one object"),
        ('{"id": 1}', 'needs a "claim"'),
        ('{"claim": "x > 0", "assume": [1]}', "list of strings"),
        ('{"claim": "x > 0", "assumes": ["x > 1"]}', 'write "assume"'),
        ('{"claim": "x > 0", "integer": ["x"]}', 'write "integers"'),
        ("[" * 100_000, "nested too deeply"),
    ],
    ids=lambda value: value[:30],
)
def test_a_line_that_cannot_be_read_says_why(line, error):
    assert error in next(lines_of(line.encode())).error


def test_best_as_json():
    run = slt("best", "C", "-C <= -k*x*(1 - x)", "--set", "k=3", "--json", *PATIENT)
    expected = {"schema": 1, "variable": "C", "direction": "least", "value": "3/4", "exact": True}
    assert run.code == 0
    assert run.json.items() >= expected.items()
    assert run.json["fails_at"].startswith("3/4 - 10**")


def test_best_without_a_threshold_is_undecided():
    assert slt("best", "C", "exp(x) <= C*x^2", *PATIENT).code == 3
    assert "inconsistent" in slt("best", "C", "1 <= C", "-a", "1 < 0", *PATIENT).out


def test_best_for_a_theorem_says_what_it_means():
    values = "--set", "M=100", "--set", "epsilon=0.02", "--set", "delta=0.01"
    run = slt("best", "n", "hoeffding-sample-size", *values, *PATIENT)
    assert run.out.startswith("The least n is 12380.")
    assert "when the theorem's guarantee applies" in run.out
    values = "--set", "epsilon=0.02", "--target", "0.01", *PATIENT
    assert slt("best", "n", "hoeffding.two-sided", *values, "--json").json["value"] == "6623"


def test_eval_names_a_violated_hypothesis_and_a_vacuous_value():
    run = slt("eval", "hoeffding.two-sided", "--set", "n=10", "--set", "epsilon=-0.01")
    assert run.code == 1
    assert "Violated: epsilon >= 0" in run.out
    assert "Vacuous: a probability is at most 1" in run.out
    assert "Not checked (random variables)" in run.out


def test_eval_as_csv():
    run = slt("eval", "markov", "--set", "E(X)=1", "--set", "t=1..4:*2", "--csv")
    assert list(csv.reader(run.out.splitlines())) == [
        ["t", "bound", "vacuous", "violated"],
        ["1", "1", "yes", ""],
        ["2", "0.5", "no", ""],
        ["4", "0.25", "no", ""],
    ]
    assert run.code == 0


def test_eval_of_a_users_entry_as_json():
    write("mine.py", entry("third", "x <= x + y**2/3"))
    run = slt("eval", "mine.py::third", "--set", "x=0", "--set", "y=1", "--json")
    assert run.json["rows"][0]["value"] == "1/3"


def test_a_spreadsheet_takes_no_cell_for_a_formula():
    cells = ["-0.5", "1e-8", "-x <= 1", "=A1", " @x", "+1+1"]
    assert [*map(_as_data, cells)] == ["-0.5", "1e-8", "'-x <= 1", "'=A1", "' @x", "'+1+1"]
