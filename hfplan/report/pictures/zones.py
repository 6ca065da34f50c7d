"""Bands for the heliocentric zones, worked out from the zone of each space."""

from collections.abc import Iterator, Mapping
from itertools import pairwise

from hfplan.board.model import Board
from hfplan.report.pictures.geometry import NINTH, Box
from hfplan.rulebook.zones import ZONES, Zone

_SMOOTHINGS = 40
_LEEWAY = 0.36  # how far smoothing may move the height under a space; at 0.5 it would change zone
_MOST_CELLS = 20_000

_Cell = tuple[int, int]  # column and row
_Edge = tuple[_Cell, _Cell]  # from a cell inside an outline to the one outside it


class ZoneBands:
    """The zones as a smoothed height field, whose contours are the borders between them."""

    def __init__(self, board: Board, at: Mapping[str, complex], extent: Box) -> None:
        self.zones = [zone for zone in ZONES if any(space.zone == zone for space in board)]
        self._side = NINTH * max(1, (extent.width * extent.height / _MOST_CELLS) ** 0.5 // NINTH)
        field = extent.grown(2 * self._side)
        self._corner = complex(field.left, field.top)
        self._columns, self._rows = int(field.width // self._side), int(field.height // self._side)
        known = {self._cell(at[space.id]): self.zones.index(space.zone) for space in board}
        self._heights = self._nearest(known)
        for _ in range(_SMOOTHINGS):
            self._heights = _blurred(_blurred(self._heights))
            for (column, row), height in known.items():
                now = self._heights[row][column]
                self._heights[row][column] = min(max(now, height - _LEEWAY), height + _LEEWAY)

    def zone_at(self, point: complex) -> Zone:
        column, row = self._cell(point)
        return self.zones[round(self._heights[row][column])]

    def outlines(self, zone: Zone) -> Iterator[list[complex]]:
        """Closed loops round this zone together with all those further from Sol."""
        level = self.zones.index(zone) - 0.5
        inside = {
            (column, row)
            for row, heights in enumerate(self._heights[1:-1], 1)
            for column, height in enumerate(heights[1:-1], 1)
            if height > level
        }
        edges = {((x, y), out) for x, y in inside for out in _beside(x, y) if out not in inside}
        for edge in sorted(edges):
            loop = []
            while edge in edges:
                edges.remove(edge)
                loop.append(self._crossing(edge, level))
                edge = _next_edge(edge, inside)
            if loop:
                yield loop

    def _cell(self, point: complex) -> _Cell:
        offset = (point - self._corner) / self._side
        return int(offset.real), int(offset.imag)

    def _nearest(self, known: dict[_Cell, int]) -> list[list[float]]:
        found, queue = dict(known), list(known)
        for cell in queue:
            for x, y in _beside(*cell):
                if (x, y) not in found and 0 <= x < self._columns and 0 <= y < self._rows:
                    found[x, y] = found[cell]
                    queue.append((x, y))
        return [[found.get((x, y), 0) for x in range(self._columns)] for y in range(self._rows)]

    def _crossing(self, edge: _Edge, level: float) -> complex:
        high, low = (self._heights[row][column] for column, row in edge)
        share = (high - level) / (high - low) if low <= level else 1
        inner, outer = (complex(column + 0.5, row + 0.5) for column, row in edge)
        return self._corner + (inner + (outer - inner) * share) * self._side


def _beside(x: int, y: int) -> tuple[_Cell, ...]:
    return (x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)


def _blurred(rows: list[list[float]]) -> list[list[float]]:
    """The field blurred along its rows and transposed, so that two calls blur both ways."""
    means = (
        [(a + b + c) / 3 for (a, b), c in zip(pairwise([r[0], *r]), [*r[1:], r[-1]], strict=True)]
        for r in rows
    )
    return [list(column) for column in zip(*means, strict=True)]


def _next_edge(edge: _Edge, inside: set[_Cell]) -> _Edge:
    """The next edge clockwise along an outline."""
    (x, y), (out_x, out_y) = edge
    across, down = y - out_y, out_x - x
    ahead, diagonal = (x + across, y + down), (out_x + across, out_y + down)
    if ahead not in inside:
        return (x, y), ahead
    return (diagonal, (out_x, out_y)) if diagonal in inside else (ahead, diagonal)
