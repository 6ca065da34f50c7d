"""Planning again for a game whose plan no longer fits."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from hfplan.api.request import NO_LIMITS, TripRequest, check_number, several
from hfplan.api.ships import with_ship
from hfplan.files.errors import InputError
from hfplan.files.names import fold
from hfplan.planning.plans.goal import reach
from hfplan.planning.plans.plan import Plan
from hfplan.planning.routes.front import Routes
from hfplan.planning.stack_view import StackView, find_view
from hfplan.session.course import Course
from hfplan.session.game import Game
from hfplan.ship.loading import ShipSpec

if TYPE_CHECKING:
    from hfplan.api.missions import MissionResult
    from hfplan.planning.missions.mission import Mission

ANY_SITE = "prospect any site"
# The options of a question that still hold when it is asked again.
LASTING_OPTIONS = (
    *("prefer", "min_odds", "max_hazards", "avoid", "reserve", "exact"),
    *("house", "refuel", "keep_chits", "aqua"),
)


@dataclass(frozen=True)
class Replanned:
    answer: "Routes | MissionResult"
    course: Course  # with no steps if there is no plan
    dropped: "tuple[tuple[str, MissionResult], ...]" = ()  # each goal that cannot be met, and why
    is_elsewhere: bool = False  # the factory's site was lost, and the plan picks another


def replan(game: Game, course: Course) -> Replanned:
    """Ask a course's question again, for the game as it is now.

    A mission for a factory whose site is lost goes to another, if all its goals can then be met.
    Otherwise it gives up each goal that can no longer be met, as long as some other can.
    """
    options: dict[str, Any] = {**game.defaults, **course.options}
    house = several("house", options.pop("house", ()))
    switches: dict[str, Any] = {
        name: bool(options.pop(name, False)) for name in ("refuel", "keep_chits")
    }
    # A Future's plan earns its own Aqua, and uses whatever is left of this turn.
    is_future = any(fold(goal).startswith("future") for goal in course.goals)
    if (cap := options.pop("aqua", None)) is not None and not game.state.rules.edition.chit_race:
        check_number("aqua", cap, 0)
        switches["aqua"] = cap if is_future else min(cap, game.state.aqua(course.player))
    view = craft_view(game, course)
    request = NO_LIMITS.but(**options, year=None if is_future else view.year)
    request = request.but(arrive_by=request.arrive_by and max(request.arrive_by, view.year))
    stale = replace(course, steps=())
    if course.is_route:
        routes = _routes(view, course, request, house)
        best = routes.best()
        plan = best and replace(best, goals=(reach(routes.destinations),))
        return Replanned(routes, _again(course, plan, view) if plan else stale)
    from hfplan.api.missions import plan_mission
    from hfplan.planning.missions.mission_file import ShipSource

    source = ShipSource(ShipSpec(house=house), view=view)
    goals, dropped = list(course.goals), list[tuple[str, "MissionResult"]]()
    while goals:
        result = plan_mission(goals, source, request, **switches)
        if result.plan:
            return Replanned(result, _again(course, result.plan, view), tuple(dropped))
        if result.refusal is None or result.refusal.goal is None:
            return Replanned(dropped[0][1] if dropped else result, stale, tuple(dropped))
        if not dropped and (others := _at_any_site(result.front.mission, result.refusal.goal)):
            moved = plan_mission(others, source, request, **switches)
            if moved.plan:
                return Replanned(moved, _again(course, moved.plan, view), is_elsewhere=True)
        dropped.append((goals.pop(result.refusal.goal), result))
    return Replanned(dropped[0][1], stale, tuple(dropped))


def _at_any_site(mission: "Mission", failed: int) -> list[str] | None:
    """The goals with any site in place of the one that fails, if that was to take a factory."""
    lost, texts = mission.goals[failed], [goal.text for goal in mission.goals]
    later = enumerate(mission.goals[failed:], failed)
    factory = next((number for number, goal in later if goal.verb == "industrialize"), None)
    if lost.verb != "prospect" or factory is None or lost.text == ANY_SITE:
        return None
    texts[failed] = ANY_SITE
    if mission.goals[factory].places:
        texts[factory] = "industrialize"
    return texts


def craft_view(game: Game, course: Course) -> StackView:
    """The first of a course's spacecraft that is in play, or else the cards in LEO."""
    in_play = (name for name in course.crafts if (course.player, name) in game.state.stacks)
    return find_view(game, next(in_play, None))


def _routes(
    view: StackView, course: Course, request: TripRequest, house: tuple[str, ...]
) -> Routes:
    if view.ship is None or view.stack.name != course.crafts[0]:
        mend = 'Give it with "set", as in "set rocket 3x1; dry 4; wet 8".'
        raise InputError(f"the game has no {course.crafts[0]} to fly this route", mend=mend)
    ship = with_ship(view.load(ShipSpec(house=house)))
    places = (*course.destinations, *(place for visit in course.via for place in visit.places))
    if unknown := [place for place in places if place not in ship.board]:
        raise InputError(f'the route names no space "{unknown[0]}"', mend="Ask for it again.")
    trip = replace(request.trip(ship, view.place), via=course.via)
    return Routes(trip, course.destinations, request.preference(), ship.notes)


def _again(old: Course, plan: Plan, view: StackView) -> Course:
    return replace(Course.of(plan, view, {}), options=old.options, set_aside=old.set_aside)
