"""A game's ship and situation, as every question takes them, with options laid over."""

import os
from dataclasses import dataclass, replace
from typing import Any, Protocol

from hfplan.engine.cards import card_words, patent
from hfplan.engine.core.stacks import find_stack
from hfplan.engine.draft import Draft, Impossible
from hfplan.engine.state import LEO, ROCKET, Stack, State
from hfplan.engine.words import STACK
from hfplan.files.errors import InputError
from hfplan.files.names import fold
from hfplan.planning.plans.replay import flying_ship
from hfplan.rulebook.editions import find_edition
from hfplan.ship.catalogue import Catalogue
from hfplan.ship.edition_cards import stand_in_notes, without_cube
from hfplan.ship.loading import LoadedShip, ShipSpec, load_ship
from hfplan.ship.notes import notes
from hfplan.ship.ship import Ship
from hfplan.ship.situation import Situation
from hfplan.ship.strip import show_mass

_Path = str | os.PathLike[str] | None
_OF_THE_SHIP = {"thrusters", "dry", "cargo", "wet", "tanks", "grade", "craft", "glitched", "box"}


class Game(Protocol):
    """What the planners need of a game: its position, and the files that it is played with."""

    @property
    def path(self) -> str: ...

    @property
    def state(self) -> State: ...

    @property
    def map(self) -> str | None: ...

    @property
    def card_files(self) -> tuple[str, ...]: ...

    @property
    def box(self) -> str | None: ...


@dataclass(frozen=True)
class Position:
    """A game that is only a state, with no files."""

    state: State
    path: str = ""
    map: str | None = None
    card_files: tuple[str, ...] = ()
    box: str | None = None


@dataclass(frozen=True)
class StackView:
    """A game from the point of view of one stack."""

    game: Game
    stack: Stack
    ship: Ship | None

    @property
    def place(self) -> str:
        return self.stack.at

    @property
    def year(self) -> int:
        """The year of its next move. It has one a turn (D1a, H1b), and none after a scoop."""
        state, stack = self.game.state, self.stack
        if stack.owner != state.active:
            return state.year + (state.order.index(stack.owner) < state.order.index(state.active))
        scooped = f"scoop {stack.name}" in state.turn.used
        too_late = state.turn.operations and state.rules.edition.moves_first
        return state.year + bool(self.has_moved or scooped or too_late)

    @property
    def has_moved(self) -> bool:
        """Whether it has moved in this turn, by itself or as another's cargo."""
        state, stack = self.game.state, self.stack
        carried = stack.travelled or any(patent(card) in state.moved for card in stack.cards)
        return bool(carried) or f"move {stack.name}" in state.turn.used

    def situation(self, *, anarchy: bool = False) -> Situation:
        state = self.game.state
        state = replace(state, active=self.stack.owner, anarchy=state.anarchy or anarchy)
        situation, crew = state.rules.situation(state, self.stack), state.player.crew
        # The engine counts the player's privilege among the abilities, and no passenger's (N3d).
        passengers = any(card.deck == "crew" and card != crew for card in self.stack.cards)
        privileged = state.rules.privileged(state, state.active) and not passengers
        busted = frozenset(site for site, pieces in state.sites.items() if pieces.busted)
        aqua = state.aqua(state.active)
        situation = replace(situation, busted=busted, free_claims=state.rules.free_claims)
        return replace(situation, crew_privilege=privileged, aqua=aqua)

    def load(
        self, spec: ShipSpec, path: _Path = None, board: _Path = None, *, finds_fuel: bool = False
    ) -> LoadedShip[Ship | None]:
        """As `load_ship`, with the game beneath the options."""
        game, rules = self.game, self.game.state.rules
        ship, situation = self.ship, self.situation(anarchy=spec.anarchy)
        said = _notes(ship, situation, rules.catalogue) if ship else ()
        own = LoadedShip(
            rules.board, ship, situation, rules.catalogue, said, True, game.map, game.card_files
        )
        if not (path or board or _given(spec)):
            return own
        another = bool(path or spec.cards) or ship is None
        if ship and not another:
            spec = replace(spec, craft=None) if fold(spec.craft or "") == fold(ship.craft) else spec
            changed = _given(spec).keys() & _OF_THE_SHIP or (game.box and spec.rules)
            spec = _laid_over(ship, spec) if changed else spec
        edition = find_edition(spec.rules) if spec.rules else rules.edition
        spec = replace(
            spec,
            rules=edition.name,
            box=spec.box or (game.box if edition == rules.edition else None),
            card_files=(*game.card_files, *spec.card_files),
        )
        asked = load_ship(spec, path, board or game.map, finds_fuel=finds_fuel)
        if asked.ship is None:
            asked = replace(asked, ship=ship, fuel_given=True)
        both, crew = _joined(situation, asked.situation), game.state.players[self.stack.owner].crew
        if crew and asked.ship and any(c.deck == "crew" and c != crew for c in asked.ship.cards):
            both = replace(both, crew_privilege=False)
        if asked.ship:
            of_the_options = set(_notes(asked.ship, asked.situation, asked.catalogue))
            assumed = [note for note in asked.notes if another and note not in of_the_options]
            said = (*assumed, *_notes(asked.ship, both, asked.catalogue))
        return replace(asked, situation=both, notes=said)


def find_view(game: Game, name: str | None = None, craft: str | None = None) -> StackView:
    """The named stack; or else the active player's of this craft, their rocket or LEO's cards."""
    state = game.state
    stack = _named(state, name) if name else _usual(state, craft)
    if stack.name == LEO:  # its cards would become the rocket (E5), and its water is the Bank
        stack = Stack(stack.owner, ROCKET, LEO, stack.cards)
    ship = None if stack.is_empty else flying_ship(state, stack)
    return StackView(game, stack, ship)


def _named(state: State, name: str) -> Stack:
    try:
        return find_stack(Draft(state), STACK.read(name, state))
    except Impossible:
        raise InputError(f"this game has no {name}", mend="Name a stack that is in play.") from None


def _usual(state: State, craft: str | None) -> Stack:
    roles = state.rules.role_table
    flying = [stack for stack in state.stacks_of(state.active) if roles[stack.role].craft]

    def later(stack: Stack) -> tuple[bool, bool]:
        return fold(roles[stack.role].craft or "") != fold(craft or ""), stack.name != ROCKET

    return min(flying, key=later, default=state.stacks[state.active, LEO])


def _notes(ship: Ship, situation: Situation, catalogue: Catalogue) -> tuple[str, ...]:
    return (*notes(ship, situation), *stand_in_notes(ship, catalogue, situation.box))


def _given(spec: ShipSpec) -> dict[str, Any]:
    blank = vars(ShipSpec())
    return {key: value for key, value in vars(spec).items() if value not in (blank[key], [])}


def _laid_over(ship: Ship, spec: ShipSpec) -> ShipSpec:
    """The ship in a player's words, under the options. Bare figures replace its cards."""
    own = ShipSpec(
        cards=() if spec.thrusters else list(map(card_words, without_cube(ship.cards))),
        wet=show_mass(ship.wet) if spec.tanks is None and ship.craft == "rocket" else None,
        grade=ship.grade if ship.fuel_steps and not spec.thrusters else None,
        craft=None if spec.thrusters else ship.craft,
        glitched=ship.glitched,
    )
    laid = replace(own, **_given(spec))
    if spec.dry is not None:
        return laid
    dry = ship.mass + (spec.cargo or 0)
    if spec.cargo and spec.wet is None and laid.wet:  # the wet chit follows the dry one (F2b)
        laid = replace(laid, wet=show_mass(ship.carrying(ship.cards, spec.cargo).wet))
    return replace(laid, dry=dry, cargo=None)


def _joined(own: Situation, asked: Situation) -> Situation:
    return replace(
        own,
        abilities=tuple(dict.fromkeys((*own.abilities, *asked.abilities))),
        crew_privilege=own.crew_privilege and asked.crew_privilege,
        factories={**own.factories, **asked.factories},
        claims=own.claims | asked.claims,
        edition=asked.edition,
        box=asked.box,
        house=own.house | asked.house,
    )
