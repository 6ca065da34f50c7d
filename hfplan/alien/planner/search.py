"""Explores a turn with whole sets of purses at once.

A purse is an amount of fuel and ore, and one bit of an integer. Paying or earning is then a shift
of every purse that a situation can be reached with, and "can afford" is a mask.
"""

import gc
import heapq
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache, reduce
from itertools import count
from operator import or_
from typing import Generic, NamedTuple, TypeVar

from hfplan.alien.pieces import Cost

S = TypeVar("S", bound=Hashable)

Hand = tuple[int, ...]  # the unplaced ships, sorted

_ROW = 64  # more fuel than any turn can hold
_ROWS = 96  # and more ore
EVERY_PURSE = (1 << _ROW * _ROWS) - 1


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
    return EVERY_PURSE ^ affording(cost)


class _Memo(dict[Hand, tuple[Hand, ...]]):
    """Quicker to ask than `functools.cache`, and the search asks a million times."""

    def __init__(self, work_out: Callable[[Hand], tuple[Hand, ...]]) -> None:
        self._work_out = work_out

    def __missing__(self, hand: Hand) -> tuple[Hand, ...]:
        return self.setdefault(hand, self._work_out(hand))


class Pick:
    """A way of taking ships. `ways(hand)` lists pairs of the ships used and the hand left."""

    def __init__(self, ways: Callable[[Hand], Iterable[tuple[Hand, Hand]]]) -> None:
        self.ways = cache(lambda hand: tuple(ways(hand)))
        self.leaves = _Memo(lambda hand: tuple(left for _, left in self.ways(hand)))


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
        self,
        repeats: Callable[[S], Iterable[Move[S]]],
        moves: Callable[[S, int], Iterable[Move[S]]],
        outdone_by: Callable[[S], Iterable[S]],
        order: Callable[[S], tuple[int, ...]],
    ) -> None:
        self._repeats = repeats  # the moves that leave a situation as it is
        self._moves = moves  # the others, less any that none of the given purses can make
        self._outdone_by = outdone_by  # what one of these reaches need not be followed here
        self._order = order  # affects only speed: a situation is best taken after all before it
        self.reached: dict[S, dict[Hand, int]] = {}
        self._ways_in: dict[S, list[tuple[S, Move[S], dict[Hand, int]]]] = {}
        self._steps_to = cache(self._trace)  # most ways begin alike

    @_without_collection()
    def run(self, start: S, hand: Hand, resources: Cost) -> None:
        self.reached[start] = {hand: purse(resources)}
        fresh = {start: dict(self.reached[start])}
        ticket = count()
        queue = [(self._order(start), next(ticket), start)]
        while queue:
            here = heapq.heappop(queue)[-1]
            if not (hands := self._worth_following(here, fresh.pop(here))):
                continue
            for move in self._repeats(here):
                new = hands
                while new := self._follow(here, new, move):
                    _merge(new, into=hands)
            for move in self._moves(here, reduce(or_, hands.values())):
                new = self._follow(here, hands, move)
                if new and (waiting := fresh.get(move.to)):
                    _merge(new, into=waiting)
                elif new:
                    fresh[move.to] = new.copy()
                    heapq.heappush(queue, (self._order(move.to), next(ticket), move.to))

    def _worth_following(self, here: S, hands: dict[Hand, int]) -> dict[Hand, int]:
        for better in self._outdone_by(here):
            if known := self.reached.get(better):
                hands = {h: left for h, p in hands.items() if (left := p & ~known.get(h, 0))}
        return hands

    def _follow(self, here: S, hands: dict[Hand, int], move: Move[S]) -> dict[Hand, int]:
        """Make the move from each hand. Returns what had not been reached before."""
        mask, shift, leaves = move.only, move.shift, move.pick.leaves
        if any(move.cost):
            mask &= affording(move.cost)
        arriving: dict[Hand, int] = {}
        for hand, purses in hands.items():
            if (lefts := leaves[hand]) and (purses := purses & mask):
                if shift:
                    purses = purses << shift if shift > 0 else purses >> -shift
                for left in lefts:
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

    def way_to(self, here: S, hand: Hand, resources: Cost) -> tuple[object, ...]:
        return self._steps_to(here, hand, purse(resources))

    def _trace(self, here: S, hand: Hand, bit: int) -> tuple[object, ...]:
        for earlier, move, new in self._ways_in.get(here, ()):
            if hand in new and new[hand] & bit:
                bit = bit >> move.shift if move.shift >= 0 else bit << -move.shift
                before, used = _taken_from(self.reached[earlier], move.pick, hand, bit)
                return (*self._steps_to(earlier, before, bit), *move.steps(used))
        return ()


def _taken_from(hands: dict[Hand, int], pick: Pick, left: Hand, bit: int) -> tuple[Hand, Hand]:
    """A hand that had this purse, and the ships to pick from it so as to leave `left`."""
    if pick is NO_SHIPS:
        return left, ()
    leaves = pick.leaves
    hand = next(hand for hand, purses in hands.items() if purses & bit and left in leaves[hand])
    return hand, pick.ways(hand)[leaves[hand].index(left)][0]
