"""The coloured lines: in the built-in map, in the notation, and in maps made before them."""

import json
import re
from pathlib import Path

import hfplan.maps
import pytest

from hfplan.board.export import board_data
from hfplan.board.maps import load_board
from hfplan.board.notation import parse_board
from hfplan.files.errors import InputError

LINE = "a burn\nb burn\nc burn\nd burn\nline a - b - c\n"


def test_hf4_has_the_ten_lines_of_the_reference(shared):
    text = (shared / "reference/hf4-coloured-lines.md").read_text(encoding="utf-8")
    rows = re.findall(r"\| ([a-z -]+) \| (leo, .*) \|", text)
    assert len(rows) == 10
    assert sorted(load_board().signposts) == sorted((c, tuple(p.split(", "))) for c, p in rows)


def test_the_poster_does_not_borrow_them():
    assert load_board("poster").signposts == ()


@pytest.mark.parametrize(
    "row",
    [
        "signpost light-blue a - b - c",
        'Signpost "Light Blue" A \u2013 B -\n  c # to c',
        "signpost\tlight_blue a -> b - c",
    ],
)
def test_a_signpost_as_people_type_it(row):
    assert parse_board(LINE + row).signposts == (("light blue", ("a", "b", "c")),)


@pytest.mark.parametrize(
    ("row", "words"),
    [
        ("signpost yelow a - b", "Did you mean yellow"),
        ("signpost red a - c", "from a to c, which no link joins"),
        ("signpost red a - e", 'no space has the id "e"'),
        ("signpost red a - b - a", "meets itself"),
        ("signpost red a", "stops short"),
        ("signpost", "needs a colour"),
    ],
)
def test_a_bad_signpost_is_refused_at_its_row(row, words):
    with pytest.raises(InputError, match=words) as caught:
        parse_board(LINE + row, "own.hfmap")
    assert caught.value.line == 6


@pytest.mark.parametrize(
    ("edit", "left"),
    [
        ("cut b - c", ["red"]),
        ("drop c", ["red"]),
        ("redraw b - d - c", ["red"]),
        ("redraw b > c", ["red", "green"]),
        ("clear signpost", []),
    ],
)
def test_an_alteration_takes_away_the_lines_that_it_breaks(edit, left):
    board = parse_board(f"{LINE}signpost red a - b\nsignpost green a - b - c\n{edit}")
    assert [signpost.colour for signpost in board.signposts] == left


def test_an_older_map_may_have_a_space_called_signpost():
    board = parse_board("a burn\nsignpost burn\nb burn\nline a -\nsignpost - b")
    assert board.link("signpost", "b")


def test_an_older_map_that_alters_hf4_still_opens(tmp_path):
    hf4 = Path(hfplan.maps.__file__).with_name("hf4.hfmap")
    board = parse_board(f'include "{hf4.as_posix()}"\ndrop sso', tmp_path / "own.hfmap")
    assert {signpost.colour for signpost in board.signposts}.isdisjoint({"yellow", "violet-blue"})
    assert len(board.signposts) == 8


def test_json_opens_with_its_lines_or_without(tmp_path):
    data = board_data(parse_board(f"{LINE}signpost red a - b"))
    (tmp_path / "new.json").write_text(json.dumps(data))
    assert load_board(tmp_path / "new.json").signposts == (("red", ("a", "b")),)
    del data["signposts"]
    (tmp_path / "old.json").write_text(json.dumps(data))
    assert load_board(tmp_path / "old.json").signposts == ()
