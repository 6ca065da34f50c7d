"""Routes that stop to refuel, as instructions or as JSON."""

from hfplan.files.names import counted
from hfplan.planning.missions.deeds import Fill
from hfplan.planning.missions.itinerary import Itinerary
from hfplan.planning.missions.labels import Label
from hfplan.planning.missions.stopovers import Stopovers
from hfplan.planning.route import Route
from hfplan.planning.survey import Preference
from hfplan.report import itinerary as sheet
from hfplan.report.prose import Line
from hfplan.report.risk import percent, risk_json, risk_lines
from hfplan.report.routes import no_route_lines, reasons_json, title
from hfplan.ship.strip import show_mass

_TITLES: dict[Preference, str] = {"fuel": "Cheapest", "turns": "Fastest", "safety": "Safest"}


def _worst_belt(itinerary: Itinerary) -> int:
    return Route(itinerary.mission.trip, tuple(itinerary.moves)).worst_belt


def _summary(label: Label, itinerary: Itinerary) -> str:
    stops = {entry.place for entry in itinerary.entries if isinstance(entry.deed, Fill)}
    known = itinerary.mission.trip.ship.has_real_cards
    words = (
        counted(label.cost, "step"),
        counted(label.turns, "turn"),
        counted(label.hazards, "hazard roll"),
        f"odds {percent(itinerary.odds)}" if known else f"worst belt {_worst_belt(itinerary)}",
        counted(len(stops) or "no", "fuel stop"),
    )
    return ", ".join(words)


def heading(label: Label, itinerary: Itinerary) -> str:
    trip = itinerary.mission.trip
    return f"{title(trip, [itinerary.entries[-1].place])}: {_summary(label, itinerary)}"


def stopovers_lines(routes: Stopovers) -> list[Line]:
    if not routes.front:
        way = title(routes.trip, routes.destinations)
        return no_route_lines(f"No route from {way}, even with refuelling.", routes.obstacles)
    best = routes.front[0]
    itinerary = routes.itinerary(best)
    lines = [
        Line(heading(best, itinerary), style="bold"),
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
            if other is not best:
                words = f"{_summary(other, routes.itinerary(other))} (--prefer {prefer})"
            lines.append(Line(words, lead=f"{name}:".ljust(10)))
    return lines


def _route_json(label: Label, itinerary: Itinerary) -> dict[str, object]:
    known = itinerary.mission.trip.ship.has_real_cards
    return {
        "fuel_steps": label.cost,
        "turns": label.turns,
        "hazards": label.hazards,
        "worst_belt": _worst_belt(itinerary),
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
        "routes": [_route_json(label, routes.itinerary(label)) for label in routes.front],
        "reasons": reasons_json(routes.obstacles),
    }
