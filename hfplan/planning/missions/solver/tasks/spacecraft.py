"""Goals that ready a spacecraft: boosting its cards, or turning to another one."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction

from hfplan.engine.draft import Draft, Impossible
from hfplan.engine.modules.module_1.cubes import MOBILE
from hfplan.engine.modules.module_1.freighters import uproot
from hfplan.engine.state import LEO, OUTPOST, ROCKET, Stack, State
from hfplan.engine.words import StackName
from hfplan.planning.missions.solver.labels import Act, Label
from hfplan.planning.missions.solver.refuelling import AT_LAUNCH
from hfplan.planning.missions.solver.states import MissionState, Transition, boost_price
from hfplan.planning.missions.solver.tasks.base import Task
from hfplan.planning.plans.replay import stack_of
from hfplan.rulebook.violation import Violation


class _SetsOut(Task):
    """A goal that readies a spacecraft, which may then take on the fuel that is at hand."""

    acts = sets_out = True

    def meet(self, labels: list[Label]) -> list[Label]:
        seen = self.compiled.pareto_sets()
        met = seen.sift(super().meet(labels))
        return met + self.refuelling.more(met, AT_LAUNCH, seen) if self.later else met


class Boost(_SetsOut):
    """Boost into the ship; or into a new rocket or Bernal, which flies the rest."""

    def _target(self, state: MissionState) -> str:
        return self.goal.craft or state.craft.name or ROCKET

    def launches(self, state: MissionState) -> bool:
        return state.craft.is_empty or self._target(state) not in (
            state.craft.name,
            state.craft.role,
        )

    def places(self, state: MissionState) -> Sequence[str]:
        return () if self.launches(state) else [LEO]

    def choices(self, state: MissionState, place: str) -> Iterator[Act]:
        game, target = state.at(place), self._target(state)
        if game.rules.role_table[target.rstrip("0123456789 ")].numbered and self.launches(state):
            target = next(
                n
                for n in (f"{target} 1", f"{target} 2", target)
                if (game.active, n) not in game.stacks
            )
        action = self.action("boost", cards=self.goal.cards, target=StackName(target))
        craft = target if self.launches(state) else None
        yield self.act(action, price=boost_price(game, action), craft=craft)


class Use(_SetsOut):
    """Turn to another spacecraft. An outpost becomes the rocket, and a factory lifts off (1B6)."""

    def launches(self, state: MissionState) -> bool:
        return True

    def places(self, state: MissionState) -> Sequence[str]:
        return ()

    def _named(self, game: State) -> list[Stack]:
        return [
            stack
            for stack in game.stacks_of(game.active)
            if self.goal.craft in (stack.name, stack.role) and not stack.marks
            if stack.at in (self.goal.places or [stack.at])
        ]

    def choices(self, state: MissionState, place: str) -> Iterator[Act]:
        game = state.at(place)
        for stack in self._named(game):
            if stack.role == OUTPOST:
                swap = self.action("swap", stack=StackName(stack.name), role=StackName(ROCKET))
                yield self.act(swap, site=stack.at, craft=ROCKET)
            elif stack.name == state.craft.name:
                yield self.act()
            else:
                yield self.act(site=stack.at, craft=stack.name)
        if self.goal.craft == MOBILE and not self._named(game):
            for site in self.goal.places or game.owned(game.active, "factory"):
                yield self.act(site=site, craft=f"{MOBILE} 99")

    def attempt(self, state: MissionState, place: str, act: Act) -> Transition | list[Violation]:
        if not (act.site and act.craft and act.craft.endswith(" 99")):
            return super().attempt(state, place, act)
        draft = Draft(state.at(place))
        try:
            cube = uproot(draft, act.site)
        except Impossible as stop:
            return [stop.violation]
        draft.change_site(act.site, factory=None)
        game = draft.state.without_stack(cube).with_stack(replace(cube, name=act.craft))
        return Transition(game, stack_of(game, state.craft.name), 0, Fraction(1), 0)

    def refusals(self, state: MissionState, place: str) -> list[Violation]:
        missing = f"You have no such {self.goal.craft.replace('-', ' ')} that can fly"
        return super().refusals(state, place) or self.compiled.fault("E2", missing)
