"""Single claims: deciding one, finding its best constant, evaluating a bound.

Private to slt-symbolic, but for ``prove``.
"""

from .best import best_constant
from .deciding import decide, prove
from .decision import Decision
from .threshold import Threshold

__all__ = ["Decision", "Threshold", "best_constant", "decide", "prove"]
