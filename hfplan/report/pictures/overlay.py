"""A plan drawn over the schematic: a coloured line for each turn, and marks for what happens."""

from cmath import rect
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import pi
from typing import get_args

from hfplan.report.move_summary import flown, is_harmless
from hfplan.report.moves import burns_of
from hfplan.report.pictures import symbols
from hfplan.report.pictures.geometry import SQUARE, Box
from hfplan.report.pictures.markup import Markup, join, numbers, tag, xy
from hfplan.report.pictures.schematic import FlownLink, Schematic
from hfplan.report.pictures.turns import BACK, OUT, Turn, Work

_LINE_WIDTH = 4.5
_ARROW_SIZE = 1.7
_DASHES = (9, 9)  # of the way back
_WORK: tuple[Work, ...] = get_args(Work)
WORK_REACH = 20  # how far beyond a symbol the marks of work go


class Overlay:
    def __init__(self, schematic: Schematic, turns: Sequence[Turn]) -> None:
        self.schematic, self.turns = schematic, turns
        points = [point for turn in turns for point in self._points(turn)]
        bounds = Box.around(points)
        # A long route is seen from further off, so its line and labels are drawn larger.
        wanted = max(bounds.width / 1000, bounds.height / 850, 0.75) if points else 1
        self.scale = min(round(wanted * 4) / 4, 2)
        margin = SQUARE * max(1.25, self.scale)
        self.frame = schematic.frame(points, margin) if points else schematic.extent

    def links(self, turn: Turn) -> list[FlownLink]:
        return [self.schematic.flown_link(*hop) for hop in turn.hops]

    def frame_of(self, turn: Turn) -> Box:
        return Box.around(self._points(turn), SQUARE / 3)

    def reach(self, space_id: str) -> float:
        """The radius of the circle that holds a space's symbol and its marks."""
        return symbols.radius(self.schematic.board[space_id]) + 4

    def under(self) -> Markup:
        """The lines and marks that lie beneath the board's symbols."""
        # A link that later turns fly again is drawn wider, to show from under them.
        to_come = Counter(link for turn in self.turns for link in set(map(frozenset, turn.hops)))
        lines = []
        for turn in self.turns:
            links = {frozenset(hop): self.schematic.flown_link(*hop) for hop in turn.hops}
            to_come.subtract(links.keys())
            paths = (
                _line(link.data, self._weight * (1 + min(to_come[ends], 2) * 0.9), turn.leg.back)
                for ends, link in links.items()
            )
            lines.append(_of_turn(turn, *paths, *self._arrows(turn)))
        return join([*lines, *(_of_turn(turn, *self._marks(turn)) for turn in self.turns)])

    def over(self) -> Markup:
        """The marks of work, each at its own corner of the space."""
        return join(
            _of_turn(turn, *(self._work(space, kind) for space, kind in turn.work))
            for turn in self.turns
        )

    def _points(self, turn: Turn) -> list[complex]:
        places = (turn.start, *(space for space, _ in turn.work))
        corners = (corner for link in self.links(turn) for corner in link.corners)
        return [*(self.schematic.at[place] for place in places), *corners]

    @property
    def _weight(self) -> float:
        return float(self.scale**0.6)

    def _arrows(self, turn: Turn) -> Iterator[Markup]:
        size = _ARROW_SIZE * self._weight
        for start, end in dict.fromkeys(turn.hops):
            link = self.schematic.flown_link(start, end)
            if link.length - self.reach(start) - self.reach(end) > 9 * size:
                yield _arrow(link.arrow, size)

    def _marks(self, turn: Turn) -> Iterator[Markup]:
        for flight in turn.flights:
            steps = list(zip(flown(flight), flight.steps, strict=False))
            marks = [
                *(("roll", roll.space) for roll in flight.rolls if not is_harmless(roll, flight)),
                ("halt", flight.end),
                *(("pivot", left) for left, step in steps if step.pivot),
                *(("bonus-burn", s.space) for s in flight.steps if burns_of(s).bonus_to_enter),
                *(("paid-burn", s.space) for s in flight.steps if burns_of(s).paid_to_enter),
            ]
            for kind, space in dict.fromkeys(marks):
                yield _mark(kind, self.schematic.at[space], self.reach(space))

    def _work(self, space: str, kind: Work) -> Markup:
        corner = rect(self.reach(space) + WORK_REACH / 2, (_WORK.index(kind) - 1.5) * pi / 2)
        place = f"translate({xy(self.schematic.at[space] + corner)})"
        return symbols.use(f"work-{kind}", transform=place, data_work=kind)


def route_legend(turns: Sequence[Turn] = ()) -> symbols.Legend:
    """The marks of any route, and those of the legs and the work of these turns."""
    drawings = {
        "A move: 1a, 1b... in order": join([_line("M-13 0H13", 1), _arrow("", _ARROW_SIZE)]),
        "The move ends here": _mark("halt", 0, 8),
        "Paid burn": join([_mark("paid-burn", 0, 11), symbols.use("burn")]),
        "Bonus burn": join([_mark("bonus-burn", 0, 11), symbols.use("burn")]),
        "Pivot": _mark("pivot", 0, 7),
        "Roll a die": _mark("roll", 0, 9),
    }
    legend = [(tag("g", shape, color=OUT[0]), words) for words, shape in drawings.items()]
    if any(turn.leg.back for turn in turns):
        legend.insert(1, (tag("g", _line("M-13 0H13", 1, True), color=BACK[0]), "The way back"))
    done = {kind for turn in turns for _, kind in turn.work}
    return legend + [(symbols.use(f"work-{k}"), k.capitalize()) for k in _WORK if k in done]


def _of_turn(turn: Turn, *parts: Markup) -> Markup:
    return tag("g", *parts, color=turn.colour, data_turn=turn.number) if parts else Markup()


@lru_cache(maxsize=4096)  # the routes of a page have much in common
def _line(data: str, weight: float, back: bool = False) -> Markup:
    dashes = numbers(*(dash * weight for dash in _DASHES)) if back else None
    width = _LINE_WIDTH * weight
    return tag("path", d=data, class_="flown", stroke_width=width, stroke_dasharray=dashes)


@lru_cache(maxsize=4096)
def _arrow(transform: str, size: float) -> Markup:
    return symbols.use("arrow", class_="onward", transform=f"{transform}scale({numbers(size)})")


@lru_cache(maxsize=4096)
def _mark(kind: str, at: complex, reach: float) -> Markup:
    if kind not in ("pivot", "roll"):
        size = reach + (3 if kind == "halt" else 0)
        return tag("circle", cx=at.real, cy=at.imag, r=size, class_=f"mark {kind}")
    corner = reach * 1.3 if kind == "pivot" else (reach - 1) * (1 + 1j)
    corners = (at + corner * quarter for quarter in (1, 1j, -1, -1j))
    return tag("path", d=f"M{xy(*corners)}z", class_=f"mark {kind}")
