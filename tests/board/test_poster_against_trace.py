"""Our own description of the poster, held against the community's trace and its list of sites."""

import csv
from itertools import pairwise

import pytest

from hfplan.board.diff import compare, read_any_board
from hfplan.board.maps import load_board
from hfplan.board.trace import import_trace

HIMALIAS = ("himalia", "lysithea", "leda", "elara")
EXIT_PATH = (
    *("sol-oberth-exit-path", "jupiter-r11", "jupiter-oberth-exit-path", "jupiter-r12"),
    "jupiter-sol-jupiter-exit",
)


def spaces(*ids):
    board = load_board("poster")
    return [("space", {space}, board[space].kind, "none") for space in ids]


def links(*stops):
    return [("link", set(ends), "linked", "not linked") for ends in pairwise(stops)]


def arrows(*stops):
    return [("one_way", set(ends), "one-way", "two-way") for ends in pairwise(stops)]


def landers(size, *ids):
    return [("lander", {space}, size, "none") for space in ids]


# The first two lists are the table of corrections in docs/board.md.
CUT_OFF = [
    ("kind", {"lutetia"}, "site", "hohmann"),
    ("size", {"lutetia"}, "3", "0"),
    ("spectral", {"lutetia"}, "M", "none"),
    ("hydration", {"lutetia"}, "3", "0"),
    *spaces("jovian-himalia-moonlets", *HIMALIAS),
    *(links("jovian-himalia-moonlets", end)[0] for end in ("sol-jupiter-l1", *HIMALIAS)),
    *links("sylvia-s1", "sylvia"),
    *links("saturn-dust-ring", "pandora-s1"),
    *links("asbolus-b2", "asbolus-o1"),
    *links("uranus-titania-l1", "titania-d1"),
    *spaces("solar-oberth"),
    *links("oberth-b2", "solar-oberth", "oberth-b3"),
]
SEEN_IN_THE_PICTURE = [
    ("flyby_season", {"venus-flyby"}, "blue", "none"),
    ("space", {None}, "none", "burn"),
    ("link", {None, "venus-p2"}, "not linked", "linked"),
    ("link", {None, "venus-d3"}, "not linked", "linked"),
    *links("venus-p2", "venus-d3"),
    ("one_way", {"venus-d3", "venus-p4"}, "one-way", "one-way the other way"),
    ("one_way", {"yorp-x1", "nereus-x1"}, "two-way", "one-way"),
    ("kind", {"eros-s1"}, "lagrange", "hohmann"),
    ("hazard", {"eros-s1"}, "crash", "none"),
    *links("lmo", "mars-p2"),
    *links("jupiter-flyby", "jupiter-s1"),
    *arrows("jupiter-p1", "jupiter-p2", "jupiter-r9", "sol-jupiter-l1"),
    *spaces(*EXIT_PATH, "neptune-oberth-exit", "sol-oort-exit"),
    *links("jupiter-r10", *EXIT_PATH),
    *links("neptune-b9", "neptune-oberth-exit"),
    *links("em-sunlens", "sol-oort-exit"),
    *links("jupiter-b3", "jupiter-b5"),
    ("straight", {"greeks-x3", "greeks-x4", "crommelin-x3"}, "a pivot", "straight"),
    *links("saturn-s3", "saturn-r1"),
    ("space", {None}, "none", "belt"),  # saturn-r2, which has no links in the trace
    *spaces("saturn-p1", "saturn-r2"),
    *links("saturn-flyby", "saturn-p1", "saturn-r2", "saturn-titan-l1"),
    *landers("full", "titan-d1", "saturn-d1", "saturn-d2", "saturn-d3", "saturn-d4"),
    *landers("half", "iapetus-d1", "rhea-d1", "dione-d1", "dione-d2"),
    *arrows("uranus-p4", "uranus-aerostat"),
    ("straight", {"quaoar-c1", "quaoar-x1", "teharonhiawako-b1"}, "straight", "a pivot"),
]
DOUBLED_LINKS = [
    *spaces("khufu-o1", "icarus-o2"),
    *links("khufu-x8", "khufu-o1", "sol-earth-l3", "icarus-o2", "icarus-x9"),
]


@pytest.fixture(scope="module")
def result(shared):
    folder = shared / "reference"
    trace = import_trace(folder / "poster-trace.json", [folder / "poster-sites.csv"])
    return compare(read_any_board("poster"), trace)


def test_the_only_differences_are_the_listed_corrections(result):
    found = [(d.what, set(d.in_a), d.a, d.b) for d in result.differences]
    listed = CUT_OFF + SEEN_IN_THE_PICTURE + DOUBLED_LINKS
    assert [difference for difference in found if difference not in listed] == []
    assert [difference for difference in listed if difference not in found] == []
    assert len(found) == len(listed)


def test_sites_agree_with_the_list(result, shared):
    sites = {result.b.points[b]: result.a.board[a] for a, b in result.pairs.items()}
    with (shared / "reference/poster-sites.csv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    assert len(rows) == 177
    for row in rows:
        site = sites[row["trace_id"]]
        science = "".join(site.tags & {"science", "tno"})
        ours = str(site.size), site.spectral, str(site.hydration), science, site.season or ""
        columns = "size", "spectral", "hydration", "science", "synodic"
        assert ours == tuple(row[column] for column in columns), site.id
