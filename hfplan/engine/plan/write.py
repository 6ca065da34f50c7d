"""Writes a plan as a player would have typed it."""

from collections.abc import Iterator
from typing import Any

import tomli_w

from hfplan.engine.plan.position import LONE_PLAYER
from hfplan.engine.plan.read import Plan
from hfplan.engine.plan.save import position
from hfplan.engine.plan.tables import VERSION
from hfplan.rulebook.editions import HF4

_WIDTH = 80


def plan_text(plan: Plan, comment: str = "") -> str:
    """The plan's file. `Plan(state)` is a saved position."""
    rules, data = plan.start.rules, position(plan.start)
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
    for player in data["player"]:
        _shorten(player, rules.crew_starts_in_leo)
    players = data.pop("player")
    if plan.lone_player:
        data |= players.pop(0)
        if data["name"] == LONE_PLAYER and not players:
            del data["name"]
    turns = [
        {key: value for key, value in (("year", turn.year), ("player", turn.player)) if value}
        | {"do": [str(action) for action in turn.actions]}
        for turn in plan.turns
    ]
    whole = header | data | {"player": players, "turn": turns}
    whole = {key: value for key, value in whole.items() if value or key in data}
    remarks = [f"# {line}".rstrip() for line in comment.splitlines()]
    return "\n".join([*remarks, *_table(whole, ())]) + "\n"


def _shorten(player: dict[str, Any], crew_starts_in_leo: bool) -> None:
    if set(player.get("leo", {})) == {"cards"}:
        player["leo"] = player["leo"]["cards"]
        if crew_starts_in_leo and player["leo"] == [player.get("crew")]:
            del player["leo"]


def _table(table: dict[str, Any], path: tuple[str, ...]) -> Iterator[str]:
    """Plain keys first, as TOML requires, then the tables within."""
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
    """A list goes on one line if it fits there. Several actions never do."""
    long = tomli_w.dumps({key: value}).rstrip()
    if not isinstance(value, list) or (key == "do" and len(value) > 1):
        return long
    items = (tomli_w.dumps({"v": item}).rstrip().removeprefix("v = ") for item in value)
    short = f"{_key(key)} = [{', '.join(items)}]"
    return short if len(short) <= _WIDTH or len(value) == 1 else long
