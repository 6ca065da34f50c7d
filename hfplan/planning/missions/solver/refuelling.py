"""Taking on fuel: what the engine says each place offers, and every amount worth taking."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from hfplan.engine.action import Action
from hfplan.engine.core.moving import activation_mark
from hfplan.engine.core.stacks import burns_only_isotope, mixed
from hfplan.engine.move import Die
from hfplan.engine.state import LEO, OUTPOST, ROCKET, Stack, State
from hfplan.engine.step import attempt
from hfplan.engine.words import Amount, StackName
from hfplan.planning.missions.solver.compiled import CompiledMission
from hfplan.planning.missions.solver.labels import Flown, Label, ParetoSets
from hfplan.planning.missions.solver.states import (
    MOVE,
    OPERATION,
    MissionState,
    Transition,
    transition,
)
from hfplan.planning.plans.replay import new_action, stack_of, unless_rocket
from hfplan.planning.plans.step import Refill
from hfplan.rulebook.violation import Violation
from hfplan.ship.card import GRADES, Grade
from hfplan.ship.strip import Mass

SPARE = StackName(f"{OUTPOST} 99")  # holds tanks for a moment
AQUA, SCOOP = "aqua", "air-eater"
STORED = "stored"  # the tanks in an outpost that stood when the mission began
AT_LAUNCH = (AQUA, "mooncable", STORED)
FOUND = ("isru", "factory", "isotope", "dirt", SCOOP, "mooncable", STORED)
_MAKE_TANKS = ("isru", "factory", "isotope")  # the other methods move the wet chit themselves
_VERBS = {AQUA: "fuel", SCOOP: "scoop", "dirt": "dirt", "mooncable": "mooncable"}


def tanks_of(number: int, grade: Grade) -> Amount:
    return Amount(number, "isotope" if grade == "isotope" else "water")


def _fills_directly(game: State, method: str) -> bool:
    """Whether `refuel` loads the rocket by this method, and makes no tanks."""
    return game.rules.edition.factories_fill_tanks and method in ("isru", "factory", "dirt")


def _is_known(game: State, method: str) -> bool:
    """Whether these rules have such a way to refuel."""
    if method == "isotope":
        return "1" in game.rules.modules
    return _VERBS.get(method, "refuel") in game.rules.verbs or _fills_directly(game, method)


def _action(
    game: State,
    craft: Stack,
    method: str,
    tanks: int | None = None,
    die: Die = None,
    *,
    into_craft: bool = False,
) -> Action:
    """The action of a method. Tanks that it makes go to the spare outpost, unless `into_craft`."""
    name = StackName(craft.name)
    if _fills_directly(game, method):
        target = unless_rocket(craft.name)
        return new_action(game, "refuel", method=method, tanks=tanks, target=target)
    if method in _MAKE_TANKS:
        way = "isru" if method == "isru" else "factory"
        isotope, target = method == "isotope", None if into_craft else SPARE
        grade = "water" if into_craft and not isotope and burns_only_isotope(craft) else None
        return new_action(
            game, "refuel", site=craft.at, method=way, isotope=isotope, grade=grade, target=target
        )
    if method == AQUA:
        bank = StackName(game.bank(game.active).name)
        return new_action(game, "fuel", tanks=Amount(tanks or 1, "water"), source=bank, craft=name)
    return new_action(game, _VERBS[method], tanks=tanks, craft=name, die=die)


def refill_actions(game: State, craft: Stack, refill: Refill, die: Die) -> Iterator[Action]:
    """The actions that take on this fuel, once any that is to be jettisoned has gone."""
    source = StackName(refill.method)
    if refill.method in (*FOUND, AQUA):
        if refill.method not in _MAKE_TANKS or _fills_directly(game, refill.method):
            yield _action(game, craft, refill.method, refill.tanks, die)
            return
        short = _action(game, craft, refill.method, into_craft=True)
        loaded = stack_of(attempt(game, short).state, craft.name).fuel_tanks - craft.fuel_tanks
        if refill.tanks == refill.made == loaded:
            yield short  # the engine loads them all by itself
            return
        yield _action(game, craft, refill.method)
        source = SPARE
    if refill.tanks:
        tanks = tanks_of(refill.tanks, refill.grade)
        yield new_action(game, "fuel", tanks=tanks, source=source, craft=StackName(craft.name))
    if spilt := refill.made - refill.tanks:
        yield new_action(game, "jettison", items=(tanks_of(spilt, refill.grade),), source=source)


@dataclass(frozen=True, eq=False)
class Supply:
    """Fuel to be had in one turn."""

    method: str
    tanks: int
    grade: Grade
    game: State  # afterwards, with an empty strip
    used: int = 0
    price: int = 0  # of a tank
    rolls: bool = False  # whether it takes a hazard roll
    store: Stack | None = None  # that keeps the tanks which are not loaded


class Refuelling:
    def __init__(self, compiled: CompiledMission) -> None:
        self._compiled, start = compiled, compiled.mission.start
        self._supplies: dict[object, list[Supply]] = {}
        self._after: dict[object, MissionState] = {}
        triangles = [card.triangle for card in compiled.mission.cards if card.triangle]
        self._useful = {grade for grade in GRADES if any(t.burns(grade) for t in triangles)}
        self._known = [m for m in (*FOUND, AQUA) if m != STORED and _is_known(start, m)]
        outposts = (stack for stack in start.stacks_of(start.active) if stack.role == OUTPOST)
        self._stores = [stack.name for stack in outposts if stack.water or stack.isotope]

    def supplies(self, state: MissionState, place: str, methods: Sequence[str]) -> list[Supply]:
        key = (state, place, methods)
        if key not in self._supplies:
            tried = ((m, self._try(state, place, m)) for m in self._likely(state, place, methods))
            offered = [self._supply(m, each) for m, each in tried if isinstance(each, Transition)]
            offered += self._stored(state, place) if STORED in methods else ()
            self._supplies[key] = [s for s in offered if s.tanks and s.grade in self._useful]
        return self._supplies[key]

    def _stored(self, state: MissionState, place: str) -> Iterator[Supply]:
        if state.craft.is_empty or state.ship.craft != "rocket":
            return
        for store in filter(None, map(state.stack, self._stores)):
            if store.at == place:
                yield Supply(store.name, store.water, "water", state.at(place), store=store)
                yield Supply(store.name, store.isotope, "isotope", state.at(place), store=store)

    def _scoop_on_arrival(self, label: Label) -> Iterator[Supply]:
        """Scoop as a move ends, with no roll, and with the yield of its thruster (I5c)."""
        state, place = label.state, self._compiled.place(label.node)
        used = self._compiled.mission.start.turn.used
        if flown := next((x.event for x in label.history() if isinstance(x.event, Flown)), None):
            drive = flown.search.trace(flown.end)[1][-1].drive
            chain = flown.search.drives.activations[drive].chain
            used = frozenset({f"move {state.craft.name}", activation_mark(state.craft, chain)})
        if (key := (state, place, used)) not in self._supplies:
            done = transition(state, place, [_action(state.game, state.craft, SCOOP)], used)
            self._supplies[key] = (
                [self._supply(SCOOP, done)] if isinstance(done, Transition) else []
            )
        yield from self._supplies[key]

    def refusals(self, state: MissionState, place: str, methods: Sequence[str]) -> list[Violation]:
        """Why there are no supplies."""
        if state.ship.craft != "rocket":
            return self._compiled.fault("1B4", f"A {state.ship.craft} has no fuel strip")
        known = [method for method in methods if method in self._known]
        if not known:
            return self._compiled.fault("I5", "These rules have no such way to refuel")
        method = next(self._likely(state, place, methods), known[0])
        if isinstance(tried := self._try(state, place, method), list):
            return tried
        message = "No thruster aboard can burn the fuel that is to be had there"
        return self._compiled.fault("F4c", message)

    def _likely(self, state: MissionState, place: str, methods: Sequence[str]) -> Iterator[str]:
        """The methods worth asking the engine about. To ask about all would be too slow."""
        space, game = self._compiled.board[place], state.game
        factory = bool(game.site(place).factory)
        likely = {
            "isru": space.is_site,
            "factory": factory,
            "isotope": factory,
            "dirt": space.is_site and "dirt" in self._useful,
            SCOOP: space.hazard == "aerobrake",
            AQUA: place == game.bank(game.active).at,
            "mooncable": place == LEO or space.is_home_orbit,
        }
        if not state.craft.is_empty and state.ship.craft == "rocket":
            yield from (method for method in methods if method in self._known and likely[method])

    def _try(self, state: MissionState, place: str, method: str) -> Transition | list[Violation]:
        action = _action(state.game, replace(state.craft, at=place), method)
        return transition(state, place, [action])

    def _supply(self, method: str, done: Transition) -> Supply:
        if made := done.game.stacks.get((done.game.active, SPARE.name)):
            grade: Grade = "isotope" if made.isotope else "water"
            game = done.game.without_stack(made)
            return Supply(method, made.isotope or made.water, grade, game, done.used)
        return Supply(
            method,
            self._compiled.strip.full if method == AQUA else done.craft.fuel_tanks,
            done.craft.grade,
            done.game,
            done.used | (MOVE if method == SCOOP else 0),  # scooping ends the turn's movement
            price=done.aqua,
            rolls=done.odds < 1,
        )

    def more(
        self, labels: Iterable[Label], methods: Sequence[str], seen: ParetoSets
    ) -> list[Label]:
        """The ships after refuelling where they stand, once or more, that `seen` lets through."""
        found: list[Label] = []
        while labels := seen.sift(each for label in labels for each in self._once(label, methods)):
            found += labels
        return found

    def _once(self, label: Label, methods: Sequence[str]) -> Iterator[Label]:
        again = label.event.method if isinstance(label.event, Refill) else None
        place = self._compiled.place(label.node)
        for supply in self.supplies(label.state, place, methods):
            needs = OPERATION if supply.method == SCOOP else supply.used
            ready = self._compiled.ready(label, needs) if needs or supply.method != again else None
            if ready and ready.state is not label.state:  # a season has ended in the meantime
                yield from self._once(ready, methods)
            elif ready and supply.method == SCOOP and ready.used & MOVE:
                yield from (x for s in self._scoop_on_arrival(ready) for x in self.loads(ready, s))
            elif ready:
                yield from self.loads(ready, supply)

    def loads(self, label: Label, supply: Supply, *, must: bool = False) -> Iterator[Label]:
        """Each load worth taking. `must` takes the supply even if none of it fits."""
        compiled, old = self._compiled, label.state
        hazards = label.hazards + supply.rolls
        if hazards > compiled.hazard_limit:
            return
        jettison, strip = compiled.edition.jettison, compiled.strip
        aboard = None if label.wet == old.empty else old.grade
        for grade, dump in _mixtures(aboard, supply.grade, supply.method == SCOOP):
            if dump and not jettison:
                continue
            state = self._state_after(supply, old.craft.name, grade)
            # A heatsink that cools the work turns light: before ISRU, but after scooping.
            change = state.craft.dry - old.craft.dry
            before, after = (0, change) if supply.method == SCOOP else (change, 0)
            wet = strip.along_red(old.empty if dump else label.wet, before)
            most = min(supply.tanks, strip.room(wet))
            # More fuel is never worse, unless it costs Aqua or cannot be jettisoned.
            least = min(most, 1) if supply.price or not (jettison or must) else most
            for tanks in range(least, most + 1):
                cost = label.cost + tanks * supply.price
                if (tanks or must) and compiled.affords(cost):
                    loaded = strip.along_red(strip.along_red(wet, tanks), after)
                    made = tanks if supply.store else supply.tanks
                    refill = Refill(supply.method, tanks, made, supply.grade, dump)
                    if supply.store:
                        state = self._state_after(supply, old.craft.name, grade, tanks)
                    used = label.used | compiled.spent(supply.used)
                    yield Label(
                        state, label.node, loaded, label.turn, used, cost, hazards, label.risk,
                        label, refill,
                    )  # fmt: skip

    def _state_after(self, supply: Supply, name: str, grade: Grade, taken: int = 0) -> MissionState:
        if (key := (supply, grade, taken)) not in self._after:
            game = supply.game
            if supply.store:
                left: dict[str, Any] = {supply.grade: supply.tanks - taken}
                game = game.with_stack(replace(supply.store, **left))
            self._after[key] = self._compiled.states.of(game, name, grade)
        return self._after[key]


@cache
def _mixtures(aboard: Grade | None, added: Grade, scooped: bool) -> list[tuple[Grade, bool]]:
    """Each grade that may result, and whether the fuel aboard must be jettisoned for it."""
    if aboard is None:
        return [(added, False)]
    if scooped and aboard == "isotope":  # air cannot be added to it (I5c)
        return [(added, True)]
    grade = mixed(Stack("", ROCKET, LEO, wet=Mass(2), grade=aboard), added)
    return [(grade, False)] if grade == added else [(grade, False), (added, True)]
