"""The plan that a player is following: what is left of it, and whether it still fits the game."""

import hashlib
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from hfplan.engine.action import Action, parse_action
from hfplan.engine.cards import card_words
from hfplan.engine.plan.tables import FollowedTable
from hfplan.engine.state import State
from hfplan.files.errors import InputError
from hfplan.planning.plans.plan import Plan
from hfplan.planning.plans.replay import Refused, Replay, stack_of
from hfplan.planning.routes.trip import DEFAULT_TURNS, Visit
from hfplan.planning.stack_view import StackView
from hfplan.ship.ship import Ship

_CHITS_WANTED = re.compile(r"(?i)(discover )(\d+)")


class Step(NamedTuple):
    year: int
    action: str
    meets: int = 0  # how many goals it completes, from the first


@dataclass(frozen=True)
class Course:
    """What is left of a plan. It is all text and numbers, since it is saved in the game."""

    player: str
    crafts: tuple[str, ...]  # the stacks that fly it, in the order that they first do
    goals: tuple[str, ...]  # those still to be met; a plain route has one, "reach A or B"
    is_route: bool = False
    via: tuple[Visit, ...] = ()  # those still to be made
    options: Mapping[str, Any] = field(default_factory=dict)  # to ask again with
    steps: tuple[Step, ...] = ()  # none if the plan was made for some other position
    outcome: str = ""  # a digest of the spacecraft as the last step should leave them
    set_aside: tuple[str, ...] = ()  # the goals of a mission that this route has interrupted

    @classmethod
    def of(cls, plan: Plan, view: StackView, options: Mapping[str, Any]) -> "Course":
        """Follow a plan. A plain route must have been given its goal."""
        trip, state = plan.trip, view.game.state
        if trip.max_turns != DEFAULT_TURNS:  # a limit on turns keeps its last year
            options = {**options, "arrive_by": trip.year + trip.max_turns - 1}
        goals, is_route = tuple(goal.text for goal in plan.goals), plan.record is None
        course = cls(view.stack.owner, (view.stack.name,), goals, is_route, trip.via, options)
        if view.stack.owner != state.active or not _is_for(plan, view):
            return course
        if is_route:
            plan = plan.flown_by(state, view.stack.name)
        steps = _steps(plan)
        crafts = (step.craft.name for step in plan.steps if step.actions)
        course = replace(course, crafts=tuple(dict.fromkeys(crafts)) or course.crafts)
        left = goals[len(goals) - sum(step.meets for step in steps) :]
        followed = replace(course, goals=left, steps=steps)
        # A plain route has just been played in this game. Any other plan may be a what-if.
        played = is_route and plan.steps
        outcome = (
            followed._digest(plan.steps[-1].after) if played else followed._outcome_from(state)
        )
        return replace(followed, outcome=outcome) if outcome else course

    @property
    def is_done(self) -> bool:
        return not (self.goals or self.steps)

    def fits(self, state: State) -> bool:
        """Whether the steps are legal from here, and leave the spacecraft as was planned."""
        return bool(self.steps) and self._outcome_from(state) == self.outcome

    def next_action(self, state: State) -> Action:
        return parse_action(self.steps[0].action, state)

    def actions_due(self, state: State) -> list[Action]:
        """The actions of the next turn in which the plan does anything."""
        due = (step for step in self.steps if step.year == self.steps[0].year)
        return [parse_action(step.action, state) for step in due]

    def advanced(self, *, succeeded: bool) -> "Course":
        """The course after its first step. If that failed, its goals remain and no step does."""
        step, goals = self.steps[0], self.goals
        if not succeeded:
            return replace(self, steps=())
        if step.action.startswith("discover") and goals and not step.meets:
            fewer = _CHITS_WANTED.sub(lambda found: f"{found[1]}{int(found[2]) - 1}", goals[0])
            goals = (fewer, *goals[1:])
        return replace(self, goals=goals[step.meets :], steps=self.steps[1:])

    def flown(self, path: Sequence[str]) -> "Course":
        """The course without the visits that a move has made."""
        via = list(self.via)
        for index, space in enumerate(path):
            stops = index in (0, len(path) - 1)
            while via and space in via[0].places and (stops or not via[0].stop):
                del via[0]
        return replace(self, via=tuple(via))

    @property
    def destinations(self) -> tuple[str, ...]:
        """The spaces at which a plain route may end."""
        return tuple(" ".join(self.goals).removeprefix("reach ").split(" or "))

    def _outcome_from(self, state: State) -> str | None:
        replay = Replay(state, self.crafts[0], stack_of(state, self.crafts[0]).at)
        try:
            for step in self.steps:
                if step.year < replay.state.year:
                    return None
                replay.go_to(step.year)
                replay.do([parse_action(step.action, state)])
        except (Refused, InputError):
            return None
        return self._digest(replay.state)

    def _digest(self, state: State) -> str:
        figures = [
            (each.at, sorted(map(card_words, each.cards)), each.mass, str(each.wet), each.grade)
            for each in (stack_of(state, name) for name in self.crafts)
        ]
        return hashlib.sha256(repr(figures).encode()).hexdigest()[:16]

    def table(self) -> dict[str, Any]:
        """The keys of its `[[saved.plan]]`."""
        keys = {
            "player": self.player,
            "crafts": list(self.crafts),
            "goals": list(self.goals),
            "route": self.is_route,
            "via": [("stop " if v.stop else "pass ") + " ".join(v.places) for v in self.via],
            "set_aside": list(self.set_aside),
            "outcome": self.outcome,
            "steps": [f"{step.year}: {'* ' * step.meets}{step.action}" for step in self.steps],
            "options": dict(self.options),
        }
        return {key: value for key, value in keys.items() if value}

    @classmethod
    def from_table(cls, table: FollowedTable) -> "Course":
        via = (text.lower().split() for text in table.via)
        steps = (text.partition(":") for text in table.steps)
        return cls(
            table.player,
            table.crafts,
            table.goals,
            table.route,
            tuple(Visit(tuple(words[1:]), words[0] == "stop") for words in via),
            table.options,
            tuple(Step(int(year), rest.lstrip("* "), rest.count("*")) for year, _, rest in steps),
            table.outcome.lower(),
            table.set_aside,
        )


def _steps(plan: Plan) -> tuple[Step, ...]:
    """A step for each action. A goal that takes no action is met by the action before it."""
    steps: list[Step] = []
    met = 0
    for each in plan.steps:
        steps += [Step(each.year, str(action)) for action in each.actions]
        if each.goal is not None and each.goal >= met:
            if steps:
                steps[-1] = steps[-1]._replace(meets=steps[-1].meets + each.goal + 1 - met)
            met = each.goal + 1
    if steps:
        steps[-1] = steps[-1]._replace(meets=steps[-1].meets + len(plan.goals) - met)
    return tuple(steps)


def _is_for(plan: Plan, view: StackView) -> bool:
    """Whether the plan was made for the game's own ship and place, and not for a what-if."""
    if plan.record:
        state, name = view.game.state, view.stack.name
        planned, real = stack_of(plan.start, name), stack_of(state, name)
        # The plan may start in the next turn, when nothing has travelled yet.
        return real.is_empty or replace(planned, owner=real.owner, travelled=real.travelled) == real
    trip = plan.trip
    own = replace(view.situation(), house=trip.situation.house)
    same_ship = view.ship is not None and _figures(trip.ship) == _figures(view.ship)
    return same_ship and (view.place, own) == (trip.origin, trip.situation)


def _figures(ship: Ship) -> tuple[object, ...]:
    grade = ship.fuel_steps and ship.grade
    return set(ship.cards), ship.mass, ship.wet, grade, ship.craft, ship.glitched
