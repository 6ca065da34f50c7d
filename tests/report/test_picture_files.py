import json
import os
import re
import subprocess
import sys
import webbrowser
from pathlib import Path
from xml.etree import ElementTree

import pytest
from support.pictured import draw_route, flights_to, plan_of, survey_from_leo, years_of
from support.small_maps import SAMPLE

from hfplan.board.maps import load_board
from hfplan.engine.move import Move
from hfplan.engine.movement import fly
from hfplan.files.errors import InputError
from hfplan.report.pictures import save_map_picture, save_plan_picture, save_reach_picture
from hfplan.report.pictures.labels import plan_labels
from hfplan.report.pictures.turns import turns_of
from hfplan.report.prose import Line
from hfplan.ship.build import build_ship
from hfplan.ship.situation import Situation


def texts(path, within="."):
    part = ElementTree.parse(path).getroot().find(within)
    return [text.text for text in part.iterfind(".//{*}text")]


def spaces(path):
    return {g.get("data-space"): g for g in ElementTree.parse(path).iterfind(".//*[@data-space]")}


def flight(path, year=1, thruster="5x1/2", **choices):
    ship = build_ship(thrusters=[thruster], dry=3, wet=8)
    return fly(load_board(), ship, Move(tuple(path.split()), **choices), year, Situation())


def labels(*flights):
    calls = plan_labels(load_board(), turns_of(plan_of(flights), years_of(flights)))
    return [(label.space, label.badge, label.words) for label in calls]


def test_labels_give_each_stop_pivot_and_roll_at_its_own_space_and_in_order():
    first = flight("leo cycler earth-r3 sol-earth-l1 earth-x1 earth-luna-l3", year=3)
    assert labels(first, flight("earth-luna-l3 sso earth-r4 earth-p2 leo", year=5)) == [
        ("leo", "", "Start: LEO"),
        ("cycler", "1a", "Cycler, burn"),
        ("earth-r3", "1b", "belt roll"),
        ("sol-earth-l1", "1c", "Sol-Earth L1, burn"),
        ("earth-x1", "1d", "pivot for 2 burns"),
        ("earth-luna-l3", "1", "Stop: Earth-Luna L3"),
        ("sso", "3a", "SSO, burn"),
        ("earth-r4", "3b", "belt roll"),
        ("earth-p2", "3c", "aerobrake roll"),
        ("leo", "3", "Stop: LEO"),
    ]


def test_a_belt_too_weak_for_the_thrust_is_no_roll():
    quick = flight("cycler earth-r1 geo", thruster="6x1")
    assert [words for _, _, words in labels(quick)] == ["Start: Cycler", "Stop: GEO, burn"]


def test_a_space_passed_twice_in_a_move_has_both_its_letters():
    loop = flight("leo cycler earth-r1 earth-p1 leo cycler earth-r2")
    assert ("cycler", "1a,e", "Cycler, burn") in labels(loop)


def test_a_move_cut_short_is_drawn_only_as_far_as_it_went():
    wreck = flight("sso earth-r4 earth-p2 leo", dice=(1, 1))
    assert labels(wreck)[-1] == ("earth-p2", "1", "Lost: parachute in U-31, aerobrake roll")


def test_labels_tell_a_paid_burn_from_a_bonus_burn():
    move = flight("leo cycler earth-r2 earth-luna-l4 luna-flyby-purple yorp-b2", thruster="9x1")
    assert [words for _, _, words in labels(move)][1:] == [
        "Cycler, burn",
        "Earth-Luna L4, burn",
        "Luna flyby (purple route), +1",
        "Stop: burn in L-30, bonus burn",
    ]


def test_the_turn_list_counts_waits_and_loses_no_word_however_long(tmp_path):
    said = {year: f"Wait for chance number {year} and" + " then" * 30 for year in range(4, 44)}
    years = [(year, Line(f"Year {year}"), [Line(words)]) for year, words in said.items()]
    plan = plan_of([flight("leo cycler", 4)])
    save_plan_picture(tmp_path / "a.svg", plan, "Wait", years, [Line("Mind.", "Note: ")])
    said[4] += " 1 Stop: Cycler, burn (T-31)"
    listed = " ".join(texts(tmp_path / "a.svg", "*[@id='turns']"))
    turns = (f"{year - 3} Year {year} {words}" for year, words in said.items())
    assert listed == f"{' '.join(turns)} Note: Mind."


def test_the_coloured_lines_are_drawn_side_by_side(tmp_path):
    save_map_picture(tmp_path / "a.svg", load_board(), "leo")
    paths = ElementTree.parse(tmp_path / "a.svg").findall(".//{*}path[@class]")
    busiest = max((p.get("d") for p in paths), key=[p.get("d") for p in paths].count)
    from_leo = {p.get("transform"): p.get("class") for p in paths if p.get("d") == busiest}
    assert len(set(from_leo.values())) == 7  # every colour leaves LEO by the Cycler


def test_a_route_is_framed_to_fit(tmp_path):
    shown = spaces(draw_route(tmp_path / "a.svg", [flight("leo cycler earth-r1 geo")]))
    assert {"leo", "cycler", "earth-r1", "geo"} <= shown.keys()
    assert "ceres" not in shown


def test_a_route_of_no_moves_can_be_drawn(tmp_path):
    assert "A route" in texts(draw_route(tmp_path / "a.svg", []))


def test_the_whole_map_has_every_space_and_names_every_site(tmp_path):
    board = load_board()
    save_map_picture(tmp_path / "a.svg", board)
    assert spaces(tmp_path / "a.svg").keys() == board.spaces.keys()
    names = ElementTree.parse(tmp_path / "a.svg").iterfind(".//*[@data-name]")
    written = {name.get("data-name"): " ".join(name.itertext()) for name in names}
    assert {site.id: site.name for site in board.sites}.items() <= written.items()
    roads = ElementTree.parse(tmp_path / "a.svg").findall(".//*[@class='road']")
    assert len(roads) == len(board.buggy_roads) + 1  # and one in the legend


def test_reach_shades_darker_as_cost_rises_and_writes_the_cost_too(tmp_path):
    survey = survey_from_leo()
    fronts = {site.id: survey.front(site.id) for site in load_board().sites}
    save_reach_picture(tmp_path / "a.svg", survey, fronts)
    shown = spaces(tmp_path / "a.svg")
    reached = sorted((front[0].fuel_steps, site) for site, front in fronts.items() if front)
    shades = [shown[site].get("class") for _, site in reached]
    assert shades == sorted(shades)
    assert set(shades) == {f"shade{n}" for n in range(5)}
    assert {shown[site].get("class") for site in fronts if not fronts[site]} == {"unreached"}
    for steps, site in reached:
        assert texts(tmp_path / "a.svg", f".//*[@data-name='{site}']")[-1].startswith(f"{steps} st")


def test_reach_shows_the_very_route_that_it_is_given(tmp_path):
    survey = survey_from_leo()
    dear = survey.front("ceres")[-1]
    assert dear.fuel_steps > survey.front("ceres")[0].fuel_steps
    save_reach_picture(tmp_path / "a.svg", survey, [dear])
    note = texts(tmp_path / "a.svg", ".//*[@data-name='ceres']")[-1]
    assert note.startswith(f"{dear.fuel_steps} steps")


def test_reach_can_be_drawn_with_nothing_in_it(tmp_path):
    save_reach_picture(tmp_path / "a.svg", survey_from_leo(), [])
    assert "0 places shown, leaving in year 1." in texts(tmp_path / "a.svg")


def test_words_stay_text_in_svg(tmp_path):
    words = '<script>&amp;"]]>'
    save_plan_picture(tmp_path / "a.svg", plan_of([]), f"{words}\x01!", [(1, Line(words), [])])
    assert {words, f"{words} !"} <= set(texts(tmp_path / "a.svg"))


@pytest.mark.parametrize("name", ["a.png", "a", "missing/a.svg"])
def test_a_bad_path_is_refused_and_nothing_is_written(tmp_path, name):
    with pytest.raises(InputError, match=r"SVG or HTML|folder does not exist"):
        draw_route(tmp_path / name, flights_to("ceres"))
    assert not list(tmp_path.iterdir())


def test_pictures_are_the_same_in_every_process(tmp_path):
    script = (
        "import sys; from support.pictured import *; from support.small_maps import *\n"
        "from hfplan.report.pictures import *; from hfplan.board.notation import parse_board\n"
        "save_reach_picture('a.html', survey_from_leo(), ['ceres', 'charon', 'geo'])\n"
        "save_map_picture('a.svg', disguised(parse_board(SAMPLE, 'sample')))"
    )
    made = []
    for seed in "12":
        env = os.environ | {"PYTHONHASHSEED": seed, "PYTHONPATH": str(Path(__file__).parents[1])}
        subprocess.run([sys.executable, "-c", script], cwd=tmp_path, env=env, check=True)
        made.append({file.name: file.read_bytes() for file in tmp_path.iterdir()})
    assert made[0] == made[1]


def test_draw_frames_the_place_asked_for(cli, tmp_path):
    outcome = cli("map draw --around mars --output", tmp_path / "Mars.SVG")
    assert (outcome.status, outcome.out) == (0, "")
    shown = spaces(tmp_path / "Mars.SVG")
    assert {"phobos", "deimos", "lmo"} <= shown.keys()
    assert "leo" not in shown


def test_draw_takes_a_map_of_ones_own(cli, tmp_path):
    (tmp_path / "own.hfmap").write_text(SAMPLE, encoding="utf-8")
    cli("map draw --map", tmp_path / "own.hfmap", "--output", tmp_path / "a.svg")
    assert "Com\u00e8te 9" in texts(tmp_path / "a.svg")


def test_draw_suggests_a_place_and_keeps_the_old_file(cli, tmp_path):
    (tmp_path / "a.svg").write_text("old")
    outcome = cli("map draw --around cerres --output", tmp_path / "a.svg")
    assert outcome.status == 2
    assert "Ceres" in outcome.err
    assert (tmp_path / "a.svg").read_text() == "old"


@pytest.mark.parametrize("has_browser", [True, False])
def test_draw_opens_the_picture_or_says_that_it_cannot(cli, tmp_path, monkeypatch, has_browser):
    opened, path = [], tmp_path / "my map.svg"
    monkeypatch.setattr(webbrowser, "open", lambda url: opened.append(url) or has_browser)
    outcome = cli("map draw --around leo --open --output", path)
    assert (outcome.status, opened) == (0, [path.resolve().as_uri()])
    assert ("No browser" in outcome.err) != has_browser


def test_a_reach_page_has_the_ship_the_odds_and_why_a_site_is_out_of_reach(cli, tmp_path):
    ship = '--card "hall effect, cascade photovoltaic" --tanks 3'
    cli(f"reach leo {ship} --zone ceres --picture", tmp_path / "a.html")
    page = (tmp_path / "a.html").read_text(encoding="utf-8")
    assert re.search("<p>Ship: [^<]*Hall Effect", page)
    data = json.loads(re.search('type="application/json">(.*?)</script>', page)[1])
    notes = {place["id"]: place["note"] for place in data["places"]}
    assert re.fullmatch(r"\d+ steps?, \d+ turns?, \d+%", notes[next(iter(data["routes"]))])
    assert "size 6" in notes["ceres"]  # which thrust 3 cannot land on
    assert notes["deimos"] == "It is left out by a filter."


@pytest.mark.parametrize(
    "command",
    [
        "route leo ceres --thruster 3x1 --thruster 14x8 --dry 4 --tanks 6 --prefer fuel",
        "route leo deimos --card nasa --tanks 3 --return --refuel",
        "mission examples/missions/mars-return.toml",
        "tour",
    ],
)
def test_a_picture_drops_no_remark_of_the_terminal(cli, tmp_path, monkeypatch, command):
    monkeypatch.chdir(Path(__file__).parents[2])
    said = cli(f"{command} --picture", tmp_path / "a.svg").out
    drawn = " ".join(texts(tmp_path / "a.svg"))
    remarks = re.findall(r"^\w+: .*(?:\n {4,}\S.*)*", said, re.MULTILINE)
    assert remarks
    assert [words for words in remarks if " ".join(words.split()) not in drawn] == []
