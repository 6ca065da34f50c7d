"""The cost of a coloured line, against the figure that its signpost prints."""

import pytest
from support.flying import ship

from hfplan.board.maps import load_board
from hfplan.planning.routes.front import Routes
from hfplan.planning.routes.signposted import signposted
from hfplan.planning.routes.trip import Trip, Visit


def along_the_line(origin, end, craft, **limits):
    routes = Routes(Trip(load_board(), craft, origin, **limits), (end,), "fuel")
    return signposted(routes, routes.best())


@pytest.mark.parametrize(
    ("end", "colour", "burns"),
    [
        ("hertha", "purple", 3),
        ("achilles", "purple", 5),
        ("lutetia", "yellow", 4),
        ("aeneas", "green", 6),
    ],
)
def test_the_line_costs_what_its_signpost_says(end, colour, burns):
    found = along_the_line("leo", end, ship("12x1", dry=2, wet=10))
    assert (found.colour, found.plan.paid_burns) == (colour, burns)


def test_a_line_may_be_flown_home():
    found = along_the_line("lutetia", "leo", ship("12x1", dry=2, wet=10))
    assert found.colour == "yellow"
    assert found.plan.end == "leo"


def test_nothing_is_said_of_a_line_that_is_barred_or_is_the_route_or_goes_elsewhere():
    craft = ship("12x1", dry=2, wet=10)
    assert not along_the_line("leo", "lutetia", craft, avoid=frozenset({"sso"}))
    assert not along_the_line("lutetia-x2", "lutetia", craft)
    assert not along_the_line("leo", "vesta", craft)
    assert not along_the_line("leo", "hertha", craft, via=(Visit(("geo",)),))


def test_the_answer_gives_it_a_line(cli):
    words = cli("route leo lutetia --thruster 12x1 --dry 2 --wet 10 --prefer fuel").words
    assert "Signposted: the yellow line takes 4 steps" in words
