"""Fuzzes one of our own parsers. Each must give a result or an InputError, and nothing else.

pip install atheris
python fuzz/parsers.py thruster|mass|board|trace|action|goal|alien|toml -max_total_time=60
"""

import json
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["hfplan"]):
    from hfplan.alien.engine import play
    from hfplan.alien.game_file import read_game
    from hfplan.alien.notation import read_action
    from hfplan.alien.pieces import Die
    from hfplan.board.lint import lint
    from hfplan.board.notation import parse_board
    from hfplan.board.trace import import_trace
    from hfplan.board.writer import write_board
    from hfplan.engine.action import parse_action
    from hfplan.engine.plan.read import parse_plan
    from hfplan.engine.step import step
    from hfplan.files.documents import parse_toml
    from hfplan.files.errors import InputError
    from hfplan.files.names import NameIndex
    from hfplan.planning.missions.goals import parse_goal
    from hfplan.ship.bare import parse_thruster
    from hfplan.ship.strip import parse_mass, show_mass

SCRATCH = tempfile.TemporaryDirectory()
STATE = parse_plan('aqua = 9\nhand = ["dumbo"]\n[rocket]\nat = "leo"\ncards = ["nasa"]').start
ALIEN = read_game(Path(__file__).parents[1] / "examples" / "alien.toml").start
PLAYERS = NameIndex("player", [(player.name, player.name) for player in ALIEN.players], str)
BOARD = """zone mars
a lagrange A1.5 "A" flyby=2 alias="x"
b crossing
c site "C" 2M water=1 season=red
d half-lander skull
line a - b > d - c
change a flyby=1
road c a
elevator c a
"""
POINTS = {
    "1": {"x": 0.1, "y": 0.2, "type": "hohmann"},
    "2": {"x": 0.3, "y": 0.2, "type": "decorative"},
    "3": {"x": 0.5, "y": 0.2, "type": "site", "siteName": "S", "siteSize": "1C", "siteWater": 1},
    "4": {"x": 0.1, "y": 0.4, "type": "burn", "landing": 0.5, "hazard": True, "flybyBoost": 1},
}
TRACE = {
    "points": POINTS,
    "edges": ["1:2", "2:3", "1:4"],
    "edgeLabels": {"1": {"2": "1", "4": "0"}},
}


def thruster(text: str) -> None:
    card = parse_thruster(text)
    assert parse_thruster(card.id).triangle == card.triangle


def mass(text: str) -> None:
    position = parse_mass(text)
    assert parse_mass(show_mass(position)) == position


def board(text: str) -> None:
    read = parse_board(text)
    lint(read)
    try:
        assert parse_board(write_board(read)).spaces == read.spaces
    except InputError as error:
        raise AssertionError("a written map must read back") from error


def trace(text: str) -> None:
    path = Path(SCRATCH.name, "trace.json")
    path.write_text(text, encoding="utf-8")
    import_trace(path, [])


def action(text: str) -> None:
    step(STATE, parse_action(text, STATE))


def goal(text: str) -> None:
    parse_goal(text, STATE.board, STATE.rules.catalogue, "leo")


def alien(text: str) -> None:
    turn = play.begin(ALIEN, (Die(3), Die(3), Die(4)))
    play.act(turn, read_action(text, PLAYERS))
    play.end(turn)


def toml(text: str) -> None:
    _, lines = parse_toml(text, "file")
    lines.of("a", 0)


SEEDS = {
    thruster: ["7x1/2,afterburn=1,pivots=1,solar", "3\u00b71 gain=2"],
    mass: ["8 1/2", "17/2", "5,33", "8\u00bd"],
    board: [BOARD],
    trace: [json.dumps(TRACE)],
    action: [kind.usage() for kind in STATE.rules.action_table.values()]
    + ["move via cycler to geo with nasa, afterburn, roll 3", "fuel 3", "set aqua = 4"],
    goal: [
        "land on any C or S site with hydration 3+ and size at most 5 in the ceres zone",
        "leave vasimr, 2 tanks and 1 cargo at geo or lmo",
        "refuel by isru at mars",
        "industrialize ceres using cvd molding",
        "produce nanobot",
        "pick up nasa",
        "return home",
    ],
    alien: [
        "use booster on 3",
        "constructor 3 3 r3 on Asimov",
        "discard crystal on Pohl",
        "outpost 3 4 5, steal 2 fuel from blue and 1 ore from blue",
        "use cannon on blue 2 at mine",
        "discard polarity swap red on lem and blue on pohl",
        "market 3 3",
        *("trade 2", "launch lem", "cycle", "claim alien city", "buy relic", "drop 1 fuel"),
    ],
    toml: ['a = [1, {b."c" = 2}] # d\n[[e.f]]\ng = """h"""\n[e.f.i]\n'],
}


def main() -> None:
    parser = next(each for each in SEEDS if each.__name__ == sys.argv[1])
    corpus = Path(SCRATCH.name, "corpus")
    corpus.mkdir()
    for number, seed in enumerate(SEEDS[parser]):
        (corpus / str(number)).write_text(seed, encoding="utf-8")

    def attempt(data: bytes) -> None:
        with suppress(InputError):
            parser(data.decode(errors="replace"))

    atheris.Setup([sys.argv[0], "-timeout=10", *sys.argv[2:], str(corpus)], attempt)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
