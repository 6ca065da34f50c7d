"""The manual's commands and programs run, its links lead somewhere, and it covers every command."""

import re
import shlex
import shutil
from pathlib import Path

import pytest
import typer

from hfplan.cli.main import build, command_names

ROOT = Path(__file__).parents[1]
PAGES = {path.name: path for path in [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]}
ANSWERS_NO = "# exits 1"


def text_of(page):
    return PAGES[page].read_text(encoding="utf-8")


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", text_of(page), re.DOTALL | re.MULTILINE)


def commands(page):
    joined = "\n".join(blocks(page, "console")).replace("\\\n", " ")
    return re.findall(r"^\$ hfplan (.*)", joined, re.MULTILINE)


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


@pytest.mark.parametrize("page", [page for page in PAGES if commands(page)])
def test_the_commands_of_a_page_run_in_order(cli, desk, page):
    for line in commands(page):
        outcome = cli("", *shlex.split(line, comments=True))
        assert outcome.status == line.endswith(ANSWERS_NO), f"{line}\n{outcome.words[:500]}"


@pytest.mark.parametrize("program", blocks("library.md", "python"), ids=["routes", "engine"])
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
