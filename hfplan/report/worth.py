"""What cards are worth at auction: one in sentences, several in a table, or as JSON."""

from collections.abc import Iterator

from hfplan.api.advice import Appraisal
from hfplan.engine.state import State
from hfplan.files.names import counted, listed, some_of
from hfplan.planning.advice.full_plans import AdvisedMission
from hfplan.planning.advice.worth import Bonus, Worth
from hfplan.report.advice import mission_json, short_names, site_label, title
from hfplan.report.columns import Column, column_lines
from hfplan.report.prose import Line

_COLUMNS = (
    Column("Card", wraps=True),
    Column("Bid", right=True),
    Column("Best mission", wraps=True),
    *(Column(title, right=True) for title in ("Aqua", "Years", "Odds", "VP", "Opens")),
)
_JUDGEMENT = Line("The bid is a judgement, from what you can see.", style="dim")


def appraisal_lines(appraisal: Appraisal) -> list[Line]:
    state, first = appraisal.state, appraisal.cards[0]
    if len(appraisal.cards) == 1:
        return [*_card_lines(state, first), _JUDGEMENT]
    rows = [["(none)", "", *_mission_cells(state, first.before), ""]]
    rows += [
        [each.card.name, str(each.bid), *_mission_cells(state, each.after), _opens(each)]
        for each in appraisal.cards
    ]
    remarks = ["", *(" ".join(_supports(each)) for each in appraisal.cards)]
    return [*column_lines(_COLUMNS, rows, remarks), Line(), _JUDGEMENT]


def _opens(worth: Worth) -> str:
    return str(len(worth.sites_opened) or "-")


def _mission_cells(state: State, mission: AdvisedMission | None) -> list[str]:
    if mission is None:
        return ["none", "-", "-", "-", "-"]
    figures = (mission.aqua, mission.years, f"{mission.odds:.0%}", mission.points)
    return [site_label(state, mission.site), *map(str, figures)]


def _card_lines(state: State, worth: Worth) -> Iterator[Line]:
    before, after = worth.before, worth.after
    held = " That is all you have." if worth.bid and worth.bid == state.aqua(state.active) else ""
    yield Line(f"{worth.card.name}: bid up to {worth.bid} Aqua.{held}", style="bold")
    yield Line(title(state, before) if before else "No mission is open.", "  Without it: ")
    if after and after.uses(worth.card):
        yield Line(f"{title(state, after)}, flying {short_names(after.cards)}", "  With it:    ")
    elif after:
        is_better = before is None or after.value > before.value * 1.001
        sold = f"{title(state, after)}, by selling it" if is_better else "The same."
        yield Line(sold, "  With it:    ")
    if worth.sites_opened:
        names = some_of([state.place(site) for site in worth.sites_opened])
        yield Line(f"It opens {counted(len(worth.sites_opened), 'site')} to a factory: {names}.")
    if worth.fills and worth.odds > 1 / 2:
        yield Line(f"It gives you {listed(f'a working {part}' for part in worth.fills)}.")
    if supports := " ".join(_supports(worth)):
        yield Line(supports)
    cards, turns = 1 + len(worth.bonuses), counted(1 + len(worth.bonuses), "operation")
    what = "it brings" if cards == 1 else f"the {cards} cards bring"
    yield Line(f"Sold in {turns}, {what} {worth.resale} Aqua more than income would.")


def _supports(worth: Worth) -> Iterator[str]:
    if worth.needs:
        yield f"It {worth.needs}."
    yield from map(_bonus_words, worth.bonuses)
    if worth.assumed and worth.odds < 1 and worth.after and worth.after.uses(worth.card):
        yield f"The figures take that to be {listed(card.name for card in worth.assumed)}."


def _bonus_words(bonus: Bonus) -> str:
    if len(bonus.possible) == 1:
        verdict = "fits" if bonus.fitting else "does not fit"
        return f"The bonus {bonus.deck}, {bonus.possible[0].name}, {verdict}."
    times = counted(len(bonus.fitting), "time")
    return f"The bonus {bonus.deck} fits {times} in {len(bonus.possible)}."


def appraisal_json(appraisal: Appraisal) -> dict[str, object]:
    before = appraisal.cards[0].before
    return {
        "without": before and mission_json(before),
        "cards": [
            {
                "card": each.card.id,
                "bid": each.bid,
                "resale": each.resale,
                "with": each.after and mission_json(each.after),
                "assumed": [card.id for card in each.assumed],
                "sites_opened": list(each.sites_opened),
                "needs": each.needs,
                "bonus": [
                    {"deck": bonus.deck, "fit": len(bonus.fitting), "of": len(bonus.possible)}
                    for bonus in each.bonuses
                ],
            }
            for each in appraisal.cards
        ],
    }
