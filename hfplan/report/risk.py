"""A trip's risk, in a few lines to sit under its route, or as JSON."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import groupby

from hfplan.board.describe import describe
from hfplan.board.model import Board
from hfplan.files.names import counted, listed
from hfplan.planning.routes.risk import Danger, Flare, Risk
from hfplan.report.prose import Line
from hfplan.ship.card import Card

_LEAD = 8
_LONGEST_FRACTION = 10_000  # beyond this denominator the exact figure helps no reader

_Endangers = Sequence[tuple[Card, Fraction]]


def percent(chance: Fraction) -> str:
    """`69%`. Only a certainty is shown as 0% or 100%."""
    whole = round(chance * 100)
    if whole in (0, 100) and chance * 100 != whole:
        return "over 99%" if whole else "under 1%"
    return f"{whole}%"


def risk_lines(risk: Risk, board: Board) -> list[Line]:
    """The exact odds, and each roll that could harm a card."""
    sections = {
        "Odds:": [_summary(risk)],
        "Belts:": _belts(risk, board),
        "Glitch:": _glitches(risk, board),
        "Flares:": _flares(risk, board),
    }
    return [
        Line(text, lead=("" if count else title).ljust(_LEAD))
        for title, texts in sections.items()
        for count, text in enumerate(texts)
    ]


def _odds(chance: Fraction) -> str:
    exact = 1 < chance.denominator <= _LONGEST_FRACTION
    return f"{percent(chance)} ({chance})" if exact else percent(chance)


def _summary(risk: Risk) -> str:
    rolls = counted(len(risk.hazards), "hazard roll") if risk.hazards else "no hazard roll"
    if risk.odds is None:
        survive = risk.edition.terms.survive
        return f"{_odds(risk.hazard_odds)} to {survive} {rolls}." if risk.hazards else f"{rolls}."
    if risk.odds == 1:
        return "no roll on the way can harm this stack."
    return f"{_odds(risk.odds)} to arrive intact, with {rolls}."


def _belts(risk: Risk, board: Board) -> Iterator[str]:
    if risk.odds is None:
        highest = max((6 + danger.roll.modifier for danger in risk.belts), default=0)
        if highest > 0:
            rolls = counted(len(risk.belts), "roll")
            rule = risk.edition.cite("H10")
            yield f"{rolls}, harmless to cards of rad-hardness {highest} or more ({rule})."
        return
    harmful = [danger for danger in risk.belts if danger.roll.endangers or danger.roll.glitches]
    for (year, harm), alike in groupby(harmful, lambda danger: (danger.year, _harm(danger))):
        places = [describe(board, danger.roll.space) for danger in alike]
        each = "each of " if len(places) > 1 else ""
        yield f"year {year}, at {each}{listed(places)}: {harm}."


def _glitches(risk: Risk, board: Board) -> Iterator[str]:
    for danger in risk.glitches:
        if danger.roll.endangers:
            place = describe(board, danger.roll.space)
            given = ", if a belt has glitched the stack" if danger.if_glitched else ""
            yield f"year {danger.year}, at {place}{given}: {_harm(danger)}."


def _flares(risk: Risk, board: Board) -> Iterator[str]:
    for (space, harm), alike in groupby(risk.flares, lambda each: (each.space, _flare_harm(each))):
        years = [str(flare.year) for flare in alike]
        when = f"each of years {listed(years)}" if len(years) > 1 else f"year {years[0]}"
        yield f"unsheltered after {when}, at {describe(board, space)}: {harm}."
    if risk.flares and risk.flare_odds is not None:
        rule = risk.edition.cite("K2d")
        yield f"{_odds(risk.flare_odds)} to lose nothing to them ({rule})."


def _flare_harm(flare: Flare) -> str:
    if flare.endangers:
        return _chances(flare.endangers)
    return f"a flare (1/3) could harm cards of rad-hardness under {6 + flare.modifier}"


def _harm(danger: Danger) -> str:
    roll = danger.roll
    glitch = f"{roll.glitches} that the cargo glitches the stack" if roll.glitches else ""
    return "; ".join(filter(None, (_chances(roll.endangers), glitch)))


def _chances(endangers: _Endangers) -> str:
    """`1/3 risk to A; 1/6 risk to B and C`."""
    ranked = sorted(endangers, key=lambda pair: -pair[1])
    return "; ".join(
        f"{'certain harm to' if chance == 1 else f'{chance} risk to'} "
        + listed(str(card) for card, _ in alike)
        for chance, alike in groupby(ranked, lambda pair: pair[1])
    )


def risk_json(risk: Risk) -> dict[str, object]:
    """Chances are exact fractions, written as strings like masses. Unknown ones are null."""
    return {
        "odds": _exact(risk.odds),
        "hazard_odds": _exact(risk.hazard_odds),
        "finao_bill": risk.finao_bill,
        "odds_with_finao": _exact(risk.odds_with_finao),
        "hazards": [{**_where(each), "kind": each.roll.kind} for each in risk.hazards],
        "belts": [
            {
                **_where(each),
                "modifier": each.roll.modifier,
                "endangers": _cards_json(each.roll.endangers),
                "glitches": _exact(each.roll.glitches),
            }
            for each in risk.belts
        ],
        "glitches": [
            {
                **_where(each),
                "only_if_glitched": each.if_glitched,
                "endangers": _cards_json(each.roll.endangers),
            }
            for each in risk.glitches
        ],
        "flare_odds": _exact(risk.flare_odds),
        "flares": [
            {
                "year": flare.year,
                "space": flare.space,
                "modifier": flare.modifier,
                "endangers": _cards_json(flare.endangers),
            }
            for flare in risk.flares
        ],
    }


def _exact(chance: Fraction | None) -> str | None:
    return None if chance is None else str(chance)


def _where(danger: Danger) -> dict[str, object]:
    return {"year": danger.year, "space": danger.roll.space}


def _cards_json(endangers: _Endangers) -> list[dict[str, str]]:
    return [{"card": card.id, "chance": str(chance)} for card, chance in endangers]
