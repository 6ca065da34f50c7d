"""Actions tried out in the engine, with no dice rolled and every event harmless."""

from collections.abc import Iterable
from dataclasses import replace

from hfplan.engine.action import Action, Operation
from hfplan.engine.state import State, Turn
from hfplan.engine.step import attempt

Actions = tuple[Action, ...]


def after(state: State, actions: Iterable[Action]) -> State | None:
    """The state if each operation had a turn to itself and no year passed. None if illegal."""
    for action in actions:
        outcome = attempt(replace(state, turn=Turn(consents=state.turn.consents)), action)
        if outcome.violations:
            return None
        state = outcome.state
    return state


def count_operations(actions: Iterable[Action]) -> int:
    return sum(isinstance(action, Operation) for action in actions)


def up_to_operation(actions: Actions) -> Actions:
    """The first operation, and the free actions before it."""
    first = next(n for n, action in enumerate(actions) if isinstance(action, Operation))
    return actions[: first + 1]


def by_year(state: State, actions: Iterable[Action]) -> dict[int, Actions]:
    """The actions in the earliest years, with one operation a turn (D1b)."""
    years: dict[int, Actions] = {}
    year, spent = state.year, bool(state.turn.operations)
    for action in actions:
        if isinstance(action, Operation):
            year, spent = year + spent, True
        years[year] = (*years.get(year, ()), action)
    return years
