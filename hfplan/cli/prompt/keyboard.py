"""Where lines come from: a terminal, with history and completion, or a pipe."""

import io
import sys
from collections.abc import Iterator

from hfplan.cli.prompt import questions
from hfplan.cli.prompt.asking import PipedAnswers, Read, TerminalAnswers
from hfplan.cli.prompt.interpreter import Interpreter
from hfplan.cli.prompt.suggestions import suggest
from hfplan.report.console import show, warn
from hfplan.report.game import opening_lines, prompt_text
from hfplan.report.spinner import spinner
from hfplan.search.compile.network import compile_board
from hfplan.session.game import Game
from hfplan.session.session import Session


def run_prompt(session: Session) -> int:
    """Take lines until they end. From a pipe, the exit status is that of the worst."""
    for notice in session.game.notices:
        warn(notice)
    if not (sys.stdin and sys.stdin.isatty() and sys.stdout.isatty()):
        with spinner.hidden():
            return _from_pipe(session)
    read, read_answer = _terminal(session)
    interpreter = Interpreter(session, TerminalAnswers(read_answer))
    show(*opening_lines(session.game, session.writable))
    interpreter.show_plan()
    get_ready(session.game)
    while interpreter.is_open:
        try:
            line = read(prompt_text(session.game))
        except KeyboardInterrupt:
            continue
        except EOFError:
            break
        try:
            interpreter.take(line)
        except KeyboardInterrupt:
            warn("Stopped.")
    return 0


def get_ready(game: Game) -> None:
    """Build what the first route would otherwise wait for, while the player reads."""
    questions.command("route")
    compile_board(game.state.board)


def _from_pipe(session: Session) -> int:
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")
    lines, status = iter(sys.stdin or ()), 0
    interpreter = Interpreter(session, PipedAnswers(lambda _: next(lines, "cancel")))
    for line in lines:
        status = max(status, interpreter.take(line))
        sys.stdout.flush()
        if not interpreter.is_open:
            break
    return status


def _terminal(session: Session) -> tuple[Read, Read]:
    """A reader for lines, and one for dice and other answers, which stay out of the history."""
    from prompt_toolkit import PromptSession
    from prompt_toolkit.completion import CompleteEvent, Completer, Completion
    from prompt_toolkit.document import Document

    class Names(Completer):
        def get_completions(self, document: Document, _: CompleteEvent) -> Iterator[Completion]:
            for each in suggest(document.text_before_cursor, session.game.state):
                yield Completion(each.text, -each.replaces, display=each.label)

    lines: PromptSession[str] = PromptSession(completer=Names(), complete_while_typing=False)
    dice: PromptSession[str] = PromptSession()
    return spinner.hidden()(lines.prompt), spinner.hidden()(dice.prompt)
