"""How many tanks to load."""

from bisect import bisect_left
from collections.abc import Collection
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple, get_args

from hfplan.planning.plans.plan import Plan
from hfplan.planning.plans.preference import Figures, Preference, least_odds, ordered
from hfplan.planning.plans.trade_offs import MOST_ROWS, NO_REPEAT, TradeOff, numbered
from hfplan.planning.routes.diagnosis import Diagnosis
from hfplan.planning.routes.front import repeats_a_flyby, without_repeats
from hfplan.planning.routes.search_result import Cost, SearchResult
from hfplan.planning.routes.tanks import loaded, most_tanks
from hfplan.planning.routes.trip import Trip
from hfplan.rulebook.violation import Violation


@dataclass(frozen=True)
class Load:
    tanks: int
    route: Plan


class _Candidate(NamedTuple):
    """A route that has not been replayed yet, with the tanks that it is flown on."""

    tanks: int
    cost: Cost
    figures: Figures


@dataclass(frozen=True)
class Loading:
    """The loads of fuel for one trip. A load is searched when it is first needed."""

    trip: Trip  # before any tank is added
    destinations: tuple[str, ...]
    prefer: Preference = "fuel"
    notes: tuple[str, ...] = ()  # what was assumed about the ship
    option: int | None = None  # a row of the trade-offs, to take in place of the preferred load
    _searches: dict[int, tuple[SearchResult, list[_Candidate]]] = field(
        default_factory=dict, init=False, compare=False, repr=False
    )

    @cached_property
    def loads(self) -> tuple[Load, ...]:
        """The fewest tanks, then the fewest for each shorter trip, each with its quickest route.

        Only routes with the odds that the preference asks for count. Empty if no load will do.
        """
        return tuple(map(self._load, self._ever_quicker(self._least_odds(self.prefer))))

    def best(self) -> Load | None:
        """The preferred load, or the option that was asked for."""
        if not self.loads:
            return None
        if self.option is not None:
            return numbered(self.trade_offs, self.option).plan
        return self._load(self._preferred(self.prefer))

    @cached_property
    def trade_offs(self) -> list[TradeOff[Load]]:
        """The best load by each preference, then quicker ones while there is room."""
        if not self.loads:
            return []
        rows: dict[_Candidate, tuple[str, ...]] = {}
        for prefer in get_args(Preference):
            best = self._preferred(prefer)
            rows[best] = (*rows.get(best, ()), prefer)
        plain = self._without_repeats()
        for quicker in self._ever_quicker(self._least_odds("balanced")):
            is_new = all(quicker.tanks != row.tanks for row in rows)
            if is_new and len(rows) + len(plain) < MOST_ROWS:
                rows[quicker] = ()
        in_order = sorted(rows, key=lambda row: (row.tanks, row.figures.turns))
        return [*(TradeOff(self._load(row), rows[row]) for row in in_order), *plain]

    @property
    def complete(self) -> bool:
        """False if a search met a bound, so that better routes may exist."""
        _ = self.loads
        return all(search.complete for search, _ in self._searches.values())

    @cached_property
    def obstacles(self) -> tuple[Violation, ...]:
        """Why no load will do, for the ship with a full strip."""
        if self.loads:
            return ()
        full = loaded(self.trip, most_tanks(self.trip))
        return tuple(Diagnosis(full, self.destinations).why(*self.destinations))

    def _without_repeats(self) -> list[TradeOff[Load]]:
        if not repeats_a_flyby(self._load(self._preferred(self.prefer)).route):
            return []
        plain = Loading(without_repeats(self.trip), self.destinations, self.prefer).best()
        return [TradeOff(plain, (NO_REPEAT,))] if plain else []

    def _preferred(self, prefer: Preference) -> _Candidate:
        odds = self._least_odds(prefer)
        if prefer == "turns":
            return self._ever_quicker(odds)[-1]
        tanks = self._fewest_tanks(odds)
        if prefer != "balanced":
            return self._quickest(tanks, odds)[0]
        # The tanks are paid for, so it no longer matters how many steps a route uses.
        routes = self._routes(tanks, odds)
        return ordered(routes, prefer, lambda each: each.figures._replace(fuel=tanks))[0]

    def _least_odds(self, prefer: Preference) -> float:
        """The odds that a preference asks for, given the best that any load can have."""
        if prefer in ("fuel", "turns"):
            return 0
        loads = self._all_loads[-1:] if self._more_is_better else self._all_loads
        routes = (each for tanks in loads for each in self._routes(tanks, 0))
        return least_odds(max((each.figures.odds for each in routes), default=0), prefer)

    @property
    def _more_is_better(self) -> bool:
        """Where fuel can be jettisoned, more tanks never lose a route, so loads can be bisected."""
        return self.trip.situation.edition.jettison

    @property
    def _all_loads(self) -> range:
        return range(most_tanks(self.trip) + 1)

    def _fewest_tanks(self, odds: float) -> int:
        if self._more_is_better:
            return bisect_left(self._all_loads, True, key=lambda n: bool(self._routes(n, odds)))
        return next(tanks for tanks in self._all_loads if self._routes(tanks, odds))

    def _ever_quicker(self, odds: float) -> list[_Candidate]:
        """The quickest route of each load that arrives sooner than any smaller load does."""

        def turns(tanks: int) -> list[int]:
            return [each.figures.turns for each in self._quickest(tanks, odds)]

        def changes(fewer: int, more: int) -> list[int]:
            """The loads above `fewer`, up to `more`, whose time differs from one tank less."""
            if turns(fewer) == turns(more):
                return []
            if more == fewer + 1:
                return [more]
            middle = (fewer + more) // 2
            return changes(fewer, middle) + changes(middle, more)

        tried: Collection[int] = self._all_loads
        if self._more_is_better:
            tried = [0, *changes(0, self._all_loads[-1])]
        found: list[_Candidate] = []
        for route in (each for tanks in tried for each in self._quickest(tanks, odds)):
            if not found or route.figures.turns < found[-1].figures.turns:
                found.append(route)
        return found

    def _quickest(self, tanks: int, odds: float) -> list[_Candidate]:
        """The quickest route with this load and these odds, in a list that may be empty."""
        return ordered(self._routes(tanks, odds), "turns", lambda each: each.figures)[:1]

    def _routes(self, tanks: int, odds: float) -> list[_Candidate]:
        if tanks not in self._searches:
            search = SearchResult(loaded(self.trip, tanks), self.destinations)
            costs = search.front(*self.destinations)
            self._searches[tanks] = search, [_Candidate(tanks, c, search.figures(c)) for c in costs]
        return [each for each in self._searches[tanks][1] if each.figures.odds >= odds]

    def _load(self, candidate: _Candidate) -> Load:
        search, _ = self._searches[candidate.tanks]
        return Load(candidate.tanks, search.route(candidate.cost))
