"""When a rocket can leave with each load of fuel, given what the player must earn first."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from hfplan.engine.action import Action
from hfplan.engine.cards import patent
from hfplan.engine.core.market import HAND_PRICE, Sell
from hfplan.engine.state import ROCKET, State
from hfplan.planning.advice import stacks
from hfplan.planning.advice.funds import Funds, ProductSale, product_sales
from hfplan.planning.advice.launches import Launch, Load
from hfplan.planning.advice.measure import YEARS_FOR_A_FACTORY
from hfplan.planning.advice.purchases import Purchases
from hfplan.planning.advice.rehearsal import after, count_operations
from hfplan.planning.plans.income import income


class Departure(NamedTuple):
    """A launch with one load of fuel, as soon as both are paid for. Turn 1 is the present one."""

    launch: Launch
    load: Load
    purchases: Purchases
    funds: Funds
    earning: int  # operations
    busy: int  # the turns whose operation is taken by the time that it leaves
    turn: int

    @property
    def aqua(self) -> int:
        return self.launch.price + self.load.aqua + self.purchases.aqua

    def left(self, earning: int, idle: int) -> int:
        """The Aqua for FINAO, after so many operations before leaving and so many on the way."""
        held = self.funds.aqua(earning) - self.aqua + self.launch.refund
        return held + self.funds.later(earning, idle)[1]


class Departures:
    """Works out the departures from one position that fall within so many years."""

    def __init__(self, state: State, years: int) -> None:
        self._state, self._years = state, years
        self._products: dict[object, list[ProductSale]] = {}

    def of(self, launch: Launch, purchases: Purchases) -> Iterator[Departure]:
        state, funds = self._state, self._funds(launch, purchases)
        carried = any(patent(card) in state.moved for card in launch.rocket.cards)  # H1b
        moved = carried or f"move {ROCKET}" in state.turn.used
        for load in launch.loads:
            # Launch Fees come too late for the boost, but they help with the fuel.
            price = purchases.aqua + launch.price + max(load.aqua - launch.refund, 0)
            earning = funds.operations_for(price, self._years)
            if earning is None:
                return
            operations = len(purchases.lots) + launch.operations + count_operations(load.actions)
            busy = earning + operations + bool(state.turn.operations)
            if busy > self._years:
                return
            yield Departure(launch, load, purchases, funds, earning, busy, max(busy, 1 + moved))

    def _funds(self, launch: Launch, purchases: Purchases) -> Funds:
        state = after(self._state, launch.recall) or self._state
        flown = set(map(patent, launch.rocket.cards))
        kept = frozenset(patent(card) for card in launch.rocket.cards if state.holder(card))
        if (launch.recall, kept) not in self._products:
            self._products[launch.recall, kept] = product_sales(state, kept)
        products = self._products[launch.recall, kept]
        # A card that sells as a product is worth more than its price, and goes last.
        making = {patent(sale.card) for sale in products}
        spare = [card for card in state.player.hand if patent(card) not in flown]
        if not stacks.builds_factory(launch.rocket.cards) and self._years >= YEARS_FOR_A_FACTORY:
            # A side trip is not paid for with the makings of a factory.
            spare = [card for card in spare if card.deck not in ("robonaut", "refinery")]
        spare.sort(key=lambda card: patent(card) in making)
        # The lot stands in for its bonus supports, which are not yet known.
        spare += [lot.card for lot in purchases.lots[:1]] * purchases.spare
        sales = [(Sell(card=card), HAND_PRICE) for card in spare]
        return Funds(state.aqua(state.active), products, sales, self._income)

    @cached_property
    def _income(self) -> Action | None:
        return income(self._state)
