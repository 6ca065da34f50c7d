"""Site refuel (I5): by ISRU, at a factory, or with an air-eater."""

from collections.abc import Iterator
from fractions import Fraction

from hfplan.engine import isru
from hfplan.engine.action import Operation, maybe, one
from hfplan.engine.cards import patent
from hfplan.engine.core import losses, presence, stacks
from hfplan.engine.core.fuel import own_craft, thruster_chains
from hfplan.engine.core.moving import activation_mark
from hfplan.engine.core.stacks import AN_OUTPOST, THE_ROCKET, title_of
from hfplan.engine.draft import Draft, Impossible
from hfplan.engine.move import Die
from hfplan.engine.state import ROCKET, Stack, State
from hfplan.engine.words import DIE, FACE, PLACE, STACK, StackName, choice
from hfplan.files.names import counted
from hfplan.rulebook.revisions import Revision
from hfplan.rulebook.violation import Violation
from hfplan.ship.abilities import Effect, has
from hfplan.ship.card import Card


def hydration_for(state: State, site: str) -> int:
    """A site's hydration for the active player, whose scoop may be on it or adjacent to it."""
    space = state.board[site]
    near = {site, *isru.adjacent(state.board, site)} if "aerostat" in space.tags else ()
    return isru.hydration(space, [a for at in near for a in presence.abilities_at(state, at)])


def best_isru(state: State, site: str) -> tuple[int, Stack, Card] | None:
    """The lowest ISRU rating that the active player has for a site, with its stack and card."""
    ratings = [
        (isru.isru_rating(card, state.board[site], presence.abilities_at(state, at)), stack, card)
        for at in sorted(state.rules.refuel_outlets(state, site, by_isru=True), key=site.__ne__)
        for stack, card in presence.usable_cards(state, at)
        if card.isru is not None
    ]
    return min(ratings, key=lambda rated: rated[0], default=None)


def too_dry(state: State, site: str, rating: int, rule: str) -> Iterator[Violation]:
    if rating > (water := hydration_for(state, site)):
        message = f"ISRU {rating} is higher than hydration {water} at {state.place(site)}"
        yield Violation(rule, message, f"Bring a card of ISRU {water} or less.")


def _dharma(state: State, space: str) -> int:
    """The factor for Dharma Refuel: 2 where the crew has a glory chit, and otherwise 1."""
    carriers = {chit.carrier for chit in state.glory.values()}
    anyone = state.rules.revised(Revision.DHARMA_FOR_ANY_HUMAN)
    humans = (c for _, c in presence.own_humans(state, space) if anyone or c.deck == "crew")
    glorious = any(patent(card) in carriers for card in humans)
    return 2 if glorious and presence.can(state, state.active, Effect.DHARMA_REFUEL) else 1


def multiplier(state: State, site: str) -> int:
    scavenging = has(presence.abilities_at(state, site), Effect.DOUBLE_REFUEL)
    return _dharma(state, site) * (2 if scavenging else 1)


class Refuel(losses.GlitchTrigger, Operation):
    """Make water on a site. It fuels the rocket there, unless you send the tanks "to" a stack."""

    verb = "refuel"
    grade: str | None = None  # Module 1 makes this a slot, straight after the verb
    site: str | None = maybe(PLACE, "at")
    method: str | None = maybe(choice("isru", "factory", what="way to refuel called"), "by")
    target: StackName | None = maybe(STACK, "to")
    glitch: int | None = maybe(FACE, "glitch")

    def place(self, state: State) -> str:
        sites = [*presence.own_sites(state), *state.owned(state.active, "factory")]
        lack = "You have no stack on a site, and no factory"
        if not (self.site or sites):
            raise Impossible("I5", lack, 'To load tanks that you have, write "fuel" and a number.')
        return self.site or presence.infer_place(state, sites, "I5", lack)

    def water_refuels(self, state: State, site: str) -> int:
        return state.rules.refuels(state, site)

    def loads_water(self, rocket: Stack) -> bool:
        """Whether water made at the rocket goes on to its strip."""
        return rocket.grade != "isotope"

    def perform(self, draft: Draft) -> list[Stack]:
        site = self.place(draft.state)
        at_factory = draft.rules.may_use(draft.state, site, "factory")
        taking_part: list[Stack] = []
        if self.method == "factory" or (at_factory and not self.method):
            presence.require_use(draft, site, "factory", "I5b")
            tanks = isru.FACTORY_YIELD
            outlets = draft.rules.refuel_outlets(draft.state, site, by_isru=False)
        else:
            tanks, taking_part = extract(draft, site)
            outlets = {site, *(stack.at for stack in taking_part)}
        tanks *= multiplier(draft.state, site) * self.water_refuels(draft.state, site)
        draft.note(f"{counted(tanks, 'tank')} of water.")
        return [*taking_part, self._store(draft, site, outlets, tanks)]

    def _store(self, draft: Draft, site: str, outlets: set[str], tanks: int) -> Stack:
        rocket = draft.state.stacks.get((draft.me, ROCKET))
        if not self.target and rocket and rocket.at == site and self.loads_water(rocket):
            loaded = min(tanks, stacks.room_for_fuel(rocket))
            stacks.add_fuel(draft, rocket, loaded, "water")
            if tanks > loaded:
                stacks.add_tanks(draft, outlet(draft, None, site, outlets, "I5"), tanks - loaded)
            return rocket
        target = outlet(draft, self.target, site, outlets, "I5")
        stacks.add_tanks(draft, target, tanks)
        return target


def outlet(draft: Draft, name: StackName | None, site: str, outlets: set[str], rule: str) -> Stack:
    """The stack that takes what a site makes: the one named, or an outpost there (E6c)."""
    named = stacks.named_stacks(draft.state, name) if name else []
    at = next((stack.at for stack in named if stack.at in outlets), site)
    if named and at == site and all(stack.at != site for stack in named):
        draft.rules.check_distant_outlet(draft, named[0], site, rule)
    target = stacks.receiver(draft, name or AN_OUTPOST, at, rule)
    if at == site or not draft.state.granted(target.owner, "factory"):  # which opens a Bernal (N6)
        stacks.require_consent(draft, target)
    return target


def extract(draft: Draft, site: str) -> tuple[int, list[Stack]]:
    """The yield of an ISRU refuel, and the stack that makes it."""
    place, best = draft.state.place(site), best_isru(draft.state, site)
    if not draft.board[site].is_site:
        draft.refuse("I5a", f"Water is made on a site, and {place} is not one")
        return 1, []
    if best is None:
        mend = presence.why_not_working(draft.state, site, lambda card: card.isru is not None)
        draft.refuse("I5a", f"You have no operational ISRU card at {place}", mend)
        return 1, []
    (rating, stack, card), water = best, hydration_for(draft.state, site)
    draft.violations += too_dry(draft.state, site, rating, "I5a")
    losses.use_cooling(draft, stack, card)
    return max(1, isru.isru_yield(rating, water)), [stack]


def _consumptions(state: State, craft: Stack) -> list[Fraction]:
    """The fuel consumption of each thruster that could scoop: after a move, only the move's."""
    if f"move {craft.name}" not in state.turn.used or state.rules.uncorrected:
        return [chain.consumption for chain in thruster_chains(state, craft)]
    still_cooled = state.rules.revised(Revision.SCOOP_AS_THE_MOVE_ENDED)
    chains = thruster_chains(state, craft, spare_therms=None if still_cooled else 0)
    return [c.consumption for c in chains if activation_mark(craft, c) in state.turn.used]


def _has_parachute(state: State, craft: Stack) -> bool:
    cards = presence.working(state, craft)
    if state.rules.revised(Revision.PARACHUTE_COVERS_ITS_SPACE):
        cards = tuple(card for _, card in presence.usable_cards(state, craft.at))
    return any(card.has(Effect.PARACHUTE) for card in cards)


class Scoop(losses.GlitchTrigger, Operation):
    """Air-eater refuel, on an aerobrake hazard (I5c)."""

    verb = "scoop"
    craft: StackName = one(STACK, default=THE_ROCKET)
    die: Die = maybe(DIE, "roll")
    glitch: int | None = maybe(FACE, "glitch")

    def perform(self, draft: Draft) -> list[Stack]:
        craft = own_craft(draft, self.craft)
        state = draft.state
        cards, consumptions = presence.working(state, craft), _consumptions(state, craft)
        if draft.board[craft.at].hazard != "aerobrake":
            draft.refuse("I5c", f"{title_of(craft)} is not on an aerobrake hazard")
        if not any(card.air_eater for card in cards):
            mend = presence.why_not_working(state, craft.at, lambda card: card.air_eater)
            draft.refuse("I5c", f"{title_of(craft)} has no operational air-eater card", mend)
        just_arrived = f"move {craft.name}" in state.turn.used  # the roll for entering covers it
        if not consumptions:
            which = "activated, operational" if just_arrived else "operational"
            draft.refuse("I5c", f"{title_of(craft)} has no {which} thruster")
        if craft.grade == "isotope":
            draft.refuse("I5c", "Scooped air cannot be added to isotope fuel")
        draft.mark(f"scoop {craft.name}")
        safe = just_arrived or _has_parachute(state, craft)
        if safe and self.die:
            why = "The roll for entering covers it" if just_arrived else "It has a parachute"
            draft.note(f"{why}, so the scoop's die is not used.", "warning")
        if not safe and not losses.survives_hazard(draft, craft.at, self.die):
            losses.lose_tanks(draft, craft)
            losses.harm(draft, craft, list(craft.cards))
            return [craft]
        tanks = max(map(isru.scoop_yield, consumptions), default=0)
        if not tanks and just_arrived and consumptions:
            draft.note("A scoop goes by the thruster that made this turn's move (I5c).", "warning")
        tanks *= _dharma(state, craft.at) * draft.rules.refuels(state, craft.at)
        tanks = min(tanks, stacks.room_for_fuel(craft))
        stacks.add_fuel(draft, craft, tanks, craft.grade)
        for card in [card for card in cards if card.air_eater][:1]:
            losses.use_cooling(draft, craft, card)
        draft.note(f"{counted(tanks, 'tank')} of fuel.", "did" if tanks else "warning")
        return [craft]
