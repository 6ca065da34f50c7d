"""Places labels so that they never overlap, and cover as little else as possible."""

from cmath import rect
from collections.abc import Iterable
from copy import copy
from math import inf, tau

from hfplan.report.pictures.geometry import Box

# What it costs to cover a cell that holds each thing.
NEAR_SYMBOL = 5  # where a name could be taken for that of the wrong space
LINE = 7
LEADER = 25
ROUTE = 130
SYMBOL = 60
MARK = 200
_LABEL = 255

_CELL = 3
_COST_OF_DISTANCE = 7  # for each unit between a label and what it names


def _direction(sixteenths: int) -> tuple[complex, complex]:
    """A direction from the anchor, and the label's top left corner as shares of its size."""
    way = rect(1, tau * sixteenths / 16)
    return way, Box(-1, -1, 1, 1).nearest(way * 0.75 - (0.5 + 0.5j))


_DIRECTIONS = [_direction(n) for n in (0, 8, 4, 12, 2, 14, 6, 10, *range(1, 16, 2))]


class Occupancy:
    """A coarse raster of what has been drawn where, as the cost of covering each cell."""

    def __init__(self, extent: Box) -> None:
        self._extent = extent
        self._cell = max(_CELL, max(extent.width, extent.height) / 2000)
        self._columns = int(extent.width // self._cell) + 1
        self._costs = bytearray(self._columns * (int(extent.height // self._cell) + 1))
        self.frame = extent

    def within(self, frame: Box) -> "Occupancy":
        """A copy, whose labels stay inside a part of the extent."""
        occupancy = copy(self)
        occupancy._costs, occupancy.frame = self._costs.copy(), frame
        return occupancy

    def cover(self, box: Box, cost: int) -> None:
        starts, cells = self._rows(box)
        for start in starts:
            self._costs[start : start + cells] = bytes([cost]) * cells

    def cells(self, points: Iterable[complex], broad: bool = False) -> set[int]:
        cells = set(map(self._index, points))
        if broad:
            cells = {cell + step for cell in cells for step in (0, 1, self._columns)}
        return {cell for cell in cells if cell < len(self._costs)}

    def trace(self, cells: Iterable[int], cost: int) -> None:
        costs = self._costs
        for cell in cells:
            if costs[cell] < cost:
                costs[cell] = cost

    def cost(self, box: Box) -> float:
        frame = self.frame
        if not (
            frame.left <= box.left <= frame.right - box.width
            and frame.top <= box.top <= frame.bottom - box.height
        ):
            return inf
        starts, cells = self._rows(box)
        covered = b"".join([self._costs[start : start + cells] for start in starts])
        return inf if _LABEL in covered else sum(covered)

    def take(self, box: Box) -> None:
        self.cover(box, _LABEL)

    def place(
        self,
        anchor: complex,
        size: complex,
        distances: Iterable[float],
        pull: float,
        limit: float = inf,
    ) -> Box | None:
        """Takes the best box at one of these distances from the anchor, if any costs under `limit`.

        The stronger the `pull`, the more a label will cover in order to stay near.
        """
        best = self._best(anchor, size, distances, pull, limit)
        if best:
            self.take(best)
            self.trace(self.cells(self._leader(anchor, best)), LEADER)
        return best

    def _best(
        self, anchor: complex, size: complex, distances: Iterable[float], pull: float, limit: float
    ) -> Box | None:
        best = None
        for distance in distances:
            distance_cost = distance * pull * _COST_OF_DISTANCE
            for direction, lean in _DIRECTIONS:
                if distance_cost >= limit:
                    return best
                left = anchor.real + direction.real * distance + lean.real * size.real
                top = anchor.imag + direction.imag * distance + lean.imag * size.imag
                box = Box(left, top, size.real, size.imag)
                if (cost := self._total_cost(anchor, box, distance_cost, limit)) < limit:
                    best, limit = box, cost
        return best

    def _total_cost(self, anchor: complex, box: Box, distance_cost: float, limit: float) -> float:
        """The cost of a box and its leader line. The line is skipped once past the limit."""
        cost = distance_cost + self.cost(box)
        if cost < limit:
            cost += sum(self._costs[self._index(p)] for p in self._leader(anchor, box))
        return cost

    def _leader(self, anchor: complex, box: Box) -> list[complex]:
        way = box.nearest(anchor) - anchor
        steps = int(abs(way) // self._cell)
        return [anchor + way * step / steps for step in range(5, steps)]  # once past the symbol

    def _index(self, point: complex) -> int:
        row = int((point.imag - self._extent.top) / self._cell)
        index = row * self._columns + int((point.real - self._extent.left) / self._cell)
        return index % len(self._costs)  # a curve may swing a little way off the extent

    def _rows(self, box: Box) -> tuple[range, int]:
        """The first cell of each row under a box, and the cells in a row."""
        first = self._index(complex(box.left, box.top))
        last = self._index(complex(box.right, box.bottom))
        return range(first, last + 1, self._columns), (last - first) % self._columns + 1
