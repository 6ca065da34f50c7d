"""The cards of the other editions: their own where the figures are known, or else stand-ins."""

from dataclasses import replace
from fractions import Fraction

from hfplan.files.errors import InputError
from hfplan.files.names import fold
from hfplan.rulebook.editions import Edition
from hfplan.ship.abilities import Ability, Effect
from hfplan.ship.bare import looks_bare, parse_thruster
from hfplan.ship.card import Card, Triangle
from hfplan.ship.catalogue import Catalogue

SAIL = parse_thruster("2x0,solar,sail")  # iC1c
STARTING_WET = 8  # iC1e
DRY_MASSES = {"3x1": 3}  # the only one that the book gives (iE6)
FREIGHTER_CUBE = Card("freighter", "Freighter", "freighter", triangle=Triangle(1, Fraction(0)))

_SPACECRAFT = {"sail": "2x0", "solar sail": "2x0", "electric rocket": "3x1"}
_OF_A_SAIL = (Effect.SAIL, Effect.RADIATION_PROOF)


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
    mend = 'Name the "sail", or a rocket: 3x1, 4x2 or 5x3 (iC1c).'
    raise InputError(f'"{text:.60}" is no spacecraft of Space Diamonds', mend=mend)


def catalogue_for(edition: Edition, catalogue: Catalogue) -> Catalogue:
    """HF4's cards as stand-ins, if the edition needs them. A player's own keep their figures."""
    if not edition.has_stand_ins:
        return catalogue

    def as_played(card: Card) -> Card:
        card = card if catalogue.is_own(card.id) else stand_in(card)
        return unsupported(card) if edition.cards == "plain stand-ins" else card

    return catalogue.reprinted(as_played)


def stand_in(card: Card) -> Card:
    """Its figures, without what only HF4 has: card text, a light end, a rocket's bonus pivots."""
    if card.deck == "crew":  # whose thrust is not known
        beam = (Ability(Effect.POWERSAT),) * card.has(Effect.POWERSAT)
        return replace(card, mass=1, isru=4, triangle=None, platforms=frozenset(), abilities=beam)
    triangle = card.triangle
    if triangle and card.deck != "freighter":
        triangle = replace(triangle, pivots=0)
    abilities = tuple(ability for ability in card.abilities if ability.effect in _OF_A_SAIL)
    return replace(card, triangle=triangle, abilities=abilities, light=None, orientation=None)


def unsupported(card: Card) -> Card:
    """For a game with no supports and no bonus pivots."""
    triangle = card.triangle and replace(card.triangle, pivots=0)
    return replace(card, needs=(), therms_needed=0, triangle=triangle)
