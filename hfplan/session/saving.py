"""A game's file as `play` writes it: the player's text, and then the `[saved]` table."""

import tomllib
from dataclasses import dataclass
from functools import partial
from typing import Any

from hfplan.engine.plan.checkpoint import digest
from hfplan.engine.plan.migration import respelt
from hfplan.engine.plan.tables import VERSION
from hfplan.engine.plan.write import table_text, written_position
from hfplan.session.game import Game
from hfplan.session.text import editable, with_action, with_turn

_HEADING = "# hfplan play rewrites this table. Edit the position in it, or the turns above."


@dataclass(frozen=True)
class GameText:
    body: str  # all but the [saved] table

    @classmethod
    def of(cls, game: Game) -> "GameText":
        """The text that a game was read from, migrated if it is in an older format."""
        plan = game.plan
        assert plan.source
        respell = partial(respelt, rules=game.state.rules) if plan.version < VERSION else None
        return cls(editable(plan.source.lines.text.replace(_HEADING, ""), respell))

    def after(self, before: Game, game: Game) -> "GameText":
        """The text with the action added that led from one game to the other."""
        turn = game.plan.turns[-1]
        action = str(turn.actions[-1])
        if before.turn_is_open:
            return GameText(with_action(self.body, action))
        return GameText(with_turn(self.body, before.state.year, turn.player, action))

    def whole(self, game: Game, **more: Any) -> str:
        """The file's text. `more` has further keys for the `[saved]` table."""
        positions = {each.point: each.position for each in game.restored}
        if game.plan.turns:
            positions[game.plan.last_point] = written_position(game.reached, game.plan.lone_player)
        data = tomllib.loads(self.body)
        held = [
            {"after_turn": point.turns, "after_action": point.actions}
            | {"digest": digest(data, point), **position}
            for point, position in positions.items()
        ]
        saved = {**game.defaults, "faults": len(game.faults), **more, "position": held}
        saved = {key: value for key, value in saved.items() if value}
        table = table_text({"saved": saved}).replace("[saved]", f"[saved]  {_HEADING}", 1)
        return self.body.rstrip() + "\n" + (table if saved else "")
