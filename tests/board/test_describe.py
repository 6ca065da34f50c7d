import re
from math import dist
from statistics import median

import pytest

from hfplan.board.describe import describe, locate
from hfplan.board.maps import load_board
from hfplan.board.notation import parse_board

ENDS = 'a lagrange M10 "LEO"\nz lagrange M20 "Mars flyby"\n'


@pytest.mark.parametrize(
    ("text", "phrase"),
    [
        ("it burn\nline a - it - z", "the burn between LEO and the Mars flyby"),
        ("it lagrange parachute\nline a > it", "the parachute next to LEO"),
        (
            "it corner\nb corner\nc corner\nd belt\nline a - b - c - it - d",
            "the 3rd corner from LEO",
        ),
        ("it burn M9\nb burn M11\nline it - a - b", "the burn west of LEO"),
        ("it burn L10\nb burn N10\nline it - a - b", "the burn north of LEO"),
        ("it burn\nb lander\nline a - b - it", "the 1st burn from LEO"),
        # The flyby is one link away, but LEO is what lies near.
        ("it burn M11\nline z - it", "the burn east of LEO"),
        ('it burn hint="the far burn"\nline a - it', "the far burn"),
        ('it burn "GEO"', "GEO"),
        ("it belt", "the belt it"),
    ],
)
def test_phrases(text, phrase):
    assert describe(parse_board(ENDS + text), "it") == phrase


def test_locate_tells_twins_apart():
    board = parse_board(ENDS + 'b burn "Twin"\nc burn "Twin"\nline b - a - c')
    assert [locate(board, space_id) for space_id in "abc"] == ["LEO", "Twin (b)", "Twin (c)"]


def test_a_chain_is_counted_along_its_line():
    assert describe(load_board("hf4"), "sedna-b5") == "the 4th burn from LSO"


@pytest.mark.parametrize("name", ["hf4", "poster"])
def test_the_words_alone_differ_for_every_space_and_are_short(name):
    board = load_board(name)
    phrases = [describe(board, space.id) for space in board]
    assert len(set(phrases)) == len(board.spaces)
    assert max(map(len, phrases)) < 80
    assert sorted(map(len, phrases))[len(phrases) // 2] < 30


@pytest.mark.parametrize("name", ["hf4", "poster"])
def test_every_landmark_is_near_on_the_table(name):
    board = load_board(name)
    named = {space.name: space for space in board if space.name}
    names = re.compile("|".join(map(re.escape, sorted(named, key=len, reverse=True))))
    apart = {}
    for space in (space for space in board if not space.name and not space.hint):
        landmarks = [named[each] for each in names.findall(describe(board, space.id))]
        apart[space.id] = max(dist(space.grid.point, each.grid.point) for each in landmarks)
    # A square is about 2.5 cm. Only where nothing named is within 2.5 squares may it be further.
    for space_id in (space_id for space_id in apart if apart[space_id] > 2.501):
        nearest = min(dist(board[space_id].grid.point, each.grid.point) for each in named.values())
        assert 2.5 < nearest <= apart[space_id] <= 3.5, space_id
    assert median(apart.values()) < 1.1
