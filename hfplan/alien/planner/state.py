"""The state of a turn in the search, apart from the unplaced ships and the resources."""

from collections.abc import Iterator
from enum import IntEnum, auto
from functools import cache
from typing import Any, NamedTuple

from hfplan.alien.actions import Theft
from hfplan.alien.engine.turn import Turn
from hfplan.alien.pieces import (
    DICE_CARD_FUEL,
    HUB_PORTS,
    LAST_CIRCLE,
    Card,
    Cost,
    Facility,
    Territory,
)
from hfplan.alien.prices import hub_advance


class Stage(IntEnum):
    """The order in which a turn is played out. `stages` says why no result is lost by it."""

    OPENING = auto()
    MINE = auto()
    SOLAR = auto()
    RAIDS = auto()
    MARKET = auto()
    PURCHASES = auto()
    HUB = auto()
    CARDS = auto()
    CLOSING = auto()
    GAME_OVER = auto()


class Ending(IntEnum):
    ALL_DOCKED = auto()
    SOME_IN_THE_BAY = auto()
    LAST_COLONY = auto()


class Colony(NamedTuple):
    candidates: frozenset[Territory]
    last: bool = False  # it ends the game, so wins no bonus in time


class PendingCost(NamedTuple):
    """A price that is still being earned: that of a card's use, a colony or a ship."""

    cost: Cost
    card: bool = False
    lands: bool = False
    must_trade: bool = False  # a pair docked for it and then not used could as well dock later


class TurnState(NamedTuple):
    left: int  # unplaced ships
    ready: frozenset[Card]  # dice cards that can still be used
    points: int  # without any cards gained
    supply: int
    circle: int
    ships: int
    relic: bool
    bonuses: frozenset[Territory]
    # Free ports.
    solar: int
    mine: int
    market: int
    shipyard: int
    artifact: int
    constructor: int
    terraform: int
    # The turn so far.
    highest: int  # at the Lunar Mine
    to_beat: int | None  # at the Raiders' Outpost
    mined: bool = False
    pair: int = 0  # the lowest at the Orbital Market
    hub_ships: int = 0
    spent: int = 0  # ships lost to terraforming
    undecided: tuple[Colony, ...] = ()
    placed: tuple[Territory, ...] = ()
    thefts: tuple[Theft, ...] = ()
    gained: frozenset[Card] = frozenset()
    # Where the search is.
    stage: Stage = Stage.OPENING
    ending: Ending | None = None
    saving: PendingCost | None = None
    cards_open: bool = True

    def replace(self, **changes: Any) -> "TurnState":
        """A copy with these changes, in a third of the time that `_replace` takes."""
        values: list[Any] = list(self)
        for name, value in changes.items():
            values[_FIELD_INDEX[name]] = value
        return tuple.__new__(TurnState, values)

    def after_docking(self, docked: int, **changes: Any) -> "TurnState":
        """The state with more ships docked. Fields that the other ships cannot use are reset."""
        values: list[Any] = list(self)
        left = values[_FIELD_INDEX["left"]] = self.left - docked
        for name, value in changes.items():
            values[_FIELD_INDEX[name]] = value
        for place in _SINGLE_PORTS:
            if values[place] > left:
                values[place] = left
        barring = values[_FIELD_INDEX["mine"]] and values[_FIELD_INDEX["highest"]] > 1
        for place, value in _irrelevant_fields(left, barring):
            values[place] = value
        return tuple.__new__(TurnState, values)

    def may_leave_ships(self) -> bool:
        """Whether ships may be left over, which needs every port for any value to be filled."""
        return self.left > self.solar + self.artifact + _ships_to_close_hub(
            self.circle, self.hub_ships
        )

    def dominating_states(self) -> Iterator["TurnState"]:
        """The states that allow every move that this one does."""
        # A higher ship at the Lunar Mine only bars others, which is no help if all must dock.
        if self.highest and (self.ending is Ending.ALL_DOCKED or not self.may_leave_ships()):
            yield self.replace(highest=0, mined=False)
            yield from (self.replace(highest=lower) for lower in range(2, self.highest))

    def order(self) -> tuple[int, ...]:
        card = bool(self.saving and self.saving.card)  # saved for before it is used, not after
        saving = card - (bool(self.saving) and not card)
        traded = not (self.saving and self.saving.must_trade)
        progress = self.stage, -self.left, -self.supply, -len(self.ready)
        return *progress, saving, traded, self.cards_open


_FIELD_INDEX = {name: place for place, name in enumerate(TurnState._fields)}
_SINGLE_PORTS = [_FIELD_INDEX[ports] for ports in ("solar", "mine", "artifact")]


@cache
def _irrelevant_fields(left: int, mine_barring: bool) -> list[tuple[int, object]]:
    blank: dict[str, object] = {}
    if not mine_barring:
        blank.update(highest=0, mined=False)
    if left < 3:
        blank.update(constructor=0, to_beat=None, thefts=())
    if left < 2:
        blank.update(market=0, shipyard=0)
    if left < 1:
        blank.update(terraform=0, hub_ships=0, ready=frozenset())
    return [(_FIELD_INDEX[name], value) for name, value in blank.items()]


@cache
def _ships_to_close_hub(circle: int, docked: int) -> int:
    """The fewest ships that could fill the Hub's ports or reach its last circle."""
    free, bonuses = HUB_PORTS - docked, [Territory.ASIMOV]
    enough = (n for n in range(free) if circle + hub_advance(n, docked, bonuses) >= LAST_CIRCLE)
    return next(enough, free)


def initial_state(turn: Turn, points: int) -> TurnState:
    game, player = turn.game, turn.player
    return TurnState(
        left=len(turn.unplaced),
        ready=frozenset(player.cards).intersection(DICE_CARD_FUEL),
        points=points,
        supply=player.supply,
        circle=player.hub,
        ships=player.ships,
        relic=game.relic == player.name,
        bonuses=frozenset(turn.bonuses),
        solar=game.free_ports(Facility.SOLAR, player),
        mine=game.free_ports(Facility.MINE, player),
        market=game.free_ports(Facility.MARKET, player),
        shipyard=game.free_ports(Facility.SHIPYARD, player),
        artifact=game.free_ports(Facility.ARTIFACT, player),
        constructor=game.free_ports(Facility.CONSTRUCTOR, player),
        terraform=game.free_ports(Facility.TERRAFORM, player),
        highest=game.highest_at_mine(),
        to_beat=game.run_to_beat(),
    ).after_docking(0)
