"""Routes that stop to refuel, as instructions or as JSON."""

from hfplan.api.missions import StopoverChoice
from hfplan.files.names import counted
from hfplan.planning.missions.stopovers import Stopovers
from hfplan.planning.plans.plan import Plan
from hfplan.report import plan as sheet
from hfplan.report.notes import note_lines
from hfplan.report.prose import Line
from hfplan.report.routes import (
    headline,
    no_route_lines,
    reasons_json,
    remark_lines,
    route_json,
    title,
)
from hfplan.report.trade_offs import Row, trade_off_lines, trade_offs_json
from hfplan.ship.strip import show_mass

_NOT_FRUGAL = (
    "The best turns, hazards and odds are exact, but not the steps: a route that stops takes all"
    " the fuel that it can get, and one that uses fewer steps may exist."
)


def _notes(routes: Stopovers) -> list[str]:
    """Even where none is shown, a route with stops might have used fewer steps."""
    return [*routes.direct.notes, *([_NOT_FRUGAL] if routes.front else [])]


def heading(route: Plan) -> str:
    stops = {step.place for step in route.steps if step.refill}
    return f"{headline(route)}, {counted(len(stops) or 'no', 'fuel stop')}"


def stopovers_lines(choice: StopoverChoice, *, verbose: bool = False) -> list[Line]:
    routes, route = choice.routes, choice.plan
    if route is None:
        way = title(routes.direct.trip, routes.direct.destinations)
        refusal = f"No route from {way}, even with refuelling."
        return [*no_route_lines(refusal, routes.obstacles), *stopover_remarks(choice)]
    return [
        Line(heading(route), style="bold"),
        *trade_off_lines(_rows(choice)),
        *sheet.sheet_lines(route, goals=False, verbose=verbose),
        *stopover_remarks(choice, verbose=verbose),
    ]


def stopover_remarks(choice: StopoverChoice, *, verbose: bool = False) -> list[Line]:
    """What follows the turns, in the terminal and in a picture."""
    remarks = remark_lines(choice.plan, verbose=verbose) if choice.plan else []
    return [*remarks, *note_lines(_notes(choice.routes), choice.routes.complete)]


def _rows(choice: StopoverChoice) -> list[Row]:
    return [Row(route, best_for, route is choice.plan) for route, best_for in choice.trade_offs]


def _route_json(route: Plan) -> dict[str, object]:
    wet = route.steps[-1].craft.wet_mass if route.steps else route.ship.wet
    return route_json(route) | {"wet_end": show_mass(wet), "refuels": sheet.refuels_json(route)}


def stopovers_json(choice: StopoverChoice) -> dict[str, object]:
    routes = choice.routes
    chosen_first = sorted(routes.front, key=lambda route: route is not choice.plan)
    return {
        "complete": routes.complete,
        "routes": list(map(_route_json, chosen_first)),
        "options": trade_offs_json(_rows(choice)),
        "reasons": reasons_json(routes.obstacles),
        "notes": _notes(routes),
    }
