"""A plan saved as a file or as a picture. Each imports what it needs only when it is asked for."""

from collections.abc import Iterable, Sequence

from hfplan.planning.plans.plan import Plan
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
    """Write the plan for `check`. `map_` and `card_files` are those that it was made with."""
    from hfplan.files.output import save_text
    from hfplan.planning.plans.saving import file_text

    save_text(path, file_text(path, plan, heading, map_, card_files), force=force)


def save_picture(
    path: str,
    plan: Plan,
    heading: str,
    years: Iterable[tuple[int, Line, list[Line]]],
    remarks: Iterable[Line] = (),
) -> None:
    """Draw the plan. The heading, each year's lines and the remarks are those of the terminal."""
    from hfplan.report.pictures import save_plan_picture

    save_plan_picture(path, plan, heading, years, remarks)
