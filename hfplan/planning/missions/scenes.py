"""The position apart from the ship's place and fuel, and what the engine says actions do to it."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from math import log2
from typing import Any

from hfplan.engine.action import Action, parse_action
from hfplan.engine.core.stacks import as_ship
from hfplan.engine.state import LEO, Site, Stack, State, Turn
from hfplan.engine.step import attempt
from hfplan.planning.missions import labels
from hfplan.planning.missions.gauge import Gauge, gauge_of
from hfplan.planning.missions.opening import LENDER, ME
from hfplan.planning.missions.products import products_in
from hfplan.rulebook.violation import Violation
from hfplan.search.problem import HALVING
from hfplan.ship.active_abilities import active_abilities
from hfplan.ship.card import Grade
from hfplan.ship.edition_cards import with_cube
from hfplan.ship.ship import Ship
from hfplan.ship.situation import Situation

PLENTY = 10_000  # Aqua in a scene's Bank; the planner keeps the account
_MARKS = {"crew dirt": labels.CREW_DIRT, "mooncable": labels.MOONCABLE}


@dataclass(frozen=True, eq=False)
class Scene:
    """Get one from `Scenes`, so that equal scenes are one object."""

    state: State  # without the spacecraft
    craft: Stack  # with no fuel, and in LEO wherever it really is
    grade: Grade
    tried: dict[object, "Effect | list[Violation]"] = field(default_factory=dict)

    def at(self, place: str) -> State:
        return self.state.with_stack(replace(self.craft, at=place))

    @cached_property
    def gauge(self) -> Gauge:
        return gauge_of(self.state.rules.strip)

    @cached_property
    def empty(self) -> int:
        return self.gauge.notch(self.craft.dry)

    @cached_property
    def ship(self) -> Ship:
        ship = replace(as_ship(self.state, self.craft), grade=self.grade)
        return with_cube(ship, self.state.rules.edition)

    @cached_property
    def situation(self) -> Situation:
        return self.state.rules.situation(self.at(LEO), self.craft)


@dataclass(frozen=True)
class Effect:
    """What some actions do to a ship with an empty strip."""

    state: State
    craft: Stack
    used: int  # of what a turn allows once
    odds: Fraction
    aqua: int  # spent

    @property
    def risk(self) -> int:
        return risk_of(self.odds)


def craft_in(state: State, name: str) -> Stack:
    """An empty stack if nothing is left of it."""
    return state.stacks.get((ME, name)) or Stack(ME, name, LEO)


def used_in(turn: Turn) -> int:
    """Of what a turn allows once, its move apart."""
    used = sum(_MARKS.get(mark, 0) for mark in turn.used)
    return used | labels.OPERATION * bool(turn.operations)


def risk_of(odds: Fraction) -> int:
    """In the search's units."""
    return round(-log2(odds) * HALVING)


class Scenes:
    def __init__(self, start: State) -> None:
        self._start = start
        self._known: dict[object, Scene] = {}
        self._parked: dict[object, Scene] = {}
        self._actions: dict[str, Action] = {}

    def of(self, state: State, name: str, grade: Grade) -> Scene:
        """`name` is that of the stack that flies."""
        craft = craft_in(state, name)
        lent = frozenset({(LENDER, "factory")} if LENDER in state.players else ())
        sites = {at: replace(site, visited=False) for at, site in state.sites.items()}
        state = replace(
            state.without_stack(craft).with_stack(replace(state.bank(ME), water=PLENTY)),
            sites={at: site for at, site in sites.items() if site != Site()},
            turn=Turn(consents=lent),
        )
        craft = replace(craft, at=LEO, wet=None, grade="water")
        pieces = frozenset(state.stacks.values()), frozenset(state.sites.items())
        key = (*pieces, frozenset(products_in(state).items()), state.player.abilities, craft, grade)
        if key not in self._known:
            self._known[key] = Scene(state, craft, grade)
        return self._known[key]

    def after(self, effect: Effect, grade: Grade) -> Scene:
        return self.of(effect.state, effect.craft.name, grade)

    def with_tanks(self, scene: Scene, name: str, place: str, tanks: int) -> Scene:
        """With so many tanks of the ship's grade added to a stack."""
        key = (scene, name, place, tanks)
        if key not in self._parked:
            stack = scene.state.stacks.get((ME, name)) or Stack(ME, name, place)
            more: dict[str, Any] = {scene.grade: getattr(stack, scene.grade) + tanks}
            state = scene.at(place).with_stack(replace(stack, **more))
            self._parked[key] = self.of(state, scene.craft.name, scene.grade)
        return self._parked[key]

    def finao_prices(self) -> set[int]:
        flying = {(s.craft.cards, s.state.player.abilities): s for s in self._known.values()}
        return {active_abilities(s.craft.cards, s.situation).finao_price for s in flying.values()}

    def action(self, line: str) -> Action:
        if line not in self._actions:
            self._actions[line] = parse_action(line, self._start)
        return self._actions[line]

    def effect(self, scene: Scene, place: str, lines: Sequence[str]) -> Effect | list[Violation]:
        """Of actions at the start of a turn, or the rules that they break."""
        key = (place, *lines)
        if key not in scene.tried:
            scene.tried[key] = self.play(scene.at(place), scene.craft.name, lines)
        return scene.tried[key]

    def play(self, state: State, name: str, lines: Sequence[str]) -> Effect | list[Violation]:
        odds = Fraction(1)
        for line in lines:
            outcome = attempt(state, self.action(line))
            if outcome.violations:
                return list(outcome.violations)
            state, odds = outcome.state, odds * outcome.odds
        if not odds:
            return [state.rules.restate(Violation("I6", "No die would succeed"))]
        craft, used = craft_in(state, name), used_in(state.turn)
        return Effect(state, craft, used, odds, PLENTY - state.aqua(ME))
