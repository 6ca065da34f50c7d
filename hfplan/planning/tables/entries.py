"""One search of a table, and what it found for each destination."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from math import inf
from typing import NamedTuple

from hfplan.board.describe import locate
from hfplan.board.model import Board, Space
from hfplan.planning.landing.methods import can_leave
from hfplan.planning.plans.plan import Plan
from hfplan.planning.plans.preference import SORT_KEYS, Preference, least_odds
from hfplan.planning.routes.search_result import Cost, SearchResult
from hfplan.planning.routes.tanks import loaded, most_tanks
from hfplan.planning.routes.trip import Trip
from hfplan.planning.tables.burns import BurnSearchResult, without_lander_fuel
from hfplan.planning.tables.filters import Filters
from hfplan.planning.tables.prospects import claim_odds
from hfplan.planning.tables.reasons import Reason, Reasons
from hfplan.ship.strip import Mass


class Departure(NamedTuple):
    """What one search starts from."""

    trip: Trip
    net_thrust: int | None = None  # given for plain burns, when the ship is a `plain_ship`
    tanks: int | None = None  # if that is how its fuel was given
    least_fuel: bool = False  # each destination is flown to with the fewest tanks that reach it

    @property
    def ship_name(self) -> str:
        return self.trip.ship.name or ""


class Target(NamedTuple):
    """A destination: one space, or the best of a body's sites."""

    ids: tuple[str, ...]
    named: bool = False  # asked for by name, so it has a row whatever the limits on routes

    def name(self, board: Board) -> str:
        body = board[self.ids[0]].body
        return body if body and len(self.ids) > 1 else place_name(board, self.ids[0])


def place_name(board: Board, space_id: str) -> str:
    return board[space_id].name or locate(board, space_id)


class DepartureSearch:
    """The search from one departure. `thorough` allows more, to say why a place is missed."""

    def __init__(
        self,
        departure: Departure,
        filters: Filters,
        prefer: Preference,
        thorough: bool,
        whole_front: bool,
    ) -> None:
        self.departure, self.trip = departure, departure.trip
        self._filters, self._prefer, self._thorough = filters, prefer, thorough
        self._whole_front = whole_front
        search = SearchResult if departure.net_thrust is None else BurnSearchResult
        self.result = search(self.trip)
        self._loads: dict[int, DepartureSearch] = {}

    @property
    def complete(self) -> bool:
        return self.result.complete and all(each.complete for each in self._loads.values())

    def entries(self, target: Target, odds: float = 0) -> list["Entry"]:
        """The preferred route first, among those with these odds; or one entry with no cost."""
        if self.departure.least_fuel:
            tanks = self.fewest_tanks(target)
            search = self._with_tanks(self._most_tanks if tanks is None else tanks)
            return [replace(e, home=self) for e in search.entries(target, self._least_odds(target))]
        front = self.result.ordered(self.front(target), self._prefer)
        if not front:
            return [Entry(self, self, target)]
        if odds:
            front.sort(key=lambda cost: self.result.figures(cost).odds < odds)
        costs = front if self._whole_front else front[:1]
        return [Entry(self, self, target, cost, front) for cost in costs]

    def sort_key(self, entry: "Entry") -> tuple[float, ...]:
        """Orders the routes to different places, and puts no route last."""
        if entry.cost is None:
            return (inf,)
        by_load = self.departure.least_fuel and self._prefer in ("fuel", "balanced")
        load = [entry.search.trip.ship.fuel_steps] if by_load else []
        return (*load, *SORT_KEYS[self._prefer](entry.search.result.figures(entry.cost)))

    def front(self, target: Target) -> list[Cost]:
        """The routes that the filters allow, the cheapest first."""
        if not self._filters.limits_routes:
            return self.result.front(*target.ids)
        # Site by site, since a route that is refused must not hide one that is allowed.
        costs = (cost for space_id in target.ids for cost in self.result.front(space_id))
        allowed = sorted(cost for cost in costs if not self._refusal(cost))
        return [
            cost
            for count, cost in enumerate(allowed)
            if not any(_as_good(other, cost) for other in allowed[:count])
        ]

    def _refusal(self, cost: Cost) -> str | None:
        """Why the filters leave out a route that exists."""
        if excess := self._filters.excess(cost):
            return excess
        if self._filters.can_prospect and not self.claim_odds(cost):
            taken = self.trip.situation.taken(cost.space)
            return (
                f"It is already {taken} (I6)." if taken else "The stack could not prospect there."
            )
        if self._filters.can_leave and self.can_leave(cost) is False:
            return "The ship could not lift off again."
        return None

    def route(self, cost: Cost) -> Plan:
        """A plain route of this cost, unless that would not fit its row's belt or the filters."""
        route = self.result.route(cost)
        fits = not self._filters.excess(cost._replace(burns=route.paid_burns))
        return (
            route if fits and route.worst_belt == cost.worst_belt else self.result.first_route(cost)
        )

    def can_leave(self, cost: Cost) -> bool | None:
        """Whether the ship could lift off as it arrives, unrefuelled. None away from a site."""
        trip = self.trip
        if not trip.board[cost.space].is_site:
            return None
        return can_leave(trip.board, self.result.first_route(cost).ship, cost.space, trip.situation)

    def claim_odds(self, cost: Cost) -> float:
        ship = self.result.first_route(cost).ship
        return round(float(claim_odds(self.trip.board, ship, cost.space, self.trip.situation)), 6)

    def why(self, target: Target) -> Reason:
        """Say why a target has no route to show."""
        if self._filters.limits_routes and (front := self.result.front(*target.ids)):
            return Reason("filter", self._refusal(front[0]) or "")
        return self._reasons.why(target.ids)

    @cached_property
    def _reasons(self) -> Reasons:
        plain = self.departure.net_thrust is not None
        return Reasons(without_lander_fuel(self.trip) if plain else self.trip, self._thorough)

    def fewest_tanks(self, target: Target) -> int | None:
        """The fewest tanks with which the empty ship has a route with the odds preferred."""
        loads, least, odds = range(self._most_tanks + 1), 0, self._least_odds(target)

        def will_do(tanks: int, filtered: bool = False) -> bool:
            search = self._with_tanks(tanks)
            front = search.front(target) if filtered else search.result.front(*target.ids)
            return any(search.result.figures(cost).odds >= odds for cost in front)

        if self.trip.situation.edition.jettison:  # so that more fuel never loses a place
            least = bisect_left(loads, True, key=will_do)
        # A lighter ship may pass a filter that a heavier one fails, so these are tried in turn.
        return next((n for n in loads[least:] if will_do(n, filtered=True)), None)

    def _least_odds(self, target: Target) -> float:
        """The odds that the preference asks for, given the best that any load can have."""
        if self._prefer in ("fuel", "turns"):
            return 0
        # A full ship has every route of a lighter one, unless it cannot jettison or is filtered.
        fullest = self.trip.situation.edition.jettison and not self._filters.limits_routes
        loads = [self._most_tanks] if fullest else range(self._most_tanks + 1)
        searches = map(self._with_tanks, loads)
        odds = (s.result.figures(cost).odds for s in searches for cost in s.front(target))
        return least_odds(max(odds, default=0), self._prefer)

    @cached_property
    def _empty(self) -> Trip:
        return replace(self.trip, ship=replace(self.trip.ship, wet=Mass(self.trip.ship.dry)))

    @cached_property
    def _most_tanks(self) -> int:
        return most_tanks(self._empty)

    def _with_tanks(self, tanks: int) -> "DepartureSearch":
        if tanks not in self._loads:
            trip = loaded(self._empty, tanks)
            departure = self.departure._replace(trip=trip, tanks=tanks, least_fuel=False)
            self._loads[tanks] = DepartureSearch(
                departure,
                self._filters,
                self._prefer,
                self._thorough,
                self._whole_front,
            )
        return self._loads[tanks]


def _as_good(one: Cost, other: Cost) -> bool:
    return all(mine <= theirs for mine, theirs in zip(one[:4], other[:4], strict=True))


@dataclass
class Entry:
    """The facts behind one row. Those that take a replay are worked out only if asked for."""

    search: DepartureSearch
    home: DepartureSearch  # the one that was asked, if `search` is the same with other fuel
    target: Target
    cost: Cost | None = None
    front: Sequence[Cost] = ()

    @property
    def space(self) -> Space | None:
        """The destination, or None for a body of which no site is in reach."""
        board = self.search.trip.played
        if self.cost:
            return board[self.cost.space]
        return board[self.target.ids[0]] if len(self.target.ids) == 1 else None

    @property
    def fastest(self) -> tuple[int, int]:
        """The turns and fuel steps of the fastest route to the same place."""
        return min((cost.turns, cost.fuel_steps) for cost in self.front)

    @cached_property
    def route(self) -> Plan:
        assert self.cost
        return self.search.route(self.cost)
