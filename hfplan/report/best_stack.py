"""The ranking of the stacks that a hand can build."""

from hfplan.engine.cards import card_words
from hfplan.files.names import counted, listed
from hfplan.planning.advice.best_stack import Ranked, Ranking
from hfplan.planning.missions.front import Choice
from hfplan.report.mission import choice_json, rough_percent
from hfplan.report.prose import Line

MOST_ROWS = 4  # of one stack


def _rows(choices: list[Choice]) -> list[Choice]:
    """Its preferred plan, and its cheapest, fastest and safest."""
    if len(choices) <= MOST_ROWS:
        return choices
    bests = [min(choices, key=lambda each: each[field]) for field in range(3)]
    return [each for each in choices if any(each is best for best in (choices[0], *bests))]


def _plan_words(ranked: Ranked, choice: Choice) -> str:
    itinerary = ranked.planned.itinerary(choice)
    price = itinerary.mission.trip.situation.edition.reword(f"{choice.aqua} Aqua")
    words = f"{price}, {counted(choice.turns, 'year')}, odds {rough_percent(choice.odds)}"
    buys = [f"load {counted(itinerary.tanks_bought, 'tank')}"] * bool(itinerary.tanks_bought)
    buys += [f"buy off {counted(choice.bought, 'roll')}"] * bool(choice.bought)
    return f"{words}: {listed(buys)}" if buys else words


def ranking_lines(ranking: Ranking, trip: str) -> list[Line]:
    if not ranking.tried:
        mend = "`hfplan ship` with the same cards says what each one lacks."
        return [Line("No stack of these cards has a working thruster.", style="bold"), Line(mend)]
    if not ranking.stacks:
        title = f"No stack of these cards can go from {trip} ({ranking.tried} tried)."
        return [Line(title, style="bold"), Line("`hfplan fuel` says what stops a stack.")]
    lines = [Line(f"The best stacks from {trip}", style="bold")]
    lines += [Line(text, lead="Warning: ", style="yellow") for text in ranking.lacking]
    for number, ranked in enumerate(ranking.stacks, 1):
        ship = ranked.planned.mission.trip.ship
        title = f"{listed(map(str, ship.cards))}: dry mass {ship.dry}"
        lines += [Line(), Line(title, lead=f"{number:>2}. ", style="bold")]
        rows = _rows(ranked.choices)
        lines += [Line(_plan_words(ranked, choice), lead=" " * 6) for choice in rows]
    if beaten := ranking.tried - len(ranking.stacks):
        others = counted(beaten, "other stack")
        lines += [Line(), Line(f"{others} can be built, with no plan that betters these.")]
    return lines


def ranking_json(ranking: Ranking) -> dict[str, object]:
    return {
        "complete": ranking.complete,
        "tried": ranking.tried,
        "warnings": list(ranking.lacking),
        "stacks": [
            {
                "cards": list(map(card_words, ranked.planned.mission.trip.ship.cards)),
                "dry": ranked.planned.mission.trip.ship.dry,
                "plans": [
                    choice_json(choice) | {"tanks": ranked.planned.itinerary(choice).tanks_bought}
                    for choice in ranked.choices
                ],
            }
            for ranked in ranking.stacks
        ],
    }
