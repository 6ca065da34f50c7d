"""The position that a saved game holds, so that a corrected rule cannot alter it.

A checkpoint stands after some action of the file, and carries a digest of all that leads up to
it. An edit to any of that changes the digest, so the checkpoint lapses and the edit takes effect.
"""

import hashlib
import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from hfplan.engine.state import State
from hfplan.files.toml_lines import key_name


class Point(NamedTuple):
    """A point in a plan: after so many turns have begun, and so many actions of the last."""

    turns: int
    actions: int


@dataclass(frozen=True)
class Checkpoint:
    point: Point
    position: Mapping[str, Any]  # as the file gives it
    load: Callable[[], State]  # needed only if the actions now lead somewhere else


def digest(data: Mapping[str, Any], point: Point) -> str | None:
    """Sum up a file's data as far as this point. None if the file does not get that far.

    Saved games depend on the result, so it must never change. Comments and layout do not count.
    """
    start = _plain_keys(data)
    turns = [_plain_keys(turn) for turn in _as_list(start.pop("turn", []))][: point.turns]
    for turn in turns:
        turn["do"] = _as_list(turn.get("do", []))
    last = turns[-1] if turns else {"do": []}
    if len(turns) < point.turns or len(last["do"]) < point.actions:
        return None
    last["do"] = last["do"][: point.actions]
    start = {key: value for key, value in start.items() if key not in ("version", "saved")}
    text = json.dumps([start, turns], sort_keys=True, default=str)
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def _plain_keys(table: Mapping[str, Any]) -> dict[str, Any]:
    return {key_name(key): value for key, value in table.items()}


def _as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]
