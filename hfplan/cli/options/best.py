"""`hfplan ship --best`."""

from dataclasses import dataclass, replace
from typing import Annotated

import typer

from hfplan.cli.options.common import answer_no
from hfplan.cli.options.ship import ShipOptions
from hfplan.files.errors import InputError
from hfplan.report.console import show, show_json

_FIXED_BY_THE_STACK = {
    "thrusters": "--thruster",
    "dry": "--dry",
    "wet": "--wet",
    "grade": "--grade",
}
_NOT_A_HAND = {"ship_file": "--ship", "craft": "--as", "glitched": "--glitched"}


@dataclass(frozen=True)
class BestOptions:
    """The options of `ship --best`, which ranks the stacks of a hand."""

    best: Annotated[
        tuple[str, str] | None,
        typer.Option(
            metavar="FROM TO", help="Rank the stacks that the cards can build for a trip."
        ),
    ] = None
    must: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="With --best: a card that must go along. Repeatable."),
    ] = None
    back: Annotated[bool, typer.Option("--return", help="With --best: come back too.")] = False
    prefer: Annotated[
        str | None,
        typer.Option(
            metavar="balanced|fuel|turns|safety", help="With --best: fuel is the least Aqua."
        ),
    ] = None
    year: Annotated[
        int | None, typer.Option(min=1, max=999, metavar="N", help="With --best: the first year.")
    ] = None
    max_turns: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="With --best: 24 by default.")
    ] = None

    def refuse_unused(self, options: ShipOptions) -> None:
        """Refuse these options without --best, apart from the year that a game fills in."""
        if any(vars(replace(self, year=None) if options.game else self).values()):
            cause = "--must, --return, --prefer, --year and --max-turns are for a ranking"
            raise InputError(cause, mend="Add --best FROM TO.")

    def answer(self, options: ShipOptions, as_json: bool) -> None:
        from hfplan.api.request import TripRequest
        from hfplan.api.stacks import best_stacks
        from hfplan.report.best_stack import ranking_json, ranking_lines
        from hfplan.report.notes import note_lines
        from hfplan.report.progress import ProgressBar
        from hfplan.report.routes import title

        assert self.best
        _refuse_figures(options)
        progress = ProgressBar()
        try:
            found = best_stacks(
                *self.best,
                replace(options, cards=None, cargo=None, tanks=None).setting(),
                options.cards or (),
                TripRequest(self.year, self.max_turns, prefer=self.prefer),
                must=self.must or (),
                cargo=options.cargo or 0,
                tanks=options.tanks or 0,
                back=self.back,
                view=options.view(),
                progress=progress,
            )
        finally:
            progress.wipe()
        ranking = found.ranking
        if as_json:
            show_json({**ranking_json(ranking), "notes": list(found.notes)})
        else:
            way = title(found.trip, found.destinations) + (" and back" if found.back else "")
            show(*ranking_lines(ranking, way), *note_lines(found.notes, ranking.complete))
        if not ranking.stacks:
            raise answer_no()


def _refuse_figures(options: ShipOptions) -> None:
    for field, flag in (_FIXED_BY_THE_STACK | _NOT_A_HAND).items():
        if getattr(options, field):
            mend = "Leave it out, and name the cards of your hand with --card."
            raise InputError(f"{flag} cannot be used with --best", mend=mend)
