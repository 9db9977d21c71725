"""The language that both judges read. Trusted, and private to slt-symbolic."""

from .errors import TermError
from .nodes import (
    Application,
    Binder,
    Named,
    Number,
    Operation,
    Term,
    TermLike,
    Variable,
    apply,
    as_term,
    fits,
    op,
    ordered,
)
from .sorts import BOOL, INTEGER, REAL, SIGN, SIZE, Class, Law, Map, Range, Sort
from .statement import Definition, Statement, as_proposition, variables_in
from .substitution import fresh, rename_bound, replace_free, substitute, unfold

__all__ = [
    "BOOL",
    "INTEGER",
    "REAL",
    "SIGN",
    "SIZE",
    "Application",
    "Binder",
    "Class",
    "Definition",
    "Law",
    "Map",
    "Named",
    "Number",
    "Operation",
    "Range",
    "Sort",
    "Statement",
    "Term",
    "TermError",
    "TermLike",
    "Variable",
    "apply",
    "as_proposition",
    "as_term",
    "fits",
    "fresh",
    "op",
    "ordered",
    "rename_bound",
    "replace_free",
    "substitute",
    "unfold",
    "variables_in",
]
