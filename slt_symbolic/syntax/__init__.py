"""Text in and out, and LaTeX out. Private to slt-symbolic."""

from ..terms import Term
from .scope import Scope
from .text import to_text

Term.printer = to_text

__all__ = ["Scope", "to_text"]
