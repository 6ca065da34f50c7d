"""One turn by Red for each rule: what it leaves, or the one rule that it breaks."""

import re
from pathlib import Path

import pytest
from support.alien import checked, facts

from hfplan import alien
from hfplan.alien.pieces import Named
from hfplan.alien.scoring import standings
from hfplan.alien.words import FACILITIES
from hfplan.rulebook.lookup.book import Rulebook

LEM_ETC = {"colonies": ["asimov", "bradbury", "heinlein", "herbert", "lem", "van vogt"]}
RELIC = {"colonies": ["burroughs"], "relic": True}


def red(**keys):
    return {"red": keys}


def both(red, **blue):
    return {"red": red, "blue": blue}


def holding(card, fuel=0, **more):
    return {"cards": [card], "fuel": fuel, **more}


# A table reads best with a case to a line.
# ruff: noqa: E501
# fmt: off
LEGAL = [
    ({}, "1 4 5; solar 1 4 5", {"fuel": 6}),
    (red(**LEM_ETC), "1 2 3; solar 1 2 3", {"fuel": 7}),
    (both({}, docked="mine 3"), "3 3 6; mine 3 3; solar 6", {"ore": 2, "fuel": 3}),
    (both(LEM_ETC, docked="mine 5"), "1 5 6; mine 1; mine 5; hub 6", {"ore": 2}),
    (red(fuel=3), "2 2 1; market 2 2; trade; solar 1; trade", {"fuel": 0, "ore": 2}),
    (red(fuel=3, **LEM_ETC), "6 6 1; market 6 6; trade 3; hub 1", {"fuel": 0, "ore": 3}),
    (red(fuel=1, ore=1), "2 2 1; shipyard 2 2; hub 1", {"ships": 4, "fuel": 0, "ore": 0}),
    (red(ships=5, fuel=3, ore=3), "2 2 1 1 1; shipyard 2 2; hub 1 1 1", {"ships": 6, "ore": 0}),
    (red(**LEM_ETC), "2 2 1; shipyard 2 2; hub 1", {"ships": 4}),
    (red(fuel=1, ore=1, **RELIC), "2 2 1 1; shipyard 2 2; hub 1 1", {"ships": 5}),
    (red(ore=3), "4 4 4; constructor 4 4 4 on Lem", {"ore": 0, "points": 2, "left": 7}),
    (red(ore=2, **LEM_ETC), "4 4 4; constructor 4 4 4 on Lem", {"ore": 0, "points": 13}),
    (red(hub=4, fuel=1, ore=1), "1 2 3; hub 1 2 3; launch on Pohl", {"hub": 0, "points": 2}),
    (red(hub=6, fuel=1, ore=1), "1 2 3; hub 1 2 3; launch on Pohl", {"hub": 2}),
    (red(hub=6, ore=1), "1 2 3; hub 1 2; solar 3; launch on Pohl", {"hub": 0}),
    (red(**LEM_ETC), "1 2 3; hub 1; hub 2; hub 3", {"hub": 4}),
    (red(**LEM_ETC), "1 2 3; hub 1; artifact 2 3", {"hub": 1}),
    (red(hub=7, fuel=1, ore=1), "1 1 1; launch on Lem; solar 1 1 1", {"fuel": 6}),
    (red(ships=4, fuel=1, ore=1), "6 1 1 1; terraform 6 on Lem; hub 1 1 1", {"ships": 3}),
    (red(fuel=1, ore=1, **RELIC), "1 1 1 r6; terraform 6 on Lem; hub 1 1 1", {"ships": 3}),
    (red(ore=3, hub=3, colonies=["lem"] * 7), "4 4 4; constructor 4 4 4 on Pohl", {"hub": 0}),
    (red(fuel=1, ore=1, colonies=["burroughs"]), "1 2 3; buy relic; hub 1 2 3", {"ships": 4}),
    ({"display": ["city"]}, "2 6 1; artifact 2 6; claim city; hub 1", {"points": 1}),
    ({}, "2 6 1; artifact 2; cycle city, decoy, cache; artifact 6 1; claim city", {"points": 1}),
    (both({}, fuel=3, ore=3, docked="raid 1 2 3"), "2 3 4; raid 2 3 4 take 1 fuel and 3 ore from Blue", {"ore": 3, "Blue fuel": 2, "Blue docked": 0}),
    (both({}, docked="raid 3 4"), "2 3 4; raid 2 3 4", {"Blue docked": 0}),
    (both({}, fuel=2), "1 2 3; raid 1 2 3 take 2 fuel from Blue", {"fuel": 2}),
    (both({}, cards="city"), "1 2 3; raid 1 2 3 take city from Blue", {"points": 1, "Blue points": 0}),
    (both(holding("cache"), cards="cache"), "1 2 3; raid 1 2 3 take cache from Blue", {"cards": 1, "Blue cards": 0}),
    (both({}, cards="decoy", ore=5), "1 2 3; raid 1 2 3 take decoy from Blue", {"cards": 1}),
    (red(fuel=5, ore=2), "6 1 1; solar 6; hub 1 1; drop 1 fuel, 1 ore", {"fuel": 7, "ore": 1}),
    (red(**holding("booster", 1)), "1 1 2; use booster on 2; solar 3; hub 1 1", {"fuel": 2}),
    (red(**holding("stasis", 1)), "1 1 2; use stasis on 2; hub 1 1 1", {"fuel": 0}),
    (red(**holding("polarity", 1)), "1 1 2; use polarity on 2; solar 5; hub 1 1", {"fuel": 3}),
    (red(**holding("gravity", 2)), "2 3 4; use gravity lower 4 raise 2; hub 3 3 3", {"fuel": 0}),
    (red(**holding("gravity", 1, colonies=["pohl"])), "2 3 4; use gravity lower 4 raise 2; hub 3 3 3", {"fuel": 0}),
    (red(**holding("warper", 1)), "1 1 2; use warper on 1 1 get 6 5; solar 6 5 2", {"fuel": 7}),
    (both(holding("crystal", 2), colonies=["lem"] * 2), "1 1 2; use crystal on Lem; solar 1 1 2", {"fuel": 6}),
    (red(**holding("teleporter", ore=3)), "5 5 1; solar 5; use teleporter on 5 at solar; shipyard 5 5; hub 1", {"ships": 4, "fuel": 0}),
    (both(holding("cannon", 2, colonies=["pohl"]), docked="mine 4 5 6"), "1 1 1; use cannon on Blue 4 5 6 at mine; mine 1 1 1", {"fuel": 0, "Blue ships": 3}),
    (both(holding("cannon", 1), ships=4, docked="terraform 6"), "1 1 1; use cannon on Blue 6 at terraform; hub 1 1 1", {"Blue ships": 3, "Blue docked": 0}),
    (both(holding("cannon"), ships=4, docked="solar 2"), "1 1 1; discard cannon on Blue 2 at solar; hub 1 1 1", {"Blue ships": 3, "cards": 0}),
    (red(**holding("cache")), "1 1 2; hub 1 1 2", {"ore": 1, "fuel": 0}),
    (red(**holding("cache")), "1 2 2; hub 1 2 2", {"ore": 0, "fuel": 1}),
    (red(**holding("cache", ships=4)), "1 1 2 2; hub 1 1 2; artifact 2", {"ore": 1, "fuel": 1, "cards": 0}),
    (red(fuel=1), "4 4 2; artifact 4 4; claim booster; use booster on 2; solar 3", {"fuel": 2}),
    (red(**holding("crystal", colonies=["lem"])), "1 1 1; discard crystal on Lem; hub 1 1 1", {"points": 3}),
    (red(**holding("stasis", colonies=["lem"])), "1 1 1; discard stasis on Lem; solar 1 1 1", {"fuel": 3, "points": 2}),
    (both(holding("stasis"), **RELIC), "1 1 1; discard stasis on Burroughs; hub 1 1 1", {"Blue ships": 3}),
    (red(**holding("booster", colonies=["lem"])) | {"fields": {"isolation": "lem"}}, "1 1 1; discard booster remove isolation; solar 1 1 1", {"fuel": 6}),
    (both(holding("polarity", colonies=["lem"]), **RELIC), "1 1 1; discard polarity swap Red on Lem with Blue on Burroughs; solar 1 1 1", {"fuel": 3, "Blue ships": 3}),
    (both(holding("teleporter"), colonies=["lem", "pohl"]), "1 1 1; discard teleporter move Blue from Lem to Pohl; hub 1 1 1", {"Blue points": 3}),
    (red(**holding("warper")) | {"discards": ["city"]}, "1 1 1; discard warper take city; hub 1 1 1", {"points": 1, "cards": 1}),
    (both({"ore": 3}, **RELIC), "4 4 4; constructor 4 4 4 on Burroughs", {"points": 1, "Blue points": 1, "Blue ships": 3}),
]

ILLEGAL = [
    ({}, "1 2 3; solar 1 2", "turn"),
    ({}, "1 2 3; solar 1 2; bay 3", "turn"),
    ({}, "1 2 3; solar 1 2 4", "turn"),
    ({}, "1 2 3 4; solar 1 2 3 4", "turn"),
    ({}, "1 2 r3; solar 1 2 3", "relic-ship"),
    (both({}, docked="mine 4"), "3 1 1; mine 3; hub 1 1", "lunar-mine"),
    ({}, "3 4 1; mine 4; mine 3; hub 1", "lunar-mine"),
    (both(LEM_ETC, docked="mine 5"), "1 1 6; mine 1 1; hub 6", "lunar-mine"),
    ({}, "2 3 1; market 2 3; hub 1", "orbital-market"),
    (red(fuel=3), "2 2 1; market 2 2; trade 2; hub 1", "orbital-market"),
    (red(fuel=3), "2 2 1; trade; hub 2 2 1", "orbital-market"),
    (red(ships=4, fuel=2, ore=1), "2 2 1 1; shipyard 2 2; hub 1 1", "shipyard"),
    (red(ships=6, fuel=4, ore=4), "2 2 1 1 1 1; shipyard 2 2; artifact 1 1 1 1", "shipyard"),
    (red(ore=2), "4 4 4; constructor 4 4 4 on Lem", "colony-constructor"),
    (red(hub=3, fuel=1, ore=1), "1 2 3; hub 1 2 3; launch on Lem", "colonist-hub"),
    (red(hub=7), "1 2 3; hub 1; solar 2 3", "colonist-hub"),
    (red(ships=4), "1 2 3 4; hub 1 2 3 4", "ports"),
    (red(fuel=1, ore=1), "6 1 1; terraform 6 on Lem; hub 1 1", "terraforming-station"),
    (red(ships=4, fuel=1, ore=1), "5 1 1 1; terraform 5 on Lem; hub 1 1 1", "terraforming-station"),
    (red(fuel=1, ore=1), "1 2 3; buy relic; hub 1 2 3", "burroughs-desert"),
    ({}, "3 4 1; artifact 3 4; claim city; hub 1", "alien-artifact"),
    ({}, "6 6 6; artifact 6 6 6; claim city; claim decoy", "alien-artifact"),
    ({}, "3 4 1; artifact 3; cycle; cycle; hub 4 1", "alien-artifact"),
    (red(cards="decoy"), "4 4 1; artifact 4 4; claim decoy; hub 1", "alien-artifact"),
    ({"display": ["decoy", "cache", "warper"]}, "4 4 1; artifact 4 4; claim city; hub 1", "alien-artifact"),
    (red(cards="city"), "4 4 1; artifact 4 4; claim decoy reveal city; hub 1", "alien-tech"),
    (both({}, docked="raid 2 3 4"), "2 3 4; raid 2 3 4", "raiders-outpost"),
    ({}, "2 3 5; raid 2 3 5", "raiders-outpost"),
    (both({}, fuel=5), "1 2 3; raid 1 2 3 take 5 fuel from Blue", "raiders-outpost"),
    (both({}, fuel=5), "1 2 3; raid 1 2 3 take 3 fuel from Blue", "raiders-outpost"),
    (both({}, fuel=1, cards="city"), "1 2 3; raid 1 2 3 take city from Blue, 1 fuel from Blue", "raiders-outpost"),
    (both({}, fuel=4, cards="decoy"), "1 2 3; raid 1 2 3 take 4 fuel from Blue", "holographic-decoy"),
    (both({}, cards=["decoy", "city"]), "1 2 3; raid 1 2 3 take city from Blue", "holographic-decoy"),
    (red(fuel=6), "6 1 1; solar 6; hub 1 1", "resource-cap"),
    (red(fuel=6), "6 1 1; solar 6; hub 1 1; drop 2 fuel", "resource-cap"),
    (red(fuel=2), "1 1 2; use booster on 2; hub 1 1 3", "alien-tech"),
    (red(**holding("booster", 2)), "1 1 2; use booster on 2; use booster on 3; hub 1 1 4", "alien-tech"),
    (red(**holding("stasis", 1)), "1 1 2; use stasis on 2; discard stasis on Lem; hub 1 1 1", "alien-tech"),
    (red(cards=["stasis", "crystal"]), "1 1 1; discard stasis on Lem; discard crystal on Lem; hub 1 1 1", "alien-tech"),
    (red(**holding("booster", 1)), "1 1 6; use booster on 6; hub 1 1 6", "booster-pod"),
    (red(**holding("booster")), "1 1 1; discard booster remove positron; hub 1 1 1", "booster-pod"),
    (red(**holding("gravity", 1)), "2 3 4; use gravity lower 4 raise 2; hub 3 3 3", "gravity-manipulator"),
    (red(**holding("crystal", 2)), "1 1 1; use crystal on Lem; hub 1 1 1", "data-crystal"),
    (both(holding("crystal", 2), **RELIC), "1 1 1; use crystal on Burroughs; hub 1 1 1", "data-crystal"),
    (red(**holding("teleporter")), "5 1 1; solar 5; use teleporter on 5 at solar; solar 5; hub 1 1", "orbital-teleporter"),
    (red(cards=["teleporter", "booster"]), "5 1 1; solar 5; use teleporter on 5 at solar; use booster on 5; hub 6 1 1", "orbital-teleporter"),
    (red(**holding("teleporter", 3, ore=1, ships=4)), "6 1 1 1; terraform 6 on Lem; use teleporter on 6 at terraform; artifact 6 1 1 1", "orbital-teleporter"),
    (both(holding("cannon"), docked="solar 2"), "1 1 1; discard cannon on Blue 2 at solar; hub 1 1 1", "plasma-cannon"),
    (both(holding("cannon"), ships=4, docked=["solar 2", "terraform 6"]), "1 1 1; discard cannon on Blue 2 at solar; hub 1 1 1", "plasma-cannon"),
    (both(holding("cannon"), ships=4), "1 1 1; discard cannon on Blue 2 at bay; hub 1 1 1", "maintenance-bay"),
    (red(**holding("warper")), "1 1 1; discard warper take warper; hub 1 1 1", "temporal-warper"),
    (red(ore=3) | {"fields": {"repulsor": "lem"}}, "4 4 4; constructor 4 4 4 on Lem", "repulsor-field"),
    (red(hub=7, fuel=1, ore=1, colonies=["lem"] * 7), "1 1 1; launch on Lem; solar 1; solar 1 1", "game-end"),
]
# fmt: on


@pytest.mark.parametrize(("position", "turn", "expected"), LEGAL, ids=[row[1] for row in LEGAL])
def test_a_legal_turn_leaves(position, turn, expected):
    verdict = checked(turn, **position)
    assert verdict.violations == ()
    assert {key: facts(verdict.game)[key] for key in expected} == expected


@pytest.mark.parametrize(("position", "turn", "rule"), ILLEGAL, ids=[row[1] for row in ILLEGAL])
def test_an_illegal_turn_breaks_just_one_rule(position, turn, rule):
    assert [violation.rule for violation in checked(turn, **position).violations] == [rule]


@pytest.mark.parametrize(
    ("facility", "ports"),
    {
        "solar": (7, 7, 8),
        "market": (2, 2, 4),
        "artifact": (4, 4, 4),
        "raid": (3, 3, 3),
        "mine": (3, 4, 5),
        "constructor": (3, 6, 6),
        "shipyard": (2, 4, 6),
        "terraform": (1, 1, 1),
    }.items(),
)
def test_blocking_dice_leave_these_ports(facility, ports):
    for others, expected in enumerate(ports):
        game = checked(others=[{}] * others).game
        assert game.free_ports(FACILITIES.find(facility), game.to_play) == expected


@pytest.mark.parametrize(
    ("others", "long", "each"), [(0, False, 8), (1, False, 7), (2, False, 6), (2, True, 8)]
)
def test_colonies_each(others, long, each):
    assert facts(checked(others=[{}] * others, long_game=long).game)["left"] == each


def test_a_ship_with_nowhere_to_dock_goes_to_the_bay():
    full = {"ships": 6, "docked": ["artifact 1 1 1 1", "mine 6", "solar 1"]}
    position = {
        "red": {"hub": 7},
        "blue": full,
        "others": [{"ships": 6, "docked": "solar 1 1 1 1 1 1"}],
    }
    assert not checked("1 2 4", **position).violations
    assert "Lunar Mine" in checked("1 2 6", **position).violations[0].message


def test_ships_hold_their_ports_until_their_owners_next_turn():
    turns = ("5 6 6; mine 5 6 6", "6 1 1; mine 6; hub 1 1", "1 1 2; mine 1; hub 1 2")
    found = [(each.turn, each.rule) for each in checked(*turns).violations]
    assert found == [(2, "ports"), (3, "lunar-mine")]


def test_a_terraformed_ship_is_gone_at_the_next_roll():
    first = "6 1 1 1; terraform 6 on Lem; hub 1 1 1"
    turns = (first, "1 2 3; hub 1 2 3", "1 2 3; hub 1 2 3")
    verdict = checked(*turns, red={"ships": 4, "fuel": 1, "ore": 1})
    assert not verdict.violations
    assert verdict.game.player("Red").ships == 3


def test_separate_faults_are_all_reported_and_what_follows_from_them_is_not():
    verdict = checked(
        "4 4 4; constructor 4 4 4 on Lem",
        "1 2 6; mine 6; mine 1; solar 2",
        "5 5 1; solar 5 5; hub 1",
    )
    found = [(each.turn, each.rule, each.action) for each in verdict.violations]
    assert found == [
        (1, "colony-constructor", "constructor 4 4 4 on Lem"),
        (2, "lunar-mine", "mine 1"),
    ]


def test_no_turn_follows_the_last_colony():
    red = {"hub": 7, "fuel": 9, "ore": 2, "colonies": ["lem"] * 7}
    verdict = checked("1 1 1; launch on Lem", "1 2 3; hub 1 2 3", "1 2 3", red=red)
    assert [(each.turn, each.rule) for each in verdict.violations] == [(2, "game-end")]


@pytest.mark.parametrize(
    ("red", "blue", "leaders", "decider"),
    [
        ({"cards": "city"}, {"cards": ["decoy", "cache"]}, ("Red",), "points"),
        ({"ore": 5}, {"cards": "decoy"}, ("Blue",), "Alien Tech cards"),
        ({"ore": 2}, {"ore": 1, "fuel": 7}, ("Red",), "ore"),
        ({}, {"fuel": 1}, ("Blue",), "fuel"),
        ({"colonies": "lem"}, {"colonies": "lem"}, ("Red", "Blue"), None),
    ],
)
def test_tie_breaks(red, blue, leaders, decider):
    table = standings(checked(red=red, blue=blue).game)
    assert (table.leaders, table.decided_by) == (leaders, decider)


def test_every_rule_that_a_violation_can_cite_has_a_record():
    source = "".join(path.read_text() for path in Path(alien.__file__).parent.rglob("*.py"))
    cited = set(re.findall(r'(?:refuse\(\s*|Violation\(\s*|_RULE = )"([a-z-]+)"', source))
    assert {"turn", "ports", "dummy-dice", "alien-tech", "game-end"} <= cited
    cited |= {each.rule for kind in Named.__subclasses__() for each in kind}
    cited |= {rule for *_, rule in ILLEGAL}
    assert cited <= {record.id for record in Rulebook("hfplan.alien.records").records()}
