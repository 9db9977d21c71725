"""A sample whose draws are vectors with independent coordinates."""

import slt_symbolic as s
from slt_symbolic import E, Eq
from slt_symbolic.validate import Options, validate

m, K = s.Size("m"), s.Size("K")
i, j, k = s.Index("i", m), s.Index("j", m), s.Index("k", K)
fold = s.Random("fold", m, "independent")
Z = fold.sample("Z", K)


def test_each_draw_has_the_law_of_the_vector():
    true = s.Implies(s.Ne(i, j), Eq(E(Z[k][i] * Z[k][j]), E(fold[i]) * E(fold[j])))
    false = Eq(E(Z[k][i]), E(fold[j]))
    kept, broken = validate([], [true, false], Options(samples=60))
    assert kept.samples and not kept.counterexample
    assert broken.counterexample
