"""Plain burns: trips with no ship, at a net thrust that never changes."""

from array import array
from dataclasses import replace

from hfplan.planning.routes.search_result import SearchResult
from hfplan.planning.routes.trip import Trip
from hfplan.rulebook.editions import Edition
from hfplan.search.problem import HALF, Drive, Problem
from hfplan.ship.build import build_ship
from hfplan.ship.ship import Ship
from hfplan.ship.strip import HF4_STRIP

MOST_BURNS = HF4_STRIP.top_index


def plain_ship(net_thrust: int) -> Ship:
    """A ship that burns no fuel, so that its net thrust is the same on every move."""
    return build_ship(thrusters=[f"{net_thrust}x0"], dry=int(HF4_STRIP.scout))


def plain_notes(edition: Edition) -> tuple[str, ...]:
    note = (
        "Plain burns have no fuel, so no lander fuel: a site needs more thrust than its size."
        " Give a ship to land on the larger ones."
    )
    return (note,) if edition.lander_fuel else ()


def without_lander_fuel(trip: Trip) -> Trip:
    """The trip with no lander fuel, so that a refusal blames a site's size instead."""
    edition = replace(trip.situation.edition, lander_fuel=False)
    return replace(trip, situation=replace(trip.situation, edition=edition))


class BurnSearchResult(SearchResult):
    """The search for a `plain_ship`, in which a cost's fuel steps are its paid burns."""

    def __init__(self, trip: Trip) -> None:
        edition = replace(trip.situation.edition, frugal_thrusters_need_fuel=False)  # it has none
        super().__init__(replace(trip, situation=replace(trip.situation, edition=edition)))

    def _adapted(self, problem: Problem) -> Problem:
        """Use the whole fuel strip as a tally of burns."""
        return replace(
            problem,
            dry_indexes=[0],
            starts=[start._replace(strip_index=MOST_BURNS) for start in problem.starts],
            drives=[_a_step_a_burn(drive) for drive in problem.drives],
        )


def _a_step_a_burn(drive: Drive) -> Drive:
    # A half lander burn saves fuel, but is still a whole burn (H5e).
    marks = array("i", (mark & ~HALF for mark in drive.terrain.marks))
    return replace(
        drive,
        weighed=False,
        numerator=1,
        denominator=1,
        jettison=True,  # fewer burns are always better
        lander_fuel=False,
        acetylene=array("i", [-1]) * len(marks),  # its price is a mass, and there is none
        terrain=replace(drive.terrain, marks=marks),
    )
