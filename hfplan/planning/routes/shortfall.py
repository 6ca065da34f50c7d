"""How many more turns, and how much more fuel, a trip needs."""

from bisect import bisect_left
from collections.abc import Collection
from dataclasses import replace
from itertools import count
from math import ceil

from hfplan.board.describe import describe
from hfplan.engine.movement import next_year_of
from hfplan.files.names import counted
from hfplan.planning.routes.relaxation import Relaxation, Relaxations, RelaxedSearch
from hfplan.planning.routes.tanks import most_tanks
from hfplan.planning.routes.trip import DEFAULT_TURNS
from hfplan.rulebook.seasons import season_of
from hfplan.rulebook.violation import Violation
from hfplan.ship.strip import Mass

FUEL, TURNS = Relaxation.FUEL, Relaxation.TURNS


class Shortfall:
    """Fuel and time trade against each other, so neither is blamed without trying the other."""

    def __init__(self, search: RelaxedSearch, spaces: Collection[str]) -> None:
        self._search, self._spaces = search, spaces
        self._trip, self._ship = search.trip, search.trip.ship
        self._jettison = search.trip.situation.edition.jettison

    def causes(self, relaxed: Relaxations) -> list[Violation]:
        """What stops a trip that would be possible with these rules ignored."""
        others = relaxed - {FUEL, TURNS}
        if FUEL not in relaxed:
            turns = self._soonest(relaxed) if TURNS in relaxed else None
            return [] if turns is None else [self._too_few_turns(turns)]
        if TURNS not in relaxed and (load := self._other_load(others)):
            return [load]
        if (turns := self._soonest(others | {TURNS})) is not None:
            return [self._too_few_turns(turns)]
        arrivals = (self._soonest(others | {TURNS}, wet) for wet in self._best_loads())
        if turns := min(filter(None, arrivals), default=None):
            longer = self._search.with_trip(replace(self._trip, max_turns=turns))
            load = Shortfall(longer, self._spaces)._other_load(others)
            return [self._too_few_turns(turns), *([load] if load else [])]
        return [self._no_load()]

    def _soonest(self, relaxed: Relaxations, wet: Mass | None = None) -> int | None:
        index = None if wet is None else self._ship.strip.index(wet)
        return self._search.soonest(self._spaces, relaxed, index)

    def _heavier_loads(self) -> list[Mass]:
        """The wet mass after each further tank."""
        return [self._ship.with_tanks(n).wet for n in range(1, most_tanks(self._trip) + 1)]

    def _lighter_loads(self) -> list[Mass]:
        return [Mass(mass) for mass in reversed(range(self._ship.dry, ceil(self._ship.wet)))]

    def _best_loads(self) -> list[Mass]:
        """The loads of which one is quickest. Without jettison, a fuller ship may do worse."""
        heavier = self._heavier_loads()
        return heavier[-1:] if self._jettison else [*heavier, *self._lighter_loads()]

    def _other_load(self, relaxed: Relaxations) -> Violation | None:
        """The least change of load that gets the ship there in time, if any does."""
        if self._jettison:
            return self._top_up(relaxed)
        aboard = f"{counted(self._ship.fuel_steps, 'step')} aboard"
        for tanks, wet in enumerate(self._heavier_loads(), 1):
            if self._soonest(relaxed, wet) is not None:
                mend = f"Load {counted(tanks, 'more tank')}."
                return Violation("H5d", f"Not enough fuel: {aboard}", mend)
        for wet in self._lighter_loads():
            if self._soonest(relaxed, wet) is not None:
                message = f"Too heavy with {aboard}, and fuel cannot be jettisoned"
                tanks = int(wet) - self._ship.dry
                mend = f"Start with {counted(tanks, 'tank')}, at wet mass {wet}."
                return Violation("H5d", message, mend)
        return None

    def _top_up(self, relaxed: Relaxations) -> Violation | None:
        ship, strip = self._ship, self._ship.strip
        loads = [strip.index(wet) for wet in self._heavier_loads()]

        def will_do(strip_index: int) -> bool:
            return self._search.soonest(self._spaces, relaxed, strip_index) is not None

        # Most often one more tank is enough, and a search with little fuel is much the quickest.
        enough = next(filter(will_do, loads[:1] + loads[-1:]), None)
        if enough is None:
            return None
        now = strip.index(ship.wet)
        short = 1 + bisect_left(range(now + 1, enough + 1), True, key=will_do)
        tanks = 1 + bisect_left(loads, now + short)
        message = f"{counted(short, 'fuel step')} short: {counted(ship.fuel_steps, 'step')} aboard"
        return Violation("H5d", message, f"Load {counted(tanks, 'more tank')}.")

    def _no_load(self) -> Violation:
        ship, aboard = self._ship, f"{counted(self._ship.fuel_steps, 'step')} aboard"
        if not self._jettison:
            message = f"The fuel will not do: {aboard}, and no other load gets there either"
            return Violation("H5d", message, "Refuel on the way, carry less, or change thruster.")
        most = counted(ship.with_tanks(most_tanks(self._trip)).fuel_steps, "step")
        message = f"Not enough fuel: {aboard}, and a full strip of {most} would not do"
        return Violation("H5d", message, "Refuel on the way, or use a more frugal thruster.")

    def _too_few_turns(self, turns: int) -> Violation:
        trip = self._trip
        last = trip.year + trip.max_turns - 1
        option = f" (--max-turns {turns})" if trip.max_turns == DEFAULT_TURNS else ""
        mend = f"Allow at least {counted(turns, 'turn')}{option}, to year {trip.year + turns - 1}."
        for space in (trip.played[trip.origin], *(trip.played[space] for space in self._spaces)):
            # The season is to blame if it next begins after the last turn, and before arrival.
            closed = next(y for y in count(last) if season_of(y) != space.season)
            if space.season and (opens := next_year_of(space.season, closed)) < trip.year + turns:
                message = (
                    f"Wrong season: {describe(trip.board, space.id)} is open only in"
                    f" {space.season}, which the ship cannot catch until year {opens}"
                )
                return Violation("B7h", message, mend)
        return Violation("D1", f"The trip takes more than {counted(trip.max_turns, 'turn')}", mend)
