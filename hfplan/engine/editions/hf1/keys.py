"""What the 2010 game adds to a plan's position."""

from collections.abc import Mapping
from typing import Any

from hfplan.board.places import find_place
from hfplan.engine.cards import patent
from hfplan.engine.editions._older.keys import Saved, stated
from hfplan.engine.editions.hf1.operations import Products
from hfplan.engine.plan.tables import Texts, about
from hfplan.engine.ruleset import Keys
from hfplan.engine.state import State
from hfplan.files.documents import Table
from hfplan.files.errors import InputError


class EndTable(Table):
    ended: bool = about("2010: whether somebody has paid to end the game.", False)


class ProductsTable(Table):
    products: Texts = about('2010: each factory\'s product, as "CARD at SITE".', ())


def _load(state: State, game: Any, players: Mapping[str, Any]) -> State:
    products = {}
    for name, table in players.items():
        for text in table.products:
            card, _, place = text.rpartition(" at ")
            if not card:
                cause = f'the product "{text:.40}" names no factory'
                raise InputError(cause, mend='Write it like "Ion Drive at Deimos".')
            site = find_place(state.board, place).id
            if state.site(site).factory != name:
                cause = f"a product is given for {state.place(site)}, where {name} has no factory"
                raise InputError(cause, mend="Remove the product, or add the factory.")
            products[site] = patent(state.rules.catalogue.find(card))
    return state.with_part(Products(products, game.ended))


def _save(state: State) -> Saved:
    works, players = state.part(Products), {}
    for name in state.players:
        sites = (site for site in state.owned(name, "factory") if site in works.products)
        players[name] = stated({"products": [f"{works.products[s]} at {s}" for s in sites]})
    return stated({"ended": works.ended}), players


KEYS = Keys(_load, _save, EndTable, ProductsTable)
