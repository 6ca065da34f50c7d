"""What kind of craft a ship is, and when it may move, under one edition's rules."""

from hfplan.rulebook.editions import Edition
from hfplan.ship.abilities import Effect
from hfplan.ship.ship import Ship


def is_weightless(ship: Ship, edition: Edition) -> bool:
    """A sail of Space Diamonds has no mass and no fuel (iE6)."""
    return not edition.weighs_sails and all(card.has(Effect.SAIL) for card in ship.cards)


def tracks_fuel(ship: Ship, edition: Edition) -> bool:
    return ship.craft == "rocket" and not is_weightless(ship, edition)


def craft_name(ship: Ship, edition: Edition) -> str:
    return "sail" if is_weightless(ship, edition) else ship.craft.replace("-", " ")
