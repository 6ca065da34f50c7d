"""`--game FILE`, and the game at the `play` prompt: where a command's defaults come from."""

from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING, Annotated, Any

import typer

from hfplan.report.console import warn

if TYPE_CHECKING:
    from hfplan.planning.stack_view import StackView
    from hfplan.session.game import Game

LEFT_OUT = ""  # TO, where a game lets a single place be given


@dataclass(frozen=True)
class InPlay:
    """A game as commands see it. The prompt passes one as the context's `obj`."""

    game: "Game"
    with_ship: bool = True

    def view(self, stack: str | None, craft: str | None) -> "StackView":
        from hfplan.planning.stack_view import find_view

        view = find_view(self.game, stack, craft)
        return view if self.with_ship else replace(view, ship=None)


def _use_game(ctx: typer.Context, path: Any) -> InPlay | None:
    """Open the game before any other option is read, so that it can give their defaults."""
    in_play: InPlay | None = ctx.obj
    if path is not None:
        from hfplan.session.game import read_game  # only a game needs the whole engine

        in_play = InPlay(read_game(path))
        for notice in in_play.game.notices:
            warn(notice)
    if in_play is None:
        return None

    def view() -> "StackView":
        return in_play.view(ctx.params.get("stack"), ctx.params.get("craft"))

    def year() -> list[str] | int | None:
        if not ctx.params.get("best", True):  # `ship` takes a year only with --best
            return None
        several = any(each.name == "year" and each.multiple for each in ctx.command.params)
        return [str(view().year)] if several else view().year

    def default(key: str) -> Any:
        """The game's default for an option, if the question is about a ship's routes."""
        params = ctx.params
        no_route = params.get("landing") or params.get("net_thrust") or not params.get("best", True)
        option = next(each for each in ctx.command.params if each.name == key)
        return option.default if no_route else in_play.game.defaults[key]

    ctx.default_map = {
        "origin": lambda: view().place,
        "destination": LEFT_OUT,
        "at": lambda: view().place,
        "year": year,
        **{key: partial(default, key) for key in in_play.game.defaults},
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
