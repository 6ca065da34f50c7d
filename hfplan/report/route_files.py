"""A route saved as a plan or as a picture. Each imports what it needs only when it is asked for."""

from collections.abc import Sequence

from hfplan.files.text import write_text
from hfplan.planning.routes.route import Route
from hfplan.report.moves import sentence
from hfplan.report.routes import headline, turn_lines


def save_plan(path: str, route: Route, map_: str | None, card_files: Sequence[str]) -> None:
    """The plan names the map, card files and box that the route was planned with."""
    from hfplan.engine.plan.from_route import route_plan_text

    trip = route.trip
    legs = [(move.flight.year, move.jettison, move.flight.move) for move in route.moves]
    start = (map_, trip.origin, trip.ship, trip.situation, trip.year)
    write_text(path, route_plan_text(*start, legs, card_files, headline(route)))


def save_picture(path: str, route: Route) -> None:
    from hfplan.report.pictures import save_route_picture

    sentences = {
        year: [sentence(line) for line in lines] or [heading.text]
        for year, heading, lines in turn_lines(route)
    }
    flights = [move.flight for move in route.moves]
    save_route_picture(path, route.trip.board, flights, headline(route), sentences)
