"""The best exponent in Hoeffding's inequality, in plain SymPy."""

from sympy import IndexedBase, Sum, Symbol, diff, solve, symbols

from slt_symbolic import Blackboard, theorem

n = Symbol("n", integer=True, positive=True)
i = Symbol("i", integer=True)
t, lam = symbols("t lambda", real=True)
c = IndexedBase("c", positive=True)


@theorem("hoeffding.best-exponent", "No λ beats Hoeffding's exponent", provenance="support")
def best_exponent(th: Blackboard) -> None:
    """The exponent is a parabola in λ, least where its derivative vanishes."""
    V = Sum(c[i] ** 2, (i, 1, n))
    exponent = lam**2 * V / 8 - lam * t
    (best,) = solve(diff(exponent, lam), lam)
    th.claim(exponent >= -2 * t**2 / V)

    chain = th.calc(exponent)
    chain.eq(exponent.subs(lam, best) + V * (lam - best) ** 2 / 8, why="Complete the square.")
    chain.ge(-2 * t**2 / V, why="The square is nonnegative, and vanishes at the best λ.")
