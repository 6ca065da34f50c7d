"""One search from one place: the front of every destination, and the route behind each cost."""

from collections.abc import Callable, Collection, Iterable, Sequence
from copy import copy
from fractions import Fraction
from functools import cached_property
from typing import Literal, NamedTuple

from hfplan.engine.movement import HAZARD_ODDS
from hfplan.planning.plans.move import PlannedMove, checked_move
from hfplan.planning.plans.plan import Plan
from hfplan.planning.routes.trip import CompiledTrip, Trip
from hfplan.rulebook.editions import ISOFUEL_BURNS
from hfplan.search import backend
from hfplan.search.problem import HALVING, RISK, Arrival, Problem

Preference = Literal["fuel", "turns", "safety"]

_HAZARD_ODDS = float(HAZARD_ODDS)
_ROUNDING = 1e-5  # odds worked out from a risk are within this share of the exact ones


class Cost(NamedTuple):
    """One point of a front. Costs sort with the fuel-optimal one first."""

    fuel_steps: int
    turns: int
    hazards: int
    risk: int  # the worst belt or, for real cards, a logarithm of the belts' odds
    burns: int  # paid
    worst_belt: int
    space: str
    label: int


class SearchResult:
    """With `destinations`, the search is quicker and only their joint front is whole."""

    def __init__(self, trip: Trip, destinations: Collection[str] = ()) -> None:
        self.trip = trip
        self._destinations = destinations
        self._search(no_stop=())

    def _search(self, no_stop: Collection[str]) -> None:
        self._compiled = CompiledTrip(self.trip, self._destinations, no_stop)
        self._compiled.problem = self._adapted(self._compiled.problem)
        self._solution = backend.solve(self._compiled.problem)
        self._moves: dict[int, tuple[PlannedMove, ...]] = {}

    def _adapted(self, problem: Problem) -> Problem:
        """A subclass may change what the search counts."""
        return problem

    @property
    def complete(self) -> bool:
        """False if the search met a bound, so that better routes may exist."""
        return self._solution.complete

    def front(self, *spaces: str) -> list[Cost]:
        """The costs of reaching any of these spaces that no other beats on all four counts."""
        arrivals = self._arrivals
        least = [dry + self.trip.reserve for dry in self._compiled.problem.dry_indexes]
        front = [
            # Tables make these by the hundred thousand, so Cost's own constructor is too slow.
            tuple.__new__(Cost, (steps, turn, hazards, risk, burns, belt, at, label))
            for at in spaces
            for turn, variant, left, steps, _, hazards, risk, belt, burns, label in arrivals(at)
            if left >= least[variant]
        ]
        front.sort()
        if self.trip.ship.isofuel:  # of equal costs, the one that keeps most chits comes first
            ends = (end for space in spaces for end in self._arrivals(space))
            kept = {end.label: self._compiled.drives.variants[end.variant].isofuel for end in ends}
            front.sort(key=lambda cost: (cost[:4], -kept[cost.label]))
        front = self._sifted(front, spaces)
        return list(filter(self._safe_enough, front)) if self.trip.min_odds else front

    def _sifted(self, costs: list[Cost], spaces: Sequence[str]) -> list[Cost]:
        # One space's ends are a front already, unless cards can be lost, the space perishes, or
        # less fuel may be better.
        simple = (
            len(spaces) == 1 == len(self._compiled.problem.dry_indexes)
            and "sungrazer" not in self.trip.board[spaces[0]].tags
            and self.trip.situation.edition.jettison
        )
        return costs if simple else _unbeaten(costs)

    def _arrivals(self, space: str) -> list[Arrival]:
        return self._solution.arrivals(self._compiled.goal(space))

    def odds(self, cost: Cost) -> float | None:
        """Of arriving intact, to six places. None unless the stack's cards are known."""
        return round(self._chance(cost), 6) if self.trip.ship.has_real_cards else None

    def ordered(self, front: Iterable[Cost], prefer: Preference) -> list[Cost]:
        """The preferred cost first."""
        return sorted(front, key=self.preference(prefer))

    def preference(self, prefer: Preference) -> Callable[[Cost], tuple[float, ...]]:
        """A sort key. Safety goes by the odds for real cards, else by hazards and then belts."""
        keys: dict[Preference, Callable[[Cost], tuple[float, ...]]] = {
            "fuel": lambda cost: cost[:4],
            "turns": lambda cost: (cost.turns, *cost[:4]),
            "safety": lambda cost: (*self._danger(cost), *cost[:4]),
        }
        return keys[prefer]

    def route(self, cost: Cost) -> Plan:
        """A route of this cost, checked by the engine.

        It stops inside an aerobrake path only if no route without such a stop is as good.
        """
        route = self._route(cost)
        if route.aerobrake_stops and not self.trip.played.in_aerobrake_path(cost.space):
            for other in self._without_stops.front(cost.space):
                if other[:4] == cost[:4]:
                    return self._without_stops._route(other)
        return route

    @cached_property
    def _without_stops(self) -> "SearchResult":
        board = self.trip.played
        other = copy(self)
        other._search([space.id for space in board if board.in_aerobrake_path(space.id)])
        return other

    def _route(self, cost: Cost) -> Plan:
        return Plan(self.trip, self._moves_to(cost.label))

    def _moves_to(self, label: int) -> tuple[PlannedMove, ...]:
        if label not in self._moves:
            found = self._solution.move_to(label)
            if found is None:
                return ()
            earlier = self._moves_to(found.previous)
            move = checked_move(
                self.trip,
                earlier[-1].flight.after if earlier else self.trip.ship,
                self.trip.year + found.turn - 1,
                tuple(map(self._compiled.space, found.nodes)),
                self._compiled.drives.activations[found.drive],
                found.jettison,
                self._compiled.problem.drives[found.drive].bonus // ISOFUEL_BURNS,
            )
            self._moves[label] = (*earlier, move)
        return self._moves[label]

    @cached_property
    def _may_glitch(self) -> bool:
        """Whether a glitch can come (1B6e) or go (G7) on the way, which only a replay follows."""
        ship = self.trip.ship
        laden = ship.craft == "freighter" and len(ship.cards) > 1
        return (laden or ship.glitched) and self.trip.situation.edition.glitches

    def _chance(self, cost: Cost) -> float:
        if self._may_glitch:
            return float(self._exact_chance(cost))
        belts = 0.5 ** (cost.risk / HALVING) if self.trip.ship.has_real_cards else 1
        return float(_HAZARD_ODDS**cost.hazards * belts)

    def _exact_chance(self, cost: Cost) -> Fraction:
        risk = self.route(cost).risk if self._may_glitch else self._route(cost).risk
        return risk.hazard_odds if risk.odds is None else risk.odds

    def _danger(self, cost: Cost) -> tuple[float, ...]:
        if self._may_glitch:
            return (-self._chance(cost),)
        if self.trip.ship.has_real_cards:
            return (cost.risk + cost.hazards * RISK[5],)
        return cost.hazards, cost.risk

    def _safe_enough(self, cost: Cost) -> bool:
        chance, least = self._chance(cost), self.trip.min_odds
        if abs(chance - least) > least * _ROUNDING:
            return chance > least
        return self._exact_chance(cost) >= least


def _unbeaten(costs: list[Cost]) -> list[Cost]:
    """Of costs in order, those that no earlier one equals or beats."""
    front: list[Cost] = []
    figures: list[tuple[int, int, int]] = []
    for cost in costs:
        _, turns, hazards, risk = cost[:4]
        for fewer_turns, fewer_hazards, less_risk in reversed(figures):  # the latest are likeliest
            if fewer_turns <= turns and fewer_hazards <= hazards and less_risk <= risk:
                break
        else:
            front.append(cost)
            figures.append((turns, hazards, risk))
    return front
