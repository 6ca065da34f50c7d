"""Pays for a plan from the player's real Bank, by income in years that have no operation."""

from collections.abc import Sequence
from typing import NamedTuple

from hfplan.engine.state import State
from hfplan.planning.plans.step import PlanStep


class Budget(NamedTuple):
    years: list[int]  # in which to take income
    shortfall: int  # the Aqua that even every spare year does not raise in time


def budget(start: State, steps: Sequence[PlanStep], *, earns: bool) -> Budget:
    """Income is taken as late as it can be, so that none is taken for a ship that is lost."""
    me = start.active
    busy = {step.year for step in steps if step.after.turn.operations}
    busy |= {start.year} if start.turn.operations else set()
    bank, years, shortfall = start.aqua(me), list[int](), 0
    for step in steps:
        spare = [y for y in range(start.year, step.year + 1) if y not in busy and y not in years]
        while bank < step.aqua:
            if spare and earns:
                years.append(spare.pop())
            else:
                shortfall += 1
            bank += 1
        change = step.after.aqua(me) - step.before.aqua(me)
        bank = 0 if step.verb == "unanchor" and change < 0 else bank + change  # 2B6d
    return Budget(sorted(years), shortfall)
