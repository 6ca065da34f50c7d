"""`hfplan ship --best`."""

from dataclasses import dataclass, replace
from typing import Annotated

import typer

from hfplan.board.places import destination_ids, find_place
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
_NOT_A_HAND = {"ship_file": "--ship", "craft": "--as", "glitched": "--glitched", "game": "--game"}


@dataclass(frozen=True)
class BestOptions:
    """For a command under `@grouped`."""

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
        typer.Option(metavar="fuel|turns|safety", help="With --best: fuel is the least Aqua."),
    ] = None
    year: Annotated[
        int | None, typer.Option(min=1, max=999, metavar="N", help="With --best: the first year.")
    ] = None
    max_turns: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="With --best: 24 by default.")
    ] = None

    def refuse_unused(self, options: ShipOptions) -> None:
        """When there is no --best. A game gives a year unasked."""
        if any(vars(replace(self, year=None) if options.game else self).values()):
            cause = "--must, --return, --prefer, --year and --max-turns are for a ranking"
            raise InputError(cause, mend="Add --best FROM TO.")

    def answer(self, options: ShipOptions, as_json: bool) -> None:
        from hfplan.cli.options.trip import parse_preference
        from hfplan.planning.advice.best_stack import Hand, rank_stacks
        from hfplan.planning.missions.mission import Goal
        from hfplan.planning.routes.trip import DEFAULT_TURNS, Trip
        from hfplan.report.best_stack import ranking_json, ranking_lines
        from hfplan.report.notes import note_lines
        from hfplan.report.progress import ProgressBar
        from hfplan.report.routes import title
        from hfplan.ship.build import build_ship
        from hfplan.ship.edition_cards import check_in_box, stand_in_notes

        assert self.best
        _refuse_figures(options)
        loaded = replace(options, cards=None, cargo=None, tanks=None).load(optional=True)
        edition, box = loaded.situation.edition, loaded.situation.box
        if edition.cards == "spacecraft":
            cause = f"{edition.title} deals each player one spacecraft, so there is none to build"
            raise InputError(cause, mend='Ask "hfplan route" or "hfplan tour" about each card.')
        cards, must = (
            tuple(map(loaded.catalogue.find, n or ())) for n in (options.cards, self.must)
        )
        if box:
            for card in (*cards, *must):
                check_in_box(card, edition, box)
        hand = Hand(cards, must, options.cargo or 0, options.tanks or 0)
        origin = find_place(loaded.board, self.best[0]).id
        ends = destination_ids(loaded.board, self.best[1])
        goals = (Goal("arrive", "reach", ends), *[Goal("return", "reach", (origin,))] * self.back)
        turns = self.max_turns or DEFAULT_TURNS
        trip = Trip(loaded.board, build_ship(), origin, loaded.situation, self.year or 1, turns)
        prefer, progress = parse_preference(self.prefer or "fuel"), ProgressBar()
        try:
            ranking = rank_stacks(hand, trip, goals, loaded.catalogue, prefer, progress)
        finally:
            progress.wipe()
        notes = list(stand_in_notes(replace(trip.ship, cards=hand.all), loaded.catalogue, box))
        if as_json:
            show_json({**ranking_json(ranking), "notes": notes})
        else:
            way = title(trip, ends) + " and back" * self.back
            show(*ranking_lines(ranking, way), *note_lines(notes, ranking.complete))
        if not ranking.stacks:
            raise answer_no()


def _refuse_figures(options: ShipOptions) -> None:
    for field, flag in (_FIXED_BY_THE_STACK | _NOT_A_HAND).items():
        if getattr(options, field):
            mend = "Leave it out, and name the cards of your hand with --card."
            raise InputError(f"{flag} cannot be used with --best", mend=mend)
