"""Pictures of the board, of a route and of what is in reach: SVG files and HTML pages."""

import os
from collections.abc import Callable, Iterable
from pathlib import Path

from hfplan.board.model import Board, Space
from hfplan.board.places import find_destinations
from hfplan.files.errors import InputError
from hfplan.files.output import check_export, export_text
from hfplan.planning.plans.plan import Plan
from hfplan.planning.plans.preference import Preference
from hfplan.planning.routes.search_result import Cost, SearchResult
from hfplan.report.console import warn
from hfplan.report.pictures.page import page
from hfplan.report.pictures.scenes import Scene, map_scene, plan_scene, reach_scene
from hfplan.report.pictures.sheet import sheet
from hfplan.report.pictures.turns import YearText
from hfplan.report.prose import Line

__all__ = [
    "check_picture_path",
    "open_picture",
    "save_map_picture",
    "save_plan_picture",
    "save_reach_picture",
]

_FORMATS = {".svg": sheet, ".html": page}

_Path = str | os.PathLike[str]


def check_picture_path(path: _Path) -> None:
    """Refuses a path that no picture could be saved at, so that a command can before it works."""
    if _suffix(path) not in _FORMATS:
        mend = "End the name in .svg, or in .html for a page to pan, zoom and search."
        raise InputError("a picture is saved as SVG or HTML", file=path, mend=mend)
    if not os.path.isdir(os.path.dirname(path) or "."):
        raise InputError("its folder does not exist", file=path, mend="Make it, or choose another.")
    check_export(path)


def save_plan_picture(
    path: _Path, plan: Plan, title: str, years: Iterable[YearText], remarks: Iterable[Line] = ()
) -> None:
    """Draw a plan, with the words that the terminal has for each year and for the whole."""
    check_picture_path(path)
    _save(path, plan_scene(plan, title, years, remarks))


def save_reach_picture(
    path: _Path,
    search: SearchResult,
    places: Iterable[str | Cost],
    prefer: Preference = "fuel",
    about: Iterable[str] = (),
    why_not: Callable[[Space], str] = lambda _: "",
) -> None:
    """Shade those of the places that are in reach. A page also holds the route to each.

    A `Cost` in place of an id picks that route there, not the preferred one. `about` tells of the
    ship and the limits, and `why_not` why a site is not among them.
    """
    check_picture_path(path)
    routes = _FORMATS[_suffix(path)] is page
    _save(path, reach_scene(search, places, prefer, about, why_not, routes))


def save_map_picture(path: _Path, board: Board, around: str | None = None) -> None:
    """The whole board, or the part around a place, which is named as a player would name it."""
    check_picture_path(path)
    centre = None if around is None else find_destinations(board, around)[0].id
    _save(path, map_scene(board, centre))


def open_picture(path: _Path) -> None:
    """Shows a saved picture in the browser, or says that there is none."""
    import webbrowser

    if not webbrowser.open(Path(path).resolve().as_uri()):
        warn(f"No browser was found. Open {os.fspath(path)} yourself.")


def _suffix(path: _Path) -> str:
    return os.path.splitext(path)[1].lower()


def _save(path: _Path, scene: Scene) -> None:
    export_text(path, _FORMATS[_suffix(path)](scene))
