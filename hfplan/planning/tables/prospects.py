"""What a stack could prospect where it stands (I6)."""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache

from hfplan.board.model import Board, Space
from hfplan.engine import isru
from hfplan.rulebook.editions import Edition
from hfplan.rulebook.zones import DARK_ZONE
from hfplan.ship.active_abilities import active_abilities, push_gives_power
from hfplan.ship.card import Card, Platform
from hfplan.ship.played_board import in_play
from hfplan.ship.ship import Ship
from hfplan.ship.situation import Situation
from hfplan.ship.supports import is_operational


def claim_odds(board: Board, ship: Ship, space_id: str, situation: Situation) -> Fraction:
    """The chance of claiming this site or, from space, the likeliest site in a raygun's reach."""
    here = board[space_id]
    dark = here.zone == DARK_ZONE and not push_gives_power(
        ship.thrusters, active_abilities(ship.cards, situation), situation.edition
    )
    in_force = active_abilities(ship.cards, situation, dark=dark)
    abilities = in_force.abilities

    def odds(card: Card, platform: Platform, site: Space) -> Fraction:
        if site.id in situation.free_claims and card.deck == "robonaut":
            return Fraction(1)
        if isru.isru_rating(card, site, abilities) > isru.hydration(site, abilities):
            return Fraction(0)
        chance = isru.prospect_odds(site, platform, abilities)
        return isru.odds_of_all([chance], isru.rerolls(card, platform, abilities))

    chances = (
        odds(card, platform, site)
        for card in in_force.cards
        if card.isru is not None and is_operational(card, in_force.cards, dark=dark)
        for platform in card.platforms
        for site in _in_reach(board, space_id, platform, situation.edition)
        if (site.id == here.id or not here.is_site) and not situation.taken(site.id)
    )
    return max(chances, default=Fraction(0))


def _in_reach(board: Board, space_id: str, platform: Platform, edition: Edition) -> list[Space]:
    """The sites that a platform can prospect from here, by the edition's own rules."""
    sites = [board[site] for site in isru.prospecting_reach(board, space_id, platform)]
    if adjacent := _own_adjacency(board, edition):
        near = {space_id, *adjacent(space_id)}
        played = (site for site in sites if site.id in near and in_play(site, edition))
        return [replace(site, tags=site.tags - {"sungrazer"}) for site in played]
    return sites


@lru_cache(maxsize=4)
def _own_adjacency(board: Board, edition: Edition) -> Callable[[str], set[str]] | None:
    if not edition.has_stand_ins:
        return None
    from hfplan.engine.assembly import assemble  # the whole engine is slow to import

    return getattr(assemble(edition.name, board=board), "adjacent", None)
