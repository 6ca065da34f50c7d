import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.small_maps import SAMPLE

from hfplan.board.lint import lint
from hfplan.board.loops import gaining_loops
from hfplan.board.maps import load_board
from hfplan.board.notation import parse_board


def test_hf4_passes(cli):
    outcome = cli("map check")
    assert (outcome.status, lint(load_board("hf4"))) == (0, [])
    assert "(188 sites)" in outcome.words


def test_the_sample_passes():
    assert lint(parse_board(SAMPLE)) == []


@pytest.mark.parametrize(
    ("more", "check", "spaces"),
    [
        ("z burn", "unreachable", ("z",)),
        ("z burn\nline z > leo", "unreachable", ("z",)),
        ("z site 1C\nline leo > z", "no-way-out", ("z",)),
        ("z lander\nline leo - z", "no-way-out", ("z",)),
        ("z site 1C skull\nline leo - z", "marks", ("z",)),
        ("z site 1C exit\nline leo - z", "marks", ("z",)),
        ("z burn water=2\nline leo - z", "marks", ("z",)),
        ("z burn push\nline leo - z", "marks", ("z",)),
        ("z burn sol-belt\nline leo - z", "marks", ("z",)),
        ("z lagrange oberth\nline leo - z", "marks", ("z",)),
        ("z burn flyby-season=red\nline leo - z", "marks", ("z",)),
        ("road north leo", "marks", ("north", "leo")),
        ("z crossing\nline leo - z - r1", "hohmann", ("z",)),
        ('z burn "low-earth ORBIT"\nline leo - z', "names", ("leo", "z")),
        ("z burn T31.9\nline leo - z", "grid", ("leo", "z")),
    ],
)
def test_each_fault_is_found(more, check, spaces):
    assert [(p.check, p.spaces) for p in lint(parse_board(SAMPLE + more))] == [(check, spaces)]


def test_ids_that_differ_only_in_their_hyphens_are_no_clash():
    assert lint(parse_board("s1-23 burn\ns12-3 burn\nline s1-23 - s12-3")) == []


def test_the_command_says_no_and_why(cli, tmp_path):
    path = tmp_path / "loop.hfmap"
    path.write_text("f lagrange flyby=2\na burn\nb lagrange\nline f > a > b > f")
    outcome = cli("map check", path)
    assert outcome.status == 1
    assert "The loop f - a - b - f gains 1 burn a lap" in outcome.words
    answer = cli("map check --json --map", path).json
    assert (answer["ok"], answer["problems"][0]["check"]) == (False, "flyby-loop")


@pytest.mark.parametrize(
    ("f", "a", "b", "line", "gain"),
    [
        ("flyby=2", "burn", "lagrange", "f - a - b - f", 1),
        ("flyby=2", "burn", "burn", "f - a - b - f", None),  # breaks even
        ("flyby=2", "lagrange", "lagrange", "a - f - b", None),  # needs a U-turn
        ("flyby=2", "corner", "lagrange", "f - a - b - f", None),  # a pivot is two burns
        ("flyby=3", "corner", "lagrange", "f - a - b - f", 1),
        ("flyby=1", "crossing", "lagrange", "f - a - b - f", 1),  # straight on is free
        ("flyby=4", "half-lander", "lagrange", "f - a - b - f", None),  # always paid
        ("flyby=4", "site 1C", "lagrange", "f - a - b - f", None),  # the move ends
        ("flyby=4", "lagrange", "lagrange", "f > a - b < f", None),  # against an arrow
        ("flyby=1", "burn", "lagrange flyby=1", "f - a - b - f", 1),
        ("flyby=1 flyby-season=red", "belt", "belt", "f - a - b - f", 1),
        ("flyby=1 flyby-season=red", "belt season=red", "belt", "f - a - b - f", 1),
        ("flyby=1 flyby-season=red", "belt season=blue", "belt", "f - a - b - f", None),
    ],
)
def test_flyby_loops(f, a, b, line, gain):
    board = parse_board(f"f lagrange {f}\na {a}\nb {b}\nline {line}")
    assert [loop.gain for loop in gaining_loops(board)] == ([gain] if gain else [])


KINDS = ["lagrange", "burn", "corner", "lander", "lagrange flyby=1", "burn flyby=3"]
PAIRS = [(a, b) for a in range(6) for b in range(a)]


@given(
    st.lists(st.sampled_from(KINDS), min_size=6, max_size=6),
    st.dictionaries(st.sampled_from(PAIRS), st.sampled_from("--><"), min_size=4, max_size=9),
)
def test_loops_agree_with_networkx(kinds, links):
    rows = [f"s{n} {kind}" for n, kind in enumerate(kinds)]
    board = parse_board("\n".join(rows + [f"line s{a} {k} s{b}" for (a, b), k in links.items()]))
    cost = {
        f"s{n}": {"burn": 1, "corner": 2, "lander": 99}.get(kind.split()[0], 0)
        - board[f"s{n}"].flyby
        for n, kind in enumerate(kinds)
    }
    hops = [(a, b) for a in cost for b, k in board.neighbours[a].items() if k.leads_from(a)]
    graph = nx.DiGraph()
    graph.add_weighted_edges_from(
        ((a, b), (c, d), cost[d]) for a, b in hops for c, d in hops if b == c and a != d
    )
    loops = gaining_loops(board)
    assert bool(loops) == (bool(graph) and nx.negative_edge_cycle(graph))
    assert all(0 < loop.gain <= -sum(map(cost.get, loop.path[1:])) for loop in loops)
