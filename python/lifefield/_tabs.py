"""The tabs of the window that runs a script. Without a window they exist too, but nobody sees them."""

from __future__ import annotations

from ._connection import shared
from ._coordinates import Bounds
from ._handle import Handle
from ._world import World


def current() -> World:
    """Return the world of the current tab, or the one that `lifefield script` was given."""
    connection = shared()
    numbers, place = connection.call("layers")
    return World._of(Handle(connection, numbers[place]))


def selection() -> Bounds | None:
    """Return the current tab's selection, or `None` if it has none."""
    handle = current()._handle
    return handle.facts().extent.bounds_of_reply(handle.connection.call("view")["selection"])


def add_tab(world: World, name: str = "") -> World:
    """Show a copy of a world in a new tab, which becomes the current one, and return that tab's world."""
    connection = world._handle.connection
    numbers, place = connection.call("add_layer")
    handle = Handle(connection, numbers[place])
    handle.call("copy_from", None, **{"from": world._handle.number})
    if name:
        handle.call("set_name", name=name)
    rect = handle.call("bounds")
    if rect:
        connection.call("change_view", change={"fit": rect})
    connection.call("update")
    return World._of(handle)


def update() -> None:
    """Show the current tab as it is now. Otherwise the window shows a script's changes when the script ends."""
    shared().call("update")
