"""Where the turn's colonies go, decided one territory at a time and only when it matters.

A colony lands with every open territory as a candidate. Just before a move that a territory's
bonus would change, each such colony is either put there or loses it as a candidate.
"""

from collections.abc import Iterable
from functools import cache
from itertools import combinations
from typing import NamedTuple

from hfplan.alien.engine.turn import Turn
from hfplan.alien.pieces import Field, Territory
from hfplan.alien.planner.state import Colony, TurnState
from hfplan.alien.planner.steps import Placement
from hfplan.alien.scoring import score

Placed = Iterable[tuple[TurnState, tuple[Placement, ...]]]


_MOST_LANDINGS = 4  # two by the Constructor, one by terraforming and one from the Hub


class _Assignment(NamedTuple):
    undecided: tuple[Colony, ...]
    placed: tuple[Territory, ...]
    points: int = 0  # gained
    won: frozenset[Territory] = frozenset()  # bonuses
    placements: tuple[Placement, ...] = ()


class ColonyPlacer:
    def __init__(self, turn: Turn) -> None:
        self._turn = turn
        self.open = frozenset(t for t in Territory if not turn.game.under(Field.REPULSOR, t))
        self._outcome = cache(self._points_and_bonus)
        self._assignments = cache(self._each_assignment)

    def _points_and_bonus(self, land: Territory, colonies: int) -> tuple[int, bool]:
        turn = self._turn.copy()
        for _ in range(colonies):
            turn.land(land)
        return score(turn.game, turn.player).points, land in turn.bonuses

    def winnable(self, s: TurnState, land: Territory) -> bool:
        return (
            land not in s.bonuses and land in self.open and self._outcome(land, _MOST_LANDINGS)[1]
        )

    def won_by_one(self, land: Territory) -> bool:
        return self._outcome(land, 1)[1]

    def bonus_undecided(self, s: TurnState, land: Territory) -> bool:
        """Whether having this bonus depends on a colony with no territory yet."""
        if not s.undecided or land in s.bonuses:
            return False
        candidates = sum(land in colony.candidates for colony in s.undecided)
        return bool(candidates) and self._outcome(land, s.placed.count(land) + candidates)[1]

    def decide(self, s: TurnState, lands: tuple[Territory, ...]) -> Placed:
        """Each choice of which colonies are on these territories."""
        if not lands or not s.undecided:
            yield s, ()
            return
        for undecided, placed, points, won, placements in self._assignments(
            s.undecided, s.placed, lands
        ):
            bonuses = s.bonuses | won if won else s.bonuses
            points += s.points
            yield (
                s.replace(undecided=undecided, placed=placed, points=points, bonuses=bonuses),
                placements,
            )

    def _each_assignment(
        self,
        undecided: tuple[Colony, ...],
        placed: tuple[Territory, ...],
        lands: tuple[Territory, ...],
    ) -> list[_Assignment]:
        if not lands or not undecided:
            return [_Assignment(undecided, placed)]
        land, before, assignments = lands[0], placed.count(lands[0]), []
        for places, early, left in _choices(undecided, land):
            points = self._outcome(land, before + len(places))[0] - self._outcome(land, before)[0]
            won = {land} if early and self._outcome(land, before + early)[1] else set()
            assignments += [
                rest._replace(
                    points=rest.points + points,
                    won=rest.won | won,
                    placements=(Placement(land, places), *rest.placements),
                )
                for rest in self._assignments(
                    left, tuple(sorted(placed + (land,) * early)), lands[1:]
                )
            ]
        return assignments


def _choices(
    undecided: tuple[Colony, ...], land: Territory
) -> list[tuple[tuple[int, ...], int, tuple[Colony, ...]]]:
    """Which colonies go there, how many of them in time for its bonus, and the colonies left."""
    able = [place for place, colony in enumerate(undecided) if land in colony.candidates]
    choices = {}
    for number in range(len(able) + 1):
        for places in combinations(able, number):
            left = tuple(
                Colony(colony.candidates - {land}, colony.last)
                for place, colony in enumerate(undecided)
                if place not in places
            )
            if all(colony.candidates for colony in left):
                choices[left] = places, sum(not undecided[place].last for place in places), left
    return list(choices.values())
