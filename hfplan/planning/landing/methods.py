"""Can this ship land on a site, and leave it again? By which method, and if not, what would do?"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from hfplan.board.model import Board, Space
from hfplan.engine.move import Flight, Method
from hfplan.engine.movement import all_activations
from hfplan.engine.movement.path import beyond_the_game
from hfplan.planning.landing.fixes import Fix, fixes
from hfplan.planning.landing.site_moves import Refusal, SiteMoves, drawbacks, open_year
from hfplan.rulebook.citations import LIFTOFF
from hfplan.rulebook.editions import HF4, Edition
from hfplan.rulebook.violation import Violation
from hfplan.ship.card import Card
from hfplan.ship.played_board import as_played, in_play
from hfplan.ship.ship import Ship
from hfplan.ship.situation import Situation
from hfplan.ship.strip import Mass

RULES: dict[Method, str] = {
    "powered": "H6a",
    "unaided": "1B4b",
    "aerobrake": "H6b",
    "factory-assist": "H6c",
    "acetylene": "H6c",
    "fuelled": "H6a",
}


def method_rule(method: Method, edition: Edition, *, landing: bool) -> str:
    rule = RULES[method]
    return edition.cite(LIFTOFF if rule == "H6a" and not landing else rule)


def size_limits_unaided(edition: Edition) -> bool:
    """Whether size limits an unaided landing: not in Space Diamonds (iE1l), nor in 2010."""
    return edition.size_test and not edition.freighters_need_factories


@dataclass(frozen=True, slots=True)
class MethodResult:
    """How one method works out for the ship as it stands, with an afterburn if need be."""

    method: Method
    flight: Flight | None  # the safest, then cheapest, move by it
    refusals: tuple[Refusal, ...]  # if there is none: the nearest miss of each thruster
    heaviest: Mass | None  # the greatest wet mass at which it works, for a rocket of this dry mass
    rule: str


@dataclass(frozen=True, slots=True)
class Feasibility:
    """Whether a ship can land, or whether it can lift off, method by method."""

    ship: Ship
    options: tuple[MethodResult, ...]
    fixes: tuple[Fix, ...]  # if no method works; the smallest first

    @property
    def flight(self) -> Flight | None:
        return min((o.flight for o in self.options if o.flight), key=drawbacks, default=None)

    @property
    def possible(self) -> bool:
        return self.flight is not None

    @property
    def heaviest(self) -> Mass | None:
        return max((option.heaviest for option in self.options if option.heaviest), default=None)


@dataclass(frozen=True, slots=True)
class Landing:
    """Whether a ship can land on a site and lift off, how, and if not what would do."""

    board: Board
    site: Space
    year: int | None  # None: whenever the site is in season
    landing: Feasibility
    liftoff: Feasibility  # for the ship as given
    # Each landing that works and leaves another ship, and the liftoff of what it leaves.
    after_landing: tuple[tuple[Flight, Feasibility], ...]
    other_sites: tuple[Space, ...] = ()  # of the same body, if that is what was asked about
    edition: Edition = HF4
    notes: tuple[str, ...] = ()  # what was assumed about the ship

    @property
    def can_land(self) -> bool:
        return self.landing.possible

    @property
    def can_lift_off(self) -> bool:
        """Whether it can with the fuel that it has now."""
        return self.liftoff.possible


def judge_site(
    board: Board, ship: Ship, site_id: str, situation: Situation, year: int | None = None
) -> Landing:
    """Judge a site by real moves from and to the nearest places where a move may end."""
    printed, board = board, as_played(board, situation)
    site = board[site_id]
    when = open_year(site, 1) if year is None else year
    landing = _feasibility(SiteMoves(board, site, True, when, situation), ship)
    liftoff = _feasibility(SiteMoves(board, site, False, when, situation), ship)
    leaving = SiteMoves(board, site, False, when if year is None else when + 1, situation)
    landed: dict[Ship, Flight] = {}
    for flight in sorted((o.flight for o in landing.options if o.flight), key=drawbacks):
        landed.setdefault(flight.after, flight)
    after = tuple((flight, _feasibility(leaving, left)) for left, flight in landed.items())
    return Landing(printed, site, year, landing, liftoff, after, edition=situation.edition)


def judge_best_site(
    board: Board, ship: Ship, sites: Sequence[Space], situation: Situation, year: int | None = None
) -> Landing:
    """Judge whichever of these sites the ship lands on and leaves most easily."""

    def difficulty(answer: Landing) -> tuple[object, ...]:
        flight = answer.landing.flight
        cost = drawbacks(flight) if flight else (not answer.landing.fixes,)
        return flight is None, not answer.liftoff.possible, cost

    best = min(
        (judge_site(board, ship, site.id, situation, year) for site in sites), key=difficulty
    )
    return replace(best, other_sites=tuple(site for site in sites if site != best.site))


def can_leave(board: Board, ship: Ship, site_id: str, situation: Situation) -> bool:
    """Whether a ship can lift off in some season, with a jettison if need be but no refuelling."""
    moves = _liftoffs(board, site_id, situation)
    by_thrust_alone = situation.edition.size_test and not situation.edition.lander_fuel
    if by_thrust_alone and ship.craft == "rocket" and site_id not in situation.factories:
        # The quick no, for most large sites: too weak even when empty (H6a).
        empty = Mass(ship.dry)
        thrusts = (
            each.net_thrust(empty, moves.site, situation).total
            for each in all_activations(ship, situation)
        )
        if all(thrust <= moves.site.size for thrust in thrusts):
            return False
    return any(moves.works(lighter) for lighter in moves.jettisons(ship))


def why_not_leave(board: Board, ship: Ship, site_id: str, situation: Situation) -> str | None:
    """Say why a ship cannot leave a site, with a fix if there is one. None if it can."""
    if can_leave(board, ship, site_id, situation):
        return None
    moves = _liftoffs(board, site_id, situation)
    methods = _methods(moves, ship)
    misses = _restated(moves, ship, "fuelled" if "fuelled" in methods else methods[0])
    fix = next(fixes(moves, ship), None)
    # The reason is that of the thruster which the fix would use.
    thruster = fix and fix.flight.activation.thruster
    nearest = next((miss for miss in misses if fix and miss.thruster == thruster), misses[0])
    reasons = " ".join(str(replace(violation, mend=None)) for violation in nearest.violations)
    return f"{reasons} To lift off, {fix}." if fix else reasons


def _liftoffs(board: Board, site_id: str, situation: Situation) -> SiteMoves:
    board = as_played(board, situation)
    site = board[site_id]
    return SiteMoves(board, site, False, open_year(site, 1), situation)


def _methods(moves: SiteMoves, ship: Ship) -> tuple[Method, ...]:
    edition = moves.situation.edition
    tested = ship.craft == "rocket" and edition.size_test
    methods: dict[Method, bool] = {
        "powered": tested,
        "unaided": not tested,
        "fuelled": tested and edition.lander_fuel,
        "aerobrake": moves.landing and edition.aerobrakes,
        "factory-assist": edition.factory_assist,
        "acetylene": not moves.landing and edition.acetylene,
    }
    return tuple(method for method, known in methods.items() if known)


def _feasibility(moves: SiteMoves, ship: Ship) -> Feasibility:
    options = tuple(_method_result(moves, ship, method) for method in _methods(moves, ship))
    if any(option.flight for option in options):
        return Feasibility(ship, options, ())
    year = open_year(moves.site, moves.year)
    if year == moves.year:
        return Feasibility(ship, options, tuple(fixes(moves, ship)))
    later = replace(moves, year=year)
    flight = later.best(ship)
    found = [Fix("wait", flight)] if flight else fixes(later, ship)
    return Feasibility(ship, options, tuple(replace(fix, year=year) for fix in found))


def _method_result(moves: SiteMoves, ship: Ship, method: Method) -> MethodResult:
    flight = moves.best(ship, method)
    weight_matters = ship.craft == "rocket" and moves.situation.edition.size_test
    loadings = moves.loadings(ship) if weight_matters else ()
    heaviest = next((loaded.wet for loaded in loadings if moves.works(loaded, method)), None)
    rule = method_rule(method, moves.situation.edition, landing=moves.landing)
    return MethodResult(
        method, flight, () if flight else _restated(moves, ship, method), heaviest, rule
    )


def _restated(moves: SiteMoves, ship: Ship, method: Method) -> tuple[Refusal, ...]:
    restate = moves.situation.edition.restate
    return tuple(
        refusal._replace(violations=tuple(map(restate, refusal.violations)))
        for refusal in _refusals(moves, ship, method)
    )


def _refusals(moves: SiteMoves, ship: Ship, method: Method) -> tuple[Refusal, ...]:
    """The nearest miss of each thruster, the nearest of all first."""
    if not in_play(moves.site, moves.situation.edition):
        return (Refusal((beyond_the_game(moves.site, moves.situation.edition),)),)
    misses = [each for each in moves.tries(ship, method) if isinstance(each, Refusal)]
    if not misses:
        way = "aerobrake path" if method == "aerobrake" else "route"
        message = f"No {way} leads {'to' if moves.landing else 'from'} {moves.site.name}"
        return (Refusal((Violation(RULES[method], message),)),)
    # Where the factory or the season stops every thruster alike, that is the whole reason.
    started = [miss for miss in misses if not _never_started(miss)]
    for rule in ("H6c", "B7h"):
        shared = [tuple(v for v in miss.violations if v.rule == rule) for miss in started]
        if shared and all(shared):
            return (Refusal(shared[0]),)
    liftoff = moves.situation.edition.cite(LIFTOFF)
    nearest: dict[Card | None, Refusal] = {}
    for miss in sorted(misses, key=lambda miss: _distance(miss, liftoff)):
        nearest.setdefault(miss.thruster, miss)
    return tuple(nearest.values())


def _never_started(miss: Refusal) -> bool:
    """Whether the thruster could not be activated, so that nothing else was looked at."""
    rules = {violation.rule for violation in miss.violations}
    return bool(rules & {"H3a", "J1c", "J3", "J3a", "J4a"}) or (miss.afterburn and "F4c" in rules)


def _distance(miss: Refusal, liftoff: str) -> tuple[bool, int, bool]:
    """Sort failed tries, the nearest to success first. A weak thruster is shown afterburning."""
    too_weak = any(violation.rule in ("H3", "H6a", "H5c", liftoff) for violation in miss.violations)
    return _never_started(miss), len(miss.violations), miss.afterburn != too_weak
