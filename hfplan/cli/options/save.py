"""The options for saving an answer as a plan."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated

import typer

from hfplan.files.errors import InputError

if TYPE_CHECKING:
    from hfplan.planning.plans.plan import Plan


@dataclass(frozen=True)
class SaveOptions:
    """Whether to save an answer as a plan, and where."""

    plan_file: Annotated[
        str | None, typer.Option("--save-plan", metavar="FILE", help="Write it for `hfplan check`.")
    ] = None
    force: Annotated[bool, typer.Option("--force", help="Let --save-plan replace a file.")] = False

    def __post_init__(self) -> None:
        if self.force and not self.plan_file:
            raise InputError("--force is for --save-plan", mend="Add --save-plan FILE.")

    def checked_path(self) -> str | None:
        """The file to save to. Call it once the inputs are read, to refuse it before any search."""
        if self.plan_file:
            from hfplan.files.output import check_save

            check_save(self.plan_file, force=self.force)
        return self.plan_file

    def save(
        self, plan: "Plan", heading: str, map_: str | None, card_files: Sequence[str] = ()
    ) -> None:
        """Write the plan, if a file was named."""
        if self.plan_file:
            from hfplan.report.plan_files import save_plan

            save_plan(self.plan_file, plan, heading, map_, card_files, force=self.force)
