"""The orbital facilities: who may dock, at what cost, and for what."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from hfplan.alien import prices
from hfplan.alien.actions import Dice, Dock, Launch, Trade
from hfplan.alien.engine.turn import Ship, Turn
from hfplan.alien.game import Docked
from hfplan.alien.pieces import (
    FIRST_SHIPS,
    LAST_CIRCLE,
    MOST_SHIPS,
    ONE_OF_EACH,
    PORTS,
    SET_SIZE,
    Card,
    Cost,
    Die,
    Facility,
    Territory,
    spaced,
)
from hfplan.files.names import counted
from hfplan.rulebook.violation import Violation

_SETS = {
    Facility.MARKET: "two ships of equal value",
    Facility.SHIPYARD: "two ships of equal value",
    Facility.CONSTRUCTOR: "three ships of equal value",
    Facility.RAID: "three ships in a run, such as 2 3 4",
    Facility.TERRAFORM: "one ship showing 6",
}


def dock(turn: Turn, action: Dock) -> None:
    facility, player = action.facility, turn.player
    if facility is Facility.BAY:
        turn.idle += tuple(turn.take(action.dice, unfit=lambda _: False))
        return
    dice = occupy_ports(turn, facility, action.dice)
    if action.territory:
        turn.land(action.territory)
    match facility:
        case Facility.SOLAR:
            player.fuel += sum(prices.solar_fuel(die.value, turn.bonuses) for die in dice)
        case Facility.MINE:
            player.ore += len(dice)
            turn.mined = True
        case Facility.MARKET:
            turn.market_pair = min(dice[0].value, turn.market_pair or 6)
        case Facility.ARTIFACT:
            turn.unclaimed += dice
            turn.cycles += len(dice)
        case Facility.SHIPYARD:
            player.ships = min(player.ships + 1, MOST_SHIPS)
        case Facility.HUB:
            reached = player.hub + prices.hub_advance(len(dice), turn.hub_ships, turn.bonuses)
            player.hub, turn.surplus = min(reached, LAST_CIRCLE), max(reached - LAST_CIRCLE, 0)
            turn.hub_ships += len(dice)


def occupy_ports(turn: Turn, facility: Facility, named: Dice) -> Dice:
    """Put ships in a facility's ports and pay for it."""
    ships = turn.take(named, unfit=lambda ship: ship.teleported_from is facility)
    turn.violations += _docking_violations(turn, facility, ships)
    turn.pay(_cost(turn, facility), facility.rule, f"The {facility}")
    game, dice = turn.game, tuple(ship.die for ship in ships)
    if facility is Facility.RAID:
        game.docked = [ship for ship in game.docked if ship.facility is not facility]
    game.docked += [Docked(turn.player.name, die, facility) for die in dice]
    return dice


def dockable(turn: Turn, ships: Sequence[Ship]) -> Iterator[tuple[Facility, Dice]]:
    """Every ship or set among these that could dock now."""
    for facility in PORTS:
        cost = _cost(turn, facility)
        if cost.fuel <= turn.player.fuel and cost.ore <= turn.player.ore:
            for chosen in combinations(ships, SET_SIZE.get(facility, 1)):
                if not any(_docking_violations(turn, facility, chosen)):
                    yield facility, tuple(ship.die for ship in chosen)


def _cost(turn: Turn, facility: Facility) -> Cost:
    if facility is Facility.SHIPYARD and turn.player.ships < MOST_SHIPS:
        return prices.ship_cost(turn.player.ships, turn.bonuses)
    if facility is Facility.CONSTRUCTOR:
        return prices.constructor_cost(turn.bonuses)
    return ONE_OF_EACH if facility is Facility.TERRAFORM else Cost()


def _docking_violations(
    turn: Turn, facility: Facility, ships: Sequence[Ship]
) -> Iterator[Violation]:
    dice, player, rule = [ship.die for ship in ships], turn.player, facility.rule
    if facility in _SETS and not (
        len(dice) == SET_SIZE.get(facility, 1)
        and prices.makes_set(facility, (die.value for die in dice))
    ):
        yield Violation(rule, f"The {facility} takes {_SETS[facility]}, not {spaced(dice)}")
    if any(ship.teleported_from is facility for ship in ships):
        message = f"A ship teleported from the {facility} cannot dock there again"
        yield Violation(Card.TELEPORTER.rule, message, "Dock it at another facility.")
    if facility is Facility.RAID:
        yield from _outpost_violations(turn, dice)
    elif (free := turn.game.free_ports(facility, player)) < len(dice):
        ports = counted(max(free, 0), "free port")
        yield Violation("ports", f"The {facility} has {ports}, too few for {spaced(dice)}")
    if facility is Facility.MINE:
        yield from _mine_violations(turn, dice)
    if facility is Facility.HUB and player.hub == LAST_CIRCLE:
        message = f"{player.name}'s colony is waiting on the last circle"
        yield Violation(rule, message, "Launch it first.")
    if facility is Facility.SHIPYARD and player.ships == MOST_SHIPS:
        yield Violation(rule, f"{player.name} has no ship left in the stock")
    if facility is Facility.TERRAFORM and player.ships <= FIRST_SHIPS and not dice[0].relic:
        message = f"Losing this ship would leave {player.name} with fewer than {FIRST_SHIPS}"
        yield Violation(rule, message, "Build a fourth ship first.")


def _outpost_violations(turn: Turn, dice: Sequence[Die]) -> Iterator[Violation]:
    to_beat, total = turn.game.run_to_beat(), sum(die.value for die in dice)
    if to_beat is None:
        message = "A dummy's dice hold the Raiders' Outpost, and no run displaces them"
        yield Violation("dummy-dice", message, "A Plasma Cannon can clear them.")
    elif total <= to_beat:
        message = f"This run totals {total}, which does not beat the {to_beat} docked there"
        yield Violation(Facility.RAID.rule, message)


def _mine_violations(turn: Turn, dice: Sequence[Die]) -> Iterator[Violation]:
    # Ships named together dock lowest first, which is never worse.
    excused = not turn.mined and Territory.VAN_VOGT in turn.bonuses
    highest = turn.game.highest_at_mine()
    if low := [die for die in sorted(dice)[excused:] if die.value < highest]:
        message = f"The Lunar Mine needs {highest} or more, not {spaced(low)}"
        yield Violation(Facility.MINE.rule, message)


def trade(turn: Turn, action: Trade) -> None:
    rule = Facility.MARKET.rule
    if turn.market_pair is None:
        message = f"{turn.player.name} has not docked at the Orbital Market this turn"
        turn.refuse(rule, message, "Dock a pair there first.")
    else:
        fuel = action.times * prices.trade_cost(turn.market_pair, turn.bonuses)
        turn.pay(Cost(fuel), rule, f"Trading for {action.times} ore")
    turn.player.ore += action.times


def launch(turn: Turn, action: Launch) -> None:
    player, rule = turn.player, Facility.HUB.rule
    if player.hub < LAST_CIRCLE:
        message = f"A launch needs circle {LAST_CIRCLE}, and {player.name} has reached {player.hub}"
        turn.refuse(rule, message, f"Advance {LAST_CIRCLE - player.hub} more first.")
    turn.pay(ONE_OF_EACH, rule, "A launch")
    player.hub, turn.surplus = turn.surplus, 0
    turn.land(action.territory)


def buy_relic(turn: Turn) -> None:
    game, name, rule = turn.game, turn.player.name, Territory.BURROUGHS.rule
    if not game.has_bonus(name, Territory.BURROUGHS):
        message = f"{name} does not have the Burroughs Desert bonus"
        turn.refuse(rule, message, "Control the Desert, free of the Isolation Field, first.")
    elif game.relic:
        turn.refuse(rule, f"{game.relic} already has the Relic Ship")
    turn.pay(ONE_OF_EACH, rule, "The Relic Ship")
    game.relic = name
