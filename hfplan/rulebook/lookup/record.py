"""One rule, in plain words."""

import json
from collections.abc import Collection
from typing import NamedTuple

from hfplan.files.names import squashed

LIVING = "living"  # the edition that follows the publisher's revised text of HF4


class OpenPoint(NamedTuple):
    """Something that the printed rules leave open, and the reading that hfplan takes."""

    point: str
    reading: str


class RuleException(NamedTuple):
    """A case in which a rule gives way to a module, a card, an event or a kind of craft."""

    text: str
    rule: str | None  # the rule that makes the exception; None for the text of a card
    modules: tuple[str, ...]  # it applies with any of these; with none listed, in every game

    def __str__(self) -> str:
        return f"{self.text.removesuffix('.')} ({self.rule})." if self.rule else self.text


class Difference(NamedTuple):
    """What a book's print and its living text each say, where they disagree."""

    printed: str
    living: str


class Record(NamedTuple):
    id: str
    edition: str
    parent: str | None
    also: tuple[str, ...]  # other ids that lead here
    modules: tuple[str, ...]  # it applies with any of these; with none listed, in every game
    title: str
    answer: str
    details: tuple[str, ...]  # they end with this edition's side of any difference
    exceptions: tuple[RuleException, ...]
    difference: Difference | None
    example: str | None
    related: tuple[str, ...]
    open: tuple[OpenPoint, ...]

    @classmethod
    def from_json(cls, text: str) -> "Record":
        fields = json.loads(text)
        fields.update(
            {key: tuple(fields[key]) for key in ("also", "modules", "details", "related")}
        )
        fields.update(
            exceptions=tuple(RuleException(t, r, tuple(m)) for t, r, m in fields["exceptions"]),
            difference=fields["difference"] and Difference(*fields["difference"]),
            open=tuple(OpenPoint(*point) for point in fields["open"]),
        )
        return cls(**fields)

    @property
    def text(self) -> str:
        """The rule itself: the short answer, then its conditions and exceptions."""
        return " ".join((self.answer, *self.details, *map(str, self.exceptions)))


def applies(needed: Collection[str], in_play: Collection[str] | None) -> bool:
    """Whether a rule that needs one of some modules is in a game. None stands for any game."""
    return in_play is None or not needed or any(module in in_play for module in needed)


def id_key(rule_id: str) -> str:
    """An id without its letter case, spaces and punctuation."""
    return squashed(rule_id)
