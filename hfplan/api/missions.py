"""Questions that take more than one leg: missions, and routes that stop to refuel."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from hfplan.api.request import NO_LIMITS, TripRequest, check_number, several
from hfplan.engine.state import State
from hfplan.files.errors import InputError
from hfplan.files.names import listed
from hfplan.planning.advice.from_hand import solve_from_hand
from hfplan.planning.missions import diagnosis, stopovers
from hfplan.planning.missions.diagnosis import Refusal
from hfplan.planning.missions.front import Front, Option, solve
from hfplan.planning.missions.goals import starts_with_goal
from hfplan.planning.missions.mission import Mission
from hfplan.planning.missions.mission_file import ShipSource, read_mission
from hfplan.planning.missions.solver.optimiser import Progress
from hfplan.planning.missions.start import with_flyby_once
from hfplan.planning.plans.plan import Plan
from hfplan.planning.plans.trade_offs import MOST_ROWS, TradeOff, figures_of, numbered, trade_offs
from hfplan.planning.routes.front import Routes, repeats_a_flyby, with_no_repeat, without_repeats
from hfplan.planning.stack_view import Position, StackView, find_view
from hfplan.ship.catalogue import Catalogue
from hfplan.ship.loading import LoadedShip

if TYPE_CHECKING:
    from hfplan.planning.futures.planner import FutureResult


@dataclass(frozen=True)
class MissionResult:
    front: Front
    chosen: Option | None
    refusal: Refusal | None  # why there is no plan
    notes: tuple[str, ...]  # what was assumed
    ship: LoadedShip[Any]  # with the files that a saved plan must name
    future: "FutureResult | None" = None  # if the last goal is one
    no_repeat: Option | None = None  # the best plan that repeats no flyby, if the chosen one does

    @property
    def plan(self) -> Plan | None:
        return self.chosen.plan if self.chosen else None

    @property
    def options(self) -> list[Option]:
        return self.front.options

    @property
    def complete(self) -> bool:
        return self.front.complete


def plan_mission(
    file_or_goals: str | os.PathLike[str] | Sequence[str] | None,
    ship: LoadedShip[Any] | State | StackView | ShipSource | None = None,
    request: TripRequest = NO_LIMITS,
    *,
    goals: Sequence[str] = (),
    origin: str | None = None,
    aqua: int | None = None,
    refuel: bool = False,
    keep_chits: bool = False,
    option: int | None = None,
    progress: Progress | None = None,
    **limits: Any,
) -> MissionResult:
    """Plan a mission for a ship, or for the active player's rocket in a position.

    `goals` replace those of a file. `aqua` is the most to spend, and `option` picks a plan of the
    front by its number.
    """
    request = request.but(**limits)
    check_number("aqua", aqua, 0)
    check_number("option", option, 1)
    file, texts = _file_and_goals(file_or_goals)
    source = _source(ship)
    read = read_mission(
        file, (*texts, *several("goals", goals)), source, origin, request.applied_to
    )
    mission, notes = read.mission, read.notes
    budget = mission.aqua if aqua is None else aqua
    if mission.counts_chits and budget is not None:
        raise InputError("Space Diamonds has no Aqua", mend="Leave out --aqua.")
    if keep_chits and not mission.counts_chits:
        raise InputError("--keep-chits is for Space Diamonds", mend="Leave it out.")
    mission = replace(mission, aqua=budget, refuels_anywhere=refuel, keeps_chits=keep_chits)
    if any(goal.verb == "future" for goal in mission.goals):
        result = _with_future(mission, read.loaded, request, progress)
        return (
            replace(result, chosen=numbered(result.options, option))
            if option and result.plan
            else result
        )
    if source.view and budget is None and not mission.counts_chits:
        mission = replace(mission, aqua=source.view.game.state.aqua(source.view.stack.owner))
    front, refusal = _solved(mission, progress, may_boost=source.is_only_a_game and not file)
    if front.mission.boosted != mission.boosted or any(
        option.plan.trip.ship != mission.trip.ship for option in front.options[:1]
    ):
        cards = listed(map(str, front.mission.trip.ship.cards))
        which = f"The nearest stack is {cards}" if refusal else "The stack is chosen from your hand"
        notes = (f'{which}. To name the cards, begin with "boost CARD, ...".',)
    short = bool(refusal.changes) if refusal else all(each.hazards for each in front.options)
    if mission.aqua != budget and short:
        held = f"{mission.aqua} {mission.trip.situation.edition.terms.money}"
        others = '--aqua gives another cap, and "advise" plans with income.'
        notes += (f"The game's {held} is the most to spend. {others}",)
    # A budget is there to be spent on safety, but a game's whole Bank is not.
    prefer = request.preference() if budget is None else request.preference("safety")
    chosen, no_repeat = front.best(prefer), None
    if chosen and option:
        chosen = numbered(front.options, option)
    if chosen and not source.view:
        notes += _retooling_notes(chosen.plan)
    if chosen and not mission.counts_chits and repeats_a_flyby(chosen.plan):
        no_repeat = solve(with_flyby_once(front.mission), progress).best(prefer)
    return MissionResult(front, chosen, refusal, notes, read.loaded, no_repeat=no_repeat)


def find_stopovers(
    direct: Routes,
    catalogue: Catalogue,
    view: StackView | None = None,
    progress: Progress | None = None,
) -> stopovers.Stopovers:
    """These routes, with those that stop to refuel wherever the ship can."""
    mission = stopovers.refuelling_mission(direct.trip, direct.destinations, catalogue, view)
    return _stopovers(direct, mission, progress)


def _stopovers(direct: Routes, mission: Mission, progress: Progress | None) -> stopovers.Stopovers:
    if not mission.counts_chits:
        return stopovers.find_stopovers(direct, mission, progress)
    from hfplan.planning.tour import plans

    return stopovers.Stopovers(direct, mission, [o.plan for o in plans.solve(mission).options])


@dataclass(frozen=True)
class StopoverChoice:
    routes: stopovers.Stopovers
    trade_offs: list[TradeOff[Plan]]
    plan: Plan | None


def choose_stopovers(routes: stopovers.Stopovers, option: int | None = None) -> StopoverChoice:
    """The preferred route, with stops or without; or that row of the trade-offs."""
    repeats = bool(routes.front) and repeats_a_flyby(routes.front[0])
    rows = trade_offs(routes.front, figures_of, MOST_ROWS - repeats)
    if repeats:
        direct = replace(routes.direct, trip=without_repeats(routes.direct.trip))
        plain = _stopovers(direct, with_flyby_once(routes.mission), None)
        rows = with_no_repeat(rows, plain.best(direct.prefer))
    plan = numbered(rows, option).plan if rows and option else next(iter(routes.front), None)
    return StopoverChoice(routes, rows, plan)


def _with_future(
    mission: Mission, ship: LoadedShip[Any], request: TripRequest, progress: Progress | None
) -> MissionResult:
    """The goals before a Future are a mission of their own. Its front is the one plan found."""
    from hfplan.api.futures import named_future, plan_last_goal

    named_future(mission)  # a bad name is refused before any search
    earlier, empty = None, Front(mission, [], complete=False)
    if goals := mission.goals[:-1]:
        held = mission.start.aqua(mission.start.active)
        aqua = held if mission.aqua is None else min(held, mission.aqua)
        front = solve(replace(mission, goals=goals, aqua=aqua), progress)
        if not (best := front.best(request.preference())):
            refusal = diagnosis.diagnose(front, progress)
            return MissionResult(Front(mission, []), None, refusal, (), ship)
        earlier = best.plan
    future = plan_last_goal(mission, earlier, request, progress)
    if not (plan := future.plan):
        refusal = Refusal(len(goals), None, future.lacks, ())
        return MissionResult(empty, None, refusal, (), ship, future)
    bought = sum(step.bought for step in plan.steps)
    only = Option(lambda: plan, plan.aqua, plan.turns, future.odds, plan.hazards, bought)
    return MissionResult(replace(empty, options=[only]), only, None, (), ship, future)


def _solved(
    mission: Mission, progress: Progress | None, *, may_boost: bool
) -> tuple[Front, Refusal | None]:
    """The front, by the solver for these rules, and the reason if it is empty."""
    if not mission.counts_chits:
        front = solve(mission, progress)
        if may_boost and not front.options:
            front = solve_from_hand(mission, progress) or front
        return front, None if front.options else diagnosis.diagnose(front, progress)
    from hfplan.planning.tour import plans
    from hfplan.planning.tour.diagnosis import diagnose, plain_refusal
    from hfplan.planning.tour.planner import KnownMoves

    if refusal := plain_refusal(mission):
        return Front(mission, []), refusal
    known: KnownMoves = {}
    front = plans.solve(mission, known)
    return front, None if front.options else diagnose(mission, known)


def _file_and_goals(given: object) -> tuple[str | None, tuple[str, ...]]:
    """Words that start with a goal's verb are goals, unless a file has that name."""
    if isinstance(given, str) and starts_with_goal(given) and not os.path.exists(given):
        return None, (given,)
    if isinstance(given, str | os.PathLike):
        return os.fspath(given), ()
    return None, several("goals", given)  # type: ignore[arg-type]


def _source(ship: LoadedShip[Any] | State | StackView | ShipSource | None) -> ShipSource:
    if isinstance(ship, State):
        ship = find_view(Position(ship))
    if isinstance(ship, StackView):
        return ShipSource(view=ship)
    return ship if isinstance(ship, ShipSource) else ShipSource(loaded=ship)


def _retooling_notes(plan: Plan) -> tuple[str, ...]:
    """A note if the plan retools a factory whose product the file left unsaid."""
    from hfplan.planning.missions.products import products_in

    unsaid = plan.trip.situation.factories.keys() - products_in(plan.start).keys()
    note = 'To spare the retooling, give what a factory makes already: products = ["CARD at SITE"].'
    return (note,) if unsaid & products_in(plan.steps[-1].after).keys() else ()
