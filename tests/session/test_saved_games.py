"""A saved game outlives corrected rules, and a hand edit still takes effect.

The games in version-1 were saved by hfplan 0.1.0, in seeded random play or to meet a rule that
has since been corrected. positions.json has the position at which that release opened each.
Neither is ever rewritten.
"""

import json
import os
import shutil
from pathlib import Path

import pytest

from hfplan.engine.assembly import assemble
from hfplan.engine.plan.check import check_plan
from hfplan.engine.plan.checkpoint import Point, digest
from hfplan.engine.plan.read import parse_plan
from hfplan.engine.plan.save import position
from hfplan.session.game import parse_game, read_game
from hfplan.session.saving import GameText

RELEASED = Path(__file__).parent / "version-1"
POSITIONS = json.loads((RELEASED / "positions.json").read_text())


@pytest.fixture
def correct_income(monkeypatch):
    """correct_income() stands for a later release in which income is 5 Aqua."""
    income = assemble().action_table["income"]
    return lambda: monkeypatch.setattr(income, "apply", lambda _, draft: draft.earn(draft.me, 5))


def comparable(data):
    """Without what 0.1.0 left unsaid: some notes on the turn under way, and `tanks = 0`."""
    data = json.loads(json.dumps(data).replace(', "tanks": 0', ""))
    turn = data.pop("this_turn", {})
    new = ("activated ", "unanchored ", "decommissioned ", "free epic hazard")
    if used := [mark for mark in turn.pop("used", ()) if not mark.startswith(new)]:
        turn["used"] = used
    return data | ({"this_turn": turn} if turn else {})


def aqua(file):
    return read_game(str(file)).state.aqua("you")


def edit(file, old, new):
    assert old in file.read_text()
    file.write_text(file.read_text().replace(old, new, 1))


@pytest.mark.parametrize("name", POSITIONS)
def test_a_game_of_version_1_opens_where_it_was_left(name):
    game = read_game(str(RELEASED / name))
    assert comparable(position(game.state)) == comparable(POSITIONS[name])
    migrated = parse_game(GameText.of(game).whole(game), name)
    assert (migrated.plan.version, migrated.state) == (2, game.state)
    assert all(each.load() == game.reached for each in migrated.plan.checkpoints)
    assert migrated.plan.checkpoints or not game.plan.turns


def test_the_migration_spells_out_what_has_changed_meaning(play, file):
    shutil.copy(RELEASED / "signs.toml", file)
    assert play("set aqua +1").status == 0
    turns_alone = parse_plan(file.read_text().partition("[saved]")[0])
    assert check_plan(turns_alone).state.aqua("you") == aqua(file) == 5


def test_a_position_that_a_correction_would_alter_is_kept_from_then_on(play, file, cli):
    shutil.copy(RELEASED / "corrected.implants.toml", file)
    assert play("set aqua +1").status == 0
    assert aqua(file) == 3  # 0.1.0 halved the FINAO, which left 2
    assert "goes on from the position saved here" in cli("check", file).words


def test_score_at_the_prompt_counts_the_position_that_is_shown(play, file):
    shutil.copy(RELEASED / "corrected.implants.toml", file)
    assert "with 3 Aqua" in play("score").words  # as 0.1.0 said, with the next turn's 1 (2B3d)


def test_a_plan_typed_with_no_version_has_todays_meaning(file):
    file.write_text('aqua = 5\n[[turn]]\ndo = ["set aqua +2"]\n')
    assert aqua(file) == 7


def test_the_digest_never_changes():
    data = {"version": 2, "Year": 1, "turn": [{"year": 1, "do": ["income", "end"]}]}
    assert digest(data, Point(1, 1)) == "678940e7b2335ef5"


def test_a_corrected_rule_does_not_alter_a_saved_position(play, file, cli, correct_income):
    play("income", "end", "income")
    correct_income()
    assert aqua(file) == 2
    assert cli("check --json", file).json["position"]["player"][0]["aqua"] == 2
    play("end", "income", "end")
    assert aqua(file) == 7
    edit(file, '    "end",\n]\n\n[saved]', '    "set aqua +1",\n]\n\n[saved]')
    assert aqua(file) == 8  # the first two incomes stay as they were played


def test_a_game_that_breaks_a_rule_opens_and_says_so_once(play, file, cli):
    file.write_text('rocket = ["nasa"]\n[[turn]]\ndo = ["income", "income"]\n')
    asked = cli("ship --game", file)
    assert asked.status == 0 and "line 3: a past turn breaks a rule" in asked.words
    outcome = play("status", "end", "status")
    assert (outcome.status, outcome.err.count("(D1b)"), aqua(file)) == (0, 1, 2)
    assert play("end").err == cli("ship --game", file).err == ""
    assert cli("check", file).status == 1


def test_a_past_action_that_has_become_unclear_is_passed_over(play, file):
    file.write_text('[[turn]]\ndo = ["set hand = cascade", "income"]\n')
    outcome = play("end")
    assert (outcome.status, aqua(file)) == (0, 1)
    assert '"cascade" could be' in outcome.words


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("year = 1\n", "year = 1\naqua = 10\n", 12),
        ('"income",', "", 1),
        ("aqua = 2", "aqua = 30", 30),
        ('"income",\n]', '"income", "set aqua +4"]', 6),
        ('["income"]\n', '["income"]\n# mine\n[[turn]]\ndo = "income"\n', 3),
    ],
    ids=["the start", "a past turn", "the saved position", "one more action", "one more turn"],
)
def test_a_hand_edit_takes_effect_and_stays(play, file, old, new, expected):
    play("income", "end", "income")
    edit(file, old, new)
    assert aqua(file) == expected
    assert play("end", "income").status == 0
    assert aqua(file) == expected + 1
    assert ("# mine" in file.read_text()) == ("# mine" in new)


def test_a_comment_or_another_layout_is_no_edit(play, file, correct_income):
    play("income")
    correct_income()
    edit(file, 'do = [\n    "income",\n]', "Do = 'income' # my first")
    assert aqua(file) == 1


def test_a_slip_in_the_saved_position_names_its_line(play, file):
    play("income")
    edit(file, "aqua = 1", "aqa = 1")
    line = file.read_text().splitlines().index("aqa = 1") + 1
    assert f'line {line}: the key "aqa" is unknown. Did you mean aqua?' in play("status").words


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_a_file_that_was_not_utf8_is_copied_before_it_is_rewritten(play, file, encoding):
    old = "# Zo\u00eb\u2019s game\naqua = 3\n".encode(encoding)
    file.write_bytes(old)
    assert "game.toml.bak is the old file" in play("income", "end").words
    assert [each.read_bytes() for each in file.parent.glob("*.bak*")] == [old]
    assert file.read_text("utf-8").startswith("# Zo\u00eb\u2019s game\n")


def test_smart_quotes_in_the_file_do_not_stop_a_save(play, file):
    file.write_text("[[turn]]\ndo = [\u201cincome\u201d]\n", "utf-8")
    assert (play("end", "income").status, aqua(file)) == (0, 2)


@pytest.mark.parametrize("locked_out", ["file", "folder"])
def test_a_read_only_game_can_be_looked_at(play, file, monkeypatch, locked_out):
    file.write_text("aqua = 3\n")
    if locked_out == "file":
        file.chmod(0o444)
    else:  # a folder's mode would not stop root

        def refuse(*_, **__):
            raise PermissionError(13, "Permission denied")

        monkeypatch.setattr("filelock.FileLock.acquire", refuse)
    looked = play("status", "score")
    assert looked.status == 0 and "3 Aqua" in looked.out
    assert "is read-only. Nothing was changed" in play("income").words
    assert (file.read_text(), os.listdir(file.parent)) == ("aqua = 3\n", ["game.toml"])
