"""The tanks to load, as text or JSON."""

from hfplan.files.names import counted
from hfplan.planning.routes.loading import Load, Loading
from hfplan.report.notes import note_lines
from hfplan.report.prose import Line
from hfplan.report.routes import (
    headline,
    no_route_lines,
    reasons_json,
    route_json,
    route_lines,
    summary,
    title,
)
from hfplan.report.trade_offs import Row, trade_off_lines, trade_offs_json
from hfplan.ship.craft import craft_name, tracks_fuel
from hfplan.ship.strip import show_mass


def loading_lines(loading: Loading, *, verbose: bool = False) -> list[Line]:
    """The load to take, the trade-offs, and the route; or why no load will do."""
    best = loading.best()
    if best is None:
        heading = f"No load of fuel gets from {title(loading.trip, loading.destinations)}."
        lines = no_route_lines(heading, loading.obstacles)
    else:
        lines = [Line(_heading(loading, best), style="bold"), Line(headline(best.route))]
        if best.route.moves:
            lines += trade_off_lines(_rows(loading))
        if verbose and loading.loads[1:]:
            lines += [Line(), Line("More tanks make it quicker:"), *map(_load_line, loading.loads)]
        lines += route_lines(best.route, verbose=verbose)
    return [*lines, *note_lines(loading.notes, loading.complete)]


def _heading(loading: Loading, load: Load) -> str:
    ship, edition = load.route.trip.ship, loading.trip.situation.edition
    if not tracks_fuel(ship, edition):
        return f"A {craft_name(ship, edition)} needs no fuel."
    steps = counted(ship.fuel_steps, "step")
    chits = f"dry mass {ship.dry}, wet mass {show_mass(ship.wet)}, {steps}"
    topping_up = loading.trip.ship.fuel_steps > 0
    if topping_up and not load.tanks:
        return f"Load 0 tanks: the fuel aboard is enough, at {chits}."
    return f"Load {counted(load.tanks, 'more tank' if topping_up else 'tank')}: {chits}."


def _rows(loading: Loading) -> list[Row]:
    chosen = loading.best()
    return [
        Row(load.route, best_for, load == chosen, load.tanks)
        for load, best_for in loading.trade_offs
    ]


def _load_line(load: Load) -> Line:
    return Line(
        summary(load.route), lead=f"  {counted(load.tanks, 'tank'):>8}, wet {_wet(load):<3} "
    )


def _wet(load: Load) -> str:
    return show_mass(load.route.trip.ship.wet)


def loading_json(loading: Loading) -> dict[str, object]:
    best = loading.best()
    return {
        "tanks": best.tanks if best else None,
        "wet": _wet(best) if best else None,
        "loads": [
            {"tanks": each.tanks, "wet": _wet(each), "turns": each.route.turns}
            for each in loading.loads
        ],
        "options": trade_offs_json(_rows(loading)),
        "route": route_json(best.route) if best else None,
        "complete": loading.complete,
        "reasons": reasons_json(loading.obstacles),
        "notes": list(loading.notes),
    }
