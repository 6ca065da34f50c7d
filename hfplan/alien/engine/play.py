"""A human player's turn, from the roll to the resource cap."""

from hfplan.alien import actions
from hfplan.alien.engine import artifact, docking, raiding, tech
from hfplan.alien.engine.turn import Ship, Turn
from hfplan.alien.game import Game
from hfplan.alien.pieces import RESOURCE_CAP, Card, Cost, Die, spaced
from hfplan.files.names import counted
from hfplan.rulebook.violation import Violation

GAME_OVER = Violation("game-end", "The game ended when a last colony landed", "Stop there.")


def begin(game: Game, roll: actions.Dice) -> Turn:
    """Gather and roll, in a copy of the game. Unless one is marked, the last die is the Relic."""
    turn = Turn(game.copy(), [])
    game, player = turn.game, turn.player
    game.gather(player)
    if len(roll) != game.fleet(player):
        message = (
            f"{player.name} has {counted(game.fleet(player), 'ship')} to roll, not {len(roll)}"
        )
        turn.refuse("turn", message, "Give one value for each ship.")
        turn.dice_misnamed = True
    marked = sum(die.relic for die in roll)
    if marked > (game.relic == player.name):
        message = f"The roll marks {counted(marked, 'Relic Ship')}, more than {player.name} has"
        turn.refuse("relic-ship", message, "Leave out the r.")
    if game.relic == player.name and not marked:
        roll = (*roll[:-1], Die(roll[-1].value, relic=True))
    turn.unplaced = [Ship(die) for die in roll]
    if Card.CACHE in player.cards:
        _apply_resource_cache(turn, roll)
    return turn


def _apply_resource_cache(turn: Turn, roll: actions.Dice) -> None:
    odd = sum(die.value % 2 for die in roll)
    even = len(roll) - odd
    turn.player.ore += odd >= even
    turn.player.fuel += even >= odd
    if odd == even:
        turn.player.cards.remove(Card.CACHE)
        turn.game.discards.append(Card.CACHE)


def act(turn: Turn, action: actions.Action) -> None:
    if turn.game.over:
        turn.violations.append(GAME_OVER)
        return
    if turn.docking_done and not isinstance(action, actions.Drop):
        message = "Resources are dropped only after every other action"
        turn.refuse("resource-cap", message, "Move the drop to the end of the turn.")
        turn.docking_done = False
    if not isinstance(action, actions.Launch):
        turn.surplus = 0
    _carry_out(turn, action)


def _carry_out(turn: Turn, action: actions.Action) -> None:
    match action:
        case actions.Dock():
            docking.dock(turn, action)
        case actions.Trade():
            docking.trade(turn, action)
        case actions.Launch():
            docking.launch(turn, action)
        case actions.BuyRelic():
            docking.buy_relic(turn)
        case actions.Raid():
            raiding.raid(turn, action)
        case actions.Cycle():
            artifact.cycle(turn, action)
        case actions.Claim():
            artifact.claim(turn, action)
        case actions.ChangeDice():
            tech.change_dice(turn, action)
        case actions.Reroll():
            tech.reroll(turn, action)
        case actions.Borrow():
            tech.borrow(turn, action)
        case actions.Teleport():
            tech.teleport(turn, action)
        case actions.Shoot():
            tech.shoot(turn, action)
        case actions.Destroy():
            tech.destroy(turn, action)
        case actions.PlaceField():
            tech.place_field(turn, action)
        case actions.RemoveField():
            tech.remove_field(turn, action)
        case actions.SwapColonies():
            tech.swap_colonies(turn, action)
        case actions.MoveColony():
            tech.move_colony(turn, action)
        case actions.TakeDiscard():
            tech.take_discard(turn, action)
        case actions.Drop():
            _drop(turn, action.resources)


def excess(turn: Turn) -> int:
    return max(turn.player.fuel + turn.player.ore - RESOURCE_CAP, 0)


def _drop(turn: Turn, resources: Cost) -> None:
    if not turn.docking_done:
        turn.docking_done = True
        turn.could_dock = _could_dock(turn)
    if sum(resources) > excess(turn):
        message = f"{turn.player.name} is {excess(turn)} over the cap, so cannot drop {resources}"
        turn.refuse("resource-cap", message, f"Drop only down to {RESOURCE_CAP}.")
    turn.pay(resources, "resource-cap", "This drop")


def _could_dock(turn: Turn) -> str | None:
    for facility, dice in docking.dockable(turn, [*turn.unplaced, *turn.idle]):
        return f"{spaced(dice)} can still dock at the {facility}"
    return None


def end(turn: Turn) -> None:
    """Leave the other ships in the Maintenance Bay, and pass the turn."""
    if not turn.game.over:
        # What could be paid for is judged before anything is dropped.
        chance = turn.could_dock if turn.docking_done else _could_dock(turn)
        if chance and not turn.dice_misnamed:
            turn.refuse("turn", f"Every ship that can dock must, and {chance}", "Dock it.")
        if over := excess(turn):
            player = turn.player
            spare = Cost(min(over, player.fuel), max(over - player.fuel, 0))
            message = f"{player.name} ends with {RESOURCE_CAP + over} resources, {over} too many"
            turn.refuse("resource-cap", message, f'End with, say, "{actions.Drop(spare)}".')
            turn.pay(spare, "resource-cap", "This drop")
    turn.game.pass_turn()
