"""The position apart from the ship's place and fuel, and what the engine says actions do to it."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from math import log2
from typing import Any

from hfplan.engine.action import Action
from hfplan.engine.core.calendar import change_season
from hfplan.engine.core.humans import bank_glory
from hfplan.engine.draft import Draft
from hfplan.engine.modules.module_1 import cubes
from hfplan.engine.state import LEO, ROCKET, Site, Stack, State, Turn
from hfplan.engine.step import attempt
from hfplan.files.errors import InputError
from hfplan.planning.missions.solver.strip_index import StripIndex, index_of
from hfplan.planning.plans.replay import flying_ship, lenders, stack_of
from hfplan.rulebook.seasons import years_of
from hfplan.rulebook.terms import capitalized
from hfplan.rulebook.violation import Violation
from hfplan.search.problem import HALVING
from hfplan.ship.active_abilities import active_abilities
from hfplan.ship.card import Grade
from hfplan.ship.ship import Ship
from hfplan.ship.situation import Situation

PLENTY = 10_000  # Aqua in the Bank of every mission state; the labels keep the account

# What a turn allows once, as the bits of a number.
MOVE, OPERATION, CREW_DIRT, MOONCABLE, PROFESSION = ONCE_A_TURN = (1, 2, 4, 8, 16)
_MARKS = {"crew": CREW_DIRT, "mooncable": MOONCABLE, "profession": PROFESSION}  # by first word


@dataclass(frozen=True, eq=False)
class MissionState:
    """Get one from `MissionStates`, so that equal ones are one object."""

    game: State  # without the spacecraft, at the start of a turn
    craft: Stack  # with no fuel, and in LEO wherever it really is
    grade: Grade
    tried: dict[object, "Transition | list[Violation]"] = field(default_factory=dict)

    def at(self, place: str) -> State:
        """The position with the spacecraft at this place."""
        return self.settled(self.game.with_stack(replace(self.craft, at=place)))

    def settled(self, game: State) -> State:
        """The position once a cube that stands on its owner's claim is a factory there (1B6c)."""
        if not self.is_cube:
            return game
        cubes.settle(draft := Draft(game))
        return draft.state

    @cached_property
    def is_cube(self) -> bool:
        """Whether the spacecraft is a mobile factory, as a promoted freighter is (1B6)."""
        promoted = any((c.deck, c.side) == (cubes.FREIGHTER, "purple") for c in self.craft.cards)
        return promoted and self.craft.role in (cubes.FREIGHTER, cubes.MOBILE)

    def stack(self, name: str) -> Stack | None:
        """One of the player's other stacks."""
        return self.game.stacks.get((self.game.active, name))

    @cached_property
    def strip(self) -> StripIndex:
        return index_of(self.game.rules.strip)

    @cached_property
    def empty(self) -> int:
        """The position of the dry chit."""
        return self.strip.position(self.craft.dry)

    @cached_property
    def ship(self) -> Ship:
        craft = self.craft if self.craft.name else replace(self.craft, name=ROCKET)
        return replace(flying_ship(self.game, craft), grade=self.grade)

    @cached_property
    def situation(self) -> Situation:
        return self.game.rules.situation(self.at(LEO), self.craft)

    @cached_property
    def is_perishable(self) -> bool:
        """Whether the end of season yellow would destroy something on a sungrazer."""
        return _after_yellow(self.game) != self.game


@dataclass(frozen=True)
class Transition:
    """What some actions do to a ship with an empty strip."""

    game: State
    craft: Stack
    used: int  # of what a turn allows once
    odds: Fraction
    aqua: int  # spent

    @property
    def risk(self) -> int:
        return risk_of(self.odds)


def used_in(turn: Turn) -> int:
    """What a turn has used of the things that it allows once, other than its move."""
    marks = {_MARKS.get(mark.partition(" ")[0], 0) for mark in turn.used}
    return sum(marks) | (OPERATION if turn.operations else 0)


def risk_of(odds: Fraction) -> int:
    """The odds in the search's units."""
    return round(-log2(odds) * HALVING)


def without_visits(game: State) -> State:
    """The position without its record of landings, which only glory depends on."""
    if not any(site.visited for site in game.sites.values()):
        return game
    sites = {at: replace(site, visited=False) for at, site in game.sites.items()}
    return replace(game, sites={at: site for at, site in sites.items() if site != Site()})


def boost_price(game: State, boost: Action) -> int:
    """Launch Fees come afterwards and cannot pay for a boost, so it is priced with no privilege."""
    plain = game.with_player(replace(game.player, privilege=False, abilities=()))
    return plain.aqua(plain.active) - attempt(plain, boost).state.aqua(plain.active)


def _lifted(game: State, name: str) -> tuple[State, str]:
    """The position with the spacecraft free to fly, and its name: "" if it never can again."""
    craft, me = stack_of(game, name), game.active
    site = game.part(cubes.Fleet).factory.get(me) if name == cubes.FREIGHTER else None
    if craft.marks or (site and game.site(site).colony):  # anchored, or under a dome (1B6d)
        return game, ""
    if site:
        cubes.note_fleet(draft := Draft(game), "factory", me, None)
        draft.change_site(site, factory=None)
        return draft.state, name
    return game, name


def _after_yellow(game: State) -> State:
    change_season(draft := Draft(replace(game, year=years_of("yellow")[-1])))
    return replace(draft.state, year=game.year)


class MissionStates:
    def __init__(self, start: State) -> None:
        self._turn = Turn(consents=frozenset((player, "factory") for player in lenders(start)))
        self._known: dict[object, list[MissionState]] = {}
        self._derived: dict[object, MissionState] = {}

    def first(self, start: State, name: str, grade: Grade) -> MissionState:
        """Anarchy ends on the way, so neither its felonies nor the privilege are counted on."""
        for stack in start.stacks.values():
            start = start.with_stack(replace(stack, travelled=()))
        if start.anarchy:
            start = start.with_player(replace(start.player, privilege=False))
        return self.of(replace(start, anarchy=False, moved={}), name, grade)

    def of(self, game: State, name: str, grade: Grade) -> MissionState:
        """The state of a game in which the stack of this name flies."""
        game, name = _lifted(game, name)
        craft, bank = stack_of(game, name), replace(game.bank(game.active), water=PLENTY)
        game = replace(game.without_stack(craft).with_stack(bank), turn=self._turn)
        craft, player = replace(craft, at=LEO, wet=None, grade="water"), game.player
        pieces = frozenset((*game.stacks.values(), *game.sites.items(), *game.glory.items()))
        key = (pieces, frozenset(player.hand), player.abilities, craft, grade)
        alike = self._known.setdefault(key, [])  # the modules' parts have no hash
        for known in alike:
            if known.game.parts == game.parts:
                return known
        alike.append(MissionState(game, craft, grade))
        return alike[-1]

    def after_yellow(self, state: MissionState) -> MissionState:
        """The state once a season yellow has ended, with the spacecraft in a safe place."""
        if state.is_perishable and state not in self._derived:
            game = _after_yellow(state.at(LEO))
            self._derived[state] = self.of(game, state.craft.name, state.grade)
        return self._derived.get(state, state)

    def with_tanks(self, state: MissionState, name: str, place: str, tanks: int) -> MissionState:
        """The state with so many tanks of the ship's grade added to another stack."""
        key = (state, name, place, tanks)
        if key not in self._derived:
            stack = state.stack(name) or Stack(state.game.active, name, place)
            more: dict[str, Any] = {state.grade: getattr(stack, state.grade) + tanks}
            game = state.at(place).with_stack(replace(stack, **more))
            self._derived[key] = self.of(game, state.craft.name, state.grade)
        return self._derived[key]

    def with_fuel(self, state: MissionState, last: MissionState, wet: int) -> MissionState:
        """The state with the fuel of the spacecraft that flew last still aboard it."""
        if not (stack := state.stack(last.craft.name)) or stack.cards != last.craft.cards:
            return state
        fuelled = replace(stack, wet=state.strip.strip.positions[wet], grade=last.grade)
        return self.of(state.at(LEO).with_stack(fuelled), state.craft.name, state.grade)

    def with_visits(self, state: MissionState, sites: frozenset[str]) -> MissionState:
        """The state once a human has left these sites, which spoils them for glory (L)."""
        if (state, sites) not in self._derived:
            game = state.at(LEO)
            for site in sites:
                game = game.with_site(site, replace(game.site(site), visited=True))
            self._derived[state, sites] = self.of(game, state.craft.name, state.grade)
        return self._derived[state, sites]

    def finao_prices(self) -> set[int]:
        """The price of FINAO in each state so far."""
        states = (state for alike in self._known.values() for state in alike)
        flying = {(state.craft.cards, state.game.player.abilities): state for state in states}
        return {active_abilities(s.craft.cards, s.situation).finao_price for s in flying.values()}


def transition(
    state: MissionState, place: str, actions: Sequence[Action], used: frozenset[str] = frozenset()
) -> Transition | list[Violation]:
    """What these actions do in a turn that has `used` so much, or the rules that they break."""
    key = (place, used, *actions)
    if key not in state.tried:
        state.tried[key] = _play(state, place, actions, used)
    return state.tried[key]


def _play(
    state: MissionState, place: str, actions: Sequence[Action], used: frozenset[str]
) -> Transition | list[Violation]:
    game, odds = state.at(place), Fraction(1)
    if used:
        game = replace(game, turn=replace(game.turn, used=used))
    if game.glory:  # the move that brought the ship here would have done this
        bank_glory(draft := Draft(game))
        game = draft.state
    for action in actions:
        try:
            outcome = attempt(game, action)
        except InputError as unclear:
            return [Violation("D", capitalized(unclear.cause), unclear.mend)]
        if outcome.violations:
            return list(outcome.violations)
        game, odds = outcome.state, odds * outcome.odds
    if not odds:
        return [game.rules.edition.restate(Violation("I6", "No die would succeed"))]
    name, site = state.craft.name, game.site(place)
    became_factory = site.factory and not (state.game.site(place).factory or site.colony)
    if state.craft.role == cubes.MOBILE and became_factory:  # it may lift off again
        game = game.with_site(place, replace(site, factory=None))
        game = game.with_stack(replace(state.craft, at=place))
    spent = PLENTY - game.aqua(game.active)
    return Transition(game, stack_of(game, name), used_in(game.turn), odds, spent)
