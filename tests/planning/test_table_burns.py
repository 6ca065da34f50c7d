import pytest

from hfplan.board.maps import load_board
from hfplan.planning.routes.trip import Trip
from hfplan.planning.tables.burns import BurnSearchResult, plain_ship
from hfplan.rulebook.editions import LIVING
from hfplan.ship.situation import Situation


@pytest.mark.parametrize(("origin", "net_thrust"), [("leo", 2), ("ceres", 12)])
def test_the_engine_counts_the_same_burns_at_the_same_net_thrust(origin, net_thrust):
    board = load_board(None)
    survey = BurnSearchResult(Trip(board, plain_ship(net_thrust), origin, year=5))
    costs = [cost for site in board.sites[::3] for cost in survey.front(site.id)]
    assert len(costs) > 50
    for cost in costs:
        route = survey.route(cost)
        assert (route.paid_burns, route.turns, route.hazards, route.worst_belt) == cost[:4]
        assert cost.burns == cost.fuel_steps
        assert {move.flight.net_thrust.total for move in route.moves} <= {net_thrust}


def test_plain_burns_need_no_fuel_aboard_under_the_living_rules():
    trip = Trip(load_board(None), plain_ship(3), "leo", Situation(edition=LIVING))
    result = BurnSearchResult(trip)
    assert result.route(result.front("geo")[0]).paid_burns == 2
