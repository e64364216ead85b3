"""Puts a user's counts, paths and rules into the form that the program takes."""

from __future__ import annotations

import os
import re
from decimal import Decimal
from operator import index
from typing import Union

Path = Union[str, "os.PathLike[str]"]

_RULE_FILE = re.compile(r"\.(rule|table|tree)(:|$)", re.IGNORECASE)


def digits(count: float) -> str:
    """Return a count of any size as text. A float such as 1e6 will do, as long as it is exact."""
    if isinstance(count, float):
        if not count.is_integer() or count > 1 << 53:
            raise ValueError(f"The count {count} is no exact whole number. Write an int, such as 10**20.")
        count = int(count)
    if index(count) < 0:
        raise ValueError(f"A count cannot be negative, as {count} is.")
    # `str` refuses an int of more than 4,300 digits.
    return str(Decimal(index(count)))


def full_path(path: Path) -> str:
    """Return a path that means the same to the program, whose working folder may be another."""
    return os.path.join(os.getcwd(), os.path.expanduser(path))


def pattern_source(source: Path) -> str:
    """Return the full path of a file. Apgcodes and the library's names have no dots, and stay as they are."""
    text = os.fspath(source)
    return full_path(text) if "." in text or os.path.isfile(text) else text


def rule_text(rule: Path) -> str:
    """Return a rule, with the full path if it names a file. Any suffix for the world stays."""
    text = os.fspath(rule)
    return full_path(text) if _RULE_FILE.search(text) else text


def suffix_of(rule: Path) -> str | None:
    """Return what a rule says about the world, after its colon. A drive's colon has a path after it."""
    found = re.search(r":([^:/\\]+)$", os.fspath(rule))
    return found[1] if found else None
