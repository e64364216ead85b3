"""Tells the user things, asks questions, and ends the script. Outside Lifefield, Python's own streams are used."""

from __future__ import annotations

import re
import sys
from os import PathLike, getcwd, path, sep

from ._session import session


class ScriptExit(SystemExit, KeyboardInterrupt):
    """Ends a script without an error. Golly raises KeyboardInterrupt for that, and some scripts catch it."""


def _is_outside() -> bool:
    return bool(session.connection.hello["host"] == "pipe")


def _checked(text: str) -> str:
    if not isinstance(text, str):
        raise TypeError(f"A message must be a string, not {type(text).__name__}.")
    return text


def _ask(prompt_outside: str, **question: object) -> str | None:
    """Return the answer, or `None` if the user cancels."""
    if not _is_outside():
        sys.stdout.flush()
        answer: str | None = session.call("ask", question=question)
        return answer
    try:
        return input(prompt_outside)
    except EOFError:
        return None


def show(text: str) -> None:
    """Replace the script's line of status."""
    if _is_outside():
        if _checked(text).strip():
            _print_outside(text)
    else:
        sys.stdout.flush()
        session.post("show", text=_checked(text))
        session.connection.flush()


def error(text: str) -> None:
    """Replace the script's line of status, and go on."""
    show(text)


def exit(text: str = "") -> None:
    """End the script, and leave a message if there is one."""
    if _checked(text):
        show(text)
    raise SystemExit if _is_outside() else ScriptExit


def note(text: str, can_cancel: int = 1) -> None:
    """Show a message, and wait until the user has read it. Cancelling stops the script."""
    _tell(_checked(text), is_warning=False, can_cancel=bool(can_cancel))


def warn(text: str, can_cancel: int = 1) -> None:
    """Show a warning, and wait until the user has read it. Cancelling stops the script."""
    _tell(_checked(text), is_warning=True, can_cancel=bool(can_cancel))


def _tell(text: str, *, is_warning: bool, can_cancel: bool) -> None:
    if _is_outside():
        _print_outside(text)
    elif _ask("", kind="note", text=text, is_warning=is_warning, can_cancel=can_cancel) is None and can_cancel:
        raise KeyboardInterrupt


def getstring(prompt: str, initial: str = "", title: str = "") -> str:
    """Return the text that the user types. Cancelling stops the script."""
    prompt_outside = f"{prompt} [{initial}] " if initial else f"{prompt} "
    answer = _ask(prompt_outside, kind="text", prompt=_checked(prompt), initial=_checked(initial), title=title)
    if answer is None:
        raise KeyboardInterrupt
    return answer or (initial if _is_outside() else "")


def query(question: str, details: str, yes: str = "Yes", no: str = "No", cancel: str = "Cancel") -> str:
    """Return the label of the button that the user chooses. There is no third button if `cancel` is empty."""
    labels = [label for label in (yes, no, cancel) if label]
    prompt_outside = f"{question} {details} ({'/'.join(labels)}) "
    while True:
        answer = _ask(prompt_outside, kind="choice", prompt=question, details=details, labels=labels)
        if answer is None and not cancel:
            raise KeyboardInterrupt
        for label in labels:
            if label.lower() == (cancel if answer is None else answer).strip().lower():
                return label


def opendialog(
    title: str = "Choose a file",
    file_types: str = "",
    folder: str | PathLike[str] = "",
    name: str = "",
    must_exist: int = 1,
) -> str:
    """Return the path of a file that the user chooses, or of a folder if `file_types` is `dir`, or `""`."""
    start = path.abspath(folder or getcwd())
    if file_types == "dir":
        chosen = _ask(f"{title}: ", kind="folder", title=title, folder=start)
        return path.abspath(chosen).rstrip(sep) + sep if chosen else ""
    chosen = _ask(f"{title}: ", kind="open_file", title=title, extensions=_extensions(file_types), folder=start)
    return path.abspath(chosen) if chosen else ""


def savedialog(
    title: str = "Choose where to save",
    file_types: str = "",
    folder: str | PathLike[str] = "",
    name: str = "",
    overwrites_unasked: int = 0,
) -> str:
    """Return the path under which the user wants a file to be saved, or `""`."""
    start = path.abspath(folder or getcwd())
    extensions = _extensions(file_types)
    chosen = _ask(f"{title}: ", kind="save_file", title=title, extensions=extensions, folder=start, name=name)
    return path.abspath(chosen) if chosen else ""


def _extensions(file_types: str) -> list[str]:
    """Return the extensions in a filter such as `RLE (*.rle)|*.rle;*.rle.gz`, or none if any file will do."""
    parts = file_types.split("|")
    patterns = [pattern.strip() for part in parts[1::2] or parts for pattern in part.split(";")]
    matches = [re.fullmatch(r".*\.(\w+)", pattern) for pattern in patterns]
    return list(dict.fromkeys(match[1] for match in matches if match)) if all(matches) else []


def check(is_on: int) -> None:
    """Do nothing: in Lifefield the user cannot change the world or the layer between two calls anyway."""


def _print_outside(text: str) -> None:
    """Print a message with its control characters escaped, since a terminal would act on them."""
    escaped = (letter if letter.isprintable() or letter in "\n\t" else ascii(letter)[1:-1] for letter in text)
    print("".join(escaped), file=sys.stderr)
