"""A plan as a picture lists it: its turns, in legs, each with a colour and its words."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal, NamedTuple

from hfplan.board.describe import describe
from hfplan.engine.move import Flight
from hfplan.planning.plans.plan import Plan
from hfplan.planning.plans.step import PlanStep
from hfplan.report.move_summary import flown
from hfplan.report.moves import sentence
from hfplan.report.prose import Line

# Cool colours for the way out and warm ones for the way back, dark enough to bear white figures.
OUT = ("#0b5cc4", "#04785a", "#6d28d9", "#0e7490", "#172b85")
BACK = ("#c2410c", "#be185d", "#8a6500", "#7f1d1d")
NO_MOVE = "#4b5261"

Work = Literal["prospect", "refuel", "outpost", "factory"]
YearText = tuple[int, Line, list[Line]]  # as the terminal has it: a year, its heading and its lines

_WORK: dict[str | None, Work] = {"unload": "outpost", "industrialize": "factory"}


class Leg(NamedTuple):
    """The moves from one place where the ship stops to the next."""

    number: int  # from 0
    heading: str  # empty if the plan has only one
    back: bool = False  # it ends where an earlier one began


@dataclass(frozen=True)
class Turn:
    number: int
    heading: str
    lines: Sequence[str]
    start: str  # where the ship is as it begins
    flights: tuple[Flight, ...]
    work: tuple[tuple[str, Work], ...]  # what it does apart from moving, and on which space
    leg: Leg
    colour: str

    @property
    def hops(self) -> list[tuple[str, str]]:
        return [hop for flight in self.flights for hop in pairwise(flown(flight))]


def turns_of(plan: Plan, years: Iterable[YearText]) -> list[Turn]:
    """A turn for each of the years, which are those that the terminal prints."""
    flights = [move.flight for move in plan.moves if move.flight.steps]
    steps = plan.record.steps if plan.record else ()
    work = [(step.year, place, kind) for step in steps for place, kind in _work_of(step)]
    legs = _legs(plan, flights, {place for _, place, _ in work})
    turns, place = [], plan.trip.origin
    for year, heading, lines in years:
        moves = tuple(flight for flight in flights if flight.year == year)
        so_far = [leg for flight, leg in zip(flights, legs, strict=True) if flight.year <= year]
        leg = so_far[-1] if so_far else legs[0] if legs else Leg(0, "")
        colours, alike = BACK if leg.back else OUT, sum(each.back == leg.back for each in so_far)
        turns.append(
            Turn(
                number=year - plan.trip.year + 1,
                heading=heading.text,
                lines=list(map(sentence, lines)),
                start=moves[0].move.path[0] if moves else place,
                flights=moves,
                work=tuple(dict.fromkeys((at, kind) for when, at, kind in work if when == year)),
                leg=leg,
                colour=colours[(alike - 1) % len(colours)] if moves else NO_MOVE,
            )
        )
        ends = [step.place for step in steps if step.year == year] or [f.end for f in moves]
        place = ends[-1] if ends else place
    return turns


def _work_of(step: PlanStep) -> Iterator[tuple[str, Work]]:
    if step.refill:
        yield step.place, "refuel"
    elif step.verb == "prospect":  # a raygun or a buggy claims sites other than its own
        owned = step.after.owned(step.before.active, "claim")
        claimed = [site for site in owned if not step.before.site(site).claim]
        yield from ((site, "prospect") for site in claimed or [step.place])
    elif step.verb in _WORK:
        yield step.place, _WORK[step.verb]


def _legs(plan: Plan, flights: Sequence[Flight], worked: set[str]) -> list[Leg]:
    """The leg of each flight. One ends on a site, or at any stop that the plan has a use for."""
    board = plan.trip.board
    stops = worked | {place for visit in plan.trip.via if visit.stop for place in visit.places}
    stops |= {s.place for s in (plan.record.steps if plan.record else ()) if s.goal is not None}
    groups: list[list[Flight]] = []
    for before, flight in pairwise([None, *flights]):
        assert flight
        if not before or before.end in stops or board[before.end].is_site:
            groups.append([])
        groups[-1].append(flight)
    starts = [group[0].move.path[0] for group in groups]
    legs = []
    for number, group in enumerate(groups):
        end = group[-1].end
        back = end in starts[:number]
        word = "Back" if back else "On" if number else "Out"
        heading = f"{word}: {describe(board, starts[number])} to {describe(board, end)}"
        legs += [Leg(number, heading if groups[1:] else "", back)] * len(group)
    return legs
