"""The moves that depend on the display and on what opponents hold."""

from functools import cache, partial
from typing import Any

from hfplan.alien import actions
from hfplan.alien.actions import Theft
from hfplan.alien.engine.raiding import exposed, resources_due, steal
from hfplan.alien.engine.turn import Turn
from hfplan.alien.pieces import DICE_CARD_FUEL, Card, Cost, Facility
from hfplan.alien.planner import hands
from hfplan.alien.planner.moves import Moves, docking
from hfplan.alien.planner.search import Hand, Move
from hfplan.alien.planner.situation import Situation, Stage
from hfplan.alien.scoring import score

Haul = tuple[Theft, ...]

_RUNS = [(low, low + 1, low + 2) for low in range(1, 5)]


class Loot:
    """In the opening, only cards that can bear on the rest of the turn are taken."""

    def __init__(self, turn: Turn) -> None:
        self._turn = turn
        self._held = frozenset(turn.player.cards)
        self._display = list(dict.fromkeys(filter(None, turn.game.display)))
        self._resources = cache(self._resource_hauls)
        self._cards = cache(self._card_hauls)

    def _gaining(self, s: Situation, card: Card) -> dict[str, Any]:
        if card in self._held or card in s.gained:
            return {}
        usable = s.stage is Stage.OPENING and card in DICE_CARD_FUEL
        return {"gained": s.gained | {card}, "ready": s.ready | {card} if usable else s.ready}

    def claims(self, s: Situation) -> Moves:
        for card in self._display if s.artifact >= 2 else ():
            gaining = self._gaining(s, card)
            if gaining and (s.stage is not Stage.OPENING or card in DICE_CARD_FUEL):
                for ships in range(2, s.artifact + 1):
                    to = s.after(ships, artifact=s.artifact - ships, **gaining)
                    steps = partial(docking, Facility.ARTIFACT, then=actions.Claim(card))
                    yield Move(to, hands.for_claim(ships), steps)

    def plunder(self, s: Situation) -> Moves:
        for gain, haul in self._resources(s.thefts) if s.left >= 3 else ():
            yield from _raids(s, haul, gain, {})

    def card_raids(self, s: Situation) -> Moves:
        for card, haul in self._cards(s.thefts) if s.left >= 3 else ():
            gaining = self._gaining(s, card)
            unshields = card is Card.DECOY and s.left >= 6
            if s.stage is not Stage.OPENING or unshields or (gaining and card in DICE_CARD_FUEL):
                yield from _raids(s, haul, Cost(), gaining)

    def _robbed(self, thefts: Haul) -> Turn:
        turn = self._turn.copy()
        for theft in thefts:
            steal(turn, theft)
        return turn

    def _resource_hauls(self, thefts: Haul) -> list[tuple[Cost, Haul]]:
        """Each mix of fuel and ore that can be had, taken from the leader down."""
        game = self._robbed(thefts).game
        victims = sorted(exposed(game), key=lambda victim: -score(game, victim).points)
        due, hauls = resources_due(game), []
        for fuel in range(due + 1):
            wanted, haul = Cost(fuel, due - fuel), []
            for victim in victims:
                share = Cost(min(wanted.fuel, victim.fuel), min(wanted.ore, victim.ore))
                wanted = Cost(wanted.fuel - share.fuel, wanted.ore - share.ore)
                haul += [Theft(victim.name, share)] if any(share) else []
            if not any(wanted):
                hauls.append((Cost(fuel, due - fuel), tuple(haul)))
        return hauls

    def _card_hauls(self, thefts: Haul) -> list[tuple[Card, Haul]]:
        game = self._robbed(thefts).game
        return [
            (card, (Theft(victim.name, card),))
            for victim in game.players
            for card in ([Card.DECOY] if Card.DECOY in victim.cards else victim.cards)
            if victim is not game.to_play
        ]


def _raids(s: Situation, haul: Haul, gain: Cost, changes: dict[str, Any]) -> Moves:
    if s.to_beat is None:
        return
    runs = tuple(run for run in _RUNS if sum(run) > s.to_beat)
    steps = partial(_raiding, haul)
    if s.left < 6:
        to = s.after(3, to_beat=None, thefts=(), **changes)
        yield Move(to, hands.showing(*runs), steps, gain=gain)
        return
    for run in runs:  # a second raid must beat this one, and finds what it left
        to = s.after(3, to_beat=sum(run), thefts=haul, **changes)
        yield Move(to, hands.showing(run), steps, gain=gain)


def _raiding(haul: Haul, ships: Hand) -> list[object]:
    return [actions.Raid(hands.as_dice(ships), haul)]
