"""Searches for a trip that gets through an agenda in so many turns, if there is one."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from hfplan.engine.modules.chits.pieces import CHITS_TO_RETURN
from hfplan.files.errors import InputError
from hfplan.planning.tour.agenda import DONE, Agenda, AgendaStep, Remaining
from hfplan.planning.tour.lookahead import Lookahead
from hfplan.planning.tour.moves import MoveKind, Moves, Price
from hfplan.planning.tour.places import Mask, mask_of, members_of

MAX_POSITIONS = 300_000
_FREE = (None, "arrive")  # melting and arriving take no operation


class MoveChoice(NamedTuple):
    """One move, by its ends and its price."""

    start: int
    kind: MoveKind
    end: int
    price: Price
    isofuel: int  # discarded for it, besides any that is waiting
    melted: tuple[int, ...]  # on the way


class Melt(NamedTuple):
    """Ice that is discarded before the move."""

    tanks: int


Act = AgendaStep | MoveChoice | Melt
Turn = tuple[Act, ...]


class Solution(NamedTuple):
    turns: int
    hazards: int
    chits: int  # spent
    acts: list[Turn]  # a trip of no turns has one, for its arrivals


class _Position(NamedTuple):
    place: int
    wet: int
    left: Remaining
    hazards: int  # still allowed; 0 if they are not counted
    waiting: int = 0  # isofuel that has been discarded for this turn's move


class _Failure(NamedTuple):
    turns: int
    hazards: int
    blame: frozenset[int]


class LimitReached(Exception):
    """The search has tried as many positions as it may."""


class Search:
    """A depth-first search through the positions that the lookahead allows.

    A position fails because of certain chits that are gone, and it fails again whenever those are,
    unless it has more turns or hazards to spare.
    """

    def __init__(
        self,
        agenda: Agenda,
        moves: Moves,
        lookahead: Lookahead,
        with_hazards: Lookahead | None = None,
    ) -> None:
        """Hazards are counted if there is a lookahead `with_hazards`, which need track no site."""
        self._agenda, self._moves, self._fuel = agenda, moves, moves.fuel
        self._lookahead, self._with_hazards, self._counts = (
            lookahead,
            with_hazards,
            with_hazards is not None,
        )
        self.position_limit: int | None = None  # in positions
        self.missed: Counter[str] = Counter()  # how often each site's chit was wanted again
        self._failures: dict[object, list[_Failure]] = defaultdict(list)
        self._tried, self._homes = 0, mask_of(moves.homes)
        self._feasible = cache(self._feasible_places)

    def quickest(self, left: Remaining, hazards: int, lengths: range) -> Solution | None:
        agenda, so_far = self._agenda, self._agenda.start.turn
        start = _Position(self._moves.origin, self._fuel.start, left, hazards, agenda.waiting)
        move, operate = not any(m.startswith("move") for m in so_far.used), not so_far.operations
        for turns in lengths:
            found = self._go(start, turns, frozenset(), move and turns > 0, operate and turns > 0)
            if isinstance(found, list):
                choices = [act for turn in found for act in turn if isinstance(act, MoveChoice)]
                chits = sum(isinstance(act, Melt) for turn in found for act in turn)
                chits += sum(choice.isofuel + len(choice.melted) for choice in choices)
                return Solution(turns, sum(choice.price[1] for choice in choices), chits, found)
        return None

    def _go(
        self, at: _Position, turns: int, gone: frozenset[int], move: bool, operate: bool
    ) -> list[Turn] | frozenset[int]:
        """The rest of this turn and those after it; or else the chits whose lack is to blame."""
        if at.left.progress == DONE and self._fuel.steps[at.wet] >= self._agenda.trip.reserve:
            return [()]
        failures = self._failures[at.place, at.wet, at.left, at.waiting, move, operate]
        for most_turns, most_hazards, blame in reversed(failures):
            if turns <= most_turns and at.hazards <= most_hazards and blame <= gone:
                return blame
        self._tried += 1
        if self._tried > MAX_POSITIONS:
            cause = f"this trip needs more than the search's limit of {MAX_POSITIONS:,} positions"
            raise InputError(cause, mend="Ask for fewer chits, or lower --max-turns.")
        if self._tried == self.position_limit:
            raise LimitReached
        blamed: set[int] = set()
        for act, after in self._choices(at, turns, move, operate):
            verb = act.verb if isinstance(act, AgendaStep) else None
            taken = {at.place} if verb == "discover" else set()
            if taken & gone:
                blamed |= taken
                self.missed[self._moves.spaces[at.place].id] += 1
                continue
            if act is None:
                found = self._go(after, turns - 1, gone, True, True)
            elif isinstance(act, MoveChoice):
                goes_on = act.end not in self._moves.homes  # iH1a
                found = self._go(after, turns * goes_on, gone, False, operate and goes_on)
            else:
                found = self._go(after, turns, gone | taken, move, operate and verb in _FREE)
            if isinstance(found, list):
                return [(), *found] if act is None else [(act, *found[0]), *found[1:]]
            blamed |= found - taken
        failures.append(_Failure(turns, at.hazards, frozenset(blamed)))
        return failures[-1].blame

    def _choices(
        self, at: _Position, turns: int, move: bool, operate: bool
    ) -> Iterator[tuple[Act | None, _Position]]:
        """What may be done next, the plainest first. None ends the turn."""
        space, refuels = self._moves.spaces[at.place], []
        for step, left in self._agenda.steps(at.left):
            able = at.place >= self._moves.last_stage if step.verb == "arrive" else operate
            if not able or (step.places is not None and space.id not in step.places):
                continue
            if step.verb == "refuel":
                wet = self._fuel.filled(at.wet, space.hydration)
                refuels.append((step, at._replace(left=left, wet=wet)))
            else:
                yield step, at._replace(left=left)
        moving = move and self._agenda.may_move(at.left)
        if moving:
            yield from self._move_choices(at, turns, operate, wasteful=False)
        idle = move and operate and not at.waiting
        if turns > 1 and not idle and self._may_rest(at, turns - 1):
            yield None, at._replace(waiting=0)
        yield from refuels
        if moving and self._fuel.price:
            for tanks in dict.fromkeys(at.left.ice):
                wet, left = self._fuel.filled(at.wet, tanks), at.left.spending((tanks,))
                yield Melt(tanks), at._replace(wet=wet, left=left)
            if not self._fuel.is_dry(at.wet):
                yield from self._move_choices(at, turns, operate, wasteful=True)

    def _may_rest(self, at: _Position, turns: int) -> bool:
        places = self._lookaheads_allow(turns, at.wet, at.left, at.hazards, False)
        return bool(places & mask_of([at.place]))

    def _move_choices(
        self, at: _Position, turns: int, operate: bool, *, wasteful: bool
    ) -> Iterator[tuple[MoveChoice, _Position]]:
        dry, most = self._fuel.is_dry(at.wet), self._fuel.allowance(at.wet)
        for isofuel in range(1 if dry else at.left.isofuel + 1):
            kind = MoveKind(dry=True) if dry else MoveKind(False, isofuel + at.waiting, wasteful)
            for price, ends in self._moves.ends(at.place, kind).items():
                burns, rolls = price
                hazards = at.hazards - rolls * self._counts
                if hazards < 0:
                    break
                if burns > most:
                    continue
                for wet, melted in self._fuel.after_burns(at.wet, burns, at.left.ice):
                    left = at.left.spending(melted, isofuel) if melted or isofuel else at.left
                    feasible = self._feasible(turns - 1, wet, left, hazards, operate) & ends.mask
                    for end in members_of(feasible) if feasible else ():
                        choice = MoveChoice(at.place, kind, end, price, isofuel, melted)
                        yield choice, _Position(end, wet, left, hazards)

    def _feasible_places(
        self, turns: int, wet: int, left: Remaining, hazards: int, operate: bool
    ) -> Mask:
        """Where a move may end, with so many turns to follow."""
        places = self._lookaheads_allow(turns, wet, left, hazards, operate) | self._homes
        return places if left.held >= CHITS_TO_RETURN else places ^ self._homes

    def _lookaheads_allow(
        self, turns: int, wet: int, left: Remaining, hazards: int, operate: bool
    ) -> Mask:
        if self._with_hazards is None:
            return self._lookahead.feasible(turns, wet, left, 0, operate)
        places = self._with_hazards.feasible(turns, wet, Remaining(*left[:4]), hazards, operate)
        if places and self._agenda.tracked:
            return places & self._lookahead.feasible(turns, wet, left, 0, operate)
        return places
