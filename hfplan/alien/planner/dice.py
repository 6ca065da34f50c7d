"""Selectors of the unplaced ships that a move can use. Each caches its choices.

A ship is its value, plus RELIC where the Relic Ship has to be told from the others.
"""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import combinations, permutations

from hfplan.alien import prices
from hfplan.alien.actions import Dice
from hfplan.alien.pieces import CLAIM_TOTAL, FACES, SET_SIZE, Card, Die, Facility
from hfplan.alien.planner.search import DiceLeft, DiceSelector

RELIC = 8


def as_dice(ships: DiceLeft) -> Dice:
    return tuple(Die(ship % RELIC, ship > RELIC) for ship in ships)


def _values(ships: DiceLeft) -> list[int]:
    return [ship % RELIC for ship in ships]


def _without(unplaced: DiceLeft, ships: DiceLeft) -> DiceLeft:
    left = list(unplaced)
    for ship in ships:
        left.remove(ship)
    return tuple(left)


@cache
def any_ships(number: int) -> DiceSelector:
    return DiceSelector(
        lambda unplaced: (
            (ships, _without(unplaced, ships))
            for ships in dict.fromkeys(combinations(unplaced, number))
        )
    )


def _filtered(number: int, fits: Callable[[DiceLeft], bool]) -> DiceSelector:
    choices, fitting = any_ships(number).choices, cache(fits)
    return DiceSelector(lambda unplaced: [way for way in choices(unplaced) if fitting(way[0])])


@cache
def showing(*choices: tuple[int, ...]) -> DiceSelector:
    """Select ships that show one of these lists of values, which all have one length."""
    number = len(choices[0]) if choices else 0
    return _filtered(number, lambda ships: tuple(sorted(_values(ships))) in choices)


@cache
def set_for(facility: Facility, relic_only: bool = False) -> DiceSelector:
    return _filtered(
        SET_SIZE.get(facility, 1),
        lambda ships: (
            prices.makes_set(facility, _values(ships)) and (ships[0] > RELIC or not relic_only)
        ),
    )


@cache
def for_claim(number: int) -> DiceSelector:
    """Select ships whose total earns a card, with none to spare."""

    def just_enough(ships: DiceLeft) -> bool:
        values = _values(ships)
        return sum(values) - min(values) < CLAIM_TOTAL <= sum(values)

    return _filtered(number, just_enough)


@cache
def changed_by(card: Card) -> DiceSelector:
    def choices(unplaced: DiceLeft) -> Iterator[tuple[DiceLeft, DiceLeft]]:
        for ships in dict.fromkeys(permutations(unplaced, 2 if card is Card.GRAVITY else 1)):
            values = prices.changed_values(card, _values(ships))
            if all(value in FACES for value in values):
                turned = (v + ship - ship % RELIC for v, ship in zip(values, ships, strict=True))
                yield ships, tuple(sorted((*_without(unplaced, ships), *turned)))

    return DiceSelector(choices)
