"""The 2010 game's factories, each of which makes only its product until it is retooled."""

from collections.abc import Mapping
from dataclasses import replace

from hfplan.board.places import find_place
from hfplan.engine.cards import patent
from hfplan.engine.state import State
from hfplan.files.errors import InputError
from hfplan.planning.routes.trip import Trip
from hfplan.ship.build import find_card
from hfplan.ship.catalogue import Catalogue

Products = Mapping[str, str]  # a factory's site -> a patent


def products_in(state: State) -> Products:
    """What each of the active player's factories makes."""
    if not state.rules.edition.factory_products:
        return {}
    from hfplan.engine.editions.hf1.operations import Products

    made = state.part(Products).products
    return {site: made[site] for site in state.owned(state.active, "factory") if site in made}


def with_products(state: State, products: Products) -> State:
    if not (products and state.rules.edition.factory_products):
        return state
    from hfplan.engine.editions.hf1.operations import Products

    works = state.part(Products)
    return state.with_part(replace(works, products={**works.products, **products}))


def parse_product(text: str, trip: Trip, catalogue: Catalogue) -> tuple[str, str]:
    """Read `CARD at SITE`, as a site and a patent."""
    name, _, place = text.rpartition(" at ")
    if not name:
        mend = 'Write it like "Nanobot at Deimos".'
        raise InputError(f'"{text:.40}" does not say which factory makes it', mend=mend)
    card, site = find_card(name, catalogue), find_place(trip.board, place)
    if site.id not in trip.situation.factories:
        raise InputError(f"you have no factory on {place}", mend="Add it to factories.")
    if card.spectral != site.spectral:
        cause = f"{card.name} is not of type {site.spectral}, as {site.name or site.id} is"
        raise InputError(cause, mend="Name a patent of the factory's letter.")
    return site.id, patent(card)
