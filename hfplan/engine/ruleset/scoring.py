"""Points, tie-breaks and what is said of a player's position (M2)."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

from hfplan.engine.state import State

if TYPE_CHECKING:
    pass


class Points(NamedTuple):
    """A line of a score."""

    label: str
    points: int
    rule: str
    unconfirmed: str | None = None  # the figure that it rests on


class ScoringRules:
    money: ClassVar[str] = "Aqua"  # "" in a game that has none

    def score(self, state: State, player: str) -> Iterator[Points]:
        yield from ()

    @property
    def tie_breaker(self) -> str:
        """What `tie_break` counts."""
        return f"the most {self.money}"

    def tie_break(self, state: State, player: str) -> tuple[int, ...]:
        return ()

    def holdings(self, state: State, player: str) -> Iterator[str]:
        """Sentences on what a player has besides stacks and pieces on sites."""
        yield from ()

    def remarks(self, state: State, player: str) -> Iterator[str]:
        """Sentences for the foot of a player's score."""
        yield from ()

    def score_data(self, state: State, player: str) -> dict[str, Any]:
        """Further keys for a player's score in JSON."""
        return {}
