"""The 2010 basic game: each action allowed and refused, its FAQ, and its scoring."""

from fractions import Fraction

import pytest
from support.older import cited, points
from support.playing import checked, game, held, ids, notes, outcome, play, stack

from hfplan.engine.plan.read import PlanFile, parse_plan
from hfplan.engine.plan.write import plan_text
from hfplan.engine.standings import standings, winners
from hfplan.files.errors import InputError

S_SITES = ["eros", "khufu", "hathor"]
V_SITES = ["nyx", "nereus", "vesta"]
M_SITES = ["cruithne", "oljato", "psyche"]
C_SITES = ["deimos", "phobos", "ceres", "hygiea"]
WORKS = ["MET Steamer", "CVD Molding"]  # a C robonaut of ISRU 2, and a refinery


def hf1(**position):
    return game(rules="hf1", **position)


def against(bob, **position):
    return hf1(**position, player=[{"name": "bob", **bob}])


# Setup and the turn.


def test_setup_deals_4_wt_and_leaves_the_crew_in_hand():
    state = against({"crew": "ESA"}, setup=True, crew="UN")
    assert [state.aqua(name) for name in state.players] == [4, 4]
    assert not held(state, "leo").cards
    assert state.last_year is None
    assert list(state.decks) == ["thruster", "robonaut", "refinery"]


@pytest.mark.parametrize(
    "position",
    [{}, {"crew": "UN", "wt": 6}, {"crew": "UN", "leo": "UN"}, {"crew": "UN", "year": 2}],
)
def test_setup_refuses_anything_else(position):
    verdict = checked(rules="hf1", setup=True, **position)
    assert [violation.rule for violation in verdict.violations] == ["Game.Setup"]


def test_move_comes_before_the_one_operation():
    state = hf1(rocket=stack("leo", "Hall Effect", tanks=4))
    assert play(state, "move to heo", "income").aqua("you") == 1
    assert cited(state, "income", "move to heo") == ["Game.Turn"]
    assert cited(state, "income", "income") == ["Game.Turn"]
    assert cited(state, "move to heo", "move to leo") == ["Move"]


def test_there_are_no_events_and_none_of_hf4s_other_actions():
    assert checked(["income"], ["income"], rules="hf1").notes("assumed") == []
    for verb in ("event 3", "deliver nanobot", "scoop", "glory", "discard dumbo", "heroism"):
        with pytest.raises(InputError, match="there is no action"):
            play(hf1(), verb)


# Operations on Earth.


def test_research_goes_to_the_high_bidder_and_brings_no_supports():
    state = play(against({"wt": 5}, wt=2), "research hall effect, bid 1, bob 3 wt")
    assert ids(state.players["bob"].hand) == ["hall-effect"]
    assert (state.aqua("you"), state.aqua("bob")) == (5, 2)
    assert cited(hf1(wt=1), "research dumbo, bid 2") == ["Op.Research"]
    assert cited(hf1(), "research cascade photovoltaic") == ["Op.Research"]


def test_only_shimizu_bids_with_a_full_hand():
    hand = [*WORKS, "Dumbo", "Mass Driver"]
    result = outcome(hf1(crew="NASA", hand=hand), "research hall effect")
    assert [violation.rule for violation in result.violations] == ["Op.Research"]
    assert "hand_limit" in notes(result, "unconfirmed")
    assert cited(hf1(crew="Shimizu", hand=hand), "research hall effect") == []
    assert cited(hf1(crew="NASA", hand=hand[:3]), "research hall effect") == []


def test_a_white_hand_card_sells_for_3():
    state = play(hf1(hand="Dumbo"), "sell dumbo")
    assert (state.aqua("you"), state.decks["thruster"][-1].id) == (3, "dumbo")
    assert cited(hf1(), "sell dumbo") == ["Op.Market"]


def test_a_black_card_in_leo_sells_at_its_track_and_returns_to_the_hand():
    result = outcome(hf1(leo="Nanobot", factories=C_SITES[:2]), "sell nanobot")
    assert (result.state.aqua("you"), ids(result.state.player.hand)) == (5, ["met-steamer"])
    assert "exploitation" in notes(result, "unconfirmed")
    assert cited(hf1(rocket=stack("geo", "Nanobot")), "sell nanobot") == ["Op.Market"]
    product = hf1(hand="Nanobot", factories="deimos", products="Nanobot at Deimos")
    assert cited(product, "sell nanobot") == ["Op.Market"]


def test_boost_costs_1_wt_a_mass_and_pays_nasa():
    state = against({"crew": "NASA"}, crew="ESA", wt=3, hand="Hall Effect")
    after = play(state, "boost hall effect, esa to rocket")
    assert ids(held(after).cards) == ["esa", "hall-effect"]
    assert (after.aqua("you"), after.aqua("bob")) == (0, 1)
    assert play(hf1(crew="NASA", wt=1), "boost nasa").aqua("you") == 1
    assert cited(state, "boost nasa") == ["Op.Boost"]
    assert cited(hf1(crew="ESA"), "boost esa") == ["Op.Boost"]
    assert cited(hf1(crew="ESA", leo="ESA", wt=5), "boost esa") == ["Op.Boost"]


def test_faq_black_cards_cannot_be_boosted_until_they_are_turned_white():
    assert cited(hf1(wt=5, hand="MET Steamer"), "boost nanobot") == ["Op.Boost"]
    state = hf1(
        wt=5, hand=["MET Steamer", "Hall Effect"], factories="deimos", products="Nanobot at Deimos"
    )
    assert cited(state, "boost met steamer") == ["Op.Boost"]
    assert cited(state, "retool to hall effect", "end", "boost met steamer") == []


# Operations on a site.


def test_isru_refuel_is_hydration_plus_1_less_isru():
    assert held(play(hf1(rocket=stack("deimos", "MET Steamer")), "refuel")).wet == 1 + 2
    assert cited(hf1(rocket=stack("eros", "MET Steamer")), "refuel") == ["Op.Refuel"]


def test_a_factory_gives_up_to_8_tanks():
    state = hf1(factories="eros", rocket=stack("eros", "Hall Effect"))
    assert held(play(state, "refuel")).wet == 2 + 8
    assert held(play(state, "refuel tanks 3")).wet == 2 + 3
    assert cited(state, "refuel tanks 9") == ["Op.Refuel"]
    assert cited(state, "set factories = none", "refuel by factory") == ["Op.Refuel"]


@pytest.mark.parametrize(("pieces", "grant"), [("factories", "factory"), ("claims", "claim")])
def test_only_the_prc_refuels_at_anothers_site_unasked(pieces, grant):
    def visitor(crew):
        return against({pieces: "deimos"}, crew=crew, rocket=stack("deimos", "MET Steamer"))

    assert cited(visitor("NASA"), "refuel") == ["Op.Refuel"]
    assert cited(visitor("NASA"), f"consent bob to {grant}", "refuel") == []
    assert cited(visitor("PRC"), "refuel") == []


def test_leave_to_dig_on_a_claim_is_not_leave_to_use_its_factory():
    state = against({"factories": "deimos"}, rocket=stack("deimos", "MET Steamer"))
    assert held(play(state, "consent bob to claim", "refuel")).wet == 1 + 2
    assert cited(state, "consent bob to claim", "refuel by factory") == ["Op.Refuel"]


def test_faq_a_busted_site_still_gives_water():
    assert cited(hf1(busted="deimos", rocket=stack("deimos", "MET Steamer")), "refuel") == []


def test_prospect_claims_on_the_size_or_less_and_busts_otherwise():
    state = hf1(rocket=stack("deimos", "MET Steamer"))
    assert play(state, "prospect, roll 1").site("deimos").claim == "you"
    assert play(state, "prospect, roll 2").site("deimos").busted
    assert cited(state, "prospect, roll 2", "end", "prospect") == ["Op.Prospect"]
    assert cited(hf1(rocket=stack("nyx", "MET Steamer")), "prospect") == ["Op.Prospect"]


def test_luna_and_kreutz_have_none_of_hf4s_special_rules():
    state = against({}, first="bob", to_play="you", rocket=stack("shackleton", "MET Steamer"))
    assert cited(state, "prospect") == []
    kreutz = outcome(hf1(rocket=stack("kreutz", "Helical Railgun")), "prospect")
    assert kreutz.odds == Fraction(1, 6)


def test_a_buggy_rolls_again_or_takes_the_road_but_not_both():
    alone = hf1(rocket=stack("deimos", "Nanobot"))
    assert play(alone, "prospect, roll 6 1").site("deimos").claim == "you"
    assert outcome(alone, "prospect").odds == Fraction(11, 36)
    mars = play(hf1(rocket=stack("hellas", "Nanobot")), "prospect by buggy")
    assert len(mars.owned("you", "claim")) == 3
    spare_die = "prospect by buggy, roll 6 6 6 1"
    assert cited(hf1(rocket=stack("hellas", "Nanobot")), spare_die) == ["Op.Prospect"]


def test_faq_a_raygun_prospects_from_space_but_not_through_an_atmosphere():
    board = hf1().board
    for site, rules in (("deimos", []), ("mars-north-pole", ["Op.Prospect.Raygun"])):
        above = next(space for space in board.neighbours[site] if not board[space].is_site)
        assert cited(hf1(rocket=stack(above, "Neutral Beam")), f"prospect {site}") == rules
        assert cited(hf1(rocket=stack(above, "MET Steamer")), f"prospect {site}") == ["Op.Prospect"]


def test_the_un_is_paid_for_claims_and_factories_and_told_that_this_is_unconfirmed():
    state = against({"crew": "UN"}, rocket=stack("deimos", *WORKS))
    result = outcome(state, "prospect", "end", "end", "industrialize")
    assert result.state.aqua("bob") == 2
    assert "un_taxes" in notes(result, "unconfirmed")


def test_industrialize_places_a_cube_lowers_the_track_and_chooses_a_product():
    state = hf1(claims="deimos", rocket=stack("deimos", *WORKS))
    after = play(state, "industrialize product met steamer", "end", "produce nanobot")
    assert (state.rules.stock_price(state, "C"), after.rules.stock_price(after, "C")) == (10, 8)
    assert ids(held(after, "outpost 1").cards) == ["nanobot"]
    assert cited(state, "industrialize product cvd molding") == ["Op.Industrialize"]
    assert "makes nothing" in notes(outcome(state, "industrialize"), "warning")
    theirs = against({"claims": "deimos"}, rocket=stack("deimos", *WORKS))
    assert cited(theirs, "consent bob to claim", "industrialize") == ["Op.Industrialize"]


@pytest.mark.parametrize("card", WORKS)
def test_faq_industrializing_takes_both_a_robonaut_and_a_refinery(card):
    state = hf1(claims="deimos", rocket=stack("deimos", card))
    assert cited(state, "industrialize") == ["Op.Industrialize"]


def test_faq_retooling_turns_the_new_product_black_and_the_old_one_white():
    hand = ["MET Steamer", "Hall Effect", "Dumbo"]
    state = hf1(hand=hand, factories="deimos", products="Nanobot at Deimos")
    assert cited(state, "produce ion drive") == ["Op.Produce"]
    assert cited(state, "retool to hall effect", "end", "produce ion drive") == []
    assert cited(state, "retool to hall effect", "end", "produce nanobot") == ["Op.Produce"]
    assert cited(state, "retool to hall effect", "income") == ["Game.Turn"]
    assert cited(state, "retool to dumbo") == ["Op.Retool"]
    assert cited(hf1(hand=hand), "retool to hall effect") == ["Op.Retool"]


def test_a_d_site_has_no_track_and_no_product():
    state = hf1(factories="phaethon", hand="Re Solar Moth")
    assert points(state) == 2
    assert cited(state, "retool to re solar moth") == ["Op.Retool"]


@pytest.mark.parametrize("name", ["rocket", "outpost 1", "freighter"])
def test_et_production_starts_a_rocket_an_outpost_or_a_freighter(name):
    state = hf1(hand="Hall Effect", factories="deimos", products="Ion Drive at Deimos")
    assert ids(held(play(state, f"produce ion drive to {name}"), name).cards) == ["ion-drive"]


def test_a_freighter_comes_only_from_production_and_takes_a_cube():
    assert cited(hf1(leo="Dumbo"), "transfer dumbo to freighter") == ["Move.Freighter"]
    state = hf1(hand="Hall Effect", colonies=C_SITES[:3], products="Ion Drive at Deimos")
    assert cited(state, "produce ion drive at deimos to freighter") == ["Game.Pieces"]


def test_swapping_roles_does_not_carry_the_cube_to_another_space():
    state = hf1(freighter=stack("deimos", "Nanobot"), rocket=stack("geo", "Dumbo"))
    assert cited(state, "swap rocket to freighter") == ["Move.Freighter"]
    assert cited(state, "set rocket.at = deimos", "swap rocket to freighter") == []


# Stacks and deals.


def test_a_box_file_limits_the_outposts(tmp_path):
    (tmp_path / "box.toml").write_text("outposts = 1")
    position = {"outpost": stack("geo", "Dumbo"), "rocket": stack("heo", "Hall Effect")}
    assert cited(hf1(**position), "swap rocket to outpost", "end") == []
    state = hf1(box=str(tmp_path / "box.toml"), **position)
    assert (cited(state, "end"), cited(state, "swap rocket to outpost", "end")) == ([], ["Stack"])


def test_faq_a_second_rocket_needs_the_first_to_become_an_outpost():
    state = hf1(wt=2, hand="Hall Effect", rocket=stack("geo", "Dumbo"))
    assert cited(state, "boost hall effect to rocket") == ["Op.Boost"]
    assert cited(state, "swap rocket to outpost", "boost hall effect to rocket") == []
    assert cited(state, "decommission dumbo", "boost hall effect to rocket") == []


def test_fuel_is_loaded_from_the_depot_and_returned_to_it():
    state = hf1(wt=3, rocket=stack("leo", "Hall Effect"))
    assert held(play(state, "fuel 3")).wet == 5
    assert play(state, "fuel 3", "unload 2 fuel").aqua("you") == 2
    assert cited(state, "fuel 4") == ["Stack.Fuel"]
    assert cited(state, "unload dumbo") == ["Stack"]
    assert cited(state, "swap leo to outpost") == ["Stack"]
    assert cited(state, "jettison 2 water") == ["Stack.Decommission"]


def test_a_decommissioned_crew_returns_to_the_hand_and_can_be_boosted_again():
    state = play(hf1(wt=1, rocket=stack("geo", "ESA")), "decommission esa")
    assert held(state) is None
    assert ids(held(play(state, "boost esa"), "leo").cards) == ["esa"]


def test_a_colony_is_a_crew_decommissioned_at_your_factory():
    state = hf1(factories="deimos", rocket=stack("deimos", "ESA"))
    assert points(play(state, "colonize")) == points(state) + 1
    assert cited(state, "set factories = none", "colonize") == ["Stack.Colony"]


@pytest.mark.parametrize(("place", "rules"), [("leo", []), ("geo", ["Game.Deals"])])
def test_faq_rockets_share_fuel_only_in_leo_and_by_consent(place, rules):
    state = against({"rocket": stack(place, "Dumbo")}, rocket=stack(place, "Hall Effect", tanks=3))
    line = "transfer 2 fuel from rocket to bob's rocket"
    assert cited(state, "consent bob to cargo", line) == rules
    assert "Game.Deals" in cited(state, line)


def test_deals_pass_wt_and_white_or_crew_cards_in_leo():
    state = against({}, wt=2, leo=["Dumbo", "ESA", "Nanobot"], hand="Hall Effect")
    after = play(state, "give 2 wt, dumbo, esa to bob")
    assert (after.aqua("bob"), ids(held(after, "leo", "bob").cards)) == (2, ["dumbo", "esa"])
    assert play(state, "give 2 wt, all to bob") == after
    for goods in ("nanobot", "hall effect", "3 wt"):
        assert cited(state, f"give {goods} to bob") == ["Game.Deals"]
    assert cited(state, "consent bob to push") == ["Game.Deals"]


def test_faq_only_the_prcs_crew_jumps_a_claim_that_has_no_cube_and_no_crew():
    def jump(bob, crew, *aboard):
        return cited(against(bob, crew=crew, rocket=stack("deimos", "Dumbo", *aboard)), "jump")

    claim = {"claims": "deimos"}
    assert jump(claim, "PRC", "PRC") == []
    assert jump(claim, "NASA", "NASA") == ["Faction.Jump"]
    assert jump(claim, "PRC") == ["Faction.Jump"]
    assert jump({"factories": "deimos"}, "PRC", "PRC") == ["Faction.Jump"]
    cube = {"freighter": stack("deimos", "Nanobot")}
    assert jump(claim | cube, "PRC", "PRC") == ["Faction.Jump"]
    assert jump(claim | {"rocket": stack("deimos", "ESA")}, "PRC", "PRC") == ["Faction.Jump"]


# Glory, ventures and the end.


@pytest.mark.parametrize(
    ("site", "vp"),
    [("deimos", 3), ("hellas", 6), ("mercury north pole", 6), ("toro", 6), ("discovery rupes", 9)],
)
def test_glory_is_3_for_each_first_return(site, vp):
    state = hf1(rocket=stack(site, "NASA"))
    assert points(play(state, "set rocket.at = geo")) == 0
    assert points(play(state, "set rocket.at = geo", "set rocket.at = leo")) == vp


def test_the_position_tells_of_glory_on_its_way_home():
    state = against({"glories": "any"}, rocket=stack("hellas", "NASA"))
    said = "NASA crew earns glory for Mars once back in LEO."
    assert said in state.rules.holdings(state, "you")


def test_glory_goes_only_to_the_first_and_dies_with_the_crew():
    state = against({"glories": "any"}, wt=1, rocket=stack("deimos", "NASA"))
    assert points(play(state, "set rocket.at = leo")) == 0
    assert points(play(state, "set bob.glories = none", "decommission nasa", "boost nasa")) == 0


@pytest.mark.parametrize(("die", "vp"), [(3, 3), (4, 6)])
def test_eureka_is_a_science_site_on_4_to_6(die, vp):
    assert points(play(hf1(eureka=die, rocket=stack("eureka", "UN")), "set rocket.at = leo")) == vp


def test_three_s_claims_are_the_pharmacy():
    assert (points(hf1(claims=S_SITES[:2])), points(hf1(claims=S_SITES))) == (2, 3 + 5)


def test_tourism_costs_5_for_7_vp_and_two_operations():
    state = play(hf1(claims=V_SITES, wt=5), "venture space tourism")
    assert (points(state), state.aqua("you")) == (3 + 7, 0)
    assert cited(state, "income", "income") == []
    assert cited(state, "income", "income", "income") == ["Game.Turn"]
    assert cited(state, "venture tourism") == ["Venture.Tourism"]
    assert cited(hf1(claims=V_SITES, wt=4), "venture tourism") == ["Venture.Tourism"]
    assert cited(hf1(claims=V_SITES[:2], wt=5), "venture tourism") == ["Venture.Tourism"]


def test_the_elevator_costs_7_for_8_vp_and_joins_leo_to_l2():
    state = hf1(claims=M_SITES, wt=7, rocket=stack("leo", "Dumbo"))
    after = play(state, "venture elevator", "ride")
    assert (points(after), after.aqua("you"), held(after).at) == (3 + 8, 0, "sol-earth-l2")
    assert held(play(after, "ride")).at == "leo"
    assert cited(state, "ride") == ["Venture.Elevator"]
    assert cited(after, "set rocket.at = phobos", "ride") == ["Venture.Elevator"]


@pytest.mark.parametrize(("players", "last"), [(2, 4), (3, 6), (4, 7), (5, 7)])
def test_the_last_factory_ends_the_game_at_once(players, last):
    sites = [*S_SITES, *V_SITES][: last - 1]
    seats = [{"name": f"p{seat}"} for seat in range(1, players)]
    seats[0]["factories"] = sites
    position = {"claims": "deimos", "rocket": stack("deimos", *WORKS), "player": seats}
    state = hf1(**position)
    assert not state.rules.is_over(state)
    assert cited(state, "industrialize", "give 0 wt to p1") == ["End"]
    verdict = checked(["industrialize"], rules="hf1", **position)
    assert verdict.legal
    assert verdict.state.rules.is_over(verdict.state)


def test_three_factories_or_two_ventures_buy_the_end_for_5():
    for position in ({"factories": C_SITES[:3]}, {"ventures": ["pharmacy", "tourism"]}):
        state = play(hf1(wt=5, **position), "finish")
        assert (state.rules.is_over(state), state.aqua("you")) == (True, 0)
        assert cited(hf1(wt=4, **position), "finish") == ["End.Bought"]
    assert cited(hf1(wt=5, factories=C_SITES[:2], ventures="tourism"), "finish") == ["End.Bought"]


def test_score_adds_pieces_and_tracks_and_wt_breaks_a_tie():
    state = hf1(claims="eros", factories=["deimos", "nyx"], colonies="phobos", rocket="Dumbo")
    assert points(state) == 4 + 3 + 1 + (5 + 5 + 8)
    assert winners(standings(against({"wt": 2, "claims": "nyx"}, wt=1, claims="eros"))) == ["bob"]


# Files.


def test_a_position_reloads_equal():
    state = against(
        {"crew": "ESA", "leo": "ESA", "glories": "mars", "ventures": "tourism"},
        rocket=stack("geo", "PRC"),
        landings="science by PRC",
        freighter=stack("geo", "Nanobot"),
        factories="deimos",
        products="Nanobot at Deimos",
        eureka=5,
        ended=True,
    )
    assert parse_plan(plan_text(PlanFile(state))).start == state


@pytest.mark.parametrize(
    ("position", "cause"),
    [
        ({"crew": "SpaceX"}, "no faction"),
        ({"hand": "Cascade Photovoltaic"}, "this game has no supports"),
        ({"hand": "NASA"}, "it is then in hand"),
        ({"glory": "mars"}, "no glory chits"),
        ({"anarchy": True}, "has no place"),
        ({"products": "Nanobot"}, "names no factory"),
        ({"products": "Nanobot at Deimos"}, "has no factory"),
        ({"landings": "mars"}, "names no human"),
        ({"ventures": "piracy"}, "venture"),
        ({"crew": "UN", "player": [{"crew": "UN"}]}, "twice|same crew"),
    ],
)
def test_a_bad_position_is_explained(position, cause):
    with pytest.raises(InputError, match=cause):
        hf1(**position)


def test_a_box_file_and_a_card_file_replace_the_stand_ins(tmp_path):
    (tmp_path / "box.toml").write_text(
        'exploitation = [9, 7]\n[crew.nasa]\nmass = 2\nisru = 1\nplatforms = "buggy"\n'
    )
    (tmp_path / "cards.toml").write_text(
        '[[refinery]]\nspectral = "C"\nwhite = { name = "Old Mill", mass = 4, rad = 0 }\n'
        'black = { name = "New Mill", mass = 1, rad = 0 }\n'
    )
    text = 'rules = "hf1"\nbox = "box.toml"\ncard_files = "cards.toml"\ncrew = "NASA"\nwt = 6\n'
    plan = parse_plan(f'{text}hand = "Old Mill"\nfactories = "nyx"', str(tmp_path / "plan.toml"))
    result = outcome(plan.start, "boost nasa, old mill")
    assert (result.state.aqua("you"), notes(result, "unconfirmed")) == (1, "")
    assert [(p.points, p.unconfirmed) for p in standings(plan.start)[0].lines][-1] == (7, None)
    assert 'box = "box.toml"' in plan_text(plan)


def test_a_fault_in_a_box_file_is_reported_there(tmp_path):
    (tmp_path / "box.toml").write_text("\nexplotation = [9]\n")
    with pytest.raises(InputError, match=r"box\.toml.*2(.|\n)*exploitation"):
        parse_plan('rules = "hf1"\nbox = "box.toml"\nwt = 1', str(tmp_path / "plan.toml"))
    (tmp_path / "box.toml").write_text("")
    with pytest.raises(InputError, match="holds no figures"):
        parse_plan('rules = "hf1"\nbox = "box.toml"\nwt = 1', str(tmp_path / "plan.toml"))
    with pytest.raises(InputError, match="no stand-ins"):
        parse_plan('box = "box.toml"\naqua = 1', str(tmp_path / "plan.toml"))


def test_a_result_that_rests_on_stand_ins_says_so():
    result = outcome(hf1(crew="UN", wt=9, hand="Dumbo"), "boost un, dumbo", "fuel 2")
    for subject in ("UN crew", "Cards of High Frontier 4 All", "fuel strip"):
        assert subject in notes(result, "unconfirmed")


def test_stand_in_cards_need_no_supports_while_hf4s_still_do():
    position = {"rocket": stack("deimos", "MET Steamer")}
    assert outcome(game(**position), "prospect").violations
    assert cited(hf1(**position), "prospect") == []
