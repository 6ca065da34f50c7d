"""The pictures in a real browser."""

from dataclasses import replace
from itertools import combinations

import pytest
from support.browser import chromium, page  # noqa: F401
from support.pictured import draw_route, flights_to, survey_from_leo
from support.small_maps import SAMPLE, altered

from hfplan.board.maps import load_board
from hfplan.board.notation import parse_board
from hfplan.report.pictures import save_map_picture, save_reach_picture
from hfplan.report.pictures.turns import route_labels, turns_of

# ruff: noqa: F811

PHONE = {"width": 375, "height": 667}
BOXES = """nodes => nodes.map(node => [node.textContent, node.getBoundingClientRect()])
    .filter(([, box]) => box.width).map(([words, box]) => ({words, ...box.toJSON()}))"""


def boxes(page, selector):
    return page.eval_on_selector_all(selector, BOXES)


def overlapping(page, allowed=0.5):
    """Labels that cover one another, by the boxes that the browser gives their text."""
    found = boxes(page, ".call, .name text, .zone-names text")
    assert len(found) > 10
    return [
        (a["words"], b["words"])
        for a, b in combinations(found, 2)
        if min(a["right"], b["right"]) - max(a["left"], b["left"]) > allowed
        and min(a["bottom"], b["bottom"]) - max(a["top"], b["top"]) > allowed
    ]


def inside(box, window):
    across = window["left"] <= box["left"] and box["right"] <= window["right"]
    return across and window["top"] <= box["top"] and box["bottom"] <= window["bottom"]


def symbol(page, space_id):
    return boxes(page, f'[data-space="{space_id}"]')[0]


def middle(box):
    return box["left"] + box["width"] / 2, box["top"] + box["height"] / 2


def search(page, words):
    page.fill("#search", words)
    page.press("#search", "Enter")


@pytest.fixture(scope="module")
def to_charon(tmp_path_factory):
    return draw_route(tmp_path_factory.mktemp("pages") / "a.html", flights_to("charon")).as_uri()


def test_every_label_of_a_route_is_there_and_none_overlaps(page, tmp_path):
    routes = [flights_to(end) for end in ("geo", "phobos", "enceladus", "charon")]
    for number, flights in enumerate([*routes, flights_to("hektor", "3x1/2")]):
        page.goto(draw_route(tmp_path / f"{number}.svg", flights).as_uri())
        calls = route_labels(load_board(), turns_of(flights, {}))
        labels = boxes(page, ".call")
        assert sorted(box["words"] for box in labels) == sorted(c.badge + c.words for c in calls)
        assert all(inside(box, boxes(page, ".border")[0]) for box in labels)
        assert not overlapping(page)


def test_labels_stay_apart_when_zoomed_in_and_in_a_wider_font(page, to_charon):
    page.goto(to_charon)
    page.add_style_tag(content="svg { font-family: monospace }")
    for _ in range(3):
        page.click("#zoom-in")
    assert not overlapping(page)
    # Browsers round a font's height in different ways, so a whole unit must be to spare.
    assert not overlapping(page, allowed=-1 / page.evaluate("view.scale"))


def test_wheel_drag_buttons_and_keys_move_the_map(page, to_charon):
    page.goto(to_charon)
    start = symbol(page, "ceres")
    x, y = middle(start)
    page.mouse.move(x, y)
    page.mouse.wheel(0, -400)
    page.wait_for_function("() => view.scale < view.scaleFor(data.frame) / 2")
    assert middle(symbol(page, "ceres")) == pytest.approx((x, y), abs=3)
    page.mouse.down()
    page.mouse.move(x - 100, y + 50)
    page.mouse.up()
    page.keyboard.press("ArrowRight")
    assert middle(symbol(page, "ceres")) == pytest.approx((x - 180, y + 50), abs=3)
    assert page.inner_text("#about") == ""  # a drag is no tap
    near = symbol(page, "ceres")["width"]
    page.click("#zoom-out")
    assert symbol(page, "ceres")["width"] < near
    page.click("#fit")
    assert symbol(page, "ceres") == start


def test_a_phone_shows_the_whole_route_and_zooms_by_pinch_or_by_turn(page, to_charon):
    page.set_viewport_size(PHONE)
    page.goto(to_charon)
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    window = boxes(page, "main")[0]
    assert all(inside(box, window) for box in boxes(page, ".call"))
    assert inside(boxes(page, "#search")[0], boxes(page, "body")[0])

    far = symbol(page, "ceres")["width"]
    fingers = page.context.new_cdp_session(page)
    for kind, reach in (("touchStart", 30), ("touchMove", 60), ("touchMove", 90)):
        points = [{"x": 180 + side * reach, "y": 200, "id": side + 1} for side in (-1, 1)]
        fingers.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    fingers.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    assert symbol(page, "ceres")["width"] == pytest.approx(3 * far, rel=0.1)

    page.locator("#turns button").last.tap()
    assert inside(symbol(page, "charon"), window)
    assert not inside(symbol(page, "leo"), window)


def test_search_finds_names_aliases_ids_and_squares(page, to_charon):
    page.goto(to_charon)
    for words, title in {
        "  VÉSTA ": "Vesta (F29)",
        "low earth": "LEO (T31)",
        "rim shackleton": "Luna Shackleton Polar Rim (R32)",
        "earth-r3": "(S31)",
        "h32": "Ceres (H32)",
    }.items():
        search(page, words)
        assert page.inner_text("#about").splitlines()[0].endswith(title)
    assert inside(symbol(page, "ceres"), boxes(page, "main")[0])
    search(page, "zzz")
    assert page.inner_text("#matches") == "No place has that name."


def test_choosing_a_site_in_reach_shows_its_route(page, tmp_path):
    save_reach_picture(tmp_path / "a.html", survey_from_leo(), ["ceres", "vesta", "charon"])
    page.goto((tmp_path / "a.html").as_uri())
    assert not boxes(page, ".call")
    page.touchscreen.tap(*middle(symbol(page, "charon")))
    assert "Stop: Charon" in page.text_content("#over")
    assert page.locator("#turns li").count() == survey_from_leo().front("charon")[0].turns
    assert not overlapping(page)
    search(page, "vesta")
    assert "Stop: Vesta" in page.text_content("#over")
    assert "Charon" not in page.text_content("#over")
    search(page, "pluto")
    assert not boxes(page, ".call, .flown:not(#legend *), #turns li")


def test_names_stay_text_in_a_page(page, tmp_path):
    name = '</script><b id="x">&lt;"<!--'
    board = parse_board(SAMPLE, "sample.hfmap")
    board = altered(board, [replace(s, name=name) if s.id == "comet" else s for s in board])
    save_map_picture(tmp_path / "a.html", board, "comet")
    page.goto((tmp_path / "a.html").as_uri())
    search(page, "script")
    assert page.inner_text("#about").startswith(name)
    assert name in page.inner_text("h1")
    assert name in page.title()
    assert page.locator("#x").count() == 0
