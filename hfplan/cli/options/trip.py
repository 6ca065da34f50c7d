"""The options that bound a trip, shared by every command that searches."""

from dataclasses import dataclass
from typing import Annotated, get_args

import typer

from hfplan.api.request import (
    LAST_YEAR,
    MAX_RESERVE,
    TripRequest,
)
from hfplan.cli.options.completion import places
from hfplan.cli.options.game import LEFT_OUT
from hfplan.files.errors import InputError
from hfplan.planning.plans.preference import Preference
from hfplan.planning.routes.trip import DEFAULT_TURNS
from hfplan.report.console import warn
from hfplan.search import backend
from hfplan.search.problem import MAX_TURNS


def _lone_place(ctx: typer.Context, destination: str) -> str:
    """With a game, take a single place as TO, although it was read as FROM."""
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
Option = Annotated[
    int | None, typer.Option(min=1, metavar="N", help="Spell out this row of the trade-offs.")
]
Verbose = Annotated[bool, typer.Option("--verbose", help="Give every sum, space and roll.")]
PREFERENCES = "|".join(get_args(Preference))


@dataclass(frozen=True)
class TripOptions:
    """The fields of a `TripRequest`, as options for a command under `@grouped`."""

    prefer: Annotated[
        str, typer.Option("--prefer", metavar=PREFERENCES, help="What matters most.")
    ] = "balanced"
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
        int,
        typer.Option(
            min=0, max=MAX_RESERVE, metavar="N", help="Fuel steps to have left on arrival."
        ),
    ] = 0
    exact: Annotated[
        bool, typer.Option("--exact", help="Lift the bound on a Mag Sail's search. May be slow.")
    ] = False

    def request(self) -> TripRequest:
        if not backend.COMPILED:
            warn(
                "hfplan: using the Python reference search, which is exact but slow. "
                "docs/install.md says how to get the fast one."
            )
        return TripRequest(**vars(self))
