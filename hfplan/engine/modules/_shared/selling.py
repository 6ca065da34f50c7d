"""The free market, where a law, a Future or a colonist improves on it (O5a, 1D5c)."""

from hfplan.engine.action import Operation, some
from hfplan.engine.core import decks, market, presence
from hfplan.engine.draft import Draft
from hfplan.engine.modules._shared.hooks import hooks
from hfplan.engine.modules._shared.promotion import turn_over
from hfplan.engine.words import CARD
from hfplan.ship.abilities import Effect
from hfplan.ship.card import Card


class Sell(Operation):
    """Free market: sell a card, or several where a law or a Future allows (I3, O5a, 1D5c)."""

    verb = "sell"
    on_the_map = False
    cards: tuple[Card, ...] = some(CARD)

    def apply(self, draft: Draft) -> None:
        state = draft.state
        from_hand = all(decks.in_hand(state, draft.me, card) for card in self.cards)
        prices = [_sell(draft, card) for card in self.cards]
        price = hooks(state).bundle_price(state, prices, from_hand) if prices[1:] else prices[0]
        if price is None:
            mend = "Under the Free Trade Act it sells two from the hand (O5a)."
            draft.refuse("I3", f"One free market sells 1 card, not {len(prices)}", mend)
            price = sum(prices)
        price *= 2 if presence.can(state, draft.me, Effect.DOUBLE_FREE_MARKET) else 1
        draft.earn(draft.me, price)
        draft.note(f"Sold for {price} Aqua.")


def _sell(draft: Draft, named: Card) -> int:
    stack = draft.state.holder(named)
    card = stack and stack.card(named)
    if stack and card and card.side == "purple" and draft.rules.may_trade(draft.state, card):
        turn_over(draft, stack, card)  # a promoted robot still sells (2A3e)
    return market.sell(draft, named)
