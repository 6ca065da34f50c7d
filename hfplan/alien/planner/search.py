"""Explores a turn with whole sets of purses at once.

A purse is an amount of fuel and ore, and one bit of an integer. Paying or earning is then a shift
of every purse that a situation can be reached with, and "can afford" is a mask.
"""

import gc
import heapq
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from itertools import count
from typing import Generic, NamedTuple, TypeVar

from hfplan.alien.pieces import Cost

S = TypeVar("S", bound=Hashable)

Hand = tuple[int, ...]  # the unplaced ships, sorted

_ROW = 128  # more than any turn's fuel or ore
EVERY_PURSE = -1


def purse(cost: Cost) -> int:
    return 1 << (cost.ore * _ROW + cost.fuel)


def contents(purses: int) -> Iterator[Cost]:
    while purses:
        ore, fuel = divmod(purses.bit_length() - 1, _ROW)
        yield Cost(fuel, ore)
        purses ^= purse(Cost(fuel, ore))


@cache
def affording(cost: Cost) -> int:
    row = (1 << _ROW) - (1 << cost.fuel)
    return sum(row << (ore * _ROW) for ore in range(cost.ore, _ROW))


class Pick:
    """A way of taking ships. `ways(hand)` lists pairs of the ships used and the hand left."""

    def __init__(self, ways: Callable[[Hand], Iterable[tuple[Hand, Hand]]]) -> None:
        self.ways = cache(lambda hand: tuple(ways(hand)))


class Move(NamedTuple, Generic[S]):
    to: S
    pick: Pick | None = None  # None leaves the hand alone
    steps: Callable[[Hand], Sequence[object]] = lambda _: ()
    cost: Cost = Cost()
    gain: Cost = Cost()
    only: int = EVERY_PURSE

    @property
    def shift(self) -> int:
        return (self.gain.ore - self.cost.ore) * _ROW + self.gain.fuel - self.cost.fuel


@contextmanager
def _without_collection() -> Iterator[None]:
    """The search frees nothing, and looking for garbage would take a third of its time."""
    enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if enabled:
            gc.enable()


class Search(Generic[S]):
    """Every (situation, hand, purse) that can be reached, and one way to each."""

    def __init__(
        self, moves: Callable[[S], Iterable[Move[S]]], order: Callable[[S], tuple[int, ...]]
    ) -> None:
        self._moves = moves
        self._order = order  # affects only speed: a situation is best taken after all before it
        self.reached: dict[S, dict[Hand, int]] = {}
        self._ways_in: dict[S, list[tuple[S, Move[S], dict[Hand, int]]]] = {}

    @_without_collection()
    def run(self, start: S, hand: Hand, resources: Cost) -> None:
        self.reached[start] = {hand: purse(resources)}
        fresh = {start: dict(self.reached[start])}
        ticket = count()
        queue = [(self._order(start), next(ticket), start)]
        while queue:
            here = heapq.heappop(queue)[-1]
            hands = fresh.pop(here)
            for move in self._moves(here):
                if not (new := self._follow(here, hands, move)):
                    continue
                waiting = fresh.setdefault(move.to, {})
                if not waiting:
                    heapq.heappush(queue, (self._order(move.to), next(ticket), move.to))
                for left, purses in new.items():
                    waiting[left] = waiting.get(left, 0) | purses

    def _follow(self, here: S, hands: dict[Hand, int], move: Move[S]) -> dict[Hand, int]:
        """Make the move from each hand. Returns what had not been reached before."""
        mask, shift, pick = affording(move.cost), move.shift, move.pick
        if move.only != EVERY_PURSE:
            mask &= move.only
        arriving: dict[Hand, int] = {}
        for hand, purses in hands.items():
            if purses := purses & mask:
                purses = purses << shift if shift >= 0 else purses >> -shift
                if pick is None:
                    arriving[hand] = purses
                else:
                    for _, left in pick.ways(hand):
                        arriving[left] = arriving.get(left, 0) | purses
        if not arriving:
            return arriving
        known, new = self.reached.setdefault(move.to, {}), {}
        for hand, purses in arriving.items():
            before = known.get(hand, 0)
            if (after := before | purses) != before:
                known[hand], new[hand] = after, after ^ before
        if new:
            self._ways_in.setdefault(move.to, []).append((here, move, new))
        return new

    def way_to(self, here: S, hand: Hand, resources: Cost) -> list[object]:
        steps: list[object] = []
        bit = purse(resources)
        while way := next(
            (w for w in self._ways_in.get(here, ()) if w[2].get(hand, 0) & bit), None
        ):
            here, move, _ = way
            bit = bit >> move.shift if move.shift >= 0 else bit << -move.shift
            used: Hand = ()
            if move.pick is not None:
                hand, used = next(
                    (earlier, ships)
                    for earlier, purses in self.reached[here].items()
                    if purses & bit
                    for ships, left in move.pick.ways(earlier)
                    if left == hand
                )
            steps[:0] = move.steps(used)
        return steps
