"""Where the turn's colonies go, settled one territory at a time and only when it matters.

A colony lands with every open territory as a candidate. Just before a move that a territory's
bonus would change, each such colony is either put there or loses it as a candidate.
"""

from collections.abc import Iterable
from functools import cache
from itertools import combinations
from typing import NamedTuple

from hfplan.alien.engine.turn import Turn
from hfplan.alien.pieces import Field, Territory
from hfplan.alien.planner.situation import Colony, Situation
from hfplan.alien.planner.steps import Site
from hfplan.alien.scoring import score

Sited = Iterable[tuple[Situation, tuple[Site, ...]]]


_MOST_LANDINGS = 4  # two by the Constructor, one by terraforming and one from the Hub


class _Siting(NamedTuple):
    unsited: tuple[Colony, ...]
    sited: tuple[Territory, ...]
    points: int = 0  # gained
    won: frozenset[Territory] = frozenset()  # bonuses
    sites: tuple[Site, ...] = ()


class Planet:
    def __init__(self, turn: Turn) -> None:
        self._turn = turn
        self.open = frozenset(t for t in Territory if not turn.game.under(Field.REPULSOR, t))
        self._with = cache(self._points_and_bonus)
        self._sitings = cache(self._each_siting)

    def _points_and_bonus(self, land: Territory, colonies: int) -> tuple[int, bool]:
        turn = self._turn.copy()
        for _ in range(colonies):
            turn.land(land)
        return score(turn.game, turn.player).points, land in turn.bonuses

    def winnable(self, s: Situation, land: Territory) -> bool:
        return land not in s.bonuses and land in self.open and self._with(land, _MOST_LANDINGS)[1]

    def won_by_one(self, land: Territory) -> bool:
        return self._with(land, 1)[1]

    def in_doubt(self, s: Situation, land: Territory) -> bool:
        """Whether the player has this bonus depends on a colony not yet sited."""
        if not s.unsited or land in s.bonuses:
            return False
        candidates = sum(land in colony.candidates for colony in s.unsited)
        return bool(candidates) and self._with(land, s.sited.count(land) + candidates)[1]

    def settle(self, s: Situation, lands: tuple[Territory, ...]) -> Sited:
        """Each choice of which colonies are on these territories."""
        if not lands or not s.unsited:
            yield s, ()
            return
        for unsited, sited, points, won, sites in self._sitings(s.unsited, s.sited, lands):
            bonuses = s.bonuses | won if won else s.bonuses
            points += s.points
            yield s.but(unsited=unsited, sited=sited, points=points, bonuses=bonuses), sites

    def _each_siting(
        self,
        unsited: tuple[Colony, ...],
        sited: tuple[Territory, ...],
        lands: tuple[Territory, ...],
    ) -> list[_Siting]:
        if not lands or not unsited:
            return [_Siting(unsited, sited)]
        land, before, sitings = lands[0], sited.count(lands[0]), []
        for places, early, left in _choices(unsited, land):
            points = self._with(land, before + len(places))[0] - self._with(land, before)[0]
            won = {land} if early and self._with(land, before + early)[1] else set()
            sitings += [
                rest._replace(
                    points=rest.points + points,
                    won=rest.won | won,
                    sites=(Site(land, places), *rest.sites),
                )
                for rest in self._sitings(left, tuple(sorted(sited + (land,) * early)), lands[1:])
            ]
        return sitings


def _choices(
    unsited: tuple[Colony, ...], land: Territory
) -> list[tuple[tuple[int, ...], int, tuple[Colony, ...]]]:
    """Which colonies go there, how many of them in time for its bonus, and the colonies left."""
    able = [place for place, colony in enumerate(unsited) if land in colony.candidates]
    choices = {}
    for number in range(len(able) + 1):
        for places in combinations(able, number):
            left = tuple(
                Colony(colony.candidates - {land}, colony.last)
                for place, colony in enumerate(unsited)
                if place not in places
            )
            if all(colony.candidates for colony in left):
                choices[left] = places, sum(not unsited[place].last for place in places), left
    return list(choices.values())
