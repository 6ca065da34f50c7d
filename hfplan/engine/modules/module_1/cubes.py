"""The freighter's big cube and the small ones that it makes mobile (1B6).

A cube on its owner's claim is the site's factory. Anywhere else a small cube is a stand-in card
with the freighter's figures, so that it flies, rides as cargo and fails rolls as a card does.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from itertools import count

from hfplan.engine.core import stacks
from hfplan.engine.draft import Draft
from hfplan.engine.modules._shared.hooks import cards_in_play
from hfplan.engine.state import Stack, State
from hfplan.files.errors import InputError
from hfplan.files.names import fold
from hfplan.ship.card import Card
from hfplan.ship.catalogue import Catalogue

FREIGHTER = "freighter"  # the deck, and the role of its stack
MOBILE = "mobile-factory"

_CUBE = re.compile(r"(.+)[ -]cube[ -]([1-9][0-9]?)")


@dataclass(frozen=True)
class Fleet:
    """What the stacks do not show of each player's freighter."""

    factory: Mapping[str, str] = field(default_factory=dict)  # the site where the big cube is one
    wrecked: Mapping[str, Card] = field(default_factory=dict)  # a promoted freighter just lost
    loaded: Mapping[str, frozenset[str]] = field(default_factory=dict)  # see `loading`


def note_fleet(
    draft: Draft, key: str, player: str, value: str | Card | frozenset[str] | None
) -> None:
    fleet = draft.state.part(Fleet)
    entries = {**getattr(fleet, key), player: value}
    draft.put_part(replace(fleet, **{key: {who: it for who, it in entries.items() if it}}))


def cube_card(freighter: Card, number: int) -> Card:
    """The stand-in card for a small cube, with the freighter's figures (1B6a)."""
    name = f"{freighter.name} cube {number}"
    card_id = f"{freighter.id}-cube-{number}"
    return replace(freighter, id=card_id, name=name, other_side=None, future=None, promotion=None)


def is_cube(card: Card) -> bool:
    return card.deck == FREIGHTER and _CUBE.fullmatch(card.id) is not None


def card_behind(catalogue: Catalogue, card: Card) -> Card:
    """The freighter whose figures a cube has. Any other card is itself."""
    return catalogue[card.id.rpartition("-cube-")[0]] if is_cube(card) else card


class FleetCatalogue(Catalogue):
    """A catalogue that also knows promoted freighters' cubes, as "Fission GCR cube 1"."""

    def __init__(self, cards: Catalogue) -> None:
        vars(self).update(vars(cards))

    def __getitem__(self, id: str) -> Card:
        return super().__getitem__(id) if id in self else self.find(id)

    def find(self, text: str) -> Card:
        if not (found := _CUBE.fullmatch(fold(text))):
            return super().find(text)
        freighter = super().find(found[1])
        if (freighter.deck, freighter.side) != (FREIGHTER, "purple"):
            cause = f"{freighter.name} is not a promoted freighter, so it has no cubes"
            raise InputError(cause, mend="Name the freighter's purple side.")
        return cube_card(freighter, int(found[2]))


def freighter_in(stack: Stack) -> Card | None:
    return next((c for c in stack.cards if c.deck == FREIGHTER and not is_cube(c)), None)


def promoted_freighter(state: State, player: str) -> Card | None:
    in_play = cards_in_play(state, player, FREIGHTER)
    return next((card for _, card in in_play if card.side == "purple"), None)


def big_cube(state: State, player: str) -> Stack | None:
    """The freighter stack, if its card is promoted."""
    stack = state.stacks.get((player, FREIGHTER))
    card = stack and freighter_in(stack)
    return stack if card and card.side == "purple" else None


def small_cubes(state: State, player: str) -> list[tuple[Stack, Card]]:
    """A player's small cubes that are not factories just now."""
    return [(s, card) for s in state.stacks_of(player) for card in s.cards if is_cube(card)]


def new_cube(state: State, freighter: Card) -> Card:
    cubes = (cube_card(freighter, number) for number in count(1))
    return next(cube for cube in cubes if not state.holder(cube))


def place_cube(draft: Draft, freighter: Card, space: str) -> Stack:
    """Put a small cube of the active player's on a space."""
    name = stacks.free_name(draft.state, draft.me, MOBILE)
    stack = Stack(draft.me, name, space, (new_cube(draft.state, freighter),))
    draft.put(stack)
    return stack


def take_cube(draft: Draft, stack: Stack) -> bool:
    """Take a small cube off the map. Returns whether it has moved this turn."""
    state, mark, card_id = draft.state, f"move {stack.name}", stack.cards[0].id
    used = state.turn.used - {mark} if stack.owner == draft.me else state.turn.used
    moved = {key: mover for key, mover in state.moved.items() if key != card_id}
    draft.state = state.without_stack(stack)
    draft.change(moved=moved, turn=replace(state.turn, used=used))
    return card_id in state.moved


def settle(draft: Draft) -> None:
    """Make each cube on its owner's claim a factory, and unmake one that has left (1B6c)."""
    for player in draft.state.players:
        _follow_big_cube(draft, player)
        if not (freighter := promoted_freighter(draft.state, player)):
            continue
        for stack, cube in small_cubes(draft.state, player):
            if not cube.id.startswith(f"{freighter.id}-cube"):  # left from an earlier freighter
                stacks.add_cards(draft, stack, [new_cube(draft.state, freighter)])
                stacks.remove_cards(draft, stack, [cube])
            alone = stack.role == MOBILE and len(stack.cards) == 1
            if alone and _establish(draft, stack) and take_cube(draft, draft.current(stack)):
                draft.mark(f"landed {stack.at}")
        if (big := big_cube(draft.state, player)) and _establish(draft, big):
            note_fleet(draft, "factory", player, big.at)


def _establish(draft: Draft, cube: Stack) -> bool:
    pieces = draft.state.site(cube.at)
    if pieces.claim != cube.owner or pieces.factory:
        return False
    draft.change_site(cube.at, factory=cube.owner)
    draft.note(f"The cube is now a factory on {draft.state.place(cube.at)}.")
    return True


def site_left_by_big_cube(state: State, player: str) -> str | None:
    """The site that still shows the big cube as its factory, although that has gone."""
    site, big = state.part(Fleet).factory.get(player), big_cube(state, player)
    gone = site and state.site(site).factory == player and not (big and big.at == site)
    return site if gone else None


def _follow_big_cube(draft: Draft, player: str) -> None:
    if left := site_left_by_big_cube(draft.state, player):
        draft.change_site(left, factory=None, colony=None)
        draft.note(f"{draft.state.place(left)} no longer has a factory.")
    site = draft.state.part(Fleet).factory.get(player)
    if site and draft.state.site(site).factory != player:
        note_fleet(draft, "factory", player, None)
