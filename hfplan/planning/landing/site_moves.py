"""The real moves by which a ship would land on a site or leave it, each tried in the checker."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import islice
from typing import NamedTuple

from hfplan.board.approaches import step_budget
from hfplan.board.model import Board, Space
from hfplan.engine.move import HAZARD_ROLLS, Flight, Method, Move
from hfplan.engine.movement import all_activations, judge, next_year_of
from hfplan.rulebook.seasons import season_of
from hfplan.rulebook.violation import Violation
from hfplan.ship.card import Card
from hfplan.ship.ship import Ship
from hfplan.ship.situation import Situation
from hfplan.ship.strip import MAX_DRY, MAX_WET, Mass, Strip
from hfplan.ship.thrust import NO_THRUSTER

Path = tuple[str, ...]

MOST_PATHS = 64  # the printed board needs 3; this guards against a tangled map file
LONGEST_PATH = 40


class Refusal(NamedTuple):
    """Why a try failed, citing HF4. `thruster` is None where the thruster has no part in it."""

    violations: tuple[Violation, ...]
    thruster: Card | None = None
    afterburn: bool = False


def open_year(site: Space, year: int) -> int:
    """The first year, from this one on, in which a site is in season."""
    return next_year_of(site.season, year) if site.season else year


@dataclass(frozen=True)
class SiteMoves:
    """Landings on one site in one year, or liftoffs from it, on the board `as_played`."""

    board: Board
    site: Space
    landing: bool
    year: int
    situation: Situation

    @cached_property
    def paths(self) -> tuple[Path, ...]:
        """The paths between the site and the nearest places to stop, shortest first."""
        found = list(islice(self._outwards((self.site.id,), step_budget(self.site)), MOST_PATHS))
        # A hop to the next site is no way to or from space.
        found = [path for path in found if not self.board[path[-1]].is_site] or found
        return tuple(path[::-1] if self.landing else path for path in sorted(found, key=len))

    def _outwards(self, path: Path, steps: Iterator[None]) -> Iterator[Path]:
        next(steps)
        for beside, link in self.board.neighbours[path[-1]].items():
            if beside in path or not link.leads_from(beside if self.landing else path[-1]):
                continue
            if not self._on_the_way(self.board[beside]):
                yield (*path, beside)
            elif len(path) < LONGEST_PATH:
                yield from self._outwards((*path, beside), steps)

    def _on_the_way(self, space: Space) -> bool:
        """Whether a space belongs to the landing or liftoff itself, as a lander burn does."""
        if space.is_site:
            return False
        shut_in = space.season not in (None, season_of(self.year))  # B7h
        aerobraking = self.landing and self.board.in_aerobrake_path(space.id)
        return space.lander is not None or shut_in or aerobraking or self._below_landers(space)

    def _below_landers(self, space: Space) -> bool:
        """Whether a space lies between the site and a lander burn, like Loki Patera's belt."""
        beside = self.board.neighbours[space.id]
        onward = [self.board[other] for other in beside if other != self.site.id]
        return self.site.id in beside and bool(onward) and all(each.lander for each in onward)

    def paths_for(self, method: Method | None) -> tuple[Path, ...]:
        """The paths to try a method on. Aerobrake paths are kept for aerobraking."""
        if method is None or not self.landing:
            return self.paths
        dashed = [path for path in self.paths if self.board.neighbours[path[-2]][path[-1]].one_way]
        if method == "aerobrake":
            return tuple(dashed)
        return tuple(path for path in self.paths if path not in dashed) or self.paths

    def tries(self, ship: Ship, method: Method | None = None) -> Iterator[Flight | Refusal]:
        """Try every path with every thruster, with and without its afterburn."""
        ways: list[tuple[Card | None, bool]] = [
            (each.thruster, each.afterburn) for each in all_activations(ship, self.situation)
        ]
        # The checker is left to say why a thruster with no activation does not work.
        ways += [(card, False) for card in ship.thrusters if (card, True) not in ways]
        liftoff, landing = (None, method) if self.landing else (method, None)
        for thruster, afterburn in dict.fromkeys(ways or [(None, False)]):
            for path in self.paths_for(method):
                card_id = thruster.id if thruster else None
                move = Move(path, card_id, None, afterburn, liftoff, landing)
                outcome = judge(self.board, ship, move, self.year, self.situation)
                if isinstance(outcome, Flight):
                    yield outcome
                else:
                    yield Refusal(tuple(outcome), thruster, afterburn)
        if self.landing and ways and method in (None, "aerobrake"):  # it needs no thruster (H6b)
            for path in self.paths_for("aerobrake"):
                move = Move(path, NO_THRUSTER.id, landing=method)
                outcome = judge(self.board, ship, move, self.year, self.situation)
                if isinstance(outcome, Flight):
                    yield outcome

    def best(self, ship: Ship, method: Method | None = None) -> Flight | None:
        flights = (each for each in self.tries(ship, method) if isinstance(each, Flight))
        return min(flights, key=drawbacks, default=None)

    def works(self, ship: Ship, method: Method | None = None) -> bool:
        return any(isinstance(each, Flight) for each in self.tries(ship, method))

    def jettisons(self, ship: Ship) -> Iterator[Ship]:
        """The ship after each jettison worth trying, the least (none at all) first."""
        if not self.situation.edition.jettison:
            return iter((ship,))
        return self._turning_points(ship, ship.wet, by_jettison=True)

    def loadings(self, ship: Ship) -> Iterator[Ship]:
        """The ship at each wet mass that could be the heaviest to work, heaviest first."""
        return self._turning_points(ship, Mass(MAX_WET), by_jettison=False)

    def _turning_points(self, ship: Ship, top: Mass, *, by_jettison: bool) -> Iterator[Ship]:
        if ship.craft != "rocket" or ship.dry > MAX_DRY:
            yield ship
            return
        prices = frozenset(each.afterburn_steps for each in all_activations(ship, self.situation))
        factory = self.situation.factories.get(self.site.id)
        water = factory.water if factory else 0
        for wet in _heaviest_alike(ship.strip, top, ship.dry, prices, water, by_jettison):
            yield replace(ship, wet=wet)


def hazard_rolls(flight: Flight) -> int:
    return sum(roll.kind in HAZARD_ROLLS for roll in flight.rolls)


def drawbacks(flight: Flight) -> tuple[int, ...]:
    """A sort key that puts the safest move first, and then the cheapest."""
    rolls = sum(roll.safe < 1 for roll in flight.rolls)
    spent = flight.fuel_steps, flight.water_paid, flight.move.afterburn
    return len(flight.lost), rolls, *spent


@lru_cache(maxsize=1024)
def _heaviest_alike(
    strip: Strip,
    top: Mass,
    dry: int,
    afterburn_prices: frozenset[int],
    water: int,
    by_jettison: bool,
) -> tuple[Mass, ...]:
    """The heaviest of each set of wet masses that are alike in thrust and in acetylene.

    It has the most fuel, so where it fails the lighter ones do too.
    """
    if by_jettison:
        steps = range(strip.index(top) - strip.index(dry) + 1)
        masses = [strip.burn(top, count) for count in steps]
    else:
        masses = [wet for wet in reversed(strip.positions) if dry <= wet <= top]
    heaviest: dict[tuple[object, ...], Mass] = {}
    for wet in masses:
        paid = (strip.burn(wet, min(price, strip.index(wet))) for price in afterburn_prices)
        likeness = (*map(strip.weight_class, paid), 2 * wet <= water, wet <= MAX_WET)
        heaviest.setdefault(likeness, wet)
    return tuple(heaviest.values())
