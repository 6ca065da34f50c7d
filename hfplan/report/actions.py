"""An action in a player's words. `str(action)` is the line that a file holds, with ids."""

from typing import Any

from hfplan.board.describe import locate
from hfplan.engine.action import Action, Slot, slots
from hfplan.engine.core.moving import Fly
from hfplan.engine.plan.override import Set
from hfplan.engine.state import LEO, ROCKET, State
from hfplan.engine.words import DIE, FACE, PLACE, STACK, StackName
from hfplan.files.names import listed
from hfplan.ship.card import Card

_MEANS = ("with", "using", "by", "from")  # keywords that say how a thing is done


def action_words(state: State, action: Action, *, brief: bool = False) -> str:
    """Name its cards and places, and leave out its dice. `brief` also leaves out means and stacks.

    A move is given by its end alone.
    """
    if isinstance(action, Fly):
        craft = "" if action.craft.name == ROCKET else f" {action.craft}"
        return f"move{craft} to {locate(state.board, action.end)}"
    if isinstance(action, Set):
        return str(action)
    words = [action.verb]
    for slot in slots(type(action)):
        value = getattr(action, slot.name)
        is_detail = slot.keyword in _MEANS or (slot.keyword == "to" and slot.kind is STACK)
        if not (value == slot.default or slot.kind in (DIE, FACE) or (brief and is_detail)):
            values = value if slot.many else [value]
            words += [slot.keyword, listed(_named(state, slot, each) for each in values)]
    return " ".join(filter(None, words))


def _named(state: State, slot: Slot, value: Any) -> str:
    if slot.kind is None:
        return ""
    if slot.kind is PLACE:
        return locate(state.board, value)
    if value == StackName(LEO):
        return "LEO"
    return str(value) if isinstance(value, Card) else slot.kind.show(value)
