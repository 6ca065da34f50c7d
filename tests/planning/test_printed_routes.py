"""The search does as well as the rulebooks' examples and the board's signposts, or better."""

import pytest
from support.flying import POWERSAT, freighter, ship

from hfplan.board.maps import load_board
from hfplan.board.places import find_place
from hfplan.planning.routes.search_result import SearchResult
from hfplan.planning.routes.trip import Trip
from hfplan.ship.situation import Factory, Situation

BOARD = load_board("hf4")


def routes(start, end, craft, *situation, **limits):
    start, end = find_place(BOARD, start).id, find_place(BOARD, end).id
    survey = SearchResult(Trip(BOARD, craft, start, *situation, **limits), [end])
    return [survey.route(cost) for cost in survey.front(end)]


VENUS_FACTORY = Situation(POWERSAT.abilities, factories={"venus-aerostat-xity": Factory(water=20)})
MARS_SHIP = ship("hall effect", "cascade photovoltaic", "tungsten resistojet", wet=8)


@pytest.mark.parametrize(
    ("start", "end", "craft", "situation", "steps", "turns"),
    [
        pytest.param("leo", "hellas", MARS_SHIP, Situation(), 6, 2, id="Ex23"),
        pytest.param("leo", "sso", ship("3x1", dry=4, wet=8), Situation(), 2, 1, id="Ex24"),
        pytest.param(
            "leo",
            "gefion family barycenter",
            ship("3x1", dry=3, wet=8),
            Situation(),
            6,
            2,
            id="Ex25",
        ),
        pytest.param("leo", "deimos", ship("2x0", dry=5), Situation(), 0, 2, id="Ex26"),
        pytest.param("geo", "deimos", ship("2x0", dry=5), Situation(), 0, 1, id="Ex27"),
        pytest.param("leo", "mjolnir", ship("2x0", dry=5), Situation(), 0, 2, id="Ex28"),
        pytest.param("geo", "mars flyby", ship("3x1", dry=4, wet=8), Situation(), 1, 1, id="Ex29"),
        pytest.param(
            "venus aerostat",
            "sol-venus l1",
            ship("3x2,afterburn=2", dry=5, wet=10),
            VENUS_FACTORY,
            10,
            2,
            id="Ex31",
        ),
        pytest.param(
            "lmo", "arsia", ship("electric sail", "shimizu"), Situation(), 0, 1, id="Ex32"
        ),
        pytest.param(
            "oberth-b2", "oberth-b4", ship("14x9", dry=1, wet=8), Situation(), 9, 1, id="Ex34"
        ),
    ],
)
def test_a_worked_example(start, end, craft, situation, steps, turns):
    found = routes(start, end, craft, situation)
    assert any(route.fuel_steps <= steps and route.turns <= turns for route in found)


def test_ex33_venus_by_aerobrake_has_no_size_test():
    cheapest = routes("sol-earth l2", "venus aerostat", ship("3x1", dry=4, wet=8), max_turns=1)[0]
    assert cheapest.moves[0].flight.move.landing == "aerobrake"
    assert cheapest.fuel_steps <= 1 and cheapest.hazards <= 3


def test_ex30_neither_thruster_lands_on_ceres_until_a_tank_is_added():
    craft = ship("3x2", "14x8", dry=4, wet=5)  # 3 steps; the strong thruster needs 4
    assert not routes("gefion family barycenter", "ceres", craft)
    assert routes("minerva", "ceres", craft.with_tanks(1))


def test_ex37_a_freighter_passes_three_corners_a_turn():
    (first, *_) = routes("termination shock", "bow shock", freighter("magnetic mirror"))[0].moves
    assert sum(step.bonus_pivot for step in first.flight.steps) == 3


@pytest.mark.parametrize(
    ("site", "printed"),
    [
        ("mercury north pole", 7),
        ("venus aerostat", 3),
        ("lutetia", 4),
        ("hertha", 3),
        ("achilles", 5),
        ("valhalla", 8),
        ("aeneas", 6),
        ("enceladus", 7),
    ],
)
def test_no_signpost_is_exceeded(site, printed):
    # At one step a burn, with thrust to spare, fuel steps count the paid burns.
    assert routes("leo", site, ship("15x1", dry=1, wet=8))[0].paid_burns <= printed


class TestMistakesThatOtherPlannersMake:
    def test_net_thrust_6_does_not_land_on_ceres(self):
        assert not routes("leo", "ceres", ship("6x1/2", dry=5, wet=8))
        assert routes("leo", "ceres", ship("7x1/2", dry=5, wet=8))

    def test_net_thrust_1_does_not_leave_a_size_1_site(self):
        assert not routes("deimos", "lmo", ship("1x1", dry=5, wet=8))
        assert routes("deimos", "lmo", ship("2x1", dry=5, wet=8))

    def test_no_move_ends_on_a_lander_burn(self):
        survey = SearchResult(Trip(BOARD, ship("15x1/2", dry=1, wet=8), "leo"))
        assert {bool(survey.front(space.id)) for space in BOARD if space.lander} == {False}
        assert survey.front("ceres")

    def test_turning_back_takes_a_new_move(self):
        back = routes("leo", "kollaa", ship("3x1", dry=5, wet=8), year=7)
        paths = [move.flight.move.path for route in back for move in route.moves]
        assert paths and not any(a == b for p in paths for a, b in zip(p, p[2:], strict=False))

    def test_a_bonus_does_not_pay_for_a_lander_burn(self):
        # The Venus flyby's two bonus burns would cover the lander burn, if they could.
        assert not routes("sol-earth l2", "venus aerostat", ship("3x1", dry=5))

    def test_the_five_corners_to_comet_halley_are_five_pivots(self):
        (route,) = routes("halley-b1", "halley-b2", ship("11x1", dry=1, wet=8), max_turns=1)
        assert route.fuel_steps == 5 * 2 + 1
        assert routes("halley-b1", "halley-b2", ship("11x1", dry=1, wet=8))[0].turns == 6

    def test_venus_is_open_outside_blue_for_no_bonus(self):
        (route,) = routes("sol-earth l2", "venus flyby", ship("3x1", dry=5), year=3)
        assert (route.turns, route.moves[0].flight.steps[-1].gained) == (1, 0)

    def test_wet_mass_8_and_a_half_is_a_transport(self):
        (route,) = routes("leo", "cycler", ship("1x1", dry=7, wet="8 1/2"))
        assert (route.moves[0].jettison, route.fuel_steps) == (1, 2)

    def test_kollaa_in_three_burns_by_crossing_the_mars_flyby_and_back(self):
        route = routes("leo", "kollaa", ship("3x1", dry=5, wet=8), year=7, max_turns=4)[0]
        crossings = [move for move in route.moves if "mars-flyby" in move.flight.move.path[1:]]
        assert route.paid_burns == 3 and len(crossings) == 2
