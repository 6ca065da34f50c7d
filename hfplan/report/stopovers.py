"""Routes that stop to refuel, as instructions or as JSON."""

from hfplan.files.names import counted
from hfplan.planning.missions.deeds import Fill
from hfplan.planning.missions.itinerary import Itinerary
from hfplan.planning.missions.stopovers import Stopovers
from hfplan.planning.routes.search_result import Preference
from hfplan.report import itinerary as sheet
from hfplan.report.prose import Line
from hfplan.report.risk import percent, risk_json, risk_lines
from hfplan.report.routes import no_route_lines, reasons_json, title
from hfplan.ship.strip import show_mass

_TITLES: dict[Preference, str] = {"fuel": "Cheapest", "turns": "Fastest", "safety": "Safest"}
_NOT_FRUGAL = (
    "The best turns, hazards and odds are exact, but not the steps: a route that stops takes all"
    " the fuel that it can get, and one that uses fewer steps may exist."
)


def _summary(itinerary: Itinerary) -> str:
    stops = {entry.place for entry in itinerary.entries if isinstance(entry.deed, Fill)}
    known = itinerary.mission.trip.ship.has_real_cards
    belts = itinerary.mission.trip.situation.edition.belts
    worst = [f"worst belt {itinerary.route.worst_belt}"] * belts
    words = (
        counted(itinerary.fuel_steps, "step"),
        counted(itinerary.turns, "turn"),
        counted(itinerary.hazards, "hazard roll"),
        *([f"odds {percent(itinerary.odds)}"] if known else worst),
        counted(len(stops) or "no", "fuel stop"),
    )
    return ", ".join(words)


def stopovers_notes(routes: Stopovers) -> list[str]:
    """Even where none is shown, a route with stops might have used fewer steps."""
    return [_NOT_FRUGAL] * bool(routes.front)


def heading(itinerary: Itinerary) -> str:
    trip = itinerary.mission.trip
    return f"{title(trip, [itinerary.entries[-1].place])}: {_summary(itinerary)}"


def stopovers_lines(routes: Stopovers) -> list[Line]:
    if not routes.front:
        way = title(routes.trip, routes.destinations)
        return no_route_lines(f"No route from {way}, even with refuelling.", routes.obstacles)
    itinerary = routes.front[0]
    lines = [
        Line(heading(itinerary), style="bold"),
        *sheet.sheet_lines(itinerary),
        *sheet.fuel_chart(itinerary),
        Line(),
        *risk_lines(itinerary.risk, routes.trip.board),
        *sheet.warning_lines(itinerary),
        Line(),
    ]
    for prefer, name in _TITLES.items():
        if prefer != routes.prefer and (other := routes.best(prefer)):
            words = "this one."
            if other is not itinerary:
                words = f"{_summary(other)} (--prefer {prefer})"
            lines.append(Line(words, lead=f"{name}:".ljust(10)))
    return lines


def _route_json(itinerary: Itinerary) -> dict[str, object]:
    known = itinerary.mission.trip.ship.has_real_cards
    return {
        "fuel_steps": itinerary.fuel_steps,
        "turns": itinerary.turns,
        "hazards": itinerary.hazards,
        "worst_belt": itinerary.route.worst_belt,
        **({"odds": float(itinerary.odds)} if known else {}),
        "wet_end": show_mass(itinerary.craft.wet_mass),
        "to": itinerary.entries[-1].place,
        "moves": sheet.moves_json(itinerary),
        "refuels": sheet.refuels_json(itinerary),
        "risk": risk_json(itinerary.risk),
        "warnings": sheet.itinerary_warnings(itinerary),
    }


def stopovers_json(routes: Stopovers) -> dict[str, object]:
    return {
        "complete": routes.complete,
        "routes": list(map(_route_json, routes.front)),
        "reasons": reasons_json(routes.obstacles),
    }
