"""The poster map against what is printed on it."""

import heapq
from collections import Counter
from math import dist

import pytest

from hfplan.board.maps import load_board
from hfplan.board.places import find_destinations, find_place, names_of

AEROSTATS = {"venus-aerostat-xity", "saturn-aerostat", "uranus-aerostat", "neptune-aerostat"}


@pytest.fixture(scope="module")
def board():
    return load_board("poster")


def tagged(board, tag):
    return {space.id for space in board if tag in space.tags}


def on(board, *bodies):
    return {site.id for site in board.sites if site.body in bodies}


def test_it_passes_the_map_check(cli):
    assert cli("map check poster").status == 0


def test_spaces_of_each_kind(board):
    kinds = Counter(space.kind for space in board)
    assert kinds == {"site": 182, "burn": 284, "hohmann": 253, "lagrange": 176, "belt": 54}
    assert len(board.links) == 1215
    assert Counter(s.hazard for s in board if s.hazard) == {"crash": 77, "aerobrake": 27}


def test_the_sites_that_the_trace_lacks(board):
    sites = [board[site] for site in ("lutetia", "himalia", "lysithea", "leda", "elara")]
    figures = [f"{site.size}{site.spectral}{site.hydration}" for site in sites]
    assert figures == ["3M3", "4C2", "2C2", "1C2", "3C2"]
    assert not any(site.tags or site.season for site in sites)


def test_icons(board):
    assert (len(tagged(board, "science")), len(tagged(board, "tno"))) == (45, 12)
    assert tagged(board, "science-by-chance") == {"eureka"}
    assert tagged(board, "sungrazer") == {"kreutz-sungrazer"}
    assert tagged(board, "aerostat") == AEROSTATS
    assert tagged(board, "atmospheric") == AEROSTATS | on(board, "Mars", "Titan")
    assert tagged(board, "push") == on(board, "Mercury", "Venus", "Io")
    living = on(board, "Europa", "Titan") | {"enceladus", "comet-halley"}
    assert tagged(board, "astrobiology") == AEROSTATS | living
    assert tagged(board, "submarine") == on(board, "Triton") | {
        *("ceres", "callisto-valhalla", "ganymede-uruk-sulcus", "mimas", "dione", "rhea"),
        *("oberon", "titania", "pluto"),
    }


def test_roads_join_the_sites_of_nine_worlds(board):
    worlds = Counter((board[a].body, board[b].body) for a, b in board.buggy_roads)
    pairs = "Mercury", "Luna", "Io", "Europa", "Ganymede", "Callisto", "Titan", "Triton"
    assert worlds == {("Mars", "Mars"): 3} | {(world, world): 1 for world in pairs}


def test_home_orbits_elevators_and_shelters(board):
    lagranges = {f"earth-luna-l{n}" for n in (2, 3, 5)}
    assert tagged(board, "home-orbit") == {find_place(board, "HEO").id, "geo", *lagranges}
    assert set(board.elevators) == {("leo", "sol-earth-l2"), ("mars-arsia-mons-caves", "phobos")}
    assert tagged(board, "shelter") == {"leo", "cycler"}
    assert all(space.shelters for space in board if space.kind == "belt")


def test_slingshots_and_moon_boosts(board):
    assert {space.id: space.flyby for space in board if space.flyby} == {
        "jupiter-flyby": 4,
        **{f"{body}-flyby": 2 for body in ("venus", "earth", "saturn", "uranus", "neptune")},
        **{f"{body}-flyby": 1 for body in ("mercury", "mars", "europa", "titan", "oberon")},
        **{f"luna-flyby-{way}": 1 for way in ("purple", "earth")},
    }
    (oberth,) = (space for space in board if space.oberth)
    assert (oberth.kind, oberth.lander, oberth.hazard) == ("burn", None, "crash")


def test_only_sites_have_a_season(board):
    assert all(space.is_site for space in board if space.season)


def test_every_parachute_is_on_a_one_way_path(board):
    for space in board:
        if space.hazard == "aerobrake":
            assert all(link.one_way for link in board.neighbours[space.id].values()), space.id


def test_an_id_means_the_same_space_on_both_boards(board):
    hf4 = load_board("hf4")
    ids = {name: space.id for space in hf4 for name in names_of(space)}
    for space in board:
        assert {ids.get(name, space.id) for name in names_of(space)} <= {space.id}
        if space.id in hf4:
            assert space.is_site == hf4[space.id].is_site
            assert dist(space.grid.point, hf4[space.id].grid.point) < 5, space.id


def fewest_burns(board, ends):
    """From LEO with no bonuses, waiting to turn at each Hohmann. A half lander burn counts half."""
    waiting, done = [(0, "leo")], set()
    while (step := heapq.heappop(waiting))[1] not in ends:
        burns, here = step
        if here not in done and not board[here].is_site:
            done.add(here)
            for beside, link in board.neighbours[here].items():
                cost = 0.5 if board[beside].lander == "half" else board[beside].kind == "burn"
                if link.leads_from(here):
                    heapq.heappush(waiting, (burns + cost, beside))
    return step[0]


@pytest.mark.parametrize(
    ("place", "signed", "lander", "fewest"),
    [
        ("Mercury", 7, 11, 7),
        ("Venus", 3, None, 3),
        ("Mars", 3, None, 3),
        ("Ceres", 5.5, 7, 4.5),
        ("Hertha", 4, 4, 3),
        ("Comet Encke", 5, 2, 4),
        ("\u00c4neas", 6, 3, 5),
        ("Achilles", 6, 3, 5),
        ("Callisto", 9, 9, 8),
        ("Enceladus", 10, 6, 9),  # the trace needs 10: it lacks the path from the Saturn flyby
    ],
)
def test_a_signpost_is_an_upper_bound(board, place, signed, lander, fewest):
    sites = find_destinations(board, place)
    assert fewest_burns(board, {site.id for site in sites}) == fewest <= signed
    assert lander is None or {site.size + 1 for site in sites} == {lander}
