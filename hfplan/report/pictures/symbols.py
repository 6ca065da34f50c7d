"""The symbol of each kind of space, and the legend that explains them."""

from hfplan.board.model import Board, Space
from hfplan.report.pictures.markup import Markup, centred_text, join, tag

Legend = list[tuple[Markup, str]]  # a drawing about the origin, and what it means

_HEXAGON = "M15 0 7.5 13H-7.5L-15 0-7.5-13H7.5z"
_LANDER = "M-6-8H6L9 5H-9z"
_LEGS = "M-6 5-9 10M6 5 9 10"
_STAR = "M0-13 4-9 9-9 9-4 13 0 9 4 9 9 4 9 0 13-4 9-9 9-9 4-13 0-9-4-9-9-4-9z"
_SKULL = "M-2.7 5.4V3A5 4.7 0 1 1 2.7 3V5.4zM-3.5-.8a1.4 1.4 0 1 0 0-.1zM.7-.8a1.4 1.4 0 1 0 0-.1z"
_CANOPY = "M-5.5-.8A5.5 5 0 0 1 5.5-.8zM-5.2-.8 0 6 5.2-.8H4L.4 4V-.8H-.4V4L-4-.8z"
_TREFOIL = (
    "M0 0-3.3-5.7A6.6 6.6 0 0 0-6.6 0zM0 0H6.6A6.6 6.6 0 0 0 3.3-5.7zM0 0-3.3 5.7Q0 7.5 3.3 5.7z"
)
_WORK = {
    "prospect": "M-1.5-6a4.5 4.5 0 1 0 .1 0zM-1.5-4.3a2.8 2.8 0 1 0 .1 0zM2.6 1 6 4.5 4.5 6 1 2.6z",
    "refuel": "M0-7Q5 0 4.5 2.5A4.6 4.6 0 0 1-4.5 2.5Q-5 0 0-7z",
    "outpost": "M0-6.5 6.5 5H-6.5zM0 0 2.5 5H-2.5z",
    "factory": "M-6 5V-6H-3.5V-1L1-4V-1L6-4V5z",
}


def _path(data: str, class_: str) -> Markup:
    return tag("path", d=data, class_=class_)


def _disc(size: float, class_: str) -> Markup:
    return tag("circle", r=size, class_=class_)


_SHAPES: dict[str, tuple[Markup, ...]] = {
    "site": (tag("path", d=_HEXAGON),),
    "hohmann": (_disc(3.2, "joint"),),
    "ring": (_disc(6, "ring"),),
    "flyby": (_disc(9.5, "swing"),),
    "burn": (_disc(6.5, "burn"),),
    "skull-burn": (_disc(8.5, "burn"),),
    "full": (_path(_LANDER + _LEGS, "burn"),),
    "half": (_path(_LANDER + _LEGS, "burn hollow"), _path("M-6-8H0V5H-9z", "burn")),
    "belt": (_disc(8, "belt"), _path(_TREFOIL, "ink")),
    "hazard": (_disc(8.5, "hazard"),),
    "crash": (_path(_SKULL, "ink"),),
    "aerobrake": (_path(_CANOPY, "ink"),),
    "home": (_path(_STAR, "home"),),
    "arrow": (tag("path", d="M5 0-4 4-2 0-4-4z"),),
    **{f"work-{kind}": (_disc(9.5, "work-disc"), _path(d, "ink")) for kind, d in _WORK.items()},
}


def definitions() -> Markup:
    return tag("defs", *(tag("g", *parts, id=name) for name, parts in _SHAPES.items()))


def use(shape: str, **attributes: str | float | None) -> Markup:
    return tag("use", href=f"#{shape}", **attributes)


def radius(space: Space) -> float:
    """The radius of the circle that holds a space's symbol."""
    if space.is_site:
        return 15
    if "home-orbit" in space.tags:
        return 12
    if space.lander or space.flyby or space.hazard or space.kind == "belt":
        return 9.5
    return 3.5 if space.kind == "hohmann" else 7


def symbol(space: Space) -> Markup:
    """A space's symbol, drawn about the origin."""
    parts = [use("home")] if "home-orbit" in space.tags else []
    parts.append(_site(space) if space.is_site else use(_shape(space)))
    if space.hazard and not space.is_site:
        parts.append(use(space.hazard))
    if space.flyby and not space.hazard:
        parts.append(centred_text(f"+{space.flyby}", 0, 10, "bonus"))
    if season := space.season or space.flyby_season:
        corner = (radius(space) + 1) * (0.7 - 0.7j)
        parts.append(tag("circle", cx=corner.real, cy=corner.imag, r=4.5, class_=f"dot {season}"))
        parts.append(centred_text(season[0].upper(), corner, 7, "season"))
    return join(parts)


def halo(space: Space, style: str | None) -> Markup:
    """A disc behind a space that is picked out. A site takes a shade in its own hexagon."""
    if style == "origin" or (style and not space.is_site):
        return _disc(radius(space) + 2.5, "halo")
    return Markup()


def _shape(space: Space) -> str:
    if space.kind == "burn":
        return space.lander or ("skull-burn" if space.hazard else "burn")
    if space.kind == "lagrange":
        return "hazard" if space.hazard else "flyby" if space.flyby else "ring"
    return space.kind


def _site(site: Space) -> Markup:
    figures = centred_text(f"{site.size}{site.spectral or ''}", -2j if site.hydration else 0, 10)
    drops = [
        tag("circle", cx=4 * drop - 2 * (site.hydration - 1), cy=7.5, r=1.6, class_="drop")
        for drop in range(site.hydration)
    ]
    return tag("g", use("site"), figures, *drops, class_="site")


def board_legend(board: Board) -> Legend:
    gap = _path("M-13 0H-4M4 0H13M0-10V10", "link")
    coloured = join(
        _path(f"M-13 {y}h26", f"link signposted line-{colour}")
        for y, colour in ((-4, "purple"), (0, "green"), (4, "yellow"))
    )
    return [
        (
            symbol(Space("", "site", "earth", size=6, spectral="C", hydration=3)),
            "Site: size, type, hydration",
        ),
        (symbol(Space("", "burn", "earth")), "Burn"),
        (symbol(Space("", "burn", "earth", lander="full")), "Lander burn"),
        (symbol(Space("", "burn", "earth", lander="half")), "Half lander burn"),
        (symbol(Space("", "lagrange", "earth")), "Lagrange point or orbit"),
        (symbol(Space("", "lagrange", "earth", flyby=2)), "Flyby, with its bonus"),
        (symbol(Space("", "belt", "earth")), "Radiation belt"),
        (symbol(Space("", "lagrange", "earth", hazard="crash")), "Crash hazard"),
        (symbol(Space("", "lagrange", "earth", hazard="aerobrake")), "Aerobrake hazard"),
        (symbol(Space("", "lagrange", "earth", tags=frozenset({"home-orbit"}))), "Home orbit"),
        (symbol(Space("", "lagrange", "earth", season="red")), "Season: Blue, Yellow, Red"),
        (join([_path("M-13 0H13M0-10V10", "link"), use("hohmann")]), "Hohmann: pivot to turn"),
        *([(coloured, "Signposted routes")] if board.signposts else []),
        (gap, "Lines that do not meet"),
        (
            join([_path("M-13 0H13", "link one-way"), use("arrow", class_="way")]),
            "Aerobrake path, one way",
        ),
        (_path("M-13 0H13", "road"), "Buggy road"),
        (_path("M-13 0H13", "elevator"), "Space elevator, if built"),
    ]
