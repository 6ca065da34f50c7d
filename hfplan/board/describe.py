"""Words by which a player finds a space. Most have no printed name, so landmarks must serve."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from math import atan2, cos, dist, inf, tau

from hfplan.board.model import Board, Space

_LANDMARKS_TRIED = (5, 20)  # at first, and if none of those will serve
_FARTHEST = 40  # hops; a landmark beyond helps nobody
_MOST_LINKS = 3000  # followed from one space: more than a printed board has, counted both ways
_MOST_LINKS_IN_ALL = 3_000_000  # over all spaces, so a larger map's landmarks must be nearer
_LAST_RESORT = 100
_LETTERS_PER_HOP = 14  # a landmark one space further off is worth this much shorter a phrase
_LOOK_BEYOND = 2  # a like space up to this many hops further on could be taken for the one meant
_BEARINGS = (
    *("right of", "below and right of", "below", "below and left of"),
    *("left of", "above and left of", "above", "above and right of"),
)

_Ways = dict[str, tuple[str, ...]]  # for each space reached, the spaces entered on the way to it


def describe(board: Board, space_id: str) -> str:
    """The space's name, or a short noun phrase such as "the 3rd corner from Comet Halley"."""
    space = board[space_id]
    return space.name or space.hint or _guide(board).phrase(space)


def locate(board: Board, space_id: str) -> str:
    """The description with the atlas square: enough to tell the space from every other."""
    space, words = board[space_id], describe(board, space_id)
    if space.grid is None:
        return words if space.name or words.endswith(f" {space_id}") else f"{words} ({space_id})"
    twins = [
        other.grid
        for other in _guide(board).squares[space.grid.square]
        if other is not space and describe(board, other.id) == words
    ]
    if space.grid in twins:
        return f"{words} ({space.grid}, {space_id})"
    return f"{words} ({space.grid if twins else space.grid.square})"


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


class _Guide:
    """Works out each phrase when it is first wanted."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self.most_links = min(_MOST_LINKS, _MOST_LINKS_IN_ALL // len(board.spaces))
        self.phrases: dict[str, str] = {}
        self.nouns: dict[str, str] = {}
        self.squares: dict[str, list[Space]] = {}
        for space in board:
            if space.grid:
                self.squares.setdefault(space.grid.square, []).append(space)

    def noun(self, space_id: str) -> str:
        if space_id not in self.nouns:
            self.nouns[space_id] = noun(self.board, space_id)
        return self.nouns[space_id]

    def phrase(self, space: Space) -> str:
        if space.id not in self.phrases:
            best = inf, f"the {self.noun(space.id)} {space.id}"
            for tried in () if space.is_site else _LANDMARKS_TRIED:
                if best[0] >= _LAST_RESORT * _LETTERS_PER_HOP:
                    best = min([best, *self.candidates(space.id, tried)])
            self.phrases[space.id] = best[1]
        return self.phrases[space.id]

    def spread(self, start: str) -> Iterator[_Ways]:
        """The shortest ways from a space, one hop further each time. None passes a landmark.

        On a large map with few names, the last is empty: the search was given up.
        """
        ways: _Ways = {start: ()}
        edge, links = [start], 0
        while edge:
            links += sum(len(self.board.neighbours[here]) for here in edge)
            if links > self.most_links:
                yield {}
                return
            reached = []
            for here in edge:
                for beyond in self.board.neighbours[here]:
                    if beyond not in ways:
                        ways[beyond] = (*ways[here], beyond)
                        reached.append(beyond)
            edge = [space_id for space_id in reached if not self.board[space_id].name]
            yield ways

    def within(self, start: str, hops: int) -> _Ways:
        return list(islice(self.spread(start), hops))[-1]

    def landmarks(self, space_id: str, most: int) -> _Ways:
        found: _Ways = {}
        seen = 0
        for ways in islice(self.spread(space_id), _FARTHEST):
            fresh, seen = islice(ways.items(), seen, None), len(ways)
            found |= {end: way for end, way in fresh if self.board[end].name}
            if len(found) >= most:
                break
        return dict(list(found.items())[:most])

    def candidates(self, here: str, most: int) -> Iterator[tuple[float, str]]:
        """Phrases for a space, each with a score. The lowest is the easiest to follow."""
        landmarks = self.landmarks(here, most)
        views = {end: self.within(end, len(way) + _LOOK_BEYOND) for end, way in landmarks.items()}
        landmarks = {end: way for end, way in landmarks.items() if views[end]}
        for landmark, way in landmarks.items():
            view = views[landmark]
            far_side = {end: views[end] for end, other in landmarks.items() if other[0] != way[0]}
            phrases = [
                *self.near(here, landmark, view),
                *self.between(here, landmark, view, far_side),
            ]
            # "The 1st burn" would mislead where a lander burn comes before it.
            passed = {self.noun(stop) for stop in view[here]} - {self.noun(here)}
            doubt = 3 * any(self.noun(here) in other for other in passed)
            for effort, words in phrases:
                yield (len(way) + effort + doubt) * _LETTERS_PER_HOP + len(words), words

    def near(self, here: str, landmark: str, view: _Ways) -> Iterator[tuple[float, str]]:
        thing, hops, name = self.noun(here), len(view[here]), self.title(landmark)
        alike, count = self.alike(here, view), self.count(view[here], thing)
        level = [other for other in alike if len(view[other]) == hops]
        if hops == 1:
            rivals, subject, link = level, f"the {thing} just", f"the {thing} next to"
        else:
            rivals = [other for other in alike if self.count(view[other], thing) == count]
            subject = f"the {_ordinal(count)} {thing}"
            link = f"{subject} from"
            if not level:
                yield 3, f"the {thing} {hops} spaces from {name}"
        # A phrase that fits other spaces too is a last resort: the atlas square must settle it.
        yield (_LAST_RESORT + len(rivals) if rivals else 0), f"{link} {name}"
        if rivals and (bearing := self.bearing(here, landmark, rivals)):
            yield 1, f"{subject} {bearing} {name}"

    def between(
        self, here: str, landmark: str, view: _Ways, far_side: dict[str, _Ways]
    ) -> Iterator[tuple[float, str]]:
        thing, name = self.noun(here), self.title(landmark)
        count, like_it = self.count(view[here], thing), self.alike(here, view)
        for end, back in far_side.items():
            span = len(view[here]) + len(back[here])
            if len(view.get(end, ())) in range(1, span):
                continue  # a shorter way between the two landmarks misses this space
            alike = [s for s in like_it if s in back]
            counts = [self.count(view[s], thing) for s in alike if len(view[s] + back[s]) <= span]
            effort = (len(back[here]) - 1) / 2 - 2 * (span == 2)
            if not counts and count == self.count(back[here], thing) == 1:
                yield effort, f"the {thing} between {name} and {self.title(end)}"
            elif count not in counts:
                yield effort, f"the {_ordinal(count)} {thing} from {name} towards {self.title(end)}"

    def alike(self, here: str, view: _Ways) -> list[str]:
        thing = self.noun(here)
        return [s for s, way in view.items() if way and s != here and self.noun(s) == thing]

    def count(self, way: tuple[str, ...], thing: str) -> int:
        return sum(self.noun(stop) == thing for stop in way)

    def bearing(self, here: str, landmark: str, rivals: list[str]) -> str | None:
        """The direction of a space from a landmark, if no rival lies anything like that way."""
        grids = [self.board[space_id].grid for space_id in (landmark, here, *rivals)]
        origin, *points = [grid.point for grid in grids if grid] or [(0, 0)]
        if None in grids or min(dist(origin, point) for point in points) == 0:
            return None
        angle, *others = [atan2(y - origin[1], x - origin[0]) for x, y in points]
        for step in (2, 1):  # "above" is easier than "above and left of"
            eighth = round(angle / tau * 8 / step) * step
            told = eighth * tau / 8
            if cos(angle - told) > 0.8 and all(cos(other - told) < 0.5 for other in others):
                return _BEARINGS[eighth % 8]
        return None

    def title(self, landmark: str) -> str:
        """A name as it stands in a sentence: "the Mars flyby", but "LEO" and "Ceres"."""
        space = self.board[landmark]
        name = space.name or space.id
        last = name.split(" (")[0].split()[-1]
        bare = (
            space.is_site or last.isupper() or not last.isalpha() or name.lower().startswith("the ")
        )
        return name if bare else f"the {name}"


_guide = lru_cache(maxsize=8)(_Guide)


def _ordinal(number: int) -> str:
    ending = {1: "st", 2: "nd", 3: "rd"}.get(0 if 10 < number % 100 < 14 else number % 10, "th")
    return f"{number}{ending}"
