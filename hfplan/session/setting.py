"""`set` as it is typed at the table, made into the `set` of a plan."""

from collections.abc import Iterator
from dataclasses import replace

from hfplan.engine.plan.override import Set
from hfplan.engine.plan.tables import StackTable, role_key
from hfplan.engine.state import State, Turn
from hfplan.engine.step import attempt
from hfplan.files.toml_lines import key_name


def spelt_out(state: State, typed: Set, craft: str) -> Set:
    """Spell a `set` out: a stack's key alone is the craft's, and a new year begins afresh."""
    changes = tuple(_with_full_keys(state, typed, craft))
    action = replace(typed, changes=changes)
    if attempt(state, action).state.year == state.year:
        return action
    spent = [
        *(["this_turn"] if state.turn != Turn() else []),
        *(f"{player}.moved" for player in dict.fromkeys(state.moved.values())),
        *(f"{player}.gave" for player in dict.fromkeys(state.given.values())),
        *(f"{s.owner}.{s.name}.travelled" for s in state.stacks.values() if s.travelled),
    ]
    return replace(typed, changes=(*((key, "none") for key in spent), *changes))


def _with_full_keys(state: State, typed: Set, craft: str) -> Iterator[tuple[str, str]]:
    """The changes, each stack's key prefixed with the craft that was last named."""
    flying = [role_key(role) for role in state.rules.role_table.values() if role.craft]
    for key, value in typed.changes:
        name = key_name(key)
        if name in StackTable.model_fields:
            key = f"{craft}.{name}"
        elif name in flying:
            whole = value.strip().lower() == "none" or value.lstrip().startswith("{")
            craft, key = name, key if whole else f"{name}.cards"
        yield key, value
