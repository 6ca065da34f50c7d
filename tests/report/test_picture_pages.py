"""The pictures in a real browser."""

import base64
import io
import re
import shutil
import subprocess
from contextlib import redirect_stdout
from dataclasses import replace
from itertools import combinations
from pathlib import Path

import pytest
from support.browser import chromium, page, phone  # noqa: F401
from support.pictured import draw_route, flights_to, plan_of, survey_from_leo, years_of
from support.small_maps import SAMPLE, altered

from hfplan.board.maps import load_board
from hfplan.board.notation import parse_board
from hfplan.cli.main import run
from hfplan.report.pictures import save_map_picture, save_reach_picture
from hfplan.report.pictures.labels import plan_labels
from hfplan.report.pictures.turns import turns_of

# ruff: noqa: F811

BOXES = """nodes => nodes.map(node => [node.textContent, node.getBoundingClientRect()])
    .filter(([, box]) => box.width).map(([words, box]) => ({words, ...box.toJSON()}))"""


def boxes(page, selector):
    return page.eval_on_selector_all(selector, BOXES)


def overlapping(page, allowed=0.5, least=11, selector=".label, .name text, .zone-names text"):
    """Labels that cover one another, by the boxes that the browser gives their text."""
    found = boxes(page, selector)
    assert len(found) >= least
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


@pytest.fixture(scope="module")
def mission(tmp_path_factory):
    """The example mission's pictures, and what the terminal says of it."""
    folder, made = tmp_path_factory.mktemp("pages"), {}
    file = Path(__file__).parents[2] / "examples/missions/ceres-factory.toml"
    for kind in ("html", "svg"):
        made[kind] = folder / f"mission.{kind}"
        with redirect_stdout(io.StringIO()) as text:
            run(["mission", str(file), "--picture", str(made[kind])])
    return made | {"text": text.getvalue()}


def test_every_label_of_a_route_is_there_and_none_overlaps(page, tmp_path):
    routes = [flights_to(end) for end in ("geo", "phobos", "enceladus", "charon")]
    for number, flights in enumerate([*routes, flights_to("hektor", "3x1/2")]):
        page.goto(draw_route(tmp_path / f"{number}.svg", flights).as_uri())
        calls = plan_labels(load_board(), turns_of(plan_of(flights), years_of(flights)))
        labels = boxes(page, ".label")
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


def touch(page, *stages):
    """Two fingers, at each pair of points in turn."""
    fingers = page.context.new_cdp_session(page)
    for number, stage in enumerate(stages):
        points = [{"x": x, "y": y, "id": finger} for finger, (x, y) in enumerate(stage)]
        kind = "touchMove" if number else "touchStart"
        fingers.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    fingers.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def test_a_phone_shows_the_whole_route_and_zooms_by_pinch_or_by_turn(phone, to_charon):
    phone.goto(to_charon)
    assert phone.evaluate("document.documentElement.scrollWidth") == 390
    window = boxes(phone, "main")[0]
    assert all(inside(box, window) for box in boxes(phone, ".label"))
    assert inside(boxes(phone, "#search")[0], boxes(phone, "body")[0])

    far = symbol(phone, "ceres")
    touch(phone, *([(150 - way, 200 + way), (210 - way, 200 + way)] for way in (0, 20, 40)))
    x, y = middle(far)
    assert middle(symbol(phone, "ceres")) == pytest.approx((x - 40, y + 40), abs=3)
    touch(phone, *([(180 - reach, 200), (180 + reach, 200)] for reach in (30, 60, 90)))
    assert symbol(phone, "ceres")["width"] == pytest.approx(3 * far["width"], rel=0.1)

    phone.locator("#plan button").last.tap()
    assert inside(symbol(phone, "charon"), window)
    assert not inside(symbol(phone, "leo"), window)


def test_on_a_phone_each_turn_is_readable_and_complete(phone, mission, to_charon):
    for address in (mission["html"].as_uri(), to_charon):
        phone.goto(address)
        window, buttons = boxes(phone, "#board")[0], boxes(phone, "nav")[0]
        assert window["bottom"] <= buttons["top"]
        for turn in phone.locator(".turn").all():
            phone.evaluate("stepTurn(1)")
            labels = boxes(phone, ".label")
            assert all(inside(box, window) and box["height"] >= 15 for box in labels)
            assert not overlapping(phone, least=1, selector=".label")
            on_map = phone.locator(".label:is(.passing, .stop):visible b").all_inner_texts()
            listed = turn.locator("li b").all_inner_texts()
            assert sorted(on_map) == sorted(listed or turn.locator("button span").all_inner_texts())
            assert len(boxes(phone, ".label.start")) == bool(listed)
        assert "Start: LEO" not in phone.inner_text("#labels")
    assert phone.locator(".label").first.evaluate("e => getComputedStyle(e).fontSize") == "12px"


def test_a_mission_shows_its_legs_its_work_and_what_the_terminal_says(phone, mission):
    phone.goto(mission["html"].as_uri())
    legs = phone.locator("h3").all_inner_texts()
    assert legs[0].startswith("Out: LEO to")
    assert re.fullmatch("Back: .* to LEO", legs[-1])
    looks = phone.eval_on_selector_all(
        "#under g:has(> .flown)",
        """turns => turns.map(g =>
            [g.getAttribute('color'), g.firstChild.getAttribute('stroke-dasharray')])""",
    )
    out, back = ({colour for colour, dash in looks if bool(dash) == way} for way in (False, True))
    assert out
    assert back
    assert not out & back
    work = phone.eval_on_selector_all("[data-work]", "marks => marks.map(m => m.dataset.work)")
    assert set(work) == {"prospect", "refuel", "outpost", "factory"}
    assert phone.locator("#under .paid-burn").count()
    said = " ".join(mission["text"].split())
    for line in phone.locator("h1, .remark").all_inner_texts():
        assert line in said

    building = phone.locator(".turn", has_text="a factory on Ceres")
    building.locator("button").tap()
    assert "Factory" in phone.inner_text("#labels")
    assert inside(symbol(phone, "ceres"), boxes(phone, "#board")[0])
    scrolled = phone.evaluate("document.querySelector('aside').scrollTop")
    phone.touchscreen.tap(*middle(symbol(phone, "ceres")))
    assert phone.inner_text("#about").startswith("Ceres")
    assert phone.evaluate("document.querySelector('aside').scrollTop") == scrolled > 0


def test_paper_has_the_whole_plan_under_a_map_that_its_rulers_fit(page, mission):
    page.goto(mission["html"].as_uri() + "#turn=2")
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    page.emulate_media(media="print")
    page.set_viewport_size({"width": 703, "height": 1000})  # A4, inside its margins
    assert page.evaluate("document.documentElement.scrollWidth") <= 703
    assert not boxes(page, "nav, #search, .faded")
    assert page.evaluate("(e => e.scrollHeight <= e.clientHeight)(document.querySelector('aside'))")
    assert inside(boxes(page, ".turn")[-1], boxes(page, "body")[0])
    x, y = middle(symbol(page, "ceres"))  # in H32
    for ruler, name, at, axis in (("#columns", "32", x, 0), ("#rows", "H", y, 1)):
        marks = boxes(page, f"{ruler} span")
        assert min(marks, key=lambda mark: abs(middle(mark)[axis] - at))["words"] == name
    page.emulate_media(media="screen")
    page.evaluate("dispatchEvent(new Event('afterprint'))")
    assert page.get_attribute("#plan [aria-pressed=true]", "value") == "2"


@pytest.mark.parametrize("font", ["DejaVu Sans", "Liberation Sans"])
def test_a_sheet_fits_its_words_even_where_text_length_is_ignored(page, mission, tmp_path, font):
    drawing = re.sub(' textLength="[^"]*"', "", mission["svg"].read_text(encoding="utf-8"))
    (tmp_path / "a.svg").write_text(drawing.replace('"DejaVu Sans"', f'"{font}"'), encoding="utf-8")
    page.goto((tmp_path / "a.svg").as_uri())
    paper = boxes(page, "svg > rect")[0]
    assert all(inside(box, paper) for box in boxes(page, ":root > text, #turns text, #legend text"))
    assert not overlapping(page, selector=".label, .name text, #turns text, #legend > text")
    for words, plate in zip(boxes(page, ".words"), boxes(page, ".plate"), strict=True):
        assert words["right"] <= plate["right"]


@pytest.mark.skipif(not shutil.which("rsvg-convert"), reason="needs librsvg's rsvg-convert")
def test_librsvg_shades_a_site_and_shows_its_size(page, tmp_path):
    save_reach_picture(tmp_path / "a.svg", survey_from_leo(), ["ceres"])
    page.goto((tmp_path / "a.svg").as_uri())
    paper, sites = boxes(page, "svg > rect")[0], [symbol(page, s) for s in ("ceres", "minerva")]
    sites.append(boxes(page, "#legend > g > .site")[-1])
    picture = subprocess.check_output(["rsvg-convert", "-w", "3000", tmp_path / "a.svg"])
    page.goto("about:blank")
    colours = page.evaluate(
        """async ([png, paper, sites]) => {
            const image = Object.assign(new Image(), { src: "data:image/png;base64," + png });
            await image.decode();
            const pen = new OffscreenCanvas(image.width, image.height).getContext("2d");
            pen.drawImage(image, 0, 0);
            const k = image.width / paper.width;
            return sites.map(({ left, top, width, height }) => {
                const [x, y] = [left - paper.left + width / 4, top - paper.top + height / 4];
                const { data } = pen.getImageData(k * x, k * y, k * width / 2, k * height / 3);
                return [...new Set(new Uint32Array(data.buffer))].map(abgr => abgr & 0xffffff);
            });
        }""",
        [base64.b64encode(picture).decode(), paper, sites],
    )
    fills_and_figures = [{0x25E7FD, 0x000000}, {0xFFFFFF, 0x80726B}, {0x40312B, 0xFFFFFF}]  # BGR
    assert all(wanted <= set(seen) for wanted, seen in zip(fills_and_figures, colours, strict=True))


def test_keys_work_as_soon_as_the_page_is_open(page, to_charon):
    page.goto(to_charon)
    start = symbol(page, "ceres")
    page.keyboard.press("ArrowDown")
    assert symbol(page, "ceres")["top"] == pytest.approx(start["top"] - 80, abs=1)
    for key, size in (("=", 1.5), ("+", 2.25), ("-", 1.5)):
        page.keyboard.press(key)
        assert symbol(page, "ceres")["width"] == pytest.approx(size * start["width"], rel=0.05)


def test_search_finds_names_aliases_ids_and_squares(page, to_charon):
    page.goto(to_charon)
    for words, title in {
        "  VÉSTA ": "Vesta (F-29)",
        "low earth": "LEO (T-31)",
        "rim shackleton": "Luna Shackleton Polar Rim (R-32)",
        "earth-r3": "(S-31)",
        "h32": "Ceres (H-32)",
        "B13": "Square B-13",
        "hartley2": "Comet Hartley 2 (P-15)",
        "the moon": "Luna Aristarchus Plateau (R-32)",
        "H-32": "Ceres (H-32)",
    }.items():
        search(page, words)
        assert page.inner_text("#about").splitlines()[0].endswith(title)
    assert inside(symbol(page, "ceres"), boxes(page, "main")[0])
    page.fill("#search", "comet")
    total = int(page.inner_text("#more").removeprefix("Show all "))
    page.click("#more")
    assert page.locator("#matches li").count() == total > 8
    search(page, "zzz")
    assert page.inner_text("#matches") == "No place has that name."


@pytest.fixture(scope="module")
def in_reach(tmp_path_factory):
    path = tmp_path_factory.mktemp("pages") / "reach.html"
    places, about = ["ceres", "vesta", "charon", "cycler"], ["Ship: a kite"]
    save_reach_picture(path, survey_from_leo(), places, "fuel", about, lambda s: f"{s.id} is far.")
    return path.as_uri()


def test_choosing_a_site_in_reach_shows_its_route(page, in_reach):
    page.goto(in_reach)
    assert "Ship: a kite" in page.inner_text("aside")
    assert not boxes(page, ".label")
    page.mouse.dblclick(*middle(symbol(page, "charon")))
    assert page.inner_text("h2").startswith("LEO to Charon")
    assert page.inner_text("#about") == ""  # the second click chose nothing
    assert not overlapping(page)
    page.evaluate("lastJump = -Infinity")
    page.mouse.click(*middle(symbol(page, "cycler")))  # on the route, with a route of its own
    assert page.inner_text("h2").startswith("LEO to Charon")
    search(page, "vesta")
    assert "Stop: Vesta" in page.text_content("#labels")
    assert "Charon" not in page.text_content("#labels")
    search(page, "pluto")
    assert not boxes(page, ".label, .flown:not(#legend *), .turn")
    assert "pluto is far." in page.inner_text("#about")


def test_a_route_in_reach_outlives_a_reload_and_has_three_ways_back(phone, in_reach):
    phone.goto(in_reach)
    whole = symbol(phone, "ceres")
    button = phone.locator("#whole-board")
    assert not button.is_visible()
    for leave in (button.tap, lambda: phone.keyboard.press("Escape"), phone.go_back):
        search(phone, "ceres")
        search(phone, "vesta")
        if leave == button.tap:
            phone.reload()
        assert phone.inner_text("h2").startswith("LEO to Vesta")
        assert inside(boxes(phone, "#whole-board")[0], boxes(phone, "body")[0])
        leave()
        button.wait_for(state="hidden")
        assert not boxes(phone, ".turn")
        assert symbol(phone, "ceres") == whole
    phone.get_by_text("Places in reach").tap()
    phone.locator("#choices button", has_text="Charon").tap()
    assert phone.inner_text("h2").startswith("LEO to Charon")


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
