"""Runs the current layer, and reads and sets its rule, its generation and its step."""

from __future__ import annotations

import os

from ._algorithms import ALGORITHMS, algorithm_for, default_step
from ._cell_lists import whole
from ._session import session
from ._world import overlap

_LARGEST_BASE = 2_000_000_000
# At Golly's usual delays, this is its slowest speed.
_LOWEST_POWER = -4


def grouped(number: int, separator: str | bytes) -> str:
    """Return a number's digits, with `separator` between each group of three."""
    if not separator:
        return str(number)
    text = separator.decode() if isinstance(separator, bytes) else separator
    return f"{number:,}".replace(",", text.strip("\0"))


def number_in(text: str) -> int:
    """Return the number in a string that may have a sign, and any separators that are not letters."""
    if not isinstance(text, str):
        raise TypeError(f"The number {text!r} must be given as a string.")
    if any(symbol.isalpha() for symbol in text):
        raise RuntimeError(f"{text!r} is not a number.")
    number = int("".join(symbol for symbol in text if symbol in "0123456789") or "0")
    return -number if text.lstrip().startswith("-") else number


def run(generations: int) -> None:
    """Advance the world, unless it is empty."""
    generations = whole(generations)
    if generations > 0:
        tab = session.tab or session.attach()
        if not tab.starting_view:
            tab.starting_view = {"select": session.selection() or None, "step": session.step()}
        tab.run(generations)
        session.changed()


def step() -> None:
    """Advance the world by the base to the power of the step, or by one generation if that is negative."""
    base, power = session.step()
    run(base ** max(power, 0))


def setstep(power: int) -> None:
    """Set the power of the step."""
    session.change_view(step=(getbase(), max(whole(power), _LOWEST_POWER)))


def getstep() -> int:
    """Return the power of the step."""
    return session.step()[1]


def setbase(base: int) -> None:
    """Set the base of the step, which is at least 2."""
    session.change_view(step=(min(max(whole(base), 2), _LARGEST_BASE), getstep()))


def getbase() -> int:
    """Return the base of the step."""
    return session.step()[0]


def reset() -> None:
    """Go back to the pattern, the selection and the step with which the world first ran."""
    tab = session.tab or session.attach()
    generation = tab.counts()[0]
    tab.post("reset")
    tab.describe()
    if tab.counts()[0] != generation:
        session.change_view(**tab.starting_view)
    tab.starting_view = {}


def setgen(generation: str) -> None:
    """Set the generation without changing the cells. With a leading `+` or `-` it counts from the present one."""
    tab = session.tab or session.attach()
    number = number_in(generation)
    if generation.startswith(("+", "-")):
        number += tab.counts()[0]
    tab.change("set_generation", generation=str(max(number, 0)))
    if number <= 0:
        tab.starting_view = {}
    session.changed()


def getgen(separator: str | bytes = "") -> str:
    """Return the generation as a string."""
    return grouped((session.tab or session.attach()).counts()[0], separator)


def getpop(separator: str | bytes = "") -> str:
    """Return the count of all cells that are not in state 0, as a string."""
    return grouped((session.tab or session.attach()).counts()[1], separator)


def empty() -> int:
    """Return 1 if all cells are in state 0, and otherwise 0."""
    return 0 if (session.tab or session.attach()).counts()[1] else 1


def setrule(rule: str) -> None:
    """Change the rule, and the edges to those of its suffix. An empty string is Conway's rule."""
    tab = session.tab or session.attach()
    if not isinstance(rule, str):
        raise TypeError("The rule must be a string.")
    selection = session.selection()
    algorithm = tab.algorithm
    name, _, suffix = (rule or "B3/S23").partition(":")
    # With that algorithm, Golly prefers a file to a notation of the same name, such as W110.
    file = os.path.join(tab.connection.hello["rules_folder"] or "", f"{name}.rule")
    has_file = algorithm == "RuleLoader" and name.isalnum() and name != "Life" and os.path.isfile(file)
    # The description's reply brings the error of a bad rule, which saves a round trip.
    tab.post("set_rule", rule=(file if has_file else name) + (f":{suffix}" if suffix else ""))
    tab.describe()
    tab.description["is_scene"] = False
    tab.colours.clear()
    tab.algorithm = algorithm if has_file else algorithm_for(getrule(), algorithm)
    if tab.algorithm != algorithm:
        session.view_changes["step"] = default_step(tab.algorithm)
    if selection:
        session.view_changes["select"] = overlap(selection, tab.extent()) or None
    session.changed()


def getrule() -> str:
    """Return the rule, with a suffix such as `:T100,100` if the world is bounded."""
    return str((session.tab or session.attach()).description["rule"])


def numstates() -> int:
    """Return how many states the rule has."""
    return (session.tab or session.attach()).states


def getwidth() -> int:
    """Return the width of the world, or 0 if that is endless."""
    return int((session.tab or session.attach()).description["width"])


def getheight() -> int:
    """Return the height of the world, or 0 if that is endless."""
    return int((session.tab or session.attach()).description["height"])


def setalgo(name: str) -> None:
    """Remember one of Golly's algorithms, and go back to its default step. The rule and the engine stay."""
    tab = session.tab or session.attach()
    name = "RuleLoader" if name in ("RuleTable", "RuleTree") else name
    if name not in ALGORITHMS:
        raise RuntimeError(f"There is no algorithm {name!r}, only {', '.join(ALGORITHMS)}.")
    if name != tab.algorithm:
        tab.algorithm = name
        session.change_view(step=default_step(name))


def getalgo(number: int | None = None) -> str:
    """Return the name of the algorithm that Golly would be using, or of the one with a number."""
    if number is None:
        return (session.tab or session.attach()).algorithm
    if not 0 <= number < len(ALGORITHMS):
        raise RuntimeError(f"There is no algorithm {number}.")
    return ALGORITHMS[number]


def numalgos() -> int:
    """Return how many algorithms Golly has."""
    return len(ALGORITHMS)
