"""`hfplan mission` in Space Diamonds."""

from collections.abc import Callable

from hfplan.cli.options.common import answer_no
from hfplan.cli.options.game import GameOption
from hfplan.cli.options.picture import PictureOptions
from hfplan.files.errors import InputError
from hfplan.planning.missions.mission_file import MissionRead
from hfplan.planning.stack_view import StackView
from hfplan.planning.tour.diagnosis import hindrance, plain_fault
from hfplan.planning.tour.mission import Journey, Journeys, plan_journeys
from hfplan.planning.tour.mission_file import in_game
from hfplan.report import itinerary as sheet
from hfplan.report import journeys as report
from hfplan.report.console import show, show_json
from hfplan.report.mission import hindrance_json, hindrance_lines
from hfplan.report.notes import note_lines


def answer_with_chits(
    read: MissionRead,
    choose: Callable[[Journeys], Journey | None],
    game: GameOption,
    view: StackView | None,
    drawing: PictureOptions,
    plan_file: str | None,
    as_json: bool,
) -> None:
    mission, said = in_game(read.mission, view) if view else read.mission, list(read.notes)
    if mission.aqua is not None:
        raise InputError("Space Diamonds has no Aqua", mend="Leave out --aqua.")
    notes, fault = note_lines(said, True), plain_fault(mission)
    planned = Journeys(mission, []) if fault else plan_journeys(mission)
    if not (chosen := choose(planned)):
        stopped = fault or hindrance(mission)
        if as_json:
            show_json({**hindrance_json(stopped, complete=True), "notes": said})
        else:
            show(*hindrance_lines(mission, stopped), *notes)
        raise answer_no()
    heading = report.heading(chosen)
    drawing.draw(lambda path: sheet.save_picture(path, chosen, heading))
    if plan_file:
        sheet.save_plan(plan_file, chosen, heading, read.loaded.map, ())
    if game and game.follow and view:
        game.follow(None, view)
        notes += sheet.typing_lines(chosen)
    if as_json:
        show_json({**report.mission_json(planned, chosen), "notes": said})
    else:
        show(*report.plan_lines(chosen), *report.front_lines(planned, chosen), *notes)
