"""Unanchoring a Bernal, by choice or for the loss of its last dirtside (2B6)."""

from dataclasses import replace

from hfplan.engine.action import Action, any_of, maybe
from hfplan.engine.core import losses, stacks
from hfplan.engine.draft import Draft
from hfplan.engine.modules._shared import bernals
from hfplan.engine.modules.module_2 import colonists
from hfplan.engine.modules.module_2.anchoring import the_bernal
from hfplan.engine.state import Stack, State
from hfplan.engine.words import CARD, NUMBER, PLACE
from hfplan.files.errors import InputError
from hfplan.files.names import listed
from hfplan.rulebook.revisions import Revision
from hfplan.ship.card import Card


class Unanchor(Action):
    """Free a Bernal. Its dome goes to a dirtside, and colonists over the limit leave (2B6)."""

    verb = "unanchor"
    card: Card | None = maybe(CARD)
    dome: str | None = maybe(PLACE, "dome")
    dirt: int | None = maybe(NUMBER, "dirt")
    retiring: tuple[Card, ...] = any_of(CARD, "retiring")

    def apply(self, draft: Draft) -> None:
        state, rules = draft.state, draft.rules
        stack, _ = the_bernal(state, self.card, "2B6", anchored=True)
        self._move_dome(draft, stack)
        for site in bernals.dirtsides(state, stack.at):
            draft.mark(_former_dirtside(site, stack.at))
        draft.put(replace(stack, marks=frozenset()))
        if stack == state.bank(draft.me):
            self._move_out(draft, stack)
        to_hand = rules.revised(Revision.UNANCHORED_ROBOTS_TO_THE_HAND)
        colonists.retire_surplus(draft, self.retiring, "2B6b", robots_to_hand=to_hand)
        if self.dirt:
            stacks.add_fuel(draft, stack, self.dirt, "dirt")

    def _move_dome(self, draft: Draft, bernal: Stack) -> None:
        state = draft.state
        below = (s for s in bernals.dirtsides(state, bernal.at) if not state.site(s).colony)
        bare = [site for site in below if state.site(site).factory == draft.me]
        if self.dome and self.dome not in bare:
            message = f"{state.place(self.dome)} is not a dirtside of yours with no dome"
            draft.refuse("2B6a", message)
        elif not self.dome and bare[1:]:
            cause = f"the dome could go to {listed(map(state.place, bare), 'or')}"
            raise InputError(cause, mend='Name one after "dome".')
        elif bare:
            draft.change_site(self.dome or bare[0], colony=draft.me)
            draft.note(f"Its dome goes to {state.place(self.dome or bare[0])}.")

    def _move_out(self, draft: Draft, home: Stack) -> None:
        """Move the Bank back to LEO (2B6d)."""
        if draft.rules.revised(Revision.AQUA_RETURNS_TO_LEO):
            draft.put(replace(draft.current(home), water=0))
            draft.earn(draft.me, home.water)
            draft.note(f"The Bank is LEO again, with its {home.water} Aqua.")
            return
        if home.water:
            text = f"Your {home.water} Aqua are now cargo, and the Bank is LEO (2B6d)."
            draft.note(text, "warning")
        if self.dirt:
            mend = "Load its tanks as fuel, or use the Mooncable."
            draft.refuse("2B6d", "A Home Bernal takes no dirt on unanchoring", mend)


def _former_dirtside(site: str, space: str) -> str:
    return f"unanchored {space} above {site}"


def just_left(state: State, site: str) -> set[str]:
    """The spaces of the Bernals that had this dirtside until they unanchored this turn (2B2b)."""
    own = (stack.at for stack in state.stacks_of(state.active) if stack.role == bernals.BERNAL)
    return {space for space in own if _former_dirtside(site, space) in state.turn.used}


def unanchor_by_force(draft: Draft) -> None:
    """Unanchor each Bernal that has just lost its last dirtside (2B6f)."""
    for bernal in bernals.anchored(draft.state):
        had_one = bernals.dirtsides(draft.start, bernal.at)
        if had_one and not bernals.dirtsides(draft.state, bernal.at):
            draft.put(replace(bernal, marks=frozenset()))
            name = bernals.bernal_card(bernal)
            draft.note(f"With no dirtside left, {name} is unanchored (2B6f).", "warning")
    for player in draft.state.players:
        if len(bernals.anchored(draft.state, player)) < len(bernals.anchored(draft.start, player)):
            _retire_by_force(draft, player)


def _retire_by_force(draft: Draft, player: str) -> None:
    """Retire the colonists over the limit of a player who may not be the active one (2B6b)."""
    held = sorted(
        colonists.colonists(draft.state, player), key=lambda pair: pair[1].side == "purple"
    )
    surplus = max(0, -colonists.vacancies(draft.state, player))
    if 0 < surplus < len(held):
        draft.note("Unanchoring by force retires unpromoted colonists first.", "assumed")
    for stack, card in held[:surplus]:
        losses.decommission(draft, stack, [card], by_choice=True)
        draft.note(f"{card.name} leaves play (2B6b).")
