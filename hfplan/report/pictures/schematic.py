"""A board laid out for drawing, and the layers that every picture of it shares."""

from cmath import phase
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import groupby, pairwise, product
from math import ceil, degrees, floor, inf
from typing import NamedTuple

from hfplan.board.model import GRID_COLUMNS, GRID_ROWS, Board, Grid, Space
from hfplan.files.errors import InputError
from hfplan.report.pictures import placement, symbols
from hfplan.report.pictures.curves import roads_and_elevators, shapes
from hfplan.report.pictures.geometry import (
    NINTH,
    SQUARE,
    Box,
    Curve,
    along,
    backwards,
    length,
    unit,
)
from hfplan.report.pictures.markup import (
    Markup,
    join,
    numbers,
    path_data,
    rect,
    shortened,
    tag,
    text,
    text_width,
    xy,
)
from hfplan.report.pictures.positions import positions
from hfplan.report.pictures.zones import ZoneBands

SMALLEST_FRAME = Box(0, 0, 6 * SQUARE, 4.5 * SQUARE)
_NAME_SIZE = 8.5
_NAME_ROW = 12.5  # a tall font takes 1.2 times its size, and browsers round that up at both ends
MAX_LINKS_A_SPACE = 3  # with more, lines must cross, and the work grows steeply
_LONGEST_ROW = 14  # letters
_NAME_DISTANCES = (3, 7, 12, 18, 28, 40, 55)
_NAME_LIMIT = 1800  # a name that would cover more than this is left out
_ZONE_NAME_SIZE = 14
_COLOURS_APART = 2.6

Names = dict[str, tuple[Box, Markup]]  # by space id


class FlownLink(NamedTuple):
    """A link as flown in one direction."""

    data: str  # of its path
    arrow: str  # the transform that lays an arrow on it
    corners: tuple[complex, complex]  # of the box round it
    cells: set[int]  # that it covers in an `Occupancy`
    length: float


class Schematic:
    def __init__(self, board: Board) -> None:
        if len(board.links) > MAX_LINKS_A_SPACE * len(board.spaces):
            cause = f"this map has over {MAX_LINKS_A_SPACE} links for each space, too many to draw"
            raise InputError(cause, mend="Use hfplan map export for a graph program.")
        self.board = board
        self.at = positions(board)
        self.shapes = shapes(board, self.at)
        self.roads_and_elevators = roads_and_elevators(board, self.at)
        self._flown_links: dict[tuple[str, str], FlownLink] = {}
        spread = Box.around(self.at.values(), SQUARE)
        left, top = (floor(edge / NINTH) * NINTH for edge in _at_least(spread)[:2])
        self.extent = Box.around([complex(left, top), 2 * spread.centre - complex(left, top)])
        self.bands = ZoneBands(board, self.at, self.extent)
        self.occupancy = placement.Occupancy(self.extent)
        for point in self.at.values():
            self.occupancy.cover(Box.centred(point, NINTH, NINTH), placement.NEAR_SYMBOL)
        for curve in (
            *(s.whole for s in self.shapes.values()),
            *(c for _, c in self.roads_and_elevators),
        ):
            self.occupancy.trace(self.occupancy.cells(_points_on(curve)), placement.LINE)
        for space in board:
            side = 1.7 * symbols.radius(space)
            self.occupancy.cover(Box.centred(self.at[space.id], side, side), placement.SYMBOL)

    def flown_link(self, start: str, end: str) -> FlownLink:
        if (start, end) not in self._flown_links:
            link = self.board.neighbours[start][end]
            whole = self.shapes[link].whole
            curve = whole if link.a == start else backwards(whole)
            points = _points_on(curve)
            box = Box.around(points)
            self._flown_links[start, end] = FlownLink(
                path_data(curve),
                _pointing(curve, 0.55),
                (complex(box.left, box.top), complex(box.right, box.bottom)),
                self.occupancy.cells(points, broad=True),
                length(curve),
            )
        return self._flown_links[start, end]

    def frame(self, points: Iterable[complex], margin: float = SQUARE) -> Box:
        """The part of the extent that shows these points."""
        wanted, extent = _at_least(Box.around(points, margin)), self.extent
        width, height = min(wanted.width, extent.width), min(wanted.height, extent.height)
        left = min(max(wanted.left, extent.left), extent.right - width)
        return Box(left, min(max(wanted.top, extent.top), extent.bottom - height), width, height)

    def rulers(self) -> tuple[dict[str, float], dict[str, float]]:
        """The middle of each column and each row, by name. A map with no grid has none."""
        if not any(space.grid for space in self.board):
            return {}, {}
        columns = {Grid(0, n).square[1:]: (n + 0.5) * SQUARE for n in range(GRID_COLUMNS)}
        return columns, {Grid(n, 0).square[0]: (n + 0.5) * SQUARE for n in range(GRID_ROWS)}

    def ground(self, shown: Box) -> Markup:
        """Zone bands, grid squares, roads, elevators and links."""
        ways = (
            tag("path", d=path_data(c), class_=kind)
            for kind, c in self.roads_and_elevators
            if _shows(shown, c)
        )
        return join(
            [*self._zones(shown), self._squares(), tag("g", "", *ways, *self._links(shown))]
        )

    def _zones(self, shown: Box) -> Iterator[Markup]:
        for zone in self.bands.zones[:1]:
            yield rect(self.extent, class_=f"zone {zone}")
        edge = shown.grown(2 * NINTH)
        for zone in self.bands.zones[1:]:
            loops = (map(edge.nearest, loop) for loop in self.bands.outlines(zone))
            yield tag("path", d="".join(map(_rounded, loops)), class_=f"zone {zone}")

    def _squares(self) -> Markup:
        columns, rows = (len(names) * SQUARE for names in self.rulers())
        down = (f"M{x} 0V{rows}" for x in range(0, columns + 1, SQUARE))
        across = (f"M0 {y}H{columns}" for y in range(0, rows + 1, SQUARE))
        return tag("path", d="".join([*down, *across]), class_="squares")

    def _links(self, shown: Box) -> Iterator[Markup]:
        for link, (curve, drawn) in self.shapes.items():
            if _shows(shown, curve):
                kind = "link one-way" if link.one_way else "link"
                colours = self.board.colours.get(link, ())
                if not colours:
                    yield tag("path", d=path_data(drawn), class_=kind)
                across = unit(curve[-1].end - curve[0].start) * _COLOURS_APART * 1j
                for place, colour in enumerate(colours):  # they run side by side
                    shift = across * (place - (len(colours) - 1) / 2)
                    yield tag(
                        "path",
                        d=path_data(drawn),
                        class_=f"{kind} signposted line-{colour.replace(' ', '-')}",
                        transform=f"translate({xy(shift)})" if shift else None,
                    )
                if link.one_way:
                    yield symbols.use("arrow", class_="way", transform=_pointing(curve, 0.5))

    def spaces(self, shown: Box, classes: Mapping[str, str]) -> Markup:
        edge = shown.grown(NINTH)
        return join(
            tag(
                "g",
                symbols.halo(space, classes.get(space.id)),
                symbols.symbol(space),
                transform=f"translate({xy(self.at[space.id])})",
                class_=classes.get(space.id),
                data_space=space.id,
            )
            for space in self.board
            if edge.holds(self.at[space.id])
        )

    def names(
        self,
        occupancy: placement.Occupancy,
        notes: Mapping[str, str],
        without: Collection[str] = (),
    ) -> Names:
        """The names that there is room for, each over its note. Sites have the first choice."""
        names = {}
        for space in sorted(self.board, key=lambda s: (s.id not in notes, not s.is_site)):
            if space.id in without or not occupancy.frame.holds(self.at[space.id]):
                continue
            if name := self._name(space, notes.get(space.id), occupancy):
                names[space.id] = name
        return names

    def _name(
        self, space: Space, note: str | None, occupancy: placement.Occupancy
    ) -> tuple[Box, Markup] | None:
        rows = [row for row in (*_rows_of(shortened(space.name or "")), note) if row]
        if not rows:
            return None
        anchor, reach = self.at[space.id], symbols.radius(space)
        widths = [text_width(row, _NAME_SIZE, space.is_site) for row in rows]
        size = complex(max(widths) + 3, _NAME_ROW * len(rows) + 1)
        weight = 4 if space.is_site else 1  # a site's name matters more, and keeps nearer
        distances = (reach + step for step in _NAME_DISTANCES)
        box = occupancy.place(anchor, size, distances, weight, _NAME_LIMIT * weight)
        if box is None:
            return None
        parts, inner = [leader(anchor, box, reach)], box.grown(-1.5)
        for number, (row, width) in enumerate(zip(rows, widths, strict=True)):
            left = min(max(anchor.real - width / 2, inner.left), inner.right - width)
            at = complex(left, box.top + 0.5 + _NAME_ROW * (number + 0.5))
            parts.append(text(row, at, _NAME_SIZE, space.is_site, "note" if row == note else None))
        return box, tag("g", *parts, class_="name", data_name=space.id)

    def zone_names(self, occupancy: placement.Occupancy) -> Markup:
        """Each zone's name, in the emptiest part of its band near the middle of the frame."""
        frame, found = occupancy.frame, []
        steps = product(range(1, int(frame.width // NINTH)), range(1, int(frame.height // NINTH)))
        spots = [complex(frame.left + x * NINTH, frame.top + y * NINTH) for x, y in steps]
        for zone in self.bands.zones:
            words = f"{zone.upper()} ZONE"
            width, best = text_width(words, _ZONE_NAME_SIZE, bold=True), (inf, frame)
            for spot in sorted(spots, key=lambda spot: abs(spot - frame.centre)):
                ends = (spot + side * width / 2 for side in (0, -1, 1))
                if all(frame.holds(end) and self.bands.zone_at(end) == zone for end in ends):
                    box = Box.centred(spot, width, _ZONE_NAME_SIZE * 1.5)
                    best = min(best, (occupancy.cost(box), box), key=lambda option: option[0])
                    if not best[0]:
                        break
            cost, box = best
            if cost < 2 * placement.SYMBOL:
                occupancy.take(box)
                found.append(text(words, complex(box.left, box.centre.imag), _ZONE_NAME_SIZE, True))
        return tag("g", "", *found, class_="zone-names")


schematic_of = lru_cache(maxsize=2)(Schematic)


def _shows(shown: Box, curve: Curve) -> bool:
    return shown.meets(Box.around((point for cubic in curve for point in cubic), 1))


def _points_on(curve: Curve) -> list[complex]:
    return [point for cubic in curve for point in cubic.points(4)]


def _pointing(curve: Curve, share: float) -> str:
    """The transform that lays an arrow on a curve."""
    point, heading = along(curve, share)
    return f"translate({xy(point)})rotate({numbers(degrees(phase(heading)))})"


def leader(anchor: complex, box: Box, reach: float) -> Markup:
    """A thin line from the edge of a symbol to its label, unless they all but touch."""
    way = box.nearest(anchor) - anchor
    if abs(way) < reach + 5:
        return Markup()
    return tag("path", d=f"M{xy(anchor + way * reach / abs(way), anchor + way)}", class_="leader")


def _rows_of(words: str) -> list[str]:
    gaps = [place for place, letter in enumerate(words) if letter == " "]
    if len(words) <= _LONGEST_ROW or not gaps:
        return [words]
    middle = min(gaps, key=lambda place: abs(2 * place - len(words)))
    return [words[:middle], words[middle + 1 :]]


def _at_least(box: Box) -> Box:
    width, height = max(box.width, SMALLEST_FRAME.width), max(box.height, SMALLEST_FRAME.height)
    return Box.centred(box.centre, ceil(width), ceil(height))


def _rounded(points: Iterable[complex]) -> str:
    """Path data for a loop, with its corners rounded and its straight runs in one piece."""
    loop = [point for point, _ in groupby(points)]
    if loop[0] == loop[-1]:
        loop.pop()
    corners = [
        here
        for before, here, after in zip(loop[-1:] + loop, loop, loop[1:] + loop[:1], strict=False)
        if not (before.real == here.real == after.real or before.imag == here.imag == after.imag)
    ]
    if not corners:
        return ""
    data = []
    for (before, here), (_, after) in pairwise(pairwise([corners[-1], *corners, corners[0]])):
        entry, exit_ = (
            here + (end - here) * min(0.5, NINTH / (abs(end - here) or 1))
            for end in (before, after)
        )
        data.append(f"L{xy(entry)}Q{xy(here, exit_)}")
    return f"M{''.join(data)[1:]}z"
