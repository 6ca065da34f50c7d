"""Where output goes: results to standard output, all else to standard error."""

import codecs
import io
import json
import os
import shutil
import stat
import sys
import unicodedata
from contextlib import suppress
from typing import TYPE_CHECKING

from hfplan.report.prose import Line
from hfplan.report.spinner import spinner

if TYPE_CHECKING:
    from rich.console import Console, RenderableType

_PLAIN = {
    "\u00b7": "x",
    "\u2022": "*",
    "\u2026": "...",
    "\u2192": "->",
    "\u2014": "-",
    "\u2013": "-",
}


def _plain_letters(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    plain = (
        _PLAIN.get(letter)
        or unicodedata.normalize("NFKD", letter)
        .replace("\u2044", "/")
        .encode("ascii", "ignore")
        .decode()
        or "?"
        for letter in error.object[error.start : error.end]
    )
    return "".join(plain), error.end


def survive_any_encoding() -> None:
    """Letters that the terminal's code page lacks become their nearest plain ones."""
    codecs.register_error("hfplan-plain", _plain_letters)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="hfplan-plain")


def console(*, stderr: bool = False) -> "Console":
    """A console that takes strings as text, never as markup."""
    from rich.console import Console

    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)


def show(*results: "RenderableType") -> None:
    """Print results, one below another."""
    out = console()
    with spinner.hidden():
        for result in results:
            out.print(result, crop=False)  # on Windows, rich would cut off the last column


def show_text(text: str) -> None:
    """Print text just as it is."""
    with spinner.hidden():
        sys.stdout.write(text)


def show_json(data: object) -> None:
    show_text(json.dumps(data, indent=2) + "\n")


def is_unread() -> bool:
    """Whether results go to the null device, as they do once the reader of a pipe has gone."""
    with suppress(OSError):
        output = os.fstat(sys.stdout.fileno())
        # Windows gives a pipe the null device's identity, so the kind of file is compared too.
        return stat.S_ISCHR(output.st_mode) and os.path.samestat(output, os.stat(os.devnull))
    return False


def warn(message: str) -> None:
    """Print something that is not the result. A file's control characters are not passed on."""
    safe = (letter if letter.isprintable() or letter == "\n" else "?" for letter in message)
    lines = "".join(safe).split("\n")
    if sys.stderr.isatty():  # the terminal itself would break a line in mid-word
        width = shutil.get_terminal_size().columns
        lines = [row for line in lines for row in Line(line).wrapped(width)]
    with spinner.hidden(), suppress(OSError):  # uncaught, it would exit 1, which here means "no"
        sys.stderr.write("\n".join(lines) + "\n")
