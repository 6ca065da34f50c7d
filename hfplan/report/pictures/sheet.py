"""A scene as one SVG file: the map in its margins, the legend below and the turn list beside."""

from collections.abc import Iterator, Sequence
from math import ceil

from hfplan.report.pictures import symbols
from hfplan.report.pictures.geometry import Box
from hfplan.report.pictures.markup import (
    Markup,
    asset,
    centred_text,
    numbers,
    rect,
    tag,
    text,
    wrap,
    xy,
)
from hfplan.report.pictures.scenes import Scene
from hfplan.report.pictures.turns import Turn

_MARGIN = 28
_TITLE_SIZE = 19
_TYPE_SIZE = 13
_ROW = 17
_COLUMN = 360  # of the turn list
_INDENT = 34
_HANG = 14  # of the rows on to which a sentence runs
_LEGEND_CELL = complex(192, 31)


def sheet(scene: Scene) -> str:
    frame = scene.frame
    width, height = frame.width / scene.scale, frame.height / scene.scale
    heading, top = _heading(scene, width)
    window = Box(_MARGIN, top + _MARGIN, width, height)
    legend, bottom = _legend([*scene.legend, *symbols.board_legend()], window)
    column = Box(window.right + _MARGIN + 8, window.top, _COLUMN, bottom - window.top)
    turns, right = _turn_list(scene.route.turns if scene.route else (), column)
    page = Box(0, 0, ceil(right), ceil(bottom + _MARGIN / 2))
    left, top, width, height = window
    view = numbers(*frame)
    picture = tag(
        "svg",
        tag("title", scene.title),
        tag("style", asset("drawing.css")),
        symbols.definitions(),
        rect(page, fill="#fff"),
        *heading,
        tag(
            "svg", scene.drawing(frame)[0], x=left, y=top, width=width, height=height, viewBox=view
        ),
        rect(window, class_="border"),
        *_margins(scene, window),
        tag("g", *legend, id="legend"),
        tag("g", "", *turns, id="turns"),
        xmlns="http://www.w3.org/2000/svg",
        viewBox=numbers(*page),
        role="img",
    )
    return f"{picture}\n"


def _heading(scene: Scene, width: float) -> tuple[list[Markup], float]:
    parts, y = [], 12.0
    for words, size in ((scene.title, _TITLE_SIZE), *((r, _TYPE_SIZE) for r in scene.remarks)):
        for row in wrap(words, size, width * 0.93):
            parts.append(text(row, complex(_MARGIN, y + 0.7 * size), size, size == _TITLE_SIZE))
            y += 1.4 * size
    return parts, y


def _margins(scene: Scene, window: Box) -> Iterator[Markup]:
    columns, rows = scene.schematic.rulers()
    for name, middle in columns.items():
        x = window.left + (middle - scene.frame.left) / scene.scale
        for y in (window.top - 10, window.bottom + 11) if window.left < x < window.right else ():
            yield centred_text(name, complex(x, y), 12, "atlas")
    for name, middle in rows.items():
        y = window.top + (middle - scene.frame.top) / scene.scale
        for x in (window.left - 11, window.right + 11) if window.top < y < window.bottom else ():
            yield centred_text(name, complex(x, y), 12, "atlas")


def _legend(legend: symbols.Legend, window: Box) -> tuple[list[Markup], float]:
    """The entries in columns under the window, and where they end."""
    rows = ceil(len(legend) / max(1, window.width // _LEGEND_CELL.real))
    parts, top = [], window.bottom + _MARGIN
    for number, (drawing, words) in enumerate(legend):
        column, row = divmod(number, rows)
        at = complex(
            window.left + 15 + column * _LEGEND_CELL.real, top + (row + 0.5) * _LEGEND_CELL.imag
        )
        parts += [tag("g", drawing, transform=f"translate({xy(at)})"), text(words, at + 22, 12)]
    return parts, top + rows * _LEGEND_CELL.imag


def _turn_list(turns: Sequence[Turn], column: Box) -> tuple[list[Markup], float]:
    """The turns in as many columns as they need, and where the last column ends."""
    parts: list[Markup] = []
    x, y = column.left, column.top
    for turn in turns:
        rows = [
            (row, _INDENT + _HANG * bool(number))
            for line in turn.lines
            for number, row in enumerate(wrap(line, _TYPE_SIZE, _COLUMN - _INDENT - _HANG))
        ]
        needed = (len(rows) + 1) * _ROW
        for number, (row, indent) in enumerate([(turn.heading, _INDENT), *rows]):
            whole_turn_fits_next = not number and column.height >= needed > column.bottom - y
            if whole_turn_fits_next or y + _ROW > column.bottom:
                x, y = x + _COLUMN + _MARGIN, column.top
            at = complex(x, y + _ROW / 2)
            if not number:
                parts.append(rect(Box(x, y - 1, 26, _ROW + 2), rx=4, fill=turn.colour))
                parts.append(centred_text(str(turn.number), at + 13, _TYPE_SIZE, "number"))
            parts.append(text(row, at + indent, _TYPE_SIZE, bold=not number))
            y += _ROW
        y += _ROW * 0.7
    return parts, x + _COLUMN + _MARGIN / 2 if turns else x
