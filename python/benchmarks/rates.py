"""Prints the rate of one script case of `lifefield bench`. The arguments are its name, and a divisor of its work."""

from __future__ import annotations

import sys
import time
from collections.abc import Callable

import golly as g
import lifefield


def trials(shrink: int) -> float:
    """Collide two gliders again and again, as search scripts do."""
    glider = g.parse("bo$2bo$3o!")
    count = 50_000 // shrink**2
    started = time.perf_counter()
    for trial in range(count):
        g.new("")
        g.putcells(glider)
        g.putcells(glider, 12 + trial % 11, 8 + trial % 13, -1, 0, 0, -1)
        g.run(100)
        g.getpop()
    return count / (time.perf_counter() - started)


def setcell(shrink: int) -> float:
    """Set every cell of a square, and wait until the program has them."""
    side = 1000 // shrink
    started = time.perf_counter()
    for y in range(side):
        for x in range(side):
            g.setcell(x, y, (x ^ y) & 1)
    g.getpop()
    return side**2 / (time.perf_counter() - started)


def getcell(shrink: int) -> float:
    """Read every cell of a soup."""
    side = 1000 // shrink
    g.select([0, 0, side, side])
    g.randfill(50)
    g.getpop()
    started = time.perf_counter()
    for y in range(side):
        for x in range(side):
            g.getcell(x, y)
    return side**2 / (time.perf_counter() - started)


def array_out(shrink: int, rule: str = "B3/S23") -> float:
    """Read a soup into a NumPy array."""
    side = 16384 // shrink
    world = lifefield.World.soup(0.35, size=(side, side), rule=rule)
    world.copy().to_array((0, 0, 1, 1))
    started = time.perf_counter()
    world.to_array()
    return side**2 / (time.perf_counter() - started)


def array_in(shrink: int, rule: str = "B3/S23") -> float:
    """Make a world of a NumPy array."""
    side = 16384 // shrink
    array = lifefield.World.soup(0.35, size=(side, side), rule=rule).to_array()
    started = time.perf_counter()
    lifefield.World.from_array(array, rule=rule).population  # noqa: B018
    return side**2 / (time.perf_counter() - started)


CASES: dict[str, Callable[[int], float]] = {
    "trials": trials,
    "setcell": setcell,
    "getcell": getcell,
    "array-in": array_in,
    "array-out": array_out,
    "array-in/wireworld": lambda shrink: array_in(shrink, "WireWorld"),
    "array-out/wireworld": lambda shrink: array_out(shrink, "WireWorld"),
}
print(CASES[sys.argv[1]](int(sys.argv[2])))
