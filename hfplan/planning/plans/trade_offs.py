"""The few plans of a front that are worth setting side by side."""

from collections.abc import Callable, Sequence
from typing import Generic, NamedTuple, TypeVar, get_args

from hfplan.files.errors import InputError
from hfplan.planning.plans.plan import Plan
from hfplan.planning.plans.preference import Figures, Preference, least_odds, ordered

P = TypeVar("P")

MOST_ROWS = 5
NO_REPEAT = "no-repeated-flyby"


class TradeOff(NamedTuple, Generic[P]):
    plan: P
    best_for: tuple[str, ...]  # preferences, or NO_REPEAT


def trade_offs(
    front: Sequence[P], figures: Callable[[P], Figures], room: int = MOST_ROWS
) -> list[TradeOff[P]]:
    """The best plan by each preference, with the least fuel first. None is listed twice.

    The fastest plan is often reckless, so any room left goes to the fastest of the safe ones.
    """
    if not front:
        return []
    bests = {prefer: ordered(front, prefer, figures)[0] for prefer in get_args(Preference)}
    shown = {id(plan) for plan in bests.values()}
    for prefer in ("safety", "balanced"):
        least = least_odds(figures(bests["safety"]).odds, prefer)
        safe = (plan for plan in front if figures(plan).odds >= least)
        if len(shown) < room:
            shown.add(id(ordered(safe, "turns", figures)[0]))
    return [
        TradeOff(plan, tuple(prefer for prefer, best in bests.items() if best is plan))
        for plan in ordered(front, "fuel", figures)
        if id(plan) in shown
    ]


def numbered(rows: Sequence[P], option: int) -> P:
    """The row that `--option` names."""
    if not 1 <= option <= len(rows):
        mend = f"Choose from 1 to {len(rows)}." if len(rows) > 1 else "There is only option 1."
        raise InputError(f"there is no option {option}", mend=mend)
    return rows[option - 1]


def figures_of(plan: Plan) -> Figures:
    """What a route is compared by, with or without stops."""
    belt = 0 if plan.trip.ship.has_real_cards else plan.worst_belt
    return Figures(plan.fuel_steps, plan.turns, float(plan.known_odds), belt)
