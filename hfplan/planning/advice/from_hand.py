"""Chooses the cards to boost for a mission, in a game where no rocket has been formed yet."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product

from hfplan.engine.state import LEO
from hfplan.planning.advice.best_stack import MAX_HAND, Hand, stacks
from hfplan.planning.missions.front import Front, front_of, solve_together
from hfplan.planning.missions.mission import Mission
from hfplan.planning.missions.solver.optimiser import Progress, find_any
from hfplan.planning.plans.preference import unbeaten
from hfplan.planning.plans.replay import stack_of
from hfplan.ship.build import build_ship
from hfplan.ship.card import Card


def solve_from_hand(mission: Mission, progress: Progress | None = None) -> Front | None:
    """The joint front of the stacks that the hand and LEO can make. None if they make none.

    If it is empty, it is that of the lightest stack among those that come nearest to a plan.
    """
    missions = list(_missions(mission))
    tried = [(each, front_of(find_any(each, progress))) for each in missions]
    fronts = solve_together([each for each, front in tried if front.options], progress)
    options = [option for front in fronts for option in front.options]
    if options:
        complete = all(front.complete for front in fronts)
        return Front(mission, unbeaten(options, lambda option: option.figures.costs), complete)
    nearest = max(tried, key=lambda pair: _nearness(pair[0], progress), default=None)
    return nearest and replace(nearest[1], mission=nearest[0], options=[])


def _nearness(mission: Mission, progress: Progress | None) -> tuple[int, bool]:
    """The goals that are met with no limit on Aqua, and whether the rules allow the next."""
    dead_end = front_of(find_any(replace(mission, aqua=None), progress)).dead_end
    return (dead_end.task.number, not dead_end.refusals) if dead_end else (len(mission.goals), True)


def _missions(mission: Mission) -> Iterator[Mission]:
    """The mission with each stack that has what its goals need, the lightest first."""
    start, verbs = mission.start, {goal.verb for goal in mission.goals}
    hand = [card for card in start.player.hand if card.side == "white"]
    pool = (*stack_of(start, LEO).cards, *hand)
    unformed = mission.stack.is_empty and mission.trip.origin == LEO
    if not (unformed and hand and len(pool) <= MAX_HAND) or verbs & {"boost", "use"}:
        return

    def of_deck(deck: str) -> list[Card | None]:
        return [card for card in pool if card.deck == deck]

    needs: list[list[Card | None]] = []
    if "industrialize" in verbs:
        needs += [of_deck("robonaut"), of_deck("refinery")]
    elif verbs & {"prospect", "refuel"}:
        needs.append([*(card for card in pool if card.isru is not None), None])
    if verbs & {"glory", "colonize"}:
        needs.append([card for card in pool if card.human])
    payloads = (tuple(dict.fromkeys(filter(None, cards))) for cards in product(*needs))
    found = {frozenset(cards): cards for must in payloads for cards in stacks(Hand(pool, must))}
    for cards in sorted(found.values(), key=lambda cards: sum(card.mass for card in cards)):
        ship = build_ship(cards, craft="rocket", strip=mission.trip.ship.strip)
        yield replace(mission, trip=replace(mission.trip, ship=ship))
