"""The kinds of requirement that Futures have. Each judges a position and says what it lacks."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from hfplan.board.model import Space
from hfplan.engine.isru import adjacent
from hfplan.engine.modules._shared import bernals
from hfplan.engine.modules._shared.hooks import cards_in_play
from hfplan.engine.modules.module_0.assembly import Assembly, lawless
from hfplan.engine.modules.module_1 import cubes, elevators
from hfplan.engine.modules.module_1.isotope import isotope_tanks
from hfplan.engine.modules.module_2.colonists import COLONIST, Colonization
from hfplan.engine.state import Stack, State
from hfplan.files.names import counted


class Where(NamedTuple):
    """A named set of the map's spaces."""

    words: str  # to follow "on" or "at"
    fits: Callable[[Space], bool]
    named: bool = False  # so that manifest destiny applies (1D1c)

    def spaces(self, state: State) -> list[str]:
        return [space.id for space in state.board if self.fits(space)]


class Progress(NamedTuple):
    met: bool
    progress: str = ""  # how far along the player is
    serving: Sequence[str] = ()  # the places that would serve
    spaces: Sequence[str] = ()  # where it is met, if it is met somewhere in particular


class Need:
    where: Where | None = None
    attended = False  # whether the human and the Future's card must be where it is met (1D1a)

    def words(self) -> str:
        raise NotImplementedError

    def judge(self, state: State, player: str) -> Progress:
        raise NotImplementedError


def _so_many(
    have: int, want: int, serving: Sequence[str] = (), spaces: Sequence[str] = ()
) -> Progress:
    return Progress(have >= want, f"{have} of {want}" if want > 1 else "", serving, spaces)


def _attainable(state: State, player: str, sites: list[str]) -> list[str]:
    """These sites, without those that are busted or under an opponent's factory."""
    pieces = {site: state.site(site) for site in sites}
    return [s for s, on in pieces.items() if not on.busted and on.factory in (None, player)]


@dataclass(frozen=True)
class Pieces(Need):
    """The need for claims, factories or colonies on certain sites."""

    number: int
    piece: str
    where: Where
    anyones: bool = False
    attended: bool = False

    def words(self) -> str:
        plural = f"{self.piece[:-1]}ies" if self.piece.endswith("y") else None
        pieces = counted(self.number, self.piece, plural) if self.number > 1 else f"a {self.piece}"
        owner = "any player" if self.anyones else "yours"
        return f"{pieces} of {owner} on {self.where.words}"

    def held(self, state: State, player: str) -> list[str]:
        owners = list(state.players) if self.anyones else [player]
        sites = (site for owner in owners for site in state.owned(owner, self.piece))
        return [site for site in sites if self.where.fits(state.board[site])]

    def judge(self, state: State, player: str) -> Progress:
        held = self.held(state, player)
        others = [site for site in self.where.spaces(state) if site not in held]
        return _so_many(len(held), self.number, _attainable(state, player, others), held)


@dataclass(frozen=True)
class Lab(Need):
    """The need for a promoted, anchored Bernal, perhaps with a certain dirtside."""

    where: Where | None = None
    attended: bool = False

    def words(self) -> str:
        dirtside = f" with a dirtside on {self.where.words}" if self.where else ""
        return f"a promoted, anchored Bernal{dirtside}"

    def judge(self, state: State, player: str) -> Progress:
        sites = self.where.spaces(state) if self.where else []
        fitting = [
            stack
            for stack in bernals.anchored(state, player)
            if not self.where or set(bernals.dirtsides(state, stack.at)) & set(sites)
        ]
        labs = [stack.at for stack in fitting if bernals.is_lab(stack)]
        progress = f"the one at {state.place(fitting[0].at)} is not promoted" if fitting else ""
        serving = [s for s in sites if state.board[s].body != "Luna" and not state.site(s).busted]
        return Progress(bool(labs), progress, serving, labs)


class PromotedBernal(Need):
    """The need for a promoted Bernal, anchored or not."""

    attended = True

    def words(self) -> str:
        return "a promoted Bernal"

    def judge(self, state: State, player: str) -> Progress:
        own = cards_in_play(state, player, bernals.BERNAL)
        spaces = [stack.at for stack, card in own if card.side == "purple"]
        return Progress(bool(spaces), spaces=spaces)


def _rich_anchorages(state: State, hydration: int) -> list[str]:
    """Where a Bernal could have this hydration, if every site below it had a factory."""
    board = state.board
    near = {space for site in board.sites for space in adjacent(board, site.id)}
    return [
        space.id
        for space in board
        if space.id in near and bernals.is_anchorage(space)
        if sum(board[site].hydration for site in bernals.sites_below(board, space.id)) >= hydration
    ]


@dataclass(frozen=True)
class Hydration(Need):
    least: int

    def words(self) -> str:
        return f"one anchored Bernal with dirtside hydration {self.least} or more"

    def judge(self, state: State, player: str) -> Progress:
        own = {
            stack.at: bernals.hydration(state, stack) for stack in bernals.anchored(state, player)
        }
        enough = [space for space in own if own[space] >= self.least]
        serving = [] if enough else _rich_anchorages(state, self.least)
        return _so_many(max(own.values(), default=0), self.least, serving, enough)


@dataclass(frozen=True)
class Colonists(Need):
    """The need for two promoted colonists together, at a place that another need gives."""

    at: Need
    human: bool = False

    def words(self) -> str:
        return f"2 promoted {'human ' if self.human else ''}colonists at {self.at.words()}"

    def judge(self, state: State, player: str) -> Progress:
        place = self.at.judge(state, player)
        promoted = [
            stack.at
            for stack, card in cards_in_play(state, player, COLONIST)
            if card.side == "purple" and (state.rules.is_human(state, card) or not self.human)
        ]
        most = max(map(promoted.count, place.spaces), default=0)
        return _so_many(most, 2, place.spaces or place.serving)


@dataclass(frozen=True)
class Dirtside(Need):
    where: Where

    def words(self) -> str:
        return f"a dirtside on {self.where.words}"

    def judge(self, state: State, player: str) -> Progress:
        sites = self.where.spaces(state)
        below = [site for site in sites if state.site(site).factory and bernals.above(state, site)]
        return Progress(bool(below), "", sites, below)


@dataclass(frozen=True)
class Present(Need):
    """The need for a stack that holds certain things, at a certain place."""

    what: str
    holds: Callable[[Stack], bool]
    where: Where
    industrialized: bool = False
    attended: bool = True

    def words(self) -> str:
        factory = "a factory of yours on " if self.industrialized else ""
        return f"{self.what} at {factory}{self.where.words}"

    def judge(self, state: State, player: str) -> Progress:
        places = self.where.spaces(state)
        spaces = [
            stack.at
            for stack in state.stacks_of(player)
            if stack.at in places and self.holds(stack)
            if not self.industrialized or state.site(stack.at).factory == player
        ]
        return Progress(bool(spaces), "", _attainable(state, player, places), spaces)


def ten_isotope_tanks(stack: Stack) -> bool:
    return stack.isotope >= 10


def ten_isotope_fuel(stack: Stack) -> bool:
    return isotope_tanks(stack) >= 10


def starship_complement(stack: Stack) -> bool:
    """Whether a stack has what a starship must carry, a mobile factory included (1B6)."""
    promoted: list[str] = [card.deck for card in stack.cards if card.side == "purple"]
    return promoted.count(COLONIST) >= 2 and cubes.FREIGHTER in promoted


def mobile_factory(stack: Stack) -> bool:
    """Whether a stack holds the promoted freighter or one of its cubes (1B6)."""
    return any((card.deck, card.side) == (cubes.FREIGHTER, "purple") for card in stack.cards)


def promoted_freighter(stack: Stack) -> bool:
    card = cubes.freighter_in(stack)
    return card is not None and card.side == "purple"


@dataclass(frozen=True)
class Cables(Need):
    """The need for three space elevators, or three of the player's factories on them."""

    factories: bool = False

    def words(self) -> str:
        if self.factories:
            return "3 factories of yours on space elevators"
        return "3 space elevators, built by anyone"

    def judge(self, state: State, player: str) -> Progress:
        built = elevators.standing(state)
        if not self.factories:
            return _so_many(len(built), 3, [c[0] for c in state.board.elevators if c not in built])
        own = [s for s in elevators.connected_factories(state) if state.site(s).factory == player]
        ends = dict.fromkeys(end for cable in state.board.elevators for end in cable)
        sites = [end for end in ends if end and state.board[end].is_site and end not in own]
        return _so_many(len(own), 3, sites)


@dataclass(frozen=True)
class Fact(Need):
    """The need for something to be true of the game as a whole."""

    text: str
    holds: Callable[[State, str], bool]

    def words(self) -> str:
        return self.text

    def judge(self, state: State, player: str) -> Progress:
        return Progress(self.holds(state, player))


def authority_rules(state: State, player: str) -> bool:
    return state.part(Assembly).law == "authority" and not lawless(state)


def robots_in_bondage(state: State, player: str) -> bool:
    return not state.part(Colonization).emancipated
