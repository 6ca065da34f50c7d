"""A count of the searches done, for a player who is watching a terminal."""

import sys
import time

_PATIENCE = 0.5  # seconds before it shows
_BAR = 30


class ProgressBar:
    def __init__(self) -> None:
        self._started = time.monotonic()
        self._drawn = 0

    def __call__(self, done: int, searches: int) -> None:
        if sys.stderr.isatty() and time.monotonic() - self._started > _PATIENCE:
            bar = ("#" * (_BAR * done // searches)).ljust(_BAR, ".")
            self._drawn = sys.stderr.write(f"\r{bar} {done} of {searches} searches")
            sys.stderr.flush()

    def wipe(self) -> None:
        """Before anything else is written to the terminal."""
        if self._drawn:
            sys.stderr.write(f"\r{' ' * (self._drawn - 1)}\r")
            sys.stderr.flush()
            self._drawn = 0
