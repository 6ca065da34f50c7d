"""The core rules and Module 0 under both texts: the 2021 print and the living rules."""

from fractions import Fraction
from functools import partial

import pytest
from support import playing
from support.colonizing import ALL, HOME, anchored, points, rival
from support.playing import held, ids, notes, outcome, play, refusal, stack

from hfplan.engine.modules.module_0.assembly import Assembly, seats
from hfplan.files.errors import InputError

VENUS, ARSIA = "venus-aerostat-xity", "mars-arsia-mons-caves"
HALL = "hall effect", "cascade photovoltaic"


@pytest.fixture(params=[False, True], ids=["print", "living"])
def living(request):
    return request.param


@pytest.fixture
def game(living):
    return partial(playing.game, rules="living" if living else "hf4", name="you", first="you")


def verdict(state, *lines):
    """The rules that the last line breaks. An action that a text lacks breaks the line itself."""
    try:
        return refusal(state, *lines)
    except InputError as error:
        return [error.cause]


# Movement.


def on_venus(game, thruster):
    rocket = stack(VENUS, thrusters=thruster, dry=5, wet=10)
    return game(factories=VENUS, rocket=rocket, outpost=[stack(VENUS, water=20)])


def test_acetylene_pays_the_first_of_three_lander_burns(game, living):
    line = "move to lvo afterburn, liftoff acetylene"
    state = on_venus(game, "2x2,afterburn=2")
    assert refusal(state, line) == ([] if living else ["H5c"])
    if living:
        after = play(state, line)
        assert (held(after).wet, held(after).fuel_steps) == (7, 5)
        assert held(after, "outpost 1") is None


def test_acetylene_spares_a_stronger_rocket_its_afterburn(game, living):
    state = on_venus(game, "3x2,afterburn=2")
    assert refusal(state, "move to lvo, liftoff acetylene") == ([] if living else ["H5c"])
    after = play(state, f"move to lvo {'' if living else 'afterburn'}, liftoff acetylene")
    assert held(after).wet == (8 if living else 6)


def test_acetylene_from_mars_takes_no_fuel(game, living):
    rocket = stack(ARSIA, thrusters="3x2", dry=4, wet=6)
    state = game(colonies=ARSIA, rocket=rocket, outpost=[stack(ARSIA, water=12)])
    after = play(state, "move to lmo, liftoff acetylene")
    assert held(after).wet == (6 if living else Fraction(16, 3))
    assert held(after, "outpost 1") is None


def test_acetylene_from_mars_needs_neither_thrust_nor_fuel(game, living):
    rocket = stack(ARSIA, thrusters="1x2", dry=10)
    state = game(colonies=ARSIA, rocket=rocket, outpost=[stack(ARSIA, water=20)])
    assert (refusal(state, "move to lmo, liftoff acetylene") == []) == living


def test_a_stack_with_no_thruster_parachutes_to_a_site(game):
    state = game(rocket=stack("lmo", "cascade photovoltaic"))
    assert held(play(state, "move to arsia mons, roll 3")).at == ARSIA
    assert held(play(state, "move to arsia mons, roll 1")) is None
    assert outcome(state, "move to hellas basin").odds == Fraction(25, 36)


def test_a_stack_with_no_thruster_aerobrakes_into_orbit(game, living):
    state = game(rocket=stack("sol-venus-l1", "cascade photovoltaic"))
    assert refusal(state, "move to lvo via venus-p3, roll 3") == ([] if living else ["H2"])


@pytest.mark.parametrize(
    ("start", "way"),
    [
        ("mars-flyby", "mars-b3 via mars-p1"),  # it ends on a burn
        ("titan-s1", "titan-kraken-mare via titan-p1, titan-o1, titan-p2"),  # a second path
        ("titan-o1", "titan-aerostat via titan-p3"),  # it starts on a solid route
        ("titan-aerostat", "titan-ontario-lacus"),  # it is a liftoff
    ],
)
def test_with_no_thruster_a_stack_keeps_to_one_aerobrake_path(game, start, way):
    assert refusal(game(rocket=stack(start, "cascade photovoltaic")), f"move to {way}") == ["H2"]


def test_with_no_thruster_a_belt_is_rolled_at_net_thrust_0(game):
    state = game(rocket=stack("saturn-p2", "pebble bed"))
    (card,) = held(state).cards
    assert outcome(state, "move to saturn aerostat").odds == Fraction(card.rad_hard, 6)


def test_a_flyby_pays_although_its_glitch_roll_disables_the_thruster(game, living):
    state = game(rocket=stack("mars-x1", *HALL, tanks=3, glitched=True))
    line = "move via mars-flyby to earth-b2, roll 1"
    assert refusal(state, line) == ([] if living else ["H2b"])


def test_an_isotope_thruster_is_activated_only_with_isotope(game, living):
    cards = "dusty-plasma", "bubble membrane", "microtube array"
    empty, tanked = stack("leo", *cards), stack("leo", *cards, isotope=2)
    for rocket in (empty, tanked, stack("leo", *cards, tanks=1, grade="water")):
        assert refusal(game(modules=[1], rocket=rocket), "move to cycler") == ["H2a"] * living
    fuelled = play(game(modules=[1], rocket=stack("leo", *cards, tanks=1)))
    last_step = play(fuelled, f"jettison {held(fuelled).fuel_steps - 1} steps")
    assert held(play(last_step, "move to cycler")).fuel_steps == 1


@pytest.mark.parametrize(
    ("rocket", "exempt"),
    [
        ({"thrusters": "3x0", "dry": 4}, False),
        ({"thrusters": "3x0", "dry": 4, "tanks": 1}, True),
        ({"cards": ["electric sail"]}, True),
        ({"cards": ["wet-nano"]}, True),
    ],
)
def test_with_no_fuel_only_a_sail_enters_burns(game, living, rocket, exempt):
    assert refusal(game(rocket=rocket), "move to cycler") == ["F4c"] * (living and not exempt)


def test_a_seed_sail_that_is_switched_off_still_bars_aerobrakes(game, living):
    state = game(rocket=stack("lmo", "nasa", "calypso"))
    assert refusal(state, "disable calypso", "move to arsia mons with nasa") == ["J2e"] * living


# Glitches and events.


def test_a_flare_only_lightens_a_heavy_radiator(game, living):
    after = play(game(year=7, outpost=[stack("geo", "tin droplet")]), "event 5, flare 4")
    assert ids(after.player.hand) == ([] if living else ["mo-li-heat-pipe"])
    assert not living or held(after, "outpost 1").cards[0].orientation == "light"


def test_a_pad_explosion_takes_a_heavy_radiator_whole(game):
    assert ids(play(game(leo=["qu tube"]), "event 4").player.hand) == ["qu-tube"]


def test_a_glitch_roll_strikes_only_the_glitched_stack(game, living):
    rocket = stack("minerva", "lorentz", glitched=True)
    state = game(rocket=rocket, outpost=[stack("minerva", "hall effect")])
    after = play(state, "prospect minerva, roll 1, glitch 5")
    assert ids(after.player.hand) == ([] if living else ["hall-effect"])
    assert after.site("minerva").claim == "you"


def test_the_glitch_roll_of_a_transfer_strikes_both_stacks(game):
    rocket = stack("deimos", "lorentz", "dumbo", glitched=True)
    state = game(rocket=rocket, outpost=[stack("deimos", "hall effect")])
    assert "hall-effect" in ids(play(state, "unload lorentz, glitch 5").player.hand)


@pytest.mark.parametrize("line", ["fuel 2", "transfer 2 water"])
def test_passing_tanks_is_no_glitch_trigger(game, living, line):
    rocket = stack("deimos", *HALL, glitched=True)
    after = play(game(rocket=rocket, outpost=[stack("deimos", water=3)]), f"{line}, glitch 5")
    assert ids(after.player.hand) == ([] if living else ["hall-effect"])
    assert held(after, "outpost 1").glitched != living
    assert not living or held(after).wet_mass == 7


def test_loading_dirt_or_parking_a_whole_stack_is_no_glitch_trigger(game, living):
    rocket = stack("deimos", "mass driver", "flywheel compulsator", glitched=True)
    state = game(rocket=rocket, factories="deimos")
    for line in ("dirt 1", "unload all"):
        assert (outcome(state, line).odds == 1) == living
    assert held(play(state, "unload all"), "outpost 1").glitched
    assert outcome(state, "refuel").odds < 1


@pytest.mark.parametrize("space", ["kreutz-o1", "kreutz-s1"])
def test_the_sungrazers_yellow_spaces_burn_with_it(game, living, space):
    after = play(game(year=6, rocket=stack(space, "hall effect", water=2)), "end")
    assert (held(after) is None) == living


# Operations and free actions.


def test_a_white_card_is_delivered(game, living):
    state = game(factories="deimos", outpost=[stack("deimos", "hall effect", "nasa", water=2)])
    assert refusal(state, "deliver hall effect") == ([] if living else ["I9"])
    assert refusal(state, "deliver nasa") == ["I9"]
    if living:
        after = play(state, "deliver hall effect")
        assert ids(held(after, "leo").cards) == ["hall-effect"]
        assert held(after, "outpost 1").water == 0


def test_a_delivery_arrives_in_leo_or_at_the_home_bernal(game, living):
    outpost = [stack("deimos", "ion drive", water=2)]
    state = game(modules=[2], bernal=[HOME], factories="deimos", outpost=outpost)

    def arrival(words):
        after = play(state, f"deliver ion drive {words}")
        return after.holder(after.rules.catalogue.find("ion drive")).at

    assert (arrival("to leo"), arrival("to bernal")) == ("leo", "geo")
    assert arrival("") == ("geo" if living else "leo")
    assert refusal(state, "deliver ion drive to outpost") == ["I9"]


def test_glory_is_taken_where_a_human_has_landed_before(game, living):
    state = game(crew="nasa", rocket=stack("deimos", "nasa"), visited="deimos")
    assert refusal(state, "glory") == ([] if living else ["L"])


def test_a_carried_chit_is_given_up(game, living):
    state = play(game(crew="nasa", rocket=stack("deimos", "nasa")), "glory")
    assert (verdict(state, "relinquish") == []) == living
    if living:
        assert play(state, "relinquish").glory == {}
        assert refusal(state, "relinquish", "glory") == []
        assert refusal(state, "relinquish", "relinquish") == ["G5a"]


def test_a_claim_is_not_taken_back_at_will_but_a_factory_is(game, living):
    assert refusal(game(claims="eros"), "abandon claim at eros") == ["G6a"] * living
    assert refusal(game(factories="eros"), "abandon factory at eros") == []


def test_a_claim_is_lifted_to_supply_the_disk_for_a_prospect(game):
    nine = ["eros", "vesta", "hertha", "minerva", "hygiea", "psyche", "deimos", "phobos", "pluto"]
    after = play(game(claims=nine, rocket=stack("ceres", "nasa")), "prospect lifting eros")
    assert (after.site("ceres").claim, after.site("eros").claim) == ("you", None)


def test_a_thruster_cooled_by_its_afterburn_scoops_in_that_turn(game, living):
    cards = "monatomic plug", "pebble bed", "dusty plasma mhd"
    state = play(game(rocket=stack("lmo", *cards, wet=4)), "move to mars-p2 afterburn")
    assert held(state).wet == Fraction(15, 4)
    assert refusal(state, "scoop") == ([] if living else ["I5c"])
    assert not living or held(play(state, "scoop")).wet == Fraction(17, 3)
    assert refusal(state, "end", "scoop") == ["I5c"]


def test_one_roll_covers_the_entry_and_the_scoop(game):
    rocket = stack("sol-mars-l1", "dusty plasma mhd", thrusters="3x1/2", dry=5, wet="5 2/3")
    moved = outcome(game(rocket=rocket), "move to mars-p2 via mars-b3, lmo")
    assert (held(moved.state).wet, moved.odds) == (Fraction(16, 3), Fraction(5, 6))
    scooped = outcome(moved.state, "scoop")
    assert (held(scooped.state).wet, scooped.odds) == (10, 1)


def test_a_magnetoshell_covers_a_scoop_by_another_stack_on_its_space(game, living):
    rocket = stack("mars-p2", "ion drive", "dusty plasma mhd")
    state = game(rocket=rocket, outpost=[stack("mars-p2", "magnetoshell")])
    assert outcome(state, "scoop").odds == (1 if living else Fraction(5, 6))


def test_a_crews_thruster_takes_one_tank_of_dirt_a_turn_in_all(game, living):
    bernal = stack("deimos", "l5s cancer hospital", tanks=3, grade="dirt")
    state = game(modules=[2], crew="nasrda", rocket=stack("deimos", "nasrda"), bernal=[bernal])
    assert refusal(state, "transfer 1 fuel from bernal") == []
    assert refusal(state, "transfer 2 fuel from bernal") == ["G1c"] * living
    assert refusal(state, "dirt", "transfer 1 fuel from bernal") == ["G1c"] * living


def test_the_buggy_comes_from_a_site_on_the_road(game, living):
    state = game(crew="nasa", rocket=stack(ARSIA, "nasa"), outpost=[stack("hellas", "nanobot")])
    assert refusal(state, "drive to hellas") == ([] if living else ["H9b"])


@pytest.mark.parametrize(
    "line", ["boost li heatsink fountain light", "produce thermochemical heatsink light"]
)
def test_a_heatsink_fountain_enters_play_either_way_up(game, living, line):
    state = game(
        hand="li heatsink fountain", aqua=9, factories=["ceres", "vesta", "eros", "psyche"]
    )
    assert refusal(state, line) == ([] if living else ["Gl. Orientation"])
    assert refusal(state, line.removesuffix(" light")) == []


def test_dharma_refuel_doubles_for_a_colonists_chit(game, living):
    position = {"modules": [2], "crew": "isro", "bernal": [HOME], "factories": "ceres"}
    state = play(game(**position, outpost=[stack("ceres", "malcolm")]), "glory", "refuel")
    assert held(state, "outpost 1").water == (14 if living else 7)


def test_a_passenger_is_set_down_and_not_jettisoned(game, living):
    host = stack("deimos", "taikonauts", "nasa")
    state = game(crew="taikonauts", rocket=host, player=rival(crew="nasa"))
    assert refusal(state, "jettison nasa") == ["N3d"] * living
    assert (verdict(state, "disembark nasa") == []) == living
    if living:
        assert ids(held(play(state, "disembark nasa"), "outpost 1", "bob").cards) == ids(
            [state.players["bob"].crew]
        )
        assert refusal(state, "disembark taikonauts") == ["N3d"]


def at_bobs_lab(game, **keys):
    bob = rival(colonies="ceres", bernal=[anchored("ceres-b1", "tourism hotel")])
    return game(modules=[0, 1, 2], outpost=[stack("ceres-b1", "poodle steam")], player=bob, **keys)


def test_a_promotion_is_not_had_by_felony(game, living):
    state = at_bobs_lab(game, anarchy=True, crew="nasa", rocket=stack("ceres-b1", "nasa"))
    assert refusal(state, "consent bob to overlook", "promote poodle") == ["2A3d"] * living
    assert refusal(state, "consent bob to factory", "promote poodle") == []


def test_freedom_to_roam_does_not_cover_promotion(game, living):
    assert refusal(at_bobs_lab(game, law="individuality"), "promote poodle") == ["2A3d"] * living


def test_a_buggy_prospects_along_its_road_from_a_site_that_is_too_dry(game):
    plateau, rim = "luna-aristarchus-plateau", "luna-shackleton-polar-rim"
    state = game(rocket=stack(plateau, "nanobot"))
    for line in ("prospect shackleton", "prospect by buggy"):
        after = play(state, line)
        assert (after.site(rim).claim, plateau in after.sites) == ("you", False)


def test_re_rolls_from_two_sources_add_up_on_one_site(game):
    state = game(crew="b612", rocket=stack("minerva", "lorentz"))
    assert outcome(state, "prospect minerva").odds == Fraction(7, 8)
    assert play(state, "prospect minerva, roll 6 5 2").site("minerva").claim == "you"
    assert play(state, "prospect minerva, roll 6 5 4").site("minerva").busted
    assert outcome(state, "prospect minerva, roll 6").odds == Fraction(3, 4)
    stopped = outcome(state, "prospect minerva, roll 6 5")
    assert stopped.state.site("minerva").busted
    assert "again" in notes(stopped, "warning")


# Setup and scoring.


def test_six_play(game, living):
    crews = ["nasa", "esa", "shimizu", "taikonauts", "spacex", "b612"]
    players = [{"name": f"p{seat}", "crew": crew} for seat, crew in enumerate(crews)]
    seat_six = partial(playing.game, rules="living" if living else "hf4", player=players)
    if living:
        assert len(seat_six(setup=True).players) == 6
    else:
        with pytest.raises(InputError, match="5 players at most"):
            seat_six()


def test_there_are_two_substitute_domes(game, living):
    sites = ["ceres", "vesta", "hertha", "minerva", "hygiea", "psyche", "eros"]
    bernals = [HOME, anchored("ceres-b1", "tourism cycler", "malcolm")]
    state = game(
        modules=[1, 2],
        crew="nasa",
        colonies=sites,
        claims="deimos",
        bernal=bernals,
        freighter=stack("deimos", "fission gcr", "nasa"),
    )
    assert refusal(play(state, "end"), "colonize deimos") == ["I7f"] * living


def test_the_final_law_scores_in_anarchy(game, living):
    position = {"modules": [0], "anarchy": True, "delegates": "freedom", "law": "freedom"}
    state = game(**position, factories=["ceres", "vesta", "eros"])
    assert points(state, "O7a") == (3 if living else 0)


# Module 0.


def test_martial_law_ousts_first_and_must_be_in_effect_already(game, living):
    state = game(modules=[0], delegates="authority", player=rival(delegates="unity"))
    line = "fundraise place authority oust bob from unity"
    assert refusal(state, line) == ["O5d"] * living
    after = outcome(state, line).state
    assert after.part(Assembly).law == "authority"
    assert living or seats(after, "bob") == []


def test_an_ousting_comes_before_the_tally(game, living):
    bob = rival(delegates=["unity", "unity"])
    state = game(modules=[0], law="authority", delegates=["authority", "authority"], player=bob)
    line = "fundraise shift authority to centrist oust bob from unity"
    assert refusal(state, line) == ([] if living else ["O5d"])


def test_a_law_just_reached_waits_for_the_players_next_turn(game, living):
    position = {"modules": [0], "crew": "nasa", "hand": ["hall effect", "dumbo"], "aqua": 1}
    state = play(game(**position, law="honor", delegates=["freedom", "honor"]), "lobby freedom")
    assert refusal(state, "sell hall effect, dumbo") == []  # a lobbied law works at once
    delegates = ["freedom", "centrist", "honor"]
    state = play(game(**position, delegates=delegates), "lobby honor star freedom")
    assert refusal(state, "sell hall effect, dumbo") == ["I3"] * living
    assert refusal(state, "end", "sell hall effect, dumbo") == []


# The War of Independence.


def seceded(game, year):
    lab = anchored("lmo", "tourism hotel", "new attica", "kaluga")
    state = game(modules=ALL, year=year, bernal=[lab, HOME], factories=ARSIA, hand="dumbo")
    return play(state, "future secession")


def test_the_war_starts_with_the_next_players_turn(game, living):
    state = seceded(game, 3)
    assert refusal(state, "discard dumbo") == ([] if living else ["Gl. War"])
    if living:
        assert refusal(state, "end", "discard dumbo") == ["Gl. War"]


def test_a_war_declared_as_a_season_ends_lasts_through_the_next(game, living):
    state = play(seceded(game, 6), "unanchor cancer hospital", "end")
    assert refusal(state, "sell dumbo") == ["Gl. War"] * living


def test_no_home_bernal_is_anchored_in_the_war(game, living):
    bernal = [stack("geo", "l5s cancer hospital", "cascade photovoltaic")]
    assert refusal(game(modules=ALL, war="on", bernal=bernal), "anchor") == ["Gl. War"] * living


def test_there_are_no_war_grants(game, living):
    assert refusal(game(modules=ALL, war="on"), "grant dumbo") == ["Gl. War"] * living


def test_a_solo_game_that_ends_in_the_war_has_its_stock_prices(game, living):
    state = play(game(modules=ALL, war="on", year=84, years=84, factories="ceres"), "end")
    assert points(state, "M2b") == (2 if living else 8)


def test_ship_says_that_an_empty_isotope_thruster_cannot_be_activated(cli, living):
    cards = "--card dusty-plasma --card bubble --card microtube"
    said = cli(f"ship --rules {'living' if living else 'hf4'} {cards} --tanks 0").words
    assert ("before it can be activated" in said) == living


@pytest.mark.parametrize(
    "trip",
    [
        "sol-venus-l1 lvo --card 'cascade photovoltaic'",
        "arsia lmo --thruster 1x2 --dry 10 --tanks 0 --factory arsia,colony,water=20",
    ],
)
def test_a_route_that_only_the_living_rules_allow_is_saved_and_checked(cli, tmp_path, living, trip):
    plan = tmp_path / "plan.toml"
    rules = "living" if living else "hf4"
    assert cli(f"route {trip} --rules {rules} --save-plan", plan).status == (0 if living else 1)
    assert not living or cli("check", plan).status == 0
