"""Chooses spaces by what is printed on them, as in "any centaur with hydration 2 or more"."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import get_args

from hfplan.board.model import Space, Spectral
from hfplan.files.errors import InputError
from hfplan.files.names import did_you_mean, fold, listed
from hfplan.rulebook.zones import ZONES

Test = Callable[[Space], bool]


def _tagged(tag: str) -> Test:
    return lambda space: tag in space.tags


_OF_SITES = ("aerostat", "astrobiology", "atmospheric", "centaur", "push", "submarine")
_OF_SPACES: dict[str, Test] = {
    "exit": _tagged("exit"),
    "sunlens": _tagged("sunlens"),
    "home-orbit": lambda space: space.is_home_orbit,
}
KINDS: dict[str, Test] = {
    **{tag: _tagged(tag) for tag in _OF_SITES},
    "greek": lambda space: space.group == "Greeks",
    "trojan": lambda space: space.group == "Trojans",
    "synodic": lambda space: space.season is not None,
    **_OF_SPACES,
}
_SPELLINGS = {"comet": "synodic", "homeorbit": "home-orbit", "sunlenses": "sunlens"}
_IDLE = {"any", "a", "an", "site", "sites", "type", "with", "and", "or", "of", "in", "the", "zone"}
_FIGURE = re.compile(
    r"\b(hydration|size) (?:of )?(at least |at most )?([0-9]{1,2})(?: or (more|less))?\b"
)


@dataclass(frozen=True)
class Description:
    text: str
    tests: tuple[Test, ...]
    of_sites: bool  # False for exits, sunlenses and home orbits

    def fits(self, space: Space) -> bool:
        return (space.is_site or not self.of_sites) and all(test(space) for test in self.tests)


def read_description(text: str) -> Description:
    """Every word must hold, but any one type, zone, or kind among those joined by "or" will do."""
    folded = re.sub(r"home orbits?", "homeorbit", fold(text.replace("+", " or more")))
    tests = [_figure(found) for found in _FIGURE.finditer(folded)]
    types, zones, kinds, joined = set[str](), set[str](), list[list[str]](), False
    for word in _FIGURE.sub("", folded).split():
        if kind := _kind(word):
            kinds += [] if joined else [[]]
            kinds[-1].append(kind)
        elif word in ZONES:
            zones.add(word)
        elif word.upper() in get_args(Spectral):
            types.add(word.upper())
        elif word not in _IDLE:
            known = listed((kind.replace("-", " ") for kind in KINDS), "or")
            usage = f"Give a type, zone, size or hydration, or say {known}."
            mend = did_you_mean(word, [*KINDS, *ZONES]) or usage
            raise InputError(f'"{word:.40}" does not describe a site', mend=mend)
        joined = bool(kinds) and (word == "or" or (joined and word in ("a", "an", "any")))
    tests += map(_any_of, kinds)
    tests.append(lambda space: not types or space.spectral in types)
    tests.append(lambda space: not zones or space.zone in zones)
    of_sites = not any(kind in _OF_SPACES for group in kinds for kind in group)
    return Description(text, tuple(tests), of_sites)


def _kind(word: str) -> str | None:
    names = (_SPELLINGS.get(each, each) for each in (word, word.removesuffix("s")))
    return next((name for name in names if name in KINDS), None)


def _any_of(kinds: list[str]) -> Test:
    return lambda space: any(KINDS[kind](space) for kind in kinds)


def _figure(found: re.Match[str]) -> Test:
    name, figure, bound = found[1], int(found[3]), (found[2] or found[4] or "").strip()
    least = 0 if bound in ("at most", "less") else figure
    most = 99 if bound in ("at least", "more") else figure
    return lambda site: least <= getattr(site, name) <= most
