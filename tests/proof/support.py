from slt_symbolic import theorem
from slt_symbolic.proof.engine import outcome_of


def outcome(write):
    return outcome_of(theorem("trial")(write))


def one_step(claim, *hypotheses, by=()):
    """The kernel's judgement of a theorem whose proof is the claim itself."""

    def write(th):
        th.assume(*hypotheses)
        th.claim(claim)
        th.have(claim, by=by)

    return outcome(write).steps[0]
