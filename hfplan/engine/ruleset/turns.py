"""The actions, and the course of a turn, a year and a game (D)."""

from functools import cached_property
from typing import TYPE_CHECKING, Any

from hfplan.engine.action import Action, Operation, slots
from hfplan.engine.draft import Draft
from hfplan.engine.state import State

if TYPE_CHECKING:
    pass


class TurnRules:
    def actions(self) -> list[type[Action]]:
        return []

    @cached_property
    def action_table(self) -> dict[str, type[Action]]:
        return {action.verb: action for action in self.actions()}

    @cached_property
    def verbs(self) -> dict[str, type[Action]]:
        """The action table, with aliases."""
        aliases = {alias: a for a in self.action_table.values() for alias in a.aliases}
        return aliases | self.action_table

    @cached_property
    def keywords(self) -> frozenset[str]:
        return frozenset(slot.keyword for action in self.actions() for slot in slots(action))

    def before(self, draft: Draft, action: Action) -> None:
        """Run before any action. This is the place to forbid one."""
        if isinstance(action, Operation) and not action.is_free(draft.state):
            self.spend_operation(draft, action)

    def after(self, draft: Draft, action: Action) -> None:
        """Run after any action. This is the place for what happens by itself."""

    def spend_operation(self, draft: Draft, action: Operation) -> None:
        """Use the turn's operation, or whatever stands in for it."""

    def turn_starts(self, draft: Draft) -> None:
        """Run as the active player's turn starts."""

    def turn_ends(self, draft: Draft) -> None:
        """Run as the active player's turn ends."""

    def event(self, draft: Draft, event: Any) -> None:
        """Resolve an event roll. `event` is the ruleset's own "event" action."""

    def event_left_out(self, draft: Draft) -> None:
        """Account for an event roll that is due, and that the plan does not make."""

    def year_ends(self, draft: Draft) -> None:
        """Run once everyone has played and any event is over, before the year advances."""

    def game_years(self) -> int:
        """The length of a whole game, unless the plan states it."""
        raise NotImplementedError

    def is_over(self, state: State) -> bool:
        return state.last_year is not None and state.year > state.last_year
