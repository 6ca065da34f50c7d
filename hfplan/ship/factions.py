"""The five factions of the older games."""

from hfplan.ship.abilities import Effect
from hfplan.ship.card import Card

FACTIONS = {"nasa": "NASA", "esa": "ESA", "prc": "PRC", "un": "UN", "shimizu": "Shimizu"}
# Each faction by the id of the HF4 crew that lends it a name.
_FACTION_OF = {"taikonauts" if faction == "prc" else faction: faction for faction in FACTIONS}
FACTION_PRIVILEGES = {
    "nasa": Effect.LAUNCH_FEES,
    "esa": Effect.POWERSAT,
    "prc": Effect.FELONIOUS,
    "un": Effect.TAXES,
    "shimizu": Effect.SKUNKWORKS,
}


def faction_of(card: Card | None) -> str | None:
    return _FACTION_OF.get(card.id) if card else None
