"""The HF4 map against what is printed on the board and in the rulebooks."""

import csv
from collections import Counter

import pytest

from hfplan.board.maps import load_board
from hfplan.files.names import fold

SITE_ICONS = ("push", "astrobiology", "submarine", "atmospheric", "centaur")


@pytest.fixture(scope="module")
def board():
    return load_board("hf4")


def table(shared, name):
    with (shared / "reference" / name).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def tagged(board, tag):
    return {space.id for space in board if tag in space.tags}


def test_spaces_of_each_kind(board):
    kinds = Counter(space.kind for space in board)
    assert kinds == {"site": 188, "burn": 282, "hohmann": 257, "lagrange": 215, "belt": 54}
    assert len(board.links) == 1241
    assert sum(link.one_way for link in board.links) == 69


def test_hazards(board):
    assert Counter(s.hazard for s in board if s.hazard) == {"crash": 85, "aerobrake": 30}


def test_skulls_on_lander_burns_that_other_maps_misplace(board):
    assert board["haumea-d1"].hazard == board["ganymede-d2"].hazard == "crash"
    assert [board[f"saturn-d{n}"].hazard for n in (1, 2, 3, 4)] == [None, "crash", None, None]


def test_every_parachute_is_left_by_a_one_way_path(board):
    starts = {link.a for link in board.links if link.one_way}
    assert {space.id for space in board if space.hazard == "aerobrake"} <= starts


def test_seasons(board):
    assert sum(1 for site in board.sites if site.season) == 15
    coloured = Counter(space.season for space in board if space.season and not space.is_site)
    assert coloured == {"yellow": 10, "red": 8, "blue": 6}


def test_synodic_sites_are_reached_only_through_their_own_colour(board):
    for site in board.sites:
        assert {board[n].season for n in board.neighbours[site.id]} == {site.season}, site.id


def test_flybys(board):
    assert {space.id: space.flyby for space in board if space.flyby} == {
        "jupiter-flyby": 4,
        **{f"{body}-flyby": 2 for body in ("venus", "earth", "saturn", "uranus", "neptune")},
        **{f"{body}-flyby": 1 for body in ("mercury", "mars")},
        **{f"{moon}-flyby": 1 for moon in ("europa", "titan", "oberon", "triton")},
        "luna-flyby-purple": 1,
        "luna-flyby-earth": 1,
    }
    assert {s.id: s.flyby_season for s in board if s.flyby_season} == {"venus-flyby": "blue"}
    (oberth,) = (space for space in board if space.oberth)
    assert (oberth.id, oberth.lander, oberth.hazard) == ("solar-oberth", "full", "crash")


def test_home_orbits(board):
    zones = Counter(board[space].zone for space in tagged(board, "home-orbit"))
    assert zones == {"earth": 10, "uranus": 6}


def test_special_spaces(board):
    assert tagged(board, "shelter") == {"leo", "cycler"}
    assert tagged(board, "sungrazer") == {"kreutz-sungrazer"}
    assert tagged(board, "sunlens") == {"em-sunlens", "neutrino-sunlens"}
    exits = {"jupiter-sol-jupiter-exit", "neptune-oberth-exit", "sol-oort-exit"}
    assert tagged(board, "exit") == exits
    assert Counter(board[s].zone for s in tagged(board, "sol-belt")) == {"mercury": 14}
    assert Counter(board[s].zone for s in tagged(board, "earth-belt")) == {"earth": 7}


def test_aerostats_and_atmospheres(board):
    aerostats = [board[site] for site in tagged(board, "aerostat")]
    assert sorted(s.body for s in aerostats) == ["Neptune", "Saturn", "Titan", "Uranus", "Venus"]
    under_a_sky = {site.id for site in board.sites if site.body in ("Mars", "Titan")}
    assert tagged(board, "atmospheric") == tagged(board, "aerostat") | under_a_sky


def test_the_two_camps(board):
    camps = Counter((s.group, s.zone) for s in board.sites if s.group in ("Greeks", "Trojans"))
    assert camps == {("Greeks", "jupiter"): 9, ("Trojans", "jupiter"): 7}
    assert (board["achilles"].group, board["aeneas"].group) == ("Greeks", "Trojans")


def test_buggy_roads_join_surface_sites_of_one_world(board):
    worlds = Counter((board[a].body, board[b].body) for a, b in board.buggy_roads)
    one_road = ("Mercury", "Luna", "Io", "Europa", "Ganymede", "Callisto", "Titan", "Triton")
    assert worlds == {("Mars", "Mars"): 3, **{(world, world): 1 for world in one_road}}
    assert len(set(map(frozenset, board.buggy_roads))) == 11
    assert not any("titan-aerostat" in road for road in board.buggy_roads)


def test_elevators(board):
    assert set(board.elevators) == {
        ("luna-aristarchus-plateau", "earth-luna-l1"),
        ("mars-arsia-mons-caves", "phobos"),
        ("saturn-aerostat", "prometheus"),
        ("uranus-aerostat", "cordelia"),
        ("neptune-aerostat", "despina"),
        ("pluto", "pluto-charon-barycenter"),
        ("charon", "pluto-charon-barycenter"),
        ("haumea", "haumea-barycenter"),
        ("geo", None),
    }


def test_the_zig_zag_to_comet_halley_is_five_corners(board):
    for n in range(1, 6):
        corner = f"halley-c{n}"
        one, other = board.neighbours[corner].values()
        assert one.line_at(corner) != other.line_at(corner)


def test_each_space_has_a_grid_cell_of_its_own(board):
    assert len({space.grid for space in board if space.grid}) == len(board.spaces)


def test_no_name_or_alias_means_two_spaces(board):
    names = Counter(
        name for s in board for name in {fold(n) for n in (s.id, s.name, *s.aliases) if n}
    )
    assert [name for name, uses in names.items() if uses > 1] == []


def test_sites_agree_with_the_site_list(board, shared):
    listed = {
        row["name"]: (
            (int(row["size"]), row["spectral"], int(row["hydration"])),
            (row["zone"].lower(), row["synodic"] or None),
            {icon for icon in SITE_ICONS if row[icon] == "true"},
            (row["elevator"] == "true", row["buggy_group"] == "true"),
        )
        for row in table(shared, "hf4-sites.csv")
        if row["name"] != "Comet Tempel 1"  # its links are unknown
    }
    lifts = {end for ends in board.elevators for end in ends}
    roads = {end for ends in board.buggy_roads for end in ends}
    assert listed == {
        site.name: (
            (site.size, site.spectral, site.hydration),
            (site.zone, site.season),
            site.tags.intersection(SITE_ICONS),
            (site.id in lifts, site.id in roads),
        )
        for site in board.sites
    }


def test_named_spaces_agree_with_the_space_list(board, shared):
    listed = {
        fold(row["label"]): (row["zone"].lower(), row["hazard"], "Bernal home" in row["notes"])
        for row in table(shared, "hf4-spaces.csv")
        if row["label"]
    }
    assert listed == {
        fold(space.name): (space.zone, space.hazard or "none", "home-orbit" in space.tags)
        for space in board
        if space.name and not space.is_site
    }
