"""The words to put beside the spaces of a route where something happens."""

from collections.abc import Iterator, Sequence
from string import ascii_lowercase
from typing import Literal, NamedTuple

from hfplan.board.landmarks import noun
from hfplan.board.model import Board, Space
from hfplan.engine.move import Flight, RollKind, Step
from hfplan.files.names import counted
from hfplan.report.move_summary import flown, is_harmless
from hfplan.report.moves import burns_of
from hfplan.report.pictures.markup import shortened
from hfplan.report.pictures.turns import NO_MOVE, Turn

_ROLLS: dict[RollKind, str] = {
    "crash": "crash roll",
    "aerobrake": "aerobrake roll",
    "factory-assist": "assist roll",
    "belt": "belt roll",
    "glitch": "glitch roll",
}
_MOST_LISTED = 4  # on one badge, for a space that a move loops through again and again


class RouteLabel(NamedTuple):
    space: str
    kind: Literal["start", "passing", "stop", "work"]
    badge: str  # the turn's number, and a letter for the order within a move
    words: str
    colour: str


def square(space: Space) -> str:
    """A grid square as `T-31`. Without the hyphen, some would read as rules: I6 is both."""
    return f"{space.grid.square[0]}-{space.grid.square[1:]}" if space.grid else ""


def plan_labels(board: Board, turns: Sequence[Turn]) -> Iterator[RouteLabel]:
    """The labels for a whole plan at once. Each space has one for all the work done there."""
    place = None
    for turn in turns:
        for flight in turn.flights:
            if flight.move.path[0] != place:
                yield _start(board, flight.move.path[0])
            yield from _of_move(board, turn, flight)
            place = flight.end
    for space in dict.fromkeys(space for turn in turns for space, _ in turn.work):
        yield _work(space, turns)


def turn_labels(board: Board, turn: Turn) -> Iterator[RouteLabel]:
    """The labels for one turn, seen alone."""
    for flight in turn.flights:
        yield _start(board, flight.move.path[0])
        yield from _of_move(board, turn, flight)
    if not turn.flights:
        yield RouteLabel(turn.start, "stop", str(turn.number), _title(board, turn.start), NO_MOVE)
    for space in dict.fromkeys(space for space, _ in turn.work):
        yield _work(space, [turn])


def lettered(board: Board, turn: Turn) -> Iterator[tuple[str, str]]:
    """For the list beside a map: each badge of a turn's moves, with its words and its square."""
    for flight in turn.flights:
        for label in _of_move(board, turn, flight):
            where = square(board[label.space])
            told = not where or where in label.words
            yield label.badge, label.words if told else f"{label.words} ({where})"


def _start(board: Board, space: str) -> RouteLabel:
    return RouteLabel(space, "start", "", f"Start: {_title(board, space)}", NO_MOVE)


def _work(space: str, turns: Sequence[Turn]) -> RouteLabel:
    done = [(str(turn.number), kind) for turn in turns for at, kind in turn.work if at == space]
    numbers, kinds = (list(dict.fromkeys(column)) for column in zip(*done, strict=True))
    return RouteLabel(space, "work", _badge(numbers), ", ".join(kinds).capitalize(), NO_MOVE)


def _of_move(board: Board, turn: Turn, flight: Flight) -> Iterator[RouteLabel]:
    *passing, arrival = _events(flight)
    visits: dict[tuple[str, str], list[str]] = {}
    order = 0
    for place, (space, events) in enumerate(zip(flown(flight), passing, strict=False)):
        name = board[space].name if place else None
        if words := ", ".join([shortened(name), *events] if name else events):
            visits.setdefault((space, words), []).append(_letter(order))
            order += 1
    for (space, words), letters in visits.items():
        yield RouteLabel(space, "passing", f"{turn.number}{_badge(letters)}", words, turn.colour)
    stop = f"{'Lost' if flight.wrecked else 'Stop'}: {_title(board, flight.end)}"
    yield RouteLabel(flight.end, "stop", str(turn.number), ", ".join([stop, *arrival]), turn.colour)


def _events(flight: Flight) -> list[list[str]]:
    """The burns, rolls, bonus and pivot at each space of the path."""
    events: list[list[str]] = [[]]
    for step in flight.steps:
        # A step also carries the rolls and the pivot for leaving the space before it.
        rolls = [roll for roll in step.rolls if not is_harmless(roll, flight)]
        events[-1] += [_ROLLS[roll.kind] for roll in rolls if roll.space != step.space]
        if step.pivot:
            events[-1].append(_pivot(step))
        burns = burns_of(step)
        events.append(["burn"] if burns.paid_to_enter else [])
        if burns.bonus_to_enter:
            events[-1].append("bonus burn")
        events[-1] += [_ROLLS[roll.kind] for roll in rolls if roll.space == step.space]
        if step.gained:
            events[-1].append(f"+{step.gained}")
    return events


def _pivot(step: Step) -> str:
    if step.bonus_pivot:
        return "free pivot"
    paid = burns_of(step).paid_to_pivot
    bonus = counted(2 - paid, "bonus burn")
    return f"pivot for {(bonus, f'1 burn and {bonus}', '2 burns')[paid]}"


def _badge(parts: Sequence[str]) -> str:
    return ",".join(parts[:_MOST_LISTED]) + ("..." if parts[_MOST_LISTED:] else "")


def _letter(order: int) -> str:
    """The letter for a place in an order: a to z, then aa, ab and so on."""
    rounds, letter = divmod(order, len(ascii_lowercase))
    return (_letter(rounds - 1) if rounds else "") + ascii_lowercase[letter]


def _title(board: Board, space_id: str) -> str:
    """The name, or else what the space is and its grid square."""
    space = board[space_id]
    where = f"in {square(space)}" if space.grid else space.id
    return shortened(space.name or f"{noun(board, space_id)} {where}")
