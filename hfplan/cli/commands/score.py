"""`hfplan score`."""

from pathlib import Path
from typing import Annotated

import typer

from hfplan.cli.options.common import Json, answer_no
from hfplan.report.console import show, show_json


def command(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A plan, or just a position.")],
    json: Json = False,
) -> None:
    """Itemise each player's victory points at the end of a plan.

    Example: hfplan score examples/whole-game.toml
    """
    from hfplan.api.scores import score
    from hfplan.report.score import score_json, score_lines

    verdict = score(file).verdict
    if json:
        show_json(score_json(verdict))
    else:
        show(*score_lines(verdict))
    if not verdict.legal:
        raise answer_no()
