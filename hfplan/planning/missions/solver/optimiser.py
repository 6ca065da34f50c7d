"""Takes every label that could be part of a best plan through the goals, one after another."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise, takewhile

from hfplan.engine.words import StackName
from hfplan.planning.missions.mission import Mission
from hfplan.planning.missions.solver.bounds import Bounds, within
from hfplan.planning.missions.solver.compiled import CompiledMission
from hfplan.planning.missions.solver.elevators import Rides
from hfplan.planning.missions.solver.labels import Act, Label, ParetoSets
from hfplan.planning.missions.solver.legs import Legs
from hfplan.planning.missions.solver.refuelling import AT_LAUNCH, FOUND, Refuelling
from hfplan.planning.missions.solver.retooling import Retooling
from hfplan.planning.missions.solver.states import (
    OPERATION,
    MissionState,
    Transition,
    boost_price,
    transition,
)
from hfplan.planning.missions.solver.tasks import TASKS
from hfplan.planning.missions.solver.tasks.base import Task
from hfplan.planning.missions.start import refusal
from hfplan.planning.plans.replay import new_action
from hfplan.rulebook.violation import Violation
from hfplan.search.problem import Bound

Progress = Callable[[int, int], None]  # searches done, and known to be needed

_BATCH_EDGES = (3, 6, 9, 12, 16)  # they affect only the time taken


@dataclass(frozen=True)
class DeadEnd:
    """The goal that no label could meet."""

    task: Task
    labels: list[Label]  # as they set out for it
    arrived: bool  # whether any got there

    @cached_property
    def refusals(self) -> list[Violation]:
        """Why the goal's actions are allowed nowhere, or nothing if they are allowed somewhere."""
        task = self.task
        tried = dict.fromkeys(
            (label.state, place)
            for label in self.labels
            for place in task.places(label.state) or [task.compiled.place(label.node)]
        )
        if any(task.possible(*each) for each in tried):
            return []
        # The goal's own places come first, before those from which they might be prospected.
        ordered = sorted(tried, key=lambda each: each[1] not in task.goal.places)
        return next(filter(None, (task.refusals(*each) for each in ordered)), [])


class Optimiser:
    """Finds a mission's front. Call `run` with each of its batches, as `optimise` does."""

    def __init__(
        self, mission: Mission, progress: Progress | None = None, known: list[Bound] | None = None
    ) -> None:
        """`known` is shared between ships: a plan no better than another ship's is left out."""
        self.compiled = CompiledMission(mission)
        self.dead_end: DeadEnd | None = None  # the furthest that a failing batch has come
        self._mission, self._progress = mission, progress
        self._legs, self._refuelling = Legs(self.compiled), Refuelling(self.compiled)
        self._rides = Rides(self.compiled)
        self._methods = FOUND if mission.refuels_anywhere else ()
        self._stops: dict[MissionState, frozenset[int]] = {}
        self._bounds = Bounds(self.compiled, [] if known is None else known)
        self._tasks = [
            TASKS[goal.verb](self.compiled, self._refuelling, number)
            for number, goal in enumerate(mission.goals)
        ]
        self._retoolings = [Retooling(self.compiled, task.number) for task in self._tasks]
        # By goal, through all batches: a dearer load goes on only where it has gained something.
        self._met = [self.compiled.pareto_sets() for _ in self._tasks]
        self._first = 0  # the goal that the batches start from
        self._done = self._due = 0  # searches

    @property
    def complete(self) -> bool:
        return self._legs.complete

    @property
    def finished(self) -> list[Label]:
        """The labels that have met every goal: the whole front, and a few that it beats."""
        return self._bounds.finished

    def batches(self, *, fullest: bool = False) -> list[list[Label]]:
        """The cheapest loads go first, since their plans rule out most of what dearer ones do.

        `fullest` leaves out the loads that can do nothing that a fuller one cannot.
        """
        launched = self._launch()
        for task in takewhile(lambda task: task.sets_out and task.later, self._tasks):
            launched, self._first = self._meet(launched, task), task.number + 1
        launched.sort(key=lambda label: (label.cost, label.wet))
        if fullest and self.compiled.edition.jettison and not self._needs_aqua_later():
            launched = list({label.state: label for label in launched}.values())
        edges = [0, *(edge for edge in _BATCH_EDGES if edge < len(launched)), len(launched)]
        return [launched[first:last] for first, last in pairwise(edges)]

    def _needs_aqua_later(self) -> bool:
        """Whether Aqua that went on fuel might be missed, for FINAO or for a later purchase."""
        later = self._mission.goals[self._first :]
        buys = self._mission.trip.min_odds or any(
            g.verb in ("refuel", "boost", "use") for g in later
        )
        return self._mission.aqua is not None and bool(buys)

    def run(self, labels: list[Label]) -> None:
        for task in self._tasks[self._first :]:
            labels = self._meet(labels, task)
        self._bounds.note(filter(self._has_reserve, labels))

    def _meet(self, labels: list[Label], task: Task) -> list[Label]:
        """The labels that come of taking these to the task's places and meeting it there."""
        if not labels and task.number:
            return []
        arrivals = self._travel(labels, task)
        met = self._met[task.number].sift(task.meet(arrivals))
        if not met and (not self.dead_end or task.number >= self.dead_end.task.number):
            ready = [*self._retoolings[task.number].after(labels), *labels]
            self.dead_end = DeadEnd(task, ready, bool(arrivals))
        return met

    def _has_reserve(self, label: Label) -> bool:
        steps = self.compiled.strip.steps
        return steps[label.wet] - steps[label.state.empty] >= self.compiled.trip.reserve

    def _launch(self) -> list[Label]:
        """The ship as it may set out: boosted, and with each load of fuel."""
        compiled, mission = self.compiled, self._mission
        label: Label | None = compiled.first_label()
        if label and mission.loaded:
            label = self._assembled(label, "transfer", items=mission.loaded)
        if label and mission.boosted and (label := compiled.ready(label, OPERATION)):
            label = self._assembled(label, "boost", cards=mission.boosted)
        if not (label and compiled.affords(label.cost)):
            return []
        seen = compiled.pareto_sets()
        loads = self._mission.buys and not (self._mission.fuelled or self._tasks[0].sets_out)
        methods = AT_LAUNCH if loads else ()
        return seen.sift([label]) + self._refuelling.more([label], methods, seen)

    def _assembled(self, label: Label, verb: str, **cards: object) -> Label:
        """The ship once these cards have joined it."""
        compiled, old, name = self.compiled, label.state, self._mission.craft
        action = new_action(old.game, verb, target=StackName(name), **cards)
        if not isinstance(done := transition(old, compiled.trip.origin, [action]), Transition):
            raise refusal(done[0])
        price = boost_price(old.at(compiled.trip.origin), action)
        state = compiled.states.of(done.game, name, old.grade)
        return label._replace(
            state=state,
            wet=compiled.strip.along_red(label.wet, state.craft.dry - old.craft.dry),
            used=label.used | compiled.spent(done.used),
            cost=label.cost + price,
            before=label,
            event=Act((action,), price=price),
        )

    def _travel(self, labels: list[Label], task: Task) -> list[Label]:
        """The undominated labels at the places where the task can be done."""
        seen, targets = self.compiled.pareto_sets(), _Targets(task)
        labels = seen.sift(self._promising(labels, task))
        labels += self._stop(labels, seen, task)
        arrivals = list(filter(task.stays, labels))
        labels = [label for label in labels if not task.stays(label)]
        while labels:
            arrivals += self._arrive(list(filter(targets.holds, labels)), task)
            labels = [label for label in labels if targets.of(label.state)]
            for group in self._groups(labels, task, task.ends_flying):
                arrivals += self._arrive(self._fly(group, task, targets.of(group[0].state)), task)
            if arrivals and self._mission.any_plan and not task.later:
                break
            stopping = [
                label
                for group in self._groups(labels, task, last=False)
                for label in self._fly(group, task, self._stops_for(group[0].state), stop=True)
            ]
            stopped = seen.sift(self._promising(stopping, task))
            labels = self._promising(self._stop(stopped, seen, task), task)
        return self._promising(arrivals, task) if not task.ends_flying else arrivals

    def _arrive(self, labels: list[Label], task: Task) -> list[Label]:
        """Pass arrivals on. Those that end the mission bound the searches still to come."""
        if task.ends_flying:
            self._bounds.note(filter(self._has_reserve, task.meet(labels)))
        return labels

    def _promising(self, labels: list[Label], task: Task) -> list[Label]:
        return within(labels, self._bounds.before(task.number))

    def _groups(self, labels: list[Label], task: Task, last: bool) -> Iterator[list[Label]]:
        groups = self._legs.groups(labels, last)
        self._due += len(groups)
        for group in groups:
            if promising := self._promising(group, task):
                yield promising
            self._done += 1
            if self._progress:
                self._progress(self._done, self._due)

    def _fly(
        self, group: list[Label], task: Task, nodes: frozenset[int] | None, stop: bool = False
    ) -> list[Label]:
        if not nodes:
            return []
        last = task.ends_flying and not stop
        final = (self._beyond_stops(group[0].state, task) if stop else None) or nodes
        arrivals = self._legs.fly(group, nodes, self._bounds.before(task.number), last, final)
        glories = (each for each in self._tasks[task.number :] if each.goal.verb == "glory")
        if sites := {site for each in glories for site in each.places(group[0].state)}:
            return [self._legs.with_visits(label, sites) for label in arrivals]
        return arrivals

    def _beyond_stops(self, state: MissionState, task: Task) -> frozenset[int] | None:
        """The nodes that the ship must fly on to, unless a stop could change them or its means."""
        edition, thrusters = self.compiled.edition, state.ship.thrusters
        wrong_grade = any(
            card.triangle and not card.triangle.burns(state.grade) for card in thrusters
        )
        grade_matters = edition.lander_fuel or edition.frugal_thrusters_need_fuel
        if (
            task.goal.verb != "reach"
            or any(self._rides.stations(state))
            or (wrong_grade and grade_matters)
        ):
            return None
        return frozenset(self.compiled.nodes(task.places(state), finished=True))

    def _stop(self, labels: list[Label], seen: ParetoSets, task: Task) -> list[Label]:
        """The labels that come of refuelling, riding or retooling where no goal asks for it."""
        found: list[Label] = []
        while labels:
            fuelled = self._refuelling.more(labels, self._methods, seen) if self._methods else []
            idle = [*labels, *fuelled]
            retooled = self._retoolings[task.number].after(idle)
            labels = seen.sift([*self._rides.after(idle), *retooled])
            found += [*fuelled, *labels]
        return found

    def _stops_for(self, state: MissionState) -> frozenset[int]:
        if state not in self._stops:
            places = self.compiled.board.spaces if self._methods else ()
            fuelled = [at for at in places if self._refuelling.supplies(state, at, self._methods)]
            stops = [*fuelled, *self._rides.stations(state)]
            self._stops[state] = frozenset(self.compiled.nodes(stops))
        return self._stops[state]


def optimise(
    mission: Mission, progress: Progress | None = None, known: list[Bound] | None = None
) -> Optimiser:
    """Run every batch, unless the cheap loads fail and a quick search says that all would."""
    optimiser = Optimiser(mission, progress, known)
    batches = optimiser.batches()
    for number, batch in enumerate(batches):
        if number == 1 and batches[2:] and not optimiser.finished:
            quickest = find_any(mission, progress)
            if not quickest.finished:
                return quickest
        optimiser.run(batch)
    return optimiser


def find_any(mission: Mission, progress: Progress | None = None) -> Optimiser:
    """Find whether there is a plan, and how fast one can be. Its Aqua and odds mean nothing."""
    optimiser = Optimiser(replace(mission, any_plan=True), progress)
    optimiser.run([label for batch in optimiser.batches(fullest=True) for label in batch])
    return optimiser


class _Targets:
    """The nodes at which a task can be done, by state. With none named, it is done on the spot."""

    def __init__(self, task: Task) -> None:
        self._task, self._compiled = task, task.compiled
        self._nodes: dict[MissionState, frozenset[int] | None] = {}

    def of(self, state: MissionState) -> frozenset[int] | None:
        if state not in self._nodes:
            places = self._task.places(state)
            able = (at for at in places if not self._task.acts or self._task.possible(state, at))
            nodes = frozenset(self._compiled.nodes(able, finished=True))
            self._nodes[state] = nodes if places else None
        return self._nodes[state]

    def holds(self, label: Label) -> bool:
        nodes = self.of(label.state)
        return nodes is None or label.node in nodes
