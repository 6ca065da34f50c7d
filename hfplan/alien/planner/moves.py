"""The moves from a state of the turn, facility by facility."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from itertools import groupby
from typing import Any

from hfplan.alien import actions, prices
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
from hfplan.alien.planner import dice
from hfplan.alien.planner.dice import as_dice
from hfplan.alien.planner.search import NO_SHIPS, DiceLeft, DiceSelector, Move
from hfplan.alien.planner.state import Ending, TurnState
from hfplan.alien.planner.steps import Landing

Moves = Iterator[Move[TurnState]]
MoveGenerator = Callable[[TurnState], Moves]


def docking(facility: Facility, ships: DiceLeft, then: object = None) -> list[object]:
    dock = actions.Dock(facility, as_dice(ships)) if ships else None
    return [step for step in (dock, then) if step]


def fixed_steps(steps: Sequence[object], _: DiceLeft) -> Sequence[object]:
    return steps


def _landing(facility: Facility, ships: DiceLeft) -> list[object]:
    return [Landing(partial(actions.Dock, facility, as_dice(ships)))]


def solar(s: TurnState) -> Moves:
    if s.solar:
        to = s.after_docking(1, solar=s.solar - 1)
        for value in (5, 3, 1):
            gain = Cost(fuel=prices.solar_fuel(value, s.bonuses))
            yield Move(
                to,
                dice.showing((value,), (value + 1,)),
                partial(docking, Facility.SOLAR),
                gain=gain,
            )


def mine(s: TurnState) -> Moves:
    excused = not s.mined and Territory.VAN_VOGT in s.bonuses
    steps, ore = partial(docking, Facility.MINE), Cost(ore=1)
    values = [value for value in FACES if s.mine and (excused or value >= s.highest)]
    # What the last port takes bars no other ship.
    for highest, alike in groupby(values, lambda value: s.mine > 1 and max(value, s.highest)):
        to = s.after_docking(1, mine=s.mine - 1, highest=highest, mined=True)
        yield Move(to, dice.showing(*zip(alike)), steps, gain=ore)


def last_mining(s: TurnState) -> Moves:
    """Dock at the Lunar Mine without tracking the highest ship, as no later move asks for it."""
    if s.ending is Ending.SOME_IN_THE_BAY:
        yield from mine(s)
    elif s.mine:
        excused = not s.mined and Territory.VAN_VOGT in s.bonuses
        selector = dice.showing(*((value,) for value in FACES if excused or value >= s.highest))
        to = s.after_docking(1, mine=s.mine - 1, mined=True)
        yield Move(to, selector, partial(docking, Facility.MINE), gain=Cost(ore=1))


def market(s: TurnState) -> Moves:
    if s.market >= 2 and s.left >= 2:
        for price, selector in _pairs_by_price(s.pair, s.bonuses):
            to = s.after_docking(2, market=s.market - 2, pair=price)
            yield Move(to, selector, partial(docking, Facility.MARKET))


@cache
def _pairs_by_price(docked: int, bonuses: frozenset[Territory]) -> list[tuple[int, DiceSelector]]:
    by_price = groupby(FACES, lambda value: prices.trade_cost(min(value, docked or value), bonuses))
    return [(price, dice.showing(*((v, v) for v in values))) for price, values in by_price]


def trade(s: TurnState) -> Moves:
    if s.pair:
        cost = Cost(fuel=prices.trade_cost(s.pair, s.bonuses))
        yield Move(s, NO_SHIPS, lambda _: [actions.Trade()], cost, Cost(ore=1))


def shipyard(s: TurnState) -> Moves:
    if s.shipyard >= 2 and s.left >= 2 and s.ships < MOST_SHIPS:
        to = s.after_docking(2, shipyard=s.shipyard - 2, ships=s.ships + 1)
        cost = prices.ship_cost(s.ships, s.bonuses)
        yield Move(to, dice.set_for(Facility.SHIPYARD), partial(docking, Facility.SHIPYARD), cost)


def relic(s: TurnState) -> Moves:
    if Territory.BURROUGHS in s.bonuses and not s.relic:
        yield Move(s.replace(relic=True), NO_SHIPS, lambda _: [actions.BuyRelic()], ONE_OF_EACH)


def hub(s: TurnState) -> Moves:
    for ships in range(1, min(HUB_PORTS - s.hub_ships, s.left) + 1):
        if s.circle < LAST_CIRCLE:
            circle = min(s.circle + prices.hub_advance(ships, s.hub_ships, s.bonuses), LAST_CIRCLE)
            to = s.after_docking(ships, circle=circle, hub_ships=s.hub_ships + ships)
            yield Move(to, dice.any_ships(ships), partial(docking, Facility.HUB))


def fill_artifact(s: TurnState) -> Move[TurnState]:
    """The Alien Artifact takes whatever ships are left, as far as its ports go."""
    steps = partial(docking, Facility.ARTIFACT)
    return Move(s.after_docking(s.artifact, artifact=0), dice.any_ships(s.artifact), steps)


def card_fuel(s: TurnState, card: Card) -> int:
    return prices.card_cost(DICE_CARD_FUEL[card], s.bonuses).fuel


def use(s: TurnState, card: Card) -> Move[TurnState]:
    cost = Cost(fuel=card_fuel(s, card))
    to = s.replace(ready=s.ready - {card})
    return Move(to, dice.changed_by(card), lambda x: [actions.ChangeDice(card, as_dice(x))], cost)


def _landed(s: TurnState, ships: int, **changes: Any) -> TurnState:
    to = s.after_docking(ships, supply=s.supply - 1, **changes)
    return to if to.supply else to.replace(circle=0)


def constructor(s: TurnState) -> Moves:
    if s.constructor >= 3 and s.left >= 3:
        to, cost = _landed(s, 3, constructor=s.constructor - 3), prices.constructor_cost(s.bonuses)
        steps = partial(_landing, Facility.CONSTRUCTOR)
        yield Move(to, dice.set_for(Facility.CONSTRUCTOR), steps, cost)


def terraform(s: TurnState) -> Moves:
    if s.terraform and s.left and (s.ships > FIRST_SHIPS or s.relic):
        selector = dice.set_for(Facility.TERRAFORM, s.ships <= FIRST_SHIPS)
        to = _landed(s, 1, terraform=0, spent=1)
        yield Move(to, selector, partial(_landing, Facility.TERRAFORM), ONE_OF_EACH)


def launch(s: TurnState) -> Moves:
    """Dock just enough ships to reach the last circle, and launch at once."""
    for ships in range(min(HUB_PORTS - s.hub_ships, s.left) + 1):
        surplus = s.circle + prices.hub_advance(ships, s.hub_ships, s.bonuses) - LAST_CIRCLE
        if surplus >= 0:
            to = _landed(s, ships, circle=surplus, hub_ships=s.hub_ships + ships)
            steps = partial(docking, Facility.HUB, then=Landing(actions.Launch))
            yield Move(to, dice.any_ships(ships), steps, ONE_OF_EACH)
            return
