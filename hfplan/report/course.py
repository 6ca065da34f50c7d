"""What the `play` prompt says about the plan that `next` follows."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from hfplan.api.courses import ANY_SITE, Replanned
from hfplan.engine.action import Action, parse_action
from hfplan.engine.core.moving import Fly
from hfplan.engine.state import State
from hfplan.files.errors import InputError
from hfplan.files.names import fold, listed
from hfplan.planning.routes.front import Routes
from hfplan.report.actions import action_words
from hfplan.report.move_summary import move_summary
from hfplan.report.prose import Line
from hfplan.report.routes import routes_lines
from hfplan.rulebook.terms import capitalized
from hfplan.session.course import Course
from hfplan.session.dice import flight_of


def course_line(state: State, course: Course, fits: bool) -> Line:
    """What `next` will do."""
    noun = "route" if course.is_route else "plan"
    if course.is_done:
        craft = state.stacks.get((course.player, course.crafts[0]))
        arrival = f"Arrived at {state.place(craft.at)}." if craft else "The route is over."
        return Line(arrival if course.is_route else "The plan is complete.", style="bold green")
    if not fits:
        return Line(f'The {noun} does not fit the game as it stands. "replan" finds one.')
    year = course.steps[0].year
    when = "now" if year == state.year else f"in year {year}"
    return Line(f'"next" {when}: {due_words(state, course)}.')


def due_words(state: State, course: Course) -> str:
    """The actions of the next turn in which the plan does anything, in brief."""
    actions = course.actions_due(state)
    words = (action_words(state, each) if isinstance(each, Fly) else each.verb for each in actions)
    return ", ".join(dict.fromkeys(words))


def goal_lines(course: Course) -> Iterator[Line]:
    if course.goals and not course.is_route:
        yield Line(f"{_goals(course.goals)}.", "Goals left: ")
    if course.set_aside:
        yield Line(f'{_goals(course.set_aside)}. "mission" takes them up.', "Set aside: ")


def _goals(goals: Iterable[str]) -> str:
    """The goals in order, with a run of equal ones said once."""
    runs = ((goal, len(list(run))) for goal, run in groupby(goals))
    return ", ".join(f"{goal} ({times} times)" if times > 1 else goal for goal, times in runs)


def step_line(state: State, action: Action, opens_year: bool) -> Line:
    """A planned action as it is about to be played."""
    flight = flight_of(state, action) if isinstance(action, Fly) else None
    text = move_summary(state.board, flight) if flight else action_words(state, action)
    lead = f"Year {state.year}  "
    return Line(capitalized(text.removesuffix(".")) + ".", lead if opens_year else " " * len(lead))


def replanned_lines(state: State, old: Course, new: Replanned) -> Iterator[Line]:
    """The new plan, and then how it differs from what was left of the old one."""
    if isinstance(new.answer, Routes):
        yield from routes_lines(new.answer)
    else:
        from hfplan.report.mission import mission_lines

        yield from mission_lines(new.answer)
    for goal, result in new.dropped if new.course.steps or new.course.is_done else ():
        reasons = result.refusal.reasons if result.refusal else ()
        why = f" {reasons[0].message} ({reasons[0].rule})." if reasons else ""
        yield Line(f'"{goal}".{why}', "Given up: ", "yellow")
    if new.is_elsewhere:
        yield Line(f"{', '.join(new.course.goals)}.", "New goals: ", "yellow")
    if lost := next((goal for goal, _ in new.dropped if fold(goal).startswith("prospect")), None):
        goals = (ANY_SITE if goal == lost else goal for goal in old.goals)
        yield Line(f'To try elsewhere, ask "mission {", ".join(goals)}".')
    if old.steps and new.course.steps and old.steps != new.course.steps:
        yield Line(f"it {listed(_changes(state, old, new.course))}.", "Changed: ", "yellow")


def _changes(state: State, old: Course, new: Course) -> Iterator[str]:
    before, after = _landings(state, old), _landings(state, new)
    if before != after:
        added = listed(site for site in after if site not in before)
        gone = listed(site for site in before if site not in after)
        yield from [f"now lands on {added}"] if added else ()
        yield from [f"no longer lands on {gone}"] if gone else ()
    was, now = old.steps[-1].year, new.steps[-1].year
    yield f"still ends in year {now}" if was == now else f"ends in year {now}, not {was}"


def _landings(state: State, course: Course) -> list[str]:
    try:
        actions = [parse_action(step.action, state) for step in course.steps]
    except InputError:  # the saved steps have been edited
        return []
    ends = (each.end for each in actions if isinstance(each, Fly))
    return [state.place(end) for end in dict.fromkeys(ends) if state.board[end].is_site]
