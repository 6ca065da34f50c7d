"""The cards of the older games: a player's own, or else HF4's as stand-ins."""

from hfplan.engine.editions._older.box import FACTIONS, Box
from hfplan.engine.state import State
from hfplan.ship.abilities import Ability, Effect
from hfplan.ship.bare import parse_thruster
from hfplan.ship.card import Card
from hfplan.ship.catalogue import Catalogue
from hfplan.ship.edition_cards import stand_in, unsupported

# Each faction by the id of the HF4 crew that lends it a name.
_FACTION_OF = {"taikonauts" if faction == "prc" else faction: faction for faction in FACTIONS}
_PRIVILEGES = {
    "nasa": Effect.LAUNCH_FEES,
    "esa": Effect.POWERSAT,
    "prc": Effect.FELONIOUS,
    "un": Effect.TAXES,
    "shimizu": Effect.SKUNKWORKS,
}


def faction_of(card: Card | None) -> str | None:
    return _FACTION_OF.get(card.id) if card else None


def faction(state: State, player: str) -> str | None:
    return faction_of(state.players[player].crew)


def reprint(catalogue: Catalogue, box: Box, *, supports: bool) -> Catalogue:
    def as_played(card: Card) -> Card:
        if name := faction_of(card):
            return _crew(card, name, box)
        if not catalogue.is_own(card.id):
            card = stand_in(card)
        return card if supports else unsupported(card)

    return catalogue.reprinted(as_played)


def _crew(card: Card, name: str, box: Box) -> Card:
    table = box.crew(name)
    thruster = parse_thruster(table.triangle) if table.triangle else None
    return Card(
        card.id,
        f"{FACTIONS[name]} crew",
        "crew",
        mass=table.mass,
        rad_hard=card.rad_hard if table.rad is None else table.rad,
        triangle=thruster.triangle if thruster else None,
        isru=table.isru,
        platforms=frozenset(table.platforms),
        abilities=(Ability(_PRIVILEGES[name]),),
        human=True,
    )
