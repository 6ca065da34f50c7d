"""Limits, full disks, Ctrl-C and narrow terminals, through the program's own entry."""

import io
import os
import shlex
import sys
from pathlib import Path

import pytest

from hfplan.cli import main as program

resource = pytest.importorskip("resource")

EXAMPLES = Path(__file__).parents[2] / "examples"
SHIP = "--thruster 3x1 --dry 4 --tanks 4"
LOOP = """leo lagrange "LEO"
b burn
f lagrange flyby=9
g lagrange flyby=9
h lagrange
rock site "R\u00f6ck \u2603" 1C water=4
line leo - b - f - g - h - f
line h - rock
"""
TRACE = '{"points": {"1": {"type": "burn"}, "2": {"type": "lagrange"}}, "edges": ["1:2"]}'
FILES = {
    "loop.hfmap": LOOP,
    "trace.json": TRACE,
    "mission.toml": 'cards = ["nasa"]\ngoals = ["land rock", "return"]',
    "plan.toml": 'map = "loop.hfmap"\nrocket = {at = "leo", cards = ["nasa"], tanks = 9}\n'
    'turn = [{do = "move to rock"}]',
}


@pytest.fixture(autouse=True)
def _folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "stdin", io.StringIO("income\n"))
    for name, text in FILES.items():
        Path(name).write_text(text, encoding="utf-8")


@pytest.fixture
def main(monkeypatch):
    """main(line, output) runs the program's entry with that standard output."""
    monkeypatch.setattr(program.gc, "freeze", lambda: None)
    monkeypatch.setattr(program, "_drop_output", lambda: None)

    def call(line, output):
        with monkeypatch.context() as patch, pytest.raises(SystemExit) as stop:
            patch.setattr(sys, "argv", ["hfplan", *shlex.split(line)])
            patch.setattr(sys, "stdout", output)
            program.main()
        return stop.value.code

    return call


ON_THE_LOOP = [
    f"route leo rock {SHIP}",
    f"reach leo {SHIP}",
    f"land rock {SHIP}",
    "fuel leo rock --thruster 3x1 --dry 4",
    "table --from leo --net-thrust 6",
    "ship --best leo rock --card nasa",
    "mission mission.toml",
    "advise --card 'hall effect, cascade photo, tungsten, cvd' --aqua 20",
    "worth cvd",
    "site rock",
    "play",
    "tour",
    "map check",
    "map export --format graphml",
]
EVERY_COMMAND = [
    *(f"{line} --map loop.hfmap" for line in ON_THE_LOOP),
    "check plan.toml",
    "score plan.toml",
    f"future --game '{EXAMPLES / 'futures-held.toml'}'",
    "card nasa",
    "rule H5e",
    f"alien check '{EXAMPLES / 'alien.toml'}'",
]


def test_no_command_is_left_out():
    assert {line.split()[0] for line in EVERY_COMMAND} == set(program.command_names())


@pytest.mark.parametrize("line", EVERY_COMMAND, ids=lambda line: " ".join(line.split()[:2]))
def test_an_endless_flyby_loop_is_answered_in_any_code_page(main, monkeypatch, line):
    monkeypatch.setenv("NO_COLOR", "1")
    for encoding in ("ascii", "cp437", "cp1252"):
        monkeypatch.setattr(sys, "stdin", io.StringIO("status\n"))
        output = io.TextIOWrapper(io.BytesIO(), encoding)
        assert main(line, output) == (1 if line.startswith(("tour", "map check")) else 0)
        assert output.buffer.getvalue().strip()
        assert b"\x1b" not in output.buffer.getvalue()
        Path("game.toml").unlink(missing_ok=True)


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
@pytest.mark.parametrize("line", ["card nasa", "card nasa --json", "--help"])
def test_a_full_standard_output_says_so(main, capsys, line):
    with open("/dev/full", "wb", buffering=0) as full:
        assert main(line, io.TextIOWrapper(full, "utf-8")) == 2
    assert "the output cannot be written (No space left" in capsys.readouterr().err


def test_a_closed_standard_output_is_no_fault(main):
    assert main("card nasa", None) == 0


def test_an_accent_typed_under_an_ascii_locale_is_understood(cli):
    typed = "D\u00e9imos".encode().decode("ascii", "surrogateescape")
    assert cli("site", typed).out == cli("site deimos").out != ""


@pytest.mark.skipif(sys.platform != "linux", reason="others refuse such a name")
def test_a_file_name_that_is_not_text_is_bad_input(main, capsys):
    os.rename("loop.hfmap", "l\udcff.hfmap")
    line = f"route leo rock {SHIP} --map l\udcff.hfmap --save-plan new.toml"
    assert main(line, io.StringIO()) == 2
    assert "Rename the file" in capsys.readouterr().err


def test_running_out_of_memory_says_so(main, capsys, monkeypatch):
    monkeypatch.setattr(program, "run", lambda _: bytes(2**60))
    assert main("card nasa", io.StringIO()) == 2
    assert "memory ran out" in capsys.readouterr().err


def test_no_room_for_a_thread_says_so(main, capsys, monkeypatch):
    def refuse(_):
        raise RuntimeError("can't start new thread")

    monkeypatch.setattr("threading.Thread.start", refuse)
    assert main("table --matrix --net-thrust 6 --jobs 2", io.StringIO()) == 2
    assert "memory ran out" in capsys.readouterr().err


WRITERS = {
    "old.toml": f"route leo geo {SHIP} --force --save-plan",
    "old.svg": f"route leo rock {SHIP} --map loop.hfmap --picture",
    "old.csv": f"reach leo {SHIP} --max-turns 2 --output",
    "old.xlsx": f"reach leo {SHIP} --max-turns 2 --output",
    "old.json": "map export --map loop.hfmap --output",
    "old.hfmap": "map import trace.json --force --output",
    "game.toml": "play",
}


@pytest.mark.parametrize("name", WRITERS)
def test_a_full_disk_or_ctrl_c_leaves_the_old_file_whole(main, capsys, monkeypatch, name):
    line, old = f"{WRITERS[name]} {name}", "# as it was\n"
    Path(name).write_text(old)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)  # the limit would cut it short too
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (len(old) + 1, limits[1]))
    try:
        status = main(line, io.StringIO())
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert status == 2
    assert f"{name}: cannot be written" in capsys.readouterr().err
    assert Path(name).read_text() == old

    def ctrl_c(_):
        raise KeyboardInterrupt

    monkeypatch.setattr(sys, "stdin", io.StringIO("income\n"))
    monkeypatch.setattr(os, "fsync", ctrl_c)
    assert main(line, io.StringIO()) == 130
    assert Path(name).read_text() == old
    assert not list(Path().glob(".*.tmp"))


def knot(size):
    """Lander burns, each joined to every other, with no way out but the site."""
    spaces = "".join(f"p{n} lander\n" for n in range(size))
    lines = "".join(f"line p{a} - p{b}\n" for a in range(size) for b in range(a))
    return f"leo lagrange\nrock site 1C\n{spaces}{lines}line leo - rock - p0\n"


PAST_A_LIMIT = {
    "spaces": ("map check", "".join(f"p{n} burn\n" for n in range(10_001)), "than 10000 spaces"),
    "turns": ("check", "[[turn]]\n" * 5001, "turn: this list is longer than the limit of 5,000"),
    "actions": ("check", "[[turn]]\ndo = [" + '"end",' * 501 + "]", "limit of 500"),
    "an action": ("check", f'[[turn]]\ndo = "{"x" * 8001}"', "longer than 8000"),
    "a stack": ("ship --ship", "cards = [" + '"nasa",' * 25 + "]", "limit of 24"),
    "ways in": ("site rock --map", knot(14), "too tangled"),
    "landings": (f"land rock {SHIP} --map", knot(14), "too tangled"),
    "a picture": ("map draw --output map.svg --map", knot(14), "too many to draw"),
}


@pytest.mark.parametrize("limit", PAST_A_LIMIT)
def test_what_is_past_a_limit_is_refused(cli, limit):
    line, text, cause = PAST_A_LIMIT[limit]
    Path("given").write_text(text)
    outcome = cli(line, "given")
    assert outcome.status == 2
    assert cause in outcome.words


@pytest.mark.parametrize(
    ("line", "cause"), [("route " + "a " * 5000, "longer than 8000"), ("check a\0b", "not plain")]
)
def test_the_prompt_refuses_an_endless_or_binary_line(cli, monkeypatch, line, cause):
    monkeypatch.setattr(sys, "stdin", io.StringIO(line))
    outcome = cli("play")
    assert outcome.status == 2
    assert cause in outcome.words


def test_a_long_argument_is_not_quoted_back_whole(cli):
    outcome = cli("site", "x" * 50_000)
    assert outcome.err.startswith('hfplan: there is no place called "xxx')
    assert len(outcome.err) < 500


def test_a_pipe_with_a_file_in_it_is_read(cli):
    far, near = os.pipe()
    os.write(near, LOOP.encode())
    os.close(near)
    outcome = cli("site rock --map", f"/dev/fd/{far}")
    os.close(far)
    assert "size 1, type C" in outcome.words


def test_a_map_that_is_all_flyby_loops_lists_only_the_first(cli):
    laps = "a{0} lagrange flyby=1\nb{0} lagrange\nc{0} lagrange\nline a{0} - b{0} - c{0} - a{0}\n"
    Path("given").write_text("".join(map(laps.format, range(20))))
    assert cli("map check given").words.count("flyby-loop") == 12


def test_pairing_featureless_boards_is_given_up(cli, monkeypatch):
    monkeypatch.setattr("hfplan.board.matching.MAX_WORK", 1000)
    Path("given").write_text(knot(14))
    assert "too large and featureless" in cli("map diff given given").err


def test_a_space_far_from_every_landmark_goes_by_its_id(cli):
    ids = [f"p{n}" for n in range(100)]
    spaces = "".join(f"{each} burn\n" for each in ids)
    Path("given").write_text(f'leo lagrange "LEO"\n{spaces}line leo - {" - ".join(ids)}')
    assert "2nd burn from LEO" in cli("site p1 --map given").words
    assert "burn p99" in cli("site p99 --map given").words


def test_the_search_for_loops_is_bounded(cli, monkeypatch):
    monkeypatch.setattr("hfplan.board.loops.MAX_STEPS", 3)
    assert "too many and too close" in cli("map check loop.hfmap").err
