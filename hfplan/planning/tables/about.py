"""The record of what made a table."""

import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from hfplan.board.model import Board
from hfplan.files.names import counted, listed
from hfplan.planning.tables.burns import MOST_BURNS
from hfplan.planning.tables.entries import Departure, place_name
from hfplan.planning.tables.filters import Filters
from hfplan.rulebook.editions import Edition
from hfplan.ship.abilities import Ability, Effect
from hfplan.ship.craft import craft_name, is_weightless, tracks_fuel
from hfplan.ship.descriptions import describe
from hfplan.ship.ship import Ship
from hfplan.ship.situation import Situation
from hfplan.ship.strip import show_mass
from hfplan.version import VERSION

About = Iterator[tuple[str, str]]


def about_routes(departures: Sequence[Departure], filters: Filters, prefer: str) -> About:
    trip = departures[0].trip
    if departures[0].net_thrust is None:
        for name, each in {each.ship_name: each for each in departures}.items():
            loads = dict.fromkeys(d.trip.ship for d in departures if d.ship_name == name)
            yield from about_ship([*loads], trip.board, each.trip.situation, each.least_fuel)
    else:
        yield "Ship", f"none: plain burns at net thrust {_each(d.net_thrust for d in departures)}"
        yield from _holdings(trip.board, trip.situation)
    yield "Year", _each(each.trip.year for each in departures)
    if departures[0].net_thrust is not None:
        most = MOST_BURNS if filters.max_burns is None else min(filters.max_burns, MOST_BURNS)
        filters = replace(filters, max_burns=most)
    yield "Limits", "; ".join([*_limits(departures), *filters.words()])
    if prefer != ("balanced" if departures[0].net_thrust is None else "fuel"):
        yield "Prefers", prefer
    yield from about_rules(trip.board, trip.situation)


def about_ship(
    loads: Sequence[Ship], board: Board, situation: Situation, least_fuel: bool = False
) -> About:
    """Describe one ship, at each of the loads given."""
    ship = loads[0]
    edition = situation.edition
    facts = [listed(map(str, ship.cards))]
    facts += [f"dry mass {ship.dry}"] if not is_weightless(ship, edition) else []
    if least_fuel:
        facts.append(f"the fewest tanks of {ship.grade} for each trip")
    elif tracks_fuel(ship, edition):
        facts.append(f"wet mass {_each(show_mass(each.wet) for each in loads)} ({ship.grade})")
    else:
        facts.append(craft_name(ship, edition))
    facts += ["glitched"] if ship.glitched else []
    yield "Ship", (f"{ship.name}: " if ship.name else "") + "; ".join(facts)
    yield from _holdings(board, situation)


def about_rules(board: Board, situation: Situation) -> About:
    house = "".join(f", house rule {rule}" for rule in sorted(situation.house))
    yield "Rules", f"{situation.edition.name}{house}; map {board.name}"
    if situation.box_file:
        yield "Box", os.path.basename(situation.box_file)
    yield "Version", f"hfplan {VERSION}"


def _holdings(board: Board, situation: Situation) -> About:
    facts = [
        *(
            f"{'colony' if factory.colony else 'factory'} on {place_name(board, site)}"
            + (f" with {counted(factory.water, 'tank')}" if factory.water else "")
            for site, factory in situation.factories.items()
        ),
        *(
            f"{place_name(board, site)} claimed"
            for site in sorted(situation.claims - situation.factories.keys())
        ),
        *(f"{place_name(board, site)} busted" for site in sorted(situation.busted)),
        *(_ability(each, situation.edition) for each in situation.abilities),
        *(["no crew privilege"] if not situation.crew_privilege else []),
    ]
    if facts:
        yield "With", "; ".join(facts)


def _ability(ability: Ability, edition: Edition) -> str:
    if ability.effect is Effect.POWERSAT and edition.beams_rockets:
        return "ESA's beamed power"
    return describe(ability, edition.terms.money).removesuffix(".")


def _limits(departures: Sequence[Departure]) -> Iterator[str]:
    trip = departures[0].trip
    turns = {each.trip.max_turns for each in departures}
    if len(turns) == 1:
        yield counted(trip.max_turns, "turn")
    else:
        yield f"arriving by year {max(d.trip.year + d.trip.max_turns - 1 for d in departures)}"
    if trip.max_hazards is not None:
        yield counted(trip.max_hazards, "hazard roll")
    if trip.min_odds:
        yield f"odds of {float(trip.min_odds * 100):g}% or better"
    if trip.reserve:
        yield f"{counted(trip.reserve, 'fuel step')} in reserve"
    for visit in trip.via:
        yield f"via {listed((place_name(trip.board, place) for place in visit.places), 'or')}"
    if trip.avoid:
        yield f"avoiding {listed(place_name(trip.board, place) for place in sorted(trip.avoid))}"


def _each(values: Iterable[object]) -> str:
    return listed(map(str, dict.fromkeys(values)))
