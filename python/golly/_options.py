"""Golly's options, cursors and colours. Those that Lifefield has nothing like are only remembered."""

from __future__ import annotations

from collections.abc import Sequence

from ._algorithms import ALGORITHMS
from ._cell_lists import integers, whole
from ._control import getalgo, numstates, setalgo
from ._session import session

_SWITCHES_OFF = (
    "autofit fullscreen hyperspeed showallstates showexact showfiles showhashinfo showicons showlayerbar showoverlay "
    "showscripts showtimeline smartscale stacklayers swapcolors switchlayers synccursors syncviews tilelayers"
)
_SWITCHES_ON = (
    "restoreview savexrle showboldlines showcellborders showeditbar showgrid showpopulation showprogress "
    "showscrollbars showstatusbar showtoolbar"
)
_options = {
    **dict.fromkeys(_SWITCHES_OFF.split(), 0),
    **dict.fromkeys(_SWITCHES_ON.split(), 1),
    "boldspacing": 10,
    "drawingstate": 1,
    "maxdelay": 2000,
    "mindelay": 250,
    "opacity": 50,
    "showbuttons": 1,
}
# The least and the most of each option that is not a switch, apart from the drawing state.
_RANGES = {
    "boldspacing": (2, 1000),
    "maxdelay": (0, 5000),
    "mindelay": (0, 5000),
    "opacity": (1, 100),
    "showbuttons": (0, 4),
}
_CURSORS = ("Draw", "Pick", "Select", "Move", "Zoom In", "Zoom Out")
_cursor = "Draw"
_named_colours = {
    "border": (128, 128, 128),
    "paste": (255, 0, 0),
    "select": (75, 175, 0),
    **dict.fromkeys((*ALGORITHMS, "RuleTable", "RuleTree", "hashing", "nothashing"), (255, 255, 255)),
}


def getoption(name: str) -> int:
    """Return one of Golly's options."""
    name = "showfiles" if name == "showpatterns" else name
    if name == "hashing":
        return int(getalgo() == "HashLife")
    if name not in _options:
        raise RuntimeError(f"There is no option {name!r}.")
    value: int | None = session.call("option", name=name) if session.has_window or not session.tab else None
    value = _options[name] if value is None else value
    return min(value, numstates() - 1) if name == "drawingstate" else value


def setoption(name: str, value: int) -> int:
    """Set one of Golly's options, and return its earlier value."""
    name = "showfiles" if name == "showpatterns" else name
    earlier = getoption(name)
    if name == "hashing":
        if bool(value) != earlier:
            setalgo("HashLife" if value else "QuickLife")
        return earlier
    least, most = (0, numstates() - 1) if name == "drawingstate" else _RANGES.get(name, (0, 1))
    _options[name] = min(max(whole(value), least), most)
    session.post("set_option", name=name, value=_options[name])
    return earlier


def getcursor() -> str:
    """Return the name of the cursor."""
    return _cursor


def setcursor(name: str) -> str:
    """Remember a cursor, and return the earlier one."""
    global _cursor
    if name not in _CURSORS:
        raise RuntimeError(f"There is no cursor {name!r}, only {', '.join(_CURSORS)}.")
    earlier = _cursor
    _cursor = name
    return earlier


def getcolors(state: int = -1) -> list[int]:
    """Return the state, red, green and blue of one state, or of each in turn."""
    tab = session.tab or session.attach()
    if not -1 <= state < tab.states:
        raise tab.refusal(0, 0, state)
    colours = tab.read("colours")
    states = range(tab.states) if state == -1 else [whole(state)]
    return [number for each in states for number in (each, *tab.colours.get(each, colours[each]))]


def setcolors(colours: Sequence[int]) -> None:
    """Remember colours for `getcolors`.

    The list has a state, red, green and blue for each change, where state -1 is all but 0. A list of two colours
    gives the states from 1 up a gradient, and an empty one goes back to the rule's colours.
    """
    tab = session.tab or session.attach()
    values = integers(colours).tolist()
    if not values:
        tab.colours.clear()
    elif len(values) == 6:
        ends = list(zip(_checked_colour(values[:3]), _checked_colour(values[3:])))
        for state in range(1, tab.states):
            share = (state - 1) / max(tab.states - 2, 1)
            tab.colours[state] = [int(first + (last - first) * share + 0.5) for first, last in ends]
    elif len(values) % 4 == 0:
        for start in range(0, len(values), 4):
            state = values[start]
            if not -1 <= state < tab.states:
                raise tab.refusal(0, 0, state)
            colour = _checked_colour(values[start + 1 : start + 4])
            tab.colours.update(dict.fromkeys(range(1, tab.states) if state == -1 else [state], colour))
    else:
        raise RuntimeError("setcolors takes six numbers, or four for each state.")


def _checked_colour(colour: list[int]) -> list[int]:
    if not all(0 <= part <= 255 for part in colour):
        raise RuntimeError(f"{colour} is not a colour: red, green and blue go from 0 to 255.")
    return colour


def _state_named(name: str) -> int | None:
    """Return the state for which older scripts have the name of a colour."""
    return 1 if name.startswith("livecells") else 0 if name == "deadcells" else None


def getcolor(name: str) -> tuple[int, int, int]:
    """Return the red, green and blue of one of the colours of Golly's window."""
    state = _state_named(name)
    if state is not None:
        _, red, green, blue = getcolors(state)
        return red, green, blue
    if name not in _named_colours:
        raise RuntimeError(f"There is no colour {name!r}.")
    return _named_colours[name]


def setcolor(name: str, red: int, green: int, blue: int) -> tuple[int, int, int]:
    """Remember one of the colours of Golly's window, and return the earlier one."""
    earlier = getcolor(name)
    state = _state_named(name)
    if state is None:
        _named_colours[name] = (red, green, blue)
    else:
        setcolors([state, red, green, blue])
    return earlier
