import contextlib
import re

from hypothesis import given
from hypothesis import strategies as st

from slt_symbolic.syntax import ReadError, Scope, declarations, read, to_latex, to_text
from slt_symbolic.syntax.names import without_clashes
from slt_symbolic.terms.build import Real
from tests.strategies import DEFINITIONS, QUICK, point, terms, value_or_none


@QUICK
@given(terms())
def test_print_then_read_gives_the_same_term(term):
    assert read(to_text(term), Scope.of([term], DEFINITIONS)) == term


@QUICK
@given(terms(clashes=True))
def test_print_then_read_changes_only_bound_names_that_clash(term):
    assert read(to_text(term), Scope.of([term])) == without_clashes(term)


@QUICK
@given(terms(clashes=True, rational=True))
def test_renaming_clashes_keeps_the_value(term):
    at = point([term])
    assert value_or_none(without_clashes(term), at) == value_or_none(term, at)


@QUICK
@given(terms(clashes=True), terms(clashes=True))
def test_a_term_printed_for_a_scope_reads_back_in_it(term, neighbour):
    scope = Scope.of([term, neighbour])
    assert read(to_text(term, scope), scope) == without_clashes(term)


@QUICK
@given(terms(binders=False))
def test_scalar_text_needs_no_scope(term):
    assert to_text(read(to_text(term))) == to_text(term)


@QUICK
@given(terms(clashes=True))
def test_latex_is_balanced_and_every_free_variable_is_declared(term):
    latex = re.sub(r"\\[{}]", "", to_latex(term))
    assert latex.count("{") == latex.count("}")
    assert latex.count(r"\left") == latex.count(r"\right")
    assert {v.name for v in term.free} <= {line.name for line in declarations([term])}


@QUICK
@given(st.text(min_size=1, max_size=6))
def test_any_name_reads_back(name):
    term = Real(name) + 1
    assert read(to_text(term), Scope.of([term])) == term


PIECES = re.findall(
    r"\S+| $",
    "x n i a λ 2 0 .5 1e3 ( ) ( ) [ ] { } | | , + - * / ^ ! ² √ ' < = .. -> ` ⌊ ⌋ "
    "E E_ P Sum( All( Lam( log( min( norm1( in and not real 1..n ",
)


@QUICK
@given(st.lists(st.lists(st.sampled_from(PIECES), max_size=9).map("".join), min_size=10))
def test_any_text_is_read_faithfully_or_refused(texts):
    for text in texts:
        term = None
        with contextlib.suppress(ReadError):
            term = read(text)
        if term is not None:
            assert read(to_text(term), Scope.of([term])) == without_clashes(term)
