"""What settling a world and counting its objects return."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Settled:
    """How a world continues once it has settled."""

    generation: int
    """The first generation from which it repeats or, if endless, holds only finished objects and escaping ships."""
    period: int
    """The period of the cells or, in an endless world, of the population."""
    object_period: int
    """The number of generations after which every object is in the same phase again."""


@dataclass(frozen=True)
class ObjectCount:
    """One kind of still life, oscillator or ship in a census."""

    apgcode: str
    name: str | None
    count: int
    at: tuple[int, int]
    """A live cell of one such object."""


@dataclass(frozen=True)
class Census:
    """The objects of a world."""

    objects: list[ObjectCount]
    """The kinds of object, with the commonest first."""
    active_cells: int
    """The cells that are still changing, and so belong to no object."""
    unidentified_cells: int
    """The cells of steady groups that are too large to identify, or that depend on an edge or a wall."""


def census_of_reply(reply: dict[str, Any]) -> Census:
    """Convert the JSON of `lifefield run --census`, whose row without an apgcode counts the groups that are left."""
    objects = [
        ObjectCount(row["apgcode"], row["name"], row["count"], (row["at"]["x"], row["at"]["y"]))
        for row in reply["census"]
        if row["apgcode"] is not None
    ]
    return Census(objects, reply["active_cells"], reply["unidentified_cells"])
