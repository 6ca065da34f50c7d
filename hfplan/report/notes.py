"""The notes under an answer."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from hfplan.planning.notices import BOUNDED
from hfplan.report.prose import Line

# The notes that earlier answers gave, and those of this one.
_said: ContextVar[tuple[set[str], set[str]] | None] = ContextVar("said", default=None)


def note_lines(notes: Iterable[str], complete: bool = True) -> list[Line]:
    earlier, now = _said.get() or (set(), set())
    fresh = [text for text in notes if text not in earlier]
    now.update(fresh)
    return [Line(text, lead="Note: ") for text in (*fresh, *([] if complete else [BOUNDED]))]


@contextmanager
def saying_once(told: set[str]) -> Iterator[None]:
    """Leave out the notes in `told`, and add to it those that are given inside the block."""
    now: set[str] = set()
    token = _said.set((told, now))
    try:
        yield
    finally:
        _said.reset(token)
        told |= now
