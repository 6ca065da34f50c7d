"""The shape of each link: smooth through a crossing, sharp at a corner, clear of other spaces."""

from cmath import phase, rect
from collections.abc import Mapping
from itertools import combinations, pairwise, product
from math import copysign, radians

from hfplan.board.model import Board, Link
from hfplan.report.pictures.geometry import NINTH, Buckets, Cubic, Curve, cross, unit
from hfplan.report.pictures.symbols import radius

_LEAST_ANGLE = radians(24)  # between two lines that leave a space
_LEAST_AT_HOHMANN = radians(38)
_WIDEST_CORNER = radians(105)  # any wider, and a pivot could be taken for a straight line
_CLEARANCE = 6  # between a line and the symbol of a space that is not on it
_DODGES = 3
_GAP = 4.5  # on each side of a line that passes over another
_STEP = 12

_Line = tuple[str, ...]  # the one or two neighbours that a line through a space leads to


def curves(board: Board, at: Mapping[str, complex]) -> dict[Link, Curve]:
    """Each runs from the link's `a` to its `b`."""
    headings = {space.id: _headings(board, at, space.id) for space in board}
    obstacles: Buckets[tuple[complex, float]] = Buckets(NINTH * 0.75)
    for space in board:
        obstacles.add(at[space.id], (at[space.id], radius(space) + _CLEARANCE))
    shapes = {}
    for link in board.links:
        a, b = at[link.a], at[link.b]
        start = _handle(a, b, headings[link.a][link.b])
        end = _handle(b, a, headings[link.b][link.a])
        shapes[link] = _dodge(Cubic(a, start, end, b), obstacles, (a, b), _DODGES)
    return shapes


def _handle(start: complex, end: complex, heading: complex) -> complex:
    """A long line that sets off askew turns towards its end early."""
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
    """Turning is free here, so links are paired only to please the eye."""
    lines: list[_Line] = []
    single = list(chords)
    angles = {(a, b): abs(phase(chords[a] / chords[b])) for a, b in combinations(chords, 2)}
    for a, b in sorted(angles, key=lambda pair: -angles[pair]):
        if angles[a, b] > _WIDEST_CORNER and a in single and b in single:
            lines.append((a, b))
            single = [there for there in single if there not in (a, b)]
    return [*lines, *((there,) for there in single)]


def _spread(headings: dict[str, complex], one: _Line, other: _Line, hohmann: bool) -> bool:
    """Turns two lines until nobody could take them for one. False if they were so already."""
    angle = min((phase(headings[b] / headings[a]) for a, b in product(one, other)), key=abs)
    wanted = max(abs(angle), _LEAST_AT_HOHMANN if hohmann else _LEAST_ANGLE)
    if hohmann:
        wanted = min(wanted, _WIDEST_CORNER)
    turn = (copysign(wanted, angle) - angle) / 2
    for line, way in ((one, -turn), (other, turn)):
        for there in line:
            headings[there] *= rect(1, way)
    return abs(turn) > 0.01


def _dodge(
    cubic: Cubic, obstacles: Buckets[tuple[complex, float]], passed: tuple[complex, ...], tries: int
) -> Curve:
    """Bends a curve round the space that it runs most deeply into, and so on for each half."""
    points = cubic.points(_STEP / 2)
    hits = [
        (room - abs(point - centre), step, centre, room)
        for step, point in enumerate(points[1:-1], 1)
        for centre, room in obstacles.near(point)
        if abs(point - centre) < room - 1 and centre not in passed
    ]
    if not hits or not tries:
        return (cubic,)
    _, step, centre, room = max(hits, key=lambda hit: hit[0])
    t = step / (len(points) - 1)
    aside = cross(cubic.heading(t), points[step] - centre)
    shift = cubic.heading(t) * 1j * (copysign(room + 1, round(aside, 6) + 0) - aside)
    (a, b, c, knot), (_, d, e, f) = cubic.part(0, t), cubic.part(t, 1)
    halves = Cubic(a, b, c + shift, knot + shift), Cubic(knot + shift, d + shift, e, f)
    return tuple(part for half in halves for part in _dodge(half, obstacles, passed, tries - 1))


def with_gaps(shapes: Mapping[Link, Curve]) -> dict[Link, Curve]:
    """The curves with a piece cut from the longer, wherever two cross without meeting."""
    laid: Buckets[tuple[Link, complex, complex]] = Buckets(_STEP * 1.5)
    cut = {}
    for link in sorted(shapes, key=lambda link: sum(cubic.length for cubic in shapes[link])):
        ends = shapes[link][0].start, shapes[link][-1].end
        pieces: list[Cubic] = []
        for cubic in shapes[link]:
            low = 0.0
            for before, after in sorted(_crossings(link, cubic, ends, laid)):
                if before > low:
                    pieces.append(cubic.part(low, before))
                low = max(low, after)
            if low < 1:
                pieces.append(cubic.part(low, 1) if low else cubic)
        cut[link] = tuple(pieces)
    return cut


def _crossings(
    link: Link,
    cubic: Cubic,
    ends: tuple[complex, complex],
    laid: Buckets[tuple[Link, complex, complex]],
) -> list[tuple[float, float]]:
    """Lays a curve down, and gives the spans of t in which it passes under earlier ones."""
    spans = []
    segments = list(pairwise(cubic.points(_STEP)))
    for step, (start, end) in enumerate(segments):
        way, middle = end - start, (start + end) / 2
        for other, other_start, other_way in laid.near(middle):
            if other is link or not (slant := cross(way, other_way)):
                continue
            share = cross(other_start - start, other_way) / slant
            if not (-0.01 <= share <= 1.01 and 0 <= cross(other_start - start, way) / slant <= 1):
                continue
            if min(abs(start + way * share - point) for point in ends) > _CLEARANCE:
                half = _GAP / max(abs(slant / way / other_way), 0.4) / abs(way)
                t = step + share
                spans.append(((t - half) / len(segments), (t + half) / len(segments)))
        laid.add(middle, (link, start, way))
    return spans
