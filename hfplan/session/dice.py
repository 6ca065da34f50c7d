"""Finds the rolls that an action still needs, and asks for them one at a time."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from hfplan.engine.action import Action, Slot, slots
from hfplan.engine.core.moving import Fly
from hfplan.engine.move import Die, Flight
from hfplan.engine.state import State
from hfplan.engine.step import attempt
from hfplan.engine.words import DIE, FACE
from hfplan.files.errors import InputError
from hfplan.session.answers import Answers, WantedDie

_FACES = range(1, 7)


def with_dice(state: State, action: Action, answers: Answers, *, planned: bool = False) -> Action:
    """The action with each die that matters. Nothing is asked for an illegal one.

    The dice of a `planned` move say only which rolls are bought off.
    """
    if isinstance(action, Fly):
        hoped = replace(action, dice=())
        if attempt(state, hoped).violations:
            return action
        move, bought = (hoped, action.dice) if planned else (action, ())
        return _move_with_dice(state, move, bought, answers)
    if attempt(state, action).violations:
        return action
    while slot := _unrolled(state, action):
        rolled = partial(_added, action, slot)
        finao = slot.kind is DIE and not attempt(state, rolled("finao")).violations
        name = action.verb if slot.keyword == "roll" else slot.keyword
        earlier = len(getattr(action, slot.name)) if slot.many else 0
        name += f" roll {earlier + 1}" if earlier else " roll"
        die = answers.die(state, WantedDie(name, _harmless(state, action, rolled), finao=finao))
        if die is None:
            break
        action = rolled(die)
    return action


def flight_of(state: State, action: Action) -> Flight | None:
    """How a move goes. None for another action, or for a move that cannot be made."""
    return next((flight for _, flight in attempt(state, action).flown), None)


def _move_with_dice(state: State, move: Fly, bought: Sequence[Die], answers: Answers) -> Fly:
    """Ask for a move's dice. It is flown again after each, as a loss changes the later rolls."""
    # Some rules take nothing but real dice: no FINAO, and no gap for a roll left out.
    only_faces = not any(slot.kind is DIE for slot in slots(type(move)))
    while flight := flight_of(state, move := _cut_short(state, move)):
        later = list(enumerate(flight.rolls))[len(move.dice) :]
        due = ((n, roll) for n, roll in later if only_faces or roll.safe < 1 or roll.glitches)
        number, roll = next(due, (0, None))
        if roll is None:
            break
        rolled = partial(_with_die, move, tuple(made.die for made in flight.rolls[:number]))
        finao = not (only_faces or attempt(state, rolled("finao")).violations)
        die: Die = "finao"
        if not (finao and "finao" in bought[number : number + 1]):
            wanted = WantedDie(f"{roll.kind} roll", _harmless(state, move, rolled), roll, finao)
            die = answers.die(state, wanted)
        if die is None and only_faces:
            break
        move = rolled(die)
    return move


def _with_die(move: Fly, earlier: tuple[Die, ...], die: Die) -> Fly:
    return replace(move, dice=(*earlier, die))


def _harmless(state: State, action: Action, rolled: Callable[[Die], Action]) -> tuple[int, ...]:
    """The faces after which the action goes as hoped, with no second roll needed for it."""
    hoped, odds = attempt(state, action).state, {}
    for face in _FACES:
        try:
            outcome = attempt(state, rolled(face))
        except InputError:  # a loss leaves the player a choice
            continue
        if outcome.state == hoped and not outcome.violations:
            odds[face] = outcome.odds
    return tuple(face for face in odds if odds[face] == max(odds.values()))


def _cut_short(state: State, move: Fly) -> Fly:
    """A move that a loss keeps from its end stops at the first space where it may (H2b)."""
    if not attempt(state, move).violations:
        return move
    hoped = flight_of(state, replace(move, dice=()))
    path, rolled = hoped.move.path if hoped else (), 0
    for length, step in enumerate(hoped.steps[:-1] if hoped else (), 1):
        rolled += len(step.rolls)
        dice = move.dice[:rolled]
        short = replace(move, via=path[1:length], end=path[length], landing=None, dice=dice)
        flight = None if attempt(state, short).violations else flight_of(state, short)
        if flight and any(each.thruster_failed for each in flight.steps):
            return short
    return move


def _unrolled(state: State, action: Action) -> Slot | None:
    """The slot for the next die: one that settles some of the odds, or else lengthens a list."""
    odds = attempt(state, action).odds
    if odds == 1:
        return None
    trials = {
        slot: attempt(state, _added(action, slot, 1))
        for slot in slots(type(action))
        if slot.kind in (FACE, DIE) and (slot.many or getattr(action, slot.name) is None)
    }
    legal = [slot for slot, trial in trials.items() if not trial.violations]
    settling = [slot for slot in legal if trials[slot].odds != odds]
    return next(iter(settling or [slot for slot in legal if slot.many]), None)


def _added(action: Action, slot: Slot, die: Die) -> Action:
    value: Any = (*getattr(action, slot.name), die) if slot.many else die
    return replace(action, **{slot.name: value})
