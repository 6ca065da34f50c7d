"""Site refuel, industrialize, ET production and digital swap (H5, H7, H8, N1)."""

from hfplan.engine.action import Operation, flag, maybe, one, some
from hfplan.engine.cards import face
from hfplan.engine.core import cargo, decks, fuel, industry, losses, refuel, stacks
from hfplan.engine.draft import Draft, Impossible
from hfplan.engine.editions._older import actions
from hfplan.engine.editions.colonization import bernals
from hfplan.engine.modules._shared.bernals import BERNAL
from hfplan.engine.modules.module_1 import cubes
from hfplan.engine.modules.module_1.cubes import FREIGHTER
from hfplan.engine.state import ROCKET, Stack, State
from hfplan.engine.words import CARD, StackName, choice
from hfplan.ship.card import Card, Grade

LUNAR_PLAYERS = 5
_WAYS = ("isru", "factory", "dirt", "isotope")


class Refuel(actions.Refuel):
    """Make water by ISRU, or fill up at a factory or with dirt. "tanks" takes fewer (H5)."""

    method: str | None = maybe(choice(*_WAYS, what="way to refuel called"), "by")

    def perform(self, draft: Draft) -> list[Stack]:
        site = self.place(draft.state)
        if self.uses_factory(draft, site):
            craft = self._craft(draft, draft.rules.outlets(draft.state, site), site)
            if self._takes_isotope(draft, craft):  # S2
                return self._load(draft, craft, min(1, stacks.room_for_fuel(craft)), "isotope")
            return self._load(draft, craft, stacks.room_for_fuel(craft), "water")
        if self.method == "dirt" or (not self.method and self._burns_only_dirt(draft.state, site)):
            craft = self._craft(draft, {site}, site)
            if not draft.board[site].is_site or "dirt" not in _grades(draft.state, craft):
                draft.refuse("Op.Refuel", "Dirt is for a working dirt thruster on a site")
            return self._load(draft, craft, stacks.room_for_fuel(craft), "dirt")
        tanks = self.taken(draft, refuel.extract(draft, site)[0])
        return [self._store(draft, site, {site}, tanks)]

    def _takes_isotope(self, draft: Draft, craft: Stack) -> bool:
        """Whether this refuel gives isotope. A GW thruster aboard may be only cargo."""
        thrusters = stacks.as_ship(draft.state, craft).thrusters
        grades = {card.triangle.grade for card in thrusters if card.triangle}
        if self.method != "isotope":
            return grades == {"isotope"} or craft.grade == "isotope"
        if "isotope" not in grades:
            draft.refuse("Op.Refuel", f"{stacks.title_of(craft)} has no GW or TW thruster")
        return True

    def _burns_only_dirt(self, state: State, site: str) -> bool:
        named = stacks.named_stacks(state, self.target or stacks.THE_ROCKET)
        return any(craft.at == site and _grades(state, craft) == {"dirt"} for craft in named)

    def _craft(self, draft: Draft, places: set[str], site: str) -> Stack:
        there = {stack.name for stack in draft.state.stacks_of(draft.me) if stack.at in places}
        usual = BERNAL if BERNAL in there and ROCKET not in there else ROCKET
        craft = fuel.own_craft(draft, self.target or StackName(usual))
        if craft.at not in places:
            message = f"{stacks.title_of(craft)} is not at {draft.state.place(site)}"
            raise Impossible("Op.Refuel", f"{message}, or at your promoted Bernal beside it")
        return craft

    def _load(self, draft: Draft, craft: Stack, most: int, grade: Grade) -> list[Stack]:
        stacks.add_fuel(draft, craft, self.taken(draft, most, grade), grade)
        return [craft]


def _grades(state: State, craft: Stack) -> set[Grade]:
    triangles = (chain.card.triangle for chain in fuel.thruster_chains(state, craft))
    return {triangle.grade for triangle in triangles if triangle}


class Industrialize(actions.Industrialize):
    """Build a factory on your claim, or a "mobile" one there or at your Bernal (H7, P6)."""

    mobile: bool = flag("mobile")

    def place(self, state: State) -> str:
        bernal = state.stacks.get((state.active, BERNAL))
        if self.mobile and bernal and industry.chains_of_deck(state, bernal.at, "refinery"):
            return self.site or bernal.at
        return super().place(state)

    def perform(self, draft: Draft) -> list[Stack]:
        space = self.place(draft.state)
        if not may_hold_a_factory(draft.state, space):
            draft.refuse("Z.Lunar", f"Luna takes a factory only with {LUNAR_PLAYERS} players")
        return self._build_mobile(draft, space) if self.mobile else super().perform(draft)

    def _build_mobile(self, draft: Draft, space: str) -> list[Stack]:
        state, bernal = draft.state, draft.state.stacks.get((draft.me, BERNAL))
        freighter = cubes.promoted_freighter(state, draft.me)
        if freighter is None:
            raise Impossible("Mobile", "You have no promoted freighter", "Promote yours first.")
        berthed = bernal and bernal.at == space and bernals.is_home_or_dirtside(state, bernal)
        if not berthed and state.site(space).claim != draft.me:
            where = "on your claim, or at your Bernal in home or dirtside orbit"
            draft.refuse("Mobile", f"A mobile factory is built {where}")
        if draft.rules.free_cubes(state, draft.me) < 1:
            draft.refuse("Game.Pieces", f"All {draft.rules.cubes} of your cubes are in use")
        spent, holders = self._spent(draft, space), list(state.stacks_of(draft.me, space))
        for stack in holders:
            losses.decommission(draft, stack, spent, by_choice=True)
        cubes.place_cube(draft, freighter, space)
        return holders


def may_hold_a_factory(state: State, space: str) -> bool:
    return state.board[space].body != "Luna" or len(state.players) == LUNAR_PLAYERS


class Produce(industry.Produce):
    """ET production: a hand card enters play black at a factory of its type, or its Bernal (H8)."""


class Print(Operation):
    """Digital swap: a black card of your freighter's type, "for" cargo at least as heavy (N1)."""

    verb = "print"
    card: Card = one(CARD)
    stock: tuple[Card, ...] = some(CARD, "for")

    def apply(self, draft: Draft) -> None:
        rule, stack = "Op.Swap", stacks.find_stack(draft, StackName(FREIGHTER))
        freighter, card = cubes.freighter_in(stack), face(draft.rules.catalogue, self.card, "black")
        if freighter is None:
            raise Impossible(rule, "A freighter with no card has no type to print")
        if card is None:
            raise Impossible(rule, f"{self.card.name} has no black side")
        stock, _ = cargo.contents(draft, stack, self.stock, rule)
        for each in stock:
            if each == freighter or cubes.is_cube(each) or draft.rules.is_human(draft.state, each):
                raise Impossible(rule, "The freighter, a cube or a human cannot be used up")
        if "any" not in (types := (card.spectral, freighter.spectral)) and len(set(types)) > 1:
            draft.refuse(rule, f"{card.name} is type {types[0]}, and the freighter {types[1]}")
        if (mass := sum(each.mass for each in stock)) < card.mass:
            draft.refuse(rule, f"{card.name} has mass {card.mass}, and only {mass} is used up")
        decks.take_from_hand(draft, draft.me, card, rule)
        stacks.add_cards(draft, stack, [card])
        losses.decommission(draft, stack, stock, by_choice=True)
