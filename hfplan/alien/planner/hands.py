"""Ways to take ships from a hand, each worked out once.

A ship is its value, plus RELIC where the Relic Ship has to be told from the others.
"""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import combinations, permutations

from hfplan.alien import figures
from hfplan.alien.actions import Dice
from hfplan.alien.pieces import CLAIM_TOTAL, FACES, SET_SIZE, Card, Die, Facility
from hfplan.alien.planner.search import Hand, Pick

RELIC = 8


def as_dice(ships: Hand) -> Dice:
    return tuple(Die(ship % RELIC, ship > RELIC) for ship in ships)


def _values(ships: Hand) -> list[int]:
    return [ship % RELIC for ship in ships]


def _without(hand: Hand, ships: Hand) -> Hand:
    left = list(hand)
    for ship in ships:
        left.remove(ship)
    return tuple(left)


@cache
def any_ships(number: int) -> Pick:
    return Pick(
        lambda hand: (
            (ships, _without(hand, ships)) for ships in dict.fromkeys(combinations(hand, number))
        )
    )


def _those(number: int, fits: Callable[[Hand], bool]) -> Pick:
    ways, fitting = any_ships(number).ways, cache(fits)
    return Pick(lambda hand: [way for way in ways(hand) if fitting(way[0])])


@cache
def showing(*choices: tuple[int, ...]) -> Pick:
    """Ships with any one of these lists of values, all of one length."""
    number = len(choices[0]) if choices else 0
    return _those(number, lambda ships: tuple(sorted(_values(ships))) in choices)


@cache
def set_for(facility: Facility, relic_only: bool = False) -> Pick:
    return _those(
        SET_SIZE.get(facility, 1),
        lambda ships: (
            figures.makes_set(facility, _values(ships)) and (ships[0] > RELIC or not relic_only)
        ),
    )


@cache
def for_claim(number: int) -> Pick:
    """Ships that earn a card, with none to spare."""

    def just_enough(ships: Hand) -> bool:
        values = _values(ships)
        return sum(values) - min(values) < CLAIM_TOTAL <= sum(values)

    return _those(number, just_enough)


@cache
def changed_by(card: Card) -> Pick:
    def ways(hand: Hand) -> Iterator[tuple[Hand, Hand]]:
        for ships in dict.fromkeys(permutations(hand, 2 if card is Card.GRAVITY else 1)):
            values = figures.changed_values(card, _values(ships))
            if all(value in FACES for value in values):
                turned = (v + ship - ship % RELIC for v, ship in zip(values, ships, strict=True))
                yield ships, tuple(sorted((*_without(hand, ships), *turned)))

    return Pick(ways)
