"""Carries out one line typed at the prompt: a word of its own, a command or an action."""

import re
import shlex
from collections.abc import Callable, Iterable
from dataclasses import replace

from hfplan.api.courses import replan
from hfplan.api.request import TripRequest
from hfplan.cli.prompt import questions
from hfplan.cli.prompt.asking import PipedAnswers
from hfplan.cli.prompt.words import OWN_WORDS, classify, help_lines, plain_typing, with_form
from hfplan.engine.action import MAX_LINE
from hfplan.engine.core.moving import Fly
from hfplan.engine.draft import Note
from hfplan.engine.plan.override import Set
from hfplan.engine.words import read_number
from hfplan.files.errors import InputError
from hfplan.files.toml_lines import key_name
from hfplan.report import game as report
from hfplan.report.console import show, warn
from hfplan.report.course import course_line, due_words, goal_lines, replanned_lines
from hfplan.report.notes import saying_once
from hfplan.report.prose import Line
from hfplan.session import offers, rivals
from hfplan.session.course import Course
from hfplan.session.game import DEFAULTS, Done, Refused
from hfplan.session.session import Session

REFUSED, BAD_INPUT = 1, 2


class Interpreter:
    """Each of `OWN_WORDS` is the method of that name."""

    def __init__(self, session: Session, answers: PipedAnswers) -> None:
        self.session, self._answers = session, answers
        self.is_open = True
        self._told: set[Note] = set()
        self._notes_told: set[str] = set()
        self._event_passed = False  # the last line was an `end` whose event was not rolled

    def take(self, line: str) -> int:
        """Returns 0, or the exit status for a line that could not be carried out."""
        line = plain_typing(line)
        if not line or line.startswith("#"):
            return 0
        self._answers.start_line()
        try:
            with saying_once(self._notes_told):
                return self._take(line)
        except Refused as refusal:
            show(*report.refusal_lines(refusal.violations))
            return REFUSED
        except InputError as error:
            warn(str(error))
            return BAD_INPUT
        finally:
            while self.session.copies:
                old = self.session.copies.pop()
                warn(f"The game is now saved as UTF-8. {old} is the old file.")

    def _take(self, line: str) -> int:
        if "\0" in line:
            raise InputError("this line is not plain text", mend="Send the lines as UTF-8.")
        if len(line) > MAX_LINE:
            raise InputError(f"this line is longer than {MAX_LINE} letters", mend="Split it up.")
        event_passed, self._event_passed = self._event_passed, False
        if line.lower() not in ("quit", "exit") and self.session.refresh():
            warn(f"{self.session.path} has been edited, and was read again.")
            for notice in self.session.game.notices:
                warn(notice)
        elif event_passed and re.fullmatch("[1-6]", line):
            self._change(lambda: self.session.roll_event_instead(int(line), self._answers))
            return 0
        kind, word, rest = classify(line, self.session.game.state)
        if word in ("route", "mission") and not rest and self._resume(word):
            return 0
        if kind == "command":
            return self._ask(word, rest)
        if kind == "action":
            self._act(word, rest)
        elif " " in OWN_WORDS[word][0]:
            getattr(self, word)(rest)
        elif rest:
            raise InputError(f'"{word}" stands alone', mend=f'Leave out "{rest:.40}".')
        else:
            getattr(self, word)()
        return 0

    # The prompt's own words.

    def status(self) -> None:
        show(*report.status_lines(self.session.game, everyone=True))
        self.show_plan()

    def next(self, dice: str) -> None:
        if dice.lower() in ("turn", "year"):
            raise InputError('"next" makes the next move of a route', mend='"end" ends the turn.')
        course = self._course()
        if not self.session.on_course:
            noun = "route" if course.is_route else "plan"
            self._replan(course, f"The last {noun} does not fit the game, so nothing has moved.")
            return
        dice = f"roll {dice}" if re.match(r"[0-9?]|finao[\s,]+[0-9?f]", dice) else dice
        self._change(lambda: self.session.play_planned_turn(dice, self._answers))

    def replan(self) -> None:
        self._replan(self._course(), "")

    def auto(self, turns: str) -> None:
        from hfplan.api.advice import play_by_advice
        from hfplan.report.auto import turn_line

        before = self.session.game
        try:
            for turn in play_by_advice(self.session, read_number(turns or "1"), self._answers):
                show(turn_line(turn))
        finally:
            show(*report.changed_lines(before, self.session.game))

    def taken(self, text: str) -> None:
        action = rivals.taken(self.session.game.state, text)
        self._change(lambda: self.session.play(action, self._answers), replans=True)

    def busted(self, text: str) -> None:
        action = rivals.busted(self.session.game.state, text)
        self._change(lambda: self.session.play(action, self._answers), replans=True)

    def undo(self) -> None:
        self._step_through("Undone", self.session.undo)

    def redo(self) -> None:
        self._step_through("Redone", self.session.redo)

    def help(self, topic: str) -> None:
        show(*help_lines(topic.lower(), self.session.game.state))
        if topic.lower() in questions.names():
            self._ask(topic.lower(), "--help")

    def quit(self) -> None:
        self.is_open = False

    # Actions.

    def _act(self, verb: str, rest: str) -> None:
        session, answers = self.session, self._answers
        if verb == "set":
            self._set(rest)
            return
        action = session.read(f"{verb} {rest}")
        if action == session.game.end and self._plays_what_is_due():
            self._change(lambda: session.play_planned_turn("", answers))
            if not (session.on_course or (session.course and session.course.is_done)):
                return
        is_due = action == session.game.end and offers.event_is_due(session.game)
        done = self._change(lambda: session.play(action, answers))
        if is_due and done[-1].action == action:
            self._event_passed = True
            show(*answers.event_reminder())

    def _plays_what_is_due(self) -> bool:
        course, state = self.session.course, self.session.game.state
        if not (course and self.session.on_course and course.steps[0].year == state.year):
            return False
        return self._answers.agrees(f"The plan would {due_words(state, course)} this turn", "next")

    def _set(self, text: str) -> None:
        """A game's defaults for its questions are set in the same way as its position."""
        state = self.session.game.state
        typed = Set.read(re.sub(r"(?i)\bmin odds\b", "min-odds", text), state)
        given = {key_name(key): value.strip("\"' ") for key, value in typed.changes}
        defaults = {
            key: None if given[key].lower() == "none" else given[key]
            for key in DEFAULTS
            if key in given
        }
        TripRequest().but(**defaults)  # refuses a bad value
        rest = tuple(change for change in typed.changes if key_name(change[0]) not in DEFAULTS)
        try:
            action = self.session.read(str(Set(changes=rest))) if rest else None
        except InputError as error:
            raise with_form(error, text, state) from None
        self._change(lambda: self.session.play(action, self._answers, defaults))

    def _change(
        self, change: Callable[[], tuple[Done, ...] | None], *, replans: bool = False
    ) -> tuple[Done, ...]:
        """Make a change and show it. If it `replans`, or a die upsets the plan, plan again."""
        session = self.session
        before, old, was_on_course = session.game, session.course, session.on_course
        if (done := change()) is None:
            show(Line("That changes nothing."))
            return ()
        show(*report.done_lines(done, self._told), *map(Line, self._answers.reminders))
        self._answers.reminders.clear()
        self._told |= {note for each in done for note in each.notes if note.kind in report.STANDING}
        show(*report.changed_lines(before, session.game))
        self._offer_glory(done)
        course = session.course
        upset = course and was_on_course and not (course.is_done or session.on_course)
        if course and old and upset and (replans or any(each.was_rolled for each in done)):
            noun = "route" if course.is_route else "plan"
            self._replan(
                replace(course, steps=course.steps or old.steps), f"That upsets the {noun}."
            )
        elif course and not (old and old.is_done):
            self._show_next()
        return done

    def _offer_glory(self, done: Iterable[Done]) -> None:
        session = self.session
        if session.plans_to("glory") or not any(isinstance(each.action, Fly) for each in done):
            return
        before, glory = session.game, offers.glory(session.game.state)
        if glory and self._answers.agrees("You can load a glory chit here", str(glory)):
            show(*report.done_lines(session.play(glory, self._answers) or (), self._told))
            show(*report.changed_lines(before, session.game))

    def _step_through(self, word: str, step: Callable[[], Iterable[Done]]) -> None:
        before = self.session.game
        show(report.history_line(word, before.state, step()))
        show(*report.changed_lines(before, self.session.game))
        self._show_next()

    # Questions and plans.

    def _ask(self, name: str, text: str) -> int:
        """Put a question. One that is answered "no" has still been carried out."""
        if name in questions.OF_THE_FILE:
            self.session.save()
        old = self.session.course
        left = old and (old.set_aside if old.is_route else old.goals)
        if left and name == "mission" and text.startswith("--") and "--goal" not in text:
            text = f"{shlex.quote('; '.join(left))} {text}"  # the same goals, with these options
        status, course = questions.ask(name, text, self.session.game)
        if course:
            self.session.follow(course)
        if course and "--json" not in text.split():
            if old and old.goals and not old.is_route and course.is_route:
                show(*goal_lines(self.session.course or course))
            if not status:
                show(course_line(self.session.game.state, course, fits=bool(course.steps)))
        return BAD_INPUT if status == BAD_INPUT else 0

    def _resume(self, word: str) -> bool:
        """`route` or `mission` alone asks the last such question again, if there is one."""
        course = self.session.course
        if course and word == "mission" and course.set_aside:
            course = Course(course.player, course.crafts, course.set_aside)
        if course is None or course.is_done or (word == "mission" and course.is_route):
            return False
        self._replan(course, "")
        return True

    def _course(self) -> Course:
        course = self.session.course
        if course is None or course.is_done:
            cause = "there is no plan to follow" if course is None else "the plan is over"
            mend = 'Ask for one: "route ceres", "mission" and its goals, or "advise --option 1".'
            raise InputError(cause, mend=mend)
        return course

    def _replan(self, course: Course, why: str) -> None:
        game = self.session.game
        new = replan(game, course)
        self.session.follow(new.course)
        heading = [Line(f"{why} From here:", style="bold yellow"), Line()] if why else []
        show(*heading, *replanned_lines(game.state, course, new))
        if new.course.steps or new.course.is_done:
            self._show_next()

    def show_plan(self) -> None:
        show(*goal_lines(self.session.course) if self.session.course else ())
        self._show_next()

    def _show_next(self) -> None:
        if course := self.session.course:
            show(course_line(self.session.game.state, course, self.session.on_course))
