"""Shuffled decks and rolled dice that follow from a seed, the same on every machine."""

import hashlib
from collections.abc import Iterable

from hfplan.engine.ruleset import Ruleset
from hfplan.ship.card import Card


def draw(seed: int, *purpose: object) -> int:
    """A large random number, which is always the same for the same seed and purpose."""
    text = "/".join(map(str, (seed, *purpose)))
    return int.from_bytes(hashlib.sha256(text.encode()).digest(), "big")


def shuffled(cards: Iterable[Card], seed: int, *purpose: object) -> list[Card]:
    return sorted(cards, key=lambda card: draw(seed, *purpose, card.id))


def deal_decks(rules: Ruleset, seed: int) -> dict[str, list[str]]:
    """The card ids of each deck from its top, shuffled and cut as the rules say (C4, V4b)."""
    decks = {}
    for name in rules.piles():
        planted = {card: n for card, n in rules.planted_cards().items() if card.deck == name}
        others = (card for card in rules.catalogue.deck(name) if card not in planted)
        deck = shuffled(others, seed, "deck")[: rules.pile_size(name) - len(planted)]
        for card, depth in planted.items():
            deck.insert(draw(seed, "plant", card.id) % depth, card)
        decks[name] = [card.id for card in deck]
    return decks
