"""The routes for one trip."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING

from hfplan.planning.plans.plan import Plan
from hfplan.planning.plans.preference import Figures, Preference, ordered
from hfplan.planning.plans.trade_offs import MOST_ROWS, NO_REPEAT, TradeOff, numbered, trade_offs
from hfplan.planning.routes.diagnosis import Diagnosis
from hfplan.planning.routes.search_result import Cost, SearchResult
from hfplan.planning.routes.trip import Trip, Visit
from hfplan.rulebook.editions import FLYBY_ONCE
from hfplan.rulebook.seasons import CYCLE
from hfplan.rulebook.violation import Violation

if TYPE_CHECKING:
    from hfplan.engine.state import State


@dataclass(frozen=True)
class Routes:
    """The whole front for a trip. Each route is replayed when it is first asked for."""

    trip: Trip
    destinations: tuple[str, ...]
    prefer: Preference = "fuel"
    notes: tuple[str, ...] = ()  # what was assumed about the ship
    # A game and the name of a stack in it, whose actions the routes are to be.
    flown_by: "tuple[State, str] | None" = field(default=None, compare=False, repr=False)
    option: int | None = None  # a row of the trade-offs, to take in place of the preferred route

    @cached_property
    def _search(self) -> SearchResult:
        return SearchResult(self.trip, self.destinations)

    @cached_property
    def costs(self) -> list[Cost]:
        """The costs of the front, the preferred first."""
        return self._search.ordered(self._search.front(*self.destinations), self.prefer)

    @property
    def complete(self) -> bool:
        """False if the search met a bound, so that better routes may exist."""
        return self._search.complete

    @cached_property
    def front(self) -> list[Plan]:
        """Every route that no other beats, after the chosen one."""
        chosen = self.best()
        others = (route for route in map(self._route, self.costs) if route != chosen)
        return [chosen, *others] if chosen else []

    def best(self, prefer: Preference | None = None) -> Plan | None:
        """The chosen route; or the best by another preference."""
        if not self.costs:
            return None
        if prefer is None and self.option is not None:
            return numbered(self.trade_offs, self.option).plan
        return self._route(self._search.ordered(self.costs, prefer or self.prefer)[0])

    @cached_property
    def trade_offs(self) -> list[TradeOff[Plan]]:
        """The routes to compare. If the preferred one repeats a flyby, another does not."""
        repeats = bool(self.costs) and repeats_a_flyby(self._route(self.costs[0]))
        chosen = trade_offs(self.costs, self._search.figures, MOST_ROWS - repeats)
        rows = [TradeOff(self._route(cost), best_for) for cost, best_for in chosen]
        if not repeats:
            return rows
        plain = replace(self, trip=without_repeats(self.trip), option=None).best()
        return with_no_repeat(rows, plain)

    @cached_property
    def obstacles(self) -> list[Violation]:
        """Why there is no route; empty if there is one."""
        return [] if self.costs else Diagnosis(self.trip, self.destinations).why(*self.destinations)

    @property
    def figures(self) -> Figures:
        """The figures of the preferred route, if there is a route."""
        return self._search.figures(self.costs[0])

    def _route(self, cost: Cost) -> Plan:
        route = self._search.route(cost)
        return route.flown_by(*self.flown_by) if self.flown_by else route


def repeats_a_flyby(route: Plan) -> bool:
    return any(move.repeated_flybys for move in route.moves)


def without_repeats(trip: Trip) -> Trip:
    """The trip at a table where a flyby pays only once in a move."""
    house = trip.situation.house | {FLYBY_ONCE}
    return replace(trip, situation=replace(trip.situation, house=house))


def with_no_repeat(rows: list[TradeOff[Plan]], plain: Plan | None) -> list[TradeOff[Plan]]:
    """The rows with the best route that repeats no flyby: marked if it is there, or else added."""
    for number, (route, best_for) in enumerate(rows):
        if plain and _same_way(route, plain):
            return [*rows[:number], TradeOff(route, (*best_for, NO_REPEAT)), *rows[number + 1 :]]
    return [*rows, TradeOff(plain, (NO_REPEAT,))] if plain else rows


def _same_way(route: Plan, other: Plan) -> bool:
    """Whether the first repeats no flyby, and is as good as the other in every figure."""
    figures = {(r.end, r.fuel_steps, r.turns, r.known_odds, r.worst_belt) for r in (route, other)}
    return len(figures) == 1 and not repeats_a_flyby(route)


def there_and_back(trip: Trip, destinations: Collection[str]) -> tuple[Trip, tuple[str, ...]]:
    """The trip and its end, for stopping at a destination and coming home."""
    turn = Visit(tuple(destinations), stop=True)
    return replace(trip, via=(*trip.via, turn)), (trip.origin,)


def departure_years(first: Routes, arrive_by: int | None = None) -> list[Routes]:
    """The same question, for a trip begun in each year of one sunspot cycle."""
    trip, found = first.trip, []
    for year in range(trip.year, trip.year + len(CYCLE)):
        turns = trip.max_turns if arrive_by is None else min(trip.max_turns, arrive_by - year + 1)
        if turns > 0:
            found.append(replace(first, trip=replace(trip, year=year, max_turns=turns)))
    return found


def best_departure(years: Sequence[Routes]) -> Routes:
    """The year whose preferred route is itself preferred. Of equals, the earliest."""
    possible = [routes for routes in years if routes.costs]
    return [*ordered(possible, years[0].prefer, lambda routes: routes.figures), *years][0]
