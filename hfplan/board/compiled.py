"""A board as plain columns, which load many times faster than its notation is read."""

import marshal
from collections.abc import Iterable
from dataclasses import fields
from typing import Any, TypeVar

from hfplan.board.model import Board, Grid, Link, Signpost, Space

_Columns = dict[str, list[Any]]
_T = TypeVar("_T", Space, Link)


def pack(board: Board) -> bytes:
    spaces, links = _columns(Space, board), _columns(Link, board.links)
    spaces["grid"] = [grid and tuple(grid) for grid in spaces["grid"]]
    signposts = [tuple(signpost) for signpost in board.signposts]
    return marshal.dumps((board.name, spaces, links, board.buggy_roads, board.elevators, signposts))


def unpack(packed: bytes) -> Board:
    name, spaces, links, roads, elevators, signposts = marshal.loads(packed)
    spaces["grid"] = [grid and Grid._make(grid) for grid in spaces["grid"]]
    spaces, links = _rows(Space, spaces), _rows(Link, links)
    return Board(name, spaces, links, roads, elevators, map(Signpost._make, signposts))


def _columns(kind: type[_T], rows: Iterable[_T]) -> _Columns:
    return {field.name: [getattr(row, field.name) for row in rows] for field in fields(kind)}


def _rows(kind: type[_T], columns: _Columns) -> list[_T]:
    """Build objects from columns, bypassing a frozen dataclass's slow __init__."""
    rows = [object.__new__(kind) for _ in next(iter(columns.values()))]
    for name, column in columns.items():
        list(map(getattr(kind, name).__set__, rows, column))
    return rows
