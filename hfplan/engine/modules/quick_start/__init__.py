"""The Quick Start variant (V1c): the first sunspot cycle is a draft of patents."""

from hfplan.engine.action import Action, one, some
from hfplan.engine.core import decks, market
from hfplan.engine.core.rules import CoreRules
from hfplan.engine.draft import Draft
from hfplan.engine.state import State
from hfplan.engine.words import CARD
from hfplan.rulebook.seasons import CYCLE
from hfplan.ship.card import Card

DRAFT_YEARS = len(CYCLE)


class Pick(Action):
    """Quick Start: take the top card of a deck, with no auction and no supports (V1c)."""

    verb = "pick"
    on_the_map = False
    lot: Card | str = one(market.LOT)

    def apply(self, draft: Draft) -> None:
        if draft.state.year > DRAFT_YEARS:
            draft.refuse("V1c", f"The draft ended with year {DRAFT_YEARS}", "Research it.")
        draft.once("pick", "V1c", "The draft gives one card a turn")
        decks.draw(draft, draft.me, market.top_card(draft, self.lot, "V1c"), "V1c")


class Cash(Action):
    """Quick Start: after your last pick, discard hand cards for 1 Aqua each (V1c)."""

    verb = "cash"
    on_the_map = False
    cards: tuple[Card, ...] = some(CARD)

    def apply(self, draft: Draft) -> None:
        if draft.state.year != DRAFT_YEARS:
            draft.refuse(
                "V1c", f"Cards are cashed in at the end of the draft, in year {DRAFT_YEARS}"
            )
        draft.mark("pick")
        for card in self.cards:
            decks.take_from_hand(draft, draft.me, card, "V1c")
            decks.put_under_deck(draft, card)
            draft.earn(draft.me, 1)


class Rules(CoreRules):
    def actions(self) -> list[type[Action]]:
        return [*super().actions(), Pick, Cash]

    def starting_aqua(self, state: State, player: str) -> int:
        return super().starting_aqua(state, player) - len(self.decks())  # C5

    def before(self, draft: Draft, action: Action) -> None:
        if draft.state.year <= DRAFT_YEARS and action.verb not in ("pick", "cash", "end", "set"):
            message = f"Years 1 to {DRAFT_YEARS} are a draft, with no other actions and no events"
            draft.refuse("V1c", message, 'Use "pick".')
        super().before(draft, action)

    def year_ends(self, draft: Draft) -> None:
        if draft.state.year > DRAFT_YEARS:  # the draft's seniority disk just leaves the game
            super().year_ends(draft)
