"""The commands, and files as players get them wrong."""

import ast
import subprocess
import sys
from importlib.resources import files
from pathlib import Path

import pytest
from support.alien import game_text

from hfplan import alien
from hfplan.alien.notation import read_action
from hfplan.alien.words import player_index

EXAMPLE = Path(__file__).parents[2] / "examples" / "alien.toml"
DUMMIES = EXAMPLE.with_name("alien-dummy.toml")


@pytest.fixture
def file(tmp_path):
    def write(text):
        (tmp_path / "game.toml").write_text(text)
        return tmp_path / "game.toml"

    return write


def test_check_gives_the_state_after_each_turn(cli):
    answer = cli("alien check --json", EXAMPLE)
    assert (answer.status, answer.json["legal"], answer.json["violations"]) == (0, True, [])
    red = answer.json["turns"][0]["state"]["players"][0]
    assert (red["fuel"], red["ore"], red["hub"]) == (5, 2, 6)
    assert "Red plays next." in cli("alien check", EXAMPLE).out


def test_a_violation_has_its_turn_action_line_and_mend(cli, file):
    text = EXAMPLE.read_text().replace("ore = 2", "ore = 1")
    answer = cli("alien check --json", file(text))
    (found,) = answer.json["violations"]
    assert (answer.status, found["turn"], found["rule"]) == (1, 2, "colony-constructor")
    assert found["action"] in text.splitlines()[found["line"] - 1]
    assert found["mend"] == "Get 1 ore more first."
    assert found["message"] in cli("alien check", file(text)).words
    assert "turn 2 is illegal" in cli("alien score", file(text)).err


def test_a_turn_out_of_order_is_one_violation(cli, file):
    text = 'next = "Blue"\n' + EXAMPLE.read_text()
    assert [v["rule"] for v in cli("alien check --json", file(text)).json["violations"]] == ["turn"]


def test_a_planned_way_can_be_added_to_the_file(cli, file):
    ways = cli("alien plan --roll 2,2,5 --json", EXAMPLE).json["ways"]
    for way in ways[::30]:
        turn = f'[[turn]]\nroll = "2 2 5"\nactions = {way["actions"]}'
        answer = cli("alien check --json", file(EXAMPLE.read_text() + turn))
        assert answer.json["turns"][-1]["state"]["players"][0]["points"] == way["points"]
    text = cli("alien plan --roll 2,2,5", EXAMPLE)
    assert f"{len(ways) - 20} more" in text.out
    assert "Left out:" in text.out
    assert max(map(len, text.out.splitlines())) <= 80


def test_score_itemises(cli):
    blue, red = cli("alien score --json", EXAMPLE).json["scores"]
    assert ([item["points"] for item in blue["items"]], red["points"]) == ([3, 1, 1, 1, 1], 2)
    assert "Blue leads on points." in cli("alien score", EXAMPLE).out


def test_a_seed_repeats_a_dummys_roll(cli):
    rolls = [cli(f"alien dummy --json --seed {seed}", DUMMIES).json["roll"] for seed in (1, 1, 2)]
    assert rolls[0] == rolls[1] != rolls[2]


def test_the_numbering_is_said_to_be_inferred_and_can_be_replaced(cli, file):
    assert "inferred" in cli("alien dummy --roll 4,4,1", DUMMIES).out
    text = files("hfplan.alien.data").joinpath("d10.toml").read_text()
    swapped = (
        text.replace("Lem Badlands", "@").replace("Pohl Foothills", "Lem").replace("@", "Pohl")
    )
    answer = cli("alien dummy --roll 4,4,1", DUMMIES, "--numbering", file(swapped))
    assert "Pohl Foothills" in answer.out
    assert "inferred" not in answer.out
    doubled = file(text.replace("Pohl Foothills", "Lem"))
    assert "Pohl Foothills has no number" in cli("alien dummy", DUMMIES, "--numbering", doubled).err


@pytest.mark.parametrize(
    ("question", "rule"),
    [
        ("lunar-mine", "lunar-mine"),
        ("Raiders' Outpost", "raiders-outpost"),
        ("can I put a 2 on the mine if there is a 5", "lunar-mine"),
        ("who wins a tie", "scoring"),
        ("what does the repulser field do", "repulsor-field"),
    ],
)
def test_rule(cli, question, rule):
    assert cli("alien rule --json", question).json["answers"][0]["rule"] == rule


def test_the_contents_take_a_line_for_each_rule(cli):
    rules = cli("alien rule --list --json").json["contents"]
    assert len(cli("alien rule --list").out.splitlines()) == 1 + len(rules)


def test_rule_says_no_to_another_game(cli):
    answer = cli("alien rule --json", "aerobrake hazard")
    assert (answer.status, answer.json["answers"]) == (1, [])


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Dock at the Solar Converter with 5, 3", "solar 5 3"),
        ("MINE 3,4,5", "mine 3 4 5"),
        ("lunar mine 3 and r4", "mine 3 r4"),
        ("colony constructor 4-4-4 -> van vogt", "constructor 4 4 4 on Van Vogt Mountains"),
        ("Booster Pod 3", "use booster on 3"),
        ("gravity: lower 3, raise 4", "use gravity lower 3 raise 4"),
        (
            "raid 1 2 3, steal 1 ore, 1 fuel from blue, 2 fuel from P 2",
            "raid 1 2 3 take 1 fuel and 1 ore from Blue, 2 fuel from P 2",
        ),
        ("use cannon on P 2 2 3, blue 4 at the mine", "use cannon on P 2 2, P 2 3, Blue 4 at mine"),
        (
            "raid 1 2 3 take 1 ore from Max and Ann, 3 fuel from Blue",
            "raid 1 2 3 take 1 ore from Max and Ann, 3 fuel from Blue",
        ),
        ("use cannon on max and ann 2 at mine", "use cannon on Max and Ann 2 at mine"),
        ("discard 2 fuel", "drop 2 fuel"),
        ("launch colony on lem", "launch on Lem Badlands"),
    ],
)
def test_actions_in_players_words(typed, meant):
    assert str(read_action(typed, player_index(["Blue", "P 2", "Max and Ann"]))) == meant


@pytest.mark.parametrize(
    ("position", "words"),
    [
        ({"red": {"feul": 1}}, "Did you mean fuel?"),
        ({"red": {"cards": "boster"}}, "Did you mean Booster Pod?"),
        ({"red": {"cards": "city"}, "display": ["city"]}, "only 1 copy"),
        ({"red": {"cards": ["decoy", "decoy"]}}, "at most one copy"),
        ({"red": {"colonies": ["lem"] * 9}}, "only 8 colonies"),
        ({"red": {"colonies": "he"}}, "Heinlein Plains or Herbert Valley"),
        ({"red": {"relic": True}}, "Burroughs Desert bonus"),
        ({"red": {"docked": "solar 1 2 3 4"}}, "more ships docked"),
        ({"red": {"docked": "market 1 1"}, "blue": {"docked": "market 2 2"}}, "too few ports"),
        ({"red": {"dummy": True}}, "two humans and two dummies"),
        ({"red": {"name": "BLUE"}}, "different name"),
        ({"red": {"name": ""}}, "no letter or digit"),
        ({"dummies": ({}, {}), "turns": ["1 2 3; hub 1 2 3"] * 2}, "falls to Green, a dummy"),
        ({"dummies": ({}, {}), "next": "Green", "turns": ["4 4 1 2"]}, "1 d10 too many"),
        ({"dummies": ({"fuel": 1}, {})}, "does not apply to a dummy"),
        ({"turns": ["1 2 7"]}, "not a list of ships"),
        ({"turns": ["1 2 3; soler 1"]}, "Did you mean solar?"),
        ({"turns": ["1 1 1; constructor 1 1 1"]}, "constructor 1 1 1 on Lem"),
        ({"turns": ["1 1 1; use decoy"]}, "works by itself"),
    ],
)
def test_a_bad_file_is_told_where_and_why(cli, file, position, words):
    answer = cli("alien check", file(game_text(**position)))
    assert (answer.status, answer.out) == (2, "")
    assert words in answer.err
    assert "game.toml, line " in answer.err


@pytest.mark.parametrize(
    ("line", "path", "words"),
    [
        ("plan --roll 2,2", EXAMPLE, "3 ships to roll"),
        ("plan --roll 2,2,5", DUMMIES, "is a dummy"),
        ("dummy", EXAMPLE, "no dummy players"),
        ("dummy --roll 1,2,11", DUMMIES, "three d10s"),
        ("dummy --roll 4,4,1,2", DUMMIES, "1 d10 too many"),  # no Repulsor Field, so no re-roll
        ("dummy --player blue", DUMMIES, "is a human"),
    ],
)
def test_a_bad_question(cli, line, path, words):
    answer = cli(f"alien {line}", path)
    assert answer.status == 2
    assert words in answer.err


def test_listing_the_commands_does_not_load_the_companion():
    code = "import sys, hfplan.cli.commands.alien; sys.exit('hfplan.alien' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_the_companion_shares_only_files_rules_and_prose():
    trees = (ast.parse(path.read_text()) for path in Path(alien.__file__).parent.rglob("*.py"))
    imports = {n.module for t in trees for n in ast.walk(t) if isinstance(n, ast.ImportFrom)}
    shared = ("hfplan.alien", "hfplan.files", "hfplan.rulebook", "hfplan.report.prose")
    assert not [
        name for name in imports if name.startswith("hfplan") and not name.startswith(shared)
    ]
