from fractions import Fraction

import pytest
from support.browser import chromium, page, phone  # noqa: F401

from hfplan.planning.tables.model import Column, Table
from hfplan.report.tables.output import write_table

NASTY = "<script>document.title='x'</script>"
COLUMNS = [Column("to", "To", "label"), Column("wet", "Wet"), Column("odds", "Odds")]
ROWS = [
    ("\u0160teins", Fraction(17, 2), 0.694444),
    ("Ceres", None, None),
    (NASTY, Fraction(10), 1.0),
    ("Deimos", Fraction(9), 0.046),
]
# Inside 12 mm margins, in CSS pixels.
PAPER = {"A4": 703, "Letter": 725}


@pytest.fixture
def opened(page, tmp_path):  # noqa: F811
    def open_(columns=COLUMNS, rows=ROWS):
        path = tmp_path / "table.html"
        write_table(Table(NASTY, [("Ship", NASTY)], columns, rows), "html", str(path))
        page.goto(path.as_uri())
        return page

    return open_


def names(tab):
    return tab.locator("#table tbody tr:visible td:first-child").all_inner_texts()


def test_names_stay_text(opened):
    tab = opened()
    assert tab.title() == tab.inner_text("h1") == tab.inner_text("dd") == NASTY
    assert names(tab) == [row[0] for row in ROWS]


def test_figures_sort_as_numbers_with_blanks_last(opened):
    tab = opened()
    tab.get_by_role("button", name="Wet").click()
    assert names(tab) == ["\u0160teins", "Deimos", NASTY, "Ceres"]
    tab.get_by_role("button", name="Wet").click()
    assert names(tab) == [NASTY, "Deimos", "\u0160teins", "Ceres"]


def test_filters(opened):
    tab = opened()
    for box, typed, expected in [
        ("Search", "STEINS", ["\u0160teins"]),
        ("Filter To", "e s", []),
        ("Filter To", "cer", ["Ceres"]),
        ("Filter Wet", "<9", ["\u0160teins"]),
        ("Filter Wet", "<=9", ["\u0160teins", "Deimos"]),
        ("Filter Wet", "9+", [NASTY, "Deimos"]),
        ("Filter Wet", "8-9", ["\u0160teins", "Deimos"]),
        ("Filter Wet", "8 1/2", ["\u0160teins"]),
        ("Filter Odds", "> 50%", ["\u0160teins", NASTY]),
        ("Filter Odds", "69", ["\u0160teins"]),
        ("Filter Odds", "<=69", ["\u0160teins", "Deimos"]),  # 69.4% is shown as 69%
        ("Filter Odds", "5+", ["\u0160teins", NASTY, "Deimos"]),  # and 4.6% as 5%
        ("Filter To", "Cer, dei", ["Ceres", "Deimos"]),
        ("Filter Wet", "9,10", [NASTY, "Deimos"]),
        ("Filter Wet", "\u22659", [NASTY, "Deimos"]),
        ("Filter Wet", "8 1/2+", ["\u0160teins", NASTY, "Deimos"]),
        ("Filter Wet", "8-8 1/2, 10", ["\u0160teins", NASTY]),
    ]:
        tab.get_by_label(box, exact=True).fill(typed)
        assert names(tab) == expected, typed
        assert tab.inner_text("output") == f"{len(expected)} of 4 rows"
        tab.get_by_label(box, exact=True).fill("")


def test_the_filters_in_use_are_printed_and_one_button_clears_them(opened):
    tab = opened()
    tab.get_by_label("Search", exact=True).fill("e")
    tab.get_by_label("Filter Wet").fill("<9")
    tab.emulate_media(media="print")
    assert tab.inner_text("#tools").split() == "1 of 4 rows Filters: Search e; Wet <9".split()  # noqa: SIM905
    tab.emulate_media(media="screen")
    tab.get_by_role("button", name="Clear filters").click()
    assert len(names(tab)) == 4
    assert "Filters:" not in tab.inner_text("#tools")


def test_on_a_phone_the_name_and_the_headings_stay_in_view(phone, tmp_path):  # noqa: F811
    columns = [COLUMNS[0], *(Column(f"c{n}", f"Figure {n}") for n in range(20))]
    rows = [(f"Mars Hellas Basin Buried Glaciers {n}", *range(20)) for n in range(60)]
    write_table(Table("Wide", [], columns, rows), "html", str(tmp_path / "a.html"))
    phone.goto((tmp_path / "a.html").as_uri())
    last = phone.locator("tbody tr").last.locator("td")
    last.last.scroll_into_view_if_needed()
    name, figure, heading = (
        each.bounding_box() for each in (last.first, last.last, phone.locator("th").last)
    )
    assert phone.evaluate("innerWidth") == 390
    assert 0 <= name["x"] < name["x"] + name["width"] <= min(figure["x"], 390 / 2)
    assert figure["x"] + figure["width"] <= 390
    assert 0 <= heading["y"] < figure["y"] < 720


@pytest.mark.parametrize("paper", PAPER)
def test_a_wide_table_prints_whole(opened, paper):
    sites = [Column(f"s{n}", f"Comet Schwassmann {n}") for n in range(40)]
    tab = opened([COLUMNS[0], *sites], [(row[0], *range(100, 140)) for row in ROWS])
    tab.set_viewport_size({"width": PAPER[paper], "height": 1000})
    tab.evaluate("dispatchEvent(new Event('beforeprint'))")
    tab.emulate_media(media="print")
    assert tab.evaluate("document.documentElement.scrollWidth") <= PAPER[paper]
    printed = tab.locator("tbody:visible tr:first-child td").all_inner_texts()
    assert [cell for cell in printed if cell.isdigit()] == [str(n) for n in range(100, 140)]
    assert printed.count(ROWS[0][0]) == tab.locator("table:visible").count() > 1
