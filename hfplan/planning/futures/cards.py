"""The cards that a player could put to work, and where each is to be had."""

from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache

from hfplan.engine.cards import face, patent, why_not_operational
from hfplan.engine.core.presence import working
from hfplan.engine.modules._shared.bernals import BERNAL
from hfplan.engine.modules.module_1.cubes import is_cube
from hfplan.engine.state import LEO, ROCKET, State
from hfplan.planning.advice import stacks
from hfplan.planning.futures.flights import distance
from hfplan.planning.futures.outline import Lacking
from hfplan.planning.plans.replay import stack_of
from hfplan.ship.abilities import Effect
from hfplan.ship.card import Card
from hfplan.ship.supports import is_operational

Cards = tuple[Card, ...]


def in_play(state: State) -> list[Card]:
    return [card for stack in state.stacks_of(state.active) for card in stack.cards]


def available(state: State) -> list[Card]:
    """The faces in play, and those that a boost or one of the player's factories could give."""
    faces = (
        face(state.rules.catalogue, card, side)
        for card in state.player.hand
        for side in ("white", "black")
    )
    from_hand = (card for card in faces if card and sources(state, card))
    return [*(card for card in in_play(state) if not is_cube(card)), *from_hand]


def sources(state: State, card: Card) -> list[str]:
    """Where a face is, or could be boosted or produced."""
    if holder := state.holder(card):
        return [holder.at]
    if card.side == "white":
        return list(dict.fromkeys([LEO, state.bank(state.active).at]))  # 2B3e
    factories = state.owned(state.active, "factory")
    return [site for site in factories if card.spectral in ("any", state.board[site].spectral)]


def source(state: State, card: Card, near: str) -> str:
    if not (places := sources(state, card)):
        raise Lacking("I8a", f"{card.name} takes a type {card.spectral} factory, and you have none")
    return min(places, key=lambda place: distance(state, near, place))


def supported(
    state: State, card: Card, *, dark: bool = False, cooled: bool = True, barred: Iterable[str] = ()
) -> list[Cards]:
    """The card with each least choice of the player's supports, the handiest first.

    Industrializing needs no cooling (I7g). No support is one of the `barred` patents.
    """
    unusable = {patent(card), *barred}
    pool = [c for c in available(state) if (c.supplies or c.therms) and patent(c) not in unusable]
    choices = _least_supports(card, tuple(pool), dark, cooled)
    if not choices:
        why = why_not_operational(card, (card, *pool), dark, state.rules.edition)
        why = why or "cannot have all its supports at once"
        raise Lacking("J3", f"With all the cards that you own, {card.name} {why}")
    return handiest(state, choices)


@lru_cache(maxsize=512)
def _least_supports(card: Card, pool: Cards, dark: bool, cooled: bool) -> list[Cards]:
    barred = card.deck == BERNAL  # J2e
    usable = [
        c for c in pool if not (dark and c.solar) and not (barred and c.has(Effect.LIGHT_DUTY))
    ]
    found = set() if dark and card.solar else stacks.supported(card, usable, cooled=cooled)
    found = {cards for cards in found if not cooled or is_operational(card, tuple(cards))}
    least = (cards for cards in found if not any(other < cards for other in found))
    return sorted(((card, *sorted(cards - {card}, key=str)) for cards in least), key=str)


def handiest(state: State, choices: Iterable[Cards]) -> list[Cards]:
    """Sets of cards, those that lie in the fewest places first, and then the lightest."""

    def effort(cards: Cards) -> tuple[int, int, int]:
        places = {place for card in cards for place in sources(state, card)[:1]}
        in_hand = sum(not state.holder(card) for card in cards)
        return len(places), in_hand, sum(card.mass for card in cards)

    return sorted(choices, key=effort)


def grounds(state: State, spent: Cards) -> bool:
    """Whether using these cards up would stop another thruster in the rocket from working."""
    rocket = stack_of(state, ROCKET)
    left = replace(rocket, cards=tuple(card for card in rocket.cards if card not in spent))
    before, after = (set(working(state, each)) for each in (rocket, left))
    return any(card.triangle for card in before - after - set(spent))


def humans(state: State) -> list[Card]:
    return [card for card in in_play(state) if state.rules.is_human(state, card)]


def current(state: State, card: Card) -> Card:
    """A card as it lies now, if it is in play."""
    holder = state.holder(card)
    return (holder and holder.card(card)) or card
