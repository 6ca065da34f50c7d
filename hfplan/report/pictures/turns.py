"""The turns of a route, and the words to put beside the spaces where something happens."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from string import ascii_lowercase
from typing import NamedTuple

from hfplan.board.landmarks import noun
from hfplan.board.model import Board
from hfplan.engine.move import Flight, Roll, RollKind
from hfplan.report.pictures.markup import shortened

# Dark enough to bear white figures.
COLOURS = ("#0b5cc4", "#c2410c", "#04785a", "#7b2fbe", "#8a6500", "#0e7490")
NO_MOVE = "#4b5261"

_ROLLS: dict[RollKind, str] = {
    "crash": "crash roll",
    "aerobrake": "aerobrake roll",
    "factory-assist": "assist roll",
    "belt": "belt roll",
    "glitch": "glitch roll",
}
_MOST_LETTERS = 4  # on one label, for a space that a move loops through again and again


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

    @property
    def hops(self) -> list[tuple[str, str]]:
        return [hop for flight in self.flights for hop in pairwise(flown(flight))]


class RouteLabel(NamedTuple):
    """A label on a route. Its badge is the turn's number and a letter for its order."""

    space: str
    turn: Turn | None  # the start belongs to no turn
    badge: str
    words: str
    stop: bool


def turns_of(flights: Sequence[Flight], lines: Mapping[int, Sequence[str]]) -> list[Turn]:
    """A turn for each year with a move or something to say."""
    moving = sorted({flight.year for flight in flights if flight.steps})
    years = sorted({*(flight.year for flight in flights), *lines})
    return [
        Turn(
            year - years[0] + 1,
            year,
            tuple(flight for flight in flights if flight.year == year and flight.steps),
            lines.get(year, ()),
            COLOURS[moving.index(year) % len(COLOURS)] if year in moving else NO_MOVE,
        )
        for year in years
    ]


def flown(flight: Flight) -> tuple[str, ...]:
    """The spaces passed: a bad roll may have cut the declared path short."""
    return (flight.move.path[0], *(step.space for step in flight.steps))


def harmful_rolls(rolls: Iterable[Roll]) -> list[Roll]:
    """The rolls, less the belts at which net thrust makes every face harmless (H10)."""
    return [roll for roll in rolls if roll.modifier > -6]


def route_labels(board: Board, turns: Sequence[Turn]) -> Iterator[RouteLabel]:
    last = None
    for turn in turns:
        for flight in turn.flights:
            if (start := flight.move.path[0]) != last:
                yield RouteLabel(start, None, "", f"Start: {_title(board, start)}", stop=True)
            yield from _labels_of_move(board, turn, flight)
            last = flight.end


def _labels_of_move(board: Board, turn: Turn, flight: Flight) -> Iterator[RouteLabel]:
    path = flown(flight)
    *passing, arrival = _events(flight)
    visits: dict[tuple[str, str], list[str]] = {}
    order = 0
    for place, (space, events) in enumerate(zip(path, passing, strict=False)):
        name = board[space].name if place else None
        if words := ", ".join([shortened(name), *events] if name else events):
            visits.setdefault((space, words), []).append(_letter(order))
            order += 1
    for (space, words), letters in visits.items():
        more = "..." if len(letters) > _MOST_LETTERS else ""
        badge = f"{turn.number}{','.join(letters[:_MOST_LETTERS])}{more}"
        yield RouteLabel(space, turn, badge, words, stop=False)
    words = f"{'Lost' if flight.wrecked else 'Stop'}: {_title(board, flight.end)}"
    yield RouteLabel(flight.end, turn, str(turn.number), ", ".join([words, *arrival]), stop=True)


def _events(flight: Flight) -> list[list[str]]:
    """The rolls and the pivot at each space of the path."""
    events: list[list[str]] = [[]]
    for step in flight.steps:
        # A step also carries the rolls for leaving the space before it.
        rolls = harmful_rolls(step.rolls)
        events[-1] += [_ROLLS[roll.kind] for roll in rolls if roll.space != step.space]
        if step.pivot:
            events[-1].append("free pivot" if step.bonus_pivot else "pivot")
        events.append([_ROLLS[roll.kind] for roll in rolls if roll.space == step.space])
    return events


def _letter(order: int) -> str:
    """The letter for a place in an order: a to z, then aa, ab and so on."""
    rounds, letter = divmod(order, len(ascii_lowercase))
    return (_letter(rounds - 1) if rounds else "") + ascii_lowercase[letter]


def _title(board: Board, space_id: str) -> str:
    """The name, or else what the space is and its grid square."""
    space = board[space_id]
    where = f"in {space.grid.square}" if space.grid else space.id
    return shortened(space.name or f"{noun(board, space_id)} {where}")
