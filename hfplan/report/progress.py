"""A count of the work done, for a player who is watching a terminal."""

import sys
import time
from collections.abc import Collection, Iterator
from contextlib import ExitStack
from typing import TYPE_CHECKING, TypeVar

from hfplan.report.console import console
from hfplan.report.spinner import spinner

if TYPE_CHECKING:
    from rich.progress import Progress

T = TypeVar("T")

_DELAY = 0.5  # seconds before it shows


class ProgressBar:
    """Call it with the work done and the total. It shows only once the work has taken a while."""

    def __init__(self, things: str = "searches") -> None:
        self._things = things
        self._started = time.monotonic()
        self._bar: Progress | None = None
        self._showing = ExitStack()

    def __call__(self, done: int, total: int) -> None:
        if sys.stderr.isatty() and time.monotonic() - self._started > _DELAY:
            bar = self._bar = self._bar or self._start()
            bar.update(bar.task_ids[0], completed=done, total=total, visible=True, refresh=True)

    def wipe(self) -> None:
        """Remove the bar, before anything else is written to the terminal."""
        self._showing.close()
        self._bar = None

    def _start(self) -> "Progress":
        from rich.progress import BarColumn, Progress

        bar = Progress(
            BarColumn(30),
            "{task.completed} of {task.total} {task.description}",
            console=console(stderr=True),
            auto_refresh=False,
            transient=True,
            redirect_stdout=False,
            redirect_stderr=False,
        )
        bar.add_task(self._things, visible=False)
        self._showing.enter_context(spinner.hidden())
        self._showing.enter_context(bar)
        bar.console.show_cursor(True)  # so that no way of stopping can leave it hidden
        return bar


def with_progress(items: Collection[T], things: str) -> Iterator[T]:
    progress = ProgressBar(things)
    try:
        for done, item in enumerate(items):
            progress(done, len(items))
            yield item
    finally:
        progress.wipe()
