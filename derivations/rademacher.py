"""Symmetrization: from uniform deviations to Rademacher complexity."""

from slt_symbolic import *

n = Size("n")
functions, points = Class("F"), Class("points")
i, f = Index("i", n), Element("f", functions)
value = Function("value", functions, points)  # value(f, x) is f at x
X, sigma = Random("X", n, "iid", values=points), Rademacher("sigma", n)


@theorem(
    "symmetrization",
    "The symmetrization inequality",
    labels=["Prop 5.2", "Ex. 4"],
    provenance="reconstructed",
    note="Ex. 4(b) says that, given both samples, random signs keep the law of the differences. "
    "They do not. Condition on the signs instead: swapping pairs keeps the law of the samples.",
)
def symmetrization(th: Blackboard) -> None:
    """Compare the sample with a ghost sample, whose pairs can be swapped at random."""
    ghost, x = X.copy(), Element("x", Vectors(n, points))
    Pn = th.define("Pn", (f, x), Sum(i, value(f, x[i])) / n)
    Pf = th.define("Pf", f, E(value(f, X.draw("X0"))))
    correlation = th.define("correlation", x, Sup(f, abs(Sum(i, sigma[i] * value(f, x[i])) / n)))
    Rad = th.let("Rad", E(correlation(X)))
    th.claim(E(Sup(f, abs(Pn(f, X) - Pf(f)))) <= 2 * Rad)

    difference = value(f, X[i]) - value(f, ghost[i])
    chain = th.calc(E(Sup(f, abs(Pn(f, X) - Pf(f)))))
    chain.eq(
        E(Sup(f, abs(E(Sum(i, difference) / n, over=ghost)))),
        why="The true mean is the expected mean of a ghost sample.",
    )
    chain.le(
        E(Sup(f, abs(Sum(i, difference) / n))),
        why="Jensen: a supremum of absolute values is convex.",
    )
    chain.eq(
        E(Sup(f, abs(Sum(i, sigma[i] * difference) / n))),
        by=swap(X, ghost, Lam(i, Eq(sigma[i], -1))),
        why="Given the signs, swapping the pairs with a minus sign keeps the law of the samples.",
    )
    chain.le(E(correlation(X) + correlation(ghost)), why="The triangle inequality.")
    chain.eq(2 * Rad, why="Both samples have the same law.")
