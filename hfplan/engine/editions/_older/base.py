"""What the older games' actions ask of their rules, beyond what HF4's ask."""

from collections.abc import Callable, Mapping
from typing import ClassVar, NamedTuple, cast

from hfplan.engine.core.rules import CoreRules
from hfplan.engine.state import State
from hfplan.ship.box import Box, BoxFile
from hfplan.ship.factions import faction_of

LAST_FACTORY = {2: 4, 3: 6, 4: 7, 5: 7}  # by the number of players


class Glory(NamedTuple):
    label: str
    fits: Callable[[State, str], bool]  # a site


class Venture(NamedTuple):
    label: str
    spectral: str
    claims: int
    price: int
    points: int
    rule: str = "Venture"
    elevator: str | None = None  # one end of the route that it opens


class OlderRules(CoreRules):
    box: Box
    figures: BoxFile
    tracks: ClassVar[tuple[str, ...]]  # the letters that have an exploitation track
    glories: ClassVar[Mapping[str, Glory]]
    glory_points: ClassVar[int]
    homecoming: ClassVar[str]  # what a human does to turn a landing into glory
    ventures: ClassVar[Mapping[str, Venture]]

    def adjacent(self, space: str) -> set[str]:
        """The spaces with nothing between them and this one but what a raygun sees through."""
        seen, edge = {space}, [space]
        while edge:
            for beside in self.board.neighbours[edge.pop()].keys() - seen:
                seen.add(beside)
                if not self.board[beside].is_site and self.sees_through(beside):
                    edge.append(beside)
        return seen - {space}

    def sees_through(self, space: str) -> bool:
        return self.board[space].hazard == "crash"

    def start_orbits(self, state: State) -> set[str]:
        """Where, besides LEO, players may share fuel."""
        return set()

    def has_last_factory(self, state: State) -> bool:
        """Whether enough factories stand to end the game. A lone player's never ends."""
        built = sum(bool(site.factory) for site in state.sites.values())
        return len(state.players) > 1 and built >= LAST_FACTORY[len(state.players)]


def older(state: State) -> OlderRules:
    return cast(OlderRules, state.rules)


def faction(state: State, player: str) -> str | None:
    return faction_of(state.players[player].crew)
