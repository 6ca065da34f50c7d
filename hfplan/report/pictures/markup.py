"""SVG and HTML elements. Whatever is not `Markup` is escaped, so users' names stay text."""

import html
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from importlib.resources import files

from hfplan.report.pictures.geometry import Box, Cubic

# Letter widths in hundredths of the type size. DejaVu Sans is the widest of the usual fonts, so
# text also fits in a viewer that uses another and ignores `textLength`, as librsvg does.
_WIDTHS = {
    letter: width
    for width, letters in {
        30: "'ijlIJ",
        33: " ,.",
        36: "/:;\\|f-",
        42: "()[]t!r",
        53: '"*_`sz?',
        56: "cL",
        60: "Fkvxy",
        64: "PTYoaeEhnuSbdgpq$0123456789{}",
        70: "KAVXZBRC",
        79: "UNHDG&OQ",
        88: "w#+<=>^~M",
        100: "%mW@",
    }.items()
    for letter in letters
}
_BOLD = 1.13
_LONGEST_NAME = 40


class Markup(str):
    """Text that is SVG or HTML already."""


def join(parts: Iterable[str]) -> Markup:
    return Markup("".join(part if isinstance(part, Markup) else _escaped(part) for part in parts))


def tag(name: str, /, *children: str, **attributes: str | float | None) -> Markup:
    """`tag("g", child, class_="a", data_id=1)`. An attribute that is None is left out."""
    opening = name + "".join(
        f' {key.rstrip("_").replace("_", "-")}="'
        f'{_escaped(value) if isinstance(value, str) else numbers(value)}"'
        for key, value in attributes.items()
        if value is not None
    )
    return Markup(f"<{opening}>{join(children)}</{name}>" if children else f"<{opening}/>")


def _escaped(words: str) -> str:
    if not words.isprintable():  # XML has no way to write most control characters
        words = "".join(letter if letter.isprintable() else " " for letter in words)
    return html.escape(words)


def asset(name: str) -> Markup:
    """A style sheet or script of this package."""
    return Markup((files("hfplan.report.pictures") / name).read_text(encoding="utf-8"))


def numbers(*values: float) -> str:
    return " ".join([f"{value:.1f}".removesuffix(".0") for value in values])


def xy(*points: complex) -> str:
    return " ".join(numbers(point.real, point.imag) for point in points)


def path_data(cubics: Iterable[Cubic]) -> str:
    data, pen = [], None
    for start, *rest in cubics:
        data.append(f"{'' if start == pen else 'M' + xy(start)}C{xy(*rest)}")
        pen = rest[-1]
    return "".join(data)


def rect(box: Box, **attributes: str | float | None) -> Markup:
    return tag("rect", x=box.left, y=box.top, width=box.width, height=box.height, **attributes)


@lru_cache(maxsize=4096)
def text_width(words: str, size: float, bold: bool = False) -> float:
    letters = (c for c in unicodedata.normalize("NFD", words) if not unicodedata.combining(c))
    hundredths = sum(
        _WIDTHS.get(c) or (100 if unicodedata.east_asian_width(c) in "WF" else 70) for c in letters
    )
    return hundredths / 100 * size * (_BOLD if bold else 1)


def text(
    words: str, at: complex, size: float, bold: bool = False, class_: str | None = None
) -> Markup:
    """Words to the right of a point, held to their `text_width` whichever font the viewer has."""
    return tag(
        "text",
        words,
        x=at.real,
        y=at.imag + 0.35 * size,
        font_size=size,
        font_weight="bold" if bold else None,
        textLength=text_width(words, size, bold),
        lengthAdjust="spacingAndGlyphs",
        class_=class_,
    )


def centred_text(words: str, at: complex, size: float, class_: str = "") -> Markup:
    y = at.imag + 0.35 * size
    return tag("text", words, x=at.real, y=y, font_size=size, class_=f"centred {class_}".strip())


def shortened(name: str) -> str:
    return name if len(name) <= _LONGEST_NAME else name[: _LONGEST_NAME - 3] + "..."


def wrap(words: str, size: float, width: float, bold: bool = False) -> list[str]:
    """Rows no wider than `width`. A word that is wider is broken."""
    rows, row = [], ""
    for letter in " ".join(words.split()):
        row += letter
        if text_width(row, size, bold) > width:
            head, _, tail = row.rpartition(" ")
            rows.append(head or row[:-1])
            row = tail if head else letter
    return [*rows, row] if row else rows
