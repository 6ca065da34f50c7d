"""What a plan puts at stake, in a few lines or as JSON: the ship, a card, or the price of FINAO."""

from collections.abc import Iterator
from itertools import groupby

from hfplan.files.names import counted, listed
from hfplan.planning.plans.plan import Plan
from hfplan.planning.routes.stakes import CardAtRisk, affordable_finao, cards_at_risk, loss
from hfplan.report.prose import Line
from hfplan.report.risk import percent
from hfplan.rulebook.editions import Edition

_LEAD = 8
_MOST_GROUPS = 3  # of cards with the same risk; --verbose names the rest


def stakes_lines(plan: Plan, *, offers_finao: bool = True) -> list[Line]:
    """The chance of losing the ship and of losing each card, then what FINAO would buy."""
    edition = plan.trip.situation.edition
    risks = [*_to_the_ship(plan), *_to_cards(plan)]
    if plan.risk.hazards and edition.finao and not offers_finao:
        risks.insert(1, _failure(plan, edition))
    lines = [Line(" ".join(risks) or "No roll on the way can do harm.", "Risk:".ljust(_LEAD))]
    if plan.risk.hazards and edition.finao and offers_finao:
        lead = f"{edition.terms.finao_heading}: ".ljust(_LEAD)
        lines.append(Line(f"{_finao(plan, edition)} {_failure(plan, edition)}", lead))
    return lines


def money(amount: int, edition: Edition) -> str:
    return f"{amount} {edition.terms.money}"


def _to_the_ship(plan: Plan) -> Iterator[str]:
    risk, edition = plan.risk, plan.trip.situation.edition
    if risk.hazards:
        rolls = counted(len(risk.hazards), "hazard roll")
        harm = "the ship" if edition.hazards_wreck else "half your chits, and that move,"
        yield f"{percent(1 - risk.hazard_odds)} to lose {harm} to {rolls} ({edition.cite('H7')})."


def _to_cards(plan: Plan) -> Iterator[str]:
    edition = plan.trip.situation.edition
    if plan.odds is None:
        if plan.worst_belt:
            rule = edition.cite("H10")
            yield f"Belts can harm cards of rad-hardness under {plan.worst_belt} ({rule})."
        if plan.risk.flares:
            hardness = max(6 + flare.modifier for flare in plan.risk.flares)
            rule = edition.cite("K2d")
            yield f"A flare can harm cards of rad-hardness under {hardness} ({rule})."
        return
    alike = groupby(cards_at_risk(plan), lambda c: (c.chance, c.causes, c.only_turns_light))
    groups = [list(cards) for _, cards in alike]
    yield from map(_card_risk, groups[:_MOST_GROUPS])
    if rest := sum(map(len, groups[_MOST_GROUPS:])):
        yield f"Less for {counted(rest, 'other card')}."
    if any(danger.if_glitched and danger.roll.endangers for danger in plan.risk.glitches):
        yield "A belt may glitch the cargo, and a flyby then cost a card (1B6e)."


def _card_risk(cards: list[CardAtRisk]) -> str:
    first, names = cards[0], listed(_name(each) for each in cards)
    cause = listed((f"a {cause}" for cause in first.causes), "or")
    if first.only_turns_light:
        return f"{percent(first.chance)} that {cause} turns {names} light."
    return f"{percent(first.chance)} to lose {names} to {cause}."


def _name(at_risk: CardAtRisk) -> str:
    """The card, with its part in the ship if that makes the loss a grave one."""
    card = at_risk.card
    if card.deck == "crew":
        return f"the crew ({card.name})"
    if at_risk.drives and not card.triangle:
        return f"the thruster's {card.deck} ({card.name})"
    return card.name


def _finao(plan: Plan, edition: Edition) -> str:
    finao, hazards, rule = affordable_finao(plan), plan.risk.hazards, edition.cite("H7e")
    if not finao.rolls:
        price = money(hazards[-1].roll.finao_price, edition)
        return f"To skip a roll costs {price}, and you have {finao.held or 'none'} ({rule})."
    if finao.rolls == len(hazards):
        rolls = {1: "the roll", 2: "both rolls"}.get(finao.rolls, f"all {finao.rolls} rolls")
    else:
        rolls = "the last roll" if finao.rolls == 1 else f"the last {finao.rolls} rolls"
    share = f" of your {finao.held}" if finao.rolls < len(hazards) else ""
    odds = "" if plan.odds is None else f", for odds of {percent(finao.odds)}"
    return f"Pay {money(finao.price, edition)}{share} to skip {rolls}{odds} ({rule})."


def _failure(plan: Plan, edition: Edition) -> str:
    lost = loss(plan)
    years = counted(lost.years, "year")
    if all(move.flight.before.craft != "rocket" for move in plan.moves):
        return f"A failure costs the craft, its cargo and {years} of flight."
    least = "" if plan.trip.origin == "leo" else "at least "
    made = (
        f", and {listed(c.name for c in lost.products)} must be made again" if lost.products else ""
    )
    price = f"{money(lost.aqua, edition)} to rebuild and " if lost.aqua else ""
    return f"A failure costs {least}{price}{years}{made}."


def stakes_json(plan: Plan) -> dict[str, object]:
    """Chances are exact fractions, written as strings."""
    data: dict[str, object] = {
        "hazard_failure": str(1 - plan.risk.hazard_odds),
        "cards": [
            {"card": each.card.id, "chance": str(each.chance), "causes": list(each.causes)}
            for each in cards_at_risk(plan)
        ],
    }
    if plan.risk.hazards and plan.trip.situation.edition.finao:
        finao, lost = affordable_finao(plan), loss(plan)
        data["finao"] = {"rolls": finao.rolls, "aqua": finao.price, "odds": str(finao.odds)}
        data["failure_costs"] = {"aqua": lost.aqua, "years": lost.years}
    return data
