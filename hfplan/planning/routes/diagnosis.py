"""Why there is no route."""

from bisect import bisect_left
from collections.abc import Collection, Iterator
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from itertools import count
from math import ceil

from hfplan.board.describe import describe
from hfplan.board.model import Space
from hfplan.engine.movement import next_year_of
from hfplan.engine.movement.launch import overweight, wrong_grade
from hfplan.engine.movement.path import beyond_the_game
from hfplan.engine.movement.sites import no_factory_to_land_at
from hfplan.files.names import counted, listed
from hfplan.planning.routes.relaxation import Ease, Eased
from hfplan.planning.routes.search_result import SearchResult
from hfplan.planning.routes.trip import DEFAULT_TURNS, CompiledTrip, Trip
from hfplan.rulebook.citations import LIFTOFF
from hfplan.rulebook.seasons import season_of
from hfplan.rulebook.violation import Violation
from hfplan.search.problem import ANY_SIZE, NO_START
from hfplan.ship.abilities import Effect
from hfplan.ship.active_abilities import active_abilities
from hfplan.ship.operational import why_not_operational
from hfplan.ship.played_board import in_play
from hfplan.ship.strip import MAX_WET, Mass

_Eases = frozenset[Ease]


class Diagnosis:
    """Give `destinations` if only those will be asked about, all at once: it is quicker."""

    def __init__(self, trip: Trip, destinations: Collection[str] = ()) -> None:
        self._asked, self._destinations = trip, destinations
        self._trip = replace(trip, max_hazards=None, min_odds=Fraction(0))
        self._edition = trip.situation.edition
        self._eased = Eased(self._trip, destinations)

    def why(self, *spaces: str) -> list[Violation]:
        """What keeps the ship from all of these spaces. Each cause is needed to explain it."""
        return list(map(self._edition.restate, self.causes(*spaces)))

    def causes(self, *spaces: str) -> list[Violation]:
        """As `why`, but citing HF4 in any edition, for code that tells causes apart by rule."""
        if grounded := self._grounded:
            return grounded
        if all(closed := [self._closed(space) for space in spaces]) and closed:
            return closed[0]
        if too_risky := self._too_risky(spaces):
            return [too_risky]
        for eases in (self._likely(spaces), frozenset(Ease)):
            if self._eased.soonest(spaces, eases) is not None:
                return list(self._causes(spaces, self._needed(spaces, eases)))
        return [self._no_way(spaces)]

    def _likely(self, spaces: Collection[str]) -> _Eases:
        """Fuel, and any size that is plainly too large. That is most often all."""
        likely = {
            Ease.LIFTOFF: self._too_large(self._trip.board[self._trip.origin]),
            Ease.LANDING: all(map(self._too_large_to_land_on, spaces)),
            Ease.FUEL: True,
        }
        return frozenset(ease for ease, suspect in likely.items() if suspect)

    def _needed(self, spaces: Collection[str], eases: _Eases) -> _Eases:
        for ease in Ease:
            if ease in eases and self._eased.soonest(spaces, eases - {ease}) is not None:
                eases -= {ease}
        slower = eases - {Ease.FUEL} | {Ease.TURNS}
        if self._hurried(spaces, eases) and self._eased.soonest(spaces, slower) is not None:
            return slower
        return eases

    def _hurried(self, spaces: Collection[str], eases: _Eases) -> bool:
        """Fuel is blamed, but the player allowed so few turns that no load would do."""
        trip = self._trip
        if Ease.FUEL not in eases or trip.max_turns >= DEFAULT_TURNS or not self._edition.jettison:
            return False
        return self._eased.soonest(spaces, eases - {Ease.FUEL}, trip.ship.strip.top_index) is None

    def at_a_glance(self, space_id: str) -> list[Violation]:
        """The `causes` that take no search to see. There may be none."""
        if grounded := self._grounded or self._closed(space_id):
            return grounded
        origin, space = self._trip.board[self._trip.origin], self._trip.board[space_id]
        if self._too_large(origin):
            return [self._weak(origin, "lift off from")]
        if self._too_large_to_land_on(space_id):
            return [self._weak(space, "land on")]
        return []

    def _closed(self, space_id: str) -> list[Violation]:
        """Why the edition lets no such craft go there, however it flies."""
        trip, space = self._trip, self._trip.board[space_id]
        if not in_play(space, self._edition):
            return [beyond_the_game(space, self._edition)]
        if not space.is_site or space_id == trip.origin:
            return []
        if not self._edition.aerobrakes and not trip.played.neighbours[space_id]:
            return [Violation("H4f", f"Only dashed routes lead to {space.name or space.id}")]
        bound = trip.ship.craft != "rocket" and self._edition.freighters_need_factories
        return [no_factory_to_land_at(space)] * (bound and space_id not in trip.situation.factories)

    @cached_property
    def _posed(self) -> CompiledTrip:
        return CompiledTrip(self._trip)

    @cached_property
    def _grounded(self) -> list[Violation]:
        """Why the ship cannot start a move at all."""
        ship, origin = self._trip.ship, self._trip.board[self._trip.origin]
        if heavy := list(overweight(ship, next(iter(ship.thrusters), None))):
            return heavy
        if closed := self._closed(origin.id):
            return closed
        if (best := self._best_thrust(origin)) is not None:
            if max(best, 0) >= (least := self._edition.least_thrust):
                return []
            message = f"Net thrust is {best} at best, and must be at least {least} to move"
            return [Violation("H3", message, "Use a stronger thruster, or carry less.")]
        if not ship.thrusters:
            return [Violation("H2", "The stack has no thrust triangle", "Add a thruster.")]
        if self._posed.problem.drives:
            message = "Solar power fails in the Neptune zone, where the ship starts"
            return [Violation("J3a", message, "It needs a push, or another thruster.")]
        cards = active_abilities(ship.cards, self._trip.situation).cards
        return [
            Violation("J3", f"{thruster} is not operational: it {lack}")
            if (lack := why_not_operational(thruster, cards))
            else Violation("J1c", f"Activating {thruster} would kill a Human or its own supports")
            for thruster in ship.thrusters
        ]

    def _best_thrust(self, space: Space) -> int | None:
        """Starting here with empty tanks, which is the most that the ship could have."""
        drives, place = self._posed.drives, self._posed.chart.index[space.id]
        strip = self._trip.ship.strip
        return max(
            (
                drive.thrust[place]
                + drive.weighed
                * strip.weight_class(Mass(drives.variants[drive.variant].dry)).modifier
                for drive in drives.drives
                if drive.thrust[place] != NO_START
            ),
            default=None,
        )

    @cached_property
    def _largest_site(self) -> int:
        """No larger site can be landed on or left without help, from wherever the move starts."""
        drives = self._posed.problem.drives
        if any(drive.lander_fuel for drive in drives):
            return ANY_SIZE
        if self._trip.ship.craft != "rocket" or not self._edition.size_test:
            return max(drive.unaided_size for drive in drives)
        return max(self._best_thrust(space) or 0 for space in self._zone_samples) - 1

    @property
    def _zone_samples(self) -> list[Space]:
        chart = self._posed.chart
        return [chart.spaces[place] for place in chart.samples]

    def _too_large(self, space: Space) -> bool:
        situation = self._trip.situation
        helped = space.id in situation.factories or space.id in situation.claims
        return space.is_site and not helped and space.size > self._largest_site

    def _too_large_to_land_on(self, space_id: str) -> bool:
        links = self._trip.played.neighbours[space_id].values()
        aerobrake = any(link.one_way and link.b == space_id for link in links)
        return self._too_large(self._trip.board[space_id]) and not aerobrake

    @cached_property
    def _reckless(self) -> SearchResult:
        return SearchResult(self._trip, self._destinations)

    def _too_risky(self, spaces: Collection[str]) -> Violation | None:
        asked = self._asked
        if asked == self._trip or not (front := self._reckless.front(*spaces)):
            return None
        allowed = [c for c in front if asked.max_hazards is None or c.hazards <= asked.max_hazards]
        if not allowed:
            rolls = counted(min(cost.hazards for cost in front), "hazard roll")
            return Violation("H7", f"Every route takes at least {rolls}", "Raise --max-hazards.")
        risk = self._reckless.route(self._reckless.ordered(allowed, "safety")[0]).risk
        odds = risk.hazard_odds if risk.odds is None else risk.odds
        message = f"The safest route has odds of {int(odds * 1000) / 10:g}%"
        return Violation("H7", message, "Lower --min-odds, or load more fuel.")

    def _no_way(self, spaces: Collection[str]) -> Violation:
        message = f"No way on the board leads to {self._named(spaces)}"
        if self._trip.avoid:
            avoided = self._named(sorted(self._trip.avoid))
            return Violation("H4", f"{message} without entering {avoided}", "Avoid less.")
        if all(self._trip.played[space].lander for space in spaces):
            return Violation("H5e", "A move cannot end on a lander burn", "Name another space.")
        return Violation("H4", message)

    def _causes(self, spaces: Collection[str], eases: _Eases) -> Iterator[Violation]:
        trip, board = self._trip, self._trip.board
        if Ease.THRUST in eases:
            yield self._low_thrust(spaces)
        if Ease.LIFTOFF in eases:
            left = [board[trip.origin], *(board[p] for visit in trip.via for p in visit.places)]
            large = [space for space in left if space.size >= (self._best_thrust(space) or 0)]
            site = max(large or left, key=lambda space: space.size)
            yield self._weak(
                site, "lift off from" if site.id == trip.origin else "land on and leave"
            )
        if Ease.LANDING in eases:
            yield self._weak(min((board[s] for s in spaces), key=lambda s: s.size), "land on")
        if Ease.CARD_LIMITS in eases:
            limits = (Effect.SOLAR_HEATED, Effect.NO_AEROBRAKES, Effect.SAIL)
            cards = listed(str(c) for c in trip.ship.cards if any(map(c.has, limits)))
            message = f"Every route goes where {cards} cannot"
            yield Violation("J2e", message, "See `hfplan card` for its limits.")
        if Ease.BELTS in eases:
            exposed = active_abilities(trip.ship.cards, trip.situation).exposed
            weakest = min(exposed, key=lambda card: card.rad_hard or 0, default="a card")
            message = f"Every route has a belt or glitch roll that is certain to harm {weakest}"
            yield Violation("H10", message, "Leave it behind, or raise net thrust.")
        if Ease.TURNS in eases:
            yield self._late(spaces, eases)
        if Ease.FUEL in eases:
            yield self._short(spaces, eases - {Ease.FUEL})

    def _low_thrust(self, spaces: Collection[str]) -> Violation:
        board = self._trip.board
        ends = [board[self._trip.origin], board[next(iter(spaces))]]
        if None in (thrusts := [self._best_thrust(space) for space in ends]):
            message = "Solar power fails in the Neptune zone, and coasting does not get there"
            return Violation("J3a", message, "It needs a push, or another thruster.")
        if glance := [found for space in spaces for found in self.at_a_glance(space)]:
            return glance[0]
        least = min(thrust or 0 for thrust in thrusts)
        message = f"Net thrust falls to {least} or less on the way, too low for the burns needed"
        return Violation("H5c", message, "Use a stronger thruster, or carry less.")

    def _weak(self, site: Space, verb: str) -> Violation:
        mend = f"`hfplan land {site.id}` gives the smallest fix."
        if self._trip.ship.craft != "rocket":
            message = (
                f"A freighter cannot {verb} {site.name or site.id}, of size {site.size}, unaided"
            )
            return Violation("1B4b", message, mend)
        best = self._best_thrust(site) or 0
        by_zone = len({self._best_thrust(space) for space in self._zone_samples}) > 1
        figures = (
            f"net thrust {best} at best{' in its zone' * by_zone} does not exceed size {site.size}"
            if best <= site.size
            else f"no move that can pay its burns has net thrust over size {site.size}"
        )
        rule = self._edition.cite(LIFTOFF) if verb.startswith("lift") else "H6a"
        return Violation(
            rule, f"Too little thrust to {verb} {site.name or site.id}: {figures}", mend
        )

    def _late(self, spaces: Collection[str], eases: _Eases) -> Violation:
        trip = self._trip
        turns = self._eased.soonest(spaces, eases) or 0
        last = trip.year + trip.max_turns - 1
        mend = f"Allow at least {counted(turns, 'turn')}, to year {trip.year + turns - 1}."
        for space in (trip.played[trip.origin], *(trip.played[space] for space in spaces)):
            # The season is to blame if it next begins after the last turn, and before arrival.
            closed = next(y for y in count(last) if season_of(y) != space.season)
            if space.season and (opens := next_year_of(space.season, closed)) < trip.year + turns:
                message = (
                    f"Wrong season: {describe(trip.board, space.id)} is open only in"
                    f" {space.season}, which the ship cannot catch until year {opens}"
                )
                return Violation("B7h", message, mend)
        return Violation("D1", f"The trip takes more than {counted(trip.max_turns, 'turn')}", mend)

    def _short(self, spaces: Collection[str], eases: _Eases) -> Violation:
        ship = self._trip.ship
        if not any(drive.can_pay for drive in self._posed.problem.drives):
            return wrong_grade(ship, self._posed.drives.activations[0].thruster)
        aboard = counted(ship.fuel_steps, "step")
        if not self._edition.jettison:
            return self._wrong_load(spaces, eases)
        ranks = range(ship.strip.index(ship.wet) + 1, ship.strip.top_index + 1)

        def will_do(rank: int) -> bool:
            return self._eased.soonest(spaces, eases, rank) is not None

        # Most often one more tank is enough, and a search with little fuel is much the quickest.
        near = ranks[: ship.with_tanks(1).fuel_steps - ship.fuel_steps]
        if near and will_do(near[-1]):
            ranks = near
        elif not (ranks and will_do(ranks[-1])):
            most = counted(ship.strip.top_index - ship.strip.index(ship.dry), "step")
            message = f"Not enough fuel: {aboard} aboard, and a full strip of {most} would not do"
            return Violation("H5d", message, "Refuel on the way, or use a more frugal thruster.")
        short = 1 + bisect_left(ranks, True, key=will_do)
        loads = (ship.with_tanks(tanks) for tanks in range(MAX_WET + 1))
        tanks = next(
            n for n, load in enumerate(loads) if load.fuel_steps >= ship.fuel_steps + short
        )
        message = f"{counted(short, 'fuel step')} short: {aboard} aboard"
        return Violation("H5d", message, f"Load {counted(tanks, 'more tank')}.")

    def _wrong_load(self, spaces: Collection[str], eases: _Eases) -> Violation:
        """With no jettison a fuller ship may do worse, so each load is tried."""
        ship = self._trip.ship
        aboard = f"{counted(ship.fuel_steps, 'step')} aboard"

        def will_do(wet: Mass) -> bool:
            return self._eased.soonest(spaces, eases, ship.strip.index(wet)) is not None

        for tanks in range(1, MAX_WET):
            if (wet := ship.with_tanks(tanks).wet) > MAX_WET:
                break
            if will_do(wet):
                mend = f"Load {counted(tanks, 'more tank')}."
                return Violation("H5d", f"Not enough fuel: {aboard}", mend)
        for mass in reversed(range(ship.dry, ceil(ship.wet))):
            if will_do(Mass(mass)):
                message = f"Too heavy with {aboard}, and fuel cannot be jettisoned"
                mend = f"Start with {counted(mass - ship.dry, 'tank')}, at wet mass {mass}."
                return Violation("H5d", message, mend)
        message = f"The fuel will not do: {aboard}, and no other load gets there either"
        return Violation("H5d", message, "Refuel on the way, carry less, or change thruster.")

    def _named(self, spaces: Collection[str]) -> str:
        return listed((describe(self._trip.board, space) for space in spaces), "or")
