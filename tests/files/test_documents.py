from typing import Annotated, Literal

import pytest

from hfplan.files.documents import ANY_CASE, ONE_OR_MORE, Table, parse_document
from hfplan.files.errors import InputError
from hfplan.files.toml_lines import Lines


class Turn(Table):
    max_turns: int = 1
    do: Annotated[list[str], ONE_OR_MORE] = []  # noqa: RUF012


class Sample(Table):
    grade: Annotated[Literal["dirt", "water"], ANY_CASE]
    push: bool = False
    turn: list[Turn] = []  # noqa: RUF012


def parse(text):
    return parse_document(text, Sample, 1, "sample.toml").content


def test_a_file_as_people_type_it_equals_a_clean_one():
    clean = 'grade = "dirt"\npush = true\n[[turn]]\nmax_turns = 2\ndo = ["income"]'
    typed = 'Version = "1"\nGRADE = \u201c Dirt\u201d\npush = TRUE\n'
    typed += '[[Turn]]\nMax-Turns = "2"\ndo = " income "'
    assert parse(typed) == parse(clean)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('grade = "dirt"\n\n[[turn]]\nmax_trns = 2', "line 4: .*unknown. Did you mean max_turns"),
        ('grade = "dirt"\nGrade = "water"', "given twice"),
        ("push = true", '"grade" is missing'),
        ('grade = "ice"', "line 1, grade: 'ice' will not do. It should be 'dirt' or 'water'"),
        ('grade = "dirt"\n[[turn]]\n[[turn]]\nmax_turns = "x"', "line 4, max_turns"),
        ("grade = dirt", "line 1: .*in quotes"),
        ("\ngrade = 8,5", "line 2: .*decimal with a point"),
        ('version = 2\ngrade = "dirt"', "line 1: .*version 2.*Upgrade hfplan"),
        ("version = 0", "not a format version"),
        pytest.param("grade = " + "[" * 50 + "]" * 50, "nested more than", id="deep"),
        pytest.param("grade = " + "[" * 5000 + "]" * 5000, "nested more than", id="deeper"),
        pytest.param("grade = " + "9" * 5000, "too large", id="long number"),
        pytest.param("version = 0x" + "f" * 5000, "too large", id="long hexadecimal"),
        pytest.param("a" + ".a" * 20_000 + " = 1", "nested more than", id="long dotted key"),
        pytest.param("#" * 1_000_001, "limit of 1,000,000 letters", id="long file"),
        ('grade = "a\\u0000"', "null character"),
    ],
)
def test_an_error_names_the_file_the_line_and_the_mend(text, message):
    with pytest.raises(InputError, match=f"^sample.toml.*{message}"):
        parse(text)


def test_lines_are_found_past_comments_and_long_strings():
    lines = Lines(
        'a = """\n[x]\n"""  # b = 1\n[[t]]\n[[t]]\n'
        'do = [\n  "]", # ,\n  {k.j = 1.5},\n]\n[t.u]\n"V w" = 1'
    )
    assert [lines.of("t", 1, "do", n) for n in (0, 1)] == [7, 8]
    assert (lines.of("t", 0), lines.of("t", 1, "u", "v_w"), lines.of("x")) == (4, 11, None)
