"""`hfplan play`: a prompt that remembers the game between questions."""

from typing import Annotated

import typer

from hfplan.cli.options.common import Map
from hfplan.cli.options.ship import BoxFile, CardFiles

_Names = list[str] | None


def command(
    file: Annotated[
        str, typer.Argument(metavar="FILE", help="The game. A new one is made if need be.")
    ] = "game.toml",
    rules: Annotated[
        str | None, typer.Option("--rules", metavar="EDITION", help="The rulebook; hf4 by default.")
    ] = None,
    modules: Annotated[
        _Names, typer.Option("--module", metavar="NAME", help="A module in use. Repeatable.")
    ] = None,
    house: Annotated[
        _Names, typer.Option("--house", metavar="NAME", help="A house rule. Repeatable.")
    ] = None,
    crews: Annotated[
        _Names,
        typer.Option("--crew", metavar="NAME", help="Set up a whole game for it. Repeatable."),
    ] = None,
    seed: Annotated[
        int | None,
        typer.Option("--seed", metavar="N", min=0, help="Let hfplan deal the cards and roll."),
    ] = None,
    map_: Map = None,
    card_files: CardFiles = None,
    box: BoxFile = None,
) -> None:
    """Keep the game at a prompt: ask questions, make moves, undo.

    Each change is saved as a plan. The options are for a new game; a saved one knows its own.

    Example: hfplan play friday.toml
    """
    from hfplan.cli.prompt.keyboard import run_prompt
    from hfplan.files.lock import locked
    from hfplan.session.game import new_header
    from hfplan.session.session import Session

    header = new_header(
        file,
        rules,
        modules or (),
        house or (),
        map_,
        card_files or (),
        box,
        crews=crews or (),
        seed=seed,
    )
    with locked(file) as writable:
        status = run_prompt(Session(file, header, writable=writable))
    raise typer.Exit(status)
