"""The selection, what can be done to its cells, and the clipboard."""

from __future__ import annotations

import os
from collections.abc import Sequence

from lifefield._connection import LifefieldError, ProgramError

from ._cell_lists import bounding_rect, padded, whole
from ._cells import putcells
from ._session import Tab, session
from ._world import World, overlap

_MOST_RANDOM_CELLS_PER_REQUEST = 1 << 22


def select(rect: Sequence[int]) -> None:
    """Select a rectangle, or nothing if it is `[]`."""
    tab = session.tab or session.attach()
    session.change_view(select=tab.checked_rect(rect) if len(rect) else None)


def getselrect() -> list[int]:
    """Return the selected rectangle, or `[]`."""
    return session.selection()


def selected(function: str) -> tuple[Tab, list[int]]:
    """Return the current tab and its selection, or raise the error of a function that needs one."""
    rect = session.selection()
    if not rect:
        raise RuntimeError(f"{function} needs a selection.")
    return session.tab or session.attach(), rect


def clear(where: int) -> None:
    """Clear the inside of the selection if `where` is 0, and otherwise its outside."""
    tab, rect = selected("clear")
    if whole(where):
        tab.clear_outside(rect)
    else:
        tab.post("fill", rect=rect, state=0)
    session.changed()


def shrink(remove_if_empty: int = 0) -> None:
    """Shrink the selection to the cells in it. If there are none it stays, unless `remove_if_empty` is set."""
    tab, rect = selected("shrink")
    bounds = tab.bounds()
    inside = overlap(rect, bounds)
    if inside and inside != bounds:
        inside = bounding_rect(tab.cells(inside), tab.stride)
    if inside or remove_if_empty:
        session.change_view(select=inside or None)


def randfill(percentage: int) -> None:
    """Replace the selection's cells by random ones, of which `percentage` in a hundred are not in state 0."""
    if not 1 <= whole(percentage) <= 100:
        raise RuntimeError("randfill takes a percentage from 1 to 100.")
    tab, rect = selected("randfill")
    if tab.states == 2 or tab.description["rule"].partition(":")[0].endswith(("History", "Super", "Investigator")):
        tab.post("soup", rect=rect, density=whole(percentage) / 100, seed=int.from_bytes(os.urandom(8), "little"))
    else:
        _fill_with_all_states(tab, rect, percentage)
    session.changed()


def _fill_with_all_states(tab: Tab, rect: list[int], percentage: int) -> None:
    """Give each state but 0 the same chance, as Golly does. The program's soups have only state 1."""
    import random

    # A generator of our own leaves the script's seeded one alone.
    choose = random.Random().choices
    choices = [0] * ((100 - percentage) * (tab.states - 1)) + list(range(1, tab.states)) * percentage
    x, y, width, height = rect
    band_height = max(1, _MOST_RANDOM_CELLS_PER_REQUEST // width)
    for top in range(y, y + height, band_height):
        rows = min(band_height, y + height - top)
        tab.post("write_array", bytes(choose(choices, k=width * rows)), rect=[x, top, width, rows])


def flip(direction: int) -> None:
    """Swap the selection's left and right if `direction` is 0, and otherwise its top and bottom."""
    tab, rect = selected("flip")
    tab.post("turn", rect=rect, turn="flip_top_bottom" if whole(direction) else "flip_left_right", x=rect[0], y=rect[1])
    session.changed()


def rotate(direction: int) -> None:
    """Turn the selection and its cells about its middle, clockwise if `direction` is 0 and otherwise anticlockwise."""
    tab, rect = selected("rotate")
    x, y, width, height = rect
    shift = (width - 1) // 2 - (height - 1) // 2
    turned = [x + shift, y - shift, height, width]
    if overlap(turned, tab.extent()) != turned:
        # Golly lets the script go on.
        session.post("show", text="The selection cannot be turned, since it would leave the world.")
        return
    tab.post("turn", rect=rect, turn="left" if whole(direction) else "right", x=turned[0], y=turned[1])
    session.change_view(select=turned)


def advance(where: int, generations: int) -> None:
    """Run only the inside of the selection if `where` is 0, and otherwise only its outside.

    Cells that cross its border are lost, and the generation stays as it is.
    """
    if whole(generations) <= 0:
        return
    tab, rect = selected("advance")
    inside = tab.cells(rect)
    if whole(where):
        generation = tab.counts()[0]
        tab.post("fill", rect=rect, state=0)
        for _ in range(generations):
            tab.run(1)
            tab.post("fill", rect=rect, state=0)
        tab.post("set_generation", generation=str(generation))
    else:
        scratch = session.empty_scratch()
        scratch.put(inside, tab.stride)
        for _ in range(generations):
            scratch.run(1)
            scratch.clear_outside(rect)
        inside = scratch.cells()
        tab.post("fill", rect=rect, state=0)
    tab.put(inside, tab.stride)
    session.changed()


def copy() -> None:
    """Put the selection on the clipboard as RLE."""
    setclipstr(_text_of(*selected("copy")))


def _text_of(world: World, rect: list[int]) -> str:
    text: str = world.read("text", rect=rect, margins=True)
    return text


def cut() -> None:
    """Put the selection on the clipboard, and clear it."""
    selected("cut")
    copy()
    clear(0)


def paste(x: int, y: int, mode: str) -> None:
    """Paste the clipboard's pattern with its top left at `x`, `y`, in the mode `or`, `copy`, `xor` or `and`."""
    tab = session.tab or session.attach()
    if not tab.contains(x, y):
        raise tab.refusal(x, y)
    if mode.lower() not in ("or", "copy", "xor", "and"):
        raise RuntimeError(f"paste has no mode {mode!r}, only or, copy, xor and and.")
    pattern = _clipboard_pattern()
    if tab.is_bounded:
        pattern = _part_that_fits(tab, pattern, whole(x), whole(y))
    if mode.lower() == "xor" and tab.states > 2:
        # Golly combines the bits of two states, which the program's paste does not.
        scratch = session.empty_scratch()
        scratch.post("paste", pattern, x=whole(x), y=whole(y), mode="or")
        putcells(padded(scratch.cells(), 3), mode="xor")
    else:
        tab.change("paste", pattern, x=whole(x), y=whole(y), mode=mode.lower())
        session.changed()


def _part_that_fits(tab: Tab, pattern: bytes, x: int, y: int) -> bytes:
    """Cut a pattern off at the edges of the world, as Golly does. The program would refuse it."""
    rect = tab.read("paste", pattern, x=x, y=y)
    inside = overlap(rect, tab.extent())
    if inside == rect:
        return pattern
    scratch = session.empty_scratch()
    _remove_edges(scratch)
    scratch.post("paste", pattern, x=x, y=y, mode="or")
    return _text_of(scratch, inside).encode()


def _remove_edges(scratch: World) -> None:
    if scratch.is_bounded:
        scratch.post("set_rule", rule=scratch.description["rule"].partition(":")[0])
        scratch.describe()


def getclip() -> list[int]:
    """Return the width and the height of the clipboard's pattern, followed by its cell list."""
    pattern = _clipboard_pattern()
    scratch = session.scratch()
    scratch.description = {}
    try:
        # The list has the states of the pattern's own rule, if it names one.
        scratch.post("open", pattern)
        scratch.new("")
        scratch.describe()
    except ProgramError:
        raise
    except LifefieldError:
        scratch = session.empty_scratch()
    _remove_edges(scratch)
    rect = scratch.change("paste", pattern, x=0, y=0, mode="or")
    return [rect[2], rect[3], *padded(scratch.cells(), scratch.stride)]


def _clipboard_pattern() -> bytes:
    text = getclipstr()
    if not text.strip():
        raise RuntimeError("There is no pattern on the clipboard.")
    return text.encode()


def getclipstr() -> str:
    """Return the text on the clipboard."""
    return session.call("clipboard") or ""


def setclipstr(text: str) -> None:
    """Put text on the clipboard."""
    if not isinstance(text, str):
        raise TypeError("setclipstr takes a string.")
    session.post("set_clipboard", text=text)
    session.connection.flush()
