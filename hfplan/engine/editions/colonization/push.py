"""Push factories (Z): a burn more for a freighter, and sunlight for solar generators."""

from dataclasses import replace

from hfplan.engine.core import presence
from hfplan.engine.draft import Draft
from hfplan.engine.editions._older import actions
from hfplan.engine.state import State
from hfplan.rulebook.zones import ZONES
from hfplan.ship.abilities import Effect
from hfplan.ship.edition_cards import is_solar_generator, out_of_range


def factories_of(state: State, player: str) -> list[str]:
    return [site for site in state.owned(player, "factory") if "push" in state.board[site].tags]


def factories_at_hand(state: State) -> list[str]:
    """The push factories that the active player owns or is lent."""
    lenders = (p for p in state.players if state.granted(p, "push") or state.granted(p, "factory"))
    return [site for player in lenders for site in factories_of(state, player)]


class Consent(actions.Consent):
    """Record what an opponent grants you for this turn. A push is ESA's, or a push factory's."""

    def apply(self, draft: Draft) -> None:
        others = tuple(grant for grant in self.grants if grant != "push")
        actions.Consent.apply(replace(self, grants=others), draft)
        if "push" not in self.grants:
            return
        state, lender = draft.state, self.player
        if not (factories_of(state, lender) or presence.can(state, lender, Effect.POWERSAT)):
            draft.refuse("Game.Deals", f"{lender} has no push factory, and no beamed power now")
        draft.change(turn=replace(state.turn, consents=state.turn.consents | {(lender, "push")}))


def note_solar_generators(draft: Draft) -> None:
    pushed = bool(factories_at_hand(draft.state))
    stacks = (*draft.start.stacks_of(draft.me), *draft.state.stacks_of(draft.me))
    found = (
        (card, draft.board[stack.at].zone)
        for stack in stacks
        for card in filter(is_solar_generator, stack.cards)
    )
    for card, zone in dict.fromkeys(found):
        if warning := out_of_range(card, zone, pushed):
            draft.note(warning, "warning")
        elif ZONES.index(zone) > ZONES.index("earth") and not pushed:
            text = f"{card.name} works in the {zone.title()} zone without a push factory."
            draft.note(text, "assumed")
