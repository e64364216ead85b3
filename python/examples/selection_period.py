"""Finds the period, the speed and the heat of what is selected, as if it were alone in the world."""

from __future__ import annotations

import golly as g
from glife import getminbox

MOST_GENERATIONS = 2000


def cell_set(cells: list[int]) -> set[tuple[int, ...]]:
    """Return each cell of a cell list as (x, y) or (x, y, state)."""
    numbers = 3 if len(cells) % 2 else 2
    return {tuple(cells[start : start + numbers]) for start in range(0, len(cells) - 1, numbers)}


first = g.getcells(g.getselrect())
if not first:
    g.exit("Select an oscillator or a ship first.")

start = getminbox(first)
cells = first
changes = 0
for generation in range(1, MOST_GENERATIONS + 1):
    later = g.evolve(cells, 1)
    if not later:
        g.exit(f"It dies in generation {generation}.")
    changes += len({cell[:2] for cell in cell_set(cells) ^ cell_set(later)})
    cells = later
    box = getminbox(cells)
    dx = box.x - start.x
    dy = box.y - start.y
    if cells == g.transform(first, dx, dy):
        speed = f", speed ({abs(dx)}, {abs(dy)})c/{generation}" if dx or dy else ""
        g.exit(f"Period {generation}{speed}, heat {changes / generation:.4g}.")
    if generation % 100 == 0:
        g.show(f"Generation {generation} of {MOST_GENERATIONS}. Esc stops.")
g.show(f"It does not come back within {MOST_GENERATIONS} generations.")
