"""Moves NumPy arrays into and out of a world. No other file needs NumPy, and this one is imported only for use."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Iterator

try:
    import numpy
except ImportError as error:
    raise ImportError("Arrays need NumPy. Install it with: pip install numpy") from error

from ._coordinates import Bounds
from ._handle import Handle

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

MOST_CELLS = 1 << 32
# An array travels in bands of this many cells, so that neither process holds a second copy of it.
BAND_CELLS = 1 << 24


def checked(array: ArrayLike) -> NDArray[Any]:
    """Return the array, if it has two dimensions and whole numbers."""
    cells = numpy.asarray(array)
    if cells.ndim != 2:
        raise ValueError(f"An array of cells has two dimensions, but this one has the shape {cells.shape}.")
    if cells.dtype.kind not in "biu":
        raise TypeError(
            f"An array of cells holds integers or booleans, not {cells.dtype}. "
            "Convert it, as in array > 0.5 or array.astype(int)."
        )
    return cells


def write(handle: Handle, cells: NDArray[Any], x: int, y: int) -> None:
    """Replace a rectangle by a checked array. Nothing is sent unless all of it suits the world."""
    if not cells.size:
        return
    facts = handle.facts()
    height, width = cells.shape
    rect = facts.extent.rect_for_request((x, y, width, height))
    if cells.dtype.kind == "i":
        facts.checked_state(int(cells.min()))
    facts.checked_state(int(cells.max()))
    packed = facts.states == 2
    for band_rect, band in _bands(rect, cells):
        data = numpy.packbits(band, axis=1, bitorder="little") if packed else band.astype(numpy.uint8, copy=False)
        handle.call("write_array", data.tobytes(), rect=band_rect, packed=packed)


def read(handle: Handle, area: Bounds | None) -> NDArray[numpy.uint8]:
    """Return the states of a rectangle, or an array without cells for `None`."""
    if area is None:
        return numpy.zeros((0, 0), numpy.uint8)
    facts = handle.facts()
    rect = facts.extent.rect_for_request(area)
    if area.width * area.height > MOST_CELLS:
        raise ValueError(
            f"An array of {area.width} x {area.height} cells is past the limit of 2^32 cells. "
            "Give a smaller area, or use cells()."
        )
    packed = facts.states == 2
    cells = numpy.empty((area.height, area.width), numpy.uint8)
    for band_rect, band in _bands(rect, cells):
        payload = handle.fetch("read_array", rect=band_rect, packed=packed)[1]
        data = numpy.frombuffer(payload, numpy.uint8).reshape(len(band), -1)
        band[:] = numpy.unpackbits(data, axis=1, count=band.shape[1], bitorder="little") if packed else data
    return cells


def _bands(rect: list[int], cells: NDArray[Any]) -> Iterator[tuple[list[int], NDArray[Any]]]:
    """Cut an array into views, and give each its part of `rect`, which is in the coordinates of requests."""
    left, top, width, height = rect
    band_width = min(width, BAND_CELLS)
    band_height = BAND_CELLS // band_width
    for row in range(0, height, band_height):
        for column in range(0, width, band_width):
            band = cells[row : row + band_height, column : column + band_width]
            yield [left + column, top + row, band.shape[1], band.shape[0]], band
