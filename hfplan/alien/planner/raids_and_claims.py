"""The moves that depend on the display and on what opponents hold."""

from functools import cache, partial
from typing import Any

from hfplan.alien import actions
from hfplan.alien.actions import Theft
from hfplan.alien.engine.raiding import resources_due, steal, unshielded_opponents
from hfplan.alien.engine.turn import Turn
from hfplan.alien.pieces import DICE_CARD_FUEL, Card, Cost, Facility
from hfplan.alien.planner import dice
from hfplan.alien.planner.moves import Moves, docking
from hfplan.alien.planner.search import DiceLeft, Move
from hfplan.alien.planner.state import Stage, TurnState
from hfplan.alien.scoring import score

Thefts = tuple[Theft, ...]

_RUNS = [(low, low + 1, low + 2) for low in range(1, 5)]


class RaidsAndClaims:
    """Generates raids and claims. The opening takes only cards that affect the rest of the turn."""

    def __init__(self, turn: Turn) -> None:
        self._turn = turn
        self._held = frozenset(turn.player.cards)
        self._display = list(dict.fromkeys(filter(None, turn.game.display)))
        self._resources = cache(self._resource_options)
        self._cards = cache(self._card_options)

    def _gaining(self, s: TurnState, card: Card) -> dict[str, Any]:
        if card in self._held or card in s.gained:
            return {}
        usable = s.stage is Stage.OPENING and card in DICE_CARD_FUEL
        return {"gained": s.gained | {card}, "ready": s.ready | {card} if usable else s.ready}

    def claims(self, s: TurnState) -> Moves:
        for card in self._display if s.artifact >= 2 else ():
            gaining = self._gaining(s, card)
            if gaining and (s.stage is not Stage.OPENING or card in DICE_CARD_FUEL):
                for ships in range(2, s.artifact + 1):
                    to = s.after_docking(ships, artifact=s.artifact - ships, **gaining)
                    steps = partial(docking, Facility.ARTIFACT, then=actions.Claim(card))
                    yield Move(to, dice.for_claim(ships), steps)

    def resource_raids(self, s: TurnState) -> Moves:
        for gain, taken in self._resources(s.thefts) if s.left >= 3 else ():
            yield from _raid_moves(s, taken, gain, {})

    def card_raids(self, s: TurnState) -> Moves:
        for card, taken in self._cards(s.thefts) if s.left >= 3 else ():
            gaining = self._gaining(s, card)
            unshields = card is Card.DECOY and s.left >= 6
            if s.stage is not Stage.OPENING or unshields or (gaining and card in DICE_CARD_FUEL):
                yield from _raid_moves(s, taken, Cost(), gaining)

    def _after_thefts(self, thefts: Thefts) -> Turn:
        turn = self._turn.copy()
        for theft in thefts:
            steal(turn, theft)
        return turn

    def _resource_options(self, thefts: Thefts) -> list[tuple[Cost, Thefts]]:
        """Each mix of fuel and ore that can be had, taken from the leader down."""
        game = self._after_thefts(thefts).game
        victims = sorted(unshielded_opponents(game), key=lambda victim: -score(game, victim).points)
        due, options = resources_due(game), []
        for fuel in range(due + 1):
            wanted, taken = Cost(fuel, due - fuel), []
            for victim in victims:
                share = Cost(min(wanted.fuel, victim.fuel), min(wanted.ore, victim.ore))
                wanted = Cost(wanted.fuel - share.fuel, wanted.ore - share.ore)
                taken += [Theft(victim.name, share)] if any(share) else []
            if not any(wanted):
                options.append((Cost(fuel, due - fuel), tuple(taken)))
        return options

    def _card_options(self, thefts: Thefts) -> list[tuple[Card, Thefts]]:
        game = self._after_thefts(thefts).game
        return [
            (card, (Theft(victim.name, card),))
            for victim in game.players
            for card in ([Card.DECOY] if Card.DECOY in victim.cards else victim.cards)
            if victim is not game.to_play
        ]


def _raid_moves(s: TurnState, taken: Thefts, gain: Cost, changes: dict[str, Any]) -> Moves:
    if s.to_beat is None:
        return
    runs = tuple(run for run in _RUNS if sum(run) > s.to_beat)
    steps = partial(_raiding, taken)
    if s.left < 6:
        to = s.after_docking(3, to_beat=None, thefts=(), **changes)
        yield Move(to, dice.showing(*runs), steps, gain=gain)
        return
    for run in runs:  # a second raid must beat this one, and finds what it left
        to = s.after_docking(3, to_beat=sum(run), thefts=taken, **changes)
        yield Move(to, dice.showing(run), steps, gain=gain)


def _raiding(taken: Thefts, ships: DiceLeft) -> list[object]:
    return [actions.Raid(dice.as_dice(ships), taken)]
