"""How the prompt asks for dice and makes offers, at a terminal and from a pipe."""

from collections.abc import Callable, Collection, Sequence

from hfplan.engine.action import Action
from hfplan.engine.draft import Note
from hfplan.engine.move import Die
from hfplan.engine.state import State
from hfplan.engine.words import DIE
from hfplan.files.errors import InputError
from hfplan.report.console import show
from hfplan.report.course import step_line
from hfplan.report.game import die_question
from hfplan.report.prose import Line
from hfplan.session.answers import Answers, Option, WantedDie

Read = Callable[[str], str]  # given a prompt; raises EOFError at the end

_FACES = tuple("123456")
_CANCEL = ("cancel", "undo", "quit")
_AS_USUAL = ("", "next")  # so that "next" can be typed all the way through a plan


class PipedAnswers(Answers):
    """Answers from a pipe. Only a die takes a line of it, and an offer becomes a reminder."""

    def __init__(self, read: Read) -> None:
        self._read = read
        self.reminders: list[str] = []  # for the caller to show, if the line is carried out
        self._announced: int | None = None  # the year that this line has named

    def die(self, state: State, wanted: WantedDie) -> Die:
        allowed = [*_FACES, "?", *(["finao"] if wanted.finao else [])]
        answer = self._ask(die_question(state, wanted), "die> ", allowed)
        if answer is None:
            raise InputError(f"no die was given for the {wanted.name}, so nothing was changed")
        die: Die = DIE.read(answer, state)
        return die

    def choose(self, options: Sequence[Option]) -> Option:
        taken, other = options[0], options[1].action
        instead = f'To settle it otherwise, "undo" and end the year with such as "{other}".'
        self.reminders.append(f'That event left a choice, taken as "{taken.action}". {instead}')
        return taken

    def event_reminder(self) -> list[Line]:
        """What to say after an `end` whose event has been passed over."""
        return [Line("That year ended with an event. Give its die now, or it counts as harmless.")]

    def takes_income(self, state: State, income: Action) -> bool:
        self.reminders.append(f'Year {state.year} passed with no operation, such as "{income}".')
        return False

    def agrees(self, offer: str, line: str) -> bool:
        """Whether to take up an offer, which typing the line would also do."""
        show(Line(f'{offer} ("{line}").'))
        return False

    def tell(self, notes: Sequence[Note]) -> None:
        show(*(Line(note.text) for note in notes))

    def announce(self, state: State, action: Action) -> None:
        show(step_line(state, action, self._announced != state.year))
        self._announced = state.year

    def start_line(self) -> None:
        self.reminders.clear()
        self._announced = None

    def _ask(self, question: Line, prompt: str, allowed: Collection[str]) -> str | None:
        """The answer, or None if it is not one of those allowed."""
        show(question)
        answer = self._answer(prompt)
        return answer if answer in allowed else None

    def _answer(self, prompt: str) -> str:
        try:
            return self._read(prompt).strip().lower()
        except (EOFError, KeyboardInterrupt):
            return "cancel"


class TerminalAnswers(PipedAnswers):
    """Asks until it has an answer. Enter takes an offer, and "cancel" drops the whole line."""

    _always_income = False

    def event_die(self, state: State) -> int | None:
        question = f"Year {state.year} ends with an event. Give its die, or Enter to pass it."
        answer = self._insist(question, "die> ", (*_FACES, "?", *_AS_USUAL))
        return int(answer) if answer in _FACES else None

    def event_reminder(self) -> list[Line]:
        return []

    def choose(self, options: Sequence[Option]) -> Option:
        by_number = {str(number): option for number, option in enumerate(options, 1)}
        show(*(Line(option.text, f"  {number}  ") for number, option in by_number.items()))
        return by_number[
            self._insist("The event leaves you a choice. Which?", "number> ", by_number)
        ]

    def takes_income(self, state: State, income: Action) -> bool:
        if self._always_income:
            return True
        question = f'Year {state.year} has had no operation. Play "{income}"?'
        answers = ("y", "yes", "n", "no", "a", "always", str(income), *_AS_USUAL)
        answer = self._insist(question, "YES, no, always> ", answers)
        self._always_income = answer in ("a", "always")
        return answer not in ("n", "no")

    def agrees(self, offer: str, line: str) -> bool:
        answers = ("y", "yes", "n", "no", line, *_AS_USUAL)
        return self._ask(Line(f"{offer}. Do so?"), "YES, no> ", answers) not in (None, "n", "no")

    def words(self, question: str) -> str | None:
        show(Line(question))
        answer = self._answer("name> ")
        if answer in _CANCEL:
            raise InputError("cancelled, so nothing was changed")
        return None if answer in _AS_USUAL else answer

    def _insist(self, question: str, prompt: str, allowed: Collection[str]) -> str:
        if (answer := self._ask(Line(question), prompt, allowed)) is None:
            raise InputError("cancelled, so nothing was changed")
        return answer

    def _ask(self, question: Line, prompt: str, allowed: Collection[str]) -> str | None:
        while True:
            show(question)
            if (answer := self._answer(prompt)) in allowed:
                return answer
            if answer in _CANCEL:
                return None
