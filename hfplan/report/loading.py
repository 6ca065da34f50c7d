"""The tanks to load, as text or JSON."""

from hfplan.files.names import counted
from hfplan.planning.routes.loading import Load, Loading
from hfplan.report.notes import note_lines
from hfplan.report.prose import Line
from hfplan.report.routes import (
    no_route_lines,
    reasons_json,
    route_json,
    route_lines,
    summary,
    title,
)
from hfplan.ship.craft import craft_name, tracks_fuel
from hfplan.ship.strip import show_mass


def loading_lines(loading: Loading) -> list[Line]:
    notes = note_lines(loading.notes, loading.complete)
    if not loading.loads:
        heading = f"No load of fuel gets from {title(loading.trip, loading.destinations)}."
        return [*no_route_lines(heading, loading.obstacles), *notes]
    topping_up = loading.trip.ship.fuel_steps > 0
    fewest, *quicker = loading.loads
    ship = fewest.route.trip.ship
    chits = (
        f"dry mass {ship.dry}, wet mass {show_mass(ship.wet)}, {counted(ship.fuel_steps, 'step')}"
    )
    edition = fewest.route.trip.situation.edition
    if not tracks_fuel(ship, edition):
        heading = f"A {craft_name(ship, edition)} needs no fuel."
    elif topping_up and not fewest.tanks:
        heading = f"Load 0 tanks: the fuel aboard is enough, at {chits}."
    else:
        heading = f"Load {counted(fewest.tanks, 'more tank' if topping_up else 'tank')}: {chits}."
    lines = [Line(heading, style="bold")]
    if quicker:
        lines += [Line("More tanks make it quicker:"), *map(_load_line, loading.loads)]
    elif tracks_fuel(ship, edition):
        lines.append(Line("More tanks would not make it quicker."))
    return [*lines, Line(), *route_lines(fewest.route), *notes]


def _load_line(load: Load) -> Line:
    wet = show_mass(load.route.trip.ship.wet)
    return Line(summary(load.route), lead=f"  {counted(load.tanks, 'tank'):>8}, wet {wet:<3} ")


def loading_json(loading: Loading) -> dict[str, object]:
    loads = [
        {"tanks": each.tanks, "wet": show_mass(each.route.trip.ship.wet), "turns": each.route.turns}
        for each in loading.loads
    ]
    return {
        "tanks": loads[0]["tanks"] if loads else None,
        "wet": loads[0]["wet"] if loads else None,
        "complete": loading.complete,
        "loads": loads,
        "route": route_json(loading.loads[0].route) if loads else None,
        "reasons": reasons_json(loading.obstacles),
        "notes": list(loading.notes),
    }
