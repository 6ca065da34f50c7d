"""What a player sees round a space: its symbol, the named things near it, and the lines from it."""

from cmath import phase, rect
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise, product
from math import inf, radians, tau

from hfplan.board.model import Board, Colour, Space

NEAR = 2.5  # in squares of the grid: about 6 cm on the table
NEAR_ENOUGH = 3.5  # for the few spaces with nothing nearer
COMPASS = (  # the board's title is at the north
    *("east", "south-east", "south", "south-west"),
    *("west", "north-west", "north", "north-east"),
)
_SECTOR = radians(50)  # on each side of a bearing: what a player might take to lie that way
_CLEAR_ANGLE = radians(20)  # between two lines; with less, their curves may swap them
_LONGEST_LINE = 60  # in spaces; no printed line is half as long


def noun(board: Board, space_id: str) -> str:
    """What the space looks like: "burn", "half lander burn", "corner", "parachute"..."""
    space = board[space_id]
    if space.lander:
        return "half lander burn" if space.lander == "half" else "lander burn"
    if space.kind == "hohmann":
        lines = [link.line_at(space_id) for link in board.neighbours[space_id].values()]
        return "corner" if len(set(lines)) == len(lines) == 2 else "crossing"
    if space.kind != "lagrange":
        return space.kind
    if space.hazard:
        return "skull" if space.hazard == "crash" else "parachute"
    return "flyby" if space.flyby else "ring"


def colours_at(board: Board, space_id: str) -> list[Colour]:
    """The colours of the signposted routes that touch a space."""
    links = board.neighbours[space_id].values()
    return sorted({colour for link in links for colour in board.colours.get(link, ())})


def name_in_sentence(space: Space) -> str:
    """A name as it stands in a sentence: "the Mars flyby", but "LEO" and "Ceres"."""
    name = space.name or space.id
    last = name.split(" (")[0].split()[-1]
    bare = space.is_site or last.isupper() or not last.isalpha() or name.lower().startswith("the ")
    return name if bare else f"the {name}"


def ordinal(number: int) -> str:
    ending = {1: "st", 2: "nd", 3: "rd"}.get(0 if 10 < number % 100 < 14 else number % 10, "th")
    return f"{number}{ending}"


def _offset(start: Space, end: Space) -> complex | None:
    """Squares to the east and to the south from one space to another, if both are on the grid."""
    if start.grid is None or end.grid is None:
        return None
    return complex(*end.grid.point) - complex(*start.grid.point)


def distance(start: Space, end: Space) -> float:
    """How many squares apart two spaces lie. It is infinite if either is not on the grid."""
    way = _offset(start, end)
    return inf if way is None else round(abs(way), 6)


def distance_from_line(board: Board, space: Space, line: Sequence[str]) -> float:
    """How near a line of spaces comes to a space, taking each of its links to be straight."""
    points = [_offset(space, board[each]) for each in line]
    nearest = inf
    for a, b in pairwise(point for point in points if point is not None):
        share = min(max((-a / (b - a)).real, 0), 1) if a != b else 0
        nearest = min(nearest, abs(a + (b - a) * share))
    return nearest


def bearing(start: Space, end: Space) -> str | None:
    """The point of the compass at which `end` lies from `start`."""
    way = _offset(start, end)
    return COMPASS[round(phase(way) / tau * 8) % 8] if way else None


def lies_towards(way: str, start: Space, end: Space) -> bool:
    """Whether `end` could be taken to lie at that point of the compass from `start`."""
    return abs(_angle(way, start, end)) <= _SECTOR


def outermost(way: str, start: Space, end: Space, others: Sequence[Space]) -> str | None:
    """A word like "northernmost", if `end` lies clearly to one side of others that lie that way."""
    gaps = [_angle(way, start, end) - _angle(way, start, other) for other in others]
    for turn in (1, -1):
        if gaps and all(turn * gap >= _CLEAR_ANGLE for gap in gaps):
            side = COMPASS[(COMPASS.index(way) + turn * (1 if "-" in way else 2)) % 8]
            return f"{side}ernmost"
    return None


def _angle(way: str, start: Space, end: Space) -> float:
    """How far clockwise of a point of the compass `end` lies from `start`, or 0 if unknown."""
    apart = _offset(start, end)
    return phase(apart / rect(1, COMPASS.index(way) * tau / 8)) if apart else 0


def spaces_near(board: Board, space: Space, reach: float) -> list[Space]:
    """The other spaces within so many squares, nearest first."""
    return _within(_by_square(board, named_only=False), space, reach)


def landmarks_near(board: Board, space: Space, reach: float = NEAR) -> list[Space]:
    """The named spaces within so many squares, nearest first."""
    return _within(_by_square(board, named_only=True), space, reach)


def straight_on(board: Board, before: str, here: str) -> list[str]:
    """Where a line from `before` runs on to. At a crossing, that is only straight ahead."""
    links = board.neighbours[here]
    onward = [there for there in links if there != before]
    if noun(board, here) != "crossing":
        return onward
    return [there for there in onward if links[there].line_at(here) == links[before].line_at(here)]


def line_ahead(board: Board, start: str, first: str, *, flown: bool = True) -> list[str]:
    """The spaces from `first` on, up to a site or a choice of ways. Crossings offer no choice.

    Unless it is `flown`, the line may run against an arrow.
    """
    line = [start, first]
    while not board[line[-1]].is_site and len(line) < _LONGEST_LINE:
        onward = straight_on(board, *line[-2:])
        if flown:
            onward = [there for there in onward if there in board.exits(line[-1])]
        if len(onward) != 1 or onward[0] in line:
            break
        line += onward
    return line[1:]


_Squares = dict[tuple[int, int], list[Space]]


@lru_cache(maxsize=16)
def _by_square(board: Board, named_only: bool) -> _Squares:
    squares: _Squares = {}
    for space in board:
        if space.grid and (space.name or not named_only):
            squares.setdefault((space.grid.row, space.grid.column), []).append(space)
    return squares


def _within(squares: _Squares, space: Space, reach: float) -> list[Space]:
    if space.grid is None:
        return []
    row, column, steps = space.grid.row, space.grid.column, range(-int(reach) - 1, int(reach) + 2)
    around = (
        squares.get((row + down, column + across), ()) for down, across in product(steps, steps)
    )
    found = [(distance(space, other), other) for square in around for other in square]
    found.sort(key=lambda pair: (pair[0], pair[1].id))
    return [other for apart, other in found if apart <= reach and other is not space]
