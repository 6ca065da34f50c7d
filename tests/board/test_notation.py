import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.small_maps import SAMPLE, facts

from hfplan.board import builder, notation
from hfplan.board.maps import load_board
from hfplan.board.matching import straight_through
from hfplan.board.model import Grid, Space
from hfplan.board.notation import parse_board
from hfplan.board.writer import write_board
from hfplan.files.errors import InputError


def test_a_row_gives_every_field():
    board = parse_board(SAMPLE)
    assert board["north"] == Space(
        "north",
        "site",
        "mars",
        name="Rust North",
        grid=Grid(12, 33, 2),
        tags=frozenset({"atmospheric"}),
        size=10,
        spectral="C",
        hydration=4,
        body="Rust",
    )
    assert (board["d1"].kind, board["d1"].lander, board["d1"].hazard) == ("burn", "full", "crash")
    assert (board["swing"].flyby_in("blue"), board["swing"].flyby_in("red")) == (2, 0)
    assert board["leo"].aliases == ("low Earth orbit",)
    assert board.buggy_roads == (("north", "south"),)
    assert board.elevators == (("south", "orbit"), ("leo", None))


def test_only_spaces_are_needed():
    assert list(parse_board("a burn")) == [Space("a", "burn", "earth")]


def test_lines_run_straight_through_crossings_only():
    board = parse_board(SAMPLE)
    assert straight_through(board, "b1", "x") == ["r1"]
    assert straight_through(board, "swing", "x") == ["c1"]
    assert straight_through(board, "x", "c1") == []


def test_a_line_that_ends_on_a_crossing_meets_it_at_an_angle():
    board = parse_board("a burn\nb burn\nx crossing\nline x - a - b - x")
    assert straight_through(board, "a", "x") == []


def test_arrows_point_either_way():
    board = parse_board("a burn\nb burn\nc burn\nline a > b < c")
    assert [(k.a, k.b, k.one_way) for k in board.links] == [("a", "b", True), ("c", "b", True)]


AS_TYPED = {
    "tabs": lambda text: text.replace("  ", "\t"),
    "windows": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "old mac": lambda text: text.replace("\n", "\r"),
    "en dashes": lambda text: text.replace(" - ", " \u2013 "),
    "em dashes": lambda text: text.replace(" - ", "\u2014"),
    "long arrows": lambda text: text.replace(" > ", "->"),
    "real arrows": lambda text: text.replace(" > ", " \u2192 "),
    "curly quotes": lambda text: re.sub('"(.*?)"', "\u201c\\1\u201d", text),
    "single quotes": lambda text: text.replace('"', "'"),
    "hard spaces": lambda text: text.replace(" ", "\u00a0"),
    "spaced equals": lambda text: text.replace("=", " = "),
    "carried on": lambda text: text.replace(" - ", " -  # more\n\n  "),
    "capitals": lambda text: '"'.join(
        part if at % 2 else part.upper().replace("RUST", "Rust")
        for at, part in enumerate(text.split('"'))
    ),
}


@pytest.mark.parametrize("way", AS_TYPED)
def test_text_as_people_type_it(way):
    assert facts(parse_board(AS_TYPED[way](SAMPLE))) == facts(parse_board(SAMPLE))


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("b brun", 2, "Did you mean burn?"),
        ("b", 2, "an id and then its kind"),
        ("lien a b", 2, "Did you mean line?"),
        ("b burn skul", 2, "Did you mean skull?"),
        ("b site Ceres 6C", 2, "double quotes"),
        ("b burn flyby", 2, "flyby=2"),
        ("b burn skull=1", 2, "takes no value"),
        ("b burn flyby=99", 2, "from 1 to 9"),
        ("b site 1C water=5", 2, "from 0 to 4"),
        ("b site 999999999999C", 2, "from 1 to 30"),
        ("b site 3Q", 2, "no spectral type"),
        ("b site", 2, "has no size"),
        ("b burn skull parachute", 2, "hazard of b is given twice"),
        ("b burn Z1", 2, "A1.1 to X36.9"),
        ("b burn A1.0", 2, "off the grid"),
        ('b burn "open', 2, "not closed"),
        ('b burn ""', 2, "will not do as a name"),
        ("b burn season=green", 2, 'no season "green"'),
        ("A belt", 2, "used twice"),
        ("b/c belt", 2, "will not do as an id"),
        ("zone pluto", 2, 'no zone "pluto"'),
        ("zone", 2, "nothing follows"),
        ("version 2", 2, "Upgrade hfplan"),
        ("line a - a", 2, "joined to itself"),
        ("line", 2, "stops short"),
        ("line a -\nline a", 2, "stops short"),
        ("bee burn\nline a bee", 3, "- or > is missing"),
        ("bee burn\nline a -\n  beee", 4, "Did you mean bee?"),
        ("b burn\nline a - b\nline b > a", 4, "linked twice"),
        ("b burn\nline a - b\n - a", 4, "belongs to no line"),
        ("road a", 2, "two ends"),
        ("elevator nowhere", 2, 'no space has the id "nowhere"'),
        ("include missing.hfmap", 2, "missing.hfmap cannot be read"),
    ],
)
def test_a_fault_is_named_with_its_line_and_mend(text, line, words):
    with pytest.raises(InputError) as caught:
        parse_board(f"a burn\n{text}", file="my.hfmap")
    assert str(caught.value).startswith(f"my.hfmap, line {line}: ")
    assert words in str(caught.value)
    assert caught.value.mend


def test_an_empty_map_is_refused():
    with pytest.raises(InputError, match="no spaces"):
        parse_board("# nothing\n")


def test_includes_are_relative_and_keep_their_zone_to_themselves(tmp_path):
    (tmp_path / "parts").mkdir()
    (tmp_path / "top.hfmap").write_text("zone venus\ninclude parts\\one.hfmap\nc burn\nline a - c")
    (tmp_path / "parts/one.hfmap").write_text("a burn\nzone mars\ninclude two.hfmap")
    (tmp_path / "parts/two.hfmap").write_text("b burn", encoding="utf-16")
    board = load_board(tmp_path / "top.hfmap")
    assert {s.id: s.zone for s in board} == {"a": "venus", "b": "mars", "c": "venus"}
    assert board.name == "top"


@pytest.mark.parametrize(
    ("inner", "words"), [("include top.hfmap", "includes itself"), ("line a - b", "no space has")]
)
def test_a_fault_in_an_included_file_names_that_file(tmp_path, inner, words):
    (tmp_path / "top.hfmap").write_text("include inner.hfmap")
    (tmp_path / "inner.hfmap").write_text(f"a burn\n\n{inner}")
    with pytest.raises(InputError, match=rf"inner\.hfmap, line 3: .*{words}"):
        load_board(tmp_path / "top.hfmap")


def test_limits(tmp_path):
    with pytest.raises(InputError, match="more than 10000 spaces"):
        parse_board("\n".join(f"s{n} burn" for n in range(builder.MAX_SPACES + 1)))
    spokes = range(builder.MAX_LINKS_AT_A_SPACE + 1)
    with pytest.raises(InputError, match="more than 32 links at"):
        parse_board("hub burn\n" + "\n".join(f"s{n} burn\nline hub - s{n}" for n in spokes))
    for number in range(notation.MAX_INCLUDES + 1):
        (tmp_path / f"{number}.hfmap").write_text(f"include {number + 1}.hfmap")
    with pytest.raises(InputError, match="limit of 100 files"):
        load_board(tmp_path / "0.hfmap")


@given(
    st.integers(0, len(SAMPLE)),
    st.integers(0, 9),
    st.text(' \n"=->#\\.ab1\u00b2\u201c', max_size=4),
)
def test_damaged_text_gives_a_board_or_a_clear_error(at, cut, noise):
    try:
        board = parse_board(SAMPLE[:at] + noise + SAMPLE[at + cut :], "my.hfmap")
    except InputError as error:
        assert error.file and error.line and error.mend
    else:
        assert facts(parse_board(write_board(board))) == facts(board)


def test_a_name_may_hold_any_sign():
    board = parse_board(r'a burn "Say \"#1\" = a\\b" alias="it' + "'s\"")
    assert (board["a"].name, board["a"].aliases) == ('Say "#1" = a\\b', ("it's",))
    assert facts(parse_board(write_board(board))) == facts(board)


def test_hf4_survives_being_written_and_read():
    assert facts(parse_board(write_board(load_board("hf4")))) == facts(load_board("hf4"))


@given(st.lists(st.lists(st.sampled_from("abxyzc"), min_size=2, max_size=7), max_size=5), st.data())
def test_any_lines_survive_being_written_and_read(lines, data):
    text, used = "a burn\nb belt\nx crossing\ny crossing\nz crossing\nc corner", set()
    for here, *stops in lines:
        row = ""
        start = here
        for stop in stops:
            if stop != here and frozenset((here, stop)) not in used:
                used.add(frozenset((here, stop)))
                row, here = f"{row} {data.draw(st.sampled_from('-><'))} {stop}", stop
        text += f"\nline {start}{row}" if row else ""
    board = parse_board(text)
    assert facts(parse_board(write_board(board))) == facts(board)


def test_built_in_boards_are_read_once_and_unknown_ones_are_listed():
    assert load_board("HF4") is load_board()
    with pytest.raises(InputError, match=r'no map "hf5".*hf4'):
        load_board("hf5")
