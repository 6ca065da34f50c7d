"""What to do with an operation that no mission needs: research, sell, or take income."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from hfplan.engine.cards import patent
from hfplan.engine.core.cargo import Discard
from hfplan.engine.core.market import Boost, Sell, over_hand_limit
from hfplan.engine.state import State
from hfplan.planning.advice import lacking, measure
from hfplan.planning.advice.estimates import Cache, Estimator
from hfplan.planning.advice.funds import ProductSale, best_product_sale, income, makes
from hfplan.planning.advice.purchases import Lot, lots_on_offer
from hfplan.planning.advice.rehearsal import Actions, after, up_to_operation
from hfplan.planning.advice.screening import best_factory
from hfplan.ship.card import Card

_STACKS_TRIED = 5
_SOLD_FIRST = "radiator reactor thruster generator refinery robonaut"


class Step(NamedTuple):
    """Actions for this turn, and the reason for them in a few words."""

    actions: Actions
    reason: str


class Aim(NamedTuple):
    """The next factory's cards: those to keep, and the one to research now, if any."""

    keep: frozenset[Card]  # as they will fly
    lot: Lot | None
    value: float = 0  # of its mission; 0 if the cards for one are not in sight
    earning: int = 99  # operations that it has time for before the launch
    reason: str = ""
    recall: Actions = ()  # these take back to the hand what an old rocket has left


def aim(state: State, cache: Cache) -> Aim:
    """The best factory mission from the cards held and the top cards, or else a deck to turn."""
    lots = lots_on_offer(state)
    estimator = Estimator(state, cache, lots)
    best = best_factory(estimator, _STACKS_TRIED)
    if best and (best.value >= measure.worth_launching(estimator.years_left) or not lots):
        departure, place = best.departure, state.place(best.venture.site)
        keep = frozenset(departure.launch.rocket.cards)
        lot = next(iter(departure.purchases.lots), None)
        earning, recall = departure.earning + best.delay, departure.launch.recall
        return Aim(keep, lot, best.value, earning, f"for {place}", recall)
    return _searching(state, lots)


def _searching(state: State, lots: Sequence[Lot]) -> Aim:
    """Keep the best cards for each part, and research where a part is missing or poor."""
    held, keep, missing = lacking.pool(state), set[Card](), []
    offered = [*held, *(lot.card for lot in lots)]
    for deck in lacking.PARTS:
        if sets := lacking.working_sets(deck, held):
            keep |= min(sets, key=lambda cards: _drawback(deck, cards, keep))
        else:
            missing.append(deck)
    mending = (
        card for deck in missing for each in lacking.working_sets(deck, offered) for card in each
    )
    wanted = set(mending)
    # The robonaut decides which sites are open, so with nothing missing its deck is turned.
    decks = [*missing, "robonaut", "thruster"]
    lots = [lot for lot in lots if lot.card.deck in decks or lot.card in wanted]
    lot = min(
        lots,
        key=lambda lot: (lot.card not in wanted, [*decks, lot.card.deck].index(lot.card.deck)),
        default=None,
    )
    reason = f"in search of a {missing[0]} that works" if missing else "in search of better cards"
    return Aim(frozenset(keep), lot, reason=reason)


def _drawback(deck: str, cards: Collection[Card], kept: Collection[Card]) -> tuple[float, str]:
    """Mass to boost, with a robonaut's ISRU and a thruster's fuel consumption counted as mass."""
    mass = sum(card.mass for card in cards if card not in kept)
    ratings = [card.isru or 0 for card in cards if card.deck == deck == "robonaut"]
    thirsts = [float(c.triangle.consumption) for c in cards if c.triangle and deck == "thruster"]
    return mass + sum(ratings) + min(thirsts, default=0), str(sorted(map(str, cards)))


def spare_operation(
    state: State, target: Aim, reserve: int = 0, flying: Collection[Card] = ()
) -> Step | None:
    """`reserve` is Aqua that must stay in the Bank, and `flying` the cards on a mission."""
    kept = {patent(card) for card in (*target.keep, *flying) if card in _in_play(state)}
    sale = best_product_sale(state, kept)
    if sale and state.holder(sale.card):  # it is made already
        return _selling(sale)
    recall = target.recall if not flying and after(state, target.recall) else ()
    step = _after_recall(after(state, recall) or state, target, reserve, kept)
    return step and Step((*recall, *step.actions), step.reason)


def _after_recall(state: State, target: Aim, reserve: int, kept: set[str]) -> Step | None:
    wanted = set(map(patent, target.keep))
    spare = [card for card in state.player.hand if patent(card) not in wanted]
    spare.sort(key=lambda card: (bool(_products(state, [card])), _SOLD_FIRST.find(card.deck)))
    lot, aqua = target.lot, state.aqua(state.active) - reserve
    if lot and lot.price <= aqua and (step := _research(state, target, lot, spare, aqua)):
        return step
    sale = best_product_sale(state, kept)
    sale = sale if sale and target.earning >= len(sale.actions) else None
    if spare and not (sale and len(spare) == 1 and _products(state, spare)):
        return Step((Sell(card=spare[0]),), "a spare card")
    if sale:
        return _selling(sale)
    if trade := _trade(state, target, aqua):
        return Step((trade.action,), "to sell again, and to see the next card")
    return Step((action,), "") if (action := income(state)) else None


def _selling(sale: ProductSale) -> Step:
    return Step(up_to_operation(sale.actions), f"a product that sells for {sale.aqua}")


def _research(state: State, target: Aim, lot: Lot, spare: list[Card], aqua: int) -> Step | None:
    """Or the first step towards a hand small enough for it (I2a)."""
    if not over_hand_limit(state, state.active):
        return Step((lot.action,), target.reason)
    excess = len(state.player.hand) - state.rules.hand_limit
    if excess <= len(spare) and not target.earning:
        return Step((Discard(cards=tuple(spare[:excess])), lot.action), target.reason)
    if spare:
        return None
    lightest = sorted(state.player.hand, key=lambda card: card.mass)[:excess]
    boost = Boost(cards=tuple(lightest))
    if sum(card.mass for card in lightest) <= aqua and after(state, [boost]):
        return Step((boost,), "to make room in the hand")
    return None


def _trade(state: State, target: Aim, aqua: int) -> Lot | None:
    """A lot that costs less than its cards sell for, if there is time to sell them all."""
    if over_hand_limit(state, state.active):
        return None
    lots = (lot for lot in lots_on_offer(state) if lot.price <= aqua)
    quick = (lot for lot in lots if len(lot.bonus_decks) + 2 <= target.earning)
    return max(
        quick,
        key=lambda lot: (bool(_products(state, [lot.card])), len(lot.bonus_decks)),
        default=None,
    )


def _products(state: State, cards: Sequence[Card]) -> list[Card]:
    factories = state.owned(state.active, "factory")
    return [product for site in factories for product in makes(state, site, cards)]


def _in_play(state: State) -> list[Card]:
    return [card for stack in state.stacks_of(state.active) for card in stack.cards]
