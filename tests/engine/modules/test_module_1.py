"""Module 1's rules, and each of its rulebook's examples outside Futures."""

from fractions import Fraction
from functools import partial

import pytest
from support import playing
from support.colonizing import anchored, points, rival, scored
from support.playing import checked, held, ids, notes, outcome, play, refusal, stack

from hfplan.engine.modules.module_1.elevators import standing
from hfplan.engine.plan.read import PlanFile, parse_plan
from hfplan.engine.plan.write import plan_text
from hfplan.files.errors import InputError

game = partial(playing.game, modules=[1])
with_bernals = partial(playing.game, modules=[1, 2])

GCR = "fission gcr"  # promoted; lands unaided up to size 5
MARS = "mars-arsia-mons-caves"


def free_cubes(state):
    return state.rules.free_cubes(state, "you")


@pytest.mark.parametrize(
    ("modules", "aqua", "years"),
    [
        ([1], 8, 60),
        ([0, 2], 7, 60),
        ([0, 1, 2], 9, 60),
        ([0, 1, 2, "futures"], 9, 84),
        ([0], 6, 48),
    ],
)
def test_setup_deals_an_aqua_for_each_deck(modules, aqua, years):
    state = playing.game(modules=modules, setup=True, crew="nasa")
    assert (state.aqua("you"), state.last_year) == (aqua, years)


@pytest.mark.parametrize(
    ("modules", "years", "rules"),
    [([1], 48, []), ([1], 84, ["1A2b"]), ([0, 1, 2, "futures"], 60, ["1Dd"]), ([2], 48, ["M1a"])],
)
def test_game_lengths(modules, years, rules):
    verdict = checked(modules=modules, setup=True, crew="nasa", years=years)
    assert [violation.rule for violation in verdict.violations] == rules


def test_example_1a3_each_spacecraft_moves_once_in_any_order():
    state = game(
        aqua=1,
        rocket=stack("leo", "nasa", tanks=4),
        freighter=stack("leo", GCR),
        mobile_factory=[{"at": "leo"}, {"at": "leo"}],
    )
    moves = [f"move {craft} to cycler" for craft in ("freighter", "rocket", "mobile-factory 1")]
    state = play(state, "income", moves[0], "jettison 1 step", *moves[1:])
    assert refusal(state, "move mobile-factory from leo to cycler") == []
    for craft in ("freighter", "mobile-factory 1"):
        assert refusal(state, f"move {craft} to leo") == ["D1a"]


def test_example_1a4_one_gw_thruster_at_a_time():
    state = game(leo=["salt-water zubrin"])
    assert refusal(state, "research spheromak") == ["1A4"]
    assert refusal(state, "sell salt-water zubrin", "end", "research spheromak") == ["1A4"]
    assert (
        refusal(state, "sell zubrin-gdm", "discard zubrin-gdm", "end", "research spheromak") == []
    )


def test_a_second_freighter_is_neither_bid_for_nor_given():
    state = game(hand="poodle steam", player=rival(hand="hiiper", aqua=2), first="you")
    assert refusal(state, "give hiiper from bob to you") == ["1A4"]
    assert refusal(state, "discard poodle steam", "research rotary dirt, bid bob 1") == ["1A4"]


def test_these_cards_enter_play_only_by_production():
    state = game(hand="poodle steam", factories="deimos", aqua=5)
    assert refusal(state, "boost poodle steam") == ["I4a"]
    assert held(play(state, "produce poodle steam to freighter"), "freighter").at == "deimos"


def test_example_1a5a_promotion_at_a_push_colony():
    position = {"rocket": stack("mercury-north-pole", "hiiper", "nasa")}
    state = play(game(**position, colonies="mercury-north-pole"), "promote hiiper")
    assert "magnetic-mirror-beam-rider" in ids(held(state).cards)
    assert refusal(state, "end", "promote hiiper") == ["1A5d"]
    assert refusal(game(**position, factories="mercury-north-pole"), "promote hiiper") == ["1A5a"]


@pytest.mark.parametrize(
    ("card", "right", "wrong"),
    [
        ("poodle steam", "hathor", "ceres"),
        ("hiiper", "hathor", "ceres"),
        ("siren", "ceres", "hathor"),
        ("lloyd's", "eureka", "ceres"),
        ("boyle", MARS, "ceres"),
    ],
)
def test_the_five_kinds_of_promotion_colony(card, right, wrong):
    for site, rules in ((right, []), (wrong, ["1A5a"])):
        assert refusal(game(rocket=stack(site, card), colonies=site), f"promote {card}") == rules


def test_an_opponents_colony_needs_consent():
    state = game(rocket=stack("hathor", "hiiper"), player=rival(colonies="hathor"))
    assert refusal(state, "promote hiiper") == ["N6"]
    assert refusal(state, "consent bob to factory", "promote hiiper") == []


def test_a_purple_side_does_not_sell_and_comes_back_black():
    state = game(leo=["dusty-plasma"])
    assert refusal(state, "sell dusty-plasma") == ["I3b"]
    assert [card.side for card in play(state, "decommission dusty-plasma").player.hand] == ["black"]


def test_example_1a7_nanofacture_spends_every_support():
    cards = ["tungsten resistojet", "cvd molding", "rankine mhd", "pebble bed", "microtube array"]
    position = {"freighter": stack("leo", "d-nanotube"), "factories": MARS}
    state = with_bernals(**position, bernal=[anchored("lmo", "sso diplomatic", *cards)])
    after = play(state, "nanofacture")
    assert len(after.player.hand) == 5
    assert held(after, "mobile-factory 1").at == "lmo"
    assert free_cubes(after) == free_cubes(state) - 1
    assert refusal(state, "decommission microtube", "nanofacture") == ["1A7"]
    assert refusal(state, "set bernal 1.at = geo", "nanofacture") == ["1A7"]
    assert refusal(state, "set freighter.cards = poodle steam", "nanofacture") == ["1A7"]


def test_there_is_no_delivery():
    state = game(outpost=[stack("deimos", "ion drive", water=9)], factories="deimos")
    assert refusal(state, "deliver ion drive") == ["1A8"]


def test_example_1a9_the_cards_figures():
    zubrin, inflatable = map(game().rules.catalogue.find, ("salt-water zubrin", "inflatable solar"))
    assert (zubrin.mass, zubrin.rad_hard, str(zubrin.triangle)) == (1, 6, "14x1/2")
    assert (inflatable.mass, inflatable.rad_hard, inflatable.load_limit) == (0, 5, 2)


def test_the_load_limit_leaves_out_the_freighters_own_mass():
    state = game(freighter=stack("leo", "hiiper"), aqua=9)
    assert refusal(state, "transfer 4 water to freighter") == []
    assert refusal(state, "transfer 5 water to freighter") == ["1B3a"]


def test_a_freighter_stack_needs_its_card():
    assert refusal(game(aqua=1), "transfer 1 water from leo to freighter") == ["1B2"]
    with pytest.raises(InputError, match="no freighter card"):
        game(freighter=stack("leo", "dumbo"))


def test_example_1b3b_and_1b7b_an_any_freighter_home_from_its_trip():
    state = game(freighter=stack("leo", "inflatable solar", "ion drive"), leo=["dumbo"])
    state = play(state, "sell ion drive", "end")
    assert state.aqua("you") == 10
    assert refusal(state, "sell inflatable solar") == ["I3b"]
    assert refusal(state, "transfer dumbo to freighter") == ["1B3b"]
    state = play(state, "decommission inflatable solar")
    assert "inflatable-solar-heated" in ids(state.player.hand)
    assert held(state, "freighter") is None


def test_factory_loading_is_allowed_at_a_factory_or_an_anchored_bernal():
    def loading(at):
        return {"freighter": stack(at, "poodle steam"), "outpost": [stack(at, "hall effect")]}

    line = "transfer hall effect to freighter"
    assert refusal(game(**loading("deimos"), factories="deimos"), line) == []
    assert refusal(game(**loading("deimos")), line) == ["1B3b"]
    docked = with_bernals(**loading("geo"), bernal=[anchored("geo", "sso diplomatic")])
    assert refusal(docked, line) == []


def test_example_1b4a_three_bonus_pivots():
    """The magnetic mirror turns at three Hohmanns for nothing, and must stop at a fourth."""
    board = game().board

    def zigzags(path):
        if len(path) == 6:
            yield path
            return
        here = board.neighbours[path[-1]]
        for space, link in here.items():
            turns = len(path) < 2 or link.line_at(path[-1]) != here[path[-2]].line_at(path[-1])
            if turns and space not in path and board[space].kind == "hohmann" and not link.one_way:
                yield from zigzags([*path, space])

    outer = (s.id for s in board if s.kind == "hohmann" and s.zone == "neptune")
    path = next(path for start in outer for path in zigzags([start]))
    state = game(freighter=stack(path[0], "magnetic mirror beam"))
    assert refusal(state, f"move freighter via {', '.join(path[1:4])} to {path[4]}") == []
    assert refusal(state, f"move freighter via {', '.join(path[1:5])} to {path[5]}") != []


def test_example_1b5_a_freighter_is_a_gw_thrusters_generator():
    luna = "luna-aristarchus-plateau"
    cards = ["spheromak", "electrostatic membrane"]
    state = game(factories=luna, hand="rotary dirt", rocket=stack(luna, *cards))
    state = play(state, "produce rotary dirt to rocket", "end", "refuel, isotope")
    assert held(play(state, "move via earth-p1 to leo, afterburn")).at == "leo"
    assert refusal(state, "unload rotary dirt", "move via earth-p1 to leo, afterburn") == ["J3"]


def lifted_from_uranus():
    """Its net thrust of 11 is 1 short of a powered liftoff, so it burns acetylene."""
    site = "uranus-aerostat"
    cards = ["spheromak", "rotary dirt", "electrostatic membrane", "marangoni flow light"]
    rocket = stack(site, *cards, tanks=1, grade="isotope")
    state = game(factories=site, rocket=rocket, outpost=[stack(site, water=22)])
    return play(state, "move to uranus-portia-l1, afterburn", "end")


def test_example_1b5_the_freighter_flies_on_with_what_it_took_on_at_the_factory():
    state = play(lifted_from_uranus(), "decommission spheromak", "swap rocket to freighter")
    assert "electrostatic-membrane" in ids(held(state, "freighter").cards)


def test_a_swap_is_no_way_round_factory_loading():
    state = game(freighter=stack("leo", "poodle steam"), leo=["tin droplet"])
    lines = "swap freighter to rocket", "load tin droplet", "swap rocket to freighter"
    assert refusal(state, *lines) == ["1B3b"]
    rocket = stack("geo", "poodle steam", "tin droplet")
    assert refusal(game(rocket=rocket), lines[2]) == ["1B3b"]
    loaded = game(rocket=rocket, factory_loaded="tin droplet")
    assert refusal(loaded, lines[2]) == []
    assert parse_plan(plan_text(PlanFile(loaded))).start == loaded
    assert refusal(loaded, "unload tin droplet", *lines[1:]) == ["1B3b"]
    assert refusal(game(rocket=rocket), "set factory_loaded = tin droplet", lines[2]) == []


def test_handing_a_loaded_freighter_over_is_not_loading_it():
    state = game(freighter=stack("geo", "poodle steam", "tin droplet"), player=[{"name": "bob"}])
    assert refusal(state, "handover freighter to bob") == []


def test_a_lost_freighters_cargo_needs_a_free_outpost():
    def flared(*sites):
        freighter = stack("sol-mercury-l1", "rotary dirt", "granular rainbow")
        outposts = [stack(site, water=1) for site in sites]
        return play(game(year=7, freighter=freighter, outpost=outposts), "event 6, flare 6", "end")

    assert len(held(flared("ceres"), "outpost 2").cards) == 1
    assert len(flared("ceres", "eros").player.hand) == 2


def test_a_position_keeps_to_the_load_limit():
    for water, rules in ((2, []), (3, ["1B3a"])):
        result = checked(modules=1, freighter=stack("geo", "poodle steam", water=water))
        assert [violation.rule for violation in result.violations] == rules


def test_the_aviatrices_double_isotope_from_the_dirtsides_bernal():
    """Two refuels, since they are miners, of two tanks each."""
    bernal = anchored("icarus-o1", "sso diplomatic", "alchemist")
    state = with_bernals(bernal=[bernal], factories="icarus", hand="salt-water zubrin")
    assert held(play(state, "refuel at icarus, isotope, to bernal"), "bernal 1").isotope == 4


def test_an_on_board_support_serves_in_industrializing():
    state = game(rocket=stack("deimos", "met steamer", "cvd molding", "hiiper"), claims="deimos")
    assert "hiiper-beam-rider" in ids(play(state, "industrialize").player.hand)


def test_example_1b6c_a_factory_becomes_the_freighter_and_leaves():
    state = game(factories="eichsfeldia", freighter=stack("leo", "d-nanotube"))
    product = next(
        c for c in state.rules.catalogue if (c.side, c.spectral) == ("black", "C") and c.mass < 3
    )
    state = play(
        state, f"set hand = {product.id}", f"produce {product.id}", "bigcube to eichsfeldia"
    )
    assert (state.rules.stock_price(state, "C"), held(state, "mobile-factory 1").at) == (8, "leo")
    cubes = free_cubes(state)
    state = play(
        state, f"transfer {product.id} to freighter", "move freighter to vesta-family-barycenter"
    )
    assert (state.rules.stock_price(state, "C"), free_cubes(state)) == (10, cubes)
    assert state.site("eichsfeldia").claim == "you"


def test_a_mobile_factory_abandons_one_claim_and_industrializes_another():
    state = game(freighter=stack("leo", GCR), factories="deimos", claims="phobos")
    after = play(state, "move mobile-factory from deimos to phobos")
    assert (after.owned("you", "factory"), free_cubes(after)) == (["phobos"], free_cubes(state))
    assert refusal(after, "move mobile-factory from phobos to deimos") == ["H1b"]
    assert refusal(after, "end", "move mobile-factory to deimos") == []


def test_beside_a_foreign_claim_a_cube_is_a_token_but_no_factory():
    state = game(freighter=stack("leo", GCR), factories="deimos", player=rival(claims="phobos"))
    state = play(state, "move mobile-factory from deimos to phobos")
    assert state.site("phobos").factory is None
    assert (points(state, "1E2"), points(state, "M2b"), scored(state).total) == (1, 0, 3)


def test_the_big_cube_on_a_claim_is_one_token_and_a_factory():
    state = game(freighter=stack("deimos", GCR), claims="deimos")
    assert (points(state, "M2a"), points(state, "M2b"), free_cubes(state)) == (2, 8, 6)


def test_only_a_promoted_freighter_makes_factories_mobile():
    state = game(freighter=stack("leo", "poodle steam"), factories="deimos")
    assert refusal(state, "move mobile-factory from deimos to phobos") == ["1B6"]


def test_a_cube_under_a_colony_stays():
    state = game(freighter=stack("leo", GCR), colonies="deimos")
    assert refusal(state, "move mobile-factory from deimos to phobos") == ["1B6d"]
    state = play(state, "bigcube to deimos")
    for line in ("move freighter to phobos", f"decommission {GCR}", "swap freighter to outpost"):
        assert refusal(state, line) == ["1B6d"]


def test_a_small_cube_carries_nothing_but_may_be_carried():
    state = game(freighter=stack("leo", GCR), factories="deimos", rocket=stack("deimos", "nasa"))
    state = play(state, "stow deimos")
    assert (held(state).dry, state.site("deimos").factory) == (2, None)
    assert refusal(state, "transfer all from rocket to mobile-factory") == ["1B6a"]
    assert refusal(state, f"sell {GCR} cube 1") == ["I3"]
    assert play(state, f"unload {GCR} cube 1 to mobile-factory").site("deimos").factory == "you"


def test_a_flare_takes_a_small_cube_and_glitches_a_freighters_cargo():
    near_sol = "sol-mercury-l1"
    state = game(
        year=7, freighter=stack(near_sol, GCR, "hall effect"), mobile_factory={"at": near_sol}
    )
    mild, harsh = (play(state, f"event 6, flare {die}") for die in (4, 5))
    assert held(mild, "freighter").glitched
    assert len(held(mild, "freighter").cards) == 2
    assert held(mild, "mobile-factory 1")
    assert (held(harsh, "freighter"), held(harsh, "mobile-factory 1")) == (None, None)
    assert ids(held(harsh, "outpost 1").cards) == ["hall-effect"]
    assert free_cubes(harsh) == 6


def test_a_pad_explosion_spares_a_mobile_factory():
    state = game(freighter=stack("geo", GCR), mobile_factory={"at": "leo"})
    assert held(play(state, "event 4"), "mobile-factory 1")


def test_a_lost_promoted_freighter_may_replace_a_small_cube_that_turn():
    state = play(game(freighter=stack("leo", GCR), factories="ceres"), f"decommission {GCR}")
    after = play(state, "bigcube to ceres")
    assert (ids(held(after, "freighter").cards), after.player.hand) == (["fission-gcr"], ())
    assert (after.site("ceres").factory, free_cubes(after)) == ("you", 6)
    assert refusal(state, "end", "bigcube to ceres") == ["1B8"]


def test_example_1b8_the_big_cube_swap():
    state = game(freighter=stack("leo", GCR, "ion drive"), factories="ceres")
    assert refusal(state, "bigcube to ceres") == ["1B8"]
    state = play(state, "sell ion drive", "bigcube to ceres")
    assert (held(state, "freighter").at, held(state, "mobile-factory 1").at) == ("ceres", "leo")
    assert state.site("ceres").factory == "you"


def phobos(**more):
    cube = {"freighter": stack("leo", GCR), "mobile_factory": {"at": "phobos"}}
    return game(**{**cube, "factories": MARS, "busted": "phobos", "aqua": 4, **more})


def test_example_1b9c_the_mars_elevator():
    built = outcome(phobos(), "elevator phobos, roll finao")
    state = built.state
    assert (built.odds, state.aqua("you"), standing(state)) == (1, 0, [(MARS, "phobos")])
    assert (state.site("phobos").busted, state.site("phobos").factory) == (False, "you")
    assert points(state, "1B9d") == points(state, "M2b") > 0


def test_a_failed_epic_hazard_costs_the_cube():
    assert outcome(phobos(), "elevator phobos").odds == Fraction(5, 6)
    state = play(phobos(), "elevator phobos, roll 1")
    assert (standing(state), held(state, "mobile-factory 1")) == ([], None)


@pytest.mark.parametrize(
    ("change", "line", "rule"),
    [
        ({"factories": []}, "elevator phobos", "1B9"),
        ({"mobile_factory": []}, "elevator phobos", "1B9"),
        ({"elevators": "phobos"}, "elevator phobos", "1B9"),
        ({}, "elevator deimos", "1B9a"),
        ({}, "elevator geo", "1B9e"),
    ],
)
def test_where_an_elevator_cannot_be_built(change, line, rule):
    assert refusal(phobos(**change), line) == [rule]


def test_an_elevator_leaves_a_foreign_claim():
    state = play(phobos(busted=[], player=rival(claims="phobos")), "elevator phobos")
    assert state.site("phobos").claim == "bob"


def test_an_elevator_carries_cargo_for_the_owner_of_a_factory_on_it():
    position = {"elevators": "phobos", "rocket": stack(MARS, "nasa", water=3)}
    state = play(game(**position, factories=MARS), "ride nasa, 3 water")
    assert (held(state, "outpost 1").at, held(state, "outpost 1").water) == ("phobos", 3)
    assert state.turn.operations == ()
    theirs = game(**position, player=rival(factories=MARS))
    assert refusal(theirs, "ride nasa") == ["1B9c"]
    assert refusal(theirs, "consent bob to factory", "ride nasa") == []


def test_an_elevator_with_no_factory_falls_but_earths_stands():
    state = play(game(elevators=["phobos", "geo"], factories=MARS), f"abandon factory at {MARS}")
    assert len(standing(state)) == 2
    assert standing(play(state, "end")) == [("geo", None)]


def test_anchoring_the_geo_elevator_in_geo_builds_earths():
    for at, cables in (("geo", [("geo", None)]), ("sso", [])):
        state = with_bernals(rocket=stack(at, "geo elevator", "cascade photovoltaic"))
        assert standing(play(state, "anchor", "unanchor")) == cables


def test_example_1c1d_one_tank_of_isotope_at_hydra():
    state = game(rocket=stack("hydra", "dense plasma"), factories=["hydra", "ceres"])
    rocket = held(play(state, "refuel, isotope"))
    assert (rocket.fuel_tanks, rocket.grade) == (1, "isotope")
    assert refusal(state, "refuel at ceres, isotope") == ["1C1"]
    with pytest.raises(InputError, match="only splits"):
        play(state, "refuel, water 3")
    assert refusal(state, "discard dense plasma", "refuel at hydra, isotope") == ["1Cb"]


def test_example_1c1d_a_tank_too_many_to_leave_uranus():
    cards = ["spheromak", "superconducting adductor", "electrostatic membrane"]
    state = game(rocket=stack("uranus-aerostat", *cards, dry=6), factories="uranus-aerostat")
    state = play(state, *["refuel, isotope", "end"] * 2)
    line = "move to uranus-portia-l1, afterburn"
    assert "net thrust 12" in notes(outcome(state, line), "did")
    assert "H6a" in refusal(state, "refuel, isotope", "end", line)


def test_isotope_takes_the_type_of_each_new_thruster():
    state = game(hand="dense plasma", factories=["hydra", "vesta"])
    state = play(state, "refuel, isotope", "end", "sell dense plasma", "end", "research levitated")
    assert held(state, "outpost 1").isotope == 1
    assert held(play(state, "end", "refuel, isotope"), "outpost 2").at == "vesta"


def test_isotope_of_another_type_cannot_be_taken_in():
    bob = rival(hand="levitated", outpost=[stack("hydra", isotope=2)])
    state = play(game(rocket=stack("hydra", "dense plasma"), player=bob), "consent bob to cargo")
    assert refusal(state, "fuel 1 isotope from bob's outpost") == ["1C1c"]


def test_a_gw_thruster_cannot_burn_water():
    state = game(rocket=stack("leo", "levitated", "microtube array"), aqua=2)
    assert refusal(state, "fuel 2 water", "move to geo, afterburn") == ["F4c"]


def test_example_1c2b_an_afterburn_of_six_for_one_step():
    cards = ["spheromak", "superconducting adductor", "electrostatic membrane"]
    state = game(rocket=stack("leo", *cards, dry=9, tanks=2))
    told = notes(outcome(state, "move to luna-shackleton-polar-rim, afterburn"), "did")
    assert "net thrust 11" in told
    assert "2 fuel steps" in told


def test_example_1c3_a_tw_thruster_spends_only_for_its_afterburn():
    cards = ["amat-initiated", "superconducting adductor", "microtube array"]
    state = game(rocket=stack("leo", *cards, dry=6, tanks=1))
    plain, hot = (notes(outcome(state, f"move to geo{how}"), "did") for how in ("", ", afterburn"))
    assert ("net thrust 8" in plain, "0 fuel steps" in plain) == (True, True)
    assert ("net thrust 13" in hot, "1 fuel step" in hot) == (True, True)
