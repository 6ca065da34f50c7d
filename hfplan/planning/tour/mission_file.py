"""What Space Diamonds adds to a mission file, and takes from a game."""

from dataclasses import replace
from typing import TYPE_CHECKING

from hfplan.engine.modules.chits.keys import find_sites
from hfplan.engine.modules.chits.pieces import ISOFUEL, Chit, Hunt, chits_of, read_chit
from hfplan.engine.state import Turn
from hfplan.files.documents import Document
from hfplan.files.errors import InputError
from hfplan.planning.missions.mission import Mission
from hfplan.planning.missions.opening import ME
from hfplan.planning.tour.errands import start_of

if TYPE_CHECKING:
    from hfplan.planning.missions.mission_file import MissionFile
    from hfplan.planning.stack_view import StackView


def with_chits(
    mission: Mission, document: "Document[MissionFile]", view: "StackView | None"
) -> Mission:
    """The file's chits replace the game's, but the sites that it calls taken are added."""
    content, trip, state = document.content, mission.trip, start_of(mission)
    hunt = view.game.state.part(Hunt) if view else Hunt()
    if view and view.stack.owner in hunt.returned:
        cause = f"{view.stack.owner} has returned to LEO already"
        raise InputError(cause, mend="There is nothing to plan.")
    chits = chits_of(view.game.state, view.stack.owner) if view else ()
    if content.chits is not None:
        with document.at("chits"):
            chits = tuple(map(read_chit, content.chits))
    chits += (Chit(ISOFUEL),) * trip.ship.isofuel
    placed = hunt.placed
    if content.chit_sites is not None:
        with document.at("chit_sites"):
            placed = find_sites(state, content.chit_sites, "chit_sites")
    with document.at("taken"):
        taken = hunt.taken | find_sites(state, content.taken, "taken")
    trip = replace(trip, ship=replace(trip.ship, isofuel=0))
    if view and "year" not in content.model_fields_set:
        game = view.game.state
        if game.active == view.stack.owner and not game.turn.operations:
            trip = replace(trip, year=game.year)  # a ship that has moved may still discover
    hunt = Hunt(placed, taken, {ME: chits} if chits else {})
    return replace(mission, trip=trip, boost=False, hunt=hunt)


def in_game(mission: Mission, view: "StackView") -> Mission:
    """Call it once the mission's first year is settled."""
    game = view.game.state
    under_way = (game.year, game.active) == (mission.trip.year, view.stack.owner)
    return replace(
        mission, turn=Turn(game.turn.operations, game.turn.used) if under_way else Turn()
    )
