"""Space Diamonds: the chits and missions, with one spacecraft each and nothing else of HF4."""

from collections.abc import Iterator

from hfplan.engine.action import Action
from hfplan.engine.core import calendar
from hfplan.engine.draft import Draft
from hfplan.engine.editions.diamonds import actions, craft
from hfplan.engine.modules import chits
from hfplan.engine.modules.chits import race
from hfplan.engine.modules.chits.actions import Achieve, Discover, Scan, Spend
from hfplan.engine.move import Flight, Move
from hfplan.engine.plan.override import Set
from hfplan.engine.ruleset import Keys, Points, Role
from hfplan.engine.state import LEO, OUTPOST, Stack, State
from hfplan.rulebook.violation import Violation
from hfplan.ship.ship import Ship
from hfplan.ship.situation import Situation


class Rules(chits.Rules):
    def actions(self) -> list[type[Action]]:
        return [actions.Fly, Discover, Scan, actions.Refuel, Spend, Achieve, calendar.End, Set]

    def roles(self) -> list[Role]:
        return [role for role in super().roles() if role.name != OUTPOST]

    def decks(self) -> list[str]:
        return []

    def position_keys(self) -> list[Keys]:
        return [*super().position_keys(), craft.KEYS]

    def with_rockets(self, state: State) -> bool:
        return craft.flies_rockets(state)

    def fly(
        self, state: State, ship: Ship, move: Move, situation: Situation
    ) -> Flight | list[Violation]:
        flight = super().fly(state, ship, move, situation)
        faults = list(_faults_of_return(state, move))
        if isinstance(flight, Flight):
            return faults or flight
        return flight + faults

    def score(self, state: State, player: str) -> Iterator[Points]:
        return race.score(state, player)

    @property
    def tie_breaker(self) -> str:
        return "the most points in gems (iH3)"

    def tie_break(self, state: State, player: str) -> tuple[int, ...]:
        return (race.gem_points(state, player),)

    def shows_fuel(self, stack: Stack) -> bool:
        return bool(stack.ballast)  # a sail has no mass

    def set_up(self, draft: Draft) -> None:
        craft.check_setup(draft, self.missions_dealt(draft.state))

    def flown(self, draft: Draft, stack: Stack, flight: Flight) -> None:
        super().flown(draft, stack, flight)
        if flight.end == LEO:
            race.come_home(draft)

    def year_ends(self, draft: Draft) -> None:
        """There are no seasons."""


def _faults_of_return(state: State, move: Move) -> Iterator[Violation]:
    if LEO in move.path[1:]:
        yield from filter(None, [race.too_few_chits(state)])
    if LEO in move.path[1:-1]:
        yield Violation("iH1a", "Reaching LEO ends a player's game", "End the move there.")
