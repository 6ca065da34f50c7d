"""The manual's commands print what it shows, its links lead somewhere, and it covers them all."""

import re
import shlex
import shutil
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
import typer

from hfplan.cli.main import build, command_names
from hfplan.cli.prompt import keyboard

ROOT = Path(__file__).parents[1]
PAGES = {path.name: path for path in [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]}
ANSWERS_NO = "# exits 1"
TYPED = re.compile(r"^(?:year \d+ \w+|die|YES, no(?:, always)?)> ?(.*)", re.MULTILINE)


def text_of(page):
    return PAGES[page].read_text(encoding="utf-8")


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", text_of(page), re.DOTALL | re.MULTILINE)


def commands(page):
    """Each command line of the page, with the output shown under it, even in later blocks."""
    joined = "".join(blocks(page, "console")).replace("\\\n", " ")
    return re.findall(r"^\$ hfplan (.*)\n((?:(?!\$ ).*\n)*)", joined, re.MULTILINE)


def shows(shown, printed):
    """Whether this is all that was printed, where a line of "..." stands for any lines."""
    lines = [line.rstrip() for line in shown.strip("\n").splitlines()]
    pattern = "".join(r"(?:.*\n)*?" if line == "..." else re.escape(line) + "\n" for line in lines)
    text = "".join(line.rstrip() + "\n" for line in printed.strip("\n").splitlines())
    return re.fullmatch(pattern, text) is not None


def play_at_a_terminal(cli, words, typed):
    """Run `play` as if these lines were typed, so that its output reads as the screen would."""
    waiting = list(typed)

    def read(prompt):
        if not waiting:
            raise EOFError
        print(prompt + waiting[0])
        return waiting.pop(0)

    terminal = SimpleNamespace(isatty=lambda: True)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(keyboard, "sys", SimpleNamespace(stdin=terminal, stdout=terminal))
        patch.setattr(keyboard, "_terminal", lambda session: (read, read))
        patch.setattr(sys, "stderr", sys.stdout)
        return cli("", *words)


def every_command(group=None, path=()):
    group = group or typer.main.get_command(build(command_names()))
    for name, command in group.commands.items():
        if hasattr(command, "commands"):
            yield from every_command(command, (*path, name))
        else:
            yield " ".join((*path, name)), command


COMMANDS = dict(every_command())


@pytest.fixture
def desk(tmp_path, monkeypatch):
    """A folder with the examples and maps, where commands may write."""
    for folder in ("examples", "maps"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("webbrowser.open", lambda url: True)


def test_output_that_differs_from_the_page_is_noticed():
    assert shows("a\n...\nd\n", "a\nb\nc\nd\n")
    assert not shows("a\nd\n", "a\nb\nd\n")
    assert not shows("a\n", "a\nb\n")


def test_a_transcript_is_really_played(cli, desk):
    shown = "...\nyear 1 blue> income\n...\n  1 Aqua (+1).\n"
    screen = play_at_a_terminal(cli, ["play", "game.toml"], TYPED.findall(shown)).out
    assert shows(shown, screen), screen
    assert not shows(shown.replace("year 1", "year 2"), screen)


@pytest.mark.parametrize("page", [page for page in PAGES if commands(page)])
def test_the_commands_of_a_page_print_what_it_shows(cli, desk, monkeypatch, page):
    monkeypatch.setenv("COLUMNS", "80")
    for line, shown in commands(page):
        words = shlex.split(line, comments=True)
        if words[0] == "play":
            outcome = play_at_a_terminal(cli, words, TYPED.findall(shown))
        else:
            outcome = cli("", *words)
        assert outcome.status == line.endswith(ANSWERS_NO), f"{line}\n{outcome.words[:500]}"
        assert not shown.strip() or shows(shown, outcome.out), f"{line}\n{outcome.out}"


@pytest.mark.parametrize("program", blocks("library.md", "python"), ids=lambda _: "example")
def test_the_librarys_examples_hold(program):
    assert "assert" in program
    exec(program, {})


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text_of(page)):
        path = PAGES[page].parent / target if target else PAGES[page]
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]


def test_the_readme_lists_every_page():
    assert [page for page in PAGES if f"(docs/{page})" not in text_of("README.md")] == ["README.md"]


@pytest.mark.parametrize("group", sorted({name.rpartition(" ")[0] for name in COMMANDS}))
def test_a_group_of_commands_has_an_example(cli, group):
    assert f"Example: hfplan {group}" in cli(f"{group} --help").words


@pytest.mark.parametrize("name", COMMANDS)
def test_a_command_has_an_example_and_its_options_are_in_the_manual(name):
    manual = "\n".join(map(text_of, PAGES))
    flags = [flag for option in COMMANDS[name].params for flag in option.opts if flag[:2] == "--"]
    assert f"hfplan {name}" in " ".join(COMMANDS[name].help.split())
    assert f"hfplan {name}" in manual
    assert [flag for flag in flags if not re.search(rf"{flag}(?![\w-])", manual)] == []
