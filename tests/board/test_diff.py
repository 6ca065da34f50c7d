import random
from dataclasses import replace

import pytest
from support.small_maps import SAMPLE, altered, disguised

from hfplan.board.diff import compare
from hfplan.board.maps import load_board
from hfplan.board.model import Link, Space
from hfplan.board.notation import parse_board
from hfplan.board.trace import ImportedBoard


def differences(a, b):
    result = compare(ImportedBoard(a), ImportedBoard(disguised(b)))
    return [(d.what, *d.in_a) for d in result.differences]


def test_ids_and_order_make_no_difference():
    assert differences(load_board("hf4"), load_board("hf4")) == []


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("b1     burn", "b1 lagrange", [("kind", "b1")]),
        ("N34.2  skull", "", [("hazard", "d1")]),
        ("N34.3  parachute", "skull", [("hazard", "p1")]),
        ("half-lander", "lander", [("lander", "hop")]),
        ("flyby=2", "flyby=1", [("flyby", "swing")]),
        ("flyby-season=blue", "", [("flyby_season", "swing")]),
        ("N34.2  skull", "skull oberth", [("flyby", "d1")]),
        ("10S water=1", "9V water=0", [(f, "south") for f in ("size", "spectral", "hydration")]),
        ("season=red", "season=blue", [("season", "comet")]),
        ("c1     corner", "zone ceres\nc1 corner", [("zone", "c1"), ("zone", "comet")]),
        (" atmospheric", "", [("tags", "north")]),
        ("road north south", "road north south\nline leo - r1", [("link", "leo", "r1")]),
        ("orbit > p1", "p1", [("link", "orbit", "p1")]),
        ("orbit > p1", "orbit - p1", [("one_way", "orbit", "p1")]),
        ("orbit > p1", "orbit < p1", [("one_way", "orbit", "p1")]),
        ("swing - x - c1", "swing - x\nline x - c1", [("straight", "swing", "x", "c1")]),
        ("c1     corner", "c1 crossing", [("straight", "x", "c1", "comet")]),
        ("road north south", "", [("road", "north", "south")]),
        ("elevator leo", "elevator leo\nelevator b1", [("elevator", "b1")]),
        ("elevator leo", "elevator leo\nextra belt", [("space", None)]),
        ("Rust South", "rust: sooth", []),
        ("Rust South", "Another name altogether", []),
    ],
)
def test_each_kind_of_change_is_noticed(old, new, expected):
    assert old in SAMPLE
    assert differences(parse_board(SAMPLE), parse_board(SAMPLE.replace(old, new))) == expected


def test_twin_routes_are_told_apart_by_the_lines_through_them():
    text = 'a site 1C "A"\nb site 1C "B"\nx crossing\np burn\nq burn\nr belt\n'
    board = parse_board(text + "line a - x - p - b\nline r - x - q - b")
    for seed in range(8):
        assert (
            compare(ImportedBoard(board), ImportedBoard(disguised(board, seed))).differences == ()
        )


def test_boards_without_sites_or_anything_in_common():
    ring = parse_board("a burn\nb burn\nc burn\nline a - b - c - a")
    assert compare(ImportedBoard(ring), ImportedBoard(ring)).differences == ()
    assert differences(ring, ring) == []
    assert {what for what, *_ in differences(ring, parse_board("z belt"))} == {"space", "link"}


@pytest.mark.parametrize("seed", range(3))
def test_faults_scattered_over_hf4_are_each_found_and_nothing_else(seed):
    board, chance = load_board("hf4"), random.Random(seed)
    skulls = chance.sample([s.id for s in board if s.kind == "burn" and not s.hazard], 5)
    cut, split, *arrows = chance.sample([k for k in board.links if not k.one_way], 5)
    spaces = [replace(s, hazard="crash") if s.id in skulls else s for s in board]
    links = [replace(k, one_way=True) if k in arrows else k for k in board.links]
    links = [k for k in links if k not in (cut, split)]
    links += [Link(split.a, "new", False, split.line_a), Link(split.b, "new", False, split.line_b)]
    changed = altered(board, [*spaces, Space("new", "belt", "earth")], links)
    assert set(differences(board, changed)) == {
        *(("hazard", space_id) for space_id in skulls),
        *(("one_way", link.a, link.b) for link in arrows),
        *(("link", link.a, link.b) for link in (cut, split)),
        *(("link", end, None) for end in (split.a, split.b)),
        ("space", None),
    }


def test_the_command(cli, tmp_path):
    a, b = tmp_path / "a.hfmap", tmp_path / "b.hfmap"
    a.write_text(SAMPLE)
    b.write_text(SAMPLE.replace("flyby=2", "flyby=1").replace("Rust South", "Rust Sooth"))
    assert cli("map diff", a, a).status == 0
    outcome = cli("map diff", a, b)
    assert outcome.status == 1
    assert "Flyby: 2 in A, 1 in B - swing: Swing flyby" in outcome.words
    assert "Rust South = Rust Sooth" in outcome.words
    assert cli("map diff --json", a, b).json["differences"] == [
        {"what": "flyby", "in_a": ["swing"], "in_b": ["swing"], "a": "2", "b": "1"}
    ]
    assert cli("map diff hf4", tmp_path / "none").status == 2
