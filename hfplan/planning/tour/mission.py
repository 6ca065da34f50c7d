"""A mission's front in Space Diamonds: the plans that no other beats on chits, years and odds."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

from hfplan.engine.editions.diamonds.actions import Refuel
from hfplan.engine.modules.chits.actions import Discover
from hfplan.engine.modules.chits.pieces import ISOFUEL, Chit
from hfplan.engine.plan.read import Plan
from hfplan.engine.state import State
from hfplan.planning.missions.deeds import Act, Fill
from hfplan.planning.missions.itinerary import Entry, Itinerary
from hfplan.planning.missions.mission import Mission
from hfplan.planning.routes.search_result import Preference
from hfplan.planning.tour.errands import Errands
from hfplan.planning.tour.planner import Planner
from hfplan.planning.tour.play import Deed, Table, craft_of, from_the_turns_start
from hfplan.planning.tour.search import Course


@dataclass(frozen=True)
class Journey(Itinerary):
    spent: tuple[Chit, ...] = ()

    def plan(self, map_: str | None = None, card_files: tuple[str, ...] = ()) -> Plan:
        return from_the_turns_start(super().plan(map_, card_files))


@dataclass(frozen=True)
class Journeys:
    mission: Mission
    front: list[Journey]  # those that spend the fewest chits first

    def best(self, prefer: Preference) -> Journey | None:
        """Chits are points, so they are what `fuel` saves."""

        def merit(each: Journey) -> tuple[int, ...]:
            first = {"fuel": (), "turns": (each.turns,), "safety": (each.hazards,)}[prefer]
            return (*first, *_figures(each))

        return min(self.front, key=merit, default=None)


def plan_journeys(mission: Mission) -> Journeys:
    planning = Planning(mission)
    return Journeys(mission, sorted(map(planning.journey, planning.planner.front()), key=_figures))


def _figures(journey: Journey) -> tuple[int, ...]:
    return len(journey.spent), journey.turns, journey.hazards


@dataclass(frozen=True)
class Planning:
    mission: Mission

    @cached_property
    def planner(self) -> Planner:
        return Planner(Errands(self.mission))

    def table(self) -> Table:
        return Table(self.planner.agenda.start, self.planner.moves.fuel.activation)

    def journey(self, course: Course) -> Journey:
        return self.written(self.table().follow(course, self.planner.moves), course.turns)

    def written(self, played: Iterable[Deed | int], turns: int) -> Journey:
        """From the deeds, and the numbers of the goals as they are met."""
        start = self.planner.agenda.start
        state, entries, deeds = start, list[Entry](), []
        for each in played:
            if isinstance(each, Deed):
                state = each.after
                entries += _entries(each)
                deeds.append(each)
            else:
                entries.append(_idle(Act((), each), state))
        hazards = sum(len(deed.move.flight.rolls) for deed in deeds if deed.move)
        spent = tuple(chit for deed in deeds for chit in deed.spent)
        return Journey(self.mission, start, tuple(entries), turns, 0, hazards, spent)


def _idle(deed: Act | Fill, state: State) -> Entry:
    craft = craft_of(state)
    return Entry(state.year, deed, (), state, state, craft, craft.at, Fraction(1), 0)


def _entries(deed: Deed) -> Iterator[Entry]:
    entry = replace(_idle(Act(()), deed.after), actions=(deed.action,), before=deed.before)
    ice = sum(chit.tanks for chit in deed.spent if chit.kind != ISOFUEL)
    loaded = int(deed.craft.wet_mass) - int(craft_of(deed.before).wet_mass)
    if deed.move:
        yield from [_idle(Fill("melting", ice, ice, "water", False), deed.before)] * bool(ice)
        yield replace(entry, deed=deed.move, odds=deed.odds)
    elif isinstance(deed.action, Discover):
        yield replace(entry, deed=Act((str(deed.action),)))
    elif isinstance(deed.action, Refuel):
        made = deed.after.board[deed.craft.at].hydration
        yield replace(entry, deed=Fill("isru", loaded, made, "water", False))
    else:  # isofuel is told of with its move
        yield replace(entry, deed=Fill("ice", loaded, ice, "water", False)) if ice else entry
