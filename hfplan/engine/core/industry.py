"""Factories: industrialize, ET production and delivery (I7 to I9)."""

from collections.abc import Callable, Iterable
from itertools import product

from hfplan.engine.action import Operation, any_of, maybe, one, some
from hfplan.engine.cards import face, patent
from hfplan.engine.core import decks, losses, presence, stacks
from hfplan.engine.core.refuel import outlet
from hfplan.engine.draft import Draft, Impossible
from hfplan.engine.state import LEO, OUTPOST, Stack, State
from hfplan.engine.words import CARD, FACE, PLACE, STACK, StackName
from hfplan.files.errors import InputError
from hfplan.files.names import counted, listed
from hfplan.rulebook.revisions import Revision
from hfplan.rulebook.zones import ZONES, Zone, zones_from_earth
from hfplan.ship.abilities import Effect, amount, has
from hfplan.ship.card import Card
from hfplan.ship.supports import Chain, chains

LARGE_SITE = 7  # I9: from this size a delivery takes one tank more


def require_cube(draft: Draft, mend: str | None) -> None:
    if draft.rules.free_cubes(draft.state, draft.me) < 1:
        draft.refuse("I7f", f"All {draft.rules.cubes} of your cubes are in use", mend)


def chains_of_deck(state: State, space: str, deck: str) -> list[Chain]:
    return operational_chains(state, space, lambda card: card.deck == deck)


def operational_chains(state: State, space: str, fits: Callable[[Card], bool]) -> list[Chain]:
    """The active player's support chains for such cards, with cooling waived (I7g)."""
    found: list[Chain] = []
    for stack in state.stacks_of(state.active, space):
        cards = [
            c for c in presence.cards_with_abilities(state, stack) if not c.has(Effect.LIGHT_DUTY)
        ]
        dark = presence.is_dark(state, stack)
        for card in filter(fits, cards):
            found += chains(card, cards, dark=dark, spare_therms=None)
    return found


class Industrialize(losses.GlitchTrigger, Operation):
    """Build a factory on a claim from a robonaut, a refinery and their supports (I7)."""

    verb = "industrialize"
    aliases = ("industrialise",)
    site: str | None = maybe(PLACE)
    cards: tuple[Card, ...] = any_of(CARD, "with")
    glitch: int | None = maybe(FACE, "glitch")

    def place(self, state: State) -> str:
        ready = [
            site for site in presence.own_sites(state) if chains_of_deck(state, site, "refinery")
        ]
        return self.site or presence.infer_site(state, "I7", ready)

    def is_free(self, state: State) -> bool:
        return has(presence.abilities_at(state, self.place(state)), Effect.FREE_INDUSTRIALIZE)

    def perform(self, draft: Draft) -> list[Stack]:
        state = draft.state
        site = self.place(state)
        if not draft.board[site].is_site:
            raise Impossible("I7", f"A factory is built on a site, not at {state.place(site)}")
        if state.site(site).factory:
            draft.refuse("I7", f"{state.place(site)} already has a factory")
            return []
        presence.require_use(draft, site, "claim", "I7")
        may_abandon = "abandon" in draft.rules.action_table
        require_cube(draft, "Abandon a factory first." if may_abandon else None)
        spent = self._spent(draft, site)
        holders = [s for s in state.stacks_of(draft.me, site) if any(map(s.card, spent))]
        for stack in holders:
            losses.decommission(draft, stack, spent, by_choice=True)
        draft.change_site(
            site, factory=draft.me, claim=state.site(site).claim or draft.me, busted=False
        )
        draft.note(f"A factory on {state.place(site)}, from {listed(c.name for c in spent)}.")
        draft.rules.factory_built(draft, site, spent)
        return holders

    def other_cost(self, draft: Draft, site: str) -> list[Chain]:
        """Support chains of which one must be spent too, if a scenario asks for that."""
        return []

    def _spent(self, draft: Draft, site: str) -> tuple[Card, ...]:
        """The fewest cards that build the factory and include the cards named."""
        found = {deck: chains_of_deck(draft.state, site, deck) for deck in ("robonaut", "refinery")}
        for deck in (deck for deck in found if not found[deck]):
            message = f"You have no operational {deck} at {draft.state.place(site)}"
            draft.refuse("I7", message, _what_it_needs(draft.state, site, deck))
        named = set(map(patent, self.cards))
        others = [chain.cards for chain in self.other_cost(draft, site)] or [()]
        options = [
            tuple(dict.fromkeys((*_used_up(robonaut, refinery, draft.board[site].zone), *other)))
            for robonaut, refinery in product(*found.values())
            for other in others
            if named <= set(map(patent, (*robonaut.cards, *refinery.cards, *other)))
        ]
        if not options and all(found.values()):
            draft.refuse("I7", f"No robonaut and refinery there use {listed(map(str, self.cards))}")
        return fewest(options)


def _what_it_needs(state: State, site: str, deck: str) -> str:
    edition = state.rules.edition
    if not edition.has_supports:
        return "Bring one."
    cards = [card for stack in state.stacks_of(state.active, site) for card in stack.cards]
    barred = [card.name for card in cards if card.has(Effect.LIGHT_DUTY)]
    if barred and any(card.deck == deck for card in cards):
        why = f"{listed(barred)} cannot serve in industrializing ({edition.cite('J2e')})."
        return f"{why} Bring another generator."
    return "It needs its supports in its stack, but no radiator."


def fewest(options: Iterable[tuple[Card, ...]]) -> tuple[Card, ...]:
    """The smallest of these sets of cards. If none is within all the others, ask the player."""
    sets = {frozenset(cards): cards for cards in options}
    least = [cards for key, cards in sets.items() if not any(other < key for other in sets)]
    if len(least) > 1:
        choices = "; or ".join(listed(card.name for card in cards) for cards in least[:4])
        raise InputError(f"this could use {choices}", mend='Name the cards after "with".')
    return least[0] if least else ()


def _used_up(robonaut: Chain, refinery: Chain, zone: str) -> tuple[Card, ...]:
    zones: tuple[str, ...] = ZONES
    limits = (a.where for a in refinery.card.abilities if a.effect is Effect.ARCOLOGY and a.where)
    spared = any(zones.index(zone) <= zones.index(limit) for limit in limits)
    return refinery.cards if spared else (*robonaut.cards, *refinery.cards)


def grant_powersat(draft: Draft, site: str, spent: tuple[Card, ...]) -> None:
    """Give Powersat for a factory built with the Power Girdle or the Ionosat."""
    space, abilities = draft.board[site], [a for card in spent for a in card.abilities]
    if "atmospheric" in space.tags:
        earned = has(abilities, Effect.IONOSAT)
    else:
        earned = 0 < amount(abilities, Effect.POWER_GIRDLE) <= space.size
    if earned and presence.POWERSAT not in draft.state.player.abilities:
        draft.change_player(draft.me, abilities=(*draft.state.player.abilities, presence.POWERSAT))
        draft.note("You gain Powersat for good.")


class Produce(Operation):
    """ET production: a hand card enters play black side up, in an outpost at a factory (I8)."""

    verb = "produce"
    cards: tuple[Card, ...] = some(CARD)
    site: str | None = maybe(PLACE, "at")
    target: StackName | None = maybe(STACK, "to")

    def capacity(self, state: State, site: str) -> int:
        return 1

    def fits(self, state: State, card: Card, site: str) -> bool:
        return card.spectral in ("any", state.board[site].spectral)

    def place(self, state: State) -> str:
        usable = [site for site in state.sites if state.rules.may_use(state, site, "factory")]
        fitting = [site for site in usable if self.fits(state, self.cards[0], site)]
        return self.site or presence.infer_place(
            state, fitting or usable[:1], "I8", "You have no factory"
        )

    def apply(self, draft: Draft) -> None:
        site = self.place(draft.state)
        presence.require_use(draft, site, "factory", "I8")
        if len(self.cards) > (most := self.capacity(draft.state, site)):
            draft.refuse("I8", f"One ET production makes {most}, not {len(self.cards)} cards")
        target = outlet(draft, self.target, site, draft.rules.outlets(draft.state, site), "I8")
        for named in self.cards:
            card = face(draft.rules.catalogue, named, "black")
            if card is None:
                raise Impossible("I8b", f"{named.name} has no black side")
            decks.take_from_hand(draft, draft.me, card, "I8")
            if draft.board[site].is_site and not self.fits(draft.state, card, site):
                there = f"{draft.state.place(site)} is type {draft.board[site].spectral}"
                draft.refuse("I8a", f"{card.name} is type {card.spectral}, and {there}")
            stacks.check_orientation(draft, card)
            stacks.add_cards(draft, target, [card])
            draft.note(f"{card} is in {target}.")
        if target.glitched and target.role != OUTPOST:  # it is a transfer from an outpost (G1h)
            losses.roll_for_glitch(draft, [target], None)


def delivery_price(zone: Zone, size: int) -> int:
    """The tanks that a delivery from such a site takes (I9)."""
    return 2 * zones_from_earth(zone) + (size >= LARGE_SITE)


class Deliver(losses.GlitchTrigger, Operation):
    """Send a black-side card from a factory to LEO, for water in its stack (I9).

    The living rules deliver a white side too.
    """

    verb = "deliver"
    card: Card = one(CARD)
    glitch: int | None = maybe(FACE, "glitch")

    def destination(self, draft: Draft) -> Stack:
        return draft.state.stacks[draft.me, LEO]

    def perform(self, draft: Draft) -> list[Stack]:
        stack, card = stacks.find_own_card(draft, self.card, "I9")
        space = draft.board[stack.at]
        white = draft.rules.revised(Revision.WHITE_SIDES_DELIVERED)
        sides = ("white", "black") if white else ("black",)
        if card.side not in sides:
            draft.refuse("I9", f"{card.name} is not {listed(sides, 'or')} side up")
        presence.require_consent(draft, stack.at, "I9", "a delivery")
        price = delivery_price(space.zone, space.size)
        if stack.water < price:
            cost = f"Delivery from {space.name} takes {counted(price, 'water tank')}"
            message = f"{cost}, and {stack} holds {stack.water}"
            draft.refuse("I9", message, "Refuel into that stack first.")
        stacks.take_tanks(draft, stack, min(price, stack.water), "water", "I9")
        paid = draft.current(stack)
        stacks.remove_cards(draft, stack, [card])
        stacks.warn_of_waste(draft, paid)
        stacks.add_cards(draft, self.destination(draft), [card])
        return [stack]
