"""A sign of life for a player who is watching a terminal, during work that cannot count itself."""

import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

_DELAY = 1.0  # seconds of silence before it shows
_INTERVAL = 0.2
_FRAMES = "|/-\\"


class Spinner:
    """Shows on standard error, which it shares with whatever is written inside `hidden`."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._hiders = 0
        self._silent_since = 0.0
        self._shown = ""

    @contextmanager
    def running(self) -> Iterator[None]:
        """Spin whenever the block has been silent for a second."""
        if not sys.stderr.isatty():
            yield
            return
        self._silent_since = time.monotonic()
        finished = threading.Event()
        threading.Thread(target=self._spin, args=[finished], daemon=True).start()
        try:
            yield
        finally:
            with self._lock:
                finished.set()
                self._draw("")

    @contextmanager
    def hidden(self) -> Iterator[None]:
        """Leave the terminal to a block that writes to it or waits for the player."""
        with self._lock:
            self._hiders += 1
            self._draw("")
        try:
            yield
        finally:
            self._silent_since = time.monotonic()
            with self._lock:
                self._hiders -= 1

    def _spin(self, finished: threading.Event) -> None:
        while not finished.wait(_INTERVAL):
            with self._lock:
                seconds = time.monotonic() - self._silent_since
                if seconds >= _DELAY and not self._hiders and not finished.is_set():
                    frame = _FRAMES[int(seconds / _INTERVAL) % len(_FRAMES)]
                    self._draw(f"{frame} Working for {int(seconds)} s. Ctrl-C stops it.")

    def _draw(self, text: str) -> None:
        if text or self._shown:
            with suppress(OSError):  # the terminal has been closed
                # No escape codes, which an old Windows console would print.
                sys.stderr.write(f"\r{text:{len(self._shown)}}\r")
                sys.stderr.flush()
            self._shown = text


spinner = Spinner()
