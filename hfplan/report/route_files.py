"""A route saved as a plan or as a picture. Each imports what it needs only when it is asked for."""

from collections.abc import Sequence
from dataclasses import replace

from hfplan.engine.move import Move
from hfplan.files.errors import InputError
from hfplan.files.text import write_text
from hfplan.planning.route import Route
from hfplan.report.moves import sentence
from hfplan.report.routes import summary, title, turn_lines
from hfplan.ship.edition_cards import FREIGHTER_CUBE


def _heading(route: Route) -> str:
    return f"{title(route.trip, [route.end])}: {summary(route)}"


def save_plan(path: str, route: Route, map_: str | None, card_files: Sequence[str]) -> None:
    """The plan names the map and card files that the route was planned with."""
    from hfplan.engine.plan.from_route import route_plan_text

    trip = route.trip
    legs = [(move.flight.year, move.jettison, move.flight.move) for move in route.moves]
    if route.ship.isofuel != trip.ship.isofuel:
        mend = "Leave out --isofuel or --save-plan."
        raise InputError("a route that spends isofuel cannot be saved as a plan", mend=mend)
    ship = replace(trip.ship, cards=tuple(c for c in trip.ship.cards if c != FREIGHTER_CUBE))
    if not (ship.cards or ship.mass):
        mend = "Give its load with --card or --cargo."
        raise InputError("a plan cannot hold an empty freighter", mend=mend)
    if trip.situation.edition.cards == "spacecraft" or ship != trip.ship:  # nothing to choose
        legs = [(year, jettison, Move(move.path)) for year, jettison, move in legs]
    start = (map_, trip.origin, ship, trip.situation, trip.year)
    write_text(path, route_plan_text(*start, legs, card_files, _heading(route)))


def save_picture(path: str, route: Route) -> None:
    from hfplan.report.pictures import save_route_picture

    sentences = {
        year: [sentence(line) for line in lines] or [heading.text]
        for year, heading, lines in turn_lines(route)
    }
    flights = [move.flight for move in route.moves]
    save_route_picture(path, route.trip.board, flights, _heading(route), sentences)
