"""A count of the work done, for a player who is watching a terminal."""

import sys
import time
from collections.abc import Collection, Iterator
from typing import TypeVar

T = TypeVar("T")

_PATIENCE = 0.5  # seconds before it shows
_BAR = 30


class ProgressBar:
    def __init__(self, things: str = "searches") -> None:
        self._things = things
        self._started = time.monotonic()
        self._drawn = 0

    def __call__(self, done: int, total: int) -> None:
        if sys.stderr.isatty() and time.monotonic() - self._started > _PATIENCE:
            bar = ("#" * (_BAR * done // total)).ljust(_BAR, ".")
            self._drawn = sys.stderr.write(f"\r{bar} {done} of {total} {self._things}")
            sys.stderr.flush()

    def wipe(self) -> None:
        """Before anything else is written to the terminal."""
        if self._drawn:
            sys.stderr.write(f"\r{' ' * (self._drawn - 1)}\r")
            sys.stderr.flush()
            self._drawn = 0


def with_progress(items: Collection[T], things: str) -> Iterator[T]:
    progress = ProgressBar(things)
    try:
        for done, item in enumerate(items):
            progress(done, len(items))
            yield item
    finally:
        progress.wipe()
