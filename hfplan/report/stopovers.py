"""Routes that stop to refuel, as instructions or as JSON."""

from hfplan.files.names import counted
from hfplan.planning.missions.stopovers import Stopovers
from hfplan.planning.plans.plan import Plan
from hfplan.planning.plans.preference import Preference
from hfplan.planning.routes.front import warnings
from hfplan.report import plan as sheet
from hfplan.report.notes import note_lines
from hfplan.report.prose import Line
from hfplan.report.risk import percent, risk_json, risk_lines
from hfplan.report.routes import no_route_lines, reasons_json, title, warning_lines
from hfplan.ship.strip import show_mass

_TITLES: dict[Preference, str] = {"fuel": "Cheapest", "turns": "Fastest", "safety": "Safest"}
_NOT_FRUGAL = (
    "The best turns, hazards and odds are exact, but not the steps: a route that stops takes all"
    " the fuel that it can get, and one that uses fewer steps may exist."
)


def _summary(route: Plan) -> str:
    stops = {step.place for step in route.steps if step.refill}
    known = route.trip.ship.has_real_cards
    belts = route.trip.situation.edition.belts
    worst = [f"worst belt {route.worst_belt}"] if belts else []
    words = (
        counted(route.fuel_steps, "step"),
        counted(route.turns, "turn"),
        counted(route.hazards, "hazard roll"),
        *([f"odds {percent(route.known_odds)}"] if known else worst),
        counted(len(stops) or "no", "fuel stop"),
    )
    return ", ".join(words)


def _notes(routes: Stopovers) -> list[str]:
    """Even where none is shown, a route with stops might have used fewer steps."""
    return [*routes.direct.notes, *([_NOT_FRUGAL] if routes.front else [])]


def heading(route: Plan) -> str:
    trip = route.trip
    return f"{title(trip, [route.end])}: {_summary(route)}"


def stopovers_lines(routes: Stopovers) -> list[Line]:
    return [*_answer_lines(routes), *note_lines(_notes(routes), routes.complete)]


def _answer_lines(routes: Stopovers) -> list[Line]:
    if not routes.front:
        way = title(routes.direct.trip, routes.direct.destinations)
        return no_route_lines(f"No route from {way}, even with refuelling.", routes.obstacles)
    route = routes.front[0]
    lines = [
        Line(heading(route), style="bold"),
        *sheet.sheet_lines(route, goals=False),
        *sheet.fuel_chart(route),
        Line(),
        *risk_lines(route.risk, routes.direct.trip.board),
        *warning_lines(route),
        Line(),
    ]
    for prefer, name in _TITLES.items():
        if prefer != routes.direct.prefer and (other := routes.best(prefer)):
            words = "this one."
            if other is not route:
                words = f"{_summary(other)} (--prefer {prefer})"
            lines.append(Line(words, lead=f"{name}:".ljust(10)))
    return lines


def _route_json(route: Plan) -> dict[str, object]:
    known = route.trip.ship.has_real_cards
    return {
        "fuel_steps": route.fuel_steps,
        "turns": route.turns,
        "hazards": route.hazards,
        "worst_belt": route.worst_belt,
        **({"odds": float(route.known_odds)} if known else {}),
        "wet_end": show_mass(route.steps[-1].craft.wet_mass if route.steps else route.ship.wet),
        "to": route.end,
        "moves": sheet.moves_json(route),
        "refuels": sheet.refuels_json(route),
        "risk": risk_json(route.risk),
        "warnings": warnings(route),
    }


def stopovers_json(routes: Stopovers) -> dict[str, object]:
    return {
        "complete": routes.complete,
        "routes": list(map(_route_json, routes.front)),
        "reasons": reasons_json(routes.obstacles),
        "notes": _notes(routes),
    }
