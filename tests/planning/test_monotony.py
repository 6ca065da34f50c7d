"""More to fly with never makes an answer worse."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from support.random_trips import bare_ship, random_triangle, random_trip, randoms, real_ship

from hfplan.board.maps import load_board
from hfplan.planning.routes.diagnosis import Diagnosis
from hfplan.planning.routes.loading import Loading
from hfplan.planning.routes.search_result import SearchResult
from hfplan.planning.routes.tanks import loaded, most_tanks
from hfplan.ship.abilities import Effect

ships = pytest.mark.parametrize("make_ship", [bare_ship, real_ship])


def trip_from(rng, make_ship=bare_ship):
    return random_trip(rng, make_ship, size=18, most_steps=15, most_turns=12)


def assert_no_worse(better, worse, criteria=slice(0, 4)):
    now, before = SearchResult(better), SearchResult(worse)
    for space in worse.board.spaces:
        for old in before.front(space):
            assert any(
                all(a <= b for a, b in zip(new[criteria], old[criteria], strict=True))
                for new in now.front(space)
            )


@given(rng=randoms)
def test_another_thruster(rng):
    trip = trip_from(rng)
    cards = tuple(dict.fromkeys((*trip.ship.cards, random_triangle(rng))))
    assert_no_worse(replace(trip, ship=replace(trip.ship, cards=cards)), trip)


@given(rng=randoms)
def test_an_afterburn(rng):
    trip = trip_from(rng)
    cards = tuple(
        replace(card, id=f"{card.id}+", triangle=replace(card.triangle, afterburn=1))
        for card in trip.ship.cards
    )
    assert_no_worse(replace(trip, ship=replace(trip.ship, cards=cards)), trip)


@ships
@given(rng=randoms)
def test_more_turns(make_ship, rng):
    trip = trip_from(rng, make_ship)
    assert_no_worse(replace(trip, max_turns=trip.max_turns + rng.randint(1, 12)), trip)


@ships
@given(rng=randoms)
def test_more_fuel_loses_no_destination_and_no_time_or_safety(make_ship, rng):
    trip = trip_from(rng, make_ship)
    assert_no_worse(loaded(trip, rng.randint(0, most_tanks(trip))), trip, slice(1, 4))


def check_loading(trip, end):
    loads = Loading(trip, (end,)).loads
    if not loads:
        assert not SearchResult(loaded(trip, most_tanks(trip)), [end]).front(end)
    for load in loads:
        assert load.route.end == end and load.route.ship.fuel_steps >= trip.reserve
        assert load.route.trip.ship.wet == trip.ship.with_tanks(load.tanks).wet
        if load.tanks:
            fewer = SearchResult(loaded(trip, load.tanks - 1), [end]).front(end)
            assert all(cost.turns > load.route.turns for cost in fewer)
            assert not fewer or load is not loads[0]


@ships
@given(rng=randoms)
def test_the_fewest_tanks_work_and_one_fewer_does_not(make_ship, rng):
    trip = random_trip(rng, make_ship, size=18, most_steps=0, most_turns=12)
    check_loading(replace(trip, reserve=rng.choice((0, 0, 3))), rng.choice(list(trip.board.spaces)))


@settings(max_examples=settings().max_examples // 10)
@given(rng=randoms)
def test_the_same_for_real_cards_on_the_real_board(rng):
    board = load_board("hf4")
    trip = random_trip(rng, real_ship, most_steps=0, most_turns=12, board=board)
    bounded = any(card.has(Effect.MAG_SAIL) for card in trip.ship.cards)
    near = [site.id for site in board.sites if site.zone in ("earth", "mars")]
    trip = replace(
        trip, origin="leo", via=(), exact=False, max_turns=2 if bounded else trip.max_turns
    )
    check_loading(trip, rng.choice(near))


@ships
@given(rng=randoms)
def test_every_place_out_of_reach_has_a_reason(make_ship, rng):
    trip = trip_from(rng, make_ship)
    survey, obstacles = SearchResult(trip), Diagnosis(trip)
    for space in trip.board.spaces:
        if survey.front(space):
            assert space == trip.origin or not obstacles.at_a_glance(space)
        else:
            assert obstacles.why(space)
