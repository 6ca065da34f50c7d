"""Where lines come from: a terminal, with history and completion, or a pipe."""

import io
import sys
from collections.abc import Iterator

from hfplan.cli.prompt import questions
from hfplan.cli.prompt.suggestions import suggest
from hfplan.cli.prompt.table import Read, Table
from hfplan.planning.game import Game
from hfplan.planning.game_sitting import Sitting
from hfplan.report.console import show, warn
from hfplan.report.game import opening_lines, prompt_text
from hfplan.search.network import chart


def sit(sitting: Sitting) -> int:
    """Take lines until they end. From a pipe, the exit status is that of the worst."""
    if not (sys.stdin and sys.stdin.isatty() and sys.stdout.isatty()):
        return _from_pipe(sitting)
    show(*opening_lines(sitting.game))
    read, read_die = _terminal(sitting)
    get_ready(sitting.game)
    table = Table(sitting, read_die, asks_again=True)
    while table.is_open:
        try:
            line = read(prompt_text(sitting.game))
        except KeyboardInterrupt:
            continue
        except EOFError:
            break
        try:
            table.take(line)
        except KeyboardInterrupt:
            warn("Stopped.")
    return 0


def get_ready(game: Game) -> None:
    """What the first route would otherwise wait for, done while the player reads."""
    questions.command("route")
    chart(game.state.board)


def _from_pipe(sitting: Sitting) -> int:
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")
    lines, status = iter(sys.stdin or ()), 0
    table = Table(sitting, lambda _: next(lines, "cancel"), asks_again=False)
    for line in lines:
        status = max(status, table.take(line))
        sys.stdout.flush()
        if not table.is_open:
            break
    return status


def _terminal(sitting: Sitting) -> tuple[Read, Read]:
    """Readers for lines and for dice, which are kept out of the history."""
    from prompt_toolkit import PromptSession
    from prompt_toolkit.completion import CompleteEvent, Completer, Completion
    from prompt_toolkit.document import Document

    class Names(Completer):
        def get_completions(self, document: Document, _: CompleteEvent) -> Iterator[Completion]:
            for each in suggest(document.text_before_cursor, sitting.game.state):
                yield Completion(each.text, -each.replaces, display=each.label)

    lines: PromptSession[str] = PromptSession(completer=Names(), complete_while_typing=False)
    dice: PromptSession[str] = PromptSession()
    return lines.prompt, dice.prompt
