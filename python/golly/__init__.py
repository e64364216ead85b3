"""Golly's functions for scripts, carried out by Lifefield. See `docs/scripts.md` for what differs.

As in Golly, y grows downwards, a rectangle is `[x, y, width, height]` or `[]`, and a mistake raises RuntimeError.
Outside Lifefield, the first call starts the program without a window.
"""

from ._cell_lists import join, parse, transform
from ._cells import evolve, getcell, getcells, getrect, hash, new, putcells, setcell
from ._control import (
    empty,
    getalgo,
    getbase,
    getgen,
    getheight,
    getpop,
    getrule,
    getstep,
    getwidth,
    numalgos,
    numstates,
    reset,
    run,
    setalgo,
    setbase,
    setgen,
    setrule,
    setstep,
    step,
)
from ._events import doevent, dokey, getevent, getkey, getxy
from ._files import appdir, datadir, getdir, getinfo, getpath, help, load, open, save, setdir, store
from ._layers import (
    addlayer,
    clone,
    dellayer,
    duplicate,
    getlayer,
    getname,
    maxlayers,
    movelayer,
    numlayers,
    setlayer,
    setname,
)
from ._messages import check, error, exit, getstring, note, opendialog, query, savedialog, show, warn
from ._options import getcolor, getcolors, getcursor, getoption, setcolor, setcolors, setcursor, setoption
from ._selection import (
    advance,
    clear,
    copy,
    cut,
    flip,
    getclip,
    getclipstr,
    getselrect,
    paste,
    randfill,
    rotate,
    select,
    setclipstr,
    shrink,
)
from ._system import geturl, os, overlay, ovtable, sound
from ._view import autoupdate, fit, fitsel, getmag, getpos, getview, setmag, setpos, setview, update, visrect

__all__ = [
    "addlayer", "advance", "appdir", "autoupdate", "check", "clear", "clone", "copy", "cut", "datadir", "dellayer",
    "doevent", "dokey", "duplicate", "empty", "error", "evolve", "exit", "fit", "fitsel", "flip", "getalgo", "getbase",
    "getcell", "getcells", "getclip", "getclipstr", "getcolor", "getcolors", "getcursor", "getdir", "getevent",
    "getgen", "getheight", "getinfo", "getkey", "getlayer", "getmag", "getname", "getoption", "getpath", "getpop",
    "getpos", "getrect", "getrule", "getselrect", "getstep", "getstring", "geturl", "getview", "getwidth", "getxy",
    "hash", "help", "join", "load", "maxlayers", "movelayer", "new", "note", "numalgos", "numlayers", "numstates",
    "open", "opendialog", "os", "overlay", "ovtable", "parse", "paste", "putcells", "query", "randfill", "reset",
    "rotate", "run", "save", "savedialog", "select", "setalgo", "setbase", "setcell", "setclipstr", "setcolor",
    "setcolors", "setcursor", "setdir", "setgen", "setlayer", "setmag", "setname", "setoption", "setpos", "setrule",
    "setstep", "setview", "show", "shrink", "sound", "step", "store", "transform", "update", "visrect", "warn",
]  # fmt: skip


def __getattr__(name: str) -> object:
    raise AttributeError(f"Lifefield's module golly has no function {name}.")
