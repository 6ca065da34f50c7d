"""The program's standard streams, and what it does when it is told to stop."""

import errno
import io
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TextIO

_CLOSED_PIPE = (errno.EPIPE, errno.EINVAL) if os.name == "nt" else (errno.EPIPE,)


class _Pipe(io.FileIO):
    """An output that turns into the null device once its reader has gone."""

    def write(self, data: Any, /) -> int:
        try:
            return super().write(data)
        except OSError as error:
            if error.errno not in _CLOSED_PIPE:
                raise
        with open(os.devnull, "wb") as null:
            os.dup2(null.fileno(), self.fileno())
        return len(data)


def outlive_closed_pipes() -> None:
    """Let a command finish its work, and exit with its true status, though nothing reads it."""
    for name in ("stdout", "stderr"):
        if (stream := getattr(sys, name)) is getattr(sys, f"__{name}__"):
            setattr(sys, name, _reopened(stream))


def _reopened(stream: TextIO) -> TextIO:
    if stream.isatty():
        return stream
    raw = _Pipe(stream.fileno(), "w", closefd=False)
    by_line = bool(stream.line_buffering or getattr(stream, "write_through", False))
    return io.TextIOWrapper(io.BufferedWriter(raw), stream.encoding, line_buffering=by_line)


def redirect_as_utf8() -> None:
    """Make pipes and redirected files UTF-8, for which Windows would use a code page."""
    if os.name == "nt" and not os.environ.get("PYTHONIOENCODING"):
        for stream in (sys.stdin, sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper) and not stream.isatty():
                stream.reconfigure(encoding="utf-8")


class _Stopped(BaseException):
    """A signal has asked the program to end. The argument is the signal's number."""


@contextmanager
def unwinding_on_signals() -> Iterator[None]:
    """SIGTERM and SIGHUP clear up as Ctrl-C does, and then end the program as they would have."""

    def stop(number: int, _: object) -> None:
        raise _Stopped(number)

    known = (getattr(signal, name, None) for name in ("SIGTERM", "SIGHUP"))
    caught = [each for each in known if each and signal.getsignal(each) == signal.SIG_DFL]
    for each in caught:
        signal.signal(each, stop)
    try:
        yield
    except _Stopped as stopped:
        signal.signal(stopped.args[0], signal.SIG_DFL)
        signal.raise_signal(stopped.args[0])
    finally:
        for each in caught:
            signal.signal(each, signal.SIG_DFL)
