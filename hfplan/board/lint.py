"""Finds likely mistakes in a board that loads without error."""

from collections.abc import Iterator
from dataclasses import dataclass

from hfplan.board.loops import gaining_loops
from hfplan.board.marks import TAGS
from hfplan.board.model import Board, Space, Tag
from hfplan.board.places import names_of
from hfplan.files.names import counted, listed, some_of, squashed

_SITE_TAGS: frozenset[Tag] = frozenset(TAGS[: TAGS.index("home-orbit")])
_BELT_TAGS: frozenset[Tag] = frozenset({"sol-belt", "earth-belt"})
_MOST_LISTED = 12


@dataclass(frozen=True)
class Problem:
    check: str
    spaces: tuple[str, ...]
    message: str


def lint(board: Board) -> list[Problem]:
    checks = (_reach, _marks, _hohmanns, _roads, _names, _grid, _loops)
    return [problem for check in checks for problem in check(board)]


def _reach(board: Board) -> Iterator[Problem]:
    home = "leo" if "leo" in board else next(iter(board.spaces))
    reached, can_return = _reachable(board, home, out=True), _reachable(board, home, out=False)
    if lost := tuple(space.id for space in board if space.id not in reached):
        message = f"No route leads from {home} to {_some_ids(lost)}. Add a line, or turn an arrow."
        yield Problem("unreachable", lost, message)
    if stuck := tuple(s.id for s in board if s.id in reached and s.id not in can_return):
        message = f"There is no way back to {home} from {_some_ids(stuck)}. Add a way out."
        yield Problem("no-way-out", stuck, message)


def _reachable(board: Board, start: str, *, out: bool) -> set[str]:
    """The spaces that can be reached from `start`, or from which it can be reached."""
    seen, waiting = {start}, [start]
    while waiting:
        here = waiting.pop()
        for beside, link in board.neighbours[here].items():
            if beside not in seen and link.leads_from(here if out else beside):
                seen.add(beside)
                waiting.append(beside)
    return seen


def _marks(board: Board) -> Iterator[Problem]:
    for space in board:
        for fault in _impossible(space):
            yield Problem("marks", (space.id,), f"{space.id} {fault}.")
        if space.lander and len(board.neighbours[space.id]) == 1:
            message = f"{space.id} is a lander burn that leads nowhere, and none may stop on it."
            yield Problem("no-way-out", (space.id,), f"{message} Add a link (H5e).")


def _impossible(space: Space) -> Iterator[str]:
    if space.is_site:
        if wrong := sorted(space.tags - _SITE_TAGS):
            yield f"is a site, so it cannot be marked {listed(wrong)}"
    elif space.size or space.spectral or space.hydration or space.body or space.group:
        yield "is not a site, so it cannot have a size, water, body or group"
    elif wrong := sorted(space.tags & _SITE_TAGS):
        yield f"is not a site, so it cannot be marked {listed(wrong)}"
    if space.kind in ("site", "hohmann") and (space.hazard or space.flyby):
        yield "cannot have a skull, parachute or flyby: those go on a lagrange, burn or belt"
    if space.kind != "belt" and (wrong := sorted(space.tags & _BELT_TAGS)):
        yield f"is not a belt, so it cannot be marked {listed(wrong)}"
    if space.lander and space.kind != "burn":
        yield "is not a burn, so it cannot be a lander burn"
    if space.flyby_season and not space.flyby:
        yield "has a flyby season but no flyby"
    if space.oberth and (space.flyby or space.kind != "burn"):
        yield "is marked oberth, so it must be a burn with no flyby figure (H8e)"


def _hohmanns(board: Board) -> Iterator[Problem]:
    for space in board:
        lines = [link.line_at(space.id) for link in board.neighbours[space.id].values()]
        if space.kind == "hohmann" and len(set(lines)) == 1:
            message = (
                f"Only one line meets {space.id}, so it is no Hohmann (B7b). "
                "Add the other line, or make it a corner."
            )
            yield Problem("hohmann", (space.id,), message)


def _roads(board: Board) -> Iterator[Problem]:
    for a, b in board.buggy_roads:
        if not (board[a].is_site and board[b].is_site):
            yield Problem("marks", (a, b), f"The road from {a} to {b} must join two sites (B7f).")


def _names(board: Board) -> Iterator[Problem]:
    bearers: dict[str, dict[str, str]] = {}
    for space in board:
        for name in (space.id, *names_of(space)):
            bearers.setdefault(squashed(name), {})[space.id] = name
    for names in bearers.values():
        # An id typed in full always finds its own space, so ids alone never clash.
        if len(names) > 1 and any(name != space_id for space_id, name in names.items()):
            ids = tuple(names)
            message = f'"{names[ids[0]]}" names {_some_ids(ids)}. Give each its own name.'
            yield Problem("names", ids, message)


def _grid(board: Board) -> Iterator[Problem]:
    standing: dict[str, list[str]] = {}
    for space in board:
        if space.grid:
            standing.setdefault(str(space.grid), []).append(space.id)
    for grid, ids in standing.items():
        if len(ids) > 1:
            message = (
                f"{_some_ids(tuple(ids))} share {grid}. Give each its own ninth of the square."
            )
            yield Problem("grid", tuple(ids), message)


def _loops(board: Board) -> Iterator[Problem]:
    for loop in gaining_loops(board):
        message = (
            f"The loop {' - '.join(loop.path)} gains {counted(loop.gain, 'burn')} a lap in season "
            f"{loop.season}, without end (H8d). Add a burn to it, or lower a flyby."
        )
        yield Problem("flyby-loop", loop.path, message)


def _some_ids(ids: tuple[str, ...]) -> str:
    return some_of(ids, most=_MOST_LISTED)
