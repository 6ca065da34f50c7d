"""Free actions on the fuel strip: loading tanks and dirt, and internal tankage (G1b, G1c, G2)."""

from dataclasses import replace

from hfplan.engine.action import Action, maybe, one, some
from hfplan.engine.core import losses, stacks
from hfplan.engine.core.cargo import contents
from hfplan.engine.core.presence import (
    can,
    cards_with_abilities,
    has_consent,
    is_dark,
    is_lent,
    usable_cards,
    why_not_working,
)
from hfplan.engine.core.stacks import THE_ROCKET, find_stack, title_of
from hfplan.engine.draft import Draft, Impossible
from hfplan.engine.state import LEO, Stack, State
from hfplan.engine.words import CARD, FACE, NUMBER, STACK, TANKS, Amount, StackName, ask_consent
from hfplan.files.names import counted
from hfplan.ship.abilities import Effect
from hfplan.ship.card import Card, Grade
from hfplan.ship.supports import Chain, chains

MOONCABLE_TANKS = 7


def fuelled_craft(draft: Draft, name: StackName) -> Stack:
    craft = stacks.find_craft(draft, name)
    if not stacks.holds_fuel(draft, craft):
        raise Impossible("F3", f"{title_of(craft)} has no fuel strip")
    return craft


def own_craft(draft: Draft, name: StackName) -> Stack:
    craft = fuelled_craft(draft, name)
    if craft.owner != draft.me:
        raise Impossible("N3c", f"{title_of(craft)} is {craft.owner}'s")
    return craft


def thruster_chains(state: State, craft: Stack, spare_therms: int | None = 0) -> list[Chain]:
    """Each way to activate one of a spacecraft's thrusters at rest (H2)."""
    cards, dark = cards_with_abilities(state, craft), is_dark(state, craft)
    thrusters = stacks.as_ship(state, craft).thrusters
    if state.rules.edition.frugal_thrusters_need_fuel and craft.grade != "isotope":  # H2a
        thrusters = tuple(c for c in thrusters if c.triangle and c.triangle.grade != "isotope")
    return [
        c for card in thrusters for c in chains(card, cards, dark=dark, spare_therms=spare_therms)
    ]


class Fuel(losses.GlitchTrigger):
    """Load tanks as fuel: from the rocket's own cargo, or else a stack on its space (G1b, G2a).

    With no grade named they are water, or isotope where water would be useless or spoil the fuel.
    """

    verb = "fuel"
    tanks: Amount = one(TANKS)
    source: StackName | None = maybe(STACK, "from")
    craft: StackName = one(STACK, "to", THE_ROCKET)
    glitch: int | None = maybe(FACE, "glitch")

    def is_trigger(self, draft: Draft) -> bool:
        return losses.tanks_trigger(draft)

    def perform(self, draft: Draft) -> list[Stack]:
        craft = fuelled_craft(draft, self.craft)
        number, grade = self.tanks.number, self.grade(craft)
        source = find_stack(draft, self.source) if self.source else self._fullest(draft, craft)
        if self.tanks.unit == "fuel" and grade == "isotope" and source.isotope < number:
            held = counted(source.isotope, "isotope tank")
            message = f"{title_of(craft)} runs on isotope, and {source} holds {held}, not {number}"
            mend = f'To load water all the same, write "fuel {number} water".'
            raise Impossible("G1b", message, mend)
        for stack in {source.owner: source, craft.owner: craft}.values():
            stacks.require_consent(draft, stack)
        if source == craft:  # G2a
            number = stacks.available(draft, craft, number, grade, "G2a")
            mixed = stacks.mixed(craft, grade) if number else craft.grade
            stacks.convert_tanks(draft, replace(craft, grade=mixed), -number, grade)
            stacks.warn_of_useless_fuel(draft, craft)
            return []
        if source.at != craft.at:
            draft.refuse("G1b", f"{title_of(source)} is not on the same space as {craft}")
        movers = stacks.take_tanks(draft, source, number, grade, "G1b")
        stacks.add_fuel(draft, craft, number, grade)
        stacks.mark_travelled(draft, craft, movers)
        if self.is_trigger(draft):
            losses.spread_glitch(draft, source, craft)
        return [craft, source]

    def grade(self, craft: Stack) -> Grade:
        needs_isotope = craft.grade == "isotope" or stacks.burns_only_isotope(craft)
        isotope = needs_isotope if self.tanks.unit == "fuel" else self.tanks.unit == "isotope"
        return "isotope" if isotope else "water"

    def _fullest(self, draft: Draft, craft: Stack) -> Stack:
        number, unit = self.tanks.number, self.grade(craft)
        if getattr(craft, unit) >= number:
            return craft
        beside = [*draft.state.stacks_of(draft.me, craft.at), craft]
        return max(beside, key=lambda stack: (getattr(stack, unit), stack != craft))


class Drain(Action):
    """Turn loaded fuel into tanks carried as cargo: all of it, unless you say (G2b)."""

    verb = "drain"
    tanks: int | None = maybe(NUMBER)
    craft: StackName = one(STACK, "from", THE_ROCKET)

    def apply(self, draft: Draft) -> None:
        craft = own_craft(draft, self.craft)
        tanks = craft.fuel_tanks if self.tanks is None else self.tanks
        if craft.grade == "dirt":
            draft.refuse("G2b", "Dirt cannot be made into tanks")
        elif tanks > craft.fuel_tanks:
            message = f"The fuel makes {counted(craft.fuel_tanks, 'whole tank')}, not {tanks}"
            draft.refuse("G2b", message, "The dry chit cannot pass the wet one.")
        stacks.convert_tanks(
            draft, craft, tanks, "isotope" if craft.grade == "isotope" else "water"
        )


class Grind(Action):
    """Phileas Fogg: decommission cards into dirt fuel (G2c)."""

    verb = "grind"
    cards: tuple[Card, ...] = some(CARD)
    craft: StackName = one(STACK, "from", THE_ROCKET)

    def apply(self, draft: Draft) -> None:
        craft = own_craft(draft, self.craft)
        cards, _ = contents(draft, craft, self.cards, "G2c")
        for card in cards:
            if card.deck == "bernal":
                draft.refuse("G2c", f"{card.name} is a Bernal, and cannot be ground up")
        draft.put(replace(craft, wet=None))  # the wet chit stays where it is
        losses.decommission_by_choice(draft, craft, cards)
        left = draft.current(craft)
        grade = "dirt" if left.dry < craft.dry or draft.rules.uncorrected else craft.grade
        draft.put(replace(left, wet=craft.wet_mass, grade=grade))
        stacks.warn_of_useless_fuel(draft, craft)


def _dirt_thrusters(draft: Draft, craft: Stack, rule: str) -> list[Card]:
    thrusters = (chain.card for chain in thruster_chains(draft.state, craft))
    found = list(filter(_burns_dirt, thrusters))
    if not found:
        mend = why_not_working(draft.state, craft.at, _burns_dirt)
        draft.refuse(rule, f"{title_of(craft)} has no operational dirt thruster", mend)
    return found


def _burns_dirt(card: Card) -> bool:
    return card.triangle is not None and card.triangle.grade == "dirt"


def _only_crew(thrusters: list[Card]) -> bool:
    return {card.deck for card in thrusters} == {"crew"}


class Dirt(losses.GlitchTrigger):
    """Load dirt at a site: as much as is allowed, unless you say (G1c)."""

    verb = "dirt"
    tanks: int | None = maybe(NUMBER)
    craft: StackName = one(STACK, "to", THE_ROCKET)
    glitch: int | None = maybe(FACE, "glitch")

    def is_trigger(self, draft: Draft) -> bool:
        return losses.tanks_trigger(draft)

    def check_supply(self, draft: Draft, craft: Stack) -> None:
        state, place = draft.state, draft.state.place(craft.at)
        diggers = (card for _, card in usable_cards(state, craft.at) if card.isru is not None)
        if not draft.board[craft.at].is_site:
            draft.refuse("G1c", f"Dirt is loaded on a site, and {craft} is at {place}")
        elif not (has_consent(state, craft.at) or any(diggers)):
            owner = state.site(craft.at).factory
            message = f"You have no factory and no operational ISRU card at {place}"
            draft.refuse("G1c", message, owner and ask_consent(owner, "factory"))

    def perform(self, draft: Draft) -> list[Stack]:
        craft = own_craft(draft, self.craft)
        self.check_supply(draft, craft)
        tanks = stacks.room_for_fuel(craft) if self.tanks is None else self.tanks
        if _only_crew(_dirt_thrusters(draft, craft, "G1c")):
            draft.once("crew dirt", "G1c", "A crew's thruster takes dirt once a turn")
            if self.tanks and self.tanks > 1:
                draft.refuse("G1c", f"A crew's thruster takes 1 tank of dirt, not {self.tanks}")
            tanks = min(tanks, 1) if self.tanks is None else self.tanks
        stacks.add_fuel(draft, craft, tanks, "dirt")
        return [craft]


class Mooncable(Action):
    """Load dirt in LEO or a home orbit, by the Mooncable privilege."""

    verb = "mooncable"
    tanks: int | None = maybe(NUMBER)
    craft: StackName = one(STACK, "to", THE_ROCKET)

    def apply(self, draft: Draft) -> None:
        state, rule = draft.state, "Gl. Mooncable"
        if not (can(state, draft.me, Effect.MOONCABLE) or is_lent(state, "mooncable")):
            draft.refuse(rule, "You do not have the Mooncable privilege now")
        draft.once("mooncable", rule, "The Mooncable is used once a turn")
        craft = fuelled_craft(draft, self.craft)
        stacks.require_consent(draft, craft)
        if craft.at != LEO and not draft.board[craft.at].is_home_orbit:
            message = f"The Mooncable serves LEO and home orbits, not {state.place(craft.at)}"
            draft.refuse(rule, message)
        most = 1 if _only_crew(_dirt_thrusters(draft, craft, rule)) else MOONCABLE_TANKS
        stacks.ration_dirt(draft, craft, 1)
        tanks = min(most, stacks.room_for_fuel(craft)) if self.tanks is None else self.tanks
        if tanks > most:
            draft.refuse(rule, f"The Mooncable gives {counted(most, 'tank')} here, not {tanks}")
        stacks.add_fuel(draft, craft, tanks, "dirt")
