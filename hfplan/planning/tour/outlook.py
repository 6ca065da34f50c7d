"""Which positions could still finish in so many turns, worked out backwards from the end.

It is never too gloomy, and too hopeful in two ways only. It forgets which chits are gone once the
ship has left their sites. And it lets a move burn more than its cheapest route does, without asking
whether there is such a route.
"""

from collections import defaultdict
from functools import cache, reduce
from operator import or_
from typing import NamedTuple

from hfplan.planning.tour.agenda import Agenda
from hfplan.planning.tour.moves import Moves, Way
from hfplan.planning.tour.positions import Positions, shifted


class _Turn(NamedTuple):
    """By place, at the start of a turn."""

    fresh: list[int]  # with any chit still there
    spent: list[int]  # with that site's chit gone
    landed: list[int]  # as `fresh`, but in the turn before, with its operation still to use


class Outlook:
    """With no `max_hazards`, hazards are not counted, and positions are asked for with 0."""

    def __init__(self, agenda: Agenda, moves: Moves, max_hazards: int | None) -> None:
        self._moves, self._max_hazards = moves, max_hazards
        self.positions = each = Positions(agenda, moves, max_hazards or 0)
        fuel, twice = moves.fuel, 1 | 1 << each.width
        self._ways = [Way(isofuel=chits) for chits in range(agenda.whole.isofuel + 1)]
        self._ways += [Way(dry=True)] if fuel.price else []
        self._burners = {
            False: [each.able_to_burn(n, dry=False) * twice for n in range(fuel.most_burns + 1)],
            True: [each.able_to_burn(0, dry=True) * twice],
        }
        self._rollers = cache(lambda rolls: each.able_to_roll(rolls) * twice)
        self._exits = cache(self._exits_of)
        done = [each.free(place, each.finished) for place in range(len(moves.spaces))]
        self._turns = [self._turn(done, done)]

    def within(self, turns: int) -> _Turn:
        known = self._turns
        while len(known) <= turns:
            settled = len(known) > 1 and known[-1] == known[-2]
            known.append(known[-1] if settled else self._turn_before(known[-1]))
        return known[turns]

    def _turn(self, fresh: list[int], spent: list[int]) -> _Turn:
        each = self.positions
        landed = [
            each.free(at, there | each.refuel(at, there) | each.discover(at, gone))
            for at, (there, gone) in enumerate(zip(fresh, spent, strict=True))
        ]
        return _Turn(fresh, spent, landed)

    def _turn_before(self, later: _Turn) -> _Turn:
        """A turn is a move, an operation, or both in either order (iD1)."""
        each, width = self.positions, self.positions.width
        # The low half is for arriving with the operation used, the high half for having it still.
        arrivals = [
            low | high << width for low, high in zip(later.fresh, later.landed, strict=True)
        ]
        for home in self._moves.homes:
            arrivals[home] = each.come_home(home) * (1 | 1 << width)
        any_of = _Unions(arrivals)
        fresh, spent = [], []
        for at, (there, gone, _) in enumerate(zip(*later, strict=True)):
            either = only_move = 0
            for way in self._ways:
                before, spending = self._move(at, way, any_of), each.spending(way.isofuel)
                either |= shifted(before >> width, spending)
                only_move |= shifted(before, spending)
            operated = each.free(at, only_move | gone)
            gone = each.free(at, either | gone | each.refuel(at, operated))
            there |= gone | each.refuel(at, there) | each.discover(at, operated)
            fresh.append(each.free(at, there))
            spent.append(gone)
        return self._turn(fresh, spent)

    def _move(self, place: int, way: Way, any_of: "_Unions") -> int:
        exits, row, price = self._exits(place, way), self.positions.row, self._moves.fuel.price
        before = after = 0
        for burns, able in enumerate(self._burners[way.dry]):
            for rolls, ends in exits.get(burns, ()):
                after |= (
                    any_of[ends] << rolls * row & self._rollers(rolls) if rolls else any_of[ends]
                )
            before |= after << burns * price & able
        return before

    def _exits_of(self, place: int, way: Way) -> dict[int, list[tuple[int, frozenset[int]]]]:
        """By burns: the rolls that count, and the ends."""
        exits = defaultdict(list)
        if self._moves.fuel.price and not way.dry:
            exits[1].append((0, frozenset({place})))  # round in a circle, to get lighter
        for (burns, rolls), ends in self._moves.ends(place, way).items():
            if self._max_hazards is None or rolls <= self._max_hazards:
                exits[burns].append((0 if self._max_hazards is None else rolls, ends))
        return exits


class _Unions(dict[frozenset[int], int]):
    """The positions at any of some places. Many moves share their sets of ends."""

    def __init__(self, positions: list[int]) -> None:
        self._at = positions.__getitem__

    def __missing__(self, places: frozenset[int]) -> int:
        self[places] = found = reduce(or_, map(self._at, places))
        return found
