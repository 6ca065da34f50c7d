"""A move's path as players tell it: by coloured lines, printed names and the compass.

A path is cut into stretches. Each says how to leave the space where it begins, and where it ends.
Within one, the ship goes straight over every crossing, unless a coloured line turns there.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import takewhile

from hfplan.board.describe import describe
from hfplan.board.landmarks import (
    NEAR,
    bearing,
    colours_at,
    distance,
    distance_from_line,
    landmarks_near,
    lies_towards,
    line_ahead,
    name_in_sentence,
    noun,
    ordinal,
    outermost,
    straight_on,
)
from hfplan.board.model import Board, Signpost, Space

# Distances, in squares of the grid.
_BESIDE = 0.75  # a landmark this close needs no bearing
_PASSING = 1  # a line that comes this close to a site goes past it
_IN_SIGHT = 5  # anything further along a line is slow to find
_STRAIGHT = 8  # a longer link may set off in any direction

_Path = tuple[str, ...]  # space ids, the start first


def directions(board: Board, path: Sequence[str]) -> str:
    """Words such as "yellow line to Sol-Mars L3; north to Hygiea", which fit this path alone."""
    return _directions(board, tuple(path))


@lru_cache(maxsize=2048)  # the routes of a table have most of their moves in common
def _directions(board: Board, path: _Path) -> str:
    clauses, at = [], 0
    while at < len(path) - 1:
        stretch, clause = _stretch(board, path[at - 1] if at else None, path[at:])
        clauses.append(clause)
        at += len(stretch) - 1
    return "; ".join(clauses)


def _stretch(board: Board, came_from: str | None, path: _Path) -> tuple[_Path, str]:
    """As much of a path as one clause can tell, and that clause."""
    here, first = path[:2]
    others = [there for there in board.exits(here, came_from) if there != first]
    opening = "" if others or came_from is None else "on"
    if came_from and noun(board, here) == "crossing":
        ahead = straight_on(board, came_from, here)
        opening = "straight on" if first in ahead else "pivot"
        others = [] if first in ahead else [there for there in others if there not in ahead]
    plain = _common_start(path, (here, *line_ahead(board, here, first)))
    coloured, signpost = _along_a_colour(board, path)
    # A colour is given where it tells more of the path, or shows which line to take for some way.
    shows_the_line = len(coloured) > 3 or (coloured == plain and not board[plain[-1]].name)
    if signpost and (len(coloured) > len(plain) or (others and shows_the_line)):
        clause = _follow(board, coloured, signpost, path)
        return coloured, f"pivot on to the {clause}" if opening == "pivot" else clause
    way, last = None, plain == path
    if (others or opening == "pivot") and distance(board[here], board[first]) <= _STRAIGHT:
        way = bearing(board[here], board[first])
    if not others:
        clause = f"to {_end(board, plain, last)}"
    elif any(first in line_ahead(board, here, there) for there in others):  # it comes round too
        plain, clause = path[:2], f"directly to {_called(board, first)}"
    else:
        clause = _choose(board, plain, others, way, last)
    return plain, " ".join(filter(None, [opening, way, clause]))


def _common_start(path: _Path, other: Iterable[str]) -> _Path:
    pairs = zip(path, other, strict=False)
    return tuple(space for space, _ in takewhile(lambda pair: pair[0] == pair[1], pairs))


def _along_a_colour(board: Board, path: _Path) -> tuple[_Path, Signpost | None]:
    """The longest start of a path that keeps to one signposted route, in either direction."""
    best: tuple[_Path, Signpost | None] = path[:1], None
    for signpost in board.signposts:
        for line in (signpost.path, signpost.path[::-1]) if path[0] in signpost.path else ():
            shared = _common_start(path, line[line.index(path[0]) :])
            if len(shared) > len(best[0]):
                best = shared, signpost._replace(path=line)
    return best


def _follow(board: Board, stretch: _Path, signpost: Signpost, path: _Path) -> str:
    """A clause for a stretch of a coloured line. The signpost's path runs the way that it does."""
    colour, (*_, goal) = signpost
    forks = any(
        sum(colour in board.colours.get(link, ()) for link in board.neighbours[each].values()) > 2
        for each in stretch[: -1 if board[stretch[-1]].name else None]
    )
    end = board[stretch[-1]]
    one_way_on = stretch[0] == signpost.path[0]
    ending = _end(board, stretch, last=stretch == path)
    onward = stretch + signpost.path[signpost.path.index(end.id) + 1 :][:1]
    turns = [
        b for a, b, c in zip(onward, onward[1:], onward[2:], strict=False) if _turns(board, a, b, c)
    ]
    if (
        turns == [end.id] and " after " in ending and not end.name
    ):  # which is easier than that count
        where = _whereabouts(board, end)
        ending = f"its first pivot ({where})" if where else "its first pivot"
    if end.id == goal or (not forks and (end.name or one_way_on)):
        return f"{colour} line to {ending}"
    return f"{colour} line towards {name_in_sentence(board[goal])} until {ending}"


def _turns(board: Board, before: str, here: str, after: str) -> bool:
    links = board.neighbours[here]
    return links[before].line_at(here) != links[after].line_at(here)


def _choose(board: Board, stretch: _Path, others: list[str], way: str | None, last: bool) -> str:
    """The end of a stretch, with a printed thing that tells its line from the others there."""
    here, end = board[stretch[0]], board[stretch[-1]]
    line = line_ahead(board, *stretch[:2])
    rivals = [line_ahead(board, here.id, there) for there in others]
    own = [board[each] for each in line if not any(each in rival for rival in rivals)]
    that_way = [r for r in rivals if not way or lies_towards(way, here, board[r[0]])]

    def by(space: Space, words: str) -> str:
        if space is end:
            return f"to {words}"
        ending = _end(board, stretch, last, told=space.id)
        return (
            f"via {words} to {ending}" if space.id in stretch else f"towards {words} until {ending}"
        )

    named = sorted((space for space in own if space.name), key=lambda space: space is not end)
    for space in named:
        if distance(here, space) <= _IN_SIGHT or (space is end and not that_way):
            return by(space, name_in_sentence(space))
    symbol = _first_symbol(board, line)
    if symbol and not board[symbol].name and distance(here, board[symbol]) <= NEAR:
        firsts = filter(None, (_first_symbol(board, rival) for rival in that_way))
        seen = (first for first in firsts if distance(here, board[first]) <= _IN_SIGHT)
        if noun(board, symbol) not in (noun(board, first) for first in seen):
            return by(board[symbol], f"the {noun(board, symbol)}")
    plain_end = not (that_way or end.name) and distance(here, end) <= _IN_SIGHT
    if plain_end and (where := _whereabouts(board, end, here.id)):
        return f"to {_count(board, stretch)} ({where})"
    if site := _site_passed(board, stretch, that_way):
        return f"past {site.name} to {_end(board, stretch, last, told=site.id)}"
    if named and (not that_way or here.grid is None):
        return by(named[0], name_in_sentence(named[0]))
    side = way and outermost(way, here, board[line[0]], [board[r[0]] for r in that_way])
    if way and (side or not that_way):
        where = None if end.name else _whereabouts(board, end, here.id)
        ending = f"{_count(board, stretch)} ({where})" if where else _end(board, stretch, last)
        return f"on the {side} line to {ending}" if side else f"to {ending}"
    symbols = [s for s in own if s.kind != "hohmann" and distance(here, s) <= _IN_SIGHT]
    space = [*symbols, *own][0]
    return by(space, _called(board, space.id))


def _called(board: Board, space_id: str) -> str:
    space = board[space_id]
    return name_in_sentence(space) if space.name else describe(board, space_id)


def _site_passed(board: Board, stretch: _Path, rivals: list[list[str]]) -> Space | None:
    """A site that lies close to a stretch, and well away from the other lines from its start."""
    start = board[stretch[0]]
    for passed in map(board.__getitem__, stretch[1:-1]):
        if distance(start, passed) > 2 * _IN_SIGHT:
            break
        for site in landmarks_near(board, passed, _PASSING):
            gaps = (distance_from_line(board, site, [start.id, *rival]) for rival in rivals)
            if site.is_site and all(gap > 2 * _PASSING for gap in gaps):
                return site
    return None


def _first_symbol(board: Board, line: list[str]) -> str | None:
    """The first space on a line that is more than a meeting of lines."""
    return next((each for each in line if board[each].kind != "hohmann"), None)


def _end(board: Board, stretch: _Path, last: bool, told: str | None = None) -> str:
    """Where a stretch ends: a name, or a count along it with a landmark to confirm the count."""
    start, end = board[stretch[0]], board[stretch[-1]]
    if end.name:
        return name_in_sentence(end)
    for colour in colours_at(board, end.id) if end.kind == "hohmann" else ():
        if not any(colour in colours_at(board, each) for each in stretch[:-1]):
            return f"the {colour} line"
    # A symbol is hard to miss, and so is the very next space.
    plain = (end.kind != "hohmann" and not last) or len(stretch) == 2
    where = not (plain and distance(start, end) <= _IN_SIGHT) and _whereabouts(
        board, end, start.id, told
    )
    return f"{_count(board, stretch)} ({where})" if where else _count(board, stretch)


def _whereabouts(board: Board, space: Space, *told: str | None) -> str | None:
    """Words like "by Apophis" or "north of Apophis", for a near landmark that is not yet told."""
    for landmark in landmarks_near(board, space):
        if landmark.id not in told:
            way = "by" if distance(landmark, space) <= _BESIDE else f"{bearing(landmark, space)} of"
            return f"{way} {name_in_sentence(landmark)}"
    return None


def _count(board: Board, stretch: _Path) -> str:
    """The unnamed end of a stretch, counted along it: "the 2nd crossing after the 1st belt"."""
    passed, thing = stretch[1:], noun(board, stretch[-1])
    symbols = [at for at, each in enumerate(passed, 1) if board[each].kind != "hohmann"]
    # Bridges look much like crossings, so the count begins again at the last symbol.
    if board[passed[-1]].kind == "hohmann" and symbols:
        before, after = passed[: symbols[-1]], passed[symbols[-1] :]
        if any(noun(board, each) == thing for each in before):
            return f"{_counted(board, after)} after {_counted(board, before)}"
    return _counted(board, passed)


def _counted(board: Board, passed: _Path) -> str:
    """The last of these spaces by its name, or by its place among those that look like it."""
    last = board[passed[-1]]
    if last.name:
        return name_in_sentence(last)
    thing = noun(board, last.id)
    return f"the {ordinal(sum(noun(board, each) == thing for each in passed))} {thing}"
