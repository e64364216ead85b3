"""Converts between Lifefield's coordinates and those of requests, which count from the middle with y downwards."""

from __future__ import annotations

from operator import index
from typing import NamedTuple, Sequence

# An endless side reaches this far in each direction.
_REACH = 1 << 61


class Bounds(NamedTuple):
    """A rectangle of cells. `x` and `y` are those of its bottom left cell."""

    x: int
    y: int
    width: int
    height: int


class Extent:
    """The cells that a world has. A width or a height of `None` is endless."""

    def __init__(self, width: int | None, height: int | None) -> None:
        self.width = width
        self.height = height
        self.xs = range(width) if width else range(-_REACH, _REACH)
        self.ys = range(height) if height else range(1 - _REACH, 1 + _REACH)
        # This cell is (0, 0) in requests.
        self.middle_x = width // 2 if width else 0
        self.middle_y = (height - 1) // 2 if height else 0

    def position_for_request(self, x: int, y: int) -> tuple[int, int]:
        """Convert a position, which must lie inside the world."""
        x = index(x)
        y = index(y)
        if x not in self.xs or y not in self.ys:
            raise IndexError(f"The cell ({x}, {y}) is outside the world, where {self._limits()}.")
        return x - self.middle_x, self.middle_y - y

    def rect_for_request(self, area: Sequence[int]) -> list[int]:
        """Convert a rectangle, which must have cells and lie inside the world."""
        x, y, width, height = bounds_of(area)
        right = x + width - 1
        top = y + height - 1
        if not (x in self.xs and right in self.xs and y in self.ys and top in self.ys):
            raise IndexError(f"{width} x {height} cells at ({x}, {y}) reach outside the world, where {self._limits()}.")
        return [x - self.middle_x, self.middle_y - top, width, height]

    def bounds_of_reply(self, rect: Sequence[int] | None) -> Bounds | None:
        """Convert a rectangle back."""
        if rect is None:
            return None
        left, top, width, height = rect
        return Bounds(left + self.middle_x, self.middle_y - top - (height - 1), width, height)

    def around(self, bounds: Bounds, margin: int, longest_whole_side: int) -> Bounds:
        """Widen `bounds` by a margin, as far as the world reaches, and to the whole of each side that is short."""

        def span(start: int, length: int, side: range) -> range:
            if side.stop - side.start <= longest_whole_side:
                return side
            return range(max(start - margin, side.start), min(start + length + margin, side.stop))

        xs = span(bounds.x, bounds.width, self.xs)
        ys = span(bounds.y, bounds.height, self.ys)
        return Bounds(xs.start, ys.start, xs.stop - xs.start, ys.stop - ys.start)

    def _limits(self) -> str:
        across = f"x is from 0 to {self.width - 1}" if self.width else "x is within 2^61"
        up = f"y is from 0 to {self.height - 1}" if self.height else "y is within 2^61"
        return f"{across} and {up}"


def bounds_of(area: Sequence[int]) -> Bounds:
    """Check a user's rectangle, whose numbers may also be NumPy's."""
    if len(area) != 4:
        raise ValueError(f"An area is (x, y, width, height), not {area!r}.")
    bounds = Bounds(*map(index, area))
    if bounds.width < 1 or bounds.height < 1:
        raise ValueError(f"An area needs a positive width and height, not {bounds.width} x {bounds.height}.")
    return bounds
