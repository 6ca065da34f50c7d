"""The schematic must not mislead: each of these is a way in which a player could misread it."""

from cmath import phase
from itertools import combinations, pairwise
from math import degrees
from statistics import median

import pytest
from support.small_maps import disguised

from hfplan.board.maps import load_board
from hfplan.board.notation import parse_board
from hfplan.report.pictures.geometry import NINTH, backwards, length
from hfplan.report.pictures.positions import positions
from hfplan.report.pictures.schematic import schematic_of
from hfplan.report.pictures.symbols import radius


@pytest.fixture(scope="module")
def hf4():
    return schematic_of(load_board())


def heading(schematic, here, link):
    curve = schematic.shapes[link].whole
    first = (curve if link.a == here else backwards(curve))[0]
    return first.start_handle - first.start


def test_lines_look_straight_through_a_hohmann_just_where_no_pivot_is_needed(hf4):
    angles = {True: [], False: []}
    for space in (space for space in hf4.board if space.kind == "hohmann"):
        for a, b in combinations(hf4.board.neighbours[space.id].values(), 2):
            angle = abs(degrees(phase(heading(hf4, space.id, a) / heading(hf4, space.id, b))))
            angles[a.line_at(space.id) == b.line_at(space.id)].append(angle)
    assert min(angles[True]) > 179.9
    assert min(angles[False]) > 25
    assert max(angles[False]) < 155


def test_no_line_touches_a_space_that_is_not_on_it(hf4):
    by_ninth = {point: hf4.board[space_id] for space_id, point in hf4.at.items()}
    touching = set()
    for link, shape in hf4.shapes.items():
        for point in (point for cubic in shape.whole for point in cubic.points(2)):
            centre = complex(point.real // NINTH + 0.5, point.imag // NINTH + 0.5) * NINTH
            space = by_ninth.get(centre)
            if space and space.id not in (link.a, link.b) and abs(point - centre) < radius(space):
                touching.add((link.a, link.b, space.id))
    assert not touching


def test_roads_and_elevators_join_their_ends_and_touch_no_other_space(hf4):
    where = {point: space_id for space_id, point in hf4.at.items()}
    drawn = [
        (kind, where[curve[0].start], where[curve[-1].end])
        for kind, curve in hf4.roads_and_elevators
    ]
    assert ("road", "titan-kraken-mare", "titan-ontario-lacus") in drawn
    assert ("elevator", "mars-arsia-mons-caves", "phobos") in drawn
    assert sum(kind == "elevator" for kind, *_ in drawn) == 8  # 1B9a
    for (_, *ends), (_, curve) in zip(drawn, hf4.roads_and_elevators, strict=True):
        points = [point for cubic in curve for point in cubic.points(3)]
        for space in (space for space in hf4.board if space.id not in ends):
            assert min(abs(point - hf4.at[space.id]) for point in points) > radius(space), ends


def test_lines_that_cross_without_meeting_leave_a_gap_in_one():
    board = parse_board(
        'version 1\nboard "Bridge"\nzone earth\n'
        "west burn E1.5\neast burn E9.5\nnorth burn B5.5\nsouth burn H5.5\n"
        "line west - east\nline north - south\n",
        "bridge.hfmap",
    )
    shapes = schematic_of(board).shapes
    over, under = shapes[board.link("north", "south")], shapes[board.link("west", "east")]
    assert over.drawn == over.whole
    assert 5 < length(under.whole) - length(under.drawn) < 15
    assert under.drawn[0].end.real < over.whole[0].start.real < under.drawn[-1].start.real


def encloses(loop, point):
    edges = pairwise([*loop, loop[0]])
    return round(sum(phase((b - point) / (a - point)) for a, b in edges) / 6.283) != 0


def test_every_space_lies_in_the_band_of_its_zone(hf4):
    zones = hf4.bands.zones
    loops = {zone: list(hf4.bands.outlines(zone)) for zone in zones[1:]}
    for space in hf4.board:
        place, point = zones.index(space.zone), hf4.at[space.id]
        for zone in zones[max(place, 1) : place + 2]:
            inside = sum(encloses(loop, point) for loop in loops[zone]) % 2
            assert inside == (zone == space.zone), space.id


def test_a_map_with_no_grid_is_laid_out_by_its_links():
    board = disguised(load_board())
    at = positions(board)
    assert len(set(at.values())) == len(board.spaces)
    joined = median(abs(at[link.a] - at[link.b]) for link in board.links)
    at_random = median(abs(at[a] - at[b]) for a, b in pairwise(board.spaces))
    assert joined * 8 < at_random


def test_spaces_with_a_grid_keep_it_beside_those_without():
    board = parse_board(
        'version 1\nboard "Half"\nzone earth\n'
        "a burn C3.5\nb burn\nc burn C5.5\nalone burn\nline a - b - c\n",
        "half.hfmap",
    )
    at = positions(board)
    assert (at["a"], at["c"]) == (240 + 240j, 432 + 240j)
    assert abs(at["b"] - (336 + 240j)) <= 2 * NINTH
