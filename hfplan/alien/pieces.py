"""What is in the box and printed on the board."""

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple, TypeVar

FACES = range(1, 7)
FIRST_SHIPS = 3
MOST_SHIPS = 6
RESOURCE_CAP = 8
LAST_CIRCLE = 7
HUB_PORTS = 3
DISPLAY_SIZE = 3
CLAIM_TOTAL = 8
LOOT = 4


class Named(StrEnum):
    """Something with a printed name, and a rule of its own."""

    @property
    def word(self) -> str:
        """The short name used in actions."""
        return self.name.lower().replace("_", " ")

    @property
    def rule(self) -> str:
        return self.value.lower().replace("'", "").replace(" ", "-")


N = TypeVar("N", bound=Named)


class Facility(Named):
    SOLAR = "Solar Converter"
    MARKET = "Orbital Market"
    ARTIFACT = "Alien Artifact"
    RAID = "Raiders' Outpost"
    MINE = "Lunar Mine"
    CONSTRUCTOR = "Colony Constructor"
    HUB = "Colonist Hub"
    SHIPYARD = "Shipyard"
    TERRAFORM = "Terraforming Station"
    BAY = "Maintenance Bay"


class Territory(Named):
    ASIMOV = "Asimov Crater"
    BRADBURY = "Bradbury Plateau"
    BURROUGHS = "Burroughs Desert"
    HEINLEIN = "Heinlein Plains"
    HERBERT = "Herbert Valley"
    LEM = "Lem Badlands"
    POHL = "Pohl Foothills"
    VAN_VOGT = "Van Vogt Mountains"


class Field(Named):
    ISOLATION = "Isolation Field"
    POSITRON = "Positron Field"
    REPULSOR = "Repulsor Field"


class Card(Named):
    CITY = "Alien City"
    MONUMENT = "Alien Monument"
    BOOSTER = "Booster Pod"
    STASIS = "Stasis Beam"
    POLARITY = "Polarity Device"
    GRAVITY = "Gravity Manipulator"
    WARPER = "Temporal Warper"
    CRYSTAL = "Data Crystal"
    TELEPORTER = "Orbital Teleporter"
    CANNON = "Plasma Cannon"
    DECOY = "Holographic Decoy"
    CACHE = "Resource Cache"


POINT_CARDS = (Card.CITY, Card.MONUMENT)
COPIES = {card: 1 if card in POINT_CARDS else 2 for card in Card}
DICE_CARD_FUEL = {Card.BOOSTER: 1, Card.STASIS: 1, Card.POLARITY: 1, Card.GRAVITY: 2}
FIELD_OF = {
    Card.STASIS: Field.ISOLATION,
    Card.CRYSTAL: Field.POSITRON,
    Card.GRAVITY: Field.REPULSOR,
}

# Ships that dock together; elsewhere they dock one by one.
SET_SIZE = {Facility.MARKET: 2, Facility.SHIPYARD: 2, Facility.RAID: 3, Facility.CONSTRUCTOR: 3}

# Ports that blocking dice leave open, by number of seats. The Hub's are for each player.
PORTS = {
    Facility.SOLAR: {2: 7, 3: 7, 4: 8},
    Facility.MARKET: {2: 2, 3: 2, 4: 4},
    Facility.ARTIFACT: {2: 4, 3: 4, 4: 4},
    Facility.RAID: {2: 3, 3: 3, 4: 3},
    Facility.MINE: {2: 3, 3: 4, 4: 5},
    Facility.CONSTRUCTOR: {2: 3, 3: 6, 4: 6},
    Facility.HUB: dict.fromkeys((2, 3, 4), HUB_PORTS),
    Facility.SHIPYARD: {2: 2, 3: 4, 4: 6},
    Facility.TERRAFORM: {2: 1, 3: 1, 4: 1},
}

COLONIES_BY_SEATS = {2: 8, 3: 7, 4: 6}
LONG_GAME_COLONIES = 8
DUMMY_COLONIES = 7


class Die(NamedTuple):
    """A ship as a player names it. A dummy's shows no value, written here as 0."""

    value: int
    relic: bool = False

    def __str__(self) -> str:
        return f"r{self.value}" if self.relic else str(self.value or "x")


class Cost(NamedTuple):
    fuel: int = 0
    ore: int = 0

    def __str__(self) -> str:
        parts = [f"{amount} {what}" for what, amount in self._asdict().items() if amount]
        return " and ".join(parts) or "nothing"


ONE_OF_EACH = Cost(1, 1)


def spaced(dice: Iterable[Die]) -> str:
    return " ".join(map(str, dice))
