"""The cards of the other editions: their own where the figures are known, or else stand-ins."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import replace
from fractions import Fraction
from typing import TYPE_CHECKING

from hfplan.files.errors import InputError
from hfplan.files.names import fold, listed
from hfplan.rulebook.editions import Edition
from hfplan.rulebook.zones import ZONES, Zone
from hfplan.ship.abilities import Ability, Effect
from hfplan.ship.bare import looks_bare, parse_thruster
from hfplan.ship.card import Card, Triangle
from hfplan.ship.catalogue import Catalogue
from hfplan.ship.factions import FACTION_PRIVILEGES, FACTIONS, faction_of
from hfplan.ship.ship import Ship

if TYPE_CHECKING:
    from hfplan.ship.box import Box

SAIL = parse_thruster("2x0,solar,sail")  # iC1c
STARTING_WET = 8  # iC1e
DRY_MASSES = {"3x1": 3}  # the only one that the book gives (iE6)
FREIGHTER_CUBE = Card("freighter", "Freighter", "freighter", triangle=Triangle(1, Fraction(0)))

_SPACECRAFT = {"sail": "2x0", "solar sail": "2x0", "electric rocket": "3x1"}
_SUPPORTS = ("generator", "reactor", "radiator")
_SAIL_EFFECTS = (Effect.SAIL, Effect.RADIATION_PROOF)


def spacecraft(text: str) -> Card:
    """A card of Space Diamonds: two whole figures, and a sail if it burns no fuel (iE1m)."""
    figures = _SPACECRAFT.get(fold(text), text)
    card = parse_thruster(figures) if looks_bare(figures) else None
    if card and card.triangle:
        plain = parse_thruster(str(card.triangle))
        sail = parse_thruster(f"{card.triangle},solar,sail")
        if not card.triangle.consumption and card.triangle == plain.triangle:
            return sail
        if card == plain and card.triangle.consumption.denominator == 1:
            return card
    mend = "Give the sail, which is 2x0, or a rocket: 3x1, 4x2 or 5x3 (iC1c)."
    raise InputError(f'"{text:.60}" is no spacecraft of Space Diamonds', mend=mend)


def with_cube(ship: Ship, edition: Edition) -> Ship:
    """Add a card for an older game's freighter cube, which has none but needs a triangle."""
    bare = edition.freighter_cubes and ship.craft == "freighter" and not ship.thrusters
    return replace(ship, cards=(*ship.cards, FREIGHTER_CUBE)) if bare else ship


def without_cube(cards: Iterable[Card]) -> tuple[Card, ...]:
    return tuple(card for card in cards if card != FREIGHTER_CUBE)


def open_box(
    edition: Edition, path: str | os.PathLike[str] | None, catalogue: Catalogue
) -> "Box | None":
    """The player's box file, or with no path the stand-ins. None if the edition needs neither."""
    if edition.has_stand_ins:
        from hfplan.ship.box import Box, read_box  # pydantic is slow to import

        return Box() if path is None else read_box(path, catalogue)
    if path is not None:
        cause = f"the {edition.name} rules have no stand-ins for a box file to replace"
        raise InputError(cause, mend='Leave "box" out, or choose the rules hf1 or colonization.')
    return None


def patent_decks(edition: Edition, box: "Box") -> list[str]:
    decks = ["thruster", "robonaut", "refinery"]
    if edition.cards == "plain stand-ins":
        return decks
    supports = _SUPPORTS * box.figures.supports
    freighters = ["freighter"] if box.figures.freighter_cards else []
    return [*decks, *supports, *freighters, "gw-thruster"]


def check_in_box(card: Card, edition: Edition, box: "Box") -> None:
    """Refuse a card that the older game does not have."""
    others = [] if edition.cards == "plain stand-ins" else ["colonist", "bernal"]
    if card.deck == "crew" and not faction_of(card):
        mend = f"The factions are {listed(FACTIONS.values())}."
        raise InputError(f"{card.name} is no faction of {edition.title}", mend=mend)
    if card.deck not in (*patent_decks(edition, box), "crew", "bare", *others):
        none = "no supports" if card.deck in _SUPPORTS else "none"
        cause = f"{card.name} is a {card.deck} card, and this game has {none}"
        raise InputError(cause, mend="Remove it.")
    if card.id in box.absent:
        cause = f"{card.name} is not among the box file's patents"
        raise InputError(cause, mend='Remove it, or add it to "patents".')


def catalogue_for(edition: Edition, catalogue: Catalogue, box: "Box | None" = None) -> Catalogue:
    """HF4's cards as stand-ins, if the edition needs them. A player's own keep their figures."""
    if not (opened := box or open_box(edition, None, catalogue)):
        return catalogue
    supports = "generator" in patent_decks(edition, opened)

    def as_played(card: Card) -> Card:
        own, faction = catalogue.is_own(card.id), faction_of(card)
        if faction and own and not getattr(opened.own.crew, faction):
            card = replace(card, abilities=(Ability(FACTION_PRIVILEGES[faction]),))
        elif faction:
            return _crew(card, faction, opened)
        elif not own:
            card = _stand_in(card)
        return card if supports else without_supports(card)

    return catalogue.reprinted(as_played)


def is_stand_in(card: Card, catalogue: Catalogue, box: "Box") -> bool:
    faction = faction_of(card)
    from_the_box = faction and getattr(box.own.crew, faction)
    return card.id in catalogue and not (from_the_box or catalogue.is_own(card.id))


def is_solar_generator(card: Card) -> bool:
    return card.deck == "generator" and card.solar


def out_of_range(generator: Card, zone: Zone, push_factory: bool) -> str | None:
    """A warning if a solar generator fails in this zone: only a push reaches Saturn (Z.Push)."""
    beyond = ZONES.index(zone) - ZONES.index("saturn")
    if beyond < 0 or (beyond == 0 and push_factory):
        return None
    why = "even with" if beyond else "without"
    return (
        f"{generator.name} gives no power in the {zone.title()} zone, {why} a push factory"
        " (Z.Push). hfplan does not enforce this."
    )


def stand_in_notes(ship: Ship, catalogue: Catalogue, box: "Box | None") -> Iterator[str]:
    if not box:
        return
    if lent := [card.name for card in ship.cards if is_stand_in(card, catalogue, box)]:
        yield (
            f"Stand-in figures for {listed(lent)}: this edition's cards are not known. Give your"
            " own with --cards, --box or --thruster."
        )
    if solar := [card.name for card in ship.cards if is_solar_generator(card)]:
        yield (
            f"The range of {listed(solar)} is not known. A solar generator reaches Saturn only"
            " with a push factory, and no further (Z.Push)."
        )
    if ship.craft == "rocket" and box.strip_stand_ins:
        yield f"Stand-in: HF4's {box.strip_stand_ins}. Give this edition's with --box."


def _crew(card: Card, faction: str, box: "Box") -> Card:
    table = box.crew(faction)
    thruster = parse_thruster(table.triangle) if table.triangle else None
    return Card(
        card.id,
        f"{FACTIONS[faction]} crew",
        "crew",
        mass=table.mass,
        rad_hard=card.rad_hard if table.rad is None else table.rad,
        triangle=thruster.triangle if thruster else None,
        isru=table.isru,
        platforms=frozenset(table.platforms),
        abilities=(Ability(FACTION_PRIVILEGES[faction]),),
        human=True,
    )


def _stand_in(card: Card) -> Card:
    """The card without what only HF4 has: card text, a light end, a rocket's bonus pivots."""
    triangle = card.triangle
    if triangle and card.deck != "freighter":
        triangle = replace(triangle, pivots=0)
    abilities = tuple(ability for ability in card.abilities if ability.effect in _SAIL_EFFECTS)
    return replace(card, triangle=triangle, abilities=abilities, light=None, orientation=None)


def without_supports(card: Card) -> Card:
    """The card as played in a game that has no supports and no bonus pivots."""
    triangle = card.triangle and replace(card.triangle, pivots=0)
    return replace(card, needs=(), therms_needed=0, triangle=triangle)
