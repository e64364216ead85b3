"""Finds Golly's own submodules of `glife`, such as its guns and fonts, in the user's copy of Golly."""

from __future__ import annotations

import os
import sys
from importlib.machinery import ModuleSpec, PathFinder

from golly._session import session


class GollySubmoduleFinder:
    """Comes last among Python's finders, so it is asked only for modules that our package lacks."""

    def find_spec(self, name: str, _path: object = None, _target: object = None) -> ModuleSpec | None:
        """Look beside the script, on Python's path and in an installed Golly."""
        if name.rpartition(".")[0] != "glife":
            return None
        folders = [os.path.abspath(folder) for folder in sys.path]
        # Golly has some of its scripts in folders below Scripts/Python.
        parents = [os.path.dirname(folder) for folder in folders]
        folders += [parent for parent in parents if parent.endswith(os.path.join("Scripts", "Python"))]
        golly_folder = session.connection.hello["golly_folder"]
        if golly_folder:
            folders.append(os.path.join(golly_folder, "Scripts", "Python"))
        spec = PathFinder.find_spec(name, [os.path.join(folder, "glife") for folder in folders])
        if spec is None:
            raise ModuleNotFoundError(
                f"{name} is not part of Lifefield. If it is one of Golly's modules, install Golly and name its folder "
                "in LIFEFIELD_GOLLY_DIR, or copy its folder Scripts/Python/glife beside the script.",
                name=name,
            )
        return spec
