"""One spacecraft's fuel strip by whole numbers: what a move may burn, and what water adds."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache

from hfplan.engine.draft import Draft
from hfplan.engine.editions.diamonds.actions import burn_fuel
from hfplan.engine.modules.chits.pieces import ICE, Chit
from hfplan.engine.state import LEO, ROCKET, State
from hfplan.planning.missions.solver.strip_index import index_of
from hfplan.planning.routes.trip import Trip
from hfplan.ship.thrust import activations


class Fuel:
    """A wet mass is a position of the strip. A sail has just one, and its burns cost nothing."""

    def __init__(self, start: State, trip: Trip, *, has_ice: bool) -> None:
        self._start = start
        ship, self._strip = trip.ship, index_of(trip.ship.strip)
        (self.activation,) = activations(ship, trip.situation)
        self.price = int(self.activation.chain.consumption)  # of a burn, in steps
        empty = self._strip.position(ship.dry)
        self.positions = range(empty, self._strip.full + 1 if self.price else empty + 1)
        self.start = self._strip.position(ship.wet)
        self.steps = {
            wet: self._strip.steps[wet] - self._strip.steps[empty] for wet in self.positions
        }
        masses, leo = ship.strip.positions, trip.board[LEO]
        self._allowed = {}
        for wet, steps in self.steps.items():
            thrust = self.activation.net_thrust(masses[wet], leo, trip.situation).total
            aboard = steps // self.price if self.price else 0
            self._allowed[wet] = max(thrust if has_ice and aboard else min(thrust, aboard), 0)
        self.most_burns = max(self._allowed.values())
        self.filled = self._strip.along_red  # water past the end of the strip is lost (iE6b)
        self.after_burns = cache(self._after_burns)

    def is_dry(self, wet: int) -> bool:
        """Whether a rocket is out of fuel (iE6e)."""
        return self.steps[wet] < self.price

    def allowance(self, wet: int) -> int:
        """The most burns that cost fuel in one move (iE1c), if need be with ice."""
        return self._allowed[wet]

    def _after_burns(
        self, wet: int, burns: int, ice: tuple[int, ...]
    ) -> list[tuple[int, tuple[int, ...]]]:
        """Each wet mass that may result, with the ice that was melted to get there."""
        return list(self._burning(wet, burns, (), ice))

    def _burning(
        self, wet: int, burns: int, melted: tuple[int, ...], ice: tuple[int, ...]
    ) -> Iterator[tuple[int, tuple[int, ...]]]:
        """Ask the engine, with one more chit each time that the fuel runs out."""
        start, mass = self._start, self._strip.strip.positions[wet]
        draft = Draft(start.with_stack(replace(start.stacks[start.active, ROCKET], wet=mass)))
        burn_fuel(draft, burns, (Chit(ICE, drops=tanks) for tanks in melted))
        if not draft.violations:
            yield self._strip.position(draft.state.stacks[start.active, ROCKET].wet_mass), melted
            return
        for tanks in dict.fromkeys(ice):
            at = ice.index(tanks)
            yield from self._burning(wet, burns, (*melted, tanks), ice[:at] + ice[at + 1 :])
