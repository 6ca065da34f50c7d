"""What a player can do in a turn. Each action prints as the line that a player would type."""

from dataclasses import dataclass

from hfplan.alien.pieces import Card, Cost, Die, Facility, Field, Territory, spaced

Dice = tuple[Die, ...]


@dataclass(frozen=True)
class Dock:
    facility: Facility
    dice: Dice
    territory: Territory | None = None  # where the Constructor or the Station lands a colony

    def __str__(self) -> str:
        landing = f" on {self.territory}" if self.territory else ""
        return f"{self.facility.word} {spaced(self.dice)}{landing}"


@dataclass(frozen=True)
class Theft:
    victim: str
    loot: Cost | Card

    def __str__(self) -> str:
        return f"{self.loot} from {self.victim}"


@dataclass(frozen=True)
class Raid:
    dice: Dice
    thefts: tuple[Theft, ...] = ()

    def __str__(self) -> str:
        loot = f" take {', '.join(map(str, self.thefts))}" if self.thefts else ""
        return f"raid {spaced(self.dice)}{loot}"


@dataclass(frozen=True)
class Trade:
    times: int = 1

    def __str__(self) -> str:
        return f"trade for {self.times} ore"


@dataclass(frozen=True)
class Launch:
    territory: Territory

    def __str__(self) -> str:
        return f"launch on {self.territory}"


@dataclass(frozen=True)
class Cycle:
    revealed: tuple[Card, ...] = ()

    def __str__(self) -> str:
        return "cycle" + (f" reveal {', '.join(self.revealed)}" if self.revealed else "")


@dataclass(frozen=True)
class Claim:
    card: Card
    revealed: Card | None = None

    def __str__(self) -> str:
        return f"claim {self.card}" + (f" reveal {self.revealed}" if self.revealed else "")


@dataclass(frozen=True)
class BuyRelic:
    def __str__(self) -> str:
        return "buy relic"


@dataclass(frozen=True)
class Drop:
    resources: Cost

    def __str__(self) -> str:
        return f"drop {self.resources}"


@dataclass(frozen=True)
class ChangeDice:
    card: Card
    dice: Dice

    def __str__(self) -> str:
        if self.card is Card.GRAVITY:
            return f"use gravity lower {self.dice[0]} raise {self.dice[1]}"
        return f"use {self.card.word} on {self.dice[0]}"


@dataclass(frozen=True)
class Reroll:
    dice: Dice
    results: Dice

    def __str__(self) -> str:
        return f"use warper on {spaced(self.dice)} get {spaced(self.results)}"


@dataclass(frozen=True)
class Borrow:
    territory: Territory

    def __str__(self) -> str:
        return f"use crystal on {self.territory}"


@dataclass(frozen=True)
class Teleport:
    die: Die
    facility: Facility

    def __str__(self) -> str:
        return f"use teleporter on {self.die} at {self.facility.word}"


@dataclass(frozen=True)
class Shoot:
    targets: tuple[tuple[str, Die], ...]
    facility: Facility

    def __str__(self) -> str:
        ships = ", ".join(f"{owner} {die}" for owner, die in self.targets)
        return f"use cannon on {ships} at {self.facility.word}"


@dataclass(frozen=True)
class Destroy:
    owner: str
    die: Die
    facility: Facility

    def __str__(self) -> str:
        return f"discard cannon on {self.owner} {self.die} at {self.facility.word}"


@dataclass(frozen=True)
class PlaceField:
    card: Card
    territory: Territory

    def __str__(self) -> str:
        return f"discard {self.card.word} on {self.territory}"


@dataclass(frozen=True)
class RemoveField:
    generator: Field

    def __str__(self) -> str:
        return f"discard booster remove {self.generator}"


@dataclass(frozen=True)
class SwapColonies:
    owner: str
    territory: Territory
    other_owner: str
    other_territory: Territory

    def __str__(self) -> str:
        other = f"{self.other_owner} on {self.other_territory}"
        return f"discard polarity swap {self.owner} on {self.territory} with {other}"


@dataclass(frozen=True)
class MoveColony:
    owner: str
    source: Territory
    target: Territory

    def __str__(self) -> str:
        return f"discard teleporter move {self.owner} from {self.source} to {self.target}"


@dataclass(frozen=True)
class TakeDiscard:
    card: Card

    def __str__(self) -> str:
        return f"discard warper take {self.card}"


Action = (
    Dock | Raid | Trade | Launch | Cycle | Claim | BuyRelic | Drop
    | ChangeDice | Reroll | Borrow | Teleport | Shoot
    | Destroy | PlaceField | RemoveField | SwapColonies | MoveColony | TakeDiscard
)  # fmt: skip
