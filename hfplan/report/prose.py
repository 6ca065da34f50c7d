"""Wrapped lines of text, the stuff of most reports."""

import re
import shutil
import sys
import textwrap
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.console import Console, ConsoleOptions, RenderResult

WIDEST = 100
PIPED_WIDTH = 80
_DOUBLE_STOP = re.compile(r"(?<=\w)\.\.(?!\S)")  # a sentence that ends with a name such as "Inc."
_IN_A_MASS = re.compile(r"(?<=\d) (?=\d/\d)")  # 10 1/2 must not be broken after the 10
_NO_BREAK = "\u00a0"


@dataclass(frozen=True)
class Line:
    """A paragraph for `show`. Its `lead`, such as a label or an indent, hangs to the left."""

    text: str = ""
    lead: str = ""
    style: str = ""

    def wrapped(self, width: int) -> list[str]:
        # Control characters in users' names must not reach the terminal.
        text = "".join(letter if letter.isprintable() else " " for letter in self.text)
        rows = textwrap.wrap(
            _IN_A_MASS.sub(_NO_BREAK, _DOUBLE_STOP.sub(".", text)),
            max(width, len(self.lead) + 10),
            initial_indent=self.lead,
            subsequent_indent=" " * len(self.lead),
            break_on_hyphens=False,
            break_long_words=False,
        )
        return [row.replace(_NO_BREAK, " ") for row in rows] or [self.lead.rstrip()]

    def __rich_console__(self, console: "Console", options: "ConsoleOptions") -> "RenderResult":
        from rich.segment import Segment

        style = console.get_style(self.style) if self.style else None
        for row in self.wrapped(text_width()):
            yield Segment(row, style)
            yield Segment.line()


def text_width() -> int:
    """The width to wrap to. Piped text does not depend on the terminal."""
    return min(shutil.get_terminal_size().columns, WIDEST) if sys.stdout.isatty() else PIPED_WIDTH


def plain(lines: Iterable[Line], width: int = PIPED_WIDTH) -> str:
    """The lines as unstyled text."""
    return "\n".join(row for line in lines for row in line.wrapped(width))
