"""The planning commands under the other rulebooks."""

import io
import json
import re
from importlib.resources import files
from pathlib import Path

import pytest

from hfplan.rulebook.editions import EDITIONS
from hfplan.rulebook.lookup.book import rulebook

SHIPS = {
    "diamonds": ["--card sail", "--card 3x1 --isofuel 1"],
    "hf1": ["--card 'hall effect' --tanks 1", "--as freighter --factory deimos"],
    "colonization": ["--card 'photon heliogyro' --tanks 3 --factory ceres", "--as freighter"],
}
QUESTIONS = [
    "route leo deimos --max-turns 6",
    "route leo ceres --max-turns 2",
    "route ceres leo --max-turns 3",
    "land ceres",
    "land encke --year 1",
    "land enceladus",
    "ship --at ceres",
    "reach leo --max-turns 2",
]


def answer(cli, line):
    return json.loads(cli(line, "--json").out)


def cited(text):
    """The rules in brackets. A grid square follows a place; these shapes are no squares."""
    return set(
        re.findall(r"\(((?:[12][A-Z]\d+[a-z]?|i?[A-Z]\d*[a-z]|i[A-Z]\d|\w+\.[\w.]+))\)", text)
    )


@pytest.mark.parametrize(("rules", "ship"), [(r, s) for r, ships in SHIPS.items() for s in ships])
def test_only_the_editions_own_rules_are_cited(cli, rules, ship):
    own = {record.id for record in rulebook(rules).records()}
    outcomes = [cli(f"{question} --rules {rules} {ship}") for question in QUESTIONS]
    outcomes += [cli(f"site {place} --rules {rules}") for place in ("mars", "encke", "cycler")]
    assert {outcome.status for outcome in outcomes} <= {0, 1}
    text = " ".join(" ".join(outcome.out for outcome in outcomes).split())
    assert cited(text) and cited(text) <= own
    assert "Aqua" not in text and "FINAO" not in text
    reasons = answer(cli, f"route ceres leo --max-turns 1 --rules {rules} {ship}")["reasons"]
    assert reasons and {reason["rule"] for reason in reasons} <= own


@pytest.mark.parametrize("rules", list(SHIPS))
def test_every_rule_that_a_move_can_break_is_mapped(rules):
    """Short ids such as H5 look like grid squares in the output, so the source is read too."""
    edition = EDITIONS[rules]
    sources = [
        *files("hfplan.engine.movement").iterdir(),
        files("hfplan.planning.routes") / "diagnosis.py",
        files("hfplan.planning.routes") / "shortfall.py",
    ]
    text = "".join(each.read_text() for each in sources if each.name.endswith(".py"))
    used = set(re.findall(r'"([12]?[A-N]\d+[a-z]?)"', text))
    cannot_arise = {"2B2c", "H2a"}  # of HF4's Bernals, and of isotope in the living rules
    cannot_arise |= {"H10"} if not edition.belts else set()
    cannot_arise |= {"B7h"} if not edition.seasons else set()
    assert used - cannot_arise <= set(edition.citations)


@pytest.mark.parametrize(
    ("trip", "steps", "turns"),
    [
        pytest.param("leo mjolnir --card sail --via geo", 0, 2, id="iE1g"),
        pytest.param("leo deimos --card sail --via geo", 0, 2, id="iE1j"),
        pytest.param("geo deimos --card sail", 0, 1, id="iE1l"),
        pytest.param("geo 'mars flyby' --card 3x1", 1, 1, id="iE3a"),
        pytest.param("leo ceres --card 3x1 --via 'mars flyby'", 7, 3, id="iE6"),
    ],
)
def test_the_trips_of_space_diamonds(cli, trip, steps, turns):
    routes = answer(cli, f"route {trip} --rules diamonds --max-turns {turns}")["routes"]
    assert routes and routes[0]["fuel_steps"] <= steps


def test_isofuel_is_spent_only_where_it_gains(cli):
    def spent(trip):
        route = answer(cli, f"route {trip} --rules diamonds --isofuel 2 --prefer turns")["routes"][
            0
        ]
        return route["turns"], sum(move["isofuel"] for move in route["moves"])

    assert spent("geo deimos --card sail") == (1, 0)
    assert spent("leo deimos --card sail --max-hazards 0") == (1, 1)


def test_with_no_jettison_a_full_ship_cannot_get_light_enough(cli):
    trip = "route leo geo --thruster 1x1 --dry 4 --wet 12 --rules"
    assert answer(cli, f"{trip} colonization")["routes"][0]["moves"][0]["jettison"] == 7
    assert not answer(cli, f"{trip} hf1")["routes"]


def test_fuel_finds_a_load_although_a_full_strip_cannot_move(cli):
    loads = answer(cli, "fuel leo geo --thruster 1x1 --dry 4 --rules hf1")
    assert loads["tanks"] == 1


@pytest.mark.parametrize(
    ("place", "signed"),
    [
        *[("mercury", 7), ("venus aerostat", 3), ("mars", 3), ("ceres", 5.5), ("hertha", 3)],
        *[("encke", 4), ("aeneas", 6), ("achilles", 5), ("callisto", 8), ("enceladus", 7)],
    ],
)
def test_no_signpost_of_the_poster_is_exceeded(cli, place, signed):
    # At two steps a burn, a half lander burn is one step.
    ship = "--thruster 15x2 --dry 1 --wet 8 --rules colonization"
    assert answer(cli, f"route leo '{place}' {ship}")["routes"][0]["fuel_steps"] <= 2 * signed


def test_a_players_card_replaces_its_stand_in(cli, tmp_path):
    cards = tmp_path / "cards.toml"
    face = 'name = "Hall Effect", mass = 3, rad = 5, triangle = "4x1"'
    cards.write_text(f'version = 1\n[[thruster]]\nspectral = "C"\nwhite = {{ {face} }}\n')
    ship = answer(cli, f"ship --rules hf1 --card 'hall effect' --cards '{cards}'")
    assert (ship["dry"], ship["thrusters"][0]["net_thrust"]) == (3, 5)
    assert not any("Hall Effect" in note for note in ship["notes"])
    assert cli("ship --card 'hall effect' --cards", cards).status == 2


def test_stand_ins_are_named(cli):
    notes = " ".join(answer(cli, "ship --rules hf1 --card 'hall effect' --tanks 1")["notes"])
    assert "Stand-in figures for Hall Effect" in notes and "fuel strip" in notes
    assert not answer(cli, "ship --rules hf1 --as freighter")["notes"]


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        ("--rules diamonds --card 4x2", "dry mass of the 4x2 rocket is not known"),
        ("--rules diamonds --card 'hall effect'", "no spacecraft of Space Diamonds"),
        ("--rules diamonds --card sail --tanks 2", "a sail has no fuel"),
        ("--rules diamonds --card sail --powersat", "no meaning in Space Diamonds"),
        ("--rules diamonds --card sail --isofuel 10", "from 0 to 9"),
        ("--rules hf1 --thruster 3x1 --dry 2 --isofuel 1", "no meaning"),
    ],
)
def test_what_an_edition_lacks_is_refused(cli, options, complaint):
    outcome = cli(f"ship {options}")
    assert outcome.status == 2 and complaint in outcome.err


@pytest.mark.parametrize(
    "trip",
    [
        "leo deimos --rules diamonds --card sail",
        "leo ceres --rules diamonds --card 3x1 --wet 4",
        "leo ceres --rules hf1 --card 'hall effect' --tanks 5",
        "leo deimos --rules hf1 --as freighter --cargo 1 --factory deimos",
        "leo deimos --rules colonization --thruster 5x1 --dry 4 --tanks 3",
    ],
)
def test_a_saved_route_is_a_legal_plan(cli, tmp_path, trip):
    plan = tmp_path / "plan.toml"
    assert cli(f"route {trip} --save-plan", plan).status == 0
    checked = cli("check", plan)
    assert checked.status == 0, checked.out + checked.err


# What each edition has no such thing as.
FOREIGN = {
    "diamonds": r"Aqua|WT|FINAO|Powersat|jettison if|season\b|worst belt|Belt\b|wet mass 1\b",
    "hf1": r"Aqua|FINAO|Powersat|[Nn]et thrust|jettison if|season\b|blue|worst belt|Belt\b",
    "colonization": r"Aqua|FINAO|Powersat|[Gg]litch",
}
ROCKETS = {
    "diamonds": "--card sail",
    "hf1": "--thruster 3x1 --dry 4 --tanks 2 --powersat",
    "colonization": "--thruster 3x1 --dry 4 --tanks 2 --powersat",
}


@pytest.mark.parametrize("rules", list(FOREIGN))
@pytest.mark.parametrize(
    "question",
    [
        "route leo deimos --best-year --max-turns 3",
        "fuel leo deimos --max-turns 3",
        "land ceres",
        "table --to ceres --to deimos --max-turns 4",
        "table --landing --to ceres --columns leave,why",
    ],
)
def test_no_other_editions_words_are_used(cli, rules, question):
    outcome = cli(f"{question} --rules {rules} {ROCKETS[rules]}")
    assert outcome.out and not re.findall(FOREIGN[rules], " ".join(outcome.out.split()))


def test_a_table_finds_a_load_although_a_full_strip_cannot_move(cli):
    # Two burns at a step each, and a tank on dry mass 4 is three steps.
    table = cli("table --to geo --thruster 1x1 --dry 4 --rules hf1 --columns tanks --format csv")
    assert table.status == 0 and "GEO,1," in table.out


def test_a_table_gives_a_rocket_of_space_diamonds_its_starting_fuel(cli):
    out = cli("table --to geo --card 3x1 --rules diamonds").out
    assert "wet mass 8" in out and re.search(r"GEO +2 +1 +0", out)  # iE1g: the Cycler and GEO


def test_a_ship_that_cannot_jettison_is_told_to_start_lighter(cli):
    # Thrust 1 moves as a scout, which ends at wet mass 8, and not as a transport.
    (reason,) = answer(cli, "route leo geo --thruster 1x1 --dry 4 --wet 12 --rules hf1")["reasons"]
    assert reason["mend"] == "Start with 4 tanks, at wet mass 8."


def test_a_free_short_cut_through_a_lander_burn_is_pointed_out(cli):
    def warned(trip):
        route = answer(cli, f"route {trip} --rules hf1 --thruster 3x1 --dry 2 --tanks 5")["routes"]
        return route[0]["fuel_steps"], any("cuts through" in w for w in route[0]["warnings"])

    assert warned("leo earth-luna-l1") == (1, True)  # by HEO, and round GEO
    assert warned("leo earth-luna-l1 --avoid luna-d1") == (2, False)
    assert warned("leo earth-luna-l1 --house lander-burns") == (2, False)
    assert warned("leo aristarchus") == (1 + 9, False)


def test_the_best_stack_is_priced_in_the_editions_money_and_names_its_stand_ins(cli):
    out = cli("ship --best leo deimos --rules hf1 --card 'solar moth' --card dumbo").out
    assert " WT, " in out and "Aqua" not in out and "Stand-in figures" in out


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        ("--rules diamonds --card sail", "deals each player one spacecraft"),
        ("--rules hf1 --card 'solar moth' --card compulsator", "no supports"),
    ],
)
def test_a_hand_that_the_edition_cannot_deal_is_refused(cli, options, complaint):
    outcome = cli(f"ship --best leo deimos {options}")
    assert outcome.status == 2 and complaint in outcome.err


@pytest.mark.parametrize(("rules", "sees"), [("hf1", True), ("colonization", False)])
def test_a_raygun_sees_through_a_lander_burn_only_in_2010(cli, rules, sees):
    # Colonization: no burn but a hazard may lie between. The 2010 map has no such burn at all.
    ship = f"--rules {rules} --card 'neutral beam' --thruster 3x1 --dry 6 --tanks 2"
    ship += " --card compulsator" * (rules == "colonization")
    table = cli(f"table --to earth-luna-l1 --to sol-mars-l2 {ship} --columns prospect --format csv")
    assert f"Earth-Luna L1,{int(sees)}" in table.out
    assert "Sol-Mars L2,0.166667" in table.out  # Deimos, of size 1, with nothing between


def test_a_push_factorys_burn_is_accounted_for(cli):
    trip = "route leo geo --rules colonization --as freighter --factory venus --verbose"
    assert "a push factory allows 1 more burn" in cli(trip).out


GAME_OF_2010 = Path(__file__).parents[2] / "examples" / "hf1.toml"


def test_a_games_freighter_cube_flies_from_the_year_after_its_production(cli):
    # The game stops in year 14, whose operation made the freighter. Moves come before that.
    found = cli("route leo --stack freighter --json --game", GAME_OF_2010).json
    assert found["routes"][0]["moves"][0]["year"] == 15
    assert (
        "Freighter with a load of 2"
        in cli("ship --stack freighter --cargo 2 --game", GAME_OF_2010).out
    )
    assert cli("ship --stack freighter --game", GAME_OF_2010).status == 0


def test_next_flies_a_freighter_cube(cli, tmp_path, monkeypatch):
    game = tmp_path / "game.toml"
    game.write_bytes(GAME_OF_2010.read_bytes())
    lines = "route leo --stack freighter --max-hazards 0\nnext\nnext\n"
    monkeypatch.setattr("sys.stdin", io.StringIO(lines))
    outcome = cli("play", game)
    assert outcome.status == 0, outcome.err
    assert "there already" in cli("route leo --stack freighter --game", game).out


def test_plain_burns_blame_the_size_and_not_the_fuel(cli):
    out = cli("table --to ceres --net-thrust 3 --rules hf1").out
    assert "does not exceed size 6" in out and "Load" not in out


@pytest.mark.parametrize(("rules", "flies"), [("hf4", True), ("colonization", False)])
def test_only_hf4s_push_gives_solar_power_at_neptune(cli, rules, flies):
    """The poster allows no solar power there, and ESA's beam is only +1 thrust."""
    ship = f"--thruster 12x1,solar,push --dry 4 --wet 8 --powersat --rules {rules}"
    route = cli(f"route nereid 'neptune flyby' {ship}")
    summary = cli(f"ship --at nereid {ship}")
    assert (route.status == 0, "no sunlight" not in summary.words) == (flies, flies)
    assert flies or "a push" not in route.words + summary.words


@pytest.mark.parametrize(
    ("trip", "warning"),
    [
        ("himalia leda", None),
        ("phoebe 'saturn flyby'", "in the Saturn zone, without a push factory"),
        ("phoebe 'saturn flyby' --factory 'io loki'", None),
        ("miranda 'uranus flyby' --factory 'io loki'", "in the Uranus zone, even with a push"),
    ],
)
def test_a_route_warns_of_a_solar_generator_beyond_its_range(cli, tmp_path, trip, warning):
    cards = tmp_path / "cards.toml"
    face = 'name = "Strong", mass = 1, rad = 9, triangle = "12x1", needs = "electric"'
    cards.write_text(f'[[thruster]]\nspectral = "C"\nwhite = {{ {face} }}\n')
    ship = f"--cards '{cards}' --card strong --card 'cascade photovoltaic' --wet 8"
    [route, *_] = answer(cli, f"route {trip} {ship} --rules colonization")["routes"]
    said = [text for text in route["warnings"] if "Z.Push" in text]
    assert [warning in text for text in said] == [True] * bool(warning)


@pytest.mark.parametrize("question", ["route leo deimos", "land deimos", "reach leo"])
def test_with_no_ship_space_diamonds_advises_its_own(cli, question):
    outcome = cli(f"{question} --rules diamonds")
    assert outcome.status == 2 and "--card sail" in outcome.err and "hall" not in outcome.err


def test_a_tour_takes_its_rocket_as_a_route_does(cli):
    assert answer(cli, "tour --card 3x1") == answer(cli, "tour --thruster 3x1")
