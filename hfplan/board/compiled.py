"""A board as plain rows, which load several times faster than its notation is read."""

import marshal
from dataclasses import fields

from hfplan.board.model import Board, Grid, Link, Space

_GRID = [field.name for field in fields(Space)].index("grid")


def pack(board: Board) -> bytes:
    spaces = [[getattr(space, field.name) for field in fields(Space)] for space in board]
    for row in spaces:
        row[_GRID] = row[_GRID] and tuple(row[_GRID])
    links = [[getattr(link, field.name) for field in fields(Link)] for link in board.links]
    return marshal.dumps((board.name, spaces, links, board.buggy_roads, board.elevators))


def unpack(packed: bytes) -> Board:
    name, spaces, links, roads, elevators = marshal.loads(packed)
    for row in spaces:
        row[_GRID] = row[_GRID] and Grid._make(row[_GRID])
    return Board(
        name, [Space(*row) for row in spaces], [Link(*row) for row in links], roads, elevators
    )
