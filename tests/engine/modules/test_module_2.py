"""Bernals and colonists: their rules, their abilities and their points."""

from functools import partial

import pytest
from support import playing
from support.colonizing import HOME, anchored, points, remarks, rival, scored
from support.playing import held, ids, notes, outcome, play, refusal, stack

from hfplan.engine.core.presence import can
from hfplan.engine.modules.module_2.colonists import Colonization
from hfplan.files.errors import InputError
from hfplan.ship.abilities import Effect

game = partial(playing.game, modules=[1, 2], first="you")

MARS, HELLAS = "mars-arsia-mons-caves", "mars-hellas-basin-buried-glaciers"
SOLAR = "cascade photovoltaic"
LAB = anchored("lmo", "climate control lab")


def queue(*cards):
    return {"colonist": list(cards)}


def with_colonist(card, at="geo", **position):
    return game(**{"bernal": [HOME], "outpost": [stack(at, card)], **position})


def test_anchoring_at_home_moves_the_bank_and_switches_the_privilege_on():
    state = game(crew="un", aqua=5, rocket=stack("geo", "sso diplomatic", SOLAR, tanks=2))
    assert not can(state, "you", Effect.SECRETARY_GENERAL)
    result = outcome(state, "anchor")
    state = result.state
    assert (state.bank("you").name, state.aqua("you"), held(state, "leo").water) == (
        "bernal 1",
        7,
        0,
    )
    assert ids(state.player.hand) == ["cascade-photovoltaic"]
    assert can(state, "you", Effect.SECRETARY_GENERAL)
    assert "Secretary-General" in notes(result, "did")
    assert play(state, "end").aqua("you") == 8


@pytest.mark.parametrize(
    ("at", "position", "rules"),
    [
        ("lmo", {"factories": MARS}, []),
        ("lmo", {"player": rival(factories=MARS)}, ["2A5a"]),
        ("lmo", {}, ["2A5a"]),
        ("leo", {}, ["2A5a"]),
        (MARS, {"factories": MARS}, ["2A5a"]),
        ("earth-luna-l1", {"factories": "luna-shackleton-polar-rim"}, ["2A5a"]),
        ("uranus-oberon-l1", {"abilities": "powersat"}, ["2A5a"]),
        ("sso", {"bernal": [HOME]}, ["2A5a"]),
        ("geo", {"player": rival(bernal=[HOME])}, ["2A5a"]),
        (
            "sol-mars-l2",
            {"factories": "deimos", "bernal": [anchored("mars-b3", "tourism hotel")]},
            ["2A5a"],
        ),
        ("lco", {"factories": "callisto-valhalla"}, ["2A5c"]),
        ("lco", {"factories": "callisto-valhalla", "abilities": "powersat"}, []),
    ],
)
def test_where_a_bernal_anchors(at, position, rules):
    assert refusal(game(rocket=stack(at, "sso diplomatic", SOLAR), **position), "anchor") == rules


def test_anchoring_needs_and_spends_the_cooling():
    cards = ["l4 antimatter", SOLAR]
    assert refusal(game(rocket=stack("geo", *cards)), "anchor") == ["2A5b"]
    state = game(rocket=stack("geo", *cards, "bubble membrane", "hall effect"))
    assert ids(held(play(state, "anchor")).cards) == ["hall-effect"]


def test_a_bernal_flies_on_dirt_until_it_is_anchored():
    state = game(hand=["sso diplomatic", SOLAR], aqua=20)
    state = play(state, f"boost sso diplomatic, {SOLAR} to bernal", "fuel 6 to bernal")
    state = play(state, "move bernal to cycler", "end", "anchor")
    assert held(state, "bernal 1").wet is None
    for line in ("fuel 1 to bernal", "swap bernal 1 to rocket", "decommission sso diplomatic"):
        assert refusal(state, line)[-1] in ("Gl. Bernal", "E4")
    assert refusal(state, "move bernal to leo") == ["Gl. Bernal"]


def test_a_bernals_stack_is_no_second_rocket():
    assert refusal(game(leo=["dumbo"]), "transfer dumbo to bernal") == ["Gl. Bernal"]
    state = game(bernal=[stack("leo", "sso diplomatic", "nasa", tanks=20)])
    assert refusal(state, "move bernal to cycler with nasa") == ["2B2c"]


def test_two_bernals_at_most_and_the_second_can_be_bought_in():
    state = game(bernal=[HOME], hand="tourism cycler", aqua=10)
    assert refusal(state, "research sso diplomatic") == ["2A7c"]
    after = play(state, "buy tourism cycler")
    assert (after.aqua("you"), len(held(after, "bernal 1").cards)) == (0, 2)
    assert not can(after, "you", Effect.EARTH_BELT_WAIVER)
    assert refusal(game(hand="tourism cycler", aqua=10), "buy tourism cycler") == ["2A7c"]


@pytest.mark.parametrize(
    ("card", "at", "target", "price"),
    [
        ("sso diplomatic", "sso", "leo", 5),
        ("sso diplomatic", "sso", "bernal", 10),
        ("l3 lofstrom", "sso", "bernal", 5),
        ("geo elevator", "geo", "bernal", 5),
        ("geo elevator", "sso", "bernal", 10),
    ],
)
def test_the_price_of_boosting_mass_2_and_3(card, at, target, price):
    state = game(bernal=[anchored(at, card)], hand=["hall effect", SOLAR], aqua=20)
    assert sorted(card.mass for card in state.player.hand) == [2, 3]
    assert play(state, f"boost hall effect, {SOLAR} to {target}").aqua("you") == 20 - price


def test_an_anchored_bernal_shelters_its_space():
    state = game(year=7, bernal=[anchored("sol-mercury-l1", "sso diplomatic", "hall effect")])
    for line in ("event 6, flare 6", "event 3"):
        assert held(play(state, line), "bernal 1") == held(state, "bernal 1")


def test_a_dirtside_sends_its_products_up():
    state = game(bernal=[LAB], factories=MARS, hand="poodle steam")
    assert held(play(state, "refuel to bernal"), "bernal 1").water == 7
    assert len(held(play(state, "produce poodle steam to bernal"), "bernal 1").cards) == 2
    assert refusal(state, f"abandon factory at {MARS}") == ["I7f"]
    lifted = outcome(state, "refuel", "end", "ascend 7 water from outpost")
    assert [violation.rule for violation in lifted.violations] == ["2A7f"]
    # An old game that has one goes on as it was played.
    assert (held(lifted.state, "bernal 1").water, lifted.state.turn.operations) == (7, ("ascend",))


def test_dirt_is_loaded_from_a_dirtside():
    rocket = stack("lmo", thrusters="3x2,dirt", dry=4)
    assert held(play(game(bernal=[LAB], factories=MARS, rocket=rocket), "dirt 5")).wet == 9
    assert refusal(game(factories=MARS, rocket=rocket), "dirt 5") == ["G1c"]


def test_unanchoring_a_lab_sends_two_of_three_colonists_away():
    three = ["malcolm", "biomechs", "siren"]
    state = game(bernal=[HOME, LAB], factories=MARS, leo=three)
    assert state.rules.colonist_limit(state, "you") == 3
    assert refusal(state, "unanchor climate control lab") == ["2B6b"]
    state = play(state, "unanchor climate control lab dirt 4 retiring malcolm, siren")
    assert (state.rules.colonist_limit(state, "you"), ids(held(state, "leo").cards)) == (
        1,
        ["biomechs"],
    )
    assert (state.site(MARS).colony, held(state, "bernal 2").fuel_tanks) == ("you", 4)


def test_unanchoring_home_leaves_the_aqua_as_cargo():
    state = play(game(bernal=[HOME], aqua=6, crew="nasa"), "unanchor")
    assert (state.aqua("you"), held(state, "bernal 1").water) == (0, 6)
    assert not can(state, "you", Effect.LAUNCH_FEES)


def test_exomigration_is_compulsory_and_draws_past_robots():
    state = game(bernal=[HOME], decks=queue("smart pets", "malcolm", "biomechs"))
    result = outcome(state, "end")
    assert ids(result.state.player.hand) == ["smart-pets"]
    assert "malcolm" in ids(held(result.state, "bernal 1").cards)
    assert "robots" in notes(result, "unconfirmed")
    assert refusal(result.state, "exomigrate") == ["2Ca"]
    assert refusal(state, "exomigrate malcolm") == ["2A6a"]


def test_an_unknown_colonist_is_named_or_left_out():
    state = game(bernal=[HOME])
    assert ids(held(play(state, "exomigrate malcolm to leo"), "leo").cards) == ["malcolm"]
    assert "left out" in notes(outcome(state, "end"), "assumed")
    with pytest.raises(InputError, match="not known"):
        play(state, "exomigrate")


def test_inspiration_turns_the_queue():
    assert (
        play(game(decks=queue("malcolm", "siren")), "event 1").decks["colonist"][-1].id == "malcolm"
    )


def test_an_empty_queue_emancipates_the_robots():
    everyone = game().rules.catalogue.deck("colonist")
    humans, robots = ([c.id for c in everyone if c.human == kind] for kind in (True, False))
    state = game(bernal=[HOME], hand=robots, player=rival(leo=humans))
    state = play(state, "exomigrate smart pets")
    assert (state.part(Colonization).emancipated, state.player.hand) == (True, ())
    assert len(state.decks["colonist"]) == 3
    assert refusal(state, "sell smart pets") == ["I3"]


def test_a_robot_is_produced_is_no_human_and_goes_back_to_the_hand():
    state = with_colonist("malcolm", hand="smart pets", factories="deimos")
    assert refusal(state, "produce smart pets") == ["2C2b"]
    state = play(state, "produce smart pets retiring malcolm")
    assert refusal(state, "colonize deimos") == ["G3"]
    assert ids(play(state, "decommission smart pets").player.hand) == ["smart-pets"]
    assert play(with_colonist("creeper neogen"), "sell creeper neogen").aqua("you") == 10


def test_a_lost_colonist_joins_the_queue_and_a_murdered_one_goes_home():
    state = with_colonist("renaissance man", "sol-mercury-l1", year=7)
    assert play(state, "event 6, flare 6").decks["colonist"][-1].id == "malcolm"
    assert refusal(state, "decommission malcolm") == ["E7c"]
    state = play(state, "set abilities = felonious", "decommission malcolm")
    assert "malcolm" in ids(state.bank("you").cards)


def test_a_passenger_stays_its_owners():
    state = with_colonist("malcolm", "lmo", player=rival(rocket=stack("lmo", "dumbo")))
    state = play(state, "consent bob to cargo", "transfer malcolm to bob's rocket")
    assert refusal(state, "exomigrate siren") == ["2Ca"]


def test_a_miner_adds_a_refuel():
    for at in (MARS, "lmo"):
        state = game(bernal=[LAB], factories=MARS, outpost=[stack(at, "biomechs")])
        assert held(play(state, "refuel to bernal"), "bernal 1").water == 14
    state = with_colonist("biomechs", "hydra", factories="hydra", hand="dense plasma")
    mixed = held(play(state, "refuel, isotope, water 1"), "outpost 1")
    assert (mixed.isotope, mixed.water) == (1, 7)
    assert refusal(state, "refuel, isotope, water 2") == ["2C1a"]


def test_a_prospector_prospects_or_promotes_once_for_free():
    state = play(with_colonist("boyle", MARS, colonies=HELLAS), f"prospect {MARS}")
    assert (state.site(MARS).claim, state.turn.operations) == ("you", ())
    state = play(state, f"drive boyle to {HELLAS}", "promote boyle")
    assert state.turn.operations == ("promote",)


def test_an_industrialist_works_for_free_only_where_it_is():
    for at, operations in (("lmo", ()), ("geo", ("anchor",))):
        state = with_colonist("malcolm", at, factories=MARS, rocket=stack("lmo", "sso dip", SOLAR))
        assert play(state, "anchor").turn.operations == operations


def test_an_engineer_adds_a_product_and_blue_goo_makes_type_c_anywhere():
    catalogue = game().rules.catalogue
    one, two = [c.id for c in catalogue if (c.side, c.spectral) == ("black", "C")][:2]
    line = f"produce {one}, {two}"
    for colonist, site, rules in (
        ("siren", "ceres", []),
        ("malcolm", "ceres", ["I8"]),
        ("blue goo", "vesta", []),
        ("siren", "vesta", ["I8a", "I8a"]),
    ):
        assert (
            refusal(with_colonist(colonist, site, factories=site, hand=[one, two]), line) == rules
        )


def test_homesteading():
    state = with_colonist("malcolm", leo=["ion drive"], factories="ceres", decks=queue("siren"))
    after = play(state, "homestead", "end")
    assert (after.site("ceres").colony, after.player.hand) == ("you", ())
    assert after.decks["colonist"][-1].id == "malcolm"
    assert "siren-cybernautics-inc" in ids(after.bank("you").cards)
    assert refusal(state, "set leo = hall effect", "homestead") == ["2A4"]


def test_a_bernal_promotes_over_its_colony_and_is_then_a_lab():
    state = game(bernal=[anchored("lmo", "tourism cycler", "poodle steam")], colonies=MARS)
    assert refusal(state, "promote poodle steam") == ["1A5a"]
    assert refusal(state, f"set colonies = none; factories = {MARS}", "promote tourism cycler") == [
        "2A3b"
    ]
    state = play(state, "promote tourism cycler", "end", "promote poodle steam", "end")
    assert state.rules.colonist_limit(state, "you") == 2
    assert refusal(state, "set rocket.cards = sso dip; rocket.at = lmo", "promote sso dip") == [
        "2A3b"
    ]


def test_the_points_of_bernals():
    assert scored(game(bernal=[HOME])).total == 10
    assert scored(game(bernal=[LAB], player=rival(factories=[MARS, HELLAS]))).total == 15
    assert scored(game(bernal=[stack("lmo", "climate control lab")])).total == 1
    assert points(game(bernal=[anchored("lmo", "cancer lab")], colonies="deimos"), "M2d") == 2


def test_glory_is_banked_in_leo_or_at_home():
    for at in ("leo", "geo"):
        state = with_colonist("malcolm", "lmo", glory="mars on malcolm")
        assert play(state, f"set outpost 1.at = {at}").glory["mars"].high


@pytest.mark.parametrize(
    ("bernal", "effect", "works"),
    [
        (anchored("geo", "l2 collimator"), Effect.POWERSAT, True),
        (anchored("lmo", "l2 collimator"), Effect.POWERSAT, False),
        (anchored("lmo", "collimator lab"), Effect.POWERSAT, True),
        (stack("lmo", "collimator lab"), Effect.POWERSAT, False),
        (stack("lmo", "collimator lab", SOLAR), Effect.PUSH_PIVOT, False),
        (anchored("lmo", "space elevator lab"), Effect.ASSIST_THROUGH_LANDERS, True),
        (anchored("geo", "l5 solar cell"), Effect.SOLAR_THRUST, True),
        (anchored("geo", "l4 antimatter"), Effect.CREW_REACTOR, True),
        (anchored("geo", "tourism cycler"), Effect.EARTH_BELT_WAIVER, True),
        (anchored("lmo", "cancer lab"), Effect.HUMAN_RAD_HARD, True),
        (anchored("lmo", "force field lab"), Effect.FORCE_FIELD, True),
    ],
)
def test_when_a_bernals_ability_serves_a_move_even_in_anarchy(bernal, effect, works):
    state = game(bernal=[bernal], rocket=stack("leo", "dumbo"), anarchy=True)
    abilities = state.rules.situation(state, held(state)).abilities
    assert (effect in [ability.effect for ability in abilities]) == works


def test_climate_control_takes_and_keeps_the_first_players_place():
    bob = rival(bernal=[anchored("geo", "l1 climate control")])
    state = play(game(modules=[0, 2], year=11, aqua=0, player=bob), "end", "end")
    assert state.first == "bob"
    assert play(state, "legacy honor").first == "bob"


def test_the_cancer_hospital_ignores_budget_cuts():
    assert len(play(game(year=3, bernal=[HOME], hand="dumbo"), "event 5").player.hand) == 1


def test_the_pharmaceutics_lab_overrides_skunkworks():
    position = {
        "bernal": [anchored("geo", "l4s pharma")],
        "hand": ["dumbo", "nerva", "mass driver", SOLAR],
    }
    assert refusal(game(**position), "research hall effect") == []
    state = game(**position, player=rival(bernal=[anchored("lmo", "cancer lab")]))
    assert refusal(state, "research hall effect") == []
    shimizu = {**position, "bernal": [HOME], "crew": "shimizu"}
    state = game(**shimizu, player=rival(bernal=[anchored("lmo", "pharmaceutics lab")]))
    assert refusal(state, "research hall effect") == ["I2a"]


def test_colonists_abilities_on_privileges():
    assert can(with_colonist("group mind", crew="nasa"), "you", Effect.DHARMA_REFUEL)
    for card, kept in (("eugenic pilgrims", True), ("vatican", False)):
        assert (
            can(with_colonist(card, crew="nasa", anarchy=True), "you", Effect.LAUNCH_FEES) == kept
        )


def test_the_soldier_caste_jumps_a_defended_claim():
    bob = rival(claims="deimos", rocket=stack("deimos", "nasa"))
    assert refusal(with_colonist("soldier caste", "deimos", player=bob), "jump") == []
    assert refusal(with_colonist("botany bay", "deimos", player=bob, anarchy=True), "jump") == [
        "G4"
    ]


def test_colonists_abilities_on_the_market():
    assert play(with_colonist("kaluga", hand="dumbo"), "sell dumbo").aqua("you") == 6
    state = game(hand="hall effect", aqua=4, player=rival(leo=["new attica"]))
    assert play(state, "boost hall effect").aqua("you") == 0
    decks = {"thruster": ["dumbo"]}
    state = play(with_colonist("renaissance man", decks=decks), "research hall effect")
    assert state.decks["thruster"][0].id == "dumbo"
    assert refusal(with_colonist("malcolm", decks=decks), "research hall effect") == ["I2"]


def test_colonists_abilities_at_work():
    state = with_colonist("creeper neogen", rocket=stack("lmo", "dumbo"))
    assert not held(play(state, "event 3")).glitched
    state = with_colonist("alchemist", "hydra", factories="hydra", hand="dense plasma")
    assert held(play(state, "refuel, isotope"), "outpost 1").isotope == 4  # she is a miner too
    state = with_colonist(
        "martian assembly", "phobos", factories=MARS, leo=["frankenstein"], aqua=2
    )
    assert play(state, "elevator phobos, roll finao").aqua("you") == 0


def test_a_starting_position_keeps_to_the_limits():
    verdict = playing.checked(modules=[1, 2], leo=["malcolm"], hand=["hiiper", "poodle steam"])
    assert [(each.turn, each.rule) for each in verdict.violations] == [(0, "1A4"), (0, "2Ca")]


def test_a_robot_needs_room_under_the_colonist_limit():
    position = {"hand": "smart pets", "factories": "hydra"}
    assert refusal(game(**position), "produce smart pets") == ["2Ca"]
    full = game(**position, bernal=[HOME], leo=["malcolm"])
    assert refusal(full, "produce smart pets retiring smart pets") == ["2Ca"]
    assert refusal(full, "produce smart pets retiring malcolm") == []


@pytest.mark.parametrize(("mine", "theirs"), [("ceres", "sso"), ("geo", "geo")])
def test_a_position_anchors_bernals_only_where_they_may_be(mine, theirs):
    bob = rival(bernal=[anchored(theirs, "tourism cycler")])
    result = playing.checked(modules=2, bernal=[anchored(mine, "sso diplomatic")], player=bob)
    assert [violation.rule for violation in result.violations] == ["2A5a"]


@pytest.mark.parametrize("orbit", ["earth-luna-l3", "sol-earth-l4s", "sol-earth-l5s", "geo"])
def test_a_position_with_a_doubtful_home_orbit_says_so(orbit):
    state = game(bernal=[anchored(orbit, "sso diplomatic")])
    for said in (notes(outcome(state, "end"), "unconfirmed"), remarks(state)):
        assert ("is a home orbit" in said) == (orbit != "geo")


def test_the_stars_at_uranus_are_no_home_orbits():
    bernal = stack("uranus-oberon-l1", "sso diplomatic", "superconducting adductor")
    assert refusal(game(bernal=[bernal]), "anchor") == ["2A5a"]
