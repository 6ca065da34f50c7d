"""Income, research, free market and boost (H1 to H4)."""

from dataclasses import replace

from hfplan.engine.action import any_of, flag, maybe
from hfplan.engine.cards import front
from hfplan.engine.core import decks, losses, market, presence, stacks
from hfplan.engine.draft import Draft, Impossible
from hfplan.engine.editions._older import actions, notices
from hfplan.engine.editions._older.base import faction, older
from hfplan.engine.editions.colonization import bernals, colonists, government
from hfplan.engine.editions.colonization.bernals import ERSATZ
from hfplan.engine.modules._shared.bernals import BERNAL
from hfplan.engine.movement import belt_modifier, endangered, worst
from hfplan.engine.state import LEO, OUTPOST, Stack
from hfplan.engine.words import CARD, FACE, NUMBER, PLAYER, StackName
from hfplan.files.errors import InputError
from hfplan.files.names import listed
from hfplan.ship.abilities import Effect
from hfplan.ship.card import Card
from hfplan.ship.factions import FACTIONS

INCOME = 2
HAND_PRICE = 4
ERSATZ_PRICE = 10  # Q4
BOOST_THRUST = 3  # Q2


class Income(market.Income):
    """Take 2 WT: under Egalitarianism, "from" a richest player (H1, K4)."""

    payer: str | None = maybe(PLAYER, "from")

    def apply(self, draft: Draft) -> None:
        state, in_force = draft.state, government.in_force(draft.state)
        wt = INCOME
        if in_force == government.EGALITARIANISM:
            payer = self._richest(draft)
            wt = min(wt, state.aqua(payer))
            draft.earn(payer, -wt)
            draft.note(f"{wt} WT from {payer}.")
        elif self.payer:
            draft.refuse("Op.Income", "Income comes from a player only under Egalitarianism")
        elif in_force == government.LIBERTARIAN:
            wt = len(state.owned(draft.me, "factory"))
        draft.earn(draft.me, wt)

    def _richest(self, draft: Draft) -> str:
        state = draft.state
        most = max(map(state.aqua, state.players))
        richest = [name for name in state.players if state.aqua(name) == most]
        if self.payer and self.payer not in richest:
            message = f"Income comes from {listed(richest, 'or')}, with {most} WT"
            draft.refuse(government.EGALITARIANISM.rule, message)
        rivals = [name for name in richest if name != draft.me] or richest
        if not self.payer and rivals[1:]:
            raise InputError(f"{listed(rivals)} are equally rich", mend='Name one after "from".')
        return self.payer or rivals[0]


class Research(market.Research):
    """Auction the top card of a deck. With no bids given, you take it for nothing (H2)."""


class Sell(market.Sell):
    """Free market: sell a hand card, or a black card in LEO or at a promoted Bernal (H3, Q9)."""

    fee: int | None = maybe(NUMBER, "fee")

    def apply(self, draft: Draft) -> None:
        stack = draft.state.holder(self.card)
        card = stack.card(self.card) if stack and stack.owner == draft.me else None
        if not draft.rules.is_patent(draft.state, self.card):
            raise Impossible("Op.Market", f"{self.card.name} cannot be sold")
        government.refuse_if_nuclear(draft, card or front(draft.rules.catalogue, self.card), "sold")
        landlord = self._market(draft, stack, card) if stack and card else None
        price = HAND_PRICE
        if stack and card:
            price = draft.rules.stock_price(draft.state, card.spectral or "")
            notices.rests_on(draft, "exploitation")
            losses.decommission(draft, stack, [card], by_choice=True)
        else:
            decks.take_from_hand(draft, draft.me, self.card, "Op.Market")
        if not landlord:
            if card:
                decks.pick_up(draft, card)
            decks.put_under_deck(draft, self.card)
        draft.earn(draft.me, price)
        draft.note(f"Sold for {price} WT.")
        self._pay_fee(draft, landlord)

    def _market(self, draft: Draft, stack: Stack, card: Card) -> str | None:
        """Check a sale from a stack. Returns the rival at whose Bernal it is made, if any."""
        state = draft.state
        if card.side != "black":
            draft.refuse("Op.Market", f"{card.name} is not black side up, and in no hand")
        elif card.spectral not in older(state).tracks:
            draft.refuse("Op.Market", f"{card.name} is type {card.spectral}, which has no value")
        if stack.at == LEO:
            return None
        ports = bernals.promoted_at(state, stack.at) if bernals.dirtsides(state, stack.at) else []
        if not ports:
            where = "LEO, or at a promoted Bernal with a dirtside"
            draft.refuse("Op.Market", f"{card.name} sells in {where}, not {state.place(stack.at)}")
        return ports[0].owner if ports and ports[0].owner != draft.me else None

    def _pay_fee(self, draft: Draft, landlord: str | None) -> None:
        if landlord and self.fee is None:
            draft.refuse("Q9", f"The Bernal is {landlord}'s, who names a fee", 'Add "fee N".')
        elif landlord and self.fee:
            draft.pay(draft.me, self.fee, "Q9", "The fee")
            draft.earn(landlord, self.fee)
        elif self.fee:
            draft.refuse("Q9", "A fee is paid only at a rival's Bernal")


class Boost(actions.Boost):
    """Lift crew and white cards to LEO, "sending" others to your Bernal in its home orbit (H4)."""

    cards: tuple[Card, ...] = any_of(CARD)
    sent: tuple[Card, ...] = any_of(CARD, "sending")
    ersatz: bool = flag("ersatz")
    die: int | None = maybe(FACE, "roll")

    def take(self, draft: Draft, named: Card) -> None:
        government.refuse_if_nuclear(draft, named, "boosted")
        colonists.check_limit(draft, named)
        if named.deck != BERNAL:
            super().take(draft, named)
            return
        own = (card for stack in draft.state.stacks_of(draft.me) for card in stack.cards)
        if draft.state.holder(named) or any(card.deck == BERNAL for card in own):
            raise Impossible("Op.Boost", f"{named.name} is not in your hand")
        if named.side != "white":
            draft.refuse("Op.Boost", f"{named.name} is not a white side")
        table = bernals.printed_on(draft.state, named)
        if table and table.faction and table.faction != faction(draft.state, draft.me):
            draft.refuse("Op.Boost", f"{named.name} belongs to {FACTIONS[table.faction]}")

    def apply(self, draft: Draft) -> None:
        if not (self.cards or self.sent or self.ersatz):
            raise Impossible("Op.Boost", "A boost lifts at least one card, or starts an ersatz")
        if self.target.name == BERNAL:
            everything = (*self.cards, *self.sent)
            replace(self, cards=(), sent=everything, target=StackName(LEO)).apply(draft)
            return
        if self.ersatz:
            _start_ersatz(draft)
        actions.Boost.apply(replace(self, cards=(*self.cards, *self.sent)), draft)
        if self.sent:
            self._send(draft)
        elif self.die:
            draft.refuse("Op.Boost", "Only cards sent beyond the belt roll a die")

    def _send(self, draft: Draft) -> None:
        state, home = draft.state, _home(draft)
        bernal = bernals.at_home(state, draft.me)
        bernal = bernal or stacks.receiver(draft, StackName(BERNAL), home, "Op.Boost")
        for card in self.sent:
            if holder := draft.state.holder(card):
                stacks.remove_cards(draft, holder, [card])
        stacks.add_cards(draft, bernal, self.sent)
        if draft.board[home].shelters:  # it lies inside the belt
            return
        modifier = belt_modifier(BOOST_THRUST, state.season)
        working = presence.working(draft.state, draft.current(bernal))
        exposed = [c for c in self.sent if not (c.has(Effect.RADIATION_PROOF) and c in working)]
        if self.die is None:
            draft.assume(1 - worst(endangered(exposed, modifier)), "the belt")
        else:
            lost = [card for card in exposed if (card.rad_hard or 0) < self.die + modifier]
            losses.decommission(draft, bernal, lost, by_choice=False)


def _home(draft: Draft) -> str:
    if home := bernals.home_orbit(draft.state, draft.me):
        return home
    raise Impossible("Bernal", "Only a faction has a home orbit", 'Name yours with "crew".')


def _start_ersatz(draft: Draft) -> None:
    state, home = draft.state, _home(draft)
    if any(map(bernals.is_bernal, state.stacks_at(home))):
        raise Impossible("Bernal", f"There is already a Bernal at {state.place(home)}")
    away = (draft.me, BERNAL) in state.stacks
    name = stacks.free_name(state, draft.me, OUTPOST) if away else BERNAL
    draft.pay(draft.me, ERSATZ_PRICE, "Bernal", "An ersatz Bernal")
    draft.put(Stack(draft.me, name, home, marks=frozenset({ERSATZ})))
    draft.note(f"An ersatz Bernal at {state.place(home)}{f', as {name}' if away else ''}.")
