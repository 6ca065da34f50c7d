"""Why there is no route."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from fractions import Fraction
from functools import cached_property

from hfplan.board.describe import describe
from hfplan.board.model import Space
from hfplan.engine.movement.launch import overweight, wrong_grade
from hfplan.engine.movement.path import beyond_the_game
from hfplan.engine.movement.sites import no_claim_to_land_on, no_factory_to_land_at
from hfplan.files.names import counted, listed
from hfplan.planning.routes.relaxation import Relaxation, Relaxations, RelaxedSearch
from hfplan.planning.routes.search_result import SearchResult
from hfplan.planning.routes.shortfall import Shortfall
from hfplan.planning.routes.tanks import loaded, most_tanks
from hfplan.planning.routes.trip import CompiledTrip, Trip
from hfplan.rulebook.citations import LIFTOFF
from hfplan.rulebook.terms import capitalized
from hfplan.rulebook.violation import Violation
from hfplan.search.problem import ANY_SIZE, NO_START
from hfplan.ship.abilities import Effect
from hfplan.ship.active_abilities import active_abilities
from hfplan.ship.card import Card
from hfplan.ship.operational import why_not_operational
from hfplan.ship.played_board import in_play
from hfplan.ship.strip import Mass
from hfplan.ship.thrust import activations


class Diagnosis:
    """Finds why a trip has no route.

    It is quicker with `destinations`, if only those will be asked about, all at once.
    """

    def __init__(self, trip: Trip, destinations: Collection[str] = ()) -> None:
        self._asked, self._destinations = trip, destinations
        self._trip = replace(trip, max_hazards=None, min_odds=Fraction(0))
        self._edition = trip.situation.edition
        self._search = RelaxedSearch(self._trip, destinations)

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
        causes = self._on_the_way(spaces)
        for faults, mended in self._idle_thrusters:
            if (remaining := mended._on_the_way(spaces)) != causes:
                return [*faults, *remaining]
        return causes

    def _on_the_way(self, spaces: Collection[str]) -> list[Violation]:
        """The rules that stop a ship which can start. There are none if it can get there."""
        for relaxed in (self._likely(spaces), frozenset(Relaxation)):
            if self._search.soonest(spaces, relaxed) is not None:
                return list(self._causes(spaces, self._needed(spaces, relaxed)))
        return [self._no_way(spaces)]

    @cached_property
    def _idle_thrusters(self) -> list[tuple[list[Violation], "Diagnosis"]]:
        """Why a thruster aboard cannot be used, with the diagnosis of the trip if it could be."""
        trip, ship, found = self._trip, self._trip.ship, []
        usable = [each.thruster for each in activations(ship, trip.situation)]
        in_force = active_abilities(ship.cards, trip.situation).cards
        idle = {
            card: Violation("J3", f"{card} is not operational: it {lack}", "Add what it lacks.")
            for card in ship.thrusters
            if card not in usable and (lack := why_not_operational(card, in_force))
        }
        if idle:
            cards = tuple(_self_supporting(card) if card in idle else card for card in ship.cards)
            found.append((list(idle.values()), replace(ship, cards=cards)))
        for card in dict.fromkeys(usable if ship.fuel_steps else ()):
            if card.triangle and card.triangle.consumption and not card.triangle.burns(ship.grade):
                found.append(([wrong_grade(ship, card)], replace(ship, grade=card.triangle.grade)))
        return [
            (faults, Diagnosis(replace(trip, ship=mended), self._destinations))
            for faults, mended in found
        ]

    def _likely(self, spaces: Collection[str]) -> Relaxations:
        """The usual causes, which are tried first: fuel, and a site that is plainly too large."""
        likely = {
            Relaxation.LIFTOFF: self._too_large(self._trip.board[self._trip.origin]),
            Relaxation.LANDING: all(map(self._too_large_to_land_on, spaces)),
            Relaxation.FUEL: True,
        }
        return frozenset(rule for rule, suspect in likely.items() if suspect)

    def _needed(self, spaces: Collection[str], relaxed: Relaxations) -> Relaxations:
        for rule in Relaxation:
            if rule in relaxed and self._search.soonest(spaces, relaxed - {rule}) is not None:
                relaxed -= {rule}
        return relaxed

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
        if trip.situation.bars_landing(trip.ship.craft, space):
            return [no_claim_to_land_on(space)]
        bound = trip.ship.craft != "rocket" and self._edition.freighters_need_factories
        if bound and space_id not in trip.situation.factories:
            return [no_factory_to_land_at(space)]
        return []

    @cached_property
    def _compiled(self) -> CompiledTrip:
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
            name = capitalized(self._edition.terms.net_thrust)
            message = f"{name} is {best} at best, and must be at least {least} to move"
            return [Violation("H3", message, "Use a stronger thruster, or carry less.")]
        if not ship.thrusters:
            return [Violation("H2", "The stack has no thrust triangle", "Add a thruster.")]
        if self._compiled.drives.powered:
            message = "Solar power fails in the Neptune zone, where the ship starts"
            return [Violation("J3a", message, self._mend_for_darkness)]
        cards = active_abilities(ship.cards, self._trip.situation).cards
        return [
            Violation("J3", f"{thruster} is not operational: it {lack}")
            if (lack := why_not_operational(thruster, cards, edition=self._edition))
            else Violation("J1c", f"Activating {thruster} would kill a Human or its own supports")
            for thruster in ship.thrusters
        ]

    @property
    def _mend_for_darkness(self) -> str:
        push = "" if self._edition.beams_rockets else "a push, or "
        return f"It needs {push}another thruster."

    def _best_thrust(self, space: Space) -> int | None:
        """The highest net thrust of a move that starts here, which is that with empty tanks."""
        drives, place = self._compiled.drives, self._compiled.board.index[space.id]
        strip = self._trip.ship.strip
        return max(
            (
                drive.thrust[place]
                + drive.weighed
                * strip.weight_class(Mass(drives.variants[drive.variant].dry)).modifier
                for drive in drives.powered
                if drive.thrust[place] != NO_START
            ),
            default=None,
        )

    @cached_property
    def _largest_site(self) -> int:
        """The largest site that the ship could land on or leave unaided, in any zone."""
        drives = self._compiled.drives.powered
        if any(drive.lander_fuel for drive in drives):
            return ANY_SIZE
        if self._trip.ship.craft != "rocket" or not self._edition.size_test:
            return max(drive.unaided_size for drive in drives)
        return max(self._best_thrust(space) or 0 for space in self._zone_samples) - 1

    @property
    def _zone_samples(self) -> list[Space]:
        board = self._compiled.board
        return [board.spaces[place] for place in board.samples]

    def _too_large(self, space: Space) -> bool:
        situation = self._trip.situation
        helped = space.id in situation.factories or space.id in situation.claims
        return space.is_site and not helped and space.size > self._largest_site

    def _too_large_to_land_on(self, space_id: str) -> bool:
        links = self._trip.played.neighbours[space_id].values()
        aerobrake = any(link.one_way and link.b == space_id for link in links)
        return self._too_large(self._trip.board[space_id]) and not aerobrake

    @cached_property
    def _at_any_risk(self) -> SearchResult:
        return SearchResult(self._trip, self._destinations)

    def _too_risky(self, spaces: Collection[str]) -> Violation | None:
        asked = self._asked
        if asked == self._trip or not (front := self._at_any_risk.front(*spaces)):
            return None
        allowed = [c for c in front if asked.max_hazards is None or c.hazards <= asked.max_hazards]
        if not allowed:
            fewest = min(cost.hazards for cost in front)
            rolls, mend = counted(fewest, "hazard roll"), f"Raise --max-hazards to {fewest}."
            return Violation("H7", f"Every route takes at least {rolls}", mend)
        risk = self._at_any_risk.route(self._at_any_risk.ordered(allowed, "safety")[0]).risk
        odds = risk.hazard_odds if risk.odds is None else risk.odds
        best = f"{int(odds * 1000) / 10:g}%"
        full = loaded(asked, most_tanks(asked))
        safe_if_full = full != asked and SearchResult(full, self._destinations).front(*spaces)
        mend = f"Lower --min-odds to {best}{', or load more fuel' if safe_if_full else ''}."
        return Violation("H7", f"The safest route has odds of {best}", mend)

    def _no_way(self, spaces: Collection[str]) -> Violation:
        message = f"No way on the board leads to {self._named(spaces)}"
        if self._trip.avoid:
            avoided = self._named(sorted(self._trip.avoid))
            return Violation("H4", f"{message} without entering {avoided}", "Avoid less.")
        if all(self._trip.played[space].lander for space in spaces):
            return Violation("H5e", "A move cannot end on a lander burn", "Name another space.")
        return Violation("H4", message)

    def _causes(self, spaces: Collection[str], relaxed: Relaxations) -> Iterator[Violation]:
        trip, board = self._trip, self._trip.board
        if Relaxation.THRUST in relaxed:
            yield self._low_thrust(spaces)
        if Relaxation.LIFTOFF in relaxed:
            left = [board[trip.origin], *(board[p] for visit in trip.via for p in visit.places)]
            large = [space for space in left if space.size >= (self._best_thrust(space) or 0)]
            site = max(large or left, key=lambda space: space.size)
            yield self._weak(
                site, "lift off from" if site.id == trip.origin else "land on and leave"
            )
        if Relaxation.LANDING in relaxed:
            yield self._weak(min((board[s] for s in spaces), key=lambda s: s.size), "land on")
        if Relaxation.CARD_LIMITS in relaxed:
            limits = (Effect.SOLAR_HEATED, Effect.NO_AEROBRAKES, Effect.SAIL)
            cards = listed(str(c) for c in trip.ship.cards if any(map(c.has, limits)))
            message = f"Every route goes where {cards} cannot"
            yield Violation("J2e", message, "See `hfplan card` for its limits.")
        if Relaxation.BELTS in relaxed:
            exposed = active_abilities(trip.ship.cards, trip.situation).exposed
            weakest = min(exposed, key=lambda card: card.rad_hard or 0, default="a card")
            message = f"Every route has a belt or glitch roll that is certain to harm {weakest}"
            yield Violation("H10", message, "Leave it behind, or raise net thrust.")
        if Relaxation.FUEL in relaxed and not any(d.can_pay for d in self._compiled.drives.powered):
            yield wrong_grade(trip.ship, self._compiled.drives.activations[0].thruster)
        else:
            yield from Shortfall(self._search, spaces).causes(relaxed)

    def _low_thrust(self, spaces: Collection[str]) -> Violation:
        board = self._trip.board
        ends = [board[self._trip.origin], board[next(iter(spaces))]]
        if None in (thrusts := [self._best_thrust(space) for space in ends]):
            message = "Solar power fails in the Neptune zone, and coasting does not get there"
            return Violation("J3a", message, self._mend_for_darkness)
        if glance := [found for space in spaces for found in self.at_a_glance(space)]:
            return glance[0]
        least = min(thrust or 0 for thrust in thrusts)
        name = capitalized(self._edition.terms.net_thrust)
        message = f"{name} falls to {least} or less on the way, too low for the burns needed"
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
        name, where = self._edition.terms.net_thrust, " in its zone" if by_zone else ""
        figures = (
            f"{name} {best} at best{where} does not exceed size {site.size}"
            if best <= site.size
            else f"no move that can pay its burns has {name} over size {site.size}"
        )
        rule = self._edition.cite(LIFTOFF) if verb.startswith("lift") else "H6a"
        return Violation(
            rule, f"Too little thrust to {verb} {site.name or site.id}: {figures}", mend
        )

    def _named(self, spaces: Collection[str]) -> str:
        return listed((describe(self._trip.board, space) for space in spaces), "or")


def _self_supporting(card: Card) -> Card:
    return replace(card, needs=(), therms_needed=0)
