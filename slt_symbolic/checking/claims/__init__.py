"""Single claims: deciding one, finding its best constant, evaluating a bound.

Private to slt-symbolic, but for ``prove``.
"""

from .deciding import decide, prove
from .decision import Decision

__all__ = ["Decision", "decide", "prove"]
