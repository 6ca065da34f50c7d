"""What kind of craft a ship is, and when it may move, under one edition's rules."""

from collections.abc import Iterable
from dataclasses import replace

from hfplan.rulebook.editions import HF1, Edition
from hfplan.ship.abilities import Effect
from hfplan.ship.card import Card
from hfplan.ship.edition_cards import FREIGHTER_CUBE
from hfplan.ship.ship import Ship


def is_weightless(ship: Ship, edition: Edition) -> bool:
    """A sail of Space Diamonds has no mass and no fuel (iE6)."""
    return not edition.weighs_sails and all(card.has(Effect.SAIL) for card in ship.cards)


def tracks_fuel(ship: Ship, edition: Edition) -> bool:
    return ship.craft == "rocket" and not is_weightless(ship, edition)


def with_cube(ship: Ship, edition: Edition) -> Ship:
    """A stack holds no card for an older game's freighter cube, and a ship needs one to fly by."""
    bare = edition.freighter_cubes and ship.craft == "freighter" and not ship.thrusters
    return replace(ship, cards=(*ship.cards, FREIGHTER_CUBE)) if bare else ship


def without_cube(cards: Iterable[Card]) -> tuple[Card, ...]:
    return tuple(card for card in cards if card != FREIGHTER_CUBE)


def moves_first(edition: Edition) -> bool:
    """Whether the operation ends a turn's moves (Game.Turn)."""
    return edition.name == HF1.name


def craft_name(ship: Ship, edition: Edition) -> str:
    return "sail" if is_weightless(ship, edition) else ship.craft.replace("-", " ")
