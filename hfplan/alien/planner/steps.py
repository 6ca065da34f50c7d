"""Turns the steps of a path into the actions that a player reads."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from hfplan.alien.actions import Action, Dock, Trade
from hfplan.alien.pieces import Facility, Territory

PAID = object()

_ONE_BY_ONE = (Facility.SOLAR, Facility.MINE, Facility.ARTIFACT)


class Postponed(NamedTuple):
    """Steps that take place at the next PAID."""

    steps: Sequence[object]


class Landing(NamedTuple):
    """An action that waits to be told its territory."""

    on: Callable[[Territory], Action]


class Placement(NamedTuple):
    territory: Territory
    colonies: tuple[int, ...]  # by place among those with no territory yet


def as_actions(steps: Iterable[object]) -> list[Action]:
    return _joined(_with_territories(list(_in_order(steps))))


def _in_order(steps: Iterable[object]) -> Iterator[object]:
    waiting: Sequence[object] = ()
    for step in steps:
        if isinstance(step, Postponed):
            yield from (each for each in step.steps if isinstance(each, Placement))
            waiting = [each for each in step.steps if not isinstance(each, Placement)]
        else:
            yield from waiting if step is PAID else [step]


def _with_territories(steps: list[object]) -> list[Action]:
    waiting = [(at, step) for at, step in enumerate(steps) if isinstance(step, Landing)]
    for site in [step for step in steps if isinstance(step, Placement)]:
        for place in reversed(site.colonies):
            at, landing = waiting.pop(place)
            steps[at] = landing.on(site.territory)
    return [step for step in steps if isinstance(step, Action)]


def _joined(actions: Iterable[Action]) -> list[Action]:
    """Join repeated actions, so that `solar 5`, `solar 3` becomes `solar 5 3`."""
    joined: list[Action] = []
    for action in actions:
        match joined[-1:], action:
            case [Trade(times)], Trade():
                joined[-1] = Trade(times + 1)
            case [Dock(place, dice)], Dock() if action.facility is place in _ONE_BY_ONE:
                joined[-1] = Dock(place, dice + action.dice)
            case _:
                joined.append(action)
    return joined
