"""A move, with the cargo that it jettisons on the way (D1)."""

from dataclasses import fields, replace
from typing import NamedTuple

from hfplan.engine.action import Kind, any_of
from hfplan.engine.core import cargo, stacks
from hfplan.engine.draft import Draft, Impossible
from hfplan.engine.editions.colonization import bernals
from hfplan.engine.modules.module_1 import cubes, freighters
from hfplan.engine.move import Die, Flight, Move
from hfplan.engine.movement.drops import RULE, Drop, DroppingMove
from hfplan.engine.state import Stack, State
from hfplan.engine.waypoints import Path
from hfplan.engine.words import CARD, PLACE, Amount, goods
from hfplan.files.errors import InputError
from hfplan.files.names import counted, listed
from hfplan.rulebook.violation import Violation
from hfplan.ship.card import Card

_GOODS = goods("water")
_FORM = 'Write it like "dropping nanobot, 2 water at geo".'


class DroppedCargo(NamedTuple):
    goods: Card | Amount
    space: str | None  # None: where the next one is dropped


def _read_parcel(text: str, state: State) -> DroppedCargo:
    what, _, where = text.partition(" at ")
    item = _GOODS.read(what, state)
    if item == "all":
        raise InputError("a spacecraft cannot drop everything", mend=_FORM)
    return DroppedCargo(item, PLACE.read(where, state) if where else None)


def _show_parcel(parcel: DroppedCargo) -> str:
    return " at ".join(filter(None, [_GOODS.show(parcel.goods), parcel.space]))


DROPPED_CARGO = Kind("CARD|N water at PLACE", _read_parcel, _show_parcel, CARD.choices)


class Fly(freighters.Fly):
    """Move, "dropping" cargo on the way. A factory goes as "move mobile-factory from PLACE"."""

    parcels: tuple[DroppedCargo, ...] = any_of(DROPPED_CARGO, "dropping")

    def __post_init__(self) -> None:
        if self.parcels and not self.parcels[-1].space:
            raise InputError('"dropping" needs a place', mend=_FORM)

    def apply(self, draft: Draft) -> None:
        if any(bernals.ERSATZ in s.marks for s in stacks.named_stacks(draft.state, self.craft)):
            mend = 'Enter its move with "set bernal.at = PLACE".'
            raise Impossible("Bernal", "The figures of an ersatz Bernal are not known", mend)
        if self.parcels:
            self._check_parcels(draft, stacks.find_craft(draft, self.craft))
        super().apply(draft)

    def _check_parcels(self, draft: Draft, stack: Stack) -> None:
        cards, amounts = cargo.contents(draft, stack, tuple(p.goods for p in self.parcels), RULE)
        if (water := sum(amount.number for amount in amounts)) > stack.water:
            held = f"{stacks.title_of(stack)} carries {counted(stack.water, 'tank')} as cargo"
            raise Impossible(RULE, f"{held}, not {water}", 'Dump loaded fuel with "jettison".')
        hull = cubes.freighter_in(stack) if stack.role == cubes.FREIGHTER else None
        if hull in cards or (cards and len(cards) == len(stack.cards)):
            raise Impossible(RULE, f"{stacks.title_of(stack)} cannot go on without those cards")

    def _drops(self, stack: Stack) -> tuple[Drop, ...]:
        by_space: dict[str, list[Card | Amount]] = {}
        waiting: list[Card | Amount] = []
        for item, space in self.parcels:
            waiting.append(item)
            if space:
                by_space[space], waiting = [*by_space.get(space, ()), *waiting], []
        return tuple(
            Drop(
                space,
                tuple(stack.card(item) or item for item in items if isinstance(item, Card)),
                sum(item.number for item in items if isinstance(item, Amount)),
            )
            for space, items in by_space.items()
        )

    def flight(self, state: State, stack: Stack) -> Flight | list[Violation]:
        """Fly the move, with the places of its drops as waypoints if it names no others."""
        stops = (drop.space for drop in self._drops(stack))
        via = self.via or tuple(space for space in stops if space not in (stack.at, self.end))
        return freighters.Fly.flight(replace(self, via=via), state, stack)

    def _move(self, stack: Stack, way: Path, dice: tuple[Die, ...]) -> Move:
        move = super()._move(stack, way, dice)
        declared = {field.name: getattr(move, field.name) for field in fields(move)}
        return DroppingMove(**declared, drops=self._drops(stack)) if self.parcels else move

    def carry_out(self, draft: Draft, stack: Stack, flight: Flight) -> None:
        if isinstance(flight.move, DroppingMove) and flight.move.drops:
            for drop in flight.move.drops:
                _leave(draft, stack, drop)
            stack = replace(draft.current(stack), wet=stack.wet and flight.move.wet)
        if flight.move.landing == "factory-assist" and not draft.state.site(flight.end).factory:
            text = "A promoted freighter or its cube assists its own landing on a claim, as in HF4."
            draft.note(text, "unconfirmed")
        super().carry_out(draft, stack, flight)


def _leave(draft: Draft, stack: Stack, drop: Drop) -> None:
    outpost = stacks.receiver(draft, stacks.AN_OUTPOST, drop.space, RULE)
    stacks.take_tanks(draft, stack, drop.water, "water", RULE)
    stacks.remove_cards(draft, stack, drop.cards)
    stacks.add_tanks(draft, outpost, drop.water)
    stacks.add_cards(draft, outpost, drop.cards)
    tanks = [counted(drop.water, "water tank")] if drop.water else []
    left = listed([*(card.name for card in drop.cards), *tanks])
    draft.note(f"Left in {outpost}, at {draft.state.place(drop.space)}: {left}.")
