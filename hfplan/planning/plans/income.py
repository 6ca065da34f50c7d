"""The operation by which a plan earns Aqua in a turn that has no other."""

from dataclasses import replace

from hfplan.engine.action import Action
from hfplan.engine.draft import Undecided
from hfplan.engine.state import State, Turn
from hfplan.engine.step import attempt
from hfplan.planning.plans.replay import new_action


def income(state: State) -> Action | None:
    """Income, or with Module 0 a fundraise (O2b). The War has neither."""
    fresh = replace(state, turn=Turn())
    for verb in (verb for verb in ("income", "fundraise") if verb in state.rules.verbs):
        try:
            if not attempt(fresh, action := new_action(state, verb)).violations:
                return action
        except Undecided as tie:  # its tally must move the star (O3)
            return new_action(state, verb, star=tie.options[0])
    return None
