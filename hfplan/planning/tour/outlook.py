"""Which positions could still finish a tour in so many turns, worked out backwards from LEO.

It forgets which chits are gone once the ship has left their sites, and so is never too gloomy.
For each space, the positions that could finish are the bits of one number: a bit for each need,
each number of hazards still allowed and each rank. That lets one pass over the moves serve all.
"""

from collections.abc import Callable, Iterable
from functools import cache, reduce
from itertools import combinations
from operator import or_
from typing import NamedTuple

from hfplan.engine.state import LEO
from hfplan.planning.tour.moves import Moves, Price
from hfplan.planning.tour.quest import NOTHING, Need, Quest
from hfplan.ship import strip
from hfplan.ship.strip import Mass


class _Turn(NamedTuple):
    """By place, at the start of a turn."""

    fresh: list[int]  # with any chit still there
    spent: list[int]  # with that site's chit gone
    landed: list[int]  # as `fresh`, but in the turn before, with its operation still to use


def refuelled(wet: Mass, tanks: int) -> Mass:
    """Water past the end of the strip is lost (iE6b)."""
    return min(strip.add_mass(wet, tanks), Mass(strip.MAX_WET))


class Outlook:
    """With no `max_hazards`, hazards are not counted, and positions are asked for with 0."""

    def __init__(self, quest: Quest, moves: Moves, max_hazards: int | None) -> None:
        self._moves, self._counts_hazards = moves, max_hazards is not None
        self._chits = quest.sites
        self._home = moves.index[LEO]
        self._hazards = (max_hazards or 0) + 1
        self._ranks = max(moves.ranks) + 1
        self._block = self._hazards * self._ranks
        visits = sorted(quest.visits)
        subsets = (frozenset(c) for n in range(len(visits) + 1) for c in combinations(visits, n))
        needs = [Need(n, at) for at in subsets for n in range(quest.need.anywhere + 1)]
        self._needs = {need: number * self._block for number, need in enumerate(needs)}
        self._width = len(needs) * self._block
        self._finished = self._bits([NOTHING], range(self._hazards), moves.ranks)
        self._lightest = self._bits(needs, range(self._hazards), [0])
        self._payers = cache(self._able_to_pay)
        self._refills = cache(self._refills_of)
        nowhere = [0] * len(moves.spaces)
        self._turns = [_Turn(nowhere, nowhere, nowhere)]

    def bit(self, need: Need, hazards: int, rank: int) -> int:
        return 1 << (self._needs[need] + hazards * self._ranks + rank)

    def within(self, turns: int) -> _Turn:
        while len(self._turns) <= turns:
            self._turns.append(self._turn_before(self._turns[-1]))
        return self._turns[turns]

    def _bits(self, needs: Iterable[Need], hazards: range, ranks: Iterable[int]) -> int:
        row = sum(1 << rank for rank in ranks)
        return sum(row * self.bit(need, allowed, 0) for need in needs for allowed in hazards)

    def _turn_before(self, later: _Turn) -> _Turn:
        """A turn is a move, an operation, or both in either order (iD1)."""
        # The low half is for arriving with the operation used, the high half for having it still.
        arrivals = [
            fresh | landed << self._width
            for fresh, landed in zip(later.fresh, later.landed, strict=True)
        ]
        arrivals[self._home] = self._finished | self._finished << self._width
        turn = _Turn([], [], [])
        for at, (fresh, spent, _) in enumerate(zip(*later, strict=True)):
            either, only_move = divmod(self._move(at, arrivals.__getitem__), 1 << self._width)
            gone = either | spent | self._refuel(at, only_move | spent)
            there = gone | fresh | self._refuel(at, fresh) | self._discover(at, only_move | spent)
            turn.fresh.append(there)
            turn.spent.append(gone)
            turn.landed.append(there | self._refuel(at, there) | self._discover(at, gone))
        return turn

    # Each of these turns the positions after an action into those before it.

    def _move(self, place: int, arrivals: Callable[[int], int]) -> int:
        before = 0
        for dry in (False, True) if self._moves.is_dry(self._moves.ranks[0]) else (False,):
            for price, ends in self._moves.ends(place, dry).items():
                shift, payers = self._payers(price, dry)
                if payers:
                    before |= reduce(or_, map(arrivals, ends)) << shift & payers
        return before

    def _able_to_pay(self, price: Price, dry: bool) -> tuple[int, int]:
        moves, (steps, rolls) = self._moves, price
        rolls *= self._counts_hazards
        ranks = [r for r in moves.ranks if moves.is_dry(r) == dry and steps <= moves.allowance(r)]
        payers = self._bits(self._needs, range(rolls, self._hazards), ranks)
        return steps + rolls * self._ranks, payers | payers << self._width

    def _refuel(self, place: int, after: int) -> int:
        tanks = self._moves.spaces[place].hydration
        if not (after and tanks):
            return 0
        gains = self._refills(tanks).items()
        return reduce(or_, (after >> steps & ranks for steps, ranks in gains), 0)

    def _refills_of(self, tanks: int) -> dict[int, int]:
        """The positions that gain each number of steps."""
        gains: dict[int, int] = {}
        for wet in self._moves.masses:
            rank = strip.rank(wet)
            steps = strip.rank(refuelled(wet, tanks)) - rank
            if rank + steps < self._ranks:
                gains[steps] = gains.get(steps, 0) | self._lightest << rank
        return gains

    def _discover(self, place: int, after: int) -> int:
        site, block = self._moves.spaces[place].id, (1 << self._block) - 1
        if site not in self._chits:
            return 0
        return sum(
            (after >> self._needs[left] & block) << start
            for need, start in self._needs.items()
            if (left := need.after(site))
        )
