"""The fastest tour, and of those the one with fewest hazards."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import Literal, NamedTuple

from hfplan.engine.state import LEO
from hfplan.files.errors import InputError
from hfplan.planning.tour.moves import Moves, Price
from hfplan.planning.tour.outlook import Outlook, refuelled
from hfplan.planning.tour.quest import NOTHING, Need, Quest
from hfplan.ship import strip
from hfplan.ship.strip import Mass

MAX_POSITIONS = 300_000

Operation = Literal["discover", "refuel"]


class Hop(NamedTuple):
    """A move."""

    start: int
    rank: int
    end: int
    price: Price


Turn = tuple[Operation | Hop, ...]


class _Position(NamedTuple):
    place: int
    wet: int  # an index into the strip's positions
    need: Need
    hazards: int  # still allowed; 0 if they are not counted


def best_turns(quest: Quest, moves: Moves) -> list[Turn] | None:
    if len(quest.sites) < quest.count:
        return None
    # Counting hazards costs time, and a limit that the quickest tour keeps needs no counting.
    best = _Search(quest, moves, None).quickest(range(1, quest.max_turns + 1))
    limit = quest.max_hazards
    if best and limit is not None and _hazards(best) > limit:
        best = _Search(quest, moves, limit).quickest(range(len(best), quest.max_turns + 1))
    if best and (fewer := _hazards(best)):
        search = _Search(quest, moves, fewer - 1)
        return next(filter(None, (search.run(len(best), n) for n in range(fewer))), best)
    return best


def _hazards(turns: list[Turn]) -> int:
    return sum(act.price[1] for turn in turns for act in turn if isinstance(act, Hop))


_RANKS = tuple(map(strip.rank, strip.POSITIONS))


@cache
def _burnt(wet: int, steps: int) -> int:
    return strip.POSITIONS.index(strip.burn(strip.POSITIONS[wet], steps)) if steps else wet


@cache
def _filled(wet: int, tanks: int) -> int:
    return strip.POSITIONS.index(refuelled(strip.POSITIONS[wet], tanks))


class _Search:
    """Depth first, through the positions that the outlook allows.

    The outlook errs only by taking a chit twice. So a position fails because of certain chits that
    are gone, and it fails again whenever those are.
    """

    def __init__(self, quest: Quest, moves: Moves, max_hazards: int | None) -> None:
        self._quest, self._moves, self._max_hazards = quest, moves, max_hazards
        self._outlook = Outlook(quest, moves, max_hazards)
        self._home = moves.index[LEO]
        self._failures: dict[object, list[frozenset[int]]] = defaultdict(list)
        self._tried = 0
        self._hopeful = cache(self._hopeful_places)

    def quickest(self, lengths: range) -> list[Turn] | None:
        return next(filter(None, (self.run(n, self._max_hazards or 0) for n in lengths)), None)

    def run(self, turns: int, hazards: int) -> list[Turn] | None:
        quest, so_far = self._quest, self._quest.start.turn
        wet = strip.POSITIONS.index(Mass(quest.ship.wet))
        start = _Position(self._moves.index[quest.origin], wet, quest.need, hazards)
        may_move = not any(mark.startswith("move") for mark in so_far.used)
        found = self._go(start, turns, frozenset(), may_move, not so_far.operations)
        return found if isinstance(found, list) else None

    def _go(
        self, at: _Position, turns: int, gone: frozenset[int], move: bool, operate: bool
    ) -> list[Turn] | frozenset[int]:
        """The rest of this turn and those after it; or else the chits whose lack is to blame."""
        key = (at, turns, move, operate)
        if known := [blame for blame in self._failures[key] if blame <= gone]:
            return known[0]
        self._tried += 1
        if self._tried > MAX_POSITIONS:
            cause = f"this tour needs more than the search's limit of {MAX_POSITIONS:,} positions"
            raise InputError(cause, mend="Ask for fewer chits, or lower --max-turns.")
        blamed: set[int] = set()
        for act, after in self._choices(at, turns, move, operate):
            taken = {at.place} if act == "discover" else set()
            if taken & gone:
                blamed |= taken
                continue
            if isinstance(act, Hop) and act.end == self._home:
                return [(act,)]
            if act is None:
                found = self._go(after, turns - 1, gone, True, True)
            else:
                moved = isinstance(act, Hop)
                found = self._go(after, turns, gone | taken, move and not moved, operate and moved)
            if isinstance(found, list):
                return [(), *found] if act is None else [(act, *found[0]), *found[1:]]
            blamed |= found - taken
        self._failures[key].append(frozenset(blamed))
        return frozenset(blamed)

    def _choices(
        self, at: _Position, turns: int, move: bool, operate: bool
    ) -> Iterator[tuple[Operation | Hop | None, _Position]]:
        """The plainest first. None ends the turn."""
        space = self._moves.spaces[at.place]
        if operate and space.id in self._quest.sites and (need := at.need.after(space.id)):
            yield "discover", at._replace(need=need)
        if move:
            yield from self._hops(at, turns, operate)
        if not (move and operate) and at.place in self._hopeful(turns - 1, *at[1:], False):
            yield None, at
        if operate and len(self._moves.ranks) > 1 and space.hydration:
            yield "refuel", at._replace(wet=_filled(at.wet, space.hydration))

    def _hops(self, at: _Position, turns: int, operate: bool) -> Iterator[tuple[Hop, _Position]]:
        rank = _RANKS[at.wet]
        for price, ends in self._moves.ends(at.place, self._moves.is_dry(rank)).items():
            steps, rolls = price
            hazards = at.hazards - rolls * (self._max_hazards is not None)
            if hazards < 0 or steps > self._moves.allowance(rank):
                continue
            state = (_burnt(at.wet, steps), at.need, hazards)
            if at.need == NOTHING and self._home in ends:
                yield Hop(at.place, rank, self._home, price), _Position(self._home, *state)
            hopeful = self._hopeful(turns - 1, *state, operate)
            for end in sorted(hopeful.intersection(ends) - {self._home}):
                yield Hop(at.place, rank, end, price), _Position(end, *state)

    def _hopeful_places(
        self, turns: int, wet: int, need: Need, hazards: int, operate: bool
    ) -> frozenset[int]:
        """Where a turn might end with so many to follow, if need be after an operation there."""
        bit, turn = self._outlook.bit(need, hazards, _RANKS[wet]), self._outlook.within(turns)
        masks = turn.landed if operate else turn.fresh
        return frozenset(place for place, mask in enumerate(masks) if mask & bit)
