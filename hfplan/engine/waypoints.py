"""Fills in the spaces between a move's waypoints."""

import heapq
from collections.abc import Iterator
from functools import lru_cache
from operator import le
from typing import NamedTuple

from hfplan.board.model import Board
from hfplan.engine.movement.burns import PIVOT_BURNS
from hfplan.engine.movement.path import is_pivot
from hfplan.files.errors import InputError

MAX_DETOUR = 4  # burns over the cheapest way; nobody means a longer one without saying so
MAX_WORK = 4_000_000  # spaces, over all the ways tried for one move
_LEAST_WORK = 40  # that a way counts for, however short


class Path(NamedTuple):
    """A path so far. Paths sort cheapest first, so the bonus pivots left are negated."""

    burns: int  # before any flyby pays for them: nobody means a slingshot without naming it
    hazards: int
    bonus_pivots: int
    belts: int
    length: int
    path: tuple[str, ...]
    reached: int  # waypoints


@lru_cache(maxsize=512)
def find_paths(board: Board, stops: tuple[str, ...], pivots: int) -> tuple[Path, ...]:
    """The cheapest path through the stops, then each dearer one that has fewer hazards.

    Stops that are side by side are joined by their link, as in a whole path.
    """
    queue = [Path(0, 0, -pivots, 0, 0, stops[:1], 1)]
    settled: dict[tuple[object, ...], list[tuple[int, ...]]] = {}
    found: list[Path] = []
    work = 0
    while queue:
        way = heapq.heappop(queue)
        if found and way.burns > found[0].burns + MAX_DETOUR:
            break
        if found and way.hazards >= found[-1].hazards:
            continue
        if way.reached == len(stops):
            found.append(way)
            continue
        rivals = settled.setdefault((way.reached, *way.path[-2:]), [])
        if not any(all(map(le, rival, way[:3])) for rival in rivals):
            rivals.append(way[:3])
            for onward in _onward(board, way, stops):
                heapq.heappush(queue, onward)
                work += _LEAST_WORK + way.length
            if work > MAX_WORK:
                cause = "on this map there are too many ways to try between the places named"
                raise InputError(cause, mend='Name more of the spaces on the way, after "via".')
    return tuple(found)


def _onward(board: Board, way: Path, stops: tuple[str, ...]) -> Iterator[Path]:
    here, goal = way.path[-1], stops[way.reached]
    links = board.neighbours[here]
    came_by = links[way.path[-2]] if way.length else None
    if here == stops[way.reached - 1] and goal in links:
        exits = [goal]
    else:
        leg = way.path[len(way.path) - 1 - way.path[::-1].index(stops[way.reached - 1]) :]
        exits = [
            space
            for space, link in links.items()
            if link is not came_by
            and link.leads_from(here)
            and (space == goal or not (space in leg or board[space].is_site))
        ]
    for space in map(board.__getitem__, exits):
        pivot = way.length > 0 and is_pivot(board, way.path[-2], here, space.id)
        free_pivot = pivot and way.bonus_pivots < 0
        yield Path(
            way.burns + PIVOT_BURNS * (pivot and not free_pivot) + (space.kind == "burn"),
            way.hazards + bool(space.hazard),
            way.bonus_pivots + free_pivot,
            way.belts + (space.kind == "belt"),
            way.length + 1,
            (*way.path, space.id),
            way.reached + (space.id == goal),
        )
