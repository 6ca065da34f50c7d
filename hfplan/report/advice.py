"""Advice as a table of missions with a reason for each, or as JSON."""

from collections.abc import Iterator, Sequence

from hfplan.api.advice import Advice
from hfplan.engine.cards import card_words
from hfplan.engine.state import LEO, State
from hfplan.files.names import counted, listed, some_of
from hfplan.planning.advice.full_plans import AdvisedMission
from hfplan.planning.advice.lacking import Lack
from hfplan.report.actions import action_words
from hfplan.report.columns import Column, column_lines
from hfplan.report.mission import plan_json, plan_lines
from hfplan.report.prose import Line
from hfplan.rulebook.terms import capitalized
from hfplan.ship.card import Card

_COLUMNS = (
    Column("#", right=True),
    Column("Site", wraps=True),
    Column("Stack", wraps=True),
    *(Column(title, right=True) for title in ("Aqua", "Launch", "Done", "Odds", "VP")),
)
_MOST_NAMED = 4
_JUDGEMENT = "The ranking is a judgement, by VP for the years spent. --option N shows a plan."


def advice_lines(advice: Advice) -> list[Line]:
    state, missions = advice.state, advice.missions
    lines = [Line("No mission is open to you yet.", style="bold")]
    if missions:
        rows = [_cells(state, number, mission) for number, mission in enumerate(missions, 1)]
        reasons = [_reason(state, mission, missions[0]) for mission in missions]
        lines = column_lines(_COLUMNS, rows, reasons)
    lines += [Line(), *_turn_lines(advice), *_lack_lines(advice)]
    if missions:
        cut = "" if advice.complete else " Some long shots were left out."
        lines.append(Line(f"{_JUDGEMENT}{cut}", style="dim"))
    return lines


def option_lines(advice: Advice, mission: AdvisedMission) -> list[Line]:
    state, venture = advice.state, mission.venture
    lines = [Line(title(state, mission), style="bold"), Line(_reason(state, mission, mission))]
    if venture.fallbacks:
        others = some_of([state.place(site) for site in venture.fallbacks], "or")
        lines.append(Line(f"The steps take every roll to succeed. After a bust, try {others}."))
    return [*lines, *plan_lines(mission.plan)[1:]]


def title(state: State, mission: AdvisedMission) -> str:
    figures = (
        f"{mission.aqua} Aqua, {counted(mission.years, 'year')}, odds {_percent(mission.odds)}"
    )
    return f"{site_label(state, mission.site)}: {mission.points} VP, {figures}"


def site_label(state: State, site: str) -> str:
    space = state.board[site]
    return f"{space.name} {space.size}{space.spectral}" if space.is_site else state.place(site)


def short_names(cards: Sequence[Card], among: Sequence[Card] = ()) -> str:
    """The first words of each name, as few as tell it from the player's other cards."""
    names = {card.name for card in (*cards, *among)}

    def short(card: Card) -> str:
        if card.deck == "crew" and len(card.id) <= len("nasa"):
            return card.id.upper()
        words = card.name.split()
        starts = (" ".join(words[:count]) for count in range(1, len(words)))
        clear = (s for s in starts if len(s) > 2 and sum(n.startswith(s) for n in names) == 1)
        return next(clear, card.name) + (" (light)" if card.orientation == "light" else "")

    return ", ".join(map(short, cards))


def _cells(state: State, number: int, mission: AdvisedMission) -> list[str]:
    launch = "-" if mission.launch_year is None else f"y{mission.launch_year}"
    stack = short_names(mission.cards, state.player.hand) or "-"
    figures = (
        mission.aqua,
        launch,
        f"y{mission.done_year}",
        _percent(mission.odds),
        mission.points,
    )
    return [str(number), site_label(state, mission.site), stack, *map(str, figures)]


def _percent(odds: float) -> str:
    """Round odds to a whole percentage, of which only a certainty is 100."""
    return f"{min(round(odds * 100), 100 if odds > 1 - 1e-9 else 99)}%"


def _reason(state: State, mission: AdvisedMission, first: AdvisedMission) -> str:
    sentences = [
        _work(state, mission),
        _merit(mission) if mission is first else _against(mission, first),
    ]
    if mission.then_makes:
        sentences.append(f"Then makes {short_names(mission.then_makes)}.")
    return " ".join(filter(None, sentences))


def _work(state: State, mission: AdvisedMission) -> str:
    venture = mission.venture
    if venture.sells:
        return f"Make, deliver and sell {venture.sells[0].name}, for {venture.sells[1]} Aqua."
    if venture.future:
        return f"The {venture.future} Future, by a plan that is legal but may not be the best."
    if venture.site == LEO:
        return "Bring it home."
    claims = len(venture.prospects)
    parts = {
        f"raygun {claims} sites": claims > 1,
        "claim": claims == 1 and not venture.industrializes,
        "factory": venture.industrializes,
        "colony": venture.colonizes,
        "glory": venture.takes_glory,
        "home again": venture.returns,
    }
    work = ", ".join(part for part, wanted in parts.items() if wanted)
    origin = mission.departure.launch.origin if mission.departure else LEO
    start = "" if origin in (LEO, venture.site) else f", from {state.place(origin)}"
    fallback = f"; if busted, {state.place(venture.fallbacks[0])}" if venture.fallbacks else ""
    return f"{capitalized(work)}{start}{fallback}."


def _merit(mission: AdvisedMission) -> str:
    if not mission.points:
        return ""
    expected = mission.odds * mission.venture.points
    return f"Expect {expected:.1f} VP in {counted(mission.years, 'year')}."


def _against(mission: AdvisedMission, first: AdvisedMission) -> str:
    """Say what puts a mission below the first row."""
    worse = {
        f"{first.points - mission.points} VP less": mission.points < first.points,
        "riskier": round(mission.odds, 2) < round(first.odds, 2),
        f"{counted(mission.years - first.years, 'year')} longer": mission.years > first.years,
        f"{mission.aqua - first.aqua} Aqua dearer": mission.aqua > first.aqua,
    }
    words = listed(phrase for phrase, holds in worse.items() if holds)
    return f"{capitalized(words)}." if words else "Much the same."


def _turn_lines(advice: Advice) -> Iterator[Line]:
    state, turn = advice.state, advice.turn
    words = "; ".join(action_words(state, each, brief=True) for each in turn.actions)
    reason = f" ({turn.reason})" if turn.reason else ""
    short = turn.mission.short if turn.mission else 0
    lacking = f" You are {short} Aqua short of launching." if short else ""
    yield Line(f"{words or 'nothing more'}{reason}.{lacking}", "This turn: ", "bold")


def _lack_lines(advice: Advice) -> Iterator[Line]:
    builds = any(each.venture.industrializes or each.venture.future for each in advice.missions)
    if not advice.lacks:
        yield from () if builds else [Line("No factory is within reach of these cards and years.")]
        return
    yield Line(f"For a factory you lack {listed(map(_lacked, advice.lacks))}.")
    for card, why in (pair for lack in advice.lacks for pair in lack.idle):
        yield Line(f"{card.name} {why}.", "  ")
    if advice.completing:
        names = some_of([card.name for card in advice.completing], "or")
        yield Line(f"One card would complete it, best first: {names}.")
        return
    for lack in advice.lacks:
        if names := some_of([card.name for card in lack.cards], "or", _MOST_NAMED):
            wanted = f"For {lack.idle[0][0].name}" if lack.idle else lack.deck.capitalize()
            yield Line(f"{wanted}: {names}.", "  ")


def _lacked(lack: Lack) -> str:
    return f"a {lack.deck} that works" if lack.idle else f"a {lack.deck}"


def mission_json(mission: AdvisedMission) -> dict[str, object]:
    return {
        "site": mission.site,
        "cards": list(map(card_words, mission.cards)),
        "aqua": mission.aqua,
        "years": mission.years,
        "odds": round(mission.odds, 4),
        "points": mission.points,
        "value": round(mission.value, 4),
        "launch": mission.launch_year,
        "done": mission.done_year,
        "goals": [goal.text for goal in mission.plan.goals],
        "fallbacks": list(mission.venture.fallbacks),
        "then_makes": [card.id for card in mission.then_makes],
    }


def advice_json(advice: Advice, chosen: AdvisedMission | None = None) -> dict[str, object]:
    data: dict[str, object] = {
        "complete": advice.complete,
        "next": list(map(str, advice.turn.actions)),
        "plans": list(map(mission_json, advice.missions)),
        "lacking": [lack.deck for lack in advice.lacks],
        "completing": [card.id for card in advice.completing],
    }
    return data | {"plan": plan_json(chosen.plan)} if chosen else data
