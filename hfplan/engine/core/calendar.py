"""The end of a turn and of a year (D, E3, K1)."""

from collections import Counter
from dataclasses import replace

from hfplan.engine.action import Action
from hfplan.engine.core import losses
from hfplan.engine.draft import Draft
from hfplan.engine.state import State, Turn
from hfplan.rulebook.seasons import event_follows, season_of, yellow_ends
from hfplan.ship.played_board import as_played
from hfplan.ship.situation import Situation

UNCONFIRMED_SEASONS = (
    "The years in which each season falls are taken from players' copies of the placard."
)


class End(Action):
    """End your turn. An event that is then due counts as harmless."""

    verb = "end"
    aliases = ("pass", "wait")
    ends_turn = True

    def apply(self, draft: Draft) -> None:
        end_turn(draft)


def event_is_due(state: State) -> bool:
    """Whether the active player's turn is the last before an event roll (D2a)."""
    last, rules = state.active == state.order[-1], state.rules
    return last and rules.edition.seasons and event_follows(state.year, rules.house)


def end_turn(draft: Draft, event: Action | None = None) -> None:
    """Pass play on. After the last player the cube advances (D2), with this event if one is due."""
    draft.rules.turn_ends(draft)
    draft.change(turn=Turn())
    order = draft.state.order
    if draft.me != order[-1]:
        _start_turn(draft, order[order.index(draft.me) + 1])
        return
    if event:
        draft.rules.event(draft, event)
    elif event_is_due(draft.state):
        draft.rules.event_left_out(draft)
    draft.rules.year_ends(draft)
    draft.change(year=draft.state.year + 1)
    _start_turn(draft, draft.state.first)


def end_year(draft: Draft, event: Action | None = None) -> None:
    """End the year. Any players still to come pass."""
    year = draft.state.year
    while draft.state.year == year:
        end_turn(draft, event)


def _start_turn(draft: Draft, player: str) -> None:
    """Start a player's turn, which frees the cards that they moved (H1b) or gave (N2a)."""
    state = draft.state
    draft.change(
        active=player,
        moved={card: mover for card, mover in state.moved.items() if mover != player},
        given={card: giver for card, giver in state.given.items() if giver != player},
    )
    for stack in state.stacks.values():
        if player in stack.travelled:
            draft.put(replace(stack, travelled=tuple(m for m in stack.travelled if m != player)))
    if not draft.rules.is_over(draft.state):
        draft.rules.turn_starts(draft)


def check_stack_limits(draft: Draft) -> None:
    for name, held in Counter(stack.role for stack in draft.state.stacks_of(draft.me)).items():
        if held > (limit := draft.rules.role_table[name].limit):
            message = f"The turn ends with {held} {name}s, and the limit is {limit}"
            draft.refuse("E3", message, "Merge or jettison one, or make it the rocket.")


def change_season(draft: Draft) -> None:
    if draft.state.anarchy and season_of(draft.state.year + 1) != "blue":  # K2e
        draft.change(anarchy=False)
        draft.note("Anarchy ends.")
    if yellow_ends(draft.state.year):
        for space in as_played(draft.board, Situation(edition=draft.rules.edition)):
            if "sungrazer" in space.tags:
                _burn_up(draft, space.id)


def _burn_up(draft: Draft, site: str) -> None:
    """Destroy all that is on a space of the sungrazer (Gl. Synodic Comet Site)."""
    if draft.state.site(site).factory or any(draft.state.stacks_at(site)):
        draft.note(UNCONFIRMED_SEASONS, "unconfirmed")
    for stack in draft.state.stacks_at(site):
        losses.lose_tanks(draft, stack)
        losses.decommission(draft, stack, stack.cards, by_choice=False)
    if draft.state.site(site).factory:
        draft.change_site(site, factory=None, colony=None)
        draft.note(f"The factory on {draft.state.place(site)} burns up.")
