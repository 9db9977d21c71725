"""A local search among finite models, from the one in which a claim came closest to failing."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from flint import fmpq

from ..terms import REAL
from .arithmetic import height
from .roots import tidy
from .sampler import Sampler
from .world import World, entries, entry_sort, mapped, with_entry

_FACTORS = [fmpq(*q) for q in ((1, 10), (1, 3), (1, 2), (3, 4), (9, 10), (99, 100))]
_LONGEST_BITS = 60


def climb(
    sampler: Sampler, world: World, margin: Callable[[World], float], steps: int
) -> Iterator[World]:
    """Models of the hypotheses with ever smaller margins. A margin of 0 is a dead end."""
    least = margin(world)
    for _ in range(steps):
        other = _neighbour(sampler, world)
        if other is None or not sampler.solver.solve(other, sharpen=sampler.random.random() < 0.5):
            continue
        if (found := margin(other)) < least and found:
            world, least = other, found
            yield world


def _neighbour(sampler: Sampler, world: World) -> World | None:
    """The model with one weight or one real entry scaled, or a table drawn towards an entry."""
    random = sampler.random
    factor = random.choice(_FACTORS) ** random.choice((1, 1, -1))
    reals = [v for v in sampler.parameters if entry_sort(v.sort) == REAL]
    if world.weights and random.random() * (len(reals) + 1) < 1:
        law, rows = random.choice(list(world.weights.items()))
        row = list(random.choice(rows))
        place = rows.index(tuple(row))
        row[random.randrange(len(row))] *= factor
        weights = (1,) * len(row) if random.random() < 0.3 else row
        changed = with_entry(rows, (place,), tuple(fmpq(w) / sum(weights) for w in weights))
        other = world.copy(world.weights | {law: changed})
    elif reals:
        variable = random.choice(reals)
        value = world.values[variable.digest]
        path, x = random.choice(list(entries(value)))
        if path and random.random() < 0.5:
            changed = mapped(value, lambda entry: tidy(x + (entry - x) * factor))
        else:
            changed = with_entry(value, path, tidy(x * factor if x else factor - 1))
        other = world.copy()
        other.set(variable, changed)
    else:
        return None
    return other if all(height(x) <= _LONGEST_BITS for _, x in entries(changed)) else None
