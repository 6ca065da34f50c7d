"""The best trips that get through an agenda: by turns, hazard rolls and chits spent."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from operator import le
from typing import NamedTuple

from hfplan.engine.modules.chits.pieces import CHITS_TO_RETURN
from hfplan.files.errors import InputError
from hfplan.planning.tour.agenda import DONE, Agenda, Need, Step
from hfplan.planning.tour.moves import Moves, Price, Way
from hfplan.planning.tour.outlook import Outlook

MAX_POSITIONS = 300_000


class Hop(NamedTuple):
    """A move."""

    start: int
    way: Way
    end: int
    price: Price
    isofuel: int  # discarded for it, besides any that is waiting
    melted: tuple[int, ...]  # on the way


class Melt(NamedTuple):
    """Ice that is discarded before the move."""

    tanks: int


Act = Step | Hop | Melt
Turn = tuple[Act, ...]


class Course(NamedTuple):
    turns: int
    hazards: int
    chits: int  # spent
    acts: list[Turn]  # a trip of no turns has one, for its arrivals


class Planner:
    def __init__(self, agenda: Agenda) -> None:
        self.agenda, self.moves = agenda, Moves(agenda)
        self._heedless = _Search(agenda, self.moves, None)
        self._counting: _Search | None = None

    def soonest(self, need: Need | None = None) -> Course | None:
        """The fewest turns, with whatever hazards the limit allows."""
        need, limit = need or self.agenda.whole, self.agenda.trip.hazard_limit
        # Counting hazards costs time, and a limit that the quickest trip keeps needs no counting.
        found = self._heedless.quickest(need, 0, range(self.agenda.trip.max_turns + 1))
        return self._within(need, limit, found.turns) if found and found.hazards > limit else found

    def fastest(self) -> Course | None:
        """The fewest turns, then hazards, then chits spent."""
        best, whole = self.soonest(), self.agenda.whole
        if best is None:
            return None
        while best.hazards and (
            safer := self._within(whole, best.hazards - 1, best.turns, best.turns)
        ):
            best = safer
        thriftier = (need for need in self.agenda.starts if need.spendable < best.chits)
        found = (self._within(need, best.hazards, best.turns, best.turns) for need in thriftier)
        return next(filter(None, found), best)

    def front(self) -> list[Course]:
        """Those that no other beats."""
        found = []
        for need in self.agenda.starts:
            course = self.soonest(need)
            while course:
                found.append(course)
                fewer = course.hazards - 1
                course = self._within(need, fewer, course.turns) if fewer >= 0 else None
        front: list[Course] = []
        for course in sorted(found, key=lambda each: each[:3]):
            if not any(all(map(le, other[:3], course[:3])) for other in front):
                front.append(course)
        return front

    def _within(
        self, need: Need, hazards: int, least: int, most: int | None = None
    ) -> Course | None:
        if self._counting is None or hazards > self._counting.most_hazards:
            self._counting = _Search(self.agenda, self.moves, hazards)
        lengths = range(least, (most or self.agenda.trip.max_turns) + 1)
        return self._counting.quickest(need, hazards, lengths)


class _Position(NamedTuple):
    place: int
    wet: int
    need: Need
    hazards: int  # still allowed; 0 if they are not counted
    waiting: int = 0  # isofuel that has been discarded for this turn's move


class _Search:
    """Depth first, through the positions that the outlook allows.

    A position fails because of certain chits that are gone, and it fails again whenever those are.
    """

    def __init__(self, agenda: Agenda, moves: Moves, max_hazards: int | None) -> None:
        self._agenda, self._moves, self._fuel = agenda, moves, moves.fuel
        self.most_hazards, self._counts = max_hazards or 0, max_hazards is not None
        self._outlook = Outlook(agenda, moves, max_hazards)
        self._failures: dict[object, list[frozenset[int]]] = defaultdict(list)
        self._tried = 0
        self._hopeful = cache(self._hopeful_places)

    def quickest(self, need: Need, hazards: int, lengths: range) -> Course | None:
        agenda, so_far = self._agenda, self._agenda.start.turn
        start = _Position(self._moves.origin, self._fuel.start, need, hazards, agenda.waiting)
        move, operate = not any(m.startswith("move") for m in so_far.used), not so_far.operations
        for turns in lengths:
            found = self._go(start, turns, frozenset(), move and turns > 0, operate and turns > 0)
            if isinstance(found, list):
                hops = [act for turn in found for act in turn if isinstance(act, Hop)]
                chits = sum(isinstance(act, Melt) for turn in found for act in turn)
                chits += sum(hop.isofuel + len(hop.melted) for hop in hops)
                return Course(turns, sum(hop.price[1] for hop in hops), chits, found)
        return None

    def _go(
        self, at: _Position, turns: int, gone: frozenset[int], move: bool, operate: bool
    ) -> list[Turn] | frozenset[int]:
        """The rest of this turn and those after it; or else the chits whose lack is to blame."""
        if at.need.progress == DONE and self._fuel.steps[at.wet] >= self._agenda.trip.reserve:
            return [()]
        failures = self._failures[at, turns, move, operate]
        for blame in failures:
            if blame <= gone:
                return blame
        self._tried += 1
        if self._tried > MAX_POSITIONS:
            cause = f"this trip needs more than the search's limit of {MAX_POSITIONS:,} positions"
            raise InputError(cause, mend="Ask for fewer chits, or lower --max-turns.")
        blamed: set[int] = set()
        for act, after in self._choices(at, turns, move, operate):
            verb = act.verb if isinstance(act, Step) else None
            taken = {at.place} if verb == "discover" else set()
            if taken & gone:
                blamed |= taken
                continue
            if act is None:
                found = self._go(after, turns - 1, gone, True, True)
            elif isinstance(act, Hop):
                goes_on = act.end not in self._moves.homes  # iH1a
                found = self._go(after, turns * goes_on, gone, False, operate and goes_on)
            else:
                found = self._go(after, turns, gone | taken, move, operate and verb in _FREE)
            if isinstance(found, list):
                return [(), *found] if act is None else [(act, *found[0]), *found[1:]]
            blamed |= found - taken
        failures.append(frozenset(blamed))
        return failures[-1]

    def _choices(
        self, at: _Position, turns: int, move: bool, operate: bool
    ) -> Iterator[tuple[Act | None, _Position]]:
        """The plainest first. None ends the turn."""
        space, refuels = self._moves.spaces[at.place], []
        for step, need in self._agenda.steps(at.need):
            able = at.place >= self._moves.last_stage if step.verb == "arrive" else operate
            if not able or (step.places is not None and space.id not in step.places):
                continue
            if step.verb == "refuel":
                wet = self._fuel.filled(at.wet, space.hydration)
                refuels.append((step, at._replace(need=need, wet=wet)))
            else:
                yield step, at._replace(need=need)
        moving = move and self._agenda.may_move(at.need)
        if moving:
            yield from self._hops(at, turns, operate, wasteful=False)
        idle = move and operate and not at.waiting
        if turns > 1 and not idle and at.place in self._hopeful(turns - 1, *at[1:4], False):
            yield None, at._replace(waiting=0)
        yield from refuels
        if moving and self._fuel.price:
            for tanks in dict.fromkeys(at.need.ice):
                wet, need = self._fuel.filled(at.wet, tanks), at.need.spending((tanks,))
                yield Melt(tanks), at._replace(wet=wet, need=need)
            if not self._fuel.is_dry(at.wet):
                yield from self._hops(at, turns, operate, wasteful=True)

    def _hops(
        self, at: _Position, turns: int, operate: bool, *, wasteful: bool
    ) -> Iterator[tuple[Hop, _Position]]:
        dry = self._fuel.is_dry(at.wet)
        for isofuel in range(1 if dry else at.need.isofuel + 1):
            way = Way(dry=True) if dry else Way(False, isofuel + at.waiting)
            cheapest = self._moves.ends(at.place, way)
            way = way._replace(wasteful=wasteful)
            for price, ends in self._moves.ends(at.place, way).items():
                burns, rolls = price
                hazards = at.hazards - rolls * self._counts
                if hazards < 0 or burns > self._fuel.allowance(at.wet):
                    continue
                ends = ends - cheapest[price] if wasteful and price in cheapest else ends
                for wet, melted in self._fuel.after_burns(at.wet, burns, at.need.ice):
                    need = at.need.spending(melted, isofuel) if melted or isofuel else at.need
                    homes = ends & self._moves.homes if need.held >= CHITS_TO_RETURN else ()
                    hopeful = self._hopeful(turns - 1, wet, need, hazards, operate) & ends
                    for end in (*homes, *sorted(hopeful - self._moves.homes)):
                        hop = Hop(at.place, way, end, price, isofuel, melted)
                        yield hop, _Position(end, wet, need, hazards)

    def _hopeful_places(
        self, turns: int, wet: int, need: Need, hazards: int, operate: bool
    ) -> frozenset[int]:
        """Where a turn might end with so many to follow, if need be after an operation there."""
        bit, turn = (
            1 << self._outlook.positions.bit(need, hazards, wet),
            self._outlook.within(turns),
        )
        masks = turn.landed if operate else turn.fresh
        return frozenset(place for place, mask in enumerate(masks) if mask & bit)


_FREE = (None, "arrive")  # melting and arriving take no operation
