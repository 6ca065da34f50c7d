"""One face of a card (B2)."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Literal, get_args

from hfplan.files.names import fold
from hfplan.ship.abilities import Ability, Effect, has

Grade = Literal["dirt", "water", "isotope"]
GRADES: tuple[Grade, ...] = ("dirt", "water", "isotope")  # low to high (F4b)

Support = Literal["pulsed", "electric", "stationary", "burst", "exotic"]
SUBTYPES: tuple[Support, ...] = get_args(Support)
GENERATORS: frozenset[Support] = frozenset({"pulsed", "electric"})
REACTORS: frozenset[Support] = frozenset({"stationary", "burst", "exotic"})

Deck = Literal[
    "thruster",
    "robonaut",
    "refinery",
    "generator",
    "reactor",
    "radiator",
    "crew",
    "gw-thruster",  # its purple side is a TW thruster
    "freighter",
    "bernal",
    "colonist",
    "bare",  # a thrust triangle given as figures, with no card behind it
]
DECKS: tuple[Deck, ...] = tuple(deck for deck in get_args(Deck) if deck != "bare")
Side = Literal["white", "black", "purple"]
Platform = Literal["missile", "raygun", "buggy"]
Specialty = Literal["engineer", "miner", "prospector", "industrialist"]


def card_id(name: str) -> str:
    return fold(name).replace(" ", "-")


@dataclass(frozen=True, slots=True)
class Triangle:
    """A thrust triangle (B2d). A freighter has one of thrust 1 and consumption 0 (1B4c)."""

    thrust: int
    consumption: Fraction
    grade: Grade = "water"
    afterburn: int | None = None  # its price in fuel steps
    afterburn_gain: int = 1  # more only on GW and TW thrusters (1C2)
    pivots: int = 0
    pushable: bool = False

    def burns(self, grade: Grade) -> bool:
        """Whether it can spend fuel of this grade (F4c)."""
        return GRADES.index(grade) >= GRADES.index(self.grade)

    def __str__(self) -> str:
        return f"{self.thrust}x{self.consumption}"


@dataclass(frozen=True, slots=True, eq=False)
class Card:
    """A face as it lies in a stack. Faces are equal when their ids and orientations are."""

    id: str
    name: str
    deck: Deck
    side: Side | None = None  # None on crew and bare triangles
    other_side: str | None = None  # the id of the face on the back
    mass: int = 0
    rad_hard: int | None = None  # unknown on a bare triangle
    spectral: str | None = None  # a type's letter, or "any"
    triangle: Triangle | None = None
    solar: bool = False
    air_eater: bool = False
    isru: int | None = None
    platforms: frozenset[Platform] = frozenset()
    abilities: tuple[Ability, ...] = ()
    # Supports (J).
    needs: tuple[frozenset[Support], ...] = ()  # each is met by any one of its subtypes
    therms_needed: int = 0
    supplies: frozenset[Support] = frozenset()
    therms: int = 0  # supplied
    thrust_modifier: int = 0
    fuel_modifier: Fraction = Fraction(1)
    # Radiators.
    orientation: Literal["heavy", "light"] | None = None
    light: "Card | None" = None  # on a heavy radiator, what it turns into
    # Crew and colonists.
    human: bool = False
    clout: str | None = None
    colour: str | None = None  # a crew's faction, a colonist's ideology
    specialty: Specialty | None = None
    # Modules 1 and 2.
    load_limit: int | None = None
    factory_loading_only: bool = False
    promotion: str | None = None  # the colony that promotes it: a type's letter or a site's tag
    future: str | None = None  # the id of its Future

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Card) and (self.id, self.orientation) == (
            other.id,
            other.orientation,
        )

    def __hash__(self) -> int:
        return hash(self.id)

    def __repr__(self) -> str:
        return f"<Card {self}>"

    def __str__(self) -> str:
        return f"{self.name} ({self.orientation})" if self.orientation else self.name

    def has(self, effect: Effect) -> bool:
        return has(self.abilities, effect)

    @property
    def is_terawatt(self) -> bool:
        return self.deck == "gw-thruster" and self.side == "purple"
