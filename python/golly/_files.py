"""Reads and writes pattern files, runs other scripts, and knows the folders."""

from __future__ import annotations

import atexit
import builtins
import os
import sys

from ._algorithms import default_step
from ._cell_lists import bounding_rect, move, padded, unpadded
from ._control import setrule
from ._messages import show
from ._options import getoption
from ._session import session
from ._view import fit
from ._world import World

_chosen_folders: dict[str, str] = {}
# The folders of the scripts that `open` is running, with the innermost last.
_script_folders: list[str] = []


def _beside_script(name: str | os.PathLike[str]) -> str:
    """Return a path that counts from the script's folder, even if the script has gone to another."""
    if _script_folders:
        folder = _script_folders[-1]
    elif session.connection.hello["host"] == "pipe":
        folder = ""
    else:
        folder = os.path.dirname(getattr(sys.modules["__main__"], "__file__", ""))
    return os.path.abspath(os.path.join(folder, name))


def _existing(path: str) -> str:
    """Refuse a missing file here, since the program would look for a pattern of that name in its library."""
    if not os.path.isfile(path):
        raise RuntimeError(f"There is no file {path}.")
    return path


def open(name: str | os.PathLike[str], remember: int = 0) -> None:
    """Replace the current layer by a pattern file, take a `.rule` file's rule, or run a `.py` file."""
    path = _existing(_beside_script(name))
    extension = os.path.splitext(path)[1].lower()
    if extension == ".py":
        _run_script(path)
    elif extension == ".rule":
        setrule(path)
    elif extension in (".htm", ".html"):
        help(path)
    else:
        tab = session.tab or session.attach()
        warnings = tab.change("open", file=path)
        tab.post("set_name", name=os.path.basename(path))
        tab.describe()
        if tab.algorithm == "QuickLife" and path.lower().endswith((".mc", ".mc.gz")):
            tab.algorithm = "HashLife"
        tab.start_anew(path)
        session.layers[session.layer_index].name = None
        session.view_changes.update(select=None, step=default_step(tab.algorithm))
        _report(warnings)
        fit()


def _report(warnings: list[str] | None) -> None:
    if warnings:
        show(" ".join(warnings))


def _run_script(path: str) -> None:
    with builtins.open(path, "rb") as file:
        code = compile(file.read(), path, "exec", dont_inherit=True)
    folder = os.path.dirname(path)
    earlier_folder = os.getcwd()
    _script_folders.append(folder)
    # Our own `glife` must come before one that lies beside the script.
    sys.path.append(folder)
    os.chdir(folder)
    try:
        exec(code, {"__name__": "__main__", "__file__": path})
    finally:
        os.chdir(earlier_folder)
        sys.path.remove(folder)
        _script_folders.pop()


def help(name: str | os.PathLike[str]) -> None:
    """Show a web page in the user's browser, or without a window only say where it is."""
    path = _existing(_beside_script(name))
    show(path)
    if session.has_window:
        import pathlib
        import webbrowser

        webbrowser.open(pathlib.Path(path).as_uri())


def load(name: str | os.PathLike[str]) -> list[int]:
    """Return the cell list of a pattern file, with the top left of its cells at 0, 0."""
    scratch = session.scratch()
    scratch.description = {}
    scratch.post("open", file=_existing(os.path.abspath(name)))
    scratch.describe()
    values = scratch.cells()
    if values:
        x, y, _, _ = bounding_rect(values, scratch.stride)
        move(values, scratch.stride, -x, -y, 1, 0, 0, 1)
    return padded(values, scratch.stride)


def save(name: str | os.PathLike[str], file_format: str, remember: int = 0) -> None:
    """Write the current layer as `rle`, `rle.gz`, `mc` or `mc.gz`, whatever the name ends in."""
    extension = file_format.lower()
    if extension not in ("rle", "rle.gz", "mc", "mc.gz"):
        raise RuntimeError(f"save has no format {file_format!r}, only rle, rle.gz, mc and mc.gz.")
    tab = session.tab or session.attach()
    _write(tab, _beside_script(name), extension)
    tab.post("set_name", name=os.path.basename(name))
    tab.describe()


def store(cells: list[int], name: str | os.PathLike[str], description: str | None = None) -> None:
    """Write a cell list as RLE, with the current rule and generation."""
    generation = (session.tab or session.attach()).counts()[0]
    scratch = session.empty_scratch()
    scratch.put(*unpadded(cells))
    if generation:
        scratch.post("set_generation", generation=str(generation))
    _write(scratch, os.path.abspath(name), "rle")


def _write(world: World, path: str, extension: str) -> None:
    """Write a file in the format of `extension`. It replaces an earlier one only once it is whole."""
    folder, name = os.path.split(os.path.realpath(path))
    draft = os.path.join(folder, f".{name[:100]}.{os.getpid()}.{extension}")
    try:
        if not os.path.isdir(folder):
            raise RuntimeError(f"{path} cannot be written, since there is no folder {folder}.")
        _report(world.read("write", path=draft))
        if extension == "rle":
            _keep_golly_header(draft, has_position=world.is_bounded or bool(getoption("savexrle")))
        os.replace(draft, os.path.join(folder, name))
    except OSError as error:
        raise RuntimeError(f"{path} cannot be written: {error.strerror}.") from None
    finally:
        if os.path.exists(draft):
            os.remove(draft)


def _keep_golly_header(path: str, *, has_position: bool) -> None:
    """Drop what Golly would not write, since scripts read their files back by counting lines and words."""
    with builtins.open(path, "rb") as file:
        lines = file.readlines()
    dropped = (b"#N",) if has_position else (b"#N", b"#CXRLE")
    with builtins.open(path, "wb") as file:
        file.writelines(line.replace(b" Gen=0\n", b"\n") for line in lines if not line.startswith(dropped))


def getpath() -> str:
    """Return the path of the file that the current layer was opened from, or `""`."""
    tab = session.tab or session.attach()
    return (tab.description["path"] or "") if tab.path is None else tab.path


def getinfo() -> str:
    """Return the comments of the current layer, as the lines that RLE has for them."""
    lines = (session.tab or session.attach()).read("describe")["comments"]
    return "".join(f"#C {line}\n" for line in lines)


def getdir(name: str) -> str:
    """Return the folder `app`, `data`, `temp`, `rules`, `files` or `download`, with a separator at its end."""
    hello = session.connection.hello
    name = "files" if name in ("patterns", "scripts") else name
    if name == "temp" and name not in _chosen_folders:
        _chosen_folders[name] = os.environ.get("LIFEFIELD_SCRIPT_TEMP") or _new_temporary_folder()
    folders = {
        "app": hello["golly_folder"] or hello["data_folder"],
        "data": hello["data_folder"],
        "rules": hello["rules_folder"],
        "files": hello["scripts_folder"],
        "download": os.path.join(hello["data_folder"], "downloads"),
        **_chosen_folders,
    }
    if name not in folders:
        raise RuntimeError(f"There is no folder {name!r}, only app, data, temp, rules, files and download.")
    folder = os.path.abspath(folders[name])
    os.makedirs(folder, exist_ok=True)
    return os.path.join(folder, "")


def _new_temporary_folder() -> str:
    import shutil
    import tempfile

    folder = tempfile.mkdtemp(prefix="lifefield-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return folder


def setdir(name: str, folder: str | os.PathLike[str]) -> None:
    """Choose what `getdir` returns for `files` or `download`, for the rest of the script."""
    name = "files" if name == "patterns" else name
    if name not in ("files", "download"):
        raise RuntimeError(f"setdir cannot change the folder {name!r}, only files and download.")
    if not os.path.isdir(folder):
        raise RuntimeError(f"There is no folder {folder}.")
    _chosen_folders[name] = os.path.abspath(folder)


def appdir() -> str:
    """Return `getdir("app")`."""
    return getdir("app")


def datadir() -> str:
    """Return `getdir("data")`."""
    return getdir("data")
