"""Goals that take cards, tanks or fuel off the ship, or on to it."""

from collections.abc import Iterator, Sequence

from hfplan.engine.action import Action
from hfplan.engine.state import LEO, Stack
from hfplan.engine.words import Amount, Goods, StackName
from hfplan.planning.missions.solver.compiled import CompiledMission
from hfplan.planning.missions.solver.labels import Act, Label
from hfplan.planning.missions.solver.refuelling import STORED, Refuelling, Supply
from hfplan.planning.missions.solver.states import MissionState, Transition
from hfplan.planning.missions.solver.tasks.base import Task
from hfplan.planning.missions.start import outpost_faults
from hfplan.rulebook.violation import Violation
from hfplan.ship.card import Grade


class Jettison(Task):
    acts = True

    def choices(self, state: MissionState, place: str) -> Iterator[Act]:
        source = StackName(state.craft.name)
        yield self.act(self.action("jettison", items=self.goal.cards, source=source))


class _Transfer(Task):
    acts = True

    @property
    def goods(self) -> tuple[Goods, ...]:
        cargo = [Amount(self.goal.cargo, "water")] if self.goal.cargo else []
        return (*self.goal.cards, *cargo)

    def transfer(self, verb: str, goods: tuple[Goods, ...], source: str, target: str) -> Action:
        return self.action(verb, items=goods, source=StackName(source), target=StackName(target))


class Drop(_Transfer):
    """Form an outpost. If a later goal comes back for it, the planner may park fuel in it too."""

    def choices(self, state: MissionState, place: str) -> Iterator[Act]:
        unload = self.transfer("unload", self.goods, state.craft.name, self._target(state, place))
        yield self.act(unload) if self.goods else self.act()

    def _target(self, state: MissionState, place: str) -> str:
        """What is not to be collected joins a stack of the game's that stands there already."""
        start = self.compiled.mission.start
        there = (stack.name for stack in start.stacks_of(start.active, place))
        standing = [name for name in there if (s := state.stack(name)) and s.at == place]
        joined = [name for name in standing if name == LEO or name.startswith("outpost")]
        return joined[0] if joined and not self.goal.collected else self.goal.stack

    def attempt(self, state: MissionState, place: str, act: Act) -> Transition | list[Violation]:
        done, name = super().attempt(state, place, act), self._target(state, place)
        if isinstance(done, Transition) and name != LEO:  # it counts even if it holds only fuel
            formed = Stack(done.game.active, name, place, water=1)
            return outpost_faults(done.game.with_stack(formed)) or done
        return done

    def meet(self, labels: list[Label]) -> list[Label]:
        return super().meet([parked for label in labels for parked in self._parkings(label)])

    def _parkings(self, label: Label) -> Iterator[Label]:
        """The ship after leaving each number of tanks that the goal allows."""
        state, place, goal = label.state, self.compiled.place(label.node), self.goal
        parks = state.ship.craft == "rocket" and state.grade != "dirt"  # G2b
        most = state.strip.whole_tanks(label.wet, state.craft.dry) if parks else 0
        wanted = range(most + 1) if goal.tanks is None and goal.collected else [goal.tanks or 0]
        for tanks in (tanks for tanks in wanted if tanks <= most):
            target = self._target(state, place)
            fuel = (Amount(tanks, "fuel"),)
            yield (
                label
                if not tanks
                else label._replace(
                    state=self.compiled.states.with_tanks(state, target, place, tanks),
                    wet=state.strip.along_red(label.wet, -tanks),
                    before=label,
                    event=Act((self.transfer("unload", fuel, state.craft.name, target),)),
                )
            )


class Collect(_Transfer):
    """Take on another stack's cards. Fuel that the mission parked comes too, and other fuel may."""

    def __init__(self, compiled: CompiledMission, refuelling: Refuelling, number: int) -> None:
        super().__init__(compiled, refuelling, number)
        earlier = compiled.mission.goals[:number]
        self._is_own_drop = any(g.verb == "drop" and g.stack == self.goal.stack for g in earlier)
        self._parked: dict[MissionState, Supply | None] = {}

    def _source(self, state: MissionState) -> Stack | None:
        """A product lies in whichever outpost the engine has put it."""
        if self.goal.stack:
            return state.stack(self.goal.stack)
        return state.game.holder(self.goal.cards[0])

    def places(self, state: MissionState) -> Sequence[str]:
        source = self._source(state)
        return [source.at] if source else self.goal.places

    def choices(self, state: MissionState, place: str) -> Iterator[Act]:
        name = source.name if (source := self._source(state)) else self.goal.stack or "outpost"
        load = self.transfer("transfer", self.goods, name, state.craft.name)
        yield self.act(load) if self.goods else self.act()

    def meet(self, labels: list[Label]) -> list[Label]:
        met = super().meet(labels)
        if not self._is_own_drop:
            return [*met, *self.refuelling.more(met, (STORED,), self.compiled.pareto_sets())]
        fuelled: list[Label] = []
        for label in met:
            supply = self._fuel(label.state)
            fuelled += self.refuelling.loads(label, supply, must=True) if supply else [label]
        return fuelled

    def _fuel(self, state: MissionState) -> Supply | None:
        if state not in self._parked:
            self._parked[state] = None
            if left := state.stack(self.goal.stack):
                grade: Grade = "isotope" if left.isotope else "water"
                game = state.at(LEO).without_stack(left)
                self._parked[state] = Supply(left.name, left.isotope or left.water, grade, game)
        return self._parked[state]
