"""A trip as the player asks for it, and the same as a problem for the search."""

from array import array
from collections.abc import Collection
from dataclasses import dataclass, field
from fractions import Fraction
from math import log2

from hfplan.board.model import Board
from hfplan.engine.movement import HAZARD_ODDS
from hfplan.files.errors import InputError
from hfplan.planning.routes.risk import beside_a_human, flare_at, is_flare_year, repaired
from hfplan.rulebook.seasons import SEASONS, season_of, yellow_ends
from hfplan.search.compile.drives import Drives
from hfplan.search.compile.network import CompiledBoard, Stage, compile_board
from hfplan.search.problem import (
    HALVING,
    MAG_SAIL_RIVALS,
    MAX_HAZARDS,
    MAX_RISK,
    MAX_TURNS,
    Problem,
    Start,
    risk_of_ratio,
)
from hfplan.ship.played_board import as_played
from hfplan.ship.ship import Ship
from hfplan.ship.situation import Situation

DEFAULT_TURNS = 24
MAX_VIAS = 8


@dataclass(frozen=True)
class Visit:
    """Places of which the trip must visit one on its way."""

    places: tuple[str, ...]
    stop: bool = False  # a move must end there; passing through will not do


@dataclass(frozen=True)
class Trip:
    """Everything about a trip but where it ends."""

    board: Board
    ship: Ship
    origin: str
    situation: Situation = field(default_factory=Situation)
    year: int = 1  # of the first turn
    max_turns: int = DEFAULT_TURNS
    max_hazards: int | None = None
    min_odds: Fraction = Fraction(0)
    via: tuple[Visit, ...] = ()
    avoid: frozenset[str] = frozenset()
    reserve: int = 0  # fuel steps to have aboard on arrival
    exact: bool = False  # lifts the Mag Sail's bound

    def __post_init__(self) -> None:
        if not 1 <= self.max_turns <= MAX_TURNS:
            cause = f"a trip of {self.max_turns} turns cannot be planned"
            raise InputError(cause, mend=f"Allow from 1 to {MAX_TURNS} turns.")
        if len(self.via) > MAX_VIAS:
            cause = f"a trip by way of {len(self.via)} places cannot be planned"
            raise InputError(cause, mend=f"Give at most {MAX_VIAS}.")
        if self.ship.craft == "rocket" and self.ship.fuel_steps < 0:
            raise InputError("wet mass is below dry mass", mend="Raise the wet mass (F3).")
        if self.ship.glitched:
            object.__setattr__(self, "ship", repaired(self.ship, self.origin, self.situation))

    @property
    def played(self) -> Board:
        """The board without what the edition ignores."""
        return as_played(self.board, self.situation)

    @property
    def hazard_limit(self) -> int:
        """The most hazard rolls that `max_hazards` and `min_odds` allow."""
        limit = MAX_HAZARDS if self.max_hazards is None else min(self.max_hazards, MAX_HAZARDS)
        if not self.min_odds:
            return limit
        return next((n for n in range(limit) if HAZARD_ODDS ** (n + 1) < self.min_odds), limit)


class CompiledTrip:
    """A trip put to the search, with what it takes to read the answer."""

    def __init__(self, trip: Trip, destinations: Collection[str] = ()) -> None:
        self.board = compile_board(trip.played)
        index = self.board.index
        self.stages = [Stage(frozenset(index[p] for p in v.places), v.stop) for v in trip.via]
        self.drives = Drives(
            self.board,
            trip.ship,
            trip.situation,
            barred=[index[place] for place in trip.avoid],
            repairs=[index[place] for place in _repair_places(trip)],
        )
        years = range(trip.year, trip.year + trip.max_turns)
        strip = trip.ship.strip
        strip_index = min(strip.index(trip.ship.wet), strip.top_index)
        cycle = trip.situation.edition.seasons
        risks = [flare_risks(self.board, ship, trip.situation) for ship in self.drives.variants]
        exposed = any(map(any, risks))
        self.problem = Problem(
            network=self.board.staged(self.stages),
            class_tops=[strip.index(each.heaviest) for each in strip.classes],
            dry_indexes=[_dry_index(trip, variant) for variant in self.drives.variants],
            drives=self.drives.drives,
            starts=[Start(self.board.node(index[trip.origin], self.stages), strip_index)],
            seasons=[SEASONS.index(season_of(year)) if cycle else 0 for year in years],
            perishing_turns=[yellow_ends(year) for year in years],
            flare_turns=[exposed and is_flare_year(year, trip.situation) for year in years],
            flare_risks=risks,
            odds_known=trip.ship.has_real_cards,
            flyby_once=trip.situation.flyby_once,
            max_hazards=trip.hazard_limit,
            max_risk=_most_risk(trip),
            goals=[self.goal(place) for place in destinations],
            reserve=trip.reserve,
            leaves_perishing=_may_leave_a_sungrazer(trip),
            mag_sail_rivals=None if trip.exact else MAG_SAIL_RIVALS,
        )

    def goal(self, space_id: str) -> int:
        """The node for being at this space with every visit made."""
        return len(self.stages) * len(self.board.spaces) + self.board.index[space_id]

    def space(self, node: int) -> str:
        return self.board.spaces[self.problem.network.place[node]].id


def flare_risks(board: CompiledBoard, ship: Ship, situation: Situation) -> "array[int]":
    """By place, the ship's risk if it stands there as a flare year ends."""
    risks = array("i", [0]) * len(board.spaces)
    for places in board.unsheltered if ship.has_real_cards else ():
        if flare := flare_at(0, board.spaces[places[0]], ship, situation):
            risk = risk_of_ratio(*(1 - flare.loss).as_integer_ratio())
            for place in places:
                risks[place] = risk
    return risks


def _repair_places(trip: Trip) -> list[str]:
    """Where a Human removes the ship's glitch, if it has one (G7)."""
    spaces = trip.played.spaces if trip.ship.glitched else ()
    return [place for place in spaces if beside_a_human(trip.ship, place, trip.situation)]


def _most_risk(trip: Trip) -> int:
    """A little more than `min_odds` allows, since risks are rounded."""
    if not (trip.min_odds and trip.ship.has_real_cards):
        return MAX_RISK
    halvings = log2(trip.min_odds.denominator) - log2(trip.min_odds.numerator)
    return min(round(HALVING * halvings * 1.001) + 100, MAX_RISK)


def _may_leave_a_sungrazer(trip: Trip) -> bool:
    """Whether a route might go on from a sungrazer: it is to be visited, or is no dead end."""
    board, visited = trip.played, {place for visit in trip.via for place in visit.places}
    return any(
        space.id in visited
        or len(beside := board.neighbours[space.id]) > 1
        or any(board[each].lander for each in beside)
        for space in board
        if "sungrazer" in space.tags
    )


def _dry_index(trip: Trip, variant: Ship) -> int:
    strip = variant.strip
    if trip.reserve and variant is not trip.ship and not variant.thrusters:
        # With its last thruster a ship loses its fuel (E7a), and so any reserve.
        return strip.top_index
    return min(strip.index(variant.dry), strip.top_index)
