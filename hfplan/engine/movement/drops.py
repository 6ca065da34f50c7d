"""Cargo that is left behind in the middle of a move, as Colonization allows (D1).

Dry mass is adjusted at once, so later burns are paid by a lighter ship. Net thrust stays as it was.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from hfplan.board.model import Board
from hfplan.engine.move import Move
from hfplan.engine.movement.path import label
from hfplan.rulebook.violation import Violation
from hfplan.ship.card import Card
from hfplan.ship.ship import Ship
from hfplan.ship.strip import MAX_DRY, Mass

RULE = "D1.Jettison"


class Drop(NamedTuple):
    space: str
    cards: tuple[Card, ...]
    water: int  # tanks carried as cargo


@dataclass(frozen=True, slots=True)
class DroppingMove(Move):
    """A move that drops cargo. In a `Flight` it lists only what survived to be dropped."""

    drops: tuple[Drop, ...] = ()  # one for each space, made on first entering it
    wet: Mass | None = None  # filled in: that of the ship that `ship_without` gives


def drops_of(move: Move) -> dict[str, Drop]:
    return {drop.space: drop for drop in move.drops} if isinstance(move, DroppingMove) else {}


def misplaced(board: Board, move: Move) -> Iterator[Violation]:
    for space in map(board.__getitem__, drops_of(move)):
        if space.id not in move.path[1:-1]:
            mend = 'Name it after "via". At either end of the move, use "drop".'
            yield Violation(RULE, f"The move does not pass through {label(space)}", mend)
        elif space.lander:
            message = f"Nothing can stay on {label(space)}, a lander burn"
            yield Violation(RULE, message, "Drop it a space earlier or later.")


def ship_without(ship: Ship, drop: Drop, burnt: int) -> Ship:
    """The ship without this cargo, with the `burnt` steps of the move so far put back aboard."""
    now = ship.spend(burnt)
    after = now.carrying(tuple(card for card in now.cards if card not in drop.cards), -drop.water)
    slid = ship.strip.index(now.wet) - ship.strip.index(after.wet)
    # Above the greatest dry mass a step is two mass, and odd and even masses keep apart.
    wet = after.wet + 2 * burnt if after.wet > MAX_DRY else ship.strip.burn(ship.wet, slid)
    return replace(after, wet=wet)
