"""Core actions as Bernals and colonists change them, and two that the living rules add."""

from dataclasses import replace

from hfplan.engine.action import Action, Operation, any_of, maybe, one
from hfplan.engine.cards import front
from hfplan.engine.core import cargo, fuel, industry, market, presence, stacks
from hfplan.engine.draft import Draft, Impossible
from hfplan.engine.modules._shared import bernals
from hfplan.engine.modules._shared.bernals import BERNAL
from hfplan.engine.modules._shared.hooks import hooks, owned_cards
from hfplan.engine.modules.module_2 import colonists
from hfplan.engine.state import LEO, Stack, State
from hfplan.engine.words import CARD, STACK, Amount, StackName, choice
from hfplan.rulebook.revisions import Revision
from hfplan.ship.abilities import Effect
from hfplan.ship.card import Card


class Boost(market.Boost):
    """Lift cards to LEO, or at twice the price to a stack at your Home Bernal (I4, 2B3e).

    In the living rules one boost may lift some to LEO while "sending" others home.
    """

    sent: tuple[Card, ...] = any_of(CARD, "sending")

    def loads(self, draft: Draft) -> list[tuple[Stack, tuple[Card, ...]]]:
        if not self.sent:
            return super().loads(draft)
        if not (home := bernals.home(draft.state, draft.me)):
            raise Impossible("2B3e", "You have no Home Bernal", 'Leave out "sending".')
        if not draft.rules.revised(Revision.SPLIT_BOOST):
            message = "One boost goes all to LEO or all to the Home Bernal"
            draft.refuse("2B3e", message, "Only the living rules split it.")
        return [*super().loads(draft), (home, self.sent)]

    def destination(self, draft: Draft) -> Stack:
        home = bernals.home(draft.state, draft.me)
        named = stacks.named_stacks(draft.state, StackName(self.target.name))
        if home and not any(stack.at == LEO for stack in named):
            return next((s for s in named if s.at == home.at), None) or super().destination(draft)
        return super().destination(draft)

    def price(self, draft: Draft, target: Stack, mass: int) -> int:
        state = draft.state
        direct = any(
            ability.effect is Effect.DIRECT_BOOST and ability.where in (None, target.at)
            for ability in draft.rules.abilities(state, draft.me)
        )
        direct = direct or _shares_elevator(state, target.at)
        others = (player for player in state.players if player != draft.me)
        taxed = any(presence.can(state, each, Effect.OPPONENTS_BOOST_DOUBLE) for each in others)
        return mass * (1 if direct or target.at == LEO else 2) * (2 if taxed else 1)


def _shares_elevator(state: State, space: str) -> bool:
    """Whether Earth's elevator stands here, and its card's owner lets the player use it (2B4i)."""
    if not (
        state.rules.revised(Revision.ELEVATOR_BOOSTS_SHARED)
        and hooks(state).elevator_to_earth(state, space)
    ):
        return False
    return any(
        ability.effect is Effect.DIRECT_BOOST and ability.where == space
        for player in state.players
        if state.granted(player, "factory")
        for card in owned_cards(state, player, BERNAL)
        for ability in front(state.rules.catalogue, card).abilities
    )


class Deliver(industry.Deliver):
    """Send a card from a factory to LEO or to your Home Bernal, for water in its stack (I9)."""

    target: StackName | None = maybe(STACK, "to")

    def destination(self, draft: Draft) -> Stack:
        leo, bank = super().destination(draft), draft.state.bank(draft.me)
        if not self.target:
            return bank if draft.rules.revised(Revision.DELIVERY_TO_THE_BANK) else leo
        named = stacks.named_stacks(draft.state, self.target)
        if not {leo, bank} & set(named):
            raise Impossible("I9", "A delivery arrives in your LEO stack or at your Home Bernal")
        return leo if leo in named else bank


class Return(Action):
    """Choose where your crew returns when it is decommissioned, from now on (2B3a)."""

    verb = "return"
    on_the_map = False
    stack: str = one(choice(LEO, BERNAL, what="place to return to called"), "to")

    def apply(self, draft: Draft) -> None:
        part = draft.state.part(colonists.Colonization)
        players = part.return_to_leo - {draft.me} | ({draft.me} if self.stack == LEO else set())
        draft.put_part(replace(part, return_to_leo=players))


class Produce(industry.Produce):
    """ET production, one more card for each engineer. A robot may need a colonist "retiring"."""

    retiring: tuple[Card, ...] = any_of(CARD, "retiring")

    def capacity(self, state: State, site: str) -> int:
        """One card, and one more for each engineer (2C1d)."""
        return 1 + len(colonists.specialists(state, "engineer", colonists.workplaces(state, site)))

    def fits(self, state: State, card: Card, site: str) -> bool:
        return super().fits(state, card, site) or any(
            ability.effect is Effect.PRODUCES_ANYWHERE and ability.where == card.spectral
            for space in colonists.workplaces(state, site)
            for ability in presence.abilities_at(state, space)
        )

    def apply(self, draft: Draft) -> None:
        site = self.place(draft.state)
        super().apply(draft)
        made = draft.state.holder(self.cards[0])
        beside = made and made.at != site and made.at in draft.rules.outlets(draft.start, site)
        if (
            made
            and beside
            and made.role != BERNAL
            and not draft.rules.revised(Revision.PRODUCTS_BESIDE_THE_BERNAL)
        ):
            message = "A dirtside's product goes up only to the Bernal's own stack"
            draft.refuse("2A7e", message, 'Write "to bernal", and transfer it from there.')
        if self.retiring or any(card.deck == colonists.COLONIST for card in self.cards):
            colonists.retire_surplus(draft, self.retiring, "2C2b")
            for card in self.cards:
                if card.deck == colonists.COLONIST and not draft.state.holder(card):
                    mend = "Anchor or promote a Bernal, or retire another colonist."
                    draft.refuse("2Ca", f"Your colonist limit has no room for {card.name}", mend)


class Dirt(fuel.Dirt):
    """Load dirt at a site, or at an anchored Bernal from its dirtside (G1c, 2A7d)."""

    def check_supply(self, draft: Draft, craft: Stack) -> None:
        state = draft.state
        docked = any(
            s.at == craft.at and state.granted(s.owner, "factory") for s in bernals.anchored(state)
        )
        below = bernals.dirtsides(state, craft.at) if docked else []
        if not any(presence.has_consent(state, site) for site in below):
            super().check_supply(draft, craft)


class Ascend(cargo.FarTransfer, Operation):
    """Send cards up from a dirtside to your Bernal: an operation of the living rules (2A7f)."""

    verb = "ascend"
    usual_target = StackName(BERNAL)

    def perform(self, draft: Draft) -> list[Stack]:
        if not draft.rules.revised(Revision.ASCENT):
            mend = "Fly it up, or play by the living rules."
            draft.refuse("2A7f", "The 2021 print has no ascent from a dirtside", mend)
            return super().perform(draft)
        if any(isinstance(item, Amount) for item in self.items):
            mend = 'Refuel "to bernal" instead.'
            draft.refuse("2A7f", "An ascent takes cards, and no tanks", mend)
        if "all" not in self.items:
            return super().perform(draft)
        source = self.ends(draft)[0]
        cards = replace(self, items=source.cards, source=StackName(source.name, source.owner))
        return cards.perform(draft)

    def destination(self, draft: Draft, source: Stack, name: StackName) -> Stack:
        above = [stack.at for stack in bernals.above(draft.state, source.at, draft.me)]
        if not above:
            place = draft.state.place(source.at)
            raise Impossible("2A7f", f"{place} is not a dirtside of a Bernal of yours")
        presence.require_use(draft, source.at, "factory", "2A7f")
        named = [stack.at for stack in stacks.named_stacks(draft.state, name) if stack.at in above]
        return stacks.receiver(draft, name, (named or above)[0], "2A7f", but=source)
