"""A plan's steps as a year-by-year sheet with a fuel chart, and as JSON."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from hfplan.board.describe import locate
from hfplan.files.names import listed
from hfplan.planning.plans.plan import Plan
from hfplan.report.moves import move_json, year_heading
from hfplan.report.plan_steps import EARNING, step_lines
from hfplan.report.prose import Line
from hfplan.ship.strip import show_mass

_BAR = 40
_LONG_RUN = 4  # years


def year_blocks(
    plan: Plan, *, goals: bool = True, verbose: bool = True
) -> Iterator[tuple[int, Line, list[Line]]]:
    """For each turn, or run of turns spent waiting: its first year, a heading and what to do."""
    trip = plan.trip
    due, place, edition = trip.year, trip.origin, trip.situation.edition
    for year, steps in plan.years.items():
        if year > due:
            wait = f"{year_heading(due, year - 1, edition)}: wait at {locate(trip.board, place)}."
            yield due, Line(wait, style="bold"), []
        lines = [line for step in steps for line in step_lines(plan, step, goals, verbose)]
        yield year, Line(year_heading(year, edition=edition), style="bold"), lines
        due, place = year + 1, steps[-1].place


def sheet_lines(plan: Plan, *, goals: bool = True, verbose: bool = False) -> list[Line]:
    """What to do in each year. `verbose` gives every sum and space, and a chart of the fuel."""
    blocks = list(year_blocks(plan, goals=goals, verbose=verbose)) if plan.turns or goals else []
    if not verbose:
        return [Line(), *_brief_lines(plan, blocks)]
    sheet = [line for _, heading, lines in blocks for line in (Line(), heading, *lines)]
    return [*sheet, *fuel_chart(plan), Line()]


def _brief_lines(plan: Plan, blocks: list[tuple[int, Line, list[Line]]]) -> Iterator[Line]:
    """The years in order. A long run of them with one and the same chore is told once."""

    def chore(block: tuple[int, Line, list[Line]]) -> object:
        steps = plan.years.get(block[0], [])
        is_chore = len(block[2]) == 1 and (steps[0].refill or steps[0].verb in EARNING)
        return (steps[0].actions, steps[0].refill) if is_chore else block[0]

    for _, group in groupby(blocks, chore):
        if len(run := list(group)) < _LONG_RUN:
            yield from (line for _, heading, lines in run for line in (heading, *lines))
            continue
        years = year_heading(run[0][0], run[-1][0], plan.trip.situation.edition)
        yield Line(f"{years}, in each of the {len(run)}", style="bold")
        yield replace(run[-1][2][0], text=run[-1][2][0].text.replace(" Dry ", " In the end, dry "))


def fuel_chart(plan: Plan) -> list[Line]:
    """The steps aboard as each turn ends, and at their most during it."""
    if plan.trip.ship.craft != "rocket":
        return []
    rows, left = [], plan.trip.ship.fuel_steps
    first = plan.steps[0].craft.name if plan.steps else None
    for year, done in plan.years.items():
        if not (steps := [step for step in done if step.craft.name == first]):
            break
        most = max(left, *(step.craft.fuel_steps for step in steps))
        left = steps[-1].craft.fuel_steps
        rows.append((year, steps[-1].craft.wet_mass, left, most))
    if not any(most for *_, most in rows):
        return []
    scale = min(_BAR / max(most for *_, most in rows), 1)
    lines = [Line(), Line("Fuel in steps: # left as the year ends, - used in it", style="bold")]
    lines.append(Line(lead="  Year  Wet     Steps"))
    for year, wet, left, most in rows:
        bar = ("#" * round(left * scale)).ljust(round(most * scale), "-")
        lines.append(Line(bar, lead=f"  {year:>4}  {show_mass(wet):<7} {left:>5}  "))
    return lines


def chits_line(plan: Plan) -> list[Line]:
    spent = listed(map(str, plan.chits_spent))
    return [Line(f"{spent}. --keep-chits spends none.", "Spends: ")] if spent else []


def refuels_json(plan: Plan) -> list[dict[str, object]]:
    return [
        {"year": s.year, "place": s.place, "by": s.refill.method, "tanks": s.refill.tanks}
        | {"wet_end": show_mass(s.craft.wet_mass)}
        for s in plan.steps
        if s.refill
    ]


def moves_json(plan: Plan) -> list[dict[str, object]]:
    return [move_json(move.flight, move.jettison) for move in plan.moves]


def turns_json(plan: Plan) -> list[dict[str, object]]:
    return [
        {
            "year": year,
            "do": list(map(str, plan.actions.get(year, ()))),
            "place": steps[-1].place,
            "wet_end": show_mass(steps[-1].craft.wet_mass),
            "fuel_steps_left": steps[-1].craft.fuel_steps,
        }
        for year, steps in plan.years.items()
    ]
