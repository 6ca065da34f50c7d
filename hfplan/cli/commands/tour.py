"""`hfplan tour`."""

import os
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, Any

import typer

from hfplan.cli.options import completion
from hfplan.cli.options.common import Json, Map, Rules, answer_no
from hfplan.cli.options.game import GameOption
from hfplan.cli.options.groups import grouped
from hfplan.cli.options.picture import PictureOptions
from hfplan.cli.options.save import SaveOptions
from hfplan.cli.options.trip import Verbose
from hfplan.files.errors import InputError
from hfplan.planning.plans.plan import Plan
from hfplan.report.console import show, show_json
from hfplan.rulebook.editions import DIAMONDS, find_edition

if TYPE_CHECKING:
    from hfplan.engine.state import State

DEFAULT_TURNS, MAX_TURNS = 24, 60


def _place(flag: str, help: str, metavar: str = "SITE") -> Any:
    return typer.Option(flag, metavar=metavar, help=help, autocompletion=completion.places)


def _number(help: str, least: int, most: int) -> Any:
    return typer.Option(min=least, max=most, metavar="N", help=help)


@dataclass(frozen=True)
class StartOptions:
    """The position that a tour starts from: a new game or a saved one, with options laid over."""

    thruster: Annotated[
        str | None,
        typer.Option(
            "--thruster", "--card", metavar="SPEC", help="3x1, 4x2 or 5x3; the sail by default."
        ),
    ] = None
    dry: Annotated[int | None, _number("A rocket's dry mass, from its card.", 1, 23)] = None
    wet: Annotated[str | None, typer.Option(metavar="MASS", help="8 by default.")] = None
    place: Annotated[str | None, _place("--from", "Where you are; LEO by default.", "PLACE")] = None
    held: Annotated[int | None, _number("The chits that you hold.", 0, 95)] = None
    faces: Annotated[
        list[str] | None,
        typer.Option(
            "--holding", metavar="CHIT", help='One of them: "ice", "isofuel". Repeatable.'
        ),
    ] = None
    chits: Annotated[
        list[str] | None, _place("--chit", "Only these sites have chits. Repeatable.")
    ] = None
    taken: Annotated[list[str] | None, _place("--taken", "Its chit has gone. Repeatable.")] = None
    game: GameOption = None
    rules: Rules = DIAMONDS.name
    map_: Map = None
    house: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="A house rule. Repeatable.")
    ] = None

    def state(self) -> "State":
        from hfplan.engine.modules.chits.pieces import read_chit
        from hfplan.planning.tour import request

        if not find_edition(self.rules).chit_race:
            raise InputError("a tour is for Space Diamonds", mend="Leave out --rules.")
        if self.game and (self.map_ or self.house):
            raise InputError("a game has its own map and house rules", mend="Leave them out.")
        state = (
            request.alone(self.game.game.state)
            if self.game
            else request.new_game(self.map_, self.house or ())
        )
        state = request.with_craft(state, self.place, self.thruster, self.dry, self.wet)
        faces = list(map(read_chit, self.faces or ()))
        return request.with_chits(state, self.held, self.chits or (), self.taken or (), faces)

    @property
    def map(self) -> str | None:
        """The map, as a plan that is saved in any folder must name it."""
        from hfplan.board.maps import built_in_name

        if self.game:
            return self.game.game.map
        return self.map_ and (built_in_name(self.map_) or os.path.abspath(self.map_))


@grouped
def command(
    start: StartOptions,
    drawing: PictureOptions,
    saving: SaveOptions,
    count: Annotated[
        int | None,
        typer.Argument(metavar="[N]", min=0, help="Chits to discover; by default, enough for 4."),
    ] = None,
    visit: Annotated[
        list[str] | None, _place("--visit", "Take this chit, as for a mission. Repeatable.")
    ] = None,
    max_turns: Annotated[int, _number("The longest tour.", 1, MAX_TURNS)] = DEFAULT_TURNS,
    max_hazards: Annotated[int | None, _number("The most hazard rolls to accept.", 0, 99)] = None,
    keep_chits: Annotated[
        bool, typer.Option("--keep-chits", help="Spend no ice or isofuel.")
    ] = False,
    verbose: Verbose = False,
    as_json: Json = False,
) -> Plan:
    """Space Diamonds: the fastest trip that collects N chits and returns to LEO.

    \b
    Examples:
      hfplan tour
      hfplan tour 5 --thruster 3x1 --visit ceres
      hfplan tour --from deimos --held 2 --taken deimos --taken phobos
    """
    from hfplan.api.tours import plan_tour
    from hfplan.report.plan import year_blocks
    from hfplan.report.plan_files import save_picture
    from hfplan.report.tour import heading, tour_json, tour_lines, tour_remarks

    state = start.state()
    saving.checked_path()
    result = plan_tour(state, count, visit or (), max_turns, max_hazards, keep_chits=keep_chits)
    if tour := result.plan:
        text = heading(tour), year_blocks(tour, goals=False, verbose=verbose), tour_remarks(tour)
        drawing.draw(lambda path: save_picture(path, tour, *text))
        advice = 'After each "discover", add what the chit shows, like "gem 3".'
        saving.save(tour, f"{heading(tour)}\n{advice}", start.map)
    if as_json:
        show_json(tour_json(result))
    else:
        show(*tour_lines(result, verbose=verbose))
    if not tour:
        raise answer_no()
    return tour
