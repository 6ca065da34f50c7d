"""A game at one moment, with the plans being followed. Each change gives a new moment."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property

from hfplan.engine.action import Action, parse_action
from hfplan.engine.core.moving import Fly, summary
from hfplan.engine.draft import Note
from hfplan.engine.state import State
from hfplan.engine.step import attempt
from hfplan.files.errors import InputError
from hfplan.planning.plans.goal import Goal
from hfplan.planning.plans.replay import stack_of
from hfplan.rulebook.terms import capitalized
from hfplan.session import offers
from hfplan.session.answers import Answers
from hfplan.session.course import Course
from hfplan.session.dealer import play_dealt
from hfplan.session.dice import flight_of, with_dice
from hfplan.session.game import Done, Game
from hfplan.session.saving import GameText

_PIECES = {"prospect": "claim", "industrialize": "factory", "colonize": "colony"}
_CUT_SHORT = Note(
    "warning",
    'The thruster has failed, so the move stops here (H2b). To coast on, "undo" and type it.',
)


@dataclass(frozen=True)
class Moment:
    game: Game
    text: GameText
    courses: Mapping[str, Course]  # by player
    done: tuple[Done, ...] = ()  # by the line that led here

    @property
    def course(self) -> Course | None:
        return self.courses.get(self.game.state.active)

    @cached_property
    def on_course(self) -> bool:
        """Whether the active player has a plan whose next step can be played."""
        return self.course is not None and self.course.fits(self.game.state)

    def following(self, course: Course) -> "Moment":
        return replace(self, courses={**self.courses, course.player: course})

    def after(self, action: Action, answers: Answers, *, planned: bool = False) -> "Moment":
        """Play an action, asking for its dice. `planned` says that it is the plan's next step."""
        state = self.game.state
        if self.game.is_dealt:
            game, done = play_dealt(self.game, action, answers.choose)
        else:
            game, done = self.game.after(with_dice(state, action, answers, planned=planned))
        rolled = done.action
        if isinstance(action, Fly) and isinstance(rolled, Fly) and action.end != rolled.end:
            done = replace(done, notes=(*done.notes, _CUT_SHORT))
        moment = Moment(game, self.text.after(self.game, game), self.courses, (*self.done, done))
        if self.course is None or self.course.is_done:
            return moment
        return moment.following(_progress(self.course, state, action, rolled, game.reached))

    def ended(self, answers: Answers) -> "Moment":
        """End the turn. An unused operation is offered first, and a due event's die asked for."""
        moment = self
        if self.game.state.rules.is_over(self.game.state) or self.game.unfinished:
            return self.after(self.game.end, answers)  # which is refused, with the reason
        income = offers.income(self.game.state)
        if income and answers.takes_income(self.game.state, income):
            moment = self.after(income, answers)
            moment = moment._without_notes(n for n in moment.done[-1].notes if n.kind == "did")
        asks = offers.event_is_due(moment.game) and not moment.game.is_dealt
        die = answers.event_die(moment.game.state) if asks else None
        return moment.after_event(die, answers) if die else moment.after(moment.game.end, answers)

    def after_event(self, die: int, answers: Answers) -> "Moment":
        """End the year with this event roll, asking for the cards that it leaves to choose."""
        state, chosen = self.game.state, list[str]()
        while True:
            choosing = f" choosing {', '.join(chosen)}" if chosen else ""
            event = parse_action(f"event {die}{choosing}", state)
            try:
                attempt(state, event)
            except InputError as unclear:
                if not (name := answers.words(f"{capitalized(unclear.cause)}?")):
                    raise
                chosen.append(name)
            else:
                return self.after(event, answers)

    def after_planned_turn(self, dice: str, answers: Answers) -> "Moment":
        """End turns until the plan's next step is due, and play that turn's steps.

        It stops as soon as the plan no longer fits. `dice` ends the first move: `roll 4 5`.
        """
        assert self.course
        moment, year = self, self.course.steps[0].year
        if self.game.is_shared and year > self.game.state.year:
            cause = f"the next move is in year {year}"
            raise InputError(cause, mend='Type "end", and let the others play.')
        while moment.game.state.year < year:
            moment = moment.ended(answers)
            answers.tell(news := [note for note in moment.done[-1].notes if note.kind == "did"])
            moment = moment._without_notes(news)
            if moment.done[-1].action.verb == "event" and not moment.on_course:
                return moment
        due = self.course.actions_due(self.game.state)
        rolls = next((n for n, action in enumerate(due) if isinstance(action, Fly)), 0)
        for number in range(len(due)):
            state, course = moment.game.state, moment.course
            if not (course and moment.on_course):
                break
            action = course.next_action(state)
            answers.announce(state, action)
            if given := dice if number == rolls else "":
                bare = replace(action, dice=()) if isinstance(action, Fly) else action
                action = parse_action(f"{bare}, {given}", state)
            elif action.verb == "discover" and (chit := answers.words("What does the chit show?")):
                action = parse_action(str(action).replace("discover", f"discover {chit}", 1), state)
            moment = moment.after(action, answers, planned=not given)
            if flight := flight_of(state, moment.done[-1].action):  # it has been announced
                moment = moment._without_notes([Note("did", summary(state, flight))])
        return moment

    def _without_notes(self, notes: Iterable[Note]) -> "Moment":
        """Leave out those notes of the last action that would tell the player nothing new."""
        *earlier, last = self.done
        known = set(notes)
        last = replace(last, notes=tuple(note for note in last.notes if note not in known))
        return replace(self, done=(*earlier, last))


def _progress(course: Course, before: State, typed: Action, rolled: Action, after: State) -> Course:
    """What is left of a course after an action, whether the plan or the player gave it."""
    if isinstance(rolled, Fly) and course.crafts[0].startswith(rolled.craft.name):
        flight = flight_of(before, rolled)
        course = course.flown(flight.move.path[: len(flight.steps) + 1] if flight else ())
        craft = stack_of(after, course.crafts[0])
        arrived = craft.at in course.destinations and not course.via
        if course.is_route and (arrived or craft.is_empty):
            return replace(course, goals=(), steps=())
    step = _step_due(course, before)
    if step and step.verb == typed.verb:
        if _went_as_hoped(attempt(before, step).state, after, course):
            return course.advanced(succeeded=True)
        if typed == step:
            return course.advanced(succeeded=False)
    if not course.is_route and (met := _goal_met(course, before, after)) is not None:
        return replace(course, goals=course.goals[:met] + course.goals[met + 1 :], steps=())
    return course


def _step_due(course: Course, state: State) -> Action | None:
    """The plan's next action, if it could be played now."""
    if not course.steps or course.steps[0].year != state.year:
        return None
    try:
        step = course.next_action(state)
        return None if attempt(state, step).violations else step
    except InputError:
        return None


def _goal_met(course: Course, before: State, after: State) -> int | None:
    """The index of a goal that the player has met in a way of their own.

    It must be the next goal, unless it is for glory, which is often on offer sooner.
    """
    from hfplan.planning.missions.goals import parse_goal

    for number, text in enumerate(course.goals):
        with suppress(InputError):
            goal = parse_goal(text, before.board, before.rules.catalogue)
            if (number == 0 or goal.verb == "glory") and _meets(goal, course, before, after):
                return number
    return None


def _meets(goal: Goal, course: Course, before: State, after: State) -> bool:
    def achieved(state: State) -> set[str]:
        if goal.verb == "reach":
            crafts = (stack_of(state, name) for name in course.crafts)
            return {each.at for each in crafts if not each.is_empty}
        if goal.verb == "glory" and not goal.places:
            return {zone for zone, chit in state.glory.items() if chit.owner == course.player}
        return set(state.owned(course.player, _PIECES[goal.verb]) if goal.verb in _PIECES else ())

    new, wanted = achieved(after) - achieved(before), set(goal.places)
    return wanted <= achieved(after) if goal.together else bool(new & (wanted or new))


def _went_as_hoped(hoped: State, real: State, course: Course) -> bool:
    """Whether an action met its aim. A card lost on the way shows when the rest no longer fits."""

    def aims(state: State) -> tuple[object, ...]:
        crafts = (stack_of(state, name) for name in course.crafts)
        points = state.rules.score(state, state.active)
        return state.sites, [not each.is_empty and each.at for each in crafts], list(points)

    return aims(hoped) == aims(real)
