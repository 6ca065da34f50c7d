"""A scene as one HTML page that needs no other file: the whole board, to pan, zoom and search."""

import json
import re

from hfplan.board.describe import locate
from hfplan.board.landmarks import noun
from hfplan.board.model import Space
from hfplan.board.places import EVERYDAY_WORDS, names_of
from hfplan.report.pictures import symbols
from hfplan.report.pictures.geometry import SQUARE, Box
from hfplan.report.pictures.labels import RouteLabel, lettered, plan_labels, square, turn_labels
from hfplan.report.pictures.markup import Markup, asset, join, numbers, tag
from hfplan.report.pictures.overlay import Overlay
from hfplan.report.pictures.scenes import Route, Scene
from hfplan.report.pictures.schematic import Names
from hfplan.report.pictures.turns import Turn
from hfplan.report.progress import with_progress

_POLICY = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'"
_SCRIPTS = ("view.js", "labels.js", "search.js", "page.js")
_BUTTONS = (
    ("whole-board", "Whole board", "Whole board"),
    ("earlier", "\u2039", "Previous turn"),
    ("later", "\u203a", "Next turn"),
    ("fit", "Fit", "Fit"),
    ("zoom-out", "\u2212", "Zoom out"),
    ("zoom-in", "+", "Zoom in"),
)


class _Pieces(dict[str, int]):
    """Routes from one place have much in common, so a page holds each of their tags once."""

    def of(self, markup: Markup) -> list[int]:
        return [self.setdefault(piece, len(self)) for piece in re.split("(?=<[a-z])", markup)]


def page(scene: Scene) -> str:
    schematic = scene.schematic
    drawing, names = scene.drawing(schematic.extent, schematic.occupancy.within(schematic.extent))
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
    )
    layers = [tag("svg", "", id="leaders")]
    layers += [tag("div", "", id=key, aria_hidden="true") for key in ("labels", "columns", "rows")]
    buttons = (tag("button", face, id=key, aria_label=words) for key, face, words in _BUTTONS)
    # Inside a script only "<" could end the element early.
    data = json.dumps(_data(scene, names), separators=(",", ":")).replace("<", "\\u003c")
    body = tag(
        "body",
        tag("main", board, *layers),
        tag("nav", *buttons),
        _panel(scene),
        tag("script", Markup(data), id="data", type="application/json"),
        tag("script", *map(asset, _SCRIPTS)),
    )
    return f"<!DOCTYPE html>\n{tag('html', head, body, lang='en')}\n"


def _panel(scene: Scene) -> Markup:
    hint = ["Choose a place, here or on the map, to see its route."] if scene.choices else []
    entries = (
        tag("li", tag("svg", drawing, viewBox="-16 -16 32 32"), words)
        for drawing, words in (*scene.legend, *symbols.board_legend(scene.schematic.board))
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
        tag("section", "", id="plan"),
        tag("details", tag("summary", "Places in reach"), tag("ul", ""), id="choices"),
        tag("details", tag("summary", "Legend"), tag("ul", *entries), id="legend", open=""),
        tag("p", "", id="about", aria_live="polite"),
    )


def _plan(route: Route, titled: bool) -> Markup:
    """The turns under the heading of each leg, and then the remarks."""
    parts, leg = [tag("h2", route.title)] if titled else [], None
    for turn in route.overlay.turns:
        if turn.leg != leg and turn.leg.heading:
            parts.append(tag("h3", turn.leg.heading))
        parts.append(_turn(route.overlay, turn))
        leg = turn.leg
    return join([*parts, *(tag("p", remark, class_="remark") for remark in route.remarks)])


def _turn(overlay: Overlay, turn: Turn) -> Markup:
    button = tag(
        "button",
        tag("span", str(turn.number), style=f"background:{turn.colour}"),
        turn.heading,
        value=turn.number,
        data_frame=numbers(*overlay.frame_of(turn)),
    )
    letters = [
        tag("li", tag("b", badge), f" {words}")
        for badge, words in lettered(overlay.schematic.board, turn)
    ]
    lines = (tag("p", line) for line in turn.lines)
    return tag("div", button, *lines, tag("ol", *letters) if letters else "", class_="turn")


def _labels(overlay: Overlay) -> Markup:
    """Every label, with the turns that show it when chosen. Turn 0 is the whole plan."""
    board = overlay.schematic.board
    shown: dict[RouteLabel, list[int]] = {each: [0] for each in plan_labels(board, overlay.turns)}
    for turn in overlay.turns:
        for label in turn_labels(board, turn):
            shown.setdefault(label, []).append(turn.number)
    return join(
        tag(
            "div",
            tag("b", label.badge) if label.badge else "",
            tag("span", label.words),
            class_=f"label {label.kind}",
            style=f"color:{label.colour}",
            data_at=label.space,
            data_turns=numbers(*turns),
        )
        for label, turns in shown.items()
    )


def _data(scene: Scene, names: Names) -> dict[str, object]:
    columns, rows = scene.schematic.rulers()
    pieces = _Pieces()
    spaces = sorted(scene.schematic.board, key=lambda space: (not space.is_site, not space.name))
    return {
        "frame": _box(scene.frame),
        "extent": _box(scene.schematic.extent),
        "grid": {"columns": columns, "rows": rows, "side": SQUARE},
        "places": [_place(scene, space) for space in spaces],
        "names": {space: _box(box.grown(1)) for space, (box, _) in names.items()},
        "everydayWords": EVERYDAY_WORDS,
        "route": scene.route and _route(scene.route, pieces, titled=False),
        "routes": {
            space: _route(route, pieces, titled=True)
            for space, route in with_progress(scene.choices.items(), "routes drawn")
        },
        "pieces": list(pieces),
    }


def _place(scene: Scene, space: Space) -> dict[str, object]:
    board, at = scene.schematic.board, scene.schematic.at[space.id]
    facts = [noun(board, space.id), f"{space.zone.title()} zone", f"id {space.id}"]
    if space.is_site:
        facts[0] = f"site {space.size}{space.spectral or ''}, hydration {space.hydration}"
    title = locate(board, space.id)
    return {
        "id": space.id,
        "x": at.real,
        "y": at.imag,
        "reach": symbols.radius(space) + 4,
        "title": f"{title} ({square(space)})" if space.grid else title,
        "names": names_of(space),
        "square": space.grid.square if space.grid else "",
        "facts": ", ".join(facts),
        "note": scene.notes.get(space.id) or scene.reasons.get(space.id, ""),
    }


def _route(route: Route, pieces: _Pieces, titled: bool) -> dict[str, object]:
    overlay = route.overlay
    parts = {
        "under": overlay.under(),
        "over": overlay.over(),
        "labels": _labels(overlay),
        "plan": _plan(route, titled),
    }
    return {
        "parts": {key: pieces.of(markup) for key, markup in parts.items()},
        "frame": _box(overlay.frame),
        "scale": round(overlay.scale, 2),
        "spaces": sorted({space for turn in overlay.turns for hop in turn.hops for space in hop}),
    }


def _box(box: Box) -> list[int]:
    return [round(figure) for figure in box]
