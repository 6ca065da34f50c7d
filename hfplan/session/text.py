"""Edits the text of a game, leaving all else as the player wrote it."""

import re
from collections.abc import Callable
from typing import Any

import tomlkit
from tomlkit.items import AoT

from hfplan.engine.plan.tables import VERSION
from hfplan.engine.plan.write import table_text
from hfplan.files.toml_lines import comments, key_name

_TURN = "\n[[turn]]\n"


def editable(text: str, respell: Callable[[str], str] | None = None) -> str:
    """The text in today's format, with `[[turn]]` tables and without its `[saved]` table.

    `respell` turns an action of the text's format version into today's.
    """
    document = tomlkit.parse(text)
    if saved := _key(document, "saved"):
        del document[saved]
    turns = _key(document, "turn") or "turn"
    rewritten: list[Any] = []
    if turns in document and (turns != "turn" or not isinstance(document[turns], AoT)):
        rewritten = _as_list(document.pop(turns).unwrap())
    if respell:
        for turn in [*document.get("turn", ()), *rewritten]:
            _respell(turn, respell)
    if version := _key(document, "version"):
        document[version] = VERSION
    edited = tomlkit.dumps(document).rstrip() + "\n"
    if not version:  # it goes below any comments at the top
        edited = re.sub(r"\A(#.*\n)*", rf"\g<0>version = {VERSION}\n", edited)
    if rewritten:
        edited += table_text({"turn": rewritten})
    # Comments inside a table that has gone are still the player's.
    kept = set(comments(edited))
    return edited + "".join(f"{each}\n" for each in comments(text) if each not in kept)


def with_turn(text: str, year: int, player: str | None, action: str) -> str:
    """The text with a new turn, of one action so far."""
    turn = {"year": year, **({"player": player} if player else {}), "do": []}
    return with_action(text.rstrip() + "\n" + table_text({"turn": [turn]}), action)


def with_action(text: str, action: str) -> str:
    """The text with one more action in its last turn."""
    start = max(text.rfind(_TURN), 0)  # tomlkit is slow, so it is spared the earlier turns
    document: Any = tomlkit.parse(text[start:])
    turn = document["turn"][-1]
    key = _key(turn, "do") or "do"
    if not isinstance(turn.get(key), list):
        turn[key] = _as_list(turn.get(key, []))
    turn[key].append(action)
    turn[key].multiline(True)
    return text[:start] + tomlkit.dumps(document)


def _respell(turn: Any, respell: Callable[[str], str]) -> None:
    key = _key(turn, "do") or "do"
    actions = turn.get(key, [])
    if isinstance(actions, str):
        turn[key] = respell(actions)
        return
    for place, line in enumerate(list(actions)):
        if respell(line) != line:
            actions[place] = respell(line)


def _key(table: Any, name: str) -> str | None:
    """The key as this table spells it."""
    return next((key for key in table if key_name(key) == name), None)


def _as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]
