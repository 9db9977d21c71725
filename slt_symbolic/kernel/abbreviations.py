"""The operators and binders that the kernel defines by others."""

from __future__ import annotations

from ..terms import Binder, Number, Operation, Term
from ..terms.build import exp, floor, log, sqrt


def spelled_out(term: Term) -> Term | None:
    """What the term's head abbreviates, or None if it is primitive."""
    match term:
        case Operation("e"):
            return exp(1)
        case Operation("cosh", (u,)):
            return (exp(u) + exp(-u)) / 2
        case Operation("sinh", (u,)):
            return (exp(u) - exp(-u)) / 2
        case Operation("tanh", (u,)):
            return (exp(2 * u) - 1) / (exp(2 * u) + 1)
        case Operation("artanh", (u,)):
            return (log(1 + u) - log(1 - u)) / 2
        case Operation("xlogx", (u,)):
            return u * log(u)
        case Operation("ceiling", (u,)):
            return -floor(-u)
        case Operation("pow", (base, Number(power))) if power.denominator == 2:
            return sqrt(base) ** power.numerator
        case Operation("pow", (Operation("e"), power)):
            return exp(power)
        case Binder("inf", variables, body):
            return -Binder("sup", variables, -body)
        case Binder("exists", variables, body):
            return ~Binder("all", variables, ~body)
    return None
