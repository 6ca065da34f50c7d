"""The value of each venture that a stack could fly to, estimated from one search."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from hfplan.engine.movement import HAZARD_ODDS
from hfplan.engine.state import State
from hfplan.planning.advice.arrivals import Arrival, Arrivals, Searches
from hfplan.planning.advice.candidates import Candidate, candidates
from hfplan.planning.advice.departures import Departure, Departures
from hfplan.planning.advice.launches import Launch, launches
from hfplan.planning.advice.measure import Measure
from hfplan.planning.advice.points import Gains, years_left
from hfplan.planning.advice.purchases import Lot
from hfplan.planning.advice.ventures import ProspectOdds, Venture, Ventures
from hfplan.ship.active_abilities import active_abilities

_HAZARD_ODDS = float(HAZARD_ODDS)


@dataclass
class Cache:
    """What stays true from one question about a game to the next."""

    searches: Searches = field(default_factory=Searches)
    prospect_odds: ProspectOdds = field(default_factory=dict)


class Estimate(NamedTuple):
    value: float
    candidate: Candidate
    departure: Departure
    venture: Venture
    delay: int  # more years of earning before the launch, to pay for FINAO
    years: int
    hazards: int
    finao: int  # the price for each


class Floor:
    """The value under which an estimate could not enter a table of so many sites."""

    def __init__(self, sites: int, margin: float, least: float = 0) -> None:
        self.value = least
        self._sites, self._margin, self._best = sites, margin, dict[str, float]()

    def note(self, estimate: Estimate) -> None:
        site = estimate.venture.site
        # The way back from a glory trip may prove too dear.
        if not estimate.venture.returns and estimate.value > self._best.get(site, 0):
            self._best[site] = estimate.value
            if len(self._best) >= self._sites:
                self.value = sorted(self._best.values())[-self._sites] * self._margin


class Limits(NamedTuple):
    """The most years and loads that a search in the true years tries."""

    years: int
    loads: int = 99


class Estimator:
    """Makes the estimates for one position. Stacks may use `offered` cards, yet to be bought."""

    def __init__(self, state: State, cache: Cache, offered: Sequence[Lot] = ()) -> None:
        self.state, self.gains, self.years_left = state, Gains(state), years_left(state)
        self.measure = Measure(self.years_left)
        self._cache, self._offered = cache, offered
        self._departures = Departures(state, self.years_left)
        hand = (*state.player.hand, *(lot.card for lot in offered))
        self._supplied = state.with_player(replace(state.player, hand=hand))

    def candidates(self, factory: bool) -> Iterator[Candidate]:
        return candidates(self._supplied, self._offered, factory)

    def ventures(self, launch: Launch) -> Ventures:
        return Ventures(launch, self.gains, self._cache.prospect_odds)

    def estimates(
        self, candidate: Candidate, floor: Floor, limits: Limits | None = None
    ) -> Iterator[Estimate]:
        """Give each venture's best estimate that is over the floor. With no limits it is rough."""
        for launch in launches(self._supplied, candidate.origin, candidate.sources):
            departures = list(self._departures.of(launch, candidate.purchases))
            if not departures:
                continue
            situation = launch.ready.rules.situation(launch.ready, launch.rocket)
            finao = active_abilities(launch.rocket.cards, situation).finao_price
            reached = self._reached(departures, limits)
            for venture in self._ventures(departures, reached, floor):
                first = Estimate(floor.value, candidate, departures[0], venture, 0, 0, 0, finao)
                best = sure = first
                for arrival in reached[venture.place]:
                    best = self._bettered(best, departures[arrival.load], arrival, may_delay=True)
                # A delay may run into another season, so the best plan with none is kept too.
                for arrival in reached[venture.place] if limits and best.delay else ():
                    sure = self._bettered(sure, departures[arrival.load], arrival, may_delay=False)
                for estimate in (each for each in (best, sure) if each is not first):
                    if not (limits and estimate.delay):
                        floor.note(estimate)
                    yield estimate

    def _reached(self, departures: list[Departure], limits: Limits | None) -> Arrivals:
        """Search for where the stack can arrive, with turns counted from the present one."""
        if limits:
            turns = min(limits.years, self.years_left)
            return self._cache.searches.dated(departures[: limits.loads], turns, self.gains.wanted)
        waits = [departure.turn - 1 for departure in departures]
        return {
            place: [Arrival(load, turn + waits[load], n, odds) for load, turn, n, odds in front]
            for place, front in self._cache.searches.rough(departures).items()
            if not self.state.board[place].season  # the year is wrong for a comet (B7h)
        }

    def _ventures(
        self, departures: list[Departure], reached: Arrivals, floor: Floor
    ) -> Iterator[Venture]:
        """List the ventures at each place that could beat the floor, the likeliest place first."""

        def hop(place: str, site: str) -> float:
            """A site that is as cheap to reach is taken to be a coast away."""
            if site not in reached or reached[site][0].load > reached[place][0].load:
                return 0
            return _HAZARD_ODDS ** (reached[site][0].hazards > reached[place][0].hazards)

        def ceiling(place: str) -> float:
            years = (self.measure.cost_in_years(a.turn, prices[a.load]) for a in reached[place])
            return ventures.most_points(place) / min(years)

        ventures, prices = self.ventures(departures[0].launch), [each.aqua for each in departures]
        ceilings = {place: ceiling(place) for place in ventures.places() if place in reached}
        for place in sorted(ceilings, key=lambda place: -ceilings[place]):
            if ceilings[place] > floor.value:
                yield from ventures.at(place, hop)

    def _bettered(
        self, best: Estimate, departure: Departure, arrival: Arrival, *, may_delay: bool
    ) -> Estimate:
        """Return `best`, or a better estimate from this arrival with some rolls bought off."""
        venture, finao = best.venture, best.finao
        works = max(arrival.turn, departure.busy + 1)  # the turn of the first operation there
        years = works + venture.operations - 1 if venture.operations else max(arrival.turn, 1)
        years += arrival.turn - departure.turn + 1 if venture.returns else 0
        points = venture.expected * arrival.odds
        if self.measure.value(points, years, departure.aqua) <= best.value:
            return best
        idle, delay = works - 1 - departure.busy + (not venture.operations), 0
        for bought in range(arrival.hazards + 1):
            while departure.left(departure.earning + delay, idle) < bought * finao:
                delay += 1
                if not (may_delay and departure.launch.can_wait) or years + delay > self.years_left:
                    return best
            odds = _HAZARD_ODDS ** (arrival.hazards - bought)
            value = self.measure.value(
                points * odds, years + delay, departure.aqua + bought * finao
            )
            if value > best.value and years + delay <= self.years_left:
                figures = (delay, years + delay, arrival.hazards, finao)
                best = Estimate(value, best.candidate, departure, venture, *figures)
        return best
