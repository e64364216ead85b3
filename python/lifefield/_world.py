"""`World`: making, running, editing, examining and writing a world."""

from __future__ import annotations

import struct
import warnings
from contextlib import suppress
from operator import index
from typing import TYPE_CHECKING, Any, Iterable, Literal, Mapping, Sequence, Tuple, Union

from ._arguments import Path, digits, full_path, pattern_source, rule_text, suffix_of
from ._connection import LifefieldError, shared
from ._coordinates import Bounds, bounds_of
from ._handle import Handle
from ._results import Census, Settled, census_of_reply

if TYPE_CHECKING:
    from numpy import uint8
    from numpy.typing import ArrayLike, DTypeLike, NDArray

Edges = Literal["plane", "torus", "dead", "klein", "cross", "sphere"]
Pair = Tuple[int, int]
Cells = Union[Mapping[Pair, int], Iterable[Sequence[int]]]

# A cell in a request's payload is its x, its y and its state.
_CELL = struct.Struct("<3q")
_CELLS_IN_A_REQUEST = 1 << 20
_LONGEST_SIDE = 1 << 31
# The census identifies no object of more cells.
_LARGEST_OBJECT = 120 * 120
# On Windows, Python notices Ctrl+C only between requests.
_SLICE_SECONDS = 0.25
# A picture shows all of a side up to this length, and otherwise the pattern with a margin.
_PICTURED_SIDE = 256
_PICTURE_MARGIN = 2
_MOST_PIXELS = 4096


class World:
    """A world and its rule. The program holds the cells, and frees them when this object is garbage.

    `rule`, `size`, `edges` and `at` mean what the options of `lifefield run` do. `size` alone gives a torus.
    """

    def __init__(self, *, rule: Path | None = None, size: Pair | None = None, edges: Edges | None = None) -> None:
        """Make an empty world, which by default is the plane under Conway's rule."""
        self._handle = Handle(shared())
        if rule is not None or size is not None or edges is not None:
            self._open(rule, size, edges)

    @classmethod
    def open(
        cls,
        source: Path,
        *,
        rule: Path | None = None,
        size: Pair | None = None,
        edges: Edges | None = None,
        at: Pair | None = None,
    ) -> World:
        """Open a file, an apgcode such as "xq4_153", or a pattern of the library such as "acorn"."""
        return cls()._open(rule, size, edges, at, file=pattern_source(source))

    @classmethod
    def from_rle(
        cls,
        text: str,
        *,
        rule: Path | None = None,
        size: Pair | None = None,
        edges: Edges | None = None,
        at: Pair | None = None,
    ) -> World:
        """Read the text of a pattern file. Besides RLE, it may be in any other format."""
        # With the line break even an empty text is a file, for the program to judge.
        return cls()._open(rule, size, edges, at, payload=(text + "\n").encode())

    @classmethod
    def load(
        cls,
        name: str,
        *,
        rule: Path | None = None,
        size: Pair | None = None,
        edges: Edges | None = None,
        at: Pair | None = None,
    ) -> World:
        """Open a named save."""
        return cls()._open(rule, size, edges, at, load=name)

    @classmethod
    def soup(
        cls,
        density: float,
        seed: int = 0,
        *,
        rule: Path | None = None,
        size: Pair | None = None,
        edges: Edges | None = None,
    ) -> World:
        """Fill a world at random, as `--soup` and `--seed` do. By default it is a torus of 1024 x 1024 cells."""
        if not 0 <= density <= 1:
            raise ValueError(f"A soup's density is from 0 to 1, and not {density}.")
        if not 0 <= index(seed) < 1 << 64:
            raise ValueError(f"A seed is from 0 to 2^64 - 1, and not {seed}.")
        return cls()._open(rule, size, edges, soup=float(density), seed=index(seed))

    @classmethod
    def from_soup_id(cls, soup_id: str, symmetry: str = "C1", *, rule: Path | None = None) -> World:
        """Put a soup of the search on the plane."""
        return cls()._open(rule, None, None, soup_id=soup_id, symmetry=symmetry)

    @classmethod
    def from_cells(
        cls, cells: Cells, *, rule: Path | None = None, size: Pair | None = None, edges: Edges | None = None
    ) -> World:
        """Make a world of the positions of live cells, or of a dictionary from positions to states."""
        world = cls(rule=rule, size=size, edges=edges)
        world.set_cells(cells)
        return world

    @classmethod
    def from_array(
        cls,
        array: ArrayLike,
        *,
        rule: Path | None = None,
        size: Pair | None = None,
        edges: Edges | None = None,
        at: Pair = (0, 0),
    ) -> World:
        """Make a world of an array of states, whose row 0 is the top. `edges` alone gives it the array's size."""
        from . import _arrays

        cells = _arrays.checked(array)
        if size is None and edges not in (None, "plane"):
            size = (cells.shape[1], cells.shape[0])
        world = cls(rule=rule, size=size, edges=edges)
        world.set_array(cells, at)
        return world

    def copy(self) -> World:
        """Return a world that starts like this one, and is independent of it."""
        handle = Handle(self._handle.connection)
        handle.call("copy_from", None, **{"from": self._handle.number})
        return self._of(handle)

    @property
    def rule(self) -> str:
        """The rule, without the world's suffix. Setting it converts the states, as `--rule` does."""
        return self._handle.facts().rule

    @rule.setter
    def rule(self, rule: Path) -> None:
        if suffix_of(rule) not in (None, self.suffix):
            raise ValueError(f"Setting the rule cannot change the edges, as {rule} would. Make another world for that.")
        self._handle.forget_facts()
        self._handle.call("set_rule", rule=rule_text(rule), converts=True)

    @property
    def states(self) -> int:
        """The number of states that the rule has."""
        return self._handle.facts().states

    @property
    def edges(self) -> str:
        """The kind of world, such as "plane" or "torus"."""
        return self._handle.facts().edges

    @property
    def suffix(self) -> str | None:
        """The world as Golly writes it after a rule's colon, such as "T40+3,30", or `None` for the plane."""
        return self._handle.facts().suffix

    @property
    def size(self) -> tuple[int | None, int | None]:
        """The width and the height, with `None` for an endless side."""
        extent = self._handle.facts().extent
        return extent.width, extent.height

    @property
    def generation(self) -> int:
        """The generation. Setting it changes no cell."""
        return int(self._handle.call("counts")[0])

    @generation.setter
    def generation(self, generation: int) -> None:
        self._handle.call("set_generation", generation=digits(generation))

    @property
    def population(self) -> int:
        """The number of live cells. Under History and Super those are the odd states, and otherwise all but 0."""
        return int(self._handle.call("counts")[2])

    @property
    def occupied(self) -> int:
        """The number of cells that are not in state 0."""
        return int(self._handle.call("counts")[1])

    @property
    def bounds(self) -> Bounds | None:
        """The smallest rectangle around the occupied cells, or `None` if there are none."""
        return self._handle.facts().extent.bounds_of_reply(self._handle.call("bounds"))

    def advance(self, generations: float = 1) -> World:
        """Run any number of generations, or until every cell is in state 0, and return this world.

        Ctrl+C leaves it at the generation reached.
        """
        while digits(generations) != "0":
            generations = self._handle.call(
                "run", generations=digits(generations), seconds=_SLICE_SECONDS, stops_at_death=True
            )
        return self

    def settle(self, most_generations: float | None = None) -> Settled | None:
        """Run until the world settles, and stop there. Return `None` if it is not known to within the limit."""
        reply = self._handle.call("settle", generations=None if most_generations is None else digits(most_generations))
        return None if reply is None else Settled(reply["stable_at"], reply["period"], reply["object_period"])

    def census(self) -> Census:
        """Count the still lifes, oscillators and ships."""
        return census_of_reply(self._handle.call("census"))

    def apgcode(self) -> str | None:
        """Return the code of all cells together, or `None` if they are no still life, oscillator or ship."""
        code: str | None = self._handle.call("apgcode")
        if code is None and self.suffix and self.occupied <= _LARGEST_OBJECT:
            # An object may lie across a seam, which only the census looks beyond. Some rules have no census.
            with suppress(LifefieldError):
                census = self.census()
                is_all = not census.active_cells and not census.unidentified_cells
                if is_all and [kind.count for kind in census.objects] == [1]:
                    return census.objects[0].apgcode
        return code

    def __getitem__(self, position: Pair) -> int:
        """Return the state of the cell `world[x, y]`."""
        x, y = self._handle.facts().extent.position_for_request(*_pair(position))
        return self._handle.fetch("read_array", rect=[x, y, 1, 1])[1][0]

    def __setitem__(self, position: Pair, state: int) -> None:
        """Set the state of the cell `world[x, y]`."""
        self.set_cells({_pair(position): state})

    def cells(self, area: Sequence[int] | None = None) -> dict[Pair, int]:
        """Return the positions and states of the occupied cells, or of those in an area, row by row from the top."""
        extent = self._handle.facts().extent
        rect = None if area is None else extent.rect_for_request(area)
        payload = self._handle.fetch("cells", rect=rect, states=True)[1]
        return {(x + extent.middle_x, extent.middle_y - y): state for x, y, state in _CELL.iter_unpack(payload)}

    def set_cells(self, cells: Cells) -> None:
        """Put positions into state 1, or give them their states from a dictionary. If one is refused, none is set."""
        facts = self._handle.facts()
        payload = bytearray()
        states = cells.items() if isinstance(cells, Mapping) else ((position, 1) for position in cells)
        for position, state in states:
            payload += _CELL.pack(*facts.extent.position_for_request(*_pair(position)), facts.checked_state(state))
        part = _CELLS_IN_A_REQUEST * _CELL.size
        for start in range(0, len(payload), part):
            self._handle.call("put", bytes(payload[start : start + part]), states=True)

    def to_array(self, area: Sequence[int] | None = None) -> NDArray[uint8]:
        """Return the states of an area, with row 0 at the top.

        By default the array covers all of a bounded side, and along an endless side the world's `bounds`.
        """
        from . import _arrays

        if area is not None:
            return _arrays.read(self._handle, bounds_of(area))
        extent = self._handle.facts().extent
        if extent.width and extent.height:
            return _arrays.read(self._handle, Bounds(0, 0, extent.width, extent.height))
        bounds = self.bounds
        return _arrays.read(self._handle, bounds and extent.around(bounds, margin=0, longest_whole_side=_LONGEST_SIDE))

    def set_array(self, array: ArrayLike, at: Pair = (0, 0)) -> None:
        """Replace a rectangle by an array of states. Its row 0 is the top, and its bottom left cell goes to `at`."""
        from . import _arrays

        _arrays.write(self._handle, _arrays.checked(array), *_pair(at))

    def to_rle(self, area: Sequence[int] | None = None) -> str:
        """Return the cells, or those of an area, as RLE. Unlike a file, it has no position, edges or generation."""
        if area is None:
            area = self.bounds or (0, 0, 1, 1)
        text: str = self._handle.call("text", rect=self._handle.facts().extent.rect_for_request(area))
        if text.startswith("[M2]"):
            raise ValueError("These cells are too many for a text of RLE. Give a smaller area, or write a file.")
        return text

    def picture(self, area: Sequence[int] | None = None, pixels: int = 512) -> bytes:
        """Return a PNG of a small world, of the pattern in a large one, or of an area. `pixels` is its longer side."""
        if not 1 <= index(pixels) <= _MOST_PIXELS:
            raise ValueError(f"A picture's longer side has from 1 to {_MOST_PIXELS} pixels, and not {pixels}.")
        extent = self._handle.facts().extent
        if area is None:
            bounds = self.bounds or Bounds(extent.middle_x, extent.middle_y, 1, 1)
            area = extent.around(bounds, _PICTURE_MARGIN, _PICTURED_SIDE)
        return self._handle.fetch("picture", rect=extent.rect_for_request(area), size=index(pixels))[1]

    def write(self, path: Path) -> None:
        """Write a file in the format that its extension names, such as .rle, .mc, .png or .lifefield."""
        _warn(self._handle.call("write", path=full_path(path)), stacklevel=2)

    def save(self, name: str) -> None:
        """Keep the world as a named save, in place of any other of that name."""
        _warn(self._handle.call("save", name=name), stacklevel=2)

    def __repr__(self) -> str:
        if self._handle.connection.is_closed:
            return "<World of a program that has ended>"
        generation, _, population = self._handle.call("counts")
        rule = f"{self.rule}:{self.suffix}" if self.suffix else self.rule
        return f"<World {rule}, generation {digits(generation)}, population {digits(population)}>"

    def _repr_png_(self) -> bytes:
        """Give Jupyter the picture."""
        return self.picture()

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        """Let NumPy and Matplotlib take a world as they would its array."""
        if copy is False:
            raise ValueError("An array of a world is always a copy.")
        return self.to_array() if dtype is None else self.to_array().astype(dtype, copy=False)

    def __copy__(self) -> World:
        return self.copy()

    def __deepcopy__(self, memo: object) -> World:
        return self.copy()

    def __reduce__(self) -> Any:
        raise TypeError("A world cannot be pickled, since the program holds its cells. Pass its RLE or a file instead.")

    # Python would otherwise iterate by calling `__getitem__` with 0, 1, 2 and so on.
    __iter__ = None

    @classmethod
    def _of(cls, handle: Handle) -> World:
        world = cls.__new__(cls)
        world._handle = handle
        return world

    def _open(
        self,
        rule: Path | None,
        size: Pair | None,
        edges: Edges | None,
        at: Pair | None = None,
        payload: bytes | None = None,
        **origin: object,
    ) -> World:
        """Start a world that has just been made, from the fields in `origin` or the file in `payload`."""
        if size is not None and not all(1 <= side <= _LONGEST_SIDE for side in _pair(size)):
            raise ValueError(f"Each side of a world is from 1 to 2^31, so it cannot have the size {size}.")
        notices = self._handle.call(
            "open",
            payload,
            rule=None if rule is None else rule_text(rule),
            size=None if size is None else _pair(size),
            edges=edges,
            at=None if at is None else _pair(at),
            **origin,
        )
        _warn(notices, stacklevel=3)
        return self


def _pair(numbers: Sequence[int]) -> Pair:
    try:
        first, second = numbers
        return index(first), index(second)
    except (TypeError, ValueError):
        raise TypeError(f"A position or a size is a pair of integers, not {numbers!r}.") from None


def _warn(notices: list[str], stacklevel: int) -> None:
    for notice in notices:
        warnings.warn(notice, stacklevel=stacklevel + 1)
