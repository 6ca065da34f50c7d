"""Where one move leads from each space, as the search finds it.

With no seasons, a move depends on the wet mass only through how many burns it may pay for. So one
search from a space, by the rocket at its best, serves for every mass and every turn.
"""

from array import array
from collections import defaultdict
from collections.abc import Collection
from dataclasses import replace
from functools import cache
from itertools import accumulate
from typing import NamedTuple

from hfplan.engine.state import LEO
from hfplan.planning.routes.trip import CompiledTrip
from hfplan.planning.tour.agenda import Agenda
from hfplan.planning.tour.fuel import Fuel
from hfplan.planning.tour.places import Places
from hfplan.rulebook.editions import ISOFUEL_BURNS
from hfplan.search import backend
from hfplan.search.problem import Drive, Network, Problem, Solution, Start

Price = tuple[int, int]  # burns that cost fuel, and hazard rolls
Ends = dict[Price, Places]  # the places at which a move of each price can end


class MoveKind(NamedTuple):
    """How a move is made."""

    dry: bool = False  # a rocket's emergency sail (iE5)
    isofuel: int = 0
    # By a route that burns more than it must. With no jettison, that is how to get lighter.
    wasteful: bool = False


class Moves:
    """Places are the search's nodes, so a trip that must pass others has several for a space."""

    def __init__(self, agenda: Agenda) -> None:
        trip, hand = agenda.trip, agenda.whole
        self.fuel = Fuel(agenda.start, trip, has_ice=bool(hand.ice))
        ship = replace(trip.ship, isofuel=hand.isofuel + agenda.waiting)
        compiled = CompiledTrip(replace(trip, ship=ship, max_turns=1, reserve=0))
        network = compiled.problem.network
        self.spaces = [compiled.board.spaces[place] for place in network.place]
        self.origin = compiled.problem.starts[0].node
        self.homes = frozenset(at for at, space in enumerate(self.spaces) if space.id == LEO)
        self.last_stage = len(self.spaces) - len(compiled.board.spaces)  # its first place
        self._one_turn = replace(compiled.problem, network=_ending_at(network, self.homes))
        self.places = cache(Places)
        self._problem, self.ends = cache(self._problem_for), cache(self._ends)

    def _ends(self, place: int, kind: MoveKind) -> Ends:
        """Where a move can end for each price, the safest first and then the cheapest."""
        found, priced, top = self._search(place, kind), defaultdict(list), self._top(kind)
        places = self._beside(place) if kind.dry else range(len(self.spaces))
        for there, ends in zip(places, map(found.arrivals, places), strict=True):
            for end in ends:
                if end.turn:
                    priced[end.hazards, top - end.strip_index].append(there)
        sets = {price[::-1]: priced[price] for price in sorted(priced)}
        if kind.wasteful:
            for price, cheapest in self.ends(place, kind._replace(wasteful=False)).items():
                sets[price] = sorted(set(sets.get(price, ())).difference(cheapest.members))
        return {price: self.places(tuple(ends)) for price, ends in sets.items() if ends}

    def path(self, place: int, kind: MoveKind, there: int, price: Price) -> tuple[str, ...]:
        """The spaces of such a move, the start first."""
        found, top = self._search(place, kind), self._top(kind)
        fitting = (
            e for e in found.arrivals(there) if e.turn and (top - e.strip_index, e.hazards) == price
        )
        move = found.move_to(next(fitting).label)
        assert move
        return tuple(self.spaces[node].id for node in move.nodes)

    def _top(self, kind: MoveKind) -> int:
        """The search counts burns, down from this index."""
        return 0 if kind.dry else self.fuel.most_burns

    def _search(self, place: int, kind: MoveKind) -> Solution:
        top = self._top(kind)
        return backend.solve(replace(self._problem(kind), starts=[Start(place, top)]))

    def _problem_for(self, kind: MoveKind) -> Problem:
        bonus = ISOFUEL_BURNS * kind.isofuel
        drives = [d for d in self._one_turn.drives if not d.variant and d.bonus == bonus]
        if self.fuel.price:
            drives = [self._at_its_best(d) for d in drives if d.one_space == kind.dry]
        drives = [replace(drive, jettison=not kind.wasteful) for drive in drives]
        return replace(
            self._one_turn, drives=drives, dry_indexes=[0] * len(self._one_turn.dry_indexes)
        )

    def _at_its_best(self, drive: Drive) -> Drive:
        thrust = array("i", [self.fuel.most_burns]) * len(drive.thrust)
        return replace(drive, thrust=thrust, weighed=False, numerator=1, fewest_steps=0)

    def _beside(self, place: int) -> Collection[int]:
        """The places that the emergency sail reaches (iE5)."""
        network = self._one_turn.network
        heads = network.head[network.first_arc[place] : network.first_arc[place + 1]]
        return [network.stop_as[head] for head in heads]


def _ending_at(network: Network, places: Collection[int]) -> Network:
    """The network with no way on from these: reaching LEO ends the game (iH1a)."""
    firsts = network.first_onward
    onward: list[Collection[int]] = [
        () if head in places else network.onward[firsts[arc] : firsts[arc + 1]]
        for arc, head in enumerate(network.head)
    ]
    return replace(
        network,
        first_onward=array("i", accumulate(map(len, onward), initial=0)),
        onward=array("i", (arc for arcs in onward for arc in arcs)),
    )
