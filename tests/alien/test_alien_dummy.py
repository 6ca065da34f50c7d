"""The dummy variant, and each item of its FAQ."""

from collections import Counter

import pytest
from support.alien import NUMBERING, checked, facts

from hfplan.alien.engine.dummy import play_dummy
from hfplan.alien.pieces import Territory
from hfplan.alien.scoring import standings
from hfplan.files.errors import InputError


def green_plays(*d10s, green=None, **position):
    game = checked(dummies=(green or {}, {}), next=position.pop("next", "Green"), **position).game
    return play_dummy(game, d10s[:3], iter(d10s[3:]), NUMBERING)


def docked(turn):
    return Counter(ship.facility.word for ship in turn.game.docked if ship.owner == turn.player)


def red_breaks(turn, green, **position):
    return [each.rule for each in checked(turn, dummies=(green, {}), **position).violations]


@pytest.mark.parametrize(
    ("d10s", "dice"),
    [
        ((1, 3, 5), {"solar": 1, "artifact": 1, "mine": 1}),
        ((2, 8, 9), {"market": 2, "shipyard": 2, "terraform": 1}),
        ((4, 6, 7), {"raid": 3, "constructor": 3}),
        ((7, 10, 10), {}),
        ((4, 4, 9), {"raid": 3, "terraform": 1}),  # no room: the next d10 still counts
        ((9, 6, 4), {"raid": 3, "constructor": 3}),  # lowest first, until the dice run out
        ((2, 4, 6), {"market": 2, "raid": 3}),  # no part of a set
        ((2, 4, 8), {"market": 2, "raid": 3}),
    ],
)
def test_docking(d10s, dice):
    assert docked(green_plays(*d10s)) == dice


def test_a_dummy_takes_back_its_dice_and_displaces_nobody():
    turn = green_plays(4, 5, 7, green={"docked": "market x x"}, red={"docked": "raid 1 2 3"})
    assert docked(turn) == {"mine": 1}
    assert facts(turn.game)["docked"] == 3


def test_terraforming_costs_a_dummy_nothing_and_lands_nothing():
    turn = green_plays(4, 6, 7, green={"docked": "terraform x"})
    assert (sum(docked(turn).values()), turn.colony) == (6, None)


def test_the_repulsor_field_has_the_third_d10_rerolled_but_ships_use_the_first_roll():
    turn = green_plays(3, 3, 1, 9, 1, 2, fields={"repulsor": "lem"})
    assert (turn.colony, turn.rerolls) == (Territory.HEINLEIN, [9, 1, 2])
    assert docked(turn) == {"solar": 1, "artifact": 2}
    with pytest.raises(InputError, match="re-roll"):
        green_plays(3, 3, 1, fields={"repulsor": "lem"})


@pytest.mark.parametrize(("dummy", "host"), [("Green", "fuel"), ("Yellow", "Blue fuel")])
def test_a_10_with_factions_pays_the_human_before(dummy, host):
    after = facts(green_plays(7, 10, 10, factions=True, next=dummy).game)
    assert after[host] == after["fuel"] + after["Blue fuel"] == 1


def test_a_dummys_last_colony_does_not_end_the_game_and_it_cannot_win():
    game = green_plays(2, 2, 1, green={"colonies": ["lem"] * 6}, red={"colonies": "lem"}).game
    assert (facts(game)["Green left"], facts(game)["points"], game.over) == (0, 1, False)
    assert standings(game).leaders == ("Red",)


def test_no_run_displaces_a_dummy():
    assert red_breaks("4 5 6; raid 4 5 6", {"docked": "raid x x x"}) == ["dummy-dice"]


@pytest.mark.parametrize(
    ("d10s", "placed", "colony"),
    [
        ((5, 1, 5), 0, Territory.LEM),
        ((8, 10, 10), 0, Territory.HERBERT),
        ((3, 3, 3), 6, Territory.POHL),
        ((1, 2, 3), 0, None),
        ((2, 2, 9), 0, None),
        ((2, 2, 10), 0, None),
        ((2, 2, 1), 7, None),
    ],
)
def test_faq_a_colony_needs_a_pair_a_third_up_to_8_and_a_colony_left(d10s, placed, colony):
    assert green_plays(*d10s, green={"colonies": ["asimov"] * placed}).colony is colony


@pytest.mark.parametrize("power", ["use", "discard"])
def test_faq_the_plasma_cannon_moves_dummy_dice(power):
    turn = f"1 1 1; {power} cannon on Green x at market; hub 1 1 1"
    verdict = checked(
        turn, red={"cards": "cannon", "fuel": 1}, dummies=({"docked": "market x x"}, {})
    )
    assert not verdict.violations
    assert (facts(verdict.game)["Green docked"], facts(verdict.game)["Green ships"]) == (1, 6)


def test_faq_dummy_dice_set_no_minimum_at_the_mine():
    assert red_breaks("1 1 1; mine 1 1 1", {"docked": "mine 6 6"}) == []
    assert red_breaks("1 1 1; mine 1 1 1", {"docked": "mine x x x"}) == ["ports"]


def test_faq_dummies_keep_off_faction_boards_unless_factions_is_set():
    game = green_plays(7, 10, 10).game
    assert not game.player("Green").on_faction_board
    assert facts(game)["fuel"] == 0


def test_faq_no_d10_sends_a_dummy_to_the_outer_belt():
    reached = {place for n in range(1, 11) for place in docked(green_plays(n, 7, 7))}
    assert reached == {
        "solar",
        "market",
        "artifact",
        "raid",
        "mine",
        "constructor",
        "shipyard",
        "terraform",
    }


def test_faq_a_dummy_does_not_cycle_the_display():
    game = green_plays(3, 3, 3, display=["city", "decoy", "cache"]).game
    assert game.display == ["Alien City", "Holographic Decoy", "Resource Cache"]
    assert (game.discards, game.player("Green").cards) == ([], [])


def test_faq_the_resource_cap_comes_after_all_actions():
    red = {"fuel": 7, "ore": 1}
    assert red_breaks("6 3 3; solar 6; market 3 3; trade 2", {}, red=red) == []
    assert red_breaks("6 1 1; solar 6; drop 3 fuel; hub 1 1", {}, red=red) == ["resource-cap"]


@pytest.mark.parametrize(
    ("card", "field", "action"),
    [
        ("teleporter", "repulsor", "discard teleporter move Green from Lem to Pohl"),
        ("teleporter", "repulsor", "discard teleporter move Red from Pohl to Lem"),
        ("polarity", "repulsor", "discard polarity swap Red on Pohl with Green on Lem"),
        ("crystal", "isolation", "use crystal on Lem"),
    ],
)
def test_faq_fields_come_before_cards(card, field, action):
    turn, green = f"1 1 1; {action}; hub 1 1 1", {"colonies": "lem"}
    red = {"cards": card, "fuel": 1, "colonies": "pohl"}
    assert red_breaks(turn, green, red=red) == []
    assert red_breaks(turn, green, red=red, fields={field: "lem"}) == [f"{field}-field"]
