"""A board being read from a file: the checks and limits that every map format shares."""

import re
from itertools import pairwise
from typing import cast, get_args

from hfplan.board.model import GRID_COLUMNS, GRID_ROWS, Board, Colour, Grid, Link, Signpost, Space
from hfplan.files.errors import InputError
from hfplan.files.names import did_you_mean, one_of

MAX_SPACES = 10_000
MAX_LINKS = 30_000
MAX_LINKS_AT_A_SPACE = 32
MAX_SIGNPOSTS = 100
MAX_SIZE = 30
MAX_HYDRATION = 4
MAX_FLYBY = 9
MAX_TEXT = 200

_ID = re.compile(r"\w+(?:[-.]\w+)*")
_GRID = re.compile(r"([a-z])([0-9]{1,3})(?:[.,]([0-9]))?", re.IGNORECASE | re.ASCII)


def parse_grid(text: str) -> Grid | None:
    """The place that `H34.4` or `H34` names, or None if the text is not of that form."""
    found = _GRID.fullmatch(text)
    if not found:
        return None
    row, column, ninth = ord(found[1].upper()) - ord("A"), int(found[2]) - 1, int(found[3] or 5)
    if row >= GRID_ROWS or not 0 <= column < GRID_COLUMNS or not ninth:
        last = Grid(GRID_ROWS - 1, GRID_COLUMNS - 1, 9)
        raise InputError(f'"{text}" is off the grid', mend=f"It runs from A1.1 to {last}.")
    return Grid(row, column, ninth)


def whole_number(text: object, what: str, least: int, most: int) -> int:
    """The whole number that `text` gives, refused if it is outside the limits."""
    digits = str(text).strip().removeprefix("+").removesuffix(".0")
    if digits.isdecimal() and len(digits) < 10 and least <= int(digits) <= most:
        return int(digits)
    mend = f"Give a whole number from {least} to {most}."
    raise InputError(f'{what} cannot be "{text!s:.40}"', mend=mend)


def clean_text(text: str) -> str:
    """A name or a hint with single spaces. Empty, overlong or unprintable text is refused."""
    text = " ".join(text.split())
    if not text or len(text) > MAX_TEXT or not text.replace("\u200d", "").isprintable():
        mend = f"Give from 1 to {MAX_TEXT} printable letters."
        raise InputError(f"{text!r:.40} will not do as a name or hint", mend=mend)
    return text


class BoardBuilder:
    """Collects spaces, and then the links, roads, elevators and signposts on them."""

    def __init__(self) -> None:
        self.spaces: dict[str, Space] = {}
        self._links: list[Link] = []
        self._beside: dict[str, list[str]] = {}
        self._roads: list[tuple[str, str]] = []
        self._elevators: list[tuple[str, str | None]] = []
        self._signposts: list[Signpost] = []

    def add_space(self, space: Space) -> None:
        if len(space.id) > MAX_TEXT or not _ID.fullmatch(space.id):
            mend = f"Use up to {MAX_TEXT} letters and digits, with single hyphens between them."
            raise InputError(f"{space.id!r:.40} will not do as an id", mend=mend)
        if space.id in self.spaces:
            raise InputError(f'the id "{space.id}" is used twice', mend="Give each space its own.")
        if space.kind == "site" and not space.size:
            mend = "Give its size and spectral type, such as 6C."
            raise InputError(f'the site "{space.id}" has no size', mend=mend)
        if len(self.spaces) == MAX_SPACES:
            raise _too_many(MAX_SPACES, "spaces")
        self.spaces[space.id] = space
        self._beside[space.id] = []

    def space(self, space_id: str) -> Space:
        self._check_ends(space_id, None)
        return self.spaces[space_id]

    def remove_space(self, space_id: str) -> None:
        """Remove a space. This must come before any link is added."""
        del self.spaces[self.space(space_id).id]

    def add_link(self, link: Link) -> None:
        a, b = link.a, link.b
        self._check_ends(a, b)
        beside_a, beside_b = self._beside[a], self._beside[b]
        if b in beside_a:
            raise InputError(f"{a} and {b} are linked twice", mend="Write each link once.")
        if len(self._links) == MAX_LINKS:
            raise _too_many(MAX_LINKS, "links")
        if MAX_LINKS_AT_A_SPACE in (len(beside_a), len(beside_b)):
            raise _too_many(MAX_LINKS_AT_A_SPACE, f"links at {a} or {b}")
        beside_a.append(b)
        beside_b.append(a)
        self._links.append(link)

    def add_road(self, a: str, b: str) -> None:
        self._check_ends(a, b)
        self._roads.append((a, b))

    def add_elevator(self, a: str, b: str | None = None) -> None:
        self._check_ends(a, b)
        self._elevators.append((a, b))

    def add_signpost(self, colour: str, path: tuple[str, ...]) -> None:
        """Add a coloured line along links that have been added already."""
        known = cast(Colour, one_of(colour, get_args(Colour), "colour"))
        if len(self._signposts) == MAX_SIGNPOSTS:
            raise _too_many(MAX_SIGNPOSTS, "signposts")
        if not 1 < len(set(path)) == len(path):
            mend = "List two spaces or more, each once."
            raise InputError(f"the {known} line goes nowhere, or meets itself", mend=mend)
        for a, b in pairwise(path):
            self._check_ends(a, b)
            if b not in self._beside[a]:
                cause = f"the {known} line goes from {a} to {b}, which no link joins"
                raise InputError(cause, mend="List every space that it passes.")
        self._signposts.append(Signpost(known, path))

    def _check_ends(self, a: str, b: str | None) -> None:
        for end in (a, b):
            if end not in self.spaces and end is not None:
                mend = did_you_mean(end, self.spaces) or "Declare it, or check the spelling."
                raise InputError(f'no space has the id "{end:.60}"', mend=mend)
        if a == b:
            raise InputError(f"{a} is joined to itself", mend="Name two different spaces.")

    def board(self, name: str) -> Board:
        if not self.spaces:
            raise InputError("this map has no spaces", mend="Check that it is the file you meant.")
        spaces = self.spaces.values()
        return Board(name, spaces, self._links, self._roads, self._elevators, self._signposts)


def _too_many(limit: int, things: str) -> InputError:
    return InputError(f"the map has more than {limit} {things}", mend="That is the limit.")
