"""The distinct results that a roll can have, best first, each with one way to play it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from operator import ge
from typing import NamedTuple

from hfplan.alien.actions import Action, Dice, Drop
from hfplan.alien.engine import play
from hfplan.alien.engine.turn import Turn
from hfplan.alien.game import Game
from hfplan.alien.pieces import (
    FIRST_SHIPS,
    LAST_CIRCLE,
    POINT_CARDS,
    RESOURCE_CAP,
    Card,
    Cost,
)
from hfplan.alien.planner.dice import RELIC
from hfplan.alien.planner.search import DiceLeft, Search, amounts_in
from hfplan.alien.planner.stages import Stages
from hfplan.alien.planner.state import TurnState, initial_state
from hfplan.alien.planner.steps import as_actions
from hfplan.alien.scoring import score
from hfplan.files.errors import InputError

LEFT_OUT = (
    "the Temporal Warper, Data Crystal, Orbital Teleporter and Plasma Cannon",
    "discard powers",
    "cycling the display, and claiming a card that is not yet face up",
    "orders that only waste a bonus, a better price or a Hub advance",
)


class Result(NamedTuple):
    """What the player has when the turn is over."""

    points: int
    colonies_left: int
    hub: int
    ships: int  # to roll next turn
    ore: int
    fuel: int
    cards: tuple[Card, ...]

    @property
    def criteria(self) -> tuple[int, ...]:
        # A colony on the planet is a step beyond one on the Hub's last circle.
        progress = self.hub - self.colonies_left * (LAST_CIRCLE + 1)
        return self.points, progress, self.ships, self.ore, self.fuel, len(self.cards)


@dataclass(frozen=True)
class TurnOption:
    result: Result
    beaten: bool
    actions: tuple[Action, ...]


class Plan:
    """Every result of a roll. Iterating gives the unbeaten ways first, then the others."""

    def __init__(self, game: Game, roll: Dice) -> None:
        self.turn = play.begin(game, roll)
        for violation in self.turn.violations:
            raise InputError(violation.message, mend=violation.mend)
        self._ends: dict[Result, tuple[TurnState, DiceLeft, Cost]] = {}
        self._search = self._explore(self.turn)
        ranked = sorted(
            self._ends, key=lambda result: (result.criteria, result.cards), reverse=True
        )
        self.undominated = _pareto_front(ranked)
        best = set(self.undominated)
        self.beaten = [result for result in ranked if result not in best]

    def __len__(self) -> int:
        return len(self._ends)

    def __iter__(self) -> Iterator[TurnOption]:
        for beaten, results in ((False, self.undominated), (True, self.beaten)):
            yield from (TurnOption(result, beaten, self._actions(result)) for result in results)

    def _explore(self, turn: Turn) -> Search[TurnState]:
        player, stages = turn.player, Stages(turn)
        # Which die is the Relic Ship matters only when no other may terraform.
        mark = RELIC * (player.ships == FIRST_SHIPS)
        unplaced = tuple(sorted(ship.die.value + mark * ship.die.relic for ship in turn.unplaced))
        search = Search(stages.repeats, stages.moves, TurnState.dominating_states, TurnState.order)
        search.run(
            initial_state(turn, score(turn.game, player).points),
            unplaced,
            Cost(player.fuel, player.ore),
        )
        seen: dict[Result, int] = {}
        for s, reached in search.reached.items():
            for left, amounts in stages.finished(s, reached):
                points = s.points + len(s.gained.intersection(POINT_CARDS))
                cards = tuple(sorted({*player.cards, *s.gained}))
                bare = Result(points, s.supply, s.circle, s.ships + s.relic - s.spent, 0, 0, cards)
                for held in amounts_in(amounts & ~seen.get(bare, 0)):
                    for kept in _within_cap(held) if s.supply else [held]:
                        result = Result(*bare[:4], kept.ore, kept.fuel, cards)
                        if result not in self._ends or kept == held:
                            self._ends[result] = s, left, held
                seen[bare] = seen.get(bare, 0) | amounts
        return search

    def _actions(self, result: Result) -> tuple[Action, ...]:
        s, unplaced, held = self._ends[result]
        actions = as_actions(self._search.path_to(s, unplaced, held))
        if any(dropped := Cost(held.fuel - result.fuel, held.ore - result.ore)):
            actions.append(Drop(dropped))
        return tuple(actions)


def _within_cap(held: Cost) -> list[Cost]:
    if sum(held) <= RESOURCE_CAP:
        return [held]
    fuels = range(max(RESOURCE_CAP - held.ore, 0), min(held.fuel, RESOURCE_CAP) + 1)
    return [Cost(fuel, RESOURCE_CAP - fuel) for fuel in fuels]


def _pareto_front(ranked: Iterable[Result]) -> list[Result]:
    """The results that no other dominates. A result can be beaten only by one ranked above it."""
    front, marks = [], set[tuple[int, ...]]()
    for result in ranked:
        criteria = result.criteria
        if criteria in marks or not any(all(map(ge, other, criteria)) for other in marks):
            front.append(result)
            marks.add(criteria)
    return front
