"""The order in which the planner plays a turn, which spares it trying every order.

Only a few things change what else a turn can do: using or gaining a dice card, landing a colony
and building the fourth ship. These come in the opening, in every order that matters, each after
just the income that it cannot be paid without. Anything else loses nothing by waiting, as a
player's bonuses only grow, so it follows facility by facility. What a finished stage knew is then
forgotten, and states that differed only in that become one.
"""

from collections.abc import Iterator
from functools import cache, partial
from typing import Any, NamedTuple

from hfplan.alien.engine.turn import Turn
from hfplan.alien.pieces import HUB_PORTS, Territory
from hfplan.alien.planner import moves
from hfplan.alien.planner.moves import MoveGenerator, Moves
from hfplan.alien.planner.opening import Opening
from hfplan.alien.planner.placement import ColonyPlacer
from hfplan.alien.planner.raids_and_claims import RaidsAndClaims
from hfplan.alien.planner.search import NO_SHIPS, DiceLeft, Move, cannot_afford
from hfplan.alien.planner.state import Colony, Ending, Stage, TurnState

_AFFECT_DOCKING = {Territory.VAN_VOGT, Territory.BRADBURY, Territory.HERBERT}


class _StageRule(NamedTuple):
    sources: tuple[MoveGenerator, ...]
    forgets: dict[str, Any]
    lands: tuple[Territory, ...] = ()  # whose bonuses bear on it


@cache
def _still_open(
    placed: tuple[Territory, ...], undecided: tuple[Colony, ...]
) -> tuple[Territory, ...]:
    """The territories of placed colonies that an undecided colony may yet join."""
    return tuple(land for land in placed if any(land in colony.candidates for colony in undecided))


class Stages:
    def __init__(self, turn: Turn) -> None:
        self._placer, self._raids = ColonyPlacer(turn), RaidsAndClaims(turn)
        self._opening = Opening(self._placer, self._raids)
        self._steps = {
            Stage.MINE: _StageRule(
                (moves.last_mining,),
                {"mine": 0, "highest": 0, "mined": False},
                (Territory.VAN_VOGT,),
            ),
            Stage.SOLAR: _StageRule((moves.solar,), {"solar": 0}, (Territory.LEM,)),
            Stage.RAIDS: _StageRule((self._raids.resource_raids,), {}),
            Stage.MARKET: _StageRule(
                (moves.market,), {"market": 0, "pair": 0}, (Territory.HEINLEIN,)
            ),
            Stage.PURCHASES: _StageRule(
                (moves.shipyard, moves.relic),
                {"shipyard": 0},
                (Territory.POHL, Territory.BRADBURY, Territory.HERBERT, Territory.BURROUGHS),
            ),
            Stage.HUB: _StageRule((moves.hub,), {"hub_ships": HUB_PORTS}, (Territory.ASIMOV,)),
            Stage.CARDS: _StageRule(
                (self._raids.claims, self._raids.card_raids), {"to_beat": None, "thefts": ()}
            ),
        }

    def repeats(self, s: TurnState) -> Moves:
        if s.stage is Stage.MARKET:
            yield from moves.trade(s)
        elif s.saving:
            yield from self._opening.trades(s, s.saving)

    def moves(self, s: TurnState, amounts: int) -> Moves:
        if s.stage is Stage.OPENING:
            yield from self._opening.moves(s, amounts)
            # A card that was gained and not used can as well be gained later.
            if not s.saving and not s.gained & s.ready:
                for closed in self._endings(s):
                    yield from self._enter(closed, Stage.MINE)
        elif step := self._steps.get(s.stage):
            for source in step.sources:
                yield from source(s)
            yield from self._leave(s, step)
        elif s.stage is Stage.CLOSING and s.ending is Ending.LAST_COLONY:
            over = s.replace(stage=Stage.GAME_OVER)
            for source in (moves.constructor, moves.terraform, moves.launch):
                yield from source(over)

    def _endings(self, s: TurnState) -> Iterator[TurnState]:
        s = s.replace(ready=frozenset(), cards_open=False, bonuses=s.bonuses - {Territory.POHL})
        if s.may_leave_ships():
            yield s.replace(ending=Ending.SOME_IN_THE_BAY)
        if s.supply == 1:
            last = Colony(self._placer.open, last=True)
            yield s.replace(ending=Ending.LAST_COLONY, undecided=(*s.undecided, last))
        yield s.replace(ending=Ending.ALL_DOCKED, constructor=0, terraform=0)

    def _enter(self, s: TurnState, stage: Stage) -> Moves:
        lands = self._steps[stage].lands if stage in self._steps else ()
        for to, placements in self._placer.decide(s, lands):
            placed = _still_open(to.placed, to.undecided)
            yield Move(
                to.replace(stage=stage, placed=placed),
                NO_SHIPS,
                partial(moves.fixed_steps, placements),
            )

    def _leave(self, s: TurnState, step: _StageRule) -> Moves:
        stage = Stage(s.stage + 1)
        if s.ending is Ending.SOME_IN_THE_BAY:
            passed_by = (s.stage is Stage.SOLAR and s.solar) or (
                s.stage is Stage.HUB and any(moves.hub(s))
            )
            if passed_by or not s.may_leave_ships():
                return
            # The ports and prices that decide whether a ship can still dock are remembered.
            bonuses = s.bonuses - (set(step.lands) - _AFFECT_DOCKING)
            s = s.replace(bonuses=bonuses, pair=0 if s.stage is Stage.MARKET else s.pair)
            s = s.replace(hub_ships=HUB_PORTS) if s.stage is Stage.HUB else s
        else:
            needed = {Territory.BRADBURY} if s.ending is Ending.LAST_COLONY else set()
            s = s.replace(bonuses=s.bonuses - (set(step.lands) - needed), **step.forgets)
        if stage is not Stage.CLOSING or s.ending is Ending.LAST_COLONY:
            yield from self._enter(s, stage)
        elif s.ending is Ending.SOME_IN_THE_BAY or s.left == s.artifact:
            yield moves.fill_artifact(s.replace(stage=stage))

    def finished(
        self, s: TurnState, reached: dict[DiceLeft, int]
    ) -> Iterator[tuple[DiceLeft, int]]:
        """The unplaced ships and resources with which the turn may end here."""
        if s.stage is Stage.GAME_OVER:
            yield from reached.items()
        elif s.stage is not Stage.CLOSING or s.ending is Ending.LAST_COLONY:
            return
        elif not s.left:
            yield from reached.items()
        elif s.ending is Ending.SOME_IN_THE_BAY:
            singles = (moves.mine, moves.hub, moves.terraform)
            sets = (moves.market, moves.shipyard, moves.constructor, self._raids.resource_raids)
            docks = [move for source in (*singles, *sets) for move in source(s)]
            for unplaced, amounts in reached.items():
                for move in docks:  # every ship that can dock must
                    if move.selector.choices(unplaced):
                        amounts &= cannot_afford(move.cost)
                yield unplaced, amounts
