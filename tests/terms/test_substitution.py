import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

import slt_symbolic.syntax  # noqa: F401
from slt_symbolic.terms import TermError, as_term, rename_bound, replace_free, substitute, unfold
from slt_symbolic.terms.build import E, Index, Lam, Seq, Sum
from tests.strategies import (
    QUICK,
    U,
    X,
    a,
    i,
    j,
    m,
    n,
    numbers,
    point,
    square,
    terms,
    u,
    value_or_none,
    x,
    y,
)

RATIONAL = {"rational": True, "clashes": True}


@QUICK
@given(terms(**RATIONAL), numbers(depth=1, **RATIONAL), st.data())
def test_substitution_never_captures(term, replacement, data):
    term = term if term.sort != x.sort else Sum(i, E(term * x))
    old = data.draw(st.sampled_from([x, y, u, U]))
    at = point([term, replacement, old])
    new = value_or_none(replacement, at)
    assume(new is not None)
    result = substitute(term, {old: replacement})
    assert value_or_none(result, at) == value_or_none(term, at | {old: new})
    if old in term.free:
        assert result.free == (term.free - {old}) | replacement.free


@QUICK
@given(terms(**RATIONAL))
def test_indices_are_exchanged_all_at_once(term):
    at = point([term, i, j]) | {i: 1, j: 2}
    swapped = substitute(term, {i: j, j: i})
    assert value_or_none(swapped, at) == value_or_none(term, at | {i: 2, j: 1})


@QUICK
@given(terms(**RATIONAL))
def test_unfolding_keeps_the_value(term):
    at = point([term])
    assert value_or_none(unfold(term), at) == value_or_none(term, at)


def test_a_bound_variable_gives_way():
    assert str(substitute(Sum(i, x * X[i]), {x: X[i]})) == "Sum(i', X[i]*X[i'])"
    assert str(substitute(E(x * U), {x: U})) == "E_U'(U*U')"


def test_a_bound_variable_is_not_replaced():
    assert substitute(a[i] + Sum(i, a[i]), {i: j}) == a[j] + Sum(i, a[i])
    assert replace_free(a[i] + Sum(i, a[i]), a[i], x) == x + Sum(i, a[i])


def test_replacing_a_subterm_does_not_capture():
    assert str(replace_free(Sum(i, x * a[i]), x, a[i])) == "Sum(i', a[i]*a[i'])"


def test_a_size_is_replaced_in_sorts_too():
    short, index = Seq("a", m), Index("i", m)
    assert substitute(Sum(i, a[i]) / n, {n: m}) == Sum(index, short[index]) / m


def test_a_written_out_function_is_applied():
    assert substitute(a[j], {a: Lam(i, 2 * X[i])}) == 2 * X[j]


def test_a_changed_definition_is_unfolded():
    assert substitute(square(x), {x: y}) == y * y


@pytest.mark.parametrize(("old", "new"), [(n, x), (n, as_term(0)), (i, n + 1), (a, x)])
def test_the_sort_must_fit(old, new):
    with pytest.raises(TermError, match="of sort"):
        substitute(a[i], {old: new})


def test_renaming_refuses_to_capture():
    with pytest.raises(TermError, match="cannot stand for"):
        rename_bound(Sum(i, a[i] * a[j]), (j,))
