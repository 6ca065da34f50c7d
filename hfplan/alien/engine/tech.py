"""Alien Tech cards, used for fuel or discarded."""

from hfplan.alien import actions, prices
from hfplan.alien.engine.artifact import pick_up
from hfplan.alien.engine.turn import Ship, Turn, matches
from hfplan.alien.game import Docked
from hfplan.alien.pieces import (
    DICE_CARD_FUEL,
    FACES,
    FIELD_OF,
    FIRST_SHIPS,
    Card,
    Die,
    Facility,
    Field,
    Territory,
    spaced,
)

_RULE = "alien-tech"


def _holds(turn: Turn, card: Card) -> bool:
    if card not in turn.player.cards:
        turn.refuse(_RULE, f"{turn.player.name} does not hold the {card}")
    return card in turn.player.cards


def _use(turn: Turn, card: Card, fuel: int) -> None:
    if _holds(turn, card) and card in turn.used:
        turn.refuse(_RULE, f"The {card} has already been used this turn")
    turn.used |= {card}
    turn.pay(prices.card_cost(fuel, turn.bonuses), card.rule, f"The {card}")


def _discard(turn: Turn, card: Card) -> None:
    if turn.discarded:
        message = f"Only one card may be discarded for its power, and the {turn.discarded} was"
        turn.refuse(_RULE, message, "Wait for the next turn.")
    if card in turn.used:
        message = f"The {card} was used this turn, so it cannot be discarded for its power"
        turn.refuse(_RULE, message, "Do one or the other.")
    turn.discarded = card
    if _holds(turn, card):
        turn.player.cards.remove(card)
        turn.game.discards.append(card)


def _set_dice(turn: Turn, card: Card, dice: actions.Dice, values: tuple[int, ...]) -> None:
    ships = turn.take(dice, unfit=lambda ship: ship.teleported_from is not None)
    for ship, value in zip(ships, values, strict=True):
        if ship.teleported_from:
            turn.refuse(Card.TELEPORTER.rule, "A teleported ship keeps its value")
        if value not in FACES:
            turn.refuse(card.rule, f"A {ship.die} cannot become {value}: ships show 1 to 6")
            value, turn.dice_misnamed = ship.die.value, True
        turn.unplaced.append(ship._replace(die=Die(value, ship.die.relic)))


def change_dice(turn: Turn, action: actions.ChangeDice) -> None:
    _use(turn, action.card, DICE_CARD_FUEL[action.card])
    values = prices.changed_values(action.card, [die.value for die in action.dice])
    _set_dice(turn, action.card, action.dice, values)


def reroll(turn: Turn, action: actions.Reroll) -> None:
    _use(turn, Card.WARPER, 1)
    _set_dice(turn, Card.WARPER, action.dice, tuple(die.value for die in action.results))


def borrow(turn: Turn, action: actions.Borrow) -> None:
    land, rule = action.territory, Card.CRYSTAL.rule
    colonies = sum(turn.game.colonies_on(land).values())
    _use(turn, Card.CRYSTAL, colonies)
    if land is Territory.BURROUGHS:
        turn.refuse(rule, "The Burroughs Desert bonus cannot be borrowed")
    elif not colonies:
        turn.refuse(rule, f"{land} has no colony, so its bonus cannot be borrowed")
    elif turn.game.under(Field.ISOLATION, land):
        turn.refuse(Field.ISOLATION.rule, f"{land} has no bonus under the Isolation Field")
    turn.borrowed = land


def _find(turn: Turn, card: Card, owner: str, die: Die, facility: Facility) -> Docked | None:
    """The docked ship that a card is aimed at."""
    if facility is Facility.BAY:
        turn.refuse(facility.rule, "No card moves a ship out of the Maintenance Bay")
        return None
    there = [ship for ship in turn.game.at(facility) if ship.owner == owner]
    dummy = turn.game.player(owner).dummy
    ship = min((s for s in there if dummy or matches(s.die, die)), default=None)
    if not ship:
        mend = f"{owner} has {spaced([s.die for s in there])} there." if there else None
        turn.refuse(card.rule, f"{owner} has no ship showing {die} at the {facility}", mend)
    return ship


def teleport(turn: Turn, action: actions.Teleport) -> None:
    card = Card.TELEPORTER
    _use(turn, card, 2)
    ship = _find(turn, card, turn.player.name, action.die, action.facility)
    if action.facility is Facility.TERRAFORM:
        turn.refuse(card.rule, "No ship can be teleported off the Terraforming Station")
    if ship:
        turn.game.docked.remove(ship)
        if ship.facility is Facility.ARTIFACT and ship.die in turn.unclaimed:
            _withdraw_from_claim(turn, ship)
    turn.unplaced.append(Ship(ship.die if ship else action.die, action.facility))


def _withdraw_from_claim(turn: Turn, ship: Docked) -> None:
    """Stop counting a teleported ship towards a claim, unless an equal, spent ship could go."""
    if turn.game.docked.count(ship) < turn.unclaimed.count(ship.die):
        place = turn.unclaimed.index(ship.die)
        turn.unclaimed = turn.unclaimed[:place] + turn.unclaimed[place + 1 :]


def _target(turn: Turn, owner: str, die: Die, facility: Facility) -> Docked | None:
    if owner == turn.player.name:
        turn.refuse(Card.CANNON.rule, "The Plasma Cannon fires only at opponents' ships")
        return None
    return _find(turn, Card.CANNON, owner, die, facility)


def shoot(turn: Turn, action: actions.Shoot) -> None:
    _use(turn, Card.CANNON, len(action.targets))
    for owner, die in action.targets:
        if ship := _target(turn, owner, die, action.facility):
            if ship.facility is Facility.TERRAFORM:
                turn.game.scrap(ship)
            else:
                turn.game.docked.remove(ship)


def destroy(turn: Turn, action: actions.Destroy) -> None:
    _discard(turn, Card.CANNON)
    if ship := _target(turn, action.owner, action.die, action.facility):
        victim = turn.game.player(ship.owner)
        spent = turn.game.terraforming_ship(victim)
        kept = victim.ships - bool(spent and spent != ship and not spent.die.relic)
        if kept <= FIRST_SHIPS:
            message = f"{victim.name} has only {kept} ships of their colour, and a victim needs 4"
            turn.refuse(Card.CANNON.rule, message)
        turn.game.scrap(ship)


def place_field(turn: Turn, action: actions.PlaceField) -> None:
    _discard(turn, action.card)
    turn.game.fields[FIELD_OF[action.card]] = action.territory
    _recall_relic(turn)


def remove_field(turn: Turn, action: actions.RemoveField) -> None:
    _discard(turn, Card.BOOSTER)
    if not turn.game.fields.pop(action.generator, None):
        turn.refuse(Card.BOOSTER.rule, f"The {action.generator} is not on the planet")


def swap_colonies(turn: Turn, action: actions.SwapColonies) -> None:
    movers = {action.territory: action.owner, action.other_territory: action.other_owner}
    _move_colonies(turn, Card.POLARITY, action.territory, action.other_territory, movers)


def move_colony(turn: Turn, action: actions.MoveColony) -> None:
    movers = {action.source: action.owner}
    _move_colonies(turn, Card.TELEPORTER, action.source, action.target, movers)


def _move_colonies(
    turn: Turn, card: Card, one: Territory, other: Territory, movers: dict[Territory, str]
) -> None:
    """Move each named colony from its territory to the other of the two."""
    _discard(turn, card)
    if one is other:
        turn.refuse(card.rule, f"The {card} needs two different territories")
        return
    turn.check_open(one)
    turn.check_open(other)
    colonies = turn.game.colonies
    present = {land: owner for land, owner in movers.items() if colonies[land, owner]}
    for land, owner in movers.items():
        if land in present:
            colonies[land, owner] -= 1
            colonies[other if land is one else one, owner] += 1
        else:
            turn.refuse(card.rule, f"{owner} has no colony on {land}")
    _recall_relic(turn)


def _recall_relic(turn: Turn) -> None:
    turn.game.recall_relic()
    if turn.game.relic != turn.player.name:
        turn.unplaced = [ship for ship in turn.unplaced if not ship.die.relic]
        turn.idle = tuple(ship for ship in turn.idle if not ship.die.relic)
        turn.unclaimed = tuple(die for die in turn.unclaimed if not die.relic)


def take_discard(turn: Turn, action: actions.TakeDiscard) -> None:
    rule = Card.WARPER.rule
    _discard(turn, Card.WARPER)
    if action.card is Card.WARPER:
        turn.refuse(rule, "The Temporal Warper cannot fetch a Temporal Warper")
    else:
        pick_up(turn, action.card, turn.game.discards, "in the discard pile", rule)
