"""Core actions as Bernals and colonists change them, and the ascent from a dirtside (2A7, 2B3)."""

from dataclasses import dataclass

from hfplan.engine.action import Operation, any_of
from hfplan.engine.core import cargo, fuel, industry, market, presence, stacks
from hfplan.engine.draft import Draft, Impossible
from hfplan.engine.modules._shared import bernals
from hfplan.engine.modules._shared.bernals import BERNAL
from hfplan.engine.modules.module_2 import colonists
from hfplan.engine.state import LEO, Stack, State
from hfplan.engine.words import CARD, StackName
from hfplan.ship.abilities import Effect
from hfplan.ship.card import Card


@dataclass(frozen=True, kw_only=True)
class Boost(market.Boost):
    """Lift cards to LEO, or at twice the price to a stack at your Home Bernal (I4, 2B3e)."""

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
        others = (player for player in state.players if player != draft.me)
        taxed = any(presence.can(state, each, Effect.OPPONENTS_BOOST_DOUBLE) for each in others)
        return mass * (1 if direct or target.at == LEO else 2) * (2 if taxed else 1)


@dataclass(frozen=True, kw_only=True)
class Produce(industry.Produce):
    """ET production, one more card for each engineer. A robot may need a colonist "retiring"."""

    retiring: tuple[Card, ...] = any_of(CARD, "retiring")

    def capacity(self, state: State, site: str) -> int:
        """2C1d."""
        return 1 + len(colonists.specialists(state, "engineer", colonists.workplaces(state, site)))

    def fits(self, state: State, card: Card, site: str) -> bool:
        return super().fits(state, card, site) or any(
            ability.effect is Effect.PRODUCES_ANYWHERE and ability.where == card.spectral
            for space in colonists.workplaces(state, site)
            for ability in presence.abilities_at(state, space)
        )

    def apply(self, draft: Draft) -> None:
        super().apply(draft)
        if self.retiring or any(card.deck == colonists.COLONIST for card in self.cards):
            draft.note(colonists.ROBOTS, "unconfirmed")
            colonists.retire_surplus(draft, self.retiring, "2C2")
            for card in self.cards:
                if card.deck == colonists.COLONIST and not draft.state.holder(card):
                    mend = "Anchor or promote a Bernal, or retire another colonist."
                    draft.refuse("2Ca", f"Your colonist limit has no room for {card.name}", mend)


@dataclass(frozen=True, kw_only=True)
class Dirt(fuel.Dirt):
    """Load dirt at a site, or at an anchored Bernal from its dirtside (G1c, 2A7d)."""

    def check_supply(self, draft: Draft, craft: Stack) -> None:
        state = draft.state
        docked = any(
            s.at == craft.at and bernals.may_use(state, s) for s in bernals.anchored(state)
        )
        below = bernals.dirtsides(state, craft.at) if docked else []
        if not any(presence.may_use(state, site, "factory") for site in below):
            super().check_supply(draft, craft)


@dataclass(frozen=True, kw_only=True)
class Ascend(cargo.FarTransfer, Operation):
    """Send cards and tanks up from a dirtside to your Bernal, as your operation (2A7f)."""

    verb = "ascend"
    usual_target = StackName(BERNAL)

    def destination(self, draft: Draft, source: Stack, name: StackName) -> Stack:
        above = [stack.at for stack in bernals.above(draft.state, source.at, draft.me)]
        if not above:
            place = draft.state.place(source.at)
            raise Impossible("2A7f", f"{place} is not a dirtside of a Bernal of yours")
        presence.require_use(draft, source.at, "factory", "2A7f")
        draft.note("The dirtside ascent, which may be a later addition (2A7f).", "unconfirmed")
        named = [stack.at for stack in stacks.named_stacks(draft.state, name) if stack.at in above]
        return stacks.receiver(draft, name, (named or above)[0], "2A7f", but=source)
