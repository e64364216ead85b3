"""Places gliders with the mouse: click where one starts, and then on the side that it should fly to."""

from __future__ import annotations

import time

import golly as g

# It flies right and down, and its middle is at 0, 0.
GLIDER = g.parse("bo$2bo$3o!", -1, -1)


def next_click(prompt: str) -> tuple[int, int]:
    """Wait for a click, and leave all other events to the window so that zooming still works."""
    g.show(f"{prompt} Enter ends.")
    while True:
        event = g.getevent()
        if event.startswith("click"):
            _, x, y, _button, _modifiers = event.split()
            return int(x), int(y)
        if event.startswith("key return"):
            g.exit("Done.")
        g.doevent(event)
        if not event:
            time.sleep(0.01)


while True:
    x, y = next_click("Click where a glider should start.")
    g.select([x - 1, y - 1, 3, 3])
    g.update()
    target_x, target_y = next_click("Click where it should fly.")
    g.select([])
    g.putcells(GLIDER, x, y, 1 if target_x >= x else -1, 0, 0, 1 if target_y >= y else -1)
    g.update()
