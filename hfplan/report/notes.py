"""The notes under an answer."""

from collections.abc import Iterable

from hfplan.planning.notices import BOUNDED
from hfplan.report.prose import Line


def note_lines(notes: Iterable[str], complete: bool = True) -> list[Line]:
    return [Line(text, lead="Note: ") for text in (*notes, *[BOUNDED] * (not complete))]
