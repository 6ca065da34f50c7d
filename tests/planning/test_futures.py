"""Plans for Futures, each put through the checker from the very position given."""

# ruff: noqa: E501

import json
from fractions import Fraction
from functools import partial
from pathlib import Path

import pytest
from support import playing
from support.colonizing import ALL, HOME, anchored, rival
from support.playing import stack

import hfplan
from hfplan.api.futures import rank_futures
from hfplan.api.missions import plan_mission
from hfplan.engine.modules.futures.definitions import FUTURES
from hfplan.engine.modules.futures.stars import stars_of
from hfplan.planning.plans.saving import plan_file

TESTS = Path(__file__).parents[1]
EXAMPLE = TESTS.parent / "examples" / "futures-held.toml"

game = partial(playing.game, modules=ALL, first="you", year=40, years=84, crew="nasa", aqua=12)

MARS, PULSED, COOLING = "mars-arsia-mons-caves", "superconducting adductor", "microtube array"
TUG = ["crossfire", PULSED]  # a TW thruster that burns next to nothing
WORKS = ["tungsten resistojet", "cvd molding", "radioisotope stirling"]


def rocket(at, *cards, tanks=4):
    return {"rocket": stack(at, *cards, tanks=tanks, grade="isotope")}


def tug(at, *cards):
    return rocket(at, *TUG, *cards)


WITH_HOME = {"bernal": [HOME]}  # which allows one colonist (2Ca)


# For each Future, a position that is still some errands short of it.
POSITIONS = {
    "spacefaring": rocket("lco", "zubrin-gdm", PULSED, COOLING, "bubble membrane", "nasa", *WORKS) | {"factories": "callisto-valhalla", "claims": "callisto-asgard-ice-spires", "bernal": [anchored("lco", "sso dip")]},
    "mini-black-hole": rocket("flora", "amat-initiated", PULSED, COOLING, "nasa", tanks=8) | {"factories": ["flora", "chiron"]},
    "mass-beam": rocket("lmo", "dusty-plasma", COOLING, "bubble membrane") | {"leo": ["nasa"], "colonies": "io-loki-patera"} | {"bernal": [anchored("io-r2", "l2 collimator")]},
    "fusion-candle": rocket("neptune-despina-l1", "daedalus", PULSED, COOLING, "bubble membrane", "nasa") | {"factories": "triton-mahilani-plume", "colonies": "neptune-aerostat", "bernal": [anchored("neptune-despina-l1", "tourism cycler")]},
    "protium-fusion": tug("leo", "nasa", "tourism hotel", "radioisotope stirling") | {"factories": "comet-phaethon"},
    "enzmann-starship": rocket("leo", "colliding frc", PULSED, "penning trap", "pebble bed", COOLING, "bubble membrane") | {"leo": ["iceworms", "kaluga"], "freighter": stack("deimos", "fission gcr"), "bernal": [anchored("lmo", "tourism hotel")], "factories": ["deimos", MARS]},
    "lithiated-ammonia-ice-starship": rocket("hertha", "solem medusa", PULSED, "nasa", tanks=7) | {"factories": "hertha"},
    "terraform": {"freighter": stack("hygiea", "inflatable solar"), "colonies": ["hygiea", "venus-aerostat-xity"], "bernal": [anchored("lvo", "tourism cycler")]} | tug("leo", "nasa"),
    "beehive-ark": {"freighter": stack("leo", "kests"), "leo": ["nasa"], "factories": "comet-encke"} | tug("leo", "tourism hotel", "radioisotope stirling"),
    "exoplanet-hunt": {"hand": ["fission-heated steam"], "colonies": "hertha"} | tug("hertha", "nasa"),
    "beanstalk": {"freighter": stack("lmo", "d-nanotube"), "elevators": ["geo", "pluto"], "factories": [MARS, "pluto"]} | tug("leo", "nasa"),
    "golden-apples": tug("leo", "z-pinch 3he", "nasa", *WORKS),
    "antimatter": {"freighter": stack("leo", "antiproton sail"), "leo": ["nasa"], "factories": "flora"} | tug("leo", "tourism hotel", "radioisotope stirling"),
    "star-wisp": {"freighter": stack("leo", "magnetic mirror beam")} | tug("leo", "nasa"),
    "new-venus": WITH_HOME | rocket("leo", "solem medusa", PULSED, "wet-nano") | {"factories": "comet-encke"},
    "artificial-consciousness": tug("leo", "renaissance man", "creeper neogen") | {"factories": "eureka", "bernal": [anchored("eureka-b1", "tourism hotel")]},
    "seti": WITH_HOME | tug("leo", "blue goo", *WORKS) | {"factories": "achilles", "claims": "aeneas"},
    "secession": tug("leo", "new attica", "kaluga") | {"colonies": MARS, "bernal": [HOME, anchored("lmo", "tourism cycler")]},
    "soldiers-secession": {"factories": [MARS, "mars-hellas", "eureka"], "bernal": [anchored("eureka-b1", "diplomatic lab"), stack("sol-mars-l4", "tourism cycler", "radioisotope stirling", "soldier caste", "kaluga", tanks=10)]},
    "footfall": WITH_HOME | rocket("leo", "solem medusa", PULSED, "eugenic", *WORKS) | {"claims": "comet-encke"},
    "et-life": WITH_HOME | tug("leo", "nasa") | {"leo": ["rental body"], "colonies": "eureka", "factories": "toro"},
    "aerostat": WITH_HOME | tug("leo", "tourism hotel", "radioisotope stirling") | {"leo": ["alchemist"], "factories": "venus-aerostat-xity"},
    "pan-sapiens": WITH_HOME | {"leo": ["group mind"], "elevators": ["pluto"], "factories": [MARS, "pluto"], "claims": "phobos"} | tug("leo", *WORKS),
    "dyson-bubble": WITH_HOME | rocket("leo", "solem medusa", PULSED, "svalbard", *WORKS) | {"claims": "mercury-north-pole", "player": rival(factories="mercury-discovery-rupes")},
    "submariner": WITH_HOME | tug("leo", "iceworms", *WORKS) | {"factories": ["rhea", "dione"]},
    "tno": WITH_HOME | tug("pluto", "kaluga", *WORKS) | {"factories": "pluto"},
    "uplift": tug("leo", "creeper neogen", "nasa") | {"colonies": MARS, "bernal": [anchored("lmo", "tourism cycler")]},
}  # fmt: skip


def earned(key, state, goals="", **options):
    """The plan for a Future. The checker must pass it, from this position and with this Bank."""
    result = plan_mission(f"{goals}future {key}", state, **options)
    assert result.plan, result.refusal
    assert result.plan.start == state
    verdict = hfplan.check_plan(plan_file(result.plan))
    assert verdict.legal, verdict.violations
    assert [star.key for star in stars_of(verdict.open_state, "you")] == [key]
    assert not result.complete
    return result.plan


def lacks(key, state, **options):
    result = plan_mission(f"future {key}", state, **options)
    assert result.plan is None
    return " ".join(each.message for each in result.refusal.reasons)


def verbs(plan):
    return [action.verb for actions in plan.actions.values() for action in actions]


def test_only_the_cult_is_beyond_flying():
    assert FUTURES.keys() - POSITIONS.keys() == {"supreme-cult"}
    assert "authority as the active law" in lacks("supreme-cult", game(leo=["josephson"]))


@pytest.mark.parametrize("key", POSITIONS)
def test_each_future_is_earned_by_flying(key):
    assert earned(key, game(**POSITIONS[key])).moves


@pytest.mark.parametrize("key", ["mini-black-hole", "terraform", "star-wisp", "footfall"])
def test_the_rulebooks_futures_are_earned_too(key):
    earned(key, game(**POSITIONS[key], house=["book-futures"]))


def test_example_1d1c():
    """The Orion is promoted, and a factory on Enceladus spends 10 turns on its M isotope."""
    orion = rocket("deimos", "mini-mag orion", PULSED, COOLING, "nasa", *WORKS, tanks=0)
    plan = earned(
        "lithiated-ammonia-ice-starship", game(**orion, colonies="deimos", claims="enceladus")
    )
    errands = [
        (step.verb, step.place) for step in plan.steps if step.verb not in ("move", "fundraise")
    ]
    assert errands[:-1] == [
        ("promote", "deimos"),
        ("industrialize", "enceladus"),
        *[("refuel", "enceladus")] * 10,
    ]
    assert "exit" in plan.start.board[plan.end].tags


def test_a_colony_is_founded_for_the_promotion():
    position = {
        "hand": ["poodle steam"],
        "elevators": ["geo", "phobos", "pluto"],
        "factories": [MARS, "pluto"],
    }
    plan = earned("beanstalk", game(**position, **tug("leo", "nasa", *WORKS)))
    order = [
        verb for verb in verbs(plan) if verb in ("prospect", "industrialize", "colonize", "promote")
    ]
    assert order == ["prospect", "industrialize", "colonize", "promote"]


def test_a_rocket_is_boosted_from_the_hand_after_years_of_earning():
    hand = ["hall effect", "cascade photo"]
    state = game(
        **WITH_HOME,
        aqua=0,
        hand=hand,
        leo=["nasa", "rental body"],
        colonies="toro",
        factories="eureka",
    )
    plan = earned("et-life", state)
    assert verbs(plan).index("fundraise") < verbs(plan).index("move")


def test_the_epic_hazard_is_bought_off_only_if_that_is_preferred():
    state = game(**WITH_HOME, leo=["blue goo"], factories=["achilles", "aeneas"], aqua=0)
    figures = {prefer: earned("seti", state, prefer=prefer) for prefer in ("turns", "safety")}
    assert {prefer: (p.turns, p.aqua, p.known_odds) for prefer, p in figures.items()} == {
        "turns": (1, 0, Fraction(5, 6)),
        "safety": (5, 4, 1),  # four years of 1 Aqua each pay for FINAO
    }


def test_limits_hold_for_the_whole_plan():
    state = game(**POSITIONS["exoplanet-hunt"])
    assert earned("exoplanet-hunt", state, aqua=0).aqua == 0
    assert "and there are 3" in lacks("exoplanet-hunt", state, max_turns=3)
    assert "and there are 2" in lacks(
        "exoplanet-hunt", game(**POSITIONS["exoplanet-hunt"], year=83)
    )


def test_other_goals_may_come_first():
    plan = earned("seti", game(**POSITIONS["seti"]), "land on deimos, ")
    assert [(step.goal, step.place) for step in plan.steps if step.goal is not None] == [
        (0, "deimos"),
        (1, "aeneas"),
    ]


def test_isotope_in_an_outpost_is_loaded_and_not_made_again():
    starship = rocket("hertha", "solem medusa", PULSED, "nasa", tanks=0)
    state = game(**starship, factories="hertha", outpost=[stack("hertha", isotope=12)])
    assert earned("lithiated-ammonia-ice-starship", state).moves[0].year == state.year


def test_the_gw_thruster_is_produced_and_fuelled_for_a_long_flight():
    cards = {"hand": ["dense plasma"], "freighter": stack("deimos", "fission gcr")}
    water_rocket = stack("deimos", "nasa", PULSED)
    plan = earned("exoplanet-hunt", game(**cards, rocket=water_rocket, factories="deimos"))
    assert plan.moves[-1].flight.activation.thruster.deck == "gw-thruster"


def test_an_independent_unanchors_the_home_bernal():
    assert verbs(earned("footfall", game(**POSITIONS["footfall"])))[-2:] == ["future", "unanchor"]


def test_a_rivals_claim_and_a_bust_are_respected():
    position = POSITIONS["exoplanet-hunt"]
    for change in ({"busted": "sedna"}, {"player": rival(claims="sedna")}):
        assert "busted or taken" in lacks("exoplanet-hunt", game(**position, **change))


@pytest.mark.parametrize(
    ("goals", "modules", "words"),
    [
        ("future tno", ALL, "You hold SETI"),
        ("future setti", ALL, "seti"),
        ("future seti, return", ALL, "last goal"),
        ("future seti", [1, 2], "a game with Futures"),
    ],
)
def test_a_future_that_cannot_be_meant_is_an_error(goals, modules, words):
    with pytest.raises(hfplan.InputError, match=words):
        plan_mission(
            goals, game(leo=["blue goo"], modules=modules, years=84 if modules == ALL else 60)
        )


def test_the_futures_held_are_ranked_by_years_with_the_engines_points():
    state = game(**POSITIONS["tno"], leo=["blue goo", "josephson"], colonies=["achilles", "aeneas"])
    seti, *_, cult = ranking = rank_futures(state)
    assert [each.name for each in ranking[:2]] == ["SETI", "TNO"]
    assert (seti.years, seti.points, seti.site) == (1, 10, "leo")  # 1D5d
    assert cult.plan is None
    assert cult.lacks


def test_the_late_game(cli):
    """Sedna can just be reached in time, and the Zubrin's purple side has no generator."""
    outcome = cli("future --json --game", str(TESTS / "session" / "version-1" / "game-late.toml"))
    hunt, spacefaring = json.loads(outcome.out)["futures"]
    assert (hunt["site"], hunt["points"]) == ("sedna", 12)
    assert hunt["years"] <= 41
    assert "needs a pulsed generator" in spacefaring["lacks"][0]["message"]


def test_a_plan_is_saved_checked_and_drawn(cli, tmp_path):
    saved, picture = tmp_path / "plan.toml", tmp_path / "plan.svg"
    files = ("--game", str(EXAMPLE), "--save-plan", str(saved), "--picture", str(picture))
    assert "a quicker or cheaper one may exist" in cli("mission future lithiated", *files).words
    assert "Futures: Lithiated" in cli("check", str(saved)).words
    assert picture.exists()
