"""The statements that write one map as differences from another."""

import pytest
from support.small_maps import facts

from hfplan.board import notation
from hfplan.board.maps import load_board
from hfplan.board.notation import parse_board
from hfplan.files.errors import InputError

SPACES = "a burn\nb burn\nc burn\nd burn\nx crossing\ny crossing\n"


def same(edited, written):
    """All but the order of the spaces."""
    return facts(parse_board(edited)) == facts(parse_board(written))


@pytest.mark.parametrize(
    ("edited", "written"),
    [
        ("line a - x - b - y - c\ncut b - x", "line a - x\nline b - y - c"),
        ("line a > b > c - d\ncut c - b - a", "line c - d"),
        ("line a - x - b\nredraw x - c > b", "line a - x - c > b"),
        ("line a > x - b > c\nredraw b > d - x", "line a > x - d < b > c"),
        ("line a - x - b - y - c\nredraw x - y", "line a - x - y - c"),
        ("line a - c - b\nline a - b\nredraw a - d - b", "line a - c - b\nline a - d - b"),
        ("line a - x\nextend a - x - b", "line a - x - b"),
        ("line x < a - c\nextend a - x > b", "line c - a > x > b"),
        ("line a - x - b\ncut x - b\nextend a - x - c\nline x - b", "line a - x - c\nline b - x"),
        ("line a - x - b\nCUT x \u2013\n b # gone", "line a - x"),
    ],
)
def test_lines_are_altered(edited, written):
    assert same(SPACES + edited, SPACES + written)


@pytest.mark.parametrize(
    ("edited", "written"),
    [
        ("line a - x - z - y - b", "line a - x - y - b"),
        ("line a > z - b - c", "line a > b - c"),
        ("line a - z < b", "line a < b"),
        ("line z > a - b\nline c - z", "line a - b"),
        ("road a z\nroad a b\nelevator z\nelevator a", "road a b\nelevator a"),
    ],
)
def test_a_dropped_space_leaves_no_trace(edited, written):
    assert same(f"{SPACES}z burn\n{edited}\ndrop z", SPACES + written)


@pytest.mark.parametrize(
    ("change", "written"),
    [
        (
            'change a 2M science alias=Y "B"',
            'a site A1 "B" 2M water=3 push science alias=X alias=Y',
        ),
        ("change A water=0 B2", 'a site B2 "A" 1C push alias=X'),
        ("change a lander skull", "zone mars\na lander skull"),
        ("clear push", 'a site A1 "A" 1C water=3 alias=X'),
    ],
)
def test_a_space_is_changed(change, written):
    first = 'a site A1 "A" 1C water=3 push alias=X\nzone mars\n'
    assert same(first + change, written)


def test_a_space_declared_afresh_keeps_its_lines():
    lines = "a burn\nb burn\nline a - x - b\n"
    assert same(f"{lines}x crossing\nchange x corner", f"{lines}x corner")
    assert same(f"{lines}x corner\nchange x lagrange", f"{lines}x lagrange")


def test_clear_reaches_only_what_stands_above_it():
    first = 'a site 1C season=red hint="here"\nelevator a\nclear season hint elevator\n'
    later = "b site 1C season=red\nelevator b"
    assert same(first + later, "a site 1C\n" + later)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("drop", 'nothing follows "drop"'),
        ("drop z", 'no space has the id "z"'),
        ("change z skull", 'no space has the id "z"'),
        ("change a", "says too little"),
        ("change a skul", "Did you mean skull?"),
        ("change a site", "has no size"),
        ("clear psh", "Did you mean push?"),
        ("cut a - b", "no line above links a and b"),
        ("cut a", "stops short"),
        ("redraw a - d", "no line above runs through both a and d"),
        ("redraw a - d - b", "two lines run from a to b"),
        ("redraw a - z - x", 'no space has the id "z"'),
        ("extend a - x - d", "First write: cut x - b."),
    ],
)
def test_a_fault_is_named_at_the_row_that_alters(tmp_path, text, words):
    (tmp_path / "base.hfmap").write_text(SPACES + "line a - x - b\nline a - y - b")
    (tmp_path / "top.hfmap").write_text(f"include base.hfmap\n{text}")
    with pytest.raises(InputError, match=r"top\.hfmap, line 2: ") as caught:
        load_board(tmp_path / "top.hfmap")
    assert words in str(caught.value)
    assert caught.value.mend


def test_alterations_have_a_limit():
    most = "a burn\n" + "change a skull\n" * notation.MAX_EDITS
    assert parse_board(most)["a"].hazard == "crash"
    with pytest.raises(InputError, match="limit of 5000 alterations"):
        parse_board(most + "drop a")
