import csv
import io
import json
from fractions import Fraction

import openpyxl
import pytest

from hfplan.planning.tables.model import Column, Findings, Table
from hfplan.report.tables.output import FORMATS, write_table
from hfplan.report.tables.text import text

COLUMNS = [
    Column("ship", "Ship", "label"),
    Column("wet", "Wet mass"),
    Column("turns", "Turns"),
    Column("odds", "Odds"),
    Column("leave", "Can leave", "name"),
    Column("why", "Why not", "prose"),
]
ROWS = [
    ("=1+2", Fraction(17, 2), 3, 0.694444, True, None),
    ("<script>[bold]|\u0160", Fraction(16, 3), 12, 1.0, False, None),
    ("1/2", Fraction(8), None, None, None, "Too little thrust to land on it, by a long way (H6a)."),
]


def table(rows=ROWS, columns=COLUMNS):
    about = [("Ship", "=cmd <b>"), ("Year", "7"), ("Rules", "hf4"), ("Version", "hfplan 9.8")]
    return Table("Routes", about, columns, iter(rows), Findings(notes=["A note."]))


@pytest.fixture
def saved(tmp_path):
    def save(format_, *args):
        write_table(table(*args), format_, str(tmp_path / "out"))
        return (tmp_path / "out").read_bytes()

    return save


@pytest.mark.parametrize(("format_", "delimiter"), [("csv", ","), ("tsv", "\t")])
def test_delimited(saved, format_, delimiter):
    lines = saved(format_).decode("utf-8-sig").splitlines()
    assert list(csv.reader(lines, delimiter=delimiter)) == [
        ["Ship", "Wet mass", "Turns", "Odds", "Can leave", "Why not"],
        ["'=1+2", "8.5", "3", "0.694444", "yes", ""],
        ["<script>[bold]|\u0160", "5.333", "12", "1.0", "no", ""],
        ["'1/2", "8", "", "", "", ROWS[2][-1]],
    ]


@pytest.mark.parametrize(
    ("name", "guarded"),
    [
        *((name, True) for name in ("+A1", "-A1", "@SUM(A1)", " =A1", "\t=A1", "\n=A1")),
        *((name, True) for name in ("8 1/2", "3-4", "Mar 5", "1 June", "1e5", "12:30", "TRUE")),
        *((name, False) for name in ("Mars 1", "1990OY", "3x1", "2 for 5", "May", 'a,"b"')),
    ],
)
def test_a_name_stays_text_in_a_spreadsheet(saved, name, guarded):
    written = saved("csv", [(name,)], [Column("name", name, "label")]).decode("utf-8-sig")
    expected = "'" * guarded + name.replace("\t", " ").replace("\n", " ")
    assert list(csv.reader(written.splitlines())) == [[expected], [expected]]


def test_json(saved):
    data = json.loads(saved("json"))
    assert data["rows"][0] == {
        "ship": "=1+2",
        "wet": "8 1/2",
        "turns": 3,
        "odds": 0.694444,
        "leave": True,
        "why": None,
    }
    assert (data["version"], data["complete"], data["notes"]) == (1, True, ["A note."])
    assert json.loads(saved("json", []))["rows"] == []


def test_markdown(saved):
    lines = saved("markdown").decode().splitlines()
    assert "| --- | ---: | ---: | ---: | --- | --- |" in lines
    assert "| &lt;script>\\[bold\\]\\|\u0160 | 5 1/3 | 12 | 100% | no |  |" in lines


def test_workbook(saved):
    book = openpyxl.load_workbook(io.BytesIO(saved("xlsx")))
    sheet = book["Table"]
    assert [[cell.value for cell in row] for row in sheet.iter_rows(min_row=2, max_col=5)] == [
        ["=1+2", 8.5, 3, 0.694444, "yes"],
        [ROWS[1][0], pytest.approx(16 / 3), 12, 1, "no"],
        ["1/2", 8, None, None, None],
    ]
    assert [cell.data_type for cell in sheet[2][:4]] == ["s", "n", "n", "n"]
    assert (sheet["B2"].number_format, sheet["D2"].number_format) == ("# ?/?", "0%")
    assert (sheet.freeze_panes, sheet.auto_filter.ref) == ("B2", "A1:F4")
    about = {label.value: (value.value, value.data_type) for label, value in book["About"]}
    assert about["Ship"] == ("=cmd <b>", "s") and about["Version"][0] == "hfplan 9.8"
    assert book.properties.created.year == book.properties.modified.year == 2000


@pytest.mark.parametrize("format_", ["text", "json", "markdown", "html"])
def test_the_record_of_what_made_it(saved, format_):
    written = saved(format_).decode()
    assert all(fact in written for fact in ("=cmd", "hf4", "hfplan 9.8", "A note."))


@pytest.mark.parametrize("format_", FORMATS)
def test_the_same_table_is_the_same_bytes(saved, format_):
    assert saved(format_) == saved(format_)


@pytest.mark.parametrize("format_", [each for each in FORMATS if each != "xlsx"])
def test_rows_are_written_before_the_last_is_made(capsys, format_):
    def rows():
        yield from ROWS * 1000
        assert capsys.readouterr().out.count("=1+2") == 1000
        yield ROWS[0]

    write_table(table(rows()), format_)
    assert capsys.readouterr().out.count("=1+2") == 1


def test_piped_text_is_never_cut(capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "20")
    write_table(table([("x" * 200 + "\x1b[31m", *ROWS[2][1:])]), "text")
    (line,) = (line for line in capsys.readouterr().out.splitlines() if "xxx" in line)
    assert line.split() == ["x" * 200, "[31m", "8", *ROWS[2][-1].split()]


@pytest.mark.parametrize("width", [40, 60, 80])
def test_a_terminal_gets_every_word_within_its_width(width):
    rows = [*ROWS, ("the 3rd corner from the 2nd crossing towards Comet Halley", *ROWS[0][1:])]
    shown = "".join(text(table(rows), width))
    assert max(map(len, shown.splitlines())) <= width
    assert set("".join(text(table(rows))).replace("-", "").split()) <= set(shown.split())
