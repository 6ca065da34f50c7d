"""What matters about a turn in progress, apart from the hand and the purse."""

from collections.abc import Iterator
from enum import IntEnum, auto
from functools import cache
from typing import Any, NamedTuple

from hfplan.alien.actions import Theft
from hfplan.alien.engine.turn import Turn
from hfplan.alien.figures import hub_advance
from hfplan.alien.pieces import (
    DICE_CARD_FUEL,
    HUB_PORTS,
    LAST_CIRCLE,
    Card,
    Cost,
    Facility,
    Territory,
)


class Stage(IntEnum):
    """The order in which a turn is played out. `stages` says why no result is lost by it."""

    OPENING = auto()
    MINE = auto()
    SOLAR = auto()
    PLUNDER = auto()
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


class Saving(NamedTuple):
    """What income is being gathered for: a card, a colony or else a ship."""

    cost: Cost
    card: bool = False
    lands: bool = False
    must_trade: bool = False  # a pair docked for it and then not used could as well dock later


class Situation(NamedTuple):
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
    unsited: tuple[Colony, ...] = ()
    sited: tuple[Territory, ...] = ()
    thefts: tuple[Theft, ...] = ()
    gained: frozenset[Card] = frozenset()
    # Where the search is.
    stage: Stage = Stage.OPENING
    ending: Ending | None = None
    saving: Saving | None = None
    cards_open: bool = True

    def but(self, **changes: Any) -> "Situation":
        """As `_replace`, in a third of the time."""
        values: list[Any] = list(self)
        for name, value in changes.items():
            values[_PLACE[name]] = value
        return tuple.__new__(Situation, values)

    def after(self, docked: int, **changes: Any) -> "Situation":
        """With some ships docked. What the ships left cannot make use of is forgotten."""
        values: list[Any] = list(self)
        left = values[_PLACE["left"]] = self.left - docked
        for name, value in changes.items():
            values[_PLACE[name]] = value
        for place in _SINGLE_PORTS:
            if values[place] > left:
                values[place] = left
        barring = values[_PLACE["mine"]] and values[_PLACE["highest"]] > 1
        for place, value in _forgotten(left, barring):
            values[place] = value
        return tuple.__new__(Situation, values)

    def may_leave_ships(self) -> bool:
        """A ship is left over only once every place that takes any value for free is shut."""
        return self.left > self.solar + self.artifact + _to_shut_hub(self.circle, self.hub_ships)

    def outdone_by(self) -> Iterator["Situation"]:
        """Situations from which everything can be done that can be from this one."""
        # A higher ship at the Lunar Mine only bars others, which is no help if all must dock.
        if self.highest and (self.ending is Ending.ALL_DOCKED or not self.may_leave_ships()):
            yield self.but(highest=0, mined=False)
            yield from (self.but(highest=lower) for lower in range(2, self.highest))

    def order(self) -> tuple[int, ...]:
        card = bool(self.saving and self.saving.card)  # saved for before it is used, not after
        saving = card - (bool(self.saving) and not card)
        traded = not (self.saving and self.saving.must_trade)
        progress = self.stage, -self.left, -self.supply, -len(self.ready)
        return *progress, saving, traded, self.cards_open


_PLACE = {name: place for place, name in enumerate(Situation._fields)}
_SINGLE_PORTS = [_PLACE[ports] for ports in ("solar", "mine", "artifact")]


@cache
def _forgotten(left: int, mine_barring: bool) -> list[tuple[int, object]]:
    blank: dict[str, object] = {}
    if not mine_barring:
        blank.update(highest=0, mined=False)
    if left < 3:
        blank.update(constructor=0, to_beat=None, thefts=())
    if left < 2:
        blank.update(market=0, shipyard=0)
    if left < 1:
        blank.update(terraform=0, hub_ships=0, ready=frozenset())
    return [(_PLACE[name], value) for name, value in blank.items()]


@cache
def _to_shut_hub(circle: int, docked: int) -> int:
    """The fewest ships that could fill its ports or reach its last circle."""
    free, bonuses = HUB_PORTS - docked, [Territory.ASIMOV]
    enough = (n for n in range(free) if circle + hub_advance(n, docked, bonuses) >= LAST_CIRCLE)
    return next(enough, free)


def starting(turn: Turn, points: int) -> Situation:
    game, player = turn.game, turn.player
    return Situation(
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
    ).after(0)
