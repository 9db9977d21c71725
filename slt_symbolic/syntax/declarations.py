"""What each variable of a statement is, in words."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple, TypeAlias

from ..terms import BOOL, INTEGER, REAL, SIGN, SIZE, Class, Map, Range, Sort, Term, Variable
from ..terms.sorts import index_range
from .latex import sort_to_latex, to_latex
from .latex_names import words_to_latex
from .notation import is_array
from .scope import Scope
from .text import sort_to_text, to_text


@dataclass(frozen=True)
class Declaration:
    """One line about a name. ``text`` and ``latex`` (math mode) both start with the name."""

    name: str
    text: str
    latex: str

    def __str__(self) -> str:
        return self.text


class _Math(NamedTuple):
    text: str
    latex: str


_Phrase: TypeAlias = list[str | _Math]

_AT_LEAST_ONE = _Math("≥ 1", r"\ge 1")
_PLUS_MINUS_ONE = _Math("±1", r"\pm 1")
_NOUNS: dict[Sort, tuple[str, _Phrase]] = {
    REAL: ("real number", []),
    INTEGER: ("integer", []),
    SIZE: ("integer", [" ", _AT_LEAST_ONE]),
    SIGN: ("sign", [" ", _PLUS_MINUS_ONE]),
    BOOL: ("truth value", []),
}


def declarations(terms: Iterable[Term]) -> tuple[Declaration, ...]:
    """A line for each class and variable in the terms, each after those that it mentions."""
    scope = Scope.of(terms)
    variables = sorted(scope.variables, key=lambda variable: _rank(variable, scope))
    lines = [
        _line(sort.name, [_set(sort), ": a non-empty set"])
        for _, sort in sorted(scope.classes.items())
    ]
    blocks: list[Variable] = []
    for variable in variables:
        if variable.law:
            phrase = _random(variable, blocks)
            blocks.append(variable)
        elif scope.is_free(variable) or not variable.universal:
            phrase = _noun(variable.sort, "any" if variable.universal else "a")
        else:
            phrase = ["ranges over ", *_members(variable.sort)]
        shared = len(scope.variables_named(variable.name)) > 1 and not scope.is_free(variable)
        lines.append(
            _line(variable.name, [_heading(variable), ", where bound" * shared, ": ", *phrase])
        )
    return tuple(lines)


def _rank(variable: Variable, scope: Scope) -> tuple[int, bool]:
    """Sizes, other parameters, random variables with originals before copies, then the rest."""
    if law := variable.law:
        return 2, not law.is_standard and variable.name != law.name
    if variable.universal:
        return 3, not scope.is_free(variable)
    return int(variable.sort != SIZE), False


def _line(name: str, phrase: _Phrase) -> Declaration:
    pieces: list[_Math] = []
    for is_math, run in groupby(phrase, key=lambda piece: isinstance(piece, _Math)):
        if is_math:
            pieces += [piece for piece in run if isinstance(piece, _Math)]
        else:
            words = "".join(map(str, run))
            pieces.append(_Math(words, words_to_latex(words)))
    text, latex = zip(*pieces, strict=True)
    return Declaration(name, "".join(text), " ".join(latex))


def _symbol(term: Term) -> _Math:
    return _Math(to_text(term), to_latex(term))


def _set(sort: Sort) -> _Math:
    return _Math(sort_to_text(sort), sort_to_latex(sort))


def _heading(variable: Variable) -> _Math:
    """The name, with the ranges of its indices."""
    name, sort = _symbol(variable), variable.sort
    if not (isinstance(sort, Map) and is_array(sort)):
        return name
    text = f"{name.text}[{', '.join(map(sort_to_text, sort.domain))}]"
    ends = [to_latex(axis.size) for axis in sort.domain if isinstance(axis, Range)]
    head = f"({name.latex})" if "_" in name.latex else name.latex
    return _Math(
        text, rf"{head}_{{{', '.join('1' * len(ends))}}}, \dots, {head}_{{{', '.join(ends)}}}"
    )


def _words(sort: Sort) -> tuple[str, _Phrase]:
    """The noun for a member of the sort, and what follows the noun."""
    match sort:
        case Range():
            return "index", [" in ", _set(sort)]
        case Class():
            return "element", [" of ", _set(sort)]
        case Map(domain, codomain) if is_array(sort):
            noun = {1: "vector", 2: "matrix"}.get(len(domain), "array")
            return noun, [" of ", *_plural(codomain)]
        case Map(domain, codomain):
            arguments = _listed([_noun(part, "a", sized=True) for part in domain])
            return "function", [" from ", *arguments, " to ", *_noun(codomain, "a", sized=True)]
    return _NOUNS[sort]


def _noun(sort: Sort, article: str, *, sized: bool = False) -> _Phrase:
    noun, rest = _words(sort)
    if sized and isinstance(sort, Map) and is_array(sort):
        rest = [*rest, *_indexing(sort)]
    return [f"{'an' if article == 'a' and noun[0] in 'aeiou' else article} {noun}", *rest]


def _plural(sort: Sort, *, sized: bool = True) -> _Phrase:
    noun, rest = _words(sort)
    if sized and isinstance(sort, Map) and is_array(sort):
        rest = [*rest, *_indexing(sort)]
    return [{"index": "indices", "matrix": "matrices"}.get(noun, noun + "s"), *rest]


def _indexing(sort: Map) -> _Phrase:
    return [" (indexed by ", *_listed([[_set(axis)] for axis in sort.domain]), ")"]


def _members(sort: Sort) -> _Phrase:
    return (
        [_set(sort)] if isinstance(sort, Range | Class) else ["all ", *_plural(sort, sized=False)]
    )


def _listed(items: Sequence[_Phrase]) -> _Phrase:
    phrase = list(items[0])
    for k, item in enumerate(items[1:], start=2):
        phrase += [" and " if k == len(items) else ", ", *item]
    return phrase


def _random(block: Variable, earlier: Sequence[Variable]) -> _Phrase:
    """The law of a block, and that it is independent of the blocks declared before it."""
    assert block.law
    kin = [other for other in earlier if other.law == block.law and not block.law.is_standard]
    original = next((other for other in kin if other.sort == block.sort), None)
    phrase: _Phrase
    if original is not None:
        phrase = ["an independent copy of ", _symbol(original)]
    elif kin:
        draws = "i.i.d. draws" if block.is_sample else "one draw"
        each = "each coordinate of " if kin[0].is_sample else ""
        phrase = [f"{draws} from the law of {each}", _symbol(kin[0])]
    else:
        phrase = _law(block)
    others: list[_Phrase] = [[_symbol(other)] for other in earlier if other != original]
    if not others:
        return phrase
    return [*phrase, f", {'also ' * (original is not None)}independent of ", *_listed(others)]


def _law(block: Variable) -> _Phrase:
    law, sort = block.law, block.sort
    assert law
    if law.is_standard:
        noun = "Rademacher sign" if law.kind == "rademacher" else "standard Gaussian variable"
        return [f"independent {noun}s" if block.is_sample else f"a {noun}"]
    if not (isinstance(sort, Map) and index_range(sort)):
        return _random_values(sort, "a ", "")
    if block.is_sample and law.kind == "independent":
        return [*_random_values(law.sort, "i.i.d. ", "s"), ", each with independent coordinates"]
    if block.has_independent_coordinates:
        return _random_values(sort.codomain, "i.i.d. " if block.is_sample else "independent ", "s")
    return [*_random_values(sort.codomain, "", "s"), ", with any joint law"]


def _random_values(sort: Sort, prefix: str, plural: str) -> _Phrase:
    if sort in (REAL, BOOL):
        return [f"{prefix}{'real random variable' if sort == REAL else 'random event'}{plural}"]
    noun = _plural(sort) if plural else _noun(sort, "", sized=True)
    return [f"{prefix}random {str(noun[0]).strip()}", *noun[1:]]
