"""Times `advise` and `worth` for seeded hands of 3 to 6 cards.

python benchmarks/advice.py [HANDS] [--show]
"""

import sys
import time
from random import Random
from statistics import median, quantiles

from hfplan.api.advice import advise, position, worth
from hfplan.engine.core.market import support_decks
from hfplan.engine.state import State
from hfplan.planning.advice.lacking import unseen
from hfplan.report.answers import to_text


def dealt(rng: Random) -> State:
    """A hand as auctions make one: thrusters, robonauts and refineries, with bonus supports."""
    empty = position(None)
    size, hand = rng.randint(3, 6), list[str]()
    decks = rng.sample(["thruster", "robonaut", "refinery"], 3) * 2
    while len(hand) < size:
        card = rng.choice([card for card in unseen(empty, decks.pop(0)) if card.id not in hand])
        hand.append(card.id)
        if card.deck in ("thruster", "robonaut", "refinery"):
            held = {empty.rules.catalogue[each].deck for each in hand}
            decks[:0] = [deck for deck in support_decks(card) if deck not in held]
    crew = rng.choice(list(empty.rules.catalogue.deck("crew")))
    return position(None, cards=[*hand, crew.id], aqua=rng.randint(2, 14), year=rng.randint(3, 30))


def main(hands: int, show: bool) -> None:
    seconds: dict[str, list[float]] = {"advise": [], "worth": []}
    factories = 0
    for seed in range(hands):
        state = dealt(rng := Random(seed))
        lot = rng.choice(unseen(state, rng.choice(state.rules.decks())))
        start = time.process_time()
        advice = advise(state)
        middle = time.process_time()
        seconds["advise"].append(middle - start)
        factories += any(mission.venture.industrializes for mission in advice.missions)
        if show:
            print(
                f"\nSeed {seed}, {middle - start:.1f} s", to_text(state), to_text(advice), sep="\n"
            )
        if seed % 4 == 0:
            appraisal = worth([lot.id], state)
            seconds["worth"].append(time.process_time() - middle)
            if show:
                print(to_text(appraisal))
    print(f"{factories} of {hands} hands can build a factory.")
    for name, times in seconds.items():
        ninety_fifth = quantiles(times, n=20, method="inclusive")[-1]
        figures = (
            f"median {median(times):.2f} s, 95th {ninety_fifth:.2f} s, worst {max(times):.2f} s"
        )
        print(f"{name}, {len(times)} hands: {figures}")


if __name__ == "__main__":
    numbers = [int(word) for word in sys.argv[1:] if word.isdigit()]
    main(numbers[0] if numbers else 100, "--show" in sys.argv)
