"""What a site or a glory chit would add to the active player's score, by the engine's scoring."""

from collections.abc import Collection
from dataclasses import replace
from functools import cached_property

from hfplan.engine.cards import patent
from hfplan.engine.state import ROCKET, Glory, Site, State
from hfplan.planning.advice.measure import TARGET_POINTS
from hfplan.rulebook.zones import Zone
from hfplan.ship.card import Card

MOST_YEARS = 36  # to look ahead


def years_left(state: State) -> int:
    """The years until the game ends, or until a solitaire game's unmet demand falls due."""
    last, objective = state.last_year or state.year + MOST_YEARS, state.rules.objective(state)
    if objective and objective.points > total(state):
        last = min(last, objective.year)
    return min(last - state.year + 1, MOST_YEARS)


def total(state: State) -> int:
    return sum(line.points for line in state.rules.score(state, state.active))


class Gains:
    """Gives changes in the whole score, so that a second factory of a type is worth less."""

    def __init__(self, state: State) -> None:
        self._state, self._me = state, state.active
        objective = state.rules.objective(state)
        self.wanted = objective.sites if objective else ()  # if the game is won on these (V5e)
        self._demand = objective.points if objective else 0
        self._sites: dict[tuple[str, Site], int] = {}
        self._chits: dict[tuple[Zone, bool], int] = {}

    def for_target(self, points: float) -> float:
        """The bonus if so many more points would meet the demand, with the rocket's own (M2a)."""
        has_rocket = (self._me, ROCKET) in self._state.stacks
        lacking = self._demand - self._now - (not has_rocket)
        return TARGET_POINTS if 0 < lacking <= points else 0

    def claim(self, site: str) -> int:
        return self._with(site, Site(self._me))

    def factory(self, site: str) -> int:
        """The points for a factory, with its claim if that is still to be made."""
        return self._with(site, Site(self._me, self._me))

    def colony(self, site: str) -> int:
        """The points for a colony, with its claim and factory if those are still to be made."""
        return self._with(site, Site(self._me, self._me, self._me))

    def glory(self, site: str, *, home: bool = False) -> int:
        """The points for the chit of a human who lands there, and perhaps comes home (G5, L)."""
        state, zone = self._state, self._state.board[site].zone
        if zone in state.glory or state.site(site).visited or state.site(site).colony:
            return 0
        if (zone, home) not in self._chits:
            glory = {**state.glory, zone: Glory(self._me, high=home)}
            self._chits[zone, home] = total(replace(state, glory=glory)) - self._now
        return self._chits[zone, home]

    def homecoming(self, humans: Collection[Card]) -> int:
        """The points for turning the chits that these humans carry high side up (La)."""
        carriers = set(map(patent, humans))
        glory = {
            zone: Glory(chit.owner, high=True) if chit.carrier in carriers else chit
            for zone, chit in self._state.glory.items()
        }
        return total(replace(self._state, glory=glory)) - self._now

    def _with(self, site: str, pieces: Site) -> int:
        if (site, pieces) not in self._sites:
            self._sites[site, pieces] = total(self._state.with_site(site, pieces)) - self._now
        return self._sites[site, pieces]

    @cached_property
    def _now(self) -> int:
        return total(self._state)
