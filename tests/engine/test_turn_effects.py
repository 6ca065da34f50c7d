"""What legal actions do: privileges, card abilities, dice, events, glory and points."""

from fractions import Fraction

import pytest
from support.playing import game, held, ids, notes, outcome, play, refusal, stack

from hfplan.engine import isru
from hfplan.engine.core.presence import can
from hfplan.engine.standings import standings, winners
from hfplan.files.errors import InputError
from hfplan.ship.abilities import Effect

HALL = ("hall-effect", "cascade-photovoltaic")
WORKS = ("met-steamer", "cvd-molding", "cascade-photovoltaic")
RAILGUN = ("helical-railgun", "superconducting-adductor")
SCOOPER = ("ion-drive", "dusty-plasma-mhd")


def seats(*crews):
    return [{"name": crew, "crew": crew} for crew in crews]


def test_setup_deals_aqua_and_seats_the_best_clout_first():
    state = game(setup=True, player=seats("nasa", "un", "spacex"))
    assert [state.aqua(name) for name in state.players] == [6, 8, 6]
    assert (state.order, state.last_year) == (("un", "spacex", "nasa"), 48)
    assert [state.rules.free_cubes(state, name) for name in state.order] == [6, 7, 7]


def test_launch_fees_are_paid_on_anyones_boost():
    state = play(
        game(hand=list(HALL), aqua=5, first="you", player=seats("nasa")),
        "boost hall effect, cascade photovoltaic",
    )
    assert (state.aqua("you"), state.aqua("nasa")) == (0, 1)


def test_taxes_are_paid_for_claims_and_factories_but_not_jumps():
    start = game(rocket=stack("ceres", *WORKS), first="you", player=seats("roscosmos"))
    assert play(start, "prospect", "end", "end", "industrialize").aqua("roscosmos") == 2
    victim = {"name": "ros", "crew": "roscosmos", "claims": "ceres"}
    start = game(rocket=stack("ceres", "nasa"), first="you", player=[victim, *seats("un")])
    assert play(start, "set abilities = felonious", "jump").aqua("ros") == 0


def test_the_marketeer_wins_a_tie_and_pays_the_initiator():
    start = game(aqua=2, first="you", player=[{"name": "x", "crew": "spacex", "aqua": 2}])
    state = play(start, "research cvd molding, bid 2, x 2")
    assert (state.aqua("you"), state.aqua("x"), len(state.players["x"].hand)) == (4, 0, 1)


def test_bonus_supports_come_from_the_top_of_each_deck():
    decks = {"reactor": ["pebble-bed-fission"], "radiator": ["qu-tube"], "generator": ["h2-o2"]}
    state = play(game(decks=decks), "research metastable helium")
    assert ids(state.player.hand) == ["metastable-helium", "pebble-bed-fission", "qu-tube"]


@pytest.mark.parametrize(
    ("site", "cards", "keys", "tanks"),
    [
        ("ceres", WORKS, {}, 3),
        ("ceres", ["isro"], {"glory": "ceres on isro"}, 2),
        ("ceres", ["isro"], {"glory": "ceres high"}, 1),
        ("ceres", ["isro"], {"glory": "ceres on isro", "anarchy": True}, 1),
        ("eros", ["femtochemistry"], {"factories": "eros"}, 14),
        ("ceres", ["nasa", "von-neumann-santa-claus-machine"], {}, 2),
        ("ceres", ["magbeam"], {}, 2),
        ("ceres", ["magbeam"], {"abilities": "powersat"}, 3),
        ("uranus-aerostat", ["magbeam", "ultracold-neutrons"], {}, 1),
        ("ceres", ["magbeam", "ultracold-neutrons"], {}, 2),
        ("saturn-aerostat", [*RAILGUN, "atmospheric-scoop"], {}, 3),
    ],
)
def test_refuel_yields(site, cards, keys, tanks):
    state = play(game(rocket=stack(site, *cards), **keys), "refuel to outpost")
    assert held(state, "outpost 1").water == tanks


def test_water_that_the_strip_cannot_take_stays_at_the_site():
    state = play(game(factories="eros", rocket=stack("eros", *HALL, wet=30)), "refuel")
    assert (held(state).wet, held(state, "outpost 1").water) == (32, 5)


@pytest.mark.parametrize(
    ("site", "cards", "odds"),
    [
        ("deimos", RAILGUN, "1/6"),
        ("deimos", ["nanobot"], "11/36"),
        ("deimos", [*RAILGUN, "impact-mold-sinter"], "2/6"),
        ("deimos", [*RAILGUN, "biophytolytic-algal-farm"], "3/6"),
        ("phobos", [*RAILGUN, "biophytolytic-algal-farm"], "1/6"),
        ("eros", [*RAILGUN, "carbonyl-volatilization"], "4/6"),
        ("eros", [*RAILGUN, "laser-heated-pedestal-growth"], "2/6"),
        ("deimos", [*WORKS, "laser-heated-pedestal-growth"], "1/6"),
        ("oljato", ["lorentz-propelled-microprobe"], "11/36"),
        ("deimos", [*RAILGUN, "b612"], "11/36"),
        ("kreutz", ["nasa"], "1"),
    ],
)
def test_prospecting_odds(site, cards, odds):
    result = outcome(game(rocket=stack(site, *cards)), "prospect")
    assert (result.violations, result.odds) == ((), Fraction(odds))


def test_blink_telescope_rolls_one_failure_again():
    start = game(crew="b612", rocket=stack("mars-b3", *RAILGUN))
    state = play(start, "prospect deimos, phobos, roll 2 3 1 again phobos")
    assert (state.site("deimos").busted, state.site("phobos").claim) == (True, "you")
    # Both succeed at once, or one fails and its second roll succeeds.
    assert isru.odds_of_all([Fraction(1, 6)] * 2, 1) == Fraction(1, 36) + 2 * Fraction(5, 216)


def test_with_no_disk_a_site_stays_open_unless_one_is_lifted():
    nine = ["eros", "toro", "ivar", "nyx", "nereus", "oljato", "eureka", "didymos", "belenus"]
    start = game(claims=nine, rocket=stack("ceres", "nasa"))
    assert "ceres" not in play(start, "prospect").sites
    state = play(start, "prospect lifting eros")
    assert (state.site("ceres").claim, state.site("eros").claim) == ("you", None)


@pytest.mark.parametrize(("site", "kept"), [("bennu", ["nanobot"]), ("deimos", [])])
def test_arcology_spares_the_robonaut_out_to_earth(site, kept):
    start = game(claims=site, rocket=stack(site, "nanobot", "solar-carbotherm", water=1))
    assert ids(held(play(start, "industrialize")).cards) == kept


@pytest.mark.parametrize(
    ("site", "refinery", "gains"),
    [
        ("shackleton", "ilmenite-semiconductor-film", True),
        ("ceres", "ilmenite-semiconductor-film", False),
        ("mars-north-pole", "ilmenite-semiconductor-film", False),
        ("mars-north-pole", "ionosphere-lasing", True),
        ("shackleton", "ionosphere-lasing", False),
        ("bennu", "cvd-molding", True),
    ],
)
def test_powersat_from_industrializing(site, refinery, gains):
    start = game(claims=site, anarchy=True, rocket=stack(site, "nanobot", refinery))
    assert can(play(start, "industrialize"), "you", Effect.POWERSAT) == gains


def test_jellybots_industrialize_for_free():
    start = game(rocket=stack("ceres", "nanobot", "solid-flame", "penning-trap"))
    assert play(start, "prospect", "industrialize").site("ceres").factory == "you"


@pytest.mark.parametrize("line", ["prospect", "refuel"])
def test_a_heatsink_that_cools_an_operation_turns_light(line):
    cards = "fissile-aerosol-laser", "li-heatsink-fountain"
    assert held(play(game(rocket=stack("ceres", *cards)), line)).dry == 2
    assert held(play(game(rocket=stack("ceres", *cards, "bubble-membrane")), line)).dry == 4


def test_two_robonauts_need_a_choice():
    start = game(claims="ceres", rocket=stack("ceres", "nanobot", "magbeam", "cvd-molding"))
    with pytest.raises(InputError, match="Nanobot"):
        play(start, "industrialize")
    assert ids(held(play(start, "industrialize with magbeam")).cards) == ["nanobot"]


def test_a_lent_push_adds_thrust():
    start = game(
        rocket=stack("leo", thrusters="1x1,push", dry=5, wet=8), first="you", player=seats("esa")
    )
    assert refusal(start, "move to geo") == ["H5c"]
    assert refusal(start, "consent esa to push", "move to geo") == []


def test_scooping_rolls_only_in_later_turns():
    arrived = outcome(game(rocket=stack("earth-r1", *SCOOPER)), "move to earth-p1, roll 2", "scoop")
    assert (arrived.odds, held(arrived.state).wet) == (1, 7)
    later = play(arrived.state, "end")
    assert outcome(later, "scoop").odds == Fraction(5, 6)
    assert held(play(later, "scoop, roll 1")) is None
    assert play(later, "set aqua = 4", "scoop, roll finao").aqua("you") == 0
    parachute = stack("earth-p1", *SCOOPER, "granular-rainbow-corral")
    assert outcome(game(rocket=parachute), "scoop").odds == 1


def test_a_failed_hazard_roll_leaves_only_a_heavy_radiator():
    rocket = stack("earth-r1", "nasa", "dumbo", "qu-tube", water=2, tanks=1)
    state = play(game(rocket=rocket, glory="mars on nasa"), "move via earth-p1 to leo, roll 1")
    assert ([str(card) for card in held(state).cards], held(state).water) == (
        ["Qu Tube (light)"],
        0,
    )
    assert (ids(state.player.hand), ids(held(state, "leo").cards)) == (["dumbo"], ["nasa"])
    assert (state.glory["mars"].carrier, state.glory["mars"].high) == (None, False)


def test_glory_turns_high_at_the_bank():
    start = game(rocket=stack("cycler", "nasa"), glory="ceres on nasa")
    assert [standings(state)[0].total for state in (start, play(start, "move to leo"))] == [2, 3]


def test_acetylene_is_paid_from_the_site():
    rocket = stack("mars-arsia-mons-caves", thrusters="5x1", dry=5, wet=6)
    start = game(colonies=rocket["at"], rocket=rocket, outpost=stack(rocket["at"], water=13))
    assert held(play(start, "move to lmo"), "outpost 1").water == 1


def test_a_glitch_spreads_by_transfer_and_strikes_both_stacks():
    start = game(
        rocket=stack("geo", *HALL, glitched=True), outpost=stack("geo", "dumbo", "cvd-molding")
    )
    assert outcome(start, "load dumbo").odds == Fraction(4, 6)
    state = play(start, "load dumbo, glitch 1")
    assert (ids(state.player.hand), held(state, "outpost 1").glitched) == (
        ["cascade-photovoltaic"],
        True,
    )
    assert ids(play(start, "load dumbo, glitch 5").player.hand) == ["cvd-molding", "hall-effect"]


def test_an_operation_spoilt_by_a_glitch_is_spent_all_the_same():
    state = play(game(rocket=stack("ceres", *WORKS, glitched=True)), "prospect, glitch 4")
    assert (state.sites, refusal(state, "income")) == ({}, ["D1b"])


def test_grinding_keeps_the_wet_chit():
    rocket = held(play(game(rocket=stack("geo", *HALL, tanks=1)), "grind cascade photovoltaic"))
    assert (rocket.dry, rocket.wet, rocket.grade) == (2, 6, "dirt")


def test_swapping_keeps_places_and_loses_fuel():
    start = game(rocket=stack("geo", *HALL, tanks=2), outpost=stack("lmo", "dumbo"))
    result = outcome(start, "swap outpost 1 to rocket")
    assert (held(result.state).at, held(result.state, "outpost 1").wet) == ("lmo", None)
    assert "5 steps" in notes(result, "warning")


def test_a_whole_rocket_and_its_fuel_can_be_unloaded():
    state = play(game(rocket=stack("leo", *HALL, tanks=2)), "unload all, 2 fuel")
    assert (held(state), state.aqua("you"), len(held(state, "leo").cards)) == (None, 2, 2)


def test_a_passenger_goes_home_to_its_owner():
    start = game(rocket=stack("earth-r1", "nasa", "esa"), crew="nasa", player=seats("esa"))
    assert not can(start, "you", Effect.POWERSAT)
    state = play(start, "move via earth-p1 to leo, roll 1")
    assert ids(held(state, "leo", "esa").cards) == ["esa"]


def test_inspiration_turns_every_deck():
    state = play(game(decks={"thruster": ["dumbo", "mass-driver"]}), "event 2")
    assert [state.decks["thruster"][end].id for end in (0, -1)] == ["mass-driver", "dumbo"]


def test_the_glitch_event_passes_over_humans_and_bare_tanks():
    outposts = [stack("lmo", "dumbo"), stack("sso", water=5)]
    state = play(game(rocket=stack("geo", *HALL, "nasa"), outpost=outposts), "event 3")
    assert [s.name for s in state.stacks.values() if s.glitched] == ["outpost 1"]


def test_a_pad_explosion_spares_black_sides_and_aqua():
    start = game(aqua=3, leo="impact-mold-sinter", rocket=stack("leo", "nasa", "dumbo"))
    state = play(start, "event 4")
    assert (ids(state.player.hand), state.aqua("you")) == (["dumbo"], 3)


def test_anarchy_lasts_until_blue_ends():
    state = play(game(year=11, crew="esa"), "event 6", "end", "end")
    assert (state.year, can(state, "you", Effect.POWERSAT)) == (14, False)
    assert can(play(state, "end"), "you", Effect.POWERSAT)


def test_budget_cuts_need_a_choice():
    start = game(year=3, hand=list(HALL))
    with pytest.raises(InputError, match="choosing"):
        play(start, "event 5")
    assert ids(play(start, "event 5 choosing hall effect").player.hand) == ["cascade-photovoltaic"]


@pytest.mark.parametrize(
    ("at", "die", "lost"),
    [
        ("geo", 1, 0),
        ("geo", 2, 1),
        ("geo", 6, 2),
        ("lmo", 6, 1),
        ("cycler", 6, 0),
        ("earth-r1", 6, 0),
        ("eros", 6, 0),
    ],
)
def test_flares(at, die, lost):
    start = game(year=9, rocket=stack(at, *HALL, "photon-kite-sail"))
    assert len(play(start, f"event 6, flare {die}").player.hand) == lost


def test_an_unrolled_flare_counts_in_the_odds():
    assert outcome(game(year=7, rocket=stack("geo", "nasa")), "event 5").odds == Fraction(4, 6)


def test_kreutz_is_cleared_when_yellow_ends():
    start = game(year=5, factories="kreutz", rocket=stack("kreutz", "dumbo", water=1))
    assert held(play(start, "end"))
    state = play(start, "end", "end")
    assert (held(state), state.owned("you", "factory"), len(state.owned("you", "claim"))) == (
        None,
        [],
        1,
    )


def test_points():
    state = game(
        colonies=["ceres", "eureka"],
        factories="phobos",
        claims="eros",
        heroism=1,
        glory=["neptune high", "mars low"],
        rocket=stack("leo", "dumbo"),
        outpost=stack("geo", water=1),
    )
    tokens, stock, domes, glory = 4 + 3 + 2 + 1, 5 + 5 + 8, 2 + 1, 6 + 1
    assert standings(state)[0].total == tokens + stock + domes + glory + 2


def test_a_tie_goes_to_aqua_and_then_is_shared():
    players = [{"name": "a", "aqua": 1}, {"name": "b", "aqua": 2}, {"name": "c", "aqua": 2}]
    assert winners(standings(game(player=players))) == ["b", "c"]


@pytest.mark.parametrize(
    ("rocket", "to", "warning"),
    [
        (
            stack("mars-p2", "nasrda"),
            "mars-arsia-mons-caves",
            "net thrust 9 at best does not exceed size 10",
        ),
        (stack("mars-p2", "nasa"), "mars-arsia-mons-caves", "8 fuel steps short"),
        (stack("sol-mars-l2", "nasa"), "deimos", "ISRU 4 is higher than hydration 2"),
    ],
)
def test_doomed_landings_are_warned_of(rocket, to, warning):
    assert warning in notes(outcome(game(rocket=rocket), f"move to {to}"), "warning")


def test_a_crew_that_can_refuel_is_not_warned():
    result = outcome(game(rocket=stack("mars-s1", "nasa")), "move to hellas basin")
    assert (result.violations, notes(result, "warning")) == ((), "")


def test_an_unconfirmed_red_link_is_noted():
    start = game(aqua=1, rocket=stack("leo", *HALL, wet="6 1/2"))
    assert notes(outcome(start, "fuel 1"), "unconfirmed")
    assert not notes(outcome(start, "jettison 1", "fuel 1"), "unconfirmed")
