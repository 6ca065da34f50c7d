"""A game that is open at the table: its file, its routes, and undo and redo."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from hfplan.engine.action import Action, parse_action
from hfplan.engine.core.moving import Fly
from hfplan.engine.draft import Note
from hfplan.engine.plan.override import Set
from hfplan.files.errors import InputError
from hfplan.files.text import keep_copy, read_file, read_text, write_text
from hfplan.planning.plans.move import PlannedMove
from hfplan.planning.routes.front import Routes
from hfplan.planning.stack_view import StackView, find_view
from hfplan.session.course import Course, move_actions
from hfplan.session.dice import Ask, flight_of, with_dice
from hfplan.session.game import Done, Game, is_new, parse_game
from hfplan.session.saving import GameText
from hfplan.session.setting import spelt_out

_CUT_SHORT = Note(
    "warning",
    'The thruster has failed, so the move stops here (H2b). To coast on, "undo" and type it.',
)


@dataclass(frozen=True)
class _Moment:
    game: Game
    text: GameText
    courses: Mapping[str, Course] = field(default_factory=dict)  # by player
    done: tuple[Done, ...] = ()  # by the line that led here

    def after(self, action: Action, ask: Ask) -> "_Moment":
        state, courses = self.game.state, dict(self.courses)
        game, done = self.game.after(with_dice(state, action, ask))
        course = courses.get(state.active)
        if course and course.is_done(course.view(self.game)):
            del courses[state.active]
        elif course and isinstance(done.action, Fly):
            flight = flight_of(state, done.action)
            if flight and course.is_flown_by(done.action.craft):
                courses[state.active] = course.flown(flight.move.path[: len(flight.steps) + 1])
                if (state.active, course.stack) not in game.state.stacks:  # it was lost on the way
                    del courses[state.active]
        if (
            isinstance(action, Fly)
            and isinstance(done.action, Fly)
            and action.end != done.action.end
        ):
            done = replace(done, notes=(*done.notes, _CUT_SHORT))
        return _Moment(game, self.text.after(self.game, game), courses, (*self.done, done))


class Session:
    """Each change is saved before it counts. The caller holds the file's lock."""

    _now: _Moment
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
        return self._now.courses.get(self.game.state.active)

    def refresh(self) -> bool:
        """Take up any edit made to the file meanwhile, so as never to save over it."""
        text = self._read()
        edited = text is not None and text != self._saved
        if edited:
            self._load(text or "")
        return edited

    def save(self) -> None:
        """Write the file of a game that has only just begun."""
        if self.writable and is_new(self._read() or "", self.path):
            self._go_to(self._now)

    def play(self, line: str, ask: Ask) -> tuple[Done, ...]:
        """A typed action. A `set` that changes nothing is not recorded."""
        state = self.game.state
        action = parse_action(line, state)
        if isinstance(action, Set):
            action = spelt_out(state, action, find_view(self.game).stack.name)
        moment = replace(self._now, done=()).after(action, ask)
        return () if isinstance(action, Set) and moment.game.state == state else self._keep(moment)

    def fly(self, course: Course, move: PlannedMove, dice: str, ask: Ask) -> tuple[Done, ...]:
        """End turns until the move's year, and make it. `dice` ends its action: `roll 4 5`."""
        moment = replace(self._now, done=())
        if self.game.is_shared and move.flight.year > self.game.state.year:
            cause = f"the next move is in year {move.flight.year}"
            raise InputError(cause, mend='Type "end", and let the others play.')
        while moment.game.state.year < move.flight.year:
            moment = moment.after(moment.game.end, ask)
        *first, last = move_actions(course.view(moment.game), move)
        for action in (*first, parse_action(f"{last}, {dice}", moment.game.state)):
            moment = moment.after(action, ask)
        return self._keep(moment)

    def follow(self, routes: Routes | None, view: StackView) -> None:
        """Unless it is a route on some other board. None forgets the last one."""
        if routes is None:
            others = {who: c for who, c in self._now.courses.items() if who != view.stack.owner}
            self._now = replace(self._now, courses=others)
        elif all(space.id in self.game.state.board for space in routes.trip.board):
            self._steer(view.stack.owner, Course(routes, view.stack.name, routes.trip.via))

    def replan(self, course: Course) -> Course:
        return self._steer(self.game.state.active, course.replanned(course.view(self.game)))

    def undo(self) -> Iterable[Done]:
        if not self._past:
            mend = 'Only what was typed since the game was opened can be. Use "set".'
            raise InputError("nothing is left to be undone", mend=mend)
        undone = self._go_to(self._past[-1])
        self._past.pop()
        # A route that was asked for since stays at hand.
        self._now = replace(self._now, courses={**undone.courses, **self._now.courses})
        self._future.append(undone)
        return undone.done

    def redo(self) -> Iterable[Done]:
        if not self._future:
            raise InputError("there is nothing to redo", mend='It follows an "undo".')
        self._past.append(self._go_to(self._future[-1]))
        return self._future.pop().done

    def _read(self) -> str | None:
        return read_text(self.path) if os.path.exists(self.path) else None

    def _load(self, text: str) -> None:
        game = parse_game(text, self.path, self._header)
        self._now, self._saved = _Moment(game, GameText.of(game)), text
        self._past: list[_Moment] = []
        self._future: list[_Moment] = []

    def _steer(self, player: str, course: Course) -> Course:
        self._now = replace(self._now, courses={**self._now.courses, player: course})
        return course

    def _keep(self, moment: _Moment) -> tuple[Done, ...]:
        self._past.append(self._go_to(moment))
        self._future.clear()
        return moment.done

    def _go_to(self, moment: _Moment) -> _Moment:
        """Save a moment and make it the present one. Returns the moment that is left."""
        if not self.writable:
            mend = "Nothing was changed. Copy it to a file and folder that you can write to."
            raise InputError("is read-only", file=self.path, mend=mend)
        old = read_file(self.path) if os.path.exists(self.path) else None
        if old and old.text != self._saved:
            cause = "was changed by another program just now, so this line was not played"
            raise InputError(cause, file=self.path, mend="Type it again.")
        if old and not old.is_utf8:  # its encoding was a guess
            self.copies.append(keep_copy(self.path, old.data))
        text = moment.text.whole(moment.game)
        write_text(self.path, text)
        left, self._now, self._saved = self._now, moment, text
        return left
