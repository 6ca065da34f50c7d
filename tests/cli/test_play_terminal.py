"""The prompt in a real terminal."""

import os
import signal
import subprocess
import sys
import time

import pytest

from hfplan.session.game import read_game

pexpect = pytest.importorskip("pexpect")
pytestmark = pytest.mark.skipif(os.name == "nt", reason="needs a pseudo-terminal")

PLAY = [sys.executable, "-m", "hfplan", "play"]
PROMPT = "blue>"


@pytest.fixture
def terminal(tmp_path):
    started = []

    def start():
        env = os.environ | {"TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1", "NO_COLOR": "1"}
        child = pexpect.spawn(PLAY[0], PLAY[1:], cwd=tmp_path, env=env, encoding="utf-8")
        started.append(child)
        return child

    yield start
    for child in started:
        child.close(force=True)


def enter(child, line, answer, then=PROMPT):
    child.send(line + "\r")
    child.expect_exact(answer)
    child.expect_exact(then)


def exit_status(child):
    child.expect(pexpect.EOF)
    child.close()
    return child.exitstatus


def test_completion_and_control_keys(terminal, tmp_path):
    child = terminal()
    child.expect_exact("set rocket 3x1")
    child.expect_exact(PROMPT)
    enter(child, "set rocket hall effect, cascade photovoltaic, nasa; tanks 6", "dry 6")
    child.send("land dei\t")
    child.expect_exact("mos")
    enter(child, "", "Deimos, size 1")
    child.send("income")
    child.sendintr()  # drops the line
    child.expect_exact(PROMPT)
    enter(child, "move to geo with hall effect", "Belt roll", "die>")
    enter(child, "7", "Belt roll", "die>")
    child.sendintr()  # drops the move
    child.expect_exact("nothing was changed")
    child.expect_exact(PROMPT)
    child.sendeof()
    assert exit_status(child) == 0
    state = read_game(str(tmp_path / "game.toml")).state
    assert (state.aqua("you"), state.stacks["you", "rocket"].at) == (0, "leo")


def test_a_second_play_is_refused_until_the_first_is_killed(terminal):
    first = terminal()
    first.expect_exact(PROMPT)
    enter(first, "set aqua 7", "7 Aqua")
    second = terminal()
    second.expect_exact("is open in another hfplan play")
    assert exit_status(second) == 2
    first.send("set aqua 8")
    first.kill(signal.SIGKILL)
    first.expect(pexpect.EOF)
    third = terminal()
    third.expect_exact(PROMPT)
    enter(third, "status", "7 Aqua")


@pytest.mark.parametrize("delay", [0, 0.003, 0.011])
def test_a_kill_amid_saves_loses_nothing_that_was_answered(tmp_path, delay):
    file, pipe = tmp_path / "game.toml", subprocess.PIPE
    with subprocess.Popen([*PLAY, file], stdin=pipe, stdout=pipe, text=True) as child:
        child.stdin.write("".join(f"set aqua {n}\n" for n in range(1, 400)))
        child.stdin.flush()
        assert any("5 Aqua" in line for line in child.stdout)
        time.sleep(delay)
        child.kill()
        answered = 5 + child.stdout.read().count("Aqua")
    assert read_game(str(file)).state.aqua("you") in (answered, answered + 1)


def answer_until(child, ending, dice):
    """Type "next" at every prompt, and the die for each roll by its name, until this is said."""
    while True:
        found = child.expect(
            [ending, r"(Belt|Crash|Aerobrake|Prospect) roll", r"(blue|yellow|red|die|no|always)>"]
        )
        if found == 0:
            return
        line = dice[child.match[1].lower()] if found == 1 else "next"
        if found == 1:
            child.expect_exact("die>")
        child.send(f"{line}\r")
        child.expect_exact("\x1b[?2004l")  # the line has been taken, and is not drawn again


def test_a_whole_mission_with_a_failed_roll_a_kill_and_a_resume(terminal, tmp_path):
    safe = {"belt": "1", "crash": "6", "aerobrake": "6", "prospect": "1"}
    first = terminal()
    first.expect_exact(PROMPT)
    enter(first, "set crew nasa; aqua 30; hand hall, cascade photo, met steamer, cvd", "30 Aqua")
    enter(first, "boost all", "boost was the operation")
    first.send("mission prospect deimos or phobos, industrialize, return\r")
    first.expect_exact('"next"')
    answer_until(first, "That upsets the plan", safe | {"prospect": "6"})
    first.expect_exact("Changed: it now lands on")
    first.expect_exact('"next"')
    first.kill(signal.SIGKILL)
    first.expect(pexpect.EOF)

    second = terminal()
    second.expect_exact("Goals left: prospect deimos or phobos, industrialize, return.")
    answer_until(second, "The plan is complete", safe)
    game = read_game(str(tmp_path / "game.toml"))
    moons = [game.state.site(moon) for moon in ("deimos", "phobos")]
    assert sorted((site.busted, site.factory) for site in moons) == [(False, "you"), (True, None)]
    assert (game.state.stacks["you", "rocket"].at, game.faults) == ("leo", ())
    assert "mars" in game.state.glory  # offered on landing
    assert all(turn.actions[:-1] for turn in game.plan.turns[:-1])  # no turn went unused


def test_end_offers_what_the_plan_wants_and_income_and_asks_for_the_event(terminal, tmp_path):
    child = terminal()
    child.expect_exact(PROMPT)
    enter(child, "set rocket 3x1; dry 4; wet 8", "wet 8")
    enter(child, "route cycler", '"next" now')
    enter(child, "end", "The plan would move to", "YES, no>")
    enter(child, "", 'Play "income"?', "always>")
    enter(child, "y", "ends with an event", "die>")
    enter(child, "5", "Anarchy")
    state = read_game(str(tmp_path / "game.toml")).state
    assert (state.year, state.aqua("you"), state.stacks["you", "rocket"].at) == (2, 1, "cycler")
