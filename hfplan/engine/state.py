"""The position of a game. Nothing here ever changes: an action makes a new state."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, TypeVar, cast

from hfplan.board.describe import describe
from hfplan.board.model import Board
from hfplan.engine.cards import patent, switched_off
from hfplan.rulebook.seasons import Season, season_of
from hfplan.rulebook.zones import Zone
from hfplan.ship.abilities import Ability
from hfplan.ship.card import Card, Grade
from hfplan.ship.strip import HF4_STRIP, Mass, Strip

if TYPE_CHECKING:
    from hfplan.engine.ruleset import Ruleset

LEO = "leo"  # the space, and the stack fixed there (E4)
ROCKET = "rocket"
OUTPOST = "outpost"

P = TypeVar("P")


@dataclass(frozen=True, slots=True)
class Stack:
    """Cards and tanks on one space (E2)."""

    owner: str
    name: str  # its role, then a number if the role has several: "rocket", "outpost 2"
    at: str
    cards: tuple[Card, ...] = ()
    water: int = 0  # tanks as cargo; at the Bank these are the player's Aqua
    isotope: int = 0
    ballast: int = 0  # mass that the plan does not name, as with a bare thrust triangle
    wet: Mass | None = None  # None with no fuel loaded
    grade: Grade = "water"
    glitched: bool = False
    marks: frozenset[str] = frozenset()  # those of its role's marks that are on
    travelled: tuple[str, ...] = ()  # for each tank that has moved, whose move it was (H1b)
    strip: Strip = field(default=HF4_STRIP, compare=False, repr=False)  # `with_stack` sets it

    @property
    def role(self) -> str:
        return self.name.rstrip("0123456789 ")

    @property
    def mass(self) -> int:
        return sum(card.mass for card in self.cards) + self.water + self.isotope + self.ballast

    @property
    def dry(self) -> int:
        return max(self.mass, 1)  # F2a

    @property
    def wet_mass(self) -> Mass:
        return self.wet or Mass(self.dry)

    @property
    def fuel_steps(self) -> int:
        return self.strip.index(self.wet) - self.strip.index(self.dry) if self.wet else 0

    @property
    def fuel_tanks(self) -> int:
        """The whole tanks in its loaded fuel (G2b)."""
        return int(self.wet_mass) - self.dry

    @property
    def is_empty(self) -> bool:
        return not (self.cards or self.water or self.isotope or self.ballast)

    def card(self, named: Card) -> Card | None:
        """The named card as it lies here, whichever face was named."""
        return next((card for card in self.cards if patent(card) == patent(named)), None)

    def __str__(self) -> str:
        if self.name == LEO:
            return "the LEO stack"
        return f"the {self.name}" if self.name == self.role else self.name


@dataclass(frozen=True, slots=True)
class Player:
    name: str
    crew: Card | None = None
    hand: tuple[Card, ...] = ()
    abilities: tuple[Ability, ...] = ()  # lasting ones, that no card in play shows
    privilege: bool = True  # False where the plan switches it off
    heroism: int = 0  # chits


@dataclass(frozen=True, slots=True)
class Site:
    """The pieces on a site, by owner."""

    claim: str | None = None
    factory: str | None = None
    colony: str | None = None
    busted: bool = False
    visited: bool = False  # a human has been here and gone, which spoils it for glory (L)


@dataclass(frozen=True, slots=True)
class Glory:
    """A glory chit that somebody has taken (L)."""

    owner: str
    carrier: str | None = None  # the patent it rides on; None once banked
    high: bool = False


@dataclass(frozen=True, slots=True)
class Turn:
    """What has happened in the turn under way."""

    operations: tuple[str, ...] = ()  # the verbs that spent one
    used: frozenset[str] = frozenset()  # things allowed once a turn
    consents: frozenset[tuple[str, str]] = frozenset()  # who granted what (N4)


@dataclass(frozen=True)
class State:
    rules: "Ruleset" = field(compare=False, repr=False)
    players: Mapping[str, Player]  # by name, in seating order
    stacks: Mapping[tuple[str, str], Stack]  # by owner and name; each LEO stack is always there
    first: str
    active: str
    year: int = 1
    last_year: int | None = None  # None: the plan runs as long as it likes
    anarchy: bool = False
    sites: Mapping[str, Site] = field(default_factory=dict)  # only those with something on them
    decks: Mapping[str, tuple[Card | None, ...]] = field(default_factory=dict)  # None: unknown
    glory: Mapping[Zone, Glory] = field(default_factory=dict)
    moved: Mapping[str, str] = field(default_factory=dict)  # patent -> who moved it (H1b)
    given: Mapping[str, str] = field(default_factory=dict)  # patent -> who gave it (N2a)
    turn: Turn = Turn()
    parts: Mapping[type, object] = field(default_factory=dict)  # the state that modules add

    @property
    def board(self) -> Board:
        return self.rules.board

    @property
    def season(self) -> Season:
        return season_of(self.year)

    @property
    def player(self) -> Player:
        return self.players[self.active]

    @property
    def order(self) -> tuple[str, ...]:
        """The players, clockwise from the first (D)."""
        names = tuple(self.players)
        first = names.index(self.first)
        return names[first:] + names[:first]

    def site(self, space_id: str) -> Site:
        return self.sites.get(space_id) or Site()

    def stacks_of(self, player: str, at: str | None = None) -> Iterator[Stack]:
        return (s for s in self.stacks.values() if s.owner == player and at in (None, s.at))

    def stacks_at(self, space_id: str) -> Iterator[Stack]:
        return (stack for stack in self.stacks.values() if stack.at == space_id)

    def holder(self, card: Card) -> Stack | None:
        """The stack in which a card lies, preferring the active player's."""
        holders = [stack for stack in self.stacks.values() if stack.card(card)]
        return min(holders, key=lambda stack: stack.owner != self.active, default=None)

    def as_declared(self, stack: Stack) -> tuple[Card, ...]:
        """A stack's cards, with those disabled for this turn switched off (J3)."""
        used = self.turn.used
        return tuple(switched_off(c) if f"disable {patent(c)}" in used else c for c in stack.cards)

    def bank(self, player: str) -> Stack:
        return self.stacks[player, self.rules.bank(self, player)]

    def aqua(self, player: str) -> int:
        return self.bank(player).water

    def owned(self, player: str, piece: str) -> list[str]:
        """The sites of a player's `claim`, `factory` or `colony` pieces."""
        return [space for space, site in self.sites.items() if getattr(site, piece) == player]

    def granted(self, player: str, what: str) -> bool:
        """Whether this player is the active one, or has granted them something this turn."""
        return player == self.active or (player, what) in self.turn.consents

    def place(self, space_id: str) -> str:
        return describe(self.board, space_id)

    def part(self, kind: type[P]) -> P:
        """A module's own state: a frozen dataclass whose defaults are its start."""
        return cast(P, self.parts[kind]) if kind in self.parts else kind()

    def with_part(self, part: object) -> "State":
        others = {kind: old for kind, old in self.parts.items() if kind is not type(part)}
        return replace(self, parts=others if part == type(part)() else {**others, type(part): part})

    def with_player(self, player: Player) -> "State":
        return replace(self, players={**self.players, player.name: player})

    def with_site(self, space_id: str, site: Site) -> "State":
        sites = {**self.sites, space_id: site}
        if site == Site():
            del sites[space_id]
        return replace(self, sites=sites)

    def with_stack(self, stack: Stack) -> "State":
        """The state with this stack put in. An empty one ceases to exist (E2e)."""
        if stack.is_empty and stack.name != LEO and not stack.marks:
            return self.without_stack(stack)
        if stack.strip is not self.rules.strip:
            stack = replace(stack, strip=self.rules.strip)
        if stack.wet is not None and stack.wet <= stack.dry:
            stack = replace(stack, wet=None)
        if stack.wet is None and stack.grade != "water":
            stack = replace(stack, grade="water")  # F4d: an empty strip has no grade of its own
        return replace(self, stacks={**self.stacks, (stack.owner, stack.name): stack})

    def without_stack(self, stack: Stack) -> "State":
        key = (stack.owner, stack.name)
        return replace(self, stacks={k: kept for k, kept in self.stacks.items() if k != key})
