"""A plan saved as a file or as a picture. Each imports what it needs only when it is asked for."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from hfplan.planning.plans.plan import Plan
from hfplan.report.moves import sentence
from hfplan.report.prose import Line


def save_plan(
    path: str,
    plan: Plan,
    heading: str,
    map_: str | None = None,
    card_files: Sequence[str] = (),
    *,
    force: bool = False,
) -> None:
    """Write the plan for `check`. It names the other files that it needs from its own folder."""
    from hfplan.board.maps import built_in_name
    from hfplan.engine.plan.write import plan_text
    from hfplan.files.output import save_text
    from hfplan.files.paths import relative_name
    from hfplan.planning.plans.saving import plan_file

    file = plan_file(plan, map_, card_files)
    file = replace(
        file,
        map=map_ and (built_in_name(map_) or relative_name(map_, path)),
        card_files=tuple(relative_name(each, path) for each in card_files),
        box=file.box and relative_name(file.box, path),
    )
    comment = "".join(c if c.isprintable() or c == "\n" else " " for c in heading)
    save_text(path, plan_text(file, comment), force=force)


def save_picture(
    path: str, plan: Plan, heading: str, years: Iterable[tuple[int, Line, list[Line]]]
) -> None:
    """Draw the plan. `years` has each year with its heading and instructions."""
    from hfplan.report.pictures import save_route_picture

    sentences = {year: list(map(sentence, lines)) or [title.text] for year, title, lines in years}
    flights = [move.flight for move in plan.moves]
    save_route_picture(path, plan.trip.board, flights, heading, sentences)
