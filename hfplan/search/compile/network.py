"""The board, compiled to the search's arrays."""

from array import array
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple
from weakref import WeakKeyDictionary

from hfplan.board.model import Board, Space
from hfplan.rulebook.seasons import SEASONS
from hfplan.search import problem as marks
from hfplan.search.problem import Network

_KIND_MARKS = {"site": marks.SITE, "burn": marks.BURN, "belt": marks.BELT | marks.BELT_ROLL}
_LANDER_MARKS = {"full": marks.LANDER, "half": marks.LANDER | marks.HALF}
_HAZARD_MARKS = {None: 0, "crash": marks.ROLL, "aerobrake": marks.ROLL | marks.AEROBRAKE}


class Stage(NamedTuple):
    """Places of which a trip must visit one before it goes on."""

    places: frozenset[int]
    stop: bool = False  # passing through will not do


class CompiledBoard:
    """A board whose spaces are numbered, with its network. Get it from `compile_board`."""

    def __init__(self, board: Board) -> None:
        self.spaces = tuple(board)
        self.by_id, self.neighbours = board.spaces, board.neighbours
        self.index = {space.id: place for place, space in enumerate(self.spaces)}
        self.marks = array("i", map(_marks, self.spaces))
        ends = (end for link in board.links if link.one_way for end in (link.a, link.b))
        self.on_one_way_links = {self.index[end] for end in ends}
        for place, space in enumerate(self.spaces):
            possible = space.hazard or place in self.on_one_way_links
            if possible and board.in_aerobrake_path(space.id):
                self.marks[place] |= marks.AEROBRAKE_PATH
        self.marked = [place for place, mark in enumerate(self.marks) if mark & ~marks.BURN]
        self.network = self._network(board)
        self._samples_of = self._first_alike(())
        self.samples = tuple(dict.fromkeys(self._samples_of))  # one of each kind of place

    @cached_property
    def unsheltered(self) -> list[list[int]]:
        """The places that are open to flares, zone by zone."""
        zones = defaultdict(list)
        for place, space in enumerate(self.spaces):
            if not space.shelters:
                zones[space.zone].append(place)
        return list(zones.values())

    def samples_given(self, factories: Collection[str]) -> list[int]:
        """For each place, the first that gives any thruster the same net thrust."""
        return self._first_alike(factories) if factories else self._samples_of

    def _first_alike(self, factories: Collection[str]) -> list[int]:
        first: dict[tuple[str, bool, bool], int] = {}
        return [
            first.setdefault((space.zone, space.kind == "belt", space.id in factories), place)
            for place, space in enumerate(self.spaces)
        ]

    def _network(self, board: Board) -> Network:
        first_arc, arcs = [0], []
        for space in self.spaces:
            links = board.neighbours[space.id].items()
            arcs += [(space, board[to], link) for to, link in links if link.leads_from(space.id)]
            first_arc.append(len(arcs))
        head = [self.index[entered.id] for _, entered, _ in arcs]
        first_onward, onward = [0], []
        for (_, entered, link), place in zip(arcs, head, strict=True):
            for arc in range(first_arc[place], first_arc[place + 1]):
                following = arcs[arc][2]
                if following is not link and not entered.is_site:  # H4e, H4b
                    line = link.line_at(entered.id)
                    straight = line is not None and line == following.line_at(entered.id)
                    onward.append(2 * arc + (entered.kind == "hohmann" and not straight))  # H4c
            first_onward.append(len(onward))
        arc_marks = [_open_seasons(a, b) | link.one_way * marks.ONE_WAY for a, b, link in arcs]
        places = array("i", range(len(self.spaces)))
        return Network(
            place=places,
            stop_as=places,
            first_arc=array("i", first_arc),
            head=array("i", head),
            arc_marks=array("i", arc_marks),
            first_onward=array("i", first_onward),
            onward=array("i", onward),
            size=array("i", (space.size for space in self.spaces)),
            flyby=array("i", (space.flyby_in(when) for space in self.spaces for when in SEASONS)),
        )

    def node(self, place: int, stages: Sequence[Stage], done: int = 0, *, stop: bool = True) -> int:
        """The node for being at a place with `done` stages behind, and any that this completes."""
        while done < len(stages) and place in stages[done].places and stop >= stages[done].stop:
            done += 1
        return done * len(self.spaces) + place

    def staged(self, stages: Sequence[Stage]) -> Network:
        """A copy of the board for each stage, joined where a stage is completed."""
        one = self.network
        if not stages:
            return one
        places, arcs, layers = len(self.spaces), len(one.head), range(len(stages) + 1)
        head = [self.node(p, stages, done, stop=False) for done in layers for p in one.head]
        onward = [
            following + 2 * arcs * (entered // places)
            for arc, entered in enumerate(head)
            for following in one.onward[
                one.first_onward[arc % arcs] : one.first_onward[arc % arcs + 1]
            ]
        ]

        def repeated(firsts: "array[int]") -> "array[int]":
            starts = (first + done * firsts[-1] for done in layers for first in firsts[:-1])
            return array("i", [*starts, len(layers) * firsts[-1]])

        return replace(
            one,
            place=one.place * len(layers),
            stop_as=array("i", (self.node(p, stages, done) for done in layers for p in one.place)),
            first_arc=repeated(one.first_arc),
            head=array("i", head),
            arc_marks=one.arc_marks * len(layers),
            first_onward=repeated(one.first_onward),
            onward=array("i", onward),
        )


def _marks(space: Space) -> int:
    kind = _LANDER_MARKS[space.lander] if space.lander else _KIND_MARKS.get(space.kind, 0)
    return (
        kind
        | _HAZARD_MARKS[space.hazard]
        | bool(space.flyby) * marks.FLYBY
        | space.oberth * marks.OBERTH
        | ("sungrazer" in space.tags) * marks.PERISHES
    )


def _open_seasons(left: Space, entered: Space) -> int:
    """B7h: the season matters only where a link crosses the edge of a coloured group."""
    if left.season == entered.season:
        return 0b111
    colours = {left.season, entered.season} - {None}
    return sum(1 << number for number, season in enumerate(SEASONS) if colours == {season})


_compiled: "WeakKeyDictionary[Board, CompiledBoard]" = WeakKeyDictionary()


def compile_board(board: Board) -> CompiledBoard:
    """Compile a board, or return the result of an earlier call."""
    if board not in _compiled:
        _compiled[board] = CompiledBoard(board)
    return _compiled[board]
