"""How a rule says no."""


class Refused(Exception):
    """A rule does not apply. It says nothing about whether the conclusion is true."""


class GaveUp(Refused):
    """Z3 used up its effort, or its time, before it could decide."""


def require(condition: object, reason: str) -> None:
    if not condition:
        raise Refused(reason)
