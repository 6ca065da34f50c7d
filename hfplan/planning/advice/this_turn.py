"""The actions for this turn: those of the best mission, and research where that leaves room."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from hfplan.engine.action import Operation
from hfplan.engine.state import LEO, ROCKET, State, Turn
from hfplan.planning.advice import measure
from hfplan.planning.advice.estimates import Cache
from hfplan.planning.advice.full_plans import AdvisedMission
from hfplan.planning.advice.funds import income
from hfplan.planning.advice.points import years_left
from hfplan.planning.advice.purchases import lots_on_offer
from hfplan.planning.advice.rehearsal import Actions, after
from hfplan.planning.advice.research import Aim, aim, spare_operation
from hfplan.ship.card import Card

_SURE_EARNING = 4  # with so many years of earning to go, no full plan would launch now


class TurnAdvice(NamedTuple):
    actions: Actions
    reason: str = ""  # for an operation that is not the mission's own
    mission: AdvisedMission | None = None  # the one that is being followed
    keep: frozenset[Card] = frozenset()  # the cards that the next mission needs


def this_turn(state: State, best: Callable[[], AdvisedMission | None], cache: Cache) -> TurnAdvice:
    """`best` gives the first row, which is not always needed. Research needs known top cards."""
    if not lots_on_offer(state):
        if mission := best():
            return _following(state, mission)
        action = None if state.turn.operations else income(state)
        return TurnAdvice((action,) if action else ())
    if _is_away(state) and (mission := best()) and _is_under_way(mission):
        return _flying(state, mission, cache)
    target = aim(state, cache)
    if target.value and (target.lot or target.earning >= _SURE_EARNING):
        return _preparing(state, target)
    mission = best()
    if mission is None or mission.departure is None or not _is_worth_it(state, mission):
        return _preparing(state, target)
    if mission.earning:
        keep = frozenset(mission.cards)
        target = Aim(keep, None, earning=mission.earning, recall=mission.departure.launch.recall)
        return _preparing(state, target)._replace(mission=mission)
    if mission.spare_operations:
        return _flying(state, mission, cache)
    return _following(state, mission)


def _following(state: State, mission: AdvisedMission) -> TurnAdvice:
    keep = frozenset(mission.cards)
    return TurnAdvice(mission.plan.actions.get(state.year, ()), "", mission, keep)


def _is_away(state: State) -> bool:
    """Whether a rocket has left LEO with anything that could do some good."""
    rocket = state.stacks.get((state.active, ROCKET))
    cards = rocket.cards if rocket and rocket.at != LEO else ()
    return any(card.isru is not None or card.human for card in cards)


def _is_under_way(mission: AdvisedMission) -> bool:
    launch = mission.departure.launch if mission.departure else None
    return launch is not None and launch.origin != LEO and not launch.operations


def _is_worth_it(state: State, mission: AdvisedMission) -> bool:
    """A side trip may fly while cards are sought, but a poor factory would use up the time."""
    if mission.venture.industrializes:
        return mission.value >= measure.worth_launching(years_left(state))
    is_late = years_left(state) < measure.YEARS_FOR_A_FACTORY // 2
    return is_late or (mission.value >= measure.SIDE_TRIP_VALUE and not mission.earning)


def _preparing(state: State, target: Aim) -> TurnAdvice:
    step = None if state.turn.operations else spare_operation(state, target)
    actions, reason = step or ((), "")
    return TurnAdvice(actions, reason, None, target.keep)


def _flying(state: State, mission: AdvisedMission, cache: Cache) -> TurnAdvice:
    """A spare operation on the way goes to the mission after this one."""
    planned = _following(state, mission)
    own = tuple(action for action in planned.actions if action not in mission.spare_operations)
    is_busy = state.turn.operations or any(isinstance(action, Operation) for action in own)
    if is_busy or state.aqua(state.active) < mission.aqua:
        return planned
    done = mission.plan.steps[-1].after
    returned = [card for card in done.player.hand if card not in state.player.hand]
    hand = (*state.player.hand, *returned)
    later = replace(done.with_player(replace(done.player, hand=hand)), turn=Turn())
    target = aim(later, cache)
    target = target._replace(earning=target.earning + mission.years - 2)
    step = spare_operation(state, target, mission.aqua, mission.cards)
    if step is None or after(state, (*step.actions, *own)) is None:
        return planned
    return TurnAdvice((*step.actions, *own), step.reason, mission, target.keep | planned.keep)
