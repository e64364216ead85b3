"""Gives keys and clicks to the script, as Golly's strings such as `click 10 -3 left ctrlshift`."""

from __future__ import annotations

import re

from ._session import session

# The characters that `getkey` and `dokey` have for the keys whose names are words.
_KEY_CHARACTERS = {
    "space": " ",
    "delete": "\b",
    "tab": "\t",
    "return": "\r",
    "left": "\x1c",
    "right": "\x1d",
    "up": "\x1e",
    "down": "\x1f",
}
_EVENT_TEXTS = {
    "key": "key {key} {modifiers}",
    "key_up": "kup {key}",
    "click": "click {x} {y} {button} {modifiers}",
    "mouse_up": "mup {button}",
}


def getevent(listens: int = 1) -> str:
    """Return the oldest event, or `""`. From now on keys and clicks go to the script, unless `listens` is 0."""
    event = session.call("event", listens=bool(listens))
    return _EVENT_TEXTS[event["kind"]].format_map(event) if event and listens else ""


def doevent(event: str) -> None:
    """Have the window handle a key or a click as it would without a script."""
    if not event or event.startswith(("kup ", "mup ", "file ", "zoom", "o")):
        return
    key = re.fullmatch(r"key (\S+) (\w+)", event)
    click = re.fullmatch(r"click (-?\d+) (-?\d+) (left|middle|right) (\w+)", event)
    fields: dict[str, object]
    if key:
        fields = {"kind": "key", "key": "return" if key[1] == "enter" else key[1], "modifiers": key[2]}
    elif click:
        fields = {"kind": "click", "x": int(click[1]), "y": int(click[2]), "button": click[3], "modifiers": click[4]}
    else:
        raise RuntimeError(f"{event!r} is not an event.")
    session.call("pass_event", event=fields)
    session.release()


def getxy() -> str:
    """Return the cell under the mouse as `"x y"`, or `""`."""
    cell = session.call("pointer")
    return f"{cell[0]} {cell[1]}" if cell else ""


def getkey() -> str:
    """Return the character of the oldest key, or `""`. Older scripts use this instead of `getevent`."""
    event = getevent()
    if not event.startswith("key "):
        # These scripts leave the mouse to the window.
        doevent(event)
        return ""
    _, key, modifiers = event.split()
    if len(key) > 1:
        return _KEY_CHARACTERS.get(key, "")
    return key.upper() if modifiers == "shift" else key


def dokey(character: str) -> None:
    """Have the window handle a character from `getkey`."""
    if character:
        names = {"\n": "return", "\x7f": "delete", **{symbol: name for name, symbol in _KEY_CHARACTERS.items()}}
        key = names.get(character[0], character[0].lower())
        doevent(f"key {key} {'shift' if character[0].isupper() else 'none'}")
