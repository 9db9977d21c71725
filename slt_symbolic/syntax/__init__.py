"""Text in and out, and LaTeX out. Private to slt-symbolic."""

from ..terms import Term
from .errors import ReadError
from .limits import check_limits
from .reader import read, read_list
from .scope import Scope
from .text import to_text

Term.printer = to_text

__all__ = ["ReadError", "Scope", "check_limits", "read", "read_list", "to_text"]
