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

_ROW = 64  # more fuel than any turn can hold
_ROWS = 96  # and more ore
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
    return sum(row << (ore * _ROW) for ore in range(cost.ore, _ROWS))


@cache
def lacking(cost: Cost) -> int:
    return affording(Cost()) ^ affording(cost)


class Pick:
    """A way of taking ships. `ways(hand)` lists pairs of the ships used and the hand left."""

    def __init__(self, ways: Callable[[Hand], Iterable[tuple[Hand, Hand]]]) -> None:
        self.ways = cache(lambda hand: tuple(ways(hand)))


NO_SHIPS = Pick(lambda hand: [((), hand)])


class Move(NamedTuple, Generic[S]):
    to: S
    pick: Pick = NO_SHIPS
    steps: Callable[[Hand], Sequence[object]] = lambda _: ()
    cost: Cost = Cost()
    gain: Cost = Cost()
    only: int = EVERY_PURSE

    @property
    def shift(self) -> int:
        return (self.gain.ore - self.cost.ore) * _ROW + self.gain.fuel - self.cost.fuel


def _merge(hands: dict[Hand, int], into: dict[Hand, int]) -> None:
    for hand, purses in hands.items():
        into[hand] = into.get(hand, 0) | purses


@contextmanager
def _without_collection() -> Iterator[None]:
    """The search frees nothing, and looking for garbage would take a third of its time."""
    enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if enabled:
            if not gc.get_freeze_count():  # make it all old, sparing one long pass over it
                gc.freeze()
                gc.unfreeze()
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
            # A move that can be repeated is exhausted first, so the others are made only once.
            for move in sorted(self._moves(here), key=lambda move: move.to is not here):
                new = self._follow(here, hands, move)
                while new and move.to is here:
                    _merge(new, into=hands)
                    new = self._follow(here, new, move)
                if new and (waiting := fresh.get(move.to)):
                    _merge(new, into=waiting)
                elif new:
                    fresh[move.to] = new.copy()
                    heapq.heappush(queue, (self._order(move.to), next(ticket), move.to))

    def _follow(self, here: S, hands: dict[Hand, int], move: Move[S]) -> dict[Hand, int]:
        """Make the move from each hand. Returns what had not been reached before."""
        mask, shift, ways_from = move.only, move.shift, move.pick.ways
        if any(move.cost):
            mask &= affording(move.cost)
        arriving: dict[Hand, int] = {}
        for hand, purses in hands.items():
            if (ways := ways_from(hand)) and (purses := purses & mask):
                purses = purses << shift if shift >= 0 else purses >> -shift
                for _, left in ways:
                    arriving[left] = arriving[left] | purses if left in arriving else purses
        if not arriving:
            return arriving
        known = self.reached.get(move.to)
        if known is None:
            self.reached[move.to], new = arriving.copy(), arriving
        else:
            new = {}
            for hand, purses in arriving.items():
                if hand not in known:
                    known[hand] = new[hand] = purses
                elif purses := purses & ~known[hand]:
                    known[hand] |= purses
                    new[hand] = purses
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
            earlier = (
                {hand: self.reached[here][hand]} if move.pick is NO_SHIPS else self.reached[here]
            )
            hand, used = next(
                (before, ships)
                for before, purses in earlier.items()
                if purses & bit
                for ships, left in move.pick.ways(before)
                if left == hand
            )
            steps[:0] = move.steps(used)
        return steps
