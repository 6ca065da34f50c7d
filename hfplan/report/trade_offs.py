"""The numbered table of trade-offs that opens an answer, as text or as JSON."""

from collections.abc import Sequence
from typing import NamedTuple

from hfplan.board.describe import describe
from hfplan.planning.plans.plan import Plan
from hfplan.planning.plans.trade_offs import NO_REPEAT
from hfplan.planning.routes.stakes import affordable_finao
from hfplan.report.prose import Line
from hfplan.report.risk import percent
from hfplan.report.stakes import money
from hfplan.ship.craft import tracks_fuel

BEST_FOR = {
    "balanced": "balanced",
    "fuel": "least fuel",
    "turns": "fastest",
    "safety": "safest",
    NO_REPEAT: "no flyby twice",
}


class Row(NamedTuple):
    plan: Plan
    best_for: tuple[str, ...]
    chosen: bool
    tanks: int | None = None  # if the rows differ in their loads


def trade_off_lines(rows: Sequence[Row]) -> list[Line]:
    """A heading and a line for each row. The chosen one is starred."""
    columns = [
        ["Option", *(f"{'*' if row.chosen else ' '}{n:>5}" for n, row in enumerate(rows, 1))],
        *_figures(rows),
    ]
    widths = [max(map(len, column)) for column in columns]
    leads = [
        "".join(f"{cell:>{width}}  " for cell, width in zip(cells, widths, strict=True))
        for cells in zip(*columns, strict=True)
    ]
    hint = "--option N shows one" if len(rows) > 1 else ""
    lines = [Line(hint, leads[0], "dim")]
    several_ends = len({row.plan.end for row in rows}) > 1
    for row, lead in zip(rows, leads[1:], strict=True):
        words = [BEST_FOR[name] for name in row.best_for] or ["in between"]
        if len(words) > 1 and len(rows) == 1:
            words = ["best on every count"]
        chosen_end = next(each.plan.end for each in rows if each.chosen)
        if several_ends and row.plan.end != chosen_end:
            words.append(f"to {describe(row.plan.trip.board, row.plan.end)}")
        lines.append(Line(", ".join(words), lead, "bold" if row.chosen else ""))
    return lines


def _figures(rows: Sequence[Row]) -> list[list[str]]:
    """The columns that mean something for this ship, each with its heading first."""
    plans = [row.plan for row in rows]
    ship, edition = plans[0].trip.ship, plans[0].trip.situation.edition
    columns = []
    if tracks_fuel(ship, edition):
        if rows[0].tanks is not None:
            columns.append(["Tanks", *(str(row.tanks) for row in rows)])
        columns.append(["Fuel", *(str(plan.fuel_steps) for plan in plans)])
    columns.append(["Turns", *(str(plan.turns) for plan in plans)])
    columns.append(["Odds", *(percent(plan.known_odds) for plan in plans)])
    if not ship.has_real_cards and any(plan.worst_belt for plan in plans):
        needs = (f"{plan.worst_belt} or more" if plan.worst_belt else "any" for plan in plans)
        columns.append(["Rad-hard", *needs])
    if edition.finao and any(plan.risk.hazards for plan in plans):
        columns.append(["To skip rolls", *map(_buy_off, plans)])
    return columns


def _buy_off(plan: Plan) -> str:
    """The price of every hazard roll, with the odds that it buys if the player can pay it."""
    if not plan.risk.hazards:
        return ""
    price, finao = money(plan.risk.finao_bill, plan.trip.situation.edition), affordable_finao(plan)
    if finao.rolls < len(plan.risk.hazards):
        return f"{price}: too dear"
    return price if plan.odds is None else f"{price}: {percent(finao.odds):>4}"


def trade_offs_json(rows: Sequence[Row]) -> list[dict[str, object]]:
    return [
        {
            "option": number,
            "chosen": row.chosen,
            "best_for": list(row.best_for),
            **({} if row.tanks is None else {"tanks": row.tanks}),
            "fuel_steps": row.plan.fuel_steps,
            "turns": row.plan.turns,
            "hazards": row.plan.hazards,
            "worst_belt": row.plan.worst_belt,
            "odds": float(row.plan.known_odds),
            "finao_bill": row.plan.risk.finao_bill,
            "to": row.plan.end,
        }
        for number, row in enumerate(rows, 1)
    ]
