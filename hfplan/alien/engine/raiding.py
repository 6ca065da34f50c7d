"""What raiders may take."""

from hfplan.alien.actions import Raid, Theft
from hfplan.alien.engine.docking import occupy_ports
from hfplan.alien.engine.turn import Turn
from hfplan.alien.game import Game, Player
from hfplan.alien.pieces import LOOT, Card, Cost, Facility

_RULE = Facility.RAID.rule


def unshielded_opponents(game: Game) -> list[Player]:
    """The opponents whose resources can be taken."""
    return [p for p in game.players if p is not game.to_play and Card.DECOY not in p.cards]


def resources_due(game: Game) -> int:
    return min(LOOT, sum(player.fuel + player.ore for player in unshielded_opponents(game)))


def raid(turn: Turn, action: Raid) -> None:
    occupy_ports(turn, Facility.RAID, action.dice)
    loot = [theft.loot for theft in action.thefts]
    taken, due = sum(sum(x) for x in loot if isinstance(x, Cost)), resources_due(turn.game)
    any_card = any(isinstance(x, Card) for x in loot)
    earlier = len(turn.violations)
    for theft in action.thefts:
        steal(turn, theft)
    if any_card and len(loot) > 1:
        turn.refuse(_RULE, "A raid takes one card or resources, and no more", "Choose one.")
    elif not any_card and (taken > LOOT or (taken < due and len(turn.violations) == earlier)):
        message = f"This raid takes {due} of the opponents' resources, not {taken}"
        turn.refuse(_RULE, message, 'Say what is taken: "take 3 fuel and 1 ore from NAME".')


def steal(turn: Turn, theft: Theft) -> None:
    victim = turn.game.player(theft.victim)
    if victim is turn.player:
        turn.refuse(_RULE, "Raiders take only from opponents", "Name another player.")
    elif isinstance(theft.loot, Card):
        _steal_card(turn, victim, theft.loot)
    else:
        _steal_resources(turn, victim, theft.loot)


def _steal_card(turn: Turn, victim: Player, card: Card) -> None:
    if card not in victim.cards:
        turn.refuse(_RULE, f"{victim.name} does not hold the {card}")
    else:
        if Card.DECOY in victim.cards and card is not Card.DECOY:
            message = f"{victim.name}'s Holographic Decoy shields the {card}"
            turn.refuse(Card.DECOY.rule, message, "Take the Decoy, or raid someone else.")
        victim.cards.remove(card)
    if card in turn.player.cards:
        turn.game.discards.append(card)
    else:
        turn.player.cards.append(card)


def _steal_resources(turn: Turn, victim: Player, loot: Cost) -> None:
    if Card.DECOY in victim.cards:
        message = f"{victim.name}'s Holographic Decoy shields their resources"
        turn.refuse(Card.DECOY.rule, message, "Take the Decoy, or raid someone else.")
    elif loot.fuel > victim.fuel or loot.ore > victim.ore:
        turn.refuse(_RULE, f"{victim.name} has {Cost(victim.fuel, victim.ore)}, not {loot}")
    victim.fuel, victim.ore = max(victim.fuel - loot.fuel, 0), max(victim.ore - loot.ore, 0)
    turn.player.fuel += loot.fuel
    turn.player.ore += loot.ore
