"""Substitution without capture, and the other ways to rebuild a term."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import lru_cache

from .errors import TermError
from .nodes import Binder, Named, Term, Variable, fits, ordered
from .sorts import Basic, Class, Map, Range, Sort


def fresh(like: Variable, *avoid: Term | Iterable[Term]) -> Variable:
    """The variable itself, primed until nothing free in ``avoid`` has its name."""
    terms = [term for item in avoid for term in ([item] if isinstance(item, Term) else item)]
    taken = {variable.name for term in terms for variable in term.free}
    name = like.name
    while name in taken:
        name += "'"
    return like if name == like.name else like.renamed(name)


def substitute(term: Term, values: Mapping[Variable, Term]) -> Term:
    """Replace free variables all at once, renaming bound ones that would capture.

    Replacing a size also changes the sorts that mention it. A definition whose body changes is
    unfolded, since its name would no longer describe it.
    """
    for variable, value in values.items():
        if variable in term.free and not fits(value, _resized(variable, values).sort):
            raise TermError(f"{variable.name} is of sort {variable.sort}, and {value} is not")
    return _substitute(term, values)


def _substitute(term: Term, values: Mapping[Variable, Term]) -> Term:
    if term.free.isdisjoint(values):
        return term
    if isinstance(term, Variable):
        return values[term] if term in values else _resized(term, values)
    if not isinstance(term, Binder):
        return term.with_children(*(_substitute(child, values) for child in term.children))
    inner = {old: new for old, new in values.items() if old in term.free}
    inner = {old: new for old, new in inner.items() if old not in term.variables}
    outside = [_substitute(variable, inner) for variable in ordered(term.free)]
    bound: list[Variable] = []
    for variable in term.variables:
        bound.append(fresh(_resized(variable, inner), outside, bound))
    inner |= {old: new for old, new in zip(term.variables, bound, strict=True) if old != new}
    return Binder(term.kind, tuple(bound), _substitute(term.body, inner))


def _resized(variable: Variable, values: Mapping[Variable, Term]) -> Variable:
    if not any(size in values for size in variable.free if size != variable):
        return variable
    return retyped(
        variable,
        lambda leaf: Range(_substitute(leaf.size, values)) if isinstance(leaf, Range) else leaf,
    )


def map_sort(sort: Sort, change: Callable[[Basic | Range | Class], Sort]) -> Sort:
    """The sort with each of its leaves changed."""
    if isinstance(sort, Map):
        domain = tuple(map_sort(part, change) for part in sort.domain)
        return Map(domain, map_sort(sort.codomain, change))
    return change(sort)


def retyped(variable: Variable, change: Callable[[Basic | Range | Class], Sort]) -> Variable:
    """The variable with each leaf of its sort, and of its law's, changed."""
    law = variable.law and replace(variable.law, sort=map_sort(variable.law.sort, change))
    return replace(variable, sort=map_sort(variable.sort, change), law=law)


def rename_bound(term: Binder, variables: tuple[Variable, ...]) -> Binder:
    """The same binder over other variables of the same sorts and laws."""
    for old, new in zip(term.variables, variables, strict=True):
        if (old.sort, old.law) != (new.sort, new.law) or new in term.free:
            raise TermError(f"{new.name} cannot stand for the bound {old.name} in {term}")
    renaming = dict(zip(term.variables, variables, strict=True))
    return Binder(term.kind, variables, _substitute(term.body, renaming))


@lru_cache(maxsize=1 << 12)
def unfold(term: Term) -> Term:
    """The term with every definition replaced by its body."""
    if isinstance(term, Named):
        return unfold(term.body)
    children = tuple(map(unfold, term.children))
    return term if children == term.children else term.with_children(*children)


def replace_free(term: Term, old: Term, new: Term) -> Term:
    """Replace the occurrences of a subterm whose variables are not bound at that place."""
    if term == old:
        return new
    if not old.free <= term.free:
        return term
    if isinstance(term, Binder) and not new.free.isdisjoint(term.variables):
        bound: list[Variable] = []
        for variable in term.variables:
            bound.append(fresh(variable, term, new, bound))
        term = rename_bound(term, tuple(bound))
    children = tuple(replace_free(child, old, new) for child in term.children)
    return term if children == term.children else term.with_children(*children)
