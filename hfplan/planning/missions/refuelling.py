"""Taking on fuel: what each place offers, and every amount worth taking."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from hfplan.engine.state import LEO, OUTPOST, State
from hfplan.planning.missions.deeds import Fill
from hfplan.planning.missions.labels import MOVE, OPERATION, Fronts, Label
from hfplan.planning.missions.opening import ME, all_cards
from hfplan.planning.missions.scenes import Effect, Scene
from hfplan.planning.missions.world import World
from hfplan.rulebook.editions import COLONIZATION, Edition
from hfplan.rulebook.violation import Violation
from hfplan.ship.card import GRADES, Grade

SPARE = f"{OUTPOST} 99"  # holds tanks for a moment
AQUA, SCOOP = "aqua", "air-eater"
AT_LAUNCH = (AQUA, "mooncable")
FOUND = ("isru", "factory", "isotope", "dirt", SCOOP, "mooncable")
# The methods that make tanks, and the action for each.
MAKERS = {
    "isru": "refuel at {place} by isru",
    "factory": "refuel at {place} by factory",
    "isotope": "refuel at {place} by factory isotope",
}
# Those that move the wet chit themselves.
LOADERS = {AQUA: f"fuel 1 from {LEO}", "dirt": "dirt", "mooncable": "mooncable", SCOOP: "scoop"}
# In Colonization every refuel on a site is an operation that loads the rocket.
POURERS = {method: f"refuel by {method}" for method in ("isru", "factory", "dirt")}


def pours(edition: Edition, method: str) -> bool:
    return edition.name == COLONIZATION.name and method in POURERS


@dataclass(frozen=True, eq=False)
class Supply:
    """Fuel to be had in one turn."""

    method: str
    tanks: int
    grade: Grade
    state: State  # afterwards, with an empty strip
    used: int = 0
    price: int = 0  # of a tank
    rolls: bool = False  # a hazard roll, unless the ship has just arrived (I5c)


class Refuelling:
    def __init__(self, world: World) -> None:
        self._world, self._scenes = world, world.scenes
        self._supplies: dict[object, list[Supply]] = {}
        self._after: dict[object, Scene] = {}
        triangles = [card.triangle for card in all_cards(world.mission) if card.triangle]
        self._useful = {grade for grade in GRADES if any(t.burns(grade) for t in triangles)}

    def supplies(self, scene: Scene, place: str, methods: Sequence[str]) -> list[Supply]:
        key = (scene, place, methods)
        if key not in self._supplies:
            effects = ((m, self._try(scene, place, m)) for m in self._suited(scene, place, methods))
            offered = (self._supply(m, each) for m, each in effects if isinstance(each, Effect))
            self._supplies[key] = [s for s in offered if s.tanks and s.grade in self._useful]
        return self._supplies[key]

    def refusals(self, scene: Scene, place: str, methods: Sequence[str]) -> list[Violation]:
        """Why there are no supplies."""
        if scene.ship.craft != "rocket":
            return self._world.fault("1B4", f"A {scene.ship.craft} has no fuel strip")
        known = list(filter(self._exists, methods))
        if not known:
            return self._world.fault("I5", "These rules have no such way to refuel")
        for method in [*self._suited(scene, place, methods), *known][:1]:
            if isinstance(tried := self._try(scene, place, method), list):
                return tried
        message = "No thruster aboard can burn the fuel that is to be had there"
        return self._world.fault("F4c", message)

    def _suited(self, scene: Scene, place: str, methods: Sequence[str]) -> Iterator[str]:
        """The methods worth asking the engine about."""
        space = self._world.board[place]
        factory = bool(scene.state.site(place).factory)
        suits = {
            "isru": space.is_site,
            "factory": factory,
            "isotope": factory,
            "dirt": space.is_site and "dirt" in self._useful,
            SCOOP: space.hazard == "aerobrake",
            AQUA: place == LEO,
            "mooncable": place == LEO or space.is_home_orbit,
        }
        if scene.ship.craft == "rocket" and not scene.craft.is_empty:
            yield from (m for m in methods if suits[m] and self._exists(m))

    def _exists(self, method: str) -> bool:
        rules = self._world.start.rules
        if method == "isotope":
            return "1" in rules.modules
        return self._line(LEO, method).split()[0] in rules.verbs

    def _line(self, place: str, method: str) -> str:
        if pours(self._world.edition, method):
            return POURERS[method]
        return LOADERS.get(method) or f"{MAKERS[method].format(place=place)} to {SPARE}"

    def _try(self, scene: Scene, place: str, method: str) -> Effect | list[Violation]:
        return self._scenes.effect(scene, place, [self._line(place, method)])

    def _supply(self, method: str, effect: Effect) -> Supply:
        if made := effect.state.stacks.get((ME, SPARE)):
            grade: Grade = "isotope" if made.isotope else "water"
            state = effect.state.without_stack(made)
            return Supply(method, made.isotope or made.water, grade, state, effect.used)
        return Supply(
            method,
            self._world.gauge.full if method == AQUA else effect.craft.fuel_tanks,
            effect.craft.grade,
            effect.state,
            effect.used | MOVE * (method == SCOOP),  # scooping ends the turn's movement
            price=effect.aqua,
            rolls=effect.odds < 1,
        )

    def more(self, labels: Iterable[Label], methods: Sequence[str], seen: Fronts) -> list[Label]:
        """The ships after refuelling where they stand, once or more, that `seen` lets through."""
        found: list[Label] = []
        while labels := seen.sift(each for label in labels for each in self._once(label, methods)):
            found += labels
        return found

    def _once(self, label: Label, methods: Sequence[str]) -> Iterator[Label]:
        again = label.deed.method if isinstance(label.deed, Fill) else None
        for supply in self.supplies(label.scene, self._world.place(label.node), methods):
            needs = OPERATION if supply.method == SCOOP else supply.used
            if (needs or supply.method != again) and (ready := self._world.ready(label, needs)):
                yield from self.loads(ready, supply)

    def loads(self, label: Label, supply: Supply, *, must: bool = False) -> Iterator[Label]:
        """`must` takes the supply even if there is no room for any of it."""
        hazards = label.hazards + (supply.rolls and not label.used & MOVE)
        if hazards > self._world.hazard_limit:
            return
        jettison, gauge = self._world.edition.jettison, self._world.gauge
        for grade, dump in _mixtures(label, supply):
            if dump and not jettison:
                continue
            scene = self._scene(supply, label.scene.craft.name, grade)
            wet = label.scene.empty if dump else label.wet
            # A heatsink that cools the work turns light: before ISRU, but after scooping.
            change = scene.craft.dry - label.scene.craft.dry
            before, after = (0, change) if supply.method == SCOOP else (change, 0)
            wet = gauge.along_red(wet, before)
            most = min(supply.tanks, gauge.room(wet))
            # More fuel is never worse, unless it costs Aqua or cannot be jettisoned.
            least = min(most, 1) if supply.price or not (jettison or must) else most
            for tanks in range(least, most + 1):
                cost = label.cost + tanks * supply.price
                if (tanks or must) and self._world.affords(cost):
                    loaded = gauge.along_red(gauge.along_red(wet, tanks), after)
                    deed = Fill(supply.method, tanks, supply.tanks, supply.grade, dump)
                    used = label.used | self._world.spent(supply.used)
                    yield Label(
                        scene, label.node, loaded, label.turn, used, cost, hazards, label.risk,
                        label, deed,
                    )  # fmt: skip

    def _scene(self, supply: Supply, name: str, grade: Grade) -> Scene:
        key = (supply, grade)
        if key not in self._after:
            self._after[key] = self._scenes.of(supply.state, name, grade)
        return self._after[key]


def _mixtures(label: Label, supply: Supply) -> Iterator[tuple[Grade, bool]]:
    """The grade that results (F4d), and whether the fuel aboard must be jettisoned for it."""
    aboard = label.scene.grade
    if label.wet == label.scene.empty or aboard == supply.grade:
        yield supply.grade, False
    elif GRADES.index(aboard) < GRADES.index(supply.grade):
        yield aboard, False
        yield supply.grade, True
    else:
        yield supply.grade, supply.method == SCOOP  # air cannot be added to isotope (I5c)
