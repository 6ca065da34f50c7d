"""What a player should know before flying a plan."""

from collections.abc import Iterator
from itertools import groupby, islice, product

from hfplan.board.describe import describe
from hfplan.files.names import counted, listed
from hfplan.planning.landing.methods import why_not_leave
from hfplan.planning.plans.plan import Plan
from hfplan.rulebook.editions import FLYBY_ONCE, LANDER_BURNS
from hfplan.rulebook.seasons import CORE_GAME_YEARS, CYCLE, yellow_ends
from hfplan.ship.craft import tracks_fuel
from hfplan.ship.edition_cards import is_solar_generator, out_of_range
from hfplan.ship.played_board import extra_burns

_LONGER_GAMES = (60, 84)  # with modules, and with Futures (M1a)


def warnings(route: Plan, *, may_stay: bool = False) -> list[str]:
    """A plan's warnings. With `may_stay` it may end on a site for good, as missions do."""
    return [
        *_on_the_way(route),
        *islice(_too_far_for_sunlight(route), 1),
        *(() if may_stay else _stranded(route)),
        *_on_arrival(route),
    ]


def _on_the_way(route: Plan) -> Iterator[str]:
    board, cite = route.trip.board, route.trip.situation.edition.cite
    for move in route.moves:
        year = move.flight.year
        if again := [describe(board, space) for space in move.repeated_flybys]:
            yield (
                f"In year {year} the move enters {listed(again)} again for another bonus"
                f" ({cite('H8d')}). If your table forbids that, use --house {FLYBY_ONCE}."
            )
        for space in move.flight.move.path[1:-1]:
            if _is_free_short_cut(route, space):
                yield (
                    f"In year {year} the move cuts through {describe(board, space)} without"
                    f" landing. That is free only by a reading ({cite('H5e')}). If your table"
                    f" disagrees, use --avoid {space} or --house {LANDER_BURNS}."
                )
        if lost := move.flight.lost:
            yield f"In year {year} this route destroys {listed(map(str, lost))}."
    for move in route.aerobrake_stops:
        yield (
            f"In year {move.flight.year} the move ends inside an aerobrake path. That is legal"
            f" ({cite('H4b')}), and no route without such a stop is as good."
        )


def _too_far_for_sunlight(route: Plan) -> Iterator[str]:
    """Where a solar generator powers a burn, a liftoff or a landing that it cannot (Z.Push)."""
    board, situation = route.trip.board, route.trip.situation
    if not situation.edition.push_factories:
        return
    push_factory = bool(extra_burns(board.spaces, situation))
    for flight in (move.flight for move in route.moves):
        burns = (step.space for step in flight.steps if step.paid_burns)
        ends = (end for end in (flight.move.path[0], flight.end) if board[end].is_site)
        zones = dict.fromkeys(board[space].zone for space in (*burns, *ends))
        for card, zone in product(filter(is_solar_generator, flight.activation.chain.cards), zones):
            if warning := out_of_range(card, zone, push_factory):
                yield f"The move of year {flight.year} is in doubt: {warning}"


def _is_free_short_cut(route: Plan, space: str) -> bool:
    """A lander burn that lander fuel is meant to pay for, on a route that uses no site of its."""
    trip = route.trip
    if not trip.board[space].lander or trip.played[space].kind == "burn":
        return False
    stops = {end for move in route.moves for end in (move.path[0], move.path[-1])}
    flown = (each for move in route.moves for each in move.path)
    # Past the nearest burn that is paid for, the ship is no longer landing or lifting off.
    stretches = groupby(flown, lambda each: trip.played[each].kind in ("burn", "hohmann"))
    free = (set(stretch) for _, stretch in stretches)
    return any(
        space in stretch and not any(trip.board[stop].is_site for stop in stretch & stops)
        for stretch in free
    )


def _stranded(route: Plan) -> Iterator[str]:
    trip, end = route.trip, route.trip.played[route.end]
    edition = trip.situation.edition
    if end.is_site and (reason := why_not_leave(trip.board, route.ship, end.id, trip.situation)):
        left = counted(route.ship.fuel_steps, "step")
        fuel = f", with {left} of fuel" if tracks_fuel(route.ship, edition) else ""
        yield f"As it arrives{fuel}, the ship could not leave again. {reason}"


def _on_arrival(route: Plan) -> Iterator[str]:
    trip, end = route.trip, route.trip.played[route.end]
    edition = trip.situation.edition
    if "sungrazer" in end.tags:
        doom = next(filter(yellow_ends, range(route.arrival_year, route.arrival_year + len(CYCLE))))
        place, rule = describe(trip.board, end.id), edition.cite("B7h")
        yield f"Everything on {place} is lost when year {doom} ends ({rule})."
    game = next((years for years in (CORE_GAME_YEARS, *_LONGER_GAMES) if years >= trip.year), None)
    game = (route.record and route.start.last_year) or game
    if edition.fixed_length and game and route.arrival_year > game:
        yield f"It arrives in year {route.arrival_year}, after a {game}-year game has ended (M1)."
