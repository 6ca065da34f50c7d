"""Fuel grades, the thruster that counts, other players' factories, and dice that go unused."""

from fractions import Fraction

import pytest
from support.colonizing import anchored, rival
from support.playing import game, held, ids, notes, outcome, play, refusal, stack

from hfplan.engine.plan.read import PlanFile, parse_plan
from hfplan.engine.plan.write import plan_text

DIRT_ROCKET = "mass driver", "superconducting adductor", "qu tube"
GW_ROCKET = "dense plasma", "triggered decay"


@pytest.mark.parametrize(
    ("cards", "line", "rule"),
    [(["ion drive"], "deliver ion drive", "I9"), (DIRT_ROCKET, "dirt 1", "G1c")],
)
def test_a_hijack_opens_a_factory_for_neither_delivery_nor_dirt(cards, line, rule):
    rocket = stack("ceres", "taikonauts", *cards, water=4)
    bob = rival(factories="ceres")
    state = game(name="ann", crew="taikonauts", first="ann", rocket=rocket, player=bob)
    if rule == "G1c":  # the crew's own ISRU would supply the dirt
        state = play(state, "disable taikonauts")
    assert refusal(state, line) == [rule]
    assert refusal(state, "refuel") == []
    assert refusal(state, "consent bob to factory", line) == []


@pytest.mark.parametrize(("fuel", "wet"), [({}, 8), ({"tanks": 0}, 4), ({"wet": 6}, 6)])
def test_a_rocket_of_space_diamonds_has_wet_mass_8_unless_its_fuel_is_given(fuel, wet):
    state = game(rules="diamonds", rocket={"thrusters": "4x2", "dry": 4, **fuel})
    assert held(state).wet_mass == wet
    assert parse_plan(plan_text(PlanFile(state))).start == state


def test_a_dirt_rocket_that_has_burnt_its_last_step_grinds_a_radiator():
    state = game(rocket=stack("sol-earth l2", *DIRT_ROCKET, wet="9 1/2", grade="dirt"))
    empty = play(state, "move to geo")
    assert held(empty).fuel_steps == 0
    rocket = held(play(empty, "lighten qu tube grind"))
    assert (rocket.dry, rocket.wet, rocket.grade) == (5, 8, "dirt")


@pytest.mark.parametrize(
    "rocket", [stack("geo", "nasa", "qu tube"), stack("geo", *DIRT_ROCKET, tanks=1)]
)
def test_no_radiator_is_ground_into_a_water_rocket_or_into_water(rocket):
    assert refusal(game(rocket=rocket), "lighten qu tube grind") == ["G2c"]


def test_grinding_a_card_of_no_mass_adds_no_dirt():
    state = game(rocket=stack("geo", "hall effect", "photon heliogyro", "cermet nerva", tanks=2))
    assert held(play(state, "grind photon heliogyro")).grade == "water"
    assert held(play(state, "grind hall effect")).grade == "dirt"


def test_a_plain_refuel_gives_isotope_to_a_rocket_that_burns_nothing_else():
    state = game(modules=[1], factories="hydra", rocket=stack("hydra", *GW_ROCKET))
    rocket = held(play(state, "refuel"))
    assert (rocket.fuel_tanks, rocket.grade) == (1, "isotope")
    watered = outcome(state, "refuel water")
    assert (held(watered.state).fuel_tanks, held(watered.state).grade) == (7, "water")
    assert "burns only isotope" in notes(watered, "warning")


def test_where_its_isotope_cannot_be_made_the_water_is_left_outside():
    state = game(modules=[1], factories="ceres", rocket=stack("ceres", *GW_ROCKET))
    after = play(state, "refuel")
    assert (held(after).fuel_steps, held(after, "outpost 1").water) == (0, 7)


def test_a_plain_fuel_loads_the_grade_that_the_rocket_needs():
    state = game(modules=[1], aqua=5, rocket=stack("leo", *GW_ROCKET))
    refused = outcome(state, "fuel 2")
    assert [violation.rule for violation in refused.violations] == ["G1b"]
    assert refused.state.aqua("you") == 5
    assert "burns only isotope" in notes(outcome(state, "fuel 2 water"), "warning")
    carrying = game(modules=[1], aqua=5, rocket=stack("leo", *GW_ROCKET, isotope=2))
    rocket = held(play(carrying, "fuel 2"))
    assert (rocket.fuel_tanks, rocket.grade) == (2, "isotope")


def test_a_plain_fuel_does_not_spoil_the_isotope_aboard():
    state = game(modules=[1], aqua=5, rocket=stack("leo", *GW_ROCKET, "nasa", tanks=1))
    assert refusal(state, "fuel 2") == ["G1b"]


@pytest.mark.parametrize(("thruster", "tanks"), [("nasa", 0), ("ion drive", 5)])
def test_a_scoop_goes_by_the_thruster_that_made_the_move(thruster, tanks):
    state = game(crew="nasa", rocket=stack("lmo", "nasa", "ion drive", "dusty plasma mhd"))
    after = play(state, f"move to mars-p2 with {thruster}", "scoop")
    assert held(after).fuel_tanks == tanks
    assert held(play(after, "end", "scoop")).fuel_tanks == tanks + 5


@pytest.mark.parametrize("line", ["prospect arsia mons", "prospect"])
def test_a_raygun_is_refused_because_of_the_atmosphere(line):
    state = game(rocket=stack("lmo", "helical railgun", "superconducting adductor"))
    (violation,) = outcome(state, line).violations
    assert violation.rule == "I6a"
    assert "atmosphere" in violation.message


@pytest.mark.parametrize(
    ("line", "rule"),
    [("refuel at ceres to bernal", "2A7d"), ("produce hall effect at ceres to bernal", "2A7e")],
)
def test_a_bernal_takes_nothing_from_a_factory_that_is_not_its_dirtside(line, rule):
    position = {"modules": [2], "factories": "ceres", "hand": "hall effect"}
    for bernal, why in [
        (stack("gefion family barycenter", "geo elevator"), "not anchored"),
        (anchored("geo", "geo elevator"), "not a dirtside"),
    ]:
        (violation,) = outcome(game(**position, bernal=[bernal]), line).violations
        assert violation.rule == rule
        assert why in violation.message


def test_a_transfer_to_a_bernal_elsewhere_says_where_it_is():
    state = game(modules=[2], leo=["hall effect"], bernal=[stack("geo", "geo elevator")])
    (violation,) = outcome(state, "transfer hall effect to bernal").violations
    assert "at GEO" in violation.message


VALKYRIE = stack("lmo", "kuck", "project valkyrie", "ultracold neutrons", "hula-hoop", tanks=6)
VALKYRIE_MOVE = "move to mars-b3 with kuck using valkyrie, ultracold, hula-hoop"


def test_valkyrie_destroys_soft_cards_in_the_players_other_stacks_on_its_space():
    outposts = [
        stack("lmo", "termite nest", "hall effect"),
        stack("deimos", "cascade photovoltaic"),
    ]
    after = play(game(rocket=VALKYRIE, outpost=outposts), VALKYRIE_MOVE)
    assert ids(after.player.hand) == ["in-situ-leaching"]  # its white side


def test_valkyrie_killing_a_human_in_another_stack_is_a_felony():
    state = game(crew="b612", rocket=VALKYRIE, outpost=[stack("lmo", "b612")])
    assert refusal(state, VALKYRIE_MOVE) == ["J1c"]


def test_valkyrie_is_not_chosen_for_a_player_whose_outpost_it_would_harm():
    state = game(rocket=VALKYRIE, outpost=[stack("lmo", "termite nest")])
    assert play(state, "move to mars-b3").player.hand == ()


def fleet(at, **position):
    cube = [{"at": at}]
    return game(modules=[1], mobile_factory=cube, freighter=stack("leo", "fission gcr"), **position)


@pytest.mark.parametrize(
    ("start", "site"), [("vesta family barycenter", "eichsfeldia"), ("lmo", "arsia mons")]
)
def test_a_mobile_factory_lands_only_on_a_claim(start, site):
    line = f"move mobile-factory to {site}"
    assert refusal(fleet(start), line) == ["1B6b"]
    assert refusal(fleet(start, claims=site), line) == []
    assert refusal(fleet(start, first="you", player=rival(claims=site)), line) == []


def test_a_mobile_factory_lands_on_a_site_of_size_1_that_has_no_claim():
    assert refusal(fleet("mars-b3"), "move mobile-factory to phobos") == []


SCOOPER = stack("lmo", "ion drive", "dusty plasma mhd")


@pytest.mark.parametrize(
    ("position", "lines"),
    [
        ({"rocket": SCOOPER}, ["move to mars-p2", "scoop roll 1"]),
        ({"rocket": SCOOPER, "aqua": 4}, ["move to mars-p2", "scoop roll finao"]),
        ({"rocket": SCOOPER}, ["move to hellas basin via mars-p3, roll 1 4"]),
        ({"rocket": SCOOPER}, ["move to mars-p2", "scoop glitch 2"]),
        ({"hand": "hall effect"}, ["event 1 flare 3"]),
        ({"hand": "hall effect"}, ["event 1 choosing hall effect"]),
        ({"rocket": stack("ceres", "nasa")}, ["prospect roll 1 again ceres"]),
    ],
)
def test_a_die_or_a_choice_that_is_not_used_is_never_passed_over_in_silence(position, lines):
    assert "not used" in notes(outcome(game(**position), *lines), "warning")


def test_even_events_moves_the_event_rolls_and_the_refusal_names_it():
    (violation,) = outcome(game(year=2), "event 2").violations
    assert "even-events" in violation.mend
    assert refusal(game(year=2, house=["even-events"]), "event 2") == []
    assert refusal(game(year=3, house=["even-events"]), "event 2") == ["D2a"]


@pytest.mark.parametrize(("year", "flare"), [(4, False), (6, True), (8, True), (10, False)])
def test_even_events_has_flares_when_the_cube_moves_on_to_red(year, flare):
    state = game(year=year, house=["even-events"], outpost=[stack("geo", "hall effect")])
    assert bool(play(state, "event 5, flare 6").player.hand) == flare


def test_land_offers_a_mobile_factory_the_claim_that_it_lacks(cli):
    said = cli("land", "eichsfeldia", "--as", "mobile-factory", "--card", "fission gcr").out
    assert "Landing: no" in said
    assert "Smallest fix: claim the site first" in said


@pytest.mark.parametrize("card", ["cascade photovoltaic", "hall effect"])
def test_land_parachutes_a_stack_with_no_working_thruster(cli, card):
    said = cli("land", "arsia mons", "--card", card).out
    assert "Landing: yes" in said
    assert "no thruster is needed" in said


@pytest.mark.parametrize(
    ("year", "house", "flares"), [(7, [], True), (8, [], False), (8, ["even-events"], True)]
)
def test_an_event_left_unrolled_counts_the_chance_of_a_flare(year, house, flares):
    state = game(year=year, house=house, rocket=stack("geo", "hall effect"))  # rad-hardness 5
    assert outcome(state, "end").odds == 1 - flares * Fraction(2, 6) * Fraction(1, 6)


def test_a_freighters_cargo_is_not_at_risk_from_a_flare():
    state = game(
        year=7, modules=[1], freighter=stack("geo", "poodle steam", "photon heliogyro", "lorentz")
    )
    assert outcome(state, "end").odds == outcome(state, "event 5").odds == 1


def test_an_action_that_its_glitch_spoils_is_not_done_somewhere_else():
    glitched = stack("geo", "hall-effect", glitched=True)
    state = game(crew="nasa", aqua=6, rocket=glitched, outpost=stack("geo", water=2))
    after = play(state, "fuel 1, glitch 5")
    assert (after.aqua("you"), ("you", "rocket") in after.stacks) == (6, False)
