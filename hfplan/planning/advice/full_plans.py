"""Turns an estimate into a whole plan: the years of earning, then the mission planner's flight."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from hfplan.engine.action import Operation
from hfplan.engine.cards import patent
from hfplan.engine.core.claims import Abandon, free_disks
from hfplan.engine.state import LEO, ROCKET, State
from hfplan.planning.advice import measure
from hfplan.planning.advice.arrivals import MOST_HAZARDS
from hfplan.planning.advice.departures import Departure
from hfplan.planning.advice.estimates import Estimate, Estimator
from hfplan.planning.advice.funds import best_product_sale, makes
from hfplan.planning.advice.launches import MOST_TANKS
from hfplan.planning.advice.points import years_left
from hfplan.planning.advice.rehearsal import Actions, by_year, count_operations
from hfplan.planning.advice.ventures import Venture
from hfplan.planning.futures.planner import plan_futures
from hfplan.planning.futures.stages import Limits
from hfplan.planning.missions.front import Option, solve
from hfplan.planning.missions.goals import parse_goal
from hfplan.planning.missions.mission import trip_in
from hfplan.planning.missions.start import mission_from
from hfplan.planning.plans.plan import Plan
from hfplan.planning.plans.replay import Refused, Replay, stack_of
from hfplan.planning.routes.search_result import SearchResult
from hfplan.ship.card import Card

_MOST_DELAYS = 3
_SLACK_YEARS = 4
_ROUND_TRIP_YEARS = 8
_MOST_FUTURE_FLIGHTS = 6  # a longer plan takes seconds to find, and decades to fly
_HOP_TURNS = 1
_ROUNDING = 1e-4


@dataclass(frozen=True)
class AdvisedMission:
    plan: Plan
    venture: Venture
    flight_odds: float  # that no roll on the way harms a card
    aqua: int  # spent
    departure: Departure | None = None  # None if nothing flies
    earning: int = 0  # operations before the launch
    spare_operations: Actions = ()  # those on the way that only earn

    @property
    def site(self) -> str:
        return self.venture.site

    @property
    def cards(self) -> tuple[Card, ...]:
        if self.departure:
            return self.departure.launch.rocket.cards
        return self.plan.moves[-1].flight.before.cards if self.plan.moves else ()

    @property
    def years(self) -> int:
        return max(self.plan.turns, 1)

    @property
    def done_year(self) -> int:
        return self.plan.start.year + self.years - 1

    @property
    def launch_year(self) -> int | None:
        return self.plan.moves[0].year if self.plan.moves else None

    @property
    def odds(self) -> float:
        return self.flight_odds * self.venture.odds

    @property
    def points(self) -> int:
        """The points that the mission earns if it succeeds."""
        return round(self.venture.points)

    @property
    def value(self) -> float:
        return self.flight_odds * self.venture.expected / self.cost_in_years

    @cached_property
    def cost_in_years(self) -> float:
        return measure.Measure(years_left(self.plan.start)).cost_in_years(self.years, self.aqua)

    @property
    def short(self) -> int:
        """The Aqua that is lacking now for the launch."""
        state = self.plan.start
        needed = self.departure.aqua - self.departure.launch.refund if self.departure else 0
        return (
            max(needed - state.aqua(state.active), 0)
            if self.earning and self.launch_year != state.year
            else 0
        )

    @cached_property
    def then_makes(self) -> list[Card]:
        """The products of its new factory, from the cards that the player will hold."""
        state = self.plan.steps[-1].after
        held = (*state.player.hand, *stack_of(state, ROCKET).cards)
        whites = [card for card in held if card.side == "white"]
        return makes(state, self.site, whites) if self.venture.industrializes else []

    def uses(self, card: Card) -> bool:
        return patent(card) in map(patent, self.cards)


def product_mission(estimator: Estimator) -> AdvisedMission | None:
    """The mission that makes a product, delivers it and sells it."""
    state = estimator.state
    sale = best_product_sale(state)
    replay = sale and _played(state, by_year(state, sale.actions))
    if not (sale and replay):
        return None
    plan = Plan.of(trip_in(state), (), replay.record)
    points = sale.aqua * measure.POINTS_PER_AQUA
    venture = Venture(sale.site, sale.site, 0, 1, points, sells=(sale.card, sale.aqua))
    return AdvisedMission(plan, venture, 1, 0, earning=count_operations(sale.actions))


def future_missions(state: State) -> Iterator[AdvisedMission]:
    """The Futures that the player holds and could complete."""
    for each in plan_futures(state, Limits(most_flights=_MOST_FUTURE_FLIGHTS)):
        if each.plan and each.points > 0:
            site = each.site or each.plan.end
            venture = Venture(site, site, each.points, 1, each.points, future=each.name)
            yield AdvisedMission(each.plan, venture, float(each.odds), each.aqua)


def plan_in_full(estimator: Estimator, estimate: Estimate) -> AdvisedMission | None:
    """Plan an estimate, putting the launch off while more Aqua would pay for a better flight."""
    best, delay = None, estimate.delay
    for _ in range(_MOST_DELAYS):
        floor = best.value * (1 - _ROUNDING) if best else 0
        mission, more = _Attempt(estimator, estimate, delay).best(floor)
        best, delay = mission or best, delay + more
        if more <= 0:
            break
    return best


def _played(state: State, years: dict[int, Actions]) -> Replay | None:
    replay = Replay(state, ROCKET, stack_of(state, ROCKET).at)
    try:
        for year, actions in years.items():
            replay.go_to(year)
            for action in actions:
                replay.do([action])
    except Refused:
        return None
    return replay


class _Attempt:
    """The flights that are open after so many years of earning."""

    def __init__(self, estimator: Estimator, estimate: Estimate, delay: int) -> None:
        self._estimator, self._estimate, self._start = estimator, estimate, estimator.state
        self._departure, self._venture = estimate.departure, estimate.venture
        self._earning = estimate.departure.earning + delay
        launch, load, funds = self._departure.launch, self._departure.load, self._departure.funds
        earned = funds.actions(self._earning)
        actions = (*launch.recall, *earned, *launch.actions, *load.actions, *self._freed_disk())
        self._before = by_year(self._start, actions)

    def best(self, floor: float) -> tuple[AdvisedMission | None, int]:
        """The best mission that can be paid for, and the delay that would pay for a better."""
        replay = _played(self._start, self._before)
        if replay is None:
            return None, 0
        launched, wanted = replay.state, 0
        options = [(self._shortfall(launched, each), each) for each in self._options(launched)]
        options.sort(key=lambda pair: -self._value(launched, pair[1], pair[0]))
        for delay, option in options:
            if self._value(launched, option, delay) <= floor:
                break
            if not delay and (mission := self._mission(launched, option)):
                # Cards that would wait in LEO are better boosted later (K2c).
                in_leo = self._departure.launch.origin == LEO and self._departure.launch.price
                wait = (mission.launch_year or 0) - launched.year if in_leo else 0
                return mission, wanted or wait
            if self._departure.launch.can_wait:
                wanted = wanted or delay or 1
        return None, wanted

    def _freed_disk(self) -> Actions:
        """With every disk in use, the claim that is worth least makes way (G6a)."""
        state = self._start
        if not self._venture.prospects or free_disks(state, state.active):
            return ()
        bare = (site for site in state.owned(state.active, "claim") if not state.site(site).factory)
        least = min(bare, key=self._estimator.gains.factory, default=None)
        return (Abandon(piece="claim", site=least),) if least else ()

    def _options(self, launched: State) -> list[Option]:
        venture, rocket = self._venture, stack_of(launched, ROCKET)
        left = self._estimator.years_left - (launched.year - self._start.year)
        # A delay may run into flares, and the way home was only guessed at.
        slack = _SLACK_YEARS if self._earning > self._departure.earning or venture.returns else 0
        turns = self._estimate.years - self._estimate.delay - self._departure.turn + 2 + slack
        turns = min(turns, _ROUND_TRIP_YEARS) if venture.returns else turns
        if left < 1:
            return []
        # A glitch's rolls are counted when the plan is played.
        state = launched.with_stack(replace(rocket, glitched=False))
        hazards = MOST_HAZARDS * (1 + venture.returns)
        trip = trip_in(state, max_turns=min(turns, left), max_hazards=hazards)
        goals = [parse_goal(text, state.board, state.rules.catalogue) for text in _goals(venture)]
        budget = self._estimate.finao * MOST_HAZARDS + (MOST_TANKS if venture.returns else 0)
        mission = mission_from(state, ROCKET, trip, goals)
        return solve(replace(mission, aqua=budget, fuelled=not venture.returns)).options

    def _idle_turns(self, launched: State, option: Option) -> int:
        return max(option.turns - bool(launched.turn.operations) - self._venture.operations, 0)

    def _shortfall(self, launched: State, option: Option) -> int:
        """The further years of earning before the launch that the option needs, at the least."""
        departure, idle = self._departure, self._idle_turns(launched, option)
        tanks = option.aqua - option.bought * self._estimate.finao
        for delay in range(self._estimator.years_left):
            earning = self._earning + delay
            if departure.left(earning, 0) >= tanks and departure.left(earning, idle) >= option.aqua:
                return delay
        return self._estimator.years_left

    def _value(self, launched: State, option: Option, delay: int) -> float:
        """The option's value, with the venture's odds of a claim in place of the planner's."""
        years = launched.year - self._start.year + option.turns + delay
        points = self._venture.expected * min(option.odds / self._venture.first_odds, 1)
        return self._estimator.measure.value(points, years, self._departure.aqua + option.aqua)

    def _mission(self, launched: State, option: Option) -> AdvisedMission | None:
        flight, years = option.plan, dict(self._before)
        idle = [
            year
            for year in range(launched.year, flight.arrival_year + 1)
            if not (year == launched.year and launched.turn.operations)
            if not any(isinstance(action, Operation) for action in flight.actions.get(year, ()))
        ]
        spare = self._spare_operations(len(idle), option.aqua)
        for year, action in zip(idle, spare, strict=False):
            years[year] = (*years.get(year, ()), action)
        try:
            plan = flight.played_from(self._start, years)
        except Refused:
            return None
        odds = min(float(plan.known_odds) / self._venture.first_odds, 1)
        aqua = self._departure.aqua + option.aqua
        venture = self._checked(plan)
        return AdvisedMission(plan, venture, odds, aqua, self._departure, self._earning, spare)

    def _spare_operations(self, turns: int, needed: int) -> Actions:
        """A card is sold on the way only if income would not pay for the FINAO."""
        funds = self._departure.funds
        if needed <= self._departure.left(self._earning, 0):
            return funds.incomes(turns)
        return funds.later(self._earning, turns)[0]

    def _checked(self, plan: Plan) -> Venture:
        """The venture, with only the fallback sites that the ship could really get on to."""
        venture = self._venture
        prospecting = next((step for step in plan.steps if step.verb == "prospect"), None)
        if not (venture.fallbacks and prospecting):
            return venture
        state = prospecting.before
        trip = replace(trip_in(state, max_turns=_HOP_TURNS), year=state.year + 1)
        result, in_time = SearchResult(trip), plan.turns < self._estimator.years_left

        def hop(place: str, site: str) -> float:
            if site == venture.site:
                return 1
            # From a site, a fallback takes a year more than the plan.
            is_open = site in venture.fallbacks if place != venture.site else in_time
            fronts = result.front(site) if is_open else []
            return max((result.odds(cost) or 0 for cost in fronts), default=0)

        ventures = self._estimator.ventures(self._departure.launch).at(venture.place, hop)
        return next(each for each in ventures if each.industrializes)


def _goals(venture: Venture) -> Iterator[str]:
    site = venture.site
    if venture.prospects:
        yield f"prospect {' and '.join(venture.prospects)}"
    if venture.industrializes:
        yield f"industrialize {site}"
    if venture.takes_glory:
        yield f"glory at {site}"
    if venture.colonizes:
        yield f"colonize {site}"
    if venture.returns:
        yield "refuel"
    if venture.returns or site == LEO:
        yield "reach leo"
