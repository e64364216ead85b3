"""Moves and draws the view of the current layer."""

from __future__ import annotations

from collections.abc import Sequence

from ._cell_lists import whole
from ._control import grouped, number_in
from ._selection import selected
from ._session import CLOSEST_MAGNIFICATION, session

# The whole plane is then less than a pixel wide.
_FARTHEST_MAGNIFICATION = -64


def setpos(x: str, y: str) -> None:
    """Put a cell, whose coordinates are strings, in the middle of the view."""
    tab = session.tab or session.attach()
    middle = (number_in(x), number_in(y))
    if not tab.contains(*middle):
        raise tab.refusal(*middle)
    session.change_view(middle=middle)


def getpos(separator: str | bytes = "") -> tuple[str, str]:
    """Return the cell in the middle of the view, as two strings."""
    x, y = session.view()["middle"]
    return grouped(x, separator), grouped(y, separator)


def setmag(magnification: int) -> None:
    """Make a cell 2 to this power pixels wide."""
    session.change_view(magnification=min(max(whole(magnification), _FARTHEST_MAGNIFICATION), CLOSEST_MAGNIFICATION))


def getmag() -> int:
    """Return the power of 2 that is a cell's width in pixels."""
    return int(session.view()["magnification"])


def fit() -> None:
    """Show the whole pattern."""
    bounds = (session.tab or session.attach()).bounds()
    if bounds:
        _show_all_of(bounds)
    else:
        session.change_view(middle=(0, 0), magnification=CLOSEST_MAGNIFICATION)


def fitsel() -> None:
    """Show the whole selection."""
    _show_all_of(selected("fitsel")[1])


def _show_all_of(rect: list[int]) -> None:
    session.send()
    session.post("change_view", change={"fit": rect})
    session.changed()


def visrect(rect: Sequence[int]) -> int:
    """Return 1 if all of a rectangle is in view, and otherwise 0."""
    x, y, width, height = (session.tab or session.attach()).checked_rect(rect)
    view = session.view()
    for start, length, middle, pixels in zip((x, y), (width, height), view["middle"], view["pixels"]):
        reach = pixels / 2 / 2.0 ** view["magnification"]
        # A cell counts as soon as part of it shows.
        if middle - start >= reach + 1 or start + length - 1 - middle > reach:
            return 0
    return 1


def getview(number: int = -1) -> tuple[int, int]:
    """Return the width and the height of the view in pixels. Layers are never tiled, so all have the same."""
    width, height = session.view()["pixels"]
    return width, height


def setview(width: int, height: int) -> None:
    """Do nothing: the size of the window is left to the user."""


def update() -> None:
    """Draw the current layer as it is now."""
    session.update()


def autoupdate(is_on: int) -> None:
    """Choose whether each change is drawn at once."""
    session.updates_always = bool(is_on)
