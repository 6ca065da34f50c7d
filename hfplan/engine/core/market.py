"""The operations on Earth: income, research, free market and boost (I1 to I4)."""

from collections.abc import Container
from typing import NamedTuple

from hfplan.engine.action import Kind, Operation, any_of, maybe, one, some
from hfplan.engine.cards import card_words, face, front
from hfplan.engine.core import decks, stacks
from hfplan.engine.core.losses import decommission
from hfplan.engine.core.presence import can
from hfplan.engine.draft import Draft, Impossible
from hfplan.engine.state import LEO, Stack, State
from hfplan.engine.words import CARD, PLAYER, STACK, StackName, read_number, read_player
from hfplan.files.errors import InputError
from hfplan.files.names import counted, fold, listed
from hfplan.rulebook.violation import Violation
from hfplan.ship.abilities import Effect
from hfplan.ship.card import GENERATORS, REACTORS, Card

HAND_PRICE = 3  # I3a


def pay_privilege(draft: Draft, effect: Effect, name: str) -> None:
    """Pay 1 Aqua to each player who has this privilege."""
    for player in draft.state.players:
        if can(draft.state, player, effect):
            draft.earn(player, 1)
            draft.note(f"{name}: 1 {draft.terms.money} to {player}.")


class Income(Operation):
    """Take 1 Aqua (I1)."""

    verb = "income"
    on_the_map = False

    def apply(self, draft: Draft) -> None:
        draft.earn(draft.me, 1)


class Bid(NamedTuple):
    aqua: int
    player: str | None = None  # None for the active player

    def __str__(self) -> str:
        return f"{self.player} {self.aqua}" if self.player else str(self.aqua)


def _read_bid(text: str, state: State) -> Bid:
    name, _, aqua = text.lower().removesuffix(" aqua").removesuffix(" wt").rpartition(" ")
    return Bid(read_number(aqua), read_player(name, state) if name else None)


def _read_lot(text: str, state: State) -> Card | str:
    deck = fold(text).removesuffix(" deck").replace(" ", "-")
    return deck if deck in state.rules.decks() else CARD.read(text, state)


BID = Kind("[PLAYER] N", _read_bid, choices=PLAYER.choices)
LOT = Kind(
    "CARD|DECK",
    _read_lot,
    lambda lot: lot if isinstance(lot, str) else card_words(lot),
    lambda state: (*state.rules.decks(), *CARD.choices(state)),
)


def top_card(draft: Draft, lot: Card | str, rule: str) -> Card:
    """The card that a lot stands for, as its deck shows it."""
    if isinstance(lot, Card):
        if lot.deck not in draft.rules.decks():
            raise Impossible(rule, f"{lot.name} is in none of this game's patent decks")
        return front(draft.rules.catalogue, lot)
    deck = draft.state.decks[lot]
    if not deck:
        raise Impossible(rule, f"The {lot} deck is empty")
    if deck[0] is None:
        raise InputError(f"the top of the {lot} deck is not known", mend="Name the card instead.")
    return deck[0]


def support_decks(card: Card) -> list[str]:
    """The decks from which a lot brings a bonus support (I2g)."""
    needed = frozenset().union(*card.needs)
    wanted = {
        "generator": needed & GENERATORS,
        "reactor": needed & REACTORS,
        "radiator": card.therms_needed,
    }
    return [deck for deck, need in wanted.items() if need]


def draw_supports(
    draft: Draft, player: str, lot: Card, named: tuple[Card, ...], declined: Container[str] = ()
) -> None:
    """Draw a lot's bonus supports (I2g), but none from the decks that are declined."""
    unused = list(named)
    for name in (name for name in support_decks(lot) if name not in declined):
        deck = draft.state.decks[name]
        card = next((card for card in unused if card.deck == name), None)
        if card:
            unused.remove(card)
        if card := card or (deck[0] if deck else None):
            decks.draw(draft, player, card, "I2g")
            draft.note(f"Bonus support: {card.name}.")
        elif deck:
            rule = draft.cite("I2a")
            left_out = f"are left out of the hand, though they count toward its limit ({rule})"
            draft.note(f'Bonus supports not named after "bonus" {left_out}.', "assumed")
    for card in unused:
        draft.refuse("I2g", f"{lot.name} does not bring {card.name} as a bonus support")
        decks.pick_up(draft, card)
        decks.put_in_hand(draft, player, card)


def over_hand_limit(state: State, player: str) -> Violation | None:
    held, limit = len(state.players[player].hand), state.rules.hand_limit
    if held <= limit or can(state, player, Effect.SKUNKWORKS):
        return None
    holder = "You hold" if player == state.active else f"{player} holds"
    shed = "Discard" if "discard" in state.rules.action_table else "Boost or sell"
    mend = f"{shed} {counted(held - limit, 'card')} first." if player == state.active else None
    return Violation("I2a", f"{holder} {held} cards, and a bidder may hold {limit} at most", mend)


class Research(Operation):
    """Auction the top card of a deck. With no bids given, you take it for nothing (I2)."""

    verb = "research"
    on_the_map = False
    aliases = ("auction",)
    lot: Card | str = one(LOT)
    bids: tuple[Bid, ...] = any_of(BID, "bid")
    winner: str | None = maybe(PLAYER, "winner")
    bonus: tuple[Card, ...] = any_of(CARD, "bonus")

    def is_auction(self, state: State) -> bool:
        return True

    def offer(self, draft: Draft) -> Card:
        return top_card(draft, self.lot, "I2")

    def apply(self, draft: Draft) -> None:
        card = self.offer(draft)
        bids = self._final_bids(draft)
        for player, aqua in bids.items():
            if bar := draft.rules.why_not_bid(draft.state, player, card):
                draft.violations.append(bar)
            if aqua > (held := draft.state.aqua(player)):
                message = f"A bid of {aqua} by {player} is over the {held} {draft.terms.money} held"
                draft.refuse("I2c", message)
        price = max(bids.values())
        winner = self._winner(draft, [player for player, aqua in bids.items() if aqua == price])
        draft.earn(winner, -min(price, draft.state.aqua(winner)))
        if winner != draft.me:  # I2d
            draft.earn(draft.me, price)
        decks.draw(draft, winner, card, "I2")
        draft.note(f"{card.name} goes to {winner} for {price} {draft.terms.money}.")
        draw_supports(draft, winner, card, self.bonus)

    def _final_bids(self, draft: Draft) -> dict[str, int]:
        """Each bidder's last bid. The initiator opens at 0 unless listed first (I2b)."""
        bids = {draft.me: 0}
        for bid in self.bids:
            player, top = bid.player or draft.me, max(bids.values())
            if bid.aqua < top:
                message = f"A bid of {bid.aqua} by {player} is below the {top} already bid"
                draft.refuse("I2b", message, "List the bids in the order made.")
            bids[player] = bid.aqua
        return bids

    def _winner(self, draft: Draft, tied: list[str]) -> str:
        """The winner of a tie: the Marketeer, the initiator, or the initiator's pick (I2e)."""
        marketeers = [player for player in tied if can(draft.state, player, Effect.MARKETEER)]
        entitled = marketeers or ([draft.me] if draft.me in tied else tied)
        if self.winner and self.winner not in entitled:
            draft.refuse("I2e", f"The card goes to {listed(entitled, 'or')}, not {self.winner}")
        if not self.winner and len(entitled) > 1:
            raise InputError(f"{listed(entitled)} are tied", mend='Add "winner" and your pick.')
        return self.winner or entitled[0]


class Sell(Operation):
    """Free market: sell a card from your hand, or a black-side card in LEO (I3)."""

    verb = "sell"
    on_the_map = False
    card: Card = one(CARD)

    def apply(self, draft: Draft) -> None:
        price = sell(draft, self.card)
        draft.earn(draft.me, price)
        draft.note(f"Sold for {price} {draft.terms.money}.")


def sell(draft: Draft, named: Card) -> int:
    """Give up a card, and return its price."""
    if not draft.rules.is_patent(draft.state, named):
        raise Impossible("I3", f"{named.name} is not a patent, and cannot be sold")
    stack = draft.state.holder(named)
    card = stack and stack.card(named)
    if not (stack and card and stack.owner == draft.me):
        decks.take_from_hand(draft, draft.me, named, "I3a")
        decks.put_under_deck(draft, named)
        return HAND_PRICE
    if card.side != "black":
        mend = f"Decommission it, then sell it from your hand for {HAND_PRICE}."
        draft.refuse("I3b", f"{card.name} is {card.side} side up, and only black sides sell", mend)
    elif card.spectral == "any":
        draft.refuse("I3b", f"{card.name} is of type ANY, which has no stock price")
    elif stack.at not in (LEO, draft.state.bank(draft.me).at):
        message = f"{card.name} is at {draft.state.place(stack.at)}, not {draft.terms.at_the_bank}"
        draft.refuse("I3b", message, "Bring it to LEO first.")
    decommission(draft, stack, [card], by_choice=True)
    return draft.rules.stock_price(draft.state, card.spectral or "")


class Boost(Operation):
    """Lift cards from your hand to LEO. A radiator is heavy unless you add "light" (I4)."""

    verb = "boost"
    cards: tuple[Card, ...] = some(CARD)
    target: StackName = one(STACK, "to", StackName(LEO))

    def destination(self, draft: Draft) -> Stack:
        return stacks.receiver(draft, self.target, LEO, "I4")

    def price(self, draft: Draft, target: Stack, mass: int) -> int:
        return mass

    def take(self, draft: Draft, named: Card) -> None:
        if not draft.rules.is_patent(draft.state, named):
            raise Impossible("I4", f"{named.name} is not a patent, and is never in a hand")
        decks.take_from_hand(draft, draft.me, named, "I4")
        card = face(draft.rules.catalogue, named, "white")
        if card is None:
            draft.refuse("I4a", f"{named.name} has no white side", "Produce it at a factory.")
        elif card != named:
            mend = f"Boost {card.name}, or produce this at a factory."
            draft.refuse("I4a", f"{named.name} is a {named.side} side", mend)

    def loads(self, draft: Draft) -> list[tuple[Stack, tuple[Card, ...]]]:
        """Each stack that the boost goes to, with its cards."""
        return [(self.destination(draft), self.cards)]

    def apply(self, draft: Draft) -> None:
        mass = price = 0
        for target, cards in self.loads(draft):
            stacks.require_consent(draft, target)
            for named in cards:
                self.take(draft, named)
                stacks.check_orientation(draft, named)
                stacks.add_cards(draft, target, [named])
            lifted = sum(card.mass for card in cards)
            mass, price = mass + lifted, price + self.price(draft, target, lifted)
        draft.pay(draft.me, price, "I4", f"Boosting mass {mass}")
        pay_privilege(draft, Effect.LAUNCH_FEES, "Launch Fees")
