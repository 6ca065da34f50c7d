"""The fastest trip in Space Diamonds that collects some chits and returns to LEO.

It is exact over every move, discovery and refuel. No chit is spent, and every roll succeeds.
"""

from dataclasses import dataclass
from fractions import Fraction

from hfplan.engine.action import Action
from hfplan.engine.core.calendar import End
from hfplan.engine.core.stacks import as_ship
from hfplan.engine.editions.diamonds.actions import Fly, Refuel
from hfplan.engine.modules.chits.actions import Discover
from hfplan.engine.move import Flight
from hfplan.engine.movement import HAZARD_ODDS
from hfplan.engine.plan.read import Plan, PlanTurn
from hfplan.engine.state import ROCKET, Stack, State
from hfplan.engine.step import step
from hfplan.planning.route import PlannedMove, replay
from hfplan.planning.tour.moves import Moves
from hfplan.planning.tour.quest import Quest
from hfplan.planning.tour.search import Hop, Turn, best_turns


@dataclass(frozen=True)
class Deed:
    """An action that the engine has accepted."""

    action: Action
    before: Stack
    after: Stack
    move: PlannedMove | None = None


@dataclass(frozen=True)
class Tour:
    quest: Quest
    years: dict[int, tuple[Deed, ...]]

    @property
    def deeds(self) -> list[Deed]:
        return [deed for deeds in self.years.values() for deed in deeds]

    @property
    def flights(self) -> list[Flight]:
        return [deed.move.flight for deed in self.deeds if deed.move]

    @property
    def sites(self) -> list[str]:
        """Where its chits come from, in order."""
        return [deed.after.at for deed in self.deeds if isinstance(deed.action, Discover)]

    @property
    def hazards(self) -> int:
        return sum(len(flight.rolls) for flight in self.flights)

    @property
    def odds(self) -> Fraction:
        """That no roll is a 1."""
        return HAZARD_ODDS**self.hazards

    def plan(self, map_: str | None) -> Plan:
        start = self.quest.start
        turns = (
            PlanTurn(tuple(d.action for d in deeds), year) for year, deeds in self.years.items()
        )
        return Plan(start, tuple(turns), lone_player=start.active, map=map_)


def plan_tour(quest: Quest) -> Tour | None:
    moves = Moves(quest)
    turns = best_turns(quest, moves)
    return _played(quest, moves, turns) if turns else None


def _played(quest: Quest, moves: Moves, turns: list[Turn]) -> Tour:
    state, years = quest.start, {}
    for turn in turns:
        deeds = []
        for act in turn:
            before, move = state.stacks[state.active, ROCKET], None
            action: Action = Discover() if act == "discover" else Refuel()
            if isinstance(act, Hop):
                path, ship = moves.path(*act), as_ship(state, before)
                move = replay(moves.trip, ship, state.year, path, moves.activation, 0)
                action = Fly(via=path[1:-1], end=path[-1])
            state = _after(state, action)
            deeds.append(Deed(action, before, state.stacks[state.active, ROCKET], move))
        years[state.year] = tuple(deeds)
        state = _after(state, End())
    return Tour(quest, years)


def _after(state: State, action: Action) -> State:
    after = step(state, action)
    if not isinstance(after, State):
        raise RuntimeError(f"the tour has an action that the rules refuse: {action}: {after[0]}")
    return after
