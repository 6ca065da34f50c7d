"""One search from one place: the front of every destination, and the route behind each cost."""

from collections.abc import Collection, Iterable
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from hfplan.planning.plans.move import PlannedMove, checked_move
from hfplan.planning.plans.plan import Plan
from hfplan.planning.plans.preference import Figures, Preference, ordered
from hfplan.planning.routes.trip import CompiledTrip, Trip
from hfplan.rulebook.editions import ISOFUEL_BURNS
from hfplan.search import mag_sail, ties
from hfplan.search.problem import HALVING, RISK, Arrival, FoundMove, Problem, Solution

_ROUNDING = 1e-5  # odds worked out from a risk are within this share of the exact ones


class Cost(NamedTuple):
    """One point of a front. Costs sort with the fuel-optimal one first."""

    fuel_steps: int
    turns: int
    hazards: int
    risk: int  # the worst belt or, for real cards, a logarithm of the other rolls' odds
    burns: int  # paid
    worst_belt: int
    space: str
    label: int


class SearchResult:
    """A trip's searched routes. Given `destinations`, only their joint front is complete."""

    def __init__(self, trip: Trip, destinations: Collection[str] = ()) -> None:
        self.trip = trip
        self._destinations = destinations
        self._compiled = CompiledTrip(trip, destinations)
        self._problem = self._adapted(self._compiled.problem)
        self._solution = mag_sail.solve(self._problem)
        self._checked: dict[tuple[FoundMove, ...], tuple[PlannedMove, ...]] = {}
        self._routes: dict[Cost, Plan] = {}

    def _adapted(self, problem: Problem) -> Problem:
        """A subclass may change what the search counts."""
        return problem

    @property
    def complete(self) -> bool:
        """False if the search met a bound, so that better routes may exist."""
        return self._solution.complete

    def front(self, *spaces: str) -> list[Cost]:
        """The costs of reaching any of these spaces that no other beats on all four counts."""
        front = self._costs(spaces)
        return list(filter(self._safe_enough, front)) if self.trip.min_odds else front

    def _costs(self, spaces: Collection[str]) -> list[Cost]:
        least = [dry + self.trip.reserve for dry in self._problem.dry_indexes]
        ranked = [
            # Of equal costs, the lowest variant has lost the fewest cards and chits.
            (steps, turn, hazards, risk, variant, burns, belt, space, label)
            for space in spaces
            for turn, variant, left, steps, _, hazards, risk, belt, burns, _, label in (
                self._arrivals(space)
            )
            if left >= least[variant]
        ]
        ranked.sort()
        # Tables make these by the hundred thousand, so Cost's own constructor is too slow.
        front = [tuple.__new__(Cost, each[:4] + each[5:]) for each in ranked]
        # A site's arrivals are a front already, unless cards can be lost, the site perishes, or
        # less fuel may be better.
        simple = (
            not self._destinations
            and len(spaces) == 1 == len(self._problem.dry_indexes)
            and (space := self.trip.board[next(iter(spaces))]).is_site
            and "sungrazer" not in space.tags
            and self.trip.situation.edition.jettison
        )
        return front if simple else _unbeaten(front)

    def _arrivals(self, space: str) -> list[Arrival]:
        return self._solution.arrivals(self._compiled.goal(space))

    def odds(self, cost: Cost) -> float | None:
        """The odds of arriving intact, to six places. None unless the cards are known."""
        return round(self._chance(cost), 6) if self.trip.ship.has_real_cards else None

    def ordered(self, front: Iterable[Cost], prefer: Preference) -> list[Cost]:
        """The preferred cost first."""
        return ordered(front, prefer, self.figures)

    def figures(self, cost: Cost) -> Figures:
        """What a preference goes by. A bare thruster's odds are those of its hazard rolls."""
        belt = 0 if self._has_real_cards else cost.worst_belt
        return Figures(cost.fuel_steps, cost.turns, self._chance(cost), belt)

    def route(self, cost: Cost) -> Plan:
        """A route of this cost, checked by the engine.

        Given destinations, it is the plainest. If not, it is a plain one where that is easily had.
        """
        if cost not in self._routes:
            moves = ties.moves_to(self._solution, cost.label)
            if moves and (self._destinations or ties.is_roundabout(self._problem, moves)):
                goals = self._problem.goals or [self._compiled.goal(cost.space)]
                moves = ties.plainest(self._second_search, goals, self._arrival(cost)) or moves
            self._routes[cost] = Plan(self.trip, self._check(tuple(moves)))
        return self._routes[cost]

    def first_route(self, cost: Cost) -> Plan:
        """The route that the search met first, whose paid burns and worst belt the cost gives."""
        return Plan(self.trip, self._check(tuple(ties.moves_to(self._solution, cost.label))))

    @cached_property
    def _second_search(self) -> Solution | None:
        if not self._destinations:
            return ties.search_without_detours(self._problem)
        costs = self._costs(self._destinations)
        routes = (
            (self._arrival(cost), ties.moves_to(self._solution, cost.label)) for cost in costs
        )
        return ties.search_for_ties(self._problem, (route for route in routes if route[1]))

    def _arrival(self, cost: Cost) -> Arrival:
        return next(each for each in self._arrivals(cost.space) if each.label == cost.label)

    def _check(self, moves: tuple[FoundMove, ...]) -> tuple[PlannedMove, ...]:
        """Put moves through the engine. Routes that begin alike share that work."""
        if moves and moves not in self._checked:
            earlier, last = self._check(moves[:-1]), moves[-1]
            move = checked_move(
                self.trip,
                earlier[-1].flight.after if earlier else self.trip.ship,
                self.trip.year + last.turn - 1,
                tuple(map(self._compiled.space, last.nodes)),
                self._compiled.drives.activations[last.drive],
                last.jettison,
                self._problem.drives[last.drive].bonus // ISOFUEL_BURNS,
                last.free_burn,
            )
            self._checked[moves] = (*earlier, move)
        return self._checked[moves] if moves else ()

    @cached_property
    def _may_glitch(self) -> bool:
        """Whether cargo can glitch a freighter on the way (1B6e), which only a replay follows."""
        ship = self.trip.ship
        laden = ship.craft == "freighter" and len(ship.cards) > 1
        return laden and self.trip.situation.edition.glitches

    def _chance(self, cost: Cost) -> float:
        if self._may_glitch:
            return float(self._exact_chance(cost))
        # Risks are summed as whole numbers first, so that equal odds come out equal.
        risk = cost.hazards * RISK[5] + (cost.risk if self._has_real_cards else 0)
        return float(0.5 ** (risk / HALVING))

    @cached_property
    def _has_real_cards(self) -> bool:
        return self.trip.ship.has_real_cards

    def _exact_chance(self, cost: Cost) -> Fraction:
        risk = self.route(cost).risk
        return risk.hazard_odds if risk.odds is None else risk.odds

    def _safe_enough(self, cost: Cost) -> bool:
        chance, least = self._chance(cost), self.trip.min_odds
        if abs(chance - least) > least * _ROUNDING:
            return chance > least
        return self._exact_chance(cost) >= least


def _unbeaten(costs: list[Cost]) -> list[Cost]:
    """Keep those of these sorted costs that no earlier one equals or beats."""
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
