"""`hfplan worth`."""

from typing import Annotated

import typer

from hfplan.cli.options import completion
from hfplan.cli.options.common import Json
from hfplan.cli.options.groups import grouped
from hfplan.cli.options.position import PositionOptions
from hfplan.report.console import show, show_json


@grouped
def command(
    lots: Annotated[
        list[str],
        typer.Argument(
            metavar="CARD...",
            help="On auction; with commas between.",
            autocompletion=completion.cards,
        ),
    ],
    position: PositionOptions,
    as_json: Json = False,
) -> None:
    """What a card would change in your best mission, and the most that is worth bidding.

    Example: hfplan worth cvd molding --card "hall, cascade photo, tungsten, nasa" --aqua 9
    """
    from hfplan.api.advice import worth
    from hfplan.report.progress import ProgressBar
    from hfplan.report.worth import appraisal_json, appraisal_lines

    state, progress = position.state(), ProgressBar("hands")
    try:
        appraisal = worth([" ".join(lots)], state, progress)
    finally:
        progress.wipe()
    if as_json:
        show_json(appraisal_json(appraisal))
    else:
        show(*appraisal_lines(appraisal))
