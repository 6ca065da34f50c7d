"""Module 2 under both texts: the 2021 print and the living rules."""

from fractions import Fraction
from functools import partial

import pytest
from support import playing
from support.colonizing import ALL, HOME, anchored, points, rival, scored
from support.playing import held, ids, notes, outcome, play, refusal, stack

from hfplan.board.places import find_place
from hfplan.engine.core.presence import can
from hfplan.engine.modules.module_0.assembly import seats
from hfplan.engine.modules.module_1.elevators import standing
from hfplan.engine.plan.read import PlanFile, parse_plan
from hfplan.engine.plan.write import plan_text
from hfplan.session.game import parse_game
from hfplan.ship.abilities import Effect

ARSIA, HELLAS = "mars-arsia-mons-caves", "mars-hellas-basin-buried-glaciers"
ABOVE_CERES = "gefion-family-barycenter"
HOSPITAL, GENERATOR = "l5s cancer hospital", "cascade photovoltaic"
TEST_ROCKET = stack("leo", "hall effect", GENERATOR, tanks=3)


@pytest.fixture(params=[False, True], ids=["print", "living"])
def living(request):
    return request.param


@pytest.fixture
def game(living):
    return partial(
        playing.game, rules="living" if living else "hf4", modules=[2], name="you", first="you"
    )


def net_thrust(state, line="move to cycler"):
    result = outcome(state, line)
    assert not result.violations
    return int(notes(result, "did").partition("net thrust ")[2].partition(",")[0])


def place_of(state, name):
    card = state.rules.catalogue.find(name)
    if holder := state.holder(card):
        return holder.name
    return "hand" if card.id in ids(state.player.hand) else ("queue", state.decks[card.deck][-1].id)


def queue(*cards):
    return {"decks": {"colonist": list(cards)}}


# The book's examples.


def test_a_homestead_brings_the_next_colonist_home_with_a_delegate(game):
    home = anchored("geo", HOSPITAL, "house of saud", "ion drive")
    state = game(modules=[0, 2], bernal=[home], factories="ceres", **queue("biomechs"))
    after = play(state, "homestead", "exomigrate", "delegate")
    assert (place_of(after, "biomechs"), seats(after, "you")) == ("bernal 1", ["unity"])


def test_the_antimatter_factory_makes_the_crew_an_exotic_reactor(game):
    rocket = stack("vesta", "nasa", "n-6li microfission", "bubble membrane", tanks=3)
    line = "disable bubble membrane"
    state = game(crew="nasa", rocket=rocket, bernal=[anchored("geo", "l4 antimatter factory")])
    move = "move to vesta-d1 with n-6li"
    assert "J3" not in refusal(state, move)
    assert "J4d" in refusal(state, line, move)  # it still needs its therm
    assert "J3" in refusal(game(crew="nasa", rocket=rocket), move)


def test_a_bernal_anchors_over_an_opponents_factories(game, living):
    bernal = [stack("lmo", "l1 climate control", GENERATOR)]
    state = game(bernal=bernal, player=rival(colonies=[ARSIA, HELLAS]))
    assert refusal(state, "anchor") == ([] if living else ["2A5a"])
    if living:
        lines = "anchor", "end", "end", "consent bob to factory", "promote l1 climate"
        after = play(state, *lines)
        assert points(after, "M2d") == 4
        assert sum(line.points for line in scored(after).lines) == 15


def test_an_opponents_factory_is_a_dirtside_once_ones_own_allows_the_anchoring(game):
    bernal = [stack("lmo", HOSPITAL, GENERATOR)]
    after = play(game(bernal=bernal, factories=ARSIA, player=rival(factories=HELLAS)), "anchor")
    assert [line.points for line in scored(after).lines if "hydration" in line.label] == [7]


def test_a_robot_is_rebuilt_at_another_factory(game, living):
    position = {"bernal": [HOME], "factories": "patroclus", **queue("biomechs")}
    state = game(**position, outpost=[stack("shackleton", "security system")])
    state = play(state, "decommission security system")
    assert refusal(state, "produce security system") == ["2C2b"] * living
    after = play(state, "produce security system" + " retiring biomechs" * living)
    assert after.holder(after.rules.catalogue.find("security system")).at == "patroclus"
    assert (after.decks["colonist"][-1 if living else 0]).id == "biomechs"


@pytest.mark.parametrize("colonist", ["biomechs", "smart pets"])
def test_the_colonist_who_makes_room_for_a_robot_is_discarded(game, colonist):
    home = anchored("geo", HOSPITAL, colonist)
    state = game(bernal=[home], factories="patroclus", hand="security system")
    result = outcome(state, f"produce security system retiring {colonist}")
    assert (result.violations, notes(result, "unconfirmed")) == ((), "")
    assert place_of(result.state, colonist) == ("queue", colonist.replace(" ", "-"))
    assert result.state.player.hand == ()


def deimos_works(game, reactor, **keys):
    outpost = [stack("deimos", "nanobot", "basalt fiber spinning", reactor)]
    return game(bernal=[HOME], claims="deimos", outpost=outpost, **keys)


def test_a_colonist_spent_in_industrializing_founds_a_colony(game):
    state = deimos_works(game, "rental body guild", modules=[0, 2], **queue("biomechs"))
    after = play(state, "industrialize", "delegate", "exomigrate", "delegate")
    assert (after.site("deimos").factory, after.site("deimos").colony) == ("you", "you")
    assert place_of(after, "rental body guild")[0] == "queue"
    assert place_of(after, "biomechs") == "bernal 1"
    assert len(seats(after, "you")) == 2


def test_a_robot_spent_in_industrializing_founds_none(game):
    after = play(deimos_works(game, "neumann matter"), "industrialize")
    assert (after.site("deimos").factory, after.site("deimos").colony) == ("you", None)


def test_a_miners_refuels_are_of_one_kind(game, living):
    position = {"modules": [1, 2], "bernal": [HOME], "factories": "hydra", "hand": "dense plasma"}
    state = game(**position, outpost=[stack("hydra", "biomechs")])

    def made(line):
        outpost = held(play(state, line), "outpost 1")
        return outpost.isotope, outpost.water

    assert (made("refuel isotope"), made("refuel")) == ((2, 0), (0, 14))
    assert refusal(state, "refuel isotope water 1") == ["2C1a"] * living
    assert living or made("refuel isotope water 1") == made("refuel water 1 isotope") == (1, 7)


# Cases derived from the rules.


def test_a_bernal_that_is_not_anchored_gives_no_ability(game):
    bernal = stack("lmo", "collimator lab", "superconducting adductor")
    assert net_thrust(game(rocket=TEST_ROCKET, bernal=[bernal])) == 3
    carried = stack("leo", "hall effect", GENERATOR, "solar cell lab", tanks=3)
    assert net_thrust(game(rocket=carried), "move to cycler with hall effect") == 1


def test_a_bernal_stack_flies_on_any_dirt_thruster_in_it(game):
    cards = HOSPITAL, "mass driver", "flywheel compulsator", "nasa"
    state = game(bernal=[stack("leo", *cards[:3], wet=20, grade="dirt")])
    line = "move bernal to cycler with mass driver"
    assert net_thrust(state, line) == 2
    assert held(play(state, line), "bernal 1").wet_mass == 17
    crewed = game(crew="nasa", bernal=[stack("leo", *cards, tanks=8)])
    assert refusal(crewed, "move bernal to cycler with nasa") == ["2B2c"]
    assert net_thrust(crewed, "move bernal to cycler") <= 2


def test_unanchoring_the_home_bernal(game, living):
    state = game(bernal=[anchored("geo", HOSPITAL, "biomechs")], aqua=4)
    assert refusal(state, "unanchor dirt 5") == ([] if living else ["2B6d"])
    after = play(state, "unanchor" + " dirt 5" * living)
    bernal = held(after, "bernal 1")
    figures = after.aqua("you"), bernal.water, bernal.dry, bernal.wet_mass
    assert figures == ((4, 0, 10, 15) if living else (0, 4, 14, 14))
    assert place_of(after, "biomechs") == ("queue", "biomechs")


def test_a_decommissioned_bernal_goes_home_or_to_the_hand(game, living):
    rocket = stack("lmo", "nasa", "tourism hotel")
    after = play(game(bernal=[HOME], rocket=rocket), "jettison tourism hotel")
    assert place_of(after, "tourism cycler") == ("hand" if living else "bernal 1")
    assert "tourism-hotel" not in ids(held(after, "bernal 1").cards)
    assert place_of(play(game(rocket=rocket), "jettison tourism hotel"), "tourism cycler") == "hand"


def test_a_promoted_home_bernal_keeps_its_home_ability(game, living):
    state = game(rocket=TEST_ROCKET, bernal=[anchored("geo", "solar cell lab")])
    assert net_thrust(state) == (5 if living else 6)


def test_the_immortalists_give_both_privileges_with_no_home_bernal(game):
    position = {"crew": "esa", "factories": "ceres", "rocket": TEST_ROCKET}
    bernal = [anchored(ABOVE_CERES, HOSPITAL, "group mind")]
    assert net_thrust(game(**position, bernal=bernal)) == 4
    assert net_thrust(game(**position, bernal=bernal, anarchy=True)) == 3
    assert net_thrust(game(**position, bernal=bernal, modules=ALL, war="on")) == 3


@pytest.mark.parametrize(("crew", "powersat"), [("esa", True), ("anonymous", False)])
def test_in_anarchy_the_pilgrims_keep_only_the_face_in_use(game, crew, powersat):
    home = [anchored("geo", "cancer lab", "group mind", "eugenic pilgrims")]
    assert can(game(crew=crew, bernal=home), "you", Effect.POWERSAT)
    assert can(game(crew=crew, bernal=home, anarchy=True), "you", Effect.POWERSAT) == powersat


@pytest.mark.parametrize(
    ("colonist", "aboard", "everywhere"),
    [("josephson", False, False), ("josephson", True, True), ("frankenstein", False, True)],
)
def test_the_implants_halve_finao_only_where_they_are(game, living, colonist, aboard, everywhere):
    home = anchored("geo", HOSPITAL, *([] if aboard else [colonist]))
    rocket = stack("lmo", "spacex", *([colonist] if aboard else []))
    after = play(game(crew="spacex", aqua=4, bernal=[home], rocket=rocket), "move to arsia finao")
    assert 4 - after.aqua("you") == (2 if living or everywhere else 4)


def test_anchoring_the_geo_elevator_is_an_epic_hazard(game, living):
    state = game(modules=[1, 2], aqua=4, bernal=[stack("geo", "geo elevator", GENERATOR)])
    result = outcome(state, "anchor, roll 1")
    after = result.state
    assert not result.violations
    assert ("anchored" in held(after, "bernal 1").marks) != living
    assert bool(standing(after)) != living
    assert ids(after.player.hand) == ["cascade-photovoltaic"]
    assert living or "not used" in notes(result, "warning")
    assert outcome(state, "anchor").odds == (Fraction(5, 6) if living else 1)
    assert play(state, "anchor, roll finao").aqua("you") == (0 if living else 4)


@pytest.mark.parametrize(
    ("card", "at", "hazard"),
    [("l3 lofstrom", "sso", True), ("geo elevator", "sso", False), (HOSPITAL, "geo", False)],
)
def test_only_an_elevator_where_its_ability_works_takes_that_roll(game, living, card, at, hazard):
    state = game(bernal=[stack(at, card, GENERATOR)])
    assert (outcome(state, "anchor").odds < 1) == (living and hazard)


# The other rules that both texts have.


def test_a_bernal_is_refuelled_in_the_turn_that_it_unanchors(game):
    state = play(game(colonies="ceres", bernal=[anchored(ABOVE_CERES, HOSPITAL)]), "unanchor")
    assert held(play(state, "refuel at ceres to bernal"), "bernal 1").water == 7
    assert refusal(state, "end", "refuel at ceres to bernal") == ["2A7d"]


@pytest.mark.parametrize(
    ("line", "target", "rule"),
    [
        ("refuel at ceres", "bob's bernal", "2A7d"),
        ("refuel at ceres", "rocket", "2A7d"),
        ("produce pulsed inductive at ceres", "bob's bernal", "2A7e"),
    ],
)
def test_a_dirtside_supplies_an_opponents_bernal_by_consent(game, line, rule, target):
    bob = rival(bernal=[anchored(ABOVE_CERES, HOSPITAL)])
    rocket = stack(ABOVE_CERES, "hall effect")
    state = game(factories="ceres", hand="pulsed inductive", rocket=rocket, player=bob)
    assert refusal(state, f"{line} to {target}") == [rule]
    for grant in ("factory", "cargo"):
        after = play(state, f"consent bob to {grant}", f"{line} to {target}")
        assert list(after.stacks_at(ABOVE_CERES)) != list(state.stacks_at(ABOVE_CERES))


def test_the_pharmaceutics_lab_imposes_the_hand_limit_under_research_grants(game):
    hand = ["hall effect", "dumbo", "mass driver", "pebble bed"]
    position = {"modules": [0, 2], "law": "equality", "aqua": 1, "hand": hand}
    bob = rival(bernal=[anchored("geo", "pharmaceutics lab")])
    assert refusal(game(**position), "research nanobot") == []
    assert refusal(game(**position, player=bob), "research nanobot") == ["2B4"]


def test_the_cyclers_belt_waiver_is_granted_to_an_opponent(game):
    bob = rival(bernal=[anchored("sso", "tourism cycler")])
    state = game(rocket=TEST_ROCKET, player=bob)
    line = "move to earth-r1"
    assert outcome(state, line).odds < 1
    assert outcome(state, "consent bob to belts", line).odds == 1
    assert refusal(game(player=rival()), "consent bob to belts") == ["2B4"]


def test_any_anchored_bernal_shelters_its_space(game):
    bob = rival(factories="ceres", bernal=[anchored(ABOVE_CERES, HOSPITAL)])
    state = game(year=7, rocket=stack(ABOVE_CERES, GENERATOR), player=bob)
    assert play(state, "event 5, flare 6").player.hand == ()


def test_only_one_bernal_holds_fuel(game):
    bernals = [stack("leo", HOSPITAL, tanks=1), stack("leo", "tourism cycler")]
    assert refusal(game(bernal=bernals, aqua=1), "fuel 1 to bernal 2") == ["2B2d"]


@pytest.mark.parametrize(
    "name",
    [
        "Climate Control Bernal",
        "Lofstrom Loop Microgravity",
        "Diplomatic Bernal",
        "Cancer Hospital",
    ],
)
def test_a_bernal_is_known_without_the_orbit_in_its_name(game, name):
    assert game().rules.catalogue.find(name).deck == "bernal"


def test_sso_is_the_semi_synchronous_orbit(game):
    assert find_place(game().board, "semi-synchronous orbit").id == "sso"


# The other differences.


def test_the_ascent_is_a_living_rule_and_takes_only_cards(game, living):
    position = {"factories": "ceres", "bernal": [anchored(ABOVE_CERES, HOSPITAL)]}
    state = game(**position, outpost=[stack("ceres", "hall effect", water=2)])
    assert refusal(state, "ascend hall effect") == ([] if living else ["2A7f"])
    assert "2A7f" in refusal(state, "ascend 2 water from outpost")
    if living:
        after = play(state, "ascend all from outpost")
        assert (place_of(after, "hall effect"), held(after, "outpost 1").water) == ("bernal 1", 2)


def test_an_isru_card_at_a_bernal_draws_on_a_dirtside(game, living):
    bernal = [anchored(ABOVE_CERES, HOSPITAL, "nanobot")]
    state = game(bernal=bernal, player=rival(factories="ceres"))
    line = "refuel at ceres by isru to bernal"
    assert bool(refusal(state, line)) == living
    assert living or held(play(state, line), "bernal 1").water == 1 + 4 - 1


def test_water_loaded_into_a_bernal_becomes_dirt(game, living):
    state = play(game(bernal=[stack("leo", HOSPITAL)], aqua=2), "fuel 2 to bernal")
    assert held(state, "bernal 1").grade == ("dirt" if living else "water")
    assert refusal(state, "drain from bernal") == ["G2b"] * living


@pytest.mark.parametrize("line", [f"transfer {HOSPITAL}", "swap bernal to outpost", "anchor"])
def test_a_bernal_that_gives_up_the_strip_keeps_its_water_as_tanks(game, living, line):
    result = outcome(game(bernal=[stack("geo", HOSPITAL, GENERATOR, tanks=2)]), line)
    assert sum(each.water for each in result.state.stacks.values()) == (0 if living else 2)
    assert ("loses" in notes(result, "warning")) == living


def test_a_decommissioned_crew_returns_where_its_owner_likes(game, living):
    state = game(crew="nasa", bernal=[HOME], factories="ceres", rocket=stack("ceres", "nasa"))
    assert place_of(play(state, "colonize"), "nasa") == "bernal 1"
    assert ("return" in state.rules.verbs) == living
    if living:
        chosen = parse_plan(plan_text(PlanFile(play(state, "return to leo")))).start
        assert place_of(play(chosen, "colonize"), "nasa") == "leo"
        assert place_of(play(chosen, "return to bernal", "colonize"), "nasa") == "bernal 1"


def test_a_robot_who_leaves_on_unanchoring(game, living):
    after = play(game(bernal=[anchored("geo", HOSPITAL, "smart pets")]), "unanchor")
    assert place_of(after, "smart pets") == ("hand" if living else ("queue", "smart-pets"))


def test_a_bernal_that_loses_its_last_dirtside_is_unanchored(game, living):
    bernals = [anchored("mars-b3", HOSPITAL, "biomechs"), anchored("geo", "tourism cycler")]
    cube = {"modules": [1, 2], "freighter": stack("leo", "fission gcr"), "factories": "deimos"}
    state = game(**cube, bernal=bernals, leo=["house of saud"], rocket=stack("deimos", "nasa"))
    after = play(state, "stow deimos")
    assert ("anchored" in held(after, "bernal 1").marks) != living
    assert "anchored" in held(after, "bernal 2").marks
    colonists = [c for s in after.stacks.values() for c in s.cards if c.deck == "colonist"]
    assert len(colonists) == (1 if living else 2)


def test_one_boost_goes_partly_to_the_home_bernal(game, living):
    state = game(bernal=[HOME], hand=["hall effect", GENERATOR], aqua=9)
    line = f"boost hall effect sending {GENERATOR}"
    assert refusal(state, line) == ([] if living else ["2B3e"])
    after = outcome(state, line).state
    assert (place_of(after, "hall effect"), place_of(after, GENERATOR)) == ("leo", "bernal 1")
    assert after.aqua("you") == 9 - 2 - 2 * 3


@pytest.mark.parametrize("orbit", ["geo", "sol-earth-l1"])
def test_climate_control_makes_the_first_player(game, living, orbit):
    state = game(player=rival(bernal=[anchored(orbit, "l1 climate control")]))
    assert (play(state, "end", "end").first == "bob") == (not living or orbit == "sol-earth-l1")


def test_climate_control_needs_no_free_cube(game, living):
    sites = ["ceres", "vesta", "hertha", "minerva", "hygiea", "psyche", "eros"]
    bob = rival(factories=sites, bernal=[anchored("sol-earth-l1", "l1 climate control")])
    after = play(game(player=bob), "end", "end")
    assert (after.first == "bob") == living
    assert after.rules.free_cubes(after, "bob") == 0


def test_the_elevators_cheap_boosts_are_shared_by_consent(game, living):
    position = {"modules": [1, 2], "elevators": "geo", "bernal": [HOME], "hand": "hall effect"}
    state = game(**position, aqua=4, player=rival(hand="geo elevator"))
    line = "boost hall effect to bernal"
    assert play(state, line).aqua("you") == 0
    assert play(state, "consent bob to factory", line).aqua("you") == (2 if living else 0)


def test_a_prospector_with_a_raygun_works_from_an_adjacent_space(game, living):
    state = game(bernal=[HOME], outpost=[stack(ABOVE_CERES, "calypso")])
    assert refusal(state, "prospect ceres", "income") == ([] if living else ["D1b"])
    landed = game(bernal=[HOME], outpost=[stack("ceres", "calypso")])
    assert refusal(landed, "prospect ceres", "income") == []


def test_the_iceworms_epic_hazard_is_free_once_a_turn(game, living):
    state = game(modules=ALL, bernal=[HOME], leo=["iceworms"], factories=["ceres", "rhea", "dione"])
    state = play(state, "future, roll 1")
    assert place_of(state, "iceworms") == "leo"
    assert refusal(state, "future, roll 1") == ["D1b"] * living
    assert living or refusal(state, "future, roll 1", "future") == ["D1b"]


def test_a_murdered_purple_colonist_comes_back_unpromoted(game):
    rocket = stack("ceres", "taikonauts", "kaluga")
    result = outcome(game(crew="taikonauts", bernal=[HOME], rocket=rocket), "jettison kaluga")
    assert ids(held(result.state, "bernal 1").cards)[1:] == ["transorbital-railworkers"]
    assert notes(result, "unconfirmed") == ""


def test_a_game_saved_with_an_ascent_opens_as_it_was_played():
    text = f"""
        version = 1
        modules = [2]
        factories = "ceres"
        bernal = [{{at = "{ABOVE_CERES}", cards = "{HOSPITAL}", anchored = true}}]
        [[turn]]
        do = ["refuel", "end"]
        [[turn]]
        do = ["ascend 7 water from outpost"]
    """
    assert held(parse_game(text, "game.toml").state, "bernal 1").water == 7


def test_a_dirtsides_product_appears_in_an_outpost_beside_the_bernal(game, living):
    position = {"factories": "ceres", "hand": "hall effect"}
    bernal, outpost = [anchored(ABOVE_CERES, HOSPITAL)], [stack(ABOVE_CERES, "dumbo")]
    state = game(**position, bernal=bernal, outpost=outpost)
    assert refusal(state, "produce hall effect to outpost 1") == ([] if living else ["2A7e"])
    assert refusal(state, "produce hall effect to bernal") == []
    assert refusal(state, "produce hall effect") == []


def test_a_bernal_on_the_sungrazers_yellow_space_burns_with_it(game, living):
    bernal = [anchored("kreutz-o1", HOSPITAL)]
    state = game(year=6, factories="kreutz sungrazer", bernal=bernal, leo=["malcolm"])
    after = play(state, "end")
    assert (held(after, "bernal 1") is None) == living
    assert (place_of(after, "malcolm") == "leo") != living


def test_a_miner_at_the_bernal_and_a_colonist_as_its_support_serve_in_both_texts(game):
    lab = [anchored(ABOVE_CERES, HOSPITAL, "biomechs")]
    after = play(game(factories="ceres", bernal=lab), "refuel at ceres to bernal")
    assert held(after, "bernal 1").water == 14
    supported = stack(ABOVE_CERES, "tourism cycler", "cascade thermoacoustic", "rental body guild")
    supported["cards"].append("bubble membrane")
    after = play(game(factories="ceres", bernal=[HOME, supported]), "anchor")
    assert (place_of(after, "rental body guild")[0], after.site("ceres").colony) == ("queue", None)


def test_luna_never_allows_anchoring(game):
    bernal = [stack("earth-luna-l1", HOSPITAL, GENERATOR)]
    assert refusal(game(modules=[1, 2], factories="shackleton", bernal=bernal), "anchor") == [
        "2A5a"
    ]


def test_a_bonus_burn_pays_for_a_lander_burn_in_the_elevator_labs_assist(game):
    rocket = stack("titan-b2", thrusters="3x2", dry=5)
    position = {"colonies": "titan ontario lacus", "rocket": rocket}
    line = "move via titan-flyby, titan-d1 to titan ontario lacus"
    lab = [anchored("geo", "space elevator lab")]
    result = outcome(game(**position, bernal=lab), line)
    assert (result.violations, held(result.state).at) == ((), "titan-ontario-lacus")
    assert "2B4" in notes(result, "unconfirmed")
    assert "H5d" in refusal(game(**position), line)
