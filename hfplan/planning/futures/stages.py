"""Turns an outline into a plan. Each run of flights is a mission for the mission planner."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from hfplan.engine.action import Action, Operation
from hfplan.engine.modules._shared.hooks import hooks
from hfplan.engine.modules.module_2.colonists import colonists
from hfplan.engine.state import LEO, ROCKET, State
from hfplan.engine.step import attempt
from hfplan.files.names import counted
from hfplan.planning.futures.earning import budget
from hfplan.planning.futures.outline import AMPLE_AQUA, Errand, Lacking
from hfplan.planning.futures.stage_goals import stage_goals, stage_length
from hfplan.planning.missions.front import Option, solve
from hfplan.planning.missions.mission import Mission, trip_in
from hfplan.planning.missions.solver.optimiser import Progress
from hfplan.planning.plans.goal import Goal
from hfplan.planning.plans.income import income
from hfplan.planning.plans.preference import SPARE_TURNS, Figures, Preference, least_odds, ordered
from hfplan.planning.plans.replay import Refused, Replay, play_again, stack_of
from hfplan.planning.plans.start import with_aqua
from hfplan.planning.plans.step import PlanStep, Record
from hfplan.search.problem import MAX_TURNS

LONGEST_STAGE = 48  # years
_SPARE_YEARS = 10  # searched beyond twice the guess, as for a season
_AQUA_A_YEAR = 4  # what a year is worth, between flights that are equally safe
_MOST_WAITING = 24  # years of earning before one flight
_MOST_WAITS = 3  # each may bring a season in which the flight costs more
_EPIC_HAZARDS = ("future", "elevator")


@dataclass(frozen=True)
class Limits:
    """What the player asks of the whole plan."""

    prefer: Preference = "balanced"
    last_year: int | None = None
    aqua: int | None = None  # the most to spend
    max_hazards: int | None = None
    min_odds: Fraction = Fraction(0)
    avoid: frozenset[str] = frozenset()
    most_flights: int | None = None  # a longer outline is not planned, to save time


class TooLate(Lacking):
    """The plan would outlast the years that there are."""

    def __init__(self, years: int, left: int, slack: int) -> None:
        cause = f"The quickest plan found takes {counted(years, 'year')}, and there are {left}"
        super().__init__("M1", cause)
        self.years, self.left = years, left
        self.might_fit = years - slack <= left  # if it hurried


class Stages:
    """A plan under way. Its steps are played with ample Aqua, and paid for at the end."""

    def __init__(
        self,
        before: Record,
        limits: Limits,
        progress: Progress | None = None,
        *,
        hurried: bool = False,
    ) -> None:
        """If it is `hurried`, each flight is the quickest that is safe enough."""
        self._hurried = hurried
        self._start, self._limits, self._progress = before.start, limits, progress
        self._steps = list(before.steps)
        # The game is taken to have no end, so that a plan that is too long can be measured.
        self._state = replace(
            before.steps[-1].after if before.steps else before.start, last_year=None
        )
        self._slack = 0  # years that were spent for better odds
        self._income = income(before.start)

    def run(self, errands: Sequence[Errand]) -> Record:
        """Do the errands. It raises `Lacking` if one cannot be done after all."""
        try:
            while errands:
                count = stage_length(self._state, errands)
                if errands[0].action:
                    self._act(errands[0].action, errands[0].place)
                else:
                    self._fly(errands[:count], errands[count:])
                errands = errands[count:]
            if self._years_left < 1:
                raise self._too_late(self._state.year)
            years = budget(self._start, self._steps, earns=True).years
            earning = {year: [self._income] for year in years if self._income}
            return play_again(self._start, Record(self._start, tuple(self._steps)), earning)
        except Refused as refused:
            raise Lacking.of(refused.violation) from None

    def _shortfall(self, steps: Sequence[PlanStep]) -> int:
        return budget(self._start, [*self._steps, *steps], earns=bool(self._income)).shortfall

    def _add(self, steps: Sequence[PlanStep]) -> None:
        self._steps += (replace(step, goal=None) for step in steps if step.actions)
        self._state = self._with_own_bank(steps[-1].after) if steps else self._state

    def _with_own_bank(self, state: State) -> State:
        """Without the Aqua that was lent, which a Home Bernal might otherwise fly off with."""
        held = self._start.aqua(state.active)
        return state.with_stack(replace(state.bank(state.active), water=held))

    def _wait(self, years: int) -> None:
        replay = Replay(self._state, ROCKET, LEO)
        replay.go_to(self._state.year + years)
        self._state = replay.state

    @property
    def _years_left(self) -> int:
        last = self._limits.last_year
        return MAX_TURNS if last is None else last - self._state.year + 1

    @property
    def _aqua_left(self) -> int | None:
        most = self._limits.aqua
        return None if most is None else most - sum(step.aqua for step in self._steps)

    # Actions on the spot.

    def _act(self, action: Action, place: str) -> None:
        """Do it in the first year that has an operation for it, and the Aqua."""
        if self._is_too_soon(action):
            self._wait(1)
        step = self._tried(action, place)
        if action.verb in _EPIC_HAZARDS and step.odds < 1:
            step = self._bought_off(action, place) or replace(step, hazards=1)
        if shortfall := self._shortfall([step]):
            if not self._income:
                raise Lacking("I1", f"You are {shortfall} Aqua short, and can earn none")
            self._wait(shortfall)
            again = self._tried(step.actions[0], place)
            step = replace(again, hazards=step.hazards, bought=step.bought)
        self._add([step])

    def _is_too_soon(self, action: Action) -> bool:
        """Whether this turn refuses it, as when its operation is used."""
        return bool(attempt(self._lent(action), action).violations)

    def _lent(self, action: Action) -> State:
        """A Home Bernal that unanchors may keep the Bank aboard as cargo, so it is lent little."""
        return with_aqua(self._state, 1 if action.verb == "unanchor" else AMPLE_AQUA)

    def _tried(self, action: Action, place: str) -> PlanStep:
        state = self._lent(action)
        there = (stack.name for stack in state.stacks_of(state.active, place) if stack.name != LEO)
        target = getattr(action, "target", None)
        craft = target.name if target else max(there, key=lambda name: name == ROCKET, default="")
        step = Replay(state, craft, place).do([action], site=place)
        return replace(step, aqua=0) if action.verb == "unanchor" else step

    def _bought_off(self, action: Action, place: str) -> PlanStep | None:
        """The epic hazard with FINAO, if the preference will wait for the Aqua."""
        # A sure roll is worth a fifth more time, as the odds rise from 5/6 to 1.
        worth = max((self._state.year - self._start.year + 1) // 5, SPARE_TURNS)
        patience = {"balanced": worth, "safety": _MOST_WAITING, "turns": 0, "fuel": -1}
        try:
            step = self._tried(replace(action, die="finao"), place)  # type: ignore[call-arg]
        except Refused:
            return None
        wanted = self._limits.min_odds > 0
        years = _MOST_WAITING if wanted else patience[self._limits.prefer]
        allowed = self._aqua_left is None or step.aqua <= self._aqua_left
        soon = self._shortfall([step]) <= min(years, max(self._years_left - 1, 0))
        return replace(step, bought=1) if allowed and soon else None

    # Flights.

    def _fly(self, errands: Sequence[Errand], later: Sequence[Errand]) -> None:
        """Plan the flights. If the best cannot be paid for yet, wait and plan them again."""
        goals = tuple(stage_goals(self._state, errands))
        saved_for = None  # the Aqua that has been waited for
        for _ in range(_MOST_WAITS + 1):
            options = self._options(errands, goals)
            self._check_time(options, later)
            if saved_for is not None:
                options = [option for option in options if option.aqua <= saved_for] or options
            option, delay = self._choose(options, errands)
            saved_for = option.aqua
            if not delay:
                return self._add(option.plan.steps)
            self._wait(delay)
        raise Lacking(
            "I1",
            f"The Aqua for the flight to {self._state.place(errands[-1].place)} cannot be earned",
        )

    def _check_time(self, options: list[Option], later: Sequence[Errand]) -> None:
        """Give up on a last stage that is too long, before the work of playing it."""
        if options and all(errand.action for errand in later):
            operations = [each for each in later if isinstance(each.action, Operation)]
            # The first of them may share the year of arrival, and a colonist may make some free.
            more = 0 if colonists(self._state, self._state.active) else max(len(operations) - 1, 0)
            if (years := min(option.turns for option in options) + more) > self._years_left:
                raise self._too_late(self._state.year + years - 1)

    def _too_late(self, end: int) -> TooLate:
        first, last = self._start.year, self._limits.last_year or end
        return TooLate(end - first + 1, last - first + 1, self._slack)

    def _options(self, errands: Sequence[Errand], goals: tuple[Goal, ...]) -> list[Option]:
        state, limits, last = self._state, self._limits, errands[-1]
        craft = errands[0].craft or ROCKET
        hazards = sum(step.hazards + step.bought for step in self._steps)
        turns = _SPARE_YEARS + round(2 * sum(each.years for each in errands))
        trip = trip_in(state, craft, min_odds=limits.min_odds, avoid=limits.avoid)
        trip = replace(trip, max_turns=min(turns, LONGEST_STAGE), reserve=last.reserve)
        if limits.max_hazards is not None:
            trip = replace(trip, max_hazards=max(limits.max_hazards - hazards, 0))
        most = self._start.aqua(state.active) + state.year - self._start.year + _MOST_WAITING
        aqua = most if self._aqua_left is None else min(most, self._aqua_left)
        mission = Mission(state, craft, goals, trip, aqua)
        options = solve(mission, self._progress).options
        if not options and trip.max_turns < LONGEST_STAGE:
            longer = replace(mission, trip=replace(trip, max_turns=LONGEST_STAGE))
            options = solve(longer, self._progress).options
        may_buy = not hooks(state).at_war(state)
        return [option for option in options if may_buy or not option.bought]

    def _choose(self, options: list[Option], errands: Sequence[Errand]) -> tuple[Option, int]:
        """The preferred option, counting the years of earning that must come first, and those."""
        delays: dict[Option, int] = {}

        def figures(option: Option) -> Figures:
            return option.figures._replace(turns=option.turns + delays.get(option, 0))

        while options:
            in_time = [each for each in options if figures(each).turns < self._years_left]
            spare = SPARE_TURNS if in_time and not self._hurried else 0
            prefer = self._limits.prefer if spare or self._limits.prefer == "turns" else "balanced"
            best = _preferred(in_time or options, prefer, figures, spare)
            if best in delays:
                self._slack += figures(best).turns - min(figures(each).turns for each in options)
                return best, delays[best]
            delays[best] = self._shortfall(best.plan.steps)
            if delays[best] and not self._income:
                options = [each for each in options if each.aqua < best.aqua]
        state, flights = self._state, [errand for errand in errands if not errand.action]
        origin = state.place(stack_of(state, flights[0].craft or ROCKET).at)
        stops = ", then ".join(state.place(flight.place) for flight in flights)
        craft = stack_of(state, flights[0].craft or ROCKET)
        raise Lacking("H5", f"No flight was found for {craft} from {origin} to {stops}")


def _preferred(
    options: list[Option], prefer: Preference, figures: Callable[[Option], Figures], spare: int
) -> Option:
    """A balanced stage is the safest that is not much slower, as its risk puts all at stake."""
    if prefer != "balanced":
        return ordered(options, prefer, figures)[0]
    least = least_odds(max(option.odds for option in options), prefer)
    safe = [option for option in options if option.odds >= least]
    soonest = min(figures(option).turns for option in safe)
    soon = (option for option in safe if figures(option).turns <= soonest + spare)
    return min(soon, key=lambda o: (-round(o.odds, 3), figures(o).turns + o.aqua / _AQUA_A_YEAR))
