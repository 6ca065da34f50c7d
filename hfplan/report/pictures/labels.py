"""Finds room for labels: never on one another, and as little as may be on anything else."""

from cmath import rect
from collections.abc import Iterable
from copy import copy
from math import inf, tau

from hfplan.report.pictures.geometry import Box

# What it costs to cover a cell that holds each thing.
LINE = 3
LEADER = 25
ROUTE = 40
SYMBOL = 60
_LABEL = 255

_CELL = 3
_COST_OF_DISTANCE = 7  # for each unit between a label and what it names
_DIRECTIONS = [rect(1, tau * n / 16) for n in (0, 8, 4, 12, 2, 14, 6, 10, *range(1, 16, 2))]


class Room:
    """A coarse raster of what has been drawn where."""

    def __init__(self, extent: Box) -> None:
        self._extent = extent
        self._cell = max(_CELL, max(extent.width, extent.height) / 2000)
        self._columns = int(extent.width // self._cell) + 1
        self._costs = bytearray(self._columns * (int(extent.height // self._cell) + 1))
        self.frame = extent

    def within(self, frame: Box) -> "Room":
        """A copy, whose labels stay inside a part of the extent."""
        room = copy(self)
        room._costs, room.frame = self._costs.copy(), frame
        return room

    def cover(self, box: Box, cost: int) -> None:
        for row in self._rows(box):
            self._costs[row] = bytes([cost]) * (row.stop - row.start)

    def trace(self, points: Iterable[complex], cost: int) -> None:
        for cell in map(self._index, points):
            self._costs[cell] = max(cost, self._costs[cell])

    def cost(self, box: Box) -> float:
        frame = self.frame
        if not (
            frame.left <= box.left <= frame.right - box.width
            and frame.top <= box.top <= frame.bottom - box.height
        ):
            return inf
        covered = b"".join([self._costs[row] for row in self._rows(box)])
        return inf if _LABEL in covered else sum(covered)

    def take(self, box: Box) -> None:
        self.cover(box, _LABEL)

    def place(
        self, anchor: complex, size: complex, distances: Iterable[float], limit: float = inf
    ) -> Box | None:
        """Takes the best box at one of these distances from the anchor, if any is under limit."""
        best = None
        for distance in distances:
            if distance * _COST_OF_DISTANCE >= limit:
                break
            for direction in _DIRECTIONS:
                box = _beside(anchor, size, direction, distance)
                cost = distance * _COST_OF_DISTANCE + self.cost(box)
                if cost < limit:
                    cost += sum(self._costs[self._index(p)] for p in self._leader(anchor, box))
                if cost < limit:
                    best, limit = box, cost
        if best:
            self.take(best)
            self.trace(self._leader(anchor, best), LEADER)
        return best

    def _leader(self, anchor: complex, box: Box) -> list[complex]:
        way = box.nearest(anchor) - anchor
        steps = int(abs(way) // self._cell)
        return [anchor + way * step / steps for step in range(5, steps)]  # once past the symbol

    def _index(self, point: complex) -> int:
        extent = self._extent
        point = extent.nearest(point)
        row = int((point.imag - extent.top) // self._cell)
        index = row * self._columns + int((point.real - extent.left) // self._cell)
        return min(index, len(self._costs) - 1)

    def _rows(self, box: Box) -> list[slice]:
        first = self._index(complex(box.left, box.top))
        rows, columns = divmod(self._index(complex(box.right, box.bottom)) - first, self._columns)
        starts = range(first, first + rows * self._columns + 1, self._columns)
        return [slice(start, start + columns + 1) for start in starts]


def _beside(anchor: complex, size: complex, direction: complex, distance: float) -> Box:
    lean = complex(min(max(direction.real * 1.5, -1), 1), min(max(direction.imag * 1.5, -1), 1))
    half = complex(lean.real * size.real, lean.imag * size.imag) / 2
    return Box.centred(anchor + direction * distance + half, size.real, size.imag)
