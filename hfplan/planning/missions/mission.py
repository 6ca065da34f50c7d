"""A mission: a position, a spacecraft in it, and goals to meet in order."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from hfplan.engine.state import ROCKET, Stack, State
from hfplan.planning.plans.goal import Goal
from hfplan.planning.plans.replay import flying_ship, stack_of
from hfplan.planning.routes.trip import Trip
from hfplan.ship.card import Card
from hfplan.ship.edition_cards import without_cube

MAX_GOALS = 24
FREIGHTER = "freighter"  # the craft, and the name of its stack


@dataclass(frozen=True)
class Mission:
    start: State  # its active player flies the mission, whatever the Bank holds
    craft: str  # the name of the spacecraft's stack, which may be yet to be formed
    goals: tuple[Goal, ...]
    trip: Trip  # the ship as it sets out, and the limits
    aqua: int | None = None  # the most to spend
    refuels_anywhere: bool = False
    buys: bool = True  # whether Aqua may go on fuel and FINAO
    fuelled: bool = False  # the ship sets out with the fuel that it has, and no more
    keeps_chits: bool = False  # in Space Diamonds
    any_plan: bool = False  # it is asked only whether there is a plan, which is quicker to say

    @property
    def stack(self) -> Stack:
        return stack_of(self.start, self.craft)

    @property
    def counts_chits(self) -> bool:
        """Whether it is a mission of Space Diamonds, which has chits in place of Aqua."""
        return self.start.rules.edition.chit_race

    @property
    def boosted(self) -> tuple[Card, ...]:
        """The ship's cards that are still in the hand."""
        return tuple(card for card in self._to_join if not self.start.holder(card))

    @property
    def loaded(self) -> tuple[Card, ...]:
        """The ship's cards that are still in another stack on its space."""
        return tuple(card for card in self._to_join if self.start.holder(card))

    @cached_property
    def _to_join(self) -> list[Card]:
        cards = without_cube(self.trip.ship.cards)
        return [c for c in cards if not self.stack.card(c) and self.trip.ship.craft == "rocket"]

    @property
    def cards(self) -> tuple[Card, ...]:
        """The cards that may be aboard at any time."""
        named = (card for goal in self.goals for card in goal.cards)
        others = self.start.stacks_of(self.start.active)
        switches = any(goal.verb == "use" for goal in self.goals)
        used = (card for stack in others for card in stack.cards if switches)
        return (*self.trip.ship.cards, *named, *used)


def trip_in(state: State, craft: str = ROCKET, more: Iterable[Card] = (), **limits: Any) -> Trip:
    """The trip of the active player's stack, once `more` cards have joined it."""
    stack = stack_of(state, craft)
    ship = flying_ship(state, stack)
    ship = ship.carrying((*ship.cards, *more))
    situation = state.rules.situation(state, stack)
    return Trip(state.board, ship, stack.at, situation, state.year, **limits)
