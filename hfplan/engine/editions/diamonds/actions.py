"""The move and the refuel, where they differ from HF4's (iE, iF3)."""

from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise
from math import prod

from hfplan.board.model import Board
from hfplan.engine.action import Operation, any_of
from hfplan.engine.core import moving, stacks
from hfplan.engine.draft import Draft, Impossible
from hfplan.engine.modules.chits import pieces
from hfplan.engine.modules.chits.actions import add_water
from hfplan.engine.modules.chits.pieces import CHIT, Chit
from hfplan.engine.move import Die, Flight, Method
from hfplan.engine.state import ROCKET, Stack, State
from hfplan.engine.words import FACE, StackName
from hfplan.files.names import counted, listed
from hfplan.rulebook.violation import Violation
from hfplan.ship.bare import MAX_DENOMINATOR, parse_thruster
from hfplan.ship.card import Card
from hfplan.ship.strip import burn


class Fly(moving.Fly):
    """Move. Ice after "melting" is used on the way; "losing" picks what a hazard's 1 costs."""

    # Choices that this game lacks are no slots of the line.
    craft: StackName = stacks.THE_ROCKET
    thruster: Card | None = None
    supports: tuple[Card, ...] = ()
    afterburn: bool = False
    liftoff: Method | None = None
    landing: Method | None = None
    finao: bool = False
    dice: tuple[Die, ...] = any_of(FACE, "roll")
    melting: tuple[Chit, ...] = any_of(CHIT, "melting")
    losing: tuple[Chit, ...] = any_of(CHIT, "losing")

    def apply(self, draft: Draft) -> None:
        ice = tuple(pieces.discard(draft, chit, "iE6f") for chit in self.melting)
        for chit in (chit for chit in ice if not chit.tanks):
            draft.refuse("iE6f", f'"{chit}" has no blue drops', "Melt ice.")
        moving.Fly.apply(replace(self, melting=ice), draft)

    def board(self, state: State, stops: tuple[str, ...]) -> Board:
        """The solid routes alone, unless the player names a dashed one (iE1d)."""
        links = (state.board.link(*pair) for pair in pairwise(stops))
        return state.board if any(k and k.one_way for k in links) else _solid(state.board)

    def flight(self, state: State, stack: Stack) -> Flight | list[Violation]:
        if self.melting and stack.fuel_steps >= (price := _price(stack)) > 0:
            # Fuel comes in on the way, so the flight is judged without it and paid for afterwards.
            thrust = stack.cards[0].id.removesuffix(str(price))
            stack = replace(stack, cards=(parse_thruster(f"{thrust}1/{MAX_DENOMINATOR}"),))
        return super().flight(state, stack)

    def carry_out(self, draft: Draft, stack: Stack, flight: Flight) -> None:
        unrolled = (roll.safe for roll in flight.rolls if roll.die is None)
        draft.assume(prod(unrolled, start=Fraction(1)), "this move")
        flight = replace(flight, fuel_steps=flight.paid_burns * _price(stack))
        draft.note(moving.summary(draft.state, flight))
        draft.flown.append((stack, flight))
        draft.put(replace(stack, at=flight.end))
        burn_fuel(draft, flight.paid_burns, self.melting)
        if flight.halted:
            self._lose_half(draft)
        elif self.losing:
            draft.refuse("iE4a", "No hazard roll shows a 1, so no chit is lost")
        draft.rules.flown(draft, stack, flight)

    def _lose_half(self, draft: Draft) -> None:
        """Discard half of the player's chits, for a failed hazard roll (iE4a)."""
        held = pieces.chits_of(draft.state, draft.me)
        due, named = (len(held) + 1) // 2, self.losing
        if not named:
            named = tuple(sorted(held, key=lambda c: (c.points or 0, c.kind == pieces.GEM))[:due])
            if len(set(held)) > 1:
                draft.note('A hazard with no "losing" costs the chits worth least.', "assumed")
        if len(named) != due:
            message = f"A 1 costs {due} of your {counted(len(held), 'chit')}, not {len(named)}"
            draft.refuse("iE4a", message, "Name half of them, rounded up.")
        lost = [str(pieces.discard(draft, chit, "iE4a")) for chit in named]
        draft.note(f"A 1 ends the move there, and costs {listed(lost) or 'no chit'}.")


class Refuel(Operation):
    """Load as many tanks as the site's hydration (iF3)."""

    verb = "refuel"

    def apply(self, draft: Draft) -> None:
        site = draft.board[_rocket(draft).at]
        if not site.is_site:
            place = draft.state.place(site.id)
            raise Impossible("iF3", f"Water is made on a site, and {place} is not one")
        add_water(draft, site.hydration, "iF3")


def burn_fuel(draft: Draft, burns: int, melting: Iterable[Chit]) -> None:
    """Pay for the burns, melting each chit as late as can be, when it gives most (iE6f)."""
    ice, price = list(melting), _price(_rocket(draft))
    for left in range(burns if price else 0, 0, -1):
        while ice and _rocket(draft).fuel_steps < price:
            add_water(draft, ice.pop(0).tanks, "iE6f")
        rocket = _rocket(draft)
        if rocket.fuel_steps < price:
            message = f"Even with the ice, the fuel runs out {counted(left, 'burn')} early"
            draft.refuse("iE6e", message, "Stop sooner.")
            return
        draft.put(replace(rocket, wet=burn(rocket.wet_mass, price)))
    for chit in ice:
        add_water(draft, chit.tanks, "iE6f")


def _rocket(draft: Draft) -> Stack:
    return draft.state.stacks[draft.me, ROCKET]


def _price(stack: Stack) -> int:
    """The fuel steps of one burn (iE1m)."""
    triangle = stack.cards[0].triangle
    assert triangle
    return int(triangle.consumption)


@lru_cache(maxsize=8)
def _solid(board: Board) -> Board:
    return Board(board.name, board, (link for link in board.links if not link.one_way))
