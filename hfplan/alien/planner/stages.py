"""The order in which the planner plays a turn, which spares it trying every order.

Only a few things change what else a turn can do: using or gaining a dice card, landing a colony
and building the fourth ship. These come in the opening, in every order that matters, each after
just the income that it cannot be paid without. Anything else loses nothing by waiting, as a
player's bonuses only grow, so it follows facility by facility. What a finished stage knew is then
forgotten, and situations that differed only in that become one.
"""

from collections.abc import Iterator
from functools import cache, partial
from typing import Any, NamedTuple

from hfplan.alien.engine.turn import Turn
from hfplan.alien.pieces import HUB_PORTS, Territory
from hfplan.alien.planner import moves
from hfplan.alien.planner.loot import Loot
from hfplan.alien.planner.moves import Moves, Source
from hfplan.alien.planner.opening import Opening
from hfplan.alien.planner.search import NO_SHIPS, Hand, Move, lacking
from hfplan.alien.planner.siting import Planet
from hfplan.alien.planner.situation import Colony, Ending, Situation, Stage

_BEAR_ON_DOCKING = {Territory.VAN_VOGT, Territory.BRADBURY, Territory.HERBERT}


class _Step(NamedTuple):
    sources: tuple[Source, ...]
    forgets: dict[str, Any]
    lands: tuple[Territory, ...] = ()  # whose bonuses bear on it


@cache
def _still_open(sited: tuple[Territory, ...], unsited: tuple[Colony, ...]) -> tuple[Territory, ...]:
    """Where colonies went matters only while another may yet join them."""
    return tuple(land for land in sited if any(land in colony.candidates for colony in unsited))


class Stages:
    def __init__(self, turn: Turn) -> None:
        self._planet, self._loot = Planet(turn), Loot(turn)
        self._opening = Opening(self._planet, self._loot)
        self._steps = {
            Stage.MINE: _Step(
                (moves.last_mining,),
                {"mine": 0, "highest": 0, "mined": False},
                (Territory.VAN_VOGT,),
            ),
            Stage.SOLAR: _Step((moves.solar,), {"solar": 0}, (Territory.LEM,)),
            Stage.PLUNDER: _Step((self._loot.plunder,), {}),
            Stage.MARKET: _Step((moves.market,), {"market": 0, "pair": 0}, (Territory.HEINLEIN,)),
            Stage.PURCHASES: _Step(
                (moves.shipyard, moves.relic),
                {"shipyard": 0},
                (Territory.POHL, Territory.BRADBURY, Territory.HERBERT, Territory.BURROUGHS),
            ),
            Stage.HUB: _Step((moves.hub,), {"hub_ships": HUB_PORTS}, (Territory.ASIMOV,)),
            Stage.CARDS: _Step(
                (self._loot.claims, self._loot.card_raids), {"to_beat": None, "thefts": ()}
            ),
        }

    def repeats(self, s: Situation) -> Moves:
        if s.stage is Stage.MARKET:
            yield from moves.trade(s)
        elif s.saving:
            yield from self._opening.trades(s, s.saving)

    def moves(self, s: Situation, purses: int) -> Moves:
        if s.stage is Stage.OPENING:
            yield from self._opening.moves(s, purses)
            # A card that was gained and not used can as well be gained later.
            if not s.saving and not s.gained & s.ready:
                for closed in self._endings(s):
                    yield from self._enter(closed, Stage.MINE)
        elif step := self._steps.get(s.stage):
            for source in step.sources:
                yield from source(s)
            yield from self._leave(s, step)
        elif s.stage is Stage.CLOSING and s.ending is Ending.LAST_COLONY:
            over = s.but(stage=Stage.GAME_OVER)
            for source in (moves.constructor, moves.terraform, moves.launch):
                yield from source(over)

    def _endings(self, s: Situation) -> Iterator[Situation]:
        s = s.but(ready=frozenset(), cards_open=False, bonuses=s.bonuses - {Territory.POHL})
        if s.may_leave_ships():
            yield s.but(ending=Ending.SOME_IN_THE_BAY)
        if s.supply == 1:
            last = Colony(self._planet.open, last=True)
            yield s.but(ending=Ending.LAST_COLONY, unsited=(*s.unsited, last))
        yield s.but(ending=Ending.ALL_DOCKED, constructor=0, terraform=0)

    def _enter(self, s: Situation, stage: Stage) -> Moves:
        lands = self._steps[stage].lands if stage in self._steps else ()
        for to, sites in self._planet.settle(s, lands):
            sited = _still_open(to.sited, to.unsited)
            yield Move(to.but(stage=stage, sited=sited), NO_SHIPS, partial(moves.noting, sites))

    def _leave(self, s: Situation, step: _Step) -> Moves:
        stage = Stage(s.stage + 1)
        if s.ending is Ending.SOME_IN_THE_BAY:
            passed_by = (s.stage is Stage.SOLAR and s.solar) or (
                s.stage is Stage.HUB and any(moves.hub(s))
            )
            if passed_by or not s.may_leave_ships():
                return
            # The ports and prices that decide whether a ship can still dock are remembered.
            bonuses = s.bonuses - (set(step.lands) - _BEAR_ON_DOCKING)
            s = s.but(bonuses=bonuses, pair=0 if s.stage is Stage.MARKET else s.pair)
            s = s.but(hub_ships=HUB_PORTS) if s.stage is Stage.HUB else s
        else:
            needed = {Territory.BRADBURY} if s.ending is Ending.LAST_COLONY else set()
            s = s.but(bonuses=s.bonuses - (set(step.lands) - needed), **step.forgets)
        if stage is not Stage.CLOSING or s.ending is Ending.LAST_COLONY:
            yield from self._enter(s, stage)
        elif s.ending is Ending.SOME_IN_THE_BAY or s.left == s.artifact:
            yield moves.fill_artifact(s.but(stage=stage))

    def finished(self, s: Situation, reached: dict[Hand, int]) -> Iterator[tuple[Hand, int]]:
        """The hands and purses with which the turn may end here."""
        if s.stage is Stage.GAME_OVER:
            yield from reached.items()
        elif s.stage is not Stage.CLOSING or s.ending is Ending.LAST_COLONY:
            return
        elif not s.left:
            yield from reached.items()
        elif s.ending is Ending.SOME_IN_THE_BAY:
            singles = (moves.mine, moves.hub, moves.terraform)
            sets = (moves.market, moves.shipyard, moves.constructor, self._loot.plunder)
            docks = [move for source in (*singles, *sets) for move in source(s)]
            for hand, purses in reached.items():
                for move in docks:  # every ship that can dock must
                    if move.pick.ways(hand):
                        purses &= lacking(move.cost)
                yield hand, purses
