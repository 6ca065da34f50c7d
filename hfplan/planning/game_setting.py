"""`set` as it is typed at the table, made into the `set` of a plan."""

from dataclasses import replace

from hfplan.engine.plan.override import Set
from hfplan.engine.plan.tables import StackTable, role_key
from hfplan.engine.state import State
from hfplan.engine.step import attempt
from hfplan.files.toml_lines import key_name


def spelt_out(state: State, typed: Set, craft: str) -> Set:
    """A stack's key alone is the craft's, and another year begins with a fresh turn."""
    changes = tuple((_key(state, key, value, craft), value) for key, value in typed.changes)
    action = replace(typed, changes=changes)
    if attempt(state, action).state.year == state.year:
        return action
    spent = [
        *["this_turn"] * (state.turn != type(state.turn)()),
        *(f"{player}.moved" for player in dict.fromkeys(state.moved.values())),
        *(f"{player}.gave" for player in dict.fromkeys(state.given.values())),
        *(f"{s.owner}.{s.name}.travelled" for s in state.stacks.values() if s.travelled),
    ]
    return replace(typed, changes=(*((key, "none") for key in spent), *changes))


def _key(state: State, key: str, value: str, craft: str) -> str:
    name = key_name(key)
    if name in StackTable.model_fields:
        return f"{craft}.{name}"
    flying = [role_key(role) for role in state.rules.role_table.values() if role.craft]
    whole = value.strip().lower() == "none" or value.lstrip().startswith("{")
    return f"{name}.cards" if name in flying and not whole else key
