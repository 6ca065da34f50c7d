"""The position: who has what, and where."""

from collections import Counter
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from hfplan.alien.pieces import (
    COPIES,
    DISPLAY_SIZE,
    FIRST_SHIPS,
    PORTS,
    Card,
    Die,
    Facility,
    Field,
    Territory,
)


class Docked(NamedTuple):
    owner: str
    die: Die
    facility: Facility


@dataclass
class Player:
    name: str
    supply: int  # colonies not yet on the planet, the one at the Colonist Hub included
    fuel: int = 0
    ore: int = 0
    ships: int = FIRST_SHIPS  # of the player's own colour, out of the stock
    hub: int = 0  # the circle reached; 0 with no colony there
    cards: list[Card] = field(default_factory=list)
    dummy: bool = False
    on_faction_board: bool = False  # a dummy's die


@dataclass
class Game:
    """A position. Ships not in `docked` are in the Maintenance Bay; None is an unnamed card."""

    players: list[Player]
    seat: int = 0  # whose turn comes next
    docked: list[Docked] = field(default_factory=list)
    colonies: Counter[tuple[Territory, str]] = field(default_factory=Counter)
    fields: dict[Field, Territory] = field(default_factory=dict)
    relic: str | None = None
    display: list[Card | None] = field(default_factory=lambda: [None] * DISPLAY_SIZE)
    discards: list[Card | None] = field(default_factory=list)
    factions: bool = False

    def copy(self) -> "Game":
        return replace(
            self,
            players=[replace(player, cards=player.cards.copy()) for player in self.players],
            docked=self.docked.copy(),
            colonies=self.colonies.copy(),
            fields=self.fields.copy(),
            display=self.display.copy(),
            discards=self.discards.copy(),
        )

    @property
    def to_play(self) -> Player:
        return self.players[self.seat]

    @property
    def over(self) -> bool:
        return any(not player.supply and not player.dummy for player in self.players)

    def player(self, name: str) -> Player:
        return next(player for player in self.players if player.name == name)

    def pass_turn(self) -> None:
        self.seat = (self.seat + 1) % len(self.players)

    def at(self, facility: Facility) -> list[Docked]:
        return [ship for ship in self.docked if ship.facility is facility]

    def free_ports(self, facility: Facility, player: Player) -> int:
        ships = self.at(facility)
        if facility is Facility.HUB:
            ships = [ship for ship in ships if ship.owner == player.name]
        return PORTS[facility][len(self.players)] - len(ships)

    def highest_at_mine(self) -> int:
        return max((ship.die.value for ship in self.at(Facility.MINE)), default=0)

    def run_to_beat(self) -> int | None:
        """The total at the Raiders' Outpost; None if a dummy's dice, which have none, hold it."""
        values = [ship.die.value for ship in self.at(Facility.RAID)]
        return sum(values) if all(values) else None

    def terraforming_ship(self, player: Player) -> Docked | None:
        """The player's ship on the Terraforming Station, which is lost at their next turn."""
        ships = () if player.dummy else self.at(Facility.TERRAFORM)
        return next((ship for ship in ships if ship.owner == player.name), None)

    def fleet(self, player: Player) -> int:
        """How many dice the player will roll next."""
        return player.ships + (self.relic == player.name) - bool(self.terraforming_ship(player))

    def scrap(self, ship: Docked) -> None:
        """Send a ship to the stock. The Relic Ship goes home instead, and a dummy keeps its die."""
        self.docked.remove(ship)
        owner = self.player(ship.owner)
        if ship.die.relic:
            self.relic = None
        elif not owner.dummy:
            owner.ships -= 1

    def gather(self, player: Player) -> None:
        if spent := self.terraforming_ship(player):
            self.scrap(spent)
        self.docked = [ship for ship in self.docked if ship.owner != player.name]
        player.on_faction_board = False

    def colonies_on(self, territory: Territory) -> dict[str, int]:
        counts = ((p.name, self.colonies.get((territory, p.name), 0)) for p in self.players)
        return {name: count for name, count in counts if count}

    def controller(self, territory: Territory) -> str | None:
        counts = self.colonies_on(territory)
        leaders = [name for name, count in counts.items() if count == max(counts.values())]
        return leaders[0] if len(leaders) == 1 else None

    def under(self, generator: Field, territory: Territory) -> bool:
        return self.fields.get(generator) is territory

    def has_bonus(self, name: str, territory: Territory) -> bool:
        return self.controller(territory) == name and not self.under(Field.ISOLATION, territory)

    def land(self, player: Player, territory: Territory) -> None:
        self.colonies[territory, player.name] += 1
        player.supply -= 1
        if not player.supply:  # the last colony comes off the Hub, if that is where it was
            player.hub = 0
        self.recall_relic()

    def recall_relic(self) -> None:
        """The Relic Ship stays out only while its buyer has the Burroughs Desert bonus."""
        if self.relic and not self.has_bonus(self.relic, Territory.BURROUGHS):
            self.relic = None
            self.docked = [ship for ship in self.docked if not ship.die.relic]

    def _dealt(self) -> list[Card | None]:
        return [*self.display, *self.discards, *(c for p in self.players for c in p.cards)]

    def unseen(self, card: Card) -> int:
        """Copies that are in the deck, or face up but unnamed."""
        return COPIES[card] - self._dealt().count(card)

    @property
    def deck_size(self) -> int:
        return sum(COPIES.values()) - len(self._dealt())
