"""Carries out one line typed at the prompt: a word of its own, a command or an action."""

import re
import unicodedata
from collections.abc import Callable, Sequence

from hfplan.cli.options.game import InPlay
from hfplan.cli.prompt import questions
from hfplan.cli.prompt.words import OWN_WORDS, classify, help_lines
from hfplan.engine.action import MAX_LINE
from hfplan.engine.draft import Note
from hfplan.engine.move import Die
from hfplan.engine.words import DIE
from hfplan.files.errors import InputError
from hfplan.report import game as report
from hfplan.report.console import show, warn
from hfplan.report.notes import note_lines
from hfplan.report.prose import Line
from hfplan.report.routes import routes_lines
from hfplan.session.course import Course
from hfplan.session.dice import Wanted
from hfplan.session.game import Done, Refused
from hfplan.session.session import Session

REFUSED, BAD_INPUT = 1, 2

Read = Callable[[str], str]  # given a prompt; raises EOFError at the end


class Table:
    """Each of `OWN_WORDS` is the method of that name."""

    def __init__(self, session: Session, read_die: Read, *, asks_again: bool) -> None:
        self.session, self._read_die, self._asks_again = session, read_die, asks_again
        self.is_open = True
        self._told: set[Note] = set()

    def take(self, line: str) -> int:
        """Returns 0, or the exit status for a line that could not be carried out."""
        line = unicodedata.normalize("NFC", line).strip().lstrip("\ufeff")
        if not line or line.startswith("#"):
            return 0
        try:
            return self._take(line)
        except Refused as refusal:
            show(*report.refusal_lines(refusal.violations))
            return REFUSED
        except InputError as error:
            warn(str(error))
            return BAD_INPUT
        finally:
            while self.session.copies:
                warn(
                    f"The game is now saved as UTF-8. {self.session.copies.pop()} is the old file."
                )

    def _take(self, line: str) -> int:
        if "\0" in line:
            raise InputError("this line is not plain text", mend="Send the lines as UTF-8.")
        if len(line) > MAX_LINE:
            raise InputError(f"this line is longer than {MAX_LINE} letters", mend="Split it up.")
        if line.lower() not in ("quit", "exit") and self.session.refresh():
            warn(f"{self.session.path} has been edited, and was read again.")
            for notice in self.session.game.notices:
                warn(notice)
        kind, word, rest = classify(line, self.session.game.state)
        if (word, rest) == ("route", "") and self.session.course:
            kind, word = "own", "replan"
        if kind == "command":
            return self._ask(word, rest)
        if kind == "action":
            done = self.session.play(f"{word} {rest}", self._roll)
            show(*(self._done_lines(done) if done else [Line("That changes nothing.")]))
            self._show_position()
        elif " " in OWN_WORDS[word][0]:
            getattr(self, word)(rest)
        elif rest:
            raise InputError(f'"{word}" stands alone', mend=f'Leave out "{rest:.40}".')
        else:
            getattr(self, word)()
        return 0

    def status(self) -> None:
        show(*report.status_lines(self.session.game, self.session.course, everyone=True))

    def next(self, dice: str) -> None:
        if dice.lower() in ("turn", "year"):
            raise InputError('"next" makes the next move of a route', mend='"end" ends the turn.')
        course, game = self._course(), self.session.game
        view = course.view(game)
        if view.ship and course.is_done(view):
            raise InputError("the route has been flown", mend='Ask for another: "route leo".')
        move = course.next_move(view)
        if move is None:
            self._replan(course, "The last route does not fit the game, so nothing has moved.")
            return
        show(*report.move_preview(game.state, move))
        dice = f"roll {dice}" if re.match(r"[0-9?]|finao[\s,]+[0-9?f]", dice) else dice
        show(*self._done_lines(self.session.fly(course, move, dice, self._roll)))
        rest, game = self.session.course, self.session.game
        if rest and not (rest.is_done(view := rest.view(game)) or rest.next_move(view)):
            show(*report.status_lines(game, None))
            self._replan(rest, "That upsets the route.")
        else:
            self._show_position()

    def replan(self) -> None:
        self._replan(self._course(), "")

    def undo(self) -> None:
        show(report.history_line("Undone", self.session.undo()))
        self._show_position()

    def redo(self) -> None:
        show(report.history_line("Redone", self.session.redo()))
        self._show_position()

    def help(self, topic: str) -> None:
        state = self.session.game.state
        show(*help_lines(topic.lower(), state))
        if topic.lower() in questions.names():
            self._ask(topic.lower(), "--help")

    def quit(self) -> None:
        self.is_open = False

    def _ask(self, name: str, text: str) -> int:
        """A question that is answered "no" has still been carried out."""
        if name in questions.OF_THE_FILE:
            self.session.save()
        course = self.session.course
        status = questions.run(name, text, InPlay(self.session.game, self.session.follow))
        now = self.session.course
        if now and now is not course and "--json" not in text.split():
            self._show_course()
        return BAD_INPUT if status == BAD_INPUT else 0

    def _done_lines(self, done: Sequence[Done]) -> list[Line]:
        """What is unconfirmed stays so all game, and is said once in a session."""
        lines = list(report.done_lines(done, self._told))
        self._told |= {note for each in done for note in each.notes if note.kind == "unconfirmed"}
        return lines

    def _course(self) -> Course:
        if self.session.course is None:
            raise InputError("there is no route to follow", mend='Ask for one: "route ceres".')
        return self.session.course

    def _replan(self, course: Course, why: str) -> None:
        routes = self.session.replan(course).routes
        heading = [Line(f"{why} From here:", style="bold yellow"), Line()] if why else []
        show(*heading, *routes_lines(routes), *note_lines((), routes.complete))
        self._show_course()

    def _show_course(self) -> None:
        show(*report.course_lines(self.session.game, self._course()))

    def _show_position(self) -> None:
        show(*report.status_lines(self.session.game, self.session.course))

    def _roll(self, wanted: Wanted) -> Die:
        state = self.session.game.state
        answers = [*"123456?", *["finao"] * wanted.finao]
        while True:
            show(report.die_question(state, wanted))
            try:
                answer = self._read_die("die> ").strip().lower()
            except (EOFError, KeyboardInterrupt):
                answer = "cancel"
            if answer in answers:
                die: Die = DIE.read(answer, state)
                return die
            if answer in ("cancel", "undo", "quit") or not self._asks_again:
                raise InputError(f"no die was given for the {wanted.name}, so nothing was changed")
