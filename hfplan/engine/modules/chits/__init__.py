"""The chits and missions of Space Diamonds, which any HF4 game may add (iAc)."""

from collections.abc import Iterator
from dataclasses import replace

from hfplan.engine.action import Action
from hfplan.engine.draft import Draft, Impossible
from hfplan.engine.modules.chits import actions, keys, pieces, race
from hfplan.engine.modules.chits.pieces import ChitRace
from hfplan.engine.move import Flight, Move
from hfplan.engine.ruleset import Keys, Points
from hfplan.engine.state import Stack, State
from hfplan.rulebook.violation import Violation
from hfplan.ship.ship import Ship
from hfplan.ship.situation import Situation

_STILL_ALLOWED_AT_HOME = ("achieve", "end", "event", "set")


class Rules(pieces.ChitRules):
    def actions(self) -> list[type[Action]]:
        own = (actions.Discover, actions.Scan, actions.Spend, actions.Achieve, race.Parade)
        return [*super().actions(), *own]

    def position_keys(self) -> list[Keys]:
        return [*super().position_keys(), keys.KEYS]

    def is_over(self, state: State) -> bool:
        return race.has_ended(state) or super().is_over(state)

    def fly(
        self, state: State, ship: Ship, move: Move, situation: Situation
    ) -> Flight | list[Violation]:
        spent = actions.isofuel_spent(state)
        ship, move = replace(ship, isofuel=spent), replace(move, isofuel=spent)
        return super().fly(state, ship, move, situation)

    def score(self, state: State, player: str) -> Iterator[Points]:
        yield from super().score(state, player)
        yield from race.score(state, player)

    def remarks(self, state: State, player: str) -> Iterator[str]:
        yield from super().remarks(state, player)
        yield from race.remarks(state, player)

    def holdings(self, state: State, player: str) -> Iterator[str]:
        yield from super().holdings(state, player)
        yield from race.holdings(state, player)

    def before(self, draft: Draft, action: Action) -> None:
        if (
            draft.me in draft.state.part(ChitRace).returned
            and action.verb not in _STILL_ALLOWED_AT_HOME
        ):
            raise Impossible("iH1a", "A player who is back in LEO takes no more turns")
        if race.has_ended(draft.state) and action.verb != "set":
            raise Impossible("iH1c", "The game has ended")
        super().before(draft, action)

    def flown(self, draft: Draft, stack: Stack, flight: Flight) -> None:
        actions.use_up_isofuel(draft)
        super().flown(draft, stack, flight)

    def turn_starts(self, draft: Draft) -> None:
        super().turn_starts(draft)
        if draft.state.part(ChitRace).returned:
            race.skip_if_home(draft)

    def turn_ends(self, draft: Draft) -> None:
        super().turn_ends(draft)
        if actions.isofuel_spent(draft.state):
            draft.note("Isofuel was spent with no move after it, and is lost (iE3).", "warning")
        race.end_if_all_are_home(draft)
