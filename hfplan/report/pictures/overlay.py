"""A route drawn over the schematic: a colour and a number for each turn, and what happens where."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache

from hfplan.report.pictures import placement, symbols
from hfplan.report.pictures.geometry import SQUARE, Box
from hfplan.report.pictures.markup import Markup, join, numbers, rect, tag, text, text_width, xy
from hfplan.report.pictures.schematic import Schematic, leader
from hfplan.report.pictures.turns import (
    COLOURS,
    NO_MOVE,
    RouteLabel,
    Turn,
    flown,
    harmful_rolls,
    route_labels,
)

_STOP_SIZE = 11.5
_PASSING_SIZE = 10
_LINE_WIDTH = 4.5
_ARROW_SIZE = 1.7
_DISTANCES = (2, 8, 16, 27, 42, 62, 90, 125, 170, 230, 320)


class Overlay:
    """Lays the route out. `occupancy` then holds its labels, for other names to keep clear of."""

    def __init__(
        self,
        schematic: Schematic,
        turns: Sequence[Turn],
        earlier: placement.Placements | None = None,
    ) -> None:
        self.schematic, self.turns = schematic, turns
        flown_links = [schematic.flown_link(*hop) for turn in turns for hop in turn.hops]
        points = [corner for flown_link in flown_links for corner in flown_link.corners]
        bounds = Box.around(points)
        # A long route is seen from further off, so its line and labels are drawn larger.
        wanted = max(bounds.width / 1000, bounds.height / 850, 0.75) if points else 1
        self.scale = min(round(wanted * 4) / 4, 2)
        margin = SQUARE * max(1.25, self.scale)
        self.frame = schematic.frame(points, margin) if points else schematic.extent
        self.occupancy = schematic.occupancy.within(self.frame, earlier)
        for flown_link in flown_links:
            self.occupancy.trace(flown_link.cells, placement.ROUTE)
        calls = sorted(route_labels(schematic.board, turns), key=lambda label: not label.stop)
        for label in calls:
            side = 2 * self._reach(label.space)
            self.occupancy.cover(Box.centred(schematic.at[label.space], side, side), placement.MARK)
        self.labels = [(label, box) for label in calls if (box := self._place(label))]

    def frame_of(self, turn: Turn) -> Box | None:
        points = [point for hop in turn.hops for point in self.schematic.flown_link(*hop).corners]
        return Box.around(points, SQUARE) if points else None

    def under(self) -> Markup:
        """The lines and marks, which lie beneath the board's symbols."""
        # A link that later turns fly again is drawn wider, to show from under them.
        to_come = Counter(link for turn in self.turns for link in set(map(frozenset, turn.hops)))
        lines = []
        for turn in self.turns:
            links = {frozenset(hop): self.schematic.flown_link(*hop) for hop in turn.hops}
            to_come.subtract(links.keys())
            widths = (self._weight * (1 + min(to_come[link], 2) * 0.9) for link in links)
            paths = map(_line, (flown_link.data for flown_link in links.values()), widths)
            lines.append(_of_turn(turn, *paths, *self._arrows(turn)))
        return join([*lines, *(_of_turn(turn, *self._marks(turn)) for turn in self.turns)])

    def over(self) -> Markup:
        """The labels."""
        leaders = (
            _of_turn(
                label.turn, leader(self.schematic.at[label.space], box, self._reach(label.space))
            )
            for label, box in self.labels
        )
        return tag("g", "", *leaders, *(self._label(*pair) for pair in self.labels), class_="calls")

    @property
    def _weight(self) -> float:
        return float(self.scale**0.6)

    def _reach(self, space_id: str) -> float:
        return symbols.radius(self.schematic.board[space_id]) + 4

    def _arrows(self, turn: Turn) -> Iterator[Markup]:
        size = _ARROW_SIZE * self._weight
        for start, end in dict.fromkeys(turn.hops):
            flown_link = self.schematic.flown_link(start, end)
            if flown_link.length - self._reach(start) - self._reach(end) > 9 * size:
                yield _arrow(flown_link.arrow, size)

    def _marks(self, turn: Turn) -> Iterator[Markup]:
        for flight in turn.flights:
            steps = zip(flown(flight), flight.steps, strict=False)
            marks = [
                *(("roll", roll.space) for roll in harmful_rolls(flight.rolls)),
                ("halt", flight.end),
                *(("pivot", left) for left, step in steps if step.pivot),
            ]
            for kind, space in dict.fromkeys(marks):
                yield _mark(kind, self.schematic.at[space], self._reach(space))

    def _measure(self, label: RouteLabel) -> tuple[float, float]:
        """The type size, and the width of the badge."""
        size = (_STOP_SIZE if label.stop else _PASSING_SIZE) * self.scale
        return size, text_width(label.badge, size, bold=True) + 0.6 * size if label.badge else 0

    def _place(self, label: RouteLabel) -> Box | None:
        size, badge = self._measure(label)
        width = badge + text_width(label.words, size, label.stop) + 0.7 * size
        distances = (self._reach(label.space) + step * self.scale for step in _DISTANCES)
        padded = complex(width, 1.5 * size) + (2 + 2j) * self.scale
        box = self.occupancy.place(
            self.schematic.at[label.space], padded, distances, self.scale * 4
        )
        return box.grown(-self.scale) if box else None

    def _label(self, label: RouteLabel, box: Box) -> Markup:
        anchor = self.schematic.at[label.space]
        plate = _label_markup(
            label.badge, label.words, label.stop, *self._measure(label), box, anchor
        )
        return _of_turn(label.turn, plate)


@lru_cache(maxsize=4096)  # the routes of a page have most of their labels in common
def _label_markup(
    number: str, words: str, stop: bool, size: float, badge: float, box: Box, anchor: complex
) -> Markup:
    left = complex(box.left, box.centre.imag)
    parts = [rect(box, rx=size / 4, class_="plate")]
    if number:
        parts.append(rect(box._replace(width=badge), rx=size / 4, class_="chip"))
        parts.append(text(number, left + 0.3 * size, size, True, "number"))
    parts.append(text(words, left + badge + 0.35 * size, size, stop, "words"))
    # Zooming in shrinks a label towards its leader, so it never leaves its own box.
    origin = xy(box.nearest(anchor)).replace(" ", "px ")
    kind = "call stop" if stop else "call"
    return tag("g", *parts, class_=kind, style=f"transform-origin:{origin}px")


def route_legend() -> symbols.Legend:
    drawings = {
        "A move: 1a, 1b... in order": join([_line("M-13 0H13", 1), _arrow("", _ARROW_SIZE)]),
        "The move ends here": _mark("halt", 0, 8),
        "Pivot": _mark("pivot", 0, 7),
        "Roll a die": _mark("roll", 0, 9),
    }
    return [(tag("g", shape, color=COLOURS[0]), words) for words, shape in drawings.items()]


def _of_turn(turn: Turn | None, *parts: Markup) -> Markup:
    if not any(parts):
        return Markup()
    if turn is None:
        return tag("g", *parts, color=NO_MOVE)
    return tag("g", *parts, color=turn.colour, data_turn=turn.number)


@lru_cache(maxsize=4096)
def _line(data: str, weight: float) -> Markup:
    return tag("path", d=data, class_="flown", stroke_width=_LINE_WIDTH * weight)


@lru_cache(maxsize=4096)
def _arrow(transform: str, size: float) -> Markup:
    return symbols.use("arrow", class_="onward", transform=f"{transform}scale({numbers(size)})")


@lru_cache(maxsize=4096)
def _mark(kind: str, at: complex, reach: float) -> Markup:
    if kind == "halt":
        return tag("circle", cx=at.real, cy=at.imag, r=reach + 2, class_="mark halt")
    corner = reach * 1.3 if kind == "pivot" else (reach - 2) * (1 + 1j)
    corners = (at + corner * quarter for quarter in (1, 1j, -1, -1j))
    return tag("path", d=f"M{xy(*corners)}z", class_=f"mark {kind}")
