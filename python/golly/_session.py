"""The state behind Golly's functions: the connection, the layers and the current one's view.

A *tab* is one of the program's layers. A script's *layer* is a tab too, unless it is a clone, which shares the tab of
the layer that it was made from.
"""

from __future__ import annotations

from lifefield._connection import Connection, encode, shared

from ._algorithms import algorithm_for
from ._world import World

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

CLOSEST_MAGNIFICATION = 5


class Tab(World):
    """A world that the user can see. Lifefield has no use for the settings of Golly's that are kept here."""

    def __init__(self, connection: Connection, number: int) -> None:
        super().__init__(connection, number)
        self.algorithm = "QuickLife"
        self.colours: dict[int, list[int]] = {}
        # The file that the script has opened, of which the program knows nothing once it has read it.
        self.path: str | None = None
        # The selection and the step from when the script first ran the world, to which `reset` goes back.
        self.starting_view: dict[str, object] = {}

    def start_anew(self, path: str) -> None:
        """Forget what belonged to the earlier pattern. `path` is the new one's file, or empty."""
        self.colours.clear()
        self.starting_view = {}
        self.path = path

    def adopt(self, description: dict[str, Any]) -> None:
        """Also change the algorithm if the rule has changed to one that needs another."""
        if description["rule"] != self.description.get("rule"):
            self.algorithm = algorithm_for(description["rule"], self.algorithm)
        super().adopt(description)


class Layer:
    """A clone has a `name` of its own, and has the `place` of its view kept while another layer is the current one."""

    def __init__(self, tab: Tab) -> None:
        self.tab = tab
        self.name: str | None = None
        self.place: dict[str, object] = {}


class Session:
    """Use `session.tab or session.attach()` for the current tab: that is quick enough for a call for each cell."""

    def __init__(self) -> None:
        self.tab: Tab | None = None
        self.tabs: list[Tab] = []
        self.layers: list[Layer] = []
        self.layer_index = 0
        self.has_window = False
        self.updates_always = False
        self._connection: Connection | None = None
        self._scratch: World | None = None
        # The changes that wait until the view is next needed, since a search changes it far more often than that.
        self.view_changes: dict[str, Any] = {}
        # The selection and the step, if known. The user can move the view at any time, but cannot change these.
        self._known_view: dict[str, Any] = {}

    @property
    def connection(self) -> Connection:
        """The open connection."""
        return (self.tab or self.attach()).connection

    def attach(self) -> Tab:
        """Connect if need be, read the layers, and return the current tab."""
        connection = shared()
        if connection is not self._connection:
            self._connection = connection
            self._scratch = None
            self.tabs = []
            self.layers = []
            self.has_window = connection.hello["host"] == "window"
            connection.release_cache = self.release
        numbers, current = connection.exchange(encode("layers"))[0]
        known = {tab.number: tab for tab in self.tabs}
        self.tabs = [known.get(number) or Tab(connection, number) for number in numbers]
        tab: Tab = self.tabs[current]
        self._match_layers(tab)
        tab.describe()
        self.tab = tab
        return tab

    def _match_layers(self, current: Tab) -> None:
        """Follow the tabs, which the user or the package `lifefield` may have changed, but keep the clones."""
        if {layer.tab for layer in self.layers} != set(self.tabs) or len(self.layers) == len(self.tabs):
            kept = self.layers
            self.layers = []
            for tab in self.tabs:
                self.layers += [layer for layer in kept if layer.tab is tab] or [Layer(tab)]
        if self.layer_index >= len(self.layers) or self.layers[self.layer_index].tab is not current:
            self.layer_index = [layer.tab for layer in self.layers].index(current)

    def release(self) -> None:
        """Send all that is held back, and forget all that somebody else could change."""
        if self.tab and not self.tab.connection.is_closed:
            self.send()
            self.tab.release()
        self.view_changes.clear()
        self._known_view.clear()
        self.tab = None

    def send(self) -> None:
        """Queue the cells and the changes of the view that are held back."""
        tab = self.tab or self.attach()
        if tab.unsent_cells:
            tab.send_cells()
        if self.view_changes:
            for name, value in self.view_changes.items():
                tab.connection.enqueue(encode("change_view", change={name: value}, quiet=True))
            self._known_view.update(self.view_changes)
            self.view_changes.clear()

    def call(self, op: str, **fields: object) -> Any:
        """Return the reply to a request that names no world."""
        self.send()
        return self.connection.exchange(encode(op, None, **fields))[0]

    def post(self, op: str, **fields: object) -> None:
        """Queue a request that names no world, and for which the cells and the view do not matter."""
        self.connection.enqueue(encode(op, None, quiet=True, **fields))

    def view(self) -> dict[str, Any]:
        """Return the current `selection`, `middle`, `magnification`, `pixels` and `step`."""
        view: dict[str, Any] = self.call("view")
        self._known_view.update(select=view["selection"], step=view["step"])
        return view

    def change_view(self, **changes: object) -> None:
        """Set any of `select`, `middle`, `magnification` and `step`."""
        if not self.tab:
            self.attach()
        self.view_changes.update(changes)
        self.changed()

    def selection(self) -> list[int]:
        """Return the selected rectangle, or `[]`."""
        return self._known("select")

    def step(self) -> list[int]:
        """Return the base and the power of the step."""
        return self._known("step")

    def _known(self, name: str) -> list[int]:
        if name not in self.view_changes and name not in self._known_view:
            self.view()
        return list(self.view_changes.get(name, self._known_view.get(name)) or ())

    def scratch(self) -> World:
        """Return a world that the user never sees. It is left as its last use left it."""
        connection = self.connection
        if self._scratch is None:
            self._scratch = World(connection, connection.exchange(encode("add_world"))[0])
        return self._scratch

    def empty_scratch(self) -> World:
        """Return the scratch world, empty and with the current tab's rule and edges."""
        tab = self.tab or self.attach()
        scratch = self.scratch()
        if scratch.description is tab.description:
            scratch.new("")
        else:
            scratch.post("copy_from", None, **{"from": tab.number, "empty": True})
            scratch.adopt(tab.description)
        return scratch

    def update(self) -> None:
        """Draw the current layer, if there is a window."""
        if not self.tab:
            self.attach()
        if self.has_window:
            self.call("update")

    def changed(self) -> None:
        """End a function that changes what the user sees."""
        if self.updates_always:
            self.update()


session = Session()
