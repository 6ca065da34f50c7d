"""Research without an auction (V4c, 1Fb)."""

from typing import ClassVar

from hfplan.engine.core import decks, market, presence
from hfplan.engine.draft import Draft
from hfplan.engine.modules.module_0 import assembly, politics
from hfplan.engine.state import State
from hfplan.ship.abilities import Effect
from hfplan.ship.card import Card

MARKETEER_PRICE = 2  # for three cards


class Purchase(politics.Research):
    """Take the top card of a deck and its bonus supports, at 1 Aqua a card (V4c)."""

    rule: ClassVar[str] = "V4c"

    def price(self, state: State, cards: int) -> int:
        marketeer = presence.can(state, state.active, Effect.MARKETEER)
        return MARKETEER_PRICE if marketeer and cards == 3 else cards

    def check_buyer(self, draft: Draft, card: Card) -> None:
        if bar := draft.rules.why_not_bid(draft.state, draft.me, card):
            draft.violations.append(bar)

    def apply(self, draft: Draft) -> None:
        if assembly.in_effect(draft.state, "equality"):
            super().apply(draft)
            return
        if self.bids or self.winner:
            draft.refuse(self.rule, "The solitaire has no auctions")
        card = market.top_card(draft, self.lot, self.rule)
        self.check_buyer(draft, card)
        supports = sum(bool(draft.state.decks[deck]) for deck in market.support_decks(card))
        price = self.price(draft.state, 1 + supports)
        what = f"{card.name}, with its supports," if supports else card.name
        draft.pay(draft.me, price, self.rule, what)
        decks.draw(draft, draft.me, card, self.rule)
        draft.note(f"{card.name}, for {price} Aqua.")
        market.draw_supports(draft, draft.me, card, self.bonus)
