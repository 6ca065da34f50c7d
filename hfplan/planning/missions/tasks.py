"""Each kind of goal: where it can be met, and what meeting it does to a label."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import product

from hfplan.engine import isru
from hfplan.engine.cards import card_words, patent
from hfplan.engine.core.industry import works
from hfplan.engine.state import LEO, OUTPOST, Site, State
from hfplan.planning.missions.deeds import Act
from hfplan.planning.missions.labels import MOVE, Label
from hfplan.planning.missions.mission import FREIGHTER
from hfplan.planning.missions.opening import ME
from hfplan.planning.missions.products import products_in
from hfplan.planning.missions.refuelling import AQUA, FOUND, Refuelling, Supply
from hfplan.planning.missions.retooling import retool_line, wanted_products
from hfplan.planning.missions.scenes import Effect, Scene
from hfplan.planning.missions.world import World
from hfplan.rulebook.violation import Violation
from hfplan.ship import strip
from hfplan.ship.card import Card, Grade

Lines = tuple[str, ...]


def _names(cards: Iterable[Card], *more: str) -> str:
    return ", ".join([*map(card_words, cards), *filter(None, more)])


class Task:
    """A goal that is met by being there. The other kinds add actions."""

    acts = False

    def __init__(self, world: World, refuelling: Refuelling, number: int) -> None:
        self.world, self.refuelling, self.number = world, refuelling, number
        self.goal = world.mission.goals[number]
        self.later = world.mission.goals[number + 1 :]
        self.ends_flying = not self.later and not self.acts
        self._outcomes: dict[object, list[tuple[Lines, Effect, Scene]]] = {}

    def places(self, scene: Scene) -> Sequence[str]:
        """Where it might be met. None means where the ship stands."""
        return self.goal.places

    def launches(self, scene: Scene) -> bool:
        """Whether it starts a new spacecraft, which flies the rest."""
        return False

    def ways(self, scene: Scene, place: str) -> Iterable[Lines]:
        """The choices of actions for meeting it at a place."""
        return [()]

    def possible(self, scene: Scene, place: str) -> bool:
        return bool(self.outcomes(scene, place))

    def refusals(self, scene: Scene, place: str) -> list[Violation]:
        """Why it is not possible."""
        tried = (self._effect(scene, place, lines) for lines in self.ways(scene, place))
        return next((each for each in tried if isinstance(each, list)), [])

    def meet(self, labels: list[Label]) -> list[Label]:
        return [met for label in labels for met in self._meet(label)]

    def _meet(self, label: Label) -> Iterator[Label]:
        for lines, effect, scene in self.outcomes(label.scene, self.world.place(label.node)):
            ready, wet = self.world.ready(label, effect.used), _following(self.world, label, scene)
            if ready and wet is not None:
                yield ready._replace(
                    scene=scene,
                    wet=wet,
                    used=ready.used | self.world.spent(effect.used),
                    risk=ready.risk + effect.risk,
                    before=ready,
                    deed=Act(lines, self.number),
                )

    def outcomes(self, scene: Scene, place: str) -> list[tuple[Lines, Effect, Scene]]:
        if (scene, place) not in self._outcomes:
            tried = ((way, self._effect(scene, place, way)) for way in self.ways(scene, place))
            self._outcomes[scene, place] = [
                (lines, effect, self._scene_after(scene, effect))
                for lines, effect in tried
                if isinstance(effect, Effect)
            ]
        return self._outcomes[scene, place]

    def _effect(self, scene: Scene, place: str, lines: Lines) -> Effect | list[Violation]:
        return self.world.scenes.effect(scene, place, lines)

    def _scene_after(self, scene: Scene, effect: Effect) -> Scene:
        return self.world.scenes.of(self._relevant(effect.state), scene.craft.name, scene.grade)

    def _relevant(self, state: State) -> State:
        """Without the claims that nothing later depends on, so that more labels compare."""
        matters = any(goal.verb in ("prospect", "industrialize") for goal in self.later)
        if matters or self.world.trip.ship.craft != "rocket":
            return state
        return replace(state, sites={at: s for at, s in state.sites.items() if s != Site(ME)})


def _following(world: World, label: Label, scene: Scene) -> int | None:
    """The wet chit, once it has followed the dry one (F2b). Fuel past 32 is thrown away."""
    if scene.craft.is_empty:
        return scene.empty
    gauge = scene.gauge
    change = scene.craft.dry - label.scene.craft.dry
    wet = gauge.along_red(label.wet, change)
    if wet < gauge.full or world.drains(scene.grade):
        return wet
    over = int(gauge.strip.add_mass(gauge.strip.positions[label.wet], change)) - strip.MAX_WET
    if over and not world.edition.jettison:
        return None
    return max(wet - over % 2, scene.empty)  # a step here is two mass


class Prospect(Task):
    """From the site itself, from an adjacent space by raygun, or along a buggy road."""

    acts = True

    def places(self, scene: Scene) -> Sequence[str]:
        near = {place for site in self.goal.places for place in self.world.around(site)}
        return sorted(place for place in near if not self.world.board[place].lander)

    def ways(self, scene: Scene, place: str) -> Iterator[Lines]:
        board = self.world.board
        sites = sorted(site for site in self.world.around(place) if board[site].is_site)
        if self.goal.places:
            sites = [site for site in sites if site in self.goal.places]
        elif board[place].is_site or not sites:
            sites = [place]
        for site in sites:
            yield (f"prospect {site}",)
            if site in isru.road_network(board, place) - {place}:
                yield (f"prospect {place}, {site} by buggy",)  # by way of its own site (I6b)


class Industrialize(Task):
    acts = True

    def places(self, scene: Scene) -> Sequence[str]:
        """By default the claims that this mission has made, or else those that it began with."""
        claims = [at for at, site in scene.state.sites.items() if site == Site(ME)]
        new = [at for at in claims if at not in self.world.start.sites]
        return self.goal.places or new or claims

    def ways(self, scene: Scene, place: str) -> Iterator[Lines]:
        """Each choice of cards to give up that includes those named, and no other such choice."""
        named, state = set(map(patent, self.goal.cards)), scene.at(place)
        pairs = product(*(works(state, place, deck) for deck in ("robonaut", "refinery")))
        sets = {frozenset((*robonaut.cards, *refinery.cards)) for robonaut, refinery in pairs}
        sets = {cards for cards in sets if named <= set(map(patent, cards))}
        least = sorted(_names(sorted(s, key=str)) for s in sets if not any(o < s for o in sets))
        for cards in least if len(least) > 1 else [_names(self.goal.cards)]:
            line = f"industrialize {place}" + f" with {cards}" * bool(cards)
            # A product that a later goal wants is never worse than none.
            wanted = wanted_products(self.world, self.number)
            ways = [(f"{line} product {card_words(card)}",) for card in wanted]
            legal = [way for way in ways if isinstance(self._effect(scene, place, way), Effect)]
            yield from legal or [(line,)]


class Produce(Task):
    """Into the ship, at a factory. A new freighter starts there wherever the rocket may be."""

    acts = True

    def launches(self, scene: Scene) -> bool:
        flying = scene.craft.name == FREIGHTER and not scene.craft.is_empty
        return self.goal.craft == FREIGHTER and not flying

    def _factories(self, scene: Scene) -> Sequence[str]:
        return self.goal.places or [at for at, site in scene.state.sites.items() if site.factory]

    def places(self, scene: Scene) -> Sequence[str]:
        return () if self.launches(scene) else self._factories(scene)

    def _sites(self, scene: Scene, place: str) -> Sequence[str]:
        return (self.launches(scene) and self._factories(scene)) or [place]

    def ways(self, scene: Scene, place: str) -> Iterator[Lines]:
        craft = FREIGHTER if self.launches(scene) else scene.craft.name
        for site in self._sites(scene, place):
            yield (f"produce {_names(self.goal.cards)} at {site} to {craft}",)

    def refusals(self, scene: Scene, place: str) -> list[Violation]:
        """The planner retools wherever it may, so what bars that is the real reason."""
        if not self._factories(scene):
            mend = "Add it to factories, or industrialize first."
            return self.world.fault("I8", "You have no factory", mend)
        made, site = products_in(scene.state).values(), self._sites(scene, place)[0]
        for card in wanted_products(self.world, self.number)[: len(self.goal.cards)]:
            tried = self._effect(scene, place, (retool_line(site, card),))
            if patent(card) not in made and isinstance(tried, list):
                return tried
        return super().refusals(scene, place)

    def _scene_after(self, scene: Scene, effect: Effect) -> Scene:
        if not self.launches(scene):
            return super()._scene_after(scene, effect)
        return self.world.scenes.of(self._relevant(effect.state), FREIGHTER, "water")

    def _meet(self, label: Label) -> Iterator[Label]:
        if not self.launches(label.scene):
            yield from super()._meet(label)
            return
        for lines, effect, scene in self.outcomes(label.scene, self.world.place(label.node)):
            if ready := self.world.ready(label, effect.used):
                site = effect.state.stacks[ME, FREIGHTER].at
                yield ready._replace(
                    scene=scene,
                    node=self.world.chart.index[site],
                    wet=scene.empty,
                    # The rocket's move is not the freighter's.
                    used=ready.used & ~MOVE | self.world.spent(effect.used),
                    risk=ready.risk + effect.risk,
                    before=ready,
                    deed=Act(lines, self.number, launch=site),
                )


class Jettison(Task):
    acts = True

    def ways(self, scene: Scene, place: str) -> Iterator[Lines]:
        yield (f"jettison {_names(self.goal.cards)} from {scene.craft.name}",)


class Drop(Task):
    """If a later goal comes back for the outpost, the planner may park fuel in it too."""

    acts = True

    def ways(self, scene: Scene, place: str) -> Iterator[Lines]:
        goods = _names(self.goal.cards, f"{self.goal.cargo} water" * bool(self.goal.cargo))
        line = f"unload {goods} from {scene.craft.name} to {self._target(place)}"
        yield (line,) if goods else ()

    def _target(self, place: str) -> str:
        return LEO if place == LEO and not self.goal.collected else self.goal.stack

    def _effect(self, scene: Scene, place: str, lines: Lines) -> Effect | list[Violation]:
        effect = super()._effect(scene, place, lines)
        if self.goal.collected and "sungrazer" in self.world.board[place].tags:
            cause = "hfplan parks nothing on a sungrazer, which is cleared when yellow ends"
            return self.world.fault("B7h", cause, "It is legal until then: plan each leg alone.")
        if isinstance(effect, Effect):
            names = {stack.name for stack in effect.state.stacks_of(ME)} | {self._target(place)}
            return self.world.too_many(sum(name.startswith(OUTPOST) for name in names)) or effect
        return effect

    def _meet(self, label: Label) -> Iterator[Label]:
        scene, place, goal = label.scene, self.world.place(label.node), self.goal
        parks = scene.ship.craft == "rocket" and scene.grade != "dirt"  # G2b
        most = self.world.gauge.whole_tanks(label.wet, scene.craft.dry) if parks else 0
        wanted = range(most + 1) if goal.tanks is None and goal.collected else [goal.tanks or 0]
        for tanks in (tanks for tanks in wanted if tanks <= most):
            yield from super()._meet(self._park(label, place, tanks) if tanks else label)

    def _park(self, label: Label, place: str, tanks: int) -> Label:
        target = self._target(place)
        scene = self.world.scenes.with_tanks(label.scene, target, place, tanks)
        deed = Act((f"unload {tanks} fuel from {scene.craft.name} to {target}",))
        wet = self.world.gauge.along_red(label.wet, -tanks)
        return label._replace(scene=scene, wet=wet, before=label, deed=deed)


class Collect(Task):
    acts = True

    def __init__(self, world: World, refuelling: Refuelling, number: int) -> None:
        super().__init__(world, refuelling, number)
        earlier = world.mission.goals[:number]
        drops = [goal for goal in earlier if goal.stack == self.goal.stack and goal.verb == "drop"]
        self._cargo = drops[-1].cargo if drops else 0
        self._parked: dict[Scene, Supply | None] = {}

    def places(self, scene: Scene) -> Sequence[str]:
        outpost = scene.state.stacks.get((ME, self.goal.stack))
        return [outpost.at] if outpost else self.goal.places

    def ways(self, scene: Scene, place: str) -> Iterator[Lines]:
        outpost = scene.state.stacks.get((ME, self.goal.stack))
        cards = outpost.cards if outpost else self.goal.cards
        goods = _names(cards, f"{self._cargo} water" * bool(self._cargo))
        yield (f"transfer {goods} from {self.goal.stack} to {scene.craft.name}",) if goods else ()

    def _meet(self, label: Label) -> Iterator[Label]:
        for met in super()._meet(label):
            supply = self._fuel(met.scene)
            yield from self.refuelling.loads(met, supply, must=True) if supply else [met]

    def _fuel(self, scene: Scene) -> Supply | None:
        if scene not in self._parked:
            self._parked[scene] = None
            if left := scene.state.stacks.get((ME, self.goal.stack)):
                grade: Grade = "isotope" if left.isotope else "water"
                state = scene.at(LEO).without_stack(left)
                self._parked[scene] = Supply(left.name, left.isotope or left.water, grade, state)
        return self._parked[scene]


class Refuel(Task):
    """For as many turns as is best, which may be none unless it is the last goal."""

    acts = True

    @property
    def methods(self) -> tuple[str, ...]:
        if self.goal.method == "factory":
            return ("factory", "isotope")
        return (self.goal.method,) if self.goal.method else (*FOUND, AQUA)

    def possible(self, scene: Scene, place: str) -> bool:
        return bool(self.refuelling.supplies(scene, place, self.methods))

    def refusals(self, scene: Scene, place: str) -> list[Violation]:
        return self.refuelling.refusals(scene, place, self.methods)

    def meet(self, labels: list[Label]) -> list[Label]:
        able = [
            label for label in labels if self.possible(label.scene, self.world.place(label.node))
        ]
        seen = self.world.fronts()
        unfuelled = seen.sift(able) if self.later else []
        met = [*unfuelled, *self.refuelling.more(unfuelled or able, self.methods, seen)]
        return [label._replace(before=label, deed=Act((), self.number)) for label in met]


TASKS: dict[str, type[Task]] = {
    "reach": Task,
    "prospect": Prospect,
    "refuel": Refuel,
    "drop": Drop,
    "jettison": Jettison,
    "collect": Collect,
    "industrialize": Industrialize,
    "produce": Produce,
}
