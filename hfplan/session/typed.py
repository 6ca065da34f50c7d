"""An action as it is typed at the table, where a name first means something within reach."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace

from hfplan.engine.action import Action, Kind, parse_action, split_list, split_slots
from hfplan.engine.cards import patent
from hfplan.engine.plan.override import Set
from hfplan.engine.state import State
from hfplan.engine.step import attempt
from hfplan.engine.words import MAX_NUMBER, PLACE
from hfplan.files.errors import InputError
from hfplan.files.names import Ambiguous, NameIndex, fold
from hfplan.ship.card import Card

_ORIENTATION = re.compile(r"(?i) (light|heavy)$")


def read_typed(line: str, state: State) -> Action:
    """The action that a line spells.

    Its cards are sought in the hand, then in the player's stacks, then among those not in play,
    and the first reading that is legal is taken. Places are sought where the player has pieces.
    """
    verb, _, rest = line.strip().partition(" ")
    kind = state.rules.verbs.get(fold(verb))
    if kind is None:
        return parse_action(line, state)
    if kind.verb == "boost":
        line = re.sub(r"(?i)^\S+ (all|everything)\b", lambda _: _boost_all(state), line.strip())
        rest = line.partition(" ")[2]
    hand = state.player.hand
    aboard = [card for stack in state.stacks_of(state.active) for card in stack.cards]
    if issubclass(kind, Set):
        return _with_own_cards(kind.read(rest, state), [*hand, *aboard], state)
    held = {patent(c) for each in state.players.values() for c in each.hand}
    held |= {patent(card) for stack in state.stacks.values() for card in stack.cards}
    for_sale = [c for c in state.rules.catalogue if patent(c) not in held and c.side == "white"]
    pools = [hand, aboard, [*hand, *aboard], *([for_sale] if kind.verb == "research" else [])]
    readings = list(dict.fromkeys(_respelt(kind, rest, pool, state) for pool in pools))
    for reading in readings if readings != [rest] else ():
        with suppress(InputError):
            if not attempt(state, action := parse_action(f"{verb} {reading}", state)).violations:
                return action
    try:
        return parse_action(line, state)
    except Ambiguous:  # why the player's own card will not do is the more useful answer
        return parse_action(f"{verb} {_respelt(kind, rest, [*hand, *aboard], state)}", state)


def _boost_all(state: State) -> str:
    """The words for boosting every hand card that can be, whatever the price."""
    rich = state.with_stack(replace(state.bank(state.active), water=MAX_NUMBER))
    hand = [card.id for card in state.player.hand]
    able = [id for id in hand if not attempt(rich, parse_action(f"boost {id}", rich)).violations]
    if not hand:
        raise InputError("your hand is empty", mend='Say what you hold: "set hand dumbo, cvd".')
    return f"boost {', '.join(able or hand)}"


def _respelt(action: type[Action], text: str, cards: Iterable[Card], state: State) -> str:
    """The text with an id in place of each name that fits just one of these cards or places."""
    by_name = _card_index(cards)
    for slot, items in split_slots(action, text).items():
        for item in items:
            name = _ORIENTATION.sub("", item)
            if slot.kind is PLACE and action.verb != "move" and _is_unclear(PLACE, item, state):
                found = _own_places(state).matches(name)
            elif slot.kind and "CARD" in slot.kind.label and _may_be_short(slot.kind, item, state):
                found = by_name.matches(name)
            else:
                continue
            if len(found) == 1:
                words = r"\s+".join(map(re.escape, name.split()))
                text = re.sub(rf"(?<![\w-]){words}(?![\w-])", found[0], text, count=1)
    return text


def _with_own_cards(typed: Set, cards: list[Card], state: State) -> Set:
    """A `set` in which a name that fits several cards means the one that the player has."""

    def items(value: str) -> Iterator[tuple[str, str]]:
        for name in (item.lstrip("+- ") for item in split_list(value)):
            found = _card_index(cards).matches(name)
            with suppress(InputError):
                try:
                    state.rules.catalogue.find(name)
                except Ambiguous:
                    yield from [(name, found[0])] if len(found) == 1 else ()

    changes = []
    for key, value in typed.changes:
        if re.search(r"(?i)(hand|cards|leo|rocket|freighter|\d)$", key):
            for name, id in list(items(value)):
                value = re.sub(rf"(?<!\w){re.escape(name)}(?=\s*(,|$))", id, value, count=1)
        changes.append((key, value))
    return replace(typed, changes=tuple(changes))


def _is_unclear(kind: Kind, item: str, state: State) -> bool:
    try:
        kind.read(item, state)
    except InputError:
        return True
    return False


def _may_be_short(kind: Kind, item: str, state: State) -> bool:
    """Whether the item could be part of a card's name, and is not some card's whole name."""
    try:
        value = kind.read(item, state)
    except InputError as error:
        return isinstance(error, Ambiguous)
    return isinstance(value, Card) and fold(value.name) != fold(_ORIENTATION.sub("", item))


def _card_index(cards: Iterable[Card]) -> NameIndex[str]:
    return NameIndex("card", [(card.name, card.id) for card in cards if card.deck != "bare"], str)


def _own_places(state: State) -> NameIndex[str]:
    places = {*state.owned(state.active, "claim"), *(s.at for s in state.stacks_of(state.active))}
    return NameIndex("place", [(state.place(place), place) for place in places], str)
