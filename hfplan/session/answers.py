"""What a game asks of its player in the middle of a line: dice, offers and choices."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from hfplan.engine.action import Action
from hfplan.engine.draft import Note
from hfplan.engine.move import Die, Roll
from hfplan.engine.state import State


@dataclass(frozen=True)
class WantedDie:
    name: str  # such as "prospect roll"
    succeeds_on: tuple[int, ...]  # the faces that do no harm
    roll: Roll | None = None  # if it is one of a move's
    finao: bool = False  # it may be bought off, and the Bank can pay


class Option(NamedTuple):
    """One way to settle an event that leaves the player a choice."""

    action: Action
    state: State  # that it leads to, as a player sees it, with any rolls still to come left out
    text: str  # what happens


class Answers:
    """These answers leave every roll out and decline every offer. A prompt or a dealer has more."""

    def die(self, state: State, wanted: WantedDie) -> Die:
        """A face, "finao", or None to leave the roll out and take it to succeed."""
        return None

    def event_die(self, state: State) -> int | None:
        """The die for the event at the end of this year, or None to count it as harmless."""
        return None

    def takes_income(self, state: State, income: Action) -> bool:
        """Whether to spend an operation that would go unused on this action."""
        return False

    def words(self, question: str) -> str | None:
        """A name that only the player knows, such as the card that an event takes."""
        return None

    def choose(self, options: Sequence[Option]) -> Option:
        """How to settle an event that the dealer has rolled."""
        return options[0]

    def tell(self, notes: Sequence[Note]) -> None:
        """Hear what happened as a turn ended, before the plan goes on."""

    def announce(self, state: State, action: Action) -> None:
        """Hear of a planned action before its dice are asked for."""
