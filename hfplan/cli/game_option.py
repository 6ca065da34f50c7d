"""`--game FILE`, and the game at the `play` prompt: where a command's defaults come from."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Annotated, Any

import typer

if TYPE_CHECKING:
    from hfplan.planning.game import Game
    from hfplan.planning.game_ship import Seat
    from hfplan.planning.routes import Routes

LEFT_OUT = ""  # TO, where a game lets a single place be given


@dataclass(frozen=True)
class InPlay:
    """A game as commands see it. The prompt passes one as the context's `obj`."""

    game: "Game"
    # Takes the route that `next` will fly, or None after a plan that it cannot.
    follow: "Callable[[Routes | None, Seat], None] | None" = None
    with_ship: bool = True

    def seat(self, stack: str | None, craft: str | None) -> "Seat":
        from hfplan.planning.game_ship import find_seat

        seat = find_seat(self.game, stack, craft)
        return seat if self.with_ship else replace(seat, ship=None)


def _use_game(ctx: typer.Context, path: Any) -> InPlay | None:
    """Runs before any other option is read, so that those left out take the game's values."""
    in_play: InPlay | None = ctx.obj
    if path is not None:
        from hfplan.planning.game import read_game  # only a game needs the whole engine

        in_play = InPlay(read_game(path))
    if in_play is None:
        return None

    def seat() -> "Seat":
        return in_play.seat(ctx.params.get("stack"), ctx.params.get("craft"))

    def year() -> list[str] | int | None:
        if not ctx.params.get("best", True):  # `ship` takes a year only with --best
            return None
        several = any(each.name == "year" and each.multiple for each in ctx.command.params)
        return [str(seat().year)] if several else seat().year

    ctx.default_map = {
        "origin": lambda: seat().place,
        "destination": LEFT_OUT,
        "at": lambda: seat().place,
        "year": year,
    }
    return in_play


GameOption = Annotated[
    InPlay | None,
    typer.Option(
        "--game",
        metavar="FILE",
        help="A saved game: it gives the ship, its place, the year and the rest.",
        parser=str,
        callback=_use_game,
        is_eager=True,
    ),
]
