"""`hfplan future`."""

from typing import Annotated

import typer

from hfplan.api.request import TripRequest
from hfplan.cli.options.common import Json, answer_no
from hfplan.cli.options.game import GameOption
from hfplan.cli.options.trip import PREFERENCES
from hfplan.files.errors import InputError
from hfplan.report.console import show, show_json


def command(
    game: GameOption = None,
    prefer: Annotated[
        str | None,
        typer.Option(metavar=PREFERENCES, help="What matters most; balanced by default."),
    ] = None,
    as_json: Json = False,
) -> None:
    """Rank the Futures that you hold by years and Aqua, and say what each still lacks.

    Example: hfplan future --game examples/futures-held.toml
    """
    from hfplan.api.futures import rank_futures
    from hfplan.report.futures import ranking_json, ranking_lines
    from hfplan.report.progress import ProgressBar

    if game is None:
        raise InputError("Futures are ranked for a game", mend="Give it with --game FILE.")
    state, progress = game.game.state, ProgressBar()
    try:
        results = rank_futures(state, TripRequest(prefer=prefer), progress)
    finally:
        progress.wipe()
    if as_json:
        show_json(ranking_json(results))
    else:
        show(*ranking_lines(state, results))
    if not any(each.plan for each in results):
        raise answer_no()
