"""Our own description of HF4, held against the community's trace of the same board."""

import json
from cmath import phase, rect
from math import degrees, pi

import pytest
from support.small_maps import facts

from hfplan.board.diff import compare, read_any_board
from hfplan.board.directions import directions
from hfplan.board.landmarks import COMPASS
from hfplan.board.maps import load_board
from hfplan.board.trace import import_trace

HAZARD_CORRECTIONS = {
    ("hazard", ("haumea-d1",), "crash", "none"),  # E1
    ("hazard", ("ganymede-d2",), "crash", "none"),  # E2
    ("hazard", ("saturn-d4",), "none", "yes"),  # E7
}
LINK_CORRECTIONS = {
    ("straight", ("echeclus-x2", "okyrhoe-b1", "okyrhoe-c1"), "a pivot", "straight"),  # E3
    ("one_way", ("saturn-r2", "saturn-s1"), "one-way", "two-way"),  # E4
    ("one_way", ("saturn-p1", "saturn-s1"), "one-way", "two-way"),  # E4
    ("space", (None,), "none", "hohmann"),  # E5
}


@pytest.fixture(scope="module")
def trace(shared):
    return shared / "reference/hf4-trace.json"


@pytest.fixture(scope="module")
def tables(shared):
    return [shared / "reference/hf4-spaces.csv", shared / "reference/hf4-sites.csv"]


def found(result):
    return {(d.what, tuple(sorted(d.in_a)), d.a, d.b) for d in result.differences}


def test_the_only_differences_are_the_listed_corrections(trace):
    result = compare(read_any_board("hf4"), import_trace(trace))
    assert found(result) == HAZARD_CORRECTIONS | LINK_CORRECTIONS
    assert len(result.pairs) == len(load_board("hf4").spaces)
    (stray,) = set(result.b.board.spaces) - set(result.pairs.values())
    assert result.b.board.neighbours[stray] == {}  # E5
    assert "Line labels away from any Hohmann, ignored: 1." in result.b.notes  # E6


def test_zones_seasons_and_kinds_of_hazard_agree_with_the_tables(trace, tables):
    result = compare(read_any_board("hf4"), import_trace(trace, tables))
    assert result.not_compared == ("elevators", "roads", "tags")
    assert found(result) == LINK_CORRECTIONS  # the tables have E1, E2 and E7 applied


def test_an_imported_trace_reads_back_the_same(cli, trace, tmp_path):
    assert cli("map import", trace, "--output", tmp_path / "mine.hfmap").status == 0
    assert facts(load_board(tmp_path / "mine.hfmap")) == facts(import_trace(trace).board)


def test_the_compass_of_directions_agrees_with_the_way_that_traced_lines_set_off(trace):
    data = json.loads(trace.read_text(encoding="utf-8"))
    at = {key: complex(point["x"] * 36, point["y"] * 24) for key, point in data["points"].items()}
    beside = {key: [] for key in at}
    for a, b in (edge.split(":") for edge in data["edges"]):
        beside[a].append(b)
        beside[b].append(a)
    result = compare(read_any_board("hf4"), import_trace(trace))
    board, ours = result.a.board, {result.b.points[b]: a for a, b in result.pairs.items()}
    errors = []
    for start in ours:
        for line in ([start, first] for first in beside[start]):
            while line[-1] not in ours:
                line += [point for point in beside[line[-1]] if point != line[-2]]
            path = ours[start], ours[line[-1]]
            way = path[1] in board.exits(path[0]) and directions(board, path).split()[0]
            if way in COMPASS:
                sight = next((p for p in line if abs(at[p] - at[start]) >= 1), line[-1])
                told = rect(1, COMPASS.index(way) * pi / 4)
                errors.append(abs(degrees(phase((at[sight] - at[start]) / told))))
    assert len(errors) > 2000
    assert sum(error <= 45 for error in errors) > 0.99 * len(errors)
    assert max(errors) < 90
