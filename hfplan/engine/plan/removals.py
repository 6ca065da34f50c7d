"""What a `set` took out of the position, so that a slip of the fingers does not pass unseen."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import Any

from hfplan.engine.plan.save import position
from hfplan.engine.state import State
from hfplan.files.errors import InputError
from hfplan.files.names import counted

_PIECES = {"claims": "claim", "factories": "factory", "colonies": "colony"}
# Keys that count nothing that a player owns, or that are compared in the state itself.
_PASSED_OVER = {
    *("year", "years", "this_turn", "moved", "gave", "travelled", "decks", "player"),
    *("number", "dry", "wet", *_PIECES),
}


def removals(before: State, after: State) -> Iterator[str]:
    """A sentence for each list or number that has less in it."""
    old, new = position(before), position(after)
    yield from _lost(before, old, new, "")
    for was, now in zip(old["player"], new["player"], strict=False):
        name = was["name"]
        whose = "" if name == before.active else f"{name}'s "
        yield from _lost(before, was, now, whose)
        for key, piece in _PIECES.items():
            kept = after.owned(name, piece)
            if sites := [before.place(at) for at in before.owned(name, piece) if at not in kept]:
                yield f"Removed from {whose}{key}: {', '.join(sites)}."
        for stack in before.stacks_of(name):
            left = after.stacks.get((name, stack.name))
            if (steps := stack.fuel_steps - (left.fuel_steps if left else 0)) > 0:
                yield f"Removed from {whose}{stack.name}: {counted(steps, 'fuel step')}."


def _lost(state: State, old: dict[str, Any], new: dict[str, Any], within: str) -> Iterator[str]:
    for key, was in old.items():
        if key in _PASSED_OVER:
            continue
        now = new.get(key) or type(was)()
        label = within.strip() if key == "cards" else f"{within}{key}"
        if isinstance(was, dict):
            yield from _lost(state, was, now, f"{label} ")
        elif isinstance(was, list) and was and isinstance(was[0], dict):
            for table in was:
                number = table.get("number")
                same: Any = next((each for each in now if each.get("number") == number), {})
                yield from _lost(state, table, same, f"{label} {number} ")
        elif isinstance(was, list) and (gone := Counter(was) - Counter(now)):
            name = _zone if key == "glory" else partial(entry_name, state)
            names = (name(str(entry)) for entry in gone.elements())
            yield f"Removed from {label}: {', '.join(names)}."
        elif type(was) is int and now < was:
            yield f"Removed from {label}: {was - now}, leaving {now}."


def _zone(chit: str) -> str:
    """The zone of a glory chit that a position writes as "ceres high" or "ceres on nasa"."""
    return chit.split()[0].title()


def entry_name(state: State, entry: str) -> str:
    """The printed name of the site or card that an entry of a position's list is the id of."""
    if entry in state.board:
        return state.place(entry)
    with suppress(InputError):
        card = state.rules.catalogue.find(entry)
        if card.id == entry.removesuffix(" light"):
            return card.name
    return entry
