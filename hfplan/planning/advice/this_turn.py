"""The actions for this turn: those of the best mission, and research where that leaves room."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from hfplan.engine.action import Operation
from hfplan.engine.cards import patent
from hfplan.engine.core.cargo import Transfer
from hfplan.engine.state import LEO, ROCKET, State, Turn
from hfplan.engine.words import StackName
from hfplan.planning.advice import measure
from hfplan.planning.advice.estimates import Cache
from hfplan.planning.advice.full_plans import AdvisedMission
from hfplan.planning.advice.funds import best_product_sale
from hfplan.planning.advice.lacking import needs_dirt
from hfplan.planning.advice.points import years_left
from hfplan.planning.advice.purchases import lots_on_offer
from hfplan.planning.advice.rehearsal import Actions, after, count_operations
from hfplan.planning.advice.research import (
    Aim,
    Step,
    aim,
    selling,
    spare_operation,
    towards_a_factory,
)
from hfplan.planning.plans.income import income
from hfplan.ship.card import Card

_SURE_EARNING = 4  # with so many years of earning to go, no full plan would launch now


class TurnAdvice(NamedTuple):
    actions: Actions
    reason: str = ""  # for an operation that is not the mission's own
    mission: AdvisedMission | None = None  # the one that is being followed
    keep: frozenset[Card] = frozenset()  # the cards that the next mission needs


def this_turn(
    state: State,
    best: Callable[[], AdvisedMission | None],
    cache: Cache,
    following: AdvisedMission | None = None,
) -> TurnAdvice:
    """Choose this turn's actions. `best` gives the first row, and is called only if needed.

    The mission of earlier advice is kept to for as long as all goes as it planned.
    """
    if following and _goes_as_planned(state, following):
        advice = _flying(state, following, cache)
    else:
        advice = _advice(state, best, cache)
    return advice._replace(actions=(*advice.actions, *_rocket_figure(state, advice.actions)))


def _goes_as_planned(state: State, mission: AdvisedMission) -> bool:
    step = next((step for step in mission.plan.steps if step.year >= state.year), None)
    if (
        step is None
        or mission.earning
        or state.turn != Turn()
        or state.anarchy != step.before.anarchy
    ):
        return False
    now, planned = (each.stacks.get((state.active, ROCKET)) for each in (state, step.before))
    held = [*state.player.hand, *(c for s in state.stacks_of(state.active) for c in s.cards)]
    has_cards = set(map(patent, mission.cards)) <= set(map(patent, held))
    return now == planned and has_cards and state.sites == step.before.sites


def _rocket_figure(state: State, actions: Actions) -> Actions:
    """Form a rocket in the year that points are counted, since its figure scores 1 (M2a)."""
    objective = state.rules.objective(state)
    if state.year != (objective.year if objective else state.last_year):
        return ()
    end = after(state, actions) or state
    cards = end.stacks[end.active, LEO].cards
    if (end.active, ROCKET) in end.stacks or not cards:
        return ()
    return (Transfer(items=cards[:1], source=StackName(LEO)),)


def _advice(state: State, best: Callable[[], AdvisedMission | None], cache: Cache) -> TurnAdvice:
    if not lots_on_offer(state):
        return _at_auction(state, best())
    if _is_away(state) and (mission := best()) and _is_under_way(mission):
        return _flying(state, mission, cache)
    target = aim(state, cache)
    if target.value and (target.lot or target.earning >= _SURE_EARNING):
        return _preparing(state, target)
    is_late = years_left(state) < measure.YEARS_FOR_A_FACTORY
    is_poor = state.aqua(state.active) < measure.AQUA_FOR_A_LAUNCH
    mission = None if is_poor and not (target.value or is_late) else best()
    if mission and mission.venture.future:
        return _following(state, mission)
    if mission is None or mission.departure is None or not _is_worth_it(state, mission):
        return _preparing(state, target)
    # Research may raise more than the plan counts on, if there is time to make up for a slip.
    launch, slack = mission.departure.launch, years_left(state) - mission.years
    wait = (mission.launch_year or state.year) - state.year
    if mission.earning and slack > 1 and (wait or launch.products_given_up):
        keep = frozenset(mission.cards)
        most = wait + slack
        target = Aim(keep, None, earning=mission.earning, recall=launch.recall, longest_sale=most)
        return _preparing(state, target)._replace(mission=mission)
    return _following(state, mission) if mission.earning else _flying(state, mission, cache)


def _at_auction(state: State, mission: AdvisedMission | None) -> TurnAdvice:
    """With the top cards unknown, research is advised only by its deck."""
    is_good = mission and (
        mission.venture.industrializes
        or mission.venture.future
        or _is_under_way(mission)
        or _is_worth_it(state, mission)
    )
    if step := None if is_good or state.turn.operations else towards_a_factory(state):
        return TurnAdvice(step.actions, step.reason)
    if mission:
        return _following(state, mission)
    action = None if state.turn.operations else income(state)
    return TurnAdvice((action,) if action else ())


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
    scale = measure.Measure(years_left(state))
    if mission.venture.industrializes:
        return mission.value >= scale.worth_launching or needs_dirt(state)
    is_late = scale.years_left <= measure.YEARS_FOR_A_FACTORY // 2
    return is_late or (mission.value >= scale.worth_a_side_trip and not mission.earning)


def _preparing(state: State, target: Aim) -> TurnAdvice:
    step = None if state.turn.operations else spare_operation(state, target)
    actions, reason = step or ((), "")
    return TurnAdvice(actions, reason, None, target.keep)


def _flying(state: State, mission: AdvisedMission, cache: Cache) -> TurnAdvice:
    """A spare operation on the way goes to the mission after this one."""
    planned = _following(state, mission)
    own = tuple(action for action in planned.actions if action not in mission.spare_operations)
    is_busy = state.turn.operations or any(isinstance(action, Operation) for action in own)
    reserve = sum(step.aqua for step in mission.plan.steps if step.year >= state.year)
    if is_busy or not lots_on_offer(state):
        return planned
    if state.aqua(state.active) < reserve:
        sale = _sale_for_finao(state, mission, reserve)
        return (
            planned._replace(actions=(*sale.actions, *own), reason=sale.reason) if sale else planned
        )
    done = mission.plan.steps[-1].after
    returned = [
        card for card in done.player.hand if mission.uses(card) and card not in state.player.hand
    ]
    hand = (*state.player.hand, *returned)
    later = done.with_player(replace(done.player, hand=hand))
    later = replace(later, turn=Turn(), decks=state.decks)
    target = aim(later, cache)
    target = target._replace(earning=target.earning + mission.done_year - state.year - 1)
    step = spare_operation(state, target, reserve, mission.cards)
    if step is None or after(state, (*step.actions, *own)) is None:
        return planned
    return TurnAdvice((*step.actions, *own), step.reason, mission, target.keep | planned.keep)


def _sale_for_finao(state: State, mission: AdvisedMission, price: int) -> Step | None:
    """A step towards selling a product, if that would pay for the FINAO in time."""
    due = min(step.year for step in mission.plan.steps if step.aqua and step.year >= state.year)
    years = range(state.year, due + 1)
    idle = sum(
        action in mission.spare_operations
        for y in years
        for action in mission.plan.actions.get(y, ())
    )
    sale = best_product_sale(state, set(map(patent, mission.cards)))
    if sale is None or (left := idle - count_operations(sale.actions)) < 0:
        return None
    return selling(sale) if state.aqua(state.active) + sale.aqua + left >= price else None
