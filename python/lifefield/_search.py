"""The soup search, which runs as `lifefield search` in a process of its own."""

from __future__ import annotations

import json
import subprocess
import warnings
from dataclasses import dataclass

from . import _connection
from ._arguments import Path, digits, full_path, rule_text

# These are the options of `configure` that a search takes too. The data folder comes from the running program.
_SHARED_OPTIONS = ("--backend=", "--threads=", "--rules-dir=")


@dataclass(frozen=True)
class Find:
    """One kind of object that a search has found."""

    apgcode: str
    name: str | None
    count: int
    samples: list[str]
    """The ids of its first soups, for `World.from_soup_id`."""


@dataclass(frozen=True)
class Haul:
    """The results of a search, as `lifefield search --json` reports them."""

    rule: str
    symmetry: str
    root: str
    soups: int
    objects: int
    census: list[Find]
    """The kinds of object, with the commonest first."""


def search(
    soups: float,
    *,
    rule: Path | None = None,
    symmetry: str | None = None,
    root: str | None = None,
    first: int | None = None,
    out: Path | None = None,
) -> Haul:
    """Run soups until they settle, and count what they leave. The options are those of `lifefield search`.

    `out` names a haul, which is continued if it exists. It keeps the results after Ctrl+C too.
    """
    hello = _connection.shared().hello
    named = {
        "data-dir": hello["data_folder"],
        "soups": digits(soups),
        "rule": None if rule is None else rule_text(rule),
        "symmetry": symmetry,
        "root": root,
        "first": None if first is None else digits(first),
        "out": None if out is None else full_path(out),
    }
    options = [f"--{name}={value}" for name, value in named.items() if value is not None]
    options += [option for option in _connection.shared_options if option.startswith(_SHARED_OPTIONS)]
    report = json.loads(_output_of([hello["program"], "search", "--json", *options]))
    finds = [Find(row["apgcode"], row["name"], row["count"], row["samples"]) for row in report["census"]]
    return Haul(report["rule"], report["symmetry"], report["root"], report["soups"], report["objects"], finds)


def _output_of(command: list[str]) -> str:
    """Run the program, and turn what it says on standard error into warnings or an error."""
    with subprocess.Popen(
        command,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        encoding="utf-8",
        errors="replace",
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    ) as process:
        try:
            output, messages = process.communicate()
        except BaseException:
            # The search then writes its haul, except on Windows, where the one of up to 20 seconds ago remains.
            process.terminate()
            process.communicate()
            raise
    errors = []
    for line in messages.splitlines():
        kind, _, text = line.partition(": ")
        if kind == "warning":
            warnings.warn(text, stacklevel=3)
        elif kind == "error":
            errors.append(text)
    if process.returncode:
        cause = " ".join(errors) or f"The search has ended with status {process.returncode}. {messages}"
        raise _connection.LifefieldError(cause.strip(), "search")
    return output
