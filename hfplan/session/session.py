"""A game that is open at the table: its file, the plan being followed, and undo and redo."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from hfplan.engine.action import Action, parse_action
from hfplan.engine.plan.override import Set
from hfplan.files.errors import InputError
from hfplan.files.text import keep_copy, read_file, read_text, write_text
from hfplan.planning.stack_view import find_view
from hfplan.session.answers import Answers
from hfplan.session.course import Course
from hfplan.session.game import Done, Game, is_new, parse_game
from hfplan.session.moment import Moment
from hfplan.session.saving import GameText
from hfplan.session.setting import spelt_out
from hfplan.session.typed import read_typed


class Session:
    """An open game, which saves each change before it counts. The caller locks the file."""

    _now: Moment
    _saved: str  # the file's text when it was last read or written

    def __init__(
        self, path: str, header: dict[str, Any] | None = None, *, writable: bool = True
    ) -> None:
        self.path, self._header, self.writable = path, header, writable
        self.copies: list[str] = []  # of the file as it was, still to be mentioned
        self._load(self._read() or "")

    @property
    def game(self) -> Game:
        return self._now.game

    @property
    def course(self) -> Course | None:
        return self._now.course

    @property
    def on_course(self) -> bool:
        return self._now.on_course

    def plans_to(self, verb: str) -> bool:
        """Whether the plan being followed still has an action of this verb to play."""
        steps = self.course.steps if self.course and self.on_course else ()
        return any(parse_action(step.action, self.game.state).verb == verb for step in steps)

    def refresh(self) -> bool:
        """Take up any edit made to the file meanwhile, so as never to save over it."""
        text = self._read()
        edited = text is not None and text != self._saved
        if edited:
            self._load(text or "")
        return edited

    def save(self) -> None:
        """Write the file if it does not yet give the position: a new game, or some of version 1."""
        unsaved = self.game.plan.version == 1 and self.game.restored
        if self.writable and (unsaved or is_new(self._read() or "", self.path)):
            self._go_to(self._now)

    def read(self, line: str) -> Action:
        """The action that a typed line means in the game as it stands."""
        state = self.game.state
        action = read_typed(line, state)
        craft = find_view(self.game).stack.name
        return spelt_out(state, action, craft) if isinstance(action, Set) else action

    def play(
        self,
        action: Action | None,
        answers: Answers,
        defaults: Mapping[str, str | None] | None = None,
    ) -> tuple[Done, ...] | None:
        """Play an action, and change the defaults of questions. None if that changes nothing."""
        self._require_writable()
        moment = replace(self._now, done=())
        if action and action == self.game.end:
            moment = moment.ended(answers)
        elif action:
            moment = moment.after(action, answers)
        if isinstance(action, Set) and moment.game.state == self.game.state:
            moment = replace(self._now, done=())
        merged = {**self.game.defaults, **(defaults or {})}
        game = replace(moment.game, defaults={key: value for key, value in merged.items() if value})
        if not moment.done and game.defaults == self.game.defaults:
            return None
        return self._keep(replace(moment, game=game))

    def play_planned_turn(self, dice: str, answers: Answers) -> tuple[Done, ...]:
        """Play the next turn in which the plan does anything. The plan must fit the game."""
        self._require_writable()
        return self._keep(replace(self._now, done=()).after_planned_turn(dice, answers))

    def roll_event_instead(self, die: int, answers: Answers) -> tuple[Done, ...]:
        """Take back the `end` that was the last line, and end the year with this event."""
        moment = replace(self._past[-1], done=())
        for done in self._now.done[:-1]:
            moment = moment.after(done.action, answers)
        self._go_to(moment.after_event(die, answers))
        return self._now.done

    def follow(self, course: Course) -> None:
        """Make this the plan that `next` plays. Asking a question is not a change to undo."""
        old = self._now.courses.get(course.player)
        if old and course.is_route:
            course = replace(course, set_aside=old.set_aside if old.is_route else old.goals)
        if self.writable:
            self._go_to(self._now.following(course))
        else:
            self._now = self._now.following(course)

    def undo(self) -> Iterable[Done]:
        if not self._past:
            mend = 'Only what was typed since the game was opened can be. Use "set".'
            raise InputError("nothing is left to be undone", mend=mend)
        earlier = self._past[-1]
        # A plan that was asked for since stays at hand.
        undone = self._go_to(replace(earlier, courses={**self._now.courses, **earlier.courses}))
        self._past.pop()
        self._future.append(undone)
        return undone.done

    def redo(self) -> Iterable[Done]:
        if not self._future:
            raise InputError("there is nothing to redo", mend='It follows an "undo".')
        self._past.append(self._go_to(self._future[-1]))
        return self._future.pop().done

    def _require_writable(self) -> None:
        if not self.writable:
            mend = "Nothing was changed. Copy it to a file and folder that you can write to."
            raise InputError("is read-only", file=self.path, mend=mend)

    def _read(self) -> str | None:
        return read_text(self.path) if os.path.exists(self.path) else None

    def _load(self, text: str) -> None:
        game = parse_game(text, self.path, self._header)
        tables = game.plan.source.content.saved.plan if game.plan.source else ()
        courses = {table.player: Course.from_table(table) for table in tables}
        self._now, self._saved = Moment(game, GameText.of(game), courses), text
        self._past: list[Moment] = []
        self._future: list[Moment] = []

    def _keep(self, moment: Moment) -> tuple[Done, ...]:
        self._past.append(self._go_to(moment))
        self._future.clear()
        return moment.done

    def _go_to(self, moment: Moment) -> Moment:
        """Save a moment and make it the present one. Returns the moment that is left."""
        old = read_file(self.path) if os.path.exists(self.path) else None
        if old and old.text != self._saved:
            cause = "was changed by another program just now, so this line was not played"
            raise InputError(cause, file=self.path, mend="Type it again.")
        if old and not old.is_utf8:  # its encoding was a guess
            self.copies.append(keep_copy(self.path, old.data))
        unfinished = (
            each for each in moment.courses.values() if each.set_aside or not each.is_done
        )
        text = moment.text.whole(moment.game, plan=[each.table() for each in unfinished])
        write_text(self.path, text)
        left, self._now, self._saved = self._now, moment, text
        return left
