"""Explores the states of a turn, with many amounts of fuel and ore at once.

Each (fuel, ore) amount is one bit of an integer, so a set of amounts is a bitset. Paying or earning
shifts the whole set, and "can afford" is a mask.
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

DiceLeft = tuple[int, ...]  # the unplaced ships, sorted

_ROW = 64  # more fuel than any turn can hold
_ROWS = 96  # and more ore
ANY_RESOURCES = (1 << _ROW * _ROWS) - 1


def resource_bit(cost: Cost) -> int:
    return 1 << (cost.ore * _ROW + cost.fuel)


def amounts_in(amounts: int) -> Iterator[Cost]:
    while amounts:
        ore, fuel = divmod(amounts.bit_length() - 1, _ROW)
        yield Cost(fuel, ore)
        amounts ^= resource_bit(Cost(fuel, ore))


@cache
def can_afford(cost: Cost) -> int:
    row = (1 << _ROW) - (1 << cost.fuel)
    return sum(row << (ore * _ROW) for ore in range(cost.ore, _ROWS))


@cache
def cannot_afford(cost: Cost) -> int:
    return ANY_RESOURCES ^ can_afford(cost)


class _Memo(dict[DiceLeft, tuple[DiceLeft, ...]]):
    """A cache that is quicker than `functools.cache`, as the search reads it a million times."""

    def __init__(self, work_out: Callable[[DiceLeft], tuple[DiceLeft, ...]]) -> None:
        self._work_out = work_out

    def __missing__(self, unplaced: DiceLeft) -> tuple[DiceLeft, ...]:
        return self.setdefault(unplaced, self._work_out(unplaced))


class DiceSelector:
    """Selects ships. `choices(unplaced)` lists pairs of the ships used and the ships left."""

    def __init__(self, choices: Callable[[DiceLeft], Iterable[tuple[DiceLeft, DiceLeft]]]) -> None:
        self.choices = cache(lambda unplaced: tuple(choices(unplaced)))
        self.remainders = _Memo(lambda unplaced: tuple(left for _, left in self.choices(unplaced)))


NO_SHIPS = DiceSelector(lambda unplaced: [((), unplaced)])


class Move(NamedTuple, Generic[S]):
    to: S
    selector: DiceSelector = NO_SHIPS
    steps: Callable[[DiceLeft], Sequence[object]] = lambda _: ()
    cost: Cost = Cost()
    gain: Cost = Cost()
    only: int = ANY_RESOURCES

    @property
    def shift(self) -> int:
        return (self.gain.ore - self.cost.ore) * _ROW + self.gain.fuel - self.cost.fuel


def _merge(by_dice: dict[DiceLeft, int], into: dict[DiceLeft, int]) -> None:
    for unplaced, amounts in by_dice.items():
        into[unplaced] = into.get(unplaced, 0) | amounts


@contextmanager
def _without_collection() -> Iterator[None]:
    """Pause garbage collection: the search frees nothing, and it would take a third of the time."""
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
    """Finds every reachable (state, unplaced ships, resources), and one path to each."""

    def __init__(
        self,
        repeats: Callable[[S], Iterable[Move[S]]],
        moves: Callable[[S, int], Iterable[Move[S]]],
        dominating_states: Callable[[S], Iterable[S]],
        order: Callable[[S], tuple[int, ...]],
    ) -> None:
        self._repeats = repeats  # the moves that leave a state as it is
        self._moves = moves  # the others, less any that none of the given amounts can make
        self._dominating_states = (
            dominating_states  # what one of these reaches need not be followed here
        )
        self._order = order  # affects only speed: a state is best taken after all before it
        self.reached: dict[S, dict[DiceLeft, int]] = {}
        self._predecessors: dict[S, list[tuple[S, Move[S], dict[DiceLeft, int]]]] = {}
        self._steps_to = cache(self._trace)  # most paths begin alike

    @_without_collection()
    def run(self, start: S, unplaced: DiceLeft, resources: Cost) -> None:
        self.reached[start] = {unplaced: resource_bit(resources)}
        fresh = {start: dict(self.reached[start])}
        counter = count()
        queue = [(self._order(start), next(counter), start)]
        while queue:
            here = heapq.heappop(queue)[-1]
            if not (by_dice := self._undominated(here, fresh.pop(here))):
                continue
            for move in self._repeats(here):
                new = by_dice
                while new := self._follow(here, new, move):
                    _merge(new, into=by_dice)
            for move in self._moves(here, reduce(or_, by_dice.values())):
                new = self._follow(here, by_dice, move)
                if new and (waiting := fresh.get(move.to)):
                    _merge(new, into=waiting)
                elif new:
                    fresh[move.to] = new.copy()
                    heapq.heappush(queue, (self._order(move.to), next(counter), move.to))

    def _undominated(self, here: S, by_dice: dict[DiceLeft, int]) -> dict[DiceLeft, int]:
        for better in self._dominating_states(here):
            if known := self.reached.get(better):
                by_dice = {h: left for h, p in by_dice.items() if (left := p & ~known.get(h, 0))}
        return by_dice

    def _follow(self, here: S, by_dice: dict[DiceLeft, int], move: Move[S]) -> dict[DiceLeft, int]:
        """Make the move from each set of unplaced ships. Returns what is newly reached."""
        mask, shift, remainders = move.only, move.shift, move.selector.remainders
        if any(move.cost):
            mask &= can_afford(move.cost)
        arriving: dict[DiceLeft, int] = {}
        for unplaced, amounts in by_dice.items():
            if (remaining := remainders[unplaced]) and (amounts := amounts & mask):
                if shift:
                    amounts = amounts << shift if shift > 0 else amounts >> -shift
                for left in remaining:
                    arriving[left] = arriving[left] | amounts if left in arriving else amounts
        if not arriving:
            return arriving
        known = self.reached.get(move.to)
        if known is None:
            self.reached[move.to], new = arriving.copy(), arriving
        else:
            new = {}
            for unplaced, amounts in arriving.items():
                if unplaced not in known:
                    known[unplaced] = new[unplaced] = amounts
                elif amounts := amounts & ~known[unplaced]:
                    known[unplaced] |= amounts
                    new[unplaced] = amounts
        if new:
            self._predecessors.setdefault(move.to, []).append((here, move, new))
        return new

    def path_to(self, here: S, unplaced: DiceLeft, resources: Cost) -> tuple[object, ...]:
        return self._steps_to(here, unplaced, resource_bit(resources))

    def _trace(self, here: S, unplaced: DiceLeft, bit: int) -> tuple[object, ...]:
        for earlier, move, new in self._predecessors.get(here, ()):
            if unplaced in new and new[unplaced] & bit:
                bit = bit >> move.shift if move.shift >= 0 else bit << -move.shift
                before, used = _taken_from(self.reached[earlier], move.selector, unplaced, bit)
                return (*self._steps_to(earlier, before, bit), *move.steps(used))
        return ()


def _taken_from(
    by_dice: dict[DiceLeft, int], selector: DiceSelector, left: DiceLeft, bit: int
) -> tuple[DiceLeft, DiceLeft]:
    """The unplaced ships before a move that left `left`, and the ships that it used."""
    if selector is NO_SHIPS:
        return left, ()
    remainders = selector.remainders
    unplaced = next(
        unplaced
        for unplaced, amounts in by_dice.items()
        if amounts & bit and left in remainders[unplaced]
    )
    return unplaced, selector.choices(unplaced)[remainders[unplaced].index(left)][0]
