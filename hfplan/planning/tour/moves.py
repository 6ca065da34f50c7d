"""Where one move leads from each space, as the search finds it.

With no seasons, a move depends on the wet mass only through how many burns it may pay for. So one
search from a space, by the rocket at its best, serves for every mass and every turn.
"""

from array import array
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from itertools import accumulate

from hfplan.engine.state import LEO, ROCKET
from hfplan.planning.tour.quest import Quest
from hfplan.planning.trip import Posed, Trip
from hfplan.search import backend
from hfplan.search.problem import Found, Network, Start
from hfplan.ship import strip
from hfplan.ship.strip import Mass

Price = tuple[int, int]  # fuel steps and hazard rolls
Ends = dict[Price, tuple[int, ...]]  # the places at which a move of each price can end


class Moves:
    """Places are the search's numbers, and a rank is a position on the fuel strip."""

    def __init__(self, quest: Quest) -> None:
        state, ship = quest.start, quest.ship
        situation = state.rules.situation(state, state.stacks[state.active, ROCKET])
        triangle = ship.cards[0].triangle
        assert triangle
        self._price = int(triangle.consumption)
        self._floor = strip.rank(ship.dry)
        top = strip.MAX_WET if self._price else ship.dry
        self.masses = [mass for mass in strip.POSITIONS if ship.dry <= mass <= top]
        self.trip = Trip(state.board, ship, quest.origin, situation, max_turns=1)
        posed = Posed(replace(self.trip, ship=replace(ship, wet=Mass(top))))
        self.spaces, self.index = posed.chart.spaces, posed.chart.index
        self.activation = posed.drives.activations[0]
        network = _ending_at(posed.problem.network, self.index[LEO])
        self._problem = replace(posed.problem, network=network)
        self._thrust = {
            strip.rank(mass): self.activation.net_thrust(mass, state.board[LEO], situation).total
            for mass in self.masses
        }
        self.ranks = tuple(self._thrust)
        fuelled = [rank for rank in self.ranks if not self.is_dry(rank)]
        self._best = max(fuelled, key=self.allowance, default=self._floor)
        self.ends = cache(self._ends)

    def is_dry(self, rank: int) -> bool:
        """Whether a rocket is out of fuel (iE6e)."""
        return rank - self._floor < self._price

    def allowance(self, rank: int) -> int:
        """The most fuel steps that one move can burn (iE1c)."""
        burns = (rank - self._floor) // self._price if self._price else 0
        return self._price * max(min(burns, self._thrust[rank]), 0)

    def _ends(self, place: int, dry: bool) -> Ends:
        rank = self._floor if dry else self._best
        found, priced = self._search(place, rank), defaultdict(list)
        for there in self._beside(place) if dry else range(len(self.spaces)):
            for end in found.ends(there):
                if end.turn:
                    priced[rank - end.rank, end.hazards].append(there)
        return {price: tuple(priced[price]) for price in sorted(priced, key=lambda p: p[::-1])}

    def path(self, place: int, rank: int, there: int, price: Price) -> tuple[str, ...]:
        """The spaces of such a move, the start first."""
        found = self._search(place, rank)
        fitting = (e for e in found.ends(there) if e.turn and (rank - e.rank, e.hazards) == price)
        leg = found.leg(next(fitting).label)
        assert leg
        return tuple(self.spaces[node].id for node in leg.nodes)

    def _search(self, place: int, rank: int) -> Found:
        return backend.solve(replace(self._problem, starts=[Start(place, rank, ledger=rank)]))

    def _beside(self, place: int) -> Iterator[int]:
        """As far as the emergency sail goes (iE5)."""
        return map(self.index.__getitem__, self.trip.board.neighbours[self.spaces[place].id])


def _ending_at(network: Network, place: int) -> Network:
    """With no way on from a place: reaching LEO ends the game (iH1a)."""
    firsts = network.first_onward
    onward = [
        () if head == place else network.onward[firsts[arc] : firsts[arc + 1]]
        for arc, head in enumerate(network.head)
    ]
    return replace(
        network,
        first_onward=array("i", accumulate(map(len, onward), initial=0)),
        onward=array("i", (arc for arcs in onward for arc in arcs)),
    )
