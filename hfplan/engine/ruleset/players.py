"""What a player has and may do: the Bank, abilities, felonies and bids."""

from typing import TYPE_CHECKING

from hfplan.engine.state import State
from hfplan.rulebook.violation import Violation
from hfplan.ship.abilities import Ability
from hfplan.ship.card import Card

if TYPE_CHECKING:
    pass


class PlayerRules:
    hand_limit: int  # the most cards with which one may bid

    def bank(self, state: State, player: str) -> str:
        """The name of the stack that holds the player's Aqua."""
        raise NotImplementedError

    def why_not_bid(self, state: State, player: str, lot: Card) -> Violation | None:
        """Why a player may not bid for a card, if there is a reason."""
        return None

    def humans_at(self, state: State, space: str) -> set[str]:
        """The players who have a human on this space."""
        raise NotImplementedError

    def privileged(self, state: State, player: str) -> bool:
        """Whether the player's faction privilege is on."""
        return state.players[player].privilege

    def abilities(self, state: State, player: str) -> tuple[Ability, ...]:
        """The abilities that serve the player everywhere."""
        return state.players[player].abilities

    def felonious(self, state: State, space: str) -> bool:
        """Whether the active player has the right to commit a felony on this space."""
        return False

    def unopposed(self, state: State) -> bool:
        """Whether the active player's felonies go ahead although a human objects."""
        return False

    def glory_homes(self, state: State, player: str) -> set[str]:
        """The spaces at which a glory chit turns high side up (La)."""
        return {state.bank(player).at}
