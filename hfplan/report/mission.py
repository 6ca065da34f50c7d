"""A mission's front and its chosen plan, or why there is none."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from hfplan.board.describe import describe
from hfplan.files.names import counted, listed
from hfplan.planning.missions.deeds import Act, Fill
from hfplan.planning.missions.diagnosis import Hindrance
from hfplan.planning.missions.front import Choice, Planned
from hfplan.planning.missions.itinerary import Itinerary
from hfplan.planning.missions.mission import Mission
from hfplan.planning.routes.search_result import Preference
from hfplan.report import itinerary as sheet
from hfplan.report.prose import Line
from hfplan.report.risk import percent, risk_json, risk_lines
from hfplan.report.routes import reasons_json

MOST_ROWS = 12
BESTS: dict[Preference, str] = {"fuel": "cheapest", "turns": "fastest", "safety": "safest"}


def heading(itinerary: Itinerary) -> str:
    name = itinerary.mission.trip.ship.name or "Mission"
    years = counted(itinerary.turns, "year")
    price = itinerary.mission.trip.situation.edition.reword(f"{itinerary.aqua} Aqua")
    return f"{name}: {price}, {years}, odds {percent(itinerary.odds)}"


def retooling_notes(itinerary: Itinerary) -> tuple[str, ...]:
    """If the plan retools a factory whose product the file left unsaid."""
    mission = itinerary.mission
    unsaid = mission.trip.situation.factories.keys() - dict(mission.products).keys()
    retooled = any(unsaid & sheet.new_products(entry).keys() for entry in itinerary.entries)
    note = 'To spare the retooling, give what a factory makes already: products = ["CARD at SITE"].'
    return (note,) * retooled


def spending(itinerary: Itinerary) -> dict[str, int]:
    spent = {"boost": 0, "fuel": 0, "finao": 0}
    for entry in itinerary.entries:
        kind = "finao" if entry.bought else "fuel" if isinstance(entry.deed, Fill) else "boost"
        spent[kind] += entry.aqua
    return spent


def plan_lines(itinerary: Itinerary) -> list[Line]:
    names = {"boost": "to boost", "fuel": "for fuel", "finao": "for FINAO"}
    parts = [f"{aqua} {names[kind]}" for kind, aqua in spending(itinerary).items() if aqua]
    facts = [f"Aqua: {listed(parts)}."] if parts else []
    if itinerary.moves:
        last = itinerary.mission.trip.year + itinerary.turns - 1
        facts.append(f"It leaves in year {itinerary.moves[0].flight.year} and ends in year {last}.")
    # The odds of the whole plan are in the heading, and FINAO is a choice on the front.
    rolls = risk_lines(replace(itinerary.risk, hazards=()), itinerary.mission.trip.board)[1:]
    risks = [*rolls, *sheet.warning_lines(itinerary)]
    return [
        Line(heading(itinerary), style="bold"),
        *([Line(" ".join(facts))] if facts else []),
        *sheet.sheet_lines(itinerary),
        *sheet.fuel_chart(itinerary),
        *([Line(), *risks] if risks else []),
    ]


def front_lines(planned: Planned, chosen: Choice, whole: bool) -> list[Line]:
    front, world = planned.front, planned.optimiser.world
    belts = world.edition.belts and not world.odds_known
    bests = {name: planned.best(prefer) for prefer, name in BESTS.items()}
    marked = {
        n for n, each in enumerate(front) if any(each is c for c in (chosen, *bests.values()))
    }
    rows = range(len(front)) if whole else _spread(len(front), marked)
    title = f"The plans that no other beats: {len(front)}"
    lines = [Line(), Line(title, style="bold")]
    lines.append(Line(lead=f"  Option  Aqua  Years  {'Odds':>9}  Rolls  Bought" + "  Belt" * belts))
    for number in rows:
        each = front[number]
        figures = (
            f"{'*' if each is chosen else ' '} {number + 1:>6}  {each.aqua:>4}  {each.turns:>5}  "
            f"{rough_percent(each.odds):>9}  {each.hazards:>5}  {each.bought:>6}  "
        )
        names = ", ".join(name for name, best in bests.items() if best is each)
        lines.append(Line(names, lead=figures + f"{each.worst_belt:>4}  " * belts))
    if len(front) > 1:
        more = " --front lists them all." * (len(rows) < len(front))
        lines.append(Line(f"--option N shows another.{more}"))
    return lines


def rough_percent(odds: float) -> str:
    """Of odds that are good to five places."""
    return percent(Fraction(odds).limit_denominator(10_000) or Fraction(odds))


def _spread(size: int, marked: set[int]) -> list[int]:
    others = [number for number in range(size) if number not in marked]
    room = min(MOST_ROWS - len(marked), len(others))
    return sorted(marked | {others[len(others) * n // room] for n in range(room)})


def choice_json(choice: Choice, odds_known: bool = True) -> dict[str, object]:
    return {
        "aqua": choice.aqua,
        "years": choice.turns,
        "odds": round(choice.odds, 6),
        "hazards": choice.hazards,
        "bought": choice.bought,
        **({} if odds_known else {"worst_belt": choice.worst_belt}),
    }


def plan_json(itinerary: Itinerary) -> dict[str, object]:
    return {
        "aqua": itinerary.aqua,
        "spent": spending(itinerary),
        "years": itinerary.turns,
        "odds": float(itinerary.odds),
        "goals": list(_goals_json(itinerary)),
        "turns": sheet.turns_json(itinerary),
        "moves": sheet.moves_json(itinerary),
        "refuels": sheet.refuels_json(itinerary),
        "risk": risk_json(itinerary.risk),
        "warnings": sheet.itinerary_warnings(itinerary),
    }


def _goals_json(itinerary: Itinerary) -> Iterator[dict[str, object]]:
    for entry in itinerary.entries:
        if isinstance(entry.deed, Act) and entry.deed.goal is not None:
            goal = itinerary.mission.goals[entry.deed.goal]
            yield {"goal": goal.text, "year": entry.year, "place": entry.place}


def mission_json(planned: Planned, chosen: Choice, itinerary: Itinerary) -> dict[str, object]:
    known = planned.optimiser.world.odds_known
    return {
        "complete": planned.complete,
        "front": [choice_json(choice, known) for choice in planned.front],
        "option": next(n for n, each in enumerate(planned.front, 1) if each is chosen),
        "plan": plan_json(itinerary),
    }


def hindrance_lines(mission: Mission, found: Hindrance) -> list[Line]:
    title = "No plan."
    if found.goal is not None:
        leg = f", from {describe(mission.trip.board, found.origin)}" if found.origin else ""
        title += f" Goal {found.goal + 1} fails{leg}: {mission.goals[found.goal].text}"
    lines = [Line(title, style="bold"), *(Line(str(each), lead="- ") for each in found.reasons)]
    if found.changes:
        enough = "Any one of these is enough:" if len(found.changes) > 1 else "This is enough:"
        lines += [Line(enough), *(Line(change, lead="- ") for change in found.changes)]
    return lines


def hindrance_json(found: Hindrance, *, complete: bool) -> dict[str, object]:
    return {
        "complete": complete,
        "front": [],
        "plan": None,
        "failed_goal": None if found.goal is None else found.goal + 1,
        "from": found.origin,
        "reasons": reasons_json(found.reasons),
        "changes": list(found.changes),
    }
