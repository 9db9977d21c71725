"""Untrusted search for the proofs of scalar claims. Private to slt-symbolic."""

from .budget import QUICK, THOROUGH, Budget
from .prover import ScalarProof, prove_scalar

__all__ = ["QUICK", "THOROUGH", "Budget", "ScalarProof", "prove_scalar"]
