"""Flies labels to some nodes, by the search."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace

from hfplan.planning.missions.bounds import Bound
from hfplan.planning.missions.deeds import Flown
from hfplan.planning.missions.labels import MOVE, OPERATION, Label
from hfplan.planning.missions.opening import ME, store_name
from hfplan.planning.missions.scenes import Scene
from hfplan.planning.missions.world import World
from hfplan.planning.routes.trip import CompiledTrip
from hfplan.search import backend
from hfplan.search import problem as search
from hfplan.search.compile.drives import Drives
from hfplan.search.problem import Arrival, FoundMove, Network, Problem, Solution, Start
from hfplan.ship.edition_cards import without_cube
from hfplan.ship.situation import Situation


@dataclass(frozen=True)
class Searched:
    found: Solution
    drives: Drives
    starts: Sequence[Label]

    def trace(self, label: int) -> tuple[Label, list[FoundMove]]:
        """The start that an end came from, and its moves."""
        legs = []
        while leg := self.found.move_to(label):
            legs.append(leg)
            label = leg.previous
        return self.starts[label], legs[::-1]


class Legs:
    def __init__(self, world: World) -> None:
        self.complete = True
        self._world, self._trip = world, world.trip
        self._store = (ME, store_name(world.mission))
        self._posed: dict[object, CompiledTrip] = {}
        self._variants: dict[object, Scene] = {}

    def groups(self, labels: Iterable[Label], last: bool) -> list[list[Label]]:
        """Those that one search can compare."""
        groups = defaultdict(list)
        for label in labels:
            if not label.scene.craft.is_empty:
                groups[label.scene, self._kind(label, last)].append(label)
        return list(groups.values())

    def _kind(self, label: Label, last: bool) -> tuple[bool, int]:
        # The two arms of the strip share their ranks, and differ only once mass changes.
        odd = self._world.gauge.on_odd_arm(label.wet) and (
            not last or len(self._posed_for(label.scene, False).drives.variants) > 1
        )
        # `_layered` tells a busy turn from a free one, but not two kinds of busy turn apart.
        unusual = not last and not label.used & MOVE and label.used & ~OPERATION
        return odd, label.used if unusual else 0

    def fly(
        self, group: list[Label], nodes: Collection[int], bounds: Sequence[Bound], last: bool
    ) -> list[Label]:
        """A group's arrivals. After a `last` leg, neither fuel nor the turn's operation matters."""
        ready = [each for label in group if (each := self._world.ready(label, MOVE))]
        if not ready:
            return []
        scene, odd = ready[0].scene, self._kind(group[0], last)[0]
        compiled = self._posed_for(scene, odd)
        network, size, layers = self._world.network, len(self._world.network.place), [0]
        busy = {label.turn for label in ready if label.used}
        # At a timed node, a ship that waits a turn is not as well off as one that arrives then.
        timed = not self._world.timed.isdisjoint(nodes)
        if busy and not last and (timed or _mixes_turns(ready)):
            network, layers, ready = self._world.by_moves_made, [2, 1], self._layered(ready)
        goals = [node + layers[0] * size for node in nodes]
        problem = self._problem(compiled, network, list(map(self._start, ready)), goals, last)
        known = [search.Bound(b.turn, b.hazards, b.risk, aqua=b.cost) for b in bounds]
        found = backend.solve(replace(problem, bounds=known))
        searched = Searched(found, compiled.drives, ready)
        self.complete &= searched.found.complete
        return [
            self._arrival(searched, node, end, odd, end.turn in busy)
            for node in nodes
            for layer in layers
            for end in searched.found.arrivals(node + layer * size)
            if end.label >= len(problem.starts)
        ]

    def _layered(self, ready: list[Label]) -> list[Label]:
        """A ship that arrives with its operation spent must not beat one that still has it.

        So one that sets out in a busy turn makes that move in a copy of the network of its own.
        """
        last_copy = 2 * len(self._world.network.place)
        free = (self._world.next_turn(label) if label.used else label for label in ready)
        return [
            *(label for label in ready if label.used),
            *(label._replace(node=label.node + last_copy) for label in free if label),
        ]

    def _start(self, label: Label) -> Start:
        rank = self._world.gauge.ranks[label.wet]
        return Start(label.node, rank, label.turn - 1, 0, label.hazards, label.risk, label.cost)

    def _problem(
        self,
        compiled: CompiledTrip,
        network: Network,
        starts: list[Start],
        goals: list[int],
        last: bool,
    ) -> Problem:
        perishing, size = self._world.perishing, len(self._world.network.place)
        goes_on_from_doom = not last and any(goal % size in perishing for goal in goals)
        return replace(
            compiled.problem,
            network=network,
            starts=starts,
            odds_known=self._world.odds_known,
            max_hazards=self._world.hazard_limit,
            counts_aqua=True,
            goals=goals,
            reserve=self._trip.reserve * last,
            goals_go_on=not last,
            leaves_perishing=compiled.problem.leaves_perishing or goes_on_from_doom,
        )

    def _arrival(self, searched: Searched, node: int, end: Arrival, odd: bool, busy: bool) -> Label:
        first, used = searched.starts[0].scene, MOVE
        scene = self._variant(first, searched.drives, end.variant)
        if busy:
            start = searched.trace(end.label)[0]
            used |= start.used * (start.turn == end.turn)
        wet = self._world.gauge.at_rank(
            end.strip_index, odd != (first.craft.dry - scene.craft.dry) % 2
        )
        deed = Flown(searched, end.label)
        return Label(scene, node, wet, end.turn, used, end.aqua, end.hazards, end.risk, None, deed)

    def _variant(self, scene: Scene, drives: Drives, variant: int) -> Scene:
        """The scene after a leg: without any cards lost, and with the start's water spent."""
        if (scene, variant) not in self._variants:
            craft = replace(scene.craft, cards=without_cube(drives.variants[variant].cards))
            state = scene.state.with_stack(craft)
            if store := state.stacks.get(self._store):
                state = state.with_stack(replace(store, water=0, ballast=1))
            self._variants[scene, variant] = self._world.scenes.of(state, craft.name, scene.grade)
        return self._variants[scene, variant]

    def _posed_for(self, scene: Scene, odd: bool) -> CompiledTrip:
        """For the fullest ship that the scene allows."""
        ship, situation = scene.ship, self._situation(scene)
        if ship.craft == "rocket":
            ship = replace(ship, wet=max(ship.wet, ship.strip.positions[scene.gauge.full - odd]))
        key = (ship, situation.abilities, *situation.factories.items(), situation.claims)
        if key not in self._posed:
            self._posed[key] = CompiledTrip(self._world.flown_by(ship, situation))
        return self._posed[key]

    def _situation(self, scene: Scene) -> Situation:
        """Only the water that stands at the start pays for an acetylene liftoff."""
        situation, origin = scene.situation, self._trip.origin
        factories = {site: replace(each, water=0) for site, each in situation.factories.items()}
        if store := scene.state.stacks.get(self._store):
            factories[origin] = replace(factories[origin], water=store.water)
        claims = situation.claims if scene.ship.craft != "rocket" else frozenset()
        # A card that is switched off could not do the turn's operation.
        return replace(situation, factories=factories, claims=claims, switches_off=False)


def _mixes_turns(ready: Sequence[Label]) -> bool:
    """Whether one ship could move in a turn that is busy for another, and have more of it left."""
    busy = {(label.turn, label.used) for label in ready if label.used}
    return any(
        label.turn <= turn and (label.turn, label.used) != (turn, used)
        for turn, used in busy
        for label in ready
    )
