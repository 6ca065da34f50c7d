"""A player's faction in the older games."""

from hfplan.engine.state import State
from hfplan.ship.factions import faction_of


def faction(state: State, player: str) -> str | None:
    return faction_of(state.players[player].crew)
