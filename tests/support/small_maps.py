"""A small invented map that uses all of the notation, and ways to disguise or alter a board."""

import random
from dataclasses import replace

from hfplan.board.model import Board, Link

SAMPLE = """\
version 1
board "Sample"

zone earth
leo    lagrange    T31.9  "LEO" shelter alias="low Earth orbit"
b1     burn        T31.2
x      crossing    S31.5
r1     belt        S31.6  earth-belt
swing  lagrange    S32.5  "Swing flyby" flyby=2 flyby-season=blue

zone mars
orbit  lagrange    N34.5  "Low orbit"
d1     lander      N34.2  skull
p1     lagrange    N34.3  parachute
hop    half-lander M34.5  hint="the hop on Rust"
north  site        M34.2  "Rust North" 10C water=4 body=Rust atmospheric
south  site        M34.8  "Rust South" 10S water=1 body=Rust
c1     corner      R30.5
comet  site        Q30.5  "Com\u00e8te 9" 1H water=4 season=red group="Far comets"

line leo - b1 - x - r1 - orbit - d1 - north - hop - south
line swing - x - c1 - comet   # crosses the first line at x
line orbit > p1 > north
road north south
elevator south orbit
elevator leo
signpost light-blue leo - b1 - x - r1
"""


def facts(board):
    """All that a board says, free of order and of the numbers given to lines."""
    flights = {
        (a, b) for a in board.spaces for b, k in board.neighbours[a].items() if k.leads_from(a)
    }
    straight = {
        (a, at, b)
        for at, links in board.neighbours.items()
        for a in links
        for b in links
        if links[a].line_at(at) is not None and links[a].line_at(at) == links[b].line_at(at)
    }
    others = board.buggy_roads, board.elevators, board.signposts
    return board.name, board.spaces, flights, straight, *others


def altered(board, spaces=None, links=None):
    spaces, links = spaces or board, links or board.links
    return Board(board.name, spaces, links, board.buggy_roads, board.elevators)


def disguised(board, seed=0):
    """The board in another order, with other ids, no grid, and no names but those of sites."""
    chance = random.Random(seed)
    spaces = chance.sample(list(board), len(board.spaces))
    ids = {space.id: f"n{number}" for number, space in enumerate(spaces)} | {None: None}
    spaces = [
        replace(s, id=ids[s.id], grid=None, aliases=(), name=s.name if s.is_site else None)
        for s in spaces
    ]
    links = [
        Link(ids[k.a], ids[k.b], k.one_way, k.line_a and -k.line_a, k.line_b and -k.line_b)
        for k in chance.sample(board.links, len(board.links))
    ]
    joins = ([(ids[a], ids[b]) for a, b in ends] for ends in (board.buggy_roads, board.elevators))
    return Board("disguised", spaces, links, *joins)
