"""Text in and out, and LaTeX out. Private to slt-symbolic."""

from ..terms import Term
from .declarations import Declaration, declarations
from .errors import ReadError
from .latex import to_latex
from .limits import check_limits
from .reader import read, read_list
from .scope import Scope
from .text import to_text

Term.printer = to_text

__all__ = [
    "Declaration",
    "ReadError",
    "Scope",
    "check_limits",
    "declarations",
    "read",
    "read_list",
    "to_latex",
    "to_text",
]
