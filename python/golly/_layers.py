"""Adds, chooses, moves and names layers."""

from __future__ import annotations

from ._algorithms import default_step
from ._cell_lists import whole
from ._session import Layer, Tab, session


def _layers() -> list[Layer]:
    if not session.tab:
        session.attach()
    return session.layers


def _checked(number: int | None) -> int:
    """Return the index of a layer, which by default is the current one."""
    count = len(_layers())
    if number is None:
        return session.layer_index
    if not 0 <= number < count:
        raise RuntimeError(f"There is no layer {number}, only 0 to {count - 1}.")
    return whole(number)


def _has_clones(tab: Tab) -> bool:
    return sum(layer.tab is tab for layer in session.layers) > 1


def _place() -> dict[str, object]:
    view = session.view()
    return {"middle": view["middle"], "magnification": view["magnification"]}


def _check_room() -> None:
    if numlayers() >= maxlayers():
        raise RuntimeError(f"There cannot be more than {maxlayers()} layers.")


def _add_tab(*, is_copy: bool) -> int:
    """Add a layer after the current one, with its rule and the place of its view."""
    _check_room()
    source = session.tab or session.attach()
    name = getname() if is_copy else "untitled"
    view = _place()
    if is_copy:
        view.update(select=session.selection() or None, step=session.step())
    else:
        view.update(step=default_step(source.algorithm))
    if _has_clones(source):
        session.layers[session.layer_index].place = _place()
    numbers, current = session.call("add_layer")
    session.release()
    tab = Tab(source.connection, numbers[current])
    tab.algorithm = source.algorithm
    tab.colours = dict(source.colours) if is_copy else {}
    session.tabs.insert(current, tab)
    session.layer_index += 1
    session.layers.insert(session.layer_index, Layer(tab))
    tab.post("copy_from", None, **{"from": source.number, "empty": not is_copy})
    tab.post("set_name", name=name)
    session.change_view(**view)
    return session.layer_index


def addlayer() -> int:
    """Add an empty layer with the same rule after the current one, go to it, and return its index."""
    return _add_tab(is_copy=False)


def duplicate() -> int:
    """Add a copy of the current layer after it, go to it, and return its index."""
    return _add_tab(is_copy=True)


def clone() -> int:
    """Add a layer that shares the current one's world and tab but has its own view, go to it, and return its index."""
    _check_room()
    source = session.layers[session.layer_index]
    source.place = _place()
    layer = Layer(source.tab)
    layer.name = getname()
    session.layer_index += 1
    session.layers.insert(session.layer_index, layer)
    return session.layer_index


def dellayer() -> None:
    """Close the current layer, and go to the one before it."""
    if numlayers() == 1:
        raise RuntimeError("The only layer cannot be deleted.")
    tab = session.layers[session.layer_index].tab
    if not _has_clones(tab):
        session.call("close_layer")
        session.tabs.remove(tab)
    del session.layers[session.layer_index]
    _go_to(max(session.layer_index - 1, 0))


def setlayer(number: int) -> None:
    """Go to a layer."""
    number = _checked(whole(number))
    if number != session.layer_index:
        layer = session.layers[session.layer_index]
        if _has_clones(layer.tab):
            layer.place = _place()
        _go_to(number)


def _go_to(number: int) -> None:
    layer = session.layers[number]
    session.call("set_layer", index=session.tabs.index(layer.tab))
    session.release()
    session.layer_index = number
    place = layer.place
    layer.place = {}
    session.change_view(**place)


def movelayer(source: int, target: int) -> None:
    """Move a layer to another index, and go to it."""
    target = _checked(whole(target))
    setlayer(source)
    layer = session.layers.pop(session.layer_index)
    session.layers.insert(target, layer)
    session.layer_index = target
    order = list(dict.fromkeys(each.tab for each in session.layers))
    session.call("move_layer", **{"from": session.tabs.index(layer.tab), "to": order.index(layer.tab)})
    session.release()
    session.changed()


def getlayer() -> int:
    """Return the index of the current layer."""
    return _checked(None)


def numlayers() -> int:
    """Return how many layers there are."""
    return len(_layers())


def maxlayers() -> int:
    """Return how many layers there may be."""
    return int(session.connection.hello["most_layers"])


def setname(name: str, number: int | None = None) -> None:
    """Name the current layer, or the one with an index. An empty name changes nothing."""
    layer = _layers()[_checked(number)]
    if not isinstance(name, str):
        raise TypeError("The name must be a string.")
    if name and layer.name is not None and _has_clones(layer.tab):
        layer.name = name
    elif name:
        layer.name = None
        layer.tab.post("set_name", name=name)
        layer.tab.describe()


def getname(number: int | None = None) -> str:
    """Return the name of the current layer, or of the one with an index."""
    layer = _layers()[_checked(number)]
    if layer.name is not None:
        return layer.name
    if layer.tab is not session.tab:
        layer.tab.describe()
    return layer.tab.description["name"] or "untitled"
