"""`hfplan route --refuel`."""

from hfplan.cli.options.common import answer_no
from hfplan.cli.options.picture import PictureOptions
from hfplan.cli.options.ship import ShipOptions
from hfplan.planning.missions.stopovers import Stopovers
from hfplan.planning.routes.search_result import Preference
from hfplan.planning.routes.trip import Trip
from hfplan.report.console import show, show_json
from hfplan.report.itinerary import save_picture, save_plan, typing_lines
from hfplan.report.notes import note_lines
from hfplan.report.progress import ProgressBar
from hfplan.report.stopovers import heading, stopovers_json, stopovers_lines, stopovers_notes
from hfplan.rulebook.editions import DIAMONDS
from hfplan.ship.loading import LoadedShip
from hfplan.ship.ship import Ship


def answer_with_stops(
    ship: ShipOptions,
    loaded: LoadedShip[Ship],
    trip: Trip,
    ends: tuple[str, ...],
    prefer: Preference,
    drawing: PictureOptions,
    plan_file: str | None,
    as_json: bool,
) -> None:
    progress, game = ProgressBar(), ship.game
    view, follow = (game.view(ship.stack, ship.craft), game.follow) if game else (None, None)
    planner = Stopovers
    if trip.situation.edition == DIAMONDS:
        from hfplan.planning.tour.stopovers import Waterings

        planner = Waterings
    routes = planner(trip, ends, loaded.catalogue, prefer, progress, view)
    try:
        best = routes.best(prefer)
    finally:
        progress.wipe()
    if best:
        title = heading(best)
        drawing.draw(lambda path: save_picture(path, best, title))
        if plan_file:
            save_plan(plan_file, best, title, loaded.map, loaded.card_files)
    if follow and view:
        follow(routes.plain, view)
    notes = [*loaded.notes, *stopovers_notes(routes)]
    if as_json:
        show_json({**stopovers_json(routes), "notes": notes})
    else:
        typing = typing_lines(best) if follow and best and not routes.plain else []
        show(*stopovers_lines(routes), *note_lines(notes, routes.complete), *typing)
    if not best:
        raise answer_no()
