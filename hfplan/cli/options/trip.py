"""The options that bound a trip, shared by every command that searches."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated, cast, get_args

import typer

from hfplan.board.places import destination_ids, find_place
from hfplan.cli.options.completion import places
from hfplan.cli.options.game import LEFT_OUT
from hfplan.files.errors import InputError
from hfplan.files.names import one_of
from hfplan.planning.routes.search_result import Preference
from hfplan.planning.routes.trip import DEFAULT_TURNS, Trip, Visit
from hfplan.report.console import warn
from hfplan.search import backend
from hfplan.search.problem import MAX_TURNS
from hfplan.ship.loading import LoadedShip
from hfplan.ship.ship import Ship
from hfplan.ship.strip import parse_number

LAST_YEAR = 999


def _lone_place(ctx: typer.Context, destination: str) -> str:
    """With a game, a single place is where the ship goes. It has been read as FROM."""
    if destination != LEFT_OUT or not ctx.default_map or ctx.resilient_parsing:
        return destination
    source = ctx.get_parameter_source("origin")
    if source is None or source.name != "COMMANDLINE":
        raise InputError("no destination was given", mend=f'Name one: "{ctx.info_name} ceres".')
    destination = str(ctx.params["origin"])
    ctx.params["origin"] = ctx.lookup_default("origin")
    return destination


Origin = Annotated[
    str,
    typer.Argument(
        metavar="FROM", help="Where the ship is. With a game, leave it out.", autocompletion=places
    ),
]
Destination = Annotated[
    str,
    typer.Argument(
        metavar="TO",
        help="Where it goes. A body means the best of its sites.",
        callback=_lone_place,
        autocompletion=places,
    ),
]
Prefer = Annotated[
    str, typer.Option("--prefer", metavar="fuel|turns|safety", help="What matters most.")
]


@dataclass(frozen=True)
class TripOptions:
    """For a command under `@grouped`."""

    year: Annotated[
        int, typer.Option(min=1, max=LAST_YEAR, metavar="N", help="The year of the first turn.")
    ] = 1
    max_turns: Annotated[
        int | None,
        typer.Option(min=1, max=MAX_TURNS, metavar="N", help=f"{DEFAULT_TURNS} by default."),
    ] = None
    arrive_by: Annotated[
        int | None, typer.Option(min=1, metavar="YEAR", help="The last year in which to arrive.")
    ] = None
    max_hazards: Annotated[
        int | None, typer.Option(min=0, metavar="N", help="The most hazard rolls to accept.")
    ] = None
    min_odds: Annotated[
        str | None,
        typer.Option(metavar="ODDS", help="The least chance of arriving intact: 80%, 0.8 or 5/6."),
    ] = None
    via: Annotated[
        list[str] | None,
        typer.Option(
            metavar="PLACE", help="Pass through here. Repeatable, in order.", autocompletion=places
        ),
    ] = None
    avoid: Annotated[
        list[str] | None,
        typer.Option(metavar="PLACE", help="Never enter this. Repeatable.", autocompletion=places),
    ] = None
    reserve: Annotated[
        int, typer.Option(min=0, max=99, metavar="N", help="Fuel steps to have left on arrival.")
    ] = 0
    exact: Annotated[
        bool, typer.Option("--exact", help="Lift the bound on a Mag Sail's search. May be slow.")
    ] = False

    def trip(self, loaded: LoadedShip[Ship], origin: str) -> Trip:
        board = loaded.board
        if not backend.COMPILED:
            warn(
                "hfplan: using the Python reference search, which is exact but slow. "
                "Reinstall with a C compiler to get the fast one."
            )
        return Trip(
            board,
            loaded.ship,
            find_place(board, origin).id,
            loaded.situation,
            year=self.year,
            max_turns=self._turns(),
            max_hazards=self.max_hazards,
            min_odds=parse_odds(self.min_odds) if self.min_odds else Fraction(0),
            via=tuple(Visit(destination_ids(board, place)) for place in self.via or ()),
            avoid=frozenset(destination_ids(board, *self.avoid or ())),
            reserve=self.reserve,
            exact=self.exact,
        )

    def _turns(self) -> int:
        if self.arrive_by is None:
            return self.max_turns or DEFAULT_TURNS
        if self.arrive_by < self.year:
            cause = f"--arrive-by {self.arrive_by} is before the first turn, in year {self.year}"
            raise InputError(cause, mend="Give a later year, or an earlier --year.")
        return min(self.arrive_by - self.year + 1, self.max_turns or MAX_TURNS)


def parse_preference(text: str) -> Preference:
    return cast(Preference, one_of(text, get_args(Preference), "preference called"))


def parse_odds(text: str) -> Fraction:
    """`80%`, `0.8` or `5/6`. A plain number over 1 can only be a percentage."""
    mend = "Write a chance like 80%, 0.8 or 5/6."
    try:
        figure = parse_number(text.strip().removesuffix("%"))
    except InputError as error:
        raise InputError(error.cause, place="--min-odds", mend=mend) from None
    odds = figure / 100 if "%" in text or (figure > 1 and "/" not in text) else figure
    if odds > 1:
        raise InputError(f"{text} is more than certain", place="--min-odds", mend=mend)
    return odds
