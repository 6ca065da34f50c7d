"""`set`: makes the position match the table, whatever the rules say."""

import re
import tomllib
from collections.abc import Sequence
from contextlib import nullcontext, suppress
from dataclasses import replace
from itertools import groupby
from typing import Any, Self

from pydantic import ValidationError

from hfplan.engine.action import Action, split_list
from hfplan.engine.cards import patent
from hfplan.engine.core.decks import pick_up
from hfplan.engine.draft import Draft
from hfplan.engine.plan.position import THE_REST, UNKNOWN, load_position
from hfplan.engine.plan.removals import entry_name, removals
from hfplan.engine.plan.save import position
from hfplan.engine.plan.tables import GameTable, PlanTable, plan_model, role_key
from hfplan.engine.state import Stack, State
from hfplan.files.documents import explain
from hfplan.files.errors import InputError
from hfplan.files.names import NameIndex, fold
from hfplan.files.toml_lines import key_name
from hfplan.ship.build import find_card
from hfplan.ship.strip import show_mass

_ASSIGNMENT = re.compile(
    r"([\w.'\u2019 -]+?)\s*=\s*(\S.*)"
    r"|([\w.]+(?:-[\w.]+)*(?: \d+\.[a-z_]+)?)\s+(?:to\s+)?([^\s=].*)",
    re.DOTALL,
)
# "aqua += 2", "aqua+2" and "outpost 1 - nasa". A hyphen inside a name is no sign.
_SIGNED = re.compile(
    r"([\w.'\u2019 ]+?)\s*([+-])\s*=(.+)|([\w.]+(?: \d+[\w.]*)?)\s*(\+|(?<=\s)-|-(?=\d))(.+)",
    re.DOTALL,
)
_SIGN = re.compile(r"(?:^|(?<=[\s,]))([+-])")
_IMPLIED = {"colonies": "factories", "factories": "claims"}
_MEND = 'Write it like "set aqua = 5" or "set rocket.at = ceres; rocket.wet = 8".'
_RIVALS = {"wet": "tanks", "tanks": "wet"}


class Set(Action):
    """Override any key of the position. + and - add and remove, and ";" parts several."""

    verb = "set"
    changes: tuple[tuple[str, str], ...]

    @classmethod
    def usage(cls) -> str:
        return "set [PLAYER.]KEY = VALUE; ..."

    @classmethod
    def read(cls, text: str, state: State) -> Self:
        changes = []
        for part in text.strip().rstrip(";").split(";"):
            if signed := _SIGNED.fullmatch(part.strip()):
                key, sign, amount = filter(None, signed.groups())
                part = f"{key} = {sign}{amount.strip()}"
            found = _ASSIGNMENT.fullmatch(part.strip())
            if not found or not fold(found[1] or found[3]):
                raise InputError('"set" needs a key and a value', mend=_MEND)
            changes.append((found[1] or found[3], found[2] or found[4]))
        return cls(changes=tuple(changes))

    def __str__(self) -> str:
        return "set " + "; ".join(f"{key} = {value}" for key, value in self.changes)

    @property
    def newcomers(self) -> list[str]:
        """The players who are given a seat, by "players + bob"."""
        given = [value for key, value in self.changes if _parts(key) == ["players"]]
        if not all(value.startswith("+") for value in given):
            raise InputError("players can only be added", mend='Write "set players + bob".')
        return [name for value in given for name in split_list(value[1:])]

    def apply(self, draft: Draft) -> None:
        before = draft.state
        if self.newcomers:
            _assign(draft, [], self.newcomers)
        others = (change for change in self.changes if _parts(change[0]) != ["players"])
        for signed, changes in groupby(others, key=lambda change: is_signed(change[1])):
            if not signed:
                _assign(draft, [(key, _value(text)) for key, text in changes])
                continue
            for key, text in changes:
                parts = _SIGN.split(text)[1:]
                for sign, amount in zip(parts[::2], parts[1::2], strict=True):
                    _add_or_remove(draft, key, sign == "+", _value(amount.strip(", ")))
        for sentence in removals(before, draft.state):
            draft.note(sentence)


def is_signed(value: str) -> bool:
    """Whether a value adds to what is there, or takes from it."""
    return value.startswith(("+", "-"))


def _assign(draft: Draft, changes: list[tuple[str, Any]], newcomers: Sequence[str] = ()) -> None:
    for key, value in changes:
        _gather_cards(draft, key, value)
    data = position(draft.state)
    data.update(first=draft.state.first, to_play=draft.me)
    data["player"] += [{"name": name} for name in newcomers]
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


def _add_or_remove(draft: Draft, key: str, adds: bool, amount: Any) -> None:
    state, parts = draft.state, _parts(key)
    if amount is None:
        mend = 'Write it like "set aqua +2" or "set hand - dumbo".'
        raise InputError(f'"{key}" needs something to add or remove', mend=mend)
    if parts[-1].isdigit() or parts[-1] in map(role_key, state.rules.role_table.values()):
        parts.append("cards")
    *path, name = parts
    data = position(state)
    table, _ = _find(state, data, ".".join(parts))
    stack = _stack_of(state, data, table)

    def beside(other: str) -> str:
        return ".".join([*path, other])

    if type(amount) is int and not isinstance(table.get(name), list):
        change = amount if adds else -amount
        if stack and name in _RIVALS:  # either is so many tanks (F3b)
            wet = stack.strip.add_mass(stack.wet_mass, change)
            return _assign(draft, [(beside("wet"), show_mass(wet))])
        held = stack.dry if stack and name == "dry" else table.get(name, 0)
        if type(held) is not int or held + change < 0:
            cause = f"{name} is {held}, so {amount} cannot be {'added' if adds else 'removed'}"
            raise InputError(cause, mend=f'Give the whole value: "set {key} = ...".')
        changes: list[tuple[str, Any]] = [(beside(name), held + change)]
    else:
        items, held = amount if isinstance(amount, list) else [amount], table.get(name, [])
        if not isinstance(held, list):
            cause = f"{name} is no list, and only a whole number can be added to a number"
            raise InputError(cause, mend=f'Give the whole value: "set {key} = ...".')
        gone = [] if adds else [_take(state, held, str(item), key) for item in items]
        changes = [(beside(name), [*held, *items] if adds else held)]
        if gone and name in _IMPLIED:  # the factory under a dome stays, and the claim under a cube
            changes.append((beside(_IMPLIED[name]), [*table.get(_IMPLIED[name], ()), *gone]))
    if not stack:
        return _assign(draft, changes)
    # A stack keeps its unnamed mass, and its wet chit follows the dry one (F2b).
    _assign(draft, [(beside("wet"), None), (beside("dry"), None), *changes])
    changed = draft.current(stack)
    if name != "dry":
        changed = replace(changed, ballast=stack.ballast)
    wet_now = stack.wet and stack.strip.add_mass(stack.wet, changed.dry - stack.dry)
    return draft.put(replace(changed, wet=wet_now, grade=stack.grade))


def _take(state: State, held: list[Any], text: str, key: str) -> Any:
    """Remove from the list the entry that the text names, and return it."""
    names = {entry: entry_name(state, str(entry)) for entry in held}
    spellings = [(each, entry) for entry, name in names.items() for each in (name, str(entry))]
    index = NameIndex("entry", spellings, names.__getitem__)
    if not index.matches(text):
        mend = f"It holds {', '.join(names.values()) or 'nothing'}."
        raise InputError(f'"{text}" is not in {key}', mend=mend)
    return held.pop(held.index(index.find(text)))


def _stack_of(state: State, data: dict[str, Any], table: dict[str, Any]) -> Stack | None:
    """The stack that a table of the position describes, if it describes one."""
    for player in data["player"]:
        for role in state.rules.role_table.values():
            held = player.get(role_key(role))
            if any(each is table for each in (held if isinstance(held, list) else [held])):
                name = f"{role.name} {table['number']}" if role.numbered else role.name
                return state.stacks.get((player["name"], name))
    return None


def _parts(key: str) -> list[str]:
    return [key_name(part) for part in re.split(r"(?:['\u2019]s\b|[.\s])+", key) if fold(part)]


def _value(text: str) -> Any:
    """Read a value as TOML, or else as words or a list of them."""
    with suppress(ValueError, RecursionError):
        return tomllib.loads(f"value = {text}")["value"]
    items = split_list(text)
    if [item.lower() for item in items] in (["none"], []):
        return None
    return items if len(items) > 1 else items[0]


def _find(state: State, data: dict[str, Any], key: str) -> tuple[dict[str, Any], str]:
    """The table that holds a dotted key, made if need be, and the key's last part."""
    parts = _parts(key)
    seats = {key_name(table["name"]): table for table in data["player"]}
    rules = state.rules
    of_the_game = {
        name for keys in rules.position_keys() if keys.game for name in keys.game.model_fields
    }
    if parts[0] in seats and parts[1:]:
        table = seats[parts.pop(0)]
    elif parts[0] in PlanTable.model_fields or parts[0] == "player":
        mend = "It holds for the whole game, so write it at the top of the file."
        raise InputError(f'"{parts[0]}" cannot be set', mend=mend)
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
    """Take the cards that are being set somewhere from wherever else they were."""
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
