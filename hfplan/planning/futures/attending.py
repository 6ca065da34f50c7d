"""Steps that put a Future's card in attendance: operational, and with a human (1D1a)."""

from functools import partial

from hfplan.engine.cards import face
from hfplan.engine.state import State
from hfplan.planning.futures.cards import Cards, current, humans, source, supported
from hfplan.planning.futures.carrying import carry
from hfplan.planning.futures.flights import distance
from hfplan.planning.futures.outline import (
    Lacking,
    Outline,
    Step,
    any_of,
    in_turn,
)
from hfplan.rulebook.zones import DARK_ZONE
from hfplan.ship.card import Card


def with_supports(state: State, card: Card, place: str) -> Cards:
    """The promoted card and the handiest supports for it."""
    card = current(state, card)
    purple = face(state.rules.catalogue, card, "purple") or card
    return (card, *supported(state, purple, dark=state.board[place].zone == DARK_ZONE)[0][1:])


def attendance(state: State, card: Card, place: str) -> Cards:
    """The card, its supports and a human (1D1a)."""
    cards = with_supports(state, card, place)
    origin = source(state, cards[0], place)

    def detour(human: Card) -> tuple[bool, float]:
        at = source(state, human, origin)
        return human not in cards, distance(state, origin, at) + distance(state, at, place)

    if not (human := min(humans(state), key=detour, default=None)):
        raise Lacking("1D1a", "You have no crew or human colonist in play")
    return (*cards, human)


def attend(outline: Outline, card: Card, place: str) -> list[Outline]:
    """The human travels with the card, or apart from it."""
    *cards, human = attendance(outline.state, card, place)
    together: list[Step] = [lambda each: carry(each, (*cards, human), place)]
    apart: list[Step] = [partial(carry, cards=c, place=place) for c in (cards, [human])]
    return any_of([together, apart], partial(in_turn, outline))
