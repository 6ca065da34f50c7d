"""A label is a mission part-way through. It keeps what led to it, and may dominate another."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from hfplan.engine.action import Action
from hfplan.planning.missions.solver.states import ONCE_A_TURN, MissionState
from hfplan.planning.plans.step import Refill
from hfplan.search import ties
from hfplan.search.compile.drives import Drives
from hfplan.search.problem import FoundMove, Problem, Solution


@dataclass(frozen=True)
class Act:
    """Actions at one place in one turn."""

    actions: tuple[Action, ...]
    goal: int | None = None  # the one that they meet
    site: str | None = None  # that they concern
    price: int = 0  # in Aqua, before any that a privilege pays back
    craft: str | None = None  # the stack that flies from now on, if that changes
    epic_hazard: bool = False  # the last action takes a hazard roll, which can be bought off
    ends_turn: bool = False  # they wait until all else in their turn is done


@dataclass(frozen=True)
class LegSearch:
    """A finished search, with the labels that it started from."""

    problem: Problem
    found: Solution
    drives: Drives
    starts: Sequence["Label"]

    def trace(self, end: int) -> tuple["Label", list[FoundMove]]:
        """The start that an end came from, and its moves."""
        moves = ties.moves_to(self.found, end)
        return self.starts[moves[0].previous if moves else end], moves

    def plain_moves(self, end: int) -> list[FoundMove]:
        """The moves to an end, with a roundabout way replaced by the plainest of the same cost."""
        moves, problem = self.trace(end)[1], self.problem
        if not ties.is_roundabout(problem, moves):
            return moves
        start = problem.starts[moves[0].previous]._replace(aqua=0)
        node = problem.network.stop_as[moves[-1].nodes[-1]]
        found = next(each for each in self.found.arrivals(node) if each.label == end)
        again = ties.search_for_ties(
            replace(problem, starts=[start], goals=[node], final_goals=()), [(found, moves)]
        )
        return ties.plainest(again, [node], found) or moves


class Flown(NamedTuple):
    """The moves of one leg."""

    search: LegSearch
    end: int  # the search's own label


class Label(NamedTuple):
    state: MissionState
    node: int  # of the search's network
    wet: int  # a position of the strip
    turn: int = 1
    used: int = 0  # of what this turn allows once
    cost: int = 0  # Aqua, without FINAO
    hazards: int = 0
    risk: int = 0  # as the search counts it, with prospecting rolls, but not this turn's flare
    before: "Label | None" = None  # None after a leg, whose search knows its start
    event: Act | Refill | Flown | None = None  # what led here; None for waiting

    @property
    def turns(self) -> int:
        """The turns played so far."""
        return self.turn - (not self.used)

    def history(self) -> Iterable["Label"]:
        """This label and those that led to it, the latest first."""
        label: Label | None = self
        while label:
            yield label
            event = label.event
            label = event.search.trace(event.end)[0] if isinstance(event, Flown) else label.before


# A label's criteria are packed in one number, less being better in each. A guard bit above each
# field survives a subtraction only if that field is no less, so one subtraction compares them all.
_BITS = 32
_FIELDS = 5 + len(ONCE_A_TURN)
_GUARDS = sum(1 << (_BITS * field + _BITS - 1) for field in range(_FIELDS))
_USED = tuple(
    sum(bool(used & once) << (_BITS * field) for field, once in enumerate(ONCE_A_TURN))
    for used in range(2 ** len(ONCE_A_TURN))
)
_EACH_USE = _USED[-1]


def _packed(label: Label, finao_price: int | None) -> int:
    """Sorting by this puts a label after all that dominate it.

    Where hazards can be bought off, more of them are no worse if the Aqua saved would pay for them.
    """
    hazards = label.cost + label.hazards * finao_price if finao_price else label.hazards
    packed = (label.turn << _BITS | label.cost) << _BITS | label.state.strip.full - label.wet
    packed = ((packed << _BITS | hazards) << _BITS | label.risk) << _BITS * len(ONCE_A_TURN)
    return packed + label.turn * _EACH_USE + _USED[label.used]


class ParetoSets:
    """Remembers the labels that it has let through, and stops any that one of them dominates."""

    def __init__(
        self, period: Callable[[Label], object], jettison: bool, finao_price: int | None
    ) -> None:
        """Labels are compared only within a `period`; without `jettison`, only with equal fuel."""
        self._period, self._jettison = period, jettison
        self._finao_price = finao_price
        self._kept: dict[object, list[int]] = {}

    def sift(self, labels: Iterable[Label]) -> list[Label]:
        passed, guards = [], _GUARDS
        measured = [(_packed(label, self._finao_price), label) for label in labels]
        measured.sort(key=lambda pair: pair[0])
        for packed, label in measured:
            wet = 0 if self._jettison else label.wet
            kept = self._kept.setdefault((label.state, label.node, self._period(label), wet), [])
            guarded = packed | guards
            for other in reversed(kept):
                if (guarded - other) & guards == guards:
                    break
            else:
                kept.append(packed)
                passed.append(label)
        return passed
