"""Writes a plan as a player would have typed it."""

from collections.abc import Iterator
from typing import Any

import tomli_w

from hfplan.engine.plan.position import LONE_PLAYER
from hfplan.engine.plan.read import PlanFile
from hfplan.engine.plan.save import position
from hfplan.engine.plan.tables import VERSION
from hfplan.engine.state import State
from hfplan.rulebook.editions import HF4

_WIDTH = 80


def plan_text(plan: PlanFile, comment: str = "") -> str:
    """The plan's file. `PlanFile(state)` is a saved position."""
    rules, data = plan.start.rules, written_position(plan.start, plan.lone_player)
    header = {
        "version": VERSION,
        "rules": rules.edition.name != HF4.name and rules.edition.name,
        "modules": [int(name) if name.isdigit() else name for name in rules.modules],
        "house": sorted(rules.house),
        "map": plan.map != rules.edition.board and plan.map,
        "card_files": list(plan.card_files),
        "box": plan.box,
        "setup": plan.setup,
    }
    turns = [
        {key: value for key, value in (("year", turn.year), ("player", turn.player)) if value}
        | {"do": [str(action) for action in turn.actions]}
        for turn in plan.turns
    ]
    data = data if plan.seed is None else {"seed": plan.seed} | data
    whole = header | data | {"turn": turns}
    whole = {key: value for key, value in whole.items() if value or key in data}
    remarks = [f"# {line}".rstrip() for line in comment.splitlines()]
    return "".join(f"{remark}\n" for remark in remarks) + table_text(whole)


def written_position(state: State, lone_player: str | None) -> dict[str, Any]:
    """The position in its short forms, with a lone player's keys at the top."""
    data = position(state)
    for player in data["player"]:
        _shorten(player, state.rules.edition.crew_starts_in_leo)
    players = data.pop("player")
    if lone_player:
        data |= players.pop(0)
        if data["name"] == LONE_PLAYER and not players:
            del data["name"]
    return data | ({"player": players} if players else {})


def table_text(table: dict[str, Any]) -> str:
    """Data as TOML, with no inline tables."""
    return "\n".join(_table(table, ())) + "\n"


def _shorten(player: dict[str, Any], crew_starts_in_leo: bool) -> None:
    if set(player.get("leo", {})) == {"cards"}:
        player["leo"] = player["leo"]["cards"]
        if crew_starts_in_leo and player["leo"] == [player.get("crew")]:
            del player["leo"]


def _table(table: dict[str, Any], path: tuple[str, ...]) -> Iterator[str]:
    """The lines of a table: plain keys first, as TOML requires, then the tables within."""
    within = {key: value for key, value in table.items() if _holds_tables(value)}
    for key, value in table.items():
        if key not in within:
            yield _entry(key, value)
    for key, value in within.items():
        name = ".".join((*path, _key(key)))
        for inner in value if isinstance(value, list) else [value]:
            yield f"\n[[{name}]]" if isinstance(value, list) else f"\n[{name}]"
            yield from _table(inner, (*path, _key(key)))


def _holds_tables(value: Any) -> bool:
    return isinstance(value[0] if isinstance(value, list) and value else value, dict)


def _key(key: str) -> str:
    return tomli_w.dumps({key: 0}).rpartition(" = ")[0]


def _entry(key: str, value: Any) -> str:
    """One key and its value. A list stays on one line if it fits, unless it is of actions."""
    long = tomli_w.dumps({key: value}).rstrip()
    if not isinstance(value, list) or (key == "do" and len(value) > 1):
        return long
    items = (tomli_w.dumps({"v": item}).rstrip().removeprefix("v = ") for item in value)
    short = f"{_key(key)} = [{', '.join(items)}]"
    return short if len(short) <= _WIDTH or len(value) == 1 else long
