"""Prices and yields, given the territory bonuses that a player enjoys."""

from collections.abc import Container, Iterable, Sequence

from hfplan.alien.pieces import FIRST_SHIPS, Card, Cost, Facility, Territory

Bonuses = Container[Territory]


def solar_fuel(value: int, bonuses: Bonuses) -> int:
    return (value + 1) // 2 + (Territory.LEM in bonuses)


def trade_cost(pair: int, bonuses: Bonuses) -> int:
    return 1 if Territory.HEINLEIN in bonuses else pair


def ship_cost(ships: int, bonuses: Bonuses) -> Cost:
    """The price of one more ship, for a player who has `ships` of their own colour."""
    each = ships + 1 - FIRST_SHIPS - (Territory.HERBERT in bonuses)
    return Cost(each, each)


def constructor_cost(bonuses: Bonuses) -> Cost:
    return Cost(ore=3 - (Territory.BRADBURY in bonuses))


def card_cost(fuel: int, bonuses: Bonuses) -> Cost:
    return Cost(fuel=max(fuel - (Territory.POHL in bonuses), 0))


def hub_advance(ships: int, earlier: int, bonuses: Bonuses) -> int:
    """The circles that these ships gain. Asimov Crater adds one with the turn's second ship."""
    return ships + (Territory.ASIMOV in bonuses and earlier < 2 <= earlier + ships)


def changed_values(card: Card, values: Sequence[int]) -> tuple[int, ...]:
    """What a dice card makes of its ships. The Gravity Manipulator lowers the first of two."""
    if card is Card.GRAVITY:
        return values[0] - 1, values[1] + 1
    return ({Card.BOOSTER: values[0] + 1, Card.STASIS: values[0] - 1}.get(card, 7 - values[0]),)


def makes_set(facility: Facility, values: Iterable[int]) -> bool:
    """Whether ships that dock together show the values that the facility asks for."""
    low, *rest = sorted(values)
    if facility is Facility.RAID:
        return rest == [low + 1, low + 2]
    if facility is Facility.TERRAFORM:
        return low == 6
    return all(value == low for value in rest)
