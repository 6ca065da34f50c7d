"""The most Aqua that so many operations can raise: income, sales from the hand, and products."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from hfplan.engine.action import Action
from hfplan.engine.cards import face, patent
from hfplan.engine.core.market import Sell
from hfplan.engine.state import LEO, State
from hfplan.planning.advice.outposts import delivery
from hfplan.planning.advice.rehearsal import Actions, after, count_operations
from hfplan.ship.card import Card

MOST_PRODUCTS = 6  # sold for one mission


class ProductSale(NamedTuple):
    card: Card  # black side up
    site: str  # its factory, or LEO if it is there already
    actions: Actions
    aqua: int
    state: State


def best_product_sale(state: State, kept: Collection[str] = ()) -> ProductSale | None:
    """The sale of a product that pays most for each operation. `kept` patents are not sold."""
    sales = (sale for sale in _product_sales(state, kept) if sale.aqua > len(sale.actions))
    return max(sales, key=lambda sale: sale.aqua / count_operations(sale.actions), default=None)


def _product_sales(state: State, kept: Collection[str]) -> Iterator[ProductSale]:
    for card, site in _products(state):
        if patent(card) in kept:
            continue
        brought = () if site == LEO else delivery(state, card, site)
        if brought is not None and (sold := after(state, actions := (*brought, Sell(card=card)))):
            aqua = sold.aqua(state.active) - state.aqua(state.active)
            yield ProductSale(card, site, actions, aqua, sold)


def _products(state: State) -> Iterator[tuple[Card, str]]:
    """The products in play at a factory or in LEO, and one that each factory could make."""
    factories = state.owned(state.active, "factory")
    for stack in state.stacks_of(state.active):
        if stack.at in (LEO, *factories):
            yield from ((card, stack.at) for card in stack.cards if card.side == "black")
    for site in factories:
        yield from ((card, site) for card in makes(state, site, state.player.hand)[:1])


def makes(state: State, site: str, cards: Sequence[Card]) -> list[Card]:
    """The black faces of these cards that a factory on the site would produce (I8a)."""
    blacks = (face(state.rules.catalogue, card, "black") for card in cards)
    return [card for card in blacks if card and card.spectral == state.board[site].spectral]


def product_sales(state: State, kept: Collection[str] = ()) -> list[ProductSale]:
    """The best sales, one after another. A sold product is back in the hand (I3b)."""
    sales: list[ProductSale] = []
    while len(sales) < MOST_PRODUCTS and (sale := best_product_sale(state, kept)):
        sales.append(sale)
        state = sale.state
    return sales


class Funds:
    """Products are sold first, then spare cards in the order given, and then income is taken."""

    def __init__(
        self,
        held: int,
        products: Sequence[ProductSale],
        spare: Sequence[tuple[Action, int]],
        income: Action | None,
    ) -> None:
        """`spare` is the sale of each spare card, with its price."""
        self._held, self._products, self._spare, self._income = held, products, spare, income
        self._best: dict[int, tuple[int, int]] = {}

    def aqua(self, operations: int) -> int:
        """The Aqua in the Bank after so many operations."""
        return self._choice(operations)[0]

    def operations_for(self, aqua: int, most: int) -> int | None:
        return next((count for count in range(most + 1) if self.aqua(count) >= aqua), None)

    def actions(self, operations: int) -> Actions:
        sales = self._products[: self._choice(operations)[1]]
        selling = tuple(action for sale in sales for action in sale.actions)
        return (*selling, *self._simple(0, operations - count_operations(selling))[0])

    def later(self, operations: int, more: int) -> tuple[Actions, int]:
        """The `more` operations that follow the launch, and the Aqua that they raise."""
        sales = self._products[: self._choice(operations)[1]]
        return self._simple(operations - sum(count_operations(s.actions) for s in sales), more)

    def incomes(self, operations: int) -> Actions:
        return (self._income,) * operations if self._income else ()

    def _simple(self, done: int, more: int) -> tuple[Actions, int]:
        sales = self._spare[done : done + more]
        incomes = self.incomes(more - len(sales))
        actions = (*(sale for sale, _ in sales), *incomes)
        return actions, sum(price for _, price in sales) + len(incomes)

    def _choice(self, operations: int) -> tuple[int, int]:
        """The most Aqua, and the number of products sold for it."""
        if operations not in self._best:
            options, left, aqua = [(self._held + self._simple(0, operations)[1], 0)], operations, 0
            for sold, sale in enumerate(self._products, 1):
                left, aqua = left - count_operations(sale.actions), aqua + sale.aqua
                if left >= 0:
                    options.append((self._held + aqua + self._simple(0, left)[1], sold))
            self._best[operations] = max(options, key=lambda option: option[0])
        return self._best[operations]
