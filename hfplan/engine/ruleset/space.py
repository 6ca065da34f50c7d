"""Moving a stack (H), and the events that strike one (K2)."""

from typing import TYPE_CHECKING

from hfplan.engine.draft import Draft
from hfplan.engine.move import Flight, Move
from hfplan.engine.state import Stack, State
from hfplan.rulebook.violation import Violation
from hfplan.ship.card import Card
from hfplan.ship.ship import Ship
from hfplan.ship.situation import Situation

if TYPE_CHECKING:
    pass


class SpaceRules:
    def situation(self, state: State, stack: Stack) -> Situation:
        """What a move by this stack depends on."""
        raise NotImplementedError

    def fly(
        self, state: State, ship: Ship, move: Move, situation: Situation
    ) -> Flight | list[Violation]:
        raise NotImplementedError

    def flown(self, draft: Draft, stack: Stack, flight: Flight) -> None:
        """React to a stack's move. The stack is given as it was before."""

    def sheltered(self, state: State, stack: Stack, event: str) -> bool:
        """Whether a stack is safe from a `glitch`, `pad explosion` or `flare`."""
        return False

    def exposed_to_flares(self, state: State, stack: Stack) -> tuple[Card, ...]:
        """The cards that a flare can reach in a stack that has no shelter."""
        raise NotImplementedError

    def flare_strikes(self, draft: Draft, stack: Stack, cards: list[Card]) -> None:
        """Deal with the cards that have failed a flare's roll."""

    def pad_exploded(self, draft: Draft, player: str, card: Card) -> None:
        """React to a player's loss of this card in a pad explosion."""
