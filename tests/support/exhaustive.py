"""Fronts found with no search at all: by trying every move that the checker accepts."""

from collections import defaultdict
from fractions import Fraction
from functools import cache
from itertools import count, product
from math import prod
from operator import le

from hfplan.engine.move import HAZARD_ROLLS, Flight, Move
from hfplan.engine.movement import all_activations, judge
from hfplan.planning.routes.risk import flare_at, is_flare_year, repaired
from hfplan.planning.routes.search_result import SearchResult
from hfplan.rulebook.seasons import season_of, yellow_ends
from hfplan.ship.thrust import unpowered


def pareto(points):
    front = []
    for point in sorted(set(points)):
        if not any(all(map(le, other, point)) for other in front):
            front.append(point)
    return front


def danger(flights, known):
    """Hazard rolls, and the chance of harm from other rolls or else the worst belt."""
    rolls = [roll for flight in flights for roll in flight.rolls]
    others = [roll for roll in rolls if roll.kind not in HAZARD_ROLLS]
    if known:
        return len(rolls) - len(others), 1 - prod((r.safe for r in others), start=Fraction(1))
    return len(rolls) - len(others), max([0, *(6 + r.modifier for r in others if r.kind == "belt")])


def visits_after(trip, done, path):
    """How many of the trip's visits are made once a move has followed this path and stopped."""
    for entered, space in enumerate(path, 1):
        while done < len(trip.via) and space in trip.via[done].places:
            if trip.via[done].stop and entered < len(path):
                break
            done += 1
    return done


def mid_move_state(board, flight):
    """All that the rest of a move can depend on."""
    steps = flight.steps
    return (
        flight.move.path[-2:],
        flight.paid_burns,
        sum(board[step.space].lander == "half" for step in steps),
        sum(step.gained - step.bonus_burns for step in steps),
        sum(step.bonus_pivot for step in steps),
        frozenset(step.space for step in steps if step.gained),
        flight.lost,
        flight.lander_fuel,
        # Bonuses already spent could yet have been kept, should the thruster fail.
        min(sum(step.bonus_burns for step in steps), flight.net_thrust.total),
        min(sum(step.pivot for step in steps), flight.net_thrust.total),
        any(step.thruster_failed for step in steps),
    )


def legal_flights(trip, ship, start, year):
    """Every move from a space, up to repeated states, that no roll is certain to spoil."""
    board, known = trip.board, trip.ship.has_real_cards
    every = all_activations(ship, trip.situation)
    lawful = [each for each in every if not any(card.human for card in each.irradiated)]
    usable = [each for each in lawful if not each.irradiated] or lawful
    choices = [*product(usable, range(ship.isofuel + 1))]
    if falling := unpowered(ship, trip.situation):
        choices.append((falling, 0))
    saves_fuel = trip.situation.edition.acetylene_pays_first_burn and board[start].is_site
    liftoffs = [None, "acetylene"] if saves_fuel else [None]
    for (activation, chits), liftoff in product(choices, liftoffs):
        supports = tuple(card.id for card in activation.chain.cards[1:])
        seen = defaultdict(list)
        paths = [(start,)]
        for path in paths:
            for space in set(board.neighbours[path[-1]]) - trip.avoid:
                longer = (*path, space)
                move = Move(
                    longer,
                    activation.thruster.id,
                    supports,
                    activation.afterburn,
                    liftoff,
                    isofuel=chits,
                )
                flight = judge(board, ship, move, year, trip.situation)
                if not isinstance(flight, Flight):
                    if (board[space].lander and len(flight) == 1 and flight[0].rule == "H5e") or (
                        activation is falling and space not in path
                    ):
                        paths.append(longer)
                    continue
                hazards, risk = danger([flight], known)
                passed = frozenset(longer[1:]) & {p for visit in trip.via for p in visit.places}
                alike = seen[mid_move_state(trip.played, flight), passed]
                wrecked = known and not flight.after.cards and not flight.after.mass
                if (
                    wrecked
                    or (known and risk == 1)
                    or any(h <= hazards and r <= risk for h, r in alike)
                ):
                    continue
                alike.append((hazards, risk))
                paths.append(longer)
                yield flight


class TooManyMoves(Exception):
    pass


def exhaustive_fronts(trip, most_moves=None):
    """For each space, the front of (fuel steps, turns, hazards, risk)."""
    known = trip.ship.has_real_cards

    tried = count()

    @cache
    def flights(ship, space, season):
        """The unbeaten moves to each outcome."""
        year = next(year for year in range(1, 13) if season_of(year) == season)
        outcomes = defaultdict(list)
        for flight in legal_flights(trip, ship, space, year):
            if next(tried) == most_moves:
                raise TooManyMoves
            visits = tuple(
                visits_after(trip, n, flight.move.path[1:]) for n in range(len(trip.via) + 1)
            )
            after = repaired(flight.after, flight.end, trip.situation)
            outcomes[flight.end, after, visits].append(
                (flight.fuel_steps, *danger([flight], known))
            )
        return [(*outcome, *cost) for outcome, costs in outcomes.items() for cost in pareto(costs)]

    def moves(ship, space, season):
        for jettison in range(ship.fuel_steps + 1 if trip.situation.edition.jettison else 1):
            for *outcome, steps, rolls, chance in flights(ship.spend(jettison), space, season):
                yield *outcome, jettison + steps, rolls, chance

    def after_flare(year, space, ship, risk):
        flare = is_flare_year(year, trip.situation) and flare_at(
            year, trip.played[space], ship, trip.situation
        )
        return 1 - (1 - risk) * (1 - flare.loss) if flare and known else risk

    done = visits_after(trip, 0, [trip.origin])
    standing = {(trip.origin, trip.ship, done): [(0, 0, 0)]}
    found = defaultdict(list, {(trip.origin, done): [(0, 0, 0, 0)]})
    for turn in range(1, trip.max_turns + 1):
        year = trip.year + turn - 1
        after = defaultdict(list)
        for (space, ship, done), costs in standing.items():
            after[space, ship, done] += [
                (*c[:2], after_flare(year, space, ship, c[2])) for c in costs
            ]
            for end, left, visits, steps, rolls, chance in moves(ship, space, season_of(year)):
                for gone, hazards, risk in costs:
                    risk = 1 - (1 - risk) * (1 - chance) if known else max(risk, chance)
                    risk = after_flare(year, end, left, risk)
                    if hazards + rolls <= trip.hazard_limit:
                        after[end, left, visits[done]].append((gone + steps, hazards + rolls, risk))
                        found[end, visits[done]].append((gone + steps, turn, hazards + rolls, risk))
        standing = {
            state: pareto(costs)
            for state, costs in after.items()
            if not (yellow_ends(year) and "sungrazer" in trip.played[state[0]].tags)
        }
    return {space.id: pareto(found[space.id, len(trip.via)]) for space in trip.board}


def ends(found, problem):
    """The front at each node. Variants do not beat one another, hence the two signs."""

    def counts(e):
        fuel = (-e.strip_index,) if problem.jettison else (-e.strip_index, e.strip_index)
        unspent = 0 if problem.counts_aqua else e.strip_index + e.fuel_steps
        return e.variant, -e.variant, e.turn, *fuel, unspent, e.aqua, e.hazards, e.risk

    nodes = range(len(problem.network.place))
    return [pareto(map(counts, found.arrivals(node))) for node in nodes]


def replayed_fronts(trip, search=SearchResult):
    """The search's fronts, in the figures that the checker gives for its routes."""
    survey, fronts = search(trip), {}
    for space in trip.board:
        fronts[space.id] = []
        for cost in survey.front(space.id):
            route = survey.route(cost)
            flights = [move.flight for move in route.moves]
            hazards, risk = danger(flights, trip.ship.has_real_cards)
            if trip.ship.has_real_cards:
                risk = 1 - (1 - risk) * route.risk.flare_odds
            assert (route.fuel_steps, route.turns, hazards, route.end) == (*cost[:3], space.id)
            fronts[space.id].append((route.fuel_steps, route.turns, hazards, risk))
    return fronts
