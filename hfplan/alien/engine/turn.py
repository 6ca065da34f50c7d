"""One player's turn in progress.

A broken rule is noted and the action then goes ahead as far as it can, so that one slip does not
make the rest of the turn look wrong.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from hfplan.alien.game import Game, Player
from hfplan.alien.pieces import Card, Cost, Die, Facility, Field, Territory, spaced
from hfplan.rulebook.violation import Violation


class Ship(NamedTuple):
    """An unplaced ship."""

    die: Die
    teleported_from: Facility | None = None


def matches(die: Die, named: Die) -> bool:
    """Whether a die is the one named. A value with no r matches the Relic Ship too."""
    return die.value == named.value and die.relic >= named.relic


@dataclass
class Turn:
    game: Game
    unplaced: list[Ship]
    idle: tuple[Ship, ...] = ()  # sent to the Maintenance Bay by choice
    used: frozenset[Card] = frozenset()
    discarded: Card | None = None
    borrowed: Territory | None = None
    market_pair: int | None = None  # the lowest docked this turn
    mined: bool = False
    hub_ships: int = 0
    surplus: int = 0  # advances past the last circle, kept only by launching at once
    unclaimed: tuple[Die, ...] = ()  # at the Alien Artifact since the last claim
    cycles: int = 0
    docking_done: bool = False  # resources have been dropped
    could_dock: str | None = None  # what was left undone at that moment
    dice_misnamed: bool = False  # ships were misnamed, so those left over mean nothing
    violations: list[Violation] = field(default_factory=list)

    def copy(self) -> "Turn":
        return replace(
            self,
            game=self.game.copy(),
            unplaced=self.unplaced.copy(),
            violations=self.violations.copy(),
        )

    @property
    def player(self) -> Player:
        return self.game.to_play

    @property
    def bonuses(self) -> set[Territory]:
        lands = {land for land, name in self.game.colonies if name == self.player.name}
        held = {land for land in lands if self.game.has_bonus(self.player.name, land)}
        if self.borrowed and not self.game.under(Field.ISOLATION, self.borrowed):
            held.add(self.borrowed)
        return held

    def refuse(self, rule: str, message: str, mend: str | None = None) -> None:
        self.violations.append(Violation(rule, message, mend))

    def pay(self, cost: Cost, rule: str, what: str) -> None:
        player = self.player
        short = Cost(max(cost.fuel - player.fuel, 0), max(cost.ore - player.ore, 0))
        if any(short):
            held = f"{player.name} has {player.fuel} fuel and {player.ore} ore"
            self.refuse(rule, f"{what} costs {cost}, and {held}", f"Get {short} more first.")
        player.fuel -= cost.fuel - short.fuel
        player.ore -= cost.ore - short.ore

    def take(self, dice: Iterable[Die], unfit: Callable[[Ship], bool]) -> list[Ship]:
        """Pick up unplaced ships. Among equals, prefer usable, teleported and non-Relic ones."""
        taken = []
        for die in dice:
            ships = [ship for ship in self.unplaced if matches(ship.die, die)]
            if ships:
                ship = min(ships, key=lambda s: (unfit(s), not s.teleported_from, s.die.relic))
                self.unplaced.remove(ship)
                taken.append(ship)
                continue
            left = spaced([ship.die for ship in self.unplaced])
            mend = f"Still unplaced: {left}." if left else "Every ship is already placed."
            self.refuse("turn", f"{self.player.name} has no unplaced ship showing {die}", mend)
            self.dice_misnamed = True
            taken.append(Ship(die))
        return taken

    def check_open(self, territory: Territory) -> None:
        if self.game.under(Field.REPULSOR, territory):
            message = f"No colony may enter or leave {territory} under the Repulsor Field"
            self.refuse(Field.REPULSOR.rule, message, "Choose another territory.")

    def land(self, territory: Territory) -> None:
        self.check_open(territory)
        self.game.land(self.player, territory)
