"""Finds the rolls that an action still needs, and asks for them one at a time."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from hfplan.engine.action import Action, Slot, slots
from hfplan.engine.core.moving import Fly
from hfplan.engine.core.stacks import THE_ROCKET, find_craft, named_stacks
from hfplan.engine.draft import Draft, Impossible
from hfplan.engine.move import Die, Flight, Roll
from hfplan.engine.state import State
from hfplan.engine.step import attempt
from hfplan.engine.words import DIE, FACE


@dataclass(frozen=True)
class Wanted:
    """A die to ask for."""

    name: str
    roll: Roll | None = None  # if it is one of a move's
    finao: bool = False  # it may be bought off, and the Bank can pay


Ask = Callable[[Wanted], Die]  # None leaves the roll out, and takes it to succeed


def with_dice(state: State, action: Action, ask: Ask) -> Action:
    """The action with each die that matters. Nothing is asked for an illegal one."""
    if isinstance(action, Fly) and flight_of(state, hoped := replace(action, dice=())):
        legal = not attempt(state, hoped).violations
        return _move_with_dice(state, action, ask) if legal else action
    if attempt(state, action).violations:
        return action
    while slot := _unrolled(state, action):
        finao = slot.kind is DIE and not attempt(state, _added(action, slot, "finao")).violations
        name = action.verb if slot.keyword == "roll" else slot.keyword
        earlier = len(getattr(action, slot.name)) if slot.many else 0
        die = ask(Wanted(f"{name} roll" + f" {earlier + 1}" * bool(earlier), finao=finao))
        if die is None:
            break
        action = _added(action, slot, die)
    return action


def flight_of(state: State, move: Fly) -> Flight | None:
    """None if it is illegal, or if its craft becomes a stack only as it sets out."""
    draft = Draft(state)
    named = [stack for stack in named_stacks(state, move.craft) if move.start in (None, stack.at)]
    if not named and move.craft == THE_ROCKET:
        with suppress(Impossible):
            named = [find_craft(draft, move.craft)]
    flight = move.flight(draft.state, named[0]) if named else None
    return flight if isinstance(flight, Flight) else None


def _move_with_dice(state: State, move: Fly, ask: Ask) -> Fly:
    """A loss changes the rolls that follow it, so the move is flown again after each die."""
    # Some rules take nothing but real dice: no FINAO, and no gap for a roll left out.
    only_faces = not any(slot.kind is DIE for slot in slots(type(move)))
    while flight := flight_of(state, move := _cut_short(state, move)):
        later = list(enumerate(flight.rolls))[len(move.dice) :]
        due = ((n, roll) for n, roll in later if only_faces or roll.safe < 1 or roll.glitches)
        number, roll = next(due, (0, None))
        if roll is None:
            break
        earlier = tuple(made.die for made in flight.rolls[:number])
        paid = replace(move, dice=(*earlier, "finao"))
        finao = not (only_faces or attempt(state, paid).violations)
        die = ask(Wanted(f"{roll.kind} roll", roll, finao))
        if die is None and only_faces:
            break
        move = replace(move, dice=(*earlier, die))
    return move


def _cut_short(state: State, move: Fly) -> Fly:
    """A move that a loss keeps from its end stops at the first space where it may (H2b)."""
    hoped = None if flight_of(state, move) else flight_of(state, replace(move, dice=()))
    if hoped is None:
        return move
    path, rolled = hoped.move.path, 0
    for length, step in enumerate(hoped.steps[:-1], 1):
        rolled += len(step.rolls)
        dice = move.dice[:rolled]
        short = replace(move, via=path[1:length], end=path[length], landing=None, dice=dice)
        flight = flight_of(state, short)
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
