"""The lines, roads, elevators and signposts of a map file, and the statements that alter them."""

from collections.abc import Collection, Iterator
from itertools import pairwise
from typing import NamedTuple

from hfplan.files.errors import InputError

_REVERSED = {"-": "-", ">": "<", "<": ">"}


class Stop(NamedTuple):
    sign: str  # how the line arrives here: -, > or <. It means nothing at the first stop.
    space: str
    file: str | None
    row: int


Stops = list[Stop]


class Connections:
    """What joins the spaces, as written, held until all the spaces are known."""

    def __init__(self) -> None:
        self.lines: list[Stops] = []
        self.roads: list[Stops] = []
        self.elevators: list[Stops] = []
        self.signposts: list[tuple[str, Stops]] = []  # each with its colour

    def drop(self, gone: Collection[str]) -> None:
        """Remove spaces: lines close up over them, and all else that touches them goes."""
        self.lines = [line for old in self.lines if len(line := _without(old, gone)) > 1]
        for connections in (self.roads, self.elevators):
            connections[:] = [
                ends for ends in connections if not any(end.space in gone for end in ends)
            ]
        self.signposts = [
            (colour, stops)
            for colour, stops in self.signposts
            if not any(stop.space in gone for stop in stops)
        ]

    def cut(self, stops: Stops) -> None:
        for a, b in pairwise(stops):
            at, line, start, end = self._stretch(a.space, b.space, most=1)
            self.lines[at : at + 1] = [p for p in (line[: start + 1], line[end:]) if len(p) > 1]
            self._remove_signposts_along(_links([a, b]))

    def redraw(self, stops: Stops) -> None:
        at, line, start, end = self._stretch(stops[0].space, stops[-1].space)
        self.lines[at] = [*line[: start + 1], *stops[1:], *line[end + 1 :]]
        self._remove_signposts_along(_links(line[start : end + 1]) - _links(stops))

    def extend(self, stops: Stops) -> None:
        a, b = stops[0].space, stops[1].space
        at, line, _, end = self._stretch(a, b, most=1)
        if end < len(line) - 1:
            cause = f"the line from {a} does not end at {b}"
            raise InputError(cause, mend=f"First write: cut {b} - {line[end + 1].space}.")
        self.lines[at] = [*line, *stops[2:]]

    def _remove_signposts_along(self, gone: set[frozenset[str]]) -> None:
        """Forget each coloured line that used a link which is gone."""
        self.signposts = [each for each in self.signposts if gone.isdisjoint(_links(each[1]))]

    def _stretch(self, a: str, b: str, most: int | None = None) -> tuple[int, Stops, int, int]:
        """Find the shortest stretch of any line between a and b.

        Returns the line's index, its stops in the order from a to b, and the positions of both.
        """
        found = sorted((abs(j - i), at, i, j) for at, i, j in self._meetings(a, b))
        if not found or (most and found[0][0] > most):
            cause = f"no line above {'links' if most else 'runs through both'} {a:.60} and {b:.60}"
            raise InputError(cause, mend="Check the ids, and the rows above that alter them.")
        if len(found) > 1 and found[0][0] == found[1][0]:
            cause = f"two lines run from {a} to {b} in as many stops"
            raise InputError(cause, mend="Begin one stop sooner, or end one stop later.")
        _, at, i, j = found[0]
        line = self.lines[at]
        last = len(line) - 1
        return (at, line, i, j) if i < j else (at, _backwards(line), last - i, last - j)

    def _meetings(self, a: str, b: str) -> Iterator[tuple[int, int, int]]:
        for at, line in enumerate(self.lines):
            for i, stop in enumerate(line):
                if stop.space == a:
                    yield from ((at, i, j) for j, s in enumerate(line) if s.space == b and j != i)


def _links(stops: Stops) -> set[frozenset[str]]:
    return {frozenset((a.space, b.space)) for a, b in pairwise(stops)}


def _without(line: Stops, gone: Collection[str]) -> Stops:
    """A line without some stops. A link that replaces several is one-way if any was."""
    kept: Stops = []
    arrow = "-"
    for stop in line:
        if stop.space in gone:
            arrow = arrow if stop.sign == "-" else stop.sign
        else:
            kept.append(stop._replace(sign=arrow) if arrow != "-" == stop.sign else stop)
            arrow = "-"
    return kept


def _backwards(line: Stops) -> Stops:
    turned = [a._replace(sign=_REVERSED[b.sign]) for a, b in pairwise(line)]
    return [line[-1], *reversed(turned)]
