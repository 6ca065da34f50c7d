"""`hfplan mission`."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Annotated, Protocol, TypeVar

import typer

from hfplan.board.places import destination_ids
from hfplan.cli.options.common import Json, answer_no, spare
from hfplan.cli.options.groups import grouped
from hfplan.cli.options.picture import PictureOptions
from hfplan.cli.options.ship import ShipOptions
from hfplan.cli.options.trip import LAST_YEAR, parse_odds, parse_preference
from hfplan.files.errors import InputError
from hfplan.report.console import show, show_json
from hfplan.search.problem import MAX_TURNS

if TYPE_CHECKING:
    from hfplan.planning.missions.mission import Mission
    from hfplan.planning.routes.search_result import Preference

Number = int | None
P = TypeVar("P")
KeepChits = Annotated[
    bool, typer.Option("--keep-chits", help="Space Diamonds: spend no ice or isofuel.")
]


class Front(Protocol[P]):
    @property
    def front(self) -> list[P]: ...

    def best(self, prefer: "Preference") -> P | None: ...


@dataclass(frozen=True)
class Limits:
    """Each overrides the file."""

    aqua: Annotated[Number, typer.Option(min=0, metavar="N", help="The most Aqua to spend.")] = None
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
    refuel: Annotated[
        bool, typer.Option("--refuel", help="Also stop to refuel wherever the stack can.")
    ] = False
    exact: Annotated[
        bool, typer.Option("--exact", help="Lift the bound on a Mag Sail's search. May be slow.")
    ] = False

    keep_chits: KeepChits = False

    def on(self, mission: "Mission") -> "Mission":
        trip = mission.trip
        avoided = destination_ids(trip.board, *self.avoid or ())
        trip = replace(
            trip,
            year=self.first_year or trip.year,
            max_turns=self.max_turns or trip.max_turns,
            max_hazards=self.max_hazards,
            min_odds=parse_odds(self.min_odds) if self.min_odds else trip.min_odds,
            avoid=frozenset(avoided),
            exact=self.exact,
        )
        aqua = mission.aqua if self.aqua is None else self.aqua
        if self.keep_chits and mission.hunt is None:
            raise InputError("--keep-chits is for Space Diamonds", mend="Leave it out.")
        mission = replace(mission, keeps_chits=self.keep_chits)
        return replace(mission, trip=trip, aqua=aqua, refuels_anywhere=self.refuel)


@dataclass(frozen=True)
class Choosing:
    prefer: Annotated[
        str | None,
        typer.Option(
            metavar="fuel|turns|safety",
            help="What matters most: fuel (the least Aqua), or safety with --aqua.",
        ),
    ] = None
    option: Annotated[
        Number, typer.Option(min=1, metavar="N", help="Show this plan of the front.")
    ] = None
    front: Annotated[bool, typer.Option("--front", help="List the whole front.")] = False

    def among(self, planned: Front[P], budget: int | None = None) -> P | None:
        """A budget is there to be spent on safety, but a game's whole Bank is not."""
        usual = "fuel" if budget is None else "safety"
        best = planned.best(parse_preference(self.prefer or usual))
        if self.option is None or best is None:
            return best
        if self.option > len(planned.front):
            mend = f"Choose from 1 to {len(planned.front)}."
            raise InputError(f"there is no option {self.option}", mend=mend)
        return planned.front[self.option - 1]


@grouped
def command(
    file: Annotated[str, typer.Argument(metavar="FILE", help="A ship and its goals, in TOML.")],
    limits: Limits,
    choosing: Choosing,
    ship: ShipOptions,
    drawing: PictureOptions,
    plan_file: Annotated[
        str | None, typer.Option("--save-plan", metavar="FILE", help="Write it for `hfplan check`.")
    ] = None,
    as_json: Json = False,
) -> None:
    """The best plan for a trip of several legs: what to load, when to leave, where to refuel.

    \b
    A mission file:
      cards = ["NASA", "Hall Effect", "Cascade Photovoltaic", "MET Steamer"]
      goals = ["land on any C site with hydration 3 or more",
               "prospect", "refuel", "return"]

    \b
    Example:
      hfplan mission examples/missions/mars-return.toml --aqua 20
    """
    from hfplan.planning.missions.diagnosis import hindrance
    from hfplan.planning.missions.front import plan_mission
    from hfplan.planning.missions.mission_file import read_mission
    from hfplan.report import itinerary as sheet
    from hfplan.report import mission as report
    from hfplan.report.notes import note_lines
    from hfplan.report.progress import ProgressBar

    spare(plan_file, file, "mission")
    spare(plan_file, ship.ship_file, "ship")
    game, view, progress = ship.game, ship.view(), ProgressBar()
    read = read_mission(file, ship.spec, ship.ship_file, ship.map_, view)
    mission, loaded = limits.on(read.mission), read.loaded
    spare(plan_file, view.game.path if view else None, "game")
    if mission.hunt is not None:
        from hfplan.cli.journeys import answer_with_chits

        read = replace(read, mission=mission)
        answer_with_chits(read, choosing.among, game, view, drawing, plan_file, as_json)
        return
    budget = mission.aqua
    said: tuple[str, ...] = ()
    if view:
        from hfplan.planning.missions.from_game import game_notes, in_game

        mission = in_game(mission, view)
        said += tuple(game_notes(mission, view))
    said += replace(read, mission=mission).notes
    if mission.aqua != budget:
        held = loaded.situation.edition.reword(f"{mission.aqua} Aqua")
        said += (f"The game's {held} is the most to spend. --aqua gives another cap.",)
    try:
        planned = plan_mission(mission, progress)
        choice = choosing.among(planned, budget)
        stopped = None if choice else hindrance(planned, progress)
    finally:
        progress.wipe()
    edition = loaded.situation.edition
    if stopped:
        if as_json:
            why = report.hindrance_json(stopped, complete=planned.complete)
            show_json({**why, "notes": list(said)})
        else:
            show(*sheet.reworded(report.hindrance_lines(mission, stopped), edition))
            show(*note_lines(said, planned.complete))
        raise answer_no()
    assert choice
    itinerary = planned.itinerary(choice)
    said += () if view else report.retooling_notes(itinerary)
    heading, notes = report.heading(itinerary), note_lines(said, planned.complete)
    drawing.draw(lambda path: sheet.save_picture(path, itinerary, heading))
    if plan_file:
        sheet.save_plan(plan_file, itinerary, heading, loaded.map, loaded.card_files)
    if game and game.follow and view:
        game.follow(None, view)
        notes += sheet.typing_lines(itinerary)
    if as_json:
        show_json({**report.mission_json(planned, choice, itinerary), "notes": list(said)})
    else:
        front = report.front_lines(planned, choice, choosing.front)
        show(*sheet.reworded([*report.plan_lines(itinerary), *front], edition), *notes)
