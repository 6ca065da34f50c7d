"""Colonization: governments, events, glory, ventures, the end and the score."""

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
from support.playing import checked, held, ids, notes, outcome, play, stack

from hfplan.engine.editions.colonization.government import in_force, ruler
from hfplan.engine.plan.read import PlanFile, parse_plan
from hfplan.engine.plan.write import plan_text
from hfplan.engine.standings import standings, winners
from hfplan.files.errors import InputError

C_SITES = ["deimos", "phobos", "ceres", "hygiea"]
FACTIONS = ["UN", "PRC", "ESA", "NASA", "Shimizu"]

# Governments.


@pytest.mark.parametrize(
    ("government", "faction"),
    [
        *(("Centrist", "UN"), ("Anarchy", None), ("War", None), ("Press Gangs", "PRC")),
        *(("Egalitarianism", "ESA"), ("Antinuke", "ESA"), ("Nationalism", "NASA")),
        *(("Paleoconservatism", "NASA"), ("Libertarian", "Shimizu")),
    ],
)
def test_each_government_names_its_ruler_who_scores_5_in_the_endgame(government, faction):
    seats = [{"name": name, "crew": name} for name in FACTIONS]
    state = colonization(government=government, player=seats)
    assert ruler(state) == faction
    assert [points(state, name) for name in FACTIONS] == [0] * 5
    state = play(state, "set endgame = true")
    assert [points(state, name) for name in FACTIONS] == [5 * (n == faction) for n in FACTIONS]


@pytest.mark.parametrize("government", ["anarchy", "war"])
def test_anarchy_and_war_open_felonies_and_switch_off_privileges(government):
    state = rival({"claims": "deimos"}, wt=1, hand="Dumbo", rocket=stack("deimos", "NASA"))
    assert cited(state, "jump") == ["Faction.Jump"]
    assert play(state, "boost dumbo").aqua("you") == 2
    lawless = play(state, f"set government = {government}")
    assert cited(lawless, "jump") == []
    assert play(lawless, "boost dumbo").aqua("you") == 1


def test_the_prc_starts_a_war_from_anarchy_as_its_turn_begins():
    state = colonization(crew="PRC", government="anarchy")
    assert in_force(play(state, "war")).name == "War"
    assert cited(state, "income", "war") == ["K4.Anarchy"]
    assert cited(state, "set government = centrist", "war") == ["K4.Anarchy"]
    assert cited(colonization(crew="UN", government="anarchy"), "war") == ["K4.Anarchy"]


def test_egalitarian_income_comes_from_the_richest():
    seats = [{"name": "bob", "wt": 5}, {"name": "cy", "wt": 5}, {"name": "di", "wt": 4}]
    state = colonization(wt=0, government="egalitarianism", player=seats)
    after = play(state, "income from cy")
    assert [after.aqua(name) for name in after.players] == [2, 5, 3, 4]
    assert cited(state, "income from di") == ["K4.Egalitarianism"]
    assert cited(state, "set government = centrist", "income from cy") == ["H1"]
    with pytest.raises(InputError, match="equally rich"):
        play(state, "income")


def test_libertarian_income_is_your_factories():
    state = colonization(government="libertarian", factories=C_SITES[:3])
    assert play(state, "income").aqua("you") == 3


def test_antinuke_bars_boosting_and_selling_nuclear_cards_but_not_discarding():
    hand = ["Penning Trap", "Rock Rats Miners Union", "Dumbo"]
    state = colonization(government="antinuke", wt=9, hand=hand)
    for line in ("boost penning trap", "sell penning trap", "boost rock rats"):
        assert cited(state, line) == ["K4.Antinuke"]
    assert cited(state, "discard penning trap", "boost dumbo") == []


@pytest.mark.parametrize(
    ("government", "line"), [("Nationalism", "income"), ("Paleoconservatism", "research dumbo")]
)
def test_nasas_governments_keep_an_operation_to_nasa(government, line):
    assert cited(colonization(crew="NASA", government=government), line) == []
    assert cited(colonization(crew="UN", government=government), line) == [f"K4.{government}"]


def test_activism_is_a_blue_election_in_which_every_bid_is_paid():
    state = rival({"wt": 11, "leo": "Smart Pets"}, wt=11)
    after = play(state, "activism to antinuke, bid 3, bob 2")
    assert (in_force(after).name, after.aqua("you"), after.aqua("bob")) == ("Antinuke", 8, 9)
    for line in ("to antinuke, bid 11", "bid 1", "to centrist, bid 1"):
        assert cited(state, f"activism {line}") == ["N6"]
    assert "votes" in notes(outcome(state, "activism to war, votes 1"), "assumed")
    assert cited(state, "set bob.leo = none", "activism to war, votes 1") == ["N6"]
    assert cited(state, "set year = 3", "activism to war, bid 1") == ["N6"]


def test_a_box_file_says_which_governments_are_adjacent(tmp_path):
    box = '[governments]\ncentrist = ["Press Gangs", "libertarian"]\nanarchy = "centrist"'
    state = boxed(tmp_path, box, crew="PRC")
    result = outcome(state, "activism to press gangs")
    assert (result.violations, notes(result, "assumed")) == ((), "")
    assert cited(state, "activism to libertarian work ethic") == []
    assert cited(state, "activism to antinuke") == cited(state, "event 5 to war") == ["N6"]
    assert cited(state, "set government = anarchy", "war") == ["K4.Anarchy"]
    unlisted = outcome(state, "set government = antinuke", "activism to war")
    assert "adjacent" in notes(unlisted, "assumed")


def test_a_tied_election_needs_a_ruling_faction():
    line = "activism to war, bid 2, bob 1 votes bob 1"
    state = rival({"wt": 1, "leo": "Smart Pets"}, crew="UN", wt=2)
    assert cited(state, line) == []
    assert cited(state, "set government = anarchy", line) == ["N6"]
    assert in_force(play(state, "set government = anarchy", "activism")).name == "Anarchy"


def test_the_ruler_takes_one_of_two_cards_of_a_category():
    state = rival({"hand": ["Dumbo", "Hall Effect", "CVD Molding"]}, crew="UN")
    assert ids(play(state, "antitrust dumbo").player.hand) == ["dumbo"]
    assert cited(state, "antitrust cvd molding") == ["N7"]
    assert cited(state, "set government = antinuke", "antitrust dumbo") == ["N7"]


def test_suffrage_rolls_under_the_purple_cards_and_makes_robots_human():
    purple = ["Josephson Implants", "Fission GCR", "Kaluga Naniteers"]
    state = colonization(crew="UN", leo=purple, rocket=stack("geo", "Smart Pets"))
    assert outcome(state, "suffrage").odds == Fraction(2, 6)
    assert cited(state, "suffrage roll 3", "decommission smart pets") == []
    assert cited(state, "suffrage roll 2", "decommission smart pets") == ["D1.Decommission"]
    assert cited(state, "decommission smart pets", "suffrage") == ["N3"]
    assert cited(state, "set government = war", "suffrage") == ["N3"]


def test_the_ruler_seizes_a_lunar_factory_and_with_none_its_claimant_takes_it_back():
    state = rival({"factories": ["shackleton", "deimos"]}, crew="UN")
    after = play(state, "seize shackleton")
    site = after.site("luna-shackleton-polar-rim")
    assert (site.claim, site.factory) == ("bob", "you")
    assert parse_plan(plan_text(PlanFile(after))).start == after
    assert cited(state, "seize deimos") == ["Z.Lunar"]
    assert cited(after, "end", "seize shackleton") == ["Z.Lunar"]
    assert cited(after, "end", "set government = anarchy", "seize shackleton") == []
    assert cited(state, "set government = anarchy", "seize shackleton") == ["Z.Lunar"]


# Events.


def lost(state, line):
    return ids(play(state, line).player.hand)


def test_inspiration_turns_the_patent_decks_and_not_the_colonists():
    decks = {"thruster": ["Dumbo"], "colonist": ["Smart Pets"]}
    after = play(colonization(decks=decks), "event 2")
    assert (after.decks["thruster"][-1].id, after.decks["colonist"][0].id) == (
        "dumbo",
        "smart-pets",
    )
    assert cited(colonization(year=2), "event 2") == ["M4"]
    assert cited(colonization(), "event 2 to war") == ["M4"]


def test_a_glitch_takes_the_heaviest_card_of_an_untended_rocket_before_an_outpost():
    position = {"outpost": stack("heo", "CVD Molding")}
    rocket = stack("deimos", "Hall Effect", "MET Steamer")
    assert lost(colonization(rocket=rocket, **position), "event 3") == ["hall-effect"]
    for guard in (
        {"factories": "deimos"},
        {"freighter": stack("deimos", "Poodle Steam")},
        {"bernal": stack("deimos", LAB)},
        {"player": [{"rocket": stack("deimos", "UN")}], "first": "you"},
    ):
        assert lost(colonization(rocket=rocket, **position, **guard), "event 3") == ["cvd-molding"]


def test_the_old_freighter_is_no_guard_against_a_glitch(tmp_path):
    position = {"rocket": stack("geo", "Hall Effect"), "freighter": stack("geo", "Nanobot")}
    assert lost(boxed(tmp_path, "freighter_cards = false", **position), "event 3") == [
        "hall-effect"
    ]


def test_a_pad_explosion_takes_the_heaviest_card_in_leo_or_an_unpromoted_bernal():
    state = colonization(leo=["Ion Drive", "Dumbo"], bernal=stack("geo", LAB, "CVD Molding"))
    assert lost(state, "event 4") == ["hall-effect"]
    ersatz = colonization(leo="Ion Drive", bernal=stack("geo", "CVD Molding", ersatz=True))
    assert lost(ersatz, "event 4") == ["cvd-molding"]


def test_5_and_6_are_an_election_budget_cuts_or_a_flare():
    after = play(colonization(wt=1), "event 5 to nationalism, bid 1")
    assert (in_force(after).name, after.aqua("you")) == ("Nationalism", 0)
    cuts = colonization(year=3, crew="UN", hand=["Dumbo", "Hall Effect"])
    assert lost(cuts, "event 6 choosing dumbo") == ["hall-effect"]
    assert cited(cuts, "event 6 choosing dumbo, vasimr") == ["M4"]
    cards = ["Cascade Photovoltaic", "Hall Effect"]  # rad-hardness 1 and 5
    assert lost(colonization(year=7, rocket=stack("geo", *cards)), "event 5 flare 5") == [
        "cascade-photovoltaic"
    ]
    for haven in ("leo", "deimos"):
        assert lost(colonization(year=7, rocket=stack(haven, *cards)), "event 5 flare 6") == []


def test_a_flare_is_weaker_by_the_zones_modifier():
    state = colonization(year=7, rocket=stack(ABOVE_DEIMOS, "Cascade Photovoltaic"))  # Mars is -1
    assert (lost(state, "event 5 flare 2"), lost(state, "event 5 flare 3")) == (
        [],
        ["cascade-photovoltaic"],
    )


def test_a_promoted_bernal_shields_all_but_the_radiators_that_support_it():
    bernal = stack("geo", LAB, "Solar Stirling", "Qu Tube")
    state = colonization(year=7, bernal=bernal, rocket=stack("geo", "Cascade Photovoltaic"))
    assert lost(state, "event 6 flare 6") == ["qu-tube"]


# Glory and ventures.


@pytest.mark.parametrize(
    ("site", "vp"),
    [("deimos", 0), ("hellas", 2), ("mercury north pole", 4), ("discovery rupes", 6), ("loki", 4)],
)
def test_glory_is_2_each_once_the_human_is_decommissioned_in_leo(site, vp):
    state = play(colonization(rocket=stack(site, "NASA")), "set rocket.at = leo")
    assert (points(state), points(play(state, "decommission nasa"))) == (0, vp)


def test_a_venture_costs_5_and_scores_3_unless_it_is_shared():
    state = rival({}, wt=5, claims=C_SITES, rocket=stack("phobos", "Dumbo"))
    after = play(state, "venture phobos elevator", "ride")
    assert (points(after), after.aqua("you"), held(after).at) == (7, 0, "mars-arsia-mons-caves")
    assert points(play(after, "set bob.ventures = elevator")) == 4
    assert cited(after, "set wt = 5", "venture elevator") == ["I2"]
    assert cited(after, "set rocket.at = leo", "ride") == ["I2"]
    assert cited(colonization(wt=5, claims=C_SITES[:3]), "venture elevator") == ["I2"]


def test_medicine_tourism_and_printing_each_pay_1():
    assert play(colonization(ventures="medicine"), "research cvd molding").aqua("you") == 1
    printer = colonization(ventures="printing", factories="deimos", hand="Hall Effect")
    assert play(printer, "produce ion drive").aqua("you") == 1
    assert play(colonization(ventures="tourism"), "end").aqua("you") == 1
    assert play(colonization(ventures="tourism", government="war"), "end").aqua("you") == 0


# The end and the score.


def test_the_game_ends_a_year_after_the_last_factory():
    position = {"claims": "deimos", "rocket": stack("deimos", *WORKS), "year": 5}
    seats = [{"name": "bob", "factories": C_SITES[1:]}]
    turns = (["industrialize"], ["income"], ["income"])
    verdict = checked(*turns, rules="colonization", player=seats, **position)
    assert [(v.turn, v.rule) for v in verdict.violations] == [(3, "J1")]
    assert verdict.state.last_year == 6


@pytest.mark.parametrize(("players", "last"), [(2, 4), (3, 6), (4, 7), (5, 7)])
def test_the_last_factory_goes_by_the_number_of_players(players, last):
    sites = [*C_SITES, "eros", "nyx", "vesta"]
    for built, end in ((last - 1, None), (last, 2)):
        state = colonization(factories=sites[:built], player=[{}] * (players - 1))
        assert play(state, "income").last_year == end


def test_the_most_wt_breaks_a_tie():
    assert winners(standings(rival({"wt": 2, "claims": "nyx"}, wt=1, claims="eros"))) == ["bob"]


def test_a_score_says_when_it_rests_on_eurekas_die_or_a_ventures_value():
    (score,) = standings(colonization(factories="eureka", ventures="tourism"))
    assert "eureka = DIE" in score.remarks[0]
    assert "5, 7 and 8" in score.lines[-1].unconfirmed
    assert points(colonization(factories="eureka", eureka=4)) == 1 + 1 + 8 + 2


@pytest.mark.parametrize(("year", "last"), [(4, 7), (5, 7)])
def test_futures_end_the_game_with_the_second_event(year, last):
    state = colonization(endgame=True, year=year, factories=C_SITES, player=[{}, {}])
    assert play(state, "future 12").last_year is None
    after = play(state, "future 12", "future failed")
    assert (after.last_year, points(after) - points(state)) == (last, 12 + 3)
    assert play(state, "footfall").last_year == last + 12
    assert cited(state, "footfall", "footfall") == ["U2"]
    assert cited(colonization(), "future 12") == ["U"]


def test_the_final_election_comes_once_when_play_is_over():
    state = colonization(endgame=True, crew="ESA", wt=1, years=1)
    assert cited(state, "election to antinuke") == ["U6"]
    after = play(state, "end", "election to antinuke, bid 1")
    assert points(after) == 5
    assert cited(after, "election to war") == ["U6"]


def test_science_sites_add_2_and_tnos_4():
    assert points(colonization(factories="toro")) == 1 + 1 + 8 + 2
    assert points(colonization(colonies="pluto")) == 1 + 1 + 1 + 8 + 4
    assert points(colonization(claims="toro", factories="phaethon")) == 2 + 1 + 8 + 2


def test_a_box_file_limits_the_cubes(tmp_path):
    position = {"claims": "deimos", "rocket": stack("deimos", *WORKS), "glories": "mars"}
    assert cited(boxed(tmp_path, "cubes = 1", **position), "industrialize") == ["Game.Pieces"]


def test_a_position_reloads_equal():
    state = rival(
        {"crew": "UN", "bernal": stack("heo", ersatz=True), "future_points": [12, 9]},
        crew="ESA",
        bernal=stack("geo", BERNAL, tanks=2),
        freighter="Fission GCR",
        mobile_factory=[stack("heo", "Fission GCR cube 1")],
        government="Press Gangs",
        endgame=True,
        footfall_year=3,
        failed_futures=2,
        emancipator=True,
        colonist_limit=0,
    )
    assert parse_plan(plan_text(PlanFile(state))).start == state
