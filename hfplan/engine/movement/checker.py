"""Judges a declared move, making for the player whatever choices it leaves open."""

from dataclasses import replace
from fractions import Fraction
from itertools import product
from math import prod

from hfplan.board.model import Board
from hfplan.engine.move import Flight, Move
from hfplan.engine.movement.burns import SavedBonuses
from hfplan.engine.movement.drops import misplaced
from hfplan.engine.movement.launch import activate, overweight
from hfplan.engine.movement.path import closed, gaps, is_descent, wrong_turns
from hfplan.engine.movement.travel import MoveChecker
from hfplan.rulebook.violation import Violation
from hfplan.ship.played_board import as_played
from hfplan.ship.ship import Ship
from hfplan.ship.situation import Situation
from hfplan.ship.thrust import NO_THRUSTER, Activation, unpowered


def fly(
    board: Board, ship: Ship, move: Move, year: int, situation: Situation
) -> Flight | list[Violation]:
    """The move worked through, or every rule that it breaks. Jettison fuel beforehand.

    The move must be legal if all its rolls succeed, and then also with the dice given: where a
    die disables the thruster, the path may go on only as far as the stack can coast.
    """
    outcome = judge(board, ship, move, year, situation)
    return outcome if isinstance(outcome, Flight) else [*map(situation.edition.restate, outcome)]


def judge(
    board: Board, ship: Ship, move: Move, year: int, situation: Situation
) -> Flight | list[Violation]:
    """As `fly`, but citing HF4 in any edition, for code that tells violations apart by rule."""
    if broken := list(gaps(board, move.path)) or list(closed(board, move.path, situation.edition)):
        return broken
    if not 0 <= move.isofuel <= ship.isofuel:
        message = f"The move spends {move.isofuel} isofuel, with {ship.isofuel} aboard"
        return [Violation("iE3b", message)]
    board = as_played(board, situation)
    off_route = [*wrong_turns(board, move.path), *misplaced(board, move)]
    choices = _choices(board, ship, move, situation)
    if isinstance(choices, Violation):
        return [*overweight(ship, None), choices, *off_route]

    # The choices are made before any die is seen.
    hoped = replace(move, dice=()) if move.dice else move
    tries = dict(_travel(board, ship, hoped, year, situation, choice) for choice in choices)
    flights = [outcome for outcome in tries.values() if isinstance(outcome, Flight)]
    if off_route or not flights:
        nearest = min(tries, key=lambda travel: (len(travel.violations), -travel.net_thrust.total))
        return [*off_route, *nearest.violations]
    best = (
        min(flights, key=lambda flight: _sort_key(flight, situation))
        if len(flights) > 1
        else flights[0]
    )
    return _with_dice(board, best, move, situation) if move.dice else best


def _choices(
    board: Board, ship: Ship, move: Move, situation: Situation
) -> list[Activation] | Violation:
    """The activations that the move could make. Down an aerobrake path it needs none (H6b)."""
    found = activate(ship, move, board[move.path[0]], situation)
    falling = unpowered(ship, situation)
    named = move.thruster not in (None, NO_THRUSTER.id) or move.supports or move.afterburn
    if not falling or named:
        return found
    if is_descent(board, move.path, situation.edition):
        return [falling] if isinstance(found, Violation) else [*found, falling]
    if move.thruster is None:
        return found
    goal = "" if situation.edition.unpowered_aerobrakes == "any" else " to a site"
    message = f"With no thruster a stack only follows one aerobrake path{goal}, and enters no burn"
    return Violation("H6b", message, "Activate a thruster.")


def _travel(
    board: Board, ship: Ship, move: Move, year: int, situation: Situation, activation: Activation
) -> tuple[MoveChecker, Flight | list[Violation]]:
    """Check a move, spending bonuses at once unless coasting will need them (H8b)."""
    travel = MoveChecker(board, ship, move, year, situation, activation, SavedBonuses())
    outcome = travel.run()
    if isinstance(outcome, Flight) or all(violation.rule != "H2b" for violation in outcome):
        return travel, outcome
    pivots = sum(step.pivot for step in travel.steps) if activation.bonus_pivots else 0
    thrifty = [
        MoveChecker(board, ship, move, year, situation, activation, SavedBonuses(*kept))
        for kept in product(range(travel.burns.limit + 1), range(pivots + 1))
    ]
    legal = [(each, flight) for each in thrifty if isinstance(flight := each.run(), Flight)]
    return min(legal, key=lambda pair: pair[1].paid_burns) if legal else (travel, outcome)


def _sort_key(flight: Flight, situation: Situation) -> tuple[int | Fraction, ...]:
    """A sort key: safest, then cheapest. A bare thruster's belts go by the worst result."""
    belts = [6 + roll.modifier for roll in flight.rolls if roll.kind == "belt"]
    level = flight.activation.chain.radiation
    irradiated = [c for c in situation.beside if c.rad_hard is not None and c.rad_hard < level]
    return (
        len(flight.lost) + len(irradiated),
        -prod(roll.safe for roll in flight.rolls),
        0 if flight.before.has_real_cards else max([0, *belts]),
        flight.fuel_steps,
        len(flight.lightened),
        flight.activation.is_unpowered,
        -flight.net_thrust.total,
    )


def _with_dice(
    board: Board, hoped: Flight, move: Move, situation: Situation
) -> Flight | list[Violation]:
    travel, outcome = _travel(board, hoped.before, move, hoped.year, situation, hoped.activation)
    if isinstance(outcome, Flight) or not (travel.failed_at and travel.failed_at.lander):
        return outcome
    if all(violation.rule != "H2b" for violation in outcome):
        return outcome
    # A die has stranded it on a lander burn, where no move could have been declared to end.
    count = next(count for count, step in enumerate(travel.steps, 1) if step.thruster_failed)
    rolled = sum(len(step.rolls) for step in travel.steps[:count])
    cut = replace(move, path=move.path[: count + 1], landing=None, dice=move.dice[:rolled])
    return _travel(board, hoped.before, cut, hoped.year, situation, hoped.activation)[1]
