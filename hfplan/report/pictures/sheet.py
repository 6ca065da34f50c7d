"""A scene as one SVG file: the map in its margins, the legend below and the turn list beside."""

from collections.abc import Iterator
from math import ceil
from typing import NamedTuple

from hfplan.report.pictures import symbols
from hfplan.report.pictures.geometry import Box
from hfplan.report.pictures.labels import lettered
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
from hfplan.report.pictures.scenes import Route, Scene
from hfplan.report.pictures.sheet_labels import SheetLabels
from hfplan.report.pictures.turns import Turn

_MARGIN = 28
_TITLE_SIZE = 17
_TYPE_SIZE = 12
_ROW = 17
_COLUMN = 360  # of the turn list
_INDENT = 34
_HANG = 14  # of the rows on to which a sentence runs
_LEGEND_CELL = complex(200, 31)


def sheet(scene: Scene) -> str:
    frame = scene.frame
    width, height = frame.width / scene.scale, frame.height / scene.scale
    heading, top = _heading(scene, width)
    window = Box(_MARGIN, top + _MARGIN, width, height)
    legend, bottom = _legend([*scene.legend, *symbols.board_legend(scene.schematic.board)], window)
    column = Box(window.right + _MARGIN + 8, window.top, _COLUMN, bottom - window.top)
    turns, right = _turn_list(scene.route, column)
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
        tag("svg", *_drawing(scene), x=left, y=top, width=width, height=height, viewBox=view),
        rect(window, class_="border"),
        *_margins(scene, window),
        tag("g", *legend, id="legend"),
        tag("g", "", *turns, id="turns"),
        xmlns="http://www.w3.org/2000/svg",
        viewBox=numbers(*page),
        role="img",
    )
    return f"{picture}\n"


def _drawing(scene: Scene) -> list[Markup]:
    frame = scene.frame
    if not scene.route:
        return [scene.drawing(frame, scene.schematic.occupancy.within(frame))[0]]
    labels = SheetLabels(scene.route.overlay)
    labelled = [label.space for label, _ in labels.placed if label.kind != "work"]
    drawing, _ = scene.drawing(frame, labels.occupancy, scene.route.overlay, labelled)
    return [drawing, labels.markup()]


def _heading(scene: Scene, width: float) -> tuple[list[Markup], float]:
    parts, y = [], 12.0
    for words, size in ((scene.title, _TITLE_SIZE), *((r, _TYPE_SIZE) for r in scene.remarks)):
        for row in wrap(words, size, width, bold=size == _TITLE_SIZE):
            parts.append(text(row, complex(_MARGIN, y + 0.7 * size), size, size == _TITLE_SIZE))
            y += 1.45 * size
    return parts, y


def _margins(scene: Scene, window: Box) -> Iterator[Markup]:
    columns, rows = scene.schematic.rulers()
    for name, middle in columns.items():
        x = window.left + (middle - scene.frame.left) / scene.scale
        for y in (window.top - 10, window.bottom + 11) if window.left < x < window.right else ():
            yield centred_text(name, complex(x, y), 12, "ruler")
    for name, middle in rows.items():
        y = window.top + (middle - scene.frame.top) / scene.scale
        for x in (window.left - 11, window.right + 11) if window.top < y < window.bottom else ():
            yield centred_text(name, complex(x, y), 12, "ruler")


def _legend(legend: symbols.Legend, window: Box) -> tuple[list[Markup], float]:
    """The entries in columns under the window, and where they end."""
    rows = ceil(len(legend) / max(1, window.width // _LEGEND_CELL.real))
    parts, top = [], window.bottom + _MARGIN
    for number, (drawing, words) in enumerate(legend):
        column, row = divmod(number, rows)
        at = complex(
            window.left + 15 + column * _LEGEND_CELL.real, top + (row + 0.5) * _LEGEND_CELL.imag
        )
        parts += [tag("g", drawing, transform=f"translate({xy(at)})"), text(words, at + 22, 11)]
    return parts, top + rows * _LEGEND_CELL.imag


class _Row(NamedTuple):
    words: str
    indent: float = 0
    bold: bool = False
    turn: Turn | None = None  # whose badge stands before it


def _paragraph(words: str, indent: float, hang: float = _HANG, bold: bool = False) -> list[_Row]:
    rows = wrap(words, _TYPE_SIZE, _COLUMN - indent - hang, bold)
    return [_Row(row, indent + (hang if number else 0), bold) for number, row in enumerate(rows)]


def _blocks(route: Route) -> Iterator[list[_Row]]:
    """The rows of each turn, and then of each remark."""
    leg = None
    for turn in route.overlay.turns:
        rows = _paragraph(turn.leg.heading, 0, bold=True) if turn.leg != leg else []
        first, *rest = _paragraph(turn.heading, _INDENT, 0, bold=True)
        letters = (" ".join(each) for each in lettered(route.overlay.schematic.board, turn))
        yield [
            *rows,
            first._replace(turn=turn),
            *rest,
            *(row for line in turn.lines for row in _paragraph(line, _INDENT, 0)),
            *(row for line in letters for row in _paragraph(line, _INDENT + _HANG)),
        ]
        leg = turn.leg
    yield from (_paragraph(remark, 0) for remark in route.remarks)


def _turn_list(route: Route | None, column: Box) -> tuple[list[Markup], float]:
    """The turns in as many columns as they need, and where the last column ends."""
    parts: list[Markup] = []
    x, y = column.left, column.top
    for rows in _blocks(route) if route else ():
        for number, (words, indent, bold, turn) in enumerate(rows):
            fits_only_the_next = (
                not number and column.height >= len(rows) * _ROW > column.bottom - y
            )
            if fits_only_the_next or y + _ROW > column.bottom:
                x, y = x + _COLUMN + _MARGIN, column.top
            at = complex(x, y + _ROW / 2)
            if turn:
                parts.append(rect(Box(x, y, 26, _ROW), rx=4, fill=turn.colour))
                parts.append(centred_text(str(turn.number), at + 13, _TYPE_SIZE, "number"))
            parts.append(text(words, at + indent, _TYPE_SIZE, bold))
            y += _ROW
        y += _ROW * 0.7
    return parts, x + _COLUMN + _MARGIN / 2 if parts else x
