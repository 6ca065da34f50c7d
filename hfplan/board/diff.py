"""How two boards differ in anything that bears on play."""

import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

from hfplan.board.json_map import board_from_json, is_trace, parse_json
from hfplan.board.maps import built_in_name, is_json, load_board, read_map_file
from hfplan.board.matching import match_spaces, straight_through
from hfplan.board.model import Board, Link, Space
from hfplan.board.notation import parse_board
from hfplan.board.trace import ImportedBoard, board_from_trace
from hfplan.files.names import fold, listed

_FIELDS = (
    *("kind", "hazard", "lander", "flyby", "flyby_season", "size", "spectral", "hydration"),
    *("zone", "season", "tags"),
)


@dataclass(frozen=True)
class Difference:
    what: str  # a field of a space, or: space, link, one_way, straight, road, elevator
    in_a: tuple[str | None, ...]  # the spaces concerned; None where this board lacks one
    in_b: tuple[str | None, ...]
    a: str  # what each board says
    b: str


@dataclass(frozen=True)
class Comparison:
    a: ImportedBoard
    b: ImportedBoard
    pairs: dict[str, str]
    differences: tuple[Difference, ...]
    renamed: tuple[tuple[str, str], ...]  # sites taken as one, though their names differ
    not_compared: tuple[str, ...]  # what one side does not know, for some spaces or all


def read_any_board(
    source: str | os.PathLike[str], tables: Sequence[str | os.PathLike[str]] = ()
) -> ImportedBoard:
    """A built-in board, a map file, exported JSON, or a trace with its side tables."""
    if built_in_name(source):
        return ImportedBoard(load_board(source))
    text = read_map_file(source)
    if not is_json(text):
        return ImportedBoard(parse_board(text, source))
    data = parse_json(text, source)
    if is_trace(data):
        return board_from_trace(data, source, tables)
    return ImportedBoard(board_from_json(data, source))


def compare(a: ImportedBoard, b: ImportedBoard) -> Comparison:
    pairs = match_spaces(a.board, b.board)
    differ = _DifferenceFinder(a, b, pairs)
    found = [*differ.spaces(), *differ.links(), *differ.straights()]
    unknown = {field for _, field in a.assumed | b.assumed}
    if a.points or b.points:
        unknown |= {"roads", "elevators"}
    else:
        found += differ.roads_or_elevators("road", a.board.buggy_roads, b.board.buggy_roads)
        found += differ.roads_or_elevators("elevator", a.board.elevators, b.board.elevators)
    names = ((a.board[x].name, b.board[y].name) for x, y in pairs.items() if a.board[x].is_site)
    renamed = sorted((x, y) for x, y in names if x and y and fold(x) != fold(y))
    return Comparison(a, b, pairs, tuple(found), tuple(renamed), tuple(sorted(unknown)))


class _DifferenceFinder:
    def __init__(self, a: ImportedBoard, b: ImportedBoard, pairs: dict[str, str]) -> None:
        self.a, self.b = a.board, b.board
        self.assumed = a.assumed, b.assumed
        self.to_b = pairs
        self.to_a = {y: x for x, y in pairs.items()}

    def in_a(self, what: str, ids: tuple[str, ...], a: str, b: str) -> Difference:
        return Difference(what, ids, tuple(map(self.to_b.get, ids)), a, b)

    def in_b(self, what: str, ids: tuple[str, ...], a: str, b: str) -> Difference:
        return Difference(what, tuple(map(self.to_a.get, ids)), ids, a, b)

    def spaces(self) -> Iterator[Difference]:
        for space in self.a:
            if space.id in self.to_b:
                yield from self.fields(space, self.b[self.to_b[space.id]])
            else:
                yield self.in_a("space", (space.id,), space.kind, "none")
        for space in self.b:
            if space.id not in self.to_a:
                yield self.in_b("space", (space.id,), "none", space.kind)

    def fields(self, one: Space, other: Space) -> Iterator[Difference]:
        for field in _FIELDS:
            fact = "size" if field == "spectral" else field
            guessed = (one.id, fact) in self.assumed[0], (other.id, fact) in self.assumed[1]
            a, b = _value(one, field), _value(other, field)
            if field == "hazard" and "none" in (a, b):  # every source knows whether there is one
                a, b = "yes" if guessed[0] else a, "yes" if guessed[1] else b
            elif any(guessed):
                continue
            if a != b:
                yield self.in_a(field, (one.id,), a, b)

    def links(self) -> Iterator[Difference]:
        for link in self.a.links:
            ends = link.a, link.b
            twin = _counterpart(link, self.to_b, self.b)
            if twin is None:
                yield self.in_a("link", ends, "linked", "not linked")
            elif (ways := _way(link, link.a)) != (others := _way(twin, self.to_b[link.a])):
                yield self.in_a("one_way", ends, ways, others)
        for link in self.b.links:
            if _counterpart(link, self.to_a, self.a) is None:
                yield self.in_b("link", (link.a, link.b), "not linked", "linked")

    def straights(self) -> Iterator[Difference]:
        for at, twin in self.to_b.items():
            if not self.a[at].kind == self.b[twin].kind == "hohmann":
                continue
            ends = [s for s in self.a.neighbours[at] if self.to_b.get(s) in self.b.neighbours[twin]]
            for before, beyond in combinations(ends, 2):
                a = beyond in straight_through(self.a, before, at)
                b = self.to_b[beyond] in straight_through(self.b, self.to_b[before], twin)
                if a != b:
                    words = ("straight", "a pivot") if a else ("a pivot", "straight")
                    yield self.in_a("straight", (before, at, beyond), *words)

    def roads_or_elevators(
        self,
        what: str,
        in_a: Iterable[tuple[str | None, ...]],
        in_b: Iterable[tuple[str | None, ...]],
    ) -> Iterator[Difference]:
        ours, theirs = ([tuple(filter(None, ends)) for ends in side] for side in (in_a, in_b))
        known_a, known_b = ({frozenset(ends) for ends in side} for side in (ours, theirs))
        for ends in ours:
            if {self.to_b.get(end, "") for end in ends} not in known_b:
                yield self.in_a(what, ends, "yes", "none")
        for ends in theirs:
            if {self.to_a.get(end, "") for end in ends} not in known_a:
                yield self.in_b(what, ends, "none", "yes")


def _value(space: Space, field: str) -> str:
    if field == "flyby" and space.oberth:
        return "oberth"
    value = listed(sorted(space.tags)) if field == "tags" else getattr(space, field)
    return "none" if value in (None, "") else str(value)


def _counterpart(link: Link, pairs: dict[str, str], board: Board) -> Link | None:
    return board.link(pairs[link.a], pairs[link.b]) if {link.a, link.b} <= pairs.keys() else None


def _way(link: Link, first: str) -> str:
    if not link.one_way:
        return "two-way"
    return "one-way" if link.a == first else "one-way the other way"
