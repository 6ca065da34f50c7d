"""The board, cards, stacks and pieces that a game is played with (B)."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from hfplan.board.model import Board
from hfplan.engine.cards import patent
from hfplan.engine.state import Stack, State
from hfplan.rulebook.editions import Edition
from hfplan.rulebook.revisions import Revision
from hfplan.ship.card import Card
from hfplan.ship.catalogue import Catalogue
from hfplan.ship.ship import Craft
from hfplan.ship.strip import HF4_STRIP

if TYPE_CHECKING:
    from hfplan.ship.box import Box


@dataclass(frozen=True)
class Role:
    """A kind of stack (E3). Its name is also its key in a plan's position."""

    name: str
    limit: int = 1  # at the end of the owner's turn
    craft: Craft | None = None  # how it flies, if it does; only a "rocket" holds loaded fuel
    marks: tuple[str, ...] = ()  # true-or-false keys of its table; a marked stack may be empty

    @property
    def numbered(self) -> bool:
        return self.limit > 1


class ComponentRules:
    cubes: int
    disks: int
    # True only to find where hfplan 0.1.0 left a saved game. See plan/migration.py.
    uncorrected = False

    def __init__(
        self,
        edition: Edition,
        modules: tuple[str, ...],
        house: frozenset[str],
        board: Board,
        catalogue: Catalogue,
    ) -> None:
        self.edition = edition
        self.modules = modules
        self.house = house
        self.board = board
        self.catalogue: Catalogue = catalogue
        self.strip = HF4_STRIP

    def revised(self, revision: Revision) -> bool:
        """Whether the edition has this change of the living rules."""
        return revision in self.edition.revisions

    def use_box(self, box: "Box") -> None:
        """Replace stand-in figures with those in a player's file, before any other use."""
        self.strip = box.strip

    def roles(self) -> list[Role]:
        return []

    @cached_property
    def role_table(self) -> dict[str, Role]:
        return {role.name: role for role in self.roles()}

    def decks(self) -> list[str]:
        return []

    def piles(self) -> list[str]:
        """The patent decks, and any other pile of cards whose order matters."""
        return self.decks()

    @cached_property
    def patents(self) -> dict[str, frozenset[str]]:
        """The patents that belong to each pile."""
        return {name: frozenset(map(patent, self.catalogue.deck(name))) for name in self.piles()}

    def pile_size(self, name: str) -> int:
        """How many of a pile's cards are in the game."""
        return len(self.patents[name])

    def planted_cards(self) -> dict[Card, int]:
        """The cards that setup shuffles into the top of their decks, and how deep each may lie."""
        return {}

    def free_cubes(self, state: State, player: str) -> int:
        raise NotImplementedError

    def shows_fuel(self, stack: Stack) -> bool:
        """Whether a rocket's masses mean anything to the player."""
        return True
