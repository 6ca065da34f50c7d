"""The rulebook's worked examples of turns, and those of movement that involve other actions."""

from fractions import Fraction

import pytest
from support.playing import game, held, ids, outcome, play, refusal, stack

from hfplan.board.maps import load_board
from hfplan.engine import isru
from hfplan.engine.core.industry import delivery_price

HALL = ("hall-effect", "cascade-photovoltaic")
THREE = [{"name": name, "aqua": 5} for name in "abc"]


def test_1_pad_explosion_takes_the_owners_pick_of_two_heaviest():
    leo = ["cascade-photovoltaic", "cvd-molding", "hall-effect"]
    start = game(player=[{"name": "a", "leo": leo}, {"name": "b", "leo": ["met-steamer"]}])
    state = play(start, "event 4 choosing cvd molding")
    assert ids(state.players["a"].hand) == ["cvd-molding"]
    assert ids(state.players["b"].hand) == ["met-steamer"]


def test_2_a_new_rocket_and_three_burns():
    state = play(game(aqua=3, leo=[*HALL, "tungsten-resistojet"]), "load all")
    assert (held(state).dry, held(state).wet_mass) == (5, 5)
    state = play(state, "fuel 3")
    assert (held(state).wet, held(state).fuel_steps, state.aqua("you")) == (8, 7, 0)
    state = play(state, "move via geo to eureka-x3 with hall effect", "end")
    assert held(play(state, "move to lmo with hall effect")).fuel_steps == 7 - 6


def test_3_a_flare_in_the_mercury_zone_leaves_a_wreck():
    space = next(s.id for s in load_board() if s.zone == "mercury" and not s.shelters)
    rocket = stack(space, "hall-effect", "met-steamer", "cermet-nerva-fission", tanks=3)
    state = play(game(year=7, leo="nasa", rocket=rocket), "event 5, flare 4")
    assert ids(held(state).cards) == ["cermet-nerva-fission"]
    state = play(state, "drain", "swap rocket to outpost", "load nasa")
    assert (held(state, "outpost 1").water, held(state).at) == (3, "leo")


def test_4_fuelling_from_aqua():
    rocket = held(play(game(aqua=4, rocket=stack("leo", *HALL, "met-steamer")), "fuel 4"))
    assert (rocket.dry, rocket.wet, rocket.grade, rocket.fuel_steps) == (6, 10, "water", 8)


def test_5_produce_dirt_refuel_and_lift_off_in_one_turn():
    # The railgun is type D, so the book's Psyche will not make it: another size 5 site stands in.
    board = load_board()
    site = next(
        s.id for s in board.sites if s.spectral == "D" and 3 <= s.size <= 5 and not s.season
    )
    outpost = stack(site, "triggered-decay-nuclear-battery")
    start = game(factories=site, hand="nuclear-drill", outpost=outpost)
    state = play(start, "produce helical railgun", "swap outpost to rocket", "dirt")
    assert (held(state).dry, held(state).wet, held(state).fuel_steps) == (3, 32, 37)
    orbit = next(space for space in board.neighbours[site] if not board[space].is_site)
    assert held(play(state, f"move to {orbit}, liftoff factory-assist")).at == orbit


def test_5_the_same_stack_on_psyche():
    rocket = stack("psyche", "helical-railgun", "triggered-decay-nuclear-battery")
    state = play(game(factories="psyche", rocket=rocket), "dirt")
    orbit = next(iter(state.board.neighbours["psyche"]))
    assert held(play(state, f"move to {orbit}")).at == orbit


def test_6_the_taikonauts_jump_a_claim():
    jumper = {"name": "prc", "rocket": stack("comet-encke", "taikonauts")}
    state = game(player=[jumper, {"name": "usa", "crew": "nasa", "claims": "comet-encke"}])
    assert play(state, "jump").site("comet-encke").claim == "prc"


def test_7_discarding_down_to_bid():
    hand = ["dumbo", "penning-trap", "hall-effect", "met-steamer", "cvd-molding"]
    start = game(player=[{"name": "a", "hand": hand}, {"name": "b"}])
    assert refusal(start, "end", "research mass driver, bid a 0") == ["I2a"]
    state = play(start, "discard dumbo, penning trap")
    assert [state.decks[deck][-1].id for deck in ("thruster", "reactor")] == hand[:2]
    assert refusal(state, "end", "research mass driver, bid a 0") == []


def test_8_a_colony_repairs_a_glitch():
    rocket = stack("sol-mars-l2", *HALL, tanks=1, glitched=True)
    assert not held(play(game(colonies="deimos", rocket=rocket), "move to deimos")).glitched


def test_9_the_initiator_picks_among_tied_bidders():
    state = play(game(player=THREE), "research cvd molding, bid 0, b 1, 1, b 2, c 2, winner c")
    assert [state.aqua(name) for name in "abc"] == [7, 5, 3]
    assert ids(state.players["c"].hand) == ["cvd-molding"]


def test_10_white_cards_sell_only_from_the_hand():
    start = game(leo=[*HALL, "dumbo"])
    assert refusal(start, "sell dumbo") == ["I3b"]
    assert play(start, "decommission dumbo", "sell dumbo").aqua("you") == 3


def test_11_a_black_card_fetches_its_stock_price():
    start = game(leo="ion-drive", factories="ceres")
    state = play(start, "sell ion drive")
    assert (state.aqua("you"), ids(state.player.hand)) == (8, ["hall-effect"])
    assert play(start, "decommission ion drive", "sell ion drive").aqua("you") == 3


def test_12_the_isru_table():
    table = [
        [isru.isru_yield(rating, water) for water in (4, 3, 2, 1, 0)] for rating in (4, 3, 2, 1, 0)
    ]
    assert table == [
        [1, 0, 0, 0, 0],
        [2, 1, 0, 0, 0],
        [3, 2, 1, 0, 0],
        [4, 3, 2, 1, 0],
        [5, 4, 3, 2, 1],
    ]


def test_13_ceres_needs_no_roll():
    result = outcome(game(rocket=stack("ceres", "nasa")), "prospect")
    assert (result.state.site("ceres").claim, result.odds) == ("you", 1)


def test_14_a_raygun_sweeps_the_koronis_family():
    rocket = stack("koronis-family-barycenter", "helical-railgun", "superconducting-adductor")
    state = play(game(rocket=rocket), "prospect, roll 6 6 6 6 6 6 6 6 6 6")
    assert len(state.sites) == 10
    assert {"karin-a", "karin-b", "karin-c"} < set(state.sites)


def test_15_a_buggy_rolls_again():
    start = game(rocket=stack("dresda", "nanobot", "von-neumann-santa-claus-machine"))
    assert play(start, "prospect, roll 3 2").site("dresda").claim == "you"
    assert play(start, "prospect, roll 3 3").site("dresda").busted


def test_16_the_odds_at_size_1():
    deimos = load_board()["deimos"]
    assert isru.prospect_odds(deimos) == Fraction(1, 6)
    assert round(100 * float(isru.prospect_odds(deimos, "buggy")), 1) == 30.6


def test_17_stock_prices():
    state = game(factories=["ceres", "phobos", "eros", "toro", "ivar", "dresda"])
    assert [state.rules.stock_price(state, spectral) for spectral in "CMS"] == [5, 10, 4]


def test_18_industrializing_needs_no_radiator():
    cards = ["electroforming", "cascade-photovoltaic", "solar-pumped-mhd-exciplex-laser"]
    state = play(game(claims="ceres", rocket=stack("ceres", *cards)), "industrialize")
    assert (state.site("ceres").factory, ids(state.player.hand)) == ("you", sorted(cards))


def test_19_a_product_forms_an_outpost():
    outpost = held(play(game(factories="shackleton", hand="dumbo"), "produce dumbo"), "outpost 1")
    assert (outpost.at, ids(outpost.cards)) == ("luna-shackleton-polar-rim", ["timberwind"])


@pytest.mark.parametrize(("site", "price"), [("bennu", 0), ("shackleton", 1), ("ceres", 4)])
def test_20_delivery(site, price):
    state = play(
        game(factories=site, outpost=stack(site, "ion-drive", water=5)), "deliver ion drive"
    )
    assert (held(state, "outpost 1").water, ids(held(state, "leo").cards)) == (
        5 - price,
        ["ion-drive"],
    )
    assert delivery_price("mercury", 10) == 5


def test_21_a_glitch_roll_at_a_flyby():
    threes = ["phase-locked-diode-laser", "penning-trap"]
    others = ["cascade-photovoltaic", "hall-effect", "de-laval-nozzle"]
    rocket = stack("sol-earth-l2", *threes, *others, glitched=True)
    state = play(game(rocket=rocket), "move to venus flyby with hall effect, roll 3")
    assert (ids(state.player.hand), held(state).glitched) == (sorted(threes), True)
    assert ids(held(state).cards) == sorted(others)


def test_22_a_bonus_support_is_sold_on():
    lines = "research hall effect, bonus cascade photovoltaic", "give cascade photovoltaic to b"
    state = play(game(player=THREE), *lines, "give 1 aqua from b to a")
    assert (ids(state.players["b"].hand), state.aqua("a")) == (["cascade-photovoltaic"], 6)


def test_23_a_third_outpost_may_be_received_but_not_kept():
    full = {"name": "b", "outpost": [stack("geo", water=1), stack("lmo", water=1)]}
    start = game(player=[{"name": "a", "outpost": stack("ceres", water=1)}, full])
    state = play(start, "handover outpost to b", "end")
    assert refusal(state, "end") == ["E3"]
    assert refusal(state, "jettison all from outpost 3", "end") == []


def test_24_borrowing_a_factory_whose_owner_has_powersat():
    green = {"name": "green", "crew": "esa", "factories": "bennu"}
    rocket = stack("bennu-o1", thrusters="1x1", dry=5)
    start = game(aqua=3, rocket=rocket, player=[green], first="you")
    assert refusal(start, "move to bennu") == ["H6a"]
    landed = outcome(start, "pay 3 to green", "consent green to factory", "move to bennu")
    assert landed.odds == Fraction(5, 6)  # the rapid spin, and no roll for the assist
    state = play(landed.state, "refuel")
    assert held(state).wet == 12
    left = outcome(state, "end", "end", "consent green to factory", "move to bennu-o1")
    assert (left.violations, left.odds) == ((), 1)


def test_unloading_takes_the_lighter_branch():  # Ex5
    rocket = stack("geo", "hall-effect", "neutral-beam", wet="4 1/3")
    assert held(play(game(rocket=rocket), "unload neutral beam")).wet == Fraction(13, 6)


def test_water_added_to_dirt_is_dirt():  # Ex7
    state = play(game(aqua=2, rocket=stack("leo", "mass-driver", wet=20, grade="dirt")), "fuel 2")
    assert (held(state).wet, held(state).grade, refusal(state, "drain 1")) == (22, "dirt", ["G2b"])


def test_jettisoning_a_step_restores_thrust():  # Ex11
    start = game(rocket=stack("leo", thrusters="1x1", dry=7, wet="8 1/2"))
    assert refusal(start, "move to cycler") == ["H5c"]
    assert refusal(start, "jettison 1 step", "move to cycler") == []


def test_a_spare_generator_serves_next_turn():  # Ex19
    rocket = stack("cycler", *HALL, "radioisotope-stirling", "casimir-battery", tanks=2)
    line = "move to earth-r1 with hall effect using cascade photovoltaic, roll 4"
    state = play(game(rocket=rocket), line)
    assert ids(state.player.hand) == ["cascade-photovoltaic"]
    assert refusal(state, "end", "move to cycler") == []


def test_tanks_that_have_travelled_cannot_fuel_a_second_move():  # Ex38, with a rocket as the ferry
    ferry = {"name": "a", "rocket": stack("leo", "re-solar-moth", water=2, tanks=3)}
    other = {"name": "b", "rocket": stack("cycler", *HALL)}
    lines = (
        "move to cycler",
        "consent b to cargo",
        "transfer 2 water from rocket to b's rocket",
        "end",
    )
    state = play(game(player=[ferry, other]), *lines, "fuel 2")
    assert refusal(state, "move to leo") == ["H1b"]
    assert refusal(state, "end", "end", "move to leo") == []
