"""Tells the player when a result rests on a stand-in."""

from hfplan.engine.action import Action
from hfplan.engine.core import calendar, moving
from hfplan.engine.draft import Draft
from hfplan.engine.editions._older.achievements import is_undecided
from hfplan.engine.editions._older.base import older
from hfplan.engine.state import State
from hfplan.files.names import listed
from hfplan.ship.edition_cards import is_stand_in
from hfplan.ship.factions import faction_of

EUREKA = 'Eureka is no science site until "set eureka = DIE" gives 4 to 6.'
_WHAT = {
    "exploitation": "The exploitation values {}",
    "un_taxes": "The UN's privilege of {} WT for each claim and factory",
    "hand_limit": "The limit of {} cards in a bidder's hand",
    "starting_wt": "The {} WT with which each player starts",
}


def stand_in(state: State, key: str) -> str | None:
    """The notice that a figure is a stand-in, or None if the box file gives it."""
    rules = older(state)
    if not rules.box.stands_in(key):
        return None
    figure = getattr(rules.figures, key)
    what = _WHAT[key].format(listed(map(str, figure)) if isinstance(figure, tuple) else figure)
    return f'{what}: a stand-in, which "{key}" in a box file replaces.'


def rests_on(draft: Draft, key: str) -> None:
    if text := stand_in(draft.state, key):
        draft.note(text, "unconfirmed")


def note_stand_ins(draft: Draft, action: Action) -> None:
    """Note the stand-ins that an action may rest on: cards, the fuel strip and Eureka."""
    if not action.on_the_map or isinstance(action, calendar.End):
        return
    rules, before = older(draft.state), draft.start.stacks
    stacks = [*draft.start.stacks_of(draft.me), *draft.state.stacks_of(draft.me)]
    for card in dict.fromkeys(card for stack in stacks for card in stack.cards):
        if is_stand_in(card, rules.catalogue, rules.box):
            text = "Cards of High Frontier 4 All stand in for yours, which a card file can give."
            if faction_of(card):
                text = f"The figures of the {card.name}: stand-ins, which a box file replaces."
            draft.note(text, "unconfirmed")
    refuelled = any(
        stack.wet and stack != before.get((stack.owner, stack.name)) for stack in stacks
    )
    flown = isinstance(action, moving.Fly) and action.craft.name != "freighter"
    if (refuelled or flown) and (parts := rules.box.strip_stand_ins):
        text = f"The {parts} of High Frontier 4 All: a stand-in, which a box file replaces."
        draft.note(text, "unconfirmed")
    places = (*(stack.at for stack in stacks), *draft.state.owned(draft.me, "claim"))
    if any(is_undecided(draft.state, place) for place in places):
        draft.note(EUREKA, "assumed")
