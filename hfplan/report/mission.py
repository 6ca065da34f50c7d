"""A mission's front and its chosen plan, or why there is none."""

from fractions import Fraction
from math import prod

from hfplan.api.missions import MissionResult
from hfplan.board.describe import describe
from hfplan.files.names import counted, listed
from hfplan.planning.missions.diagnosis import Refusal
from hfplan.planning.missions.front import Front, Option
from hfplan.planning.missions.mission import Mission
from hfplan.planning.plans.plan import Plan
from hfplan.planning.plans.step import PlanStep
from hfplan.planning.plans.trade_offs import trade_offs
from hfplan.planning.routes.warnings import warnings
from hfplan.report import plan as sheet
from hfplan.report.notes import note_lines
from hfplan.report.prose import Line
from hfplan.report.risk import percent, risk_json, risk_lines
from hfplan.report.routes import reasons_json
from hfplan.report.stakes import stakes_json, stakes_lines
from hfplan.report.trade_offs import BEST_FOR
from hfplan.rulebook.editions import FLYBY_ONCE


def heading(plan: Plan) -> str:
    return f"{plan.trip.ship.name or 'Mission'}: {_costs(plan)}"


def _costs(plan: Plan) -> str:
    money = plan.trip.situation.edition.terms.money
    costs = [f"{plan.aqua} {money}"] if money else []
    if plan.chits_spent:
        costs.append(f"{counted(len(plan.chits_spent), 'chit')} spent")
    costs += [counted(plan.turns, "year"), f"odds {percent(plan.known_odds)}"]
    return ", ".join(costs)


def mission_lines(
    result: MissionResult, *, whole_front: bool = False, verbose: bool = False
) -> list[Line]:
    notes = _note_lines(result)
    if result.chosen:
        front = _outline_lines(result) or _front_lines(result.front, result.chosen, whole_front)
        plan = result.chosen.plan
        return [
            Line(heading(plan), style="bold"),
            *front,
            *_no_repeat_lines(result.no_repeat),
            *plan_lines(plan, verbose=verbose),
            *notes,
        ]
    assert result.refusal
    return [*_refusal_lines(result.front.mission, result.refusal), *_outline_lines(result), *notes]


def _no_repeat_lines(option: Option | None) -> list[Line]:
    if not option:
        return []
    return [Line(f"With no flyby twice (--house {FLYBY_ONCE}): {_costs(option.plan)}.")]


def _outline_lines(result: MissionResult) -> list[Line]:
    if not result.future:
        return []
    from hfplan.report.futures import outline_lines

    return outline_lines(result.future)


def _note_lines(result: MissionResult) -> list[Line]:
    if not result.future:
        return note_lines(result.notes, result.complete)
    from hfplan.report.futures import future_notes

    return note_lines((*result.notes, *future_notes(result.future)))


def _spending(plan: Plan) -> dict[str, int]:
    spent = {"boost": 0, "fuel": 0, "finao": 0}
    for step in plan.steps:
        price = _future_price(step)
        spent |= {"future": price} if price else {}
        spent["finao" if step.bought else "fuel" if step.refill else "boost"] += step.aqua - price
    return spent


def _future_price(step: PlanStep) -> int:
    """What a Future that the step attempts costs, apart from FINAO."""
    if step.verb != "future":
        return 0
    from hfplan.engine.modules.futures.definitions import FUTURES

    return FUTURES[vars(step.action)["key"]].price


def plan_lines(plan: Plan, *, verbose: bool = False) -> list[Line]:
    """What a plan spends, what to do in each year, and what is at stake."""
    years = sheet.sheet_lines(plan, verbose=verbose)
    return [*_spending_lines(plan), *years, *_risk_lines(plan, verbose)]


def mission_remarks(result: MissionResult, plan: Plan, *, verbose: bool = False) -> list[Line]:
    """All that the terminal says of the chosen plan, apart from its heading and its turns."""
    facts = [*_outline_lines(result), *_spending_lines(plan)]
    return [*facts, *_risk_lines(plan, verbose), *_note_lines(result)]


def _spending_lines(plan: Plan) -> list[Line]:
    terms = plan.trip.situation.edition.terms
    finao = "for FINAO" if terms.finao == "FINAO" else "to skip rolls"
    names = {"boost": "to boost", "fuel": "for fuel", "finao": finao, "future": "for the Future"}
    parts = [f"{aqua} {names[kind]}" for kind, aqua in _spending(plan).items() if aqua]
    facts = [f"{terms.money}: {listed(parts)}."] if parts else []
    if plan.moves:
        facts.append(
            f"It leaves in year {plan.moves[0].year} and ends in year {plan.arrival_year}."
        )
    return [*sheet.chits_line(plan), *([Line(" ".join(facts))] if facts else [])]


def _risk_lines(plan: Plan, verbose: bool) -> list[Line]:
    # The odds of the whole plan are in the heading, and FINAO is a choice among the trade-offs.
    risks = stakes_lines(plan, offers_finao=False) if plan.moves else []
    if (claimed := prod(s.odds for s in plan.steps if s.verb == "prospect")) < 1:
        rule = plan.trip.situation.edition.cite("I6")
        risks.append(Line(f"{percent(Fraction(1 - claimed))} to bust a site ({rule}).", "Claim:  "))
    if (epic := prod(s.odds for s in plan.steps if s.verb in ("future", "elevator"))) < 1:
        risks.append(
            Line(f"{percent(Fraction(1 - epic))} to fail an epic hazard (1A6a).", "Epic:   ")
        )
    if verbose:
        risks += risk_lines(plan.risk, plan.trip.board)[1:]
    return [*risks, *(Line(text, "Warning: ", "yellow") for text in warnings(plan, may_stay=True))]


def _has_belt_column(mission: Mission) -> bool:
    """Whether the odds leave the belts out, as they do for a bare thruster."""
    return bool(mission.cards) and all(card.rad_hard is None for card in mission.cards)


def _front_lines(front: Front, chosen: Option, whole: bool) -> list[Line]:
    options, edition = front.options, front.mission.trip.situation.edition
    where = [Line(f"At {_site_names(front, chosen)}.")] if chosen.sites else []
    if len(options) == 1 and not (whole or chosen.worst_belt):  # the heading has its figures
        return where
    best_for = dict(trade_offs(options, lambda option: option.figures))
    rows = [n for n, each in enumerate(options) if whole or each in best_for or each is chosen]
    cost = f"{edition.terms.money:>4}" if edition.terms.money else "Chits spent"
    columns = {"Option": 6, cost: len(cost), "Years": 5, "Odds": 9, "Rolls": 5}
    columns |= {"Bought": 6} if edition.finao else {}
    columns |= {"Rad-hard": 8} if edition.belts and _has_belt_column(front.mission) else {}

    def row(mark: str, *cells: object) -> str:
        padded = (f"{cell:>{width}}" for cell, width in zip(cells, columns.values(), strict=False))
        return f"{mark} {'  '.join(padded)}"

    sites_differ = len({options[number].sites for number in rows}) > 1
    lines = [Line(lead=row(" ", *columns), style="dim")]
    for number in rows:
        each = options[number]
        figures = (each.figures.fuel, each.turns, rough_percent(each.odds), each.hazards)
        cells = row(
            "*" if each is chosen else " ", number + 1, *figures, each.bought, each.worst_belt
        )
        names = ", ".join(BEST_FOR[name] for name in best_for.get(each, ()))
        sites = _site_names(front, each) if sites_differ else ""
        lines.append(
            Line(f"{sites} ({names})" if sites and names else sites or names, f"{cells}  ")
        )
    if not sites_differ:
        lines += where
    if len(options) > 1:
        more = f" --front lists all {len(options)}." if len(rows) < len(options) else ""
        lines.append(Line(f"--option N shows another.{more}", style="dim"))
    return lines


def _site_names(front: Front, option: Option) -> str:
    return listed(describe(front.mission.trip.board, site) for site in option.sites)


def rough_percent(odds: float) -> str:
    """A percentage, for odds that are good to five places."""
    return percent(Fraction(odds).limit_denominator(10_000) or Fraction(odds))


def _refusal_lines(mission: Mission, found: Refusal) -> list[Line]:
    title = "No plan."
    if found.goal is not None:
        leg = f", from {describe(mission.trip.board, found.origin)}" if found.origin else ""
        title += f" Goal {found.goal + 1} fails{leg}: {mission.goals[found.goal].text}"
    lines = [Line(title, style="bold"), *(Line(str(each), lead="- ") for each in found.reasons)]
    if found.changes:
        enough = "Any one of these is enough:" if len(found.changes) > 1 else "This is enough:"
        lines += [Line(enough), *(Line(change, lead="- ") for change in found.changes)]
    return lines


def option_json(option: Option) -> dict[str, object]:
    return {
        "aqua": option.aqua,
        "years": option.turns,
        "odds": round(option.odds, 6),
        "hazards": option.hazards,
        "bought": option.bought,
        **({"sites": list(option.sites)} if option.sites else {}),
    }


def plan_json(plan: Plan) -> dict[str, object]:
    chits = {"chits_spent": list(map(str, plan.chits_spent))}
    return {
        "aqua": plan.aqua,
        "spent": _spending(plan),
        "years": plan.turns,
        "odds": float(plan.known_odds),
        "goals": [
            {"goal": plan.goals[step.goal].text, "year": step.year, "place": step.place}
            | ({"site": step.site} if step.site not in (None, step.place) else {})
            for step in plan.steps
            if step.goal is not None
        ],
        "turns": sheet.turns_json(plan),
        "moves": sheet.moves_json(plan),
        "refuels": sheet.refuels_json(plan),
        "risk": risk_json(plan.risk),
        "stakes": stakes_json(plan),
        "warnings": warnings(plan, may_stay=True),
        **(chits if plan.trip.situation.edition.chit_race else {}),
    }


def mission_json(result: MissionResult) -> dict[str, object]:
    mission, refusal = result.front.mission, result.refusal

    def row(option: Option) -> dict[str, object]:
        if mission.counts_chits:
            return option_json(option) | {"chits_spent": option.chits}
        belt = {"worst_belt": option.worst_belt} if _has_belt_column(mission) else {}
        return option_json(option) | belt

    answer: dict[str, object] = {
        "complete": result.complete,
        "front": list(map(row, result.options)),
    }
    if result.chosen:
        answer["option"] = result.options.index(result.chosen) + 1
        answer["plan"] = plan_json(result.chosen.plan)
    elif refusal:
        answer |= {
            "plan": None,
            "failed_goal": None if refusal.goal is None else refusal.goal + 1,
            "from": refusal.origin,
            "reasons": reasons_json(refusal.reasons),
            "changes": list(refusal.changes),
        }
    if result.future:
        from hfplan.report.futures import future_json

        answer["future"] = future_json(result.future)
    return answer | {"notes": list(result.notes)}
