"""One rule, in plain words."""

import json
from typing import NamedTuple

from hfplan.files.names import squashed


class OpenPoint(NamedTuple):
    """Something that the printed rules leave open, and the reading that hfplan takes."""

    point: str
    reading: str


class Record(NamedTuple):
    id: str
    edition: str
    parent: str | None
    also: tuple[str, ...]  # other ids that lead here
    title: str
    answer: str
    details: tuple[str, ...]
    example: str | None
    related: tuple[str, ...]
    open: tuple[OpenPoint, ...]

    @classmethod
    def from_json(cls, text: str) -> "Record":
        fields = json.loads(text)
        fields.update({key: tuple(fields[key]) for key in ("also", "details", "related")})
        fields.update(open=tuple(OpenPoint(**point) for point in fields["open"]))
        return cls(**fields)

    @property
    def text(self) -> str:
        """The rule itself: the short answer, then its conditions and exceptions."""
        return " ".join((self.answer, *self.details))


def id_key(rule_id: str) -> str:
    """An id without its letter case, spaces and punctuation."""
    return squashed(rule_id)
