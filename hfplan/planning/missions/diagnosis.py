"""Why a mission has no plan: the goal that fails, and the smallest change that would help."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction

from hfplan.board.describe import describe
from hfplan.files.names import counted
from hfplan.planning.missions.front import Front, Option, front_of, solve
from hfplan.planning.missions.mission import Mission
from hfplan.planning.missions.solver.optimiser import DeadEnd, Optimiser, Progress, find_any
from hfplan.planning.missions.solver.states import MissionState
from hfplan.planning.plans.goal import Goal
from hfplan.planning.routes.diagnosis import Diagnosis
from hfplan.planning.routes.trip import Trip
from hfplan.rulebook.violation import Violation
from hfplan.search.problem import MAX_TURNS

_LONG_GAME = 84  # years, with Futures (M1a)


@dataclass(frozen=True)
class Refusal:
    """Why a mission has no plan."""

    goal: int | None  # its index; None if the plans only fall short of the odds asked for
    origin: str | None  # of the leg that fails
    reasons: tuple[Violation, ...]
    changes: tuple[str, ...]  # each is enough for the whole mission


def diagnose(front: Front, progress: Progress | None = None) -> Refusal:
    """Say why a front is empty."""
    dead_end, start = front.dead_end, front.mission.start
    if front.misses_demand and (objective := start.rules.objective(start)):
        late = Violation("V6d", "No plan ends before a demand is missed", objective.text)
        return Refusal(None, None, (late,), ())
    if dead_end and dead_end.refusals:
        reasons = [*dead_end.refusals, *_other_craft(front.mission, dead_end.task.goal)]
        return Refusal(dead_end.task.number, None, tuple(reasons), ())
    changes = Changes(front.mission, progress)
    number = dead_end.task.number if dead_end else None
    origin, reasons = _leg(dead_end) if dead_end and dead_end.labels else (None, [])
    if limits := list(changes.of_limits()):
        return Refusal(number, origin, (), tuple(limits))
    if (overrun := changes.of_the_game()) is not None:
        return Refusal(number, origin, (overrun,), ())
    return Refusal(number, origin, tuple(reasons), tuple(changes.of_the_ship()))


def _other_craft(mission: Mission, goal: Goal) -> Iterator[Violation]:
    """Point to another spacecraft that the goal seems to be meant for."""
    start = mission.start
    if any(each.verb == "use" for each in mission.goals):
        return
    for stack in start.stacks_of(start.active):
        flies = stack.name != mission.craft and start.rules.role_table[stack.role].craft
        anchors = goal.verb == "anchor" and stack.role == "bernal"
        if flies and (anchors or any(map(stack.card, goal.cards))):
            mend = f'To fly it, put "use {stack.name}" before this goal.'
            yield Violation("D1a", f"This mission does not move {stack}", mend)


def _leg(dead_end: DeadEnd) -> tuple[str, list[Violation]]:
    """Where the fullest ship sets out from, and what stops it."""
    task, compiled = dead_end.task, dead_end.task.compiled

    def targets(state: MissionState) -> list[str]:
        return [at for at in task.places(state) if task.possible(state, at)]

    able = {state for state in {each.state for each in dead_end.labels} if targets(state)}
    label = max(dead_end.labels, key=lambda s: (s.state in able, s.wet - s.state.empty, -s.turn))
    state, origin = label.state, compiled.place(label.node)
    if state.craft.is_empty and not task.launches(state):
        return origin, compiled.fault(
            "E2", "Nothing is left of the ship", "Keep a thruster aboard."
        )
    if task.goal.tanks and dead_end.arrived:
        fuel = counted(task.goal.tanks, "whole tank")
        lack = f"arrive with {fuel} to leave" if task.goal.verb == "drop" else f"take on {fuel}"
        return origin, compiled.fault("G2b", f"The ship cannot {lack}")
    places = targets(state)
    if dead_end.arrived or not places:
        message = f"There is no turn left for this at {describe(compiled.board, origin)}"
        return origin, compiled.fault("D1b", message)
    ship = replace(state.ship, wet=max(state.ship.strip.positions[label.wet], state.ship.wet))
    trip = replace(
        compiled.flown_by(ship, state.situation),
        origin=origin,
        year=compiled.trip.year + label.turn - 1,
        max_turns=compiled.trip.max_turns - label.turn + 1,
    )
    return origin, Diagnosis(trip, places).why(*places)


class Changes:
    """The changes that would give a mission a plan. Each is tried before it is offered."""

    def __init__(self, mission: Mission, progress: Progress | None = None) -> None:
        self._mission, self._trip, self._progress = mission, mission.trip, progress

    def of_limits(self) -> Iterator[str]:
        """Each limit that is enough to lift alone, or else all of them together."""
        mission, trip = self._mission, self._trip
        money = trip.situation.edition.terms.money
        years = min(max(2 * trip.max_turns, _LONG_GAME - trip.year + 1), MAX_TURNS)
        daring = self._daring
        unlimited = replace(mission, aqua=None, trip=replace(daring, max_turns=years))
        if (fewest := self._fewest_turns(unlimited)) is None:
            return
        found = []
        in_time = fewest <= trip.max_turns
        if mission.aqua is not None and in_time and (aqua := self._least_aqua()) is not None:
            found.append(f"Allow {aqua} {money} (--aqua).")
        only_turns = mission.aqua is None and daring == trip
        found += self._more_turns(years, fewest if only_turns else None)
        found += self._more_risk() if in_time else ()
        if not found:
            turns = max(fewest, trip.max_turns)
            best = self._options(replace(unlimited, trip=replace(daring, max_turns=turns)))[0]
            risk = dangers(best.hazards + best.bought, best.odds)
            found = [f"Allow {best.aqua} {money} and {best.turns} turns, and accept {risk}."]
        yield from found

    @property
    def _daring(self) -> Trip:
        return replace(self._trip, max_hazards=None, min_odds=Fraction(0))

    def _more_turns(self, most: int, known_fewest: int | None = None) -> Iterator[str]:
        longer = replace(self._mission, trip=replace(self._trip, max_turns=most))
        if most > self._trip.max_turns and (turns := known_fewest or self._fewest_turns(longer)):
            yield f"Allow {turns} turns (--max-turns)."

    def _more_risk(self) -> Iterator[str]:
        daring = replace(self._mission, trip=self._daring)
        if daring != self._mission and (options := self._options(daring)):
            best = max(options, key=lambda option: option.odds)
            yield f"Accept {dangers(best.hazards + best.bought, best.odds)}."

    def _more_stops(self) -> Iterator[str]:
        stopping = replace(self._mission, refuels_anywhere=True)
        if stopping != self._mission and self._possible(stopping):
            yield "Let it refuel wherever it can (--refuel)."

    def _options(self, mission: Mission) -> list[Option]:
        return solve(mission, self._progress).options

    def _fewest_turns(self, mission: Mission) -> int | None:
        options = front_of(find_any(mission, self._progress)).options
        return min((option.turns for option in options), default=None)

    def _possible(self, mission: Mission) -> bool:
        return self._fewest_turns(mission) is not None

    def _least_aqua(self) -> int | None:
        """The price of the cheapest load that has a plan."""
        optimiser = Optimiser(replace(self._mission, aqua=None, any_plan=True), self._progress)
        for batch in optimiser.batches():
            optimiser.run(batch)
            if options := front_of(optimiser).options:
                return options[0].aqua
        return None

    def of_the_game(self) -> Violation | None:
        """The end of the game, if a plan would otherwise keep the limit on turns."""
        start, trip = self._mission.start, self._trip
        if not start.last_year or start.last_year >= trip.year + trip.max_turns - 1:
            return None
        turns = self._fewest_turns(replace(self._mission, start=replace(start, last_year=None)))
        if turns is None:
            return None
        end = f"The quickest plan ends in year {trip.year + turns - 1}"
        return Violation("M1", f"{end}, and the game with year {start.last_year}")

    def of_the_ship(self) -> Iterator[str]:
        ship = self._trip.ship
        if ship.craft != "rocket":
            return
        cuts = range(1, ship.mass)
        if cuts and self._works_lighter(cuts[-1]):
            least = cuts[bisect_left(cuts, True, hi=len(cuts) - 1, key=self._works_lighter)]
            yield f"Make the ship {least} mass lighter."
        yield from self._more_stops()

    def _works_lighter(self, cut: int) -> bool:
        ship = self._trip.ship
        ship, stack = ship.carrying(ship.cards, -cut), self._mission.stack
        stack = replace(stack, at=self._trip.origin, ballast=stack.ballast - cut)
        start = self._mission.start.with_stack(replace(stack, wet=stack.wet and ship.wet))
        trip = replace(self._trip, ship=ship)
        return self._possible(replace(self._mission, start=start, trip=trip))


def dangers(hazards: int, odds: float) -> str:
    return f"{counted(hazards, 'hazard roll')} and odds of {int(odds * 100)}%"
