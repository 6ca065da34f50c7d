"""The operations of the 2010 game, and the factories' products."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from hfplan.engine.action import Action, Operation, maybe, one, some
from hfplan.engine.cards import face, patent
from hfplan.engine.core import decks, industry, market, presence, refuel
from hfplan.engine.draft import Draft, Impossible
from hfplan.engine.editions._older import achievements, actions, notices
from hfplan.engine.editions._older.base import older
from hfplan.engine.state import Stack, State
from hfplan.engine.words import CARD, PLACE, Amount, Goods, amount, goods
from hfplan.ship.card import Card

FACTORY_YIELD = 8
PRICE_OF_THE_END = 5
FACTORIES_TO_END, VENTURES_TO_END = 3, 2


@dataclass(frozen=True)
class Products:
    products: Mapping[str, str] = field(default_factory=dict)  # a factory's site -> a patent
    ended: bool = False  # somebody has paid to end the game


def is_product(state: State, card: Card) -> bool:
    """Whether it lies black side up in the hand."""
    products = state.part(Products).products
    return patent(card) in map(products.get, state.owned(state.active, "factory"))


def _refuse_if_black(draft: Draft, card: Card, rule: str) -> None:
    if is_product(draft.state, card) and decks.in_hand(draft.state, draft.me, card):
        message = f"{card.name} is a factory's product, and lies black side up"
        draft.refuse(rule, message, "Retool that factory to turn it white.")


def choose_product(draft: Draft, site: str, card: Card, rule: str) -> None:
    state, spectral = draft.state, draft.board[site].spectral
    if not decks.in_hand(state, draft.me, card):
        raise Impossible(rule, f"{card.name} is not in your hand")
    if spectral not in older(state).tracks:
        draft.refuse(rule, f"{state.place(site)} is type {spectral}, which has no product")
    elif card.spectral != spectral:
        there = f"{state.place(site)} is type {spectral}"
        draft.refuse(rule, f"{card.name} is type {card.spectral}, and {there}")
    elif is_product(state, card):
        draft.refuse(rule, f"{card.name} is already a factory's product")
    works = state.part(Products)
    draft.put_part(replace(works, products={**works.products, site: patent(card)}))
    draft.note(f"Its product is {face(draft.rules.catalogue, card, 'black') or card}.")


class Income(market.Income):
    """Take 1 WT."""


class Research(market.Research):
    """Auction the top card of a deck. With no bids given, you take it for nothing."""

    bonus: tuple[Card, ...] = ()


class Sell(market.Sell):
    """Free market: sell a white card from your hand, or a black card in LEO."""

    def apply(self, draft: Draft) -> None:
        _refuse_if_black(draft, self.card, "Op.Market")
        if draft.state.holder(self.card):
            notices.rests_on(draft, "exploitation")
        super().apply(draft)


class Boost(actions.Boost):
    """Lift your crew and white cards from your hand to LEO, for 1 WT a point of mass."""

    def take(self, draft: Draft, named: Card) -> None:
        if named.side == "white":
            _refuse_if_black(draft, named, "Op.Boost")
        super().take(draft, named)


class Refuel(actions.Refuel):
    """Make water on a site, for the rocket there or "to" a stack. "tanks" takes fewer."""

    def perform(self, draft: Draft) -> list[Stack]:
        site = self.place(draft.state)
        most = FACTORY_YIELD if self.uses_factory(draft, site) else refuel.extract(draft, site)[0]
        return [self._store(draft, site, {site}, self.taken(draft, most))]


class Industrialize(actions.Industrialize):
    """Build a factory on your claim from a robonaut and a refinery, and choose its product."""

    product: Card | None = maybe(CARD, "product")

    def perform(self, draft: Draft) -> list[Stack]:
        site = self.place(draft.state)
        if draft.state.site(site).factory == draft.me:
            message = f"{draft.state.place(site)} already has a factory"
            raise Impossible("Op.Industrialize", message, 'To change its product, use "retool".')
        spent = super().perform(draft)
        if self.product:
            choose_product(draft, site, self.product, "Op.Industrialize")
        elif draft.board[site].spectral in older(draft.state).tracks:
            text = 'Without a "product", this factory makes nothing until it is retooled.'
            draft.note(text, "warning")
        return spent


class Retool(Operation):
    """Industrialize again, to make another hand card a factory's product."""

    verb = "retool"
    site: str | None = maybe(PLACE)
    product: Card = one(CARD, "to")

    def apply(self, draft: Draft) -> None:
        state, own = draft.state, draft.state.owned(draft.me, "factory")
        fitting = [site for site in own if state.board[site].spectral == self.product.spectral]
        lack = "You have no factory"
        site = self.site or presence.infer_place(state, fitting or own[:1], "Op.Retool", lack)
        if site not in own:
            raise Impossible("Op.Retool", f"{lack} on {state.place(site)}")
        choose_product(draft, site, self.product, "Op.Retool")


class Produce(industry.Produce):
    """ET production: play a product at your factory, "to" a rocket, a freighter or an outpost."""

    def apply(self, draft: Draft) -> None:
        state, site = draft.state, self.place(draft.state)
        if state.site(site).factory != draft.me:
            raise Impossible("Op.Produce", f"You have no factory on {state.place(site)}")
        for card in self.cards:
            if decks.in_hand(state, draft.me, card) and not is_product(state, card):
                mend = 'Choose it with "retool", or as the "product" of a new factory.'
                draft.refuse("Op.Produce", f"{card.name} is no factory's product", mend)
        super().apply(draft)


# The free actions on tanks, in a game whose only fuel is water.


class Transfer(actions.Transfer):
    """Move cards, tanks or fuel to a stack on the same space: the rocket, unless you name one."""

    items: tuple[Goods, ...] = some(goods("water", "fuel"))


class Unload(actions.Unload):
    """Transfer from the rocket to the LEO stack, or to an outpost on its space."""

    items: tuple[Goods, ...] = some(goods("water", "fuel"))


class Fuel(actions.Fuel):
    """Load tanks as fuel: from your depot in LEO, or from a stack on the rocket's space."""

    tanks: Amount = one(amount("water"))


class Jettison(actions.Jettison):
    """Decommission cards back to your hand, or give up tanks carried as cargo."""

    items: tuple[Goods, ...] = some(goods("water"))


class Finish(Action):
    """With three factories or two ventures, pay 5 WT to end the game."""

    verb = "finish"
    on_the_map = False

    def apply(self, draft: Draft) -> None:
        state = draft.state
        factories = len(state.owned(draft.me, "factory"))
        ventures = len(achievements.ventures_of(state, draft.me))
        if factories < FACTORIES_TO_END and ventures < VENTURES_TO_END:
            needs = f"{FACTORIES_TO_END} factories or {VENTURES_TO_END} ventures"
            message = f"Ending the game takes {needs}, and you have {factories} and {ventures}"
            draft.refuse("End.Bought", message)
        draft.pay(draft.me, PRICE_OF_THE_END, "End.Bought", "Ending the game")
        draft.put_part(replace(draft.state.part(Products), ended=True))
