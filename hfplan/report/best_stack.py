"""The ranking of the stacks that a hand can build."""

from hfplan.engine.cards import card_words
from hfplan.files.names import counted, listed
from hfplan.planning.advice.best_stack import Ranking
from hfplan.planning.missions.front import Option
from hfplan.report.mission import option_json, rough_percent
from hfplan.report.prose import Line

MOST_ROWS = 4  # of one stack


def _rows(options: list[Option]) -> list[Option]:
    """The rows for a stack's preferred plan, and its cheapest, fastest and safest."""
    if len(options) <= MOST_ROWS:
        return options
    bests = [min(options, key=lambda each: each.figures.costs[field]) for field in range(3)]
    return [each for each in options if any(each is best for best in (options[0], *bests))]


def _tanks_bought(option: Option) -> int:
    refills = (step.refill for step in option.plan.steps if step.refill)
    return sum(refill.tanks for refill in refills if refill.method == "aqua")


def _plan_words(option: Option) -> str:
    price = f"{option.aqua} {option.plan.trip.situation.edition.terms.money}"
    words = f"{price}, {counted(option.turns, 'year')}, odds {rough_percent(option.odds)}"
    buys = [f"load {counted(tanks, 'tank')}"] if (tanks := _tanks_bought(option)) else []
    buys += [f"buy off {counted(option.bought, 'roll')}"] if option.bought else []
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
        ship = ranked.mission.trip.ship
        title = f"{listed(map(str, ship.cards))}: dry mass {ship.dry}"
        lines += [Line(), Line(title, lead=f"{number:>2}. ", style="bold")]
        rows = _rows(ranked.options)
        lines += [Line(_plan_words(option), lead=" " * 6) for option in rows]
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
                "cards": list(map(card_words, ranked.mission.trip.ship.cards)),
                "dry": ranked.mission.trip.ship.dry,
                "plans": [
                    option_json(option) | {"tanks": _tanks_bought(option)}
                    for option in ranked.options
                ],
            }
            for ranked in ranking.stacks
        ],
    }
