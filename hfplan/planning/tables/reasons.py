"""Why a place is out of reach, in a sentence for a row or a word for a matrix."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from hfplan.planning.routes.diagnosis import Diagnosis
from hfplan.planning.routes.trip import Trip
from hfplan.rulebook.citations import LIFTOFF
from hfplan.rulebook.violation import Violation

_WORDS = {
    "H6a": "size",
    "1B4b": "size",
    "H5c": "thrust",
    "H5d": "fuel",
    "D1": "turns",
    "B7h": "season",
    "H7": "risk",
    "H10": "risk",
}
_MENDS_WITH_FIGURES = ("H5d", "D1", "B7h")  # the others would say the same on every row

WORDS_LEGEND = (
    'Where there is no route, a word says what stands in the way. "size" is a site too large to'
    ' land on or leave, and "far" is out of range. Leave out --matrix for sentences.'
)


class Reason(NamedTuple):
    word: str
    sentence: str


_FAR = Reason("far", "Out of range, within the limits of this table.")


class Reasons:
    """Says why places are out of reach. Unless `thorough`, it makes no further search."""

    def __init__(self, trip: Trip, thorough: bool) -> None:
        self._trip, self._thorough = trip, thorough
        self._obstacles = Diagnosis(trip)

    def why(self, spaces: Sequence[str]) -> Reason:
        if self._stranded:
            return self._stranded
        glances = [self._obstacles.at_a_glance(space) for space in spaces]
        if all(glances):
            return self._reason(min(zip(spaces, glances, strict=True), key=self._size)[1])
        causes = self._obstacles.causes(*spaces) if self._thorough else []
        return self._reason(causes) if causes else _FAR

    def _size(self, glance: tuple[str, object]) -> int:
        return self._trip.board[glance[0]].size

    @cached_property
    def _stranded(self) -> Reason | None:
        causes = self._obstacles.at_a_glance(self._trip.origin)
        return self._reason(causes) if causes else None

    def _reason(self, causes: Sequence[Violation]) -> Reason:
        edition = self._trip.situation.edition
        told = (c if c.rule in _MENDS_WITH_FIGURES else replace(c, mend=None) for c in causes)
        word = {**_WORDS, edition.cite(LIFTOFF): "size"}.get(causes[0].rule, "no")
        return Reason(word, " ".join(str(edition.restate(cause)) for cause in told))
