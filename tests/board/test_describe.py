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
        ("it burn M9\nb burn M11\nline it - a - b", "the burn just left of LEO"),
        ("it burn L10\nb burn N10\nline it - a - b", "the burn just above LEO"),
        ("it burn\nb lander\nline a - b - it", "the 1st burn from LEO"),
        ('it burn hint="the far burn"\nline a - it', "the far burn"),
        ('it burn "GEO"', "GEO"),
        ("it belt", "the belt it"),
    ],
)
def test_phrases(text, phrase):
    assert describe(parse_board(ENDS + text), "it") == phrase


def test_locate_tells_twins_apart():
    text = "b burn M11.1\nc burn M11.2\nd burn M11.2\ne burn\n"
    board = parse_board(ENDS + text + "line b - a - c\nline d - a - e")
    assert [locate(board, space_id) for space_id in "abde"] == [
        "LEO (M10)",
        "the burn next to LEO (M11.1)",
        "the burn next to LEO (M11.2, d)",
        "the burn next to LEO (e)",
    ]


def test_the_zig_zag_to_halley_is_counted_in_corners():
    assert describe(load_board("hf4"), "halley-c3") == "the 3rd corner from Comet Halley"


def test_on_hf4_the_words_alone_differ_for_every_space_and_are_short():
    board = load_board("hf4")
    phrases = [describe(board, space.id) for space in board]
    assert len(set(phrases)) == len({locate(board, s.id) for s in board}) == len(board.spaces)
    assert max(map(len, phrases)) < 80
    assert sorted(map(len, phrases))[len(phrases) // 2] < 40
