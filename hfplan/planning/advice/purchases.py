"""The top cards of the decks, which are public (I2f), and the price of researching them."""

from collections.abc import Collection
from dataclasses import replace
from typing import NamedTuple

from hfplan.engine.action import Action
from hfplan.engine.cards import patent
from hfplan.engine.core.market import support_decks
from hfplan.engine.state import State
from hfplan.planning.advice.rehearsal import after
from hfplan.planning.plans.start import with_aqua
from hfplan.ship.card import Card

# A support comes free with a card that needs it (I2g), so the supports' decks go last.
_DECKS = ("thruster", "robonaut", "refinery", "generator", "radiator", "reactor")
_PLENTY = 999


class Lot(NamedTuple):
    """The top card of a deck."""

    card: Card
    action: Action
    price: int  # with nobody else bidding
    bonus_decks: tuple[str, ...]


class Purchases(NamedTuple):
    lots: tuple[Lot, ...] = ()
    spare: int = 0  # bonus supports that come with them and are not wanted

    @property
    def aqua(self) -> int:
        return sum(lot.price for lot in self.lots)


def lots_on_offer(state: State) -> list[Lot]:
    """The lots of the decks whose top card is known."""
    free_hand = with_aqua(state.with_player(replace(state.player, hand=())), _PLENTY)
    lots = []
    for deck in _DECKS:
        if top := next(iter(state.decks.get(deck, ())), None):
            action = state.rules.action_table["research"].read(deck, state)
            if bought := after(free_hand, [action]):
                bonus = tuple(name for name in support_decks(top) if state.decks[name])
                lots.append(Lot(top, action, _PLENTY - bought.aqua(state.active), bonus))
    return lots


def purchases(offered: Collection[Lot], cards: Collection[Card]) -> Purchases:
    """What must be researched for a stack of these cards."""
    patents = set(map(patent, cards))
    lots: list[Lot] = []
    bonus: list[str] = []
    for lot in (lot for lot in offered if patent(lot.card) in patents):
        if lot.card.deck in bonus:
            bonus.remove(lot.card.deck)
        else:
            lots.append(lot)
            bonus += lot.bonus_decks
    return Purchases(tuple(lots), len(bonus))
