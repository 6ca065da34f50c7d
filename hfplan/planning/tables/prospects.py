"""What a stack could prospect where it stands (I6)."""

from fractions import Fraction

from hfplan.board.model import Board
from hfplan.engine import isru
from hfplan.rulebook.zones import DARK_ZONE
from hfplan.ship.powers import can_be_pushed, powers
from hfplan.ship.ship import Ship
from hfplan.ship.situation import Situation
from hfplan.ship.supports import is_operational


def claim_odds(board: Board, ship: Ship, space_id: str, situation: Situation) -> Fraction:
    """The chance of claiming this site or, from space, the likeliest site in a raygun's reach."""
    here = board[space_id]
    dark = here.zone == DARK_ZONE and not can_be_pushed(ship, situation)
    in_force = powers(ship.cards, situation, dark=dark)
    abilities = in_force.abilities
    chances = (
        isru.prospect_odds(site, platform, abilities)
        for card in in_force.cards
        if card.isru is not None and is_operational(card, in_force.cards, dark=dark)
        for platform in card.platforms
        for site in map(board.__getitem__, isru.prospecting_reach(board, space_id, platform))
        if site is here or not here.is_site
        if isru.isru_rating(card, site, abilities) <= isru.hydration(site, abilities)
    )
    return max(chances, default=Fraction(0))
