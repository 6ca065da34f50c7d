"""Each Future earned and just missed, its effects, the War, and Werner's Star."""

# ruff: noqa: E501

from fractions import Fraction
from functools import partial

import pytest
from support import playing
from support.colonizing import ALL, HOME, anchored, points, remarks, rival, scored
from support.playing import held, ids, notes, outcome, play, refusal, stack

from hfplan.engine.core.presence import can
from hfplan.engine.modules.futures.definitions import FUTURES, key_of
from hfplan.engine.modules.futures.stars import stars_of
from hfplan.engine.modules.module_0.assembly import Assembly, seats
from hfplan.engine.plan.read import PlanFile, parse_plan
from hfplan.engine.plan.write import plan_text
from hfplan.files.errors import InputError
from hfplan.ship.abilities import Effect

game = partial(playing.game, modules=ALL, first="you")

MARS, EXIT, KREUTZ = "mars-arsia-mons-caves", "sol-oort-exit", "kreutz-sungrazer"
MERCURY = ["mercury-north-pole", "mercury-discovery-rupes"]
CALLISTO = ["callisto-valhalla", "callisto-asgard-ice-spires"]
# Enough to make any TW thruster operational.
SUPPORTS = [
    "superconducting adductor",
    "bubble membrane",
    "microtube array",
    "li heatsink fountain",
]
FRC = ["colliding frc", "penning trap", "pebble bed"]


def crewed(*cards, at="leo", **keys):
    return {"rocket": stack(at, "nasa", *cards, *SUPPORTS, **keys)}


def lab(at, site, card="tourism hotel", *aboard):
    return {"bernal": [anchored(at, card, *aboard)], "factories": site}


def comet(card, thrust):
    site = "comet-encke"
    mover = stack(site, thrusters=f"{thrust}x1", dry=8)  # a scout, so its net thrust is its base
    return {"leo": [card], "factories": site, "rocket": mover}


# For each Future: a position that earns it, its points, and the least change that loses it.
CASES = {
    "spacefaring": (crewed("zubrin-gdm") | lab("lco", CALLISTO, "sso dip"), 7, lab("lmo", [MARS, "mars-hellas"], "sso dip")),
    "mini-black-hole": (crewed("amat-initiated", at="chiron", isotope=10) | {"factories": "chiron"}, 10, crewed("amat-initiated", at="chiron", isotope=9)),
    "mass-beam": (crewed("dusty-plasma") | lab("io-r2", "io-loki-patera"), 7, lab("io-r2", "io-loki-patera", "tourism cycler")),
    "fusion-candle": (crewed("daedalus") | lab("neptune-despina-l1", "neptune-aerostat") | {"colonies": "triton-mahilani-plume"}, 14, {"colonies": [], "factories": ["neptune-aerostat", "triton-mahilani-plume"]}),
    "protium-fusion": (crewed("crossfire") | lab("phaethon-o1", "comet-phaethon"), 10, lab("icarus-o1", "icarus")),
    "enzmann-starship": (crewed(*FRC, "iceworms", "kaluga", "fission gcr cube 1", at=EXIT) | {"freighter": stack("leo", "fission gcr")}, 12, crewed(*FRC, "house of saud", "kaluga", "fission gcr cube 1", at=EXIT)),
    "lithiated-ammonia-ice-starship": (crewed("solem medusa", at=EXIT, tanks=6, isotope=4), 14, crewed("solem medusa", at=EXIT, tanks=5, isotope=4)),
    "terraform": (crewed("archimedes") | lab("lvo", "venus-aerostat-xity"), 8, lab("lmo", MARS)),
    "beehive-ark": (crewed("kests") | lab("encke-o1", "comet-encke"), 7, lab("wild-b1", "comet-wild-2")),
    "exoplanet-hunt": (crewed("fission gcr", at="sedna") | {"claims": "sedna"}, 12, {"claims": "pluto"}),
    "beanstalk": (crewed("d-nanotube") | {"elevators": ["geo", "phobos", "pluto"], "factories": MARS, "player": rival(factories="pluto")}, 6, {"elevators": ["phobos", "pluto"]}),
    "golden-apples": (crewed("z-pinch 3he", at=KREUTZ) | {"factories": KREUTZ}, 14, {"factories": [], "claims": KREUTZ}),
    "antimatter": (crewed("antiproton sail") | lab("icarus-o1", "icarus"), 10, lab("phaethon-o1", "comet-phaethon")),
    "star-wisp": (crewed("magnetic mirror beam", at="em-sunlens"), 11, crewed("magnetic mirror beam", at=EXIT)),
    "new-venus": (comet("wet-nano", 7), 12, comet("wet-nano", 6)),
    "supreme-cult": ({"leo": ["josephson"], "law": "authority", "delegates": "authority"}, 10, {"anarchy": True}),
    "artificial-consciousness": (lab("eureka-b1", "eureka") | {"rocket": stack("eureka", "renaissance man", "creeper neogen")}, 10, {"bernal": [HOME]}),
    "seti": ({"leo": ["blue goo"], "factories": ["achilles", "aeneas"]}, 10, {"factories": ["achilles", "hektor"]}),
    "secession": (lab("lmo", MARS, "tourism hotel", "new attica", "kaluga"), 7, lab("lmo", MARS, "tourism hotel", "new attica", "creeper neogen")),
    "soldiers-secession": (lab("lmo", [MARS, "mars-hellas"], "sso dip", "soldier caste", "kaluga"), 10, {"factories": "mars-hellas"}),
    "footfall": (comet("eugenic", 7), 10, {"factories": [], "claims": "comet-encke"}),
    "et-life": ({"leo": ["rental body"], "colonies": ["eureka", "toro"]}, 4, {"colonies": "eureka", "factories": "toro"}),
    "aerostat": ({"leo": ["alchemist"]} | lab("titan-o1", "titan-aerostat"), 14, {"factories": "titan-kraken-mare"}),
    "pan-sapiens": ({"leo": ["group mind"], "elevators": ["phobos", "pluto"], "factories": [MARS, "phobos", "pluto"], "glory": ["mars low", "ceres low"]}, 4, {"factories": [MARS, "pluto"], "player": rival(factories="phobos")}),
    "dyson-bubble": ({"leo": ["svalbard"], "factories": MERCURY[0], "player": rival(factories=MERCURY[1])}, 5, {"player": rival(claims=MERCURY[1])}),
    "submariner": ({"leo": ["iceworms"], "factories": ["ceres", "rhea", "dione"]}, 0, {"factories": ["ceres", "rhea", "vesta"]}),
    "tno": ({"leo": ["kaluga"], "factories": ["pluto", "sedna"]}, 12, {"factories": ["pluto", "oberon"]}),
    "uplift": (lab("lmo", MARS, "tourism hotel", "creeper neogen", "nasa") | {"aqua": 20}, 12, {"aqua": 19}),
}  # fmt: skip


def case(key, **change):
    return game(**(CASES[key][0] | change))


def earned(key, **change):
    return play(case(key, **change), f"future {key}")


def test_every_future_on_a_card_has_a_record_and_a_case():
    printed = [card for card in game().rules.catalogue if card.future]
    assert len(printed) == 7 + 7 + 18
    assert set(map(key_of, printed)) == set(FUTURES) == set(CASES)


@pytest.mark.parametrize("key", CASES)
def test_a_future_is_earned(key):
    assert "Ready" in remarks(case(key))
    state = earned(key)
    assert [star.key for star in stars_of(state, "you")] == [key]
    assert points(state, FUTURES[key].rule) == CASES[key][1]


@pytest.mark.parametrize("key", CASES)
def test_a_future_is_just_missed_and_the_score_says_why(key):
    state = case(key, **CASES[key][2])
    (violation,) = outcome(state, f"future {key}").violations
    assert violation.rule == FUTURES[key].rule
    lack = violation.message.partition(" needs ")[2]
    assert lack.lower() in remarks(state).lower()


def test_futures_need_all_three_modules():
    with pytest.raises(InputError, match="needs module 0"):
        playing.game(modules=[1, 2, "futures"])


@pytest.mark.parametrize(
    "rocket",
    [
        stack("leo", "levitated dipole", "nasa", *SUPPORTS),
        stack("leo", "dusty-plasma", "nasa"),
        stack("leo", "dusty-plasma", "smart pets", *SUPPORTS),
    ],
    ids=["unpromoted", "not operational", "no human"],
)
def test_the_card_and_a_human_attend(rocket):
    assert refusal(case("mass-beam", rocket=rocket), "future mass beam") == ["1D1a"]


def test_they_attend_at_the_place_that_the_card_names():
    tanks = {"outpost": [stack("chiron", isotope=10)]}
    assert refusal(case("mini-black-hole", **crewed("amat-initiated"), **tanks), "future") == [
        "1D1a"
    ]
    for key, card in (("exoplanet-hunt", "fission gcr"), ("golden-apples", "z-pinch 3he")):
        assert refusal(case(key, **crewed(card)), "future") == ["1D1a"]
        assert "is not at" in remarks(case(key, **crewed(card)))
        assert "must be there too" in remarks(case(key, **CASES[key][2]))


def test_a_thruster_away_from_its_futures_bernal_is_unconfirmed():
    assert "need not be at" in notes(outcome(case("mass-beam"), "future"), "unconfirmed")
    assert "need not be at" in remarks(case("mass-beam"))
    there = case("fusion-candle", **crewed("daedalus", at="neptune-despina-l1"))
    assert notes(outcome(there, "future"), "unconfirmed") == ""


def test_uplift_takes_a_promoted_bernal_that_is_not_anchored():
    def uplift(card):
        return case("uplift", bernal=[HOME, stack("lmo", card, "creeper neogen", "nasa")])

    assert refusal(uplift("tourism hotel"), "future") == []
    assert refusal(uplift("tourism cycler"), "future") == ["1D5n"]


def test_a_failed_roll_says_who_was_taken_to_run_the_risk():
    state = case("tno", leo=["kaluga", "nasa"])
    assert "NASA Astronauts ran" in notes(outcome(state, "future, roll 1"), "assumed")
    assert notes(outcome(state, "future by kaluga, roll 1"), "assumed") == ""


def test_an_independent_does_not_lobby_for_insurance():
    position = {"war": "on", "aqua": 1, "law": "honor", "delegates": ["honor", "honor", "centrist"]}
    assert refusal(game(**position), "event 4 insure you") == []
    assert refusal(game(**position, stars="secession"), "event 4 insure you") == ["Gl. War"]


def test_a_failed_roll_kills_the_human_and_spares_the_card():
    state = case("mass-beam", **crewed("dusty-plasma", at="io-r2"), aqua=4)
    assert outcome(state, "future").odds == Fraction(5, 6)
    assert outcome(state, "future, roll finao").odds == 1
    state = play(state, "future, roll 1")
    assert (stars_of(state, "you"), ids(held(state, "leo").cards)) == ([], ["nasa"])
    assert "dusty-plasma" in ids(held(state).cards)


def test_iceworms_try_once_for_free_and_survive():
    state = play(case("submariner"), "future, roll 1", "future, roll 2")
    assert (len(stars_of(state, "you")), state.turn.operations) == (1, ("future",))


def test_a_future_is_completed_once_and_outlasts_its_card():
    state = play(earned("mass-beam"), "end")
    assert refusal(state, "future mass beam") == ["1Db"]
    assert points(play(state, "discard dusty-plasma"), "1D3c") == 7
    bob = rival(factories="pluto", stars="beanstalk")
    assert refusal(case("beanstalk", player=bob), "future beanstalk") == ["1Db"]
    assert refusal(case("soldiers-secession", stars="new attica"), "future secession") == ["1Db"]


def test_an_ad_astra_exit_takes_the_whole_stack_without_a_felony():
    state = earned("enzmann-starship")
    assert held(state) is None
    assert ids(state.decks["colonist"][-2:]) == ["house-of-saud", "transorbital-railworkers"]
    assert state.rules.free_cubes(state, "you") == 6


def test_manifest_destiny():
    def at(site, card):
        return game(rocket=stack(site, card, "nasa"), player=rival(claims=site))

    assert refusal(at("sedna", "fission gcr"), "jump") == []
    assert refusal(at("sedna", "fission-heated steam"), "jump") == ["G4"]
    assert refusal(at("pluto", "fission gcr"), "jump") == ["G4"]
    defended = "set bob.rocket.cards = spacex; bob.rocket.at = sedna"
    assert refusal(at("sedna", "fission gcr"), defended, "jump") == ["1D1c"]


def test_example_1d1c_ten_turns_of_isotope_at_enceladus():
    state = game(rocket=stack("enceladus", "solem medusa"), factories="enceladus")
    assert held(play(state, *["refuel, isotope", "end"] * 10)).fuel_tanks == 10


def test_example_1d2b_the_exoplanet_hunt_lasts_as_long_as_the_claim():
    """The example gives 14 VP, and the card 12."""
    state = earned("exoplanet-hunt")
    assert "In the rulebook, it is worth 14 VP" in remarks(state)
    state = play(state, "abandon claim at sedna")
    assert points(state, "1D4c") == 0
    assert "scores nothing without a claim" in remarks(state)


def test_example_1d4g_the_star_wisp_needs_the_big_cube_by_the_card():
    lens = "neutrino-sunlens"
    fleet = {"freighter": stack("leo", "magnetic mirror beam"), "mobile_factory": {"at": lens}}
    state = game(**fleet, rocket=stack(lens, "nasa"))
    assert "1D4g" in refusal(state, "future")
    state = play(state, f"bigcube to {lens}", "future")
    assert points(state, "1D4g") == 6
    assert points(play(state, "bigcube to leo"), "1D4g") == 0


def test_the_dyson_bubble_is_counted_when_it_is_earned():
    assert points(play(earned("dyson-bubble"), f"abandon factory at {MERCURY[0]}"), "1D5j") == 5


def test_a_moved_comet_and_venus_lose_their_tokens():
    sites = ["comet-encke", "venus-aerostat-xity"]
    assert scored(earned("new-venus", factories=sites)).total == 12


def test_lasting_effects_on_ships():
    assert can(game(stars="mass beam"), "you", Effect.MASS_BEAM)
    state = game(stars="golden apples", year=7, rocket=stack("sol-mercury-l1", "dumbo"))
    assert held(play(state, "event 6, flare 6"))
    state = game(stars=["antimatter", "protium fusion"], hand="dense plasma", factories="hydra")
    assert held(play(state, "refuel, isotope"), "outpost 1").isotope == 4


def test_lasting_effects_on_colonies_and_the_market():
    state = game(stars=["spacefaring", "submariner"], bernal=[HOME])
    assert (state.rules.colonist_limit(state, "you"), points(state, "M2b")) == (2, 2 + 12)
    state = game(stars="tno", leo=["malcolm", "ion drive"], factories="ceres")
    assert play(state, "homestead").turn.operations == ()
    state = game(stars="artificial consciousness", hand=["dumbo", "nerva"], leo=["ion drive"])
    assert play(state, "sell dumbo, nerva, ion drive").aqua("you") == 3 + 3 + 10


def test_seti_gives_one_inspiration_and_one_homestead():
    state = earned("seti", leo=["blue goo", "malcolm", "ion drive"])
    assert refusal(state, "inspire", "homestead achilles settler malcolm") == []
    assert refusal(state, "inspire", "inspire") == ["1D5d"]
    assert refusal(state, "end", "inspire") == ["1D5d"]


def test_the_supreme_cult_keeps_its_delegates_and_gathers_the_disks():
    delegates = ["authority", "freedom"]
    state = earned("supreme-cult", year=12, legacy="honor", delegates=delegates, aqua=1)
    state = play(state, "lobby freedom", "legacy unity")
    assert (seats(state, "you"), state.part(Assembly).legacy) == (delegates, ("authority",) * 2)
    assert points(play(state, "set delegates = unity, unity, unity"), "1D5b") == 0


def test_uplift_costs_20_and_makes_robots_human():
    state = earned("uplift", hand="babbage")
    assert (state.aqua("you"), state.player.hand) == (0, ())
    assert state.rules.is_human(state, state.rules.catalogue.find("smart pets"))


def at_war(**position):
    return game(**{"war": "on", "year": 3, "aqua": 9, "hand": "dumbo", **position})


@pytest.mark.parametrize("line", ["fundraise", "research nerva", "sell dumbo", "boost dumbo"])
def test_the_war_closes_earth(line):
    assert refusal(at_war(), line) == ["Gl. War"]


def test_the_war_runs_to_the_end_of_its_season_and_comes_once():
    state = play(earned("secession", year=5), "end")
    assert ids(play(state, "grant nerva").player.hand) == ["cermet-nerva-fission"]
    state = play(state, "end")
    assert refusal(state, "grant nerva") == ["Gl. War"]
    assert not state.rules.at_war(earned("footfall", war="over"))


def test_independents_and_loyalists():
    position = {"delegates": "honor", "leo": ["malcolm", "ion drive"], "factories": "ceres"}
    loyal, free = at_war(**position), at_war(**position, stars="secession")
    assert play(loyal, "lobby honor").aqua("you") == 9
    assert (refusal(loyal, "homestead"), refusal(free, "homestead")) == (["Gl. War"], [])
    assert refusal(free, "lobby honor") == ["Gl. War"]
    housed = at_war(stars="secession", bernal=[HOME])
    assert (refusal(housed, "grant nerva"), refusal(housed, "unanchor", "grant nerva")) == (
        ["Gl. War"],
        [],
    )


def test_the_war_suspends_profit_privileges_finao_and_glory():
    state = at_war(bernal=[HOME], rocket=stack("deimos", "nasa"), player=rival(claims="deimos"))
    assert play(state, "end", "end").aqua("you") == 9
    assert not can(state, "you", Effect.LAUNCH_FEES)
    assert refusal(state, "jump") == []
    assert not play(state, "glory", "set rocket.at = leo").glory["mars"].high
    assert refusal(case("tno", war="on", aqua=4), "future, roll finao") == ["Gl. War"]


def test_a_game_that_ends_in_war_has_low_prices_and_no_politics():
    position = {"year": 84, "years": 84, "factories": "vesta", "delegates": "freedom"}
    state = play(at_war(**position, player=rival()), "end", "end")
    assert (points(state, "M2b"), points(state, "O7a")) == (2, 0)
    assert points(play(at_war(**position), "end"), "M2b") == 8


def test_score_says_what_is_missing_and_where(cli, tmp_path):
    plan = tmp_path / "plan.toml"
    plan.write_text('modules = [0, 1, 2, "futures"]\nleo = "blue goo"\nfactories = "achilles"\n')
    assert "Jupiter's Trojans. Would serve: Tithonus" in cli(f"score {plan}").words
    (future,) = cli(f"score {plan} --json").json["players"][0]["futures"]
    (missing,) = future["missing"]
    assert (future["future"], len(missing["places"])) == ("seti", 7)


def test_an_unpromoted_card_shows_its_future_too():
    assert "promoted at a type S colony or a lab" in remarks(game(hand="levitated dipole"))


def test_the_card_command_tells_a_future(cli):
    told = cli("card fission gcr").words
    assert "a claim of yours on Sedna" in told
    assert "worth 14 VP" in told


def test_the_example_plan_earns_its_future(cli):
    assert cli("check examples/futures.toml").status == 0
    assert "Beanstalk Future (1D4d)" in cli("score examples/futures.toml").words


werner = partial(playing.game, modules=[1, 2, "futures", "werners-star"])


def test_werners_star_is_a_solitaire_of_72_years():
    assert werner(setup=True, crew="nasa").last_year == 72
    with pytest.raises(InputError, match="at most"):
        werner(crew="nasa", player=rival())


def test_example_1fb_research_costs_an_aqua_a_card():
    state = play(werner(aqua=2), "research hall effect, bonus cascade photovoltaic")
    assert (state.aqua("you"), len(state.player.hand)) == (0, 2)
    assert play(state, "end", "sell hall effect").aqua("you") == 3


def test_werner_wins_by_a_tw_future_and_loses_by_dying():
    state = werner(**CASES["mass-beam"][0])
    assert "Werner needs a TW thruster's Future" in remarks(state)
    assert "is won" in remarks(play(state, "future"))
    assert "is lost" in remarks(play(state, "future, roll 1", "end", "future"))
    assert "Werner needs" in remarks(werner(stars="tno"))
    political = partial(werner, modules=[*ALL, "werners-star"], stars="mass beam")
    assert "needs freedom" in remarks(political())
    assert "is won" in remarks(political(delegates="freedom"))


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ('elevators = "ceres"', "marks no elevator"),
        ('stars = ["tno", "kaluga"]', "given twice"),
        ('stars = "beenstalk"', "Did you mean beanstalk"),
        ('hand = "malcolm"', "never in a hand"),
        ('mobile_factory = { at = "lmo" }', "needs a promoted freighter"),
        ('bernal = { at = "geo", anchored = true }', "no Bernal card"),
        ('delegates = "honour"', "honor"),
    ],
)
def test_a_fault_in_a_modules_key_gives_its_line(keys, cause):
    with pytest.raises(InputError, match=f"line 3.*{cause}"):
        parse_plan(f'modules = [0, 1, 2, "futures"]\naqua = 1\n{keys}\n')


BOOK = {"house": ["book-futures"]}
CUBE_AT_SUNLENS = crewed("magnetic mirror beam") | {"mobile_factory": [{"at": "neutrino sunlens"}]}


@pytest.mark.parametrize("key", [key for key in CASES if FUTURES[key].rulebook])
def test_a_difference_from_the_rulebook_is_said_whatever_the_outcome(key):
    said = FUTURES[key].rulebook
    assert said in remarks(case(key))
    assert said in remarks(earned(key))
    assert said in notes(outcome(case(key), f"future {key}, roll 1"), "did")
    (violation,) = outcome(case(key, **CASES[key][2]), f"future {key}").violations
    assert said in violation.mend
    assert "book-futures" in violation.mend


def test_a_star_that_only_the_rulebook_would_score_names_the_difference():
    position = CUBE_AT_SUNLENS | {"stars": "star wisp"}
    assert points(game(**position), "1D4g") == 0
    assert "It would then score 6 VP, not 0." in remarks(game(**position))
    assert points(game(**position, **BOOK), "1D4g") == 6


def test_by_the_rulebook_any_cube_earns_the_star_wisp():
    assert refusal(game(**CUBE_AT_SUNLENS), "future star wisp") == ["1D4g"]
    assert points(play(game(**CUBE_AT_SUNLENS, **BOOK), "future star wisp"), "1D4g") == 6


def test_by_the_rulebook_the_exoplanet_hunt_is_worth_14():
    assert points(earned("exoplanet-hunt", **BOOK), "1D4c") == 14


@pytest.mark.parametrize("key", ["terraform", "beehive-ark", "antimatter"])
def test_by_the_rulebook_the_freighter_is_at_the_bernal(key):
    assert refusal(case(key, **BOOK), f"future {key}") == ["1D1a"]
    position = CASES[key][0]
    there = position["rocket"] | {"at": position["bernal"][0]["at"]}
    assert points(earned(key, rocket=there, **BOOK), FUTURES[key].rule) == CASES[key][1]


def test_by_the_rulebook_the_black_hole_takes_its_tanks():
    assert held(earned("mini-black-hole")).isotope == 10
    assert held(earned("mini-black-hole", **BOOK)).isotope == 0


def test_by_the_rulebook_only_the_freighters_beanstalk_counts_elevators():
    three = {"factories": [MARS, "phobos"], **BOOK}  # and the rival's on Pluto: on two elevators
    state = earned("beanstalk", **three)
    assert points(state, "1D4d") == 6
    assert points(parse_plan(plan_text(PlanFile(state))).start, "1D4d") == 6
    colonist = {"rocket": stack("leo", "martian assembly"), "bernal": [HOME]}
    assert points(earned("beanstalk", **three, **colonist), "1D4d") == 9


def test_by_the_rulebook_a_comet_takes_the_supports_and_keeps_its_tokens():
    cards = "dumbo", "pebble bed", "bubble membrane"
    position = {"rocket": stack("comet-encke", *cards, tanks=1), "bernal": [HOME]}
    by_card, by_book = (earned("footfall", **position, **house) for house in ({}, BOOK))
    assert len(held(by_card).cards) == 2
    assert ids(held(by_book).cards) == ["bubble-membrane"]  # the afterburn does the cooling
    assert points(by_card, "M2b") + 8 == points(by_book, "M2b")  # the comet's stock


def test_by_the_rulebook_both_secessions_are_one():
    assert refusal(case("soldiers-secession", **BOOK), "future secession") == ["1D5e"]
    promoted = lab("lmo", MARS, "tourism hotel", "soldier caste", "kaluga")
    assert points(earned("soldiers-secession", **promoted, **BOOK), "1D5e") == 7
