"""Where one rocket can get to with each load of fuel, from a single search."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from hfplan.engine.core.stacks import as_ship
from hfplan.engine.state import LEO
from hfplan.planning.advice.candidates import drives
from hfplan.planning.advice.departures import Departure
from hfplan.planning.advice.ventures import vantage_points
from hfplan.planning.routes.trip import CompiledTrip, Trip
from hfplan.search import backend
from hfplan.search.problem import HALVING, Start, risk_of_ratio
from hfplan.ship.strip import Mass

MOST_HAZARDS = 2
# A rough search leaves in the first year of blue, from which the flares of red are furthest.
ROUGH_YEAR = 11
ROUGH_TURNS = 6
_MOST_RISK = risk_of_ratio(1, 3)
_MOST_ROUGH_RISK = risk_of_ratio(3, 5)
_AMPLE_BURNS = 8  # past so many aboard, a rough search tries only every third load


class Arrival(NamedTuple):
    load: int  # the index of its departure
    turn: int
    hazards: int
    odds: float  # that nothing else harms a card


Arrivals = dict[str, list[Arrival]]  # by place, the least load first


class Searches:
    """Runs the searches and remembers them, since many stacks fly alike from turn to turn."""

    def __init__(self) -> None:
        self._known: dict[object, Arrivals] = {}

    def dated(self, departures: Sequence[Departure], turns: int, goals: Sequence[str]) -> Arrivals:
        """Search with each load leaving when it is paid for. `goals` limit it to those places."""
        trip = replace(_trip(departures), max_turns=turns)
        starts = [
            (number, each.load.rocket.wet_mass, each.turn - 1)
            for number, each in enumerate(departures)
            if each.turn <= turns or not number
        ]
        return self._search(trip, starts, _MOST_RISK, goals)

    def rough(self, departures: Sequence[Departure]) -> Arrivals:
        """Search with every load leaving in a year of blue, so that the answer can be reused."""
        trip = replace(_trip(departures), year=ROUGH_YEAR, max_turns=ROUGH_TURNS)
        if trip.origin == LEO:
            trip = replace(trip, situation=replace(trip.situation, factories={}))
        thirst = min((drive.consumption for drive in drives(trip.ship.cards)), default=0)
        rockets = [each.load.rocket for each in departures]
        scant = sum(rocket.fuel_steps <= _AMPLE_BURNS * thirst for rocket in rockets)
        tried = sorted({*range(scant), *range(scant, len(rockets), 3 if trip.origin == LEO else 1)})
        starts = [(number, rockets[number].wet_mass, 0) for number in tried]
        return self._search(trip, starts, _MOST_ROUGH_RISK, ())

    def _search(
        self, trip: Trip, starts: list[tuple[int, Mass, int]], risk: int, goals: Sequence[str]
    ) -> Arrivals:
        ship, situation = trip.ship, trip.situation
        hardness = min(card.rad_hard or 0 for card in ship.cards)
        abilities = frozenset(ability for card in ship.cards for ability in card.abilities)
        flier = (drives(ship.cards), abilities, hardness, ship.mass, ship.grade)
        setting = (situation.abilities, situation.crew_privilege, *situation.factories.items())
        key = (flier, setting, trip.origin, trip.year, trip.max_turns, risk, *goals, *starts)
        if key not in self._known:
            self._known[key] = _arrivals(trip, starts, risk, goals)
        return self._known[key]


def _trip(departures: Sequence[Departure]) -> Trip:
    launch, fullest = departures[0].launch, departures[-1].load.rocket
    state = launch.ready
    ship = replace(as_ship(state, fullest), glitched=False)
    situation = state.rules.situation(state, launch.rocket)
    return Trip(state.board, ship, launch.origin, situation, state.year, max_hazards=MOST_HAZARDS)


def _arrivals(
    trip: Trip, starts: list[tuple[int, Mass, int]], risk: int, goals: Sequence[str]
) -> Arrivals:
    """A start's number stands in for its Aqua, which rises with it."""
    strip, compiled = trip.ship.strip, CompiledTrip(trip, goals)
    node = compiled.problem.starts[0].node
    standing = [
        Start(node, min(strip.index(wet), strip.top_index), min(turn, trip.max_turns), aqua=number)
        for number, wet, turn in starts
    ]
    problem = replace(compiled.problem, starts=standing, counts_aqua=True, max_risk=risk)
    solution, board = backend.solve(problem), trip.board
    places = goals or [*(site.id for site in board.sites), *vantage_points(board), LEO]
    return {
        place: _front([(a.aqua, a.turn, a.hazards, a.risk) for a in found])
        for place in places
        if (found := solution.arrivals(compiled.goal(place)))
    }


def _front(found: list[tuple[int, int, int, int]]) -> list[Arrival]:
    """Keep the arrivals that no other beats, whatever fuel each has left."""
    kept: list[tuple[int, int, int, int]] = []
    for arrival in sorted(found):
        _, turn, hazards, risk = arrival
        for _, fewer_turns, fewer_hazards, less_risk in reversed(kept):
            if fewer_turns <= turn and fewer_hazards <= hazards and less_risk <= risk:
                break
        else:
            kept.append(arrival)
    return [Arrival(each[0], each[1], each[2], 0.5 ** (each[3] / HALVING)) for each in kept]
