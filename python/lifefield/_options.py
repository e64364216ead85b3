"""The options with which Python starts the program."""

from __future__ import annotations

from typing import Iterable, Literal

from . import _connection
from ._arguments import Path, full_path


def configure(
    *,
    backend: Literal["auto", "gpu", "cpu"] | None = None,
    algorithm: Literal["auto", "tiles", "hashlife"] | None = None,
    threads: int | None = None,
    memory: int | str | None = None,
    data_dir: Path | None = None,
    rules_dirs: Iterable[Path] = (),
) -> None:
    """Start the program with these options of its command line. It must come before the first world.

    In a script that Lifefield runs, the program is running already, and this does nothing.
    """
    if isinstance(rules_dirs, str):
        rules_dirs = [rules_dirs]
    named = {"backend": backend, "algorithm": algorithm, "threads": threads, "memory": memory}
    options = [f"--{name}={value}" for name, value in named.items() if value is not None]
    if data_dir is not None:
        options.append(f"--data-dir={full_path(data_dir)}")
    options += [f"--rules-dir={full_path(folder)}" for folder in rules_dirs]

    running = _connection.existing()
    if running is None:
        _connection.share(_connection.start(options))
        _connection.shared_options = options
    elif running.hello["host"] == "pipe" and options != _connection.shared_options:
        raise _connection.LifefieldError(
            "The program is already running with other options. Call configure before the first world, "
            "which in a notebook takes a restart of the kernel."
        )
