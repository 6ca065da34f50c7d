"""A trip with some of its rules switched off, to find which of them stands in the way."""

from array import array
from collections.abc import Collection
from dataclasses import replace
from enum import Enum, auto

from hfplan.planning.routes.trip import CompiledTrip, Trip
from hfplan.search import backend
from hfplan.search import problem as marks
from hfplan.search.problem import ANY_SIZE, Drive, Found, Terrain
from hfplan.search.terrain import UNHARMED

_AMPLE_THRUST = 20


class Ease(Enum):
    """In the order in which they are ruled out: the last is the likeliest to be blamed."""

    THRUST = auto()
    CARD_LIMITS = auto()
    BELTS = auto()
    LANDING = auto()
    LIFTOFF = auto()
    TURNS = auto()
    FUEL = auto()


class Eased:
    """Answers only whether, and how soon, a place can be reached. Searches are kept."""

    def __init__(self, trip: Trip, destinations: Collection[str]) -> None:
        self._trip, self._destinations = trip, destinations
        self._searches: dict[object, tuple[CompiledTrip, Found]] = {}

    def soonest(
        self, spaces: Collection[str], eases: frozenset[Ease], rank: int | None = None
    ) -> int | None:
        """The fewest turns to any of the spaces; starting, if `rank` is given, with that fuel."""
        if (eases, rank) not in self._searches:
            self._searches[eases, rank] = self._search(eases, rank)
        compiled, found = self._searches[eases, rank]
        reserve = 0 if Ease.FUEL in eases else self._trip.reserve
        ends = (end for space in spaces for end in found.ends(compiled.goal(space)))
        floors = compiled.problem.floors
        return min((e.turn for e in ends if e.rank - floors[e.variant] >= reserve), default=None)

    def _search(self, eases: frozenset[Ease], rank: int | None) -> tuple[CompiledTrip, Found]:
        trip = self._trip
        if Ease.TURNS in eases:
            trip = replace(trip, max_turns=marks.MAX_TURNS)
        if Ease.FUEL in eases:
            trip = replace(trip, reserve=0)
        if rank is not None:
            strip = trip.ship.strip
            wet = next(mass for mass in strip.positions if strip.index(mass) == rank)
            trip = replace(trip, ship=replace(trip.ship, wet=wet))
        compiled = CompiledTrip(trip, self._destinations)
        problem, index = compiled.problem, compiled.chart.index
        left = {index[trip.origin], *(index[place] for v in trip.via for place in v.places)}
        sizes = (
            0 if (Ease.LIFTOFF if place in left else Ease.LANDING) in eases else size
            for place, size in enumerate(problem.network.size)
        )
        avoided = {index[place] for place in trip.avoid}
        eased = replace(
            problem,
            network=replace(problem.network, size=array("i", sizes)),
            drives=[_drive(drive, eases, avoided) for drive in problem.drives],
            odds_known=False,
        )
        return compiled, backend.solve(eased)


def _drive(drive: Drive, eases: frozenset[Ease], avoided: set[int]) -> Drive:
    if Ease.FUEL in eases:
        drive = replace(drive, numerator=0, afterburn=0, can_pay=True)
        drive = replace(drive, jettison=True, fewest_steps=0)  # free burns make no ship lighter
        if drive.lander_fuel:
            drive = replace(drive, unaided_size=ANY_SIZE)
    if Ease.THRUST in eases:
        drive = replace(drive, thrust=array("i", [_AMPLE_THRUST]) * len(drive.thrust), fails_on=0)
    burnt = drive.burnt and _terrain(drive.burnt, eases, avoided)
    return replace(drive, terrain=_terrain(drive.terrain, eases, avoided), burnt=burnt)


def _terrain(terrain: Terrain, eases: frozenset[Ease], avoided: set[int]) -> Terrain:
    cleared = marks.ROLL | marks.FACTORY_ROLL | (Ease.CARD_LIMITS in eases) * marks.BARRED
    marked = array("i", [mark & ~cleared for mark in terrain.marks])
    for place in avoided:
        marked[place] |= marks.BARRED
    if Ease.BELTS in eases:
        hardness = array("i", [UNHARMED]) * len(marked)
        return replace(terrain, marks=marked, hardness=hardness, glitch_faces=6)
    return replace(terrain, marks=marked)
