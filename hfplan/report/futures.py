"""A Future's plan in outline, and the ranking of the Futures that a player holds."""

from collections.abc import Iterator, Sequence

from hfplan.engine.modules.futures.definitions import difference
from hfplan.engine.state import State
from hfplan.planning.futures.planner import FutureResult
from hfplan.report.prose import Line
from hfplan.report.risk import percent
from hfplan.report.routes import reasons_json
from hfplan.rulebook.terms import capitalized

NOT_THE_BEST = "A plan for a Future is legal, but a quicker or cheaper one may exist."


def outline_lines(result: FutureResult) -> list[Line]:
    """The errands in order, and what they are worth."""
    lead = "Outline: " if result.plan else "Tried: "
    lines = [Line(f"{capitalized('; '.join(result.errands))}.", lead)] if result.errands else []
    if result.plan:
        future = result.held.future
        gain = f"{future.gives()} ({future.rule}). The whole plan scores {result.points:+} VP."
        lines.append(Line(gain, "Earns:   "))
    return lines


def future_notes(result: FutureResult) -> list[str]:
    if not result.plan:
        return []
    differs = difference(result.plan.start, result.held.future)
    return [NOT_THE_BEST, *([differs] if differs else [])]


def ranking_lines(state: State, results: Sequence[FutureResult]) -> Iterator[Line]:
    if not results:
        yield Line("You hold no Future. They are on freighters, GW thrusters and colonists (1D).")
        return
    planned = [each for each in results if each.plan]
    width = max(len("Future"), *(len(each.name) for each in results))
    if planned:
        yield Line("At", f"#  {'Future':{width}}  Years  Done  Aqua  Odds   VP  ", "dim")
    for number, each in enumerate(planned, 1):
        assert each.plan
        assert each.site
        done, odds = each.plan.arrival_year, percent(each.plan.known_odds)
        figures = f"{each.years:5}  {done:4}  {each.aqua:4}  {odds:>4}  {each.points:+3}"
        yield Line(state.place(each.site), f"{number:<2} {each.name:{width}}  {figures}  ")
    for number, each in enumerate(results):
        yield from [Line()] if planned or number else []
        verdict = "" if each.plan else " No plan."
        yield Line(f"{each.name}, on {each.held.card.name}.{verdict}", style="bold")
        yield from (Line(str(lack), "- ") for lack in each.lacks)
        yield from outline_lines(each)
    if planned:
        name = planned[0].name.lower()
        yield Line()
        yield Line(f'"mission future {name}" gives the turns. {NOT_THE_BEST}')


def future_json(result: FutureResult) -> dict[str, object]:
    figures = {
        "site": result.site,
        "years": result.years,
        "aqua": result.aqua,
        "odds": round(result.odds, 6),
        "points": result.points,
    }
    return {
        "future": result.held.key,
        "card": result.held.card.id,
        **(figures if result.plan else dict.fromkeys(figures)),
        "outline": list(result.errands),
        "lacks": reasons_json(result.lacks),
    }


def ranking_json(results: Sequence[FutureResult]) -> dict[str, object]:
    return {"complete": False, "futures": list(map(future_json, results))}
