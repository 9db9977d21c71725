"""A named vector, read at an index, has the sort of its body there and no narrower one."""

from slt_symbolic import Index, Seq, Signs, Size, update
from slt_symbolic.terms import fits

n = Size("n")
j, k, s = Index("j", n), Index("k", n), Seq("s", n, Signs)


def test_a_sign_put_into_a_sign_vector_leaves_signs():
    assert fits(update(s, k, 1)[j], Signs)


def test_any_other_number_does_not():
    assert not fits(update(s, k, 2)[j], Signs)
