"""Which positions could still finish in so many turns, worked out backwards from the end.

It never rules out a position that could finish, and is too lenient in two ways only. It forgets
which chits are gone once the ship has left their sites, unless the agenda tracks them. And it lets
a move burn more than its cheapest route does, without asking whether there is such a route.
"""

from collections import defaultdict
from collections.abc import Container
from functools import cache, reduce
from operator import or_
from typing import NamedTuple

from hfplan.planning.tour.agenda import Agenda, Remaining
from hfplan.planning.tour.moves import MoveKind, Moves
from hfplan.planning.tour.places import Mask, Places
from hfplan.planning.tour.positions import Positions, shifted

_BITS = [bytes(byte >> bit & 1 for byte in range(256)) for bit in range(8)]


class _Turn(NamedTuple):
    """The positions that can finish, by place, at the start of a turn."""

    fresh: list[int]  # with any chit still there
    spent: list[int]  # with that site's chit gone
    landed: list[int]  # as `fresh`, but in the turn before, with its operation still to use


class Lookahead:
    """The positions from which an agenda might be finished, by the turns that are left.

    With no `max_hazards`, hazards are not counted, and positions are asked for with 0.
    """

    def __init__(
        self, agenda: Agenda, moves: Moves, max_hazards: int | None, only: Container[str] = ()
    ) -> None:
        """Given `only`, it knows of no move from any other space."""
        self._moves, self._max_hazards = moves, max_hazards
        self._leaves = [not only or space.id in only for space in moves.spaces]
        self.positions = each = Positions(agenda, moves, max_hazards or 0)
        fuel, twice = moves.fuel, 1 | 1 << each.width
        self._kinds = [MoveKind(isofuel=chits) for chits in range(agenda.whole.isofuel + 1)]
        self._kinds += [MoveKind(dry=True)] if fuel.price else []
        self._burners = {
            False: [each.able_to_burn(n, dry=False) * twice for n in range(fuel.most_burns + 1)],
            True: [each.able_to_burn(0, dry=True) * twice],
        }
        self._rollers = cache(lambda rolls: each.able_to_roll(rolls) * twice)
        self._exits = cache(self._exits_of)
        done = [each.free(place, each.finished) for place in range(len(moves.spaces))]
        self._last, self._settled = self._turn(done, done), False
        self._size = each.width // 8 + 1  # in bytes
        self._tables = [self._packed(self._last)]
        self.feasible = cache(self._feasible)

    def _feasible(self, turns: int, wet: int, left: Remaining, hazards: int, operate: bool) -> Mask:
        """Where a turn might end with so many to follow, if need be after an operation there."""
        while len(self._tables) <= turns and not self._settled:
            later, self._last = self._last, self._turn_before(self._last)
            self._settled = self._last == later
            self._tables.append(self._packed(self._last))
        table = self._tables[min(turns, len(self._tables) - 1)][operate]
        byte, bit = divmod(self.positions.bit(left, hazards, wet), 8)
        return int.from_bytes(table[byte :: self._size].translate(_BITS[bit]), "little")

    def _packed(self, turn: _Turn) -> list[bytes]:
        """The turn as bytes, so that one slice has a position's byte from every place."""
        return [
            b"".join(each.to_bytes(self._size, "little") for each in places)
            for places in (turn.fresh, turn.landed)
        ]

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
            for kind in self._kinds if self._leaves[at] else ():
                before, spending = self._move(at, kind, any_of), each.spending(kind.isofuel)
                either |= shifted(before >> width, spending)
                only_move |= shifted(before, spending)
            operated = each.free(at, only_move | gone)
            gone = each.free(at, either | gone | each.refuel(at, operated))
            there |= gone | each.refuel(at, there) | each.discover(at, operated)
            fresh.append(each.free(at, there))
            spent.append(gone)
        return self._turn(fresh, spent)

    def _move(self, place: int, kind: MoveKind, any_of: "_Unions") -> int:
        exits, row, price = self._exits(place, kind), self.positions.row, self._moves.fuel.price
        before = after = 0
        for burns, able in enumerate(self._burners[kind.dry]):
            for rolls, ends in exits.get(burns, ()):
                after |= (
                    any_of[ends] << rolls * row & self._rollers(rolls) if rolls else any_of[ends]
                )
            before |= after << burns * price & able
        return before

    def _exits_of(self, place: int, kind: MoveKind) -> dict[int, list[tuple[int, Places]]]:
        """The moves from a place by their burns: the rolls that count, and the ends."""
        exits = defaultdict(list)
        if self._moves.fuel.price and not kind.dry:
            exits[1].append((0, self._moves.places((place,))))  # round in a circle, to get lighter
        for (burns, rolls), ends in self._moves.ends(place, kind).items():
            if self._max_hazards is None or rolls <= self._max_hazards:
                exits[burns].append((0 if self._max_hazards is None else rolls, ends))
        return exits


class _Unions(dict[Places, int]):
    """The positions at any of some places. Many moves share their sets of ends."""

    def __init__(self, positions: list[int]) -> None:
        first: dict[int, int] = {}
        self._at = positions.__getitem__
        self._like = [first.setdefault(each, at) for at, each in enumerate(positions)].__getitem__

    def __missing__(self, places: Places) -> int:
        self[places] = found = reduce(or_, map(self._at, set(map(self._like, places.members))))
        return found
