"""Flyby loops: laps that earn more bonus burns than they use, and so could be flown for ever."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from hfplan.board.model import Board
from hfplan.files.errors import InputError
from hfplan.rulebook.seasons import SEASONS, Season

PIVOT_BURNS = 2  # H4c
MAX_STEPS = 2_000_000  # in one search; a printed board takes a few thousand
MOST_LOOPS = 12  # each takes a search of the whole map

_Hop = tuple[str, str]  # a link, as flown


@dataclass(frozen=True)
class Loop:
    path: tuple[str, ...]  # from a flyby, round and back to it
    gain: int  # bonus burns a lap
    season: Season  # the first in which it gains


def gaining_loops(board: Board) -> list[Loop]:
    """Loops that gain burns if a flyby pays on every entry (H8d). Empty only if there is none.

    Each loop listed has flybys of its own. What is limited in each move does not count: bonus
    pivots, the Mag Sail, the Solar Oberth, and laps through a lander burn, which is always paid.
    """
    loops: list[Loop] = []
    reported: set[str] = set()
    for season in SEASONS:
        while len(loops) < MOST_LOOPS and (loop := _LoopSearch(board, season, reported).gaining()):
            loops.append(loop)
            reported.update(stop for stop in loop.path if board[stop].flyby_in(season))
    return loops


class _LoopSearch:
    """Finds a gaining cycle by Bellman-Ford, following only ships with bonus burns in hand."""

    def __init__(self, board: Board, season: Season, reported: set[str]) -> None:
        self.board = board
        self.season = season
        self.pays = {s.id: s.flyby_in(season) for s in board if s.flyby and s.id not in reported}
        self.steps = 0

    def gaining(self) -> Loop | None:
        # Some starting point of a gaining lap keeps its running gain above zero all the way.
        starts = [(before, flyby) for flyby in self.pays for before in self.board.neighbours[flyby]]
        held = {hop: self.entry_gain(hop[1]) for hop in starts}
        came_by: dict[_Hop, _Hop] = {}
        queue = deque(starts)
        while queue:
            hop = queue.popleft()
            for onward, gain in self.onward(hop):
                self.step()
                if held[hop] + gain > held.get(onward, 0):
                    held[onward], came_by[onward] = held[hop] + gain, hop
                    if lap := self.lap_through(onward, came_by):
                        return self.loop(lap)
                    queue.append(onward)
        return None

    def entry_gain(self, space_id: str) -> int:
        return self.pays.get(space_id, 0) - (self.board[space_id].kind == "burn")

    def onward(self, hop: _Hop) -> Iterator[tuple[_Hop, int]]:
        """Each hop that may follow this one at no paid burn, with the bonus burns it gains."""
        before, here = hop
        links = self.board.neighbours[here]
        for beyond, link in links.items():
            space = self.board[beyond]
            if beyond == before or not link.leads_from(here):  # H4e, H4f
                continue
            if space.is_site or space.lander:  # H4b, H5e
                continue
            if space.season != self.board[here].season and not (  # B7h
                {space.season, self.board[here].season} <= {None, self.season}
            ):
                continue
            pivots = link.line_at(here) != links[before].line_at(here)
            yield (here, beyond), self.entry_gain(beyond) - PIVOT_BURNS * pivots

    def loop(self, lap: list[_Hop]) -> Loop:
        gain = sum(dict(self.onward(hop))[onward] for hop, onward in pairwise([*lap, lap[0]]))
        stops = [here for _, here in lap]
        first = next(at for at, stop in enumerate(stops) if self.pays.get(stop))
        return Loop((*stops[first:], *stops[: first + 1]), gain, self.season)

    def lap_through(self, hop: _Hop, came_by: dict[_Hop, _Hop]) -> list[_Hop]:
        """The cycle of predecessors through this hop, or an empty list if there is none."""
        lap = [hop]
        while (earlier := came_by.get(lap[-1])) and earlier != hop:
            self.step()
            lap.append(earlier)
        return lap[::-1] if earlier else []

    def step(self) -> None:
        self.steps += 1
        if self.steps > MAX_STEPS:
            cause = "this map's flybys are too many and too close to check for loops"
            raise InputError(cause, mend="Put burns between them.")
