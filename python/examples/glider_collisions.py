"""Collides two gliders in a thousand ways, and lays out those that end differently in a new tab."""

from __future__ import annotations

import golly as g
from glife import flip, pattern, rcw

GLIDER = pattern("bo$2bo$3o!")
GENERATIONS = 600
SPACING = 160
PER_ROW = 8


def collisions() -> list[pattern]:
    """Return a glider with a second one that comes head-on or from the side, in each lane and at each time."""
    return [
        GLIDER(-12, -12) + GLIDER[delay](x + lane, y, turn)
        for turn, x, y in ((flip, 12, 12), (rcw, 12, -12))
        for lane in range(-9, 10)
        for delay in range(28)
    ]


def outcome(cells: pattern) -> tuple[int, ...] | None:
    """Return what tells one outcome from another wherever and however it lies, or None if the gliders miss."""
    g.new("")
    g.putcells(cells)
    g.run(GENERATIONS)
    if g.empty():
        return ()
    population = int(g.getpop())
    rect = g.getrect()
    cells_left = g.getcells(rect)
    if g.evolve(cells_left, 2) == cells_left:
        return (population, *sorted(rect[2:]))
    # Gliders are escaping, so the size depends on the time of the collision.
    return None if population == 10 else (population,)


g.addlayer()
g.setrule("B3/S23")
found: dict[tuple[int, ...], pattern] = {}
for collision in collisions():
    result = outcome(collision)
    if result is not None:
        found.setdefault(result, collision)

g.new("Two-glider collisions")
for place, result in enumerate(sorted(found)):
    found[result].put(place % PER_ROW * SPACING, place // PER_ROW * SPACING)
g.fit()
g.show(f"{len(found)} different outcomes, with the smallest first. Run the world to see them.")
