"""`set`: makes the position match the table, whatever the rules say."""

import re
import tomllib
from contextlib import nullcontext, suppress
from dataclasses import dataclass
from typing import Any, Self

from pydantic import ValidationError

from hfplan.engine.action import Action, split_list
from hfplan.engine.cards import patent
from hfplan.engine.core.decks import pick_up
from hfplan.engine.draft import Draft
from hfplan.engine.plan.position import THE_REST, UNKNOWN, load_position
from hfplan.engine.plan.save import position
from hfplan.engine.plan.tables import GameTable, PlanTable, plan_model, role_key
from hfplan.engine.state import State
from hfplan.files.documents import explain
from hfplan.files.errors import InputError
from hfplan.files.names import fold
from hfplan.files.toml_lines import key_name
from hfplan.ship.build import find_card

_ASSIGNMENT = re.compile(
    r"([\w.'\u2019 -]+?)\s*=\s*(\S.*)|([\w.]+)\s+(?:to\s+)?([^\s=].*)", re.DOTALL
)
_MEND = 'Write it like "set aqua = 5" or "set rocket.at = ceres; rocket.wet = 8".'
_RIVALS = {"wet": "tanks", "tanks": "wet"}


@dataclass(frozen=True, kw_only=True)
class Set(Action):
    """Override any key of the position. "none" removes it, and ";" parts several."""

    verb = "set"
    changes: tuple[tuple[str, str], ...]

    @classmethod
    def usage(cls) -> str:
        return "set [PLAYER.]KEY = VALUE; ..."

    @classmethod
    def read(cls, text: str, state: State) -> Self:
        changes = []
        for part in text.strip().rstrip(";").split(";"):
            found = _ASSIGNMENT.fullmatch(part.strip())
            if not found or not fold(found[1] or found[3]):
                raise InputError('"set" needs a key and a value', mend=_MEND)
            changes.append((found[1] or found[3], found[2] or found[4]))
        return cls(changes=tuple(changes))

    def __str__(self) -> str:
        return "set " + "; ".join(f"{key} = {value}" for key, value in self.changes)

    def apply(self, draft: Draft) -> None:
        changes = [(key, _value(text)) for key, text in self.changes]
        for key, value in changes:
            _gather_cards(draft, key, value)
        data = position(draft.state) | {"first": draft.state.first, "to_play": draft.me}
        for key, value in changes:
            table, name = _find(draft.state, data, key)
            table.pop(_RIVALS.get(name, ""), None)
            table.pop(name, None)
            if value is not None:
                table[name] = value
        try:
            plan = plan_model(draft.rules).model_validate(data)
        except ValidationError as error:
            raise explain(error) from None
        draft.state = load_position(draft.rules, plan, lambda *_: nullcontext())


def _value(text: str) -> Any:
    """TOML if it is that; or else words, or a list of them."""
    with suppress(ValueError, RecursionError):
        return tomllib.loads(f"value = {text}")["value"]
    items = split_list(text)
    if [item.lower() for item in items] in (["none"], []):
        return None
    return items if len(items) > 1 else items[0]


def _find(state: State, data: dict[str, Any], key: str) -> tuple[dict[str, Any], str]:
    """The table that holds a dotted key, made if need be, and the key's last part."""
    parts = [key_name(part) for part in re.split(r"(?:['\u2019]s\b|[.\s])+", key) if fold(part)]
    seats = {key_name(table["name"]): table for table in data["player"]}
    rules = state.rules
    of_the_game = {
        name for keys in rules.position_keys() if keys.game for name in keys.game.model_fields
    }
    if parts[0] in seats and parts[1:]:
        table = seats[parts.pop(0)]
    elif parts[0] in PlanTable.model_fields or parts[0] == "player":
        raise InputError(f'"{parts[0]}" cannot be set', mend="It is fixed for the whole plan.")
    elif parts[0] in GameTable.model_fields or parts[0] in of_the_game:
        table = data
    else:
        table = seats[key_name(state.active)]
    if parts == ["name"]:
        raise InputError("a player's name cannot be set", mend="Change it in the position.")
    numbered = {role_key(role) for role in rules.role_table.values() if role.numbered}
    while len(parts) > 1:
        part = parts.pop(0)
        if part in numbered:
            number = int(parts.pop(0)) if re.fullmatch("[0-9]{1,2}", parts[0]) else 1
            held = table.setdefault(part, [])
            if not any(each.get("number") == number for each in held):
                held.append({"number": number})
            table = next(each for each in held if each.get("number") == number)
            if not parts:  # the stack itself: a value gives its cards, and "none" empties it
                for name in set(table) - {"number", "at"}:
                    del table[name]
                return table, "cards"
        elif not isinstance(table := table.setdefault(part, {}), dict):
            raise InputError(f'"{part}" has no keys of its own', mend=_MEND)
    return table, parts[0]


def _gather_cards(draft: Draft, key: str, value: Any) -> None:
    """Cards that are being set somewhere leave wherever else they were."""
    data = position(draft.state)
    table, name = _find(draft.state, data, key)
    holds_cards = name in ("cards", "hand", *map(role_key, draft.rules.role_table.values()))
    if not (holds_cards or table is data.get("decks")):
        return

    def cards(given: Any) -> list[Any]:
        given = given.get("cards") if isinstance(given, dict) else given
        texts = given if isinstance(given, list) else [given]
        named = (t for t in texts if isinstance(t, str) and t not in (UNKNOWN, THE_REST))
        return [find_card(text, draft.rules.catalogue) for text in named]

    staying = set(map(patent, cards(table.get(name))))
    for card in cards(value):
        if patent(card) not in staying and card.deck != "bare":
            pick_up(draft, card)
