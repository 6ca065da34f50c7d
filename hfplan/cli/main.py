"""The `hfplan` program. Only the command that was asked for is imported."""

import errno
import gc
import importlib
import io
import os
import pkgutil
import sys
from collections.abc import Sequence
from typing import Annotated

import typer

from hfplan.cli import commands
from hfplan.cli.process import outlive_closed_pipes, redirect_as_utf8, unwinding_on_signals
from hfplan.files.errors import InputError
from hfplan.files.text import noting_inputs
from hfplan.report.console import survive_any_encoding, warn
from hfplan.report.spinner import spinner
from hfplan.version import VERSION

BAD_INPUT = 2
FAULT = 70
INTERRUPTED, CLOSED_PIPE = 130, 141  # as shells report SIGINT and SIGPIPE

_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)

# The order of --help; any other command follows these.
_ORDER = (
    *("advise", "worth", "route", "reach", "land", "fuel", "mission", "future", "table"),
    *("check", "score", "play", "rule", "ship", "card", "site", "map"),
)


def _show_version(asked: bool) -> None:
    if asked:
        from hfplan.search.backend import SEARCH_NAME

        print(f"hfplan {VERSION} (search: {SEARCH_NAME})")
        raise typer.Exit


def _options(
    context: typer.Context,
    version: Annotated[
        bool,
        typer.Option(
            "--version",
            callback=_show_version,
            is_eager=True,
            help="Show the version and the search in use.",
        ),
    ] = False,
) -> None:
    """Plan moves, check turns and look up rules for High Frontier.

    Example: hfplan route leo mars --thruster 3x1 --dry 4 --tanks 4

    Exit status: 0 yes, 1 no, 2 bad input.
    """
    context.with_resource(spinner.running())


def command_names() -> list[str]:
    found = [module.name for module in pkgutil.iter_modules(commands.__path__)]
    return [name for name in _ORDER if name in found] + sorted(set(found) - set(_ORDER))


def build(names: Sequence[str]) -> typer.Typer:
    """The program, with just these commands."""
    app = typer.Typer(
        no_args_is_help=True,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback()(_options)
    for name in names:
        module = importlib.import_module(f"{commands.__name__}.{name}")
        if hasattr(module, "app"):
            app.add_typer(module.app, name=name, short_help=_summary(module.app.info.help))
        else:
            app.command(name, short_help=_summary(module.command.__doc__))(module.command)
    return app


def _summary(help_: str | None) -> str:
    """The whole first paragraph, which typer would cut short in the list of commands."""
    return " ".join((help_ or "").split("\n\n")[0].split())


def run(arguments: Sequence[str]) -> int:
    """Run one command line and return its exit status."""
    names = command_names()
    if arguments and arguments[0] == "help":
        arguments = [*arguments[1:], "--help"]
    if arguments and arguments[0] in (*names, "--version"):
        names = [name for name in names if name == arguments[0]]
    try:
        with noting_inputs():
            build(names)(args=list(arguments), prog_name="hfplan")
    except SystemExit as stop:
        return _exit_status(stop, names[0] if len(names) == 1 else None)
    except InputError as error:
        warn(f"hfplan: {error}")
        return BAD_INPUT
    return 0


def _exit_status(stop: SystemExit, command: str | None) -> int:
    """The status of a command that typer has ended."""
    if isinstance(stop.__context__, BrokenPipeError):  # typer exits 1, which here means "no"
        raise stop.__context__ from None
    advise_on_stray_words(stop.__context__, command)
    return int(stop.code or 0)


def advise_on_stray_words(error: BaseException | None, command: str | None) -> None:
    """Add advice to typer's complaint of an extra argument, if that is what the error is."""
    if "unexpected extra argument" not in str(error):
        return
    if command == "ship":
        warn('Name each card with --card, and quote several words: --card "hall effect".')
        warn("If you use --best, give it both places: --best leo ceres.")
    else:
        warn('Put a name of several words in quotes, as in "mars north pole".')


def _drop_output() -> None:
    """Discard unwritten output, which Python would try to write again as it exits."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)


def _report(fault: Exception) -> int:
    if isinstance(fault, MemoryError) or fault.args == ("can't start new thread",):
        fault.__traceback__ = fault.__context__ = None  # frees what filled the memory
        warn("hfplan: memory ran out. Ask a smaller question, or close other programs.")
        return BAD_INPUT
    if isinstance(fault, OSError) and fault.errno in _NO_ROOM:
        _drop_output()
        warn(f"hfplan: the output cannot be written ({fault.strerror}). Make room for it.")
        return BAD_INPUT
    if isinstance(fault, UnicodeEncodeError):  # all text but a file's name is decoded on the way in
        warn("hfplan: a file's name has letters outside this system's encoding. Rename the file.")
        return BAD_INPUT
    warn(f"hfplan: this is a fault in hfplan, not in your input: {fault!r}")
    warn("Please report it with the command. HFPLAN_DEBUG=1 shows where it arose.")
    return FAULT


def main() -> None:
    # Started with a stream closed, it still answers by its exit status.
    sys.stdout, sys.stderr = sys.stdout or io.StringIO(), sys.stderr or io.StringIO()
    redirect_as_utf8()
    outlive_closed_pipes()
    survive_any_encoding()
    try:
        with unwinding_on_signals():
            status = run(sys.argv[1:])
            sys.stdout.flush()
    except KeyboardInterrupt:
        status = INTERRUPTED
    except BrokenPipeError:  # of a pipe that was named as an output file
        status = CLOSED_PIPE
    except Exception as fault:
        if os.environ.get("HFPLAN_DEBUG"):
            raise
        status = _report(fault)
    gc.freeze()  # a last collection would only delay the exit
    sys.exit(status)
