"""`hfplan advise`."""

from typing import Annotated

from hfplan.cli.options.common import Json, answer_no, option
from hfplan.cli.options.groups import grouped
from hfplan.cli.options.picture import PictureOptions
from hfplan.cli.options.position import PositionOptions
from hfplan.cli.options.save import SaveOptions
from hfplan.planning.plans.plan import Plan
from hfplan.report.console import show, show_json


@grouped
def command(
    position: PositionOptions,
    drawing: PictureOptions,
    saving: SaveOptions,
    number: Annotated[int | None, option("--option", "N", "Spell out this mission.")] = None,
    rows: Annotated[int, option("--rows", "N", "How many missions to list; 5 by default.")] = 5,
    as_json: Json = False,
) -> Plan | None:
    """What to do with this hand: the best next missions, and this turn's actions.

    Example: hfplan advise --card "hall, cascade photo, tungsten, cvd, nasa" --aqua 6 --year 8
    """
    from hfplan.api.advice import advise
    from hfplan.report.advice import advice_json, advice_lines, option_lines, title
    from hfplan.report.plan import year_blocks
    from hfplan.report.plan_files import save_picture
    from hfplan.report.progress import ProgressBar

    state, progress = position.state(), ProgressBar("stacks")
    saving.checked_path()
    try:
        advice = advise(state, rows=rows, progress=progress)
    finally:
        progress.wipe()
    chosen = advice.option(number) if number is not None else next(iter(advice.missions), None)
    if chosen:
        plan, heading = chosen.plan, title(state, chosen)
        drawing.draw(lambda path: save_picture(path, plan, heading, year_blocks(plan)))
        saving.save(plan, heading, *position.files)
    if as_json:
        show_json(advice_json(advice, chosen if number else None))
    else:
        show(*(option_lines(advice, chosen) if chosen and number else advice_lines(advice)))
    if not chosen:
        raise answer_no()
    # At the prompt, `next` follows the first row only if this turn belongs to it.
    return chosen.plan if number or advice.turn.mission else None
