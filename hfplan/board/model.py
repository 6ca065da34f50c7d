"""Spaces, the links between them, and the board that holds both."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Literal, NamedTuple

from hfplan.rulebook.seasons import Season
from hfplan.rulebook.zones import Zone

Kind = Literal["site", "hohmann", "lagrange", "burn", "belt"]
Hazard = Literal["crash", "aerobrake"]
Lander = Literal["full", "half"]
Spectral = Literal["C", "S", "M", "V", "D", "H"]
Colour = Literal["red", "orange", "yellow", "green", "light blue", "blue", "violet-blue", "purple"]
Tag = Literal[
    # on sites
    "push",
    "astrobiology",
    "submarine",
    "atmospheric",
    "aerostat",
    "centaur",
    "sungrazer",  # cleared when yellow ends
    "science",  # the poster map's microscope
    "tno",  # the poster map's microscope on a star
    "science-by-chance",  # beside "science" on the poster's Eureka, which is one half the time
    # on other spaces
    "home-orbit",
    "exit",
    "sunlens",
    "shelter",  # from flares, though neither site nor belt: LEO and the cycler
    "sol-belt",  # a belt that gives no shelter (H10d)
    "earth-belt",
]

GRID_COLUMNS = 36
GRID_ROWS = 24


class Grid(NamedTuple):
    """A place on the grid: a square such as `S33`, and a ninth of it, as on a keypad."""

    row: int  # from 0 at the top, written A, B, ...
    column: int  # from 0 at the left, written 1, 2, ...
    ninth: int = 5  # 1 top left, 5 centre, 9 bottom right

    @property
    def square(self) -> str:
        return f"{chr(ord('A') + self.row)}{self.column + 1}"

    @property
    def point(self) -> tuple[float, float]:
        """Squares from the left edge and from the top edge."""
        down, across = divmod(self.ninth - 1, 3)
        return self.column + (across + 0.5) / 3, self.row + (down + 0.5) / 3

    def __str__(self) -> str:
        return f"{self.square}.{self.ninth}"


@dataclass(frozen=True, slots=True)
class Space:
    """Anywhere a spacecraft can be (B7)."""

    id: str
    kind: Kind
    zone: Zone
    name: str | None = None  # most spaces have none
    aliases: tuple[str, ...] = ()
    hint: str | None = None  # how to find it, where the map's author words that
    grid: Grid | None = None
    hazard: Hazard | None = None
    lander: Lander | None = None  # on a burn
    flyby: int = 0  # bonus burns
    oberth: bool = False  # the Solar Oberth flyby, whose bonus is base thrust (H8e)
    flyby_season: Season | None = None  # the only season in which the flyby pays
    season: Season | None = None  # synodic sites and their coloured spaces
    tags: frozenset[Tag] = frozenset()
    # Sites only.
    size: int = 0
    spectral: Spectral | None = None
    hydration: int = 0
    body: str | None = None  # the world that it shares with other sites, such as "Mars"
    group: str | None = None  # a family or camp, such as "Greeks"

    @property
    def is_site(self) -> bool:
        return self.kind == "site"

    @property
    def is_home_orbit(self) -> bool:
        """Whether this is a home orbit (2Bb). The same stars at Uranus mark none."""
        return "home-orbit" in self.tags and self.zone == "earth"

    @property
    def shelters(self) -> bool:
        """Whether a stack here is safe from flares (K2d, H10d)."""
        if self.kind == "belt":
            return "sol-belt" not in self.tags
        return self.is_site or "shelter" in self.tags

    def flyby_in(self, season: Season) -> int:
        """The printed bonus burns that this space pays in a season (H8c)."""
        return self.flyby if self.flyby_season in (None, season) else 0


@dataclass(frozen=True, slots=True)
class Link:
    """A route between two spaces. No two links join the same pair."""

    a: str
    b: str
    one_way: bool = False  # part of an aerobrake path, from a to b (B7e)
    # At a Hohmann end, links with equal values there run straight through it. Otherwise None.
    line_a: int | None = None
    line_b: int | None = None

    def other(self, end: str) -> str:
        return self.b if end == self.a else self.a

    def line_at(self, end: str) -> int | None:
        return self.line_a if end == self.a else self.line_b

    def leads_from(self, end: str) -> bool:
        return end == self.a or not self.one_way


class Signpost(NamedTuple):
    """A route that is printed as a coloured line. It has no effect on play (B7i)."""

    colour: Colour
    path: tuple[str, ...]  # space ids, ending at the site that the signpost names


class Board:
    """A whole map. It never changes once made; `board[id]` is a space."""

    def __init__(
        self,
        name: str,
        spaces: Iterable[Space],
        links: Iterable[Link],
        buggy_roads: Iterable[tuple[str, str]] = (),
        elevators: Iterable[tuple[str, str | None]] = (),  # None is the surface of Earth
        signposts: Iterable[Signpost] = (),
    ) -> None:
        self.name = name
        self.spaces = {space.id: space for space in spaces}
        self.links = tuple(links)
        self.buggy_roads = tuple(buggy_roads)
        self.elevators = tuple(elevators)
        self.signposts = tuple(signposts)

    def __getitem__(self, space_id: str) -> Space:
        return self.spaces[space_id]

    def __iter__(self) -> Iterator[Space]:
        return iter(self.spaces.values())

    def __contains__(self, space_id: object) -> bool:
        return space_id in self.spaces

    def __repr__(self) -> str:
        return f"<Board {self.name}: {len(self.spaces)} spaces>"

    @cached_property
    def sites(self) -> tuple[Space, ...]:
        return tuple(space for space in self if space.is_site)

    @cached_property
    def neighbours(self) -> dict[str, dict[str, Link]]:
        """For each space, the link to each space beside it, whichever way it may be flown."""
        beside: dict[str, dict[str, Link]] = {space_id: {} for space_id in self.spaces}
        for link in self.links:
            beside[link.a][link.b] = beside[link.b][link.a] = link
        return beside

    @cached_property
    def by_road(self) -> dict[str, set[str]]:
        """For each site on a buggy road, the sites one road away."""
        beside: dict[str, set[str]] = {}
        for a, b in self.buggy_roads:
            beside.setdefault(a, set()).add(b)
            beside.setdefault(b, set()).add(a)
        return beside

    @cached_property
    def colours(self) -> dict[Link, tuple[Colour, ...]]:
        """For each link of a signposted route, the colours that run side by side along it."""
        colours: dict[Link, tuple[Colour, ...]] = {}
        for colour, path in self.signposts:
            for a, b in pairwise(path):
                link = self.neighbours[a][b]
                if colour not in colours.setdefault(link, ()):
                    colours[link] += (colour,)
        return colours

    def link(self, a: str, b: str) -> Link | None:
        return self.neighbours[a].get(b)

    def exits(self, here: str, came_from: str | None = None) -> list[str]:
        """The spaces that a ship may go on to: none against an arrow, and no U-turn (H4e, H4f)."""
        links = self.neighbours[here].items()
        return [there for there, link in links if there != came_from and link.leads_from(here)]

    def in_aerobrake_path(self, space_id: str) -> bool:
        """Whether a ship that stops here hangs in an aerobrake path."""
        space = self[space_id]
        entries = [k for k in self.neighbours[space_id].values() if k.leads_from(k.other(space_id))]
        dashed = bool(entries) and all(link.one_way for link in entries)
        return space.hazard == "aerobrake" or (dashed and not space.is_site)
