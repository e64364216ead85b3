"""The rectangles, patterns and names that Golly's scripts import from `glife`.

Submodules such as `glife.text` belong to Golly, and are loaded from the user's copy of it.
"""

from __future__ import annotations

# Scripts rely on `from glife import *` to bring these three modules too, so there is no `__all__`.
import sys
import time  # noqa: F401
from collections.abc import Iterable as _Iterable
from collections.abc import Sequence as _Sequence
from typing import List as _List

import golly
from golly._cell_lists import bounding_rect as _bounding_rect
from golly._cell_lists import unpadded as _unpadded

from ._submodules import GollySubmoduleFinder as _GollySubmoduleFinder

sys.meta_path.append(_GollySubmoduleFinder())

# For `clear` and `advance`.
inside = 0
outside = 1
# For `flip`.
left_right = 0
top_bottom = up_down = 1
# For `rotate`.
clockwise = 0
anticlockwise = 1
# For `setcursor`.
draw = "Draw"
pick = "Pick"
select = "Select"
move = "Move"
zoomin = "Zoom In"
zoomout = "Zoom Out"
# The eight symmetries of the square, as `axx, axy, ayx, ayy`.
identity = (1, 0, 0, 1)
rcw = (0, -1, 1, 0)
flip = (-1, 0, 0, -1)
rccw = (0, 1, -1, 0)
flip_x = (-1, 0, 0, 1)
flip_y = (1, 0, 0, -1)
swap_xy = (0, 1, 1, 0)
swap_xy_flip = (0, -1, -1, 0)


class rect(_List[int]):
    """`[x, y, width, height]` with names for its sides, or `[]`, which is `empty` and has no sides."""

    def __init__(self, values: _Iterable[int] = ()) -> None:
        super().__init__(values)
        self.empty = not self
        if self.empty:
            return
        if len(self) != 4:
            raise TypeError("A rect is [x, y, width, height] or [].")
        self.left, self.top, self.width, self.height = self
        self.x, self.y, self.wd, self.ht = self
        if min(self.width, self.height) <= 0:
            raise ValueError("A rect needs a positive width and height.")
        self.right = self.left + self.width - 1
        self.bottom = self.top + self.height - 1

    def visible(self) -> int:
        """Return whether all of it is in view."""
        return golly.visrect([self.x, self.y, self.wd, self.ht])


class pattern(_List[int]):
    """A cell list. `a + b` joins two, `a(x, y, A)` moves one, and `a[n]` is its generation n, not its item n.

    The matrix is called `A` because scripts pass it by that name.
    """

    def __init__(
        self, cells: str | _Iterable[int] = (), x0: int = 0, y0: int = 0, A: _Sequence[int] = identity
    ) -> None:
        """Take a cell list as it is, or text as `golly.parse` reads and moves it."""
        super().__init__(golly.parse(cells, x0, y0, *A) if isinstance(cells, str) else cells)
        self._later: dict[int, pattern] = {}

    def __add__(self, other: _Sequence[int]) -> pattern:  # type: ignore[override]
        return pattern(golly.join(self, other))

    def __getitem__(self, generation: int) -> pattern:  # type: ignore[override]
        return self.evolve(generation)

    def __call__(self, x: int, y: int, A: _Sequence[int] = identity) -> pattern:
        """Return the pattern multiplied by the matrix, and then moved."""
        return pattern(golly.transform(self, x, y, *A))

    def translate(self, x: int, y: int) -> pattern:
        """Return the pattern moved."""
        return self(x, y)

    def apply(self, A: _Sequence[int]) -> pattern:
        """Return the pattern multiplied by the matrix."""
        return self(0, 0, A)

    def evolve(self, generation: int) -> pattern:
        """Return a later generation. It is remembered, and still later ones are run from it."""
        if generation < 0:
            raise ValueError("A pattern cannot be run backwards.")
        start = max((known for known in self._later if known <= generation), default=0)
        nearest = self._later.get(start, self)
        if start == generation:
            return nearest
        self._later[generation] = pattern(golly.evolve(nearest, generation - start))
        return self._later[generation]

    def put(self, x: int = 0, y: int = 0, A: _Sequence[int] = identity) -> None:
        """Add the cells to the current layer."""
        golly.putcells(self(x, y, A))

    def display(self, title: str = "untitled", x: int = 0, y: int = 0, A: _Sequence[int] = identity) -> None:
        """Replace the current layer by the pattern, and show all of it."""
        golly.new(title)
        self.put(x, y, A)
        golly.fit()

    def save(self, name: str, description: str | None = None) -> None:
        """Write the pattern as RLE."""
        golly.store(self, name, description)


def load(name: str) -> pattern:
    """Return the pattern in a file, with its top left at 0, 0."""
    return pattern(golly.load(name))


def getminbox(cells: _Iterable[int]) -> rect:
    """Return the rectangle around all cells of a list, even those in state 0."""
    bounds = _bounding_rect(*_unpadded(cells))
    if not bounds:
        raise ValueError("An empty pattern has no rectangle.")
    return rect(bounds)


def compose(
    first: tuple[int, int, _Sequence[int]], second: tuple[int, int, _Sequence[int]]
) -> tuple[int, int, tuple[int, int, int, int]]:
    """Return the `(x, y, A)` that does what `first` and then `second` do."""
    x, y, (axx, axy, ayx, ayy) = first
    # A matrix's columns are where it takes the two unit vectors.
    xx, yx, xy, yy = golly.transform([axx, ayx, axy, ayy], 0, 0, *second[2])
    x, y = golly.transform([x, y], second[0], second[1], *second[2])
    return x, y, (xx, xy, yx, yy)


def rule(name: str = "B3/S23") -> None:
    """Change the rule."""
    golly.setrule(name)


def description(text: str) -> None:
    """Print text as the comment lines of a Life 1.05 file."""
    print("#D " + text.replace("\n", "\n#D "))


def validint(text: str) -> bool:
    """Return whether text is an integer, which may have a sign and commas."""
    digits = text.replace(",", "")
    return (digits[1:] if digits.startswith(("+", "-")) else digits).isdigit()


def getposint() -> tuple[int, int]:
    """Return the cell in the middle of the view."""
    x, y = golly.getpos()
    return int(x), int(y)


def setposint(x: int, y: int) -> None:
    """Put a cell in the middle of the view."""
    golly.setpos(str(x), str(y))


def getstring(prompt: str) -> str:
    """Return the text that the user types. Older scripts import this name from here."""
    return golly.getstring(prompt)
