"""A count of the searches done, for a player who is watching a terminal."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

from hfplan.planning.tables.routes import Progress

_PATIENCE = 0.5  # seconds before it shows
_BAR = 30
_WIPE = "\r" + " " * 60 + "\r"


@contextmanager
def progress_bar() -> Iterator[Progress | None]:
    if not sys.stderr.isatty():
        yield None
        return
    started = time.monotonic()

    def draw(done: int, searches: int) -> None:
        if done == searches:
            sys.stderr.write(_WIPE)
        elif time.monotonic() - started > _PATIENCE:
            bar = ("#" * (_BAR * done // searches)).ljust(_BAR, ".")
            sys.stderr.write(f"{bar} {done} of {searches} searches\r")
        sys.stderr.flush()

    try:
        yield draw
    except BaseException:
        sys.stderr.write(_WIPE)
        raise
