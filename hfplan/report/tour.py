"""A tour year by year, as JSON, or saved as a plan or a picture."""

from collections.abc import Iterable, Iterator

from hfplan.engine.modules.chits.pieces import ISOFUEL, Chit
from hfplan.engine.plan.write import plan_text
from hfplan.engine.state import LEO
from hfplan.files.names import counted, listed
from hfplan.files.text import write_text
from hfplan.planning.tour import Tour
from hfplan.planning.tour.play import Deed
from hfplan.planning.tour.quest import Quest
from hfplan.report.moves import move_json, move_lines, sentence
from hfplan.report.prose import Line
from hfplan.report.risk import percent
from hfplan.rulebook.editions import FLYBY_ONCE
from hfplan.ship.strip import show_mass

_LEAD = 11


def _heading(tour: Tour) -> str:
    quest = tour.quest
    figures = f"{counted(len(tour.years), 'turn')}, {counted(tour.hazards, 'hazard roll')}"
    start = "" if quest.origin == LEO else f"From {quest.start.place(quest.origin)}, "
    return f"{start}{counted(len(tour.sites), 'chit')} and back to LEO: {figures}"


def _ice_lines(deed: Deed, more: str) -> list[Line]:
    ice = [chit for chit in deed.spent if chit.kind != ISOFUEL]
    tanks = counted(sum(chit.tanks for chit in ice), "tank")
    text = f"{listed(map(str, ice))}, for {tanks}{more} (iE6f)."
    return [Line(text, "  Discard".ljust(_LEAD))] * bool(ice)


def _deed_lines(tour: Tour, deed: Deed) -> list[Line]:
    state, verb = tour.quest.start, deed.action.verb
    if deed.move:
        needless = ("Use",) if state.rules.shows_fuel(deed.craft) else ("Use", "Fuel")
        lines = move_lines(state.board, deed.move.flight)
        melting = _ice_lines(deed, ", in the move, as the fuel runs out")
        return [*melting, *(line for line in lines if line.lead.strip() not in needless)]
    text, wet = (
        f"Take the chit from {state.place(deed.craft.at)} (iF1).",
        show_mass(deed.craft.wet_mass),
    )
    if verb == "spend":  # isofuel is told of with its move
        return _ice_lines(deed, f": wet chit to {wet}")
    if verb == "refuel":
        tanks = counted(state.board[deed.craft.at].hydration, "tank")
        text = f"{tanks} at {state.place(deed.craft.at)}: wet chit to {wet} (iF3)."
    return [Line(text, f"  {verb.capitalize()}".ljust(_LEAD))]


def _year_lines(tour: Tour, year: int) -> list[Line]:
    lines = [line for deed in tour.years[year] for line in _deed_lines(tour, deed)]
    return lines or [Line("End the turn.", "  ")]


def _warnings(tour: Tour) -> Iterator[str]:
    if tour.hazards:
        yield (
            f"No roll is a 1 {percent(tour.odds)} of the time. A 1 ends that move and costs half"
            " of your chits (iE4a). Compare --max-hazards 0."
        )
    for move in (deed.move for deed in tour.deeds if deed.move):
        if again := list(map(tour.quest.start.place, move.repeated_flybys)):
            yield (
                f"In year {move.flight.year} the move enters {listed(again)} again for another"
                f" bonus (iE3a). If your table forbids that, use --house {FLYBY_ONCE}."
            )


def spent_line(chits: Iterable[Chit]) -> Line:
    return Line(f"{listed(map(str, chits))}. --keep-chits spends none.", "Spends: ")


def tour_lines(tour: Tour) -> Iterator[Line]:
    yield Line(_heading(tour), style="bold")
    if tour.sites:
        yield Line(f"{listed(map(tour.quest.start.place, tour.sites))}.", "Chits: ")
    if tour.spent:
        yield spent_line(tour.spent)
    for year in tour.years:
        yield from (Line(), Line(f"Year {year}", style="bold"), *_year_lines(tour, year))
    if warnings := list(_warnings(tour)):
        yield from (Line(), *(Line(text, "Warning: ", "yellow") for text in warnings))


def why_no_tour(quest: Quest) -> str:
    if len(quest.sites) < quest.count:
        return f"Chits are left on {counted(len(quest.sites), 'site')}, and it needs {quest.count}."
    limit = quest.max_hazards
    hazards = "" if limit is None else f" with {counted(limit, 'hazard roll')} at most"
    options = "--max-turns" + (" or --max-hazards" if hazards else "")
    return f"None gets back to LEO in {counted(quest.max_turns, 'turn')}{hazards}. Raise {options}."


def no_tour_lines(quest: Quest) -> list[Line]:
    return [Line("No tour.", style="bold"), Line(why_no_tour(quest))]


def _deed_json(deed: Deed) -> dict[str, object]:
    spent = {"chits": list(map(str, deed.spent))} if deed.spent else {}
    if deed.move:
        return {"action": "move", **move_json(deed.move.flight), **spent}
    wet = show_mass(deed.craft.wet_mass)
    return {"action": deed.action.verb, "site": deed.craft.at, "wet_end": wet, **spent}


def tour_json(quest: Quest, tour: Tour | None) -> dict[str, object]:
    if tour is None:
        return {"tour": None, "reason": why_no_tour(quest)}
    years = [{"year": y, "actions": list(map(_deed_json, do))} for y, do in tour.years.items()]
    found = {
        "turns": len(tour.years),
        "hazards": tour.hazards,
        "odds": float(tour.odds),
        "sites": tour.sites,
        "chits_spent": list(map(str, tour.spent)),
        "years": years,
        "warnings": list(_warnings(tour)),
    }
    return {"tour": found, "reason": None}


def save_plan(path: str, tour: Tour, map_: str | None) -> None:
    advice = 'After each "discover", add what the chit shows, like "gem 3".'
    write_text(path, plan_text(tour.plan(map_), f"{_heading(tour)}\n{advice}"))


def save_picture(path: str, tour: Tour) -> None:
    from hfplan.report.pictures import save_route_picture

    sentences = {year: list(map(sentence, _year_lines(tour, year))) for year in tour.years}
    save_route_picture(path, tour.quest.start.board, tour.flights, _heading(tour), sentences)
