"""Hands and patent decks (E1, C4). A deck's unknown cards are whichever have not been seen."""

from dataclasses import replace

from hfplan.engine.cards import front, patent
from hfplan.engine.core.stacks import remove_cards
from hfplan.engine.draft import Draft
from hfplan.engine.state import State
from hfplan.ship.card import Card


def in_hand(state: State, player: str, card: Card) -> bool:
    return patent(card) in map(patent, state.players[player].hand)


def whereabouts(state: State, card: Card) -> str | None:
    """Where a card is known to be, in words."""
    if stack := state.holder(card):
        return f"in {stack}" + ("" if stack.owner == state.active else f" of {stack.owner}")
    if holder := next((name for name in state.players if in_hand(state, name, card)), None):
        return "in your hand" if holder == state.active else f"in {holder}'s hand"
    known = [patent(other) for other in state.decks.get(card.deck, ()) if other]
    return f"in the {card.deck} deck" if patent(card) in known else None


def visible(state: State) -> State:
    """The position as a player sees it: each deck is unknown below its top card (I2f)."""
    tops = {name: (*deck[:1], *[None] * len(deck[1:])) for name, deck in state.decks.items()}
    return replace(state, decks=tops)


def pick_up(draft: Draft, card: Card) -> None:
    """Take a card from wherever it is, to be put somewhere else at once."""
    state = draft.state
    if stack := state.holder(card):
        remove_cards(draft, stack, [card])
        return
    for name, player in state.players.items():
        if in_hand(state, name, card):
            draft.change_player(
                name, hand=tuple(c for c in player.hand if patent(c) != patent(card))
            )
            return
    deck, shown = list(state.decks.get(card.deck, ())), front(draft.rules.catalogue, card)
    if shown in deck:
        deck.remove(shown)
    elif None in deck and patent(card) in draft.rules.patents[card.deck]:
        deck.remove(None)
    else:
        return
    set_deck(draft, card.deck, deck)


def take_from_hand(draft: Draft, player: str, card: Card, rule: str) -> None:
    if not in_hand(draft.state, player, card):
        where = whereabouts(draft.state, card)
        hand = "your hand" if player == draft.me else f"{player}'s hand"
        mend = f"It is {where}." if where else "Research it, or list it in the position's hand."
        draft.refuse(rule, f"{card.name} is not in {hand}", mend)
    pick_up(draft, card)


def put_in_hand(draft: Draft, player: str, card: Card) -> None:
    hand = draft.state.players[player].hand
    draft.change_player(player, hand=(*hand, front(draft.rules.catalogue, card)))


def put_under_deck(draft: Draft, card: Card) -> None:
    """Discard a patent (Gl. Discard)."""
    if card.deck in draft.state.decks:  # a card of a module not in use just leaves the game
        deck = draft.state.decks[card.deck]
        set_deck(draft, card.deck, [*deck, front(draft.rules.catalogue, card)])


def turn_over_tops(draft: Draft) -> None:
    """Move the top card of each pile to its bottom."""
    for name in draft.rules.piles():
        deck = draft.state.decks[name]
        set_deck(draft, name, [*deck[1:], *deck[:1]])


def set_deck(draft: Draft, name: str, cards: list[Card | None]) -> None:
    draft.change(decks={**draft.state.decks, name: tuple(cards)})


def draw(draft: Draft, player: str, card: Card, rule: str) -> None:
    """Take the named card into a hand as the top card of its deck."""
    deck, where = draft.state.decks.get(card.deck), whereabouts(draft.state, card)
    top = deck[0] if deck else None
    if top and patent(top) != patent(card):
        draft.refuse(rule, f"The top of the {card.deck} deck is {top.name}, not {card.name}")
    elif not top and (where or not deck):
        draft.refuse(rule, f"{card.name} is not on top of a deck", where and f"It is {where}.")
    pick_up(draft, card)
    put_in_hand(draft, player, card)
