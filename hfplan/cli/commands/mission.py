"""`hfplan mission`."""

from dataclasses import dataclass
from typing import Annotated

import typer

from hfplan.api.request import LAST_YEAR, TripRequest
from hfplan.cli.options.common import Json, answer_no
from hfplan.cli.options.completion import places
from hfplan.cli.options.groups import grouped
from hfplan.cli.options.picture import PictureOptions
from hfplan.cli.options.save import SaveOptions
from hfplan.cli.options.ship import ShipOptions
from hfplan.cli.options.trip import PREFERENCES, Verbose
from hfplan.planning.plans.plan import Plan
from hfplan.report.console import show, show_json
from hfplan.search.problem import MAX_TURNS

Number = int | None


@dataclass(frozen=True)
class Limits:
    """The options that limit a mission. Each overrides its file."""

    # Not named `year`, which a game would fill in over the file's.
    first_year: Annotated[
        Number,
        typer.Option("--year", min=1, max=LAST_YEAR, metavar="N", help="The first turn's year."),
    ] = None
    max_turns: Annotated[
        Number, typer.Option(min=1, max=MAX_TURNS, metavar="N", help="24 by default.")
    ] = None
    max_hazards: Annotated[
        Number, typer.Option(min=0, metavar="N", help="The most hazards, bought off or not.")
    ] = None
    min_odds: Annotated[
        str | None, typer.Option(metavar="ODDS", help="The least chance of success: 80% or 5/6.")
    ] = None
    avoid: Annotated[
        list[str] | None, typer.Option(metavar="PLACE", help="Never enter this. Repeatable.")
    ] = None
    exact: Annotated[
        bool, typer.Option("--exact", help="Lift the bound on a Mag Sail's search. May be slow.")
    ] = False
    prefer: Annotated[
        str | None,
        typer.Option(
            metavar=PREFERENCES,
            help="Balanced by default, or safety with --aqua. Fuel is the least Aqua.",
        ),
    ] = None

    def request(self) -> TripRequest:
        limits = dict(vars(self))
        return TripRequest(year=limits.pop("first_year"), **limits)


@grouped
def command(
    limits: Limits,
    ship: ShipOptions,
    drawing: PictureOptions,
    saving: SaveOptions,
    words: Annotated[
        list[str] | None,
        typer.Argument(metavar="[FILE | GOALS]", help="A mission file, or goals with commas."),
    ] = None,
    goals: Annotated[
        list[str] | None,
        typer.Option("--goal", metavar="TEXT", help="A goal, in place of a file's. Repeatable."),
    ] = None,
    start: Annotated[
        str | None,
        typer.Option("--from", metavar="PLACE", help="Where the ship is.", autocompletion=places),
    ] = None,
    aqua: Annotated[
        Number, typer.Option(min=0, metavar="N", help="The most Aqua to spend.")
    ] = None,
    refuel: Annotated[
        bool, typer.Option("--refuel", help="Also stop to refuel wherever the stack can.")
    ] = False,
    keep_chits: Annotated[
        bool, typer.Option("--keep-chits", help="Space Diamonds: spend no ice or isofuel.")
    ] = False,
    option: Annotated[
        Number, typer.Option(min=1, metavar="N", help="Show this plan of the front.")
    ] = None,
    front: Annotated[bool, typer.Option("--front", help="List the whole front.")] = False,
    verbose: Verbose = False,
    as_json: Json = False,
) -> Plan:
    """The best plan for a trip of several legs: what to load, when to leave, where to refuel.

    \b
    A mission file:
      cards = ["NASA", "Hall Effect", "Cascade Photovoltaic", "MET Steamer"]
      goals = ["land on any C site with hydration 3 or more",
               "prospect", "refuel", "return"]

    \b
    Examples:
      hfplan mission examples/missions/mars-return.toml --aqua 20
      hfplan mission --card nasa --card vasimr --card compulsator
        --goal "land on mars" --goal refuel --goal return
    """
    from hfplan.api.missions import plan_mission
    from hfplan.planning.missions.mission_file import ShipSource
    from hfplan.report.mission import heading, mission_json, mission_lines, mission_remarks
    from hfplan.report.plan import year_blocks
    from hfplan.report.plan_files import save_picture
    from hfplan.report.progress import ProgressBar

    view, progress = ship.view(), ProgressBar()
    saving.checked_path()
    try:
        result = plan_mission(
            " ".join(words) if words else None,
            ShipSource(ship.spec, ship.ship_file, ship.map_, view),
            limits.request(),
            goals=goals or (),
            origin=start,
            aqua=aqua,
            refuel=refuel,
            keep_chits=keep_chits,
            option=option,
            progress=progress,
        )
    finally:
        progress.wipe()
    if plan := result.plan:
        years = year_blocks(plan, verbose=verbose)
        remarks = mission_remarks(result, plan, verbose=verbose) if drawing.picture else []
        drawing.draw(lambda path: save_picture(path, plan, heading(plan), years, remarks))
        saving.save(plan, heading(plan), result.ship.map, result.ship.card_files)
    if as_json:
        show_json(mission_json(result))
    else:
        show(*mission_lines(result, whole_front=front, verbose=verbose))
    if not plan:
        raise answer_no()
    return plan
