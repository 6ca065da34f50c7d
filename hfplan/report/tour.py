"""A tour year by year, or as JSON."""

from collections.abc import Iterator

from hfplan.api.tours import TourResult
from hfplan.engine.state import LEO
from hfplan.files.names import counted, listed
from hfplan.planning.plans.plan import Plan
from hfplan.planning.plans.step import PlanStep
from hfplan.report.moves import move_json
from hfplan.report.plan import chits_line, sheet_lines
from hfplan.report.prose import Line
from hfplan.report.risk import percent
from hfplan.rulebook.editions import FLYBY_ONCE
from hfplan.ship.strip import show_mass


def _sites(tour: Plan) -> list[str]:
    """Where its chits come from, in order."""
    return [step.place for step in tour.steps if step.verb == "discover"]


def _years(tour: Plan) -> dict[int, list[PlanStep]]:
    """Every year of the tour, with the steps in it that take an action."""
    years = range(tour.trip.year, tour.trip.year + tour.turns)
    return {year: [step for step in tour.years.get(year, ()) if step.action] for year in years}


def heading(tour: Plan) -> str:
    figures = f"{counted(tour.turns, 'turn')}, {counted(tour.hazards, 'hazard roll')}"
    start = "" if tour.trip.origin == LEO else f"From {tour.start.place(tour.trip.origin)}, "
    return f"{start}{counted(len(_sites(tour)), 'chit')} and back to LEO: {figures}"


def _warnings(tour: Plan) -> Iterator[str]:
    if tour.hazards:
        yield (
            f"No roll is a 1 {percent(tour.known_odds)} of the time. A 1 ends that move and costs"
            " half of your chits (iE4a). Compare --max-hazards 0."
        )
    for move in tour.moves:
        if again := list(map(tour.start.place, move.repeated_flybys)):
            yield (
                f"In year {move.year} the move enters {listed(again)} again for another"
                f" bonus (iE3a). If your table forbids that, use --house {FLYBY_ONCE}."
            )


def tour_lines(result: TourResult, *, verbose: bool = False) -> list[Line]:
    if not (tour := result.plan):
        return [Line("No tour.", style="bold"), Line(result.reason or "")]
    sheet = sheet_lines(tour, goals=False, verbose=verbose)
    return [Line(heading(tour), style="bold"), *_chit_lines(tour), *sheet, *_warning_lines(tour)]


def tour_remarks(tour: Plan) -> list[Line]:
    """All that the terminal says of a tour, apart from its heading and its turns."""
    return [*_chit_lines(tour), *_warning_lines(tour)]


def _chit_lines(tour: Plan) -> list[Line]:
    sites = listed(map(tour.start.place, _sites(tour)))
    return [*([Line(f"{sites}.", "Chits: ")] if sites else []), *chits_line(tour)]


def _warning_lines(tour: Plan) -> list[Line]:
    return [Line(text, "Warning: ", "yellow") for text in _warnings(tour)]


def _step_json(step: PlanStep) -> dict[str, object]:
    spent = {"chits": list(map(str, step.chits))} if step.chits else {}
    if step.move:
        return {"action": "move", **move_json(step.move.flight), **spent}
    wet = show_mass(step.craft.wet_mass)
    return {"action": step.verb, "site": step.place, "wet_end": wet, **spent}


def tour_json(result: TourResult) -> dict[str, object]:
    if not (tour := result.plan):
        return {"tour": None, "reason": result.reason}
    found = {
        "turns": tour.turns,
        "hazards": tour.hazards,
        "odds": float(tour.known_odds),
        "sites": _sites(tour),
        "chits_spent": list(map(str, tour.chits_spent)),
        "years": [
            {"year": y, "actions": list(map(_step_json, s))} for y, s in _years(tour).items()
        ],
        "warnings": list(_warnings(tour)),
    }
    return {"tour": found, "reason": None}
