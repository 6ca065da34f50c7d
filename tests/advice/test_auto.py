import io
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from hfplan.engine.plan.check import check_plan
from hfplan.engine.plan.read import parse_plan, read_plan
from hfplan.engine.plan.write import plan_text
from hfplan.planning.advice.estimates import Cache
from hfplan.planning.advice.points import total
from hfplan.session.answers import Answers
from hfplan.session.auto import AutoPlayer, OpenTable
from hfplan.session.dealer import DealtGame
from hfplan.session.session import Session

EXAMPLE = Path(__file__).parents[2] / "examples/altruism.toml"
KIT = ["Tungsten Resistojet", "Dusty Plasma MHD", "CVD Molding"]


@pytest.fixture(scope="module")
def cache():
    return Cache()


def play_turn(table, cache):
    return AutoPlayer(table, cache).play_turn()


def table_of(path, text):
    path.write_text(text, encoding="utf-8")
    return OpenTable(Session(str(path)), Answers())


def test_the_example_is_a_whole_game_that_was_won_by_legal_actions():
    plan = read_plan(EXAMPLE)
    verdict = check_plan(plan)
    assert verdict.legal
    assert verdict.state.rules.objective(verdict.state).result == "won"
    assert "set" not in {action.verb for turn in plan.turns for action in turn.actions}


def test_hidden_cards_and_future_dice_never_change_a_choice(tmp_path, cache):
    """Each turn is played again with other decks under the top cards, and another seed."""
    game, rng = DealtGame(0, ["united nations"], ["altruism"]), Random(0)
    for year in range(1, 8):
        plan = parse_plan(game.text())
        state = check_plan(plan).state
        decks = {
            name: (deck[0], *rng.sample(deck[1:], len(deck) - 1))
            for name, deck in state.decks.items()
        }
        assert decks != state.decks
        other = replace(plan, start=replace(state, decks=decks), turns=(), setup=False, seed=year)
        twin = play_turn(table_of(tmp_path / f"{year}.toml", plan_text(other)), cache)
        assert play_turn(game, cache).advice[0].actions == twin.advice[0].actions
    assert check_plan(parse_plan(game.text())).legal


def test_after_a_bust_it_goes_on_to_another_site(tmp_path, cache):
    text = f'year = 20\nbusted = "hektor"\n[rocket]\nat = "hektor"\ncards = {KIT}\n'
    table = table_of(tmp_path / "game.toml", text)
    mission = play_turn(table, cache).advice[0].mission
    assert mission.departure.launch.origin == "hektor"
    assert mission.venture.industrializes
    assert mission.site != "hektor"


def test_in_the_last_turn_it_scores_the_rocket_figure(tmp_path, cache):
    """Any stack that is called the rocket scores 1 (M2a)."""
    text = 'modules = ["altruism"]\nyear = 48\nyears = 48\ncrew = "shimizu"\n'
    turn = play_turn(table_of(tmp_path / "game.toml", text), cache)
    assert ("you", "rocket") in turn.after.stacks


def test_auto_says_a_line_a_turn_and_check_replays_it(cli, tmp_path, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("auto 3\n"))
    outcome = cli("play --module altruism --crew nasa --seed 7", tmp_path / "solo.toml")
    assert outcome.status == 0
    assert [line[:8] for line in outcome.out.splitlines() if line[7:8] == ":"][:3] == [
        f"Year  {year}:" for year in (1, 2, 3)
    ]
    assert "Research" in outcome.out
    assert cli("check", tmp_path / "solo.toml").status == 0


def test_next_follows_the_advice_to_a_factory(cli, tmp_path, monkeypatch):
    hand = ["Hall Effect", "Cascade Photovoltaic", "Tungsten Resistojet", "CVD Molding"]
    path = tmp_path / "game.toml"
    path.write_text(f'year = 11\ncrew = "nasa"\naqua = 30\nhand = {hand}\n', encoding="utf-8")
    advice = cli("advise --json --rows 1 --option 1 --game", path).json["plans"][0]
    assert advice["odds"] == 1  # so that no die is asked for
    monkeypatch.setattr("sys.stdin", io.StringIO("advise --rows 1\n" + "next\n" * advice["years"]))
    assert cli("play", path).status == 0
    assert check_plan(read_plan(path)).state.owned("you", "factory") == [advice["site"]]


@pytest.fixture
def before_the_board(tmp_path):
    """The Board wants 8 VP after year 24 (V6c), and this player has 1."""
    path = tmp_path / "ceo.toml"
    rocket = '[rocket]\ncards = ["tungsten", "cascade photo", "cvd"]\ntanks = 9\n'
    path.write_text(f'modules = ["ceo"]\nyear = 23\nyears = 48\naqua = 20\n{rocket}', "utf-8")
    return path


def test_a_mission_that_the_board_would_cut_short_is_refused(cli, before_the_board):
    outcome = cli("mission prospect hygiea, industrialize --game", before_the_board)
    assert outcome.status == 1
    assert "wants 8 VP" in outcome.words


def test_a_route_past_the_board_is_still_given(cli, before_the_board, monkeypatch):
    monkeypatch.setattr(
        "sys.stdin", io.StringIO("route mars north pole --prefer fuel --min-odds 80%\n")
    )
    outcome = cli("play", before_the_board)
    assert outcome.status == 0
    assert "Year 25" in outcome.out


def test_the_reason_for_research_names_the_card_that_is_wanted(cli, tmp_path, monkeypatch):
    """The robonaut needs a stationary reactor, and a reactor comes with the top thruster (I2g)."""
    monkeypatch.setattr("sys.stdin", io.StringIO("auto 3\nadvise\n"))
    words = cli(f"play {tmp_path / 'solo.toml'} --module altruism --crew nasa --seed 7").words
    assert "Research Basalt Fiber Spinning (in search of a refinery that works)" in words
    assert "Research Nuclear Drill (in search of a robonaut that works)" in words
    assert "research thruster (for its bonus reactor)" in words


LAST_POINT = """
modules = ["altruism"]
year = 45
years = 48
crew = "shimizu"
hand = ["Li Heatsink Fountain", "Flywheel Tractor", "Brayton Turbine", "D-T Gun Fusion", "CVD"]
factories = ["mars north pole", "hertha", "rhea"]
colonies = ["mars north pole", "hertha", "rhea"]
glory = ["mars", "ceres", "saturn"]
[decks]
thruster = ["dumbo"]
[rocket]
at = "rhea"
cards = ["De Laval Nozzle", "Tin Droplet"]
"""


def test_a_slow_sale_does_not_put_the_winning_mission_past_the_end(tmp_path, cache):
    """To refuel twice, deliver and sell the product at Rhea would take all four turns."""
    table = table_of(tmp_path / "game.toml", LAST_POINT)
    assert total(table.view) == 39
    player = AutoPlayer(table, cache)
    last = [player.play_turn() for _ in range(4)][-1]
    assert total(last.after) >= 40
