"""Cell lists, and the functions on them that need no world.

A cell list of even length holds x and y for each live cell. One of odd length holds x, y and the state, and ends in a
spare 0 if it would otherwise be even. A list of no cells is always `[]`.
"""

from __future__ import annotations

import re
from array import array
from collections.abc import Iterable, Sequence
from operator import index

_RLE_ITEM = re.compile(r"([0-9]*)([p-y][A-X]|[^0-9])")
_RLE_STATE_LETTER = re.compile(r"[.A-Xp-y]")


def whole(number: int) -> int:
    """Return a plain integer. Unlike Golly we take 4.0 for 4, which scripts from Python 2 get by dividing."""
    try:
        # Before Python 3.10, `index` leaves True as it is, which JSON would not write as a number.
        return int(index(number))
    except TypeError:
        if isinstance(number, float) and number % 1 == 0:
            return int(number)
        raise TypeError(f"{number!r} is not an integer.") from None


def integers(values: Iterable[int]) -> array[int]:
    """Return 64-bit integers. Fractions are cut off, as they are in a Golly that has Python 3.9 or earlier."""
    # `array` would index a `glife.pattern`, which evolves it.
    plain = values if type(values) is list else list(values)
    try:
        return array("q", plain)
    except TypeError:
        return array("q", [int(value) if isinstance(value, float) else value for value in plain])


def unpadded(cells: Iterable[int]) -> tuple[array[int], int]:
    """Return a cell list without its padding, and the count of its numbers for each cell."""
    values = integers(cells)
    if len(values) % 2 == 0:
        return values, 2
    del values[len(values) // 3 * 3 :]
    return values, 3


def padded(values: array[int], stride: int) -> list[int]:
    """Return the cell list of `values`, which has `stride` numbers for each cell."""
    cells = values.tolist()
    if stride == 3 and cells and len(cells) % 2 == 0:
        cells.append(0)
    return cells


def with_state(pairs: array[int], state: int) -> array[int]:
    """Return x, y and `state` for each x and y."""
    triples = array("q", [state]) * (len(pairs) // 2 * 3)
    triples[0::3] = pairs[0::2]
    triples[1::3] = pairs[1::2]
    return triples


def move(values: array[int], stride: int, x0: int, y0: int, axx: int, axy: int, ayx: int, ayy: int) -> None:
    """Multiply each position by the matrix and then add `x0` and `y0`, in place."""
    x0 = whole(x0)
    y0 = whole(y0)
    if axx == 1 and ayy == 1 and axy == 0 and ayx == 0:
        if x0:
            values[0::stride] = array("q", [x + x0 for x in values[0::stride]])
        if y0:
            values[1::stride] = array("q", [y + y0 for y in values[1::stride]])
    else:
        axx, axy, ayx, ayy = map(whole, (axx, axy, ayx, ayy))
        columns = values[0::stride]
        rows = values[1::stride]
        values[0::stride] = array("q", [x0 + x * axx + y * axy for x, y in zip(columns, rows)])
        values[1::stride] = array("q", [y0 + x * ayx + y * ayy for x, y in zip(columns, rows)])


def bounding_rect(values: array[int], stride: int) -> list[int]:
    """Return the rectangle around some cells, or `[]` if there are none."""
    if not values:
        return []
    columns = values[0::stride]
    rows = values[1::stride]
    left = min(columns)
    top = min(rows)
    return [left, top, max(columns) - left + 1, max(rows) - top + 1]


def transform(
    cells: Sequence[int], x0: int, y0: int, axx: int = 1, axy: int = 0, ayx: int = 0, ayy: int = 1
) -> list[int]:
    """Return the cells with each x, y moved to `x0 + axx*x + axy*y`, `y0 + ayx*x + ayy*y`."""
    values, stride = unpadded(cells)
    move(values, stride, x0, y0, axx, axy, ayx, ayy)
    return padded(values, stride)


def join(first: Sequence[int], second: Sequence[int]) -> list[int]:
    """Return the cells of both lists, with states if either has them."""
    start, start_stride = unpadded(first)
    end, end_stride = unpadded(second)
    if start_stride < end_stride:
        start = with_state(start, 1)
    elif end_stride < start_stride:
        end = with_state(end, 1)
    return padded(start + end, max(start_stride, end_stride))


def parse(text: str, x0: int = 0, y0: int = 0, axx: int = 1, axy: int = 0, ayx: int = 0, ayy: int = 1) -> list[int]:
    """Return the cells of RLE without a header, or of a drawing in `*` and `.`, moved as by `transform`.

    Unlike a pattern file, the text is never refused: scripts rely on any other character being skipped.
    """
    if "*" in text:
        stride = 2
        values = _parse_drawing(text)
    else:
        stride = 3 if _RLE_STATE_LETTER.search(text) else 2
        values = _parse_rle(text, stride)
    move(values, stride, x0, y0, axx, axy, ayx, ayy)
    return padded(values, stride)


def _parse_drawing(text: str) -> array[int]:
    rows = ([symbol for symbol in line if symbol in ".*"] for line in text.split("\n"))
    values = array("q")
    for y, row in enumerate(filter(None, rows)):
        for x, symbol in enumerate(row):
            if symbol == "*":
                values.extend((x, y))
    return values


def _parse_rle(text: str, stride: int) -> array[int]:
    values = array("q")
    x = y = 0
    # Digits at the very end count nothing, and the search would go over them again and again.
    for item in _RLE_ITEM.finditer(text.partition("!")[0].rstrip("0123456789")):
        digits, symbol = item.groups()
        count = (int(digits) or 1) if digits else 1
        if symbol == "$":
            x = 0
            y += count
        elif symbol in "b.":
            x += count
        else:
            state = 1 if symbol == "o" else _state_of(symbol)
            if state:
                for column in range(x, x + count):
                    values.extend((column, y) if stride == 2 else (column, y, state))
                x += count
    return values


def _state_of(symbol: str) -> int:
    """Return the state that one or two letters stand for, or 0 if they are no state."""
    if len(symbol) == 2:
        return 24 * (ord(symbol[0]) - ord("o")) + _state_of(symbol[1])
    if "A" <= symbol <= "X":
        return ord(symbol) - ord("A") + 1
    return 1 if "p" <= symbol <= "y" else 0
