"""What every kind of task shares: asking the engine about its actions, and applying them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from hfplan.engine.action import Action
from hfplan.engine.state import Site, State
from hfplan.planning.missions.solver.compiled import CompiledMission
from hfplan.planning.missions.solver.labels import Act, Label
from hfplan.planning.missions.solver.refuelling import Refuelling
from hfplan.planning.missions.solver.states import (
    MOVE,
    MissionState,
    Transition,
    transition,
    without_visits,
)
from hfplan.planning.missions.start import outpost_faults
from hfplan.planning.plans.replay import new_action, stack_of
from hfplan.rulebook.violation import Violation
from hfplan.ship.strip import MAX_WET

_NEED_CLAIMS = ("prospect", "industrialize", "elevator", "promote", "use", "future")


class Result(NamedTuple):
    """One legal way to meet a goal at a place, and where it leads."""

    act: Act
    done: Transition
    state: MissionState


class Task:
    """A goal that is met by being there. The other kinds add actions."""

    acts = False
    finds_place = False  # given no place, it is met on the spot if it can be, and else elsewhere
    sets_out = False  # it readies a spacecraft, and never travels

    def __init__(self, compiled: CompiledMission, refuelling: Refuelling, number: int) -> None:
        self.compiled, self.refuelling, self.number = compiled, refuelling, number
        self.goal = compiled.mission.goals[number]
        self.later = compiled.mission.goals[number + 1 :]
        self.ends_flying = not self.later and not self.acts
        self._results: dict[object, list[Result]] = {}

    # What each kind of task says.

    def places(self, state: MissionState) -> Sequence[str]:
        """Where the ship might meet it. With none, it is met wherever the ship stands."""
        return self.goal.places

    def choices(self, state: MissionState, place: str) -> Iterable[Act]:
        """The actions that might meet it with the ship at a place. The engine says which do."""
        return [self.act()]

    def launches(self, state: MissionState) -> bool:
        """Whether it changes to another spacecraft, which flies the rest."""
        return False

    def action(self, verb: str, **values: Any) -> Action:
        return new_action(self.compiled.mission.start, verb, **values)

    def act(self, *actions: Action, **facts: Any) -> Act:
        return Act(actions, self.number, **facts)

    # What the engine makes of that.

    def possible(self, state: MissionState, place: str) -> bool:
        return bool(self.results(state, place))

    def refusals(self, state: MissionState, place: str) -> list[Violation]:
        """Why it is not possible."""
        tried = (self.attempt(state, place, act) for act in self.choices(state, place))
        return next((each for each in tried if isinstance(each, list)), [])

    def stays(self, label: Label) -> bool:
        """Whether this ship meets it where it stands, and looks for no other place."""
        searches = self.finds_place and not self.goal.places
        return searches and self.possible(label.state, self.compiled.place(label.node))

    def results(self, state: MissionState, place: str) -> list[Result]:
        if (state, place) not in self._results:
            tried = ((act, self.attempt(state, place, act)) for act in self.choices(state, place))
            self._results[state, place] = [
                Result(act, done, self._state_after(state, act, done))
                for act, done in tried
                if isinstance(done, Transition)
            ]
        return self._results[state, place]

    def attempt(self, state: MissionState, place: str, act: Act) -> Transition | list[Violation]:
        done = transition(state, place, act.actions)
        if isinstance(done, Transition) and done.game.stacks.keys() - state.game.stacks.keys():
            return outpost_faults(done.game) or done
        return done

    def _state_after(self, state: MissionState, act: Act, done: Transition) -> MissionState:
        game = self._relevant(done.game)
        if act.craft:
            craft = stack_of(game, act.craft)
            game = state.settled(game.without_stack(craft)).with_stack(craft)
            return self.compiled.states.of(game, act.craft, craft.grade)
        return self.compiled.states.of(game, state.craft.name, state.grade)

    def _relevant(self, game: State) -> State:
        """The position without what no later goal depends on, so that more labels compare."""
        later = {goal.verb for goal in self.later}
        game = game if "glory" in later else without_visits(game)
        if later.intersection(_NEED_CLAIMS) or self.compiled.flies_cubes:
            return game
        own = Site(game.active)
        return replace(game, sites={at: site for at, site in game.sites.items() if site != own})

    # Labels.

    def meet(self, labels: list[Label]) -> list[Label]:
        return [met for label in labels for met in self.meet_one(label)]

    def meet_one(self, label: Label) -> Iterator[Label]:
        compiled, waits = self.compiled, False
        for result in self.results(label.state, compiled.place(label.node)):
            ready = compiled.ready(label, result.done.used)
            if ready and ready.state is not label.state:  # a season ends in the meantime
                waits = True
            elif ready and (after := self._apply(ready, result)):
                yield after
        if waits and (later := compiled.next_turn(label)):
            yield from self.meet_one(later)

    def _apply(self, label: Label, result: Result) -> Label | None:
        act, done, state = result
        moved = self._switched(label, result) if act.craft else self._reloaded(label, state)
        rolls = act.epic_hazard and done.odds < 1
        cost, hazards = label.cost + act.price, label.hazards + rolls
        if not moved or not self.compiled.affords(cost) or hazards > self.compiled.hazard_limit:
            return None
        return moved._replace(
            used=moved.used | self.compiled.spent(done.used),
            cost=cost,
            hazards=hazards,
            risk=label.risk if rolls else label.risk + done.risk,
            before=label,
            event=act,
        )

    def _reloaded(self, label: Label, state: MissionState) -> Label | None:
        """The label in its new state. The wet chit follows the dry one (F2b), up to mass 32."""
        strip, change = state.strip, state.craft.dry - label.state.craft.dry
        wet = state.empty if state.craft.is_empty else strip.along_red(label.wet, change)
        if wet == strip.full and not self.compiled.drains(state.grade):
            over = int(strip.strip.add_mass(strip.strip.positions[label.wet], change)) - MAX_WET
            if over and not self.compiled.edition.jettison:
                return None
            wet = max(wet - over % 2, state.empty)  # a step here is two mass
        return label._replace(state=state, wet=wet)

    def _switched(self, label: Label, result: Result) -> Label:
        """The label of the spacecraft that takes over. The last keeps its fuel, if needed."""
        act, done, state = result
        compiled, craft = self.compiled, stack_of(done.game, act.craft or "")
        if any(goal.verb == "use" for goal in self.later):
            state = compiled.states.with_fuel(state, label.state, label.wet)
        is_new = self.goal.verb == "produce"  # so that nothing aboard has moved in this turn
        return label._replace(
            state=state,
            node=compiled.graph.index[craft.at],
            wet=state.strip.position(craft.wet_mass),
            used=label.used & ~MOVE if is_new else label.used,
        )
