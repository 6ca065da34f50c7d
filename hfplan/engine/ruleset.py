"""What a rulebook must tell the engine: its tables, its figures and its hooks.

`core.Rules` is the HF4 core game. A module or another edition is a package under `modules/` or
`editions/` whose class `Rules` extends it, and `assembly.assemble` stacks the classes that a plan
asks for. So each hook must call `super()`, unless it means to replace what lies beneath.

Hooks that take a state answer a question. Hooks that take a draft make something happen.
"""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

from hfplan.board.model import Board
from hfplan.engine.action import Action, Operation, slots
from hfplan.engine.cards import patent
from hfplan.engine.draft import Draft
from hfplan.engine.move import Flight, Move
from hfplan.engine.state import Stack, State
from hfplan.files.errors import InputError
from hfplan.rulebook.editions import Edition
from hfplan.rulebook.violation import Violation
from hfplan.ship.abilities import Ability
from hfplan.ship.card import Card
from hfplan.ship.catalogue import Catalogue
from hfplan.ship.ship import Craft, Ship
from hfplan.ship.situation import Situation
from hfplan.ship.strip import HF4_STRIP

if TYPE_CHECKING:
    from hfplan.engine.core.events import Event
    from hfplan.files.documents import Table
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


@dataclass(frozen=True)
class Keys:
    """Keys that a module adds to the position, at the top of the file and for each player."""

    # Gets the top table and each player's by name. Raises InputError for what will not do.
    load: Callable[[State, Any, Mapping[str, Any]], State]
    # The same two as plain data, leaving out whatever is at its default.
    save: Callable[[State], tuple[dict[str, Any], Mapping[str, dict[str, Any]]]]
    game: "type[Table] | None" = None
    player: "type[Table] | None" = None


class BadKey(Exception):
    """An error in one of a module's keys, on its way to being given its line."""

    def __init__(self, error: InputError, key: str, player: str | None) -> None:
        self.error, self.key, self.player = error, key, player


@contextmanager
def reading(key: str, player: str | None = None) -> Iterator[None]:
    """For `Keys.load`: an InputError inside is about this key, the game's or a player's."""
    try:
        yield
    except InputError as error:
        raise BadKey(error, key, player) from None


class Points(NamedTuple):
    """A line of a score."""

    label: str
    points: int
    rule: str
    unconfirmed: str | None = None  # the figure that it rests on


class Ruleset:
    """One game's rules, with the board and cards it is played with."""

    # A module's: the edition that it adds to, and the modules that it needs.
    adds_to: ClassVar[str] = "hf4"
    requires: ClassVar[tuple[str, ...]] = ()
    player_counts: ClassVar[range]
    cubes: int
    disks: int
    hand_limit: int  # the most cards with which one may bid
    money: ClassVar[str] = "Aqua"  # "" in a game that has none
    has_seasons: ClassVar[bool] = True  # and so events
    crew_starts_in_leo: ClassVar[bool] = True  # or else in the hand, which is to be in no stack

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

    def unpack(self, box: "Box") -> None:
        """Replace stand-in figures with those in a player's file, before any other use."""
        self.strip = box.strip

    # Wording. Actions speak of HF4's rules, and an edition that reuses them puts that right.

    def cite(self, rule: str) -> str:
        """This rulebook's id for the rule that an action cites."""
        return rule

    def reword(self, text: str) -> str:
        return text

    def restate(self, violation: Violation) -> Violation:
        mend = violation.mend and self.reword(violation.mend)
        return Violation(self.cite(violation.rule), self.reword(violation.message), mend)

    @classmethod
    def needs(cls, chosen: tuple[str, ...]) -> tuple[str, ...]:
        """The modules that this one needs, given all that were chosen."""
        return cls.requires

    # Tables. A later entry replaces an earlier one of the same verb or name.

    def actions(self) -> list[type[Action]]:
        return []

    def roles(self) -> list[Role]:
        return []

    def decks(self) -> list[str]:
        return []

    def piles(self) -> list[str]:
        """The patent decks, and any other pile of cards whose order matters."""
        return self.decks()

    def position_keys(self) -> list[Keys]:
        return []

    @cached_property
    def action_table(self) -> dict[str, type[Action]]:
        return {action.verb: action for action in self.actions()}

    @cached_property
    def verbs(self) -> dict[str, type[Action]]:
        """The action table, with aliases."""
        aliases = {alias: a for a in self.action_table.values() for alias in a.aliases}
        return aliases | self.action_table

    @cached_property
    def keywords(self) -> frozenset[str]:
        return frozenset(slot.keyword for action in self.actions() for slot in slots(action))

    @cached_property
    def patents(self) -> dict[str, frozenset[str]]:
        """Those that are shuffled into each deck."""
        return {name: frozenset(map(patent, self.catalogue.deck(name))) for name in self.piles()}

    @cached_property
    def role_table(self) -> dict[str, Role]:
        return {role.name: role for role in self.roles()}

    # Questions.

    def game_years(self) -> int:
        """The length of a whole game, unless the plan states it."""
        raise NotImplementedError

    def is_over(self, state: State) -> bool:
        return state.last_year is not None and state.year > state.last_year

    def bank(self, state: State, player: str) -> str:
        """The name of the stack that holds the player's Aqua."""
        raise NotImplementedError

    def owner(self, state: State, stack: Stack, card: Card) -> str:
        """Whose a card in this stack is: a passenger is not its host's."""
        return stack.owner

    def is_human(self, state: State, card: Card) -> bool:
        return card.human

    def is_patent(self, state: State, card: Card) -> bool:
        """Whether it can be in a hand, and so be sold, traded or discarded."""
        return not self.is_human(state, card) and card.deck != "bare"

    def may_trade(self, state: State, card: Card) -> bool:
        """Whether a card in a stack can change owners (Nb)."""
        return card.side != "purple"

    def humans_at(self, state: State, space: str) -> set[str]:
        """The players who have a human on this space."""
        raise NotImplementedError

    def privileged(self, state: State, player: str) -> bool:
        """Whether the player's faction privilege is on."""
        return state.players[player].privilege

    def abilities(self, state: State, player: str) -> tuple[Ability, ...]:
        """The abilities that serve the player everywhere."""
        return state.players[player].abilities

    def felonious(self, state: State, space: str) -> bool:
        """Whether the active player has the right to commit a felony on this space."""
        return False

    def unopposed(self, state: State) -> bool:
        """Whether the active player's felonies go ahead although a human objects."""
        return False

    def refuels(self, state: State, space: str) -> int:
        """How many refuels one site refuel operation makes here."""
        return 1

    def glory_homes(self, state: State, player: str) -> set[str]:
        """The spaces at which a glory chit turns high side up (La)."""
        return {state.bank(player).at}

    def may_use(self, state: State, site: str, piece: str) -> bool:
        """Whether the active player may use the `claim` or `factory` on a site."""
        raise NotImplementedError

    def outlets(self, state: State, site: str) -> set[str]:
        """The spaces at which a factory's products and tanks may appear."""
        return {site}

    def free_cubes(self, state: State, player: str) -> int:
        raise NotImplementedError

    def stock_price(self, state: State, spectral: str) -> int:
        raise NotImplementedError

    def bidding_bar(self, state: State, player: str, lot: Card) -> Violation | None:
        """Why a player may not bid for a card, if there is a reason."""
        return None

    def sheltered(self, state: State, stack: Stack, event: str) -> bool:
        """Whether a stack is safe from a `glitch`, `pad explosion` or `flare`."""
        return False

    def exposed_to_flares(self, state: State, stack: Stack) -> tuple[Card, ...]:
        """The cards that a flare can reach in a stack that has no shelter."""
        raise NotImplementedError

    def situation(self, state: State, stack: Stack) -> Situation:
        """What a move by this stack depends on."""
        raise NotImplementedError

    def fly(
        self, state: State, ship: Ship, move: Move, situation: Situation
    ) -> Flight | list[Violation]:
        raise NotImplementedError

    def score(self, state: State, player: str) -> Iterator[Points]:
        yield from ()

    @property
    def tie_breaker(self) -> str:
        """What `tie_break` counts."""
        return f"the most {self.money}"

    def tie_break(self, state: State, player: str) -> tuple[int, ...]:
        return ()

    def shows_fuel(self, stack: Stack) -> bool:
        """Whether a rocket's masses mean anything to the player."""
        return True

    def holdings(self, state: State, player: str) -> Iterator[str]:
        """Sentences on what a player has besides stacks and pieces on sites."""
        yield from ()

    def remarks(self, state: State, player: str) -> Iterator[str]:
        """Sentences for the foot of a player's score."""
        yield from ()

    def score_data(self, state: State, player: str) -> dict[str, Any]:
        """Further keys for a player's score in JSON."""
        return {}

    # Procedures and reactions.

    def set_up(self, draft: Draft) -> None:
        """Turn seated players with their crews into the opening position."""

    def vet(self, draft: Draft) -> None:
        """Refuse a starting position that no legal play leads to, and settle what is due in it."""

    def before(self, draft: Draft, action: Action) -> None:
        """Before any action: the place to forbid one."""
        if isinstance(action, Operation) and not action.is_free(draft.state):
            self.spend_operation(draft, action)

    def after(self, draft: Draft, action: Action) -> None:
        """After any action: the place for what happens by itself."""

    def spend_operation(self, draft: Draft, action: Operation) -> None:
        """Use the turn's operation, or whatever stands in for it."""

    def check_stack(self, draft: Draft, before: Stack, after: Stack) -> None:
        """Cargo has been added to a stack: the place for load limits."""

    def send_home(self, draft: Draft, owner: str, card: Card) -> None:
        """Put a decommissioned card where such a card goes."""

    def card_lost(self, draft: Draft, stack: Stack, card: Card, by_choice: bool) -> None:
        """A card has been decommissioned from this stack, which is given as it was before."""

    def murdered(self, draft: Draft, owner: str, card: Card) -> None:
        """A human has been decommissioned by a felony, and sent home."""

    def flare_strikes(self, draft: Draft, stack: Stack, cards: list[Card]) -> None:
        """These cards have failed a flare's roll."""

    def pad_exploded(self, draft: Draft, player: str, card: Card) -> None:
        """A player has lost this card to a pad explosion."""

    def flown(self, draft: Draft, stack: Stack, flight: Flight) -> None:
        """A stack, given as it was before, has moved."""

    def claim_placed(self, draft: Draft, site: str) -> None:
        """The active player has claimed a site, other than by a claim jump."""

    def factory_built(self, draft: Draft, site: str, spent: tuple[Card, ...]) -> None:
        """The active player has industrialized a site with these cards."""

    def colony_founded(self, draft: Draft, site: str, settler: Card) -> None:
        """The active player has founded a colony."""

    def turn_starts(self, draft: Draft) -> None:
        """The active player is about to play."""

    def turn_ends(self, draft: Draft) -> None:
        """The active player has finished."""

    def event(self, draft: Draft, event: "Event") -> None:
        """Resolve an event roll."""

    def year_ends(self, draft: Draft) -> None:
        """Everyone has played and any event is over; the year is still the old one."""
