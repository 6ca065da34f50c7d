"""The options that shape a table: its filters, columns and order, and where it goes."""

import re
from dataclasses import dataclass
from typing import Annotated, get_args

from hfplan.api.tables import Layout
from hfplan.board.descriptions import read_description
from hfplan.board.model import Spectral
from hfplan.cli.options.common import Json, Texts, option
from hfplan.files.errors import InputError
from hfplan.files.names import one_of
from hfplan.planning.tables.columns import FIELDS
from hfplan.planning.tables.filters import SIZES, Filters
from hfplan.report.tables.output import FORMATS, choose_format
from hfplan.rulebook.zones import ZONES

_HYDRATIONS = range(5)
_SPAN = re.compile(r"([0-9]{1,6})\s*(?:(\+)|(?:-|\u2013|\.\.|to)\s*([0-9]{1,6}))?")

AllSpaces = Annotated[bool, option("--all-spaces", None, "Every space, not only the sites.")]


@dataclass(frozen=True)
class FilterOptions:
    """Which places and routes a table keeps."""

    size: Annotated[Texts, option("--size", "RANGE", "Sites of this size: 3, 2-5 or 6+.")] = None
    spectral: Annotated[Texts, option("--spectral", "TYPES", "Of these types: C or C,M,V.")] = None
    hydration: Annotated[Texts, option("--hydration", "RANGE", "With this water: 4 or 2+.")] = None
    zone: Annotated[Texts, option("--zone", "ZONES", "In these zones: mars,ceres.")] = None
    where: Annotated[
        str | None,
        option("--where", "WORDS", 'As in a goal: "centaur", "greek or trojan", "exit".'),
    ] = None
    can_prospect: Annotated[
        bool, option("--can-prospect", None, "Only where this stack can prospect.")
    ] = False
    can_leave: Annotated[
        bool, option("--can-leave", None, "Only where it can lift off again, unrefuelled.")
    ] = False
    max_fuel: Annotated[
        int | None, option("--max-fuel", "N", "The most fuel steps to spend.", min=0)
    ] = None
    max_burns: Annotated[
        int | None, option("--max-burns", "N", "The most burns to pay for.", min=0)
    ] = None

    def filters(self) -> Filters:
        return Filters(
            numbers(self.size, "--size", SIZES) or None,
            [one_of(t, get_args(Spectral), "spectral type") for t in words(self.spectral)] or None,
            numbers(self.hydration, "--hydration", _HYDRATIONS) or None,
            [one_of(zone, ZONES, "zone called") for zone in words(self.zone)] or None,
            self.can_prospect,
            self.can_leave,
            self.max_fuel,
            self.max_burns,
            read_description(self.where) if self.where else None,
        )


@dataclass(frozen=True)
class LayoutOptions:
    """A table's rows, columns, order and format."""

    front: Annotated[
        bool, option("--front", None, "Every route that no other beats, not only the best.")
    ] = False
    columns: Annotated[Texts, option("--columns", "A,B", f"Of {', '.join(FIELDS)}.")] = None
    sort: Annotated[
        Texts, option("--sort", "A,B", "Columns to sort by; -size puts the largest first.")
    ] = None
    output: Annotated[
        str | None, option("--output", "FILE", "Write a file, in the format of its extension.")
    ] = None
    format_: Annotated[str | None, option("--format", "FORMAT", f"{', '.join(FORMATS)}.")] = None
    as_json: Json = False

    @property
    def format(self) -> str:
        if self.as_json and not (self.format_ or self.output):
            return "json"
        chosen = choose_format(self.format_, self.output)
        if self.as_json and chosen != "json":
            raise InputError(f"both JSON and {chosen} were asked for", mend="Leave out --json.")
        return chosen

    def layout(self, only: FilterOptions, *, in_reach_only: bool = False) -> Layout:
        shape = words(self.columns), words(self.sort), self.front, in_reach_only
        return Layout(only.filters(), *shape)


def words(texts: Texts) -> list[str]:
    """The words of an option that may be repeated, or given a list with commas."""
    return [word.strip() for text in texts or () for word in text.split(",") if word.strip()]


def numbers(texts: Texts, flag: str, allowed: range) -> list[int]:
    """Read `3`, `2-5`, `6+` or a list of those, in the order given."""
    mend = f"Write it like 3, 2-4, 3+ or 1,3, with numbers from {allowed[0]} to {allowed[-1]}."
    found: list[int] = []
    for word in words(texts) or texts or ():
        span = _SPAN.fullmatch(word)
        if not span:
            raise InputError(f'"{word:.40}" is not a number or a range', place=flag, mend=mend)
        low, high = int(span[1]), allowed[-1] if span[2] else int(span[3] or span[1])
        if low not in allowed or high not in allowed or low > high:
            raise InputError(f"{word} is out of range", place=flag, mend=mend)
        found += range(low, high + 1)
    return list(dict.fromkeys(found))
