"""Routes for the tests of pictures."""

from functools import cache

from hfplan.board.maps import load_board
from hfplan.planning.routes.search_result import SearchResult
from hfplan.planning.routes.trip import Trip
from hfplan.report.pictures import save_route_picture
from hfplan.ship.build import build_ship


@cache
def survey_from_leo(thruster="7x1/2"):
    return SearchResult(Trip(load_board(), build_ship(thrusters=[thruster], dry=3, wet=8), "leo"))


def flights_to(space_id, thruster="7x1/2"):
    survey = survey_from_leo(thruster)
    return [move.flight for move in survey.route(survey.front(space_id)[0]).moves]


def draw_route(path, flights):
    lines = {flight.year: [f"Fly to {flight.end}."] for flight in flights}
    save_route_picture(path, load_board(), flights, "A route", lines)
    return path
