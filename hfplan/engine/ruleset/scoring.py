"""Points, tie-breaks and what is said of a player's position (M2)."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from hfplan.engine.state import State
from hfplan.rulebook.editions import Edition

if TYPE_CHECKING:
    pass


class Points(NamedTuple):
    """A line of a score."""

    label: str
    points: int
    rule: str
    unconfirmed: str | None = None  # the figure that it rests on


Result = Literal["won", "lost"]


@dataclass(frozen=True)
class Objective:
    """What a solitaire or cooperative game asks for next, or how it has ended."""

    text: str  # a sentence for the player
    year: int  # by the end of which it is due
    points: int = 0  # the VP that each player needs by then
    sites: tuple[str, ...] = ()  # still to be industrialized
    future: bool = False  # whether a completed Future is needed
    result: Result | None = None  # None while it is undecided


class ScoringRules:
    edition: Edition

    def score(self, state: State, player: str) -> Iterator[Points]:
        yield from ()

    @property
    def tie_breaker(self) -> str:
        """What `tie_break` counts, in words."""
        return f"the most {self.edition.terms.money}"

    def tie_break(self, state: State, player: str) -> tuple[int, ...]:
        return ()

    def objective(self, state: State) -> Objective | None:
        """The game's objective, or None where the most points win."""
        return None

    def holdings(self, state: State, player: str) -> Iterator[str]:
        """Sentences on what a player has besides stacks and pieces on sites."""
        yield from ()

    def remarks(self, state: State, player: str) -> Iterator[str]:
        """Sentences for the foot of a player's score."""
        yield from ()

    def score_data(self, state: State, player: str) -> dict[str, Any]:
        """Further keys for a player's score in JSON."""
        return {}
