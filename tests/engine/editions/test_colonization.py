"""Colonization: the turn, the free actions and the operations, allowed and refused."""

from fractions import Fraction

import pytest
from support.older import (
    ABOVE_DEIMOS,
    BERNAL,
    LAB,
    WORKS,
    boxed,
    cited,
    colonization,
    points,
    rival,
)
from support.playing import held, ids, notes, outcome, play, stack

from hfplan.engine.plan.read import PlanFile, parse_plan
from hfplan.engine.plan.write import plan_text
from hfplan.files.errors import InputError

SIREN, RAILWORKERS = "Siren Cybernautics Inc.", "Transorbital Railworkers"
STAFF = """
[[colonist]]
name = "Siren Cybernautics"
speciality = "Science"
loyal_to = "ESA"
[[colonist]]
name = "Transorbital Railworkers"
speciality = "engineering"
"""

# The turn.


def test_moves_and_the_crews_operation_come_in_any_order():
    state = colonization(rocket=stack("leo", thrusters="3x0"))
    assert play(state, "income", "move to heo").aqua("you") == 2
    assert cited(state, "income", "income") == ["Game.Turn"]
    assert cited(state, "move to heo", "move to leo") == ["Move"]


def test_each_colonist_gives_one_operation_of_its_speciality_for_1_wt(tmp_path):
    state = boxed(tmp_path, STAFF, leo=[SIREN, RAILWORKERS], hand=["Dumbo", "Mass Driver"])
    after = play(state, "sell dumbo", "income", "research cvd molding")
    assert after.aqua("you") == 4 + 2 - 2
    assert cited(after, "income") == ["Game.Colonists"]
    assert cited(state, "sell dumbo", "sell mass driver") == ["Game.Colonists"]


def test_a_colonist_may_go_before_the_crew_if_it_could_be_paid_then(tmp_path):
    position = {"leo": RAILWORKERS, "hand": "Dumbo"}
    assert cited(boxed(tmp_path, STAFF, wt=1, **position), "income", "sell dumbo") == []
    assert cited(boxed(tmp_path, STAFF, **position), "income", "sell dumbo") == ["Game.Colonists"]


def test_a_colonist_that_has_since_settled_may_have_gone_before_the_crew(tmp_path):
    state = boxed(tmp_path, STAFF, wt=1, factories="deimos", rocket=stack("deimos", RAILWORKERS))
    after = play(state, "income", "colonize", "research cvd molding")
    assert after.aqua("you") == 1 + 2 - 1
    assert cited(after, "income") == ["Game.Turn"]


def test_a_colonist_cannot_have_done_its_own_boost(tmp_path):
    state = boxed(tmp_path, STAFF, wt=9, hand=[RAILWORKERS, "Dumbo"])
    assert cited(state, f"boost {RAILWORKERS}", "sell dumbo") == ["Game.Colonists"]
    assert cited(state, f"boost {RAILWORKERS}", "income") == []


def test_an_unknown_speciality_is_assumed_but_a_turn_has_one_auction():
    state = colonization(wt=1, leo=SIREN)
    assert "speciality" in notes(outcome(state, "income", "income"), "assumed")
    assert cited(state, "research cvd molding", "recruit smart pets") == ["Game.Turn"]


# Free actions.


@pytest.mark.parametrize(("at", "rules"), [("leo", []), ("geo", []), ("heo", ["D1.Refuel"])])
def test_fuel_is_bought_in_leo_or_at_a_bernal_in_home_orbit(at, rules):
    state = colonization(crew="ESA", wt=3, rocket=stack(at, "Hall Effect"))
    state = play(state, f"set bernal.cards = {BERNAL}; bernal.at = {'geo' if at == 'leo' else at}")
    assert cited(state, "fuel 3") == rules


def test_fuel_is_liquidated_in_the_same_places():
    def at(place):
        rocket = stack(place, "Hall Effect", tanks=3)
        return colonization(crew="ESA", rocket=rocket, bernal=stack("geo", BERNAL))

    assert play(at("leo"), "liquidate").aqua("you") == 3
    assert play(at("geo"), "liquidate 2").aqua("you") == 2
    assert cited(at("geo"), "liquidate 4") == ["D1.Liquidate"]
    assert cited(at("heo"), "liquidate") == ["D1.Liquidate"]


def test_cargo_is_transferred_jettisoned_and_decommissioned_and_fuel_dumped():
    state = colonization(rocket=stack("geo", "Hall Effect", "CVD Molding", wet=8), leo="Dumbo")
    assert held(play(state, "jettison 2 steps")).wet == 7
    assert held(play(state, "drop cvd molding")).wet == 5
    assert ids(play(state, "decommission cvd molding").player.hand) == ["cvd-molding"]
    assert cited(state, "transfer dumbo") == ["D1.Transfer"]
    assert cited(state, "jettison 9 steps") == ["D1.Dump"]


def test_the_strip_agrees_with_a_logged_mission():
    def wet_after(wet, line):
        return held(play(colonization(rocket=stack("geo", "CVD Molding", wet=wet)), line)).wet

    assert wet_after(11, "jettison 4 steps") == 9
    assert wet_after(6, "jettison 8 steps") == Fraction(7, 2)
    strip = colonization().rules.strip
    assert [strip.weight_class(Fraction(wet)).modifier for wet in (6, 8, 11)] == [0, 0, -1]
    laden = colonization(rocket=stack("geo", "Hall Effect", "CVD Molding", wet=9))
    assert held(play(laden, "drop cvd molding")).wet == 6


def test_a_human_is_decommissioned_only_in_leo_or_at_your_factory_where_it_settles():
    assert cited(colonization(rocket=stack("geo", "UN")), "decommission un") == ["D1.Decommission"]
    assert not play(colonization(leo="UN"), "decommission un").sites
    state = colonization(factories="deimos", rocket=stack("deimos", SIREN))
    after = play(state, "decommission siren")
    assert (after.site("deimos").colony, after.decks["colonist"][-1].name) == ("you", SIREN)


def test_each_human_decommissioned_at_a_factory_adds_a_cube():
    state = colonization(factories="deimos", rocket=stack("deimos", "UN", SIREN, RAILWORKERS))
    after = play(state, "colonize", "decommission siren, transorbital")
    assert points(after) == points(state) + 3
    assert points(play(after, "set wt = 1")) == points(after)
    assert points(play(after, "withdraw deimos")) == points(state) + 2
    assert points(colonization(colonies=["deimos", "deimos"])) == 1 + 1 + 8 + 2


def test_all_the_colonies_on_kreutz_burn_up_with_its_factory():
    after = play(colonization(year=6, colonies=["kreutz"] * 2), "end")
    assert after == play(colonization(year=6, claims="kreutz"), "end")


def test_players_share_fuel_in_a_start_orbit_but_no_cards():
    def meeting(at):
        rocket = stack(at, "Hall Effect", "CVD Molding", tanks=3)
        state = rival({"rocket": stack(at, "Dumbo")}, crew="ESA", rocket=rocket)
        return play(state, "consent bob to cargo")

    fuel = "transfer 2 fuel from rocket to bob's rocket"
    assert (cited(meeting("geo"), fuel), cited(meeting("heo"), fuel)) == ([], ["Game.Deals"])
    assert cited(meeting("geo"), "transfer cvd molding to bob's rocket") == ["Game.Deals"]


def test_only_hand_cards_are_discarded():
    state = colonization(hand="Dumbo", leo="Hall Effect")
    assert play(state, "discard dumbo").decks["thruster"][-1].id == "dumbo"
    assert cited(state, "discard hall effect") == ["D1.Discard"]


def test_a_colony_is_withdrawn_by_the_crew_from_the_hand():
    after = play(colonization(crew="UN", colonies="deimos"), "withdraw deimos")
    assert (after.site("deimos").colony, ids(held(after, "outpost 1").cards)) == (None, ["un"])
    assert cited(after, "withdraw deimos") == ["Z.Colony"]
    assert cited(colonization(leo="UN", colonies="deimos"), "withdraw deimos") == ["Z.Colony"]
    assert play(after, "colonize").site("deimos").colony == "you"


# Finance.


def test_a_hand_card_sells_for_4_and_a_black_card_in_leo_is_discarded_for_its_value():
    state = colonization(hand="Dumbo", leo=["Nanobot", "Hall Effect"], factories="deimos")
    assert play(state, "sell dumbo").aqua("you") == 4
    after = play(state, "sell nanobot")
    assert (after.aqua("you"), after.decks["robonaut"][-1].id) == (8, "met-steamer")
    assert cited(state, "sell hall effect") == ["H3"]
    assert cited(colonization(leo="Poodle Steam"), "sell poodle steam") == ["H3"]  # of no type


def test_a_black_card_sells_at_a_promoted_bernal_with_a_dirtside():
    position = {"rocket": stack(ABOVE_DEIMOS, "Nanobot"), "factories": "deimos"}
    own = colonization(bernal=stack(ABOVE_DEIMOS, LAB), **position)
    assert (play(own, "sell nanobot").aqua("you"), cited(own, "sell nanobot fee 1")) == (8, ["Q9"])
    unpromoted = colonization(bernal=stack(ABOVE_DEIMOS, BERNAL), **position)
    assert cited(unpromoted, "sell nanobot") == ["H3"]
    theirs = rival({"bernal": stack(ABOVE_DEIMOS, LAB)}, **position)
    after = play(theirs, "sell nanobot fee 3")
    assert (after.aqua("you"), after.aqua("bob"), ids(after.player.hand)) == (5, 3, ["met-steamer"])
    assert cited(theirs, "sell nanobot") == ["Q9"]


def test_recruit_auctions_one_of_the_top_three():
    deck = [SIREN, "?", RAILWORKERS, "Smart Pets"]
    state = rival({"wt": 2}, decks={"colonist": deck})
    after = play(state, "recruit transorbital, bid bob 2")
    assert (after.players["bob"].hand[0].name, after.aqua("you")) == (RAILWORKERS, 2)
    assert after.decks["colonist"][0].name == SIREN
    assert cited(state, "recruit security system") == []
    assert cited(state, "recruit smart pets") == ["N4"]
    assert cited(state, "recruit dumbo") == ["N4"]
    assert cited(colonization(hand=[*WORKS, "Dumbo"]), "recruit smart pets") == ["H2"]


def test_a_hostile_recruit_takes_a_loyal_colonist_on_your_space(tmp_path):
    def poach(crew, at="geo", **position):
        seats = [{"name": "bob", "rocket": stack("geo", SIREN)}]
        state = boxed(
            tmp_path, STAFF, crew=crew, rocket=stack(at, "Dumbo"), player=seats, **position
        )
        return cited(state, "poach siren")

    assert poach("ESA") == []
    assert poach("ESA", at="heo") == ["N5"]
    assert poach("ESA", government="war") == ["N5"]
    assert poach("PRC") == ["N5"]
    assert poach("PRC", government="press gangs") == []


# Engineering.


def test_boost_sends_cards_to_leo_and_to_a_bernal_at_home_past_the_belt():
    hand = ["Hall Effect", "Cascade Photovoltaic"]  # rad-hardness 5 and 1
    state = colonization(crew="ESA", wt=6, hand=hand, bernal=stack("geo", BERNAL))
    line = "boost esa sending hall effect, cascade photovoltaic"
    after = play(state, f"{line}, roll 4")
    assert (after.aqua("you"), len(held(after, "bernal").cards)) == (0, 3)
    assert ids(held(after, "leo").cards) == ["esa"]
    assert ids(play(state, f"{line}, roll 5").player.hand) == ["cascade-photovoltaic"]
    assert outcome(state, line).odds == Fraction(4, 6)
    assert outcome(state, "set year = 7", line).odds == Fraction(2, 6)
    assert cited(state, "set bernal.at = heo", "boost hall effect to bernal") == ["H4"]


def test_heo_is_inside_the_belt():
    state = colonization(crew="UN", wt=13, hand="Cascade Photovoltaic")
    result = outcome(state, f"boost {BERNAL}, cascade photovoltaic to bernal")
    assert (result.violations, result.odds, held(result.state, "bernal").at) == ((), 1, "cycler")


def test_an_ersatz_bernal_costs_10():
    state = colonization(crew="ESA", wt=12, hand="Hall Effect")
    after = play(state, "boost ersatz, sending hall effect")
    assert (after.aqua("you"), held(after, "bernal").at) == (0, "geo")
    assert cited(after, "end", "boost ersatz") == ["Q4"]
    assert cited(after, "move bernal to sol-earth l2") == ["Q4"]
    assert cited(after, "swap bernal to outpost") == ["Q4"]
    assert cited(state, "boost hall effect to bernal") == ["Q4"]


def test_an_ersatz_bernal_stands_in_while_the_real_one_is_away():
    state = colonization(crew="ESA", wt=14, hand="Hall Effect", bernal=stack("heo", BERNAL))
    after = play(state, "boost ersatz, sending hall effect")
    assert (held(after, "outpost 1").at, held(after, "bernal").at) == ("geo", "cycler")
    assert held(play(after, "load hall effect", "fuel 2")).wet == 4
    assert cited(after, "end", "boost ersatz") == ["Q4"]
    assert parse_plan(plan_text(PlanFile(after))).start == after
    assert cited(state, "set bernal.at = geo", "boost ersatz") == ["Q4"]


def test_a_bernal_card_takes_the_place_of_an_ersatz():
    state = colonization(crew="ESA", wt=10, bernal=stack("geo", ersatz=True))
    assert not held(play(state, f"boost {BERNAL} to bernal"), "bernal").marks


def test_a_box_file_gives_a_bernal_its_faction_and_its_privileges(tmp_path):
    box = f"""[[bernal]]
    name = "{BERNAL}"
    faction = "UN"
    privilege = "launch-fees"
    promoted_privilege = "skunkworks"
    """
    state = boxed(
        tmp_path, box, crew="UN", wt=1, hand=[*WORKS, "Dumbo"], bernal=stack("heo", BERNAL)
    )
    assert play(state, "boost un").aqua("you") == 1
    assert play(state, "set government = anarchy", "boost un").aqua("you") == 0
    assert cited(state, "research hall effect") == ["H2"]
    assert cited(state, f"set bernal.cards = {LAB}", "research hall effect") == []
    assert cited(boxed(tmp_path, box, crew="ESA", wt=10), f"boost {BERNAL}") == ["H4"]
    unknown = outcome(colonization(bernal=stack("heo", BERNAL)), "income")
    assert "gives no privilege" in notes(unknown, "unconfirmed")


@pytest.mark.parametrize(
    ("box", "cause"),
    [
        ('[[bernal]]\nname = "Dumbo"', "Dumbo is no bernal"),
        ('[[colonist]]\nname = "Dumbo"', "Dumbo is no colonist"),
        (f'[[bernal]]\nname = "{LAB}"\nprivilege = "dome-vp 1"', "has no effect"),
        ('[governments]\ncentrist = "monarchy"', "no government called"),
    ],
)
def test_a_bad_box_file_is_explained(tmp_path, box, cause):
    with pytest.raises(InputError, match=rf"box\.toml.*{cause}"):
        boxed(tmp_path, box)


def test_the_colonist_limit_bars_another_human():
    state = colonization(wt=9, leo=SIREN, hand=RAILWORKERS)
    assert "colonist_limit" in notes(outcome(state, "boost transorbital"), "assumed")
    assert cited(state, "set colonist_limit = 1", "boost transorbital") == ["R4"]
    assert cited(state, "set colonist_limit = 2", "boost transorbital") == []


def test_isru_refuel_needs_its_supports_unless_the_box_leaves_them_out(tmp_path):
    assert held(play(colonization(rocket=stack("deimos", "Nanobot")), "refuel")).wet == 1 + 3
    position = {"rocket": stack("deimos", "MET Steamer")}
    assert cited(colonization(**position), "refuel") == ["H5"]
    assert cited(boxed(tmp_path, "supports = false", **position), "refuel") == []


def test_a_factory_fills_the_tanks_but_gives_a_gw_thruster_one():
    state = colonization(factories="eros", rocket=stack("eros", "Hall Effect"))
    assert (held(play(state, "refuel")).wet, held(play(state, "refuel tanks 3")).wet) == (32, 5)
    zubrin = colonization(factories="eros", rocket=stack("eros", "Salt-Water Zubrin"))
    assert (held(play(zubrin, "refuel")).wet, held(play(zubrin, "refuel")).grade) == (2, "isotope")
    assert cited(zubrin, "refuel tanks 2") == ["H5"]


def test_a_gw_thruster_carried_as_cargo_does_not_keep_a_rocket_from_filling_up():
    state = colonization(factories="eros", rocket=stack("eros", "Hall Effect", "Salt-Water Zubrin"))
    assert held(play(state, "refuel")).wet == 32
    assert held(play(state, "refuel by isotope")).fuel_tanks == 1
    assert cited(state, "decommission salt-water zubrin", "refuel by isotope") == ["H5"]


def test_a_dirt_rocket_fills_up_with_no_isru():
    after = play(colonization(rocket=stack("eros", "Pulsed Plasmoid")), "refuel")
    assert (held(after).wet, held(after).grade) == (32, "dirt")
    assert cited(colonization(rocket=stack("eros", "Re Solar Moth")), "refuel by dirt") == ["H5"]


@pytest.mark.parametrize(("card", "rules"), [(LAB, []), (BERNAL, ["H5", "H8"])])
def test_a_dirtsides_fuel_and_products_appear_at_a_promoted_bernal(card, rules):
    state = colonization(factories="deimos", hand="Hall Effect", bernal=stack(ABOVE_DEIMOS, card))
    assert cited(state, "refuel to bernal") + cited(state, "produce ion drive to bernal") == rules


def test_a_promoted_bernal_refuels_unnamed_and_shows_its_dirtsides_hydration():
    state = colonization(factories="deimos", bernal=stack(ABOVE_DEIMOS, LAB))
    assert held(play(state, "refuel"), "bernal").wet == 32
    assert "Dirtsides: Deimos, with hydration 3." in state.rules.holdings(state, "you")


def test_industrialize_uses_up_the_supports_but_not_the_radiators():
    cards = ["MET Steamer", "CVD Molding", "Solar Stirling", "Qu Tube"]
    after = play(colonization(claims="deimos", rocket=stack("deimos", *cards)), "industrialize")
    assert (ids(held(after).cards), after.rules.stock_price(after, "C")) == (["qu-tube"], 8)
    unpowered = colonization(claims="deimos", rocket=stack("deimos", *cards[:2]))
    assert cited(unpowered, "industrialize") == ["H7"]


def test_a_nuclear_colonist_used_up_as_a_support_gives_a_colony_too():
    cards = ["Kuck Mosquito", "CVD Molding", "Rock Rats Miners Union"]
    after = play(colonization(claims="deimos", rocket=stack("deimos", *cards)), "industrialize")
    assert after.site("deimos").colony == "you"


@pytest.mark.parametrize(("others", "rules"), [(3, ["Z.Lunar"]), (4, [])])
def test_luna_takes_a_factory_only_with_five_players(others, rules):
    position = {"claims": "shackleton", "rocket": stack("shackleton", *WORKS)}
    assert cited(colonization(player=[{}] * others, **position), "industrialize") == rules


def test_a_factory_makes_any_hand_card_of_its_type():
    state = colonization(factories="deimos", hand=["Hall Effect", "Dumbo", "Poodle Steam"])
    assert cited(state, "produce ion drive") == []
    assert cited(state, "produce timberwind") == ["H8"]
    assert cited(state, "produce poodle steam to freighter") == []
    assert cited(state, "produce ion drive to freighter") == ["Move.Freighter"]


def test_without_freighter_cards_production_places_the_big_cube(tmp_path):
    state = boxed(tmp_path, "freighter_cards = false", factories="deimos", hand="Hall Effect")
    after = play(state, "produce ion drive to freighter", f"move freighter to {ABOVE_DEIMOS}")
    assert held(after, "freighter").at == ABOVE_DEIMOS
    assert cited(state, "produce ion drive", "swap outpost to freighter") == ["Move.Freighter"]


def test_digital_swap_prints_a_card_of_the_freighters_type_from_as_much_mass():
    freighter = stack("geo", "HIIPER Beam Rider", "Hall Effect", "Nanobot")
    state = colonization(freighter=freighter, hand=["Ponderomotive VASIMR", "Pulsed Inductive"])
    after = play(state, "print pulsed plasmoid for hall effect")
    assert "pulsed-plasmoid" in ids(held(after, "freighter").cards)
    assert "hall-effect" in ids(after.player.hand)
    assert (
        play(state, "set ventures = printing", "print pulsed plasmoid for hall effect").aqua("you")
        == 1
    )
    assert cited(state, "print pulsed plasmoid for nanobot") == ["N1"]
    assert cited(state, "print dual-stage for hall effect") == ["N1"]
    assert cited(state, "print pulsed plasmoid for hiiper") == ["N1"]


# Science.


def test_research_brings_the_top_card_of_each_support_deck_needed():
    state = colonization(decks={"generator": ["Solar Stirling"]})
    assert ids(play(state, "research hall effect").player.hand) == ["hall-effect", "solar-stirling"]
    assert cited(colonization(hand=[*WORKS, "Dumbo"]), "research hall effect") == ["H2"]


def test_the_auctioneer_wins_a_tie_and_settles_one_between_others():
    state = colonization(wt=2, player=[{"name": "bob", "wt": 2}, {"name": "cy", "wt": 2}])
    own = play(state, "research cvd molding, bid bob 2, 2")
    assert (ids(own.player.hand), [own.aqua(name) for name in own.players]) == (
        ["cvd-molding"],
        [0, 2, 2],
    )
    theirs = play(state, "research cvd molding, bid bob 2, cy 2, winner cy")
    assert [theirs.aqua(name) for name in theirs.players] == [4, 2, 0]
    full = rival({"wt": 1, "hand": [*WORKS, "Dumbo"]})
    assert cited(full, "research hall effect, bid bob 1") == ["H2"]


def test_a_busted_site_gives_water_but_no_second_try_and_no_factory():
    state = play(colonization(rocket=stack("deimos", *WORKS)), "prospect, roll 2", "end")
    assert (cited(state, "prospect"), cited(state, "industrialize")) == (["H6"], ["H7"])
    assert held(play(state, "refuel")).fuel_tanks == 1 + 3 - 2


def test_a_buggy_rolls_again_or_once_for_each_site_on_its_road():
    assert outcome(colonization(rocket=stack("deimos", "Nanobot")), "prospect").odds == Fraction(
        11, 36
    )
    mars = play(colonization(rocket=stack("hellas", "Nanobot")), "prospect by buggy, roll 6 6 6")
    assert len(mars.owned("you", "claim")) == 3


def test_a_raygun_sees_through_a_skull_but_not_a_plain_lander_burn():
    laser = ["Quantum Cascade Laser", "Dusty Plasma MHD", "Qu Tube"]
    assert cited(colonization(rocket=stack(ABOVE_DEIMOS, *laser)), "prospect deimos") == []
    board = colonization().board
    skull = next(space for space in board.neighbours["eros"] if board[space].hazard == "crash")
    beyond = next(space for space in board.neighbours[skull] if space != "eros")
    assert cited(colonization(rocket=stack(beyond, *laser)), "prospect eros") == []
    lander = next(s for s in board.neighbours["vesta"] if board[s].lander and not board[s].hazard)
    above = next(space for space in board.neighbours[lander] if space != "vesta")
    assert cited(colonization(rocket=stack(above, *laser)), "prospect vesta") == ["H6.Raygun"]


def test_a_lab_is_a_tno_factory_or_a_promoted_bernal_over_a_science_site():
    def promote(at, **position):
        return cited(colonization(rocket=stack(at, SIREN), **position), "promote siren")

    assert promote("pluto", factories="pluto") == []
    assert promote("toro", factories="toro") == ["N2"]
    assert promote("toro-b1", factories="toro", bernal=stack("toro-b1", LAB)) == []
    assert promote(ABOVE_DEIMOS, factories="deimos", bernal=stack(ABOVE_DEIMOS, LAB)) == ["N2"]
    # Icarus is a synodic site of size 1, on which the Bernal must land.
    assert promote("icarus-b4", factories="icarus", bernal=stack("icarus-b4", LAB)) == ["N2"]
    assert promote("icarus", factories="icarus", bernal=stack("icarus", LAB)) == []


def test_a_bernal_promotes_with_its_supports_at_home_or_beside_a_dirtside():
    def promote(at, *supports):
        state = colonization(crew="ESA", factories="deimos", bernal=stack(at, BERNAL, *supports))
        return cited(state, f"promote {BERNAL}")

    assert promote("geo", WORKS[2]) == promote(ABOVE_DEIMOS, WORKS[2]) == []
    assert promote("geo") == promote("heo", WORKS[2]) == ["N2"]


# Freighters and mobile factories.


def test_a_freighter_keeps_to_its_load_limit_and_to_factory_loading():
    state = colonization(freighter=stack("deimos", "Poodle Steam"), rocket=stack("deimos", *WORKS))
    line = "load cvd molding to freighter"
    assert cited(state, line) == ["Move.Freighter"]
    loaded = play(state, "set factories = deimos", line)
    assert cited(loaded, f"move freighter to {ABOVE_DEIMOS}") == ["Move.Freighter"]
    assert cited(loaded, "set factories = none", "transfer cvd molding to rocket") == []


@pytest.mark.parametrize(
    "line", ["boost dumbo to freighter", "swap rocket to freighter", "refuel to freighter"]
)
def test_factory_loading_holds_however_the_cargo_comes(line):
    at = "leo" if "boost" in line else "deimos"
    state = colonization(wt=5, hand="Dumbo", rocket=stack(at, "Nanobot", "Poodle Steam"))
    before = [] if "swap" in line else ["transfer poodle steam to freighter"]
    assert cited(state, *before, line) == ["Move.Freighter"]


def test_a_factorys_cube_rides_as_cargo():
    state = colonization(
        factories="deimos", freighter="Fission GCR", rocket=stack("deimos", "Dumbo")
    )
    after = play(state, "stow deimos")
    assert (after.site("deimos").factory, len(held(after).cards)) == (None, 2)
    assert play(after, "unload fission gcr cube 1 to mobile-factory").site("deimos").factory
    assert cited(state, "set colonies = deimos", "stow deimos") == ["P6"]
    assert cited(state, "set freighter = none", "stow deimos") == ["P6"]


def test_a_push_factory_is_lent_to_any_freighter_and_is_not_esas_beam():
    rocket = stack(ABOVE_DEIMOS, thrusters="1x1", dry=5, wet=8)
    state = rival({"factories": "io loki patera"}, freighter="Poodle Steam", rocket=rocket)
    assert cited(state, "move freighter to geo") == ["Move.Freighter"]
    assert cited(state, "consent bob to push", "move freighter to geo") == []
    assert cited(state, "consent bob to push", "move to deimos") == ["Move.Landing"]
    assert cited(state, "set bob.factories = none", "consent bob to push") == ["Game.Deals"]
    esa = play(state, "set bob.crew = esa")
    assert cited(esa, "consent bob to push", "move to deimos") == []


@pytest.mark.parametrize(
    ("site", "push", "kind"),
    [
        *(("shackleton", [], None), ("ceres", [], "assumed"), ("enceladus", [], "warning")),
        *(("enceladus", ["io loki patera"], None), ("oberon", ["io loki patera"], "warning")),
    ],
)
def test_what_rests_on_a_solar_generators_range_says_so(site, push, kind):
    rocket = stack(site, "MET Steamer", "Cascade Photovoltaic")
    result = outcome(colonization(rocket=rocket, factories=push), "prospect")
    assert [n.kind for n in result.notes if "push factory" in n.text] == [kind] * bool(kind)


def test_a_push_factory_gives_a_freighter_a_second_burn():
    state = colonization(freighter="Poodle Steam")
    assert cited(state, "move freighter to geo") == ["Move.Freighter"]
    assert cited(state, "set factories = io loki patera", "move freighter to geo") == []


def test_with_a_promoted_freighter_a_factory_moves_and_is_one_again_on_a_claim():
    state = colonization(factories="deimos", freighter="Fission GCR")
    line = f"move mobile-factory from deimos to {ABOVE_DEIMOS}"
    aloft = play(state, line)
    assert aloft.site("deimos").factory is None
    landed = play(aloft, "end", "move mobile-factory to deimos")
    assert (landed.site("deimos").factory, held(landed, "mobile-factory 1")) == ("you", None)
    assert cited(landed, line) == ["Move"]
    assert cited(state, "set colonies = deimos", line) == ["P6"]
    assert cited(state, "set freighter = Poodle Steam", line) == ["P6"]
    cargo = f"set rocket.cards = dumbo; rocket.at = {ABOVE_DEIMOS}"
    assert cited(aloft, cargo, "load dumbo to mobile-factory") == ["P6"]


def test_a_cube_that_assists_its_own_landing_says_that_this_is_a_reading():
    above = next(iter(colonization().board.neighbours["hertha"]))
    cube = stack(above, "Fission GCR cube 1")
    state = colonization(claims="hertha", freighter="Fission GCR", mobile_factory=[cube])
    line = "move mobile-factory to hertha"
    assert "its own landing" in notes(outcome(state, line), "unconfirmed")
    assert cited(state, "set claims = none", line) == ["Move.Freighter"]


def test_a_mobile_factory_is_built_at_a_berthed_bernal():
    state = colonization(crew="ESA", freighter="Fission GCR", bernal=stack("geo", BERNAL, *WORKS))
    assert held(play(state, "industrialize mobile"), "mobile-factory 1").at == "geo"
    assert cited(state, "set bernal.at = heo", "industrialize mobile") == ["P6"]
    assert cited(state, "set freighter = none", "industrialize mobile") == ["P6"]


def test_there_is_no_lander_fuel():
    state = colonization(rocket=stack(ABOVE_DEIMOS, thrusters="1x1", dry=5, wet=8))
    assert cited(state, "move to deimos") == ["Move.Landing"]
    assert outcome(state, "set factories = deimos", "move to deimos").odds == Fraction(5, 6)


@pytest.mark.parametrize(
    ("position", "cause"),
    [
        ({"government": "monarchy"}, "government"),
        ({"hand": BERNAL}, "not listed in a hand"),
        ({"failed_futures": 1}, "endgame"),
    ],
)
def test_a_bad_position_is_explained(position, cause):
    with pytest.raises(InputError, match=cause):
        colonization(**position)
