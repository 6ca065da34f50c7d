"""What importing hfplan brings in. The layers are kept by import-linter: see pyproject.toml."""

import subprocess
import sys
from graphlib import TopologicalSorter
from pathlib import Path

import grimp

import hfplan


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


def test_no_files_import_each_other_even_by_way_of_others():
    graph = grimp.build_graph("hfplan", exclude_type_checking_imports=True, cache_dir=None)
    imports = {name: graph.find_modules_directly_imported_by(name) for name in graph.modules}
    assert "hfplan.engine.state" in imports["hfplan.engine.action"]
    TopologicalSorter(imports).prepare()  # a CycleError lists the circle


def test_every_public_name_is_there_and_documented():
    manual = (Path(__file__).parents[1] / "docs/library.md").read_text(encoding="utf-8")
    for name in set(hfplan.__all__) - {"__version__"}:
        assert getattr(hfplan, name).__name__ == name
        assert f"`{name}" in manual


def test_the_plan_writer_can_be_imported_first():
    subprocess.run([sys.executable, "-c", "import hfplan.engine.plan.write"], check=True)
