"""Solves a tour or a mission of Space Diamonds, and plays what is found through the engine."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial

from hfplan.engine.core.stacks import as_ship
from hfplan.engine.modules.chits.pieces import ISOFUEL, Chit
from hfplan.engine.movement import HAZARD_ODDS
from hfplan.engine.state import LEO, ROCKET
from hfplan.planning.missions.front import Front, Option
from hfplan.planning.missions.mission import Mission
from hfplan.planning.plans.goal import Goal
from hfplan.planning.plans.move import PlannedMove
from hfplan.planning.plans.plan import Plan
from hfplan.planning.plans.replay import Replay
from hfplan.planning.plans.step import PlanStep, Record, Refill
from hfplan.planning.tour.agenda import AgendaStep
from hfplan.planning.tour.mission_agenda import MissionAgenda
from hfplan.planning.tour.planner import KnownMoves, Planner
from hfplan.planning.tour.request import TourAgenda, TourRequest
from hfplan.planning.tour.search import Melt, MoveChoice, Solution


def solve(mission: Mission, known: KnownMoves | None = None) -> Front:
    """The plans that no other beats on chits spent, years and odds."""
    planner = Planner(MissionAgenda(mission), known)

    def plan_of(found: Solution) -> Plan:
        return Plan.of(mission.trip, mission.goals, _played(planner, found))

    def option(found: Solution) -> Option:
        odds = float(HAZARD_ODDS**found.hazards)
        replay, sites = partial(plan_of, found), _sites(mission, planner, found)
        return Option(replay, 0, found.turns, odds, found.hazards, chits=found.chits, sites=sites)

    options = map(option, planner.front())
    return Front(mission, sorted(options, key=lambda option: option.figures.costs))


def _sites(mission: Mission, planner: Planner, found: Solution) -> tuple[str, ...]:
    """The places that a solution picks, where the goals leave a choice."""
    place, picked = mission.trip.origin, []
    for act in (act for turn in found.acts for act in turn):
        if isinstance(act, MoveChoice):
            place = planner.moves.spaces[act.end].id
        elif isinstance(act, AgendaStep) and len(act.places or ()) > 1:
            met = act.goal is not None and mission.goals[act.goal].leaves_a_choice
            picked += [place] if met or (act.verb == "discover" and act.goal is None) else []
    return tuple(dict.fromkeys(picked))


def plan_tour(request: TourRequest) -> Plan | None:
    """The fastest tour. Its goals are its discoveries, in the order found, and the return."""
    if len(request.sites) < request.count or request.least_turns > request.max_turns:
        return None
    planner = Planner(TourAgenda(request))
    if not (found := planner.direct(request.least_turns) or planner.fastest()):
        return None
    start, played = _played(planner, found)
    goals, steps = list[Goal](), list[PlanStep]()
    for step in played:
        steps.append(replace(step, goal=len(goals)) if step.verb == "discover" else step)
        if step.verb == "discover" and step.place in request.visits:
            goals.append(Goal(f"discover at {step.place}", "discover", (step.place,)))
        elif step.verb == "discover":
            goals.append(Goal("discover 1 chit", "discover", tuple(sorted(request.sites))))
    steps[-1] = replace(steps[-1], goal=len(goals))
    goals.append(Goal("return", "reach", (LEO,)))
    return Plan.of(planner.agenda.trip, goals, Record(start, tuple(steps)))


def _played(planner: Planner, found: Solution) -> Record:
    replay = _ChitReplay(planner)
    for year, turn in enumerate(found.acts, replay.state.year):
        replay.go_to(year)
        for act in turn:
            if isinstance(act, MoveChoice):
                replay.move(act)
            elif isinstance(act, Melt):
                replay.melt(act.tanks)
            else:
                replay.take(act)
    return replay.record


class _ChitReplay(Replay):
    def __init__(self, planner: Planner) -> None:
        super().__init__(planner.agenda.start, ROCKET, planner.agenda.trip.origin)
        self._moves = planner.moves

    def take(self, step: AgendaStep) -> None:
        if step.verb == "discover":
            self.do([self.action("discover")])
        elif step.verb == "refuel":
            self.do([self.action("refuel")])
            self._note_water("isru", self.state.board[self.place].hydration)
        if step.goal is not None:
            self.do([], goal=step.goal)

    def melt(self, tanks: int) -> None:
        ice = tuple(self._ice([tanks]))
        self.do([self.action("spend", chits=ice)], chits=ice)
        self._note_water("ice", tanks)

    def move(self, choice: MoveChoice) -> None:
        self.spend_isofuel(choice.isofuel)
        path, ice = self._moves.path(*choice[:4]), tuple(self._ice(choice.melted))
        if tanks := sum(choice.melted):
            self.do([], refill=Refill("melting", tanks, tanks))
        ship = as_ship(self.state, self.craft)
        step = self.do([self.action("move", via=path[1:-1], end=path[-1], melting=ice)], chits=ice)
        if ice and step.move:  # the engine has judged that flight without its fuel
            flight = replace(
                step.move.flight,
                before=replace(ship, isofuel=choice.isofuel),
                after=as_ship(self.state, self.craft),
                activation=self._moves.fuel.activation,
            )
            self.amend(move=PlannedMove(0, flight))

    def _note_water(self, method: str, made: int) -> None:
        """Record the tanks that the last step loaded."""
        before = self.record.steps[-1].before
        was = before.stacks[before.active, ROCKET]
        self.amend(refill=Refill(method, int(self.craft.wet_mass) - int(was.wet_mass), made))

    def _ice(self, sizes: Iterable[int]) -> Iterator[Chit]:
        """The cheapest chits that give these numbers of tanks."""
        left = [chit for chit in self.cheapest_chits() if chit.kind != ISOFUEL]
        for tanks in sizes:
            left.remove(chit := next(chit for chit in left if chit.tanks == tanks))
            yield chit
