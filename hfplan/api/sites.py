"""Questions about one place: what is printed there, and whether a ship can land and leave."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from hfplan.api.request import LAST_YEAR, check_number, several
from hfplan.api.ships import Path
from hfplan.board.describe import describe
from hfplan.board.maps import load_board
from hfplan.board.model import Board, Space
from hfplan.board.places import find_destinations
from hfplan.files.errors import InputError
from hfplan.planning.landing.methods import Landing, judge_best_site
from hfplan.rulebook.editions import HF4, find_edition, find_house_rule
from hfplan.ship.loading import LoadedShip
from hfplan.ship.ship import Ship
from hfplan.ship.situation import Situation

if TYPE_CHECKING:
    from hfplan.engine.state import Site, State


@dataclass(frozen=True)
class SiteAnswer:
    """One space, or all the sites of a body."""

    board: Board
    spaces: Sequence[Space]
    situation: Situation  # the edition and the house rules
    pieces: "Mapping[str, Site] | None" = None  # by site id, if a game was given


def look_up_site(
    name: str,
    *,
    state: "State | None" = None,
    rules: str | None = None,
    house: Sequence[str] = (),
    map: Path | None = None,
) -> SiteAnswer:
    """A site, a body or any other space. A game's `state` gives the board and the pieces on it."""
    game = state.rules if state else None
    edition = find_edition(rules) if rules else game.edition if game else HF4
    house_rules = frozenset(find_house_rule(each) for each in several("house", house))
    situation = Situation(edition=edition, house=house_rules.union(game.house if game else ()))
    own_board = game and map is None and edition.board == game.edition.board
    board = game.board if game and own_board else load_board(edition.board if map is None else map)
    spaces = find_destinations(board, name)
    return SiteAnswer(board, spaces, situation, state.sites if state else None)


def landing(site: str, ship: LoadedShip[Ship], *, year: int | None = None) -> Landing:
    """Judge a site, or the easiest of a body's. With no year, it is taken in its own season."""
    check_number("year", year, 1, LAST_YEAR)
    sites = find_destinations(ship.board, site)
    if not sites[0].is_site:
        cause = f"{describe(ship.board, sites[0].id)} is not a site, so nothing lands there"
        raise InputError(cause, mend="Name a site, or ask hfplan route for the way there.")
    judged = judge_best_site(ship.board, ship.ship, sites, ship.situation, year)
    return replace(judged, notes=ship.notes)
