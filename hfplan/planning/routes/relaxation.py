"""A trip with some of its rules switched off, to find which of them stands in the way."""

from array import array
from collections.abc import Collection
from dataclasses import replace
from enum import Enum, auto

from hfplan.planning.routes.trip import CompiledTrip, Trip
from hfplan.search import backend
from hfplan.search import problem as marks
from hfplan.search.compile.terrain import UNHARMED
from hfplan.search.problem import ANY_SIZE, Drive, Solution, Terrain

_AMPLE_THRUST = 20


class Relaxation(Enum):
    """A rule that a search may ignore. Of two that would each explain a failure, the later does."""

    THRUST = auto()
    CARD_LIMITS = auto()
    BELTS = auto()
    LANDING = auto()
    LIFTOFF = auto()
    TURNS = auto()
    FUEL = auto()


Relaxations = frozenset[Relaxation]


class RelaxedSearch:
    """Finds how soon a place can be reached with some rules ignored. It keeps its searches."""

    def __init__(self, trip: Trip, destinations: Collection[str]) -> None:
        self.trip, self._destinations = trip, destinations
        self._searches: dict[object, tuple[CompiledTrip, Solution]] = {}

    def with_trip(self, trip: Trip) -> "RelaxedSearch":
        return RelaxedSearch(trip, self._destinations)

    def soonest(
        self, spaces: Collection[str], relaxed: Relaxations, strip_index: int | None = None
    ) -> int | None:
        """The fewest turns to any of the spaces. `strip_index` puts the wet chit elsewhere."""
        if (relaxed, strip_index) not in self._searches:
            self._searches[relaxed, strip_index] = self._search(relaxed, strip_index)
        compiled, found = self._searches[relaxed, strip_index]
        reserve = 0 if Relaxation.FUEL in relaxed else self.trip.reserve
        ends = (end for space in spaces for end in found.arrivals(compiled.goal(space)))
        dry = compiled.problem.dry_indexes
        return min(
            (e.turn for e in ends if e.strip_index - dry[e.variant] >= reserve), default=None
        )

    def _search(
        self, relaxed: Relaxations, strip_index: int | None
    ) -> tuple[CompiledTrip, Solution]:
        trip = self.trip
        if Relaxation.TURNS in relaxed:
            trip = replace(trip, max_turns=marks.MAX_TURNS)
        if Relaxation.FUEL in relaxed:
            trip = replace(trip, reserve=0)
        if strip_index is not None:
            strip = trip.ship.strip
            wet = next(mass for mass in strip.positions if strip.index(mass) == strip_index)
            trip = replace(trip, ship=replace(trip.ship, wet=wet))
        compiled = CompiledTrip(trip, self._destinations)
        problem, index = compiled.problem, compiled.board.index
        left = {index[trip.origin], *(index[place] for v in trip.via for place in v.places)}
        sizes = (
            0 if (Relaxation.LIFTOFF if place in left else Relaxation.LANDING) in relaxed else size
            for place, size in enumerate(problem.network.size)
        )
        avoided = {index[place] for place in trip.avoid}
        easier = replace(
            problem,
            network=replace(problem.network, size=array("i", sizes)),
            drives=[_drive(drive, relaxed, avoided) for drive in problem.drives],
            odds_known=False,
            flare_turns=[False] * trip.max_turns,
            max_risk=marks.MAX_RISK,
        )
        return compiled, backend.solve(easier)


def _drive(drive: Drive, relaxed: Relaxations, avoided: set[int]) -> Drive:
    if Relaxation.FUEL in relaxed:
        drive = replace(drive, numerator=0, afterburn=0, can_pay=True)
        drive = replace(drive, jettison=True, fewest_steps=0)  # free burns make no ship lighter
        if drive.lander_fuel:
            drive = replace(drive, unaided_size=ANY_SIZE)
    if Relaxation.THRUST in relaxed and not drive.unpowered:
        drive = replace(drive, thrust=array("i", [_AMPLE_THRUST]) * len(drive.thrust), fails_on=0)
    burnt = drive.burnt and _terrain(drive.burnt, relaxed, avoided)
    return replace(drive, terrain=_terrain(drive.terrain, relaxed, avoided), burnt=burnt)


def _terrain(terrain: Terrain, relaxed: Relaxations, avoided: set[int]) -> Terrain:
    cleared = marks.ROLL | marks.FACTORY_ROLL | (Relaxation.CARD_LIMITS in relaxed) * marks.BARRED
    marked = array("i", [mark & ~cleared for mark in terrain.marks])
    for place in avoided:
        marked[place] |= marks.BARRED
    if Relaxation.BELTS in relaxed:
        hardness = array("i", [UNHARMED]) * len(marked)
        return replace(terrain, marks=marked, hardness=hardness, glitch_faces=6)
    return replace(terrain, marks=marked)
