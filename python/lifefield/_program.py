"""Finds the `lifefield` program on this computer."""

from __future__ import annotations

import os
import sys


def find_program() -> str | None:
    """Return the program that LIFEFIELD_PROGRAM names, else the one on the PATH or in a usual place."""
    import shutil  # It is slow to import, and a script that Lifefield runs does not need it.

    named = os.environ.get("LIFEFIELD_PROGRAM")
    if named:
        return shutil.which(named) or named
    return shutil.which("lifefield") or shutil.which("lifefield", path=os.pathsep.join(_usual_folders()))


def _usual_folders() -> list[str]:
    home = os.path.expanduser("~")
    folders = [os.path.join(os.environ.get("CARGO_HOME") or os.path.join(home, ".cargo"), "bin")]
    if sys.platform == "win32":
        for variable, below in (("LOCALAPPDATA", "Programs"), ("ProgramFiles", "")):
            if variable in os.environ:
                folders.append(os.path.join(os.environ[variable], below, "Lifefield"))
    else:
        folders += [os.path.join(home, ".local", "bin"), "/usr/local/bin", "/opt/homebrew/bin"]
        folders += [f"{root}/Applications/Lifefield.app/Contents/MacOS" for root in (home, "")]
    return folders
