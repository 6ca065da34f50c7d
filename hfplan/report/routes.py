"""Routes as instructions for each turn, or as JSON."""

from collections.abc import Iterable, Iterator, Sequence

from hfplan.board.describe import describe, locate
from hfplan.files.names import counted, listed
from hfplan.planning.plans.plan import Plan
from hfplan.planning.routes.front import Routes
from hfplan.planning.routes.signposted import signposted
from hfplan.planning.routes.trip import Trip
from hfplan.planning.routes.warnings import warnings
from hfplan.report.move_summary import move_summary
from hfplan.report.moves import move_json, move_lines, year_heading
from hfplan.report.notes import note_lines
from hfplan.report.prose import Line
from hfplan.report.risk import percent, risk_json, risk_lines
from hfplan.report.stakes import stakes_json, stakes_lines
from hfplan.report.trade_offs import Row, trade_off_lines, trade_offs_json
from hfplan.rulebook.seasons import season_of
from hfplan.rulebook.terms import capitalized
from hfplan.rulebook.violation import Violation
from hfplan.ship.craft import tracks_fuel
from hfplan.ship.strip import show_mass

_LEAD = 9  # of a turn in brief: "Year 12  "


def title(trip: Trip, ends: Iterable[str]) -> str:
    """`LEO to Ceres`, with any places on the way."""
    board = trip.board

    def named(places: Iterable[str]) -> str:
        spaces = [board[place] for place in places]
        return (spaces[0].body if len(spaces) > 1 else None) or describe(board, spaces[0].id)

    via = [named(visit.places) for visit in trip.via]
    if via and trip.via[-1].stop and tuple(ends) == (trip.origin,):
        end = f"{via.pop()} and back"
    else:
        end = named(ends)
    return f"{named([trip.origin])} to {end}" + (f", via {listed(via)}" if via else "")


def summary(route: Plan) -> str:
    """The costs of a route, such as `5 steps, 3 turns, 1 hazard roll, odds 83%`."""
    edition = route.trip.situation.edition
    words = [counted(route.fuel_steps, "step")] if tracks_fuel(route.trip.ship, edition) else []
    words += [counted(route.turns, "turn"), counted(route.hazards, "hazard roll")]
    if isofuel := route.trip.ship.isofuel - route.ship.isofuel:
        words.append(counted(isofuel, "isofuel chit"))
    if route.odds is not None or route.hazards:
        words.append(f"odds {percent(route.known_odds)}")
    return ", ".join(words)


def headline(route: Plan) -> str:
    return f"{capitalized(title(route.trip, [route.end]))}: {summary(route)}"


def turn_lines(route: Plan, *, verbose: bool = True) -> Iterator[tuple[int, Line, list[Line]]]:
    """For each turn, or run of turns spent waiting: its first year, a heading and what to do."""
    board, year, place = route.trip.board, route.trip.year, route.trip.origin
    for move in route.moves:
        flight = move.flight
        if flight.year > year:
            wait = f"wait at {locate(board, place)} for season {season_of(flight.year)}"
            yield year, Line(f"{year_heading(year, flight.year - 1)}: {wait}.", style="bold"), []
        heading = Line(
            year_heading(flight.year, edition=route.trip.situation.edition), style="bold"
        )
        if verbose:
            yield flight.year, heading, move_lines(board, flight, move.jettison)
        else:
            yield flight.year, heading, [Line(move_summary(board, flight, move.jettison))]
        year, place = flight.year + 1, flight.end


def _brief_turns(route: Plan) -> Iterator[Line]:
    """A paragraph for each move, and a line for each wait."""
    board, year, previous = route.trip.board, route.trip.year, None
    for move in route.moves:
        flight = move.flight
        if flight.year > year:
            until = f"until year {flight.year}, in season {season_of(flight.year)}"
            yield Line(f"Wait here {until}.", f"Year {year}".ljust(_LEAD))
        words = move_summary(board, flight, move.jettison, previous)
        yield Line(words, f"Year {flight.year}".ljust(_LEAD))
        year, previous = flight.year + 1, flight


def route_lines(route: Plan, *, verbose: bool = False) -> list[Line]:
    """What to do in each turn, and what is at stake. `verbose` gives every sum, space and roll."""
    if not route.moves:
        return [Line("The ship is there already.")]
    if not verbose:
        return [Line(), *_brief_turns(route), *remark_lines(route)]
    lines = []
    for _, heading, instructions in turn_lines(route):
        lines += [Line(), heading, *instructions]
    return [*lines, Line(), *remark_lines(route, verbose=True)]


def remark_lines(route: Plan, *, verbose: bool = False) -> list[Line]:
    """What follows the turns, in the terminal and in a picture: the risk and the warnings."""
    rolls = risk_lines(route.risk, route.trip.board) if verbose else []
    return [*stakes_lines(route), *rolls, *warning_lines(route)]


def picture_remarks(routes: Routes, chosen: Plan, *, verbose: bool = False) -> list[Line]:
    """All that the terminal says of the chosen route, apart from its turns."""
    notes = note_lines(routes.notes, routes.complete)
    return [*remark_lines(chosen, verbose=verbose), *signposted_lines(routes, chosen), *notes]


def warning_lines(route: Plan) -> list[Line]:
    return [Line(text, lead="Warning: ", style="yellow") for text in warnings(route)]


def no_route_lines(heading: str, obstacles: Sequence[Violation]) -> list[Line]:
    return [Line(heading, style="bold"), *(Line(str(each), lead="- ") for each in obstacles)]


def routes_lines(routes: Routes, *, verbose: bool = False) -> list[Line]:
    """The trade-offs, and the chosen route turn by turn; or why there is no route."""
    best = routes.best()
    if best is None:
        heading = f"No route from {title(routes.trip, routes.destinations)}."
        lines = no_route_lines(heading, routes.obstacles)
    else:
        lines = [Line(headline(best), style="bold")]
        if best.moves:
            lines += [*trade_off_lines(_rows(routes)), *signposted_lines(routes, best)]
        lines += route_lines(best, verbose=verbose)
    return [*lines, *note_lines(routes.notes, routes.complete)]


def _rows(routes: Routes) -> list[Row]:
    chosen = routes.best()
    return [Row(route, best_for, route == chosen) for route, best_for in routes.trade_offs]


def signposted_lines(routes: Routes, chosen: Plan) -> list[Line]:
    """What the board's coloured line would cost, where it is legal and is not the chosen way."""
    if not (found := signposted(routes, chosen)):
        return []
    return [Line(f"the {found.colour} line takes {summary(found.plan)}.", lead="Signposted: ")]


def year_lines(years: Sequence[Routes], best: Routes) -> list[Line]:
    """A line for each departure year."""
    if not (edition := best.trip.situation.edition).seasons:
        return [Line(f"{edition.title} has no seasons, so every year is alike."), Line()]
    lines = [Line("Leaving in each year of the cycle", style="bold")]
    for routes in years:
        route, year = routes.best(), routes.trip.year
        words = f"{summary(route)}; arrives in {route.arrival_year}" if route else "no route"
        mark = "*" if route and year == best.trip.year else " "
        lines.append(Line(words, lead=f"{mark}{year:>3} {season_of(year):<7}"))
    return [*lines, Line()]


def costs_json(route: Plan) -> dict[str, object]:
    return {
        "fuel_steps": route.fuel_steps,
        "turns": route.turns,
        "hazards": route.hazards,
        "worst_belt": route.worst_belt,
        **({} if route.odds is None else {"odds": float(route.odds)}),
    }


def route_json(route: Plan) -> dict[str, object]:
    return {
        **costs_json(route),
        "wet_end": show_mass(route.ship.wet),
        "to": route.end,
        "moves": [move_json(move.flight, move.jettison) for move in route.moves],
        "risk": risk_json(route.risk),
        "stakes": stakes_json(route),
        "warnings": warnings(route),
    }


def reasons_json(obstacles: Iterable[Violation]) -> list[dict[str, object]]:
    return [{"rule": each.rule, "message": each.message, "mend": each.mend} for each in obstacles]


def routes_json(routes: Routes) -> dict[str, object]:
    return {
        "complete": routes.complete,
        "routes": [route_json(route) for route in routes.front],
        "options": trade_offs_json(_rows(routes)),
        "reasons": reasons_json(routes.obstacles),
        "notes": list(routes.notes),
    }


def years_json(years: Sequence[Routes]) -> list[dict[str, object]]:
    return [
        {"year": routes.trip.year, "best": costs_json(route) if (route := routes.best()) else None}
        for routes in years
    ]
