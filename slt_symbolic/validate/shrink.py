"""A failing finite model made easy to read: fewest atoms and elements, then simplest numbers."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from itertools import product
from typing import TypeAlias

from flint import fmpq

from ..terms import INTEGER, REAL, SIZE, Variable
from .roots import complexity, simpler_than
from .sampler import Frame, Sampler
from .shapes import Val
from .world import Path, World, axes_of, entries, entry_at, entry_sort, with_entry

Simplification: TypeAlias = Callable[[World], Iterator[World]]

#: Operations that the search for a smaller model may spend on each frame, and then on numbers.
_FRAME_WORK, _NUMBER_WORK = 150_000, 1_000_000
_DRAWS = 60


def shrunk(sampler: Sampler, world: World, fails: Callable[[World], bool]) -> World:
    """``fails`` says whether a model is admissible and shows the same fault."""
    while (smaller := next(filter(fails, _smaller(sampler, world)), None)) is not None:
        world = smaller
    frame = sampler.frame(sampler.counts_of(world))
    assert frame is not None
    for other in _fresh(sampler, frame, _DRAWS // 2):
        if _complexity(other) < _complexity(world) and fails(other):
            world = other
    tries = int(_NUMBER_WORK / (frame.cost + 500))
    for _ in range(3):
        before = world
        for simplify in _simplifications(sampler, world):
            for other in simplify(world):
                tries -= 1
                if tries < 0:
                    return world
                solved = sampler.solver.solve(other, sharpen=False)
                if solved and _complexity(other) < _complexity(world) and fails(other):
                    world = other
                    break
        if world is before:
            break
    return world


def _complexity(world: World) -> float:
    tables = (*world.values.values(), *world.weights.values())
    return sum(complexity(x) for table in tables for _, x in entries(table))


def _fresh(sampler: Sampler, frame: Frame, draws: int) -> Iterator[World]:
    for _ in range(max(3, min(draws, int(_FRAME_WORK / frame.cost)))):
        if (world := sampler.draw(frame)) is not None:
            yield world


def _smaller(sampler: Sampler, world: World) -> Iterator[World]:
    """The model less one atom, then fresh models with fewer of something, atoms first."""
    counts = sampler.counts_of(world)
    frames = {
        (place, count): frame
        for place in reversed(range(len(counts)))
        for count in range(max(1, counts[place] - 2), counts[place])
        if (frame := sampler.frame((*counts[:place], count, *counts[place + 1 :])))
    }
    for hidden in sampler.reduction.laws.values():
        place = len(sampler.sizes) + sampler.classes.index(hidden.positions)
        frame = frames.get((place, counts[place] - 1))
        axis, name = axes_of(hidden.atoms.sort).index(hidden.positions), hidden.positions.name
        for atom in range(counts[place]) if frame else ():
            rows = _without(world.weights[name], 1, atom)
            weights = world.weights | {name: tuple(tuple(w / sum(r) for w in r) for r in rows)}
            assert frame is not None
            other = World(world.requests, frame.shape, weights, dict(world.values))
            other.set(hidden.atoms, _without(world.values[hidden.atoms.digest], axis, atom))
            if sampler.solver.solve(other, sharpen=False):
                yield other
    for frame in frames.values():
        yield from _fresh(sampler, frame, _DRAWS)


def _without(table: Val, axis: int, place: int) -> Val:
    if axis:
        return tuple(_without(row, axis - 1, place) for row in table)
    return table[:place] + table[place + 1 :]


def _simplifications(sampler: Sampler, start: World) -> Iterator[Simplification]:
    """For each row of weights and each entry, the models in which it alone is simpler."""
    for law, rows in start.weights.items():
        yield from (partial(_reweighed, law, row) for row in range(len(rows)))
    for variable in sampler.parameters:
        if entry_sort(variable.sort) in (REAL, INTEGER, SIZE):
            paths = (path for path, _ in entries(start.values[variable.digest]))
            yield from (partial(_simplified, variable, path) for path in paths)


def _reweighed(law: str, row: int, world: World) -> Iterator[World]:
    rows = world.weights[law]
    for parts in sorted(product((1, 2, 3), repeat=len(rows[row])), key=sum)[:7]:
        simple = tuple(fmpq(part, sum(parts)) for part in parts)
        yield world.copy(world.weights | {law: with_entry(rows, (row,), simple)})


def _simplified(variable: Variable, path: Path, world: World) -> Iterator[World]:
    value, sort = world.values[variable.digest], entry_sort(variable.sort)
    for x in simpler_than(entry_at(value, path), sort != REAL)[:8]:
        if sort != SIZE or x >= 1:
            other = world.copy()
            other.set(variable, with_entry(value, path, x))
            yield other
