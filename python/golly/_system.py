"""What the computer and the program can and cannot do."""

from __future__ import annotations

import sys
from collections.abc import Callable


def os() -> str:
    """Return `Windows`, `Mac` or `Linux`."""
    return {"win32": "Windows", "darwin": "Mac"}.get(sys.platform, "Linux")


def sound(command: str = "", name: str = "", volume: float = 1.0) -> int:
    """Play nothing and return 0, as a Golly does that was built without sound."""
    return 0


def _lacking(name: str) -> Callable[..., None]:
    def refuse(*_arguments: object) -> None:
        raise RuntimeError(f"Lifefield does not have Golly's function {name}.")

    refuse.__name__ = name
    return refuse


overlay = _lacking("overlay")
ovtable = _lacking("ovtable")
geturl = _lacking("geturl")
