"""A mission's front in Space Diamonds, where a plan costs chits and no Aqua."""

from hfplan.files.names import counted
from hfplan.planning.tour.mission import Journey, Journeys
from hfplan.report import mission as report
from hfplan.report.prose import Line
from hfplan.report.risk import percent
from hfplan.report.tour import spent_line


def heading(journey: Journey) -> str:
    name = journey.mission.trip.ship.name or "Mission"
    spent = f"{counted(len(journey.spent), 'chit')} spent, " * bool(journey.spent)
    return f"{name}: {spent}{counted(journey.turns, 'year')}, odds {percent(journey.odds)}"


def plan_lines(journey: Journey) -> list[Line]:
    _, *sheet = report.plan_lines(journey)
    spent = [spent_line(journey.spent)] if journey.spent else []
    risk = "A 1 on a hazard roll ends that move and costs half of your chits (iE4a)."
    warned = [Line(), Line(risk, "Warning: ", "yellow")] * bool(journey.hazards)
    return [Line(heading(journey), style="bold"), *spent, *sheet, *warned]


def front_lines(planned: Journeys, chosen: Journey) -> list[Line]:
    bests = {name: planned.best(prefer) for prefer, name in report.BESTS.items()}
    title = f"The plans that no other beats: {len(planned.front)}"
    lines = [Line(), Line(title, style="bold")]
    lines.append(Line(lead=f"  Option  Chits spent  Years  {'Odds':>9}  Rolls"))
    for number, each in enumerate(planned.front, 1):
        figures = (
            f"{'*' if each is chosen else ' '} {number:>6}  {len(each.spent):>11}  "
            f"{each.turns:>5}  {percent(each.odds):>9}  {each.hazards:>5}  "
        )
        lines.append(Line(", ".join(n for n, best in bests.items() if best is each), lead=figures))
    return lines + [Line("--option N shows another.")] * (len(planned.front) > 1)


def _choice_json(journey: Journey) -> dict[str, object]:
    return {
        "aqua": 0,
        "years": journey.turns,
        "odds": round(float(journey.odds), 6),
        "hazards": journey.hazards,
        "bought": 0,
        "chits_spent": len(journey.spent),
    }


def mission_json(planned: Journeys, chosen: Journey) -> dict[str, object]:
    return {
        "complete": True,
        "front": list(map(_choice_json, planned.front)),
        "option": next(n for n, each in enumerate(planned.front, 1) if each is chosen),
        "plan": {**report.plan_json(chosen), "chits_spent": list(map(str, chosen.spent))},
    }
