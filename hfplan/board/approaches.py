"""The last stretch of each way down to a site."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from hfplan.board.model import Board, Space

MOST_APPROACHES = 24
_LONGEST = 40


@dataclass(frozen=True)
class Approach:
    start: Space  # the nearest plain space, or another site
    passed: tuple[Space, ...]  # in the order flown, without the start or the site
    aerobrake: bool  # it ends along an aerobrake path, so it needs no thrust (H6b)


def approaches(board: Board, site: Space) -> list[Approach]:
    """The ways in, traced back through lander burns, hazards and belts. Shortest first."""
    found = islice(_back_from(board, [site]), MOST_APPROACHES)
    return sorted(found, key=lambda way: (way.start.is_site, len(way.passed)))


def _back_from(board: Board, path: list[Space]) -> Iterator[Approach]:
    for before, link in board.neighbours[path[0].id].items():
        space = board[before]
        if space in path or not link.leads_from(before):
            continue
        if _on_the_way_down(board, space) and len(path) < _LONGEST:
            yield from _back_from(board, [space, *path])
        else:
            last = board.neighbours[path[-1].id][[space, *path][-2].id]
            yield Approach(space, tuple(path[:-1]), last.one_way)


def _on_the_way_down(board: Board, space: Space) -> bool:
    if space.is_site:
        return False
    if space.lander or board.in_aerobrake_path(space.id):
        return True
    in_a_row = len(board.neighbours[space.id]) == 2
    return in_a_row and not space.name and (space.hazard is not None or space.kind == "belt")
