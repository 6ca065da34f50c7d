"""The moves open to a situation, facility by facility."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from itertools import groupby
from typing import Any

from hfplan.alien import actions, figures
from hfplan.alien.pieces import (
    DICE_CARD_FUEL,
    FACES,
    FIRST_SHIPS,
    HUB_PORTS,
    LAST_CIRCLE,
    MOST_SHIPS,
    ONE_OF_EACH,
    Card,
    Cost,
    Facility,
    Territory,
)
from hfplan.alien.planner import hands
from hfplan.alien.planner.hands import as_dice
from hfplan.alien.planner.search import NO_SHIPS, Hand, Move, Pick
from hfplan.alien.planner.situation import Ending, Situation
from hfplan.alien.planner.steps import Landing

Moves = Iterator[Move[Situation]]
Source = Callable[[Situation], Moves]


def docking(facility: Facility, ships: Hand, then: object = None) -> list[object]:
    dock = actions.Dock(facility, as_dice(ships)) if ships else None
    return [step for step in (dock, then) if step]


def noting(steps: Sequence[object], _: Hand) -> Sequence[object]:
    return steps


def _landing(facility: Facility, ships: Hand) -> list[object]:
    return [Landing(partial(actions.Dock, facility, as_dice(ships)))]


def solar(s: Situation) -> Moves:
    if s.solar:
        to = s.after(1, solar=s.solar - 1)
        for value in (5, 3, 1):
            gain = Cost(fuel=figures.solar_fuel(value, s.bonuses))
            yield Move(
                to,
                hands.showing((value,), (value + 1,)),
                partial(docking, Facility.SOLAR),
                gain=gain,
            )


def mine(s: Situation) -> Moves:
    excused = not s.mined and Territory.VAN_VOGT in s.bonuses
    steps, ore = partial(docking, Facility.MINE), Cost(ore=1)
    values = [value for value in FACES if s.mine and (excused or value >= s.highest)]
    # What the last port takes bars no other ship.
    for highest, alike in groupby(values, lambda value: s.mine > 1 and max(value, s.highest)):
        to = s.after(1, mine=s.mine - 1, highest=highest, mined=True)
        yield Move(to, hands.showing(*zip(alike)), steps, gain=ore)


def last_mining(s: Situation) -> Moves:
    """As `mine`, when nothing later asks what is highest there. These ships dock together."""
    if s.ending is Ending.SOME_IN_THE_BAY:
        yield from mine(s)
    elif s.mine:
        excused = not s.mined and Territory.VAN_VOGT in s.bonuses
        pick = hands.showing(*((value,) for value in FACES if excused or value >= s.highest))
        to = s.after(1, mine=s.mine - 1, mined=True)
        yield Move(to, pick, partial(docking, Facility.MINE), gain=Cost(ore=1))


def market(s: Situation) -> Moves:
    if s.market >= 2 and s.left >= 2:
        for price, pick in _pairs_by_price(s.pair, s.bonuses):
            to = s.after(2, market=s.market - 2, pair=price)
            yield Move(to, pick, partial(docking, Facility.MARKET))


@cache
def _pairs_by_price(docked: int, bonuses: frozenset[Territory]) -> list[tuple[int, Pick]]:
    prices = groupby(FACES, lambda value: figures.trade_cost(min(value, docked or value), bonuses))
    return [(price, hands.showing(*((v, v) for v in values))) for price, values in prices]


def trade(s: Situation) -> Moves:
    if s.pair:
        cost = Cost(fuel=figures.trade_cost(s.pair, s.bonuses))
        yield Move(s, NO_SHIPS, lambda _: [actions.Trade()], cost, Cost(ore=1))


def shipyard(s: Situation) -> Moves:
    if s.shipyard >= 2 and s.left >= 2 and s.ships < MOST_SHIPS:
        to = s.after(2, shipyard=s.shipyard - 2, ships=s.ships + 1)
        cost = figures.ship_cost(s.ships, s.bonuses)
        yield Move(to, hands.set_for(Facility.SHIPYARD), partial(docking, Facility.SHIPYARD), cost)


def relic(s: Situation) -> Moves:
    if Territory.BURROUGHS in s.bonuses and not s.relic:
        yield Move(s.but(relic=True), NO_SHIPS, lambda _: [actions.BuyRelic()], ONE_OF_EACH)


def hub(s: Situation) -> Moves:
    for ships in range(1, min(HUB_PORTS - s.hub_ships, s.left) + 1):
        if s.circle < LAST_CIRCLE:
            circle = min(s.circle + figures.hub_advance(ships, s.hub_ships, s.bonuses), LAST_CIRCLE)
            to = s.after(ships, circle=circle, hub_ships=s.hub_ships + ships)
            yield Move(to, hands.any_ships(ships), partial(docking, Facility.HUB))


def fill_artifact(s: Situation) -> Move[Situation]:
    """The Alien Artifact takes whatever ships are left, as far as its ports go."""
    steps = partial(docking, Facility.ARTIFACT)
    return Move(s.after(s.artifact, artifact=0), hands.any_ships(s.artifact), steps)


def card_fuel(s: Situation, card: Card) -> int:
    return figures.card_cost(DICE_CARD_FUEL[card], s.bonuses).fuel


def use(s: Situation, card: Card) -> Move[Situation]:
    cost = Cost(fuel=card_fuel(s, card))
    to = s.but(ready=s.ready - {card})
    return Move(to, hands.changed_by(card), lambda x: [actions.ChangeDice(card, as_dice(x))], cost)


def _landed(s: Situation, ships: int, **changes: Any) -> Situation:
    to = s.after(ships, supply=s.supply - 1, **changes)
    return to if to.supply else to.but(circle=0)


def constructor(s: Situation) -> Moves:
    if s.constructor >= 3 and s.left >= 3:
        to, cost = _landed(s, 3, constructor=s.constructor - 3), figures.constructor_cost(s.bonuses)
        steps = partial(_landing, Facility.CONSTRUCTOR)
        yield Move(to, hands.set_for(Facility.CONSTRUCTOR), steps, cost)


def terraform(s: Situation) -> Moves:
    if s.terraform and s.left and (s.ships > FIRST_SHIPS or s.relic):
        pick = hands.set_for(Facility.TERRAFORM, s.ships <= FIRST_SHIPS)
        to = _landed(s, 1, terraform=0, spent=1)
        yield Move(to, pick, partial(_landing, Facility.TERRAFORM), ONE_OF_EACH)


def launch(s: Situation) -> Moves:
    """Dock just enough ships to reach the last circle, and launch at once."""
    for ships in range(min(HUB_PORTS - s.hub_ships, s.left) + 1):
        surplus = s.circle + figures.hub_advance(ships, s.hub_ships, s.bonuses) - LAST_CIRCLE
        if surplus >= 0:
            to = _landed(s, ships, circle=surplus, hub_ships=s.hub_ships + ships)
            steps = partial(docking, Facility.HUB, then=Landing(actions.Launch))
            yield Move(to, hands.any_ships(ships), steps, ONE_OF_EACH)
            return
