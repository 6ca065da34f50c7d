"""Writes a board in the map notation."""

import textwrap
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from hfplan.board.landmarks import noun
from hfplan.board.marks import KINDS, quoted, write_marks
from hfplan.board.model import Board, Link, Space
from hfplan.board.notation import VERSION
from hfplan.files.errors import InputError
from hfplan.rulebook.zones import ZONES

_WIDTH = 100


def write_board(board: Board, remarks: Iterable[str] = ()) -> str:
    """Text that `parse_board` reads back as the same board. `remarks` head it as comments."""
    rows = [f"# {row}" for remark in remarks for row in textwrap.wrap(remark, _WIDTH - 2)]
    rows += [f"version {VERSION}", f"board {quoted(board.name)}"]
    for zone in ZONES:
        if spaces := [_declaration(board, space) for space in board if space.zone == zone]:
            rows += ["", f"zone {zone}", *spaces]
    rows.append("")
    for stops in _lines(board):
        rows += _line_rows(board, "line", stops)
    rows += [f"road {a} {b}" for a, b in board.buggy_roads]
    rows += [f"elevator {a} {b or ''}".rstrip() for a, b in board.elevators]
    for colour, path in board.signposts:
        rows += _line_rows(board, f"signpost {colour.replace(' ', '-')}", path)
    return "\n".join(rows) + "\n"


def _declaration(board: Board, space: Space) -> str:
    if space.kind == "hohmann":
        kind = noun(board, space.id)
    else:
        kind = next(word for word, means in KINDS.items() if means == (space.kind, space.lander))
    marks = " ".join(write_marks(space))
    return f"{space.id:27} {kind:11} {space.grid or ''!s:6} {marks}".rstrip()


def _lines(board: Board) -> Iterator[list[str]]:
    """Lists of stops that use each link once, and go straight wherever the board does."""
    written: set[Link] = set()
    # A ring must not begin at a crossing, which would cut the straight way through it.
    for link in sorted(board.links, key=lambda link: _at_crossings(board, link)):
        if link not in written:
            written.add(link)
            ends = sorted([link.a, link.b], key=lambda end: noun(board, end) == "crossing")
            stops = _extended(board, _extended(board, ends, written)[::-1], written)
            arrows = [board.neighbours[a][b].leads_from(a) for a, b in pairwise(stops)]
            yield stops if all(arrows) else stops[::-1]


def _at_crossings(board: Board, link: Link) -> bool:
    return noun(board, link.a) == noun(board, link.b) == "crossing"


def _extended(board: Board, stops: list[str], written: set[Link]) -> list[str]:
    while True:
        before, here = stops[-2:]
        links = board.neighbours[here]
        onward = [link for beyond, link in links.items() if beyond != before]
        if noun(board, here) == "crossing":
            onward = [k for k in onward if k.line_at(here) == links[before].line_at(here)]
            if len(onward) > 1 or written.intersection(onward):
                cause = f"the line through {here} forks there, or is a ring of crossings alone"
                raise InputError(cause, mend="The notation cannot say that: change its labels.")
        elif len(onward) > 1:
            return stops
        if not onward or onward[0] in written:
            return stops
        written.add(onward[0])
        stops.append(onward[0].other(here))


def _line_rows(board: Board, opening: str, stops: Sequence[str]) -> list[str]:
    rows = [f"{opening} {stops[0]}"]
    for a, b in pairwise(stops):
        link = board.neighbours[a][b]
        rows[-1] += " -" if not link.one_way else " >" if link.a == a else " <"
        if len(rows[-1]) + len(b) + 3 > _WIDTH:
            rows.append("    ")
        rows[-1] += f" {b}"
    return rows
