"""Takes every label that could be part of a best plan through the goals, one after another."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

from hfplan.engine.cards import card_words
from hfplan.planning.missions.bounds import Bound, Bounds, unbeaten
from hfplan.planning.missions.deeds import Act
from hfplan.planning.missions.elevators import Elevators
from hfplan.planning.missions.labels import OPERATION, Fronts, Label
from hfplan.planning.missions.legs import Legs
from hfplan.planning.missions.mission import Mission
from hfplan.planning.missions.refuelling import AT_LAUNCH, FOUND, Refuelling
from hfplan.planning.missions.retooling import Retooling
from hfplan.planning.missions.scenes import Effect, Scene
from hfplan.planning.missions.tasks import TASKS, Task
from hfplan.planning.missions.world import World
from hfplan.rulebook.violation import Violation

Progress = Callable[[int, int], None]  # searches done, and known to be needed

_BATCH_EDGES = (3, 6, 9, 12, 16)  # they affect only the time taken


@dataclass(frozen=True)
class Stuck:
    """The goal that no label could meet."""

    task: Task
    labels: list[Label]  # as they set out for it
    arrived: bool  # whether any got there

    @cached_property
    def refusals(self) -> list[Violation]:
        """If its actions are allowed nowhere, why not."""
        task = self.task
        tried = dict.fromkeys(
            (label.scene, place)
            for label in self.labels
            for place in task.places(label.scene) or [task.world.place(label.node)]
        )
        if any(task.possible(*each) for each in tried):
            return []
        # The goal's own places come first, before those from which they might be prospected.
        ordered = sorted(tried, key=lambda each: each[1] not in task.goal.places)
        return next(filter(None, (task.refusals(*each) for each in ordered)), [])


class Optimiser:
    """Run each of its batches, as `optimise` does."""

    def __init__(
        self, mission: Mission, progress: Progress | None = None, known: list[Bound] | None = None
    ) -> None:
        """`known` is shared between ships: a plan no better than another ship's is left out."""
        self.world = World(mission)
        self.stuck: Stuck | None = None  # the furthest that a failing batch has come
        self._mission, self._progress = mission, progress
        self._legs, self._refuelling = Legs(self.world), Refuelling(self.world)
        self._elevators = Elevators(self.world)
        self._methods = FOUND if mission.refuels_anywhere else ()
        self._stops: dict[Scene, frozenset[int]] = {}
        self._bounds = Bounds(self.world, [] if known is None else known)
        self._tasks = [
            TASKS[goal.verb](self.world, self._refuelling, number)
            for number, goal in enumerate(mission.goals)
        ]
        self._retoolings = [Retooling(self.world, task.number) for task in self._tasks]
        # By goal, through all batches: a dearer load goes on only where it has gained something.
        self._met = [self.world.fronts() for _ in self._tasks]
        self._done = self._due = 0  # searches

    @property
    def complete(self) -> bool:
        return self._legs.complete

    @property
    def finished(self) -> list[Label]:
        """Those that have met every goal: the whole front, and a few that it beats."""
        return self._bounds.finished

    def batches(self) -> list[list[Label]]:
        """The cheapest loads go first, since their plans rule out most of what dearer ones do."""
        launched = sorted(self._launch(), key=lambda label: (label.cost, label.wet))
        if self._mission.hurried and self.world.edition.jettison:
            launched = list({label.scene: label for label in launched}.values())
        edges = [0, *(edge for edge in _BATCH_EDGES if edge < len(launched)), len(launched)]
        return [launched[first:last] for first, last in pairwise(edges)]

    def run(self, labels: list[Label]) -> None:
        for task in self._tasks:
            arrivals = self._travel(labels, task)
            met = self._met[task.number].sift(task.meet(arrivals))
            if not met:
                if not self.stuck or task.number >= self.stuck.task.number:
                    ready = [*self._retoolings[task.number].retools(labels), *labels]
                    self.stuck = Stuck(task, ready, bool(arrivals))
                return
            labels = met
        self._bounds.note(filter(self._has_reserve, labels))

    def _has_reserve(self, label: Label) -> bool:
        ranks = self.world.gauge.ranks
        return ranks[label.wet] - ranks[label.scene.empty] >= self.world.trip.reserve

    def _launch(self) -> list[Label]:
        """The ship as it may set out: boosted, and with each load of fuel."""
        world, ship = self.world, self._mission.trip.ship
        scene = world.scenes.of(world.start, world.craft, ship.grade)
        node = world.chart.node(world.chart.index[world.trip.origin], world.stages)
        label = Label(
            scene, node, world.gauge.notch(ship.wet), used=world.spent(self._mission.used)
        )
        if self._mission.boosted:
            if not (ready := world.ready(label, OPERATION)):
                return []
            label = self._boost(ready)
        if not world.affords(label.cost):
            return []
        seen = world.fronts()
        methods = AT_LAUNCH if self._mission.buys else ()
        return seen.sift([label]) + self._refuelling.more([label], methods, seen)

    def _boost(self, label: Label) -> Label:
        scenes, state, craft = self.world.scenes, self.world.start, self.world.craft
        line = f"boost {', '.join(map(card_words, self._mission.boosted))} to {craft}"
        # Launch Fees come afterwards and cannot pay for it, so it is priced with no privilege.
        plain = replace(state.player, privilege=False, abilities=())
        effect = scenes.play(state.with_player(plain), craft, [line])
        if not isinstance(effect, Effect):
            raise self.world.refused(effect[0])
        player = replace(state.player, hand=effect.state.player.hand)
        scene = scenes.of(effect.state.with_player(player), craft, label.scene.grade)
        return label._replace(
            scene=scene,
            wet=scene.empty,
            used=label.used | self.world.spent(effect.used),
            cost=effect.aqua,
            deed=Act((line,), price=effect.aqua),
        )

    def _travel(self, labels: list[Label], task: Task) -> list[Label]:
        """Every way worth having to be where the task can be done."""
        seen, targets = self.world.fronts(), _Targets(task)
        labels = seen.sift(self._hopeful(labels, task))
        labels += self._stop(labels, seen, task)
        arrivals: list[Label] = []
        while labels:
            arrivals += self._arrive(list(filter(targets.holds, labels)), task)
            labels = [label for label in labels if targets.of(label.scene)]
            for group in self._groups(labels, task, task.ends_flying):
                arrivals += self._arrive(self._fly(group, task, targets.of(group[0].scene)), task)
            if arrivals and self._mission.hurried and not task.later:
                break
            stopping = [
                label
                for group in self._groups(labels, task, last=False)
                for label in self._fly(group, task, self._stops_for(group[0].scene), stop=True)
            ]
            stopped = seen.sift(self._hopeful(stopping, task))
            labels = self._hopeful(self._stop(stopped, seen, task), task)
        return self._hopeful(arrivals, task) if not task.ends_flying else arrivals

    def _arrive(self, labels: list[Label], task: Task) -> list[Label]:
        """At the end of a mission, each arrival bounds the searches still to come."""
        if task.ends_flying:
            self._bounds.note(filter(self._has_reserve, task.meet(labels)))
        return labels

    def _hopeful(self, labels: list[Label], task: Task) -> list[Label]:
        return unbeaten(labels, self._bounds.before(task.number))

    def _groups(self, labels: list[Label], task: Task, last: bool) -> Iterator[list[Label]]:
        groups = self._legs.groups(labels, last)
        self._due += len(groups)
        for group in groups:
            if hopeful := self._hopeful(group, task):
                yield hopeful
            self._done += 1
            if self._progress:
                self._progress(self._done, self._due)

    def _fly(
        self, group: list[Label], task: Task, nodes: frozenset[int] | None, stop: bool = False
    ) -> list[Label]:
        if not nodes:
            return []
        last = task.ends_flying and not stop
        return self._legs.fly(group, nodes, self._bounds.before(task.number), last)

    def _stop(self, labels: list[Label], seen: Fronts, task: Task) -> list[Label]:
        """What ships can make of a stop that no goal asks for."""
        found: list[Label] = []
        while labels:
            fuelled = self._refuelling.more(labels, self._methods, seen) if self._methods else []
            idle = [*labels, *fuelled]
            retooled = self._retoolings[task.number].retools(idle)
            labels = seen.sift([*self._elevators.rides(idle), *retooled])
            found += [*fuelled, *labels]
        return found

    def _stops_for(self, scene: Scene) -> frozenset[int]:
        if scene not in self._stops:
            places = self.world.board.spaces if self._methods else ()
            fuelled = [at for at in places if self._refuelling.supplies(scene, at, self._methods)]
            stops = [*fuelled, *self._elevators.stations(scene)]
            self._stops[scene] = frozenset(self.world.nodes(stops))
        return self._stops[scene]


def optimise(mission: Mission, progress: Progress | None = None) -> Optimiser:
    optimiser = Optimiser(mission, progress)
    for batch in optimiser.batches():
        optimiser.run(batch)
    return optimiser


class _Targets:
    """The nodes at which a task can be done, by scene. With none named, it is done on the spot."""

    def __init__(self, task: Task) -> None:
        self._task, self._world = task, task.world
        self._nodes: dict[Scene, frozenset[int] | None] = {}

    def of(self, scene: Scene) -> frozenset[int] | None:
        if scene not in self._nodes:
            places = self._task.places(scene)
            able = (at for at in places if not self._task.acts or self._task.possible(scene, at))
            nodes = frozenset(self._world.nodes(able, finished=True))
            self._nodes[scene] = nodes if places else None
        return self._nodes[scene]

    def holds(self, label: Label) -> bool:
        nodes = self.of(label.scene)
        return nodes is None or label.node in nodes
