"""The enumeration functions, and the course's counting claims checked with them."""

import re
from itertools import combinations, count, product
from math import comb
from pathlib import Path

import numpy as np
import pytest
import sympy
from hypothesis import given, settings
from hypothesis import strategies as st

from slt_symbolic import growth_function, labelings, shattered_sets, vc_dimension


def binomial_sum(n, d):
    return sum(comb(n, k) for k in range(d + 1))


def thresholds(n):
    return [lambda x, t=t: x >= t for t in range(n + 1)]


def unions(n, k):
    """Every union of k intervals with ends among n points; an interval may be empty."""
    intervals = [(1, 0), *((a, b) for a in range(n) for b in range(a, n))]
    return [
        lambda x, union=union: any(a <= x <= b for a, b in union)
        for size in range(1, k + 1)
        for union in combinations(intervals, size)
    ]


def halfspaces(p, weights, intercepts):
    return [
        lambda x, w=w, b=b: sum(map(int.__mul__, w, x)) + b >= 0
        for w in product(weights, repeat=p)
        for b in intercepts
    ]


@pytest.mark.parametrize("n", [1, 2, 5, 10, 20])
def test_thresholds_attain_sauers_bound(n):
    assert growth_function(thresholds(20), range(20) if n < 10 else range(n), n) == n + 1
    assert vc_dimension(thresholds(n), range(n)) == 1


@pytest.mark.parametrize(("k", "points"), [(1, 10), (2, 8), (3, 8)])
def test_unions_of_intervals_attain_sauers_bound(k, points):
    classifiers = unions(points, k)
    assert vc_dimension(classifiers, range(points)) == 2 * k
    for n in (2 * k, 2 * k + 1, points):
        assert growth_function(classifiers, range(points), n) == binomial_sum(n, 2 * k)


@pytest.mark.parametrize("k", [1, 2])
def test_only_the_alternating_labeling_is_missing(k):
    n = 2 * k + 1
    missing = set(product((0, 1), repeat=n)) - labelings(unions(n, k), range(n))
    assert missing == {(1, 0) * k + (1,)}


@pytest.mark.parametrize(("p", "side"), [(1, 5), (2, 4), (3, 2)])
def test_the_dimension_of_halfspaces(p, side):
    grid = list(product(range(side), repeat=p))
    assert vc_dimension(halfspaces(p, range(-3, 4), range(-6, 7)), grid) == p + 1
    assert vc_dimension(halfspaces(p, range(-3, 4), [0]), grid) == p


@pytest.mark.parametrize(("p", "separable"), [(2, 14), (3, 104)])
def test_the_number_of_threshold_functions_on_a_cube(p, separable):
    cube = list(product((0, 1), repeat=p))
    assert len(labelings(halfspaces(p, range(-3, 4), range(-6, 7)), cube)) == separable


@settings(derandomize=True, max_examples=60, deadline=None, database=None)
@given(st.sets(st.tuples(*[st.integers(0, 1)] * 5), min_size=1))
def test_any_class_agrees_with_the_definitions_and_with_pajor_and_sauer(rows):
    classifiers, points = [row.__getitem__ for row in rows], range(5)
    sets = [subset for n in range(6) for subset in combinations(points, n)]
    counts = {subset: len({tuple(row[i] for i in subset) for row in rows}) for subset in sets}
    shattered = [subset for subset in sets if counts[subset] == 2 ** len(subset)]

    assert labelings(classifiers, points) == rows
    assert shattered_sets(classifiers, points) == shattered
    assert len(rows) <= len(shattered)
    d = vc_dimension(classifiers, points)
    assert d == len(shattered[-1])
    for n in range(6):
        growth = growth_function(classifiers, points, n)
        assert growth == max(counts[subset] for subset in sets if len(subset) == n)
        assert growth <= binomial_sum(n, d)


@pytest.mark.parametrize(
    ("no", "yes"),
    [
        (False, True),
        (0, 1),
        (-1, 1),
        (-1.0, 1.0),
        (np.False_, np.True_),
        (sympy.false, sympy.true),
        (sympy.Integer(-1), sympy.Integer(1)),
    ],
)
def test_every_way_to_write_labels(no, yes):
    assert labelings([lambda x: yes if x else no], [0, 1]) == {(0, 1)}


def test_generators_arrays_and_repeated_points():
    classifiers = (lambda x, t=t: x[0] >= t for t in range(3))
    assert vc_dimension(classifiers, np.array([[0, 5], [0, 5], [1, 2]])) == 1
    assert shattered_sets(thresholds(1), []) == [()]


@pytest.mark.parametrize(
    ("classifiers", "error", "message"),
    [
        ([], ValueError, "there is no classifier"),
        ([lambda x: True, 3], TypeError, r"classifiers\[1\] is 3, not a function"),
        ([lambda x: x + 1], ValueError, r"classifiers\[0\] gives 2 at the point 1"),
        ([lambda x: None], ValueError, "gives None at the point -1"),
        ([lambda x: [1]], ValueError, r"gives \[1\]"),
        ([np.sign], ValueError, "both 0 and -1"),
        ([lambda x: 1 / x > 0], ZeroDivisionError, r"in classifiers\[0\], at the point 0"),
    ],
)
def test_a_bad_class_is_named(classifiers, error, message):
    with pytest.raises(error, match=message):
        vc_dimension(classifiers, [-1, 0, 1])


@pytest.mark.parametrize("n", [-1, 4])
def test_growth_needs_that_many_points(n):
    with pytest.raises(ValueError, match="from 0 to the 3 points"):
        growth_function(thresholds(3), range(3), n)


def test_input_past_a_limit_is_refused():
    with pytest.raises(ValueError, match="1,000 points"):
        labelings(thresholds(3), count())
    with pytest.raises(ValueError, match="2,000 classifiers"):
        labelings((bool for _ in count()), range(1000))
    with pytest.raises(ValueError, match="use fewer points"):
        growth_function(thresholds(60), range(60), 30)
    with pytest.raises(ValueError, match="use fewer points"):
        vc_dimension([lambda x, r=r: x % 101 < r for r in range(102)], range(1000))


def test_the_example_in_the_manual():
    page = (Path(__file__).parents[1] / "docs/counting.md").read_text("utf-8")
    (example,) = re.findall(r"```python\n(.*?)```", page, flags=re.S)
    exec(example, {})
