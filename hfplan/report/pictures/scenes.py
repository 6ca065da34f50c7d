"""What each kind of picture shows, whether it ends as an SVG sheet or as a page."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from hfplan.board.describe import locate
from hfplan.board.model import Board
from hfplan.engine.move import Flight
from hfplan.files.names import counted
from hfplan.planning.plans.plan import Plan
from hfplan.planning.routes.search_result import Cost, Preference, SearchResult
from hfplan.planning.tables.burns import BurnSearchResult
from hfplan.report.moves import move_lines
from hfplan.report.pictures import symbols
from hfplan.report.pictures.geometry import SQUARE, Box
from hfplan.report.pictures.markup import Markup, join, tag
from hfplan.report.pictures.overlay import Overlay, route_legend
from hfplan.report.pictures.schematic import Names, Schematic, schematic_of
from hfplan.report.pictures.turns import Turn, turns_of
from hfplan.report.progress import with_progress

_SHADES = 5
_CLOSE_UP = 0.7  # drawing units to a pixel


@dataclass
class Scene:
    schematic: Schematic
    title: str
    frame: Box  # the part to show first
    scale: float = 1  # drawing units to a pixel of the sheet
    remarks: Sequence[str] = ()
    legend: symbols.Legend = field(default_factory=list)  # besides the board's own
    route: Overlay | None = None
    classes: Mapping[str, str] = field(default_factory=dict)  # styles, by space id
    notes: Mapping[str, str] = field(default_factory=dict)  # written under names
    choices: Mapping[str, list[Turn]] = field(default_factory=dict)  # routes for a page to offer

    def drawing(self, shown: Box) -> tuple[Markup, Names]:
        """Every layer of the part shown, and the names that found room."""
        schematic, route = self.schematic, self.route
        occupancy = (route.occupancy if route else schematic.occupancy).within(shown)
        called = [label.space for label, _ in route.labels] if route else []
        names = schematic.names(occupancy, self.notes, without=called)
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


def route_scene(
    board: Board, flights: Sequence[Flight], title: str, lines: Mapping[int, Sequence[str]]
) -> Scene:
    schematic = schematic_of(board)
    route = Overlay(schematic, turns_of(flights, lines))
    return Scene(schematic, title, route.frame, route.scale, legend=route_legend(), route=route)


def reach_scene(
    survey: SearchResult, places: Iterable[str | Cost], prefer: Preference, routes: bool
) -> Scene:
    trip = survey.trip
    schematic = schematic_of(trip.board)
    costs = _costs(survey, places, prefer)
    plain = isinstance(survey, BurnSearchResult)
    shades, legend = _shading(costs, prefer, "burn" if plain else "fuel step")
    unreached = {site.id: "unreached" for site in trip.board.sites}
    remarks = [f"{counted(len(costs), 'place')} shown, leaving in year {trip.year}."]
    if not survey.complete:
        remarks.append("The search met a bound, so better routes may exist.")
    chosen = with_progress(costs.items(), "routes checked") if routes else ()
    return Scene(
        schematic,
        f"In reach of {locate(trip.board, trip.origin)}",
        schematic.frame(schematic.at[space] for space in (trip.origin, *costs)),
        remarks=remarks,
        legend=[*legend, *(route_legend() if routes else ())],
        classes=unreached | shades | {trip.origin: "origin"},
        notes={space: _price(cost, plain) for space, cost in costs.items()}
        | {trip.origin: "start"},
        choices={space: _turns(survey.route(cost), plain) for space, cost in chosen},
    )


def _costs(
    survey: SearchResult, places: Iterable[str | Cost], prefer: Preference
) -> dict[str, Cost]:
    costs: dict[str, Cost] = {}
    for place in places:
        for cost in (
            survey.ordered(survey.front(place), prefer) if isinstance(place, str) else [place]
        ):
            costs.setdefault(cost.space, cost)
    costs.pop(survey.trip.origin, None)
    return costs


def _price(cost: Cost, plain: bool) -> str:
    return f"{counted(cost.fuel_steps, 'burn' if plain else 'step')}, {counted(cost.turns, 'turn')}"


def _shading(
    costs: Mapping[str, Cost], prefer: Preference, fuel: str
) -> tuple[dict[str, str], symbols.Legend]:
    """By fuel, or by turns where those matter more or no fuel is spent."""
    by_turns = prefer == "turns" or not any(cost.fuel_steps for cost in costs.values())
    word = "turn" if by_turns else fuel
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


def _turns(route: Plan, plain: bool) -> list[Turn]:
    """With plain burns there is no ship to give orders to."""
    trip = route.trip
    lines = {year: ["Wait."] for year in range(trip.year, trip.year + route.turns)}
    for move in route.moves:
        flight = move.flight
        if plain:
            burns = counted(flight.paid_burns, "burn")
            lines[flight.year] = [f"Move to {locate(trip.board, flight.end)}: {burns}."]
        else:
            orders = move_lines(trip.board, flight, move.jettison)
            lines[flight.year] = [f"{line.lead} {line.text}".strip() for line in orders]
    return turns_of([move.flight for move in route.moves], lines)
