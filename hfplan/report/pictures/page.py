"""A scene as one HTML page that needs no other file: the whole board, to pan, zoom and search."""

import json
import re
from collections.abc import Callable
from functools import cache

from hfplan.board.describe import locate
from hfplan.board.landmarks import noun
from hfplan.board.model import Space
from hfplan.board.places import names_of
from hfplan.report.pictures import symbols
from hfplan.report.pictures.geometry import SQUARE, Box
from hfplan.report.pictures.markup import Markup, asset, join, numbers, tag
from hfplan.report.pictures.overlay import Overlay
from hfplan.report.pictures.placement import Placements
from hfplan.report.pictures.scenes import Scene
from hfplan.report.pictures.schematic import Names
from hfplan.report.progress import with_progress

_POLICY = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'"
_BUTTONS = (("zoom-in", "+", "Zoom in"), ("zoom-out", "\u2212", "Zoom out"), ("fit", "Fit", "Fit"))


class _Pieces(dict[str, int]):
    """Routes from one place have much in common, so a page holds each of their tags once."""

    def of(self, markup: Markup) -> list[int]:
        return [self.setdefault(piece, len(self)) for piece in re.split("(?=<[a-z])", markup)]


def page(scene: Scene) -> str:
    drawing, names = scene.drawing(scene.schematic.extent)
    head = tag(
        "head",
        tag("meta", charset="utf-8"),
        tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        tag("meta", http_equiv="Content-Security-Policy", content=_POLICY),
        tag("title", scene.title),
        tag("style", asset("drawing.css"), asset("page.css")),
    )
    board = tag(
        "svg",
        symbols.definitions(),
        drawing,
        tag("circle", id="found", r=0),
        id="board",
        viewBox=numbers(*scene.frame),
        role="img",
        aria_label=scene.title,
        tabindex=0,
    )
    buttons = (tag("button", face, id=key, aria_label=words) for key, face, words in _BUTTONS)
    rulers = (tag("div", "", id=key, aria_hidden="true") for key in ("columns", "rows"))
    # Inside a script only "<" could end the element early.
    data = json.dumps(_data(scene, names), separators=(",", ":")).replace("<", "\\u003c")
    body = tag(
        "body",
        tag("main", board, *rulers, tag("nav", *buttons)),
        _panel(scene),
        tag("script", Markup(data), id="data", type="application/json"),
        tag("script", asset("view.js"), asset("page.js")),
    )
    return f"<!DOCTYPE html>\n{tag('html', head, body, lang='en')}\n"


def _panel(scene: Scene) -> Markup:
    hint = ["Choose a place, here or on the map, to see its route."] if scene.choices else []
    entries = (
        tag("li", tag("svg", drawing, viewBox="-16 -16 32 32"), words)
        for drawing, words in (*scene.legend, *symbols.board_legend())
    )
    ask = "Find a place or a square"
    return tag(
        "aside",
        tag("h1", scene.title),
        *(tag("p", remark) for remark in (*scene.remarks, *hint)),
        tag(
            "input", id="search", type="search", placeholder=ask, aria_label=ask, autocomplete="off"
        ),
        tag("ul", "", id="matches"),
        tag("p", "", id="about", aria_live="polite"),
        tag("ol", _turn_list(scene.route) if scene.route else "", id="turns"),
        tag("details", tag("summary", "Legend"), tag("ul", *entries), id="legend", open=""),
    )


def _turn_list(route: Overlay) -> Markup:
    items = []
    for turn in route.turns:
        badge = tag("span", str(turn.number), style=f"background:{turn.colour}")
        frame = route.frame_of(turn)
        button = tag(
            "button",
            badge,
            turn.heading,
            value=turn.number,
            data_frame=numbers(*frame) if frame else None,
            disabled=None if frame else "",
        )
        items.append(tag("li", button, *(tag("p", line) for line in turn.lines)))
    return join(items)


def _data(scene: Scene, names: Names) -> dict[str, object]:
    columns, rows = scene.schematic.rulers()
    pieces, earlier = _Pieces(), Placements()
    under = cache(lambda label: [space for space, (name, _) in names.items() if name.meets(label)])
    spaces = sorted(scene.schematic.board, key=lambda space: (not space.is_site, not space.name))
    return {
        "frame": _box(scene.frame),
        "extent": _box(scene.schematic.extent),
        "scale": round(scene.scale, 2),
        "atlas": {"columns": columns, "rows": rows, "side": SQUARE},
        "places": [_place(scene, space) for space in spaces],
        "routes": {
            space: _choice(Overlay(scene.schematic, turns, earlier), under, pieces)
            for space, turns in with_progress(scene.choices.items(), "routes drawn")
        },
        "pieces": list(pieces),
    }


def _place(scene: Scene, space: Space) -> dict[str, object]:
    board, at = scene.schematic.board, scene.schematic.at[space.id]
    facts = [noun(board, space.id), f"{space.zone.title()} zone", f"id {space.id}"]
    if space.is_site:
        facts[0] = f"site {space.size}{space.spectral or ''}, hydration {space.hydration}"
    return {
        "id": space.id,
        "x": at.real,
        "y": at.imag,
        "title": locate(board, space.id),
        "names": [*names_of(space), space.id],
        "square": space.grid.square if space.grid else "",
        "facts": ", ".join(facts),
        "note": scene.notes.get(space.id, ""),
    }


def _choice(
    route: Overlay, under: Callable[[Box], list[str]], pieces: _Pieces
) -> dict[str, object]:
    """A route to show on demand, and the names that must make way for its labels."""
    hidden = sorted({space for label, box in route.labels for space in (label.space, *under(box))})
    return {
        "under": pieces.of(route.under()),
        "over": pieces.of(route.over()),
        "turns": pieces.of(_turn_list(route)),
        "frame": _box(route.frame),
        "scale": round(route.scale, 2),
        "hidden": hidden,
    }


def _box(box: Box) -> list[int]:
    return [round(figure) for figure in box]
