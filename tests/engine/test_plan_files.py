"""Plan files: reading, checking, writing, and the two commands."""

import json
import subprocess
import sys
import tomllib
from fractions import Fraction
from pathlib import Path

import jsonschema
import pytest
from support.playing import checked, game, held, ids, play, refusal, stack
from support.small_maps import SAMPLE

from hfplan.engine.action import parse_action
from hfplan.engine.plan.read import parse_plan, read_plan
from hfplan.engine.plan.schema import build_schema, shipped_schema
from hfplan.engine.plan.write import plan_text
from hfplan.files.errors import InputError

ROOT = Path(__file__).parents[2]
EXAMPLES = ROOT / "examples"
PLANS = [
    path
    for path in sorted(EXAMPLES.glob("**/*.toml"))
    if "[[turn]]" in path.read_text("utf-8") and not path.name.startswith("alien")
]
HALL = ("hall-effect", "cascade-photovoltaic")
PAIR = [{"name": "ann", "crew": "un"}, {"name": "bob", "crew": "nasa"}]


def faults(verdict):
    return [(violation.turn, violation.rule) for violation in verdict.violations]


def test_the_short_example_is_legal(cli):
    result = cli("check --json", EXAMPLES / "deimos.toml")
    assert (result.status, result.json["legal"], result.json["violations"]) == (0, True, [])
    # Rad-hardness 1 at net thrust 2 survives a belt on 1 to 3; size 1 is claimed on a 1.
    assert result.json["odds"] == pytest.approx(3 / 6 * 1 / 6)
    assert result.json["turns"][1]["position"]["player"][0]["claims"] == ["deimos"]


def test_the_illegal_example_gives_each_fault_with_its_place(cli):
    result = cli("check --json", EXAMPLES / "illegal.toml")
    found = [(v["turn"], v["line"], v["rule"]) for v in result.json["violations"]]
    assert (result.status, found) == (1, [(1, 11, "H6a"), (2, 14, "D1b"), (3, 17, "I7")])
    words = cli("check", EXAMPLES / "illegal.toml").words
    assert "Turn 1, line 11: move to ceres" in words
    assert "does not exceed size 6" in words


def test_the_whole_game_is_scored(cli):
    assert cli("check", EXAMPLES / "whole-game.toml").status == 0
    score = cli("score --json", EXAMPLES / "whole-game.toml").json
    # Ann: disk, cube, dome and stock 8. Bob: disk, rocket and Mars glory 2.
    assert [(p["name"], p["total"]) for p in score["players"]] == [("Ann", 11), ("Bob", 4)]
    assert (score["game_over"], score["leaders"]) == (True, ["Ann"])
    words = cli("score", EXAMPLES / "whole-game.toml").words
    assert "Ann wins." in words
    assert "Unconfirmed: The high sides" in words


def test_scoring_an_illegal_plan_says_so(cli):
    result = cli("score", EXAMPLES / "illegal.toml")
    assert (result.status, "Not legal" in result.words) == (1, True)


def test_the_shipped_schema_is_current(cli):
    assert shipped_schema() == build_schema(), "Run python -m hfplan.engine.plan.schema"
    assert cli("check --schema").out == shipped_schema()


@pytest.mark.parametrize("path", PLANS, ids=lambda path: path.name)
def test_an_example_fits_the_schema_and_survives_rewriting(path):
    plan = read_plan(path)
    text = plan_text(plan)
    for each in (path.read_text("utf-8"), text):
        jsonschema.validate(tomllib.loads(each), json.loads(shipped_schema()))
    again = parse_plan(text, str(path))
    assert (again.start, again.turns, again.setup) == (plan.start, plan.turns, plan.setup)


@pytest.mark.parametrize(
    "text",
    [
        'rules = "colonization"\ncrew = "esa"\nbernal = { at = "geo", ersatz = true }',
        'rules = "colonization"\ncrew = "esa"\noutpost = { at = "geo", ersatz = true }',
        'modules = [2]\nbernal = { at = "geo", cards = "geo elevator bernal", anchored = true }',
    ],
)
def test_every_editions_marks_fit_the_schema_and_survive_saving(text):
    start = parse_plan(text).start
    saved = plan_text(parse_plan(text))
    jsonschema.validate(tomllib.loads(saved), json.loads(shipped_schema()))
    assert parse_plan(saved).start == start and any(s.marks for s in start.stacks.values())


def test_a_name_that_ends_in_a_full_stop_ends_its_sentence(cli, tmp_path):
    (tmp_path / "plan.toml").write_text('modules = [2]\nrocket = ["siren"]')
    assert "Siren Cybernautics Inc. Dry 3" in cli("check", tmp_path / "plan.toml").words


def test_a_win_by_the_tie_break_says_so(cli):
    words = cli("score", EXAMPLES / "diamonds.toml").words  # 16 each; gems 7 against 5
    assert "bob wins, on the tie-break: the most points in gems (iH3)." in words


def test_the_schema_refuses_an_unknown_key():
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate({"rocket": {"cargoes": 1}}, json.loads(shipped_schema()))


def test_the_docs_give_every_action(cli):
    docs = (ROOT / "docs" / "plans.md").read_text("utf-8").replace("\\|", "|")
    usages = [action["usage"] for action in cli("check --actions --json").json["actions"]]
    assert [usage for usage in usages if f"`{usage}`" not in docs] == []


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("aqua = 1\nhnad = []", 2, "Did you mean hand?"),
        ("aqua = -1", 1, "greater than or equal to 0"),
        ("version = 3\nwhatever = 1", 1, "Upgrade hfplan"),
        ('aqua = 1\nrules = "chess"', 2, "no rulebook"),
        ("aqua = 1\nmodules = [9]", 2, "no module"),
        ('aqua = 1\nmap = "nowhere.hfmap"', 2, "no map"),
        ('hand = [\n"dumbo",\n"timberwind"]', 3, "twice"),
        ('hand = ["nasa"]', 1, "not a patent"),
        ('[rocket]\ncards = "hall effect"\nwet = 1', 3, "less than dry mass 2"),
        ('[rocket]\ncards = "hall efect"', 2, "Did you mean Hall Effect?"),
        ('[[outpost]]\ncards = "dumbo"\ntanks = 1', 3, "cannot hold loaded fuel"),
        ('claims = "geo"', 1, "not a site"),
        ('name = "to"', 1, "will not do as a name"),
        ('[[player]]\ncrew = "nasa"\n[[player]]\ncrew = "isro"', 4, "twice"),
        ('[[turn]]\ndo = [\n"income",\n"bost dumbo"]', 4, "Did you mean boost?"),
        ('[[turn]]\ndo = "move geo"', 2, "Write: move"),
        ('[[turn]]\ndo = "prospect, roll 7"', 2, "from 1 to 6"),
        ('[[turn]]\ndo = ["end", "income"]', 2, "already ended"),
        ('[[turn]]\nplayer = "zed"', 2, "no player"),
        ('[[turn]]\ndo = "research thruster"', 2, "Name the card"),
        ('[[turn]]\ndo = "set aqau = 3"', 2, "Did you mean aqua?"),
    ],
)
def test_bad_input_names_its_line_and_mend(cli, tmp_path, text, line, words):
    (tmp_path / "p.toml").write_text(text)
    result = cli("check", tmp_path / "p.toml")
    assert (result.status, result.out) == (2, "")
    assert f"p.toml, line {line}" in result.words
    assert words in result.words


@pytest.mark.parametrize(
    "line",
    [
        "move via geo, lmo to deimos with 7x2,afterburn=1,solar, afterburn, roll 3 ? finao",
        "move to ceres with hall-effect using cascade-photovoltaic, landing powered, finao",
        "boost hall-effect, qu-tube light to rocket",
        "transfer all, 2 fuel from outpost 2 to you's rocket, glitch 3",
        "research thruster, bid 0, you 1, winner you, bonus penning-trap",
        "set rocket.cards = dumbo, 3x1,solar; rocket.wet = 8 1/2",
    ],
)
def test_a_line_prints_as_it_reads(line):
    assert str(parse_action(line, game())) == line


def test_lines_are_read_forgivingly():
    state = game()
    assert parse_action("  MOVE  via GEO,to Deimos ,Afterburn", state) == parse_action(
        "move via geo to deimos, afterburn", state
    )


def test_faults_do_not_cascade():
    turns = (
        ["boost hall effect, cascade photovoltaic, met steamer", "fuel 1", "move to geo"],
        ["move to deimos", "prospect"],
        ["refuel", "income"],
    )
    verdict = checked(*turns, aqua=9, hand=list(HALL))
    assert faults(verdict) == [(1, "I4"), (1, "H5d"), (3, "D1b")]


def test_what_follows_an_action_that_made_no_sense_is_withheld():
    verdict = checked(["load dumbo", "fuel 1"], ["income", "income"], aqua=1)
    assert (faults(verdict), verdict.withheld) == ([(1, "G1"), (2, "D1b")], 1)


def test_a_senseless_sale_hides_no_fault_on_the_map():
    verdict = checked(["sell nasa", "fuel 3", "move to lmo"], rocket=stack("leo", *HALL))
    assert (faults(verdict)[0], verdict.withheld) == ((1, "I3"), 1)
    assert (1, "H5c") in faults(verdict)


def test_no_module_is_imported_unless_a_plan_names_it():
    code = "import sys, hfplan.engine.assembly as a; a.assemble(); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout
    assert "hfplan.engine.core" in loaded
    assert "engine.modules." not in loaded
    assert "engine.editions." not in loaded


def test_quick_start():
    start = game(setup=True, modules=["quick-start"], player=PAIR)
    assert [start.aqua(name) for name in start.players] == [2, 0]
    for lines in (
        ["income"],
        ["event 1"],
        ["pick dumbo", "pick mass driver"],
        ["pick dumbo", "cash dumbo"],
    ):
        assert refusal(start, *lines) == ["V1c"]
    state = play(
        start, "pick hall effect", "end", "end", "set year = 12", "pick dumbo", "cash dumbo"
    )
    assert (state.aqua("ann"), ids(state.player.hand)) == (3, ["hall-effect"])
    assert refusal(state, "end", "end", "income") == []
    assert refusal(state, "end", "end", "pick mass driver") == ["V1c"]


def test_a_lasting_fault_is_reported_once():
    outposts = [stack(place, water=1) for place in ("geo", "lmo", "sso")]
    assert faults(checked([], [], [], outpost=outposts)) == [(1, "E3")]


def test_turn_order():
    ann, bob = {"player": "ann"}, {"player": "bob"}
    assert faults(checked(ann, bob, ann, bob, player=PAIR)) == []
    assert faults(checked(ann, bob, bob, ann, ann, bob, player=PAIR)) == [(3, "D")]
    assert faults(checked(bob | {"year": 5}, ann | {"year": 5}, player=PAIR)) == [(2, "D")]


@pytest.mark.parametrize(
    ("change", "rule"),
    [
        ({"player": [{"name": "ann"}]}, "C2"),
        ({"player": [PAIR[0] | {"hand": "dumbo"}]}, "C3"),
        ({"player": [PAIR[0] | {"aqua": 6}]}, "C5"),
        ({"first": "bob"}, "C8"),
        ({"year": 2}, "C"),
    ],
)
def test_setup_is_enforced(change, rule):
    assert faults(checked(setup=True, player=[PAIR[0] | {"aqua": 8}, PAIR[1]], first="ann")) == []
    assert faults(checked(**{"setup": True, "player": PAIR} | change)) == [(0, rule)]


def test_a_position_cannot_use_more_cubes_than_there_are():
    sites = ["eros", "toro", "ivar", "nyx", "nereus", "oljato", "eureka"]
    assert (faults(checked(factories=sites)), faults(checked(factories=sites[1:]))) == (
        [(0, "B8")],
        [],
    )


def test_waypoints_must_leave_one_sensible_way():
    start = game(rocket=stack("lmo", "nasa", tanks=3))
    with pytest.raises(InputError, match=r"via mars-p2 \(0 burns, 1 hazard\) or via mars-d1"):
        play(start, "move to arsia mons")
    assert held(play(start, "move via mars-d1 to arsia mons")).fuel_steps == 19 - 8
    # With no fuel only the aerobrake will do.
    assert refusal(game(rocket=stack("lmo", "nasa")), "move to arsia mons") == []


def test_set_overrides_the_position():
    start = game(hand=list(HALL), player=[PAIR[1]], first="you")
    line = "set rocket.cards = hall effect, nasa; rocket.at = ceres; rocket.wet = 8 1/2"
    state = play(
        start, "income", line, "set bob's aqua = 7", "set year 9", "set outpost 2.water = 3"
    )
    assert (held(state).at, held(state).wet, state.year) == ("ceres", Fraction(17, 2), 9)
    assert (ids(state.player.hand), state.aqua("bob")) == (["cascade-photovoltaic"], 7)
    assert (held(state, "outpost 2").water, refusal(state, "income")) == (3, ["D1b"])
    assert held(play(state, "set rocket = none")) is None


def test_a_plan_names_its_map_and_cards_beside_it(cli, tmp_path):
    (tmp_path / "sample.hfmap").write_text(SAMPLE, encoding="utf-8")
    (tmp_path / "mine.toml").write_text(
        '[[thruster]]\nspectral = "C"\n'
        'white = { name = "Kettle", mass = 1, rad = 9, triangle = "4x1" }'
    )
    text = 'map = "sample.hfmap"\ncard_files = "mine.toml"\nhouse = "flyby-once"\n'
    text += '[rocket]\ncards = "kettle"\ntanks = 1\n[[turn]]\ndo = "move to low orbit"'
    (tmp_path / "p.toml").write_text(text)
    assert "Rocket at Low orbit: Kettle" in cli("check", tmp_path / "p.toml").words
