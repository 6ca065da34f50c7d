import copy
import json

import pytest

from hfplan.board.maps import load_board
from hfplan.board.matching import straight_through
from hfplan.board.model import Grid
from hfplan.board.trace import import_trace

TRACE = {
    "points": {
        "1": {"type": "lagrange", "siteName": "LEO", "x": 0.5, "y": 0.5},
        "2": {"type": "decorative"},
        "3": {"type": "hohmann", "x": 0.5, "y": 0.5},
        "4": {"type": "burn", "landing": 0.5, "hazard": True},
        "5": {"type": "site", "siteName": "Rust: pole", "siteSize": "7C", "siteWater": "3"},
        "6": {"type": "venus", "flybyBoost": 2},
        "7": {"type": "lagrange", "hazard": True},
        "8": {"type": "decorative"},
    },
    "edges": ["1:2", "2:3", "3:4", "4:5", "6:3", "6:7", "5:8", "8:7"],
    "edgeLabels": {"3": {"2": "1", "4": "1", "6": "2"}, "7": {"8": "0"}},
}
TABLE = "trace_id,zone,hazard,season,label,push\n4,Mars,aerobrake,red,Last burn,\n5,Mars,,,,true\n"


@pytest.fixture
def trace(tmp_path):
    path = tmp_path / "trace.json"
    path.write_text(json.dumps(TRACE))
    return path


def test_import_writes_a_map_and_says_what_it_assumed(cli, trace, tmp_path):
    output = tmp_path / "mine.hfmap"
    outcome = cli("map import", trace, "--output", output)
    assert "The zone of 6 spaces is unknown. Assumed Earth" in outcome.words
    assert "Skull or parachute is unknown for 2 spaces" in outcome.words
    assert "# The zone of 6 spaces is unknown" in output.read_text()
    board = load_board(output)
    site = board["rust-pole"]
    assert (site.size, site.spectral, site.hydration, site.body) == (7, "C", 3, "Rust")
    assert (board["burn-1"].lander, board["burn-1"].hazard) == ("half", "crash")
    assert (board["lagrange-1"].flyby, board["lagrange-1"].flyby_season) == (2, "blue")
    assert board["lagrange-2"].hazard == "aerobrake"
    assert [(k.a, k.b) for k in board.links if k.one_way] == [("lagrange-2", "rust-pole")]
    assert straight_through(board, "leo", "hohmann-1") == ["burn-1"]
    assert board["leo"].grid != board["hohmann-1"].grid
    assert board["leo"].grid.square in (Grid(11, 17).square, Grid(12, 18).square)
    assert cli("map diff", output, trace).status == 0


def test_import_keeps_a_map_that_may_have_been_mended(cli, trace, tmp_path):
    output = tmp_path / "mine.hfmap"
    output.write_text("mended burn")
    assert cli("map import", trace, "--output", output).status == 2
    assert output.read_text() == "mended burn"
    assert cli("map import --force --json", trace, "--output", output).json["spaces"] == 6


@pytest.mark.parametrize(
    "text",
    [
        TABLE,
        "sep=;\nMy table\n" + TABLE.replace(",", ";"),
        TABLE.replace(",", "\t"),
        "\ufeff\n" + TABLE + ",,,\n",
    ],
)
def test_side_tables_replace_guesses(trace, tmp_path, text):
    (tmp_path / "more.csv").write_text(text, encoding="utf-8")
    imported = import_trace(trace, [tmp_path / "more.csv"])
    burn = imported.board["last-burn"]
    assert (burn.zone, burn.hazard, burn.season) == ("mars", "aerobrake", "red")
    assert imported.board["rust-pole"].tags == {"push"}
    assert {key for space_id, key in imported.assumed if space_id == "last-burn"} == {"tags"}


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("id,zone\n4,Mars", "no trace_id column"),
        ("trace_id,zone\n44,Mars", 'line 2: the trace has no point "44"'),
        ("trace_id,zone\n4,Marz", "Did you mean mars?"),
        ("trace_id,label\n4,one,two", "more cells"),
    ],
)
def test_faults_in_a_table(cli, trace, tmp_path, text, words):
    (tmp_path / "more.csv").write_text(text)
    outcome = cli("map diff hf4", trace, "--table", tmp_path / "more.csv")
    assert outcome.status == 2
    assert words in outcome.words


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        (lambda t: t.pop("points"), "not a trace"),
        (lambda t: t.pop("edges"), '"edges" is missing'),
        (lambda t: t["edges"].append("1:99"), "does not join two points"),
        (lambda t: t["edges"].append("2:7"), "joins more than two edges"),
        (lambda t: t["points"]["4"].update(type="wormhole"), "point 4, type"),
        (lambda t: t["points"]["4"].update(landing=2), "point 4: landing cannot be 2"),
        (lambda t: t["points"]["5"].update(siteSize="big"), "point 5: siteSize"),
        (lambda t: t["points"]["5"].update(siteSize="skull"), "point 5: siteSize"),
    ],
)
def test_faults_in_a_trace(cli, trace, tmp_path, damage, words):
    data = copy.deepcopy(TRACE)
    damage(data)
    trace.write_text(json.dumps(data))
    outcome = cli("map import", trace, "--output", tmp_path / "out.hfmap")
    assert outcome.status == 2
    assert "trace.json" in outcome.err
    assert words in outcome.words
    assert not (tmp_path / "out.hfmap").exists()


def test_a_second_link_between_two_spaces_is_left_out_and_said(trace):
    trace.write_text(json.dumps(TRACE | {"edges": [*TRACE["edges"], "1:3"]}))
    imported = import_trace(trace)
    assert len(imported.board.links) == 6
    assert "Further links between leo and hohmann-1, left out: 1." in imported.notes


def test_a_link_barred_both_ways_is_left_out_and_said(trace):
    trace.write_text(json.dumps(TRACE | {"edgeLabels": TRACE["edgeLabels"] | {"5": {"8": "0"}}}))
    imported = import_trace(trace)
    assert imported.board.link("lagrange-2", "rust-pole") is None
    assert "barred in both directions" in imported.omissions[0]


def test_a_trace_is_not_played_on_unseen(cli, trace):
    assert "hfplan map import" in cli("site leo --map", trace).words
