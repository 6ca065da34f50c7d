"""Sets of positions at one place, as the bits of a number, and what actions do to them.

There is a bit for each state of the agenda, each number of hazards still allowed and each level of
fuel, so one operation on the number serves them all. Everything here works backwards: it turns the
positions after an action into those before it.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache

from hfplan.engine.modules.chits.pieces import CHITS_TO_RETURN
from hfplan.planning.tour.agenda import DONE, Agenda, Remaining, Verb
from hfplan.planning.tour.moves import Moves

Shifts = tuple[tuple[int, int], ...]  # how far bits go down, and which of them are then kept


def shifted(after: int, shifts: Shifts) -> int:
    before = 0
    for distance, kept in shifts:
        before |= (after >> distance if distance >= 0 else after << -distance) & kept
    return before


class Positions:
    """A level is the fuel steps aboard. Below zero, a move is waiting for ice to pay for it."""

    def __init__(self, agenda: Agenda, moves: Moves, max_hazards: int) -> None:
        self._agenda, self._fuel, self._hazards = agenda, moves.fuel, max_hazards + 1
        self._owed = moves.fuel.most_burns * moves.fuel.price if agenda.whole.ice else 0
        top = max(moves.fuel.steps.values())
        self.row = self._owed + top + 1  # the bits from one number of hazards to the next
        self._block = self._hazards * self.row
        self._states = {left: number * self._block for number, left in enumerate(agenda.states)}
        self.width = len(self._states) * self._block
        self._rows = sum(1 << start for start in range(0, self.width, self.row))
        done = (left for left in self._states if left.progress == DONE)
        self.finished = self._of_states(done) & self._of_levels(range(agenda.trip.reserve, top + 1))
        self._may_return = self._of_states(n for n in self._states if n.held >= CHITS_TO_RETURN)
        self._water, self.spending = cache(self._water_of), cache(self._spending)
        self._melts = [
            (self._between(self._melting(tanks)), self._water(tanks, owing=True))
            for tanks in set(agenda.whole.ice)
        ]
        self._tanks = [space.hydration for space in moves.spaces]
        self._arrivals = self._by_place(moves, "arrive", moves.last_stage)
        self._discoveries = self._by_place(moves, "discover", 0)
        self._refuels = self._by_place(moves, "refuel", 0)
        self._closed = cache(self._closure)

    def bit(self, left: Remaining, hazards: int, wet: int) -> int:
        """The index of a position's bit."""
        return self._states[left] + hazards * self.row + self._owed + self._fuel.steps[wet]

    def free(self, place: int, after: int) -> int:
        """The positions before any actions that take neither the move nor the operation."""
        arrivals = self._arrivals[place]
        return self._closed(after, arrivals) if arrivals or self._melts else after

    def come_home(self, place: int) -> int:
        """The positions that may enter LEO, which takes four chits and ends the game (iH1)."""
        done = self.finished
        while (more := done | shifted(done, self._arrivals[place])) != done:
            done = more
        return self._closed(done & self._may_return, ())

    def discover(self, place: int, after: int) -> int:
        return shifted(after, self._discoveries[place])

    def refuel(self, place: int, after: int) -> int:
        needing = shifted(after, self._refuels[place])
        return needing and shifted(needing, self._water(self._tanks[place]))

    def able_to_burn(self, burns: int, *, dry: bool) -> int:
        fuel = self._fuel
        able = (w for w in fuel.positions if fuel.is_dry(w) == dry and burns <= fuel.allowance(w))
        return self._of_levels({fuel.steps[wet] for wet in able})

    def able_to_roll(self, rolls: int) -> int:
        rows = (1 << self._block) - (1 << min(rolls, self._hazards) * self.row)
        return sum(rows << start for start in self._states.values())

    def _spending(self, isofuel: int) -> Shifts:
        """What a move with so many chits does to the states."""
        moving = (n for n in self._states if self._agenda.may_move(n) and n.isofuel >= isofuel)
        return self._between((left, left.spending(isofuel=isofuel)) for left in moving)

    def _closure(self, after: int, arrivals: Shifts) -> int:
        new = after
        while new:
            before = shifted(new, arrivals)
            for states, levels in self._melts:
                before |= shifted(shifted(new, states), levels)
            new, after = before & ~after, before | after
        return after

    def _melting(self, tanks: int) -> Iterator[tuple[Remaining, Remaining]]:
        return ((left, left.spending((tanks,))) for left in self._states if tanks in left.ice)

    def _water_of(self, tanks: int, *, owing: bool = False) -> Shifts:
        fuel, gains = self._fuel, defaultdict(set)
        for wet, steps in fuel.steps.items():
            gain = fuel.steps[fuel.filled(wet, tanks)] - steps
            gains[gain].add(steps)
            if owing and fuel.is_dry(wet):  # it ran out here, with some burns still to pay for
                gains[gain].update(range(steps - fuel.price, -self._owed - 1, -fuel.price))
        return tuple((gain, self._of_levels(levels)) for gain, levels in gains.items())

    def _by_place(self, moves: Moves, verb: Verb, first: int) -> list[Shifts]:
        changes = defaultdict(list)
        for left in self._states:
            for step, after in self._agenda.steps(left):
                if step.verb == verb:
                    changes[step.places].append((left, after))

        @cache
        def shifts(groups: tuple[frozenset[str] | None, ...]) -> Shifts:
            return self._between(pair for group in groups for pair in changes[group])

        return [
            shifts(tuple(g for g in changes if place >= first and (g is None or space.id in g)))
            for place, space in enumerate(moves.spaces)
        ]

    def _between(self, changes: Iterable[tuple[Remaining, Remaining]]) -> Shifts:
        states = defaultdict(set)
        for before, after in changes:
            states[self._states[after] - self._states[before]].add(before)
        return tuple((distance, self._of_states(each)) for distance, each in states.items())

    def _of_states(self, states: Iterable[Remaining]) -> int:
        return sum((1 << self._block) - 1 << self._states[left] for left in states)

    def _of_levels(self, levels: Iterable[int]) -> int:
        return self._rows * sum(1 << self._owed + level for level in levels)
