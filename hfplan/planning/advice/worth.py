"""What a card on auction is worth to the active player, from what they can see."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import median_low

from hfplan.engine.cards import front, why_not_operational
from hfplan.engine.core.market import HAND_PRICE, support_decks
from hfplan.engine.state import State
from hfplan.planning.advice import lacking, measure
from hfplan.planning.advice.estimates import Cache, Estimator
from hfplan.planning.advice.full_plans import AdvisedMission
from hfplan.planning.advice.ranking import best_mission
from hfplan.planning.advice.screening import Progress, factory_sites
from hfplan.ship.card import Card

_FORGONE_INCOME = 1  # a sale takes an operation (I1, I3)


@dataclass(frozen=True)
class Bonus:
    """The bonus support from one deck (I2g)."""

    deck: str
    possible: tuple[Card, ...]  # the top card if it is known, or else each that is unseen
    fitting: tuple[Card, ...]

    @property
    def odds(self) -> float:
        return len(self.fitting) / len(self.possible)


@dataclass(frozen=True)
class Worth:
    card: Card
    before: AdvisedMission | None  # the best mission without it
    after: AdvisedMission | None  # with it, and with `assumed`
    assumed: tuple[Card, ...]  # fitting bonus supports, where the hand has none for it
    odds: float  # of getting such supports
    sites_opened: tuple[str, ...]  # for a factory
    needs: str | None  # why it would not work with the cards held
    fills: tuple[str, ...]  # the parts of a factory mission that it would play and no card does
    bonuses: tuple[Bonus, ...]
    resale: int  # the Aqua that it and its bonus supports bring in, less the incomes forgone
    bid: int  # the most that is worth bidding


def worth(
    state: State, cards: Sequence[Card], cache: Cache, progress: Progress | None = None
) -> list[Worth]:
    """One for each card, the highest bid first."""
    before, open_sites = _prospects(state, cache)
    found = []
    for done, card in enumerate(cards):
        if progress:
            progress(done + 1, len(cards) + 1)
        found.append(_worth(state, front(state.rules.catalogue, card), before, open_sites, cache))
    return sorted(found, key=lambda each: (-each.bid, -_value(each.after)))


def _prospects(state: State, cache: Cache) -> tuple[AdvisedMission | None, set[str]]:
    """The best mission, and the sites on which a factory could be built."""
    return best_mission(state, cache), factory_sites(Estimator(state, cache))


def _worth(
    state: State, card: Card, before: AdvisedMission | None, open_sites: set[str], cache: Cache
) -> Worth:
    held = lacking.pool(state)
    bonuses = tuple(filter(None, (_bonus(state, card, deck) for deck in support_decks(card))))
    needs = why_not_operational(card, [card, *held])
    lacked = [bonus for bonus in bonuses if needs and not lacking.fitting(card, bonus.deck, held)]
    assumed = tuple(_typical(bonus.fitting) for bonus in lacked if bonus.fitting)
    odds = 1.0
    for bonus in lacked:
        odds *= bonus.odds
    hand = (*state.player.hand, card, *assumed)
    gained = state.with_player(replace(state.player, hand=hand))
    after, sites = _prospects(gained, cache)
    missing = {lack.deck for lack in lacking.lacks(gained)}
    fills = tuple(lack.deck for lack in lacking.lacks(state) if lack.deck not in missing)
    resale = (1 + len(bonuses)) * (HAND_PRICE - _FORGONE_INCOME)
    saved = odds * _years_saved(card, before, after, bool(fills and missing))
    bid = min(resale + round(saved * _FORGONE_INCOME), state.aqua(state.active))
    opened = tuple(sorted(sites - open_sites))
    return Worth(card, before, after, assumed, odds, opened, needs, fills, bonuses, resale, bid)


def _years_saved(
    card: Card, before: AdvisedMission | None, after: AdvisedMission | None, is_a_start: bool
) -> float:
    """No more than it would take to find another card as good. One only sold saves none."""
    if after is None or not after.uses(card):
        return measure.YEARS_TO_FIND_A_CARD / 2 if is_a_start else 0
    if before is None:
        return measure.YEARS_TO_FIND_A_CARD
    saved = after.cost_in_years * (after.value / before.value - 1)
    return min(max(saved, 0), measure.YEARS_TO_FIND_A_CARD)


def _bonus(state: State, card: Card, deck: str) -> Bonus | None:
    order = state.decks.get(deck, (None,))
    if not order:
        return None
    possible = [order[0]] if order[0] else lacking.unseen(state, deck)
    fitting = lacking.fitting(card, deck, possible, lacking.pool(state))
    return Bonus(deck, tuple(possible), fitting) if possible else None


def _typical(supports: Sequence[Card]) -> Card:
    mass = median_low(card.mass for card in supports)
    return next(card for card in supports if card.mass == mass)


def _value(mission: AdvisedMission | None) -> float:
    return mission.value if mission else 0
