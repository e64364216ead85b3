"""Drives the Lifefield program from Python. The manual is docs/python.md.

    >>> from lifefield import World
    >>> World.open("acorn").advance(5206).population
    633

x grows to the right and y upwards. A bounded world has (0, 0) at its bottom left, and an endless side has 0 in its
middle. The program is started when the first world is made.
"""

from ._connection import LifefieldError, ProgramError

__version__ = "0.2.0"
__all__ = [
    "Bounds",
    "Census",
    "Find",
    "Haul",
    "LifefieldError",
    "ObjectCount",
    "ProgramError",
    "Settled",
    "World",
    "add_tab",
    "configure",
    "current",
    "search",
    "selection",
    "update",
]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ._coordinates import Bounds
    from ._options import configure
    from ._results import Census, ObjectCount, Settled
    from ._search import Find, Haul, search
    from ._tabs import add_tab, current, selection, update
    from ._world import World
else:
    # Every script imports this package for its connection, so the rest is loaded only when it is used.
    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module 'lifefield' has no attribute {name!r}")
        from . import _coordinates, _options, _results, _search, _tabs, _world

        modules = (_coordinates, _options, _results, _search, _tabs, _world)
        globals()[name] = next(getattr(module, name) for module in modules if hasattr(module, name))
        return globals()[name]

    def __dir__() -> "list[str]":
        return sorted({*globals(), *__all__})


del TYPE_CHECKING
