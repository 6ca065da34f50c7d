"""The columns that a table of routes can have."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from hfplan.board.directions import directions
from hfplan.board.model import Space
from hfplan.engine.movement import HAZARD_ODDS
from hfplan.files.errors import InputError
from hfplan.files.names import counted, did_you_mean, fold, listed
from hfplan.planning.plans.move import PlannedMove
from hfplan.planning.plans.plan import Plan
from hfplan.planning.routes.search_result import Cost
from hfplan.planning.tables.entries import Entry, place_name
from hfplan.planning.tables.model import Cell, Column, Kind

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class Field(Generic[T]):
    """A column, with the name that a player chooses it by and the way to fill it."""

    name: str
    column: Column
    read: Callable[[T], Cell]
    legend: str | None = None  # a note for any table that shows it


def field(
    name: str,
    heading: str,
    read: Callable[[T], Cell],
    kind: Kind = "figure",
    key: str | None = None,
    legend: str | None = None,
) -> Field[T]:
    return Field(name, Column(key or name.replace("-", "_"), heading, kind), read, legend)


def find_field(text: str, fields: Sequence[Field[T]]) -> Field[T]:
    """Find a column by its name, its heading or its key in JSON."""
    for each in fields:
        if fold(text) in map(fold, (each.name, each.column.key, each.column.heading)):
            return each
    names = [each.name for each in fields]
    mend = did_you_mean(text, names) or f"Use {listed(names, 'or')}."
    raise InputError(f'this table has no column called "{text}"', mend=mend)


def site_fields(space_of: Callable[[T], Space | None]) -> list[Field[T]]:
    """The columns for what is printed on a destination."""

    def printed(read: Callable[[Space], Cell], sites_only: bool = True) -> Callable[[T], Cell]:
        def cell(row: T) -> Cell:
            space = space_of(row)
            return read(space) if space and (space.is_site or not sites_only) else None

        return cell

    return [
        field("size", "Size", printed(lambda site: site.size)),
        field("spectral", "Type", printed(lambda site: site.spectral), "name"),
        field("hydration", "Water", printed(lambda site: site.hydration)),
        field("zone", "Zone", printed(lambda space: space.zone, False), "name"),
        field("season", "Season", printed(lambda space: space.season, False), "name"),
        field("id", "Id", printed(lambda space: space.id, False), "name"),
    ]


def way(plan: Plan) -> str:
    """Directions for each turn, with any waits and any choice that a move needs."""
    turns, year = [], plan.trip.year
    for move in plan.moves:
        if move.year > year:
            turns.append(f"Wait {counted(move.year - year, 'turn')}.")
        year = move.year + 1
        words = [*_choices(move), directions(plan.trip.board, move.path)]
        turns.append(f"Turn {move.year - plan.trip.year + 1}: {', '.join(words)}.")
    return " ".join(turns) or "Stay."


def _choices(move: PlannedMove) -> Iterator[str]:
    flight = move.flight
    if move.jettison:
        yield f"jettison {counted(move.jettison, 'step')}"
    if flight.move.isofuel:
        yield f"discard {counted(flight.move.isofuel, 'isofuel chit')}"
    if flight.emergency_sail:
        yield "emergency sail"
    elif len(flight.before.thrusters) > 1:
        yield str(flight.activation.thruster)
    if flight.activation.afterburn:
        yield "afterburn"


def _of_cost(read: Callable[[Cost], Cell]) -> Callable[[Entry], Cell]:
    return lambda entry: read(entry.cost) if entry.cost else None


def _of_route(read: Callable[[Plan], Cell]) -> Callable[[Entry], Cell]:
    return lambda entry: read(entry.route) if entry.cost else None


def _origin(entry: Entry) -> Cell:
    return place_name(entry.search.trip.board, entry.search.trip.origin)


def _destination(entry: Entry) -> Cell:
    board = entry.search.trip.board
    return place_name(board, entry.cost.space) if entry.cost else entry.target.name(board)


def _load(entry: Entry) -> Cell:
    return entry.search.departure.tanks


def _odds(entry: Entry) -> Cell:
    if entry.cost is None:
        return None
    odds = entry.search.result.odds(entry.cost)
    return round(float(HAZARD_ODDS**entry.cost.hazards), 6) if odds is None else odds


def _arrival(entry: Entry) -> Cell:
    return entry.search.trip.year + max(entry.cost.turns - 1, 0) if entry.cost else None


def _quicker(read: Callable[[int, int], Cell]) -> Callable[[Entry], Cell]:
    """A cell from the turns and fuel steps of the fastest route, if that is not the row's own."""

    def cell(entry: Entry) -> Cell:
        turns, fuel_steps = entry.fastest if entry.cost else (0, 0)
        return read(turns, fuel_steps) if entry.cost and turns < entry.cost.turns else None

    return cell


def _landing(route: Plan) -> Cell:
    return route.moves[-1].flight.move.landing if route.moves else None


def _leave(entry: Entry) -> Cell:
    return entry.search.can_leave(entry.cost) if entry.cost else None


def _prospect(entry: Entry) -> Cell:
    return entry.search.claim_odds(entry.cost) if entry.cost else None


def _taken(entry: Entry) -> Cell:
    taken = entry.search.trip.situation.taken(entry.space.id) if entry.space else None
    return "claim" if taken == "claimed" else taken


def _why(entry: Entry) -> Cell:
    return None if entry.cost else entry.search.why(entry.target).sentence


_TANKS = "Tanks is the fewest to load into the empty ship, as `hfplan fuel` finds them."
_PROSPECT = "Prospect is the chance of a claim on arrival."
_FAST = "Fastest is the time of a quicker route, at more cost or risk. --prefer turns gives those."
_BELT = "Belt is the rad-hardness that a card needs to be safe from the belts on the way."

FIELDS: dict[str, Field[Entry]] = {
    each.name: each
    for each in (
        field("from", "From", _origin, "label"),
        field("to", "To", _destination, "label"),
        field("ship", "Ship", lambda entry: entry.search.departure.ship_name, "label"),
        field(
            "thrust",
            "Thrust",
            lambda entry: entry.search.departure.net_thrust,
            "label",
            key="net_thrust",
        ),
        field("load", "Load", _load, "label", legend="Load is the tanks of fuel at the start."),
        field("wet", "Wet mass", lambda entry: entry.search.trip.ship.wet, "label"),
        field("year", "Year", lambda entry: entry.search.trip.year, "label"),
        field("fuel", "Fuel", _of_cost(lambda cost: cost.fuel_steps), key="fuel_steps"),
        field("tanks", "Tanks", lambda entry: entry.home.fewest_tanks(entry.target), legend=_TANKS),
        field("burns", "Burns", _of_cost(lambda cost: cost.burns), key="paid_burns"),
        field("turns", "Turns", _of_cost(lambda cost: cost.turns)),
        field("arrives", "Arrives", _arrival, key="arrival_year"),
        field("wet-end", "Wet at end", _of_route(lambda route: route.ship.wet)),
        field("hazards", "Hazards", _of_cost(lambda cost: cost.hazards)),
        field("belts", "Belts", _of_route(lambda route: len(route.risk.belts))),
        field("worst-belt", "Belt", _of_cost(lambda cost: cost.worst_belt), legend=_BELT),
        field("odds", "Odds", _odds),
        field("landing", "Landing", _of_route(_landing), "name"),
        field("leave", "Can leave", _leave, "name", key="can_leave"),
        field("prospect", "Prospect", _prospect, legend=_PROSPECT),
        *site_fields(lambda entry: entry.space),
        field("taken", "Taken", _taken, "name"),
        field(
            "fastest", "Fastest", _quicker(lambda turns, _: counted(turns, "turn")), legend=_FAST
        ),
        field("fastest-cost", "Its cost", _quicker(lambda _, fuel_steps: fuel_steps)),
        field("way", "Way", _of_route(way), "prose"),
        field("why", "Why not", _why, "prose"),
    )
}
NEED_A_SHIP = ("ship", "load", "wet", "fuel", "tanks", "wet-end", "prospect")
