"""One of the program's worlds, with all that Python holds back or remembers of it in order to save round trips.

Every change goes through this class, so what it remembers stays true. Cells and states are checked here, because a
quiet request would report its error only later, where the script does not expect it.
"""

from __future__ import annotations

import struct
from array import array
from collections.abc import Sequence

from lifefield._connection import Connection, encode

from ._cell_lists import bounding_rect, integers

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

MOST_COORDINATE = 1 << 61
# `getcell` reads a square block of cells at a time, whose side is 2 to this power.
BLOCK_SHIFT = 6
BLOCK_MASK = (1 << BLOCK_SHIFT) - 1
_BLOCK_SIDE = 1 << BLOCK_SHIFT
# That is 64 MiB.
_MOST_BLOCKS = 1 << 14
# `setcell` sends this many cells at a time.
MOST_UNSENT_CELLS = 4096
# A multiple of both two and three numbers, which keeps a request at 24 MiB.
_MOST_NUMBERS_PER_PUT = 3 << 20
# A longer run is waited for, in short slices so that Ctrl+C works in a notebook.
_MOST_QUEUED_GENERATIONS = 2048
_SLICE_SECONDS = 0.25

pack_cell = struct.Struct("qqq").pack


class World:
    """`left`, `top`, `right` and `bottom` are the outermost cells that exist."""

    def __init__(self, connection: Connection, number: int) -> None:
        self.connection = connection
        self.number = number
        self.description: dict[str, Any] = {}
        self.states = 2
        self.is_bounded = False
        self.left = self.top = self.right = self.bottom = 0
        self.unsent_cells: list[bytes] = []
        self.blocks: dict[tuple[int, int], bytearray] = {}
        self._counts: list[int] | None = None
        # The requests of a search loop are formatted beforehand, since the JSON encoder would take most of its time.
        quiet = b'{"world":%d,"quiet":true,"op":' % number
        self._new_name = ""
        self._new_request = b""
        self._put_request = quiet + b'"put","states":%b,"toggles":%b,"bytes":%d}\n%b'
        self._run_request = quiet + b'"run","generations":"%d"}\n'
        self._counts_request = self._encode("counts")
        self._bounds_request = self._encode("bounds")

    @property
    def stride(self) -> int:
        """The count of numbers for each cell in this world's cell lists."""
        return 3 if self.states > 2 else 2

    def describe(self) -> None:
        """Read the rule, the edges and the name. This must follow whatever may have changed them."""
        self.adopt(self.read("describe"))

    def adopt(self, description: dict[str, Any]) -> None:
        """Take the rule and the edges from the reply to `describe`."""
        self.description = description
        self.states = description["states"]
        self.is_bounded = bool(description["width"] or description["height"])
        width = description["width"] or 2 * MOST_COORDINATE
        height = description["height"] or 2 * MOST_COORDINATE
        self.left = -(width // 2)
        self.top = -(height // 2)
        self.right = self.left + width - 1
        self.bottom = self.top + height - 1

    def read(self, op: str, payload: bytes | None = None, **fields: object) -> Any:
        """Return the reply to a request that changes nothing."""
        return self._fetch(self._encode(op, payload, **fields))[0]

    def change(self, op: str, payload: bytes | None = None, **fields: object) -> Any:
        """Return the reply to a request that changes the world."""
        self.release()
        return self.read(op, payload, **fields)

    def post(self, op: str, payload: bytes | None = None, **fields: object) -> None:
        """Queue a change that the script cannot have got wrong."""
        self.release()
        self.connection.enqueue(self._encode(op, payload, quiet=True, **fields))

    def release(self) -> None:
        """Send the cells that are held back, and forget those that were read."""
        if self.unsent_cells:
            self.send_cells()
        if self.blocks:
            self.blocks.clear()
        self._counts = None

    def send_cells(self) -> None:
        """Send the cells that `setcell` has collected. The blocks already have them."""
        self._counts = None
        payload = b"".join(self.unsent_cells)
        self.connection.enqueue(self._put_request % (b"true", b"false", len(payload), payload))
        self.unsent_cells.clear()

    def new(self, name: str) -> None:
        """Empty the world, and go to generation 0."""
        self.release()
        if name != self._new_name or not self._new_request:
            self._new_request = self._encode("new", name=name, quiet=True)
            self._new_name = name
        self.connection.enqueue(self._new_request)

    def put(self, values: array[int], stride: int, *, toggles: bool = False) -> None:
        """Set cells in order. As in Golly, those before a bad one are set before the error is raised."""
        if not values:
            return
        if (self.is_bounded or stride == 3) and not self._accepts(values, stride):
            for start in range(0, len(values), stride):
                if not self._accepts(values[start : start + stride], stride):
                    self.put(values[:start], stride, toggles=toggles)
                    raise self.refusal(*values[start : start + stride])
        self.release()
        has_states = b"true" if stride == 3 else b"false"
        for start in range(0, len(values), _MOST_NUMBERS_PER_PUT):
            payload = values[start : start + _MOST_NUMBERS_PER_PUT].tobytes()
            request = self._put_request % (has_states, b"true" if toggles else b"false", len(payload), payload)
            self.connection.enqueue(request)

    def run(self, generations: int) -> None:
        """Advance the world. As in Golly, an empty one stays at its generation."""
        self.release()
        if generations <= _MOST_QUEUED_GENERATIONS:
            self.connection.enqueue(self._run_request % generations)
            return
        while generations:
            generations = self.read("run", generations=str(generations), seconds=_SLICE_SECONDS)

    def counts(self) -> list[int]:
        """Return the generation, the count of cells that are not in state 0, and the count of live ones."""
        if self.unsent_cells or self._counts is None:
            self._counts = self._fetch(self._counts_request)[0]
        return self._counts

    def bounds(self) -> list[int]:
        """Return the rectangle around the pattern, or `[]`."""
        return self._fetch(self._bounds_request)[0] or []

    def cells(self, rect: list[int] | None = None) -> array[int]:
        """Return the cells in `rect`, or all of them, with `stride` numbers each."""
        return array("q", self._fetch(self._encode("cells", rect=rect, states=self.states > 2))[1])

    def read_block(self, x: int, y: int) -> bytearray:
        """Return the states of the block that has the cell `x`, `y`, row by row, and remember them."""
        block_rect = [x & ~BLOCK_MASK, y & ~BLOCK_MASK, _BLOCK_SIDE, _BLOCK_SIDE]
        rect = overlap(block_rect, self.extent())
        states = self._fetch(self._encode("read_array", rect=rect))[1]
        if rect == block_rect:
            block = bytearray(states)
        else:
            block = bytearray(_BLOCK_SIDE * _BLOCK_SIDE)
            left, top, width, height = rect
            for row in range(height):
                start = ((top + row) & BLOCK_MASK) * _BLOCK_SIDE + (left & BLOCK_MASK)
                block[start : start + width] = states[row * width : (row + 1) * width]
        if len(self.blocks) >= _MOST_BLOCKS:
            self.blocks.clear()
        self.blocks[x >> BLOCK_SHIFT, y >> BLOCK_SHIFT] = block
        return block

    def clear_outside(self, rect: list[int]) -> None:
        """Clear all cells but those of `rect`."""
        bounds = self.bounds()
        if not bounds:
            return
        left, top, width, height = bounds
        x, y, kept_width, kept_height = overlap(rect, bounds) or [left, top, 0, 0]
        for part in (
            [left, top, width, y - top],
            [left, y + kept_height, width, top + height - y - kept_height],
            [left, y, x - left, kept_height],
            [x + kept_width, y, left + width - x - kept_width, kept_height],
        ):
            if part[2] > 0 and part[3] > 0:
                self.post("fill", rect=part, state=0)

    def extent(self) -> list[int]:
        """Return the rectangle of all cells that exist."""
        return [self.left, self.top, self.right - self.left + 1, self.bottom - self.top + 1]

    def contains(self, x: int, y: int) -> bool:
        """Return whether the cell exists."""
        return self.left <= x <= self.right and self.top <= y <= self.bottom

    def checked_rect(self, rect: Sequence[int]) -> list[int]:
        """Return a script's rectangle as a plain list, or raise an error unless it is all inside the world."""
        values = integers(rect).tolist()
        if len(values) != 4:
            raise RuntimeError(f"A rectangle is [x, y, width, height], but this has {len(values)} numbers.")
        x, y, width, height = values
        if width <= 0 or height <= 0:
            raise RuntimeError(f"The rectangle {values} needs a positive width and height.")
        if not (self.contains(x, y) and self.contains(x + width - 1, y + height - 1)):
            raise RuntimeError(f"The rectangle {values} is not all inside the world.")
        return values

    def refusal(self, x: int, y: int, state: int = 0) -> RuntimeError:
        """Return the error for a cell that is outside the world, or has a state that the rule lacks."""
        if not self.contains(x, y):
            return RuntimeError(f"The cell {x}, {y} is outside the world.")
        return RuntimeError(f"There is no state {state}: {self.description['rule']} has 0 to {self.states - 1}.")

    def _accepts(self, values: array[int], stride: int) -> bool:
        if stride == 3 and not 0 <= min(values[2::3]) <= max(values[2::3]) < self.states:
            return False
        if not self.is_bounded:
            return True
        x, y, width, height = bounding_rect(values, stride)
        return self.contains(x, y) and self.contains(x + width - 1, y + height - 1)

    def _encode(self, op: str, payload: bytes | None = None, **fields: object) -> bytes:
        return encode(op, payload, world=self.number, **fields)

    def _fetch(self, request: bytes) -> tuple[Any, bytes]:
        if self.unsent_cells:
            self.send_cells()
        return self.connection.exchange(request)


def overlap(first: list[int], second: list[int]) -> list[int]:
    """Return the rectangle that two share, or `[]`."""
    if not first or not second:
        return []
    x = max(first[0], second[0])
    y = max(first[1], second[1])
    width = min(first[0] + first[2], second[0] + second[2]) - x
    height = min(first[1] + first[3], second[1] + second[3]) - y
    return [x, y, width, height] if width > 0 and height > 0 else []
