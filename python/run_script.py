"""Runs a user's script for the `lifefield` program, which starts `python run_script.py SCRIPT`.

Requests go out on standard output and replies come in on standard input. The program unpacks this file and the modules
into a temporary folder, and creates the file `stop` there when the user stops the script.
"""

from __future__ import annotations

import io
import os
import signal
import sys
import threading
import time
import types

# Python leaves this folder out of the path if PYTHONSAFEPATH is set.
FOLDER = os.path.dirname(os.path.abspath(__file__))
if FOLDER not in sys.path:
    sys.path.insert(0, FOLDER)

from lifefield._connection import Connection, LifefieldError, ProgramError, encode, share  # noqa: E402

POLL_SECONDS = 0.05
# A longer text is sent in pieces, since a request's line has a limit.
PRINT_CHARACTERS = 1 << 20


class Output(io.RawIOBase):
    """The script's standard output, which the program prints or shows."""

    def __init__(self, connection: Connection) -> None:
        import codecs

        self._connection = connection
        self._decoder = codecs.getincrementaldecoder("utf-8")("replace")

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        """Return the descriptor that child processes may write to, which leads to standard error."""
        return 1

    def write(self, data: bytes) -> int:  # type: ignore[override]
        if self._connection.is_closed:
            return os.write(1, data)
        text = self._decoder.decode(bytes(data))
        for start in range(0, len(text), PRINT_CHARACTERS):
            self._connection.enqueue(encode("print", text=text[start : start + PRINT_CHARACTERS], quiet=True))
        self._connection.flush()
        return len(data)


class Input(io.RawIOBase):
    """The script's standard input, each line of which is the answer to a question."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._unread = b""

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: memoryview) -> int:  # type: ignore[override]
        if not self._unread:
            line = self._ask("")
            self._unread = b"" if line is None else line.encode() + b"\n"
        count = min(len(buffer), len(self._unread))
        buffer[:count] = self._unread[:count]
        self._unread = self._unread[count:]
        return count

    def input(self, prompt: object = "") -> str:
        """Replace the built-in `input`, so that the prompt is part of the question."""
        line = self._ask(str(prompt))
        if line is None:
            raise EOFError("The question got no answer.")
        return line

    def _ask(self, prompt: str) -> str | None:
        sys.stdout.flush()
        question = {"kind": "text", "prompt": prompt, "initial": "", "title": ""}
        try:
            answer: str | None = self._connection.call("ask", question=question)
        except LifefieldError as error:
            # The question itself fails only at the end of the program's standard input.
            if error.op != "ask":
                raise
            return None
        return answer


def connect() -> Connection:
    """Take the two pipes for the connection alone, so that nothing that the script writes or reads can disturb it."""
    requests = os.dup(1)
    replies = os.dup(0)
    os.dup2(2, 1)
    nothing = os.open(os.devnull, os.O_RDONLY)
    os.dup2(nothing, 0)
    os.close(nothing)
    if sys.platform == "win32":
        import msvcrt

        msvcrt.setmode(requests, os.O_BINARY)
        msvcrt.setmode(replies, os.O_BINARY)
    connection = share(Connection(requests, open(replies, "rb")))  # noqa: SIM115
    signal.signal(signal.SIGINT, connection.stop_script)
    threading.Thread(target=watch, args=(replies, os.getppid()), daemon=True).start()
    return connection


def watch(replies: int, parent: int) -> None:
    """Interrupt a script that computes or sleeps when the user stops it, and end it if the program has gone."""
    has_interrupted = False
    while is_program_alive(replies, parent):
        if not has_interrupted and os.path.exists(os.path.join(FOLDER, "stop")):
            has_interrupted = True
            if sys.platform == "win32":
                signal.raise_signal(signal.SIGINT)
            else:
                signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGINT)
        time.sleep(POLL_SECONDS)
    os._exit(1)


def is_program_alive(replies: int, parent: int) -> bool:
    """Tell by the parent, or by the pipe on Windows, where an orphan keeps its parent's number."""
    if sys.platform == "win32":
        import _winapi
        import msvcrt

        try:
            _winapi.PeekNamedPipe(msvcrt.get_osfhandle(replies), 0)
        except OSError:
            return False
        return True
    else:
        return os.getppid() == parent


def redirect_streams(connection: Connection) -> None:
    """Send `print` and `input` through the program."""
    import builtins

    answers = Input(connection)
    builtins.input = answers.input
    sys.stdin = io.TextIOWrapper(io.BufferedReader(answers), "utf-8")
    # Unlike a buffered writer, a text wrapper does not send a line again after an interrupt.
    sys.stdout = io.TextIOWrapper(Output(connection), "utf-8", "replace", "\n", line_buffering=True)  # type: ignore[type-var,unused-ignore]
    if isinstance(sys.stderr, io.TextIOWrapper):
        sys.stderr.reconfigure(encoding="utf-8", errors="backslashreplace")


def run(path: str) -> None:
    """Run a script as the main module, in its own folder."""
    with open(path, "rb") as file:
        code = compile(file.read(), path, "exec", dont_inherit=True)
    os.chdir(os.path.dirname(path))
    sys.path.insert(sys.path.index(FOLDER) + 1, os.path.dirname(path))
    module = types.ModuleType("__main__")
    module.__file__ = path
    sys.modules["run_script"] = sys.modules["__main__"]
    sys.modules["__main__"] = module
    exec(code, module.__dict__)


def describe(error: BaseException) -> str:
    """Return an error's traceback without the frames of our own modules."""
    import traceback

    summary = traceback.TracebackException.from_exception(error)
    link: traceback.TracebackException | None = summary
    while link:
        link.stack[:] = [frame for frame in link.stack if not frame.filename.startswith(FOLDER + os.sep)]
        link = link.__cause__ or link.__context__
    return "".join(summary.format()).replace("lifefield._connection.", "")


def ending_of(connection: Connection, path: str) -> dict[str, object]:
    """Run a script, and return the fields of the request `end`."""
    try:
        try:
            run(path)
        except SystemExit as request:
            if isinstance(request.code, int) and request.code:
                return {"status": request.code if abs(request.code) < 1 << 31 else 1}
            if request.code:
                return {"traceback": f"{request.code}\n"}
        connection.call("check")
    except KeyboardInterrupt:
        return {"stopped": True}
    except BaseException as error:
        return {"traceback": describe(error)}
    return {}


def main() -> None:
    """Connect, run the script, and tell the program how it ended."""
    connection = connect()
    # Python processes that the script starts can then find the program.
    os.environ["LIFEFIELD_PROGRAM"] = connection.hello["program"]
    os.environ["LIFEFIELD_SCRIPT_TEMP"] = os.path.join(FOLDER, "temp")
    sys.argv = [os.path.abspath(sys.argv[1]), *sys.argv[2:]]
    redirect_streams(connection)
    output = sys.stdout
    try:
        ending = ending_of(connection, sys.argv[0])
        connection.is_stopped = True
    except KeyboardInterrupt:
        ending = {"stopped": True}
    try:
        if not output.closed:
            output.flush()
        connection.post("end", None, **ending)
        connection.close()
    except ProgramError:
        sys.exit(1)


if __name__ == "__main__":
    main()
