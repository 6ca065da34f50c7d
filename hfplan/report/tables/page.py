"""A table as one HTML page, which needs no other file."""

from collections.abc import Iterator
from html import escape
from importlib import resources

from hfplan.planning.tables.model import Cell, Table
from hfplan.report.tables.cells import number, shown


def page(table: Table) -> Iterator[str]:
    files = resources.files(__package__)
    title = _text(table.title)
    yield '<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
    yield '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
    yield f"<title>{title}</title>\n<style>\n{(files / 'page.css').read_text('utf-8')}</style>\n"
    yield f"</head>\n<body>\n<h1>{title}</h1>\n<dl>\n"
    yield from (f"<dt>{label}</dt><dd>{_text(text)}</dd>\n" for label, text in table.about)
    yield '</dl>\n<div id="scroller">\n<table id="table">\n<thead>\n<tr>'
    classes = [column.kind for column in table.columns]
    for column, kind in zip(table.columns, classes, strict=True):
        yield f'<th scope="col" class="{kind}">{_text(column.heading)}</th>'
    yield "</tr>\n</thead>\n<tbody>\n"
    for row in table.rows:
        yield f"<tr>{''.join(map(_cell, row, classes))}</tr>\n"
    yield "</tbody>\n</table>\n"
    yield from (f'<p class="note">{_text(note)}</p>\n' for note in table.findings.remarks)
    yield "</div>\n"
    yield f"<script>\n{(files / 'page.js').read_text('utf-8')}</script>\n</body>\n</html>\n"


def _cell(cell: Cell, kind: str) -> str:
    """One cell in HTML. Plain figures, by far the most cells, go without a class."""
    text, figure = _text(shown(cell)), number(cell)
    marks = "" if kind == "figure" else f' class="{kind}"'
    if figure is not None and text != str(figure):
        marks += f' data-value="{figure * 100 if isinstance(cell, float) else figure:g}"'
    return f"<td{marks}>{text}</td>"


def _text(text: str) -> str:
    """Escape text to ASCII, so that the page survives a pipe of any encoding."""
    return escape(shown(text)).encode("ascii", "xmlcharrefreplace").decode()
