import pickle

import pytest
import sympy

from slt_symbolic import ReadError, Real, TermError, exp, prove
from slt_symbolic.checking.claims import deciding
from slt_symbolic.checking.claims.certificate import Attempt
from slt_symbolic.checking.claims.clock import Clock
from slt_symbolic.checking.claims.existence import crosses_a_solution
from slt_symbolic.checking.claims.reading import read_question
from slt_symbolic.checking.verdicts import Disagreement
from slt_symbolic.proof.scalar import QUICK
from slt_symbolic.syntax import read_list
from slt_symbolic.validate import Evidence, Options

x, n = sympy.symbols("x n")


def decided(*arguments, **options):
    return prove(*arguments, **options, timeout=None)


@pytest.mark.parametrize(
    ("claim", "assume"),
    [
        ("log(1 + x) <= x", ["x > -1"]),
        ("log(1 + x) <= x", "x > -1, x < 5"),
        (sympy.log(1 + x) <= x, [x > -1]),
        (sympy.log(1 + x) <= x, x > -1),
        (sympy.log(1 + x) <= x, ["x > -1"]),
        ("log(1 + x) <= x", [x > -1]),
        (1 + Real("x") <= exp(Real("x")), ()),
        ("Sum(i in 1..n, a[i]**2) >= 0", ()),
    ],
    ids=str,
)
def test_text_terms_and_sympy_mix(claim, assume):
    assert decided(claim, assume).verdict == "proved"


def test_a_result_is_true_only_if_proved_and_can_be_kept():
    result = prove("x**2 >= 0", timeout=600)
    assert result and result.explanation and result.samples
    assert pickle.loads(pickle.dumps(result)) == result
    assert not decided("x**2 > 0")


def test_a_refutation_shows_the_point_and_both_sides():
    result = decided("x**2 <= 2*x - 1", "x == 3")
    assert (result.counterexample, result.left, result.right) == ({"x": "3"}, "9", "5")
    assert repr(result).splitlines() == [
        "refuted: x**2 <= 2*x - 1",
        "  assuming x == 3",
        "  It is false at x = 3:",
        "    left side:  9",
        "    right side: 5",
    ]


def test_symbols_assumptions_become_visible():
    p, k = sympy.Symbol("p", positive=True), sympy.Symbol("k", integer=True, positive=True)
    result = decided(sympy.log(p * k) <= p * k - 1, [p > 0])
    assert result.verdict == "proved"
    assert "assuming k an integer, k >= 1, p > 0" in repr(result)


@pytest.mark.parametrize(("claim", "integers"), [("n**2 >= n", ["n"]), (n**2 >= n, [n])], ids=str)
def test_variables_are_real_unless_declared(claim, integers):
    assert decided(claim).verdict == "refuted"
    assert decided(claim, integers=integers).verdict == "proved"


def test_a_mistyped_integer_is_pointed_out():
    assert "m is declared an integer" in decided("n**2 >= n", integers="m").notes[0]


@pytest.mark.parametrize(
    ("claim", "assume", "message"),
    [
        (sympy.Symbol("p", positive=True) > 0, (), "the claim arrived as the value True: SymPy"),
        (x == 1, (), "Python compared its sides"),
        (x > 0, [x == 1], "hypothesis 1 arrived as the value False"),
        (x + 1, (), "not a relation"),
        (x > 0.5, (), "floating-point"),
        (x > 0, [sympy.Symbol("x", real=True) > 1], "two different variables"),
    ],
    ids=str,
)
def test_what_is_no_relation_gets_advice(claim, assume, message):
    with pytest.raises(TermError, match=message):
        prove(claim, assume)


def test_a_read_error_names_its_place():
    with pytest.raises(ReadError, match="in hypothesis 2"):
        prove("x > 0", ["x > 1", "x >"])
    with pytest.raises(ReadError, match="in the claim: this is a value, not a relation"):
        prove("x + 1")


@pytest.mark.parametrize("timeout", [0, -1, float("nan")])
def test_a_timeout_is_positive(timeout):
    with pytest.raises(ValueError, match="positive"):
        prove("x > 0", timeout=timeout)


@pytest.mark.parametrize(
    ("claim", "condition", "advice"),
    [
        ("x/x == 1", "x != 0", "Assume x != 0, and it is proved."),
        ("log(x) <= x", "x > 0", "Assume x > 0, and it is proved."),
        ("0*log(x) + 0*log(y) == 0", "x > 0", "Assume x > 0, y > 0, and it is proved."),
    ],
)
def test_undefined_comes_with_the_point_and_the_hypothesis(claim, condition, advice):
    result = decided(claim)
    assert (result.verdict, result.undefined.condition) == ("undefined", condition)
    assert result.undefined.values["x"] == "0"
    assert result.explanation[-1] == advice


def test_a_claim_without_a_value_is_not_proved_even_if_the_validator_misses_it(monkeypatch):
    monkeypatch.setattr(deciding, "examine", lambda *_, **__: Evidence(samples=1))
    result = decided("1/x - 1/x == 0")
    assert result.verdict == "tested"
    assert "x != 0" in result.tried[0]


def test_a_hypothesis_holds_only_where_it_has_a_value():
    result = decided("x > 1", "log(x) > 1")
    assert result.verdict == "proved"
    assert "x > 0" in result.notes[0]


@pytest.mark.parametrize(
    ("assume", "integers"),
    [
        ("x > 1, x < 0", ()),
        ("0 < x < 1", "x"),
        ("exp(x) < x", ()),
        ("1/x == 0", ()),
        ("sqrt(-1 - x**2) >= 0", ()),
        ("cosh(x) > exp(x**2/2)", ()),
    ],
)
def test_contradictory_hypotheses_are_inconsistent(assume, integers):
    assert decided("x**2 >= 0", assume, integers).verdict == "inconsistent"


def test_only_the_clashing_hypotheses_are_blamed():
    result = decided("x > 5", "x > 1, y > 0, x < 0")
    assert result.explanation[0].startswith("x > 1, x < 0 cannot all hold")


def test_a_proof_from_hypotheses_that_may_be_empty_is_not_called_proved(monkeypatch):
    monkeypatch.setattr(deciding, "find_contradiction", lambda *_: ())
    result = decided("x > 5", "x > 1, x < 0")
    assert result.verdict == "unknown"
    assert "neither a point that meets them nor a contradiction" in repr(result)


@pytest.mark.parametrize("equation", ["x**2 == 2", "x*exp(x) == 1"])
def test_hypotheses_that_only_an_irrational_point_meets(equation):
    assert decided("x < 2", equation).verdict == "proved"


@pytest.mark.parametrize(
    "hypotheses", ["x + sign(x)/10**12 == 1/10**13", "x*exp(x) == 1, x*exp(x) > 1", "x**2/x == 0"]
)
def test_a_change_of_sign_alone_is_no_root(hypotheses):
    assert not crosses_a_solution(read_list(hypotheses), Options(samples=40), QUICK)


def test_an_undecided_claim_says_what_was_tried():
    result = deciding.decide(read_question("cosh(x) <= exp(x**2/2)"), Clock(), QUICK)
    assert result.verdict == "tested"
    assert result.tried
    assert f"no counterexample among {result.samples} samples" in repr(result)


def test_a_true_hint_is_proved_first():
    result = decided("x**2 + y**2 >= 2*x*y", hints="(x - y)**2 >= 0")
    assert result.verdict == "proved"
    assert "the hint (x - y)**2 >= 0" in result.explanation[0]


def test_a_false_hint_is_reported_and_not_trusted():
    result = decided("x**3 >= 0", hints=["x >= 0"])
    assert result.verdict == "refuted"
    assert result.notes[0].startswith("the hint x >= 0 is false at x = -1")


def test_a_false_hint_that_the_validator_misses_proves_nothing(monkeypatch):
    monkeypatch.setattr(deciding, "examine", lambda *_, **__: Evidence(samples=1))
    assert decided("x**3 >= 0", hints=["x >= 0"]).verdict == "tested"


def test_judges_that_disagree_are_a_loud_error(monkeypatch):
    examine = deciding.examine

    def blind_at_first(claim, hypotheses, options, clock, **named):
        if options is deciding.FIRST_PASS:
            return Evidence(samples=1)
        return examine(claim, hypotheses, options, clock, **named)

    monkeypatch.setattr(deciding, "examine", blind_at_first)
    monkeypatch.setattr(deciding, "attempt_proof", lambda *_: Attempt(certified=True))
    with pytest.raises(Disagreement, match=r"the kernel proved x > 0.*false at x = "):
        decided("x > 0")
