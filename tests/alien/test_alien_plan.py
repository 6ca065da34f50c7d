"""The planner against brute force through the checker."""

import os
import random

import pytest
from support.alien import checked, naive_results, replayed, small_case, wastes

from hfplan.alien.notation import read_action
from hfplan.alien.planner.plan import Plan
from hfplan.alien.words import player_index, read_dice

# ALIEN_CASES=300 compares many more.
CASES = int(os.environ.get("ALIEN_CASES", "0"))


def listed(game, roll, every=1):
    """The plan's results. Its ways are typed out, read back and played through the checker."""
    ways, names = list(Plan(game, roll)), player_index(player.name for player in game.players)
    for way in ways[::every]:
        actions = [read_action(str(action), names) for action in way.actions]
        assert replayed(game, roll, actions) == way.result
    results = {way.result for way in ways}
    assert len(results) == len(ways)
    return results


def assert_exhaustive(game, roll):
    found, naive = listed(game, roll), naive_results(game, roll)
    assert found <= naive
    assert not [result for result in naive - found if not any(wastes(result, f) for f in found)]


@pytest.mark.parametrize("seed", range(CASES or 10))
def test_three_dice_in_a_random_position(seed):
    assert_exhaustive(*small_case(random.Random(seed), 3, 2 if CASES else 1))


@pytest.mark.parametrize("seed", range(CASES // 3 or 2))
def test_four_dice_in_a_random_position(seed):
    assert_exhaustive(*small_case(random.Random(seed), 4, 1 if CASES else 0))


def test_six_dice_with_room_only_for_sets_can_raid_twice_or_leave_ships_over():
    blue = {"ships": 6, "docked": "solar 1 1 1 1 1 1", "cards": "decoy", "fuel": 3, "ore": 2}
    green = {"ships": 6, "docked": ["solar 1", "artifact 1 1 1 1", "mine 6"], "ore": 1}
    game = checked(
        red={"ships": 6, "hub": 7}, blue=blue, others=[green], fields={"repulsor": "lem"}
    ).game
    assert_exhaustive(game, read_dice("1 2 2 3 3 4"))


@pytest.mark.parametrize(
    ("roll", "red"),
    [
        ("2 2 5", {"fuel": 2, "ore": 1}),
        ("1 2 4", {"cards": ["stasis", "polarity"]}),
        ("3 4 5", {"cards": "gravity", "fuel": 7, "ore": 1}),
    ],
)
def test_with_nothing_to_waste_the_results_are_exactly_those_of_brute_force(roll, red):
    red |= {"colonies": ["lem"] * 7}
    game = checked(red=red, blue={"fuel": 2, "ore": 3}, display=["city", "booster"]).game
    assert listed(game, read_dice(roll)) == naive_results(game, read_dice(roll))


@pytest.mark.parametrize(
    ("roll", "red"),
    [
        ("1 1 2 6", {"fuel": 2}),  # the ore comes from the Market or the Mine
        ("2 2 3 5", {"colonies": "van vogt"}),  # and the fuel for the trade must be earned
    ],
)
def test_saving_up_for_a_launch_loses_no_result(roll, red):
    game = checked(red=red | {"ships": 4, "hub": 7}, blue={"docked": "mine 2"}).game
    assert_exhaustive(game, read_dice(roll))


def test_a_launch_on_pohl_pays_for_the_card_that_makes_a_triple():
    red = {"cards": "booster", "hub": 7, "fuel": 1, "ore": 4}
    best = next(iter(Plan(checked(red=red).game, read_dice("3 4 4"))))
    assert best.result.points == 4
    assert list(map(str, best.actions[:2])) == ["launch on Pohl Foothills", "use booster on 3"]


def test_unbeaten_ways_come_first():
    game = checked(red={"fuel": 2, "ore": 2, "hub": 5}, display=["city"]).game
    ways = list(Plan(game, read_dice("2 2 6")))
    criteria = {way.result.criteria for way in ways}
    for way in ways:
        mine = way.result.criteria
        better = (all(a >= b for a, b in zip(x, mine, strict=True)) for x in criteria - {mine})
        assert way.beaten == any(better)
    assert [way.beaten for way in ways] == sorted(way.beaten for way in ways)
    assert ways[0].result.criteria == max(criteria)


def test_seven_dice_and_three_cards_give_legal_ways():
    red = {"ships": 6, "relic": True, "colonies": "burroughs", "fuel": 2, "ore": 2, "hub": 5}
    game = checked(red=red | {"cards": ["booster", "stasis", "polarity"]}, blue={"ore": 3}).game
    assert len(listed(game, read_dice("1 2 3 3 5 6 6"), every=3)) > 500
