"""The board as an edition plays it: without whatever is printed there but ignored."""

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache

from hfplan.board.model import Board, Space
from hfplan.rulebook.editions import LANDER_BURNS, Edition
from hfplan.rulebook.zones import ZONES
from hfplan.ship.situation import Situation


def as_played(board: Board, situation: Situation) -> Board:
    """The board without what the edition ignores. Every space keeps its id and its place."""
    return _as_played(board, situation.edition, LANDER_BURNS in situation.house)


def in_play(space: Space, edition: Edition) -> bool:
    return not space.is_site or ZONES.index(space.zone) <= ZONES.index(edition.furthest_sites)


def extra_burns(spaces: Mapping[str, Space], situation: Situation) -> int:
    """What a push factory adds to a freighter's burns, though not to its thrust (Z.Push)."""
    pushes = situation.edition.push_factories
    return pushes and any("push" in spaces[site].tags for site in situation.factories)


@lru_cache(maxsize=16)
def _as_played(board: Board, edition: Edition, landers_paid: bool) -> Board:
    spaces = tuple(_space(space, edition, landers_paid) for space in board)
    if edition.sungrazer_spaces_burn:
        near = _sungrazer_spaces(board)
        spaces = tuple(
            replace(s, tags=s.tags | {"sungrazer"}) if s.id in near else s for s in spaces
        )
    closed = {space.id for space in board.sites if not in_play(space, edition)}
    links = tuple(
        link
        for link in board.links
        if (edition.aerobrakes or not link.one_way) and not {link.a, link.b} & closed
    )
    if links == board.links and spaces == tuple(board):
        return board
    return Board(board.name, spaces, links, board.buggy_roads, board.elevators)


def _sungrazer_spaces(board: Board) -> set[str]:
    """Each sungrazer, and the spaces of its colour that lead to it."""
    group = [site for site in board.sites if "sungrazer" in site.tags]
    for member in group:
        beside = (board[other] for other in board.neighbours[member.id])
        coloured = (s for s in beside if s.season and s.season == member.season and not s.is_site)
        group += [space for space in coloured if space not in group]
    return {space.id for space in group}


def _space(space: Space, edition: Edition, landers_paid: bool) -> Space:
    if space.lander and edition.lander_burns == "plain":
        space = replace(space, lander=None)
    if space.lander and edition.lander_burns == "free" and not landers_paid:
        space = replace(space, lander=None, kind="burn" if space.oberth else "lagrange")
    if space.hazard == "aerobrake" and not edition.aerobrakes:
        space = replace(space, hazard=None)
    if space.kind == "belt" and not edition.belts:
        space = replace(space, kind="lagrange")
    if (space.flyby or space.oberth) and not edition.flybys:
        space = replace(space, flyby=0, oberth=False)
    if not edition.seasons:
        space = replace(space, season=None, flyby_season=None, tags=space.tags - {"sungrazer"})
    return space
