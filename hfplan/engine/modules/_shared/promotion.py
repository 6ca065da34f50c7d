"""Promotion, which Modules 1 and 2 share (1A5, 2A3)."""

from hfplan.board.model import Space
from hfplan.engine.action import Operation, one
from hfplan.engine.core import presence, stacks
from hfplan.engine.draft import Draft, Impossible
from hfplan.engine.modules._shared import bernals
from hfplan.engine.state import Stack, State
from hfplan.engine.words import CARD, ask_consent
from hfplan.rulebook.revisions import Revision
from hfplan.ship.card import Card


def suits(card: Card, site: Space) -> bool:
    """Whether a colony on this site is of the kind on the card's dome icon (1A5a)."""
    return card.promotion is not None and card.promotion in (site.spectral, *site.tags)


def colony_words(card: Card) -> str:
    kind = card.promotion or ""
    kind = f"type {kind}" if len(kind) == 1 else kind
    return f"{'an' if kind.startswith('a') else 'a'} {kind} colony"


def turn_over(draft: Draft, stack: Stack, card: Card) -> Card:
    """Flip a card where it lies."""
    stack, back = draft.current(stack), draft.rules.catalogue.flip(card)
    stacks.change_cargo(draft, stack, cards=tuple(back if c == card else c for c in stack.cards))
    return back


class Promote(Operation):
    """Turn a card to its purple side, at the colony that its dome names or at a lab (1A5, 2A3)."""

    verb = "promote"
    card: Card = one(CARD)

    def place(self, state: State) -> str:
        return stacks.find_own_card(Draft(state), self.card, "1A5")[0].at

    def apply(self, draft: Draft) -> None:
        stack, card = stacks.find_own_card(draft, self.card, "1A5")
        if card.side == "purple":
            raise Impossible("1A5d", f"{card.name} is promoted already")
        if not card.promotion or draft.rules.owner(draft.state, stack, card) != draft.me:
            raise Impossible("1A5", f"{card.name} has no purple side that you can promote")
        if card.deck == bernals.BERNAL:
            _check_dirtside(draft, stack, card)
        else:
            _check_colony(draft, stack.at, card)
        draft.note(f"{card.name} becomes {turn_over(draft, stack, card).name}.")


def _check_colony(draft: Draft, space: str, card: Card) -> None:
    state = draft.state
    labs = [stack for stack in state.stacks_at(space) if bernals.is_lab(stack)]
    if any(_may_use_lab(state, lab) for lab in labs):
        return
    if labs:
        mend = ask_consent(labs[0].owner, "factory")
        draft.refuse("2A3d", f"The lab at {state.place(space)} is {labs[0].owner}'s", mend)
    elif not suits(card, draft.board[space]):
        message = f"{card.name} promotes at {colony_words(card)}, not at {state.place(space)}"
        draft.refuse("1A5a", message, "Take it to one, or to a lab.")
    elif not state.site(space).colony:
        draft.refuse("1A5a", f"{state.place(space)} has no colony", "Found one there first.")
    else:
        _require_colony(draft, space, "1A5c")


def _may_use_lab(state: State, lab: Stack) -> bool:
    if state.rules.revised(Revision.PROMOTION_BY_CONSENT_ONLY):
        return state.granted(lab.owner, "factory")
    return bernals.may_use(state, lab)


def _require_colony(draft: Draft, site: str, rule: str) -> None:
    if draft.rules.revised(Revision.PROMOTION_BY_CONSENT_ONLY):
        presence.require_consent(draft, site, rule, "a promotion")
    else:
        presence.require_use(draft, site, "factory", rule)


def _check_dirtside(draft: Draft, stack: Stack, card: Card) -> None:
    state = draft.state
    if bernals.ANCHORED not in stack.marks or bernals.bernal_card(stack) != card:
        draft.refuse("2A3b", f"{card.name} is not anchored", "Anchor it first.")
        return
    colonies = [site for site in bernals.dirtsides(state, stack.at) if state.site(site).colony]
    fitting = [site for site in colonies if suits(card, draft.board[site])]
    if not fitting:
        draft.refuse("2A3b", f"{card.name} needs {colony_words(card)} among its dirtsides")
        return

    def openness(site: str) -> tuple[bool, bool]:
        return presence.has_consent(state, site), draft.rules.may_use(state, site, "factory")

    _require_colony(draft, max(fitting, key=openness), "2A3d")
