"""Fine points of the core rules, each as a player would meet it."""

from fractions import Fraction

import pytest
from support.playing import checked, game, held, ids, notes, outcome, play, refusal, stack
from support.small_maps import SAMPLE

from hfplan.engine.action import parse_action
from hfplan.engine.plan.read import PlanFile, parse_plan
from hfplan.engine.plan.write import plan_text
from hfplan.files.errors import InputError

HALL = ("hall-effect", "cascade-photovoltaic")
STEAMER = ("met-steamer", "cascade-photovoltaic")


def pair(ann=None, bob=None):
    return game(
        player=[
            {"name": "ann", "crew": "un", **(ann or {})},
            {"name": "bob", "crew": "spacex", **(bob or {})},
        ]
    )


def mend(state, *lines):
    return outcome(state, *lines).violations[0].mend


@pytest.mark.parametrize("card", ["dumbo", "ablative-plate", "hall-effect"])  # mass 0, 1 and 2
@pytest.mark.parametrize(
    "lines",
    [
        ("fuel 4", "drain", "drain"),
        ("fuel 4", "drain 1", "drain"),
        ("load 4 water", "fuel 4", "drain"),
        ("load 4 water", "fuel 3", "fuel 1", "drain 2", "drain"),
    ],
)
def test_internal_tankage_neither_makes_nor_loses_water(card, lines):
    state = play(game(aqua=4, rocket=[card]), *lines)
    assert (held(state).water, held(state).wet) == (4, None)


@pytest.mark.parametrize(
    "line",
    [
        "unload all",
        "jettison nanobot, cvd molding",
        "discard nanobot, cvd molding",
        "industrialize",
    ],
)
def test_fuel_that_goes_with_the_last_card_is_warned_of(line):
    state = game(claims="ceres", rocket=stack("ceres", "nanobot", "cvd-molding", tanks=3))
    assert "3 tanks of fuel" in notes(outcome(state, line), "warning")
    assert notes(outcome(state, "drain", line), "warning") == ""


def test_a_rocket_handed_over_as_an_outpost_loses_its_fuel_with_a_warning():
    state = pair({"rocket": stack("ceres", "hall-effect", wet=3)})
    assert "loses 6 steps" in notes(outcome(state, "handover rocket to bob as outpost"), "warning")
    assert held(play(state, "handover rocket to bob"), player="bob").wet == 3


def test_fuel_thrown_away_does_not_count_as_having_travelled():
    state = play(game(rocket=stack("leo", "re-solar-moth", wet=8)), "move to cycler")
    assert len(held(state).travelled) == 5
    assert held(play(state, "swap rocket to outpost 1"), "outpost 1").travelled == ()
    assert held(play(state, f"jettison {held(state).fuel_steps} steps")).travelled == ()


@pytest.mark.parametrize(
    ("at", "line"),
    [("ceres", "produce hall effect"), ("ceres", "refuel"), ("leo", "boost hall effect")],
)
def test_an_opponents_stack_takes_nothing_without_a_deal(at, line):
    ann = {"factories": "ceres", "hand": "hall-effect", "aqua": 2}
    state = pair(ann, {"rocket": stack(at, "nanobot")})
    assert refusal(state, f"{line} to bob's rocket") == ["N3"]
    after = play(state, "consent bob to cargo", f"{line} to bob's rocket")
    assert held(after, player="bob").mass > 0
    assert held(after, player="ann") is None


def test_a_factory_built_under_a_deal_can_be_ceded_to_the_claims_owner():
    full = ["ceres", "eros", "vesta", "ivar", "toro", "nyx", "flora", "ida", "urda"]
    state = pair({"factories": "ceres"}, {"claims": full})
    assert play(state, "cede ceres to bob").site("ceres").factory == "bob"


def test_a_passenger_counts_as_its_hosts_human():
    host = {"abilities": "felonious", "rocket": stack("ceres", "nanobot", "spacex")}
    state = pair(host, {"claims": "ceres"})
    assert refusal(state, "jump") == ["G4"]  # the passenger objects
    assert play(state, "consent bob to overlook", "jump").site("ceres").claim == "ann"


def test_one_line_decommissions_cards_of_several_stacks():
    state = game(leo=["hall-effect"], rocket=stack("geo", "dumbo", "nanobot", water=2))
    state = play(state, "jettison dumbo, hall effect, 1 water")
    assert (ids(state.player.hand), held(state).water) == (["dumbo", "hall-effect"], 1)


def test_producing_into_a_glitched_rocket_is_a_transfer():
    rocket = stack("ceres", "dusty-plasma-mhd", glitched=True)  # rad-hard 6, and Ion Drive 5
    state = game(factories="ceres", hand="hall-effect", rocket=rocket)
    assert outcome(state, "produce hall effect to rocket").odds == Fraction(4, 6)
    assert outcome(state, "produce hall effect").odds == 1


def test_a_die_that_no_roll_takes_is_warned_of():
    state = game(rocket=stack("ceres", "nanobot"))
    assert "glitch die is not used" in notes(outcome(state, "refuel glitch 5"), "warning")
    assert "flare die is not used" in notes(outcome(state, "event 3 flare 4"), "warning")


def test_a_starting_position_is_settled_before_the_first_action():
    state = game(colonies="ceres", rocket=stack("ceres", "nanobot", glitched=True))
    assert outcome(state, "refuel").odds == 1
    assert game(crew="nasa", glory="mars on nasa").glory["mars"].high


@pytest.mark.parametrize(
    ("position", "rules"),
    [
        ({"heroism": 5}, ["C7"]),
        ({"heroism": 4}, []),
        ({"glory": ["mars on nasa", "ceres on nasa"]}, ["G5a"]),
        ({"glory": ["mars low", "venus low", "ceres on nasa"]}, []),
    ],
)
def test_a_position_cannot_hold_chits_that_no_game_could(position, rules):
    verdict = checked(rocket=stack("ceres", "nasa"), **position)
    assert [violation.rule for violation in verdict.violations] == rules


@pytest.mark.parametrize(
    ("year", "die", "wrong", "right", "rule"),
    [
        (1, 3, "nanobot", "neutral beam", "K2b"),
        (1, 4, "hall effect", "cvd molding", "K2c"),
        (3, 5, "hall effect", "mass driver", "K2f"),
    ],
)
def test_an_event_takes_only_a_choice_that_its_rule_offers(year, die, wrong, right, rule):
    state = game(
        year=year,
        hand=["mass-driver", "qu-tube"][: 1 + (die != 5)],
        leo=["hall-effect", "cvd-molding"],
        rocket=stack("ceres", "dumbo", "neutral-beam"),
        outpost=stack("vesta", "nanobot"),
    )
    assert refusal(state, f"event {die} choosing {wrong}") == [rule]
    assert refusal(state, f"event {die} choosing {right}") == []


def test_a_loss_on_the_sungrazer_rests_on_the_unconfirmed_seasons():
    assert notes(outcome(game(year=6, factories="kreutz"), "end"), "unconfirmed")
    assert not notes(outcome(game(year=6, factories="ceres"), "end"), "unconfirmed")


def test_a_card_switched_off_loses_its_ability_for_the_turn():
    state = game(factories="eros", outpost=stack("eros", "femtochemistry"))
    off = play(state, "disable femtochemistry")
    assert held(play(off, "refuel"), "outpost 1").water == 7
    assert held(play(off, "end", "refuel"), "outpost 1").water == 14
    assert parse_plan(plan_text(PlanFile(off))).start == off


@pytest.mark.parametrize("card", STEAMER)
@pytest.mark.parametrize(
    ("line", "rule"),
    [("refuel", "I5a"), ("prospect", "I6"), ("move to sol-mars l2", "J3"), ("industrialize", "I7")],
)
def test_a_card_switched_off_neither_works_nor_supports(card, line, rule):
    claims = ["deimos"] * (line == "industrialize")
    state = game(claims=claims, rocket=stack("deimos", *STEAMER, "cvd-molding", tanks=2))
    assert refusal(state, line) == []
    assert refusal(state, f"disable {card}", line) == [rule]


def test_a_card_switched_off_is_still_carried_and_harmed():
    state = game(rocket=stack("ceres", "nanobot", "ablative-laser", glitched=True))
    assert ids(play(state, "disable nanobot", "refuel glitch 5").player.hand) == ["met-steamer"]


def test_a_parachute_switched_off_no_longer_spares_the_roll():
    state = game(rocket=stack("lmo", "hall-effect", "granular-rainbow-corral", "re-solar-moth"))
    assert outcome(state, "move to arsia").odds == 1
    assert outcome(state, "disable granular", "move to arsia").odds == Fraction(5, 6)


def test_only_its_owner_switches_a_card_off():
    state = pair({"rocket": stack("ceres", "spacex"), "hand": "dumbo"})
    assert refusal(state, "disable spacex") == refusal(state, "disable dumbo") == ["J3"]


@pytest.mark.parametrize(("house", "bonus"), [("[]", 3), ('"one-dome-bonus"', 2)])
def test_a_colony_on_a_site_both_astrobiology_and_submarine(cli, tmp_path, house, bonus):
    both = SAMPLE.replace("10S water=1", "10S astrobiology submarine water=1")
    (tmp_path / "m.hfmap").write_text(both, encoding="utf-8")
    (tmp_path / "p.toml").write_text(f'map = "m.hfmap"\nhouse = {house}\ncolonies = "south"')
    assert cli("score --json", tmp_path / "p.toml").json["players"][0]["total"] == 3 + 8 + bonus


@pytest.mark.parametrize(
    ("cards", "line", "words"),
    [
        (["met-steamer"], "refuel", "MET Steamer needs an electric generator"),
        (["met-steamer"], "prospect", "MET Steamer needs an electric generator"),
        (["mass-driver", "nanobot"], "dirt", "Mass Driver needs a pulsed generator"),
        (["met-steamer", "cvd-molding", "magnetoshell"], "industrialize", "Magnetoshell"),
        (["hall-effect"], "unload 1 water", '"drain 1"'),
    ],
)
def test_the_mend_names_the_cause(cards, line, words):
    claims = ["ceres"] * (line == "industrialize")
    state = game(crew="nasa", claims=claims, rocket=stack("ceres", *cards, tanks=2))
    assert words in mend(state, line)


@pytest.mark.parametrize(
    ("line", "words"),
    [("load 3 fuel", '"fuel 3"'), ("refuel", '"fuel"'), ("move leo to geo", '"from leo"')],
)
def test_a_line_mistaken_for_another_is_put_right(line, words):
    assert words in mend(game(aqua=5, rocket=list(HALL)), line)


def test_the_mend_for_a_chain_keeps_the_supports_named():
    cards = ["dumbo", "project-valkyrie", "lyman-alpha-trap", "dielectric-x-ray-window"]
    state = game(rocket=stack("leo", *cards, wet=20))
    words = mend(state, "move to cycler using project valkyrie, lyman alpha")
    assert all(card in words for card in cards[1:])


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("boost hall effect and cascade photovoltaic", "boost hall effect, cascade photovoltaic"),
        (
            "Boost the Dumbo, Qu Tube light, and my Mass Driver.",
            "boost dumbo, qu tube light, mass driver",
        ),
        ("load dumbo + 2 water", "load dumbo, 2 water"),
        ("prospect at ceres & minerva", "prospect ceres, minerva"),
        ("industrialize on ceres", "industrialize ceres"),
        ("move to geo with afterburn", "move to geo afterburn"),
    ],
)
def test_a_line_in_the_words_of_a_sentence(typed, meant):
    state = game()
    assert parse_action(typed, state) == parse_action(meant, state)


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("land on deimos", "Did you mean move?"),
        ("et produce hall effect", "Did you mean produce?"),
        ("free market dumbo", "Did you mean sell?"),
        ("boost hall effect, fuel 3", "another action"),
        ("load crew", "such as NASA"),
        ("prospect ceres with buggy", '"by buggy"'),
        ("sell dumbo and hall effect", "no card called"),
    ],
)
def test_a_line_that_does_not_read_says_what_to_write(typed, words):
    with pytest.raises(InputError) as error:
        parse_action(typed, game())
    assert words in str(error.value)


def test_a_promoted_robot_once_emancipated_rides_in_a_stack_that_is_handed_over():
    """2A6b makes it a human, and a human is a passenger who stays its owner's (N3d)."""
    ann = {
        "name": "ann",
        "bernal": stack("geo", "l2-collimator", anchored=True),
        "outpost": stack("lmo", "utility-fog-halbonaut", "hall-effect"),
    }
    state = game(modules=[2], emancipated=True, player=[ann, {"name": "bob"}])
    after = play(state, "handover outpost to bob")
    outpost = after.stacks["bob", "outpost 1"]
    assert [after.rules.owner(after, outpost, card) for card in outpost.cards] == ["ann", "bob"]
