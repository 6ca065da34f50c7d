"""A plan: what to do in each turn, with its cost and odds."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from itertools import groupby
from math import prod
from typing import TYPE_CHECKING

from hfplan.planning.plans.goal import Goal
from hfplan.planning.plans.move import PlannedMove
from hfplan.planning.plans.step import PlanStep, Record
from hfplan.planning.routes.risk import Risk, assess
from hfplan.planning.routes.trip import Trip
from hfplan.ship.catalogue import Catalogue, load_catalogue
from hfplan.ship.ship import Ship

if TYPE_CHECKING:
    from hfplan.engine.action import Action
    from hfplan.engine.modules.chits.pieces import Chit
    from hfplan.engine.state import State


@dataclass(frozen=True)
class Plan:
    """A route, a route with stops, a mission or a tour.

    A plain route is given only its moves. Its `start` and `steps` are worked out when they are
    first asked for, since they take the whole engine, which is slow to import.
    """

    trip: Trip  # the ship as it sets out, and the limits that were planned within
    moves: tuple[PlannedMove, ...]
    goals: tuple[Goal, ...] = ()  # in order; a plain route has none
    record: Record | None = field(default=None, repr=False)  # None for a plain route

    @classmethod
    def of(cls, trip: Trip, goals: Sequence[Goal], record: Record) -> "Plan":
        """The plan of some steps that have been played."""
        moves = tuple(step.move for step in record.steps if step.move)
        return cls(trip, moves, tuple(goals), record)

    # What to do.

    @property
    def start(self) -> "State":
        """The position that the steps are played from, by its active player."""
        return self._played.start

    @property
    def steps(self) -> tuple[PlanStep, ...]:
        return self._played.steps

    @cached_property
    def years(self) -> dict[int, list[PlanStep]]:
        """The steps of each year in which anything is done."""
        return {year: list(steps) for year, steps in groupby(self.steps, lambda step: step.year)}

    @cached_property
    def actions(self) -> "dict[int, tuple[Action, ...]]":
        """The actions of each year that has any. Ending the turn is left to the player."""
        by_year = {y: tuple(a for s in steps for a in s.actions) for y, steps in self.years.items()}
        return {year: actions for year, actions in by_year.items() if actions}

    def played_from(
        self, start: "State", extra: "Mapping[int, Sequence[Action]] | None" = None
    ) -> "Plan":
        """The same steps from another position, after the `extra` actions of each year.

        It raises `Refused` if the engine does not allow one of them.
        """
        from hfplan.planning.plans.replay import play_again

        record = play_again(start, self._played, extra or {})
        return Plan.of(replace(self.trip, year=start.year), self.goals, record)

    def flown_by(self, start: "State", craft: str) -> "Plan":
        """A plain route's moves, as actions of the active player's stack of this name."""
        from hfplan.planning.plans.replay import fly_route

        return replace(self, record=fly_route(start, craft, self.trip.origin, self.moves))

    def recorded(self, catalogue: Catalogue) -> Record:
        """The start and the steps. A plain route is played in a game with these cards."""
        from hfplan.planning.plans.replay import fly_route
        from hfplan.planning.plans.start import route_state

        if self.record:
            return self.record
        start, craft = route_state(self.trip, self.moves, catalogue)
        return fly_route(start, craft, self.trip.origin, self.moves)

    @cached_property
    def _played(self) -> Record:
        return self.record or self.recorded(load_catalogue())

    @property
    def _recorded_steps(self) -> tuple[PlanStep, ...]:
        return self.record.steps if self.record else ()

    # Where it ends.

    @property
    def end(self) -> str:
        if self._recorded_steps:
            return self.steps[-1].place
        return self.moves[-1].flight.end if self.moves else self.trip.origin

    @property
    def ship(self) -> Ship:
        """The ship as its last move ends."""
        return self.moves[-1].flight.after if self.moves else self.trip.ship

    @property
    def turns(self) -> int:
        """Game turns, waits included. Free actions in the first turn take none."""
        if not self._recorded_steps:
            return self.moves[-1].flight.year - self.trip.year + 1 if self.moves else 0
        last = self.steps[-1]
        idle = last.year == self.trip.year and last.after.turn == self.start.turn
        return 0 if idle else last.year - self.trip.year + 1

    @property
    def arrival_year(self) -> int:
        return self.trip.year + max(self.turns - 1, 0)

    # What it costs.

    @property
    def fuel_steps(self) -> int:
        """All that are gone: burnt or jettisoned."""
        dumps = (step for step in self._recorded_steps if step.refill and step.refill.dump)
        dumped = sum(s.before.stacks[s.craft.owner, s.craft.name].fuel_steps for s in dumps)
        return sum(move.fuel_steps for move in self.moves) + dumped

    @property
    def paid_burns(self) -> int:
        return sum(move.flight.paid_burns for move in self.moves)

    @property
    def aqua(self) -> int:
        """The Aqua spent on the boost, fuel and FINAO. Income is not subtracted."""
        return sum(step.aqua for step in self._recorded_steps)

    @property
    def chits_spent(self) -> "list[Chit]":
        return [chit for step in self.steps for chit in step.chits]

    # What it risks.

    @property
    def hazards(self) -> int:
        """The hazard rolls that are left to the dice."""
        return len(self.risk.hazards) + sum(step.hazards for step in self._recorded_steps)

    @property
    def worst_belt(self) -> int:
        """The highest result that a belt's die could give."""
        return max([0, *(6 + belt.roll.modifier for belt in self.risk.belts)])

    @property
    def odds(self) -> Fraction | None:
        """The chance of success with every card intact. None unless the cards are known."""
        return self.known_odds if self.trip.ship.has_real_cards else None

    @property
    def known_odds(self) -> Fraction:
        """As `odds`, but with a bare thruster it leaves out the rolls that depend on the cards."""
        flying = self.risk.hazard_odds if self.risk.odds is None else self.risk.odds
        return prod((step.odds for step in self._recorded_steps if not step.move), start=flying)

    @cached_property
    def risk(self) -> Risk:
        """The rolls of its moves, and the flares of its years."""
        flights, trip = [move.flight for move in self.moves], self.trip
        if not self.record:
            return assess(trip.played, flights, trip.situation, since=trip.year)
        from hfplan.planning.plans.replay import year_ends

        stands = year_ends(self.record, trip, self.turns)
        return assess(trip.played, flights, trip.situation, year_ends=stands)

    @property
    def aerobrake_stops(self) -> list[PlannedMove]:
        """The moves that end inside an aerobrake path, short of the plan's end."""
        return [m for m in self.moves[:-1] if self.trip.played.in_aerobrake_path(m.flight.end)]
