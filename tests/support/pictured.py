"""Routes for the tests of pictures."""

from functools import cache

from hfplan.board.maps import load_board
from hfplan.planning.plans.move import PlannedMove
from hfplan.planning.plans.plan import Plan
from hfplan.planning.routes.search_result import SearchResult
from hfplan.planning.routes.trip import Trip
from hfplan.report.pictures import save_plan_picture
from hfplan.report.prose import Line
from hfplan.ship.build import build_ship


@cache
def survey_from_leo(thruster="7x1/2"):
    return SearchResult(Trip(load_board(), build_ship(thrusters=[thruster], dry=3, wet=8), "leo"))


def flights_to(space_id, thruster="7x1/2"):
    survey = survey_from_leo(thruster)
    return [move.flight for move in survey.route(survey.front(space_id)[0]).moves]


def plan_of(flights):
    trip = survey_from_leo().trip
    if flights:
        first = flights[0]
        trip = Trip(trip.board, first.before, first.move.path[0], year=first.year)
    return Plan(trip, tuple(PlannedMove(0, flight) for flight in flights))


def years_of(flights):
    return [(f.year, Line(f"Year {f.year}"), [Line(f"Fly to {f.end}.")]) for f in flights]


def draw_route(path, flights):
    save_plan_picture(path, plan_of(flights), "A route", years_of(flights))
    return path
