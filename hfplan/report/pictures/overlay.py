"""A route drawn over the schematic: a colour and a number for each turn, and what happens where."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from hfplan.board.describe import noun
from hfplan.board.model import Board
from hfplan.engine.move import Flight, RollKind
from hfplan.report.pictures import labels, symbols
from hfplan.report.pictures.geometry import SQUARE, Box
from hfplan.report.pictures.markup import (
    Markup,
    centred_text,
    join,
    path_data,
    rect,
    tag,
    text,
    text_width,
    xy,
)
from hfplan.report.pictures.schematic import Schematic, leader, pointing, points_on, shortened

# Dark enough for white figures, and neighbours differ to colour-blind eyes too.
_COLOURS = ("#0b5cc4", "#c2410c", "#04785a", "#7b2fbe", "#8a6500", "#0e7490")
_NO_MOVE = "#4b5261"
_ROLLS: dict[RollKind, str] = {
    "crash": "crash roll",
    "aerobrake": "aerobrake roll",
    "factory-assist": "assist roll",
    "belt": "belt roll",
    "glitch": "glitch roll",
}
_TYPE_SIZE = 12
_LINE_WIDTH = 4.5
_DISTANCES = (3, 8, 15, 24, 36, 50, 70, 95, 125, 160, 200, 250, 320)


@dataclass(frozen=True)
class Turn:
    number: int
    year: int
    flights: tuple[Flight, ...]
    lines: Sequence[str]
    colour: str

    @property
    def heading(self) -> str:
        return f"Turn {self.number}, year {self.year}"


def turns_of(flights: Sequence[Flight], lines: Mapping[int, Sequence[str]]) -> list[Turn]:
    """A turn for each year with a move or something to say."""
    moving = sorted({flight.year for flight in flights if flight.steps})
    years = sorted({*moving, *lines})
    return [
        Turn(
            year - years[0] + 1,
            year,
            tuple(flight for flight in flights if flight.year == year and flight.steps),
            lines.get(year, ()),
            _COLOURS[moving.index(year) % len(_COLOURS)] if year in moving else _NO_MOVE,
        )
        for year in years
    ]


class _Call(NamedTuple):
    """What one turn does at one space. The start belongs to no turn."""

    space: str
    turn: Turn | None
    words: str
    stop: bool


class Overlay:
    """Lays the route out. `room` then holds its labels, for other names to keep clear of."""

    def __init__(self, schematic: Schematic, turns: Sequence[Turn]) -> None:
        self.schematic, self.turns = schematic, turns
        self._hops = {
            turn.number: [hop for flight in turn.flights for hop in pairwise(_path(flight))]
            for turn in turns
        }
        self._points = {
            number: [point for hop in hops for point in points_on(schematic.curve(*hop))]
            for number, hops in self._hops.items()
        }
        points = [point for points in self._points.values() for point in points]
        bounds = Box.around(points)
        # A long route is seen from further off, so its line and labels are drawn larger.
        self.scale = min(max(bounds.width / 900, bounds.height / 650, 0.75), 2.2)
        margin = SQUARE * max(1, self.scale)
        self.frame = schematic.frame(points, margin) if points else schematic.extent
        self.room = schematic.room.within(self.frame)
        self.room.trace((p + side for p in points for side in (0, 3, -3, 3j, -3j)), labels.ROUTE)
        self.spaces = {space for hops in self._hops.values() for hop in hops for space in hop}
        calls = sorted(_calls(schematic.board, turns), key=lambda call: not call.stop)
        self.labels = [(call, box) for call in calls if (box := self._place(call))]

    def frame_of(self, turn: Turn) -> Box | None:
        points = self._points[turn.number]
        return Box.around(points, SQUARE) if points else None

    def under(self) -> Markup:
        """The lines, which pass beneath the symbols."""
        # A link that later turns fly again is drawn wider, to show from under them.
        to_come = Counter(frozenset(hop) for hops in self._hops.values() for hop in set(hops))
        layers = []
        for turn in self.turns:
            widths: dict[int, list[str]] = {}
            for hop in dict.fromkeys(self._hops[turn.number]):
                to_come[frozenset(hop)] -= 1
                data = path_data(self.schematic.curve(*hop))
                widths.setdefault(min(to_come[frozenset(hop)], 2), []).append(data)
            lines = (
                tag("path", d="".join(data), class_="flown", style=f"--width:{self._width(n):.1f}")
                for n, data in widths.items()
            )
            layers.append(_of_turn(turn, *lines, *self._arrows(turn), *self._marks(turn)))
        return join(layers)

    def over(self) -> Markup:
        """The labels."""
        leaders = (
            _of_turn(call.turn, leader(self.schematic.at[call.space], box, self._reach(call.space)))
            for call, box in self.labels
        )
        return tag("g", "", *leaders, *(self._label(*pair) for pair in self.labels), class_="calls")

    def _width(self, repeats: int) -> float:
        return _LINE_WIDTH * self.scale**0.6 * (1 + repeats * 0.9)

    def _reach(self, space_id: str) -> float:
        return symbols.radius(self.schematic.board[space_id]) + 4

    def _arrows(self, turn: Turn) -> Iterator[Markup]:
        for start, end in dict.fromkeys(self._hops[turn.number]):
            curve = self.schematic.curve(start, end)
            size = 1.7 * self.scale**0.6
            free = sum(cubic.length for cubic in curve) - self._reach(start) - self._reach(end)
            if free > 9 * size:
                transform = f"{pointing(curve, 0.55)}scale({size:.1f})"
                yield symbols.use("arrow", class_="onward", transform=transform)

    def _marks(self, turn: Turn) -> Iterator[Markup]:
        for flight in turn.flights:
            for left, step in zip(_path(flight), flight.steps, strict=False):
                if step.pivot:
                    yield _mark("pivot", self.schematic.at[left], self._reach(left))
            for space in dict.fromkeys(roll.space for roll in flight.rolls):
                yield _mark("roll", self.schematic.at[space], self._reach(space))
            yield _mark("stop", self.schematic.at[flight.end], self._reach(flight.end))

    def _place(self, call: _Call) -> Box | None:
        size = _TYPE_SIZE * self.scale
        width = _chip_width(call, size) + text_width(call.words, size, call.stop) + 0.8 * size
        distances = (self._reach(call.space) + step * self.scale for step in _DISTANCES)
        padded = complex(width, 1.5 * size) + (2 + 2j) * self.scale
        box = self.room.place(self.schematic.at[call.space], padded, distances)
        return box.grown(-self.scale) if box else None

    def _label(self, call: _Call, box: Box) -> Markup:
        size = _TYPE_SIZE * self.scale
        chip = box._replace(width=_chip_width(call, size))
        parts = [rect(box, rx=size / 4, class_="plate")]
        if call.turn:
            parts.append(rect(chip, rx=size / 4, class_="chip"))
            parts.append(centred_text(str(call.turn.number), chip.centre, size, "number"))
        at = complex(chip.right + 0.4 * size, box.centre.imag)
        parts.append(text(call.words, at, size, call.stop, "words"))
        # Zooming in shrinks a label towards its leader, so it never leaves its own box.
        origin = xy(box.nearest(self.schematic.at[call.space])).replace(" ", "px ")
        kind = "call stop" if call.stop else "call"
        label = tag("g", *parts, class_=kind, style=f"transform-origin:{origin}px")
        return _of_turn(call.turn, label)


def route_legend() -> symbols.Legend:
    line = tag("path", d="M-13 0H13", class_="flown", style=f"--width:{_LINE_WIDTH}")
    drawings = {
        "One turn's move": join(
            [line, symbols.use("arrow", class_="onward", transform="scale(1.7)")]
        ),
        "The move ends here": _mark("stop", 0, 8),
        "Pivot": _mark("pivot", 0, 7),
        "Roll a die": _mark("roll", 0, 9),
    }
    return [(tag("g", shape, color=_COLOURS[0]), words) for words, shape in drawings.items()]


def _of_turn(turn: Turn | None, *parts: Markup) -> Markup:
    if not any(parts):
        return Markup()
    return tag("g", *parts, color=turn.colour if turn else _NO_MOVE, data_turn=turn and turn.number)


def _mark(kind: str, at: complex, reach: float) -> Markup:
    if kind == "stop":
        return tag("circle", cx=at.real, cy=at.imag, r=reach + 1, class_="mark halt")
    turns = (1, 1j, -1, -1j)
    corner = reach * 1.3 if kind == "pivot" else (reach - 2) * (1 + 1j)
    return tag("path", d=f"M{xy(*(at + corner * turn for turn in turns))}z", class_=f"mark {kind}")


def _chip_width(call: _Call, size: float) -> float:
    return text_width(str(call.turn.number), size, True) + 0.7 * size if call.turn else 0


def _path(flight: Flight) -> tuple[str, ...]:
    """As flown: a bad roll may have cut the declared path short."""
    return (flight.move.path[0], *(step.space for step in flight.steps))


def _calls(board: Board, turns: Sequence[Turn]) -> Iterator[_Call]:
    last = None
    for turn in turns:
        for flight in turn.flights:
            start = flight.move.path[0]
            if start != last:
                yield _Call(start, None, f"Start: {_title(board, start)}", stop=True)
            last = flight.end
            for space, events in _events(flight).items():
                stop = space == flight.end
                named = stop or (board[space].name and space != start)
                said = [f"{word} x{n}" if n > 1 else word for word, n in events.items()]
                words = ", ".join([_title(board, space), *said] if named else said)
                if words:
                    lead = "" if not stop else "Lost: " if flight.wrecked else "Stop: "
                    yield _Call(space, turn, lead + words, stop)


def _events(flight: Flight) -> dict[str, Counter[str]]:
    events: dict[str, Counter[str]] = {space: Counter() for space in _path(flight)}
    for left, step in zip(_path(flight), flight.steps, strict=False):
        if step.pivot:
            events[left]["free pivot" if step.bonus_pivot else "pivot"] += 1
        for roll in step.rolls:
            events[roll.space][_ROLLS[roll.kind]] += 1
    return events


def _title(board: Board, space_id: str) -> str:
    """The name, or else what the space is and its atlas square."""
    space = board[space_id]
    where = f"in {space.grid.square}" if space.grid else space.id
    return shortened(space.name or f"{noun(board, space_id)} {where}")
