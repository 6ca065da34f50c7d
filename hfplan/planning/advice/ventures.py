"""What a rocket's cards could do at each place, and the points to be expected from it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import chain
from math import inf, prod

from hfplan.board.model import Board
from hfplan.engine import isru
from hfplan.engine.cards import patent
from hfplan.engine.core.claims import free_disks
from hfplan.engine.core.industry import chains_of_deck
from hfplan.engine.core.presence import humans_in, usable_cards, working
from hfplan.engine.core.prospect import Prospector
from hfplan.engine.state import LEO, State, Turn
from hfplan.planning.advice.launches import Launch
from hfplan.planning.advice.measure import PRODUCT_POINTS, STRANDED_CREW_POINTS
from hfplan.planning.advice.points import Gains
from hfplan.ship.card import Card

# The odds of getting on from one place to a site nearby, with the fuel that is left.
Hop = Callable[[str, str], float]
ProspectOdds = dict[object, dict[tuple[str, str], float]]  # by prospector, then place and site


@dataclass(frozen=True)
class Venture:
    """The work at the end of a flight. Its figures take the ship to have arrived."""

    place: str  # where the flight ends
    site: str
    points: float  # if it succeeds
    odds: float = 1.0
    expected: float = 0.0  # points, less the cost of a stranded crew
    prospects: tuple[str, ...] = ()
    fallbacks: tuple[str, ...] = ()  # for the factory, if the site is busted
    industrializes: bool = False
    colonizes: bool = False
    takes_glory: bool = False
    returns: bool = False
    sells: tuple[Card, int] | None = None  # a product, and its price
    future: str | None = None  # the name of one that it completes
    first_odds: float = 1.0  # that all the sites in `prospects` are claimed

    @property
    def operations(self) -> int:
        return bool(self.prospects) + self.industrializes


@lru_cache(maxsize=4)
def vantage_points(board: Board) -> dict[str, list[str]]:
    """The spaces from which a raygun reaches several sites (I6a), with those sites."""
    beside = {space for site in board.sites for space in isru.adjacent(board, site.id)}
    spaces = (
        space for space in sorted(beside) if not (board[space].is_site or board[space].lander)
    )
    reach = {space: isru.prospecting_reach(board, space, "raygun") for space in spaces}
    return {space: sites for space, sites in reach.items() if len(sites) > 1}


@lru_cache(maxsize=4)
def neighbours(board: Board) -> dict[str, list[str]]:
    """For each site, those that share a vantage point with it."""
    near: dict[str, set[str]] = {site.id: set() for site in board.sites}
    for sites in vantage_points(board).values():
        for site in sites:
            near[site].update(sites)
    return {site: sorted(others - {site}) for site, others in near.items()}


class Ventures:
    """Lists the ventures that are open to one rocket."""

    def __init__(self, launch: Launch, gains: Gains, known: ProspectOdds) -> None:
        state, rocket = launch.ready, launch.rocket
        self._state, self._rocket, self._gains = state, rocket, gains
        self._waste = PRODUCT_POINTS * launch.products_given_up
        self._crew = humans_in(state, rocket)
        carriers = {chit.carrier for chit in state.glory.values()}
        self._may_take_glory = any(patent(card) not in carriers for card in self._crew)  # G5a
        self._stranding = STRANDED_CREW_POINTS if self._crew and rocket.at == LEO else 0.0
        cards = working(state, replace(rocket, at=LEO))
        prospectors = frozenset(card for card in cards if card.isru is not None)
        abilities = frozenset(ability for card in cards for ability in card.abilities)
        solar = any(card.solar for card in rocket.cards)
        key = (prospectors, abilities, solar, state.rules.abilities(state, state.active))
        self._odds = known.setdefault(key, {}) if prospectors else None
        self._known_prospectors: dict[str, list[Prospector]] = {}
        self._has_raygun = any("raygun" in card.platforms for card in prospectors)
        self._disks = free_disks(state, state.active)

    @cached_property
    def industrializes(self) -> bool:
        state, at = self._state, self._rocket.at
        cubes = state.rules.free_cubes(state, state.active)
        return cubes > 0 and all(
            chains_of_deck(state, at, deck) for deck in ("robonaut", "refinery")
        )

    def places(self) -> list[str]:
        vantage = vantage_points(self._state.board) if self._has_raygun else ()
        return [*(site.id for site in self._state.board.sites), *vantage, LEO]

    def most_points(self, place: str) -> float:
        """An upper bound on the points of any venture at the place, which is quick to find."""
        board = self._state.board
        if place == LEO:
            return inf
        if not board[place].is_site:
            sites, claims = vantage_points(board)[place], self._disks
        else:
            sites, claims = [place, *neighbours(board)[place]], 0
        if self.industrializes:
            most = max(map(self._factory, sites))
        else:
            most = self._gains.colony(place) if self._state.site(place).factory else 1
        glory = self._gains.glory(sites[0], home=True) if self._may_take_glory else 0
        most += min(claims, len(sites)) + max(glory, self._may_take_glory)
        return most + self._gains.for_target(most)

    def at(self, place: str, hop: Hop) -> Iterator[Venture]:
        if place == LEO:
            found = self._homecoming()
        elif not self._state.board[place].is_site:
            found = self._by_raygun(place, hop)
        else:
            found = chain(self._on_site(place, hop), self._glory_trip(place))
        for venture in found:
            chances = (self._chance(place, site) for site in venture.prospects)
            bonus = venture.odds * self._gains.for_target(venture.points)
            if (expected := venture.expected + bonus - self._waste) > 0:
                yield replace(venture, expected=expected, first_odds=prod(chances))

    def _on_site(self, site: str, hop: Hop) -> Iterator[Venture]:
        pieces, me = self._state.site(site), self._state.active
        glory = self._glory(site)
        if pieces.factory == me and not pieces.colony and self._may_colonize(site):
            points = self._gains.colony(site) + glory
            yield Venture(site, site, points, 1, points, colonizes=True, takes_glory=bool(glory))
        odds = 0 if pieces.factory else self._chance(site, site)
        prospects = (site,) if odds and not pieces.claim else ()
        if not (self.industrializes and odds):
            prospects = prospects if self._disks else ()
            claim = self._gains.claim(site) if prospects else 0
            expected = self._less_stranding(odds * claim + glory, 1)
            odds = odds if prospects else 1
            yield Venture(
                site, site, claim + glory, odds, expected, prospects, takes_glory=bool(glory)
            )
            return
        nearby = neighbours(self._state.board)[site] if odds < 1 else ()
        others = [(hop(site, other) * self._chance(other, other), other) for other in nearby]
        fallback = max(others, key=lambda each: each[0] * self._factory(each[1]), default=(0, ""))
        tries = [(odds, site), fallback] if fallback[0] else [(odds, site)]
        yield self._with_factory(site, tries, prospects, glory, 0)

    def _by_raygun(self, place: str, hop: Hop) -> Iterator[Venture]:
        """All the sites in reach are rolled for, and the best that succeeds gets the factory."""
        odds = {
            site: self._chance(place, site) for site in vantage_points(self._state.board)[place]
        }
        sites = [site for site in odds if odds[site] and not self._state.site(site).claim]
        if len(sites) < 2:
            return
        sites.sort(key=lambda site: (-self._factory(site), -odds[site]))
        claims = min(sum(odds[site] for site in sites), self._disks)
        tries = [(chance, site) for site in sites if (chance := odds[site] * hop(place, site))]
        if self.industrializes and tries:
            first = tries[0][1]
            prospects = (first, *(site for site in sites if site != first))
            yield self._with_factory(place, tries, prospects, self._glory(first), claims)
        elif claims:
            some = 1 - _all_fail([odds[site] for site in sites])
            best = max(sites, key=odds.__getitem__)
            yield Venture(
                place, best, claims / some, some, self._less_stranding(claims, 1), tuple(sites)
            )

    def _with_factory(
        self,
        place: str,
        tries: list[tuple[float, str]],
        prospects: tuple[str, ...],
        glory: int,
        claims: float,
    ) -> Venture:
        """A factory on the first of `tries` that succeeds. A raygun expects so many `claims`."""
        site, expected, unbuilt = tries[0][1], 0.0, 1.0
        for odds, each in tries:
            expected += unbuilt * odds * self._factory(each)
            unbuilt *= 1 - odds
        more = max(claims - (1 - unbuilt), 0)  # claims besides the factory's own
        return Venture(
            place,
            site,
            self._factory(site) + glory + more,
            1 - unbuilt,
            self._less_stranding(expected + glory + more, unbuilt),
            prospects,
            tuple(each for _, each in tries[1:]),
            industrializes=True,
            colonizes=self._may_colonize(site),
            takes_glory=bool(glory),
        )

    def _glory_trip(self, site: str) -> Iterator[Venture]:
        if self._glory(site):
            points = self._gains.glory(site, home=True)
            yield Venture(site, site, points, 1, points, takes_glory=True, returns=True)

    def _homecoming(self) -> Iterator[Venture]:
        """A crew is worth bringing home, with any chit that it carries (La). So is a product."""
        if self._rocket.at != LEO:
            points = self._gains.homecoming(self._crew)
            products = PRODUCT_POINTS * sum(card.side == "black" for card in self._rocket.cards)
            yield Venture(
                LEO, LEO, points, 1, points + products + (STRANDED_CREW_POINTS if self._crew else 0)
            )

    def _less_stranding(self, points: float, chance: float) -> float:
        """Take off the cost of a stranded crew. It is half at most, as late points still count."""
        return points - min(self._stranding * chance, points / 2)

    def _glory(self, site: str) -> int:
        return self._gains.glory(site) if self._may_take_glory else 0

    def _may_colonize(self, site: str) -> bool:
        return bool(self._crew) and "sungrazer" not in self._state.board[site].tags  # G3a

    def _factory(self, site: str) -> int:
        """The points for a factory there, less one if a claim must be lifted for its disk (I6)."""
        if "sungrazer" in self._state.board[site].tags:
            return 0  # it burns up as yellow ends
        gain = self._gains.colony if self._may_colonize(site) else self._gains.factory
        return gain(site) - (not self._disks and not self._state.site(site).claim)

    def _chance(self, place: str, site: str) -> float:
        """The chance of having a claim on the site, by prospecting from the place if need be."""
        pieces = self._state.site(site)
        if pieces.claim or pieces.busted:
            return float(pieces.claim == self._state.active and not pieces.factory)
        if self._odds is None:
            return 0
        if (place, site) not in self._odds:
            able = (each for each in self._prospectors(place) if not each.faults([site]))
            self._odds[place, site] = float(max((each.odds([site]) for each in able), default=0))
        return self._odds[place, site]

    def _prospectors(self, place: str) -> list[Prospector]:
        if place not in self._known_prospectors:
            state = self._empty_board.with_stack(replace(self._rocket, at=place))
            self._known_prospectors[place] = [
                Prospector(state, stack, card, platform)
                for stack, card in usable_cards(state, place)
                if card.isru is not None
                for platform in card.platforms
            ]
        return self._known_prospectors[place]

    @cached_property
    def _empty_board(self) -> State:
        """The state without other stacks and bare claims, so that a chance can be remembered."""
        state = self._state
        sites = {at: pieces for at, pieces in state.sites.items() if pieces.factory}
        stacks = {key: stack for key, stack in state.stacks.items() if stack.name == LEO}
        return replace(state, sites=sites, stacks=stacks, turn=Turn())


def _all_fail(chances: list[float]) -> float:
    return prod(1 - chance for chance in chances)
