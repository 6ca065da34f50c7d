"""Pairs the spaces of two boards by structure, working outwards from sites of the same name."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from math import dist

from hfplan.board.model import Board, Space
from hfplan.board.places import names_of
from hfplan.files.errors import InputError
from hfplan.files.names import fold, squashed

MAX_WORK = 5_000_000  # ways through a space, and pairs of names, looked at, over all rounds
_DEPTH = 4  # how many links around a space are compared
_LEAST_LIKENESS = 80  # per cent, for two spellings of one name

_Colours = dict[str, int]


def match_spaces(a: Board, b: Board) -> dict[str, str]:
    """For each space of `a` that has a counterpart in `b`, that space's id.

    Surer evidence always goes first, so that one fault does not spread to the spaces near it.
    """
    matcher = _Matcher(a, b)
    matcher.by_key(lambda space: _spellings(space) if space.is_site else ())
    steps: list[Callable[[], bool]] = [
        matcher.by_surroundings,
        matcher.by_spelling,
        matcher.by_neighbours,
        lambda: matcher.by_key(_spellings),
        lambda: matcher.by_key(lambda space: [(space.id, space.kind)]),
        matcher.by_symmetry,
    ]
    while any(step() for step in steps):
        pass
    return matcher.pairs


def _spellings(space: Space) -> set[str]:
    return {squashed(name) for name in names_of(space)}


def _features(space: Space) -> tuple[Hashable, ...]:
    """The features of a space that every map format records."""
    return space.kind, bool(space.hazard), space.lander, space.flyby, space.oberth, space.size


class _Matcher:
    def __init__(self, a: Board, b: Board) -> None:
        self.boards = a, b
        self.pairs: dict[str, str] = {}
        self.free = dict(a.spaces), dict(b.spaces)
        self.settled: tuple[_Colours, _Colours] = {}, {}  # a pair shares a negative colour
        self.work = 0

    def accept(self, pairs: Iterable[tuple[str, str]]) -> bool:
        before = len(self.pairs)
        for a, b in pairs:
            if a in self.free[0] and b in self.free[1]:
                self.pairs[a] = b
                self.settled[0][a] = self.settled[1][b] = -len(self.pairs)
                del self.free[0][a], self.free[1][b]
        return len(self.pairs) > before

    def by_key(self, keys: Callable[[Space], Iterable[Hashable]]) -> bool:
        sides = [[(key, s.id) for s in free.values() for key in keys(s)] for free in self.free]
        return self.accept(_unique_matches(*sides))

    def colourings(self) -> list[list[_Colours]]:
        """Colour refinement: at each depth, spaces with like surroundings share a colour."""
        sides = zip(self.boards, self.free, strict=True)
        self.count_work(sum((1 + len(b.neighbours[s])) ** 2 for b, free in sides for s in free))
        palette: dict[Hashable, int] = {}

        def colour(key: Hashable) -> int:
            return palette.setdefault(key, len(palette))

        levels = [[{s.id: colour(_features(s)) for s in free.values()} for free in self.free]]
        for _ in range(_DEPTH):
            known = [done | guess for done, guess in zip(self.settled, levels[-1], strict=True)]
            levels.append(
                [
                    {here: colour(_surroundings(board, here, colours)) for here in free}
                    for board, free, colours in zip(self.boards, self.free, known, strict=True)
                ]
            )
        return levels

    def count_work(self, more: int) -> None:
        self.work += more
        if self.work > MAX_WORK:
            mend = "Compare versions of one board, whose sites have the same names."
            raise InputError("these boards are too large and featureless to pair up", mend=mend)

    def by_surroundings(self) -> bool:
        levels = self.colourings()
        for level in reversed(levels[1:]):
            pairs = _unique_matches(*([(c, here) for here, c in side.items()] for side in level))
            # A near view can agree by chance, so it counts only beside a pair already made.
            if self.accept(
                [(a, b) for a, b in pairs if level is levels[-1] or self.paired_neighbours(0, a)]
            ):
                return True
        return False

    def by_symmetry(self) -> bool:
        """Pair any two spaces that look the same, when no paired space is near to decide."""
        left, right = self.colourings()[-1]
        by_key = {colour: b for b, colour in right.items()}
        return self.accept([(a, by_key[c]) for a, c in left.items() if c in by_key][:1])

    def paired_neighbours(self, side: int, here: str) -> set[int]:
        settled = self.settled[side]
        return {settled[s] for s in self.boards[side].neighbours[here] if s in settled}

    def by_spelling(self) -> bool:
        """Pair sites whose names are nearly the same and are each other's best fit."""
        sites = [[s for s in free.values() if s.is_site and s.name] for free in self.free]
        if not all(sites):
            return False
        self.count_work(len(sites[0]) * len(sites[1]))
        from rapidfuzz.fuzz import ratio

        names = [{site.id: fold(site.name or "") for site in side} for side in sites]
        scores = {
            (a, b): (likeness,)
            for a, one in names[0].items()
            for b, other in names[1].items()
            if (likeness := ratio(one, other)) >= _LEAST_LIKENESS
        }
        return self.accept(_mutual_best(scores))

    def by_neighbours(self) -> bool:
        """Pair the spaces that share most paired neighbours, and of those the most alike."""
        beside: dict[int, list[str]] = {}
        for b in self.free[1]:
            for anchor in self.paired_neighbours(1, b):
                beside.setdefault(anchor, []).append(b)
        shared = Counter(
            (a, b)
            for a in self.free[0]
            for at in self.paired_neighbours(0, a)
            for b in beside.get(at, ())
        )
        scores = {pair: fit for pair, count in shared.items() if (fit := self.fit(*pair, count))}
        if not scores:
            return False
        best = max(scores, key=scores.__getitem__)
        surest = [pair for pair in _mutual_best(scores) if scores[pair][:2] == scores[best][:2]]
        return self.accept(surest or [best])  # a tie means that the two are alike: take either

    def fit(self, a: str, b: str, shared: int) -> tuple[float, ...] | None:
        one, other = self.free[0][a], self.free[1][b]
        same_degree = len(self.boards[0].neighbours[a]) == len(self.boards[1].neighbours[b])
        if one.kind != other.kind and shared < 2 and not same_degree:
            return None
        alike = sum(x == y for x, y in zip(_features(one), _features(other), strict=True))
        apart = dist(one.grid.point, other.grid.point) if one.grid and other.grid else 0
        named_alike = bool(_spellings(one) & _spellings(other))
        return shared, alike + same_degree + (one.kind == other.kind), named_alike, -apart, a == b


def _surroundings(board: Board, here: str, colours: _Colours) -> Hashable:
    def straight_on(before: str, at: str) -> tuple[int, ...]:
        return tuple(sorted(colours[beyond] for beyond in straight_through(board, before, at)))

    links = (
        (
            colours[s],
            k.leads_from(here),
            k.leads_from(s),
            straight_on(s, here),
            straight_on(here, s),
        )
        for s, k in board.neighbours[here].items()
    )
    return colours[here], tuple(sorted(links))


def straight_through(board: Board, before: str, at: str) -> list[str]:
    """The spaces straight ahead of a ship that enters a Hohmann from `before`."""
    links = board.neighbours[at]
    line = links[before].line_at(at)
    if line is None:
        return []
    return [s for s, link in links.items() if s != before and link.line_at(at) == line]


def _unique_matches(
    left: Sequence[tuple[Hashable, str]], right: Sequence[tuple[Hashable, str]]
) -> list[tuple[str, str]]:
    """Pairs of spaces that share a key which no other space on either side has."""
    counts = Counter(key for key, _ in left), Counter(key for key, _ in right)
    by_key = dict(right)
    return [(a, by_key[key]) for key, a in left if counts[0][key] == counts[1][key] == 1]


def _mutual_best(scores: Mapping[tuple[str, str], tuple[float, ...]]) -> list[tuple[str, str]]:
    """The pairs that beat every other offer to either of their spaces."""
    offers: dict[tuple[int, str], list[tuple[float, ...]]] = {}
    for pair, score in scores.items():
        for end in enumerate(pair):
            offers.setdefault(end, []).append(score)
    best = {end: top for end, made in offers.items() if made.count(top := max(made)) == 1}
    return [
        pair
        for pair, score in scores.items()
        if all(best.get(end) == score for end in enumerate(pair))
    ]
