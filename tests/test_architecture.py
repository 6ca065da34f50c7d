"""Imports point down the table in docs/development.md."""

import ast
import subprocess
import sys
from pathlib import Path

import pytest

import hfplan

ROOT = Path(hfplan.__file__).parent
LOWER = {"version", "files", "rulebook", "board", "ship"}
ALLOWED = {
    "files": {"version"},
    "rulebook": {"version", "files"},
    "board": {"version", "files", "rulebook"},
    "ship": LOWER,
    "search": LOWER,
    "engine": LOWER,
    "planning": LOWER | {"search", "engine"},
    "session": LOWER | {"search", "engine", "planning"},
    "api": LOWER | {"search", "engine", "planning", "session"},
    "report": LOWER | {"search", "engine", "planning", "session", "api"},
    "alien": {"version", "files", "rulebook", "report"},
    "cli": LOWER | {"search", "engine", "planning", "session", "api", "report", "alien"},
}


def imported_packages(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import | ast.ImportFrom):
            prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            names = (f"{prefix}{alias.name}".split(".") for alias in node.names)
            yield from (name[1] for name in names if name[0] == "hfplan")


def test_every_package_is_in_the_table():
    assert {path.parent.name for path in ROOT.glob("*/__init__.py")} == set(ALLOWED)


@pytest.mark.parametrize("package", ALLOWED)
def test_imports_point_down(package):
    upward = {
        (str(path.relative_to(ROOT)), other)
        for path in (ROOT / package).rglob("*.py")
        for other in imported_packages(path)
        if other != package and other not in ALLOWED[package]
    }
    assert not upward


def test_a_route_imports_nothing_heavy():
    program = (
        "import sys; from hfplan.cli.main import run;"
        "run('route leo geo --thruster 3x1 --dry 4 --tanks 4'.split());"
        "print(*sys.modules, file=sys.stderr)"
    )
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    heavy = {"networkx", "prompt_toolkit", "xlsxwriter", "hfplan.alien", "hfplan.engine.core"}
    assert "LEO to GEO" in done.stdout
    assert not heavy & set(done.stderr.split())


def test_every_public_name_is_there_and_documented():
    manual = (Path(__file__).parents[1] / "docs/library.md").read_text(encoding="utf-8")
    for name in set(hfplan.__all__) - {"__version__"}:
        assert getattr(hfplan, name).__name__ == name
        assert f"`{name}" in manual
