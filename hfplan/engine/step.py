"""The engine's one function: a state and an action give a new state, or violations."""

from dataclasses import dataclass
from fractions import Fraction

from hfplan.engine.action import Action
from hfplan.engine.draft import Draft, Impossible, Note, Unrolled
from hfplan.engine.move import Flight
from hfplan.engine.state import Stack, State
from hfplan.rulebook.violation import Violation


@dataclass(frozen=True)
class Outcome:
    state: State  # if there are violations, as it would be had the action been allowed
    violations: tuple[Violation, ...]
    notes: tuple[Note, ...]
    odds: Fraction  # that the rolls left out succeed
    understood: bool = True  # False if the action could not be carried out even so
    flown: tuple[tuple[Stack, Flight], ...] = ()  # each stack that moved, and its move
    unrolled: tuple[Unrolled, ...] = ()  # in the order that their dice are due


def step(state: State, action: Action) -> State | list[Violation]:
    """The state after the active player's action, or every rule that it breaks.

    An action that could mean several things raises InputError, which lists them.
    """
    outcome = attempt(state, action)
    return list(outcome.violations) or outcome.state


def attempt(state: State, action: Action) -> Outcome:
    """As `step`, with the odds and what there is to tell the player."""
    draft, rules = Draft(state), state.rules
    try:
        rules.before(draft, action)
        action.apply(draft)
        rules.after(draft, action)
    except Impossible as stop:
        broken = tuple(map(rules.edition.restate, (*draft.violations, stop.violation)))
        return Outcome(state, broken, (), Fraction(1), False)
    broken = tuple(map(rules.edition.restate, draft.violations))
    return Outcome(
        draft.state,
        broken,
        tuple(draft.notes),
        draft.odds,
        flown=tuple(draft.flown),
        unrolled=tuple(draft.unrolled),
    )
