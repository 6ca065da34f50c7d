"""The last stretch of each way down to a site."""

from collections.abc import Iterator
from itertools import islice, repeat
from typing import NamedTuple

from hfplan.board.model import Board, Space
from hfplan.files.errors import InputError

MOST_APPROACHES = 24
MAX_STEPS = 20_000  # in tracing the ways to one site
_LONGEST = 40


class Approach(NamedTuple):
    start: Space  # the nearest plain space, or another site
    passed: tuple[Space, ...]  # in the order flown, without the start or the site
    aerobrake: bool  # it ends along an aerobrake path, so it needs no thrust (H6b)


def approaches(board: Board, site: Space) -> list[Approach]:
    """The ways in, traced back through lander burns, hazards and belts. Shortest first."""
    found = islice(_back_from(board, [site], step_budget(site)), MOST_APPROACHES)
    return sorted(found, key=lambda way: (way.start.is_site, len(way.passed)))


def step_budget(site: Space) -> Iterator[None]:
    """A supply of search steps that raises once it is used up.

    Take one for each space traced: a knot of lander burns has too many ways through to try.
    """
    yield from repeat(None, MAX_STEPS)
    cause = f"the ways down to {site.name or site.id} are too tangled to trace"
    raise InputError(cause, mend="In the map, join fewer of its lander burns to each other.")


def _back_from(board: Board, path: list[Space], steps: Iterator[None]) -> Iterator[Approach]:
    next(steps)
    for before, link in board.neighbours[path[0].id].items():
        space = board[before]
        if any(space is passed for passed in path) or not link.leads_from(before):
            continue
        if _is_part_of_descent(board, space) and len(path) < _LONGEST:
            yield from _back_from(board, [space, *path], steps)
        else:
            last = board.neighbours[path[-1].id][[space, *path][-2].id]
            yield Approach(space, tuple(path[:-1]), last.one_way)


def _is_part_of_descent(board: Board, space: Space) -> bool:
    if space.is_site:
        return False
    if space.lander or board.in_aerobrake_path(space.id):
        return True
    in_a_row = len(board.neighbours[space.id]) == 2
    return in_a_row and not space.name and (space.hazard is not None or space.kind == "belt")
