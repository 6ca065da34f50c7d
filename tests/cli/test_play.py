"""The prompt, fed from a pipe."""

import io
import random
import shutil
from pathlib import Path

import pytest

from hfplan.engine.assembly import edition_names
from hfplan.engine.plan.check import check_plan
from hfplan.engine.plan.read import read_plan
from hfplan.engine.plan.save import position
from hfplan.files.errors import InputError
from hfplan.report.game import FIRST_LINES
from hfplan.session.answers import Answers
from hfplan.session.game import Refused, read_game
from hfplan.session.session import Session

EXAMPLES = Path(__file__).parents[2] / "examples"
BARE = "set rocket 3x1; dry 4; wet 8"
CARDS = "set rocket hall effect, cascade photovoltaic, nasa; tanks 6; aqua 9"
TO_GEO = "move to geo with hall effect"  # net thrust 2 through a belt; the generator has rad-hard 1


@pytest.fixture
def file(tmp_path):
    return tmp_path / "game.toml"


@pytest.fixture
def play(cli, file, monkeypatch):
    def call(*lines, options=""):
        monkeypatch.setattr("sys.stdin", io.StringIO("\n".join(lines) + "\n"))
        outcome = cli(f"play {options}", file)
        if file.exists() and not outcome.status:
            assert check_plan(read_plan(file)).legal
        return outcome

    return call


def type_line(session, line):
    session.play(session.read(line), Answers())


def state(file):
    return read_game(str(file)).state


def rocket(file):
    return state(file).stacks.get(("you", "rocket"))


@pytest.mark.parametrize("skipped", [2, 3])
def test_the_opening_lines_work_with_either_ship(play, file, skipped):
    lines = [line for index, (line, _) in enumerate(FIRST_LINES) if index != skipped]
    assert play(*lines).status == 0
    assert "move rocket" in state(file).turn.used


def test_next_flies_the_route_to_its_end(play, cli, file):
    planned = cli("route leo deimos --thruster 3x1 --dry 4 --wet 8 --max-hazards 0 --json").json[
        "routes"
    ][0]
    outcome = play(BARE, "route deimos --max-hazards 0", *["next"] * len(planned["moves"]))
    assert (outcome.status, rocket(file).at) == (0, "deimos")
    assert rocket(file).fuel_steps == 10 - planned["fuel_steps"]
    assert state(file).year == planned["turns"]
    assert "Arrived at Deimos" in outcome.out


def test_waits_end_turns_and_are_undone_with_the_move(play, file):
    play(BARE, "route geo --year 4", "next")
    assert (state(file).year, rocket(file).at) == (4, "geo")
    play("route leo --year 9", "next", "undo")
    assert (state(file).year, rocket(file).at) == (4, "geo")


def test_a_return_trip_is_replanned_without_the_stop_already_made(play, file):
    outcome = play(BARE, "route geo --return", "next", "set wet 8", "replan")
    assert "GEO to LEO:" in outcome.out


def test_next_needs_a_ship_in_the_game(play):
    assert "no rocket to fly" in play("route geo --thruster 3x1 --dry 4 --wet 8", "next").err


def test_a_route_for_another_ship_is_replanned_and_not_flown(play, file):
    outcome = play(BARE, "route geo --tanks 9", "next")
    assert "nothing has moved" in outcome.words
    assert rocket(file).at == "leo"


@pytest.mark.parametrize(("die", "kept"), [("3", True), ("4", False), ("?", True)])
def test_a_belt_die_is_asked_for(play, file, die, kept):
    outcome = play(CARDS, TO_GEO, die)
    assert "At risk: Cascade Photovoltaic" in outcome.words
    assert any(card.id == "cascade-photovoltaic" for card in rocket(file).cards) == kept
    assert (rocket(file).at == "geo") == kept  # H2b: a dead thruster pays for no further burn


@pytest.mark.parametrize("lines", [("next 6",), ("next", "6")])
def test_a_loss_cuts_the_move_short_and_replans(play, file, lines):
    outcome = play(CARDS, "route mars north pole --prefer fuel", *lines)
    assert state(file).board[rocket(file).at].kind == "belt"
    assert "the move stops here" in outcome.words
    assert "That upsets the route. From here:" in outcome.words


def test_hazards_kill_on_a_one_and_can_be_bought_off(play, file):
    start = (CARDS, "set at lmo", "route mars north pole --max-hazards 1 --max-turns 1")
    play(*start, "next", "finao")
    assert (rocket(file).at, state(file).aqua("you")) == ("mars-north-pole", 5)
    file.unlink()
    outcome = play(*start, "next", "1", "next")
    assert rocket(file) is None
    assert "the plan is over" in outcome.err


@pytest.mark.parametrize(("die", "claim"), [("1", "you"), ("2", None)])
def test_a_prospect_asks_for_its_die(play, file, die, claim):
    play("set rocket met steamer, cascade photovoltaic; at deimos", "prospect", die)
    assert state(file).site("deimos").claim == claim  # size 1


def test_without_its_die_a_move_is_not_made(play, file):
    assert play(CARDS, TO_GEO).status == 2
    assert rocket(file).at == "leo"


def test_an_illegal_action_changes_nothing(play, file):
    play("income")
    before = file.read_text()
    outcome = play("income")
    assert (outcome.status, file.read_text()) == (1, before)
    assert "D1b" in outcome.out


def test_undo_and_redo_restore_the_file(play, file):
    play(BARE)
    before = file.read_text()
    play("income", "end", "undo", "undo")
    assert file.read_text() == before
    play("income", "end", "undo", "undo", "redo")
    assert (state(file).year, state(file).aqua("you")) == (1, 1)
    assert "nothing to redo" in play("end", "undo", "set aqua 7", "redo").err


def test_setting_the_year_begins_a_fresh_turn(play, file):
    assert (
        play(BARE, "income", "move to geo", "set year 6", "income", "move via cycler to leo").status
        == 0
    )
    assert (state(file).year, rocket(file).at) == (6, "leo")


def test_fuel_is_an_action_or_a_question(play, file):
    outcome = play("set rocket 3x1; dry 4; aqua 5", "fuel geo", "fuel 3", "hfplan fuel geo")
    assert "Load 1 tank:" in outcome.out
    assert "Load 0 tanks:" in outcome.out
    assert (rocket(file).wet, state(file).aqua("you")) == (7, 2)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("route mars north pole", "LEO to Mars North Pole"),
        ("route from geo to low mars orbit", "GEO to LMO"),
        ("ROUTE geo deimos", "GEO to Deimos"),
        ("land vesta", "Vesta, size"),
        ("reach --hydration 4", "Routes from LEO"),
        ("rule what's a radiation belt?", "H10"),
        ("card hall effect", "Hall Effect"),
        ("site ceres", "Ceres"),
        ("score", "VP"),
        ("help", "industrialize"),
        ("help route", "--prefer"),
        ("help boost", "boost CARD"),
    ],
)
def test_questions(play, line, words):
    outcome = play(BARE, line)
    assert (outcome.status, outcome.err) == (0, "")
    assert words in outcome.words


@pytest.mark.parametrize(
    "line",
    [
        "rout x",
        "route",
        "route --x",
        'route "',
        "next",
        "undo",
        "undo 2",
        "set",
        "do",
        "play",
        "\0",
    ],
)
def test_a_bad_line_is_explained_and_play_goes_on(play, file, line):
    outcome = play(line, "income")
    assert (outcome.status, state(file).aqua("you")) == (2, 1)
    assert outcome.err


LAYOUTS = [
    "",
    "# only a note",
    "house = 'flyby-once' # a header alone",
    "aqua = 0 # no turns\r\n",
    '[[turn]] # first\ndo = "set years 40" # lone ]\n# last words',
    '[[turn]]\ndo = ["set years 40"] # one line ]',
    "[[turn]]\ndo = [ # why\n  'set years 40' # no comma\n  # do = [\n]\n[rocket] # after\ndry = 3",
    '[[turn]]\ndo = [\n  "set years 40", # comma\n]',
    "[[turn]]\ndo = [] # empty",
    "[[turn]] # bare\nyear = 1",
    '[[Turn]]\n"Do" = ["set years 40"] # capitals',
    'turn = [{do = "set years 40"}] # inline',
    '[turn] # single\ndo = "set years 40"',
]


@pytest.mark.parametrize("text", LAYOUTS)
def test_all_that_the_file_held_is_kept(play, file, text):
    file.write_bytes(text.encode())
    assert play("income", "end", "income").status == 0
    assert (state(file).year, state(file).aqua("you")) == (2, 2)
    saved = file.read_text()
    assert all(f"#{row.partition('#')[2]}" in saved for row in text.splitlines() if "#" in row)
    assert (state(file).last_year == 40) == ("years 40" in text)
    assert saved.startswith("# ") == text.startswith("#")


def test_an_edit_made_meanwhile_is_taken_up(file):
    session = Session(str(file))
    type_line(session, "income")
    file.write_text("# mine\n" + file.read_text())
    with pytest.raises(InputError, match="another program"):
        type_line(session, "end")
    assert session.refresh()
    type_line(session, "end")
    assert file.read_text().startswith("# mine")


def test_a_failed_save_leaves_the_game_as_it_was(tmp_path):
    session = Session(str(tmp_path / "gone" / "game.toml"))
    with pytest.raises(InputError, match="cannot be written"):
        type_line(session, "income")
    assert session.game.state.aqua("you") == 0


@pytest.mark.parametrize("text", ["aqua = [", "colour = 3", '[[turn]]\ndo = ["incme"]'])
def test_a_faulty_file_is_refused_and_left_alone(play, file, text):
    file.write_text(text)
    outcome = play("end")
    assert (outcome.status, file.read_text()) == (2, text)
    assert "game.toml" in outcome.err


def test_a_turn_that_cannot_end_yet_can_be_opened_again(play, file):
    outposts = "; ".join(f"outpost {n}.water = 1" for n in (1, 2, 3))
    assert "To end this turn" in play(f"set {outposts}", "end").out
    assert play("set outpost 3 = none", "end").status == 0


def test_options_begin_a_game_and_cannot_change_one(play, file):
    play("income", options=f"--house flyby-once --cards {EXAMPLES / 'cards.toml'}")
    assert state(file).rules.house == {"flyby-once"}
    assert read_game(str(file)).card_files == (str(EXAMPLES / "cards.toml"),)
    assert play("end", options="--house flyby-once").status == 0
    assert 'map = "poster"' in play("end", options="--map poster").err


def test_players_who_share_a_file_take_turns(play, file):
    file.write_text('[[player]]\nname = "ann"\n[[player]]\nname = "bob"\n')
    outcome = play(BARE, "route geo --year 2", "next", "end", "income", "end", "next")
    assert "let the others play" in outcome.err
    assert (state(file).stacks["ann", "rocket"].at, state(file).aqua("bob")) == ("geo", 1)


def test_a_finished_game_opens(play, file):
    shutil.copy(EXAMPLES / "whole-game.toml", file)
    assert play("status", "score").status == 0
    assert file.read_text() == (EXAMPLES / "whole-game.toml").read_text()


@pytest.mark.parametrize(
    "start",
    [
        "",
        'first = "bob"\naqua = 1\n[[player]]\nname = "bob"',
        '[[player]]\nname = "ann"\n[[player]]\nname = "bob"',
    ],
)
def test_the_file_always_replays_to_the_game_in_memory(file, start):
    file.write_text(start)
    session, dice = Session(str(file)), random.Random(1)
    lines = [BARE, "income", "end", "end", "event 3", "event 5", "move to geo", "move to leo"]
    lines += [
        "fuel 1",
        "set year 7",
        "set at lmo",
        "set to_play bob",
        "set players + cy",
        "undo",
        "redo",
    ]
    played = 0
    for line in dice.choices(lines, k=60):
        try:
            getattr(session, line)() if "do" in line else type_line(session, line)
        except (InputError, Refused):
            continue
        played += 1
        session.save()
        assert position(state(file)) == position(session.game.state)
    assert played > 25


@pytest.mark.parametrize("rules", edition_names())
def test_a_route_is_flown_under_every_rulebook(play, file, rules):
    outcome = play("set rocket 7x1; dry 4; wet 12", "route geo", "next", options=f"--rules {rules}")
    assert (outcome.status, rocket(file).at) == (0, "geo")


def test_keys_follow_the_craft_that_is_named(play, file):
    play("set freighter poodle steam; at geo", BARE, options="--module 1")
    assert (state(file).stacks["you", "freighter"].at, rocket(file).wet) == ("geo", 8)


def test_end_turn_is_end(play, file):
    assert play("set aqua 5", "End turn").status == 0
    assert state(file).year == 2


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("route to the cycler from low earth orbit", "LEO to Cycler"),
        ("route to luna flyby (from earth flyby)", "LEO to Luna flyby (from Earth flyby)"),
        ("land on deimos", "Deimos, size 1"),
        ("reach from low mars orbit --max-turns 1", "Routes from LMO"),
        ("card refineries", "refinery: 12 cards"),
        ("help exit", "Leave, as Ctrl-D does"),
        ("hfplan", "Actions, which the rules must allow"),
        ("go to geo", "Did you mean move?"),
        ("how do I land?", 'put "rule" before'),
        ("next turn", '"end" ends the turn'),
    ],
)
def test_a_newcomers_words_are_understood_or_put_right(play, line, words):
    assert words in play(BARE, line).words


def test_help_is_a_word_at_the_shell_too(cli):
    assert "Usage: hfplan map draw" in cli("help map draw").words


def test_an_operation_in_2010_ends_the_moves_but_is_not_one(play):
    outcome = play(BARE, "income", "end", "move to heo", "income", options="--rules hf1")
    assert "Year 1: income was the operation" in outcome.out
    assert "Year 2: moved; income was the operation" in outcome.out


def test_what_is_unconfirmed_is_said_once(play):
    outcome = play(BARE, "move to heo", "end", "move to geo", options="--rules hf1")
    assert outcome.status == 0 and outcome.words.count("Unconfirmed: The fuel strip") == 1


def test_a_card_after_ship_is_met_with_advice(play, cli):
    for outcome in (cli("ship hall effect"), play("ship hall effect")):
        assert outcome.status == 2 and '--card "hall effect"' in outcome.err
