"""What to do with an operation that no mission needs: research, sell, or take income."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import NamedTuple

from hfplan.engine.cards import patent
from hfplan.engine.core.cargo import Discard
from hfplan.engine.core.market import Boost, Sell, over_hand_limit, support_decks
from hfplan.engine.state import State
from hfplan.planning.advice import lacking, measure, stacks
from hfplan.planning.advice.estimates import Cache, Estimator
from hfplan.planning.advice.funds import ProductSale, best_product_sale, makes
from hfplan.planning.advice.points import years_left
from hfplan.planning.advice.purchases import Lot, lots_on_offer
from hfplan.planning.advice.rehearsal import Actions, after, count_operations, up_to_operation
from hfplan.planning.advice.screening import best_factory
from hfplan.planning.plans.income import income
from hfplan.planning.plans.replay import new_action
from hfplan.rulebook.seasons import event_follows, season_of
from hfplan.ship.card import Card

_STACKS_TRIED = 4
_EARNING_TO_TRADE = 7  # operations, for which it pays to make room in the hand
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
    longest_sale: int = 99  # in operations; a longer one would make the mission too late


def aim(state: State, cache: Cache) -> Aim:
    """Aim at the best factory that the cards held and the top cards allow, or else search."""
    lots = lots_on_offer(state)
    years = years_left(state)
    if years < measure.YEARS_FOR_ANY_FACTORY:
        return Aim(frozenset(), None, earning=0)
    best = best_factory(Estimator(state, cache), _STACKS_TRIED)
    least = best.value * measure.GAIN_FOR_RESEARCH if best else 0
    best = best_factory(Estimator(state, cache, lots), _STACKS_TRIED, least) or best
    if best and (best.value >= measure.Measure(years).worth_launching or lacking.needs_dirt(state)):
        departure, place = best.departure, state.place(best.venture.site)
        keep = frozenset(departure.launch.rocket.cards)
        lot = next(iter(departure.purchases.lots), None)
        earning, recall = departure.earning + best.delay, departure.launch.recall
        longest_sale = earning + years - best.years
        return Aim(keep, lot, best.value, earning, f"for {place}", recall, longest_sale)
    return _searching(state, lots)


def _searching(state: State, lots: Sequence[Lot]) -> Aim:
    """Keep the best cards for each part, and research where a part is missing or poor."""
    held, keep, missing, decks = lacking.pool(state), set[Card](), list[str](), list[str]()
    for deck in lacking.PARTS:
        if sets := lacking.working_sets(deck, held):
            keep |= min(sets, key=lambda cards: _drawback(deck, cards, keep))
            continue
        missing.append(deck)
        idle = [card for card in held if card.deck == deck != "thruster" and card.side == "white"]
        if card := min(idle, key=lambda card: len(support_decks(card)), default=None):
            keep.add(card)
            decks += [each for each in support_decks(card) if not lacking.fitting(card, each, held)]
        else:
            decks.append(deck)
    offered = [*held, *(lot.card for lot in lots)]
    needed = [deck for deck in missing if deck != "thruster"] or missing
    mending = {
        card for deck in needed for each in lacking.working_sets(deck, offered) for card in each
    }
    if lacking.needs_dirt(state):  # it is the hardest part to find, so it comes first
        rockets = [card for card in held if card.deck == "thruster"]
        working = [cards for card in rockets for cards in stacks.supported(card, held)]
        keep |= {*rockets, *min(working, key=len, default=())}
        if not working:
            missing.insert(0, "dirt rocket")
            decks.insert(0, "generator" if rockets else "thruster")
            mending = {
                c for card in rockets for each in stacks.supported(card, offered) for c in each
            }
    # The robonaut decides which sites are open, so with nothing missing its deck is turned.
    decks += ["robonaut", "thruster", "refinery", "generator"]

    def merit(lot: Lot) -> tuple[bool, int, int]:
        drawn = [lot.card.deck, *lot.bonus_decks]
        first = min((decks.index(deck) for deck in drawn if deck in decks), default=len(decks))
        return lot.card in mending, -first, len(drawn)

    lot = max(lots, key=merit, default=None)
    reason = _why_sought(lot, lot.card in mending, missing, decks) if lot else ""
    earning = max(measure.AQUA_FOR_A_LAUNCH - state.aqua(state.active), 0)
    return Aim(frozenset(keep), lot, earning=earning, reason=reason)


def _why_sought(lot: Lot, mends: bool, missing: Sequence[str], decks: Sequence[str]) -> str:
    """Name the part that this lot is for. `decks` are those wanted, the most wanted first."""
    if not missing:
        return "in search of better cards"
    own = lot.card.deck
    sought = next((deck for deck in decks if deck in (own, *lot.bonus_decks)), own)
    if sought != own and not mends:
        return f"for its bonus {sought}"
    part = own if own in missing and own != "thruster" else missing[0]
    return f"in search of a {part} that works"


def towards_a_factory(state: State) -> Step | None:
    """With the top cards unknown: auction the deck likeliest to mend what the cards lack."""
    lacks = [lack for lack in lacking.lacks(state) if lack.deck != "thruster"]
    if not lacks or years_left(state) <= measure.YEARS_FOR_A_FACTORY // 2:
        return None

    def mends(card: Card) -> int:
        """One card for two parts saves a whole search, so it counts for more than two."""
        return sum(card in lack.mending for lack in lacks) ** 2

    def promise(deck: str) -> float:
        cards = lacking.unseen(state, deck)
        own = any(lack.deck == deck and not lack.idle for lack in lacks)
        return sum(map(mends, cards)) / len(cards) + own if cards else 0

    deck = max(state.rules.decks(), key=promise)
    if not over_hand_limit(state, state.active):
        reason = "a factory is worth more than any mission open now"
        return Step((new_action(state, "research", lot=deck),), reason)
    hoped = max(lacking.unseen(state, deck), key=mends)
    hoping = state.with_player(replace(state.player, hand=(*state.player.hand, hoped)))
    if spare := _spare(state, _searching(hoping, ())):
        return Step((Sell(card=spare[0]),), f"to make room for a {deck}")
    return _making_room(state, state.aqua(state.active))


def _spare(state: State, target: Aim) -> list[Card]:
    """The hand cards that are not wanted, the least useful first."""
    wanted = set(map(patent, target.keep))
    spare = (card for card in state.player.hand if patent(card) not in wanted)
    return sorted(spare, key=lambda c: (bool(_products(state, [c])), _SOLD_FIRST.find(c.deck)))


def _drawback(deck: str, cards: Collection[Card], kept: Collection[Card]) -> tuple[float, str]:
    """A sort key: the mass to boost, plus a robonaut's ISRU or a thruster's consumption."""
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
    is_made = sale and state.holder(sale.card)
    if sale and is_made and count_operations(sale.actions) <= target.longest_sale:
        return selling(sale)
    recall = target.recall if not flying and after(state, target.recall) else ()
    step = _after_recall(after(state, recall) or state, target, reserve, kept)
    return step and Step((*recall, *step.actions), step.reason)


def _after_recall(state: State, target: Aim, reserve: int, kept: set[str]) -> Step | None:
    spare = _spare(state, target)
    lot, aqua = target.lot, state.aqua(state.active) - reserve
    if lot and lot.price <= aqua and (step := _research(state, target, lot, spare, aqua)):
        return step
    sale = best_product_sale(state, kept)
    sale = sale if sale and target.earning >= len(sale.actions) else None
    is_needed = len(spare) == 1 and (
        (sale and _products(state, spare)) or _takes_the_cut(state, target)
    )
    if spare and not is_needed:
        return Step((Sell(card=spare[0]),), "a spare card")
    if sale:
        return selling(sale)
    if trade := _trade(state, target, aqua):
        return Step((trade.action,), "to sell again, and to see the next card")
    if target.earning >= _EARNING_TO_TRADE and (step := _making_room(state, aqua)):
        return step
    return Step((action,), "") if (action := income(state)) else None


def _takes_the_cut(state: State, target: Aim) -> bool:
    """Whether a spare card should stay, to be lost to budget cuts in place of a good one (K2f)."""
    cuts = (y for y in (state.year, state.year + 1) if season_of(y) == "yellow")
    is_due = any(event_follows(year, state.rules.house) for year in cuts)
    return is_due and len(state.player.hand) > 1 and (target.earning > 2 or target.lot is not None)


def selling(sale: ProductSale) -> Step:
    return Step(up_to_operation(sale.actions), f"a product that sells for {sale.aqua}")


def _research(state: State, target: Aim, lot: Lot, spare: list[Card], aqua: int) -> Step | None:
    """Research the lot, or take a first step towards a hand small enough for that (I2a)."""
    if not over_hand_limit(state, state.active):
        return Step((lot.action,), target.reason)
    excess = len(state.player.hand) - state.rules.hand_limit
    if excess <= len(spare) and not target.earning:
        return Step((Discard(cards=tuple(spare[:excess])), lot.action), target.reason)
    return None if spare else _making_room(state, aqua)


def _making_room(state: State, aqua: int) -> Step | None:
    """Boost the lightest cards, if the hand is too large for research."""
    excess = len(state.player.hand) - state.rules.hand_limit
    if not over_hand_limit(state, state.active):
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
    has_factory = bool(state.owned(state.active, "factory"))
    quick = (lot for lot in lots if len(lot.bonus_decks) + 2 <= target.earning)
    return max(
        quick,
        key=lambda lot: (
            bool(_products(state, [lot.card])),
            has_factory and lot.card.deck == "thruster",  # a black thruster saves the most fuel
            len(lot.bonus_decks),
        ),
        default=None,
    )


def _products(state: State, cards: Sequence[Card]) -> list[Card]:
    factories = state.owned(state.active, "factory")
    return [product for site in factories for product in makes(state, site, cards)]


def _in_play(state: State) -> list[Card]:
    return [card for stack in state.stacks_of(state.active) for card in stack.cards]
