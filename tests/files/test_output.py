"""What an output may replace, and how the program ends when it is cut off."""

import io
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from hfplan.files.errors import InputError
from hfplan.files.lock import locked
from hfplan.files.output import export_text, save_text

EXAMPLES = Path(__file__).parents[2] / "examples"
SHIP = "--thruster 3x1 --dry 4 --tanks 4"
MAP = 'leo lagrange "LEO"\ngeo burn "GEO"\nline leo - geo\n'
GAME = '# Friday\nrocket = {at = "leo", cards = ["nasa"], tanks = 4}\n'
TABLE = "table --to geo --net-thrust 6"


@pytest.fixture(autouse=True)
def _folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_a_plan_replaces_a_file_only_when_forced():
    save_text("plan.toml", "first")
    with pytest.raises(InputError, match=r"plan\.toml: already exists.*--force"):
        save_text("plan.toml", "second")
    assert Path("plan.toml").read_text() == "first"
    save_text("plan.toml", "third", force=True)
    assert Path("plan.toml").read_text() == "third"


@pytest.mark.parametrize("write", [export_text, lambda *given: save_text(*given, force=True)])
def test_nothing_replaces_an_open_game_or_a_read_only_file(write):
    with locked("friday"), pytest.raises(InputError, match="open in hfplan play"):
        write("friday", "new")
    write("friday", "old")
    Path("friday").chmod(0o444)
    with pytest.raises(InputError, match="read-only"):
        write("friday", "new")
    assert Path("friday").read_text() == "old"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize(
    "text",
    [
        GAME,
        MAP,
        '[[turn]]\ndo = ["income"\n',
        '{"points": {}, "edges": []}',
        '{"spaces": [], "links": []}',
        "trace_id,name\n1,Ceres\n",
    ],
)
def test_an_export_never_replaces_an_input_format_of_any_name(cli, text, encoding):
    Path("kept.csv").write_text(text, encoding)
    outcome = cli(f"{TABLE} --output kept.csv")
    assert (outcome.status, Path("kept.csv").read_text(encoding)) == (2, text)
    assert "which an export never replaces" in outcome.words


@pytest.mark.parametrize(
    "line",
    [
        *(f"{TABLE} --output out.{kind}" for kind in "txt csv tsv json md html xlsx".split()),  # noqa: SIM905
        *(f"route leo geo {SHIP} --picture out.{kind}" for kind in ("svg", "html")),
        *(f"map export --output out.{kind}" for kind in ("json", "graphml")),
        f"reach leo {SHIP} --output out.json",
    ],
)
def test_an_export_replaces_an_earlier_one(cli, line):
    Path("small.hfmap").write_text(MAP + "rock site 1C\nline geo - rock\n")
    assert [cli(line, "--map", "small.hfmap").status for _ in range(2)] == [0, 0]


@pytest.mark.parametrize(
    ("text", "line"),
    [
        (GAME, "table --game given --format csv --output"),
        (MAP, f"{TABLE} --map given --format csv --output"),
        (MAP, "map export --map given --format json --output"),
        ((EXAMPLES / "ship.toml").read_text(), "table --to geo --ship given --format csv --output"),
        ((EXAMPLES / "cards.toml").read_text(), f"{TABLE} --cards given --format csv --output"),
        ('{"points": {"1": {"type": "burn"}}, "edges": []}', "map import given --force --output"),
    ],
    ids=lambda value: value[:30],
)
def test_no_output_replaces_an_input_under_any_name(cli, text, line):
    Path("given").write_text(text)
    (os.link if os.name == "nt" else os.symlink)("given", "link")  # there, a symlink is a privilege
    for name in ("given", "./link"):
        outcome = cli(line, name)
        assert (outcome.status, Path("given").read_text()) == (2, text)
        assert "is an input of this command" in outcome.words


def test_a_question_at_the_prompt_never_replaces_the_game(cli, monkeypatch):
    Path("friday").write_text(GAME)
    monkeypatch.setattr(sys, "stdin", io.StringIO("table --to geo --format csv --output friday"))
    assert (cli("play friday").status, Path("friday").read_text()) == (2, GAME)


def into_a_closed_pipe(*arguments, lines=b""):
    far, near = os.pipe()
    os.close(far)
    command = [sys.executable, "-m", "hfplan", *map(str, arguments)]
    done = subprocess.run(command, input=lines, stdout=near, stderr=subprocess.PIPE)
    os.close(near)
    assert done.stderr == b""
    return done.returncode


def test_a_closed_pipe_does_not_turn_a_no_into_a_yes():
    assert into_a_closed_pipe("check", shutil.copy(EXAMPLES / "illegal.toml", ".")) == 1


def test_a_closed_pipe_loses_no_turns():
    assert into_a_closed_pipe("play", lines=b"income\nend\n" * 20) == 0
    assert Path("game.toml").read_text().count("[[turn]]") == 20


def through_pipes(line, lines=b""):
    command = [sys.executable, "-m", "hfplan", *line.split()]
    return subprocess.run(command, input=lines, capture_output=True, check=True).stdout


def test_a_table_in_a_pipe_is_whole(cli):
    line = f"reach leo {SHIP} --max-turns 2 --format csv"
    rows = cli(line).out.splitlines()
    assert len(rows) > 2 and through_pipes(line).decode().splitlines() == rows


def test_piped_text_is_not_cut_to_the_terminals_width(cli, monkeypatch):
    whole = cli("rule H5e").words
    monkeypatch.setenv("COLUMNS", "40")
    assert cli("rule H5e").words == whole


@pytest.mark.skipif(os.name != "nt", reason="elsewhere the locale says what the encoding is")
def test_pipes_are_utf8_on_windows():
    name = "\u0141\u00f3d\u017a"
    Path("small.hfmap").write_text(MAP.replace("GEO", name), encoding="utf-8")
    assert name in through_pipes(f"{TABLE} --map small.hfmap --format csv").decode()
    typed = f"\ufeffset rocket 3x1; dry 4; wet 8\r\nset at {name}\r\n".encode()
    assert f"at {name}" in through_pipes("play --map small.hfmap", typed).decode()


@pytest.mark.skipif(os.name != "nt", reason="elsewhere an open file can be replaced")
def test_an_export_that_is_open_in_another_program_is_kept(cli):
    Path("out.csv").write_text("old")
    with open("out.csv"):
        outcome = cli(f"{TABLE} --output out.csv")
    assert outcome.status == 2 and "Close the file" in outcome.words
    assert [(each.name, each.read_text()) for each in Path().iterdir()] == [("out.csv", "old")]


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
def test_sigterm_during_a_write_leaves_the_old_file_and_no_other():
    Path("out.json").write_text("old")
    script = (
        "import os, signal, hfplan.__main__ as program;"
        "os.fsync = lambda _: signal.raise_signal(signal.SIGTERM); program.main()"
    )
    done = subprocess.run([sys.executable, "-c", script, "map", "export", "--output", "out.json"])
    assert done.returncode == -signal.SIGTERM
    assert [(each.name, each.read_text()) for each in Path().iterdir()] == [("out.json", "old")]


def test_a_saved_plans_folder_can_be_moved(cli):
    os.makedirs("before/plans")
    shutil.copy(EXAMPLES / "cards.toml", "before")
    Path("before/small.hfmap").write_text(MAP)
    files = "--cards before/cards.toml --map before/small.hfmap --save-plan before/plans/geo.toml"
    assert cli(f"route leo geo {SHIP} {files}").status == 0
    os.rename("before", "after")
    assert cli("check after/plans/geo.toml").status == 0
