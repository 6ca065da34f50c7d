"""Discovery chits and missions (iB2, iG). The player says what is printed on them."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from hfplan.board.model import Board
from hfplan.engine.action import Kind
from hfplan.engine.core.rules import CoreRules
from hfplan.engine.draft import Draft, Impossible
from hfplan.engine.state import State
from hfplan.engine.words import read_number
from hfplan.files.errors import InputError
from hfplan.files.names import counted, fold, listed, one_of
from hfplan.rulebook.zones import ZONES

GEM, ICE, ISOFUEL, UNKNOWN = "gem", "ice", "isofuel", "?"
KINDS = (GEM, ICE, ISOFUEL, "science", "life", "industry")  # iB2b
CHITS_TO_RETURN = 4  # iH1
LAST_TURNS = 3

_OTHER_NAMES = {"gems": GEM, "diamond": GEM, "industrial": "industry"}
_FACE = re.compile(r"([^\d]+?) ?(?:(\d+)(?: ?vps?)?)??(?: ?\b(\d+) ?drops?)?")


class Chit(NamedTuple):
    kind: str = UNKNOWN
    points: int | None = None  # None where the plan does not say
    drops: int | None = None  # blue ones

    @property
    def tanks(self) -> int:
        """The tanks that the chit gives if discarded (iE6f). Ice has one unless stated."""
        return int(self.kind == ICE) if self.drops is None else self.drops

    def fits(self, named: "Chit") -> bool:
        """Whether a name, which may leave figures out, could mean this chit."""
        figures = named.points in (None, self.points) and named.drops in (None, self.tanks)
        return named.kind == self.kind and figures

    def __str__(self) -> str:
        points = "" if self.points is None else f" {self.points}"
        return (
            self.kind + points + ("" if self.drops is None else f" {counted(self.drops, 'drop')}")
        )


def read_chit(text: str) -> Chit:
    """Read a chit such as `gem 3`, `ice 1 2 drops`, a kind alone, or `?`."""
    if text.strip() == UNKNOWN:
        return Chit()
    found = _FACE.fullmatch(fold(text)) if not re.search(r"(?:^|\s)-\d", text) else None
    if not found:
        mend = 'Give its kind and points, like "gem 3" or "ice 1 2 drops", or "?".'
        raise InputError(f'"{text:.40}" is not a chit', mend=mend)
    kind = one_of(_OTHER_NAMES.get(found[1], found[1]), KINDS, "kind of chit called")
    points, drops = (read_number(figure) if figure else None for figure in found.groups()[1:])
    return Chit(kind, points, drops)


class Mission(NamedTuple):
    name: str
    points: int
    site: str | None = None  # where it asks for a discovery (iGb)
    achieved: bool = False


@dataclass(frozen=True)
class ChitRace:
    """The chits, the missions and the race home."""

    placed: frozenset[str] | None = None  # the sites that got a chit; None for the book's setup
    taken: frozenset[str] = frozenset()
    chits: Mapping[str, tuple[Chit, ...]] = field(default_factory=dict)  # by player, if any
    missions: Mapping[str, tuple[Mission, ...]] = field(default_factory=dict)
    returned: tuple[str, ...] = ()  # in order (iH1b)
    turns_left: int = LAST_TURNS  # counted once somebody has returned


def covered_sites(board: Board, *, rockets: bool) -> frozenset[str]:
    """The sites that get a chit at setup (iC2b)."""
    zones = ZONES[: ZONES.index("ceres" if rockets else "mars") + 1]
    return frozenset(site.id for site in board.sites if site.zone in zones)


class ChitRules(CoreRules):
    """How many chits and missions are dealt."""

    def with_rockets(self, state: State) -> bool:
        """Whether the game is set up for rockets, and not for sails (iC1)."""
        return True

    def covered_sites(self, state: State) -> frozenset[str]:
        return covered_sites(self.board, rockets=self.with_rockets(state))

    def missions_dealt(self, state: State) -> int:
        return 1 + self.with_rockets(state)  # iC1b


def chits_of(state: State, player: str) -> tuple[Chit, ...]:
    return state.part(ChitRace).chits.get(player, ())


def missions_of(state: State, player: str) -> tuple[Mission, ...]:
    return state.part(ChitRace).missions.get(player, ())


def change_race(draft: Draft, **fields: object) -> None:
    draft.put_part(replace(draft.state.part(ChitRace), **fields))  # type: ignore[arg-type]


def hold(draft: Draft, chits: Iterable[Chit]) -> None:
    """Make these the active player's chits."""
    everyone = {**draft.state.part(ChitRace).chits, draft.me: tuple(chits)}
    change_race(draft, chits={name: held for name, held in everyone.items() if held})


def discard(draft: Draft, named: Chit, rule: str) -> Chit:
    """Give up the active player's chit of this name, and return it."""
    held = list(chits_of(draft.state, draft.me))
    fitting = list(dict.fromkeys(chit for chit in held if chit.fits(named)))
    if not fitting:
        mend = f"You hold {listed(map(str, held))}." if held else None
        raise Impossible(rule, f'You hold no chit "{named}"', mend)
    if fitting[1:] and named not in fitting:
        cause = f'"{named}" could be {listed(map(str, fitting), "or")}'
        raise InputError(cause, mend="Give its figures.")
    chit = named if named in fitting else fitting[0]
    held.remove(chit)
    hold(draft, held)
    return chit


CHIT = Kind(
    "CHIT",
    lambda text, _: read_chit(text),
    choices=lambda state: (*KINDS, *map(str, chits_of(state, state.active))),
)
