"""The line to the `lifefield` program, which the modules `lifefield` and `golly` share.

A request is a line of JSON, followed by a payload of bytes if it has the field `bytes`, and so is a reply. The requests
are listed in `src/life/scripting/request.rs`. A *quiet* request has no reply, so it can wait in a queue. If it fails,
its error is raised by the next request that has a reply, which is then not carried out.
"""

from __future__ import annotations

import _signal  # type: ignore[import-not-found]  # `signal.signal` takes longer than a whole request.
import atexit
import contextlib
import json
import os
import sys
import threading
import time

from ._program import find_program

TYPE_CHECKING = False  # Importing `typing` would slow the start of every script.
if TYPE_CHECKING:
    import subprocess
    from collections.abc import Callable, Sequence
    from io import BufferedReader
    from typing import Any

PROTOCOL_VERSION = 1
# The program refuses a larger payload.
MOST_PAYLOAD_BYTES = 256 << 20
# The queue is sent once it is this long, so that the program works while Python does.
_QUEUE_BYTES = 1 << 16
# A signal that has not reached the program by then is taken to be lost.
_SIGNAL_SECONDS = 5

_encode_json = json.JSONEncoder(separators=(",", ":"), ensure_ascii=False, allow_nan=False).encode
_decode_json = json.JSONDecoder().raw_decode


class LifefieldError(RuntimeError):
    """The program refused a request, whose name is `op`."""

    def __init__(self, text: str, op: str | None = None) -> None:
        super().__init__(text)
        self.op = op


class ProgramError(LifefieldError):
    """The program is missing, is of another version, or has ended."""


def encode(op: str, payload: bytes | None = None, **fields: object) -> bytes:
    """Return a request as it is sent."""
    request = {"op": op, **fields}
    if payload is not None:
        if len(payload) > MOST_PAYLOAD_BYTES:
            raise LifefieldError(f"Lifefield takes at most {MOST_PAYLOAD_BYTES >> 20} MiB in one request.", op)
        request["bytes"] = len(payload)
    return _encode_json(request).encode("utf-8", "replace") + b"\n" + (payload or b"")


def _decode(line: str) -> Any:
    """Return the fields of a reply."""
    try:
        return _decode_json(line)[0]
    except ValueError:
        # `int` refuses a text of more than 4,300 digits, and a generation may have more.
        from decimal import Decimal

        return json.loads(line, parse_int=lambda digits: int(Decimal(digits)))


class Connection:
    """Sends requests and reads their replies. Any thread may use it, and Ctrl+C never cuts a message in two.

    `hello` is the program's reply to the first request. `release_cache` is called before each `call`, `fetch` and
    `post`: `golly` sets it in order to send the cells that it holds back, and to forget what it knows of the worlds.
    """

    def __init__(self, requests: int, replies: BufferedReader, process: subprocess.Popen[bytes] | None = None) -> None:
        """Greet the program. `requests` is a file descriptor, and `process` is given if Python started the program."""
        self._requests = requests
        self._replies = replies
        self._process = process
        self._lock = threading.RLock()
        self._queue: list[bytes] = []
        self._queued_bytes = 0
        self._busy_thread: int | None = None
        self._is_interrupt_due = False
        self._is_waiting = False
        # Whether the program has been sent a signal to stop, and has not yet answered a request with `stopped`.
        self._is_stop_unanswered = False
        self._abandoned_replies = 0
        self._main_thread = threading.main_thread().ident
        self.is_closed = False
        self.is_stopped = False
        self.release_cache: Callable[[], None] | None = None
        self.hello: dict[str, Any] = self.call("hello")
        if self.hello["protocol"] != PROTOCOL_VERSION:
            self.close()
            raise ProgramError(
                f"The Python package speaks protocol {PROTOCOL_VERSION}, but Lifefield {self.hello['version']} speaks "
                f"protocol {self.hello['protocol']}. Install both from the same version."
            )

    def call(self, op: str, payload: bytes | None = None, **fields: object) -> Any:
        """Return the value of the reply to a request."""
        return self.fetch(op, payload, **fields)[0]

    def fetch(self, op: str, payload: bytes | None = None, **fields: object) -> tuple[Any, bytes]:
        """Return the value and the payload of the reply to a request."""
        if self.release_cache:
            self.release_cache()
        return self.exchange(encode(op, payload, **fields))

    def post(self, op: str, payload: bytes | None = None, **fields: object) -> None:
        """Queue a quiet request."""
        if self.release_cache:
            self.release_cache()
        self.enqueue(encode(op, payload, quiet=True, **fields))

    def enqueue(self, request: bytes) -> None:
        """Queue a quiet request that is already encoded. A finaliser may call this, even during another request."""
        self._queue.append(request)
        self._queued_bytes += len(request)
        if self._queued_bytes > _QUEUE_BYTES:
            self.flush()

    def flush(self) -> None:
        """Send the queue, without waiting for the program to carry it out."""
        if self._queue and self._busy_thread != threading.get_ident():
            self._transfer(b"")

    def exchange(self, request: bytes) -> tuple[Any, bytes]:
        """Send the queue and a request that is already encoded, and return the value and the payload of the reply."""
        reply, payload = self._transfer(request)
        if "error" in reply:
            raise LifefieldError(reply["error"], reply.get("op"))
        if "stopped" in reply:
            if self._process:
                raise KeyboardInterrupt
            self.stop_script()
            # The script has had its one interrupt, and is now tidying up.
            return self.exchange(request)
        return reply.get("value"), payload

    def stop_script(self, *_signal_arguments: object) -> None:
        """Raise KeyboardInterrupt, once, in a script that Lifefield runs. This is also the handler of SIGINT."""
        if self._busy_thread == threading.get_ident():
            self._is_interrupt_due = True
        elif not self.is_stopped:
            self.is_stopped = True
            # Until the program knows this, it cuts runs short.
            self._queue.append(encode("note_stop", quiet=True))
            raise KeyboardInterrupt

    def close(self) -> None:
        """End the program if Python started it. It first carries out the queue."""
        if not self.is_closed:
            with contextlib.suppress(ProgramError):
                self.flush()
        self.is_closed = True
        if self.release_cache:
            self.release_cache()
        if self._process:
            import subprocess

            process, self._process = self._process, None
            try:
                process.communicate(timeout=0 if self._abandoned_replies else 60)
            except subprocess.TimeoutExpired:
                process.kill()
                process.communicate()

    def _transfer(self, request: bytes) -> tuple[dict[str, Any], bytes]:
        """Send the queue and `request`, and read a reply unless `request` is empty."""
        thread = threading.get_ident()
        with self._lock:
            if self.is_closed:
                raise ProgramError("The Lifefield program has ended, and its worlds with it.")
            if self._busy_thread is not None:
                raise LifefieldError("Lifefield cannot be called from a signal handler or a finaliser.")
            # Outside Lifefield the handler belongs to the user or to Jupyter, so it is only borrowed.
            borrows = self._process and thread == self._main_thread and callable(_signal.getsignal(_signal.SIGINT))
            handler = _signal.signal(_signal.SIGINT, self._defer_interrupt) if borrows else None
            try:
                self._busy_thread = thread
                if self._is_stop_unanswered:
                    self._use_up_stop()
                self._write(request)
                return self._read() if request else ({}, b"")
            except (BrokenPipeError, EOFError):
                raise self._ended() from None
            except BaseException:
                # Only a wait can be given up. After anything else, nobody knows where the next message starts.
                self.is_closed = not self._is_waiting
                raise
            finally:
                self._busy_thread = None
                self._is_waiting = False
                if handler:
                    _signal.signal(_signal.SIGINT, handler)
                if self._is_interrupt_due:
                    self._is_interrupt_due = False
                    (handler or self.stop_script)(_signal.SIGINT, None)

    def _defer_interrupt(self, *_signal_arguments: object) -> None:
        """Hold Ctrl+C back until the reply has come, and have the work cut short. A second one gives up waiting."""
        if self._is_interrupt_due and self._is_waiting:
            self._is_interrupt_due = False
            raise KeyboardInterrupt
        self._is_interrupt_due = True
        # Until the program has said hello, the signal would end it. On Windows no signal reaches it.
        if sys.platform != "win32" and self._process and hasattr(self, "hello") and not self._is_stop_unanswered:
            with contextlib.suppress(OSError):
                os.killpg(self._process.pid, _signal.SIGINT)
                self._is_stop_unanswered = True

    def _use_up_stop(self) -> None:
        """Keep a signal that came too late for its request from cutting a later one short."""
        deadline = time.monotonic() + _SIGNAL_SECONDS
        while self._is_stop_unanswered and time.monotonic() < deadline:
            os.write(self._requests, encode("check"))
            self._read()
        self._is_stop_unanswered = False

    def _write(self, request: bytes) -> None:
        # Other threads may add to the queue meanwhile.
        parts = self._queue[:]
        del self._queue[: len(parts)]
        self._queued_bytes = 0
        parts.append(request)
        data = b"".join(parts)
        try:
            written = os.write(self._requests, data)
            while written < len(data):
                written += os.write(self._requests, memoryview(data)[written:])
        except OSError as error:
            # Windows reports a closed pipe as an invalid argument.
            raise BrokenPipeError from error

    def _read(self) -> tuple[dict[str, Any], bytes]:
        """Return the reply to the latest request, after skipping those that nobody waited for."""
        self._abandoned_replies += 1
        while True:
            self._is_waiting = True
            self._replies.peek(1)
            self._is_waiting = False
            line = self._replies.readline()
            if not line.endswith(b"\n"):
                raise EOFError
            try:
                reply = _decode(line.decode())
            except ValueError:
                raise ProgramError(f"The program's reply cannot be read: {line[:80]!r}") from None
            payload = b""
            if "bytes" in reply:
                payload = self._replies.read(reply["bytes"])
                if len(payload) < reply["bytes"]:
                    raise EOFError
            if "stopped" in reply:
                self._is_stop_unanswered = False
            self._abandoned_replies -= 1
            if not self._abandoned_replies:
                return reply, payload

    def _ended(self) -> ProgramError:
        self.is_closed = True
        self._abandoned_replies = 0
        process = self._process
        self.close()
        if process is None:
            return ProgramError("The Lifefield program has ended.")
        return ProgramError(
            f"The Lifefield program has ended with status {process.returncode}; its standard error may say why. "
            "Python needs Lifefield 0.2 or later."
        )


_shared: Connection | None = None
# The options of the command line with which `shared` starts the program.
shared_options: list[str] = []
_shared_lock = threading.RLock()


def start(options: Sequence[str] = ()) -> Connection:
    """Start `lifefield serve` with options of its command line, and return a connection of its own."""
    import subprocess

    program = find_program()
    if program is None:
        raise ProgramError("The lifefield program was not found. Put it on the PATH, or name it in LIFEFIELD_PROGRAM.")
    # In a process group of its own, the program and its worlds outlive a Ctrl+C that is meant for Python.
    flags = getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0) | getattr(subprocess, "CREATE_NO_WINDOW", 0)
    try:
        process: Any = subprocess.Popen(
            [program, "serve", *options],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            start_new_session=os.name == "posix",
            creationflags=flags,
        )
    except OSError as error:
        raise ProgramError(f"The program {program} cannot be started: {error.strerror}.") from None
    return Connection(process.stdin.fileno(), process.stdout, process)


def shared() -> Connection:
    """Return the connection that all modules share. Outside Lifefield, this starts the program unless it is running."""
    with _shared_lock:
        if _shared is None or (_shared.is_closed and _shared.hello["host"] == "pipe"):
            return share(start(shared_options))
        return _shared


def existing() -> Connection | None:
    """Return the shared connection if it is open."""
    return None if _shared is None or _shared.is_closed else _shared


def share(connection: Connection) -> Connection:
    """Make `connection` the one that `shared` returns."""
    global _shared
    _shared = connection
    return connection


@atexit.register
def _close_shared() -> None:
    if _shared:
        _shared.close()


def _forget_after_fork() -> None:
    """Keep a forked child off its parent's pipes. It starts a program of its own if it needs one."""
    global _shared, _shared_lock
    if _shared and not _shared.is_closed:
        _shared.is_closed = True
        _shared._process = None
        _shared._lock = threading.RLock()
        _shared.close()
        # The program could not tell that Python has ended while a child still held the pipes.
        nothing = os.open(os.devnull, os.O_RDWR)
        for pipe in (_shared._requests, _shared._replies.fileno()):
            os.dup2(nothing, pipe, inheritable=False)
        os.close(nothing)
    _shared = None
    _shared_lock = threading.RLock()


if sys.platform != "win32":
    os.register_at_fork(after_in_child=_forget_after_fork)
