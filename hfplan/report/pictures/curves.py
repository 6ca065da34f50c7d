"""The shape of each link: smooth through a crossing, sharp at a corner, clear of other spaces."""

from cmath import phase, rect
from collections.abc import Mapping
from itertools import combinations, product
from math import copysign, inf, radians
from typing import NamedTuple

from hfplan.board.model import Board, Link
from hfplan.report.pictures.crossings import CrossingIndex
from hfplan.report.pictures.geometry import NINTH, Cubic, Curve, SpatialHash, cross, unit
from hfplan.report.pictures.symbols import radius

_LEAST_ANGLE = radians(24)  # between two lines that leave a space
_LEAST_AT_HOHMANN = radians(38)
_WIDEST_CORNER = radians(105)  # any wider, and a pivot could be taken for a straight line
_CLEARANCE = 6  # between a line and the symbol of a space that is not on it
_DODGES = 3
_BOWS = (0, 0.07, -0.07, 0.14, -0.14, 0.22, -0.22, 0.3, -0.3)  # as shares of a link's length
_WIDEST_BOW = 4 * NINTH
_COST_OF_BOWING = 6  # against 1 for each line or space in the way

_Line = tuple[str, ...]  # the one or two neighbours that a line through a space leads to
_Obstacles = SpatialHash[tuple[complex, float]]  # each space's centre, and the room that it needs


class Shape(NamedTuple):
    whole: Curve  # from the link's `a` to its `b`
    drawn: Curve  # with a gap wherever it passes under a shorter link


def shapes(board: Board, at: Mapping[str, complex]) -> dict[Link, Shape]:
    headings = {space.id: _headings(board, at, space.id) for space in board}
    obstacles, crossings, found = _obstacles(board, at), CrossingIndex(), {}
    for link in sorted(board.links, key=lambda link: abs(at[link.a] - at[link.b])):
        a, b = at[link.a], at[link.b]
        handles = _handle(a, b, headings[link.a][link.b]), _handle(b, a, headings[link.b][link.a])
        loose = board[link.a].kind != "hohmann", board[link.b].kind != "hohmann"
        curve = _best(Cubic(a, *handles, b), loose, obstacles, crossings)
        found[link] = Shape(curve, crossings.with_gaps(curve))
        crossings.add(curve)
    return found


def roads_and_elevators(board: Board, at: Mapping[str, complex]) -> list[tuple[str, Curve]]:
    """Each "road" and "elevator", clear of other spaces. Earth's has no space at its foot."""
    obstacles, found = _obstacles(board, at), []
    for kind, joins in (("road", board.buggy_roads), ("elevator", board.elevators)):
        for start, end in ((start, end) for start, end in joins if end):
            a, b = at[start], at[end]
            curve: Curve = (Cubic(a, a + (b - a) / 3, b - (b - a) / 3, b),)
            if board.link(start, end):  # which would hide it
                curve = _bowed(curve[0], (b - a) * 0.25j, (True, True))
            parts = (part for cubic in curve for part in _dodge(cubic, obstacles, (a, b), _DODGES))
            found.append((kind, tuple(parts)))
    return found


def _obstacles(board: Board, at: Mapping[str, complex]) -> _Obstacles:
    obstacles: _Obstacles = SpatialHash(NINTH * 0.75)
    for space in board:
        obstacles.add(at[space.id], (at[space.id], radius(space) + _CLEARANCE))
    return obstacles


def _handle(start: complex, end: complex, heading: complex) -> complex:
    """The Bezier handle at `start`. It is short if the heading points away from `end`."""
    third = abs(end - start) / 3
    aim = max(0, (heading / unit(end - start)).real)
    return start + heading * min(third, NINTH * 0.7 + third * aim**3)


def _headings(board: Board, at: Mapping[str, complex], here: str) -> dict[str, complex]:
    """The direction in which each link leaves a space."""
    chords = {there: at[there] - at[here] for there in board.neighbours[here]}
    hohmann = board[here].kind == "hohmann"
    lines = _printed_lines(board, here) if hohmann else _likely_lines(chords)
    headings = {there: unit(chord) for there, chord in chords.items()}
    for a, b in (line for line in lines if len(line) == 2):
        through = headings[a] * abs(chords[b]) ** 0.5 - headings[b] * abs(chords[a]) ** 0.5
        headings[a], headings[b] = unit(through), -unit(through)
    for _ in range(6):
        if not sum(_spread(headings, *pair, hohmann) for pair in combinations(lines, 2)):
            break
    return headings


def _printed_lines(board: Board, here: str) -> list[_Line]:
    lines: dict[int | None, _Line] = {}
    for there, link in board.neighbours[here].items():
        lines[link.line_at(here)] = (*lines.get(link.line_at(here), ()), there)
    return list(lines.values())


def _likely_lines(chords: dict[str, complex]) -> list[_Line]:
    """Pair the links of a space that is no Hohmann, so that lines look smooth through it."""
    lines: list[_Line] = []
    single = list(chords)
    angles = {(a, b): abs(phase(chords[a] / chords[b])) for a, b in combinations(chords, 2)}
    for a, b in sorted(angles, key=lambda pair: -angles[pair]):
        if angles[a, b] > _WIDEST_CORNER and a in single and b in single:
            lines.append((a, b))
            single = [there for there in single if there not in (a, b)]
    return [*lines, *((there,) for there in single)]


def _spread(headings: dict[str, complex], one: _Line, other: _Line, hohmann: bool) -> bool:
    """Rotate two lines apart until they look distinct. Returns whether they had to move."""
    angle = min((phase(headings[b] / headings[a]) for a, b in product(one, other)), key=abs)
    wanted = max(abs(angle), _LEAST_AT_HOHMANN if hohmann else _LEAST_ANGLE)
    if hohmann:
        wanted = min(wanted, _WIDEST_CORNER)
    turn = (copysign(wanted, angle) - angle) / 2
    for line, way in ((one, -turn), (other, turn)):
        for there in line:
            headings[there] *= rect(1, way)
    return abs(turn) > 0.01


def _best(
    plain: Cubic, loose: tuple[bool, bool], obstacles: _Obstacles, crossings: CrossingIndex
) -> Curve:
    """The plain curve, or a bow to one side if that crosses fewer lines and spaces."""
    ends, chord = (plain.start, plain.end), plain.end - plain.start
    best: Curve = (plain,)
    least = inf
    for bow in _BOWS:
        cost = abs(bow) * _COST_OF_BOWING
        if cost >= least or abs(bow * chord) > _WIDEST_BOW:
            break
        curve = _bowed(plain, chord * 1j * bow, loose) if bow else (plain,)
        cost += crossings.count(curve)
        if cost < least:
            cost += sum(len({hit[2] for hit in _hits(cubic, obstacles, ends)}) for cubic in curve)
        if cost < least:
            best, least = curve, cost
    return tuple(part for cubic in best for part in _dodge(cubic, obstacles, ends, _DODGES))


def _bowed(cubic: Cubic, shift: complex, loose: tuple[bool, bool]) -> Curve:
    """The curve bowed to one side. An end at a Hohmann keeps its heading, to show its line."""
    first, second = _bent(cubic, 0.5, shift)
    return (
        first._replace(start_handle=first.start_handle + loose[0] * shift * 2 / 3),
        second._replace(end_handle=second.end_handle + loose[1] * shift * 2 / 3),
    )


def _bent(cubic: Cubic, t: float, shift: complex) -> tuple[Cubic, Cubic]:
    (a, b, c, knot), (_, d, e, f) = cubic.part(0, t), cubic.part(t, 1)
    return Cubic(a, b, c + shift, knot + shift), Cubic(knot + shift, d + shift, e, f)


def _hits(
    cubic: Cubic, obstacles: _Obstacles, ends: tuple[complex, complex]
) -> list[tuple[float, float, complex, float]]:
    """Where a curve runs into other spaces: how deep, at which t, their centre and their room."""
    points = cubic.points(_CLEARANCE)
    return [
        (depth, step / (len(points) - 1), centre, clearance)
        for step, point in enumerate(points[1:-1], 1)
        for centre, clearance in obstacles.near(point)
        if (depth := clearance - abs(point - centre)) > 1 and centre not in ends
    ]


def _dodge(cubic: Cubic, obstacles: _Obstacles, ends: tuple[complex, complex], tries: int) -> Curve:
    """Bends a curve round the space that it runs most deeply into, and so on for each half."""
    hits = _hits(cubic, obstacles, ends) if tries else []
    if not hits:
        return (cubic,)
    _, t, centre, clearance = max(hits, key=lambda hit: hit[0])
    aside = cross(cubic.heading(t), cubic.at(t) - centre)
    halves = _bent(
        cubic, t, cubic.heading(t) * 1j * (copysign(clearance + 1, aside + 1e-6) - aside)
    )
    return tuple(part for half in halves for part in _dodge(half, obstacles, ends, tries - 1))
