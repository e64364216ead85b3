"""Reads and writes the cells of the current layer."""

from __future__ import annotations

from array import array
from collections.abc import Sequence

from ._algorithms import default_step
from ._cell_lists import move, padded, unpadded, whole, with_state
from ._session import CLOSEST_MAGNIFICATION, session
from ._world import BLOCK_MASK, BLOCK_SHIFT, MOST_UNSENT_CELLS, World, pack_cell

_NEW_VIEW = {"select": None, "middle": (0, 0), "magnification": CLOSEST_MAGNIFICATION}


def new(title: str) -> None:
    """Start an empty world with the same rule. An empty title keeps the name."""
    tab = session.tab or session.attach()
    if not isinstance(title, str):
        raise TypeError("The title must be a string.")
    if title:
        tab.description["name"] = title
        session.layers[session.layer_index].name = None
    tab.new(tab.description["name"])
    if tab.description["is_scene"]:
        # Nobody chose the rule and the torus of a scene, and scripts expect what Golly starts with.
        tab.post("set_rule", rule="B3/S23")
        tab.describe()
        tab.description["is_scene"] = False
    tab.start_anew("")
    session.view_changes.update(_NEW_VIEW, step=default_step(tab.algorithm))
    session.changed()


def setcell(x: int, y: int, state: int) -> None:
    """Set the state of one cell."""
    tab = session.tab or session.attach()
    if type(x) is not int or type(y) is not int or type(state) is not int:
        x, y, state = map(whole, (x, y, state))
    if not (tab.left <= x <= tab.right and tab.top <= y <= tab.bottom and 0 <= state < tab.states):
        raise tab.refusal(x, y, state)
    unsent = tab.unsent_cells
    unsent.append(pack_cell(x, y, state))
    if tab.blocks:
        block = tab.blocks.get((x >> BLOCK_SHIFT, y >> BLOCK_SHIFT))
        if block:
            block[(y & BLOCK_MASK) << BLOCK_SHIFT | x & BLOCK_MASK] = state
    if len(unsent) >= MOST_UNSENT_CELLS:
        tab.send_cells()
    if session.updates_always:
        session.update()


def getcell(x: int, y: int) -> int:
    """Return the state of one cell."""
    tab = session.tab or session.attach()
    if type(x) is not int or type(y) is not int:
        x, y = map(whole, (x, y))
    if not (tab.left <= x <= tab.right and tab.top <= y <= tab.bottom):
        raise tab.refusal(x, y)
    block = tab.blocks.get((x >> BLOCK_SHIFT, y >> BLOCK_SHIFT)) or tab.read_block(x, y)
    return block[(y & BLOCK_MASK) << BLOCK_SHIFT | x & BLOCK_MASK]


def putcells(
    cells: Sequence[int],
    x0: int = 0,
    y0: int = 0,
    axx: int = 1,
    axy: int = 0,
    ayx: int = 0,
    ayy: int = 1,
    mode: str = "or",
) -> None:
    """Paste a cell list, moved as by `transform`, in the mode `or`, `copy`, `xor`, `and` or `not`.

    Only the cells that the list names can change, whatever the mode.
    """
    tab = session.tab or session.attach()
    values, stride = unpadded(cells)
    move(values, stride, x0, y0, axx, axy, ayx, ayy)
    mode = mode.lower()
    if mode == "copy" or (mode == "or" and (stride == 2 or 0 not in values[2::3])):
        tab.put(values, stride)
    elif mode == "xor" and stride == 2 and tab.states == 2:
        tab.put(values, stride, toggles=True)
    elif mode == "not" and stride == 2:
        tab.put(with_state(values, 0), 3)
    elif mode == "not":
        values[2::3] = array("q", [tab.states - 1 - state for state in values[2::3]])
        tab.put(values, 3)
    elif mode in ("or", "xor", "and"):
        _combine(tab, values, stride, mode)
    else:
        raise RuntimeError(f"putcells has no mode {mode!r}, only or, copy, xor, and and not.")
    session.changed()


def _combine(world: World, values: array[int], stride: int, mode: str) -> None:
    """Paste cell by cell, in a mode whose outcome depends on the state that is there."""
    triples = values if stride == 3 else with_state(values, 1)
    updates_always = session.updates_always
    session.updates_always = False
    try:
        for x, y, state in zip(triples[0::3], triples[1::3], triples[2::3]):
            if mode == "or":
                if state or not world.contains(x, y):
                    setcell(x, y, state)
                continue
            old = getcell(x, y)
            if mode == "and":
                combined = old if state == old else 0
            elif stride == 2:
                combined = 1 - old
            else:
                combined = state ^ old if state ^ old < world.states else old
            if combined != old:
                setcell(x, y, combined)
    finally:
        session.updates_always = updates_always


def getcells(rect: Sequence[int]) -> list[int]:
    """Return the cell list of a rectangle, row by row."""
    tab = session.tab or session.attach()
    return padded(tab.cells(tab.checked_rect(rect)), tab.stride) if len(rect) else []


def getrect() -> list[int]:
    """Return the rectangle around all cells that are not in state 0, or `[]`."""
    return (session.tab or session.attach()).bounds()


def hash(rect: Sequence[int]) -> int:
    """Return Golly's 32-bit hash of the cells in a rectangle, which does not depend on where the rectangle is."""
    tab = session.tab or session.attach()
    value: int = tab.read("hash", rect=tab.checked_rect(rect))
    return value


def evolve(cells: Sequence[int], generations: int) -> list[int]:
    """Return a cell list after some generations of the current rule. The layer does not change."""
    generations = whole(generations)
    if generations < 0:
        raise RuntimeError("evolve cannot run backwards.")
    scratch = session.empty_scratch()
    scratch.put(*unpadded(cells))
    scratch.run(generations)
    return padded(scratch.cells(), scratch.stride)
