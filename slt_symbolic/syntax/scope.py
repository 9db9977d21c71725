"""What the names in a text stand for."""

from __future__ import annotations

from collections.abc import Iterable

from ..terms import INTEGER, REAL, Class, Definition, Named, Sort, Term, Variable, ordered
from ..terms.notions import recognise
from ..terms.sorts import leaves
from .names import shown, spelling, without_clashes


class Scope:
    """The variables, definitions and classes that ``read`` knows by name.

    In an *open* scope an unknown name becomes a real parameter, or an integer one if it is among
    ``integers``, and is remembered. In a closed scope it is an error.
    """

    def __init__(self, integers: Iterable[str] = (), *, open: bool = True) -> None:
        self.open = open
        self.classes: dict[str, Class] = {}
        self._integers = {spelling(name.strip()) for name in integers}
        self._variables: dict[str, list[Variable]] = {}
        self._free: set[Variable] = set()
        self._definitions: dict[str, Definition] = {}
        self._instances: dict[str, list[Named]] = {}

    @classmethod
    def of(
        cls, terms: Iterable[Term], definitions: Iterable[Definition] = (), *, open: bool = False
    ) -> Scope:
        """The scope of a theorem: all that its terms and definitions mention."""
        scope = cls(open=open)
        scope.add(*terms)
        for definition in definitions:
            scope.define(definition)
        return scope

    def add(self, *terms: Term) -> None:
        """Learn the variables and the folded definitions in some terms."""
        self._free.update(variable for term in terms for variable in term.free)
        self._learn(terms)

    def define(self, definition: Definition) -> None:
        """Learn a definition, in place of any earlier one of its name."""
        self._definitions[spelling(definition.name)] = definition
        self._free.update(definition.body.free.difference(definition.parameters))
        self._learn([*definition.parameters, definition.body])

    def _learn(self, terms: Iterable[Term]) -> None:
        pending, seen = list(terms), set()
        while pending:
            displayed = [without_clashes(term) for term in pending]
            pending = []
            for part in shown(displayed):
                if part in seen:
                    continue
                seen.add(part)
                if isinstance(part, Variable):
                    self._learn_variable(part)
                elif isinstance(part, Named) and recognise(part):
                    pending.extend(ordered(part.free))
                elif isinstance(part, Named):
                    instances = self._instances.setdefault(spelling(part.name), [])
                    if part not in instances:
                        instances.append(part)
                    pending.append(part.body)

    def _learn_variable(self, variable: Variable) -> None:
        namesakes = self._variables.setdefault(spelling(variable.name), [])
        if variable not in namesakes:
            namesakes.append(variable)
        for leaf in leaves(variable.sort):
            if isinstance(leaf, Class):
                self.classes[spelling(leaf.name)] = leaf

    @property
    def variables(self) -> tuple[Variable, ...]:
        """Every variable that is known, by name."""
        return ordered(v for namesakes in self._variables.values() for v in namesakes)

    @property
    def names(self) -> list[str]:
        """The names of the variables and definitions, for completion and suggestions."""
        return sorted({*self._variables, *self._definitions, *self._instances})

    def knows(self, name: str) -> bool:
        key = spelling(name)
        return key in self._variables or key in self._definitions or key in self._instances

    def variables_named(self, name: str) -> tuple[Variable, ...]:
        """The variables of that name. Several binders may each have their own."""
        namesakes = self._variables.get(spelling(name), [])
        return tuple(namesakes)

    def is_free(self, variable: Variable) -> bool:
        """Whether the variable was met outside every binder of it."""
        return variable in self._free

    def definition(self, name: str) -> Definition | None:
        return self._definitions.get(spelling(name))

    def instances(self, name: str) -> tuple[Named, ...]:
        """The folded terms of that name that were met, each at its own arguments."""
        return tuple(self._instances.get(spelling(name), []))

    def default_sort(self, name: str) -> Sort:
        """The sort that an unknown name gets."""
        return INTEGER if self.is_integer(name) else REAL

    def is_integer(self, name: str) -> bool:
        """Whether the name was declared to be an integer."""
        return spelling(name) in self._integers
