"""The free actions that Colonization adds or changes (D1), and withdrawing a colony (Z)."""

from hfplan.engine.action import Action, maybe, one
from hfplan.engine.core import cargo, decks, fuel, stacks
from hfplan.engine.draft import Draft, Impossible
from hfplan.engine.editions._older import actions, colonies
from hfplan.engine.editions.colonization import bernals
from hfplan.engine.state import LEO, Stack, State
from hfplan.engine.words import NUMBER, PLACE, STACK, StackName
from hfplan.ship.card import Card


def _at_home_bernal(state: State, craft: Stack) -> bool:
    bernal = bernals.at_home(state, state.active)
    return bernal is not None and bernal.at == craft.at


class Fuel(actions.Fuel):
    """Buy tanks in LEO or at your Bernal in home orbit, or load them from a stack (D1)."""

    def perform(self, draft: Draft) -> list[Stack]:
        craft = fuel.fuelled_craft(draft, self.craft)
        bought = not self.source and self.grade(craft) == "water" and craft.owner == draft.me
        if not (bought and _at_home_bernal(draft.state, craft)):
            return super().perform(draft)
        draft.pay(draft.me, self.tanks.number, "Stack.Fuel", "The fuel")
        stacks.add_fuel(draft, craft, self.tanks.number, "water")
        return [craft]


class Liquidate(Action):
    """Turn fuel into WT, in LEO or at your Bernal in home orbit: all, unless you say (D1)."""

    verb = "liquidate"
    tanks: int | None = maybe(NUMBER)
    craft: StackName = one(STACK, "from", stacks.THE_ROCKET)

    def apply(self, draft: Draft) -> None:
        craft, rule = fuel.own_craft(draft, self.craft), "D1.Liquidate"
        if craft.at != LEO and not _at_home_bernal(draft.state, craft):
            place = draft.state.place(craft.at)
            draft.refuse(rule, f"Fuel is sold in LEO or at your Bernal in home orbit, not {place}")
        if craft.grade == "dirt":
            draft.refuse(rule, "Dirt is not water, and makes no WT")
        tanks = craft.fuel_tanks if self.tanks is None else self.tanks
        stacks.take_tanks(draft, craft, tanks, "fuel", rule)
        draft.earn(draft.me, tanks)


class Jettison(actions.Jettison):
    """Dump fuel, or decommission cards: a human only in LEO, or at your factory to settle (D1)."""

    def give_up(self, draft: Draft, stack: Stack, cards: list[Card]) -> None:
        state, pieces = draft.state, draft.state.site(stack.at)
        humans = [card for card in cards if draft.rules.is_human(state, card)]
        super().give_up(draft, stack, cards)
        if not humans or stack.at == LEO:
            return
        if pieces.factory != draft.me:
            message = f"{humans[0].name} can be decommissioned only in LEO or at your factory"
            draft.refuse("Stack.Decommission", message)
            return
        for human in humans:
            colonies.found(draft, stack.at, human)


class Discard(cargo.Discard):
    """Put hand cards under their decks (D1)."""

    on_the_map = False

    def apply(self, draft: Draft) -> None:
        for card in self.cards:
            if not decks.in_hand(draft.state, draft.me, card):
                raise Impossible("D1.Discard", f"{card.name} is not a patent in your hand")
        super().apply(draft)


class Withdraw(Action):
    """Take back a colony cube. Your crew leaves your hand for its site (Z)."""

    verb = "withdraw"
    site: str = one(PLACE)
    target: StackName = one(STACK, "to", stacks.AN_OUTPOST)

    def apply(self, draft: Draft) -> None:
        state, crew, rule = draft.state, draft.state.player.crew, "Stack.Colony"
        if state.site(self.site).colony != draft.me:
            raise Impossible(rule, f"You have no colony on {state.place(self.site)}")
        if crew is None or state.holder(crew):
            raise Impossible(rule, "Your crew is not in your hand")
        colonies.remove(draft, self.site)
        target = stacks.receiver(draft, StackName(self.target.name), self.site, rule)
        stacks.add_cards(draft, target, [crew])
