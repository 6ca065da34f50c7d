"""What each kind of picture shows, whether it ends as an SVG sheet or as a page."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from hfplan.board.describe import locate
from hfplan.board.model import Board, Space
from hfplan.files.names import counted
from hfplan.planning.plans.plan import Plan
from hfplan.planning.plans.preference import Preference
from hfplan.planning.routes.search_result import Cost, SearchResult
from hfplan.report.moves import sentence
from hfplan.report.notes import note_lines
from hfplan.report.pictures import symbols
from hfplan.report.pictures.geometry import SQUARE, Box
from hfplan.report.pictures.markup import Markup, join, tag
from hfplan.report.pictures.overlay import Overlay, route_legend
from hfplan.report.pictures.placement import Occupancy
from hfplan.report.pictures.schematic import Names, Schematic, schematic_of
from hfplan.report.pictures.turns import YearText, turns_of
from hfplan.report.progress import with_progress
from hfplan.report.prose import Line
from hfplan.report.risk import percent
from hfplan.report.routes import headline, remark_lines, turn_lines

_SHADES = 5
_CLOSE_UP = 0.7  # drawing units to a pixel


class Route(NamedTuple):
    """A plan as it is drawn and told."""

    title: str
    overlay: Overlay
    remarks: Sequence[str]  # the odds, warnings and notes


@dataclass
class Scene:
    schematic: Schematic
    title: str
    frame: Box  # the part to show first
    scale: float = 1  # drawing units to a pixel of the sheet
    remarks: Sequence[str] = ()
    legend: symbols.Legend = field(default_factory=list)  # besides the board's own
    route: Route | None = None
    classes: Mapping[str, str] = field(default_factory=dict)  # styles, by space id
    notes: Mapping[str, str] = field(default_factory=dict)  # written under names
    reasons: Mapping[str, str] = field(default_factory=dict)  # why places are out of reach
    choices: Mapping[str, Route] = field(default_factory=dict)  # routes for a page to offer

    def drawing(
        self,
        shown: Box,
        occupancy: Occupancy,
        route: Overlay | None = None,
        labelled: Collection[str] = (),
    ) -> tuple[Markup, Names]:
        """Every layer of the part shown, and the names that found room and are not `labelled`."""
        schematic = self.schematic
        names = schematic.names(occupancy, self.notes, without=labelled)
        layers = [
            schematic.ground(shown),
            schematic.zone_names(occupancy),
            tag("g", route.under() if route else "", id="under"),
            tag("g", schematic.spaces(shown, self.classes), id="spaces"),
            tag("g", "", *(name for _, name in names.values()), id="names"),
            tag("g", route.over() if route else "", id="over"),
        ]
        return join(layers), names


def map_scene(board: Board, around: str | None) -> Scene:
    schematic = schematic_of(board)
    if around is None:
        return Scene(schematic, board.name, schematic.extent)
    reach = complex(4, 3.5) * SQUARE
    frame = schematic.frame([schematic.at[around] - reach, schematic.at[around] + reach], 0)
    title = f"{board.name}: around {locate(board, around)}"
    return Scene(schematic, title, frame, _CLOSE_UP, classes={around: "origin"})


def plan_scene(plan: Plan, title: str, years: Iterable[YearText], remarks: Iterable[Line]) -> Scene:
    route = _route(plan, title, years, remarks)
    overlay = route.overlay
    legend = route_legend(overlay.turns)
    return Scene(overlay.schematic, title, overlay.frame, overlay.scale, legend=legend, route=route)


def _route(plan: Plan, title: str, years: Iterable[YearText], remarks: Iterable[Line]) -> Route:
    overlay = Overlay(schematic_of(plan.trip.board), turns_of(plan, years))
    return Route(title, overlay, [sentence(line) for line in remarks if line.text])


def reach_scene(
    search: SearchResult,
    places: Iterable[str | Cost],
    prefer: Preference,
    about: Iterable[str],
    why_not: Callable[[Space], str],
    routes: bool,
) -> Scene:
    trip = search.trip
    schematic = schematic_of(trip.board)
    costs = _costs(search, places, prefer)
    shades, legend = _shading(costs, prefer)
    unreached = {site.id: "unreached" for site in trip.board.sites}
    hollow = [site for site in trip.board.sites if site.id not in (*costs, trip.origin)]
    shown = f"{counted(len(costs), 'place')} shown, leaving in year {trip.year}."
    notes = {space: _price(cost, search.odds(cost)) for space, cost in costs.items()}
    chosen = with_progress(costs.values(), "routes checked") if routes else ()
    return Scene(
        schematic,
        f"In reach of {locate(trip.board, trip.origin)}",
        schematic.frame(schematic.at[space] for space in (trip.origin, *costs)),
        remarks=[*about, shown, *map(sentence, note_lines((), search.complete))],
        legend=[*legend, *(route_legend() if routes else ())],
        classes=unreached | shades | {trip.origin: "origin"},
        notes=notes | {trip.origin: "start"},
        reasons={site.id: why_not(site) for site in hollow if routes},
        choices={cost.space: _choice(search.route(cost)) for cost in chosen},
    )


def _choice(plan: Plan) -> Route:
    return _route(plan, headline(plan), turn_lines(plan, verbose=False), remark_lines(plan))


def _costs(
    search: SearchResult, places: Iterable[str | Cost], prefer: Preference
) -> dict[str, Cost]:
    costs: dict[str, Cost] = {}
    for place in places:
        for cost in (
            search.ordered(search.front(place), prefer) if isinstance(place, str) else [place]
        ):
            costs.setdefault(cost.space, cost)
    costs.pop(search.trip.origin, None)
    return costs


def _price(cost: Cost, odds: float | None) -> str:
    words = f"{counted(cost.fuel_steps, 'step')}, {counted(cost.turns, 'turn')}"
    return words if odds is None else f"{words}, {percent(Fraction(odds))}"


def _shading(
    costs: Mapping[str, Cost], prefer: Preference
) -> tuple[dict[str, str], symbols.Legend]:
    """Shade by fuel, or by turns where those matter more or no fuel is spent."""
    by_turns = prefer == "turns" or not any(cost.fuel_steps for cost in costs.values())
    word = "turn" if by_turns else "fuel step"
    figures = {space: cost.turns if by_turns else cost.fuel_steps for space, cost in costs.items()}
    bands = _bands(sorted(figures.values()))
    shades = {
        space: f"shade{band}"
        for space, figure in figures.items()
        for band, (low, high) in enumerate(bands)
        if low <= figure <= high
    }
    meanings = {
        f"shade{band}": counted(low if low == high else f"{low} to {high}", word)
        for band, (low, high) in enumerate(bands)
    } | {"unreached": "Out of reach, or left out"}
    site = tag("g", symbols.use("site"), class_="site")
    return shades, [(tag("g", site, class_=shade), words) for shade, words in meanings.items()]


def _bands(figures: list[int]) -> list[tuple[int, int]]:
    """Ranges that share sorted figures about evenly, so that a few dear places spoil nothing."""
    bands: list[tuple[int, int]] = []
    while figures:
        high = figures[(len(figures) - 1) // (_SHADES - len(bands))]
        bands.append((figures[0], high))
        figures = [figure for figure in figures if figure > high]
    return bands
