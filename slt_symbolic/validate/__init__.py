"""The numeric judge, which tries to break claims. Private to slt-symbolic.

It reads terms and nothing else, so it cannot share a fault with the kernel.
"""

from .judge import validate
from .points import Point, check_point, is_scalar, value_of
from .records import Counterexample, Evidence, Options, PointCheck, Truth, Undefined, Value

__all__ = [
    "Counterexample",
    "Evidence",
    "Options",
    "Point",
    "PointCheck",
    "Truth",
    "Undefined",
    "Value",
    "check_point",
    "is_scalar",
    "validate",
    "value_of",
]
