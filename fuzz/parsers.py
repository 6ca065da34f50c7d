"""Fuzzes one of our own parsers. Each must give a result or an InputError, and nothing else.

pip install atheris
python fuzz/parsers.py thruster|mass|board|trace|action|lines -max_total_time=60
"""

import json
import sys
import tempfile
import tomllib
from contextlib import suppress
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["hfplan"]):
    from hfplan.board.lint import lint
    from hfplan.board.notation import parse_board
    from hfplan.board.trace import import_trace
    from hfplan.board.writer import write_board
    from hfplan.engine.action import parse_action
    from hfplan.engine.plan.read import parse_plan
    from hfplan.engine.step import step
    from hfplan.files.errors import InputError
    from hfplan.files.toml_lines import Lines
    from hfplan.ship.bare import parse_thruster
    from hfplan.ship.strip import parse_mass, show_mass

SCRATCH = tempfile.TemporaryDirectory()
STATE = parse_plan('aqua = 9\nhand = ["dumbo"]\n[rocket]\nat = "leo"\ncards = ["nasa"]').start
BOARD = """zone mars
a lagrange A1.5 "A" flyby=2 alias="x"
b crossing
c site "C" 2M water=1 season=red
d half-lander skull
line a - b > d - c
change a flyby=1
road c c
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


def lines(text: str) -> None:
    with suppress(tomllib.TOMLDecodeError, RecursionError):
        tomllib.loads(text)
        Lines(text).of("a", 0)


SEEDS = {
    thruster: ["7x1/2,afterburn=1,pivots=1,solar", "3\u00b71 gain=2"],
    mass: ["8 1/2", "17/2", "5,33", "8\u00bd"],
    board: [BOARD],
    trace: [json.dumps(TRACE)],
    action: [kind.usage() for kind in STATE.rules.action_table.values()]
    + ["move via cycler to geo with nasa, afterburn, roll 3", "fuel 3", "set aqua = 4"],
    lines: ['a = [1, {b."c" = 2}] # d\n[[e.f]]\ng = """h"""\n[e.f.i]\n'],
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
