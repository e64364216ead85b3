"""A world inside the program, which is dropped there once Python has no more use for it."""

from __future__ import annotations

import weakref
from operator import index
from typing import Any, NamedTuple

from ._connection import Connection
from ._coordinates import Extent

# A finaliser could run in the middle of a request, and would swallow a Ctrl+C. So the collector only calls
# `_garbage.append`, which runs no Python, and the next request takes the news along.
_owned: dict[weakref.ref[Handle], tuple[Connection, int]] = {}
_garbage: list[weakref.ref[Handle]] = []


class Facts(NamedTuple):
    """What stays the same while a world runs."""

    rule: str
    suffix: str | None
    states: int
    edges: str
    extent: Extent

    def checked_state(self, state: int) -> int:
        """Return a user's state, if the rule has it."""
        # NumPy's booleans are no indices, but they are equal to 0 and 1.
        number = int(state) if state in (0, 1) else index(state)
        if not 0 <= number < self.states:
            raise ValueError(f"The rule {self.rule} has the states 0 to {self.states - 1}, and not {number}.")
        return number


class Handle:
    """Sends the requests for one world."""

    def __init__(self, connection: Connection, tab_number: int | None = None) -> None:
        """Refer to the world of a tab, or else add an empty plane that lasts as long as the handle."""
        self.connection = connection
        self._is_tab = tab_number is not None
        self._facts: Facts | None = None
        _drop_garbage()
        self.number: int = connection.call("add_world") if tab_number is None else tab_number
        if not self._is_tab:
            _owned[weakref.ref(self, _garbage.append)] = (connection, self.number)

    def call(self, op: str, payload: bytes | None = None, **fields: object) -> Any:
        """Return the value of the reply to a request."""
        return self.fetch(op, payload, **fields)[0]

    def fetch(self, op: str, payload: bytes | None = None, **fields: object) -> tuple[Any, bytes]:
        """Return the value and the payload of the reply to a request."""
        _drop_garbage()
        return self.connection.fetch(op, payload, world=self.number, **fields)

    def facts(self) -> Facts:
        """Return the world's rule and shape. Those of a tab are not kept, since `golly` can change them."""
        if self._facts is None or self._is_tab:
            reply = self.call("describe")
            rule, _, suffix = reply["rule"].partition(":")
            extent = Extent(reply["width"] or None, reply["height"] or None)
            self._facts = Facts(rule, suffix or None, reply["states"], reply["edges"], extent)
        return self._facts

    def forget_facts(self) -> None:
        """Prepare for a request that changes the rule or the shape."""
        self._facts = None


def _drop_garbage() -> None:
    while _garbage:
        try:
            connection, number = _owned.pop(_garbage.pop())
        except IndexError:
            # Another thread took the last one.
            return
        if not connection.is_closed:
            connection.post("drop_world", number=number)
