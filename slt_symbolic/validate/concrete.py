"""A finite model in the theorem's own terms: to confirm with mpmath, and to show to a reader."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from itertools import product

import mpmath

from ..terms import (
    BOOL,
    Class,
    Law,
    Map,
    Number,
    Range,
    Sort,
    Term,
    Variable,
    ordered,
    substitute,
    variables_in,
)
from ..terms.sorts import index_range
from . import confirm
from .arithmetic import TRUE, Imprecise, NoValue, Num, fraction, is_exact
from .closed import tidied
from .gaussian import FLOATS, Integral
from .reduction import CELLS, is_gaussian
from .sampler import Sampler
from .shapes import Val, curried, is_enumerable
from .sufficient import AUXILIARY
from .world import World, axes_of, entries, entry_sort, gaussian_lengths, mapped, split

_CELL_NAMES = ("(-oo, 0)", "[0, 1)", "[1, oo)")


class Concrete:
    """It is a ``confirm.Universe``."""

    def __init__(self, sampler: Sampler, world: World) -> None:
        self.sampler, self.world = sampler, world
        self.reduction, self.shape = sampler.reduction, world.shape

    def marginals(self, law: Law) -> list[list[tuple[Val, Num]]]:
        """The distinct atoms and their probabilities: one list, or one for each coordinate."""
        if law.is_standard:
            return [[(1, Fraction(1, 2)), (-1, Fraction(1, 2))]]
        hidden = self.reduction.laws[law]
        table = self.world.values[hidden.atoms.digest]
        rows = table if law.kind == "independent" else (table,)
        marginals = []
        for atoms, weights in zip(rows, self.world.weights[hidden.positions.name], strict=True):
            merged: dict[Val, Num] = {}
            for atom, weight in zip(atoms, weights, strict=True):
                merged[atom] = merged.get(atom, 0) + weight
            marginals.append(sorted(merged.items()))
        return marginals

    def exact(self, variable: Variable, given: Mapping[Variable, Val] = {}) -> Val:
        """The value of a variable of the theorem, when the reduced universals are as given."""
        term = self.reduction.reduce(self.reduction.witnesses.get(variable, variable))
        # A universal that the reduction made irrelevant may have any value.
        at = {v: given.get(v, self.shape.values(v.sort)[0]) for v in term.free if v.universal}
        return self.sampler.compiler.function(term, list(at))(self.world, *at.values())

    def is_well_formed(self) -> bool:
        """Whether each value lies in its sort and each law is one, which no hypothesis says."""
        drawn = (*self.sampler.sizes, *self.sampler.parameters)
        rows = [row for rows in self.world.weights.values() for row in rows]
        in_sorts = all(self.shape.contains(v.sort, self.world.values[v.digest]) for v in drawn)
        return in_sorts and all(min(row) > 0 and sum(row) == 1 for row in rows)

    # For mpmath.

    def interpreter(self) -> confirm.Interpreter:
        drawn = (*self.sampler.sizes, *self.sampler.parameters)
        values = {v: inexact(self.world.values[v.digest], v.sort) for v in drawn}
        return confirm.Interpreter(values | self.reduction.definitions, self)

    def instance(self, universal: Variable, given: Mapping[Variable, Val]) -> Val:
        """The value that a claim's universal has where the claim fails."""
        witness = self.reduction.witnesses.get(universal)
        if witness in self.reduction.definitions:
            return self.reduction.definitions[witness]
        return inexact(self.exact(universal, given), universal.sort)

    def outcomes(self, block: Variable) -> list[tuple[Val, Num]]:
        assert block.law is not None
        rows, indices = self.marginals(block.law), index_range(block.sort)
        width = len(rows)
        if indices and block.is_sample:
            rows *= self.shape.sizes[indices]
        found = []
        for choice in product(*rows):
            atoms = tuple(atom for atom, _ in choice)
            if block.is_sample and block.law.kind == "independent":  # a sample of vectors
                atoms = tuple(atoms[k : k + width] for k in range(0, len(atoms), width))
            value = atoms if block.has_independent_coordinates else atoms[0]
            weight = confirm.number(math.prod(weight for _, weight in choice))
            found.append((inexact(value, block.sort), weight))
        return found

    def elements(self, variable: Variable) -> Iterable[Val]:
        if variable.law and not is_gaussian(variable):
            return [value for value, _ in self.outcomes(variable)]
        return [inexact(value, variable.sort) for value in self.shape.values(variable.sort)]

    def place(self, sort: Sort, value: Val) -> int:
        return [inexact(known, sort) for known in self.shape.values(sort)].index(value)

    def normal_mean(self, blocks: Sequence[Variable], integrand: Callable[..., Val]) -> Val:
        lengths = gaussian_lengths(self.shape, [block.sort for block in blocks])
        integral = Integral(sum(length or 1 for length in lengths), FLOATS)
        return integral.of(lambda coordinates: integrand(*split(coordinates, lengths)))

    # For the reader.

    def describe(self, terms: Sequence[Term]) -> dict[str, str]:
        """The sizes, classes, laws and parameters that the terms mention."""
        variables = variables_in(terms)
        texts = {v.name: self._parameter(v) for v in self.sampler.sizes if v in variables}
        leaves = {axis for v in variables for axis in (*axes_of(v.sort), entry_sort(v.sort))}
        for c in (c for c in self.sampler.classes if c in leaves):
            texts[c.name] = "{" + ", ".join(self.text(x, c) for x in self.shape.values(c)) + "}"
        for law in (law for law in self.reduction.laws if any(v.law == law for v in variables)):
            texts |= self._law(law)
        shown = [v for v in variables if not v.universal]
        for variable in shown:
            texts[_unused(variable.name, texts, variable in self.sampler.sizes)] = self._parameter(
                variable
            )
            definition = self.reduction.definitions.get(variable)
            if definition is not None and variable not in self.reduction.steps:
                tables = (v for v in ordered(definition.free) if isinstance(v.sort, Map))
                shown += (v for v in tables if AUXILIARY in v.assumptions)
        return texts

    def _law(self, law: Law) -> dict[str, str]:
        independent = law.kind == "independent"
        sort = law.sort.codomain if independent and isinstance(law.sort, Map) else law.sort
        texts = {}
        for number, marginal in enumerate(self.marginals(law), 1):
            atoms = [f"{self.text(x, sort)} with probability {weight}" for x, weight in marginal]
            texts[f"{law.name}[{number}]" if independent else law.name] = ", ".join(atoms)
        return texts

    def _parameter(self, variable: Variable) -> str:
        if variable in self.reduction.steps:
            return self._step_function(variable)
        definition = self.reduction.definitions.get(variable)
        if definition is None:
            return self.text(self.world.values[variable.digest], variable.sort)
        try:
            if all(map(is_enumerable, axes_of(variable.sort))):
                value = self.exact(variable)
                if all(is_exact(x) for _, x in entries(value)):
                    return self.text(value, variable.sort)
        except (NoValue, Imprecise):
            pass
        numbers = {
            v: Number(fraction(self.world.values[v.digest]))
            for v in definition.free
            if AUXILIARY in v.assumptions and not isinstance(v.sort, Map)
        }
        return str(tidied(substitute(definition, numbers)))

    def _step_function(self, function: Variable) -> str:
        table = self.reduction.steps[function]
        assert isinstance(function.sort, Map) and isinstance(table.sort, Map)
        axes = list(zip(function.sort.domain, table.sort.domain, strict=True))

        def argument(x: Val, stated: Sort, cells: Sort) -> str:
            if stated == cells:
                return self.text(x, stated)
            if cells != CELLS:
                return " x ".join(_CELL_NAMES[cell - 1] for cell in x)
            return ("sum in " if isinstance(stated, Map) else "") + _CELL_NAMES[x - 1]

        def text(value: Val, depth: int) -> str:
            if depth == len(axes):
                return self.text(value, function.sort.codomain)  # type: ignore[union-attr]
            pairs = zip(self.shape.values(axes[depth][1]), value, strict=True)
            rows = (f"{argument(x, *axes[depth])}: {text(v, depth + 1)}" for x, v in pairs)
            return "{" + ", ".join(rows) + "}"

        return text(self.world.values[table.digest], 0)

    def witness(self, variable: Variable, given: Mapping[Variable, Val]) -> str:
        parameter = self.reduction.witnesses.get(variable)
        if parameter is not None:
            return self._parameter(parameter)
        return self.text(self.exact(variable, given), variable.sort)

    def text(self, value: Val, sort: Sort) -> str:
        """A number, an element, a [vector], or a {table: with its arguments}."""
        if isinstance(sort, Map):
            first, entry = curried(sort)
            texts = [self.text(item, entry) for item in value]
            if isinstance(first, Range):
                return f"[{', '.join(texts)}]"
            arguments = (self.text(x, first) for x in self.shape.values(first))
            return "{" + ", ".join(map("{}: {}".format, arguments, texts)) + "}"
        if isinstance(sort, Class):
            return f"{sort.name.lower()}{int(value)}"
        if sort == BOOL:
            return "true" if value else "false"
        if isinstance(value, mpmath.mpf):
            return str(Fraction(float(value)).limit_denominator(10**9))
        return str(value)


def _unused(name: str, texts: Mapping[str, str], again: bool) -> str:
    return name if again or name not in texts else f"{name} (the parameter)"


def inexact(value: Val, sort: Sort) -> Val:
    """A value as the mpmath interpreter holds it."""
    return mapped(value, (lambda x: x == TRUE) if entry_sort(sort) == BOOL else confirm.number)
